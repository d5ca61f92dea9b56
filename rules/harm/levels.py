"""Earning a level, and taking it."""

from dataclasses import dataclass, replace

from rules.core import limits
from rules.core.character import Character
from rules.core.classes import levels_in, written
from rules.core.defaults import note_defaults
from rules.core.dice import Die, Roller
from rules.core.editing import with_max_hp
from rules.core.refusal import Refusal, Remedy


@dataclass(frozen=True)
class NewLevel:
    character: Character
    hit_die: Die | None  # none where HP is kept elsewhere
    bonus: int


def level_reached(before: Character, after: Character) -> int | None:
    """Return the highest level whose XP was passed between the two."""
    passed = None
    for level, needed in enumerate(after.game.xp_levels, 1):
        is_in_reach = level == after.level + 1 or not after.game.xp_resets
        if is_in_reach and before.score("xp") < needed <= after.score("xp"):
            passed = level
    return passed


def has_earned_a_level(character: Character) -> bool:
    needed = character.game.xp_levels[character.level :]
    return bool(needed) and character.score("xp") >= needed[0]


def must_choose_a_class(character: Character) -> bool:
    """Return True for a character with no class, or with several."""
    return not character.class_name or len(levels_in(character.class_name)) > 1


def level_up(before: Character, chosen_class: str | None, roller: Roller) -> NewLevel:
    """Gain a level, in the chosen class or else the character's own."""
    after = replace(before, level=before.level + 1)
    known = replace(after, class_name=chosen_class or after.class_name).classes
    if before.counts_hp and not known:
        raise Refusal(
            f"I do not know {before.name}'s hit die. Set their level and max_hp yourself.", Remedy.EDIT_A_CHARACTER
        )
    if chosen_class:
        levels = levels_in(before.class_name or "")
        held = next((name for name in levels if chosen_class in name.split()), chosen_class)
        after = replace(after, class_name=written({**levels, held: levels.get(held, 0) + 1}))
    game, base = before.game, dict(before.base)
    was, now = (game.default_scores(f"{each.class_name} {each.occupation}") for each in (before, after))
    base |= {name: value for name, value in now.items() if base[name] == was[name]}  # such as a dwarf's speed
    after = replace(after, base=base | {"xp": 0} if game.xp_resets else base)
    if not before.counts_hp or after.max_hp is None:
        return NewLevel(after, None, 0)
    note_defaults(after, roller, game.hardiness if game.levels_add_hardiness else None)
    die = roller.die(known[0].hit_die, "HP")
    bonus = game.modifier(base[game.hardiness]) if game.hardiness and game.levels_add_hardiness else 0
    return NewLevel(with_max_hp(after, min(limits.MAX_HP, after.max_hp + max(1, die.face + bonus))), die, bonus)
