"""One line of text that begins with a roll."""

import re
from dataclasses import dataclass

from bot.files.tables.pieces import Prose, totals_in
from rules.core import limits
from rules.core.tables import Totals
from rules.games import DEFAULT_GAME, score_named

DASH = "[-‐‑‒–—―−]"
_OPEN_END = r" ?\+(?! ?\d)| (?:or|and) (?:less|lower|below|under|fewer|more|higher|above|over|greater|better|up)\b"
_ENDS_HERE = rf"(?=[:)]|\. | {DASH} )"
_ROLL = (
    rf"(?:below|under|less than|up to|above|over|more than) \d{{1,4}}{_ENDS_HERE}"  # `Below 1:`
    rf"|\d{{1,4}}(?:-|(?:(?:, ?| or | & )\d{{1,4}}){{1,9}}){_ENDS_HERE}"  # `2-:`, `5 or 6:`
    r"|\d{1,4}(?:,\d{1,2}){1,9}(?= )"  # `5,6`
    r"|nat(?:ural)? ?\d{1,3}"
    rf"|(?:[<>]=? ?|[≤≥] ?|[-−](?=\d))?\d{{1,4}}"  # a number, which may begin a range or be open
    rf"(?:%? ?(?:{DASH}{{1,2}}|to|\.\.) ?\d{{1,4}}(?![^\W_])\+?|{_OPEN_END})?"
)
_ROW = re.compile(
    rf"(?:[-*•+] )?(?P<bold>[*_]{{1,2}})?[(\[]?(?P<roll>{_ROLL})(?:(?!\w|['’]\w)|(?=(?-i:[A-Z][a-z]{{2}})|_))"
    rf"(?P<sign>%?)(?P<gap>(?:[ .)\]:,;|=\\]|[*_]{{1,2}}(?=[ .:)]|$)){{0,20}}(?:{DASH}{{1,3}}(?: |(?!d?\d)))?)"
    r"(?P<text>.*)",
    re.IGNORECASE | re.DOTALL,
)
_PENALTY = re.compile(rf"(?P<roll>\d+) (?P<amount>{DASH}\d+)")
UNIT = re.compile(
    r"(?:feet|foot|ft|yards?|met(?:er|re)s?|inch(?:es)?|rounds?|turns?|minutes?|hours?|days?|weeks?|months?|years?"
    r"|points?|hit points?|hp|damage|gp|gold|percent|levels?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class RowLine:
    """A line that starts like a row."""

    prose: Prose
    roll: str
    totals: Totals
    gap: str
    text: str

    @property
    def reads_on(self) -> bool:
        """It may be a sentence that only starts with a number, like `3 days later`."""
        has_a_unit = self.gap in (" ", "-") and bool(UNIT.match(self.text))
        is_natural = self.roll[0] in "Nn"
        return is_natural or (self.roll.isdigit() and (has_a_unit or (self.gap == " " and self.text[:1].islower())))


def as_row(prose: Prose) -> RowLine | None:
    found = _ROW.match(prose.text)
    if found is None:
        return None
    roll, gap, text = found["roll"], found["gap"], found["text"]
    penalty = _PENALTY.fullmatch(roll)  # `3 -5 speed` is no range
    word = text[: limits.NAME].partition(" ")[0]
    if penalty and (word[:1].islower() or word.startswith(("'", "’")) or score_named(word, DEFAULT_GAME)):
        roll, text = penalty["roll"], f"{penalty['amount']}{found['sign']}{gap}{text}"
    if re.search(rf"[:.)|].*{DASH} $", gap) and re.match(r"d?\d", text):  # `1: - 1 Strength` has its separator already
        gap, text = gap[:-2], f"-{text}"
    if found["bold"] == "**" and "**" not in gap:
        text = f"**{text}"
    totals = totals_in(roll)
    return RowLine(prose, roll, totals, gap, text) if totals else None


def starts_like_a_row(text: str) -> bool:
    line = as_row(Prose(0, text))
    return line is not None and not (line.reads_on and text.endswith("."))
