"""A number that someone typed, with at most its type."""

import re

from bot.rolls.message import Message
from bot.rolls.roll import As, Roll, RolledAmount
from rules.core.defenses import DAMAGE_TYPES
from rules.core.text import fold

_NUMBER = re.compile(rf"([0-9]{{1,6}})(?:(?: ({'|'.join(DAMAGE_TYPES)}))?(?: damage| dmg)?|( healing))[.!]?")


def read(message: Message) -> Roll | None:
    found = None if message.from_a_bot else _NUMBER.fullmatch(fold(message.content.replace("**", "")))
    return (
        Roll.of([RolledAmount([(int(found[1]), found[2])])], As.HEALING if found[3] else As.DAMAGE) if found else None
    )
