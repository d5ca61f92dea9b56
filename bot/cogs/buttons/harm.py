from dataclasses import dataclass

from bot.engine.buttons import Button, FollowUpButton
from rules.core.character import Character
from rules.core.effects import CONCENTRATING, Effect
from rules.harm.falls import can_be_moved


class _AfterAHit(FollowUpButton):
    single_use = True

    def why_stale(self, character: Character) -> str | None:
        if character.is_at_full_hp:
            return f"{character.name} has healed since that hit. Use the command if you still mean it."
        return None


class StartBleeding(_AfterAHit):
    verb = "bleed"


class RollShock(_AfterAHit):
    verb = "shock"


@dataclass(frozen=True)
class Disable(_AfterAHit):
    verb = "disable"
    area: str


@dataclass(frozen=True)
class MoveBone(FollowUpButton):
    verb = "bones"
    single_use = True
    first: int  # of the ids of the bones that one fall broke
    last: int

    def bone(self, character: Character) -> Effect | None:
        """Find the last of those bones that still comes off Strength."""
        bones = [effect for effect in character.effects if self.first <= effect.id <= self.last]
        return next((bone for bone in reversed(bones) if can_be_moved(bone, character)), None)


class Hurt(Button):
    verb = "hurt"
    opens_modal = True


class Dropped(FollowUpButton):
    """The table's word that a character whose HP is kept elsewhere is at 0."""

    verb = "dropped"

    def why_stale(self, character: Character) -> str | None:
        return f"{character.name}'s HP is tracked here now. Use /damage." if character.counts_hp else None


class Concentrate(Button):
    verb = "focus"


class LoseConcentration(FollowUpButton):
    verb = "lost"
    single_use = True

    def why_stale(self, character: Character) -> str | None:
        return None if character.effect_with(CONCENTRATING) else f"{character.name} is not concentrating."


class UseBookFalls(Button):
    verb = "falls"


class KeepHouseFalls(Button):
    verb = "housefalls"
