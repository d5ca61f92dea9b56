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
    """`attacks -2` or `ac -1`: a number that has no base here, so only the difference is known."""

    roll: str
    amount: int = 0
    kind: Literal["roll"] = field(default="roll", repr=False)


@dataclass(frozen=True, slots=True)
class DiceSteps:
    """`attacks -1d`: so many steps up or down the game's dice chain."""

    roll: str
    amount: int = 0
    kind: Literal["steps"] = field(default="steps", repr=False)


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


@dataclass(frozen=True, slots=True)
class Advantage:
    """`advantage on saves`, or `disadvantage on checks that need sight`."""

    on: str  # a roll's name, or the user's own words
    is_disadvantage: bool = False
    kind: Literal["advantage"] = field(default="advantage", repr=False)


@dataclass(frozen=True, slots=True)
class Words:
    """`cannot use two-handed weapons`: the user's own words, for the table to apply."""

    text: str
    kind: Literal["words"] = field(default="words", repr=False)


WithAmount = ScoreChange | RollChange | DiceSteps | AttackOnFoe
Change = Annotated[WithAmount | Condition | Defense | Advantage | Words, Field(discriminator="kind")]


def amount_of(change: Change) -> int:
    return change.amount if isinstance(change, WithAmount) else 0


def does_nothing(change: Change) -> bool:
    """Say whether a change is only an amount, and that is 0."""
    match change:
        case ScoreChange():
            return not (change.amount or change.halves)
        case RollChange() | DiceSteps() | AttackOnFoe():
            return not change.amount
        case Condition() | Defense() | Advantage() | Words():
            return False


def is_a_harm(change: Change) -> bool:
    """Say whether a change makes its effect a wound, as opposed to a boon, a vow or a passing condition."""
    match change:
        case ScoreChange() | RollChange() | DiceSteps():
            return change.amount <= 0
        case Advantage():
            return change.is_disadvantage
        case Words():
            return True
        case AttackOnFoe() | Condition() | Defense():
            return False
