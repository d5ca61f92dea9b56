"""Saying aloud who holds what against a foe."""

from rules.core.character import Character
from rules.core.vows import Vow


def held(vow: Vow, foe: Character | None = None) -> str:
    """Say `Mira has a vow against Gorlok: +1 to attack`, or that this foe is now dead."""
    kind = "grudge" if vow.bonus < 0 else "vow"
    if foe and foe.state == "dead":
        return f"{vow.holder}'s foe is dead: {foe.name}. The {kind} stays until a GM removes it."
    return f"{vow.holder} has a {kind} against {vow.foe}: {vow.bonus:+} to attack"
