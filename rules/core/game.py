"""A game, as a value. Each field is a key of a game's file."""

import re
from bisect import bisect_left
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from pydantic import Field

from rules.core import limits
from rules.core.effects import CONCENTRATING, CONDITIONS, HELPLESS
from rules.core.rolls import COMMON_ROLLS, Roll
from rules.core.text import key
from rules.core.time import ROUND

Form = Literal["living", "ghost", "undead"]
OwnRule = Literal["rising", "bleeding", "shock"]

Positive = Annotated[int, Field(ge=1)]
NotNegative = Annotated[int, Field(ge=0)]

AVERAGE_ABILITY = 10
_JOINERS = re.compile("[_.-]")


def spelling(word: str) -> str:
    """Normalise a score's name, so that two ways of typing it compare equal."""
    return _JOINERS.sub("", key(word))


@dataclass(frozen=True, kw_only=True)
class TrackLevel:
    """What one level of a track, such as exhaustion, does. The levels add up."""

    says: str | None = None  # what the table must apply
    adds: Mapping[str, int] = field(default_factory=dict)  # to scores or rolls
    halves: tuple[str, ...] = ()
    zeroes: tuple[str, ...] = ()
    disadvantage_on: tuple[str, ...] = ()
    kills: bool = False


@dataclass(frozen=True, kw_only=True)
class Score:
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    default: int = AVERAGE_ABILITY
    lowest: int = 0
    highest: int = limits.SCORE
    vital: bool = True  # flagged when it reaches 0
    at_zero: str | None = None  # the condition that it then gives, or `dead`
    always_set: bool = False  # a bonus, whose sign in an edit is no change
    soaks: bool = False  # comes off damage
    on_sheets: bool = True  # false where a sheet means something else by its name
    rest_lowers: NotNegative = 0
    revival_lowers: bool = False  # by one, whatever its level
    levels: tuple[TrackLevel, ...] = field(default=(), hash=False)

    @property
    def signed(self) -> bool:
        """It can be negative."""
        return self.lowest < 0

    @property
    def has_a_range(self) -> bool:
        return (self.lowest, self.highest) != (0, limits.SCORE)

    @property
    def short_title(self) -> str:
        """`Str`, as on a sheet."""
        if len(self.title) <= 4 or " " in self.title or not self.aliases:
            return self.title
        return self.aliases[0].capitalize()


