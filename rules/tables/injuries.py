"""What a roll on a table comes to, and giving that to a character."""

from dataclasses import dataclass, replace

from rules.core.character import Character
from rules.core.dice import Die
from rules.core.effect_diff import effects_between
from rules.core.effects import Effect
from rules.core.tables import Row
from rules.tables.effects import afflict


@dataclass(frozen=True)
class Injury:
    """One result of a table with its sub-rolls. Its effects have ids once someone has suffered it."""

    label: str
    note: str | None
    total: int
    dice: tuple[Die, ...]
    effects: tuple[Effect, ...]
    gains: tuple[Effect, ...]  # change the base at once
    undecided: Row | None  # a row of it that speaks of dying, on which the GM has yet to rule
    row: Row
    phrase: str | None  # like `a broken left elbow`, where its sub-rolls say how and where

    @property
    def kills(self) -> bool:
        return any(effect.kills_at_once for effect in self.effects)


@dataclass(frozen=True)
class TableRoll:
    injuries: tuple[Injury, ...]
    terms: tuple[tuple[str, int | None], ...]  # what was added to the dice; None where it is unknown
    summed: bool  # the total is more than one die's face
    cut_short: bool
    set_name: str | None = None  # the type whose rows were rolled, or `general`, in a table that has sets

    @property
    def effects(self) -> list[Effect]:
        return [effect for injury in self.injuries for effect in (*injury.effects, *injury.gains)]

    @property
    def killer(self) -> Injury | None:
        return next((injury for injury in self.injuries if injury.kills), None)

    @property
    def undecided(self) -> Row | None:
        """The row that leaves the victim's fate to the GM."""
        if self.killer:
            return None
        return next((each.undecided for each in self.injuries if each.undecided), None)

    @property
    def counts_down(self) -> bool:
        return any(effect.is_countdown for effect in self.effects)

    @property
    def survival(self) -> str:
        """Say how someone who rolled this at 0 HP has fared, where it did not kill them."""
        if self.undecided:
            return "may die, and the GM must rule"
        return "lives, for now" if self.counts_down else "survives"


def suffer(character: Character, roll: TableRoll) -> tuple[Character, TableRoll]:
    """Apply a roll, and return it with the ids that its effects took. Whether it kills is for the caller to act on."""
    injuries = []
    for injury in roll.injuries:
        character, suffered = suffer_injury(character, injury)
        injuries.append(suffered)
    return character, replace(roll, injuries=tuple(injuries))


def suffer_injury(character: Character, injury: Injury) -> tuple[Character, Injury]:
    effects, gains = [], []
    for effect in injury.effects:
        before, character = character, afflict(character, effect)
        effects.append(_as_held(effect, before, character))
    for gain in injury.gains:
        before, character = character, with_gain(character, gain)
        gains.append(_as_held(gain, before, character))
    return character, replace(injury, effects=tuple(effects), gains=tuple(gains))


def with_gain(character: Character, gain: Effect) -> Character:
    """Change a base score for good. A gain to a score that the game lacks is kept as an effect."""
    for change in gain.score_changes:
        if score := character.game.resolve_score(change.score):
            return character.with_base(score, change.amount)
    return afflict(character, gain)


def _as_held(effect: Effect, before: Character, after: Character) -> Effect:
    held = effects_between(before, after).gained_or_changed
    if not held:
        return effect
    is_a_renewal = before.effect(held[0].id) is not None and held[0].label == effect.label
    return held[0] if is_a_renewal else replace(effect, id=held[0].id)
