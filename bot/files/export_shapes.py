"""What a character and settings must look like in an export, and the values that they stand for."""

from collections.abc import Callable
from dataclasses import MISSING, fields, replace
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from bot.files.exporting import NOT_EXPORTED, ROLLS_AS_SCORES
from migrations.schema_4 import never_given
from rules.core import limits
from rules.core.campaign import DEFAULT_DC, Settings
from rules.core.changes import (
    Advantage,
    AttackOnFoe,
    Change,
    Condition,
    Defense,
    DiceSteps,
    RollChange,
    ScoreChange,
    Words,
)
from rules.core.character import Blow, Character, Downfall, Role, State
from rules.core.defenses import DEFENSES
from rules.core.effects import ATTACK, DEAD, MAX_HP, Effect, Ending
from rules.core.game import Game
from rules.core.objects import Breakable
from rules.core.refusal import Refusal, raise_if
from rules.core.text import bounded, listed, quoted
from rules.dying import RULES, AnyRule, require_playable, why_hp_is_needed
from rules.parsing.amounts import tidy_rest_hp
from rules.parsing.changes import score_meant
from rules.parsing.defenses import parse_defenses
from rules.parsing.fields import FROM_A_FILE, Count, Difficulty, Label, Modifier, Moment, Name, Note, Whole, adapter
from rules.parsing.formulas import parse_formula
from rules.parsing.scores import checked_score

_Dice = Annotated[
    str,
    Field(max_length=limits.WRITTEN_OUT_AMOUNT_TEXT),
    AfterValidator(lambda text: str(parse_formula(text, 2 * limits.NUMBER))),
]
_Cure = Annotated[str, AfterValidator(lambda text: bounded("A cure", text, limits.CURE))]
_BOUNDED: dict[object, object] = {int: Count, int | None: Count | None, str: Label, str | None: Label | None}


class Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


S = TypeVar("S", bound=Shape)


def _with_fields_of(kind: Any, *left_out: str) -> Callable[[type[S]], type[S]]:
    """Give a shape each field of a dataclass that it does not declare itself, so that a plain field needs no line."""

    def extend(shape: type[S]) -> type[S]:
        plain: dict[str, Any] = {
            each.name: (_BOUNDED.get(each.type, each.type), ... if each.default is MISSING else each.default)
            for each in fields(kind)
            if each.name not in (*shape.model_fields, *left_out)
        }
        return create_model(shape.__name__, __base__=shape, **plain)

    return extend


def _values(shape: Shape, kind: Any, **converted: object) -> dict[str, Any]:
    """Take the values of a shape that are fields of a dataclass, with the converted ones in their place."""
    return {name: value for name, value in vars(shape).items() if name in kind.__dataclass_fields__} | converted


def _rule(name: str, game: Game) -> AnyRule:
    if name not in RULES:
        raise Refusal(f"{quoted(name)} is not a rule at 0 HP. They are {listed(RULES)}.")
    require_playable(RULES[name], game)
    return RULES[name]


def _condition(name: str, game: Game) -> str:
    if name not in game.every_condition:
        raise Refusal(f"{quoted(name)} is not a condition of this game.")
    return name


class ChangeShape(Shape):
    score: Name | None = None
    roll: Name | None = None
    amount: Modifier = 0
    halves: bool = False
    steps: Modifier | None = None
    condition: Name | None = None
    advantage: Name | None = None
    disadvantage: Name | None = None
    words: Label | None = None

    def changes(self, game: Game) -> list[Change]:
        found: list[Change] = []
        if self.score:
            found.append(self._to_a_score(self.score.lower(), game))
        if self.roll:
            found.append(self._to_a_roll(self.roll, game))
        if self.condition in DEFENSES:
            found.append(Defense(self.condition))
        elif self.condition:
            found.append(Condition(DEAD if self.condition == DEAD else _condition(self.condition, game)))
        if self.advantage:
            found.append(Advantage(self.advantage))
        if self.disadvantage:
            found.append(Advantage(self.disadvantage, is_disadvantage=True))
        if self.words:
            found.append(Words(self.words))
        return found

    def _to_a_score(self, name: str, game: Game) -> Change:
        if name == ATTACK:
            return AttackOnFoe(self.amount)
        if name in ROLLS_AS_SCORES and name not in game.scores:
            return RollChange(name, self.amount)
        score = score_meant(name, game)
        if score is None:
            raise Refusal(f"{quoted(name)} is not a score.")
        return ScoreChange(score, self.amount, self.halves)

    def _to_a_roll(self, name: str, game: Game) -> Change:
        if name not in game.every_roll:
            raise Refusal(f"{quoted(name)} is not a roll of this game.")
        return RollChange(name, self.amount) if self.steps is None else DiceSteps(name, self.steps)


