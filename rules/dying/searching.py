"""What the two DCC rules share: an hour to reach the body, and an hour of grogginess after."""

from dataclasses import dataclass, replace
from typing import TypeVar

from rules.core.character import Character
from rules.core.effects import Effect, giving
from rules.core.health import die, get_up, with_progress
from rules.core.refusal import Refusal, Remedy
from rules.core.time import HOUR, spoken_deadline, spoken_duration
from rules.dying.rule import Attempt, Rule

REACH_WITHIN = HOUR
GROGGY_FOR = HOUR
NEVER_REACHED = "never reached"
FAILED = "failed the body check"


@dataclass(frozen=True, kw_only=True)
class Search:
    reached: bool = False


S = TypeVar("S", bound=Search)


class SearchedFor(Rule[S]):
    """A rule under which the body must be reached before its check."""

    roll_kind = "check"
    roll_label = "Check the body"

    def why_not_rolled(self, character: Character, now: int) -> Refusal | None:
        if not character.fallen.checked:
            return None
        return Refusal(
            f"{character.name}'s body was already checked or is past any check, and they are dead.", Remedy.REVIVE
        )

    def reach(self, character: Character, attempt: Attempt) -> Character:
        """Mark the body reached. It then waits for its check however long that takes."""
        state = "down" if self.late_check_revives(character) else character.state
        return with_progress(replace(character, state=state), replace(self.progress(character), reached=True))

    def late_check_revives(self, character: Character) -> bool:
        """Return True if a GM's late body check may bring this dead character back to `down`."""
        return character.form == "living" and character.role != "foe"

    def next_event(self, character: Character) -> tuple[int, str] | None:
        downfall = character.fallen
        if self.progress(character).reached or downfall.fight_ended is None:
            return None
        # The hour includes its last second.
        return downfall.fight_ended + REACH_WITHIN + 1, "dies, unless the body is reached"

    def time_is_up(self, character: Character) -> Character:
        fight_ended = character.fallen.fight_ended or 0
        return die(character, fight_ended + REACH_WITHIN, NEVER_REACHED, final=False)

    def time_to_reach(self, character: Character, now: int) -> str:
        """Say how long is left, like `within 40 minutes`."""
        fight_ended = character.fallen.fight_ended
        if fight_ended is None:
            return f"within {spoken_duration(REACH_WITHIN)} of the fight's end"
        return f"within {spoken_deadline(fight_ended + REACH_WITHIN - now, character.game.round)}"


def is_unreached(character: Character) -> bool:
    """Return True for a fallen character whose rule waits for someone to get to the body."""
    progress = character.fallen.progress
    return isinstance(progress, Search) and not progress.reached


def come_round(character: Character, now: int) -> Character:
    """Bring a survivor back at 1 HP, groggy."""
    groggy = Effect(
        label="Groggy",
        changes=giving("groggy"),
        since=now,
        until=now + GROGGY_FOR,
        cause="the body check",
        paused=character.fallen.fight_ended is None,
    )
    return get_up(character.with_effect(groggy))
