"""Lines of text that could be read as two different tables, and so are read as neither."""

import re
from itertools import pairwise

from bot.files.tables.pieces import follows, totals_in
from bot.files.tables.row_line import DASH, UNIT, RowLine
from rules.core.tables import Totals
from rules.core.text import quoted
from rules.parsing.amounts import parse_face

_SECOND_ROLL = re.compile(rf" (\d{{1,4}}(?:{DASH}\d{{1,4}})?)\S{{0,3}} (?=[^\W\d])")
_JOINED_ROLL = re.compile(r" ?(?:[,&/]|or|and|through|thru) ?(\d{1,4})\b", re.IGNORECASE)


def ambiguity_in(rows: list[RowLine]) -> str | None:
    return _title_or_row(rows) or _range_or_number(rows) or _hidden_roll(rows)


def _about(row: RowLine, problem: str) -> str:
    return f"Line {row.prose.line}, {quoted(row.prose.text)}, {problem}"


def _title_or_row(rows: list[RowLine]) -> str | None:
    starts = [row.totals.low for row in rows]
    if len(starts) > 2 and starts[0] > starts[-1] and starts[1] == 1 and all(a < b for a, b in pairwise(starts[1:])):
        return _about(rows[0], "could be a title or a row. Cut it, or move it to its place.")
    return None


def _range_or_number(rows: list[RowLine]) -> str | None:
    undashed = [row for row in rows if not re.search(DASH, row.gap)]
    for row in undashed if len(rows) > 2 * len(undashed) else ():
        if re.search(f" {DASH} ", row.roll):
            advice = "Write a range without spaces, or spell the number out."
            return _about(row, f"could be a range, or one roll whose text starts with a number. {advice}")
    return None


def _hidden_roll(rows: list[RowLine]) -> str | None:
    """Describe a roll that was taken for text, and so would leave a gap or shrink the die, if there is one."""
    starts = {row.totals.low for row in rows}
    for row in rows:
        joined = _JOINED_ROLL.match(row.gap + row.text)
        if joined and parse_face(joined[1]) > row.totals.high and row.totals.high + 1 not in starts:
            return _about(row, "may cover several rolls. Write a range with a dash, like 5-6.")
    inner = [totals for row in rows[:2] if (totals := _second_roll(row.text))]
    is_a_run = follows(*inner) if len(inner) == 2 else len(inner) == len(rows)
    if is_a_run and inner[0].low == max(row.totals.high for row in rows) + 1:
        return _about(rows[0], "seems to hold two rows side by side. Give each its own line.")
    return None


def _second_roll(text: str) -> Totals | None:
    found = _SECOND_ROLL.search(text)
    return totals_in(found[1]) if found and not UNIT.match(text, found.end()) else None
