"""A character's hit dice: which they have, and healing with them."""

from dataclasses import dataclass, replace

from rules.core.character import Character
from rules.core.classes import levels_in
from rules.core.defaults import note_defaults
from rules.core.dice import Die, Roller
from rules.core.refusal import Refusal, Remedy
from rules.core.text import listed


@dataclass(frozen=True)
class HitDiceRoll:
    dice: list[Die]
    bonus: int  # on each
    least: int | None  # that each heals

    @property
    def total(self) -> int:
        each = [die.face + self.bonus for die in self.dice]
        return sum(each if self.least is None else (max(self.least, points) for points in each))


def hit_dice_of(character: Character) -> list[int]:
    """List the sides of a die for each level, largest first, and at least one, unless their class is unknown."""
    game, count = character.game, max(1, character.level)
    if not character.classes:
        return [game.peasant.hit_die] if game.peasant and not character.level else []
    levels = levels_in(character.class_name or "")
    if sum(levels.values()) != count:
        return [character.classes[0].hit_die] * count
    known = {name: replace(character, class_name=name).classes for name in levels}
    return sorted((known[name][0].hit_die for name in levels if known[name] for _ in range(levels[name])), reverse=True)


def hit_dice_left(character: Character) -> list[int]:
    return hit_dice_of(character)[character.hit_dice_spent :]


def why_not_spent(patient: Character, wanted: int) -> Refusal | None:
    game, name = patient.game, patient.name
    if not game.classes:
        return Refusal("This game has no hit dice. Give a number or dice, like 2d8.")
    if not hit_dice_of(patient):
        return Refusal(
            f"I do not know {name}'s hit die, which needs a level and a class of "
            f"{listed(game.classes, 'or')}. Give dice like 2d8, or set their class.",
            Remedy.EDIT_A_CHARACTER,
        )
    if game.hit_dice and not patient.hp:
        return Refusal(f"{name} is at 0 HP, and cannot spend hit dice.")
    if game.hit_dice and wanted > len(hit_dice_left(patient)):
        return Refusal(f"{name} has {len(hit_dice_left(patient))} hit dice left. They come back with a long rest.")
    return None


def roll_hit_dice(patient: Character, wanted: int, roller: Roller) -> tuple[Character, HitDiceRoll]:
    """Roll no more hit dice than a patient has. A game that counts them spends them too."""
    game = patient.game
    dice = [roller.die(sides, "healing") for sides in hit_dice_left(patient)[:wanted]]
    note_defaults(patient, roller, game.hardiness if game.hit_dice_add_hardiness else None)
    bonus = patient.hardiness_modifier if game.hit_dice_add_hardiness else 0
    if game.hit_dice is None:
        return patient, HitDiceRoll(dice, bonus, None)
    spent = replace(patient, hit_dice_spent=patient.hit_dice_spent + len(dice))
    return spent, HitDiceRoll(dice, bonus, game.hit_dice.least_each)


def regained(character: Character, days: int) -> Character:
    rule = character.game.hit_dice
    if rule is None or not character.hit_dice_spent:
        return character
    back = days * max(1, character.level * rule.percent_back // 100)
    return replace(character, hit_dice_spent=max(0, min(character.hit_dice_spent, character.level) - back))
