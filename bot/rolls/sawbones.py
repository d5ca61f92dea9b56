"""Our own quick /fall, which changed nobody. Its damage is in the custom id of its button."""

from bot.replies.reply import CustomId
from bot.rolls.message import Message
from bot.rolls.roll import Roll, RolledAmount
from rules.harm.falls import DAMAGE_TYPE

FALL_VERB = "fell"


def read(message: Message) -> Roll | None:
    for text in message.custom_ids:
        if text.startswith(f"{CustomId.PREFIX}{FALL_VERB}:"):
            damage = CustomId.parse(text).argument
            return Roll.of([RolledAmount([(int(damage), DAMAGE_TYPE)], is_a_fall=True)]) if damage.isdecimal() else None
    return None
