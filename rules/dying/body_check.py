"""The house rule: one d20 against a DC, which Luck can mend, and then the injury table."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Annotated

from rules.core import limits, luck
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.dice import Amount, Die, Rolled, Roller
from rules.core.health import Harm, die, with_progress
from rules.core.refusal import Refusal
from rules.core.time import MINUTE
from rules.dying.rule import Attempt, Verdict
from rules.dying.searching import FAILED, Search, SearchedFor, come_round
from rules.games import DEFAULT_GAME
from rules.parsing.fields import Whole, in_a_file
from rules.tables.catalog import injury_table
from rules.tables.injuries import suffer
from rules.tables.rolling import roll_table

_Bonus = Annotated[Whole, in_a_file(-limits.NUMBER, limits.NUMBER)]


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    """The one d20 of a drop, kept until Luck is spent or death accepted."""

    face: Annotated[Whole, in_a_file(1, 20)]
    entered: bool = False
    luck_modifier: _Bonus = 0


@dataclass(frozen=True, kw_only=True)
class Check(Search):
    dc: Annotated[Whole, in_a_file(1, limits.DC)] | None = None
    bonus: _Bonus = 0
    roll: OpenRoll | None = None
    lent: _Bonus = 0  # what allies' Luck has added


class BodyCheck(SearchedFor[Check]):
    name = "body_check"
    summary = "the house rule's Luck check"
    Progress = Check
    options = ("dc", "modifier", "luck")
    rolls_an_injury = True

    def why_not_healed(self, character: Character, now: int) -> str | None:
        if self.progress(character).roll:
            return f"{character.name}'s body check is already rolled, so healing is too late."
        if now - character.fallen.at >= MINUTE:
            return f"{character.name} has been down a minute or more, so healing is too late."
        return None

    def prospects(self, character: Character, now: int) -> str:
        check = self.progress(character)
        if check.roll:
            return "The body check is rolled, and waits on Luck."
        if check.reached:
            return "The body is reached, and waits for its check."
        within = self.time_to_reach(character, now)
        if self.why_not_healed(character, now):
            return f"Check the body {within}."
        return f"Heal them this minute, or check the body {within}."

    def reach(self, character: Character, attempt: Attempt) -> Character:
        reached = super().reach(character, attempt)
        check = self.progress(reached)
        bonus = check.bonus if attempt.modifier is None else attempt.modifier
        return with_progress(reached, replace(check, dc=attempt.dc or check.dc, bonus=bonus))

    def describe_roll(self, character: Character, campaign: Campaign) -> str:
        check = self.progress(character)
        bonus = f", with a modifier of {check.bonus:+}" if check.bonus else ""
        return f"a Luck check against DC {check.dc or campaign.settings.dc}{bonus}"

    def roll(self, character: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        """Roll the d20, or take it up again. With no spend, a roll that Luck could save stays open."""
        note_defaults(character, roller, "luck")
        spender = luck.spend(character, attempt.luck or 0)
        earlier = self.progress(character)
        check = replace(
            earlier, dc=earlier.dc or campaign.settings.dc, roll=earlier.roll or _d20(character, attempt, roller)
        )
        bought = luck.bonus_for(character, attempt.luck or 0)
        if earlier.roll and attempt.luck and bought.highest < _shortfall(check):
            raise Refusal(
                f"{character.name} is short by {_shortfall(check)}, and {attempt.luck} Luck adds at most "
                f"{bought.highest}. Spend more, or accept death with luck:0."
            )
        rolled = roller.roll(bought, "Luck")
        short = max(0, _shortfall(check) - rolled.total)
        working = [_sum(check, rolled)]
        if not character.game.resolve_score("luck"):
            working.append("This game has no Luck, so it counts as +0.")
        if not short:
            return _survive(spender, working, campaign, roller)
        if attempt.luck is None and _could_be_saved(character, short, campaign):
            return Verdict(with_progress(character, check), "hangs by a thread", working, [f"Short by {short}."])
        hopeless = ", more than Luck can mend" if attempt.luck is None and character.game.resolve_score("luck") else ""
        dead = die(with_progress(spender, replace(earlier, roll=None)), campaign.clock, FAILED)
        return Verdict(dead, "is dead", [*working, f"Short by {short}{hopeless}."])

    def quick_roll(self, nobody: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        """Roll for a stranger. The modifier is their whole Luck modifier, and each point of Luck adds 1."""
        check = self.progress(nobody)
        if not check.roll:
            d20 = roller.die(20, "body check")
            roll = OpenRoll(face=d20.face, entered=d20.entered, luck_modifier=attempt.modifier or 0)
            check = Check(dc=attempt.dc or campaign.settings.dc, roll=roll)
        rolled = roller.roll(Amount(bonus=attempt.luck or 0))
        short, working = _shortfall(check) - rolled.total, [_sum(check, rolled)]
        if short <= 0:
            return _survive(nobody, working, campaign, roller)
        if attempt.luck is None and nobody.game.resolve_score("luck"):
            remark = f"Short by {short}: dead, unless Luck makes that up."
            return Verdict(with_progress(nobody, check), "hangs by a thread", working, [remark])
        return Verdict(die(with_progress(nobody, Check()), campaign.clock), "is dead", working, [f"Short by {short}."])


def shortfall(character: Character) -> int:
    """Return how far short an open check is, or 0 if there is none."""
    progress = character.downfall.progress if character.downfall else None
    return _shortfall(progress) if isinstance(progress, Check) else 0


def lenders(body: Character, short: int, campaign: Campaign) -> list[tuple[Character, int]]:
    """List each ally who could save the body, with the points to lend: all that is short, or all its own Luck lacks."""
    found = []
    for ally in campaign.party:
        worth = luck.worth_to_an_ally(ally)
        if not worth or ally.id == body.id or luck.why_not_lending(ally):
            continue
        for needed in (short, short - _most_from_own_luck(body)):
            if 0 < needed <= worth * luck.spendable(ally):
                found.append((ally, ceil(needed / worth)))
                break
    return found


def with_lent_luck(body: Character, bonus: int) -> Character:
    """Add an ally's Luck to an open check, unless not even the body's own could make up the rest."""
    short = shortfall(body)
    if bonus + _most_from_own_luck(body) < short:
        raise Refusal(f"{body.name} is short by {short}, and {bonus} more would not save them. Lend more.")
    check = BodyCheck().progress(body)
    return with_progress(body, replace(check, lent=check.lent + bonus))


def _d20(character: Character, attempt: Attempt, roller: Roller) -> OpenRoll:
    d20 = roller.die(20, "body check")
    # The house rule keeps its own game's modifiers wherever it is played.
    modifier = DEFAULT_GAME.modifier(character.score("luck")) if character.game.resolve_score("luck") else 0
    if attempt.modifier_there is not None:
        modifier = attempt.modifier_there
    return OpenRoll(face=d20.face, entered=d20.entered, luck_modifier=modifier)


def _total(check: Check) -> int:
    return check.roll.face + check.roll.luck_modifier + check.bonus + check.lent if check.roll else 0


def _shortfall(check: Check) -> int:
    return max(0, check.dc - _total(check)) if check.roll and check.dc else 0


def _most_from_own_luck(character: Character) -> int:
    return luck.bonus_for(character, luck.spendable(character)).highest


def _could_be_saved(character: Character, short: int, campaign: Campaign) -> bool:
    return _most_from_own_luck(character) >= short or bool(lenders(character, short, campaign))


def _sum(check: Check, bought: Rolled) -> str:
    assert check.roll
    terms = [str(Die(20, check.roll.face, entered=check.roll.entered))]
    spent = f"from Luck spent ({bought})" if bought.dice else "from Luck spent"
    for amount, what in (
        (check.roll.luck_modifier, "Luck modifier"),
        (check.bonus, "modifier"),
        (check.lent, "from Luck lent"),
        (bought.total, spent),
    ):
        if amount:
            terms.append(f"{amount:+} {what}")
    total = f" = {_total(check) + bought.total}" if len(terms) > 1 else ""
    return f"Luck check: {', '.join(terms)}{total} against DC {check.dc}"


def _survive(body: Character, working: list[str], campaign: Campaign, roller: Roller) -> Verdict:
    harm = Harm(campaign.clock, body.fallen.cause, roller, body.fallen.foe)
    wounds = roll_table(injury_table(campaign), harm, campaign.game, body)
    if wounds.killer:
        wounded, suffered = suffer(body, wounds)
        dead = die(with_progress(wounded, Check(reached=True)), campaign.clock, wounds.killer.label)
        return Verdict(dead, "dies of their wounds", working, wounds=suffered)
    survivor, suffered = suffer(come_round(body, campaign.clock), wounds)
    return Verdict(survivor, wounds.survival, working, wounds=suffered)
