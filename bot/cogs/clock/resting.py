"""/rest."""

from bot.cogs.buttons.clock import CountAsRest
from bot.cogs.buttons.healing import SpendHitDie
from bot.cogs.clock.actions import advance_foes
from bot.cogs.shared import next_steps, rights
from bot.cogs.shared.results import A_GROUP
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import characters, deaths, effects
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.foes import only_foes, restore_foes
from rules.core.refusal import Refusal
from rules.core.text import counted, listed
from rules.core.time import spoken_duration, spoken_moment
from rules.games import title
from rules.harm import rest as resting
from rules.parsing.amounts import FULL
from rules.parsing.durations import Step


def rest(ctx: Context, days: int | None, bed: bool, short: bool, entered: str | None) -> Reply:
    rights.require_timekeeper(ctx, "call a rest")
    rights.set_dice(ctx, entered)
    if short and (days not in (None, 1) or bed):
        raise Refusal("A short rest takes no days and no bed. Leave those out, or leave short out.")
    foes = only_foes(restore_foes(ctx.campaign))
    before = ctx.campaign.without_characters(*foes.characters)
    ctx.campaign = resting.rest_briefly(before, ctx.dice) if short else resting.rest(before, days, bed, ctx.dice)
    seconds = ctx.now - before.clock
    hours = before.game.rest.hours if days is None else None
    if short:
        reply = Reply(f"A short rest of {spoken_duration(seconds)}", tone="good")
    elif hours:
        reply = Reply(f"A long rest of {counted(hours, 'hour')}", tone="good")
    else:
        reply = Reply(f"{counted(days or 1, 'day')} of rest{' in bed' if bed else ''}", tone="good")
    if hours and not short and resting.wait_for_a_long_rest(before):
        reply.lines.append("There is one long rest a day, so the day passed first.")
    rested = _add_each(ctx, before, reply)
    if not short:
        reply.lines += _hp_to_add(before, days or 1, bed)
    faces = ", ".join(str(die.face) for die in ctx.dice.log)
    advance_foes(ctx, foes, Step(seconds), reply)
    reply.lines.append(f"It is now {spoken_moment(ctx.now)}.")
    if hours and not short and any(each.rest_days for who in ctx.campaign.party for each in who.effects):
        reply.footnotes.append(markup.small("That was not a day of rest, which some wounds wait for. /rest days:1 is."))
    if faces:
        reply.in_full = [*reply.lines, markup.small(f"Rest: {ctx.campaign.settings.rest_hp} a day ({faces})")]
        reply.lines = reply.lines if rested >= A_GROUP else list(reply.in_full)
    if short and ctx.campaign.game.hit_dice:
        reply.buttons.append(SpendHitDie(ctx.now).spec("Spend a hit die", style="good"))
    reply.buttons += next_steps.for_the_rested(ctx.campaign.party) + next_steps.for_the_healed(ctx.campaign.party)
    return reply


def press_count(ctx: Context, button: CountAsRest) -> Reply:
    rights.require_timekeeper(ctx, "call a rest")
    before = ctx.campaign
    ctx.campaign = resting.count_as_rest(before, button.days, ctx.dice)
    reply = Reply(f"{counted(button.days, 'day')} counted as rest", tone="good")
    _add_each(ctx, before, reply)
    reply.lines += [*_hp_to_add(before, button.days, bed=False), f"It is still {spoken_moment(ctx.now)}."]
    reply.buttons += next_steps.for_the_rested(ctx.campaign.party) + next_steps.for_the_healed(ctx.campaign.party)
    return reply


def _add_each(ctx: Context, before: Campaign, reply: Reply) -> int:
    """Say what a rest did for each, and return how many there was anything to say of."""
    rested = [lines for was in before.party if (lines := _rested(was, ctx.campaign.characters[was.id], ctx.now))]
    for lines in rested:
        reply.lines += [" · ".join(lines)] if len(rested) >= A_GROUP else lines
    return len(rested)


def _hp_to_add(campaign: Campaign, days: int, bed: bool) -> list[str]:
    """Say what a rest does to HP that is kept elsewhere."""
    if all(each.counts_hp for each in campaign.party):
        return []
    daily = resting.daily_hp(campaign.game, bed, campaign.settings.rest_hp)
    if daily == FULL:
        return ["On the sheets, everyone who rested is at full HP."]
    if daily.isdecimal():
        return [f"Add {int(daily) * days:,} to the HP on each sheet, up to its maximum."]
    each_day = title(daily, campaign.game) if daily in campaign.game.scores else daily
    return [f"Add {each_day} for each day to the HP on each sheet, up to its maximum."]


def _rested(was: Character, rested: Character, now: int) -> list[str]:
    changes = characters.changes(was, rested, now)
    changes += [effects.headed(new, now, rested) for _, new in effects_between(was, rested).changed if new.rests_left]
    if was.state == "alive" and (stopping := resting.stops_recovery(was)):
        changes.append(f"No HP and no score comes back while they are {listed(stopping)}.")
    gained = rested.hp - was.hp if rested.counts_hp else 0
    if was.counts_hp and was.temp_hp and not rested.temp_hp:
        changes.append("Their temporary HP ends.")
    if was.hit_dice_spent != rested.hit_dice_spent:
        changes += characters.hit_dice(rested)
    if rested.state == was.state != "alive" or not (changes or gained or rested.state != was.state):
        return []
    if rested.state == "dead":
        return [f"{markup.bold(rested.name)} is dead, {deaths.manner(rested)}"]
    regained = f" regains {gained} HP" if gained > 0 else ""
    if was.state == "down" and rested.state == "alive":
        regained = f" wakes, and{regained}" if regained else " wakes"
        changes += characters.prone_reminder(rested)
    return [characters.with_status(f"{markup.bold(rested.name)}{regained}", rested), *changes]
