import hashlib

from bot.cogs.buttons.privacy import Forget
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.store.directory import PersonRecord
from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import counted, listed


async def ask_to_forget(ctx: Context) -> Reply:
    me = ctx.caller.id
    records = await ctx.reader.directory.records_of(me)
    if not records:
        ctx.forgets_caller = True  # the pages of a long reply may have been kept for them
        return Reply("There is nothing to forget", ["No campaign has any record of you."], private=True)
    lines = ["This would erase, in every server:"]
    lines += [_line(record) for record in records if record.took_part]
    # Anyone can put an id in a file, so what such a campaign says is a stranger's text.
    unvisited = [record for record in records if not record.took_part]
    if unvisited:
        held = counted(sum(len(record.characters) for record in unvisited), "character")
        lines.append(f"Your id and {held} in {counted(len(unvisited), 'campaign')} where you never gave a command")
    lines.append(
        "Your characters' history goes too, and /undo cannot bring any of it back. /character export keeps a copy."
    )
    erase = Forget(_fingerprint(me, records)).spec("Erase it all", style="danger")
    return Reply("Forget you?", lines, buttons=[erase], private=True)


def _line(record: PersonRecord) -> str:
    parts = [played.name for played in record.characters]
    if len(parts) > limits.LISTED:
        parts = [counted(len(parts), "character")]
    if record.is_gm:
        parts.append("your place as GM")
    return f"{markup.bold(record.name)}: {listed([*parts, 'your name'])}"


def _fingerprint(person: str, records: list[PersonRecord]) -> str:
    theirs = sorted((record.campaign, played.id) for record in records for played in record.characters)
    return hashlib.sha256(repr((person, theirs)).encode()).hexdigest()[:16]


async def forget(ctx: Context, button: Forget) -> Reply:
    me = ctx.caller.id
    if button.fingerprint != _fingerprint(me, await ctx.reader.directory.records_of(me)):
        raise Refusal("Your characters are no longer the ones in that list. Run /forgetme again for a fresh one.")
    ctx.forgets_caller = True
    return Reply("You are forgotten", ["Your characters, id and name are erased from every campaign."], private=True)
