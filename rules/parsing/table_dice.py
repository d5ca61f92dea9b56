"""The dice of a table, and the totals of its rows."""

import re

from rules.core import limits
from rules.core.dice import Amount, with_a_d
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.tables import TableDice, Totals
from rules.core.text import fold, listed, quoted
from rules.games import score_named
from rules.parsing.amounts import parse_face, read_amount

MODIFIER = " mod"  # after a score's name
OF_THE_VICTIM = ("damage", "excess", "wounds")

_NUMBER = r"(?:(?<![0-9])-)?[0-9]{1,7}"
_OR_LESS = r"or (?:less|lower|below|under|fewer)|and (?:less|lower|below|under)"
_OR_MORE = r"\+|or (?:more|higher|above|over|greater|better)|and (?:more|higher|above|over|up)"
_CLOSED = re.compile(rf"({_NUMBER})(?: ?(?:--?(?![0-9]*-)|-|to|\.\.\.?|through|thru) ?({_NUMBER}))?")
_OPEN_BELOW = re.compile(
    rf"({_NUMBER}) ?(?:{_OR_LESS}|-)|(?:<=|≤|up to) ?({_NUMBER})|(?:<|below|under|less than) ?({_NUMBER})"
)
_OPEN_ABOVE = re.compile(rf"({_NUMBER}) ?(?:{_OR_MORE})|(?:>=|≥) ?({_NUMBER})|(?:>|above|over|more than) ?({_NUMBER})")
_LIST = re.compile(r"[0-9]{1,4}(?: ?(?:,|/|&|or|and|, or|, and) ?[0-9]{1,4})+")
_DIGITS = re.compile(r"1?d(666?)")
_PLAIN_TERM = re.compile(r"(?:[0-9]* ?d ?(?:[0-9]+|%)|[0-9]+)")


def parse_totals(text: str) -> Totals:
    """Read `3`, `01-14`, `97-00`, `5 or 6`, `1 or less`, `9+` or `natural 20`."""
    folded = fold(text[: limits.NAME]).rstrip(".):% ").replace(" %", "").replace("%", "")
    totals = _read_totals(re.sub("^nat(?:ural)? ?", "", folded))
    if totals is None:
        raise Refusal(f"{quoted(text)} is not a roll. Write a number or a range, like 3, 4-6 or 9+.")
    if not -limits.SIDES <= totals.low <= totals.high <= limits.NUMBER:
        raise Refusal(f"The roll {quoted(text)} must run upwards, and no higher than {limits.NUMBER:,} (00 is 100).")
    return totals


def _read_totals(text: str) -> Totals | None:
    if closed := _CLOSED.fullmatch(text.removesuffix("+") if "-" in text[1:] else text):
        high = parse_face(closed[2] or closed[1])
        low = 0 if closed[1] == "00" and high < 100 else parse_face(closed[1])
        return Totals(low, high)
    if below := _OPEN_BELOW.fullmatch(text):
        top = int(below[3]) - 1 if below[3] else int(below[1] or below[2])
        return Totals(top, top, or_less=True)
    if above := _OPEN_ABOVE.fullmatch(text):
        bottom = int(above[3]) + 1 if above[3] else parse_face(above[1] or above[2])
        return Totals(bottom, bottom, or_more=True)
    if _LIST.fullmatch(text):
        numbers = [parse_face(number) for number in re.findall("[0-9]+", text)]
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            return Totals(numbers[0], numbers[-1])
    return None


def parse_table_dice(text: str, game: Game | None) -> TableDice:
    """Read `2d6`, `d%`, `d66`, `1d6 + excess` or `damage`. With a game, a score must be one that is known."""
    if len(text) > limits.LABEL:
        raise Refusal(f"A table's dice can have at most {limits.LABEL} characters. Write them like 2d6.")
    signed = re.sub(r"\+ ?-", "-", with_a_d(fold(text)))
    pieces = re.split("([+-])", signed if signed.startswith(("+", "-")) else f"+{signed}")[1:]
    plain = ""
    digits = 0
    terms = []
    for sign, piece in zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True):
        tens = _DIGITS.fullmatch(piece)
        if tens and sign == "+" and not plain and not digits:
            digits = len(tens[1])
        elif _PLAIN_TERM.fullmatch(piece):
            plain += sign + piece
        else:
            terms.append((int(f"{sign}1"), _term(piece, text, game)))
    dice = TableDice(read_amount(plain) if plain else Amount(), digits, tuple(terms))
    _require_rollable(dice, text)
    return dice


def _term(word: str, text: str, game: Game | None) -> str:
    if word in OF_THE_VICTIM:
        return word
    if game is None and re.fullmatch(r"[^\W\d][^\d]*", word):
        return word
    score, is_modifier = re.subn(r"[ _.]mod(?:ifier)?\.?$| bonus$", "", word)
    known = (score_named(word, game) or score_named(score, game)) if game else None
    if known is None:
        raise Refusal(
            f"I cannot roll {quoted(text)}. Write dice like 2d6, d% or d66, which may add or subtract a number, "
            f"{listed([*OF_THE_VICTIM, 'a score', 'its modifier, like con mod'], 'or')}."
        )
    if not is_modifier or (game and score_named(word, game)):
        return known.name
    if game and not game.modifiers:
        raise Refusal(f"This game's scores have no modifiers. Add the score itself, like d20 + {known.name}.")
    return known.name + MODIFIER


def _require_rollable(dice: TableDice, text: str) -> None:
    groups = dice.amount.groups
    if not (groups or dice.digits or dice.terms):
        raise Refusal(f"{quoted(text)} has nothing to roll. Write dice, like 2d6.")
    if dice.digits and groups:
        raise Refusal("A d66 takes no other dice beside it. Add only a number or a term to it.")
    for count, sides in groups:
        limits.within("The number of a table's dice", abs(count), 1, limits.TABLE_DICE)
        limits.within("The sides of a table's die", sides, 1, limits.NUMBER)
    limits.within("The number of a table's dice", sum(abs(count) for count, _ in groups), 0, limits.TABLE_DICE)
    limits.within("The kinds of die of a table", len({sides for _, sides in groups}), 0, limits.TABLE_KINDS_OF_DIE)
    limits.within("A table's bonus", dice.amount.bonus, -limits.SIDES, limits.SIDES)
