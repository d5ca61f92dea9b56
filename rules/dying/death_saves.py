"""Three successes before three failures."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules.core.campaign import Campaign, Settings
from rules.core.character import Character
from rules.core.dice import Die, Roller
from rules.core.health import Harm, die, get_up, with_progress
from rules.core.refusal import raise_if
from rules.core.time import HOUR, spoken_duration
from rules.core.to_rolls import bonus_to_death_saves
from rules.dying.rule import Attempt, Damaged, Rule, Verdict, roll_a_save
from rules.parsing.fields import Whole, in_a_file

DC = 10
ENOUGH = 3

_Marks = Annotated[Whole, in_a_file(0, ENOUGH - 1)]


@dataclass(frozen=True, kw_only=True)
class Tally:
    successes: _Marks = 0
    failures: _Marks = 0
    secret_successes: _Marks = 0  # those of them that were rolled in secret
    secret_failures: _Marks = 0
    wakes_after: Annotated[Whole, in_a_file(-(10**15), 10**15)] | None = None  # set while the character is stable


class DeathSaves(Rule[Tally]):
    name = "death_saves"
    summary = "death saves"
    Progress = Tally
    roll_kind = "save"
    roll_label = "Death save"
    options = ("modifier", "advantage")
    can_be_hurt = True
    left_to_the_table = (
        "If the damage past 0 HP is their max HP or more, they are dead: a GM gives /damage amount:lethal."
    )

    def drop(self, character: Character, harm: Harm, settings: Settings) -> Damaged:
        down = super().drop(character, harm, settings)
        left_over = character.last_blow.excess if character.last_blow else 0
        if character.counts_hp and left_over >= character.full_hp:
            return Damaged(die(down.character, harm.at, "killed outright by the damage past 0 HP"))
        return down

    def hurt(self, character: Character, points: int, harm: Harm) -> Character:
        if character.counts_hp and points >= character.full_hp:
            return _dead(character, harm.at, "killed outright while down")
        tally = replace(self.progress(character), wakes_after=None)
        failures = tally.failures + (2 if harm.critical else 1)
        if failures >= ENOUGH:
            return _dead(character, harm.at, "a third failure, from damage while down")
        return with_progress(character, replace(tally, failures=failures))

    def bandage(self, character: Character, now: int, roller: Roller) -> Character:
        raise_if(self.why_not_rolled(character, now))
        return _stabilise(character, now, roller.die(4, "hours"))

    def next_event(self, character: Character) -> tuple[int, str] | None:
        wakes_after = self.progress(character).wakes_after
        return None if wakes_after is None else (character.fallen.at + wakes_after, "wakes at 1 HP")

    def time_is_up(self, character: Character) -> Character:
        return get_up(character)

    def is_dying(self, character: Character) -> bool:
        return character.state == "down" and self.progress(character).wakes_after is None

    def roll(self, character: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        d20, rolled = roll_a_save(character, attempt, roller)
        bonuses = {"modifier": attempt.modifier or 0, "to saves": bonus_to_death_saves(character)}
        if attempt.modifier_there is not None:
            bonuses = {"modifier": attempt.modifier_there}
        total = d20.face + sum(bonuses.values())
        added = "".join(f", {bonus:+} {what}" for what, bonus in bonuses.items() if bonus)
        working = [f"{rolled}{added}{f' = {total}' if added else ''} against {DC}"]
        if d20.face == 20:
            return Verdict(get_up(character), "is back up on a natural 20", working)
        if d20.face == 1:
            return _fail(character, self.progress(character), 2, attempt.secret, campaign.clock, working)
        if total < DC:
            return _fail(character, self.progress(character), 1, attempt.secret, campaign.clock, working)
        tally = self.progress(character)
        if tally.successes + 1 < ENOUGH:
            tally = replace(
                tally, successes=tally.successes + 1, secret_successes=tally.secret_successes + attempt.secret
            )
            return Verdict(with_progress(character, tally), "makes a death save", working)
        hours = roller.die(4, "hours")
        return Verdict(_stabilise(character, campaign.clock, hours), "is stable", [*working, f"Hours to wake: {hours}"])

    def prospects(self, character: Character, now: int) -> str:
        waking = self.next_event(character)
        if waking:
            return f"Stable: wakes at 1 HP in {spoken_duration(max(1, waking[0] - now))}, unless healed first."
        tally = self.progress(character)
        return f"Dying: successes {_marks(tally.successes)} failures {_marks(tally.failures)}"

    def as_players_know(self, character: Character) -> Character:
        tally = self.progress(character)
        successes, failures = tally.successes - tally.secret_successes, tally.failures - tally.secret_failures
        known = Tally(successes=max(0, successes), failures=max(0, failures), wakes_after=tally.wakes_after)
        return with_progress(character, known)


def _stabilise(character: Character, now: int, hours: Die) -> Character:
    down_for = character.own_time(now, character.fallen.at) - character.fallen.at
    return with_progress(character, Tally(wakes_after=down_for + hours.face * HOUR))


def _fail(character: Character, tally: Tally, failures: int, secret: bool, now: int, working: list[str]) -> Verdict:
    if tally.failures + failures >= ENOUGH:
        return Verdict(_dead(character, now, "failed three death saves"), "is dead", working)
    hidden = failures if secret else 0
    tally = replace(tally, failures=tally.failures + failures, secret_failures=tally.secret_failures + hidden)
    headline = "fails a death save" if failures == 1 else "fails twice on a natural 1"
    return Verdict(with_progress(character, tally), headline, working)


def _dead(character: Character, now: int, of: str) -> Character:
    return die(with_progress(character, Tally()), now, of)


def _marks(count: int) -> str:
    return "●" * count + "○" * (ENOUGH - count)
