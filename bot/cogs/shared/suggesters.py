"""Suggestions that several features' options share."""

from collections.abc import Awaitable, Callable

from bot.cogs.shared import quick_rolls, targets
from bot.engine.context import Context
from bot.engine.suggestions import LONGEST, Autocomplete, Suggester, Suggestion, among, matching
from bot.replies import bodymap
from bot.replies.words import characters as words
from bot.replies.words import effects
from rules.core import limits
from rules.core.campaign import FOES, PARTY
from rules.core.character import Character
from rules.core.defenses import DEFENSES
from rules.core.effects import DEAD
from rules.core.names import starts
from rules.core.rolls import ATTACKS, CHECKS, SAVES
from rules.core.text import key
from rules.tables.catalog import BUILT_IN, table_names


def characters(
    *, several: bool = False, quick: bool = False, likely: Callable[[Character], bool] = lambda _: True
) -> Suggester:
    """Suggest characters: the likely ones first, and among those the caller's own. With `quick`, someone too."""

    def suggest(ctx: Context, request: Autocomplete) -> list[Suggestion] | Awaitable[list[Suggestion]]:
        if ctx.is_outside_servers:
            return _own_everywhere(ctx, request, quick)

        def unlikelihood(each: Character) -> tuple[bool, ...]:
            return not likely(each), each.state == "dead", each.role == "away", each.player != ctx.caller.id

        found = _among(sorted(ctx.campaign.characters.values(), key=unlikelihood), request.typed, several)
        return _with_someone(found, ctx, request) if quick else found

    return suggest


async def _own_everywhere(ctx: Context, request: Autocomplete, quick: bool) -> list[Suggestion]:
    found = matching(request, await targets.find_own_everywhere(ctx))
    return _with_someone(found, ctx, request) if quick else found


def _with_someone(found: list[Suggestion], ctx: Context, request: Autocomplete) -> list[Suggestion]:
    word = quick_rolls.SOMEONE.lower()
    if starts(request.typed, word) and quick_rolls.label_for(ctx, word):
        return [*found[: limits.CHOICES - 1], Suggestion(f"{word} · a quick roll", word)]
    return found


def _among(everyone: list[Character], typed: str, several: bool) -> list[Suggestion]:
    earlier, last = "", typed
    if several and "," in typed and not any(starts(typed, each.name) for each in everyone):
        earlier, _, last = typed.rpartition(",")
        chosen = key(earlier).split(",")
        everyone = [each for each in everyone if key(each.name) not in chosen]
        earlier += ", "
    fitting = [each for each in everyone if starts(last, each.name)][: limits.CHOICES]
    found = [_suggestion(earlier, each) for each in fitting]
    groups = []
    if several and not earlier and len(everyone) > 1 and starts(typed, PARTY):
        groups.append(Suggestion(f"{PARTY} · everyone", PARTY))
    if several and starts(last, FOES) and any(each.role == "foe" for each in everyone):
        groups.append(Suggestion(f"{earlier}{FOES} · every foe", earlier + FOES))
    return found[: limits.CHOICES - len(groups)] + groups


def _suggestion(earlier: str, character: Character) -> Suggestion:
    label = value = earlier + character.name
    role = [] if character.role == "hero" else [character.role]
    hp = words.hp(character, with_a_bar=False)  # by which a label that is sent back is told from a name
    for piece in (*hp, *words.tags(character), *role) if hp else ():
        if len(label) + len(piece) + 3 > LONGEST:
            break
        label += f" · {piece}"
    return Suggestion(label, value)


def held_effects(ctx: Context, request: Autocomplete) -> list[Suggestion]:
    bearer = targets.pick_one(ctx, request.options.get("character") or None)
    every = [Suggestion(f"{n} · {effect.label}", str(n)) for n, effect in enumerate(effects.numbered(bearer), 1)]
    return [suggestion for suggestion in every if starts(request.typed, suggestion.label)]


def _changes(ctx: Context) -> list[str]:
    game = ctx.campaign.game
    lowered = [f"{score.title.lower()} {'+1' if score.rest_lowers else '-1'}" for score in game.scores.values()]
    halved = ["speed half"] if game.resolve_score("speed") else []
    baseless = ["max hp -1", *(f"{roll} -1" for roll in game.every_roll if roll not in game.scores)]
    if game.dice_chain:
        baseless += ["attacks -1d", "all actions -1d"]
    baseless += [f"{kind} on {roll}" for kind in ("disadvantage", "advantage") for roll in (ATTACKS, CHECKS, SAVES)]
    return [*lowered, *halved, *baseless, *map(effects.condition, game.every_condition), DEAD, *DEFENSES]


def _foes(ctx: Context) -> list[str]:
    """List the foes that the party's wounds name, and the living ones that the caller may know of."""
    names = [effect.foe for each in ctx.campaign.party for effect in each.effects if effect.foe]
    names += [each.name for each in ctx.campaign.characters.values() if each.role == "foe" and each.state != "dead"]
    return list({key(name): name for name in names}.values())


anyone = characters()
foes = among(_foes)
any_several = characters(several=True)
changes = among(_changes)
cures = among(lambda ctx: [*ctx.campaign.game.cures, "magical healing", "a surgeon"])
endings = among(lambda _: [*effects.ENDINGS, "3 long rests", "7 days of rest", "1 round", "10m", "1h", "1 day"])
parts = among(lambda _: bodymap.part_names())
house_tables = among(lambda ctx: sorted(ctx.campaign.tables))
tables = among(lambda ctx: sorted(table_names(ctx.campaign), key=BUILT_IN.__contains__))
