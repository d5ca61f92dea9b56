"""The labelled values on one line of a sheet."""

import re
from dataclasses import dataclass

from bot.files.sheets.labels import WORDS, Vocabulary, spoken
from rules.core.refusal import Refusal
from rules.core.text import fold, quoted

_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0{0,2})?(?:'|ft\.?|feet|st|nd|rd|th)?")
_BETWEEN_THOUSANDS = re.compile(r" |[,.](?=[0-9]{3}\b)")
PLAINLY = str.maketrans("‐‑‒–—―−’０１２３４５６７８９", "-------'0123456789")
_NUMBER = re.compile(
    r"(?: ?[:=;,|] ?| - | ?)\(?"
    r"([0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|(?:\+ ?|-)?[0-9](?:[^ ;:,|()\[/]|,(?=[0-9]{3}\b)| (?=[0-9]{3}$))*)"
)
_SUM = re.compile(r"(?: ?[+-] ?[0-9]+)+ ?= ?([0-9]+)")
_MODIFIER = r"(?: ?\([+-]?[0-3]\))?"
_FIGURE = r"([0-9]{1,6}(?:,[0-9]{3})?)"
_OUT_OF = re.compile(rf" ?(?:/ ?|(?:out )?of ){_FIGURE}")
_AND_THEN = rf"{_MODIFIER}(?: current| max)?? ?(?:[(\[,;|/-] ?(?:[+-]?[0-3], ?)?)?"
_WITH_ITS_MOST = re.compile(
    rf"{_AND_THEN}(?:(?:max(?:imum)?|of|was|orig[a-z]*|start[a-z]*|base)[.:]* ?{_FIGURE}"
    rf"|{_FIGURE} max)(?![0-9]| ?[a-z])[)\]]?",
    re.IGNORECASE,
)
_WITH_WHAT_IS_LEFT = re.compile(
    rf"{_AND_THEN}(?:(?:(?:cur(?:r|rent|rently)?|now)(?: at)?|down to|->|→)[.:]* ?{_FIGURE}"
    rf"|{_FIGURE} (?:current|left|remaining|now))[)\]]?",
    re.IGNORECASE,
)
_ANOTHER_NUMBER = re.compile(
    r" ?\+ ?[0-9]+ (?:for|per|times) [^;,|]{1,40}|"
    r"(?: ?\((?:[+-][0-9]|0)\))?+"  # past any modifier
    r" ?(?:[(\[][^)\]+-]{0,20}?|[^\w;,|+]{0,4})"
    r"(?<![0-9d-])[0-9]++(?!d)[)\]]?"  # and no part of a die
)
_CAN_RUN_LOW = ("hp", "max_hp", "luck")  # these may be given as what is left and what is most
_IN_BRACKETS = re.compile(r" ?\(([4-9]|[1-9][0-9]{1,4})\)")  # too large for a modifier
_UNIT = re.compile(r" ?(?:feet|ft|each|max)\b\.?", re.IGNORECASE)
_OTHER_PAIR = re.compile(r"[^\W\d][^\d;,|:]{0,24}[:= ] ?[+-]?[0-9][^ ;,|]*")
_BEFORE_WORDS = re.compile(r" ?[:=;,|] ?| - ")
_END_OF_WORDS = re.compile(
    r"\||[,;] ?[^\W\d]+ ?:| (?:alignment|title|player|background|deity|gender|sex|age) ?:", re.IGNORECASE
)
_LETTER = re.compile(r"[^\W\d_]")
_SEPARATORS = (";", ",", "|", ":", ".", "-")
_A_RUN = 3  # so many labels in a row are no accident


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    value: str  # what is left and what is most are written `6/15`. Empty if it could not be read
    start: int = 0
    is_firm: bool = True  # false amid prose, where it may only fill a gap
    left_over: str = ""  # a second number that may have been meant to change it


def fields_of(line: str, words: Vocabulary) -> list[Field]:
    plain = line.translate(PLAINLY)
    outside = _outside_brackets(plain)
    labels = list(words.pattern.finditer(outside))
    fields: list[Field] = []
    position = 0
    is_firm = True
    for index, found in enumerate(labels):
        label = words.label_of(found["label"])
        if label is None or found.start() < position:
            continue
        gap, later = outside[position : found.start()], labels[index + 1 : index + 1 + 2 * _A_RUN]
        is_firm &= not _has_prose(gap)
        is_set_off = gap.rstrip().endswith(_SEPARATORS) or (":" in gap and outside.startswith(":", found.end()))
        if not is_firm and _has_prose(gap) and not is_set_off:
            position = found.start()  # so that the label is prose to the next
            continue
        if label in WORDS:
            value, position = _words_after(line, outside, found, later)
            if value:
                fields.append(Field(label, value, found.start()))
            continue
        value, position = _number_after(plain, found, label)
        following = outside[position : later[0].start() if later else None]
        another = _ANOTHER_NUMBER.match(plain, position) if value and label in _CAN_RUN_LOW else None
        label = "hp" if label == "max_hp" and "/" in value else label
        stands_alone = is_firm and bool(value) and not _runs_on(following)
        fields.append(Field(label, value, found.start(), stands_alone, another[0].strip() if another else ""))
    return fields


def _outside_brackets(line: str) -> str:
    """Blank whatever a line has in brackets, so that the `Speed -5` of `Plate (Speed -5)` is not read."""
    depth = 0
    pieces = []
    for piece in re.split("([()])", line):
        if piece == "(":
            depth += 1
        pieces.append(" " * len(piece) if depth else piece)
        if piece == ")" and depth:
            depth -= 1
    return "".join(pieces)


def _has_prose(text: str) -> bool:
    if not _LETTER.search(text):
        return False
    return not re.search("[0-9]", text) or bool(_LETTER.search(_OTHER_PAIR.sub("", text)))


def _runs_on(following: str) -> bool:
    """Say whether words follow a number and change its meaning, as in `Level 1 spells` or `speed 5 when laden`."""
    return _has_prose(re.split("[;,|]", following, maxsplit=1)[0])


def _number_after(line: str, found: re.Match[str], label: str) -> tuple[str, int]:
    number = _NUMBER.match(line, found.end())
    if number is None or line.startswith(":", number.end()):
        return "", found.start()
    if "(" in number[0] and number[1].startswith(("+", "-")):  # a modifier with no score
        return "", found.start()
    value, end = _with_its_pair(number[1].rstrip("."), line, number.end(), label)
    unit = _UNIT.match(line, end)
    return value, unit.end() if unit else end


def _with_its_pair(value: str, line: str, position: int, label: str) -> tuple[str, int]:
    total = _SUM.match(line, position)
    if total:
        return total[1], total.end()
    bracketed = _IN_BRACKETS.match(line, position)
    if bracketed and value.startswith(("+", "-")) and label != "initiative":  # the modifier came first
        return bracketed[1], bracketed.end()
    out_of = _OUT_OF.match(line, position) or (label in _CAN_RUN_LOW and bracketed)
    if out_of:
        return f"{value}/{out_of[1]}", out_of.end()
    most, left = _WITH_ITS_MOST.match(line, position), _WITH_WHAT_IS_LEFT.match(line, position)
    if most:
        return left_and_most(value, most[1] or most[2]), most.end()
    if left:
        return left_and_most(left[1] or left[2], value), left.end()
    return value, position


def whole_number(label: str, text: str) -> int:
    number = _WHOLE_NUMBER.fullmatch(_BETWEEN_THOUSANDS.sub("", fold(text)))
    if number is None:
        raise Refusal(f"{spoken(label)} is {quoted(text)}. Write it as a whole number.")
    return int(number[1])


def left_and_most(left: str, most: str) -> str:
    has_grown = left.isdecimal() and most.isdecimal() and int(left) > int(most)
    return left if has_grown else f"{left}/{most}"


def _words_after(line: str, outside: str, label: re.Match[str], later: list[re.Match[str]]) -> tuple[str, int]:
    """Return the words that follow a label such as Name, up to what is surely another label."""
    opening = _BEFORE_WORDS.match(outside, label.end())
    if opening is None:
        return "", label.start()
    start = opening.end()
    stop = _END_OF_WORDS.search(outside, start)
    end = stop.start() if stop else len(line)
    for index, found in enumerate(later):
        has_colon = outside[found.end() :].lstrip().startswith((":", "="))
        is_set_off = outside[: found.start()].rstrip().endswith(_SEPARATORS) or len(later) - index >= _A_RUN
        if start <= found.start() < end and (has_colon or (is_set_off and _NUMBER.match(outside, found.end()))):
            end = found.start()
    words = line[start:end].strip(" ;,|_-–")
    if len(words) > 2 and words[0] == words[-1] and words[0] in "'\"" and words[0] not in words[1:-1]:
        words = words[1:-1]
    return "" if words.lower() in ("none", "n/a") else words, end