@_with_fields_of(Effect, "id", "changes")
class EffectShape(ChangeShape):
    until: Ending | Moment
    since: Moment = 0
    part: Name | None = None
    more: Annotated[list[ChangeShape], Field(max_length=limits.CHANGES_AN_EFFECT, fail_fast=True)] = Field(
        default_factory=list
    )
    foe: Name | None = None
    loss: _Dice | None = None
    every: Annotated[Count, Field(ge=1)] | None = None
    then: Name | None = None
    note: Note | None = None
    rest_days: Annotated[Count, Field(le=limits.DAYS)] = 0
    long_rests: Annotated[Count, Field(le=limits.DAYS)] = 0
    cures: Annotated[tuple[_Cure, ...], Field(max_length=limits.CURES_AN_EFFECT, fail_fast=True)] = ()

    def effect(self, game: Game) -> Effect:
        changes = tuple(change for shape in (self, *self.more) for change in shape.changes(game))
        if self.then:
            _condition(self.then, game)
        return Effect(changes=changes, **_values(self, Effect))


@_with_fields_of(Downfall, "progress")
class DownfallShape(Shape):
    model_config = ConfigDict(extra="allow")  # its rule's progress

    at: Moment
    rule: Name | None = None
    foe: Name | None = None
    fight_ended: Moment | None = None
    died_at: Moment | None = None
    died_of: Note | None = None

    def downfall(self, game: Game, clock: int) -> Downfall:
        rule = _rule(self.rule or game.at_zero, game)
        progress = adapter(rule.Progress).validate_python(self.model_extra, context=FROM_A_FILE)
        downfall = Downfall(**_values(self, Downfall, rule=rule.name, progress=progress))
        if "fight_ended" not in self.model_fields_set and self.at != clock:  # the clock has moved since the drop
            return replace(downfall, fight_ended=self.at)
        return downfall


@_with_fields_of(Blow)
class BlowShape(Shape):
    pass


