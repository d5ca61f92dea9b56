"""Class and level, however they are put: `Thief 3`, `Wick Sallow. Level 2 Thief.`, or a generator's opening."""

import re

from rules.core import limits
from rules.core.game import Game
from rules.core.text import fold

_ZERO_LEVEL = re.compile(r"(?:0|zero)\W{0,3}level\W{1,3}occupation\b[\s:;,=]*(.*)", re.IGNORECASE)
_UPPER_LEVEL = re.compile(
    r"(?:(?:lawful|neutral|chaotic) )?([^():]{1,60}) \( ?([0-9]{1,3})(?:st|nd|rd|th)?[ -]level ?\)\W*"
)
_LEVEL = re.compile(r"\b(?:(?:level|lvl?)\.?[ -]?)?([0-9]{1,3})(?:(?:st|nd|rd|th)?[ -]l(?:evel|vl)|st|nd|rd|th)?\b")
_LEVEL_AND_CLASS = re.compile(r"(?:(?:level|lvl) [0-9]{1,3}|[0-9]{1,3}(?:st|nd|rd|th)[ -]level)(?: [a-z]+){1,2}")
_DESCRIBED = re.compile(r"(?:[a-z-]+ ){0,3}(?!level|lvl)([a-z]+)(?: \([a-z ]+\))?(?: level| lvl)? ?[: ] ?([0-9]{1,2})")
_NAME_AND_LEVEL = re.compile(
    r"""
    (?P<name> [^\W\d] [^\d:]{0,59}? ) (?: [.,] | \s[-–—/|] ) \s                           # Odo /
    (?P<level> (?:level|lvl) \s [0-9]{1,3} | [0-9]{1,3} (?:st|nd|rd|th) [ -] level )     # Level 0
    (?P<class> (?: \s [^\W\d]+ ){0,2} ) \.?                                              # Human
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ALIGNMENT = re.compile(r"(?i)(?:,| [-–—/|]) (?:lawful|neutral|chaotic|law|chaos)(?: good| neutral| evil)?\.?$")
_AFTER_A_NAME = re.compile(r"[.,:|] | ?\(| [-–—/] | the ")
_ASIDE = re.compile(r" \([^\d()]+\)$| of [^\d,.]+\.?$")  # a subclass, or a god
_OF_SPELLS = re.compile(r"spells?\b|slot|cantrip|feature")
_DESCRIBING = {
    *("lawful", "neutral", "chaotic", "good", "evil", "male", "female", "human", "a", "an", "and"),
    *("elf", "half", "high", "wood", "hill", "mountain", "orc", "tiefling", "dragonborn"),
}
_LONGEST_LINE = 120


def opening(line: str) -> dict[str, str] | None:
    """Read a generator's first line, like `0-level Occupation: Farmer`, into labels and values."""
    zero = _ZERO_LEVEL.match(line)
    if zero:
        occupation = zero[1].strip(";, ")
        return {"level": "0", "occupation": occupation} if occupation else {"level": "0"}
    upper = _UPPER_LEVEL.fullmatch(fold(line)) if line.count("(") == 1 and len(line) <= _LONGEST_LINE else None
    return {"class": upper[1], "level": upper[2]} if upper and not _OF_SPELLS.search(upper[1]) else None


def class_and_level(text: str) -> dict[str, str]:
    """Read what follows a Class label, like `Fighter 3 / Wizard 2`, into a class and its total level."""
    folded = fold(text[:_LONGEST_LINE])
    levels = _LEVEL.findall(folded)
    if not levels:
        return {"class": text}
    names = [name.strip(" ,.-") for name in _LEVEL.sub("", folded).replace("()", "").split("/")]
    level = {"level": str(sum(map(int, levels)))}
    return {"class": _written(list(filter(None, names)), levels), **level} if any(names) else level


def _written(classes: list[str], levels: list[str]) -> str:
    """Keep the levels of each of several classes, which say what their hit dice are."""
    if len(classes) == len(levels) > 1:
        return "/".join(f"{name} {level}" for name, level in zip(classes, levels, strict=True))
    return "/".join(classes)


def unlabelled(line: str, game: Game) -> dict[str, str] | None:
    """Read a line such as `Wick, Level 2 Thief` into a name, a level and a class, or return None."""
    if len(line) > _LONGEST_LINE or not re.search("|".join(["level", "lvl", *game.classes]), line.lower()):
        return None
    line = _ALIGNMENT.sub("", line)
    shorter = _ASIDE.sub("", line) if _LEVEL.search(fold(line)) else line
    return _unlabelled(line, game) or (_unlabelled(shorter, game) if shorter != line else None)


def name_and_level(line: str) -> dict[str, str] | None:
    """Read `Wick. Level 2.`, or the same with a class that the game does not know."""
    found = _NAME_AND_LEVEL.fullmatch(_ALIGNMENT.sub("", line)) if len(line) <= _LONGEST_LINE else None
    if found is None or _OF_SPELLS.search(line.lower()):
        return None
    stated = class_and_level(found["level"] + found["class"])
    if stated.get("class") == "human":
        stated["race"] = stated.pop("class")
    if stated["level"] == "0" and "class" in stated:
        stated["occupation"] = stated.pop("class")
    return {"name": found["name"], **stated}


def speaks_of_one(line: str, game: Game) -> bool:
    """Say whether a short line has both a class and a number that could be a level."""
    folded = fold(line) if len(line) <= limits.NAME and (":" not in line or "level:" in line.lower()) else ""
    return bool(_LEVEL.search(folded)) and not game.classes.keys().isdisjoint(re.findall("[a-z]+", folded))


def _unlabelled(line: str, game: Game) -> dict[str, str] | None:
    whole = _known_class(line, game)
    if whole:
        return whole
    for cut in _AFTER_A_NAME.finditer(line, 1, limits.NAME + 5):
        stated = _known_class(line[cut.end() :], game) or _described(line[cut.end() :], game)
        if stated and ("level" in stated or cut[0] == " the ") and ":" not in line[: cut.start()]:
            return {"name": line[: cut.start()], **stated}
    folded = fold(line)
    if described := _described(line, game):
        return described
    if _LEVEL_AND_CLASS.fullmatch(folded) and not _OF_SPELLS.search(folded):
        stated = class_and_level(folded)
        return {"level": "0", "occupation": stated["class"]} if stated["level"] == "0" else stated
    return None


def _described(text: str, game: Game) -> dict[str, str] | None:
    described = _DESCRIBED.fullmatch(fold(text))
    return (
        {"class": described[1], "level": described[2]}
        if described and described[1] in game.classes and (":" not in text or "l:" in text.lower())
        else None
    )


def _known_class(text: str, game: Game) -> dict[str, str] | None:
    folded = fold(text)
    words = re.findall(r"[^\W\d_]+", _LEVEL.sub(" ", folded))
    classes = [word for word in words if word in game.classes]
    if not classes or set(words) - {*game.classes, *game.ancestries, *_DESCRIBING}:
        return None
    levels = _LEVEL.findall(folded)
    stated = {"class": _written(list(dict.fromkeys(classes)), levels)}
    if levels:
        stated["level"] = str(sum(map(int, levels)))
    ancestry = [word for word in words if word in game.ancestries and word not in classes]
    return {**stated, "race": ancestry[0]} if ancestry else stated
