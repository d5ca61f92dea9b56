"""What a reader finds in a message."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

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


Part = tuple[int, str | None]  # points, and their type of damage


@dataclass(frozen=True)
class RolledAmount:
    """One blow or heal."""

    parts: list[Part]
    target: str | None = None
    critical: bool = False

    @property
    def total(self) -> int:
        return sum(points for points, _ in self.parts)

    @property
    def amount(self) -> str:
        """The amount as /damage takes it. Unless every part has a type, it is the bare total."""
        by_type: Counter[str | None] = Counter()
        for points, damage_type in self.parts:
            by_type[damage_type] += points
        if None in by_type or min(by_type.values()) < 0:
            return str(self.total)
        return " + ".join(f"{points} {damage_type}" for damage_type, points in by_type.items() if points)


@dataclass(frozen=True)
class Roll:
    lines: list[RolledAmount]
    applies_as: As = As.DAMAGE
    meant_for: str | None = None  # the end of a label such as `healing for Osk`, which may or may not be a name

    @classmethod
    def of(cls, lines: Iterable[RolledAmount], applies_as: As = As.DAMAGE, meant_for: str | None = None) -> "Roll":
        """Keep the lines that do something, and refuse if none does."""
        kept = [line for line in lines if line.total > 0]
        if not kept:
            raise Refusal("That roll comes to nothing.")
        return cls(kept, applies_as, meant_for)
