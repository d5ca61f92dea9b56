"""A few rounds to live, rolled at the drop, and a natural 20 each round to get up."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules.core import limits
from rules.core.campaign import Campaign, Settings
from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.dice import Roller
from rules.core.health import Harm, die, get_up, with_progress
from rules.core.refusal import Refusal, raise_if
from rules.core.time import spoken_deadline
from rules.dying.rule import Attempt, Damaged, Rule, Verdict, has_no_chance, roll_a_save
from rules.parsing.fields import Whole, in_a_file


@dataclass(frozen=True, kw_only=True)
class Countdown:
    rounds: Annotated[Whole, in_a_file(1, limits.NUMBER)] = 1
    last_rolled: Annotated[Whole, in_a_file(0, 10**12)] | None = None  # the round, counting the drop's as 0
    stopped: bool = False


class Timer(Rule[Countdown]):
    name = "timer"
    summary = "a few rounds to live, and a natural 20 to get up"
    Progress = Countdown
    roll_kind = "save"
    roll_label = "Death save"
    options = ("advantage",)

    def drop(self, character: Character, harm: Harm, settings: Settings) -> Damaged:
        down = super().drop(character, harm, settings)
        if has_no_chance(character, settings):
            return down
        note_defaults(character, harm.roller, character.game.hardiness)
        d4, bonus = harm.roller.die(4, "rounds to live"), character.hardiness_modifier
        working = f"Rounds to live: {d4}" + (f", {bonus:+} modifier" if bonus else "")
        return Damaged(with_progress(down.character, Countdown(rounds=max(1, d4.face + bonus))), (working,))

    def next_event(self, character: Character) -> tuple[int, str] | None:
        countdown = self.progress(character)
        dies_at = character.fallen.at + countdown.rounds * character.game.round
        return None if countdown.stopped else (dies_at, "dies, unless bandaged or healed")

    def time_is_up(self, character: Character) -> Character:
        return die(
            character, character.fallen.at + self.progress(character).rounds * character.game.round, "ran out of time"
        )

    def bandage(self, character: Character, now: int, roller: Roller) -> Character:
        raise_if(super().why_not_rolled(character, now))
        return with_progress(character, Countdown(stopped=True))

    def after_a_rest(self, character: Character) -> Character:
        return get_up(character)

    def is_dying(self, character: Character) -> bool:
        return character.state == "down" and not self.progress(character).stopped

    def why_not_rolled(self, character: Character, now: int) -> Refusal | None:
        if self.is_dying(character) and _round(character, now) == self.progress(character).last_rolled:
            return Refusal(f"{character.name}'s next roll comes in the next round. A GM presses Next round.")
        return super().why_not_rolled(character, now)

    def roll(self, character: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        d20, rolled = roll_a_save(character, attempt, roller)
        working = [f"{rolled}, needing a natural 20"]
        if d20.face == 20:
            return Verdict(get_up(character), "is back up on a natural 20", working)
        this_round = _round(character, character.own_time(campaign.clock, character.fallen.at))
        return Verdict(
            with_progress(character, replace(self.progress(character), last_rolled=this_round)), "stays down", working
        )

    def prospects(self, character: Character, now: int) -> str:
        due = self.next_event(character)
        if due is None:
            return "Stable: wakes with a rest, unless healed first."
        return f"Dead in {spoken_deadline(due[0] - now, character.game.round)}, unless bandaged or healed."


def _round(character: Character, now: int) -> int:
    return (now - character.fallen.at) // character.game.round
