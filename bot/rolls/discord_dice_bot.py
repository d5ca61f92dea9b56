"""DiscordDiceBot: `dice ⇒ 10` or `label ⇒ 10`, as an embed's title or in plain text."""

import re

from bot.rolls.labelled import LabelledRoll, the_one_of
from bot.rolls.message import Message
from bot.rolls.roll import SEVERAL_ROLLS, Roll
from rules.core.refusal import Refusal

_ARROW = " ⇒ "
_DICE = re.compile(r"(?<![a-z])d!{0,2}[0-9%f]", re.IGNORECASE)
_MENTION = re.compile(r"^<@!?[0-9]+>:? ?")


def read(message: Message) -> Roll | None:
    if message.text.count(_ARROW) > 1:
        raise Refusal(SEVERAL_ROLLS)
    if _ARROW in message.embed.title:
        headline, working = message.embed.title, message.embed.description
    elif _ARROW in message.content:
        headline, _, working = _MENTION.sub("", message.content).removeprefix("__**").partition("**__")
    else:
        return None
    name, _, total = headline.partition(_ARROW)
    # A label takes the place of the dice, which then come before the faces.
    dice = next((each for each in (working.partition(": [")[0], name) if _DICE.search(each)), "")
    return the_one_of([LabelledRoll(dice.replace("d!!", "d").replace("d!", "d"), total.strip(), name)])
