"""The reply to a command that was not carried out."""

import logging

from bot.engine.context import NOT_FROM_HERE, Context
from bot.engine.questions import ask
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words.remedies import explained
from bot.store import AlreadyApplied, StoreError
from bot.store.faults import MaybeSaved
from rules.core.refusal import Question, Refusal
from rules.core.text import listed

log = logging.getLogger(__name__)

NOT_DONE = "Not done"


def refused(refusal: Refusal, ctx: Context | None = None) -> Reply:
    if ctx and isinstance(refusal, Question):
        return ask(refusal, ctx.invocation, ctx.before)
    reply = Reply(NOT_DONE, [explained(refusal)], tone="refusal", private=True)
    if ctx is None:
        return reply
    if ctx.is_outside_servers and str(refusal) != NOT_FROM_HERE:
        reply.lines.append(markup.small("Here you have /character show, /injury list and quick rolls."))
    reply.lines += played_elsewhere(ctx)
    return reply


def played_elsewhere(ctx: Context) -> list[str]:
    """Say where the caller's campaigns are, for a command given in a channel that has none."""
    lines = []
    for listing in [
        each for each in ctx.nearby if ctx.caller.plays_in(each) and (each.public_places or not each.places)
    ][:3]:
        where = listed(map(markup.channel, listing.public_places), most=3) or "no channel"
        lines.append(f"{listing.name} is played in {where}. Its GM can add this channel with /campaign link.")
    return lines


def failure(command: str, error: Exception) -> Reply:
    """Turn any error into a reply, logging it unless it is a refusal."""
    if isinstance(error, Refusal):
        return refused(error)
    if isinstance(error, AlreadyApplied):
        return refused(Refusal("That command reached me twice and was applied once. Its result is in /history."))
    log_failure(command, error)
    if isinstance(error, MaybeSaved):
        said = f"My disk failed ({error}), and the change may have been saved. Look in /history before you repeat it."
        return Reply("Perhaps not done", [said, "Tell the bot's host."], tone="refusal", private=True)
    if isinstance(error, StoreError):
        cause = f"I could not use my database ({error}), so nothing changed. Try again, or tell the bot's host."
        return refused(Refusal(cause))
    return refused(
        Refusal("Something went wrong on my side, and nothing changed. The bot's host can see why in the log.")
    )


def log_failure(what: str, error: Exception) -> None:
    if isinstance(error, StoreError):
        log.error("%s could not use the database: %s", what, error)
    else:
        log.error("%s failed", what, exc_info=error)
