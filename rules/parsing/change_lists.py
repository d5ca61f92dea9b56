"""Cutting a list of changes into pieces that each stand alone."""

import re

from rules.core import limits
from rules.core.defenses import DAMAGE_TYPES, PHYSICAL
from rules.core.effects import DEAD, LOST
from rules.core.game import Game
from rules.core.text import clean, fold
from rules.games import GAMES, score_named
from rules.parsing.defenses import names_a_defense, parse_defenses, with_bypasses_first
from rules.parsing.roll_names import is_a_roll_of_any_game

ADVANTAGE = re.compile(r"(?P<kind>(?P<dis>dis)?adv(?:antage|\.)?) (?:on|to) (?P<on>.+)", re.IGNORECASE)
CANNOT = re.compile(r"(?:can ?not|can['’]t) (?P<what>.+)", re.IGNORECASE)
HALVING = re.compile(r"\b(?:half|halved?)\b|(?<![0-9%) ]) ?/ ?2$")

_BETWEEN = re.compile(r"(,? and |,? & |[,;])", re.IGNORECASE)
_AMOUNT_TO = re.compile(r"(?P<amount>[+-]\S+ (?:penalty |bonus )?(?:to|on) ).+")
_ENDS_IN_AN_AMOUNT = re.compile(r"[^+-]+ (?P<amount>[+-][0-9]+d?)")
_KIND = r"(?: (?:ability\s)? checks? | saves? | saving\sthrows? | attacks? | damage ) (?:\srolls?)?"
_SHARED_LAST_WORD = re.compile(
    rf"""
    \b (?P<firsts> (?: (?: \w+ , \s )* \w+ ,? \s (?:and|&) \s )? \w+ ) \s   # Strength and Dexterity
    (?P<kinds> {_KIND} (?: \s (?:and|&) \s {_KIND} )? ) \b                  # checks and saves
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OF_CONDITIONS = re.compile(r"\b(?:be|being|become|becoming) \w+$")  # advantage on saves against being charmed
_SIGNED = re.compile(r"[+-] ?d?[0-9%(]")
_CONDITION_SPELLINGS = {
    "paralysed": "paralyzed",
    "blind": "blinded",
    "deaf": "deafened",
    "death": DEAD,
    "severed": LOST,
    "dies": DEAD,
}
_CONDITIONS = {DEAD, *(condition for game in GAMES.values() for condition in game.every_condition)}

_Piece = tuple[str, str]  # what joins it to the piece before, and its text


def condition_named(folded: str) -> str:
    name = re.sub("[ -]", "_", folded)
    return _CONDITION_SPELLINGS.get(name, name)


def split_changes(text: str, game: Game) -> list[str]:
    """Cut at commas and `and`. Where several things follow one opening, each gets that opening.

    `resist fire, cold` gives `resist fire` and `resist cold`, and `cannot run, jump or climb` stays whole.
    """
    spelt_out = _SHARED_LAST_WORD.sub(lambda found: _each_in_full(found, game), clean(text[: limits.NOTE]))
    if re.search("(?i) from non", spelt_out) and not (ADVANTAGE.search(spelt_out) or CANNOT.search(spelt_out)):
        spelt_out = with_bypasses_first(fold(spelt_out))
    first, *rest = _BETWEEN.split(spelt_out)
    joined = zip(["", *rest[::2]], [first, *rest[1::2]], strict=True)
    waiting = [(joiner, piece.strip(" .")) for joiner, piece in joined if piece.strip(" .")]
    pieces: list[str] = []
    while waiting:
        _, piece = waiting.pop(0)
        if advantage := ADVANTAGE.fullmatch(piece):
            listed = _each_roll([("", advantage["on"]), *_take_the_rest(piece, waiting, game)], game)
            pieces += [f"{advantage['kind']} on {each}" for each in listed]
        elif CANNOT.fullmatch(piece):
            pieces.append(_rejoined([("", piece), *_take_the_rest(piece, waiting, game)]))
        else:
            piece = _with_the_opening_of(pieces[-1], piece, game) if pieces else piece
            pieces.append(_with_the_amount_after(piece, waiting, game))
    return pieces


def _each_in_full(found: re.Match[str], game: Game) -> str:
    """Write `str and dex saves` as `str saves and dex saves`, and `dex checks and saves` likewise."""
    firsts = [each.strip() for each in _BETWEEN.split(found["firsts"])[::2]]
    kinds = _BETWEEN.split(found["kinds"])[::2]
    before = ""
    while firsts and not all(is_a_roll_of_any_game(f"{firsts[0]} {kind}", game) for kind in kinds):
        before += f"{firsts.pop(0)} and "
    rolls = [f"{first} {kind}" for kind in kinds for first in firsts]
    if len(rolls) < 2 or not all(is_a_roll_of_any_game(roll, game) for roll in rolls):
        return found[0]
    return before + " and ".join(rolls)


def _with_the_amount_after(piece: str, waiting: list[_Piece], game: Game) -> str:
    """Give the first of `attacks and saves -2` its amount."""
    if not _takes_an_amount(piece, game):
        return piece
    for joiner, later in waiting:
        if (found := _ENDS_IN_AN_AMOUNT.fullmatch(fold(later))) and joiner not in ",;":
            return f"{piece} {found['amount']}"
        if not _takes_an_amount(later, game):
            break
    return piece


def _takes_an_amount(piece: str, game: Game) -> bool:
    return is_a_roll_of_any_game(piece, game) or score_named(piece, game) is not None


def _with_the_opening_of(previous: str, piece: str, game: Game) -> str:
    before = fold(previous)
    is_free = ADVANTAGE.match(before) or CANNOT.match(before)
    if fold(piece).removesuffix(" damage") in DAMAGE_TYPES and names_a_defense(before) and not is_free:
        kind, *only, _ = parse_defenses(before)[-1].split()
        return " ".join([kind, *(only if fold(piece).removesuffix(" damage") in PHYSICAL else ()), piece])
    amount = _AMOUNT_TO.fullmatch(before)
    return amount["amount"] + piece if amount and _takes_an_amount(piece, game) else piece


def _take_the_rest(opening: str, waiting: list[_Piece], game: Game) -> list[_Piece]:
    """Take the pieces that carry on someone's own words. One after a last comma may be a slip, and is left."""
    count = 0
    for position, (joiner, piece) in enumerate(waiting, 1):
        names_a_condition = condition_named(fold(piece)) in _CONDITIONS
        if joiner != ";" and names_a_condition and _goes_on_with_conditions(opening, joiner):
            count = position
        elif joiner == ";" or _stands_alone(fold(piece)):
            break
        if joiner != "," or " or " in f" {fold(piece)}" or is_a_roll_of_any_game(piece, game):
            count = position
    rest, waiting[:count] = waiting[:count], []
    return rest


def _goes_on_with_conditions(opening: str, joiner: str) -> bool:
    """Say whether a condition after these words is one that they speak of, and not one that is given."""
    folded = fold(opening)
    ends_in_one = condition_named(folded.rpartition(" ")[2]) in _CONDITIONS
    return ends_in_one or (joiner != "," and bool(_OF_CONDITIONS.search(folded)))


def _stands_alone(folded: str) -> bool:
    opens_a_change = ADVANTAGE.fullmatch(folded) or CANNOT.fullmatch(folded)
    has_an_amount = _SIGNED.search(folded) or HALVING.search(folded)
    return bool(opens_a_change or has_an_amount or names_a_defense(folded) or condition_named(folded) in _CONDITIONS)


def _each_roll(pieces: list[_Piece], game: Game) -> list[str]:
    """Give each roll that we know apart, and keep other words together."""
    groups: list[list[_Piece]] = []
    is_in_words = False
    for joiner, piece in pieces:
        is_a_roll = is_a_roll_of_any_game(piece, game)
        if is_a_roll or not is_in_words:
            groups.append([])
        groups[-1].append((joiner, piece))
        is_in_words = not is_a_roll
    return [_rejoined(group) for group in groups]


def _rejoined(pieces: list[_Piece]) -> str:
    (_, first), *rest = pieces
    return first + "".join(f"{joiner.rstrip()} {piece}" for joiner, piece in rest)
