"""A dice bot that knows no game gives dice, a total and perhaps a label. This says what such a roll is for."""

import re
from dataclasses import dataclass

from bot.rolls.roll import A_MISS, A_TEST, MIXED, NUMBER, SEVERAL_ROLLS, As, LoneD20, Part, Roll, RolledAmount
from rules.core.defenses import DAMAGE_TYPES
from rules.core.refusal import Refusal
from rules.core.text import fold, key

_TYPE = "|".join(DAMAGE_TYPES)
_SAYS = {
    As.DAMAGE: re.compile(r"\b(?:damage|dmg)\b"),
    As.HEALING: re.compile(
        r"""
        (?<!no\s) (?<!not\s) (?<!n't\s) \b
        (?: heal (?:s|ed|ing|er)? | cures? | regains? | regenerat (?:es?|ion)   # heals, but not `no healing`
          | second\swind | lay\son\shands
          | hit\sdic?e | hd | short\srest                                       # hit die
          | health\spot (?:ion)? | ^potion$                                     # health potion
        ) \b
        """,
        re.VERBOSE,
    ),
    As.TEMPORARY: re.compile(r"\b(?:thp|temp(?:orary)? ?(?:hp|hit points)|false life)\b"),
}
_SAYS_A_MISS = re.compile(r"(?<!on a )\bmiss(?:ed|es)?\b")
_SAYS_NO_HP = re.compile(r"^attack$|\b(?:table|fumble|recharge|bless|guidance|inspiration|stealth|gold|[gsc]p|xp)\b")
_SAYS_DEFENDED = re.compile(r"\b(?:after resist\w*|resisted|halved|saved)\b")
_SAYS_A_TEST = re.compile(r"\b(?:to[ -]hit|save(?! for half)|saving|check|test|init|initiative|morale)\b")
_SAYS_A_TYPE = re.compile(rf"\b({_TYPE})\b")
_ONLY_A_TYPE = re.compile(rf"^\[?(?:{_TYPE})\]?$|\b(?:{_TYPE}) (?:damage|dmg)\b")
_SIDES = re.compile(r"(?<![a-z])d ?([0-9]{1,6}|%)")
_REROLLS = re.compile(r"(?:r[ro]?|e|!p?)[<>=]{1,2}[0-9]")
_COUNTS_SUCCESSES = re.compile(r"[<>≥≤]|=[0-9]|(?<![a-z])df")
_FACES = re.compile(r"\([^()]*\)")
_LONE_D20 = re.compile(
    r"""
    (?: 1? d20 | 2d20 (?=.*k[hl]) )                      # 1d20, or the 2d20 of
    (?: k[hl] 1? | r[ro] [<=]? [0-9]{1,2} )*             # 2d20kh1, or a halfling's 1d20ro1
    (?P<modifiers> (?: [+-] [0-9]{1,2} )* )              # +2
    """,
    re.VERBOSE,
)
_SAYS_ANOTHER_ROLL = re.compile(
    r"""
    \b (?:
        attacks? | to[ -]hit | init | initiative | damage
      | (?:strength|dexterity|intelligence|wisdom|charisma) \s (?:save|saving|check)   # Wisdom Save
      | acrobatics | arcana | athletics | deception | history | insight | intimidation | investigation
      | medicine | nature | perception | performance | persuasion | religion | stealth
    ) \b
    """,
    re.VERBOSE,
)
_LARGEST_FOR_DAMAGE = 12  # sides. DCC also attacks with a d14, d16, d24 or d30


@dataclass(frozen=True)
class LabelledRoll:
    dice: str  # empty where the bot hides them
    total: str
    label: str = ""
    parts: list[Part] | None = None  # where the dice say their types

    @property
    def says(self) -> list[As]:
        label = fold(self.label)
        return [applies_as for applies_as, words in _SAYS.items() if words.search(label)]

    @property
    def is_a_death_save(self) -> bool:
        return "death sav" in fold(self.label)

    @property
    def is_a_test(self) -> bool:
        sides = [100 if each == "%" else int(each) for each in _SIDES.findall(self.dice.lower())]
        if 20 in sides:
            return True
        looks_so = max(sides, default=0) > _LARGEST_FOR_DAMAGE or _SAYS_A_TEST.search(fold(self.label))
        return bool(looks_so) and not self.says


def the_one_of(rolls: list[LabelledRoll]) -> Roll:
    """Read the only roll that is not a test, as when an attack and its damage come together."""
    if any(_SAYS_A_MISS.search(fold(roll.label)) for roll in rolls):
        raise Refusal(A_MISS)
    amounts = [roll for roll in rolls if not roll.is_a_test]
    if not amounts and len(rolls) == 1 and (d20 := _lone_d20(rolls[0])):
        return Roll([], As.AT_ZERO, d20=d20)
    if not amounts and all(roll.is_a_death_save for roll in rolls):
        return Roll([], As.AT_ZERO)
    if not amounts:
        raise Refusal(A_TEST)
    if len(amounts) > 1 or len(rolls) > 2:
        raise Refusal(SEVERAL_ROLLS)
    return _read(amounts[0])


def _lone_d20(roll: LabelledRoll) -> LoneD20 | None:
    found = _LONE_D20.fullmatch(key(_FACES.sub("", roll.dice)))
    if not found or not re.fullmatch(NUMBER, roll.total) or _SAYS_ANOTHER_ROLL.search(fold(roll.label)):
        return None
    modifier = sum(map(int, re.findall("[+-][0-9]+", found["modifiers"])))
    face = int(roll.total) - modifier
    if not 1 <= face <= 20:
        return None
    return LoneD20(face, modifier or None, roll.is_a_death_save)


def _read(roll: LabelledRoll) -> Roll:
    if _COUNTS_SUCCESSES.search(_REROLLS.sub("", roll.dice.lower().replace("->", ""))):
        raise Refusal("That roll counts successes.")
    if not re.fullmatch(NUMBER, roll.total):
        raise Refusal("That roll's result is not one whole number.")
    if not roll.dice and not roll.says:
        raise Refusal("That roll hides its dice, so it may be an attack roll.")
    if len(roll.says) > 1:
        raise Refusal(MIXED)
    label, (applies_as,) = fold(roll.label), roll.says or [As.DAMAGE]
    if _SAYS_NO_HP.search(label) and ("table" in label or not roll.says):
        raise Refusal("That roll's label says that it is for something else.")
    # `damage for Osk` may be the damage that Osk deals.
    target = re.search(rf"\b(?:to|on|vs\.?|against{'' if applies_as is As.DAMAGE else '|for'}) (.+)", label)
    parts: list[Part] = [(int(roll.total), None)]
    if applies_as is As.DAMAGE:
        parts = roll.parts or [(int(roll.total), _type_in(label))]
        if parts[0][1] and (_SAYS_DEFENDED.search(label) or re.search("/ ?2", roll.dice)):
            applies_as = As.EXACT
    return Roll.of([RolledAmount(parts)], applies_as, target[1] if target else None)


def _type_in(label: str) -> str | None:
    """Take the type from `fire` or `fire damage`, and not from `cold iron sword` or `slashing and fire damage`."""
    types = _SAYS_A_TYPE.findall(label)
    return types[0] if len(types) == 1 and _ONLY_A_TYPE.search(label) and not re.search(r"\+|\bplus\b", label) else None
