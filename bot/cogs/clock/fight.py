"""Next round, End fight and An hour passes, which move the clock so that a GM need not think of it."""

import time
from zlib import crc32

from bot.cogs.buttons.clock import ANY_TIME, EndFight, EndItAnyway, NextRound, PassAnHour
from bot.cogs.clock.actions import pass_time
from bot.cogs.shared import rights
from bot.engine.context import Context
from bot.replies.reply import CustomId, Reply
from rules.core import foes, limits
from rules.core.refusal import Refusal, Remedy
from rules.core.text import listed
from rules.core.time import HOUR, MINUTE
from rules.harm import clock
from rules.parsing.durations import Step

_MOVED_ON = "The clock has moved since that message, so nothing changed. Use the newest one, the board or /time."


_SECONDS_OF_A_DOUBLE_TAP = 3


async def next_round(ctx: Context, button: NextRound) -> Reply:
    rights.require_timekeeper(ctx, "move the clock")
    if button.clock not in (ANY_TIME, ctx.now):
        raise Refusal(_MOVED_ON)
    just_now, any_press = time.time() - _SECONDS_OF_A_DOUBLE_TAP, f"{CustomId.PREFIX}{button.verb}:"
    if button.clock == ANY_TIME and await ctx.reader.history.done_after(ctx.campaign.id, just_now, any_press):
        raise Refusal(
            "A round has only just passed, so I took that for a double tap. Press again in a moment for another."
        )
    step, title = Step(ctx.campaign.game.round, in_rounds=True), f"Round {ctx.campaign.round + 1}"
    return await ctx.run(pass_time, ctx, step, title)


def end_fight(ctx: Context, button: EndFight | EndItAnyway) -> Reply:
    rights.require_timekeeper(ctx, "end a fight")
    if button.clock != ANY_TIME and ctx.now - button.clock >= MINUTE:
        raise Refusal(_MOVED_ON)
    doomed, checksum = _doomed(ctx, MINUTE)
    if doomed and not (isinstance(button, EndItAnyway) and button.doomed == checksum):
        anyway = EndItAnyway(ctx.now, checksum).spec("End it anyway", style="danger")
        return Reply(
            "End the fight?",
            [f"That minute can kill {doomed}. Nothing has changed yet."],
            "harm",
            [anyway],
            private=True,
        )
    return _after_the_fight(ctx, MINUTE, "The fight is over")


def pass_an_hour(ctx: Context, button: PassAnHour) -> Reply:
    rights.require_timekeeper(ctx, "move the clock")
    if not any(clock.is_groggy_for_a_while(each, ctx.now) for each in ctx.campaign.party):
        raise Refusal("Nobody is groggy any more, so nothing changed.", Remedy.PASS_TIME)
    doomed, checksum = _doomed(ctx, HOUR)
    if doomed and button.doomed != checksum:
        anyway = PassAnHour(checksum).spec("Let it pass anyway", style="danger")
        return Reply(
            "Let an hour pass?",
            [f"That hour can kill {doomed}. Nothing has changed yet."],
            "harm",
            [anyway],
            private=True,
        )
    return _after_the_fight(ctx, HOUR, "An hour passes")


def _doomed(ctx: Context, seconds: int) -> tuple[str, int]:
    """Name those whom so much time can kill, and give a checksum of them."""
    doomed = clock.could_die_in(Step(seconds), ctx.campaign)
    names = listed((each.name for each in doomed), most=limits.LISTED) if doomed else ""
    return names, crc32(repr([each.id for each in doomed]).encode())


def _after_the_fight(ctx: Context, seconds: int, title: str) -> Reply:
    reply = pass_time(ctx, Step(seconds), title)
    _clear_away_dead_foes(ctx, reply)
    return reply


def _clear_away_dead_foes(ctx: Context, reply: Reply) -> None:
    whole = foes.restore_foes(ctx.campaign)
    dead = [each for each in whole.characters.values() if each.role == "foe" and each.state == "dead"]
    if dead:
        ctx.campaign = foes.hide_foes(whole.without_characters(*(each.id for each in dead)))
        tell = reply.lines.extend if whole.settings.open_foes else reply.tell_gm
        tell([f"Dead, and deleted: {listed((each.name for each in dead), most=limits.LISTED)}."])
