"""Dice Witch: a line such as `2d6+3: [4, 5]+3 = 12`, in text components."""

import re

from bot.rolls.labelled import LabelledRoll, the_one_of
from bot.rolls.message import Message
from bot.rolls.roll import SEVERAL_ROLLS, Roll
from rules.core.refusal import Refusal

_ROLL = re.compile(r"([0-9d({][^:]*): [^\[]*\[.* = (\S+)")


def read(message: Message) -> Roll | None:
    lines = [line.strip() for line in message.text_displays.splitlines()]
    rolls = [found for found in map(_ROLL.fullmatch, lines) if found]
    if not rolls:
        return None
    if len(rolls) > 1 or any(line.startswith("grand total") for line in lines):
        raise Refusal(SEVERAL_ROLLS)
    title = " ".join(line.strip("#* ") for line in lines if line.startswith(("#", "**")))
    return the_one_of([LabelledRoll(rolls[0][1], rolls[0][2], title)])
