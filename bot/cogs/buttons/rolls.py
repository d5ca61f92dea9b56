from dataclasses import dataclass

from bot.engine.buttons import Button
from bot.rolls.sawbones import FALL_VERB


class ApplyRoll(Button):
    """Never shown: it is what the box of Apply roll is submitted as."""

    verb = "apply"


@dataclass(frozen=True)
class ApplyFall(Button):
    """Opens that box for a quick fall."""

    verb = FALL_VERB
    opens_modal = True
    damage: int
