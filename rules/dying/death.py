"""Dead at 0 HP. A GM may still call the house rule's check."""

from rules.core.campaign import Settings
from rules.core.character import Character
from rules.core.health import Harm, die
from rules.dying.body_check import BodyCheck
from rules.dying.rule import Damaged


class Death(BodyCheck):
    name = "death"
    summary = "dead at once"
    kills_at_once = True

    def drop(self, character: Character, harm: Harm, settings: Settings) -> Damaged:
        return Damaged(die(super().drop(character, harm, settings).character, harm.at, final=False))

    def late_check_revives(self, character: Character) -> bool:
        return False
