"""Which characters a command means."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from bot.engine.context import Context
from rules.core import limits
from rules.core.campaign import FOES, PARTY
from rules.core.character import Character
from rules.core.names import Names
from rules.core.refusal import Question, Refusal, Remedy
from rules.core.text import key, listed

Test = Callable[[Character], bool]

_AFTER_THE_NAME = re.compile(r" · (?:[0-9]+/[0-9]+ HP|everyone|every foe|a quick roll)[^,]*")  # in a suggestion's label
_WHICH = "character"
_MOST_NAMED = 8
_MOST_COMMAS_IN_A_NAME = 30


def own_heroes(ctx: Context, *, dead: bool = False) -> list[Character]:
    """List the caller's living heroes, or dead ones: those that a command with no name could mean."""
    theirs = [each for each in ctx.campaign.characters.values() if each.player == ctx.caller.id]
    return [each for each in theirs if each.role == "hero" and (each.state == "dead") == dead]


def require_one(ctx: Context, candidates: list[Character]) -> Character:
    if candidates:
        by_name = {each.name: each for each in candidates}
        return ctx.add_subject(by_name[_which(ctx, list(by_name))])
    plays_anyone = any(each.player == ctx.caller.id for each in ctx.campaign.characters.values())
    if ctx.campaign.characters and not ctx.is_gm and not plays_anyone:
        raise Refusal("You have no character here. Name one in the character option.", Remedy.ADD_A_CHARACTER)
    if ctx.campaign.characters:
        raise Refusal("You have no living hero here. Add the character option.")
    raise Refusal("You have no character here.", Remedy.ADD_A_CHARACTER)


def _which(ctx: Context, names: list[str]) -> str:
    """Return the only name, or the one that the caller has picked. Otherwise ask."""
    answer = ctx.invocation.answers.get(_WHICH)
    if answer in names:
        return answer
    if answer is not None:
        raise Refusal(f"Something has since happened to {answer}. Give the command again.", Remedy.SEE_THE_PARTY)
    if len(names) > 1:
        detail = f"Pick {listed(names, 'or', most=_MOST_NAMED)}, and I will carry on. Or add the character option."
        raise Question("Which character?", detail, _WHICH, names)
    return names[0]


def find(ctx: Context, typed: str) -> Character:
    """Find a character by name, without making them the subject of the reply."""
    ctx.require_a_server()
    names = ctx.campaign.names()
    return names.pick(_without_labels(typed, names))


def pick_one(ctx: Context, typed: str | None) -> Character:
    if typed is None:
        return require_one(ctx, own_heroes(ctx))
    return ctx.add_subject(find(ctx, typed))


async def pick_to_read(ctx: Context, typed: str | None) -> Character:
    """Pick a character to show. With no living hero it is a dead one, and in a direct message only one's own."""
    if ctx.is_outside_servers:
        return await _own_from_afar(ctx, typed)
    if typed is None:
        return require_one(ctx, own_heroes(ctx) or own_heroes(ctx, dead=True))
    return await ctx.run(pick_one, ctx, typed)


async def find_own_everywhere(ctx: Context) -> dict[str, tuple[int, int, str]]:
    """Map each of the caller's characters, in any server, to their campaign, id and state."""
    records = [record for record in await ctx.reader.directory.records_of(ctx.caller.id) if record.seen]
    namesakes = Counter(key(played.name) for record in records for played in record.characters)
    found = {}
    for number, record in enumerate(records, 1):
        for played in record.characters:
            name = played.name if namesakes[key(played.name)] == 1 else f"{played.name} ({number}, {record.name})"
            found[name] = record.campaign, played.id, played.state
    return found


async def _own_from_afar(ctx: Context, typed: str | None) -> Character:
    theirs = await find_own_everywhere(ctx)
    if not theirs:
        raise Refusal("You play no character in any campaign. Make one in your game's channel.")
    choices = listed(theirs, "or", most=limits.LISTED)
    if typed is None:
        living = [name for name, (_, _, state) in theirs.items() if state != "dead"] or list(theirs)
        typed = _which(ctx, living)
    names = Names(theirs, "character of yours", f"Choose {choices}.")
    campaign, id, _ = names.pick(_AFTER_THE_NAME.sub("", typed) if typed not in theirs else typed)
    return await visit(ctx, campaign, id)


