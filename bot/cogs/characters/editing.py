"""/character edit and delete."""

from dataclasses import dataclass, replace

from bot.cogs.characters import words
from bot.cogs.shared import rights, targets
from bot.cogs.shared.results import Result, apply_and_reply
from bot.engine.context import Context, Person
from bot.replies.reply import Reply
from bot.replies.words import characters
from rules.core import limits
from rules.core.character import Character, Role
from rules.core.classes import class_and_level, levels_in
from rules.core.editing import with_max_hp, with_role, with_scores
from rules.core.refusal import Refusal, raise_if
from rules.core.text import listed
from rules.dying import RULES, rule_of
from rules.harm.hit_points import why_not_standing
from rules.parsing.defenses import parse_defenses
from rules.parsing.scores import TypedScore, checked_score, parse_scores


@dataclass(frozen=True, kw_only=True)
class SheetEdit:
    """What is to be different. None leaves it as it is."""

    name: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    scores: str | None = None
    defenses: str | None = None
    class_name: str | None = None
    level: int | None = None
    player: Person | None = None
    role: Role | None = None


def edit(ctx: Context, character: str, asked: SheetEdit) -> Reply:
    named = targets.pick_several(ctx, character, party=lambda each: each.state != "dead")
    rights.require_editor(ctx, *named)
    rights.require_may_give(ctx, asked.player, asked.role)
    if asked == SheetEdit():
        raise Refusal(
            "There is nothing to change. Give a name, hp, max_hp, scores, defenses, class, level, player or role."
        )
    if len(named) > 1 and asked != SheetEdit(scores=asked.scores, defenses=asked.defenses, role=asked.role):
        raise Refusal(
            "Several characters can take only scores, defenses and role together. Change the rest one at a time."
        )
    scores = [] if asked.scores is None else parse_scores(asked.scores, ctx.campaign.game)
    results = []
    for before in named:
        after = _edited(ctx, before, asked, scores)
        if after.role != before.role:  # who is a foe, or was, is secret throughout
            ctx.add_subject(before)
            ctx.add_subject(after)
        lines = words.edits(before, after)
        if asked.hp is not None and before.hp != after.hp:
            lines.append(f"HP: {before.hp} → {after.hp}")
        lines = lines or ["It was already so."]
        if after.counts_hp and (before.hp, before.full_hp) != (after.hp, after.full_hp):
            lines.append(characters.status(after))
        results.append(Result(after, "is updated", lines, brief=" · ".join(lines), is_routine=True))
    return apply_and_reply(ctx, results, "are updated", "plain")


def _edited(ctx: Context, character: Character, asked: SheetEdit, scores: list[TypedScore]) -> Character:
    if asked.name is not None:
        character = replace(character, name=ctx.campaign.free_name(asked.name, character.id))
    if asked.max_hp is not None:
        resized = with_max_hp(character, limits.within("max_hp", asked.max_hp, 1, limits.MAX_HP))
        has_risen_while_down = character.state == "down" and character.counts_hp
        character = resized.with_hp_for(character) if has_risen_while_down else resized
    for typed in scores:
        character = _with_score(character, typed)
    if asked.defenses is not None:
        character = replace(character, defenses=parse_defenses(asked.defenses))
    if asked.hp is not None:
        character = _with_hp(ctx, character, asked.hp)
    if asked.class_name is not None or asked.level is not None:
        level, character = character.level, _with_class(character, asked)
        if character.game.xp_resets and character.level > level and all(each.score.name != "xp" for each in scores):
            character = with_scores(character, {"xp": 0})
    if asked.role is not None:
        character = _change_role(ctx, character, asked.role)
    if asked.player is not None:
        character = replace(character, player=ctx.remember_person(asked.player), player_name=None)
    return character


def _with_hp(ctx: Context, character: Character, hp: int) -> Character:
    raise_if(why_not_standing(character))
    if not character.counts_hp:
        raise Refusal(f"{character.name}'s HP is kept elsewhere, so correct it there. Here they can have a max_hp.")
    may_stand_at_zero = RULES[ctx.campaign.settings.at_zero].body_score(character.game) is not None
    return replace(character, hp=limits.within("hp", hp, 0 if may_stand_at_zero else 1, character.full_hp))


def _with_class(character: Character, asked: SheetEdit) -> Character:
    class_name, level = character.class_name, asked.level
    typed = asked.class_name or (class_name if len(levels_in(class_name or "")) > 1 else None)
    if typed is not None:
        class_name, level = class_and_level(typed, level, character.game)
    if level is None:
        level = character.level if character.class_name else max(1, character.level)
    return replace(character, class_name=class_name, level=limits.within("level", level, 0, limits.LEVEL))


def _with_score(character: Character, typed: TypedScore) -> Character:
    name = typed.score.name
    if not typed.is_change:
        return with_scores(character, {name: checked_score(typed.score, typed.number)})
    try:
        checked_score(typed.score, character.base[name] + typed.number)
    except Refusal as refusal:
        effects = " before effects, which /injury edit changes" if name in character.changes else ""
        has = "has" if character.is_given(name) else "was given none, so counts as having"
        raise Refusal(f"{character.name} {has} {character.base[name]}{effects}. {refusal}") from None
    after = character.with_base(name, typed.number)
    if after.with_base(name, -typed.number).max_hp != character.max_hp:
        raise Refusal(f"That would leave {character.name} under 1 HP a level. Set the score and max_hp outright.")
    return after


def _change_role(ctx: Context, character: Character, role: Role) -> Character:
    if role == "foe" and character.state == "down":
        raise Refusal(f"{character.name} is down, which a foe never is. Settle that first.", rule_of(character).remedy)
    rights.require_may_send_away(ctx, character, role)
    return with_role(character, role, ctx.now)


def delete(ctx: Context, character: str) -> Reply:
    gone = targets.pick_several(ctx, character, party=lambda _: False, foes=lambda _: True)
    rights.require_control(ctx, *gone)
    ctx.campaign = ctx.campaign.without_characters(*(each.id for each in gone))
    secret = [each.name for each in gone if ctx.is_for_the_gm(each)]
    reply = Reply(
        _deleted([each.name for each in gone if not ctx.is_for_the_gm(each)]),
        ["If that was a slip, /undo brings them back."],
    )
    reply.tell_gm([f"{_deleted(secret)}."] if secret else [])
    return reply


def _deleted(names: list[str]) -> str:
    return f"{listed(names, most=5)} {'is' if len(names) == 1 else 'are'} deleted"
