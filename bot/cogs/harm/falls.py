"""/fall."""

from dataclasses import replace

from bot.cogs.buttons.harm import KeepHouseFalls, MoveBone, RollShock, UseBookFalls
from bot.cogs.buttons.rolls import ApplyFall
from bot.cogs.harm.damage import describe_damage, unharmed_ghost
from bot.cogs.shared import quick_rolls, rights, targets
from bot.cogs.shared.results import Result, apply_and_reply, for_each
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import ButtonSpec, Reply
from bot.replies.words import characters, rolls
from rules.core.character import Character
from rules.core.dice import Amount, Rolled
from rules.core.effect_diff import effects_between
from rules.core.refusal import Refusal, Remedy
from rules.core.text import counted
from rules.games import title
from rules.harm import falls, hits
from rules.harm.hit_points import why_not_harmed
from rules.harm.shock import roll_shock


def fall(
    ctx: Context, feet: int, character: str | None, armor: bool, shock: bool, entered: str | None, secret: bool
) -> Reply:
    dice = falls.fall_dice(feet, ctx.campaign)
    if quick_rolls.label_for(ctx, character) or (character is None and not quick_rolls.pick_unless_quick(ctx, None)):
        rights.set_dice(ctx, entered, secret, quick=True)
        return _offering_both_rules(ctx, _quick_roll(ctx, character, feet, dice, shock))
    named = targets.pick_several(ctx, character, party=lambda each: not why_not_harmed(each))
    rights.require_control(ctx, *named)
    rights.set_dice(ctx, entered, secret)
    falling, skipped = targets.skip_refused(ctx, named, why_not_harmed)
    results = for_each(ctx, falling, lambda each: _land(ctx, each, feet, dice, armor, shock))
    return _offering_both_rules(ctx, apply_and_reply(ctx, results, f"fall {feet:,} feet", "harm", *skipped))


def _offering_both_rules(ctx: Context, reply: Reply) -> Reply:
    """Offer the GM the book's falls and the house rule's, until they have chosen."""
    game, settings = ctx.campaign.game, ctx.campaign.settings
    is_open = not settings.falls_chosen and settings.fall_feet == game.falls.feet_per_die
    if ctx.campaign.id and game.falls.book_feet_per_die and is_open:
        reply.buttons.append(UseBookFalls().spec(f"Use {game.title}'s falls (GM)"))
        reply.buttons.append(KeepHouseFalls().spec("Keep the house rule (GM)"))
    return reply


def press_house_falls(ctx: Context, _: KeepHouseFalls) -> Reply:
    rights.require_gm(ctx, "change the settings")
    settings = ctx.campaign.settings
    if settings.falls_chosen:
        raise Refusal("That is chosen already. /campaign settings changes fall_feet and broken_bones.")
    ctx.campaign = replace(ctx.campaign, settings=replace(settings, falls_chosen=True))
    return Reply("Falls stay as they are", [f"A d6 per {settings.fall_feet} feet."])


def press_book_falls(ctx: Context, _: UseBookFalls) -> Reply:
    rights.require_gm(ctx, "change the settings")
    game = ctx.campaign.game
    feet = game.falls.book_feet_per_die
    if feet is None:
        raise Refusal("This campaign has changed its game since that offer. See /campaign settings.")
    ctx.campaign = replace(
        ctx.campaign, settings=replace(ctx.campaign.settings, fall_feet=feet, broken_bones=True, falls_chosen=True)
    )
    lines = [f"A d6 per {feet} feet, and each 6 breaks a bone. To roll that last fall again, /undo it first."]
    return Reply(f"Falls now follow {game.title}'s book", lines)


def _working(ctx: Context, rolled: Rolled) -> str:
    game, per_die = ctx.campaign.game, ctx.campaign.settings.fall_feet
    rule = ""
    if game.falls.book_feet_per_die:
        names = {
            game.falls.feet_per_die: ", by the house rule",
            game.falls.book_feet_per_die: f", by {game.title}'s book",
        }
        rule = names.get(per_die, "")
    if not rolled.dice:
        return f"It takes a full {per_die} feet to roll a d6{rule}."
    return f"A d6 per {per_die} feet{rule}: {rolled}"


