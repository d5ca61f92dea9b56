"""The stat block of 5e, from 2014 or 2024. It runs from the size and type down to the first trait."""

import re

from bot.files.sheets import defenses
from bot.files.sheets.sheet import FIFTH_EDITION_ABILITIES, Sheet, not_understood
from rules.core.game import FIFTH_EDITION_MODIFIERS, Game
from rules.core.text import any_of, quoted
from rules.games import title

_SIZE = any_of(("tiny", "small", "medium", "large", "huge", "gargantuan"))
_TYPE = any_of(
    (
        *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
        *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
    )
)
_ALIGNMENT = any_of(("typically", "any", "unaligned", "lawful", "neutral", "chaotic", "good", "evil"))
_SIZE_AND_TYPE = rf"""
    {_SIZE} (?:[ ]or[ ]\w+)? [ ]                             # Medium or Small
    (?: [^\n:(]{{3,50}} (?: \s \( [^():]{{1,40}} \) )?       # any words (goblinoid)
        , \s {_ALIGNMENT} \b [^\n:]{{0,60}}?                 # , neutral evil
      | (?: {_TYPE} | swarm[ ]of[ ]\w+[ ]\w+ )               # with no alignment, a type that we know
        (?: [ ] \( [^\n:]{{1,40}} \) )? (?: , [^\n:\d]{{0,40}}? )?
    )
"""
SIZE_AND_TYPE = re.compile(_SIZE_AND_TYPE, re.VERBOSE | re.IGNORECASE)
_AC = r"(?:-[ ])?(?:armou?r[ ]class|ac):?\s[0-9]"
_HP = r"(?:-[ ])?(?:hit[ ]points|hp):?\s"
_SECTION = rf"[#]|{any_of(('traits', 'actions', 'bonus actions', 'reactions'))}$"
_TRAIT = r"""
    (?! (?:-[ ])? (?:speed|senses|damage|resist|immun|vuln) )
    [^\W\d] [^\n.:;]{1,60} (?<!ft) \. [ ] [^\W\d]             # Keen Smell. The wolf
"""
_NEXT_BLOCK = rf"""
      (?: [^\n]{{1,80}} \n )?                                 # its name
      (?: {_SIZE_AND_TYPE} $                                  # Large beast
        | {_AC}                                               # AC 12
        | [^\n]{{0,200}} \b {_HP} [0-9]+ [ ] \( [0-9]+ d      # HP 22 (5d6
      )
    | {_HP} [0-9]                                             # HP 22
"""
GRAMMAR = re.compile(
    rf"""
    (?: (?P<lead> [^\n.]{{1,60}}? [ ] )??                     # Reed Cat
        (?P<kind> {_SIZE_AND_TYPE} ) \s                       # Medium beast, unaligned
        (?: [a-z -]{{1,30}} \n )??                            # the rest of that, if it wraps
      | (?= {_AC} )
    )
    (?P<above>
        (?: {_AC} | initiative )                              # AC 12, Initiative +2
        (?: [^\n]{{0,100}} \n ){{0,3}}? [^\n]{{0,100}}?
    )??
    {_HP} (?P<hp> [0-9]{{1,3}} (?: ,? [0-9]{{3}} )? )         # Hit Points 22
    (?: \s? \( [0-9] [^()]{{0,40}} \) )?                      # (5d6 + 5)
    (?P<more_hp>
        (?: (?<=\)) | (?=[^\n]*player) )
        [ ] (?!speed|initiative) [^\n]{{1,100}} $             # + 175 per player character
    )? [.,;]?
    (?= $ | [ ]speed | [ ]initiative )                        # but not `40 + 10 for each level`
    (?P<below>
        [^\n]{{0,1000}}                                       # speed, scores and defenses, down to the first trait
        (?: \n (?! {_SECTION} | {_TRAIT} | {_NEXT_BLOCK} ) [^\n]{{1,1000}} ){{0,90}}
    )
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)

_ABILITY = "|".join(
    f"{name}|{name[0]}[ ]?{name[1:3]}" for name in FIFTH_EDITION_ABILITIES
)  # small capitals paste apart
_MODIFIER = r"\(?[ ]?(?:[+-][ ]?[0-9]{1,2}|0)[ ]?\)?"
_SCORE = re.compile(rf"([1-9][0-9]?)(?![0-9d/])(?:\s?({_MODIFIER})(?![0-9]))?")
# One ability and its score, as in 2024, or a row of abilities above a row of scores.
_SCORES = re.compile(
    rf"""
    \b (?P<labels> (?: (?:{_ABILITY}) (?![a-z]) [:.,]? \s? ){{1,6}} )   # STR DEX CON
    (?: scores? \s )?
    (?P<scores> (?: {_SCORE.pattern} ,? \s? ){{1,6}} )                  # 7 (-2) 13 (+1) 10 (+0)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPEED = re.compile(
    r"""
    \b speed :? \s
    (?:
        (?:walk\s)? (?=[0-9])                                           # Speed 30 ft., fly 60 ft.
      | (?:fly|swim|burrow|climb) \s                                    # Speed swim 60 ft.
        (?! [^\n]{0,20} , \s? (?:fly|swim|burrow|climb|walk) )          # if it has no other
    )
    ([0-9]{1,3}) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ANY_SPEED = re.compile(r"(?im)^(?:- )?speed\b.*")
_INITIATIVE = re.compile(r"(?i)\binitiative:?\s([+-]?[0-9]{1,2})\b")


def read(block: re.Match[str], game: Game) -> Sheet | None:
    """Turn a matched block into a sheet. Return None if it has neither a size and type nor the columns of 2024."""
    if not block["kind"] and not re.search(r"(?i)\bmod\ssave\b", block["below"]):
        return None
    sheet = Sheet(max_hp=int(block["hp"].replace(",", "")))
    head = f"{block['above'] or ''}\n{block['below']}"
    for found in _SCORES.finditer(head):
        _take_scores(sheet, re.findall(_ABILITY, found["labels"].lower()), _SCORE.findall(found["scores"]))
    for name, pattern in (("speed", _SPEED), ("initiative", _INITIATIVE)):
        if (number := pattern.search(head)) and (score := game.scores.get(name)) and score not in game.abilities:
            sheet.scores[name] = int(number[1])
    if block["more_hp"]:
        sheet.remarks.append(f"HP is taken as {sheet.max_hp}, without {quoted(block['more_hp'])}.")
    if "speed" in game.scores and not _SPEED.search(head) and (speed := _ANY_SPEED.search(head)):
        sheet.remarks.append(not_understood(quoted(speed[0])))
    for line in _fields(head):
        if stated := defenses.defenses_in(line, game):
            sheet.take_defenses(*stated)
    return sheet


def _take_scores(sheet: Sheet, labels: list[str], scores: list[tuple[str, str]]) -> None:
    if len(labels) > 1 and len(labels) != len(scores):
        return
    for label, (score, modifier) in zip(labels, scores, strict=False):
        name = next(each for each in FIFTH_EDITION_ABILITIES if each.startswith(label.replace(" ", "")))
        if name in sheet.scores:
            continue
        sheet.scores[name] = int(score)
        if modifier and int(re.sub("[() ]", "", modifier)) != FIFTH_EDITION_MODIFIERS.of(int(score)):
            sheet.remarks.append(f"{title(name)} is taken as {score}, though its modifier does not fit that.")


def _fields(text: str) -> list[str]:
    """Give each label a line, with the rest of its list if that wraps."""
    fields: list[str] = []
    for piece in defenses.at_each_label(re.sub(r"(?i)\b(damage|condition)\n(?=resist|immun|vuln)", r"\1 ", text)):
        first, *others = piece.split("\n")
        fields.append(first)
        for line in others:
            if defenses.runs_on(fields[-1], line):
                fields[-1] += f" {line}"
            else:
                fields.append(line)
    return fields
