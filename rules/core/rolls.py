"""The rolls that every game has. A game's file adds its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

ALL_ROLLS = "all rolls"
ALL_ACTIONS = "all actions"
ATTACKS = "attacks"
CHECKS = "checks"
SAVES = "saves"
DEATH_SAVES = "death saves"
DAMAGE = "damage"
AC = "ac"


@dataclass(frozen=True, kw_only=True)
class Roll:
    part_of: str | None = None  # whatever changes that roll changes this one too
    aliases: tuple[str, ...] = ()
    ability: str | None = None  # whose modifier it follows
    ability_by_class: Mapping[str, str] = field(default_factory=dict)  # for a roll that only these classes make


COMMON_ROLLS: Mapping[str, Roll] = {
    ALL_ROLLS: Roll(aliases=("d20", "d20 tests")),
    ALL_ACTIONS: Roll(part_of=ALL_ROLLS),
    ATTACKS: Roll(part_of=ALL_ACTIONS, aliases=("hit", "to hit")),
    "melee": Roll(part_of=ATTACKS, aliases=("melee attacks",)),
    "missile": Roll(part_of=ATTACKS, aliases=("ranged", "ranged attacks", "missile attacks")),
    CHECKS: Roll(part_of=ALL_ACTIONS, aliases=("ability checks",)),
    DAMAGE: Roll(),
    "melee damage": Roll(part_of=DAMAGE),
    "missile damage": Roll(part_of=DAMAGE, aliases=("ranged damage",)),
    AC: Roll(aliases=("armor class", "armour class")),
    SAVES: Roll(part_of=ALL_ROLLS),
    DEATH_SAVES: Roll(part_of=SAVES),
}
