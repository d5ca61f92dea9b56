"""Dice Maiden: a line for each roll, such as ``Request: `2d6` Roll: `[5, 4]` = **9**``."""

import re

from bot.rolls.labelled import LabelledRoll, the_one_of
from bot.rolls.message import Message
from bot.rolls.roll import SEVERAL_ROLLS, Roll
from rules.core.refusal import Refusal

_REQUEST = re.compile(r"Request: `([^`]*)`(?: \*\*([^*]*)\*\*:)?")
_TOTAL = re.compile(r"= \*\*([^*]*)\*\*")


def read(message: Message) -> Roll | None:
    if not _REQUEST.search(message.content):
        return None
    lines = [line for line in message.content.splitlines() if _REQUEST.search(line) or _TOTAL.search(line)]
    return the_one_of([_roll(line) for line in lines])


def _roll(line: str) -> LabelledRoll:
    result, _, reason = line.partition(" Reason: ")
    request, totals = _REQUEST.search(result), list(_TOTAL.finditer(result))
    if not request or len(totals) != 1:
        raise Refusal(SEVERAL_ROLLS if totals else "I found no one total there.")
    if result[totals[0].end() :].strip():
        raise Refusal("That roll counts successes, or something else that is not HP.")
    dice = request[1] if re.search("[dD][0-9%fF]", request[1]) else ""  # an alias, like `attack +5`, hides a d20
    return LabelledRoll(dice, totals[0][1], f"{request[2] or ''} {reason.strip('`')}")
