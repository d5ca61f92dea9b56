"""/rest."""

from bot.cogs.buttons.healing import SpendHitDie
from bot.cogs.clock.actions import advance_foes
from bot.cogs.shared import next_steps, rights
from bot.cogs.shared.results import A_GROUP
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import characters, deaths, effects
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.foes import only_foes, restore_foes
from rules.core.refusal import Refusal
from rules.core.text import counted
from rules.core.time import spoken_duration, spoken_moment
from rules.harm import rest as resting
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
    rested = [lines for was in before.party if (lines := _rested(was, ctx.campaign.characters[was.id], ctx.now))]
    for lines in rested:
        reply.lines += [" · ".join(lines)] if len(rested) >= A_GROUP else lines
    faces = ", ".join(str(die.face) for die in ctx.dice.log)
    advance_foes(ctx, foes, Step(seconds), reply)
    reply.lines.append(f"It is now {spoken_moment(ctx.now)}.")
    if hours and not short and any(each.rest_days for who in ctx.campaign.party for each in who.effects):
        reply.footnotes.append(markup.small("That was not a day of rest, which some wounds wait for. /rest days:1 is."))
    if faces:
        reply.in_full = [*reply.lines, markup.small(f"Rest: {ctx.campaign.settings.rest_hp} a day ({faces})")]
        reply.lines = reply.lines if len(rested) >= A_GROUP else list(reply.in_full)
    if short and ctx.campaign.game.hit_dice:
        reply.buttons.append(SpendHitDie(ctx.now).spec("Spend a hit die", style="good"))
    reply.buttons += next_steps.for_the_healed(ctx.campaign.party)
    return reply


def _rested(was: Character, rested: Character, now: int) -> list[str]:
    changes = characters.changes(was, rested, now)
    changes += [effects.headed(new, now, rested) for _, new in effects_between(was, rested).changed if new.rests_left]
    if was.temp_hp and not rested.temp_hp:
        changes.append("Their temporary HP ends.")
    if was.hit_dice_spent != rested.hit_dice_spent:
        changes += characters.hit_dice(rested)
    if rested.state == was.state != "alive" or not (changes or rested.hp != was.hp):
        return []
    if rested.state == "dead":
        return [f"{markup.bold(rested.name)} is dead, {deaths.manner(rested)}"]
    regained = f" regains {rested.hp - was.hp} HP" if rested.hp > was.hp else ""
    if was.state == "down" and rested.state == "alive":
        regained = f" wakes, and{regained}" if regained else " wakes"
        changes += characters.prone_reminder(rested)
    return [f"{markup.bold(rested.name)}{regained} · {characters.status(rested)}", *changes]
