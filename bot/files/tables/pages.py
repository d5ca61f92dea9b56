"""A page of text, whether plain, separated into columns, Markdown or HTML, and the tables on it."""

import re
from itertools import pairwise

from bot.files.reading import without_bbcode
from bot.files.tables import grids, html, lines, markdown
from bot.files.tables.grids import Grid
from bot.files.tables.pieces import MOST_LINES, Found, Piece, Prose, follows, require_few_tables, too_long
from rules.core import limits
from rules.core.tables import Totals
from rules.core.text import quoted, shortened

_HTML = re.compile(r"\A\s*<(?:!doctype|html|body|div|p|ol|ul|h[1-6])\b|<table\b", re.IGNORECASE)
_OPENING_LINES = 30
_LINE_OR_GAP = re.compile(r"[ \t,;\n]*(?:\n|\Z)|(?P<line>.+)\n?")  # a spreadsheet's empty row is all separators


def tables_in(text: str) -> list[Found]:
    text = without_bbcode(text)
    if _HTML.search(text) and not markdown.has_a_table(text):
        return _gather(html.blocks_of(text))
    numbered = _numbered_lines(text)
    if not any(line for _, line in numbered):
        return []
    tables = _gather(markdown.blocks_of(numbered)) if markdown.has_a_table(text) else []
    if not tables and (separated := grids.separated(text)):
        tables = _gather([separated])
    if not tables:
        tables = _gather(markdown.blocks_of(numbered))
    is_markdown = markdown.is_markdown(text)
    for table in tables:
        table.is_markdown = is_markdown
    return tables


def _numbered_lines(text: str) -> markdown.Numbered:
    """List the lines with their numbers, and each run of empty lines as one."""
    kept: markdown.Numbered = []
    number = 1
    for found in _LINE_OR_GAP.finditer(text):
        if found["line"]:
            kept.append((number, found["line"]))
        elif kept:
            kept.append((number, ""))
        number += found[0].count("\n")
        if len(kept) > MOST_LINES:
            raise too_long()
    return kept


def _gather(blocks: list[Prose | Grid]) -> list[Found]:
    pieces: list[Piece] = []
    for block in blocks:
        pieces += grids.pieces_of(block) if isinstance(block, Grid) else [block]
    for in_headings in (False, True):
        tables = _with_their_words(_without_strays(_joined(lines.with_tables(pieces, in_headings))))
        if tables:
            return tables
    return []


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Join tables whose rolls carry on from one to the next, as under the headings Minor and Major."""
    joined: list[Piece] = []
    last: Found | None = None
    for piece in pieces:
        if isinstance(piece, Found):
            _read_zeros(piece, last)
        if isinstance(piece, Prose):
            joined.append(piece)
        elif last and last.entries and piece.entries and follows(last.entries[-1].totals, piece.entries[0].totals):
            last.entries += piece.entries
            last.fault = last.fault or piece.fault
            while joined[-1] is not last:
                joined.pop()
        else:
            joined.append(piece)
            last = piece
    return joined


def _read_zeros(table: Found, earlier: Found | None) -> None:
    """Read a 0 after 9 as 10, and a 00 before 01 as 0 unless the rows go on to 99."""
    entries = table.entries
    for before, entry in pairwise([*(earlier.entries[-1:] if earlier and len(entries) == 1 else []), *entries]):
        if before.totals.high == 9 and entry.totals == Totals(0, 0):
            entry.totals = Totals(10, 10)
    if (
        len(entries) > 1
        and (entries[0].totals, entries[1].totals.low) == (Totals(100, 100), 1)
        and entries[-1].totals.high < 99
    ):
        entries[0].totals = Totals(0, 0)


def _without_strays(pieces: list[Piece]) -> list[Piece]:
    """Turn a table of one line back into prose, where the page has a real table too."""

    def is_stray(piece: Piece) -> bool:
        return isinstance(piece, Found) and len(piece.entries) == 1 and not piece.entries[0].is_a_name

    if all(is_stray(piece) for piece in pieces if isinstance(piece, Found)):
        return pieces
    kept: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, Found) and is_stray(piece):
            piece = Prose(piece.entries[0].line, f"{piece.entries[0].totals} {piece.entries[0].text}")
        kept.append(piece)
    return kept


def _with_their_words(pieces: list[Piece]) -> list[Found]:
    tables: list[Found] = []
    above: list[Prose] = []
    for piece in pieces:
        if isinstance(piece, Found):
            piece.heading = _heading(above) or piece.heading
            if tables and above and not above[0].is_heading and _heading(above[:1]) != piece.heading:
                tables[-1].remarks.append(_passed_over(above[0]))
            piece.above, above = above, []
            piece.earlier = tables[0].above[:_OPENING_LINES] if tables else []
            tables.append(piece)
        else:
            above.append(piece)
    if tables and above and not above[0].is_heading:
        tables[-1].remarks.append(_passed_over(above[0]))
    require_few_tables(len(tables))
    return tables


def _passed_over(prose: Prose) -> str:
    return f"Passed over what follows the last row, from line {prose.line}: {quoted(prose.text)}"


def _heading(above: list[Prose]) -> str:
    """Choose a table's heading: the nearest one above it, else the nearest line that is short enough."""
    headings = [prose for prose in above if prose.is_heading]
    short = [prose for prose in above if len(prose.text) <= limits.NAME and not grids.is_header(prose.text)]
    for prose in (headings or short or above)[-1:]:
        return shortened(prose.text[: limits.LABEL].replace("*", "").strip("#_: "), limits.NAME)
    return ""
