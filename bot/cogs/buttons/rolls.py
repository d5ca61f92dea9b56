from dataclasses import dataclass

from bot.engine.buttons import Button
from bot.rolls.sawbones import FALL_VERB


@dataclass(frozen=True)
class ApplyRoll(Button):
    """Never shown: it is what the box of Apply roll is submitted as."""

    verb = "apply"

    came_picked: bool  # the box opened with someone under Who, so that may be nobody's choice
    d20: str  # of a bot's own message: its id, whose roll it is and what it shows, like `123 4 14+2`


@dataclass(frozen=True)
class OpenAgain(Button):
    """Opens a box that was refused, as it was typed."""

    verb = "reopen"
    opens_modal = True
    draft: int


@dataclass(frozen=True)
class ApplyFall(Button):
    """Opens that box for a quick fall."""

    verb = FALL_VERB
    opens_modal = True
    damage: int
