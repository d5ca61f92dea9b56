"""/injury add, edit and remove."""

from dataclasses import dataclass, replace

from bot.cogs.buttons.injuries import NameTheFoe
from bot.cogs.injuries import endings_menu
from bot.cogs.injuries.listing import entry
from bot.cogs.shared import effect_names, next_steps, rights, targets
from bot.cogs.shared.results import Result, apply_and_reply, for_each
from bot.engine.context import Context
from bot.replies import bodymap, markup
from bot.replies.reply import Reply, TextInput, open_modal
from bot.replies.words import characters, effects, rolls
from rules.core import limits
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.effects import DEAD, LOST, MAX_HP, Effect
from rules.core.names import as_label, as_name
from rules.core.refusal import Refusal, Remedy
from rules.core.tables import Outcome
from rules.core.text import quoted
from rules.harm.hit_points import kill
from rules.parsing.changes import Source, parse_changes, require_a_part_to_lose
from rules.parsing.cures import parse_cures
from rules.tables.deadly import is_deadly
from rules.tables.effects import afflict, fit_to, roll_effect, with_changes, with_ending


@dataclass(frozen=True, kw_only=True)
class EffectEdit:
    """What is to be different. None leaves it as it is."""

    label: str | None = None
    foe: str | None = None
    part: str | None = None
    change: str | None = None
    until: str | None = None
    cure: str | None = None
    source: Source = "command"  # of the change


def add(ctx: Context, character: str, asked: EffectEdit, entered: str | None) -> Reply:
    bearers = targets.pick_several(ctx, character)
    rights.require_editor(ctx, *bearers)
    rights.set_dice(ctx, entered)
    ctx.campaign.require_room_for_effects(*bearers)
    game = ctx.campaign.game
    label = as_label(asked.label or "")
    part = None if asked.part is None else as_name(asked.part)
    changes = () if asked.change is None else parse_changes(asked.change, game)
    cures = () if asked.cure is None else parse_cures(asked.cure)
    require_a_part_to_lose(asked.change, part)
    kills = is_deadly(Outcome(change=asked.change))
    if kills:
        rights.require_gm(ctx, "give an effect that kills")
    until = asked.until or ("never" if kills else None)

    def add_to(bearer: Character) -> Result:
        first_die = len(ctx.dice.log)
        harm = ctx.harm("the GM" if ctx.is_gm else "their player")
        effect = roll_effect(label, changes, until, harm, game, part, cures)
        _require_may_name_a_cure(ctx, effect, asked)
        return _add_one(ctx, bearer, effect, _working(ctx, first_die, effect))

    results = for_each(ctx, bearers, add_to)
    reply = apply_and_reply(ctx, results, f"gain an effect: {label}", "harm", *_off_the_map(part))
    is_new = any(effects_between(was, now.character).gained for was, now in zip(bearers, results, strict=True))
    if (is_new or ctx.is_gm) and until is None:
        endings_menu.offer(reply)
    return reply


def _add_one(ctx: Context, before: Character, effect: Effect, working: list[str]) -> Result:
    after = afflict(before, effect)
    _require_living(before, effect)
    if effect.kills_at_once:
        return _kill(ctx, after, effect.label, working)
    renewed = [new for _, new in effects_between(before, after).changed if new.label.lower() == effect.label.lower()]
    lines = [effects.summary(renewed[0] if renewed else fit_to(effect, before), ctx.now, before.game, after)]
    lines += ["They had that already, so it is renewed and does not stack."] if renewed else []
    if after is before and (isinstance(effect.until, int) or effect.rests_left):
        lines = ["They have that already, and the later end stays."]
    lines += [*characters.score_changes(before, after), characters.status(after)]
    buttons = next_steps.for_a_bandage(after) if effect.gives("bleeding") or effect.is_countdown else []
    return Result(after, f": {effect.label}", lines, working, buttons)


def _require_may_name_a_cure(ctx: Context, effect: Effect, asked: EffectEdit) -> None:
    if asked.cure is not None and effect.until == "never":
        rights.require_gm(ctx, "say what cures a permanent effect")


def _working(ctx: Context, first_die: int, effect: Effect) -> list[str]:
    rolled = ctx.dice.log[first_die:]
    dice = [f"Rolled {rolls.dice(rolled)}"] if rolled else []
    return dice + effects.stand_ins(ctx.campaign.game, effects.scores_of(effect))


def _require_living(bearer: Character, effect: Effect) -> None:
    if bearer.state == "dead" and effect.gives(DEAD):
        raise Refusal(f"{bearer.name} is already dead. Leave dead out of the change.")
    if effect.gives(DEAD) and effect.rests_left:
        raise Refusal("A countdown to death follows the clock, and not rest. Give a duration, like 3 days.")


