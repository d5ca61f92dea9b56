"""An amount as a player types it, like `1d8+3 slashing + 2d6 fire`: kept as a tree, and rolled later."""

import operator
from dataclasses import dataclass, replace
from itertools import product

from rules.core.defenses import UNTYPED
from rules.core.dice import Die, Rolled, Roller
from rules.core.refusal import Refusal

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    keeps: int | None = None
    keeps_lowest: bool = False

    def __str__(self) -> str:
        keep = "" if self.keeps is None else f"k{'l' if self.keeps_lowest else 'h'}{self.keeps}"
        return f"{self.count}d{self.sides}{keep}"


@dataclass(frozen=True)
class Brackets:
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Operation:
    left: "Expression | None"  # None before a leading minus
    sign: str
    right: "Expression"

    def __str__(self) -> str:
        return f"{'' if self.left is None else self.left}{self.sign}{self.right}"


@dataclass(frozen=True)
class Highest:
    """Dice of which only the highest counts, as for two weapons in Cairn."""

    dice: tuple[Dice, ...]

    def __str__(self) -> str:
        return f"highest of {', '.join(map(str, self.dice))}"


Expression = int | Dice | Brackets | Operation | Highest


@dataclass(frozen=True)
class Part:
    expression: Expression
    damage_type: str | None = None

    def __str__(self) -> str:
        return f"{self.expression} {self.damage_type or ''}".strip()


@dataclass(frozen=True)
class Formula:
    parts: tuple[Part, ...]

    def __str__(self) -> str:
        is_mixed = len(self.parts) > 1
        first, *later = (
            replace(each, damage_type=each.damage_type or UNTYPED) if is_mixed else each for each in self.parts
        )
        # Without brackets, the 8 of `9 poison + 8-4 cold` would be read back as poison.
        later = [
            replace(each, expression=Brackets(each.expression)) if _opens_with_a_number(each.expression) else each
            for each in later
        ]
        return " + ".join(map(str, [first, *later])).replace("+ -", "- ")

    @classmethod
    def of(cls, number: int) -> "Formula":
        return cls((Part(number),))

    @property
    def lowest(self) -> int:
        return sum(bounds(part.expression)[0] for part in self.parts)

    @property
    def highest(self) -> int:
        return sum(bounds(part.expression)[1] for part in self.parts)

    def roll(self, roller: Roller, reason: str) -> "RolledFormula":
        rolled = []
        for part in self.parts:
            dice: list[Die] = []
            total = _roll(part.expression, roller, reason, dice)
            rolled.append((part.damage_type, Rolled(str(part.expression), tuple(dice), total)))
        return RolledFormula(tuple(rolled))


@dataclass(frozen=True)
class RolledFormula:
    parts: tuple[tuple[str | None, Rolled], ...]  # each with its type

    def __str__(self) -> str:
        return "; ".join(f"{rolled} {damage_type or ''}".strip() for damage_type, rolled in self.parts)

    @property
    def total(self) -> int:
        return sum(rolled.total for _, rolled in self.parts)

    @property
    def has_working(self) -> bool:
        """There is more to show than one number."""
        return len(self.parts) > 1 or "=" in str(self)

    @property
    def by_type(self) -> dict[str | None, int]:
        totals: dict[str | None, int] = {}
        for damage_type, rolled in self.parts:
            totals[damage_type] = totals.get(damage_type, 0) + rolled.total
        return totals


def bounds(expression: Expression | None) -> tuple[int, int]:
    """Return the least and the most that an expression can come to, or refuse one that could divide by 0."""
    match expression:
        case Dice(count, sides, keeps):
            return keeps or count, (keeps or count) * sides
        case Highest(dice):
            return 1, max(each.sides for each in dice)
        case Brackets(inner):
            return bounds(inner)
        case Operation(left, sign, right):
            low, high = bounds(right)
            if sign == "/" and low <= 0 <= high:
                raise Refusal(f"{expression} could divide by 0. Divide by something else.")
            corners = [_OPERATORS[sign](a, b) for a, b in product(bounds(left), (low, high))]
            return min(corners), max(corners)
    return expression or 0, expression or 0


def dice_in(expression: Expression | None) -> list[Dice]:
    match expression:
        case Dice():
            return [expression]
        case Highest(dice):
            return list(dice)
        case Brackets(inner):
            return dice_in(inner)
        case Operation(left, _, right):
            return dice_in(left) + dice_in(right)
    return []


def _opens_with_a_number(expression: Expression | None) -> bool:
    """Return True for a sum of several terms whose first has no dice."""
    if not (isinstance(expression, Operation) and expression.sign in "+-" and expression.left is not None):
        return False
    return not dice_in(expression.left) or _opens_with_a_number(expression.left)


def _roll(expression: Expression | None, roller: Roller, reason: str, rolled: list[Die]) -> int:
    match expression:
        case Dice(count, sides, keeps, keeps_lowest):
            dice = [roller.die(sides, reason) for _ in range(count)]
            rolled += dice
            return sum(sorted((die.face for die in dice), reverse=not keeps_lowest)[:keeps])
        case Highest(several):
            return max(_roll(each, roller, reason, rolled) for each in several)
        case Brackets(inner):
            return _roll(inner, roller, reason, rolled)
        case Operation(left, sign, right):
            return int(_OPERATORS[sign](_roll(left, roller, reason, rolled), _roll(right, roller, reason, rolled)))
    return expression or 0
