"""Types of damage and defenses, as people write them."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from rules.core import limits
from rules.core.defenses import (
    ALL,
    BYPASSES,
    DAMAGE_TYPES,
    DEFENSES,
    IMMUNE,
    MAGICAL,
    PHYSICAL,
    PROPERTIES,
    RESIST,
    UNTYPED,
    VULNERABLE,
)
from rules.core.refusal import Refusal, Remedy
from rules.core.text import any_of, fold, listed, quoted
from rules.games import DEFAULT_GAME, score_named

_KINDS = {
    **dict.fromkeys(("resist", "resists", "resistant", "resistance", "resistances"), RESIST),
    **dict.fromkeys(("immune", "immunity", "immunities"), IMMUNE),
    **dict.fromkeys(("vulnerable", "vulnerability", "vulnerabilities", "vuln"), VULNERABLE),
}
_FILLERS = ("to", "and", "damage")
_LONGEST_TEXT = 1_000
_PROPERTIES = {**{each: each for each in PROPERTIES}, "magic": MAGICAL, "silver": "silvered"}
_NON = re.compile(r"\bnon[ -]?(magic(?:al)?|silver(?:ed)?|adamantine)\b")
_PHYSICAL = any_of(PHYSICAL)
_FROM_NONMAGICAL = re.compile(
    rf"""
    (?P<types> {_PHYSICAL}                                                  # piercing
        (?: (?: , | ,?\s and | ,?\s or | \s?[&/] )? \s? {_PHYSICAL} ){{0,2}} )   # and slashing
    (?: \s damage )? \s (?: from | dealt\sby | by ) \s
    (?P<only> nonmagical (?: [/,]?\s? non (?:silvered|adamantine) )? | nonsilvered | nonadamantine )   # from nonmagical
    \s (?: weapon\sattacks | attacks? | weapons? )
    (?: \s (?: that \s (?:aren't|are\snot) | not ) (?: \s made \s (?:with|of) )? \s              # that aren't
        (?P<metal> silver(?:ed)? | adamantine ) (?: \s weapons )? )?                            # silvered
    """,
    re.VERBOSE,
)


def parse_damage_type(word: str) -> str:
    """Refuse a word that is no type, since a misspelling must not slip past a resistance."""
    if word in DAMAGE_TYPES:
        return word
    if word == "hd":
        raise Refusal("Hit dice go alone, in /heal, like 2hd.")
    if score_named(word, DEFAULT_GAME):
        raise Refusal(f"{quoted(word)} is a score, and no type of damage.", Remedy.LOWER_A_SCORE)
    nearest = get_close_matches(word[: limits.NAME], DAMAGE_TYPES, n=1, cutoff=0.4)
    guess = f"Did you mean {nearest[0]}? " if nearest else ""
    raise Refusal(
        f"{quoted(word)} is not a type of damage. {guess}The types are {listed(DAMAGE_TYPES)}.", Remedy.LOWER_A_SCORE
    )


def parse_type_of_a_blow(words: list[str]) -> str | None:
    """Read a type with any properties of the weapon, like `magical slashing`."""
    if words == [UNTYPED]:
        return None
    properties = {_PROPERTIES[word] for word in words if word in _PROPERTIES}
    rest = [word for word in words if word not in _PROPERTIES and word not in BYPASSES]
    if not rest:
        raise Refusal(f"{quoted(' '.join(words))} needs a type of damage after it, like 10 magical slashing.")
    return " ".join([*(each for each in PROPERTIES if each in properties), parse_damage_type(" ".join(rest))])


def with_bypasses_first(folded: str) -> str:
    """Rewrite a book's `slashing from nonmagical attacks that aren't silvered` as `nonsilvered slashing`."""

    def rewritten(found: re.Match[str]) -> str:
        only = f"non{_PROPERTIES[found['metal']]}" if found["metal"] else re.findall("non[a-z]+", found["only"])[-1]
        return f"{only} {', '.join(re.findall(_PHYSICAL, found['types']))}"

    return _FROM_NONMAGICAL.sub(rewritten, _NON.sub(lambda found: f"non{_PROPERTIES[found[1]]}", folded))


def names_a_defense(folded: str) -> bool:
    return not _KINDS.keys().isdisjoint(re.findall("[a-z]+", folded)) and not re.search("[0-9]|hal[fv]", folded)


def parse_defenses(text: str) -> tuple[str, ...]:
    """Read `resist fire, cold, immune poison`, `fire resistance` or `none`."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal(f"Defenses can take at most {_LONGEST_TEXT} characters.")
    if fold(text) == "none":
        return ()
    found, kind = set(), None
    for clause in with_bypasses_first(fold(text)).split(";"):
        only = ""  # like `nonmagical `, which covers the physical types that follow it
        for word, following in _words_in_pairs(clause):
            if word in _KINDS and following not in (None, *_KINDS):
                kind, only = _KINDS[word], ""
            elif word in _KINDS or not kind:
                raise _not_defenses(text)
            elif word in BYPASSES:
                only = f"{word} "
                found |= _before_a_type(kind, word, following)
            else:
                found.add(
                    f"{kind} {only if word in PHYSICAL else ''}{word if word == ALL else parse_damage_type(word)}"
                )
    if not found or not found <= set(DEFENSES):
        raise _not_defenses(text)
    return tuple(each for each in DEFENSES if each in found)


def _words_in_pairs(clause: str) -> Iterator[tuple[str, str | None]]:
    """Yield each word with the next before a comma. `fire resistance` is turned round."""
    for piece in clause.split(","):
        words = [word for word in re.findall(r"[^\s:=/&.+-]+", piece) if word not in _FILLERS]
        if len(words) > 1 and words[-1] in _KINDS and not _KINDS.keys() & words[:-1]:
            words.insert(0, words.pop())
        yield from zip(words, [*words[1:], None], strict=False)


def _before_a_type(kind: str, only: str, following: str | None) -> set[str]:
    """Read `resist nonmagical`, which with no type after it means all three of a weapon's."""
    if following is None:
        return {f"{kind} {only} {each}" for each in PHYSICAL}
    if following not in PHYSICAL:
        raise Refusal(f"{only} goes before {listed(PHYSICAL, 'or')}, like {kind} {only} slashing.")
    return set()


def _not_defenses(text: str) -> Refusal:
    return Refusal(f"I cannot read {quoted(text)} as defenses. Write them like resist fire, cold, immune poison.")
