"""The DCC book's rule: a round a level to be healed, and then a roll under Luck."""

from rules.core.campaign import Campaign, Settings
from rules.core.changes import ScoreChange
from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.dice import Roller
from rules.core.effects import Effect
from rules.core.game import Game
from rules.core.health import Harm, die
from rules.core.refusal import Refusal
from rules.core.text import counted
from rules.dying.rule import Attempt, Damaged, Verdict
from rules.dying.searching import FAILED, Search, SearchedFor, come_round
from rules.games import title
from rules.tables.effects import afflict

_WEAKENED = ("strength", "agility", "stamina")


class BleedOut(SearchedFor[Search]):
    name = "bleed_out"
    summary = "a round a level to be healed, then a roll under Luck"
    Progress = Search

    def lacks(self, game: Game) -> list[str]:
        return [title(score) for score in ("luck", *_WEAKENED) if not game.resolve_score(score)]

    def drop(self, character: Character, harm: Harm, settings: Settings) -> Damaged:
        down = super().drop(character, harm, settings)
        return down if character.level else Damaged(die(down.character, harm.at, final=False))

    def why_not_healed(self, character: Character, now: int) -> str | None:
        if _rounds_left(character, now) < 0 or character.fallen.died_at is not None:
            return f"{character.name} has bled out, so healing is too late."
        return None

    def before_healing(self, character: Character, now: int) -> Character:
        return _weaken(character, "Scar from bleeding out", "stamina", now)

    def prospects(self, character: Character, now: int) -> str:
        if not self.why_not_healed(character, now):
            rounds = _rounds_left(character, now)
            more = f" or within {counted(rounds, 'more round')}" if rounds else ""
            return f"Bleeding out: heal them this round{more}."
        if self.progress(character).reached:
            return "The body is reached, and waits for its check."
        return f"Bled out: check the body {self.time_to_reach(character, now)}."

    def describe_roll(self, character: Character, campaign: Campaign) -> str:
        known = f" of {character.score('luck')}" if character.is_given("luck") else ""
        return f"a d20 at or under their Luck{known}"

    def roll(self, character: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        if attempt.modifier_there:
            raise Refusal("This check is a plain d20, at or under Luck. Give the die alone.")
        note_defaults(character, roller, "luck")
        now, luck = campaign.clock, character.score("luck")
        d20 = roller.die(20, "body check")
        working = [f"Luck check: {d20}, needing {luck} or less"]
        if d20.face > luck:
            return Verdict(die(character, now, FAILED), "is dead", working)
        d3 = roller.die(len(_WEAKENED), "ability")
        working.append(f"Ability lost: {d3}")
        weakened = _weaken(character, "Lasting injury", _WEAKENED[d3.face - 1], now)
        return Verdict(come_round(weakened, now), "survives", working)

    def quick_roll(self, nobody: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        d20 = roller.die(20, "body check")
        d3 = roller.die(len(_WEAKENED), "ability")
        lost = _WEAKENED[d3.face - 1].capitalize()
        remark = f"If so: 1 HP, groggy for an hour, and {lost} -1 for good."
        return Verdict(nobody, f"lives on a Luck of {d20.face} or more", [f"Luck check: {d20}; ability {d3}"], [remark])


def _rounds_left(character: Character, now: int) -> int:
    """Count the rounds left after this one. It is negative once it is too late."""
    return character.level - (now - character.fallen.at) // character.game.round


def _weaken(character: Character, label: str, score: str, now: int) -> Character:
    loss = Effect(
        label=label, changes=(ScoreChange(score, -1),), until="never", since=now, cause=character.fallen.cause
    )
    return afflict(character, loss)
