"""Fitting an injury to its victim: which side it falls on, what it renews, and how much it can take."""

from dataclasses import replace

from rules.core import limits
from rules.core.body import is_gone, mirrored, needs_a_side, part_named
from rules.core.changes import Change, ScoreChange, does_nothing
from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.effects import DEAD, LOST, MAX_HP, Effect
from rules.core.text import fold
from rules.tables.effects import afflict
from rules.tables.injuries import Injury, with_gain


def on_a_side(injury: Injury, victim: Character | None, roller: Roller) -> Injury:
    """Put an injury on a side that is still there. With neither, it has no part, and a loss costs nothing more."""
    part = next((effect.part for effect in injury.effects if effect.part), None)
    if part is None:
        return injury
    lost_parts = victim.lost_parts if victim else []
    is_a_loss = any(effect.gives(LOST) for effect in injury.effects)
    sides = list(dict.fromkeys([part, mirrored(part)]))
    if needs_a_side(part):
        sides = [f"{side} {part}"[: limits.NAME].strip() for side in ("left", "right")]
    remaining = [side for side in sides if not is_gone(side, lost_parts)]
    if len(remaining) <= _lost_with_no_side(part, victim):
        effects = tuple(replace(effect, changes=()) if is_a_loss else effect for effect in injury.effects)
        return _placed(replace(injury, effects=effects, phrase=None), None)
    if not needs_a_side(part):
        return injury if remaining[0] == part else _placed(_mirrored(injury), remaining[0])
    if len(remaining) == 1:
        return _placed(injury, remaining[0])
    if not is_a_loss:
        return injury
    die = roller.die(len(remaining), "side")
    return _placed(replace(injury, dice=(*injury.dice, die)), remaining[die.face - 1])


def _lost_with_no_side(part: str, victim: Character | None) -> int:
    """Count the victim's losses of a part such as `arm` that do not say which one it was."""
    name, _ = part_named(part) or (None, None)
    lost = [effect.part or "" for effect in victim.effects if effect.gives(LOST)] if victim else []
    return sum(fold(each) == name and needs_a_side(each) for each in lost)


def _placed(injury: Injury, part: str | None) -> Injury:
    return replace(injury, effects=tuple(replace(effect, part=part) for effect in injury.effects))


def _mirrored(injury: Injury) -> Injury:
    effects = tuple(replace(effect, label=mirrored(effect.label)) for effect in injury.effects)
    phrase = injury.phrase and mirrored(injury.phrase)
    return replace(injury, label=mirrored(injury.label), phrase=phrase, effects=effects)


def as_a_renewal(injury: Injury, victim: Character) -> Injury:
    """Give each effect the id of the same wound, if the victim has it, and the later of their two ends."""
    held, effects = list(victim.effects), []
    for effect in injury.effects:
        old = next((each for each in held if (each.label, each.part) == (effect.label, effect.part)), None)
        if old and not (old.is_countdown or effect.gives(DEAD)):
            held.remove(old)
            effect = replace(effect, id=old.id)
            if old.outlasts(effect):
                effect = replace(effect, until=old.until, rest_days=old.rest_days, long_rests=old.long_rests)
        effects.append(effect)
    return replace(injury, effects=tuple(effects))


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
            so_far = afflict(victim, replace(effect, changes=tuple(kept)))
            change = _lessened(change, so_far)
            while not does_nothing(change) and _kills(replace(effect, changes=(change,)), so_far):
                change = _a_point_less(change)
        if not does_nothing(change):
            kept.append(change)
    return replace(effect, changes=tuple(kept))


def _lessened(change: ScoreChange, victim: Character) -> ScoreChange:
    """Leave at least 1 of a score, or of max HP."""
    name = victim.game.resolve_score(change.score)
    if name is None and change.score != MAX_HP:
        return change
    value = victim.score(name) if name else victim.full_hp
    return replace(change, amount=max(change.amount, min(0, 1 - value)), halves=change.halves and value > 1)


def _kills(effect: Effect, victim: Character) -> bool:
    """Say whether an effect kills by the way, as exhaustion does, or Constitution through max HP."""
    return bool(afflict(victim, effect).fatal_ailment) and not victim.fatal_ailment


def _a_point_less(change: ScoreChange) -> ScoreChange:
    if change.halves:
        return replace(change, halves=False)
    return replace(change, amount=change.amount - 1 if change.amount > 0 else change.amount + 1)
