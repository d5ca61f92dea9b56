"""Finding what a typed name means, and checking a new one."""

import difflib
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Generic, TypeVar

from rules.core import limits
from rules.core.refusal import Refusal, Remedy
from rules.core.text import bounded, fold, key, listed, quoted

T = TypeVar("T")

_WORD_BREAKS = re.compile(r"""["(\-]""")
_ARTICLE = re.compile("^(?:an?|the) ")
_ARTICLE_OR_NUMBER = re.compile(r"^(?:an?|the) | [0-9]+$")


def as_name(text: str) -> str:
    return bounded("A name", text, limits.NAME)


def as_label(text: str) -> str:
    return bounded("A label", text, limits.LABEL)


def starts(typed: str, name: str) -> bool:
    """Say whether the name, or one of its words, starts with what was typed."""
    return key(name).startswith(key(typed)) or f" {fold(typed)}" in _WORD_BREAKS.sub(" ", fold(name))


def foe_key(name: str) -> str:
    """Reduce a foe's name to a key, so that `the Goblin` and `Goblin 3` are the same foe."""
    return key(_ARTICLE_OR_NUMBER.sub("", fold(name))) or key(name)


def cure_key(name: str) -> str:
    """Reduce a cure to a key, so that `a surgeon` and `Surgeon` are the same cure."""
    return key(_ARTICLE.sub("", fold(name)))


class Names(Generic[T]):
    """Things by name. Each name is folded once, however many are looked up."""

    def __init__(self, named: Mapping[str, T], what: str, hint: str = "", remedy: Remedy | None = None) -> None:
        self._named = named
        self._what = what
        self._hint = hint
        self._remedy = remedy

    @cached_property
    def by_key(self) -> dict[str, str]:
        return {key(name): name for name in self._named}

    @cached_property
    def _words(self) -> dict[str, str]:
        return {name: _WORD_BREAKS.sub(" ", fold(name)) for name in self._named}

    def pick(self, typed: str) -> T:
        """Find the exact name, else the only one that starts so. Refuse where it would be a guess."""
        if typed in self._named:
            return self._named[typed]
        wanted = key(typed)
        if wanted in self.by_key:
            return self._named[self.by_key[wanted]]
        word = f" {fold(typed)}"
        found = [name for known, name in self.by_key.items() if known.startswith(wanted) or word in self._words[name]]
        if number := re.search("[0-9]+$", fold(typed)):  # Gnoll 1 is not the start of Gnoll 10
            found = [name for name in found if number[0] in re.findall("[0-9]+", name)]
        if not wanted or not found:
            raise self._unknown(typed)
        if len(found) > 1:
            choices = listed(found, "or", most=limits.LISTED)
            raise Refusal(f"{quoted(typed)} could be {choices}. Type more of the name.")
        return self._named[found[0]]

    def _unknown(self, typed: str) -> Refusal:
        cause = f"There is no {self._what} called {quoted(typed)}."
        near = difflib.get_close_matches(key(typed)[: limits.NAME], self.by_key, n=5)
        if near:
            return Refusal(f"{cause} Did you mean {listed((self.by_key[close] for close in near), 'or')}?")
        return Refusal(f"{cause} {self._hint}".strip(), self._remedy)


def pick(typed: str, named: Mapping[str, T], what: str, hint: str) -> T:
    """Look up one name."""
    return Names(named, what, hint).pick(typed)
