"""A web page, as lines of prose and grids."""

from collections.abc import Iterator
from itertools import count
from typing import cast

from lxml import etree

from bot.files.tables.columns import MOST_COLUMNS
from bot.files.tables.grids import Grid
from bot.files.tables.pieces import MOST_LINES, Prose, too_long
from rules.core.text import clean

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary"}
_BLOCKS = {*_HEADINGS, "p", "div", "br", "li", "dt", "dd", "tr", "ul", "ol", "table", "blockquote", "section", "pre"}
_UNSEEN = {"head", "script", "style", "nav", "template", "noscript", "select"}
_MOST_TAGS = 60_000


def blocks_of(page: str) -> list[Prose | Grid]:
    walk = _Walk(is_the_page=True)
    walk.whole(_parse(page))
    return walk.blocks


def text_of(fragment: str) -> str:
    return _text_within(_parse(f"<div>{fragment}</div>"))


def _parse(page: str) -> etree._Element:
    if page.count("<") > _MOST_TAGS:
        raise too_long()
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(page.encode(errors="replace"), parser)
    return etree.Element("html") if root is None else root


def _line_of(element: etree._Element) -> int:
    return cast(int | None, element.sourceline) or 0


def _whole(element: etree._Element, attribute: str, default: int = 1) -> int:
    written = element.get(attribute, "")
    return int(written) if written.isdecimal() and len(written) < 5 else default


def _numbers_of(listing: etree._Element) -> Iterator[int]:
    if "reversed" in listing.attrib:
        return count(_whole(listing, "start", len(listing.findall("li"))), -1)
    return count(_whole(listing, "start"))


def _text_within(element: etree._Element) -> str:
    walk = _Walk(is_the_page=False)
    walk.whole(element)
    return "\n".join(block.text for block in walk.blocks if isinstance(block, Prose))


class _Walk:
    """Turns elements into prose and grids. It may recurse, since the parser nests no deeper than Python can."""

    def __init__(self, *, is_the_page: bool) -> None:
        self.blocks: list[Prose | Grid] = []
        self._is_the_page = is_the_page
        self._words: list[str] = []
        self._line = 0

    def whole(self, element: etree._Element) -> None:
        self._visit(element)
        self._end_line()

    def _visit(self, element: etree._Element, keeps_lines: bool = False) -> None:
        tag = str(element.tag)
        if tag in _UNSEEN:
            return
        if tag in _BLOCKS:
            self._end_line()
        self._line = _line_of(element)
        if tag == "table" and self._is_the_page and element.find(".//table") is None:  # an outer one is only layout
            self._grid(element)
            return
        keeps_lines |= tag == "pre"
        bold = "**" if tag in ("b", "strong") else ""
        self._words.append(bold)
        self._write(element.text, keeps_lines)
        numbers = _numbers_of(element)
        for child in element:
            if tag == "ol" and child.tag == "li" and self._is_the_page:
                self._end_line()
                self.blocks.append(Prose(_line_of(child), f"{next(numbers)}. {_text_within(child)}"))
            else:
                self._visit(child, keeps_lines)
            self._write(child.tail, keeps_lines)
        self._words.append(" " if tag in ("td", "th") else bold)
        if tag in _BLOCKS:
            self._end_line(is_heading=tag in _HEADINGS)

    def _write(self, text: str | None, keeps_lines: bool) -> None:
        *whole_lines, rest = (text or "").split("\n") if keeps_lines else [text or ""]
        for line in whole_lines:
            self._words.append(line)
            self._end_line()
        self._words.append(rest)

    def _end_line(self, *, is_heading: bool = False) -> None:
        text = clean("".join(self._words))
        self._words = []
        if text.strip("* "):
            self.blocks.append(Prose(self._line, text, is_heading))
        if len(self.blocks) > MOST_LINES:
            raise too_long()

    def _grid(self, table: etree._Element) -> None:
        for caption in table.findall("caption"):
            self._visit(caption)
        rows = []
        spans: dict[int, tuple[str, int]] = {}  # by column: a cell's text, and the last row that it reaches
        for number, row in enumerate(row for part in (table, *table) for row in part.findall("tr")):
            own = [cell for cell in row if cell.tag in ("td", "th")]
            cells: list[str] = []
            for column in range(MOST_COLUMNS):
                if column in spans and spans[column][1] >= number:
                    cells.append(spans[column][0] if column else "")  # with no roll, the row above runs on
                elif own:
                    cells.append(_text_within(own[0]))
                    spans[column] = cells[-1], number + _whole(own.pop(0), "rowspan") - 1
            rows.append((_line_of(row), cells))
        self.blocks.append(Grid(rows))