@dataclass(frozen=True, kw_only=True)
class Modifiers:
    """How a score gives a modifier: by bands, or one for `every` so many points from the average."""

    band_tops: tuple[int, ...] = ()
    every: NotNegative = 0
    most: Positive = limits.SCORE  # either way

    def of(self, score: int) -> int:
        if self.every:
            return max(-self.most, min(self.most, (score - AVERAGE_ABILITY) // self.every))
        return bisect_left(self.band_tops, score) - bisect_left(self.band_tops, AVERAGE_ABILITY)

    def score_for(self, modifier: int) -> int:
        """Return the lowest score that gives a modifier, and at least 1. It is not for bands."""
        return max(1, AVERAGE_ABILITY + self.every * modifier)


# What a 5e or Shadowdark file means by a modifier, whichever game it is brought into.
FIFTH_EDITION_MODIFIERS = Modifiers(every=2)


@dataclass(frozen=True, kw_only=True)
class CharacterClass:
    hit_die: Positive
    luck_dice: tuple[Positive, ...] = ()  # the die that a point of Luck buys, at each level from 1
    luck_worth: Positive = 1
    lends_luck: bool = False
    regains_luck: bool = False


@dataclass(frozen=True, kw_only=True)
class ShortRest:
    minutes: Positive
    restores_hp: bool = False


@dataclass(frozen=True, kw_only=True)
class HitDice:
    """For a game that counts the hit dice that are spent."""

    least_each: NotNegative  # that one die heals
    percent_back: Positive  # of the level, at a day's rest; rounded down, and at least one die


@dataclass(frozen=True, kw_only=True)
class Concentration:
    least_dc: Positive
    most_dc: Positive | None = None

    def dc(self, damage: int) -> int:
        dc = max(self.least_dc, damage // 2)
        return min(dc, self.most_dc or dc)


@dataclass(frozen=True, kw_only=True)
class Rest:
    """The HP that a day gives back: a number, `full`, or a score's name."""

    hp: NotNegative | str = 1
    hp_in_bed: Positive | None = None
    hours: Positive | None = None  # of a rest with no days given, where that is less than a day
    hours_apart: Positive | None = None  # from the end of one such rest to the end of the next
    not_while: tuple[str, ...] = ()  # the conditions under which it gives back no HP and no score


@dataclass(frozen=True, kw_only=True)
class Endings:
    """When an effect ends, unless that is given. Each is written as `until` is."""

    scores: str = "cured"  # for one that only changes scores or max HP, and has no part
    other: str = "cured"
    conditions: Mapping[str, str] = field(default_factory=dict)  # for one that gives a condition that has its own
    ability_damage: str | None = None  # where that is not as `scores`


@dataclass(frozen=True, kw_only=True)
class Cure:
    """A game's own cure, such as a spell. One use ends one of the things that it lists."""

    conditions: tuple[str, ...] = ()
    scores: tuple[str, ...] = ()  # all that lowers one of these
    one_effect_of: tuple[str, ...] = ()  # those conditions and scores of which it ends only one effect's share
    levels_of: tuple[str, ...] = ()  # a level of a track
    labels: tuple[str, ...] = ()  # an effect with one of these words in its label
    lost_parts: bool = False  # every effect with one
    spares_permanent: bool = False


@dataclass(frozen=True, kw_only=True)
class Falls:
    feet_per_die: Positive = 10
    most_dice: Positive | None = None
    book_feet_per_die: Positive | None = None  # offered, with broken bones, where the default is a house rule's


@dataclass(frozen=True, kw_only=True)
class Peasant:
    """How a level 0 character is rolled."""

    dice: Positive  # for each ability
    sides: Positive
    hit_die: Positive


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    name: str
    title: str
    at_zero: str
    round: Positive = ROUND  # in seconds
    tracks_hp: bool = True  # a campaign's `track_hp` setting plays the game with this changed
    abilities: tuple[Score, ...] = ()  # every sheet has these; bare numbers fill them in order, then the extras
    extras: tuple[Score, ...] = ()
    gm_names_scores: bool = False
    stand_ins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    modifiers: Modifiers | None = None
    hardiness: str | None = None  # the ability whose modifier adds to rolled HP
    hit_dice_add_hardiness: bool = False
    levels_add_hardiness: bool = True
    max_hp_follows_hardiness: bool = False  # by the change in its modifier, for each level
    rolls: Mapping[str, Roll] = field(default_factory=dict)  # its own, and what it adds to those of every game
    ability_rolls: tuple[Literal["checks", "saves"], ...] = ("checks",)  # of which each ability has its own
    modifiers_move_ability_rolls: bool = False  # a changed modifier is shown as `Strength rolls -2`
    dice_chain: tuple[Positive, ...] = ()
    classes: Mapping[str, CharacterClass] = field(default_factory=dict)
    ancestries: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by a word in the class or occupation
    first_level: NotNegative = 0
    xp_levels: tuple[int, ...] = ()  # the XP needed for each level from 1
    xp_resets: bool = False  # to 0, at each level
    peasant: Peasant | None = None
    spellburn: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()  # beyond those of every game
    helpless: tuple[str, ...] = ()  # those of them that stop a character acting
    condition_defenses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    condition_zeroes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a score, to what makes it 0
    endings: Endings = field(default_factory=Endings)
    timed_effects_renew: bool = False  # one that is given again does not stack, as a spell does not with itself
    least_rolled_damage: NotNegative = 0
    plus_keeps_highest: bool = False  # of the dice in an amount of damage like `d8+d8`
    cures: Mapping[str, Cure] = field(default_factory=dict)
    faints_at_percent: Annotated[int, Field(ge=0, lt=100)] = 0
    bloodied_at_percent: Annotated[int, Field(ge=0, lt=100)] = 0
    dies_at_no_max_hp: bool = False
    reminds_of_prone: bool = False
    concentration: Concentration | None = None
    hit_dice: HitDice | None = None
    rest: Rest = Rest()
    short_rest: ShortRest | None = None
    falls: Falls = Falls()
    injury_table: str = "lingering"  # of a new campaign
    default_table: str | None = None  # rolled by itself, in place of the campaign's injury table
    default_return: Form = "living"
    imports: tuple[str, ...] = ()  # the other tools whose characters are for this game
    stat_blocks: tuple[str, ...] = ()  # the formats of monster that it reads
    own_rules: tuple[OwnRule, ...] = ()  # the rest are borrowed: they wait for a GM to call them

    @cached_property
    def scores(self) -> dict[str, Score]:
        return {score.name: score for score in (*self.abilities, *self.extras)}

    @cached_property
    def spellings(self) -> dict[str, Score]:
        """Each way of typing a score. A whole name outranks another score's abbreviation."""
        scores = self.scores.values()
        short = {spelling(alias): score for score in scores for alias in score.aliases}
        return short | {spelling(score.name): score for score in scores}

    @cached_property
    def every_condition(self) -> tuple[str, ...]:
        return (*CONDITIONS, *self.conditions, *([CONCENTRATING] if self.concentration else []))

    @cached_property
    def tracks(self) -> list[Score]:
        """The scores whose levels do something."""
        return [score for score in self.scores.values() if score.levels]

    @cached_property
    def every_roll(self) -> dict[str, Roll]:
        """The rolls of every game, then its own, then each ability's, like `strength checks`."""
        every = dict(COMMON_ROLLS)
        for name, own in self.rolls.items():
            common = every.get(name, own)
            every[name] = replace(own, part_of=common.part_of, aliases=(*common.aliases, *own.aliases))
        for kind in self.ability_rolls:
            every |= {f"{ability.name} {kind}": Roll(part_of=kind) for ability in self.abilities}
        return every

    def rolls_over(self, roll: str) -> list[str]:
        """List a roll and all that it is part of: `melee`, `attacks`, `all actions`, `all rolls`."""
        part_of = self.every_roll[roll].part_of
        return [roll, *self.rolls_over(part_of)] if part_of else [roll]

    def stops_action(self, condition: str) -> bool:
        return condition in HELPLESS or condition in self.helpless

    def resolve_score(self, score: str) -> str | None:
        """Return this game's name for a score: the score itself, else its stand-in, else None."""
        for name in (score, *self.stand_ins.get(score, ())):
            if name in self.scores:
                return name
        return None

    def default_scores(self, description: str = "") -> dict[str, int]:
        """Return the scores of a character of whom only the class and occupation are known."""
        scores = {name: score.default for name, score in self.scores.items()}
        for word, theirs in self.ancestries.items():
            if word in description.lower():
                scores |= theirs
        return scores

    def not_among(self, given: Container[str]) -> tuple[str, ...]:
        """List the scores that would be a guess without being given: the abilities, and speed."""
        guessed = (each for each in self.scores.values() if each in self.abilities or each.default)
        return tuple(each.name for each in guessed if each.name not in given)

    def modifier(self, score: int) -> int:
        return self.modifiers.of(score) if self.modifiers else 0


@lru_cache(maxsize=64)
def tracking_hp(game: Game, tracks_hp: bool) -> Game:
    return game if game.tracks_hp == tracks_hp else replace(game, tracks_hp=tracks_hp)
