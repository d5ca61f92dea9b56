"""Telling what came of a roll at 0 HP, and what Luck could still do about it."""

from collections import Counter
from dataclasses import replace

from bot.cogs.buttons.dying import LendLuck, SpendLuck
from bot.cogs.shared import next_steps
from bot.cogs.shared.results import Result
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import ButtonSpec
from bot.replies.words import characters, deaths, effects, rolls
from rules.core import luck
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.dying.body_check import lenders, shortfall
from rules.dying.rule import Verdict
from rules.tables.catalog import find_table

_MOST_SPEND_BUTTONS = 4
_MOST_LENDERS = 4
_FATES = {  # said of one, and of several
    "alive": ("survives", "survive"),
    "dead": ("is dead", "are dead"),
    "thread": ("hangs by a thread", "hang by a thread"),
    "down": ("is still down", "are still down"),
}


def result_of(ctx: Context, before: Character, verdict: Verdict) -> Result:
    after = verdict.character
    result = describe_verdict(ctx, before, verdict)
    result.lines += characters.score_changes(before, after)
    if after.state == "alive":
        result.lines += [] if after.counts_hp else ["On their sheet, they have one hit point."]
        result.lines += [characters.status(after), *characters.prone_reminder(after)]
        name, _ = find_table(ctx.campaign, ctx.campaign.settings.injury_table)
        result.buttons = next_steps.after_an_injury(after, ctx.campaign, name, verdict.wounds)
    elif shortfall(after):
        _offer_luck(ctx, result)
    else:
        if after.state == "down":
            result.lines.append(characters.prospects(after, ctx.now, secrets=ctx.secret))
        result.buttons = next_steps.for_the_fallen(after)
    result.brief = _in_brief(ctx, before, verdict)
    return result


def _in_brief(ctx: Context, before: Character, verdict: Verdict) -> str:
    after = verdict.character
    if after.state == "dead":
        return f"is dead, {deaths.killer(after)}"
    if short := shortfall(after):
        return f"is short by {short}" + (f" · Luck {luck.spendable(after)}" if after.is_given("luck") else "")
    if after.state == "down":
        return f"{verdict.headline} · {characters.prospects(after, ctx.now, secrets=ctx.secret)}"
    gained = [each.label for each in effects_between(before, after).gained if not each.gives("groggy")]
    wounds = [each.phrase or each.label for each in verdict.wounds.injuries] if verdict.wounds else gained
    costs = [*map(effects.without_colons, wounds), *characters.score_changes(before, after)]
    return " · ".join([verdict.headline, *costs])


def tally(results: list[Result]) -> str:
    """Count each fate: `4 survive, 1 is dead, 3 hang by a thread`."""
    fates = Counter(_FATES["thread" if shortfall(each.character) else each.character.state] for each in results)
    return ", ".join(f"{fates[fate]} {fate[fates[fate] > 1]}" for fate in _FATES.values() if fates[fate])


def for_a_group(results: list[Result], now: int) -> list[str]:
    """Say once what holds for several."""
    everyone = [result.character for result in results]
    lines = list(dict.fromkeys(filter(None, (_how_they_came_round(each, now) for each in everyone))))
    if any(map(shortfall, everyone)):
        lines.append("Anyone who is short can spend that much Luck to live.")
    return [*lines, markup.small("The dice are in /history.")]


def _how_they_came_round(survivor: Character, now: int) -> str | None:
    groggy = survivor.effect_with("groggy")
    if survivor.state != "alive" or not groggy:
        return None
    hp = survivor.hp if survivor.counts_hp else 1
    return f"Survivors have {hp} HP, and are groggy {effects.ending(groggy, now, survivor.game)}."


def describe_verdict(ctx: Context, before: Character, verdict: Verdict) -> Result:
    after, wounds, game = verdict.character, verdict.wounds, before.game
    result = Result(after, verdict.headline, list(verdict.remarks), list(verdict.working), outcome=verdict.outcome)
    rolled = set()
    if wounds:
        if len(wounds.injuries) == 1:
            (injury,) = wounds.injuries
            result.headline += f", with {injury.phrase}" if injury.phrase and not wounds.killer else f": {injury.label}"
        result.lines += rolls.injuries(wounds, ctx.now, game, after)
        result.working += rolls.table_dice(wounds, game)
        rolled = {effect.id for effect in wounds.effects}
    gained = effects_between(before, after).gained
    result.lines += [effects.headed(effect, ctx.now, after) for effect in gained if effect.id not in rolled]
    return result


def _offer_luck(ctx: Context, result: Result) -> None:
    body = result.character
    short = shortfall(body)
    one_point = luck.bonus_for(body, 1)
    spends = _spends(body, short)
    if spends:
        held = f"They have {luck.spendable(body)} Luck, and a point" if body.is_given("luck") else "A point of Luck"
        result.lines.append(f"{held} adds {one_point}.")
    if spends and one_point.groups:
        result.lines.append("Luck is spent once, and each choice shows the chance of living.")
    loans = []
    for ally, points in lenders(body, short, ctx.campaign)[:_MOST_LENDERS]:
        ctx.add_subject(ally)
        result.lines.append(f"{ally.name} could lend {points} Luck, if near.")
        loans.append(LendLuck(ally.id, points).spec(f"Lend {points} Luck ({ally.name})", body, "main"))
    result.buttons = [*spends, SpendLuck(0).spec("Accept death", body, "danger"), *loans]


def _spends(body: Character, short: int) -> list[ButtonSpec]:
    buttons = []
    for points, chance in luck.odds(body, short).items():
        odds = f" ({_percent(chance)})" if luck.bonus_for(body, 1).groups else ""
        buttons.append(SpendLuck(points).spec(f"Spend {points} Luck{odds}", body, "main"))
    if len(buttons) > _MOST_SPEND_BUTTONS:
        return [replace(spec, in_menu=True) for spec in buttons]
    return buttons


def _percent(chance: float) -> str:
    """Format a chance, without rounding it to a false 0% or 100%."""
    if 0.99 < chance < 1:
        return "over 99%"
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"
