"""Sheets laid out in columns, rewritten as a `Label: value` line for each cell."""

import csv
import re
from dataclasses import dataclass
from itertools import islice

from bot.files.sheets import defenses
from bot.files.sheets.labels import HARM, Vocabulary
from rules.core.refusal import Refusal
from rules.core.text import clean, fold

_SEPARATORS = "\t|;,"
_ENOUGH_LABELS = 3
_MOST_COLUMNS = 100
_MODIFIER = re.compile(r" (\(?[+−–-][0-9]\)?|\(0\))(?= |$)")
_OF_A_SCORE = ("current", "max", "score", "value", "stat")
_OF_A_LIST = ("mod", "modifier", "bonus", "prof", "proficient", "damage", "range", "qty", "weight", "cost", "notes")
_NAME_LINE = re.compile(r"(?i)\W*(?:character )?name ?: [^:]+$")  # of someone called Dex
_SIGNED = re.compile(r"\(?(?:[+−–-][0-9]+|0)\)?")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    opens: bool = False  # it begins another character's row or column


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return _MODIFIER.sub("", clean(line)).split()
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [clean(cell) for cell in cells[:_MOST_COLUMNS]]


def _is_a_number(cell: str) -> bool:
    return cell.lstrip("+-−")[:1].isdigit()


def _one_character(pairs: list[tuple[int, str, str]], *, opens: bool) -> list[Line]:
    lines: list[Line] = []
    for number, heading, cell in pairs:
        if heading and cell:
            lines.append(Line(number, f"{heading.rstrip(':')}: {cell}", opens and not lines))
    return lines


class Header:
    """Labels in a row, above a row of values for each character."""

    def __init__(self, cells: list[str], separator: str, words: Vocabulary) -> None:
        self._separator = separator
        self._headings = [_heading(cell, before, words) for before, cell in zip(["", *cells], cells, strict=False)]
        self._numbered = [position for position, each in enumerate(self._headings) if words.is_for_a_number(each)]
        self._rows = 0
        self._has_signed_scores = words.has_signed_scores

    @property
    def is_sure(self) -> bool:
        if self._separator == " " and 2 * sum(map(bool, self._headings)) <= len(self._headings):
            return False
        if {each.lower() for each in self._headings if each} == {"name", "level"}:  # a list of spells
            return False
        return len(self._numbered) >= (1 if "Name" in self._headings else _ENOUGH_LABELS)

    def rewritten(self, number: int, line: str) -> list[Line] | None:
        """Rewrite one of its rows as labelled lines, or return None for any other line."""
        cells = _cells(line, self._separator)
        numbers = [cells[n] for n in self._numbered if n < len(cells) and _is_a_number(cells[n])]
        width = len(self._headings)
        enough = 1 if self._separator != " " and len(cells) == width else min(2, len(self._numbered))
        if self._separator == " " and "Name" not in self._headings:  # any prose has spaces, and a number here and there
            enough = max(enough, sum(n < len(cells) for n in self._numbered))
        if len(numbers) < enough or (self._separator == " " and self._rows and ":" in line):
            return None
        are_modifiers = all(map(_SIGNED.fullmatch, numbers)) and not self._has_signed_scores
        if are_modifiers or fold(cells[0]) in ("total", "totals", "sum", "average"):
            return []
        if any(cells[width:]) or (self._separator == " " and len(cells) != width):
            raise Refusal(
                f"Line {number} does not fit the columns above it. Separate the cells with commas or tabs, "
                "and put text that holds a comma in quotes."
            )
        self._rows += 1
        pairs = [(number, heading, cell) for heading, cell in zip(self._headings, cells, strict=False)]
        return _one_character(pairs, opens=self._rows > 1)


class ScoreColumn:
    """An ability on each row, under a header such as `Ability | Modifier | Score`."""

    def __init__(self, columns: list[int], separator: str, words: Vocabulary) -> None:
        self._columns = columns  # what is left may have one of its own
        self._separator = separator
        self._words = words

    def rewritten(self, number: int, line: str) -> list[Line] | None:
        cells = _cells(line, self._separator)
        label = next(filter(None, cells), "")
        numbers = [cells[column] for column in self._columns if column < len(cells) and cells[column]]
        if numbers and self._words.is_for_a_number(label):
            return _one_character([(number, label, "/".join(numbers[:2]))], opens=False)
        return None


def header_in(line: str, words: Vocabulary) -> Header | ScoreColumn | None:
    has_labels = len(list(islice(words.pattern.finditer(line), 2))) == 2
    if not has_labels and not any(heading in line.lower() for heading in _OF_A_SCORE):
        return None
    for separator in (*_SEPARATORS, " "):
        cells = _cells(line, separator) if separator in line else []
        if any(map(_is_a_number, cells)) or (separator == " " and _NAME_LINE.match(line)):
            continue
        header, folded = Header(cells, separator, words), [cell.lower() for cell in cells]
        if header.is_sure:
            return header
        first = next((position for position, cell in enumerate(cells) if cell), 0)
        of_scores = [folded.index(each, first + 1) for each in _OF_A_SCORE if each in folded[first + 1 :]]
        if separator != " " and of_scores:
            return ScoreColumn(of_scores, separator, words)
    return None


def _heading(cell: str, before: str, words: Vocabulary) -> str:
    """Return the label that a column's heading means, or an empty one for a column that the bot does not track."""
    if cell.lower() in ("max", "current") and words.label_of(before) in ("hp", "luck"):
        return f"{cell} {before}"
    if HARM.match(f"{cell}:"):  # not read, but not passed over in silence
        return cell
    cell = cell.partition(" (")[0]
    label = words.label_of(cell)
    if label in ("name", "character"):
        return "Name"
    return cell if label or defenses.LINE.fullmatch(cell) else ""


def heads_a_list(line: str, words: Vocabulary) -> bool:
    """Say whether a header such as `Name | Bonus | Damage` is of a list of things, and not of characters."""
    cells = re.split("[|\t]", line.strip("| "))
    if len(cells) < _ENOUGH_LABELS or re.search("[0-9:]", line):
        return False
    labels = [words.label_of(cell) for cell in cells]
    is_of_things = labels[0] == "name" or any(cell.strip().lower() in _OF_A_LIST for cell in cells)
    return is_of_things and list(filter(None, labels)) in (["name"], ["name", "level"])


def _heads_scores(cells: list[str]) -> bool:
    """Say whether a header is like `Name | Score | Mod`. One such word alone may be somebody called Max."""
    return sum(cell.lower() in (*_OF_A_SCORE, "mod", "modifier") for cell in cells) > 1


def a_column_each(lines: list[Line], words: Vocabulary) -> list[Line]:
    """Rewrite a grid that has labels down the side and a column for each character. Return nothing for any other."""
    for separator in _SEPARATORS:
        rows = [
            (line.number, _cells(line.text.strip("| "), separator)) for line in lines[:100] if separator in line.text
        ]
        rows = [(number, cells) for number, cells in rows if cells and words.label_of(cells[0])]
        names = [cells for _, cells in rows if words.label_of(cells[0]) == "name"]
        count = sum(map(bool, names[0][1:])) if len(names) == 1 and not _heads_scores(names[0]) else 0
        full_rows = sum(sum(map(_is_a_number, cells[1:])) == count for _, cells in rows)
        if count > 1 and full_rows >= _ENOUGH_LABELS:
            rewritten = []
            for column in range(1, count + 1):
                pairs = [(number, cells[0], cells[column]) for number, cells in rows if column < len(cells)]
                rewritten += _one_character(pairs, opens=True)
            return rewritten
    return []
