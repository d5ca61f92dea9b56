from dataclasses import dataclass

from bot.engine.buttons import Button, FollowUpButton
from rules.core.character import Character
from rules.core.effects import CONCENTRATING


class _AfterAHit(FollowUpButton):
    single_use = True

    def why_stale(self, character: Character) -> str | None:
        if character.hp == character.full_hp:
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
    effect: int  # the id of the last to come off Strength. Those broken with it have the ids just below
    others: int  # how many of those there are


class Hurt(Button):
    verb = "hurt"
    opens_modal = True


class Concentrate(Button):
    verb = "focus"


class LoseConcentration(FollowUpButton):
    verb = "lost"
    single_use = True

    def why_stale(self, character: Character) -> str | None:
        return None if character.effect_with(CONCENTRATING) else f"{character.name} is not concentrating."


class UseBookFalls(Button):
    verb = "falls"
