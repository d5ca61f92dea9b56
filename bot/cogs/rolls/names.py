"""Which of our characters another bot means."""

import re

from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.refusal import Refusal
from rules.core.text import key

_AVRAES_OWN = re.compile(r"([A-Z]{2})([0-9]{1,3})")  # GO2 is its second goblin


def character_called(campaign: Campaign, theirs: str) -> Character | None:
    """Find the one character that a name can mean."""
    names = campaign.names()
    if key(theirs) not in names.by_key and (short := _AVRAES_OWN.fullmatch(theirs)):
        living = (each for each in campaign.characters.values() if each.role == "foe" and each.state != "dead")
        fitting = [each for each in living if _fits(each.name, short[1], int(short[2]))]
        return fitting[0] if len(fitting) == 1 else None
    try:
        return names.pick(theirs)
    except Refusal:
        return None


def is_avraes_own(name: str) -> bool:
    return bool(_AVRAES_OWN.fullmatch(name))


def _fits(name: str, letters: str, number: int) -> bool:
    digits = re.search("[0-9]+$", name)
    return key(name).startswith(letters.lower()) and (int(digits[0]) if digits else 1) == number
