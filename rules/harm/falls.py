"""Falling, and the bones that it breaks."""

from dataclasses import replace

from rules.core import limits
from rules.core.campaign import Campaign
from rules.core.changes import ScoreChange
from rules.core.character import Character
from rules.core.dice import Amount, Rolled
from rules.core.effects import Effect
from rules.core.health import Harm
from rules.tables.effects import fit_to

BROKEN_BONE = "Broken bone"
DAMAGE_TYPE = "bludgeoning"
_SIDES = 6


def fall_dice(feet: int, campaign: Campaign) -> Amount:
    count = limits.within("A fall in feet", feet, 0, limits.FALL_FEET) // campaign.settings.fall_feet
    return Amount.dice(min(count, campaign.game.falls.most_dice or count), _SIDES)


def bones_broken(rolled: Rolled) -> int:
    return sum(die.face == _SIDES for die in rolled.dice)


def break_bones(character: Character, count: int, harm: Harm) -> Character:
    """Add broken bones. Each comes off Strength, until the player moves it."""
    loss = ScoreChange("strength", -1)
    bone = Effect(label=BROKEN_BONE, changes=(loss,), until="never", since=harm.at, cause=harm.cause)
    return character.with_effects([*character.effects, *(fit_to(bone, character) for _ in range(count))])


def can_be_moved(bone: Effect, character: Character) -> bool:
    """Say whether a broken bone still comes off Strength."""
    strength = character.game.resolve_score("strength") or "strength"
    return bone.changes == (ScoreChange(strength, -1),)


def move_bone_to_agility(character: Character, bone: Effect) -> Character:
    return character.with_changed(fit_to(replace(bone, changes=(ScoreChange("agility", -1),)), character))
