"""What a wound leaves behind."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from rules.core.changes import (
    AttackOnFoe,
    Change,
    Condition,
    RollChange,
    ScoreChange,
    WithAmount,
    amount_of,
    does_nothing,
    is_a_harm,
)
from rules.core.rolls import ALL_ACTIONS
from rules.core.time import TURN

CountedRests = Literal["days of rest", "long rests"]
Ending = Literal["healed", "treated", "never", "daily", "rested", "short rest", "cured", CountedRests]

CONDITIONS = (
    *("unconscious", "paralyzed", "in_pain", "groggy", "bleeding", "disoriented", "disturbed", "disabled"),
    *("blinded", "deafened", "diseased", "frightened", "poisoned", "prone", "stunned", "lost"),
)
HELPLESS = ("unconscious", "paralyzed", "stunned")
LOST = "lost"  # of its effect's part
CONCENTRATING = "concentrating"
DEAD = "dead"  # written like a condition, but it kills: at once, or when the time of its effect runs out

GROGGY = "groggy"
GROGGY_PENALTY = RollChange(ALL_ACTIONS, -4)
BLEEDING = "bleeding"
BLEED_EVERY = TURN
BLEED_LOSS = "1d6"

# These are written where a score would be. They have no base of their own.
ATTACK = "attack"
MAX_HP = "max_hp"


Due = Literal["bleeds", "kills", "ends"]  # what time alone can make an effect do, in the order of one moment


@dataclass(frozen=True, kw_only=True, slots=True)
class Effect:
    """One lasting thing. Its amounts were rolled once, and no base score is ever rewritten by it."""

    id: int = 0  # given when a character gains it, and never used again on them
    label: str
    until: Ending | int
    changes: tuple[Change, ...] = ()
    since: int = 0
    cause: str | None = None
    part: str | None = None
    note: str | None = None
    foe: str | None = None  # whom a change to attack is against
    loss: str | None = None  # what a bleed costs each time
    every: int | None = None  # the seconds between its losses, if not the usual
    then: str | None = None  # the condition that follows when this one's time runs out
    rest_days: int = 0  # still to be rested, where it ends after days of rest
    long_rests: int = 0  # still to be taken, where it ends after those
    paused: bool = False  # its time stands still until the fight ends
    cures: tuple[str, ...] = ()  # its own, in the user's words. A game has more

    @property
    def rests_left(self) -> int:
        return self.rest_days or self.long_rests

    @property
    def conditions(self) -> list[str]:
        return [change.name for change in self.changes if isinstance(change, Condition)]

    @property
    def score_changes(self) -> list[ScoreChange]:
        return [change for change in self.changes if isinstance(change, ScoreChange)]

    @property
    def is_against_a_foe(self) -> bool:
        return any(isinstance(change, AttackOnFoe) for change in self.changes)

    @property
    def bonus_against_foe(self) -> int:
        return sum(change.amount for change in self.changes if isinstance(change, AttackOnFoe))

    @property
    def permanent(self) -> bool:
        """A disturbed mind has no set end, but may mend."""
        return self.until == "never" and not self.gives("disturbed")

    @property
    def is_a_wound(self) -> bool:
        """It is a wound or a scar: it has a place on the body, or is more than a condition or a boon."""
        if self.part or not self.changes:
            return True
        return any(map(is_a_harm, self.changes))

    @property
    def is_a_scar(self) -> bool:
        return self.is_a_wound and self.permanent and not (self.gives(LOST) or self.is_against_a_foe)

    @property
    def is_only_concentration(self) -> bool:
        return self.changes == giving(CONCENTRATING)

    @property
    def is_countdown(self) -> bool:
        """It kills when the clock reaches its end."""
        return isinstance(self.until, int) and self.gives(DEAD)

    @property
    def kills_at_once(self) -> bool:
        return self.gives(DEAD) and not self.is_countdown

    def gives(self, condition: str) -> bool:
        return condition in self.conditions

    def is_like(self, other: "Effect") -> bool:
        """Say whether two effects differ in nothing but their ids, as two bones broken in one fall do."""
        return replace(self, id=other.id) == other

    def due(self, now: int) -> list[tuple[int, Due]]:
        """List what it will next do by time alone, and when."""
        coming: list[tuple[int, Due]] = []
        if isinstance(self.until, int):
            coming.append((self.until, "kills" if self.is_countdown else "ends"))
        if self.gives(BLEEDING):
            coming.append((self.next_bleed(now), "bleeds"))
        return coming

    def next_bleed(self, now: int) -> int:
        every = self.every or BLEED_EVERY
        return now + every - (now - self.since) % every

    def bandaged(self) -> "Effect | None":
        """Return what a bandage leaves of it, if anything."""
        if self.is_countdown:
            return None
        return self.without_condition(BLEEDING)

    def after_resting(self, days: int) -> "Effect | None":
        """Count some days of rest toward its end, or with 0, a long rest that is less than a day."""
        if self.until == "days of rest":
            return replace(self, rest_days=self.rest_days - days) if self.rest_days > days else None
        if self.until == "long rests":
            rests = days or 1
            return replace(self, long_rests=self.long_rests - rests) if self.long_rests > rests else None
        return None if self.until in ("rested", "short rest") else self

    def outlasts(self, other: "Effect") -> bool:
        """Say whether it is sure to end later than another."""
        if isinstance(self.until, int) and isinstance(other.until, int):
            return self.until > other.until
        if self.until == other.until:
            return self.rests_left > other.rests_left
        return self.until == "never" or (self.until == "cured" and other.until != "never")

    def renewed_by(self, new: "Effect") -> "Effect":
        """Give it the later of the two ends, and of each kind of change the stronger."""
        stronger: dict[Change, Change] = {}
        for change in sorted((*self.changes, *new.changes), key=lambda each: abs(amount_of(each))):
            stronger[replace(change, amount=0) if isinstance(change, WithAmount) else change] = change
        kept = tuple(dict.fromkeys(each for each in (*self.changes, *new.changes) if each in stronger.values()))
        cures = new.cures or self.cures
        return replace(self, changes=kept, until=self.until if self.outlasts(new) else new.until, cures=cures)

    def is_over(self, now: int) -> bool:
        return isinstance(self.until, int) and self.until <= now

    def touches(self, score: str) -> bool:
        return any(change.score == score for change in self.score_changes)

    def without_condition(self, condition: str) -> "Effect | None":
        """Return the rest of it, or None if that condition was all that it did."""
        if not self.gives(condition):
            return self
        return self.with_only(change for change in self.changes if change != Condition(condition))

    def with_only(self, changes: Iterable[Change]) -> "Effect | None":
        """Return it with these changes for its own, or None if none of them does anything."""
        left = tuple(change for change in changes if not does_nothing(change))
        return replace(self, changes=left) if left else None

    def later(self, seconds: int) -> "Effect":
        """Shift the effect's times forward by `seconds`."""
        until = self.until + seconds if isinstance(self.until, int) else self.until
        return replace(self, since=self.since + seconds, until=until)


def giving(condition: str) -> tuple[Change, ...]:
    """Make the changes of an effect that is one condition."""
    return (Condition(condition),)
