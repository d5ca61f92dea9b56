"""What a rule at 0 HP answers. Most answers have a default, so a rule states only where it differs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Literal, TypeVar

from rules.core.campaign import Campaign, Settings
from rules.core.character import Character, Downfall
from rules.core.dice import Die, Roller
from rules.core.game import Game, Score
from rules.core.health import Harm, go_down
from rules.core.refusal import Refusal, Remedy
from rules.core.to_rolls import advantage_on_death_saves
from rules.tables.injuries import TableRoll

P = TypeVar("P")

RollKind = Literal["check", "save"]  # one roll that settles a drop, or one in each round
Fate = Literal["survived", "counting_down", "undecided", "down", "dead"]


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """The options that a roll was called with."""

    dc: int | None = None
    modifier: int | None = None
    luck: int | None = None
    advantage: bool = False
    secret: bool = False
    rolled_elsewhere: bool = False  # so its one entered die is final
    modifier_there: int | None = None  # which takes the place of ours


@dataclass(frozen=True)
class Verdict:
    """What came of a roll."""

    character: Character
    headline: str  # follows the character's name: `survives`
    working: list[str]  # the dice and the sum
    remarks: list[str] = field(default_factory=list)
    wounds: TableRoll | None = None

    @property
    def outcome(self) -> Fate:
        if self.character.state != "alive":
            return self.character.state
        if self.wounds and self.wounds.undecided:
            return "undecided"
        return "counting_down" if self.wounds and self.wounds.counts_down else "survived"


@dataclass(frozen=True)
class Damaged:
    """A character after a loss of HP, and what the rule at 0 HP rolled because of it."""

    character: Character
    working: tuple[str, ...] = ()


@dataclass(frozen=True)
class NoProgress:
    """For a rule with nothing to remember."""


class Rule(ABC, Generic[P]):
    name: ClassVar[str]
    summary: ClassVar[str]
    Progress: type[P]  # a frozen dataclass with defaults; times in it count from the drop

    roll_kind: ClassVar[RollKind | None]  # None where the rule's only roll comes with the blow
    roll_label: ClassVar[str]
    options: ClassVar[tuple[str, ...]] = ()  # which of dc, modifier, luck and advantage the roll takes

    rolls_a_d20: ClassVar[bool] = True
    kills_at_once: ClassVar[bool] = False
    can_be_hurt: ClassVar[bool] = False  # a character who is down
    rolls_an_injury: ClassVar[bool] = False  # on the campaign's table
    needs_hp: ClassVar[str | None] = None  # why it cannot be played with HP kept elsewhere
    left_to_the_table: ClassVar[str | None] = None  # what it cannot judge with HP kept elsewhere

    @property
    def remedy(self) -> Remedy:
        """What to do about a character at 0 HP."""
        if self.kills_at_once:
            return Remedy.REVIVE
        return {"check": Remedy.CHECK_THE_BODY, "save": Remedy.ROLL_A_SAVE, None: Remedy.BANDAGE}[self.roll_kind]

    def progress(self, character: Character) -> P:
        progress = character.fallen.progress
        assert isinstance(progress, self.Progress)
        return progress

    def lacks(self, game: Game) -> list[str]:
        """Name what a game would need for this rule."""
        return []

    def body_score(self, game: Game) -> Score | None:
        """Return the score that takes damage past 0 HP. With one, a character stands at 0 HP, and dies when it is 0."""
        return None

    def knock_down(self, character: Character, at: int, cause: str, foe: str | None = None) -> Character:
        """Put a standing character down under this rule, with no roll."""
        return go_down(character, Downfall(at=at, rule=self.name, progress=self.Progress(), cause=cause, foe=foe))

    def drop(self, character: Character, harm: Harm, settings: Settings) -> Damaged:
        """Say what becomes of a standing character whom a blow leaves at 0 HP."""
        return Damaged(self.knock_down(character, harm.at, harm.cause, harm.foe))

    def hurt(self, character: Character, points: int, harm: Harm) -> Character:
        """Apply damage to a character who is down, where `can_be_hurt` allows any."""
        return character

    def why_not_healed(self, character: Character, now: int) -> str | None:
        return None

    def before_healing(self, character: Character, now: int) -> Character:
        """Apply whatever it costs to be healed while down."""
        return character

    def bandage(self, character: Character, now: int, roller: Roller) -> Character:
        raise Refusal(f"{character.name} is down, and a bandage will not help.", self.remedy)

    def next_event(self, character: Character) -> tuple[int, str] | None:
        """Say when time alone next changes a character who is down, and what happens then."""
        return None

    def time_is_up(self, character: Character) -> Character:
        """Apply what `next_event` foretold."""
        return character

    def is_dying(self, character: Character) -> bool:
        """Return True while the character's fate is open. Until it is settled, nobody rests."""
        return character.state == "down"

    def after_a_rest(self, character: Character) -> Character:
        """Apply what a rest does for a character who is down, and not dying."""
        return character

    def why_not_rolled(self, character: Character, now: int) -> Refusal | None:
        """Say why the roll cannot be made now."""
        if character.state == "dead":
            return Refusal(f"{character.name} is dead.", Remedy.REVIVE)
        return None if self.is_dying(character) else Refusal(f"{character.name} is stable already.", Remedy.HEAL)

    def reach(self, character: Character, attempt: Attempt) -> Character:
        """Record that someone has got to the body, under a rule that waits for that."""
        return character

    def describe_roll(self, character: Character, campaign: Campaign) -> str | None:
        """Describe the roll that a reached body must make, under a rule that waits for it to be reached."""
        return None

    @abstractmethod
    def roll(self, character: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        """Make the rule's roll."""

    def quick_roll(self, nobody: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        """Make the roll for an average stranger who has just dropped."""
        return self.roll(nobody, attempt, campaign, roller)

    @abstractmethod
    def prospects(self, character: Character, now: int) -> str:
        """Say what can still be done for a character who is down."""

    def as_players_know(self, character: Character) -> Character:
        """Take the results of secret rolls out of a character's progress."""
        return character


def has_no_chance(character: Character, settings: Settings) -> bool:
    """Return True for a character who is dead where anyone else would be down."""
    return character.form != "living" or character.role == "foe" or (settings.funnel and not character.level)


def roll_a_save(character: Character, attempt: Attempt, roller: Roller) -> tuple[Die, str]:
    """Roll a d20, or two where advantage and disadvantage do not cancel. Return the one kept, and the working."""
    edge = advantage_on_death_saves(character, is_given=attempt.advantage)
    if attempt.rolled_elsewhere:
        die = roller.die(20, "death save")
        unused = f", as rolled, though they have {'advantage' if edge > 0 else 'disadvantage'} here" if edge else ""
        return die, f"Death save: {die}{unused}"
    dice = [roller.die(20, "death save") for _ in range(1 + abs(edge))]
    kept = max(dice, key=lambda die: edge * die.face)
    how = f" with {'advantage' if edge > 0 else 'disadvantage'} (of {dice[0].face} and {dice[1].face})" if edge else ""
    return kept, f"Death save: {kept}{how}"
