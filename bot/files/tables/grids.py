"""Rows in columns: a spreadsheet, or a table of Markdown or HTML. This finds where each table begins and ends."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import pairwise

from bot.files.tables.columns import MOST_COLUMNS, Cells, Columns, kind_of, roll_column
from bot.files.tables.pieces import Piece, Prose, date_fault, require_few_tables
from bot.files.tables.row_line import starts_like_a_row
from rules.core import limits
from rules.core.text import clean

_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Grid:
    rows: list[tuple[int, Cells]]  # each with its line


def separated(text: str) -> Grid | None:
    """Split text as a spreadsheet, by whichever separator gives most rows a roll in a cell of its own."""
    best, most = None, 0
    for separator in _SEPARATORS:
        rows = _split(text, separator) if separator in text else []
        every = [cells for _, cells in rows]
        if any(_is_header_over(cells, below, may_be_unknown=False) for cells, below in pairwise(every)):
            rolled = sum(roll_column(cells) is not None for cells in every)
        elif any(starts_like_a_row(" ".join(cells).strip()) for cells in every if not _starts_with_a_roll(cells)):
            continue
        else:
            rolled = sum(map(_starts_with_a_roll, every))
        if rolled > most:
            best, most = Grid(rows), rolled
    return best


def _split(text: str, separator: str) -> list[tuple[int, Cells]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            if _says_anything(cells):
                rows.append((reader.line_num, [cell.strip() for cell in cells[:MOST_COLUMNS]]))
    except csv.Error:
        return []
    return rows


def _says_anything(cells: Cells) -> bool:
    return bool(re.search(r"[^\W_]", "".join(cells)))


def _starts_with_a_roll(cells: Cells) -> bool:
    column = roll_column(cells)
    if column is None or any(cells[:column]):
        return False
    return not re.match("[0-9]+: ", "".join(cells[column + 1 : column + 2]))  # `1, 2: Cut` is one row's rolls


def _names_columns(cells: Cells) -> bool:
    filled = [cell for cell in cells if cell]
    is_wordy = any(len(cell) > limits.NAME or cell.endswith(".") for cell in filled[:2])
    return len(filled) > 1 and not is_wordy and any(kind_of(cell) in ("roll", "weight", "chance") for cell in filled)


def is_header(line: str) -> bool:
    """Say whether a line is only a header, like `2d6 Result`."""
    first, _, rest = line.replace("*", "").partition(" ")
    return kind_of(first) == "roll" and (not rest or kind_of(rest.strip("| ")) == "result")


def pieces_of(grid: Grid) -> list[Piece]:
    """Cut a grid into its tables, and prose for whatever lies around them."""
    rows = [(line, cells[:MOST_COLUMNS]) for line, cells in grid.rows if _says_anything(cells)]
    pieces: list[Piece] = []
    table: Columns | None = None
    tables = 0
    for (line, cells), (_, below) in zip(rows, [*rows[1:], (0, [])], strict=False):
        if _is_header_over(cells, below, may_be_unknown=table is None):
            table = Columns.under(cells, below)
            pieces.append(table.found)
        elif table and table.take(line, cells, below):
            continue
        elif _starts_with_a_roll(cells):
            table = Columns.with_no_header(cells)
            table.take(line, cells, below)
            table.found.fault = _date_just_above(pieces) or table.found.fault
            pieces.append(table.found)
        else:
            text = clean(" ".join(cells))
            pieces.append(Prose(line, text.lstrip("# "), is_heading=text.startswith("#")))
            table = None
            continue
        tables += 1
        require_few_tables(tables)
    return [piece for piece in pieces if isinstance(piece, Prose) or piece.entries or piece.fault]


def _date_just_above(pieces: list[Piece]) -> str | None:
    above = pieces[-1] if pieces else None
    return date_fault(above.text, above.line) if isinstance(above, Prose) else None


def _is_header_over(cells: Cells, below: Cells, *, may_be_unknown: bool) -> bool:
    if roll_column(cells) is not None or sum(map(bool, cells)) < 2:
        return False
    if _names_columns(cells):
        return roll_column(below) is not None or any(date_fault(cell, 0) for cell in below)
    is_wordy = any(len(cell) > limits.NAME or date_fault(cell, 0) for cell in cells)
    return may_be_unknown and _starts_with_a_roll(below) and len(cells) == len(below) and not is_wordy
