"""What a character's effects do to their rolls, as the difference from the sheet that we were given."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from rules.core.changes import Advantage, Change, DiceSteps, RollChange, Words
from rules.core.character import Character, Shift
from rules.core.effects import GROGGY, GROGGY_PENALTY
from rules.core.rolls import ALL_ACTIONS, ALL_ROLLS, ATTACKS, CHECKS, DAMAGE, DEATH_SAVES, SAVES
from rules.core.text import fold

T = TypeVar("T")

_D20 = 20


@dataclass(frozen=True)
class Named:
    """A roll, or with `others` the rest of it, beside a part that is given apart: `other checks`."""

    roll: str
    others: bool = False
    but: tuple[str, ...] = ()  # its parts on which the changes cancel out


@dataclass(frozen=True)
class Difference:
    amount: int = 0
    steps: int = 0  # on the dice chain
    die: int | None = None  # that those steps make of a d20


@dataclass(frozen=True)
class ToRolls:
    differences: dict[Named, Difference]  # each is the whole, with nothing to add from another
    by_ability: dict[str, int]  # how far each modifier has moved, to add to whatever that ability rolls
    by_score: dict[str, Shift]  # for an ability that was never given, whose modifier we cannot work out
    advantage: list[Named]
    disadvantage: list[Named]
    words: list[str]


def to_rolls(character: Character) -> ToRolls:
    changes = _changes_of(character)
    differences = _named(character, lambda roll: _difference(character, roll, changes), Difference())
    advantages = _named(character, lambda roll: _advantage_on(character.game.rolls_over(roll), changes), 0)
    on_words = [each.on for each in changes if isinstance(each, Advantage) and each.on not in character.game.every_roll]
    for words in {fold(each): each for each in on_words}.values():
        advantages[Named(words)] = _advantage_on([fold(words)], changes)
    return ToRolls(
        differences,
        by_ability=_by_ability(character),
        by_score=_by_score(character),
        advantage=[named for named, sign in advantages.items() if sign > 0],
        disadvantage=[named for named, sign in advantages.items() if sign < 0],
        words=list({fold(each.text): each.text for each in changes if isinstance(each, Words)}.values()),
    )


def bonus_to_death_saves(character: Character) -> int:
    return _difference(character, DEATH_SAVES, _changes_of(character)).amount


def advantage_on_death_saves(character: Character, *, is_given: bool) -> int:
    """Return 1 for advantage, -1 for disadvantage, and 0 for neither or both."""
    given = [Advantage(DEATH_SAVES)] if is_given else []
    return _advantage_on(character.game.rolls_over(DEATH_SAVES), [*_changes_of(character), *given])


def _changes_of(character: Character) -> list[Change]:
    """List the changes of their effects, and those that grogginess and a track such as exhaustion amount to."""
    changes = [change for effect in character.effects for change in effect.changes]
    if character.effect_with(GROGGY):
        changes.append(GROGGY_PENALTY)
    for level in character.track_levels:
        changes += [RollChange(name, amount) for name, amount in level.adds.items() if name not in character.base]
        changes += [Advantage(roll, is_disadvantage=True) for roll in level.disadvantage_on]
    return changes


def _difference(character: Character, roll: str, changes: list[Change]) -> Difference:
    game = character.game
    over = game.rolls_over(roll)
    amount = sum(each.amount for each in changes if isinstance(each, RollChange) and each.roll in over)
    amount += _moved(character, _ability_of(character, roll))
    if roll in game.rolls and roll in game.scores:  # initiative is also a score, which effects change
        amount += character.score(roll) - character.base[roll]
    steps = sum(each.amount for each in changes if isinstance(each, DiceSteps) and each.roll in over)
    if not steps or ALL_ROLLS not in over or _D20 not in game.dice_chain:
        return Difference(amount, steps)
    position = game.dice_chain.index(_D20) + steps
    return Difference(amount, steps, game.dice_chain[max(0, min(position, len(game.dice_chain) - 1))])


def _advantage_on(over: list[str], changes: list[Change]) -> int:
    held = {each.is_disadvantage for each in changes if isinstance(each, Advantage) and fold(each.on) in over}
    return (False in held) - (True in held)


def _ability_of(character: Character, roll: str) -> str | None:
    facts = character.game.every_roll[roll]
    theirs = (facts.ability_by_class[name] for name in character.class_names if name in facts.ability_by_class)
    return next(theirs, facts.ability)


def _moved(character: Character, ability: str | None) -> int:
    if ability not in character.changes or not character.is_given(ability):
        return 0
    return character.game.modifier(character.score(ability)) - character.game.modifier(character.base[ability])


def _by_ability(character: Character) -> dict[str, int]:
    if not character.game.modifiers_move_ability_rolls:
        return {}
    moved = {ability.name: _moved(character, ability.name) for ability in character.game.abilities}
    return {name: amount for name, amount in moved.items() if amount}


def _by_score(character: Character) -> dict[str, Shift]:
    game = character.game
    moved = {facts.ability for facts in game.every_roll.values()}
    moved |= {_ability_of(character, roll) for roll in game.rolls}
    in_rolls = [each.name for each in game.abilities if game.modifiers_move_ability_rolls or each.name in moved]
    shifts = {name: character.shift(name) for name in in_rolls if not character.is_given(name)}
    return {name: shift for name, shift in shifts.items() if shift != Shift()}


def _named(character: Character, value_of: Callable[[str], T], nothing: T) -> dict[Named, T]:
    """Give each roll's value in as few names as will do: Attacks where melee and missile are equal, and so on."""
    game = character.game
    named: dict[Named, T] = {}
    for roll in _headings(character):
        parts = [name for name, facts in game.every_roll.items() if facts.part_of == roll]
        # Melee and missile are all of the attacks, but Strength checks are only some of the checks.
        whole = {name: value_of(name) for name in parts if roll in (ATTACKS, DAMAGE) or name in game.rolls}
        if len(Counter(whole.values())) > 1:
            named |= {Named(name): value for name, value in whole.items() if value != nothing}
            continue
        usual = next(iter(whole.values()), value_of(roll))
        apart = {Named(name): value_of(name) for name in parts if name not in whole}
        apart = {name: value for name, value in apart.items() if value != value_of(roll)}
        named |= {name: value for name, value in apart.items() if value != nothing}
        if usual != nothing:
            spared = tuple(name.roll for name, value in apart.items() if value == nothing)
            named[Named(roll, others=len(apart) > len(spared), but=spared)] = usual
    return named


def _headings(character: Character) -> list[str]:
    """List the rolls that are shown for themselves, in order. One that only some classes make is shown to those."""
    every = character.game.every_roll
    own = [name for name, facts in every.items() if facts.part_of in (None, ALL_ACTIONS, ALL_ROLLS)]
    in_order = dict.fromkeys([ATTACKS, CHECKS, *(name for name in own if every[name].part_of == ALL_ACTIONS), *own])
    headings = [name for name in in_order if name not in (ALL_ROLLS, ALL_ACTIONS, SAVES)]
    return [name for name in (*headings, SAVES) if not every[name].ability_by_class or _ability_of(character, name)]
