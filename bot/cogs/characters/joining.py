"""What every way of adding a character shares."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from bot.cogs.buttons.characters import NameThem
from bot.cogs.characters import words
from bot.cogs.shared import rights
from bot.engine.context import Context, Person
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import characters
from rules.core import limits
from rules.core.campaign import PARTY
from rules.core.character import Character, Role
from rules.core.editing import with_role
from rules.core.foes import hide_foes
from rules.core.names import as_name
from rules.core.refusal import Refusal
from rules.core.text import capitalised, counted, key, listed
from rules.harm.settling import require_may_stand

MOST_NAMED_AT_ONCE = 100  # a bit each, in a button's id


def ensure_campaign(ctx: Context, *, track_hp: bool = True) -> list[str]:
    """Start a campaign if this place has none, and return the footnotes that say so."""
    if ctx.campaign.id:
        return []
    _require_no_campaign_beside(ctx)
    others = [place for listing in ctx.nearby for place in listing.public_places]
    ctx.begin_campaign()
    ctx.campaign = ctx.campaign.with_settings(replace(ctx.campaign.settings, track_hp=track_hp))
    lines = [f"A {ctx.campaign.game.title} campaign has begun here{'' if track_hp else ', with HP kept elsewhere'}."]
    if not ctx.campaign.has_gm:
        lines[0] += " It has no GM yet: /campaign start takes that chair."
    if others:
        lines.append(
            f"This server has another campaign, in {listed(map(markup.channel, others), most=3)}. If you meant "
            "that one, /undo this and join it there. Its GM can add channels to it with /campaign link."
        )
    return lines


def _require_no_campaign_beside(ctx: Context) -> None:
    """Refuse to begin a second game by accident, in a post or thread next to the one where the group plays."""
    parent = ctx.place.parent
    beside = [
        (each, place) for each in ctx.nearby for place, its in each.public_places.items() if its and its == parent
    ]
    if beside:
        played = listed((f"{each.name} is played in {markup.channel(place)}" for each, place in beside), most=3)
        raise Refusal(
            f"This thread has no campaign, and {played}. To play it here too, its GM gives /campaign link there, with "
            f"the channel {markup.channel(parent or '')}. To begin another game here, use /campaign start."
        )


def assign_player(ctx: Context, newcomer: Character, player: Person | None, role: Role | None) -> Character:
    """Give a newcomer their player and role. A foe is nobody's."""
    role = role or newcomer.role
    rights.require_may_give(ctx, player, role)
    owner = ctx.remember_person(player) if player else ctx.caller.id
    return with_role(replace(newcomer, player=None if role == "foe" else owner), role, ctx.now)


def free_names(taken: set[str], trade: str) -> Iterator[str]:
    """Yield `Farmer`, `Farmer 2` and so on, adding each to `taken`."""
    stem = capitalised(trade[: limits.NAME - 4].strip())
    for number in count(1):
        name = stem if number == 1 else f"{stem} {number}"
        if key(name) not in taken and key(name) != PARTY:
            taken.add(key(name))
            yield name


def as_a_pack(ctx: Context, name: str, pack: list[Character]) -> list[Character]:
    """Call them `Goblin 1`, `Goblin 2` and so on, after any that are here already."""
    # Heroes are numbered in public, where counting on from a secret foe would give it away.
    here = ctx.campaign if pack[0].role == "foe" else hide_foes(ctx.campaign)
    stem = as_name(name)[: limits.NAME - 4].strip()
    numbered = (
        re.fullmatch(f"{re.escape(key(stem))}([0-9]{{1,3}})", key(each.name)) for each in here.characters.values()
    )
    first = max((int(found[1]) for found in numbered if found), default=0) + 1
    return [replace(each, name=ctx.campaign.free_name(f"{stem} {n}")) for n, each in enumerate(pack, first)]


def add_and_introduce(ctx: Context, newcomers: list[Character], nameless: list[int]) -> Reply:
    """Add them, and say what was understood. `nameless` has the positions of those with a stopgap name."""
    require_may_stand(ctx.campaign, newcomers)
    first = ctx.campaign.last_character_id + 1
    settled = [ctx.settle(each) for each in newcomers]
    ctx.campaign = ctx.campaign.with_newcomers(*(each.character for each in settled))
    joined = [ctx.add_subject(ctx.campaign.characters[first + n]) for n in range(len(newcomers))]
    one = joined[0]
    if len(joined) == 1:
        arrival = "joins the party" if one.in_party else "is added"
        reply = Reply(f"{one.name} {arrival}", words.introduction(one), "good")
    else:
        reply = Reply(f"{counted(len(joined), 'character')} {'join' if one.in_party else 'are added'}", tone="good")
        said = None
        for character in joined:
            introduction = words.introduction(character)
            heading, scores = " · ".join([markup.bold(character.name), *introduction[:1]]), introduction[1:]
            reply.lines += [heading, *(scores if scores != said else ())]
            said = scores  # a pack has the same ones
    reply.lines += [line for each in settled for line in characters.settling(each)]
    if one.player:
        reply.lines.append(markup.small(f"Played by {markup.person(one.player)}."))
    if nameless and len(joined) <= MOST_NAMED_AT_ONCE:
        reply.buttons = [NameThem(sum(1 << position for position in nameless)).spec("Name them", style="main")]
    return reply
