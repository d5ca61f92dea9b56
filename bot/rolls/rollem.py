"""Rollem: a line for each roll, such as ``'label', ` 11 ` ⟵ [5, 3] 2d6 + 3``."""

import re

from bot.rolls.labelled import LabelledRoll, the_one_of
from bot.rolls.message import Message
from bot.rolls.roll import Roll
from rules.core.refusal import Refusal

_ARROW = " ⟵ "
_RESULT = re.compile(r"(?:<@!?[0-9]+>,? )?(?:'(.*)', )?` ([^`]*) `")
_FACES = re.compile(r"\[[^\[\]]*\]")


def read(message: Message) -> Roll | None:
    rolls = []
    for line in message.content.splitlines():
        result, arrow, working = line.partition(_ARROW)
        if not arrow:
            continue
        found = _RESULT.fullmatch(result.strip())
        if not found:
            raise Refusal("I found no one total there.")
        rolls.append(LabelledRoll(_FACES.sub("", working), found[2], found[1] or ""))
    return the_one_of(rolls) if rolls else None
