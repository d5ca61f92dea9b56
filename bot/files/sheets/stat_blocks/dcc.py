"""DCC's line: `Bog hound: Init +2; Atk bite +3 melee (1d6); AC 13; HD 2d8; hp 9; MV 40'; SP immune to fire; AL C.`"""

import re

from bot.files.sheets.defenses import not_applied
from bot.files.sheets.sheet import Sheet, not_understood
from rules.core.defenses import DAMAGE_TYPES, IMMUNE, RESIST, VULNERABLE
from rules.core.game import Game, Score, spelling
from rules.core.text import any_of, quoted

_NOT_THE_NEXT = r"(?![^\n;]{0,100}\bInit\b)"
GRAMMAR = re.compile(
    rf"""
    (?P<lead> (?: [^\n;]{{1,100}}? (?: [:.,)-] [ ]? | [ ] ) )? )   # Bog hound:
    (?P<fields>
        Init \b [^;]{{1,40}} ;                             # Init +2;
        (?: (?: [^\n] | \n{_NOT_THE_NEXT} ){{1,1500}}?     # AC 13; HD 2d8; wrapped wherever its page did
            \b AL :? \s [LNC]\w* \.?                       # AL C.
          | (?: [^\n]                                      # with no alignment, the rest of the line
              | (?<!\.) \n {_NOT_THE_NEXT} (?=[^\n]*;|hp\b)   # and any next line that has fields
              | (?<=;) \n {_NOT_THE_NEXT}                     # or follows a semicolon
            ){{1,1500}}
        )
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FIELD = re.compile(r"([^\W\d]+):? ?(.*)")
_NUMBER = re.compile(r"[+-]?[0-9]{1,5}(?![0-9d])")
_HP_LAST = re.compile(r"(?i)^([0-9]{1,5}) ?hp\b")
_HIT_DICE = re.compile(r"(?i)[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?")
_SPECIALS = re.compile(r"(?i); ?SP:? (.*?)(?:; ?(?:SV|AL)\b|$)")
_ONE_NUMBER = re.compile(r"(?i)([0-9]{1,5})(?: ?hp)?(?: each)?")
_KINDS = {
    "immun": IMMUNE,
    **dict.fromkeys(("resist", "half", "1/2", "1⁄2", "½"), RESIST),
    **dict.fromkeys(("vulnerab", "double", "2x", "2×", "x2", "×2"), VULNERABLE),
}
_DEFENSE = re.compile(
    r"""
    (?:and\s)? (?:takes?\s)?
    (?: (immun|resist|vulnerab) \w* \s to \s                             # immune to
      | (?! double \s damage \s \( )                                     # which may be what its own attack deals
        (half|1/2|1⁄2|½|double|2\s?[x×]|[x×]\s?2) \s damage \s (?:from\s)?   # half damage from, 2x damage from
    )
    \(? (.*?) \)?                                                        # (fire, cold)
    """,
    re.VERBOSE,
)
_ONLY_SPEED = re.compile(r"(?i)(?:fly|swim|burrow|climb|dig|crawl|hover)\w*:? ?([0-9]{1,3})(?:'| ?ft\.?| feet)?")
_LIST_OF_HP = re.compile(r"(?i)[0-9]{1,5}(?:(?:, ?|,? and |,? & )[0-9]{1,5})+(?: ?hp)?(?: each)?")
_TYPE = any_of(DAMAGE_TYPES)
_AGAINST = rf"{_TYPE}(?:\sdamage|\sweapons|\sattacks)?"
_TYPES = re.compile(rf"(?:{_AGAINST}(?:,? (?:and|or|&) |, |/|$))+")
_CONDITION = any_of(("from", "except", "unless", "but", "while", "when", "only", "if", "that"))
# A comma parts two specials, unless a list of types or its condition goes on. Poison alone may be the monster's own.
_BETWEEN_SPECIALS = re.compile(
    rf"""
    , \s (?!
        [^()]* \)                                        # (fire, cold)
      | {_CONDITION} \b                                  # , unless wet
      | (?:and|or) \s {_TYPE}                            # , and acid
      | {_AGAINST} ,? \s (?:and|or|{_CONDITION}) \b      # , cold and acid
      | (?!poison) {_AGAINST} (?:,|$)                    # , cold,
      | poison , \s {_TYPE}                              # , poison, acid
    )
    | \s and \s (?= (?:takes\s)? (?:half|double|2[x×]) \s damage | (?:immune|vulnerable) \s to )   # and immune to
    """,
    re.VERBOSE,
)


def read(line: re.Match[str], game: Game) -> Sheet | None:
    text = " ".join(line["fields"].split()).rstrip(".")
    pieces = [_HP_LAST.sub(r"hp \1", each) for each in re.split(r"; ?(?![^()]*\))", text)]
    labelled = [(found[1].lower(), found[2]) for found in map(_FIELD.fullmatch, pieces) if found]
    fields = dict(reversed(labelled))
    if not ("hd" in fields or fields.keys() >= {"ac", "hp"}) or "/" in fields.get("hp", ""):  # `2/4` is a typed sheet's
        return None
    hit_dice = _HIT_DICE.match(fields.get("hd", ""))
    sheet = Sheet(hit_dice=hit_dice[0] if hit_dice else None)
    _take_hp(sheet, fields.get("hp") or _hp_among(fields.get("hd", "")))
    for label, written in fields.items():
        if score := game.spellings.get(spelling(label)):
            _take_score(sheet, score, label, written)
    if another := re.search(r"(?i)[^;.]{0,60}\bInit\b.*\bAC\b", text[len("Init") :]):
        sheet.remarks.append(not_understood(f"a second monster on that line, {quoted(another[0])}"))
    if specials := _SPECIALS.search(text):
        sheet.take_defenses(*defenses_among(specials[1]))
    return sheet


def _take_score(sheet: Sheet, score: Score, label: str, written: str) -> None:
    only_speed = _ONLY_SPEED.fullmatch(written) if score.name == "speed" else None
    if number := _NUMBER.match(only_speed[1] if only_speed else written):
        sheet.scores[score.name] = int(number[0])
    elif score.name == "speed" and written.lower() == "none":
        sheet.scores[score.name] = 0
    elif score.on_sheets:
        sheet.remarks.append(not_understood(quoted(f"{label} {written}")))


def _hp_among(hit_dice: str) -> str:
    """Find the HP in `2d8 (9)`, `2d8, hp 9` or `2d10 40hp each`."""
    found = re.search(r"(?i)(?:hp:?|[,(]| (?=[0-9]+ ?hp\b)) ?([0-9][^()]*)", hit_dice)
    return found[1] if found else ""


def _take_hp(sheet: Sheet, written: str) -> None:
    """Set max HP from text such as `9` or `7, 5, 9`, and remark on whatever follows the first number."""
    written = re.sub(r"^([0-9]),(?=[0-9]{3}\b)", r"\1", written)
    if first := _NUMBER.match(written):
        sheet.max_hp = int(first[0])
    if _LIST_OF_HP.fullmatch(written.strip()):
        sheet.hp_of_each = tuple(map(int, re.findall("[0-9]+", written)))
    elif written and not _ONE_NUMBER.fullmatch(written.strip()):
        sheet.remarks.append(
            f"HP is taken as {first[0]}, from {quoted(written)}." if first else not_understood(f"hp {quoted(written)}")
        )


def defenses_among(specials: str) -> tuple[list[str], list[str]]:
    certain, remarks = [], []
    for special in _BETWEEN_SPECIALS.split(specials.lower().replace(";", ",")):
        found = _DEFENSE.fullmatch(special)
        if found and _TYPES.fullmatch(found[3]):
            certain += [
                f"{_KINDS[(found[1] or found[2]).replace(' ', '')]} {each}" for each in re.findall(_TYPE, found[3])
            ]
        elif found or re.search(f"immun|resist|vulnerab|(?:half|double|no) damage|weapons|^{_TYPE}$", special):
            remarks.append(not_applied(special))
        elif re.search(rf"\b{_TYPE}\b", special):
            remarks.append(f"Not taken as a defense: {quoted(special)}")
    return certain, remarks