def _kill(ctx: Context, victim: Character, label: str, working: list[str]) -> Result:
    dead = kill(victim, ctx.now, label, ctx.campaign.settings)
    return Result(dead, f"is dead: {label}", working=working, buttons=next_steps.for_the_fallen(dead))


def edit(ctx: Context, character: str, effect: str, asked: EffectEdit) -> Reply:
    bearer = targets.pick_one(ctx, character)
    rights.require_editor(ctx, bearer)
    rights.require_gm_for(ctx, change=asked.change, until=asked.until)
    old = effect_names.find(bearer, effect)
    ctx.name_foe(asked.foe)
    if asked == EffectEdit():
        raise Refusal("There is nothing to change. Give a label, a foe, a part, a cure, a change or until.")
    return apply_edit(ctx, bearer, old, asked)


def name_the_foe(ctx: Context, button: NameTheFoe) -> Reply:
    bearer = button.character(ctx)
    rights.require_editor(ctx, bearer)
    vow = effect_names.still_held(bearer, button.effect)
    if vow.foe or not vow.is_against_a_foe:
        raise Refusal("That foe is named already, or the effect has changed.", Remedy.SEE_THE_WOUNDS)
    if button.modal_text is None:
        return open_modal("Name the foe", TextInput("Who was it?", f"{vow.label}, against whom?", most=limits.NAME))
    ctx.secret |= button.custom_id.secret and ctx.is_gm
    return apply_edit(ctx, bearer, vow, EffectEdit(foe=button.modal_text))


def apply_edit(ctx: Context, bearer: Character, old: Effect, asked: EffectEdit) -> Reply:
    written = _edited(ctx, old, asked)
    _require_may_name_a_cure(ctx, written, asked)
    new = fit_to(written, bearer)
    if new.gives("bleeding") and bearer.effect_with("bleeding") not in (None, old):
        raise Refusal(f"{bearer.name} is already bleeding, and there is one bleed at a time. /bleed changes its dice.")
    after = bearer.with_changed(new)
    if any(change.score in (MAX_HP, bearer.game.hardiness) and change.amount > 0 for change in new.score_changes):
        after = after.with_hp_for(bearer)
    working = _working(ctx, 0, written) if asked.change or asked.until else []
    _require_living(bearer, written)
    if written.kills_at_once:
        return apply_and_reply(ctx, [_kill(ctx, after, new.label, working)], "", "death")
    lines = entry(effects.numbered(after).index(new) + 1, new, after, ctx.now)
    lines += characters.score_changes(bearer, after)
    if old.label != new.label:
        working.append(f"Was: {old.label}")
    return apply_and_reply(
        ctx, [Result(after, "'s list is updated", lines, working)], "", "plain", *_off_the_map(new.part)
    )


def _edited(ctx: Context, effect: Effect, asked: EffectEdit) -> Effect:
    game = ctx.campaign.game
    if asked.label is not None:
        effect = replace(effect, label=as_label(asked.label))
    if asked.part is not None:
        effect = replace(effect, part=as_name(asked.part))
    if asked.cure is not None:
        effect = replace(effect, cures=parse_cures(asked.cure))
    if asked.change is not None:
        was_lost = effect.gives(LOST)
        effect = with_changes(effect, parse_changes(asked.change, game, asked.source), game, ctx.dice)
        require_a_part_to_lose(asked.change, effect.part)
        if effect.gives(LOST) and not was_lost:
            effect = with_ending(effect, "never", ctx.now, game, ctx.dice)
    if asked.until is not None:
        effect = with_ending(effect, asked.until, ctx.now, game, ctx.dice)
    if asked.foe is not None and effect.is_against_a_foe:
        effect = replace(effect, foe=as_name(asked.foe))
    elif asked.foe is not None:
        effect = replace(effect, cause=as_name(asked.foe))
    return effect


def remove(ctx: Context, character: str, effect: str) -> Reply:
    rights.require_gm(ctx, "remove an effect")
    before = targets.pick_one(ctx, character)
    gone = effect_names.find(before, effect)
    after = before.without_effect(gone)
    lines = [*characters.score_changes(before, after), characters.status(after)]
    return apply_and_reply(ctx, [Result(after, f"is rid of {gone.label}", lines)], "", "good")


def _off_the_map(part: str | None) -> list[str]:
    if part and not bodymap.locate(part):
        return [markup.small(f"The body map has no {quoted(part)}, so this is marked under the figure.")]
    return []
