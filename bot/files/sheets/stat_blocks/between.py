"""What lies between stat blocks: a monster's description, and any typed sheet."""

import re
from collections.abc import Callable
from itertools import pairwise

from bot.files.sheets import defenses
from bot.files.sheets.columns import Line
from bot.files.sheets.sheet import Sheet, not_understood
from bot.files.sheets.stat_blocks.fifth_edition import SIZE_AND_TYPE
from bot.files.sheets.stat_blocks.names import is_a_title
from rules.core.game import Game, spelling
from rules.core.text import listed, quoted

_ADDED_SCORE = re.compile(r"(?:[-•] )?([^\W\d][^\d:]{0,20}):? ([+-]?[0-9]{1,4})(?:[,;]|\s?$)")
_TYPED_HP = re.compile(
    r"""
      (?P<name> [^\W\d] [^.(:]{0,60} :\s )?        # Bog rat:
      (?: [a-z]{1,12} :? \s [0-9]+ [,;]? \s ){0,9}   # AC 12, Speed 30,
      (?: hp | hit\ points ) :? \s [0-9]             # HP 4
    | [0-9/]+ \s hp $                                # 3/4 HP
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ANY_HP = re.compile(
    r"""
      hp :? \s [0-9]+ (?: ,?\satk | \s\([0-9]+d )   # HP 9, ATK; or HP 9 (2d8)
    | [0-9] \s? hp , \s [0-9]                       # 4 HP, 8 STR
    | : \s init \b                                  # Bog rat: Init
    | \b init :? \s? [+-] [0-9]                     # Bog rat Init +1
    | \b init \b .{0,200} \b ac \b                  # Init special; AC 12
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LABELLED = re.compile(r"(?i)(?!name:)[^:]{1,30}:|[a-z ]{1,20} [0-9]")
_MOST_LABELLED_LINES = 8
_MOST_REMARKS = 5


def split_off_typed(lines: list[Line], read_typed: Callable[[str], list[Sheet]]) -> tuple[list[Line], list[Sheet]]:
    """Part a description from any typed sheets below it, which begin at a name above a line of HP."""
    for index, line in enumerate(lines):
        hp = _TYPED_HP.match(line.text)
        if not hp and not SIZE_AND_TYPE.fullmatch(line.text):
            continue
        start = index if hp and hp["name"] else _name_above(lines, index)
        if start is not None:
            typed = read_typed(_with_their_line_numbers(lines[start:]))
            return lines[:start] if typed else lines, typed
    return lines, []


def _with_their_line_numbers(lines: list[Line]) -> str:
    pairs = pairwise([Line(0, ""), *lines])
    return "".join("\n" * max(1, line.number - above.number) + line.text for above, line in pairs)[1:]


def _name_above(lines: list[Line], index: int) -> int | None:
    for above in reversed(range(max(0, index - _MOST_LABELLED_LINES), index)):
        if not _LABELLED.match(lines[above].text):
            return above if is_a_title(lines[above].text) else None
    return None


def added_score(line: str, game: Game) -> tuple[str, int] | None:
    """Read a line such as `Armor: 2`."""
    added = _ADDED_SCORE.match(line)
    if added and (score := game.spellings.get(spelling(added[1]))) and (score.signed or added[2].isdecimal()):
        return score.name, int(added[2])
    return None


def read_description(sheet: Sheet, lines: list[Line], game: Game) -> None:
    """Take the labelled lines that a GM has added. Prose is never applied, but a defense in it is pointed out."""
    remarks = []
    for line in lines:
        text = line.text.lstrip("-• ")
        if _TYPED_HP.match(text):  # what follows is another monster's
            break
        if added := added_score(text, game):
            sheet.scores.setdefault(*added)
        elif (found := defenses.defenses_in(text, game)) and ":" in text[: len("damage vulnerabilities:")]:
            sheet.take_defenses(*found)
        elif found and text[0].isupper():
            remarks.append(f"Not applied, since it is in the description: {quoted(text)}")
    sheet.remarks += [*remarks[:_MOST_REMARKS], *unread_monsters(lines)]


def unread_monsters(lines: list[Line]) -> list[str]:
    unread = [line for line in lines if _TYPED_HP.match(line.text.lstrip("-• ")) or _ANY_HP.search(line.text)]
    remarks = [not_understood(f"line {line.number}, {quoted(line.text)}") for line in unread[:_MOST_REMARKS]]
    if rest := unread[_MOST_REMARKS:]:
        remarks.append(not_understood(f"lines {listed((str(line.number) for line in rest), most=20)}, like those"))
    return remarks
