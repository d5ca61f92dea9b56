"""Plain sums of dice, whose odds can be worked out; hit dice; and the faces of physical dice."""

import re
from functools import lru_cache

from rules.core import limits
from rules.core.dice import Amount, with_a_d
from rules.core.refusal import Refusal
from rules.core.text import bounded, fold, quoted
from rules.parsing.formulas import parse_untyped

_TERM = re.compile(r" ?([+-]) ?(?:(?:([0-9]+) ?)?d ?([0-9]+|%)|([0-9]+))")
_TWO_SIGNS = re.compile(r"(?<=[0-9%]) ?([+-]) ?([+-])")
_HIT_DICE = re.compile(r"([0-9]{1,3})? ?(?:hd|hit[ -]?di[c]?e)")
FULL = "full"


def parse_amount(text: str, longest: int = limits.AMOUNT_TEXT) -> Amount:
    """Read `7`, `2d6+1`, `d%`, `1D8 - 1` or `1d6+1d4`, within the limits."""
    if len(text) > longest:
        raise Refusal(f"An amount can have at most {longest} characters. Write a shorter one.")
    amount = read_amount(text)
    for count, sides in amount.groups:
        limits.within("The sides of a die", sides, 1, limits.SIDES)
        limits.within("The number of dice", abs(count), 1, limits.DICE)
    limits.within("The number of dice", sum(abs(count) for count, _ in amount.groups), 0, limits.DICE)
    limits.within("An amount", amount.bonus, -limits.NUMBER, limits.NUMBER)
    return amount


@lru_cache(maxsize=256)
def read_amount(text: str) -> Amount:
    """Read an amount with no limits, for what was once accepted and saved."""
    folded = _TWO_SIGNS.sub(lambda signs: "+" if signs[1] == signs[2] else "-", with_a_d(fold(text)))
    signed = folded if folded.startswith(("+", "-")) else f"+{folded}"
    if _TERM.sub("", signed):
        raise Refusal(f"{quoted(text)} is not an amount. Write a whole number or dice, like 7, 2d6+1 or d%.")
    groups = []
    bonus = 0
    for sign, count, sides, number in _TERM.findall(signed):
        if number:
            bonus += int(sign + number)
        else:
            groups.append((int(sign + (count or "1")), 100 if sides == "%" else int(sides)))
    return Amount(tuple(groups), bonus)


def means_full(text: str) -> bool:
    return fold(text) in (FULL, "max", "all")


def tidy_rest_hp(text: str) -> str:
    """Check the HP of a day's rest: an amount, or `full`."""
    if means_full(text):
        return FULL
    amount = parse_untyped(bounded("An amount", text, limits.WRITTEN_OUT_AMOUNT_TEXT))
    if amount.highest < 0:
        raise Refusal(f"A rest of {amount} HP would do harm. Give 0 or more, dice like 1d3, or full.")
    return str(amount)


def parse_hit_dice(text: str) -> int | None:
    """Read the 2 of `2hd`, or return None if these are not hit dice."""
    found = _HIT_DICE.fullmatch(fold(text))
    if not found:
        return None
    return limits.within("The number of hit dice", int(found[1] or 1), 1, limits.DICE)


def parse_face(digits: str) -> int:
    """Read a number as dice show it, where `00` is 100."""
    return {"00": 100, "000": 1000}.get(digits) or int(digits)


def parse_faces(text: str) -> list[int]:
    """Read physical dice, such as `23 1 4`."""
    words = re.findall(r"""[^ ,;/"']+""", fold(text))
    for word in words:
        if not re.fullmatch("[0-9]{1,7}", word):
            raise Refusal(f"{quoted(word)} is not the face of a die. Give rolls as numbers, like 23 1 4.")
    return [parse_face(word) for word in words]
