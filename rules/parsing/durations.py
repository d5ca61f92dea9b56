"""Lengths of game time, and when an effect ends."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.core import limits
from rules.core.dice import Roller
from rules.core.effects import CountedRests, Ending
from rules.core.formula import Formula
from rules.core.refusal import Refusal
from rules.core.text import fold, quoted
from rules.core.time import DAY, HOUR, MINUTE, ROUND, TURN
from rules.parsing.formulas import parse_untyped

_SPELLINGS = {
    1: "s sec secs second seconds",
    ROUND: "r rd rds rnd rnds round rounds",
    MINUTE: "m min mins minute minutes",
    TURN: "t turn turns",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    7 * DAY: "w wk wks week weeks",
}
_UNITS = {spelling: seconds for seconds, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ENDINGS: dict[str, Ending] = {
    "healed": "healed",
    "full hp": "healed",
    "treated": "treated",
    "never": "never",
    "permanent": "never",
    "forever": "never",
    "daily": "daily",
    "rested": "rested",
    "rest": "rested",
    "long rest": "rested",
    "short rest": "short rest",
    "any rest": "short rest",
    "short or long rest": "short rest",
    "cured": "cured",
    "cure": "cured",
}
_PIECE = re.compile(r"([0-9]+(?:\.[0-9]+)?|\ban? ) ?([a-z]+)\.?,? ?(?:and |\+ ?)?")
# `1d4h` is a day and four hours, as `1h30m` is written. With a space or a longer unit it is dice.
_DICE = re.compile(
    r"((?=[0-9( ]*(?:d[0-9%]|[x×*/]))[0-9(d][0-9dkhlx×*/%+() -]*?(?<=[0-9%)]))"
    r"(?: |(?=[a-z]{4}))([a-z]{2,}|[smhrtw]|d(?![0-9]))\.?"
)
_OF_REST = re.compile(r"(?:'s?)? (?:of )?(?:bed ?)?rest$")
_LONG_RESTS = re.compile(
    r"""
    \s? (?: long [ -]? rests?                                      # 3 long rests
          | nights? (?:'s?)? (?: \s (?:of\s)? (?:rest|sleep) )?    # 1d4 nights, or 2 nights' sleep
    ) $
    """,
    re.VERBOSE,
)
_LONGEST_TEXT = 100


@dataclass(frozen=True)
class Step:
    """A move of the clock. One given wholly in rounds is part of a fight."""

    seconds: int
    in_rounds: bool = False


@dataclass(frozen=True)
class Span:
    """A length of time that may have to be rolled: `amount` times `unit` seconds."""

    amount: Formula
    unit: int = 1
    of_rest: CountedRests | None = None  # only these count toward it, each as a day


def parse_step(text: str, a_round: int = ROUND) -> Step:
    """Read `10m`, `1h30m`, `2 rounds`, `3 turns` or `1 day`."""
    folded = fold(text).removeprefix("+") if len(text) <= _LONGEST_TEXT else ""
    if _DICE.match(folded):
        raise Refusal(f"{quoted(text)} looks like dice. Roll them, or write days apart, like 1 day 4 hours.")
    pieces = _PIECE.findall(folded)
    if not pieces or _PIECE.sub("", folded) or any(unit not in _UNITS for _, unit in pieces):
        raise Refusal(
            f"{quoted(text)} is not a length of time. Give a number and a unit, like 10m, 1h30m, 2 rounds or 1 day."
        )
    seconds = Fraction()
    for number, unit in pieces:
        seconds += Fraction(1 if number.startswith("a") else number) * _seconds_in(unit, a_round)
    _require_in_range(seconds, text)
    return Step(round(seconds), all(_UNITS[unit] == ROUND for _, unit in pieces))


def parse_until(text: str, a_round: int = ROUND) -> Ending | Span:
    """Read an ending, a length of time, or dice and a unit, such as `1d4 hours` or `7 days of rest`."""
    folded = (
        fold(text[: limits.LABEL]).removeprefix("until ").removeprefix("for ").removeprefix("after ").removesuffix(".")
    )
    named = re.sub("^(?:a|the next|the|next) ", "", re.sub("[_-]", " ", folded))
    if named in _ENDINGS:
        return _ENDINGS[named]
    folded, of_rest = _without_rests(folded)
    dice = _DICE.fullmatch(folded)
    if dice and dice[2] in _UNITS:
        span = Span(parse_untyped(dice[1]), _seconds_in(dice[2], a_round), of_rest)
    elif re.match("[(d]*[0-9%]", folded) or folded.partition(" ")[2].partition(" ")[0] in _UNITS:
        span = Span(Formula.of(1), parse_step(folded, a_round).seconds, of_rest)
    else:
        raise Refusal(
            f"{quoted(text)} is not an ending. Use cured, healed, treated, rested, short rest, daily, never, "
            "or a duration like 2h, 3 long rests or 7 days of rest. What ends it, like a surgeon, goes in cure."
        )
    for extreme in (span.amount.lowest, span.amount.highest):
        _require_in_range(extreme * span.unit, text)
    if of_rest and span.unit % DAY:
        raise Refusal(f"Rest is counted in whole days, and {quoted(text)} is not. Use rested, or short rest.")
    return span


def _without_rests(folded: str) -> tuple[str, CountedRests | None]:
    """Split `3 long rests` into `3 days` and what is counted."""
    if _LONG_RESTS.search(folded):
        return _LONG_RESTS.sub(" days", folded), "long rests"
    if _OF_REST.search(folded):
        return _OF_REST.sub("", folded), "days of rest"
    return folded, None


def roll_step(text: str, a_round: int, roller: Roller) -> Step:
    """Read a move of the clock that may have dice, like `1d4 hours`."""
    dice = _DICE.fullmatch(fold(text[:_LONGEST_TEXT]))
    if not dice or dice[2] not in _UNITS:
        return parse_step(text, a_round)
    return parse_step(f"{parse_untyped(dice[1]).roll(roller, 'time').total} {dice[2]}", a_round)


def _seconds_in(unit: str, a_round: int) -> int:
    return a_round if _UNITS[unit] == ROUND else _UNITS[unit]


def _require_in_range(seconds: Fraction | int, text: str) -> None:
    if not 1 <= seconds <= limits.DAYS * DAY:
        raise Refusal(f"A length of time must be from 1 second to {limits.DAYS} days, and {quoted(text)} is not.")
