"""A page of monsters as it is displayed, whether it came as Markdown, HTML or plain text."""

import html
import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from bot.files.reading import without_bbcode
from bot.files.sheets.columns import Line
from bot.files.sheets.fields import PLAINLY
from bot.files.sheets.layout import LONGEST_LINE, written_lines
from rules.core.text import clean

_BREAK = re.compile(r"(?i)<(?:br ?/?|/p|/h[1-6]|/tr|/div|/li)>")
_HEADING = re.compile(r"(?i)<h[1-6][^<>]*>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|\|")
_LINK = re.compile(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"[*`]|(?<![^\W_])_+|_+(?![^\W_])|::")
_LAYOUT = re.compile(r"\\(?:column|page)(?:break)?(?:Num)?\b")  # of GM Binder and the Homebrewery
_STAR_BULLET = re.compile(r"^[> ]*[*+] ")


class Page:
    """`text` has no markup, no blank line and no two spaces together, so that a grammar needs only `\\s`."""

    def __init__(self, text: str) -> None:
        self._lines = [
            Line(line.number, shown)
            for line in written_lines(text)
            for piece in filter(None, _BREAK.split(line.text))
            if re.search(r"[^\W_]", shown := _displayed(piece[: 10 * LONGEST_LINE]))
        ]
        self.text = "\n".join(line.text for line in self._lines)
        self.starts = [0, *accumulate(len(line.text) + 1 for line in self._lines[:-1])]

    def number_at(self, position: int) -> int:
        return self._lines[bisect_right(self.starts, position) - 1].number

    def lines(self, start: int, end: int) -> list[Line]:
        """Return what lies between two positions. The first may be the rest of a line."""
        whole = self._lines[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        rest = self.text[start:end].partition("\n")[0] if start else ""
        return [Line(self.number_at(start), rest.strip()), *whole] if rest.strip() else whole


def _displayed(line: str) -> str:
    if not line.replace(" ", "").isalnum():
        line = _LINK.sub(r"\1", _TAG.sub(" ", _HEADING.sub("# ", _LAYOUT.sub("", without_bbcode(line)))))
        line = _EMPHASIS.sub("", _STAR_BULLET.sub("- ", html.unescape(line))).translate(PLAINLY)
    return clean(line).lstrip("> ").replace(" ,", ",").replace(" :", ":")
