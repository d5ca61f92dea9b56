"""Vows and grudges: who holds what against a foe."""

from dataclasses import dataclass

from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.names import foe_key


@dataclass(frozen=True)
class Vow:
    """What one character's effects add up to against one foe. With a penalty it is a grudge."""

    holder: str
    foe: str  # as their effect has the name
    bonus: int


def vows_by_foe(campaign: Campaign) -> dict[str, list[Vow]]:
    """List what the living party holds against each foe, by the key of its name."""
    vows: dict[str, list[Vow]] = {}
    for holder in campaign.party:
        named = {effect.foe for effect in holder.effects if effect.foe and holder.state != "dead"}
        for foe, bonus in holder.attack_bonuses if named else ():
            if bonus and foe in named:
                vows.setdefault(foe_key(foe), []).append(Vow(holder.name, foe, bonus))
    return vows


def appears(before: Character | None, after: Character) -> bool:
    """Say whether a foe has just been made, hurt or killed."""
    if after.role != "foe":
        return False
    if before is None or before.role != "foe" or before.state != after.state:
        return True
    return after.hp + after.temp_hp < before.hp + before.temp_hp or after.last_effect_id > before.last_effect_id
