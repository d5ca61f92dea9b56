"""Amounts such as `2d6+1`, and the roller that records every die with its reason."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from random import Random

from rules.core import limits
from rules.core.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    reason: str = ""
    entered: bool = False

    def __str__(self) -> str:
        """`d20 9`."""
        mark = " (entered)" if self.entered else ""
        return f"d{self.sides} {self.face}{mark}"


@dataclass(frozen=True, slots=True)
class Amount:
    """Groups of (count, sides), subtracted where the count is negative, and a flat bonus."""

    groups: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    @classmethod
    def dice(cls, count: int, sides: int, bonus: int = 0) -> "Amount":
        return cls(((count, sides),) if count else (), bonus)

    @property
    def lowest(self) -> int:
        return self.bonus + sum(min(count, count * sides) for count, sides in self.groups)

    @property
    def highest(self) -> int:
        return self.bonus + sum(max(count, count * sides) for count, sides in self.groups)

    def __str__(self) -> str:
        terms = [f"{count:+}d{sides}" for count, sides in self.groups]
        if self.bonus or not terms:
            terms.append(f"{self.bonus:+}")
        return "".join(terms).removeprefix("+")


@dataclass(frozen=True, slots=True)
class Rolled:
    amount: str  # as written
    dice: tuple[Die, ...]
    total: int

    def __str__(self) -> str:
        """`2d6+1 (3, 4) = 8`, or just the number."""
        if not self.dice:
            return self.amount if self.amount == str(self.total) else f"{self.amount} = {self.total}"
        runs = []
        for entered, run in groupby(self.dice, lambda die: die.entered):
            faces = ", ".join(str(die.face) for die in run)
            runs.append(f"{faces} entered" if entered else faces)
        return f"{self.amount} ({'; '.join(runs)}) = {self.total}"


class Roller:
    """One command's dice: first the faces that were entered, then chance."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.unused: deque[int] = deque()
        self.log: list[Die] = []
        self.defaults: dict[tuple[str, int], dict[str, None]] = {}  # a score and its default, to whose it stood for

    def enter(self, faces: Iterable[int]) -> None:
        """Queue physical dice."""
        self.unused.extend(faces)

    def forget(self) -> None:
        """Drop all that was entered and rolled, for a command that is refused after all."""
        self.unused.clear()
        self.log.clear()
        self.defaults.clear()

    def with_own_log(self) -> "Roller":
        """Make a roller that shares these entered dice, but logs its rolls apart."""
        screened = Roller(self._rng)
        screened.unused = self.unused
        return screened

    def draw_seed(self) -> int:
        """Draw a seed for dice that are to be rolled later."""
        return self._rng.getrandbits(16)

    def die(self, sides: int, reason: str = "") -> Die:
        if len(self.log) >= limits.DICE_A_COMMAND:
            raise Refusal(f"One command rolls at most {limits.DICE_A_COMMAND:,} dice. Do this in smaller parts.")
        entered = bool(self.unused)
        face = self.unused.popleft() if entered else self._rng.randint(1, sides)
        if not 1 <= face <= sides:
            purpose = f" ({reason})" if reason else ""
            raise Refusal(
                f"Die {len(self.log) + 1} is a d{sides}{purpose}, which cannot show {face}. "
                "Give rolls in the order that they are needed."
            )
        die = Die(sides, face, reason, entered)
        self.log.append(die)
        return die

    def roll(self, amount: Amount, reason: str = "") -> Rolled:
        dice: list[Die] = []
        total = amount.bonus
        for count, sides in amount.groups:
            group = [self.die(sides, reason) for _ in range(abs(count))]
            shown = sum(die.face for die in group)
            total += shown if count > 0 else -shown
            dice += group
        return Rolled(str(amount), tuple(dice), total)


_OTHER_LETTER = re.compile(
    r"""
    (?<![^\W\d]) (?: (?<=[0-9]) [wtк] (?=[0-9]|%)                   # 2W6, 2T6 or 2к6
                   | [wtк] (?= (?:[3468]|1[02]|20|66|100) \b )   # W20, but not the T1 of a tier
    )
    """,
    re.VERBOSE,
)


def with_a_d(folded: str) -> str:
    """Write the dice of German, Swedish and Russian as English does."""
    return _OTHER_LETTER.sub("d", folded)
