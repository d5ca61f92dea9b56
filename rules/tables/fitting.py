"""Fitting an injury to its victim: which side it falls on, and how much it can take."""

from dataclasses import replace

from rules.core import limits
from rules.core.body import mirrored, needs_a_side
from rules.core.changes import Change, ScoreChange, does_nothing
from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.effects import LOST, MAX_HP, Effect
from rules.core.text import fold
from rules.tables.effects import afflict
from rules.tables.injuries import Injury, with_gain


def on_a_side(injury: Injury, victim: Character | None, roller: Roller) -> Injury:
    """Put a loss on a side that is still there. With neither left, it costs nothing more."""
    part = next((effect.part for effect in injury.effects if effect.gives(LOST)), None)
    if part is None:
        return injury
    gone = [fold(each) for each in victim.lost_parts] if victim else []
    if needs_a_side(part):
        sides = [f"{side} {part}"[: limits.NAME].strip() for side in ("left", "right")]
    else:
        sides = list(dict.fromkeys([part, mirrored(part)]))
    remaining = [side for side in sides if fold(side) not in gone]
    if not remaining:
        return replace(injury, effects=tuple(replace(effect, changes=()) for effect in injury.effects))
    if needs_a_side(part) and len(remaining) > 1:
        die = roller.die(len(remaining), "side")
        return _placed(replace(injury, dice=(*injury.dice, die)), remaining[die.face - 1])
    if not needs_a_side(part) and remaining[0] != part:
        injury = _mirrored(injury)
    return _placed(injury, remaining[0])


def _placed(injury: Injury, part: str) -> Injury:
    return replace(injury, effects=tuple(replace(effect, part=part) for effect in injury.effects))


def _mirrored(injury: Injury) -> Injury:
    effects = tuple(replace(effect, label=mirrored(effect.label)) for effect in injury.effects)
    phrase = injury.phrase and mirrored(injury.phrase)
    return replace(injury, label=mirrored(injury.label), phrase=phrase, effects=effects)


def short_of_fatal(injury: Injury, victim: Character) -> Injury:
    """Lessen each change so that it cannot kill, counting those that came before it."""
    effects, gains = [], []
    for effect in injury.effects:
        effects.append(_lessened_effect(effect, victim))
        victim = afflict(victim, effects[-1])
    for gain in injury.gains:
        lessened = _lessened_effect(gain, victim)
        if lessened.changes:
            gains.append(lessened)
            victim = with_gain(victim, lessened)
    return replace(injury, effects=tuple(effects), gains=tuple(gains))


def _lessened_effect(effect: Effect, victim: Character) -> Effect:
    kept: list[Change] = []
    for change in effect.changes:
        if isinstance(change, ScoreChange):
            change = _lessened(change, afflict(victim, replace(effect, changes=tuple(kept))))
        if not does_nothing(change):
            kept.append(change)
    return replace(effect, changes=tuple(kept))


def _lessened(change: ScoreChange, victim: Character) -> ScoreChange:
    """Leave at least 1 of a score or of max HP, and stop a track such as exhaustion short of the level that kills."""
    name = victim.game.resolve_score(change.score)
    if name is None and change.score != MAX_HP:
        return change
    value = victim.score(name) if name else victim.full_hp
    levels = victim.game.scores[name].levels if name else ()
    fatal_level = next((number for number, level in enumerate(levels, 1) if level.kills), None)
    if fatal_level:
        return replace(change, amount=min(change.amount, max(0, fatal_level - 1 - value)))
    return replace(change, amount=max(change.amount, min(0, 1 - value)), halves=change.halves and value > 1)
