"""The kinds of thing that an effect does. `kind` tells them apart once they are stored."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field


@dataclass(frozen=True, slots=True)
class ScoreChange:
    """`strength -2`, `speed half` or `max hp +5`."""

    score: str
    amount: int = 0
    halves: bool = False
    kind: Literal["score"] = field(default="score", repr=False)


@dataclass(frozen=True, slots=True)
class RollChange:
    """`saves -2` or `ac -1`: a number that has no base here, so only the difference is known."""

    roll: str
    amount: int = 0
    kind: Literal["roll"] = field(default="roll", repr=False)


@dataclass(frozen=True, slots=True)
class AttackOnFoe:
    """A vow or a grudge: a bonus or penalty to attack the effect's foe."""

    amount: int
    kind: Literal["foe"] = field(default="foe", repr=False)


@dataclass(frozen=True, slots=True)
class Condition:
    """`poisoned`."""

    name: str
    kind: Literal["condition"] = field(default="condition", repr=False)


@dataclass(frozen=True, slots=True)
class Defense:
    """`resist fire`."""

    name: str
    kind: Literal["defense"] = field(default="defense", repr=False)


WithAmount = ScoreChange | RollChange | AttackOnFoe
Change = Annotated[WithAmount | Condition | Defense, Field(discriminator="kind")]


def amount_of(change: Change) -> int:
    return change.amount if isinstance(change, WithAmount) else 0


def does_nothing(change: Change) -> bool:
    """Say whether a change is only an amount, and that is 0."""
    match change:
        case ScoreChange():
            return not (change.amount or change.halves)
        case RollChange() | AttackOnFoe():
            return not change.amount
        case Condition() | Defense():
            return False
