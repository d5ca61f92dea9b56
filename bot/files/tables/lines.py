"""Rows that are lines of text, each beginning with its roll."""

import re
from itertools import groupby, pairwise

from bot.files.tables.ambiguity import ambiguity_in
from bot.files.tables.pieces import NOTHING, Found, FoundRow, Piece, Prose, date_fault, follows
from bot.files.tables.row_line import DASH, UNIT, RowLine, as_row
from rules.core import limits
from rules.core.dice import with_a_d
from rules.core.tables import Totals
from rules.core.text import fold

_OF_A_BLOG = re.compile(r"\d+ (?:comments?|replies|responses|[a-z]{3,9},? (?:19|20)\d\d)\W*", re.IGNORECASE)
_A_DIE = re.compile(r"\b1?d([0-9]{1,3})\b")
_BROKEN_OFF = re.compile(r"(?:,| (?:of|the|a|an|to|and|or|your|their|on|in|with))$")


def with_tables(pieces: list[Piece], in_headings: bool) -> list[Piece]:
    """Make each run of rows into a table, whether among the prose or among its headings."""
    made: list[Piece] = []
    for is_prose, group in groupby(pieces, lambda piece: isinstance(piece, Prose)):
        run = list(group)
        made += _read([piece for piece in run if isinstance(piece, Prose)], in_headings) if is_prose else run
    return made


def _read(run: list[Prose], in_headings: bool) -> list[Piece]:
    worded = [each for each in run if re.search(r"[^\W_]", each.text) and not _OF_A_BLOG.fullmatch(each.text)]
    tidy = [Prose(each.line, _unquoted(each.text), each.is_heading) for each in worded]
    rows = _rows_among(tidy, in_headings)
    if nesting := _nesting_in(list(rows.values()), tidy):
        entries = [_entry(row, []) for row in rows.values()]
        return [*tidy[: min(rows)], Found(entries=entries, fault=nesting)]
    pieces: list[Piece] = []
    table: list[tuple[RowLine, list[Prose]]] = []  # each row, and the prose below it
    for position, prose in enumerate(tidy):
        row = rows.get(position)
        if row is None:
            (table[-1][1] if table else pieces).append(prose)
            continue
        if table and (_begins_another(row, table) or _goes_back(row, table)):
            between = table[-1][1]
            its_title = [between.pop()] if between else []
            pieces += _finished(table, pieces) + its_title
            table = []
        table.append((row, []))
    return pieces + _finished(table, pieces) if table else pieces


def _unquoted(text: str) -> str:
    """Take off the quotes and separators that a spreadsheet puts round a single column."""
    text = text.strip(",;| ")
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def _rows_among(run: list[Prose], in_headings: bool) -> dict[int, RowLine]:
    """Find the lines that are rows, by position. A line that is only the rest of a sentence is none."""
    read = ((position, as_row(prose)) for position, prose in enumerate(run) if prose.is_heading == in_headings)
    candidates = [(position, line) for position, line in read if line]
    firm = [line.totals for _, line in candidates if not line.reads_on]
    span = range(min(each.low for each in firm), max(each.high for each in firm) + 1) if firm else range(0)
    rows: dict[int, RowLine] = {}
    previous: Totals | None = None
    for index, (position, line) in enumerate(candidates):
        following = [each.totals for _, each in candidates[index + 1 : index + 3]]
        if not (line.reads_on and _is_out_of_place(line, previous, following, span)):
            rows[position] = line
            previous = line.totals
    return rows


def _is_out_of_place(line: RowLine, previous: Totals | None, following: list[Totals], span: range) -> bool:
    if previous and any(follows(previous, later) for later in following[: 1 if follows(previous, line.totals) else 2]):
        return True
    if previous and follows(previous, line.totals):
        return False
    if line.totals.low == 0 and UNIT.match(line.text):  # a title, like `0 hit points`
        return True
    if following and follows(line.totals, following[0]):
        return False
    is_a_sentence = line.text.endswith((".", ":", "!")) and (line.totals.low in span or line.totals.low > limits.SIDES)
    return is_a_sentence or not line.roll.isdigit() or bool(previous and UNIT.match(line.text))


def _begins_another(row: RowLine, table: list[tuple[RowLine, list[Prose]]]) -> bool:
    first, (last, between) = table[0][0].totals, table[-1]
    if follows(last.totals, row.totals):
        return False
    if any(prose.is_heading for prose in between):
        return row.totals.low <= last.totals.high or len(table) == 1
    return bool(between) and row.totals.low <= first.high and first.low <= row.totals.high


def _goes_back(row: RowLine, table: list[tuple[RowLine, list[Prose]]]) -> bool:
    """Say whether a line is set apart below rows that count upward, and has a lower roll, as a comment's `1.` does."""
    rows = [each for each, _ in table]
    counts_up = len(rows) > 1 and all(a.totals.low < b.totals.low for a, b in pairwise(rows))
    gaps = [b.prose.line - a.prose.line for a, b in pairwise(rows)]
    is_apart = row.prose.line - rows[-1].prose.line >= max(2, *gaps, 0)
    return counts_up and row.totals.low < rows[0].totals.low and is_apart


