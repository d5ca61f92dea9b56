"""A character: base values and effects, and all that is derived from them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Literal

from rules.core import limits
from rules.core.body import has_no_eyes
from rules.core.changes import Defense, ScoreChange, WithAmount
from rules.core.effects import BLEEDING, DEAD, LOST, MAX_HP, Effect
from rules.core.game import CharacterClass, Form, Game, Score, TrackLevel
from rules.core.names import foe_key
from rules.core.refusal import Refusal
from rules.core.text import key

State = Literal["alive", "down", "dead"]
Role = Literal["hero", "hireling", "away", "foe"]
Path = Literal["stay", "wander", "move_on"]

UNKNOWN_FOE = "an unknown foe"


@dataclass(frozen=True, kw_only=True, slots=True)
class Downfall:
    """A drop to 0 HP and what has come of it so far."""

    at: int
    rule: str  # the rule at 0 HP that it falls under
    progress: object  # that rule's own record, which `Rule.progress` gives its type
    cause: str = "unknown causes"
    foe: str | None = None
    fight_ended: int | None = None
    checked: bool = False  # no roll can follow
    died_at: int | None = None
    died_of: str | None = None  # for a death that came after the blow
    last_words: str | None = None
    path: Path | None = None
    tried_rising: bool = False

    def later(self, seconds: int) -> "Downfall":
        fight_ended = None if self.fight_ended is None else self.fight_ended + seconds
        died_at = None if self.died_at is None else self.died_at + seconds
        return replace(self, at=self.at + seconds, fight_ended=fight_ended, died_at=died_at)


@dataclass(frozen=True, slots=True)
class Blow:
    """The HP that a blow took, and its damage past 0 HP, and the type that dealt most of it."""

    damage: int
    excess: int
    damage_type: str | None = None
    # Where HP is kept elsewhere, these wait for the table to say that the blow dropped them.
    cause: str | None = None
    foe: str | None = None


@dataclass(frozen=True, slots=True)
class Shift:
    """How far a number has moved from one that we were not given."""

    amount: int = 0
    halvings: int = 0


@dataclass(frozen=True, kw_only=True)
class Character:
    id: int = 0
    game: Game = field(compare=False, repr=False)
    name: str
    player: str | None = None
    player_name: str | None = None  # as an import gave it, for use until the player is seen
    role: Role = "hero"
    class_name: str | None = None
    occupation: str | None = None
    level: int = 0
    hp: int
    max_hp: int | None  # before effects. With none, `hp` says only whether they are at 0
    temp_hp: int = 0
    state: State = "alive"
    form: Form = "living"
    base: Mapping[str, int] = field(default_factory=dict)
    not_given: tuple[str, ...] = ()  # the scores whose base began as a default
    luck_spent: int = 0
    hit_dice_spent: int = 0
    defenses: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    last_effect_id: int = field(default=0, compare=False, repr=False)  # undo leaves it, so that no id is used again
    last_blow: Blow | None = None
    downfall: Downfall | None = None  # set exactly while down or dead
    drops: int = 0  # how many times they have fallen to 0 HP
    deaths_as_spirit: int = 0
    away_since: int | None = None  # when their clock stopped
    rested_at: int | None = None  # when their last long rest ended, in a game that keeps those apart
    origin: str | None = None  # a digest of the imported sheet, so that it is never imported twice

    @property
    def fallen(self) -> Downfall:
        """The downfall of a character who must be down or dead."""
        if self.downfall is None:
            how = f", at {self.hp} of {self.full_hp} HP" if self.counts_hp else ""
            raise Refusal(f"{self.name} is alive{how}. This is only for the fallen.")
        return self.downfall

    @property
    def counts_hp(self) -> bool:
        """Their HP is kept here. Otherwise it is never shown, and no blow or heal moves it."""
        return self.max_hp is not None and (self.game.tracks_hp or self.role == "foe")

    @property
    def is_at_full_hp(self) -> bool:
        return self.counts_hp and self.hp == self.full_hp

    def is_given(self, score: str) -> bool:
        """Say whether we were told a score. Where HP is tracked, the game's usual speed stands as told."""
        return score not in self.not_given or (self.game.tracks_hp and self.game.scores[score] in self.game.extras)

    @property
    def has_a_level(self) -> bool:
        """Their level is more than a guess."""
        return self.game.tracks_hp or bool(self.class_name) or self.level != self.game.first_level

    def shift(self, name: str) -> Shift:
        """Add up what effects and tracks do to a score, or to max HP."""
        changes = [change for _, change in self.changes.get(name, ())]
        amount = sum(each.amount for each in changes) + sum(each.adds.get(name, 0) for each in self.track_levels)
        halvings = sum(each.halves for each in changes) + sum(name in each.halves for each in self.track_levels)
        hardiness = self.game.hardiness
        if name == MAX_HP and hardiness and self.is_given(hardiness) and self.has_a_level:
            amount += self._max_hp_at(self.hardiness_modifier) - self._max_hp_or_most
        return Shift(amount, halvings)

    @property
    def in_party(self) -> bool:
        return self.role in ("hero", "hireling")

    @property
    def class_names(self) -> list[str]:
        """The classes of the game that they have, which count from level 1."""
        if not self.class_name or self.level < 1:
            return []
        words = self.class_name.replace("/", " ").split()
        return [name for name in self.game.classes if name in words]

    @property
    def classes(self) -> list[CharacterClass]:
        return [self.game.classes[name] for name in self.class_names]

    @cached_property
    def changes(self) -> dict[str, list[tuple[Effect, ScoreChange]]]:
        """All that changes each score. Being disoriented halves Agility, once."""
        found: dict[str, list[tuple[Effect, ScoreChange]]] = {}
        for effect in self.effects:
            for change in effect.score_changes:
                found.setdefault(change.score, []).append((effect, change))
        dazed, agility = self.effect_with("disoriented"), self.game.resolve_score("agility")
        if dazed and agility:
            found.setdefault(agility, []).append((dazed, ScoreChange(agility, halves=True)))
        return found

    @cached_property
    def track_levels(self) -> list[TrackLevel]:
        """Every level that they have reached of a track, such as exhaustion."""
        return [
            level
            for track in self.game.tracks
            for level in track.levels[: max(0, self.changed_by_effects(track.name, self.base[track.name]))]
        ]

    def changed(self, name: str, base: int = 0) -> int:
        """Apply to a base value every amount that effects and tracks add, and then every halving."""
        return self._changed_by(name, base, self.track_levels)

    def changed_by_effects(self, name: str, base: int) -> int:
        return self._changed_by(name, base, [])

    def _changed_by(self, name: str, value: int, levels: list[TrackLevel]) -> int:
        halvings = 0
        for _, change in self.changes.get(name, ()):
            value += change.amount
            halvings += change.halves
        for level in levels:
            if name in level.zeroes:
                return 0
            value += level.adds.get(name, 0)
            halvings += name in level.halves
        return value // (1 << halvings)

    def score(self, wanted: str) -> int:
        """Return the current value of a score or of its stand-in, or 0 if there is neither."""
        name = self.game.resolve_score(wanted)
        if name is None:
            return 0
        score = self.game.scores[name]
        value = 0 if self.is_held_at_zero(name) else self.changed(name, self.base[name])
        if score.highest != limits.SCORE:  # which only limits what is typed
            value = min(value, score.highest)
        return max(score.lowest, value)

    def is_held_at_zero(self, name: str) -> bool:
        """Say whether a condition or a track makes a score 0, whatever it was. Anyone who is down is unconscious."""
        conditions = self.game.condition_zeroes.get(name, ())
        if any(map(self.effect_with, conditions)) or (self.state == "down" and "unconscious" in conditions):
            return True
        return any(name in level.zeroes for level in self.track_levels)

    @cached_property
    def spent_scores(self) -> list[Score]:
        """The scores that do something at 0, and are there. One that was never given may not be."""
        telling = (each for each in self.game.abilities if each.at_zero and self.is_given(each.name))
        return [each for each in telling if self.score(each.name) <= 0]

    @property
    def hardiness_modifier(self) -> int:
        return self.game.modifier(self.score(self.game.hardiness)) if self.game.hardiness else 0

    @property
    def current(self) -> dict[str, int]:
        return {name: self.score(name) for name in self.game.scores}

    @cached_property
    def full_hp(self) -> int:
        """Max HP after effects."""
        return 1 if self.max_hp is None else max(1, self._max_hp_changed)

    @property
    def _max_hp_changed(self) -> int:
        hardiness = self.game.hardiness
        follows = hardiness is not None and hardiness in self.changes
        return self.changed(MAX_HP, self._max_hp_at(self.hardiness_modifier) if follows else self._max_hp_or_most)

    @property
    def _max_hp_or_most(self) -> int:
        return limits.MAX_HP if self.max_hp is None else self.max_hp

    def _max_hp_at(self, modifier: int) -> int:
        """Work out max HP for another Constitution modifier, where it follows that. A level gives at least 1."""
        game, max_hp = self.game, self._max_hp_or_most
        if not (game.max_hp_follows_hardiness and game.hardiness) or self.role == "foe":
            return max_hp
        moved = max_hp + self.level * (modifier - game.modifier(self.base[game.hardiness]))
        return max(moved, min(max_hp, self.level), 1)

    @property
    def fatal_ailment(self) -> str | None:
        """What the character has that nobody in this game outlives."""
        for track in self.game.tracks:
            if any(level.kills for level in track.levels[: self.score(track.name)]):
                return track.title.lower()
        for score in self.spent_scores:
            if score.at_zero == DEAD:
                return f"the loss of all {score.title}"
        has_no_max_hp = self.game.dies_at_no_max_hp and self.counts_hp and self._max_hp_changed < 1
        return "the loss of all max HP" if has_no_max_hp else None

    @property
    def is_bloodied(self) -> bool:
        return self._is_down_to(self.game.bloodied_at_percent)

    @property
    def fainted(self) -> bool:
        """Unconscious from low HP alone."""
        return self._is_down_to(self.game.faints_at_percent)

    def _is_down_to(self, percent: int) -> bool:
        return bool(percent) and self.counts_hp and self.state == "alive" and 100 * self.hp <= percent * self.full_hp

    @cached_property
    def _given_conditions(self) -> dict[str, Effect]:
        """Map each condition that an effect gives to the first that does."""
        given: dict[str, Effect] = {}
        for effect in self.effects:
            for condition in effect.conditions:
                given.setdefault(condition, effect)
        return given

    @property
    def conditions(self) -> list[str]:
        held = {*self._given_conditions, *(score.at_zero for score in self.spent_scores)}
        if self.fainted:
            held.add("unconscious")
        if LOST in held and has_no_eyes(self.lost_parts):
            held.add("blinded")
        return [condition for condition in self.game.every_condition if condition in held]

    @property
    def every_defense(self) -> list[str]:
        """Their own defenses, and those that effects and conditions give."""
        held = list(self.defenses)
        for effect in self.effects:
            held += [change.name for change in effect.changes if isinstance(change, Defense)]
        for condition in self._given_conditions:
            held += self.game.condition_defenses.get(condition, ())
        return held

    @property
    def can_act(self) -> bool:
        return self.state == "alive" and not any(map(self.game.stops_action, self.conditions))

    @property
    def attack_bonuses(self) -> list[tuple[str, int]]:
        """The net bonus against each foe. No two unknown foes are taken for the same."""
        spellings: dict[str, str] = {}
        known: Counter[str] = Counter()
        unknown = []
        for effect in self.effects:
            amount = effect.bonus_against_foe
            if amount and effect.foe:
                known[spellings.setdefault(foe_key(effect.foe), effect.foe)] += amount
            elif amount:
                unknown.append((UNKNOWN_FOE, amount))
        return [*known.items(), *unknown]

    @property
    def dies_at(self) -> int | None:
        """When the first of their countdowns runs out."""
        return min(
            (each.until for each in self.effects if isinstance(each.until, int) and each.gives(DEAD)), default=None
        )

    @property
    def needs_a_bandage(self) -> bool:
        return any(effect.bandaged() is not effect for effect in self.effects)

    @property
    def lost_parts(self) -> list[str]:
        return list(dict.fromkeys(each.part for each in self.effects if each.part and each.gives(LOST)))

    def hit_by(self, damage_type: str | None) -> "Character":
        """Say what type the last blow was, where that has been given or asked for."""
        if damage_type is None:
            return self
        return replace(self, last_blow=replace(self.last_blow or Blow(0, 0), damage_type=damage_type.lower()))

    def effect_with(self, condition: str) -> Effect | None:
        return self._given_conditions.get(condition)

    def effect(self, id: int) -> Effect | None:
        """Find an effect by its id. It is None once that effect has ended."""
        return next((effect for effect in self.effects if effect.id == id), None)

    def with_effects(self, effects: Iterable[Effect]) -> "Character":
        """Give them these effects for their own, with an id for each that is new."""
        numbered, last_id = [], self.last_effect_id
        for effect in effects:
            if not effect.id:
                last_id += 1
                effect = replace(effect, id=last_id)
            numbered.append(effect)
        return replace(self, effects=tuple(numbered), last_effect_id=last_id)

    def with_each_effect(self, change: Callable[[Effect], Effect | None]) -> "Character":
        """Pass every effect through `change`, which returns None to end it."""
        kept = tuple(filter(None, map(change, self.effects)))
        return self if kept == self.effects else self.with_effects(kept)

    def with_changed(self, effect: Effect) -> "Character":
        """Put an effect in the place of the one that has its id."""
        return self.with_each_effect(lambda held: effect if held.id == effect.id else held)

    def without_effect(self, effect: Effect) -> "Character":
        return self.without(lambda held: held.id == effect.id)

    def with_effect(self, new: Effect) -> "Character":
        """Add an effect. Amounts stack, but a condition gained twice in one way is renewed, and the later end stays."""
        if self.effect(new.id):
            return self.with_changed(new)
        if self.game.timed_effects_renew and (held := next(filter(partial(_is_cast_again, new), self.effects), None)):
            after = self.with_changed(held.renewed_by(new))
            return self if after is self else after.with_hp_for(self)
        renewed = next((old for old in self.effects if _renews(new, old)), None)
        if renewed and renewed.outlasts(new):
            return self
        if renewed:
            return self.with_changed(replace(new, id=renewed.id))
        bearer = self.without_condition(BLEEDING) if new.gives(BLEEDING) else self  # there is one bleed at a time
        after = bearer.with_effects([*bearer.effects, new])
        if new.touches(MAX_HP) or new.touches(self.game.hardiness or MAX_HP):
            return after.with_hp_for(self)
        return after

    def with_hp_for(self, before: "Character") -> "Character":
        """Raise HP by as much as max HP has risen. For a character who is down, settling says what comes of that."""
        is_moved = self.state == "down" or (self.state == "alive" and self.counts_hp)
        gain = max(0, self._max_hp_changed - max(1, before._max_hp_changed)) if is_moved else 0
        return replace(self, hp=min(1, self.hp + gain) if self.max_hp is None else self.hp + gain)

    def without(self, ends: Callable[[Effect], bool]) -> "Character":
        kept = [effect for effect in self.effects if not ends(effect)]
        return self if len(kept) == len(self.effects) else self.with_effects(kept)

    def without_countdowns(self) -> "Character":
        return self.without(lambda effect: effect.is_countdown)

    def without_condition(self, condition: str) -> "Character":
        """End a condition. An effect that does more than that keeps the rest."""
        if not self.effect_with(condition):
            return self
        return self.with_each_effect(lambda effect: effect.without_condition(condition))

    def with_base(self, name: str, change: int) -> "Character":
        """Spend or gain for good, as with Luck and XP."""
        score = self.game.scores[name]
        value = max(score.lowest, min(score.highest, self.base[name] + change))
        after = replace(self, base={**self.base, name: value})
        if name != self.game.hardiness or self.max_hp is None:
            return after
        after = replace(after, max_hp=min(limits.MAX_HP, self._max_hp_at(self.game.modifier(value))))
        return after.with_hp_for(self)

    def later(self, seconds: int) -> "Character":
        """Shift every time on the character forward by `seconds`."""
        return replace(
            self,
            effects=tuple(effect.later(seconds) for effect in self.effects),
            downfall=self.downfall.later(seconds) if self.downfall else None,
            away_since=None if self.away_since is None else self.away_since + seconds,
            rested_at=None if self.rested_at is None else self.rested_at + seconds,
        )

    def own_time(self, now: int, since: int) -> int:
        """Return the clock for something of theirs that began at `since`. It stands still while they are away."""
        return now if self.away_since is None else max(since, self.away_since)


def _renews(new: Effect, old: Effect) -> bool:
    if (old.label, old.part, old.changes) != (new.label, new.part, new.changes):
        return False
    if not new.changes or any(isinstance(change, WithAmount) for change in new.changes):
        return False
    if new.is_countdown:  # a second bite buys no time
        return False
    both_timed = isinstance(old.until, int) and isinstance(new.until, int)
    return both_timed or old.until == new.until


def _is_cast_again(new: Effect, old: Effect) -> bool:
    if (key(old.label), old.part, old.foe) != (key(new.label), new.part, new.foe):
        return False
    are_timed = all(
        isinstance(each.until, int) and not (each.gives(DEAD) or each.gives(BLEEDING)) for each in (old, new)
    )
    return are_timed and len(old.renewed_by(new).changes) <= limits.CHANGES_AN_EFFECT
