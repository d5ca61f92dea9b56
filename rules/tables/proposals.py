"""Mechanics that a row's plain phrases suggest. A GM sees each proposal before it is applied."""

import re
from dataclasses import dataclass

from rules.core import limits
from rules.core.body import ANY_PART
from rules.core.changes import Advantage
from rules.core.effects import LOST, MAX_HP
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.tables import Row
from rules.core.text import any_of, fold
from rules.parsing.changes import parse_changes, score_meant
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
_GONE = r"(?:severed|amputated|dismembered|(?:cut|torn|ripped|lopped|bitten|hacked|chopped)\s(?:off|out)|gouged\sout)"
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
_NO_PART = re.compile(r"\bon (?:foot|hands)\b|\b(?:bounce|come|fall|knock|push|throw)\w* back\b")
_ONLY_IN_A_NAME = ("side", "back", "body", "face", "feet")  # in a sentence, these are mostly not parts
_CONDITIONAL = (
    *("if", "when", "whenever", "each time", "unless", "must", "fail", "fails", "failure"),
    *("against", "not", "no longer", "or be", "save or", "make a", "succeed", "chance", "may", "while", "immune"),
    *("every", "per", "or lose", "or loses", "can be", "can restore", "in which case", "etc", "nearly", "almost"),
    *("save vs", "success", "the rest of", "on your next", "on their next", "cannot heal", "can't heal"),
)
_BETWEEN_CLAUSES = re.compile(r",? (?:and|but) (?=(?:you|they|your|their|some)\b)")
_SOON_OVER = ("stunned", "unconscious", "incapacitated")
_A_MOMENT = re.compile(r"\b(?:round|turn|minute)s?\b")
_ONLY_SOMETIMES = re.compile(rf"\b{any_of(_CONDITIONAL)}\b")
_AND_MUST = re.compile(r",? and (?:you |they )?must (?!make|succeed|roll|pass|save)[^,]*")  # and you must use a cane
_DISADVANTAGE = re.compile(
    r"""
    (?: ^ | \b (?:you|they|character) \s (?:have|has|suffers?|gains?) \s )   # you have
    disadvantage \s (?:on|to) \s
    (?P<rolls> .+? )                                                        # ranged attack rolls
    (?: ,? \s
        (?: for \s (?:the\snext|[0-9]|an?\s) | until | permanently          # for 2 days
          | and \s (?:you|your|they|their)                                  # and your speed is halved
        ) .*
    )?
    $
    """,
    re.VERBOSE,
)
_OF_HEALING = re.compile(
    r"""
    \b (?:
        heals? | mends? | resolves? | goes\ away | wears\ off              # heals after 3 long rests
      | recovers? \s (?:after|in)                                          # you recover in a week
      | (?:this|it|injury|wound|effect) \s (?:lasts|ends|is\ permanent)    # this lasts a week
    ) \b
    """,
    re.VERBOSE,
)
_DURATION = re.compile(
    rf"""
    \b (?:for|after|in|lasts?) \s (?:the\ next\s)?            # for the next
    (?P<duration>
        (?: {_AMOUNT} (?:\+[0-9]{{1,2}})? | an? ) \s          # 1d4+1
        (?:round|turn|minute|hour|day|week|month|night|long\srest) s?   # days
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
    """Propose what the sentences that always hold say. One effect has one ending, so the rest is left out."""
    name = fold(row.result or "")
    text = re.sub("[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), f"{name}. {fold(row.note or '')}")
    sentences = [_AND_MUST.sub("", each).rstrip(".") for each in re.split(r"(?<!\bvs)[.!;] ", text)]
    always = [each for each in sentences if not _ONLY_SOMETIMES.search(each)]
    by_ending: dict[str | None, list[str]] = {}
    for sentence in always:
        if changes := _changes(sentence, game):
            clauses = [each for each in _BETWEEN_CLAUSES.split(sentence) if _changes(each, game)]
            by_ending.setdefault(_ending(". ".join(clauses)), []).extend(changes)
    lost = next(filter(None, map(_lost, always)), None)
    until = next(iter(by_ending)) if len(by_ending) == 1 else None
    changes = list(dict.fromkeys(by_ending.get(until, ())))[: limits.CHANGES_AN_EFFECT]
    if until is None:
        until = _ending(". ".join(filter(_OF_HEALING.search, always)))
    if until is None and _A_MOMENT.search(text):  # it ends in a way that was not understood
        changes = [each for each in changes if each not in _SOON_OVER]
    if lost and LOST in changes:
        until = "never"
    return Proposal(", ".join(changes) or None, until, _part(lost[0] if lost else name, ". ".join(always)))


def _lost(sentence: str) -> re.Match[str] | None:
    return _LOST.search(re.sub(r"\b1 ", "one ", sentence))


def _changes(sentence: str, game: Game) -> list[str]:
    disadvantage = _DISADVANTAGE.search(sentence)
    rest = sentence[: disadvantage.start("rolls")] + sentence[disadvantage.end("rolls") :] if disadvantage else sentence
    changes = [*([LOST] if _lost(rest) else []), *_score_changes(rest, game)]
    if _HALF_SPEED.search(rest):
        changes.append("speed half")
    for condition in (
        each.replace("_", " ") for each in game.every_condition if each not in (LOST, "disabled", "prone")
    ):
        if re.search(rf"\b{condition}\b", rest) and not _is_of_a_part(condition, rest):
            changes.append(condition)
    return changes + _disadvantages(disadvantage["rolls"], game) if disadvantage else changes


def _is_of_a_part(condition: str, text: str) -> bool:
    pattern = rf"""
          {ANY_PART} \s (?:is\s|are\s)? (?:\w+ly\s)? {re.escape(condition)}   # legs are paralyzed
        | {re.escape(condition)} \s (?: in\b | from\sthe )                    # blinded in one eye
        | {re.escape(condition)} \s (?:left\s|right\s)? {ANY_PART}            # paralyzed left arm
        """
    return bool(re.search(pattern, text, re.VERBOSE))


def _disadvantages(rolls: str, game: Game) -> list[str]:
    """Propose disadvantage on each of some rolls, if all of their words can be kept."""
    worse, *better = re.split(r",? (?:and|but) (?=advantage on)", rolls)
    changes = [*(f"disadvantage on {each.strip(', ')}" for each in re.split(r",? and on ", worse)), *better]
    try:
        written = parse_changes("; ".join(changes), game, "table")
    except Refusal:
        return []
    return changes if all(isinstance(each.change, Advantage) for each in written) else []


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
    """Take the part in the name, or else the only one that the text speaks of."""
    if found := _PART.search(_NO_PART.sub("", name)):
        return found[0]
    in_passing = {each[0] for each in _PART.finditer(_NO_PART.sub("", text)) if each[1] not in _ONLY_IN_A_NAME}
    return in_passing.pop() if len(in_passing) == 1 else None


def _ending(text: str) -> str | None:
    """Propose the one ending that the words give. Where they give several, propose none."""
    endings = {
        found["duration"].replace("a long rest", "rested")
        for found in _DURATION.finditer(text)
        if _is_an_ending(found["duration"])
    }
    for words, ending in (
        (r"\bpermanent", "never"),
        (r"\buntil (?:the )?(?:end|start) of (?:\w+ )?next turn", "1 round"),
        (r"\bfor the next minute", "1 minute"),
        (r"\bshort (?:or long )?rest", "short rest"),
        (r"\buntil (?:\w+ ){0,3}(?<!or )(?<![0-9] )long rest\b|\bafter (?:your next|the next) long rest", "rested"),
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