async def visit(ctx: Context, campaign: int, id: int) -> Character:
    """Turn to one of the caller's own characters, wherever they are played."""
    ctx.use_campaign(await ctx.reader.campaign(campaign))
    ctx.hide_foes()
    ctx.visiting = True
    character = ctx.campaign.characters.get(id)
    if character is None or character.player != ctx.caller.id:
        raise Refusal("That character is no longer yours.")
    return character


def is_alive(character: Character) -> bool:
    return character.state == "alive"


def pick_several(ctx: Context, typed: str | None, party: Test = is_alive, foes: Test | None = None) -> list[Character]:
    if typed is None:
        return [pick_one(ctx, None)]
    return add_subjects(ctx, find_several(ctx, typed, party, foes))


def find_several(ctx: Context, typed: str, party: Test, foes: Test | None = None) -> list[Character]:
    """Find the characters in a list of names. `party` and `foes` mean those that pass the `party` test, or `foes`."""
    ctx.require_a_server()
    everyone = ctx.campaign.characters.values()
    groups = {
        PARTY: (each for each in everyone if each.in_party and party(each)),
        FOES: (each for each in everyone if each.role == "foe" and (foes or party)(each)),
    }
    found = pick_among(ctx.campaign.names(), typed, groups)
    if not found:
        raise Refusal("That names nobody whom this could apply to.", Remedy.SEE_THE_PARTY)
    return found


def add_subjects(ctx: Context, found: list[Character]) -> list[Character]:
    """Secret foes alone make the reply secret. Beside anyone else they do not, and are left to its private part."""
    for character in [each for each in found if not ctx.campaign.keeps_secret(each)] or found:
        ctx.add_subject(character)
    return found


def pick_among(names: Names[Character], typed: str, groups: Mapping[str, Iterable[Character]]) -> list[Character]:
    """Pick by names, and by words that stand for groups. A character who is really called such a word wins."""
    found: dict[int, Character] = {}
    for name in dict.fromkeys(_split(_without_labels(typed, names), names)):
        is_a_group = key(name) in groups and key(name) not in names.by_key
        for character in groups[key(name)] if is_a_group else [names.pick(name)]:
            found[character.id] = character
    return list(found.values())


def means_the_party(ctx: Context, typed: str | None) -> bool:
    """Say whether a list is the party, with at most some foes beside it."""
    if typed is None or PARTY not in map(key, without_details(typed).split(",")):
        return False
    others = pick_among(ctx.campaign.names(), typed, {PARTY: (), FOES: ()})
    return all(each.role == "foe" for each in others)


def without_details(typed: str) -> str:
    """Take a name out of a suggestion's label."""
    return _AFTER_THE_NAME.sub("", typed)


def _without_labels(typed: str, names: Names[Character]) -> str:
    if " · " not in typed or key(typed) in names.by_key:
        return typed
    return _AFTER_THE_NAME.sub("", typed)


def _split(typed: str, names: Names[Character]) -> list[str]:
    """Split a list at its commas. A name may itself hold commas, so the longest whole name wins."""
    if "," not in typed or key(typed) in names.by_key:
        return [typed]
    pieces = [piece.strip() for piece in typed.split(",") if piece.strip()]
    keys = [key(piece) for piece in pieces]
    sizes = sorted({name.count(",") + 1 for name in names.by_key}, reverse=True)[:_MOST_COMMAS_IN_A_NAME]
    found = []
    start = 0
    while start < len(pieces):
        size = next((size for size in sizes if ",".join(keys[start : start + size]) in names.by_key), 1)
        found.append(",".join(pieces[start : start + size]))
        start += size
    return found


def skip_refused(
    ctx: Context, characters: list[Character], why_not: Callable[[Character], Refusal | None]
) -> tuple[list[Character], list[str]]:
    """Return those who can be acted on, and a line for each who is skipped. Refuse if nobody is left."""
    kept, refusals = [], []
    skipped: list[str] = []
    for character in characters:
        refusal = why_not(character)
        if refusal:
            refusals.append(refusal)
            (ctx.gm_lines if ctx.is_for_the_gm(character) else skipped).append(f"Skipped: {refusal}")
        else:
            kept.append(character)
    if not kept:
        raise Refusal(" ".join(map(str, refusals[: limits.LISTED])), refusals[0].remedy)
    return kept, skipped