def _nesting_in(rows: list[RowLine], lines: list[Prose]) -> str | None:
    """Describe a row that calls for a die and has that die's rows below it, inside the table."""
    for position, (outer, first) in enumerate(pairwise(rows), 1):
        if first.totals.low != 1 or follows(outer.totals, first.totals):
            continue
        between = [each.text for each in lines if outer.prose.line < each.line < first.prose.line]
        die = _A_DIE.search(with_a_d(fold(" ".join([outer.text, *between]))))
        ends = [n for n, each in enumerate(rows) if n >= position and die and each.totals.high == int(die[1])]
        goes_on = bool(ends) and any(follows(outer.totals, each.totals) for each in rows[ends[0] + 1 : ends[0] + 2])
        if goes_on or (ends and re.search(r"\broll\b|:$", fold(outer.text)) and not between):
            return (
                f"Row {outer.totals}, at line {outer.prose.line}, has a table of its own nested in it, which I do not "
                "read. Put that on the row's own line, or write it as a sub-table in TOML."
            )
    return None


def _finished(table: list[tuple[RowLine, list[Prose]]], above: list[Piece]) -> list[Piece]:
    """Make rows and the lines below each into a table. Return it, and the prose after it."""
    rows = _without_list_numbers([row for row, _ in table])
    below = [[prose for prose in lines if not _is_a_subheading(prose, row)] for row, lines in table[:-1]]
    own = _belonging_to_the_last(rows[-1], _as_close_as_the_others(table), max(map(len, below), default=0))
    after = table[-1][1][len(own) :]
    found = Found(entries=[_entry(row, lines) for row, lines in zip(rows, [*below, own], strict=True)])
    nearby = [piece for piece in above[-1:] if isinstance(piece, Prose)]
    nearby += [prose for row, lines in table for prose in (row.prose, *lines[:1])]
    dates = (date_fault(prose.text, prose.line) for prose in nearby if len(prose.text) > len("2026-12-26"))
    found.fault = next(filter(None, dates), None) or ambiguity_in(rows)
    return [found, *after]


def _is_a_subheading(prose: Prose, row: RowLine) -> bool:
    return prose.is_heading or bool(row.text and re.fullmatch(r"\*\*[^*.]+\*\*:?", prose.text))


def _as_close_as_the_others(table: list[tuple[RowLine, list[Prose]]]) -> list[Prose]:
    """Take the lines below the last row, up to a wider gap than any other row has above its own text."""
    *earlier, (last, below) = table
    gaps = [b.line - a.line for row, lines in earlier for a, b in pairwise([row.prose, *lines])]
    if not gaps or not last.text:
        return below
    too_far = (n for n, (a, b) in enumerate(pairwise([last.prose, *below])) if b.line - a.line > max(gaps))
    return below[: next(too_far, len(below))]


def _belonging_to_the_last(row: RowLine, below: list[Prose], usual: int) -> list[Prose]:
    """Take the lines that carry on the last row's sentence, and as many as other rows have."""
    own: list[Prose] = []
    for prose in below:
        so_far = own[-1].text if own else row.text
        starts_afresh = so_far.endswith(".") or (prose.text[0].isupper() and not _BROKEN_OFF.search(so_far[-10:]))
        carries_on = not so_far or not starts_afresh
        if prose.is_heading or not (carries_on or len(own) < usual):
            break
        own.append(prose)
    return own


def _entry(row: RowLine, below: list[Prose]) -> FoundRow:
    first, *rest = [text for text in (row.text, *(prose.text for prose in below)) if text] or [""]
    if not rest and not first.strip("-–— ") and re.search(DASH, row.gap + first):
        first = NOTHING
    is_short_and_whole = len(first) <= limits.NAME and not _BROKEN_OFF.search(first)
    is_a_title = bool(rest) and is_short_and_whole and not rest[0][0].islower() and not rest[0][0].isdigit()
    return FoundRow(row.prose.line, row.totals, first + ("\n" if is_a_title else " ") + " ".join(rest))


def _without_list_numbers(rows: list[RowLine]) -> list[RowLine]:
    """Read `1. 1-2 Cracked rib` as `1-2 Cracked rib`, where the first number only counts the lines."""
    inner = [again for row in rows if (again := as_row(Prose(row.prose.line, row.text)))]
    counts_lines = all(row.roll == str(n) and row.gap.strip() in (".", ")") for n, row in enumerate(rows, 1))
    has_a_range = any(not row.roll.isdigit() for row in inner)
    return inner if counts_lines and has_a_range and len(inner) == len(rows) else rows
