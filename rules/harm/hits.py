"""From a blow's potential to lost hit points: where it lands, and what soaks it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.core.body import is_gone, nearest_left
from rules.core.campaign import Settings
from rules.core.changes import ScoreChange
from rules.core.character import Character
from rules.core.defenses import ALL, DEFENSES, IMMUNE, RESIST, VULNERABLE, holds, holds_against_this_weapon, type_alone
from rules.core.dice import Die
from rules.core.effects import Effect, giving
from rules.core.formula import RolledFormula
from rules.core.game import Game
from rules.core.health import Harm
from rules.core.refusal import Refusal, Remedy
from rules.core.tables import row_at
from rules.harm.hit_points import lose_hp
from rules.parsing.changes import WrittenChange, read_changes
from rules.tables.catalog import built_in
from rules.tables.effects import roll_effect

DOUBLED_AREAS = ("head", "heart")
RESISTED = "resisted"
ROLL_LOCATION = "roll"


@dataclass(frozen=True, kw_only=True)
class Aim:
    """How a blow is dealt."""

    area: str | None = None  # or ROLL_LOCATION
    resist: int = 0
    armor: bool = True
    defenses: bool = True
    halved: bool = False
    by_a_weapon: bool = True  # a fall or a bleed passes what only stops nonmagical weapons


@dataclass(frozen=True, slots=True)
class Adjustment:
    """One thing that changed a blow's damage."""

    cause: str  # like `halved`, `resistant`, or the name of what soaked it
    left: int
    soaked: int = 0
    passed_by: str | None = None  # the property of a weapon that would not have met it


@dataclass(frozen=True, slots=True)
class HitPart:
    """One type of damage in a blow."""

    damage_type: str | None
    potential: int
    steps: tuple[Adjustment, ...]
    damage: int


@dataclass(frozen=True, slots=True)
class Hit:
    parts: tuple[HitPart, ...]
    area: str | None
    met_defenses: bool = True

    @property
    def damage(self) -> int:
        return sum(part.damage for part in self.parts)


@dataclass(frozen=True)
class Strike:
    """All that came of one blow."""

    character: Character
    hit: Hit
    location: Die | None
    working: tuple[str, ...]  # what the rule at 0 HP rolled


def areas() -> list[str]:
    return [row.part for row in built_in("location").rows if row.part]


def area_at(face: int) -> str | None:
    return row_at(built_in("location").rows, face).part


def passes_through(character: Character, *, power: bool = False) -> bool:
    """Say whether a blow misses for being mundane. Only Power harms a ghost."""
    return character.form == "ghost" and not power


def work_out(target: Character, by_type: Mapping[str | None, int], aim: Aim) -> Hit:
    """Work out a blow's damage. What soaks does so once, from the first types first, and defenses come after."""
    soaks = {RESISTED: aim.resist}
    for score in target.game.scores.values():
        if aim.armor and score.soaks:
            soaks[score.title.lower()] = max(0, target.score(score.name))
    parts = []
    for damage_type, rolled in by_type.items():
        potential = points = max(0, rolled)
        steps = []
        if aim.halved and points:
            points //= 2
            steps.append(Adjustment("halved", points))
        if aim.area in DOUBLED_AREAS and points:
            points *= 2
            steps.append(Adjustment("doubled", points))
        for name, left in soaks.items():
            if soaked := min(left, points):
                points, soaks[name] = points - soaked, left - soaked
                steps.append(Adjustment(name, points, soaked))
        steps += defend(target, damage_type, points, by_a_weapon=aim.by_a_weapon) if aim.defenses else []
        parts.append(HitPart(damage_type, potential, tuple(steps), steps[-1].left if steps else points))
    return Hit(tuple(parts), aim.area, aim.defenses)


