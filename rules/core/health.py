"""The steps between standing, down and dead, which every rule at 0 HP is built from."""

from dataclasses import dataclass, replace

from rules.core import limits
from rules.core.character import Blow, Character, Downfall
from rules.core.defenses import DAMAGE_TYPES
from rules.core.dice import Roller
from rules.core.effects import CONCENTRATING, Effect

ALL_HP = limits.NUMBER  # so many points are a heal to full HP, whatever that is
A_BLOW = "a blow"  # the cause of a harm of which the table knows no more


@dataclass(frozen=True, slots=True)
class Harm:
    """When and how a character is hurt. It becomes their downfall if it takes the last hit point."""

    at: int
    cause: str
    roller: Roller  # for whatever must be rolled because of it
    foe: str | None = None
    critical: bool = False
    damage_type: str | None = None


def cause_of_a_blow(damage_type: str | None) -> str:
    return f"{damage_type} damage" if damage_type else A_BLOW


def with_foe(body: Character, foe: str, *, secret: bool) -> Character:
    """Name who felled someone. That becomes the cause of a blow, but not of a fall, and a secret foe never does."""
    fallen = body.fallen
    was_struck = fallen.cause in (fallen.foe, *map(cause_of_a_blow, (None, *DAMAGE_TYPES)))
    return replace(body, downfall=replace(fallen, cause=foe if was_struck and not secret else fallen.cause, foe=foe))


def go_down(character: Character, downfall: Downfall) -> Character:
    """Take a character from standing to 0 HP, with their fate open."""
    return replace(
        character.without_condition("bleeding").without_condition(CONCENTRATING),
        hp=0,
        last_blow=_forgotten(character.last_blow),
        state="down",
        downfall=downfall,
        drops=character.drops + 1,
        deaths_as_spirit=character.deaths_as_spirit + (character.form != "living"),
    )


def die(character: Character, now: int, of: str | None = None, *, final: bool = True) -> Character:
    """Take a character from down to dead. Unless it is final, a GM may still call the roll that they never had."""
    old = character.fallen
    died_at = now if old.died_at is None else old.died_at
    downfall = replace(old, died_at=died_at, died_of=of, checked=final)
    return replace(character.without_countdowns(), state="dead", hp=0, temp_hp=0, downfall=downfall)


def get_up(character: Character) -> Character:
    """Bring a character back at 1 HP, which is not healing and ends no wound."""
    return replace(character, hp=1 if character.counts_hp else character.full_hp, state="alive", downfall=None)


def with_progress(character: Character, progress: object) -> Character:
    return replace(character, downfall=replace(character.fallen, progress=progress))


def mend(character: Character, points: int) -> Character:
    """Regain HP by any means, and end the effects that were waiting for that."""
    reached = character.hp + points
    whole = reached >= character.full_hp if character.counts_hp else points >= ALL_HP
    if not character.counts_hp:  # what we knew stands, unless they are whole again or have been to 0 since
        reached = character.hp if character.hp and not whole else ALL_HP

    def ends(effect: Effect) -> bool:
        return effect.until == "treated" or (whole and (effect.until == "healed" or effect.is_countdown))

    mended = character.without(ends).without_condition("bleeding")
    return replace(
        mended, hp=min(mended.full_hp, reached), state="alive", downfall=None, last_blow=_forgotten(mended.last_blow)
    )


def _forgotten(blow: Blow | None) -> Blow | None:
    """Take its cause and foe off a blow, which can no longer be the one that drops them."""
    return replace(blow, cause=None, foe=None) if blow and blow.cause else blow
