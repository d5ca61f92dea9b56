"""The task roll: a d100 at or under a Success Range."""

from dataclasses import dataclass

from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.dice import Die, Roller


@dataclass(frozen=True)
class Task:
    traits: dict[str, int]
    others: dict[str, int]  # by what each is for
    die: Die

    @property
    def success_range(self) -> int:
        return sum(self.traits.values()) + sum(self.others.values())

    @property
    def succeeded(self) -> bool:
        return self.die.face <= self.success_range


def roll_task(character: Character, traits: tuple[str, ...], others: dict[str, int], roller: Roller, why: str) -> Task:
    note_defaults(character, roller, *traits)
    return Task({trait: character.score(trait) for trait in traits}, others, roller.die(100, why))
