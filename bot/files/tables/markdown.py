"""Markdown, as lines of prose and grids. Plain text passes through it unharmed."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.files.tables.grids import Grid
from bot.files.tables.pieces import Prose, too_long
from rules.core.text import any_of, clean

Numbered = list[tuple[int, str]]

_UNDER_A_HEADER = re.compile(r"^[ >]*+(?=[^\n]*\|)[ |:]*+-[ |:-]*+$", re.MULTILINE)
_LINK_OR_HEADING = re.compile(r"^#{1,6} |\]\(", re.MULTILINE)
_QUOTING = re.compile(r"^ *+(?:>+(?: |$))++")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")
_LINE_BREAK = re.compile(r"<(?:br|p|li)\b", re.IGNORECASE)
_TAGS = ("a", "b", "i", "p", "u", "em", "strong", "span", "div", "ul", "ol", "li", "sup", "sub", "small", "img", "font")
_STYLING = re.compile(rf"</?(?:{any_of(_TAGS)}|h[1-6])\b|<!--", re.IGNORECASE)
_ENTITY = re.compile("&(?:[a-z]{2,6}|#[0-9]{2,5});")
_MOST_CELLS = 50_000


def has_a_table(text: str) -> bool:
    return bool(_UNDER_A_HEADER.search(text))


def is_markdown(text: str) -> bool:
    return has_a_table(text) or bool(_LINK_OR_HEADING.search(text))


def has_html(text: str) -> bool:
    return bool(_STYLING.search(text) or _LINE_BREAK.search(text) or _ENTITY.search(text))


@cache
def _parser(*, inline: bool) -> MarkdownIt:
    """Build the parser, without quotes and images, since some of those take it quadratic time."""
    parser = MarkdownIt("commonmark", {"maxNesting": 8}).enable(["table", "strikethrough"]).disable("image")
    return parser if inline else parser.disable(["inline", "lheading", "reference", "html_block", "code", "blockquote"])


def blocks_of(numbered: Numbered) -> list[Prose | Grid]:
    """Turn lines into grids, headings and prose. A line of prose is kept as it was written."""
    bars = [line.count("|") for _, line in numbered]
    if max(bars, default=0) * len(bars) > 4 * _MOST_CELLS or sum(bars) > _MOST_CELLS:
        raise too_long()
    numbered = [(number, _QUOTING.sub("", line)) for number, line in numbered]
    blocks: dict[int, Prose | Grid] = {n: Prose(number, clean(line)) for n, (number, line) in enumerate(numbered)}
    tokens = iter(_parser(inline=False).parse("\n".join(line for _, line in numbered)))
    counted_to = 0
    for token in tokens:
        start, end = token.map or (0, 0)
        number, line = numbered[start]
        if token.type == "table_open":
            for position in range(start, end):
                del blocks[position]
            blocks[start] = _grid(tokens, numbered)
        elif token.type == "heading_open":
            blocks[start] = Prose(number, clean(next(tokens).content), is_heading=True)
        elif token.type == "ordered_list_open" and not token.level:
            counted_to = 0
        elif token.type == "list_item_open" and token.info and token.level == 1:
            # A list may number every item 1, and leave the counting to whatever shows it.
            counted_to = counted_to + 1 if token.info == "1" else 0
            if counted_to > 1:
                blocks[start] = Prose(number, f"{counted_to}{clean(line)[1:]}")
    return [blocks[position] for position in sorted(blocks)]


def _grid(tokens: Iterator[Token], numbered: Numbered) -> Grid:
    rows: list[tuple[int, list[str]]] = []
    source = ""
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open" and token.map:
            number, source = numbered[token.map[0]]
            rows.append((number, []))
        elif token.type == "inline":
            rows[-1][1].append(clean(token.content))
        elif token.type == "tr_close":  # the parser drops any cells past the header's last
            cells = rows[-1][1]
            dropped = _BETWEEN_CELLS.split(source.strip().removeprefix("|"))[len(cells) :]
            cells[-1] = clean(" ".join([cells[-1], *dropped]))
    return Grid(rows)


def without_inline_markup(text: str) -> str:
    """Turn `*a* [b](c) ~~d~~` into `a b`. Bold stays, since it marks a name."""
    pieces = []
    is_struck = False
    for token in _parser(inline=True).parseInline(_TIMES.sub(r"\\*", text))[0].children or ():
        if token.type in ("s_open", "s_close"):
            is_struck = token.type == "s_open"
        elif not is_struck:
            pieces.append(_shown(token))
    return "".join(pieces)


def _shown(token: Token) -> str:
    if token.type in ("strong_open", "strong_close"):
        return "**"
    if token.type.endswith("break") or (token.type == "html_inline" and _LINE_BREAK.match(token.content)):
        return "\n"
    return "" if token.type == "html_inline" and _STYLING.match(token.content) else token.content
