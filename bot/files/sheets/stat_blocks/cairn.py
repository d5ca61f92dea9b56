"""Cairn's line: `4 HP, 1 Armor, 8 STR, 11 DEX, 14 WIL, dagger (d6)`. A number belongs to the label after it."""

import re

from bot.files.sheets.labels import vocabulary
from bot.files.sheets.sheet import Sheet
from rules.core.game import Game, spelling

_NOT_THE_NEXT = r"(?![^\n]*\bHP\b)"
GRAMMAR = re.compile(
    rf"""
    (?P<lead>
        (?:[-•][ ])?
        (?: [^\W\d] [^\n:]{{0,70}} :[ ]                  # Peat warden:
          | [^\W\d] [^\n.\d]{{0,70}}? [.,-]? [ ] \(?     # Peat warden - or Peat warden (
        )?
    )
    (?P<hp> [1-9][0-9]{{0,3}} ) \s? HP \b                # 4 HP
    (?P<rest>
        (?: [,;] | \s(?=[0-9]) )
        (?: [^\n.] | \.(?![ ])                           # 1 Armor, 8 STR, to the end of the sentence
          | (?<=[,;0-9]) \n {_NOT_THE_NEXT}              # which may wrap after a comma or a number
          | \n {_NOT_THE_NEXT} (?= [0-9]+ [ ] [a-z]+ (?:[,;]|$) )   # or before 14 WIL
        ){{0,500}}
    )
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_PAIR = r"([0-9]{1,3})\s?([^\W\d]+)"


def read(line: re.Match[str], game: Game) -> Sheet | None:
    """Take the scores that open each piece between commas. `4 STR damage` is an attack, and no score."""
    if any(vocabulary(game).is_for_a_number(word) for word in line["lead"].split(" ")[-2:-1] if ":" not in word):
        return None  # as in `Armor 1 HP 6`
    sheet = Sheet(max_hp=int(line["hp"]), shows_scores=True)
    for piece in re.split("[,;.)]", _IN_BRACKETS.sub("", line["rest"])):
        piece = " ".join(piece.split())
        if label_first := re.fullmatch(r"([^\W\d]+):? ?([0-9]{1,3})", piece):
            piece = f"{label_first[2]} {label_first[1]}"
        while (pair := re.match(rf"{_PAIR}(?! damage| loss)(?: |$)", piece)) and (score := _score(pair[2], game)):
            sheet.scores.setdefault(score, int(pair[1]))
            piece = piece[pair.end() :]
        if piece.isdecimal():
            return None  # as in `Guard 2 HP 6 STR 12`, whose labels come first
    has_an_attack = re.search(r"\([0-9]*d[0-9]", line["rest"]) and line["lead"].endswith((": ", "- "))
    return sheet if sheet.scores or has_an_attack or not line["lead"] else None


def _score(label: str, game: Game) -> str | None:
    typed = spelling(label)
    begun = (name for name in game.scores if len(typed) > 2 and name.startswith(typed))
    return game.spellings[typed].name if typed in game.spellings else next(begun, None)
