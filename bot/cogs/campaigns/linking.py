"""/campaign link."""

from collections import Counter
from dataclasses import replace

from bot.cogs.campaigns import words
from bot.cogs.shared import rights
from bot.engine.context import Channel, Context
from bot.engine.suggestions import Autocomplete, Suggestion, matching
from bot.replies.reply import Reply
from bot.store import Place
from rules.core import limits
from rules.core.names import pick
from rules.core.refusal import Refusal
from rules.core.text import key, listed


async def link(ctx: Context, room: Channel, named: str | None, remove: bool) -> Reply:
    if named is not None:
        mine = await _run_by_the_caller(ctx)
        hint = f"You run {listed(mine, most=limits.LISTED)} here." if mine else "You are GM of none in this server."
        ctx.use_campaign(await ctx.reader.campaign(pick(named, mine, "campaign of yours", hint)))
    rights.require_gm_of_campaign(ctx, "link a campaign")
    campaign = ctx.campaign
    if remove and room.id not in campaign.places:
        raise Refusal(f"That place is not linked to {campaign.name}. /campaign settings shows those that are.")
    if not remove:
        await _require_free(ctx, room)
    ctx.campaign = campaign = replace(campaign, places=campaign.places ^ {room.id})
    lines = [f"Played in {words.places(campaign)}."]
    if not campaign.places:
        lines.append("Its GMs can bring it back with the campaign option of /campaign link.")
    return Reply(f"{campaign.name} is {'unlinked' if remove else 'linked'}", lines)


async def _require_free(ctx: Context, room: Channel) -> None:
    if not room.may_post:
        raise Refusal("You may not post there. Link a place where you can.")
    there = await ctx.reader.campaign_at(Place(ctx.place.server, room.id, room.parent))
    if there.id == ctx.campaign.id:
        raise Refusal("That place already uses this campaign. Link a place that has none.")
    if there.id:
        raise Refusal("That place already uses another campaign. Link one that has none, or /campaign delete there.")


async def suggest_campaigns(ctx: Context, asked: Autocomplete) -> list[Suggestion]:
    return matching(asked, await _run_by_the_caller(ctx))


async def _run_by_the_caller(ctx: Context) -> dict[str, int]:
    """Map the names of the caller's campaigns in this server to their ids, numbering any that share a name."""
    listings = await ctx.reader.directory.in_server(ctx.place.server, ctx.caller.id)
    mine = [each for each in listings if ctx.caller.is_gm(each.is_named_gm, each.gm_role, each.has_gm)]
    namesakes = Counter(key(each.name) for each in mine)
    found = {}
    for number, each in enumerate(mine, 1):
        found[each.name if namesakes[key(each.name)] == 1 else f"{each.name} ({number})"] = each.id
    return found
