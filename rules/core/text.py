"""Text as people type it: cleaning it, comparing it and quoting it."""

import re
import unicodedata
from collections.abc import Iterable

from rules.core import limits
from rules.core.refusal import Refusal

# Terminal colour codes, control characters, lone surrogates, and invisible marks other than the joiners
# that emoji and some scripts need.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]{0,20}[A-Za-z]"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_PUNCTUATION = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’‚ʼ´`", "'") | dict.fromkeys("“”„", '"'))
_MENTION = re.compile(r"<@!?[0-9]+>")
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def clean(text: str) -> str:
    """Reduce text to one printable line with single spaces. A mention loses its id, which /forgetme could not find."""
    return " ".join(_MENTION.sub("@someone", unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))).split())


def plain_punctuation(text: str) -> str:
    return text.translate(_PUNCTUATION)


def fold(text: str) -> str:
    """Drop what should not matter: case, accents, extra spaces, and the style of dashes and quotes."""
    if text.isascii() and text.isprintable() and "<@" not in text:
        return " ".join(text.lower().replace("`", "'").split())
    decomposed = unicodedata.normalize("NFKD", plain_punctuation(clean(text)))
    return " ".join(_ACCENTS.sub("", decomposed).casefold().translate(_STROKED).split())


def key(name: str) -> str:
    """Reduce a name to a key. Two names with the same key are the same name."""
    return fold(name).replace(" ", "")


def quoted(text: str) -> str:
    """Quote a user's words, short enough to repeat in a refusal."""
    shown = clean(text[: limits.NAME + 1])
    return f"“{shown}”" if len(text) <= limits.NAME else f"“{shown[: limits.NAME]}…”"


def bounded(what: str, text: str, most: int) -> str:
    """Clean text of 1 to `most` characters."""
    # Cleaning can shorten text, but normalising a huge string is slow.
    cleaned = clean(text) if len(text) <= 10 * most else text
    if len(cleaned) > most:
        raise Refusal(f"{what} can have at most {most} characters, and {quoted(text)} has {len(cleaned):,}.")
    if not key(cleaned):
        raise Refusal(f"{what} cannot be empty.")
    return cleaned


def shortened(text: str, most: int) -> str:
    """Cut at a word, where it has to be cut."""
    if len(text) <= most:
        return text
    start = text[: most - 1]
    return f"{start.rpartition(' ')[0] or start}…"


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """Join items as `a, b and c`, or with `most`, as `a, b and 5 more`."""
    shown = list(items)
    if most is not None and len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    *first, final = shown or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str) -> str:
    """Write `1 day` or `2 days`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    """Raise the first letter. Unlike `str.capitalize`, leave the others alone."""
    return text[:1].upper() + text[1:]


def any_of(words: Iterable[str]) -> str:
    """Make a pattern for any one of these words or phrases, which is safe inside a verbose pattern too."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"
