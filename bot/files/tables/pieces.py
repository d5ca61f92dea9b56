"""What a page is cut into, and the tables that those pieces are gathered into."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from rules.core import limits
from rules.core.defenses import DAMAGE_TYPES
from rules.core.refusal import Refusal
from rules.core.tables import Totals
from rules.core.text import fold, quoted
from rules.parsing.table_dice import parse_totals

_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(
    rf"\d{{1,2}}[-/]{_MONTH}\b|{_MONTH}[-/ ]\d{{1,4}}\b|\d{{1,2}}\.? {_MONTH}\.?$"
    r"|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}/\d{1,4}\b|[34]\d{4}\b"
)
_GENERAL = re.compile("general|generic|other|any|untyped")
NOTHING = "Nothing"  # the name of a row that is only a dash
LONGEST_ROLL = 24
_MOST_TABLES = 200
MOST_LINES = 10_000


@dataclass(frozen=True, slots=True)
class Prose:
    line: int
    text: str
    is_heading: bool = False


@dataclass(slots=True)
class FoundRow:
    """A row as it was written. In its text, `**` marks bold and a line break may end its name."""

    line: int
    totals: Totals
    text: str
    is_a_name: bool = False  # the text had a column of its own
    notes: list[str] = field(default_factory=list)
    mechanics: dict[str, str] = field(default_factory=dict)
    by_type: dict[str, str] = field(default_factory=dict)  # its cells under headings that name types of damage


@dataclass
class Found:
    """A table that a file holds, not yet checked."""

    heading: str = ""
    within: str = ""  # the heading of the grid that it is a column of
    entries: list[FoundRow] = field(default_factory=list)
    written: dict[str, Any] | None = None  # in place of entries, where the file is in the bot's own shape
    formula: str | None = None  # dice that the file states beyond doubt
    above_the_rolls: str = ""  # their column's heading
    above: list[Prose] = field(default_factory=list)  # since the table before it
    earlier: list[Prose] = field(default_factory=list)  # the page's opening
    remarks: list[str] = field(default_factory=list)
    fault: str | None = None  # raised only if this is the table that is wanted
    is_markdown: bool = False


Piece = Prose | Found


def types_named_by(heading: str) -> tuple[str, ...] | None:
    """Read the types of damage in a heading. One such as `Other` names none, and any other gives None."""
    words = re.findall("[a-z]+", re.sub(r"\bblunt\b(?: force)?", "bludgeoning", fold(heading[: limits.LABEL])))
    types = tuple(dict.fromkeys(word for word in words if word in DAMAGE_TYPES))
    return types if types or any(map(_GENERAL.fullmatch, words)) else None


def too_long() -> Refusal:
    return Refusal(
        f"That page is too long to search: the limit is {MOST_LINES:,} lines and {_MOST_TABLES} tables. "
        "Cut it down to the table that you want."
    )


def require_few_tables(count: int) -> None:
    if count > _MOST_TABLES:
        raise too_long()


def totals_in(cell: str) -> Totals | None:
    return _totals_in(cell) if len(cell) <= LONGEST_ROLL else None


@lru_cache(maxsize=1024)
def _totals_in(cell: str) -> Totals | None:
    try:
        return parse_totals(cell.strip("*_` "))
    except Refusal:
        return None


def follows(earlier: Totals, later: Totals) -> bool:
    """Say whether one row's roll comes straight after another's. On a d66, 21 follows 16."""
    return later.low == earlier.high + 1 or (earlier.high % 10 == 6 and later.low == earlier.high + 5)


def date_fault(text: str, line: int) -> str | None:
    date = _DATE.match(fold(text[:LONGEST_ROLL]))
    if date is None:
        return None
    return (
        f"Line {line} starts with {quoted(date[0])}: a spreadsheet seems to have turned a range into a date. "
        "Format the roll column as text, and type the range again."
    )
