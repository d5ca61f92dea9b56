"""The group's own injury table decides."""

from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.health import Harm, die, get_up
from rules.dying.rule import Attempt, NoProgress, Rule, Verdict
from rules.tables.catalog import injury_table
from rules.tables.deadly import is_undecided, kills
from rules.tables.injuries import suffer
from rules.tables.rolling import roll_table


class RollOnTheTable(Rule[NoProgress]):
    name = "table"
    summary = "a roll on the injury table"
    Progress = NoProgress
    roll_kind = "check"
    roll_label = "Roll on the table"
    options = ("modifier",)
    rolls_an_injury = True
    rolls_a_d20 = False

    def prospects(self, character: Character, now: int) -> str:
        return "Heal them first, or roll on the injury table."

    def roll(self, character: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        harm = Harm(campaign.clock, character.fallen.cause, roller, character.fallen.foe)
        wounds = roll_table(injury_table(campaign), harm, campaign.game, character, attempt.modifier or 0)
        if wounds.killer:
            wounded, suffered = suffer(character, wounds)
            return Verdict(die(wounded, campaign.clock, wounds.killer.label), "is dead", [], wounds=suffered)
        survivor, suffered = suffer(get_up(character), wounds)
        return Verdict(survivor, wounds.survival, [], wounds=suffered)


def warn_if_nothing_kills(campaign: Campaign) -> str | None:
    """Tell a GM who plays by this rule when the injury table has no row that kills."""
    if campaign.settings.at_zero != RollOnTheTable.name:
        return None
    rows = injury_table(campaign).every_row
    if any(map(kills, rows)):
        return None
    until = "the GM rules on the rows that speak of dying" if any(map(is_undecided, rows)) else "one does"
    return f"No row of {campaign.settings.injury_table} kills, so nobody can die at 0 HP until {until}."
