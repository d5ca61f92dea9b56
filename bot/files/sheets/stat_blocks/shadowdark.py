"""Shadowdark's line: `AC 12, HP 9, ATK 1 club +1 (1d4), MV near, S +1, D +0, C +1, I -2, W +0, Ch -1, AL C, LV 2`."""

import re

from bot.files.sheets.sheet import FIFTH_EDITION_ABILITIES, Sheet, not_understood
from rules.core.game import FIFTH_EDITION_MODIFIERS, Game
from rules.core.text import quoted

_LETTERS = ("s", "d", "c", "i", "w", "ch")
# After three letters, as in `STR 9`, a number with no sign is a score.
_MODIFIERS = "".join(
    rf"""
    (?: {letters} :? \s? (?![0-9]{{2}}) | {name[:3]} :? \s? (?=[0+-]) )   # S, or STR
    (?P<{name}> (?:[+-]\s?)? [0-9]{{1,2}} ) [,;.]? \s?                    # +1,
    """
    for name, letters in zip(FIFTH_EDITION_ABILITIES, _LETTERS, strict=True)
)
GRAMMAR = re.compile(
    rf"""
    (?> (?P<lead> [^\n]{{0,400}}? )                     # Bog rat.
        \b AC \b (?: (?!\bAC\b) . ){{0,50}}?            # AC 12,
        \b HP :? \s? (?P<hp> [^\s,;]{{0,20}} )          # HP 9
    )
    (?> .{{0,30}}? \b ATK \b )
    (?: (?!\bATK\b) . ){{0,400}}?                       # 1 club +1 (1d4), MV near,
    \b {_MODIFIERS}                                     # S +1, D +0, and so on
    (?: AL :? \s? \w{{0,10}} [,;.]? \s? )?              # AL C,
    (?: LV :? \s? (?P<level> [^\s,;.]{{0,9}} ) )?       # LV 2
    \.? (?<!\n)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def read(line: re.Match[str], game: Game) -> Sheet:
    """Turn a matched line into a sheet. HP that is not one number, like `29/42`, is left for the GM to fill in."""
    sheet = Sheet(max_hp=_number(line["hp"]), level=_number(line["level"] or ""))
    for name in FIFTH_EDITION_ABILITIES:
        sheet.scores[name] = FIFTH_EDITION_MODIFIERS.score_for(int("".join(line[name].split())))
    for label, written, number in (("HP", line["hp"], sheet.max_hp), ("LV", line["level"], sheet.level)):
        if written and number is None:
            sheet.remarks.append(not_understood(f"{label} {quoted(written)}"))
    return sheet


def _number(written: str) -> int | None:
    return int(written.rstrip(".")) if re.fullmatch(r"[0-9]{1,6}\.?", written) else None
