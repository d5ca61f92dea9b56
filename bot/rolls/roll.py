"""What a reader finds in a message."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.core.defenses import DAMAGE_TYPES, PHYSICAL, PROPERTIES, UNTYPED
from rules.core.refusal import Refusal

A_MISS = "That attack missed."
A_TEST = "That looks like an attack roll, a save or a check."
SEVERAL_ROLLS = "That message holds several rolls."
MIXED = "That roll does more than one of damage, healing and temporary HP."
NUMBER = "-?[0-9]{1,6}"


class As(StrEnum):
    DAMAGE = "Damage"
    HALF = "Half"
    HEALING = "Healing"
    TEMPORARY = "Temporary HP"
    EXACT = "Exact"
    AT_ZERO = "Roll at 0 HP"


Part = tuple[int, str | None]  # points, and their type of damage


@dataclass(frozen=True)
class RolledAmount:
    """One blow or heal."""

    parts: list[Part]
    target: str | None = None
    critical: bool = False
    exact: bool = False  # the other bot has applied a defense to it
    is_a_fall: bool = False
    hidden: bool = False  # its working is hidden, so we cannot tell whether it has

    @property
    def total(self) -> int:
        return sum(points for points, _ in self.parts)

    @property
    def amount(self) -> str:
        """The amount as /damage takes it."""
        by_type: Counter[str | None] = Counter()
        for points, damage_type in self.parts:
            by_type[damage_type] += points
        if not any(by_type) or min(by_type.values()) < 0:
            return str(self.total)
        return " + ".join(f"{points} {damage_type or UNTYPED}" for damage_type, points in by_type.items() if points)


@dataclass(frozen=True)
class LoneD20:
    """One d20, which may be a roll at 0 HP."""

    face: int
    modifier: int | None
    is_a_death_save: bool = False  # by its label

    def __str__(self) -> str:
        return f"{self.face}{'' if self.modifier is None else f'{self.modifier:+}'}"


@dataclass(frozen=True)
class Roll:
    lines: list[RolledAmount]
    applies_as: As = As.DAMAGE
    meant_for: str | None = None  # the end of a label such as `healing for Osk`, which may or may not be a name
    roller: str | None = None  # who attacks, casts or rolls
    d20: LoneD20 | None = None  # in place of any lines
    remark: str | None = None  # on what was left out

    @classmethod
    def of(cls, lines: Iterable[RolledAmount], applies_as: As = As.DAMAGE, meant_for: str | None = None) -> "Roll":
        """Keep the lines that do something, and refuse if none does."""
        kept = [line for line in lines if line.total > 0]
        if not kept:
            raise Refusal("That roll comes to nothing.")
        return cls(kept, applies_as, meant_for)


def type_named_in(text: str) -> str | None:
    """Find the one type in words such as `magical fire`, with any property that a weapon's type has."""
    words = re.findall("[a-z]+", text.lower())
    types = [word for word in words if word in DAMAGE_TYPES]
    if len(types) != 1:
        return None
    properties = [each for each in PROPERTIES if each in words and types[0] in PHYSICAL and "non" not in words]
    return " ".join([*properties, types[0]])
