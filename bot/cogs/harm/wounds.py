"""/bleed, /shock, and putting a part out of action."""

from bot.cogs.buttons.harm import Disable, RollShock, StartBleeding
from bot.cogs.harm.damage import require_clear_types, unharmed_ghost
from bot.cogs.shared import next_steps, rights, targets
from bot.cogs.shared.results import Result, apply_and_reply, for_each
from bot.engine.context import Context
from bot.replies.reply import Reply
from bot.replies.words import characters, effects, rolls
from rules.core import limits
from rules.core.character import Character
from rules.core.refusal import raise_if
from rules.core.text import capitalised
from rules.harm import hits
from rules.harm.bleeding import start_bleeding
from rules.harm.hit_points import why_not_standing
from rules.harm.shock import Kind, roll_shock
from rules.parsing.damage import require_one_reading
from rules.parsing.durations import parse_step
from rules.parsing.formulas import parse_formula, split_comment


def bleed(ctx: Context, character: str | None, dice: str | None, every: str | None) -> Reply:
    return _bleed(ctx, targets.pick_one(ctx, character), dice, every)


def press_bleed(ctx: Context, button: StartBleeding) -> Reply:
    return _bleed(ctx, button.character(ctx), None, None)


def _bleed(ctx: Context, before: Character, dice: str | None, every: str | None) -> Reply:
    rights.require_control(ctx, before)
    typed, comment = split_comment(dice or "")
    seconds = None if every is None else parse_step(every, before.game.round).seconds
    loss = parse_formula(typed) if dice else None
    if loss:
        require_one_reading(loss, before.game)
        require_clear_types(typed, before)
    after = start_bleeding(before, loss, ctx.now, seconds)
    losses = [effects.bleeding(each, after.game) for each in after.effects if each.gives("bleeding")]
    lines = [f"{losses[0]}, until bandaged or healed.", characters.status(after)]
    result = Result(after, "is bleeding", lines, ["It follows the game clock."], next_steps.for_a_bandage(after))
    return apply_and_reply(ctx, [result], "", "harm", *rolls.comment(comment))


def shock(
    ctx: Context, kind: Kind, character: str | None, modifier: int | None, entered: str | None, secret: bool
) -> Reply:
    named = targets.pick_several(ctx, character)
    rights.require_gm_for(ctx, modifier=modifier)
    rights.set_dice(ctx, entered, secret)
    return _shock(ctx, named, kind, limits.within("modifier", modifier or 0, -limits.SCORE, limits.SCORE))


def press_shock(ctx: Context, button: RollShock) -> Reply:
    return _shock(ctx, [button.character(ctx)], "physical", 0)


def _shock(ctx: Context, named: list[Character], kind: Kind, bonus: int) -> Reply:
    rights.require_control(ctx, *named)
    standing, skipped = targets.skip_refused(ctx, named, why_not_standing)
    results = for_each(ctx, standing, lambda each: _shock_one(ctx, each, kind, bonus))
    unmoved = all(each.character in standing for each in results if not ctx.is_for_the_gm(each.character))
    return apply_and_reply(ctx, results, f"face {kind} shock", "good" if unmoved else "harm", *skipped)


def _shock_one(ctx: Context, before: Character, kind: Kind, bonus: int) -> Result:
    if kind == "physical" and hits.passes_through(before):
        return unharmed_ghost(before)
    outcome = roll_shock(before, kind, bonus, ctx.now, ctx.dice)
    working = rolls.task(outcome.task, before.game)
    if outcome.task.succeeded:
        return Result(before, f"withstands the {kind} shock", working=working)
    if outcome.hours:
        working.append(f"Hours unconscious: {outcome.hours}")
    lines = characters.aftermath(before, outcome.character, ctx.now)
    if kind == "physical":
        lines += characters.hp_after_shock(before)
    return Result(outcome.character, f"collapses from {kind} shock", lines, working)


def disable(ctx: Context, button: Disable) -> Reply:
    rights.require_gm(ctx, "put a part out of action")
    before = button.character(ctx)
    raise_if(why_not_standing(before))
    ctx.campaign.require_room_for_effects(before)
    after = hits.disable(before, button.area, ctx.harm("a hit"))
    ending = capitalised(effects.ending(after.effects[-1], ctx.now, after.game))
    result = Result(after, f": {effects.loss_of_use(button.area)}", [f"{ending}.", characters.status(after)])
    return apply_and_reply(ctx, [result], "", "harm")
