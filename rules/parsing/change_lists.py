"""Cutting a list of changes into pieces that each stand alone."""

import re

from rules.core import limits
from rules.core.defenses import DAMAGE_TYPES
from rules.core.effects import DEAD, LOST
from rules.core.game import Game
from rules.core.text import clean, fold
from rules.games import GAMES, score_named
from rules.parsing.defenses import names_a_defense, parse_defenses
from rules.parsing.roll_names import is_a_roll_of_any_game

ADVANTAGE = re.compile(r"(?P<kind>(?P<dis>dis)?adv(?:antage|\.)?) (?:on|to) (?P<on>.+)", re.IGNORECASE)
CANNOT = re.compile(r"(?:can ?not|can['’]t) (?P<what>.+)", re.IGNORECASE)
HALVING = re.compile(r"\b(?:half|halved?)\b|(?<![0-9%) ]) ?/ ?2$")

_BETWEEN = re.compile(r"(,? and |,? & |[,;])", re.IGNORECASE)
_AMOUNT_TO = re.compile(r"(?P<amount>[+-]\S+ (?:to|on) ).+")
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
    first, *rest = _BETWEEN.split(clean(text[: limits.NOTE]))
    joined = zip(["", *rest[::2]], [first, *rest[1::2]], strict=True)
    waiting = [(joiner, piece.strip(" .")) for joiner, piece in joined if piece.strip(" .")]
    pieces: list[str] = []
    while waiting:
        _, piece = waiting.pop(0)
        if advantage := ADVANTAGE.fullmatch(piece):
            listed = _each_roll([("", advantage["on"]), *_take_the_rest(waiting, game)], game)
            pieces += [f"{advantage['kind']} on {each}" for each in listed]
        elif CANNOT.fullmatch(piece):
            pieces.append(_rejoined([("", piece), *_take_the_rest(waiting, game)]))
        else:
            pieces.append(_with_the_opening_of(pieces[-1], piece, game) if pieces else piece)
    return pieces


def _with_the_opening_of(previous: str, piece: str, game: Game) -> str:
    before = fold(previous)
    is_free = ADVANTAGE.match(before) or CANNOT.match(before)
    if fold(piece).removesuffix(" damage") in DAMAGE_TYPES and names_a_defense(before) and not is_free:
        return f"{parse_defenses(before)[-1].split()[0]} {piece}"
    amount = _AMOUNT_TO.fullmatch(before)
    return amount["amount"] + piece if amount and is_a_roll_of_any_game(piece, game) else piece


def _take_the_rest(waiting: list[_Piece], game: Game) -> list[_Piece]:
    """Take the pieces that carry on someone's own words. One after a last comma may be a slip, and is left."""
    count = 0
    for position, (joiner, piece) in enumerate(waiting, 1):
        if joiner == ";" or _stands_alone(fold(piece)):
            break
        if joiner != "," or " or " in f" {fold(piece)}" or is_a_roll_of_any_game(piece, game):
            count = position
    rest, waiting[:count] = waiting[:count], []
    return rest


def _stands_alone(folded: str) -> bool:
    opens_a_change = ADVANTAGE.fullmatch(folded) or CANNOT.fullmatch(folded)
    has_an_amount = _SIGNED.search(folded) or HALVING.search(folded)
    return bool(opens_a_change or has_an_amount or names_a_defense(folded) or condition_named(folded) in _CONDITIONS)


def _each_roll(pieces: list[_Piece], game: Game) -> list[str]:
    """Give each roll that we know apart, and keep other words together. `str and dex saves` is two rolls."""
    kind = pieces[-1][1].partition(" ")[2]
    groups: list[list[_Piece]] = []
    is_in_words = False
    for joiner, piece in pieces:
        if score_named(piece, game) and not is_a_roll_of_any_game(piece, game):
            piece = f"{piece} {kind}".strip()
        is_a_roll = is_a_roll_of_any_game(piece, game)
        if is_a_roll or not is_in_words:
            groups.append([])
        groups[-1].append((joiner, piece))
        is_in_words = not is_a_roll
    return [_rejoined(group) for group in groups]


def _rejoined(pieces: list[_Piece]) -> str:
    (_, first), *rest = pieces
    return first + "".join(f"{joiner.rstrip()} {piece}" for joiner, piece in rest)
