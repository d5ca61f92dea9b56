"""Mechanics that a row's plain phrases suggest. A GM sees each proposal before it is applied."""

import re
from dataclasses import dataclass

from rules.core import limits
from rules.core.body import ANY_PART
from rules.core.effects import LOST, MAX_HP
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.tables import Row
from rules.core.text import any_of, fold
from rules.parsing.changes import score_meant
from rules.parsing.durations import parse_until

_AMOUNT = r"(?P<amount>[0-9]*d[0-9]+|[0-9]{1,3})"
_SCORE = r"""
    (?: (?:your|their|its|the) \s )?
    (?P<score>
        hit \s points? \s maximum | max(?:imum)? \s (?:hp|hit\ points)   # hit point maximum
      | [a-z]+                                                           # Strength
    )
"""
_NOT_A_ROLL = r"""
    \b (?! [ -] (?:
        \( (?!until)                                                   # Strength (Athletics)
      | based | ability | check | sav | skill | test | roll | bonus | damage   # Strength checks
    ))
"""
_LOWERED = any_of(("reduced", "decreased", "lowered", "drops", "decreases"))
# One with no sign is a loss.
_CHANGES = [
    re.compile(pattern, re.VERBOSE)
    for pattern in (
        rf"""
        (?<![\w)]) (?P<sign>[+-]) \s? {_AMOUNT} \s           # -2
        (?: (?:penalty|bonus) \s )? (?: (?:to|on|in) \s )?   # penalty to
        {_SCORE} {_NOT_A_ROLL}                               # your Strength
        """,
        rf"""
        \b {_SCORE} (?:\sscore)? :? \s              # Strength:
        (?P<sign>[+-]) {_AMOUNT} \b (?!\s?%)        # -2
        """,
        rf"""
        \b (?:lose|loses|loss\ of) \s {_AMOUNT} \s   # lose 1d4
        (?:points?\s)? (?:of\s|from\s)?              # points of
        {_SCORE} {_NOT_A_ROLL}                       # Strength
        """,
        rf"""
        \b {_SCORE} (?:\sscore)? (?:\sis|\sare)?     # your Strength is
        (?:\spermanently)? \s {_LOWERED} \s by \s    # reduced by
        {_AMOUNT} \b (?!\s?%)                        # 2
        """,
        rf"""
        \b (?:reduce|decrease|lower) \s {_SCORE} (?:\sscore)?   # reduce your Strength
        \s by \s {_AMOUNT} \b (?!\s?%)                          # by 2
        """,
    )
]
_HALF_SPEED = re.compile(
    r"""
      \b (?:speed|movement) \b [^.,;]{0,25} \b (?:halved|by\ half|to\ half)   # your speed is halved
    | \b hal(?:f|ve) \s (?:\w+\s){0,2} (?:speed|movement)                     # half your walking speed
    """,
    re.VERBOSE,
)
_GONE = r"(?:severed|amputated|(?:cut|torn|ripped|lopped|bitten|hacked|chopped)\s(?:off|out)|gouged\sout)"
_LOST = re.compile(
    rf"""
      \b (?: lose | loses | lost | loss\ of | missing | {_GONE} ) \s       # lose
      (?: (?:an?|one|your|their|the|left|right) \s ){{0,2}} {ANY_PART}     # your left hand
    | (?:left\s|right\s)? {ANY_PART} \s                                    # left hand
      (?:is\s|are\s|has\ been\s)? (?: lost | {_GONE} )                     # is torn off
    """,
    re.VERBOSE,
)
_PART = re.compile(rf"(?:\b(?:left|right) )?{ANY_PART}")
_ONLY_IN_A_NAME = ("side", "back", "body", "face", "feet")  # in a sentence, these are mostly not parts
_CONDITIONAL = (
    *("if", "when", "whenever", "each time", "unless", "must", "fail", "fails", "failure"),
    *("against", "not", "no longer", "or be"),
)
_ONLY_SOMETIMES = re.compile(rf"\b{any_of(_CONDITIONAL)}\b")
_DURATION = re.compile(
    rf"""
    \b (?:for|after|in|lasts?) \s (?:the\ next\s)?            # for the next
    (?P<duration>
        (?: {_AMOUNT} (?:\+[0-9]{{1,2}})? | an? ) \s          # 1d4+1
        (?:round|turn|minute|hour|day|week|month) s?          # days
        (?:\sof\ rest)?
    ) \b
    """,
    re.VERBOSE,
)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "ten": "10"}


@dataclass(frozen=True)
class Proposal:
    change: str | None
    until: str | None
    part: str | None


def propose(row: Row, game: Game) -> Proposal:
    name = fold(row.result or "")
    text = re.sub("[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), f"{name}. {fold(row.note or '')}")
    always = ". ".join(each for each in re.split(r"[.!;] ", text) if not _ONLY_SOMETIMES.search(each))
    lost = _LOST.search(re.sub(r"\b1 ", "one ", always))
    changes = [*([LOST] if lost else []), *_score_changes(always, game)]
    if _HALF_SPEED.search(always):
        changes.append("speed half")
    conditions = [each.replace("_", " ") for each in game.every_condition if each not in (LOST, "disabled", "prone")]
    changes += [each for each in conditions if re.search(rf"\b{each}\b(?! in\b)", always)]
    until = "never" if lost else _ending(always)
    return Proposal(
        ", ".join(changes[: limits.CHANGES_AN_EFFECT]) or None, until, _part(lost[0] if lost else name, text)
    )


def _score_changes(text: str, game: Game) -> list[str]:
    found: dict[str, str] = {}
    for pattern in _CHANGES:
        for match in pattern.finditer(text):
            sign, amount, word = match.groupdict().get("sign", "-"), match["amount"], match["score"]
            score = MAX_HP if " " in word else score_meant(word, game) or word
            name = game.resolve_score(score) or (score if score in (MAX_HP, "ac") else None)
            if name:
                found.setdefault(name, f"{name.replace('_', ' ')} {sign}{amount}")
    return list(found.values())


def _part(name: str, text: str) -> str | None:
    in_passing = (found for found in _PART.finditer(text) if found[1] not in _ONLY_IN_A_NAME)
    found = _PART.search(name) or next(in_passing, None)
    return found[0] if found else None


def _ending(text: str) -> str | None:
    """Propose the one ending that the words give. Where they give several, propose none."""
    endings = {found["duration"] for found in _DURATION.finditer(text) if _is_an_ending(found["duration"])}
    for words, ending in (
        (r"\bpermanent", "never"),
        (r"\buntil (?:the )?(?:end|start) of (?:\w+ )?next turn", "1 round"),
        (r"\bfor the next minute", "1 minute"),
        (r"\bshort (?:or long )?rest", "short rest"),
        (r"(?<!or )\blong rest", "rested"),
    ):
        if re.search(words, text):
            endings.add(ending)
    return endings.pop() if len(endings) == 1 else None


def _is_an_ending(text: str) -> bool:
    try:
        parse_until(text)
    except Refusal:
        return False
    return True
