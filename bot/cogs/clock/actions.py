from dataclasses import replace

from bot.cogs.buttons.clock import CountAsRest, for_a_fight
from bot.cogs.buttons.history import Undo
from bot.cogs.clock import words
from bot.cogs.shared import next_steps, rights
from bot.cogs.shared.results import add_buttons_for_each, tone_for
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import deaths
from bot.replies.words.characters import describe_fates
from rules.core.campaign import Campaign
from rules.core.foes import hide_foes, only_foes, restore_foes
from rules.core.text import counted
from rules.core.time import DAY, spoken_duration, spoken_moment
from rules.harm import clock
from rules.parsing.durations import Step, roll_step

_DUE_IN_FULL = 500
_DUE_IN_PASSING = 10


def show(ctx: Context) -> Reply:
    secret_foes = replace(ctx.campaign, characters=hide_foes(ctx.require_campaign()).hidden if ctx.is_gm else {})
    ctx.hide_foes()
    lines = words.due(ctx.campaign, _DUE_IN_FULL) or ["Nothing is waiting on the clock."]
    a_round = f", round {ctx.campaign.round}" if clock.is_fighting(ctx.campaign) else ""
    reply = Reply(f"It is {spoken_moment(ctx.now)}{a_round}", lines, private=ctx.visiting)
    reply.tell_gm(words.due(secret_foes, _DUE_IN_FULL))
    return reply


def advance(ctx: Context, typed: str, entered: str | None) -> Reply:
    rights.require_timekeeper(ctx, "move the clock")
    rights.set_dice(ctx, entered)
    a_round = ctx.campaign.game.round
    step = roll_step(typed, a_round, ctx.dice)
    passed = counted(step.seconds // a_round, "round") if step.in_rounds and not step.seconds % a_round else None
    reply = pass_time(ctx, step, f"Time passes: {passed or spoken_duration(step.seconds)}")
    if step.in_rounds:
        reply.lines.append(f"It is now round {ctx.campaign.round}.")
    if step.seconds >= DAY and any(each.state == "alive" for each in ctx.campaign.party):
        reply.lines.append("Time alone heals nobody: that was not rest.")
        reply.buttons.append(CountAsRest(step.seconds // DAY, ctx.now).spec("Count it as rest (GM)"))
    return reply


def pass_time(ctx: Context, step: Step, title: str) -> Reply:
    foes = only_foes(restore_foes(ctx.campaign))
    before = ctx.campaign.without_characters(*foes.characters)
    ctx.campaign, events = clock.advance(before, step, ctx.dice)
    touched = [ctx.campaign.characters[id] for id in dict.fromkeys(event.who for event in events)]
    changed = [each for each in touched if each.state != before.characters[each.id].state]
    reply = Reply(
        f"{title}. {describe_fates(changed)}" if describe_fates(changed) else title, tone=tone_for("plain", changed)
    )
    reply.lines = words.happened(events, ctx.campaign)
    advance_foes(ctx, foes, step, reply)
    reply.lines += [deaths.epitaph(each) for each in changed if each.state == "dead"]
    if not step.in_rounds:
        reply.lines.append(f"It is now {spoken_moment(ctx.now)}.")
    reply.footnotes = [markup.small(line) for line in words.due(ctx.campaign, _DUE_IN_PASSING)]
    fallen = [each for each in ctx.campaign.party if each.state == "down" or each in changed]
    steps = [(each, next_steps.for_the_fallen(each)) for each in fallen]
    steps += [(each, next_steps.for_a_bandage(each)) for each in touched]
    hurt = {event.who for event in events if event.damage}
    add_buttons_for_each(
        reply,
        steps
        + [
            (each, next_steps.for_a_drop(each) + next_steps.for_a_concentrator(each))
            for each in touched
            if each.id in hurt
        ],
    )
    if any(each.state == "dead" for each in changed):
        reply.buttons.append(Undo().spec("Undo"))
    if step.in_rounds or any(clock.is_in_a_fight(each, ctx.now) for each in ctx.campaign.party):
        reply.buttons += for_a_fight(ctx.now)
    return reply


def advance_foes(ctx: Context, foes: Campaign, step: Step, reply: Reply) -> None:
    """Move the clock for the foes, and put them back in the campaign. Secret ones roll and are reported in private."""
    is_secret = not foes.settings.open_foes
    after, events = clock.advance(foes, step, ctx.dice.with_own_log() if is_secret else ctx.dice)
    ctx.campaign = hide_foes(restore_foes(replace(ctx.campaign, hidden=after.characters)))
    tell = reply.tell_gm if is_secret else reply.lines.extend
    tell(words.happened(events, after))
    if any(event.state == "dead" and event.was != "dead" for event in events):
        part = reply.gm_part if is_secret and reply.gm_part else reply
        part.buttons.append(Undo().spec("Undo"))