def _land(ctx: Context, target: Character, feet: int, dice: Amount, armor: bool, shock: bool) -> Result:
    if hits.passes_through(target):
        return unharmed_ghost(target)
    settings, harm = ctx.campaign.settings, ctx.harm(f"a fall of {feet:,} feet")
    rolled = ctx.dice.roll(dice, "fall")
    strike = hits.strike(
        target, {falls.DAMAGE_TYPE: rolled.total}, hits.Aim(armor=armor, by_a_weapon=False), harm, settings
    )
    hurt, hit = strike.character, strike.hit
    bones = falls.bones_broken(rolled) if settings.broken_bones and hurt.state != "dead" else 0
    outcome = roll_shock(hurt, "physical", 0, ctx.now, ctx.dice) if shock and hurt.state == "alive" else None
    shocked = bool(outcome and not outcome.task.succeeded)
    hurt = outcome.character if outcome else hurt
    notes = ["in shock"] * shocked + [counted(bones, "broken bone")] * bool(bones)
    result = describe_damage(
        ctx, target, replace(strike, character=hurt), f"from {harm.cause}", *notes, says_type=False
    )
    result.working.insert(0, _working(ctx, rolled))
    if outcome:
        first, *rest = rolls.task(outcome.task, hurt.game)
        result.working += [f"Physical shock: {first}", *rest]
    elif hurt.state == "alive" and hit.damage and "shock" in hurt.game.own_rules:
        result.buttons.append(RollShock().spec("Physical shock", hurt))
    if hit.damage and hurt.state == "alive":
        result.lines += characters.prone_reminder(hurt)
    if shocked:
        result.lines.insert(0, f"{hit.damage:,} damage from {harm.cause}.")
        result.lines += characters.hp_after_shock(hurt)
        result.headline = "goes into shock"
    if bones:
        result.character = falls.break_bones(hurt, bones, harm)
        broken = f"{counted(bones, 'broken bone')}, for good"
        result.lines.append(": ".join([markup.bold(broken), *characters.score_changes(hurt, result.character)]))
        gained = effects_between(hurt, result.character).gained
        result.buttons += _move_a_bone(result.character, MoveBone(gained[0].id, gained[-1].id))
    return result


def _move_a_bone(character: Character, button: MoveBone) -> list[ButtonSpec]:
    agility = character.game.resolve_score("agility")
    if not (agility and button.bone(character)):
        return []
    return [button.spec(f"Lose {title(agility, character.game)} instead", character)]


def press_move_bone(ctx: Context, button: MoveBone) -> Reply:
    before = button.character(ctx)
    rights.require_control(ctx, before)
    bone = button.bone(before)
    if bone is None:
        raise Refusal(f"No bone that {before.name} broke then still comes off Strength.", Remedy.SEE_THE_WOUNDS)
    after = falls.move_bone_to_agility(before, bone)
    lines = characters.score_changes(before, after)
    result = Result(after, "'s broken bone is moved", lines, buttons=_move_a_bone(after, button))
    return apply_and_reply(ctx, [result], "", "plain")


def _quick_roll(ctx: Context, character: str | None, feet: int, dice: Amount, shock: bool) -> Reply:
    rolled = ctx.dice.roll(dice, "fall")
    lines = []
    if ctx.campaign.settings.broken_bones and falls.bones_broken(rolled):
        lines.append(f"{counted(falls.bones_broken(rolled), 'broken bone')}.")
    if shock:
        die = ctx.dice.die(100, "physical shock")
        lines.append(f"Physical shock: {die}, which does no harm at or under Constitution + Will.")
    lines += [markup.small(_working(ctx, rolled)), *quick_rolls.closing(ctx, quick_rolls.why_nobody(ctx, character))]
    reply = Reply(f"A fall of {feet:,} feet does {rolled.total or 'no'} damage", lines, "harm")
    if label := quick_rolls.label_for(ctx, character):
        reply.title += f" to {label}"
    if rolled.total and ctx.campaign.id:
        reply.buttons.append(ApplyFall(rolled.total).spec("Apply roll"))
    return reply