@_with_fields_of(Character, *NOT_EXPORTED)
class CharacterShape(Shape):
    name: Name
    player: Name | None = None
    role: Role = "hero"
    class_name: Annotated[Name | None, Field(alias="class")] = None
    occupation: Name | None = None
    level: Annotated[Count, Field(le=limits.LEVEL)] = 0
    hp: Count | None = None
    max_hp: Annotated[Whole, Field(ge=1, le=limits.MAX_HP)] | None = None
    not_given: Annotated[tuple[Name, ...], Field(max_length=limits.NAMED_SCORES, fail_fast=True)] | None = None
    temp_hp: Annotated[Count, Field(le=limits.MAX_HP)] = 0
    state: State = "alive"
    base: dict[str, Any] = Field(default_factory=dict)
    hit_dice_spent: Annotated[Count, Field(le=limits.LEVEL)] = 0
    defenses: Annotated[list[Name], Field(max_length=len(DEFENSES), fail_fast=True)] = Field(default_factory=list)
    effects: Annotated[list[EffectShape], Field(max_length=limits.IMPOSED_EFFECTS_EACH, fail_fast=True)] = Field(
        default_factory=list
    )
    last_blow: BlowShape | None = None
    downfall: DownfallShape | None = None
    drops: Annotated[Count, Field(le=limits.NUMBER)] = 0
    away_since: Moment | None = None
    rested_at: Moment | None = None
    origin: Name | None = None

    def character(self, game: Game, clock: int) -> Character:
        away_since = clock if self.away_since is None else self.away_since
        if (self.hp is None) != (self.max_hp is None):
            raise Refusal(f"{self.name} needs both hp and max_hp, or neither.")
        base = self._base(game)
        values = _values(
            self,
            Character,
            hp=int(self.state == "alive") if self.hp is None else self.hp,
            not_given=self._not_given(base, game),
            class_name=self.class_name.lower() if self.class_name else None,
            base=base,
            defenses=tuple(dict.fromkeys(each for text in self.defenses for each in parse_defenses(text))),
            effects=(),
            last_blow=Blow(**_values(self.last_blow, Blow)) if self.last_blow else None,
            downfall=self._downfall(game, clock),
            away_since=away_since if self.role == "away" else None,
        )
        character = Character(game=game, **values).with_effects(shape.effect(game) for shape in self.effects)
        _require_possible(character)
        return character

    def _base(self, game: Game) -> dict[str, int]:
        for ability in game.abilities:
            if ability.name not in self.base:
                raise Refusal(f"{self.name} has no base {ability.name}.")
        for name, value in self.base.items():
            if name not in game.scores or type(value) is not int:
                raise Refusal(f"{self.name}'s base {quoted(name)} must be a score of this game, and a whole number.")
            checked_score(game.scores[name], value)
        return game.default_scores(self.class_name or "") | self.base

    def _not_given(self, base: dict[str, int], game: Game) -> tuple[str, ...]:
        if self.not_given is None:  # an older export, whose defaults look like any other number
            return tuple(never_given(base, {each.name: each.default for each in game.abilities}))
        return game.not_among(game.scores.keys() - self.not_given)

    def _downfall(self, game: Game, clock: int) -> Downfall | None:
        if self.downfall:
            return self.downfall.downfall(game, clock)
        if self.state == "alive":
            return None
        return DownfallShape(at=clock, died_at=clock if self.state == "dead" else None).downfall(game, clock)


def _require_possible(character: Character) -> None:
    name, state, alive = character.name, character.state, character.state == "alive"
    most = max(character.full_hp, character.changed_by_effects(MAX_HP, character.max_hp or 0))  # as it once was
    if character.hp > max(most, character.max_hp or 0) or (character.hp and not alive):
        raise Refusal(f"{name} cannot be {state} with {character.hp} of {character.full_hp} hp.")
    if (alive and character.downfall) or (state == "down" and RULES[character.fallen.rule].kills_at_once):
        raise Refusal(f"{name}'s state, {state}, does not fit their ruleset or downfall.")
    if character.effect_with("bleeding") and not alive:
        raise Refusal(f"{name} cannot be bleeding at 0 hp.")
    if any(effect.kills_at_once for effect in character.effects) or (state == "dead" and character.effect_with(DEAD)):
        raise Refusal(f"{name} can hold the condition dead only as a countdown, while they live.")


@_with_fields_of(Settings)
class SettingsShape(Shape):
    at_zero: Name | None = None
    fall_feet: Annotated[Whole, Field(ge=1, le=limits.FALL_FEET)] | None = None
    dc: Difficulty = DEFAULT_DC
    injury_table: Name = "survival"
    rest_hp: Annotated[str, AfterValidator(tidy_rest_hp)] | None = None
    gm_role: Name | None = None

    def settings(self, game: Game) -> Settings:
        settings = replace(Settings.of(game), **self.model_dump(exclude_none=True))
        _rule(settings.at_zero, game)
        if not settings.track_hp:
            raise_if(why_hp_is_needed(settings))
        return settings


class ObjectShape(Shape):
    name: Name
    material: Name | None = None
    hp: Annotated[Count, Field(ge=1)]
    max_hp: Count

    def breakable(self) -> Breakable:
        if self.hp > self.max_hp:
            raise Refusal(f"{self.name} has more hp than max_hp.")
        return Breakable(**self.model_dump())