def defend(target: Character, damage_type: str | None, points: int, *, by_a_weapon: bool = True) -> list[Adjustment]:
    """Apply immunity, or else resistance and then vulnerability."""
    defenses, steps = target.every_defense if points else [], []
    for kind, cause, left in ((IMMUNE, "immune", 0), (RESIST, "resistant", points // 2)):
        only = holds_against_this_weapon(defenses, kind, damage_type) if by_a_weapon and defenses else []
        is_sure = holds(defenses, kind, damage_type)
        if is_sure or only:
            steps.append(Adjustment(cause, left, passed_by=None if is_sure else only[0].removeprefix("non")))
            points = left
            break
    if points and holds(defenses, VULNERABLE, damage_type):
        steps.append(Adjustment("vulnerable", points * 2))
    return steps


def damage_by_type(rolled: RolledFormula, game: Game) -> dict[str | None, int]:
    """Add up a roll by type, and bring it up to the least that the game's dice can deal."""
    by_type = rolled.by_type
    has_dice = any(part.dice for _, part in rolled.parts)
    if has_dice and sum(max(0, points) for points in by_type.values()) < game.least_rolled_damage:
        by_type[rolled.parts[0][0]] = game.least_rolled_damage
    return by_type


def drain(target: Character, ability: str, points: int, harm: Harm) -> Character:
    """Deal damage to an ability, as an effect that is named for whoever dealt it, unless that is a secret."""
    game = target.game
    if target.is_given(ability):  # points that they never had are not waited for
        points = min(points, target.score(ability) - game.scores[ability].lowest)
    if not points:
        return target
    label = f"{game.scores[ability].title} damage" + (f" from {harm.foe}" if harm.foe == harm.cause else "")
    loss = WrittenChange(ScoreChange(ability, -points))
    return target.with_effect(roll_effect(label, [loss], game.endings.ability_damage, harm, game))


def defenses_not_met(target: Character, hit: Hit) -> list[str]:
    """List the defenses against some type that a blow may have slipped past, since it had no type."""
    if not hit.met_defenses or not any(part.damage and part.damage_type is None for part in hit.parts):
        return []
    return (
        [each for each in DEFENSES if each in target.every_defense and not each.endswith(ALL)]
        if target.every_defense
        else []
    )


def strike(target: Character, by_type: Mapping[str | None, int], aim: Aim, harm: Harm, settings: Settings) -> Strike:
    """Land a blow whose dice are rolled."""
    location = harm.roller.die(20, "location") if aim.area == ROLL_LOCATION else None
    if location:
        aim = replace(aim, area=nearest_left(area_at(location.face) or "", target.lost_parts))
    hit = work_out(target, by_type, aim)
    worst = max(hit.parts, key=lambda part: part.damage)
    hurt = lose_hp(target, hit.damage, replace(harm, damage_type=type_alone(worst.damage_type)), settings)
    after = hurt.character
    if hit.area == "head" and hit.damage and after.state == "alive":
        until = harm.at + target.game.round
        after = after.with_effect(
            Effect(
                label="Disoriented",
                changes=giving("disoriented"),
                since=harm.at,
                until=until,
                part=hit.area,
                cause=harm.cause,
            )
        )
    return Strike(after, hit, location, hurt.working)


def can_be_disabled(area: str) -> bool:
    """Say whether an area can be put out of action. A blow to the head disorients instead."""
    return area != "head"


def disable(character: Character, area: str, harm: Harm) -> Character:
    """Put a part that was hit out of action."""
    if any(effect.part == area and effect.gives("disabled") for effect in character.effects):
        raise Refusal(f"{character.name}'s {area} is already out of action.", Remedy.SEE_THE_WOUNDS)
    if is_gone(area, character.lost_parts):
        raise Refusal(f"{character.name} has no {area}.", Remedy.SEE_THE_WOUNDS)
    label = f"{area.capitalize()} out of action"
    return character.with_effect(
        roll_effect(label, read_changes("disabled", character.game), None, harm, character.game, area)
    )
