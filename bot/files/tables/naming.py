"""A row's short name, and the note that is the rest of it."""

import re
from collections import Counter

from rules.core import limits
from rules.core.text import clean, shortened
from rules.tables.deadly import means_death

_BOLD_OPENING = re.compile(r"(?!\*+(?i:dead)\*+ [a-z])\*{2,3}([^*]+)\*{2,3}(.*)", re.DOTALL)  # not `**Dead** leg`
_SENTENCE_END = re.compile(
    r"""\n|(?<!\b(?:vs|Dr|St|Mr|ft))[.!?]+ (?=[^\Wa-z\d]|["“(])|(?<=\w{3})\. (?=\d)|: |—"""
    r"| [-–—]+ (?!\d*d?\d+(?:$|[.,;]))"
)
_CLAUSE_END = re.compile(r"[,;] | (?=\()")
_REST_OF_A_LIST = re.compile(r", [^,.]{1,20},")
_LONGEST_SENTENCE = 100
_SHORTEST_CLAUSE = 6


def shared_openings(texts: list[str]) -> set[str]:
    """Find the bold openings of several different rows, like `Minor:`, which are no row's name."""
    openings = Counter(_tidy_name(bold[1]) for text in set(texts) if (bold := _BOLD_OPENING.match(text.strip())))
    return {opening for opening, rows in openings.items() if rows > 1 and not means_death(opening)}


def name_and_note(text: str, shared: set[str], *, is_a_name: bool) -> tuple[str, str]:
    text = text.strip()
    bold = _BOLD_OPENING.match(text)
    if bold and len(bold[1]) <= _LONGEST_SENTENCE and re.search(r"\w", bold[1]):
        opening, rest = _tidy_name(bold[1]), re.sub(r"^[\s.:,]*(?:[-–—]+ (?!\d*d?\d+ [A-Z])|—)?", "", bold[2])
        if opening not in shared or not rest:
            return opening, rest
        name, note = name_and_note(rest, set(), is_a_name=False)
        return name, joined([opening, note])
    text = text.replace("**", "")
    sentence = _SENTENCE_END.search(text, 2)
    if len(text) <= limits.NAME and (is_a_name or not sentence):
        return _tidy_name(text), ""
    end = sentence.start() if sentence else len(text)
    clause = _CLAUSE_END.search(text, _SHORTEST_CLAUSE)
    if clause and clause.start() <= limits.NAME < end and not _REST_OF_A_LIST.match(text, clause.start()):
        return _tidy_name(text[: clause.start()]), text[clause.end() :]
    if end <= _LONGEST_SENTENCE:
        return _tidy_name(text[:end]), text[sentence.end() :] if sentence else ""
    return shortened(clean(text), limits.NAME), text


def _tidy_name(name: str) -> str:
    name = clean(name)
    return name if name.endswith("..") else name.rstrip(".:, ")


def joined(pieces: list[str]) -> str:
    """Join pieces as sentences: `Cut` and `It stings` give `Cut. It stings`."""
    *first, last = [text for piece in pieces if (text := clean(piece.replace("**", "")))] or [""]
    return " ".join([*(f"{text}." if text[-1].isalnum() else text for text in first), last])
