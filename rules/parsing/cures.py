"""The ways to end a wound, as people write them: `a surgeon, magical healing`."""

import re

from rules.core import limits
from rules.core.names import cure_key
from rules.core.refusal import Refusal
from rules.core.text import bounded, clean, fold

_BETWEEN = re.compile(r"[,;] ?or |[,;]| or | / ", re.IGNORECASE)
_NOTHING = ("none", "no", "nothing", "n/a", "-")


def parse_cures(text: str) -> tuple[str, ...]:
    """Read up to three cures. `none` is no cure."""
    pieces = [piece.strip(" .") for piece in _BETWEEN.split(clean(text[: limits.NOTE]))]
    cures = {cure_key(piece): bounded("A cure", piece, limits.CURE) for piece in pieces if piece}
    if len(cures) == 1 and fold(pieces[0]) in _NOTHING:
        return ()
    if not 1 <= len(cures) <= limits.CURES_AN_EFFECT:
        raise Refusal(f"Give 1 to {limits.CURES_AN_EFFECT} cures with commas, like a surgeon, magical healing.")
    return tuple(cures.values())


def tidy_cures(text: str) -> str | None:
    return ", ".join(parse_cures(text)) or None
