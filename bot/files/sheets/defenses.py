"""A sheet's lines of resistances, immunities and vulnerabilities."""

import re

from rules.core.defenses import BYPASSES, DAMAGE_TYPES, IMMUNE, RESIST, VULNERABLE
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import fold, quoted
from rules.games import GAMES
from rules.parsing.defenses import parse_defenses, with_bypasses_first

_LABEL = (
    r"(?:damage )?(resistances?|resistant|resists?(?=\W*:)|immunit(?:y|ies)|immune"
    r"|vulnerabilit(?:y|ies)|vulnerable|defen[cs]es)\b(?: to\b)?"
)
LINE = re.compile(rf"(?i)[>*_ -]*{_LABEL}[*_ :|.]*(.*)")
_AMONG_OTHERS = re.compile(rf"(?i)(?:^|[,;|] ?)({_LABEL}:[^\d:|]{{1,200}}?)(?=$|\||[,;] ?[a-z ]{{1,25}}(?::| [+-]?\d))")
# A stat block's labels, which a PDF may paste with nothing between them.
_GLUED = re.compile(
    r"(?i)(?<!damage)(?<!condition)\s(?=(?:(?:damage|condition)\s)?(?:resistances|immunities|vulnerabilities)\b"
    r"|senses\b|languages\b|gear\b|challenge\b|cr [0-9])"
)
_MORE_OF_A_LINE = re.compile(r"[a-z]|From\b|Damage [Ff]rom\b|Attacks\b")
_KINDS = {"r": RESIST, "i": IMMUNE, "v": VULNERABLE}
_CONDITIONS = {
    word for game in GAMES.values() for word in (*game.every_condition, *(each.name for each in game.tracks))
}
_FILLERS = ("and", "damage", "", "none", "n/a", "-", "•")


def not_applied(defense: str) -> str:
    return f"Not applied, since it has a condition or is no type of damage: {quoted(defense)}"


def runs_on(line: str, following: str) -> bool:
    """Say whether a line of defenses goes on in the next, as `Resistances cold,` does in `fire`."""
    if ":" in following or line.rstrip().endswith(".") or not (found := LINE.fullmatch(line)):
        return False
    words = _words(fold(following).replace(";", ","))
    is_open = not found[2].strip() or line.rstrip().endswith((",", ";", " and"))
    has_types = bool(words) and all(word in DAMAGE_TYPES for word in (words[:1] if is_open else words))
    return has_types or (bool(_MORE_OF_A_LINE.match(following)) and not line.rstrip().endswith(":"))


def apart(line: str) -> list[str]:
    """Give defenses that share a line with other labels a line each, after it."""
    if pieces := [found[1] for found in _AMONG_OTHERS.finditer(line)]:
        return [*filter(None, [_AMONG_OTHERS.sub("", line).strip(",;| ")]), *pieces]
    return at_each_label(line) if LINE.fullmatch(line) else [line]


def at_each_label(text: str) -> list[str]:
    return _GLUED.split(text)


def defenses_in(line: str, game: Game) -> tuple[list[str], list[str]] | None:
    """Return the defenses that a line is certain of, and a remark on each other piece. None is for any other line."""
    found = LINE.fullmatch(line)
    text = fold(found[2]).strip(" .|") if found else ""
    if not (found and text):
        return None
    kind = _KINDS.get(found[1][0].lower())
    if kind is None:  # as the bot itself writes them
        try:
            return list(parse_defenses(text)), []
        except Refusal:
            return None if re.search("[0-9]", text) else ([], [not_applied(line)])
    certain, remarks = [], []
    for piece in text.split(";"):
        words = _words(with_bypasses_first(piece))
        # Immunity to a condition is for the table.
        found_here = certain_of(kind, [word for word in words if word not in _CONDITIONS and word not in game.scores])
        if found_here is None:
            remarks.append(not_applied(f"{kind} {piece.strip()}"))
        certain += found_here or []
    return certain, remarks[:3]


def certain_of(kind: str, words: list[str]) -> list[str] | None:
    """Read words that are only types, and any `nonmagical` before them. Anything else gives None."""
    if not {*words} <= {*DAMAGE_TYPES, *BYPASSES}:
        return None
    try:
        return list(parse_defenses(f"{kind} {' '.join(words)}")) if words else []
    except Refusal:
        return None


def in_prose(kind: str, text: str) -> list[str] | None:
    return certain_of(kind, _words(with_bypasses_first(fold(text))))


def add_to(values: dict[str, str], defenses: list[str]) -> None:
    held = [*values.get("defenses", "none").split(", "), *defenses]
    values["defenses"] = ", ".join(dict.fromkeys(each for each in held if each != "none")) or "none"


def _words(text: str) -> list[str]:
    return [word for word in re.split("[ ,&/]+", text) if word not in _FILLERS]
