"""Reading what a message deals. Each bot's format has a reader, which returns None for any other's."""

from collections.abc import Callable
from dataclasses import replace

from bot.rolls import avrae, beyond20, dcc_bot, dice_maiden, dice_witch, discord_dice_bot, person, rollem, sawbones
from bot.rolls.message import Message
from bot.rolls.roll import Roll
from rules.core.refusal import Refusal

_SPOILER = "||"
READERS: tuple[Callable[[Message], Roll | None], ...] = (
    sawbones.read,
    beyond20.read,
    dcc_bot.read,
    avrae.read,
    dice_maiden.read,
    rollem.read,
    discord_dice_bot.read,
    dice_witch.read,
    person.read,
)


def read_roll(message: Message) -> Roll:
    """Return what a message certainly deals, or refuse with the reason."""
    if len(message.embeds) > 1:
        raise Refusal("That message may hold several rolls.")
    message = replace(message, content=message.content.replace(_SPOILER, ""))
    for read in READERS:
        if roll := read(message):
            return roll
    raise Refusal("I found no roll of damage or healing there.")
