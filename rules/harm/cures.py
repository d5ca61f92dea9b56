"""What each cure would end, whether the wound names it or the game does."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.core.changes import Change, ScoreChange
from rules.core.character import Character
from rules.core.effects import LOST, Effect
from rules.core.game import Cure, Game
from rules.core.names import cure_key
from rules.core.text import fold

_OF_A_LOST_PART = ("blinded", "deafened")  # these end only when the eye or the ear is back


@dataclass(frozen=True)
class Treatment:
    """One way to use a cure on a character."""

    cure: str
    ailment: str | None  # the condition or score that it mends, or None for the whole of one effect
    effects: tuple[Effect, ...]  # those that it ends or eases, as they were
    after: Character


def cures_known(character: Character) -> dict[str, Cure]:
    """List the game's cures, a level off each track under that track's name, and those that their wounds name."""
    game = character.game
    known = {**game.cures, **{each.name: Cure(levels_of=(each.name,), spares_permanent=True) for each in game.tracks}}
    for effect in character.effects:
        for name in effect.cures:
            if cure_key(name) not in map(cure_key, known):
                known[name] = Cure()
    return known


def cures_of(effect: Effect, game: Game) -> dict[str, list[str]]:
    """Map each cure of an effect to the ailments that it is limited to. With none listed, it ends the whole."""
    found: dict[str, list[str]] = {name: [] for name in effect.cures}
    for name, cure in game.cures.items():
        left = _left_by(cure, effect)
        if left and not _names(effect, name):
            found[name] = [] if None in left.values() else [ailment for ailment in left if ailment]
    return found


def treatments(character: Character, name: str, cure: Cure, *, by_a_gm: bool) -> list[Treatment]:
    """List the different things that one use of a cure could do. Only a GM's reaches what would never end."""
    by_ailment: dict[tuple[str | None, int], dict[Effect, Effect | None]] = {}
    for effect in character.effects:
        if effect.until == "never" and not by_a_gm:
            continue
        left = _left_by(cure, effect)
        if _names(effect, name):
            left = dict.fromkeys(left or [None])
        for ailment, rest in left.items():
            is_alone = ailment is None or ailment in cure.one_effect_of
            by_ailment.setdefault((ailment, effect.id if is_alone else 0), {})[effect] = rest

    found = {track: _a_level_off(character, name, track) for track in cure.levels_of if character.base[track]}
    others = []
    for (ailment, _), rests in by_ailment.items():
        if ailment in cure.levels_of:  # one level in all: from the base, or else from the oldest effect
            oldest = next(iter(rests))
            found.setdefault(ailment, _treated(character, name, ailment, {oldest: rests[oldest]}))
        else:
            others.append(_treated(character, name, ailment, rests))
    return _different([*found.values(), *others])


def _names(effect: Effect, cure: str) -> bool:
    return cure_key(cure) in map(cure_key, effect.cures)


def _left_by(cure: Cure, effect: Effect) -> dict[str | None, Effect | None]:
    """Map each ailment of an effect that a game's cure mends to what is then left of the effect."""
    if effect.permanent and cure.spares_permanent:
        return {}
    if effect.gives(LOST) and cure.lost_parts:
        return {LOST: None}
    if not effect.gives(LOST) and any(word in fold(effect.label) for word in cure.labels):
        return {None: None}
    left: dict[str | None, Effect | None] = {}
    for condition in filter(effect.gives, cure.conditions):
        if not (effect.gives(LOST) and condition in _OF_A_LOST_PART):
            left[condition] = effect.without_condition(condition)
    for score in cure.scores:
        kept = [change for change in effect.changes if not _lowers(change, score)]
        if len(kept) < len(effect.changes):
            left[score] = effect.with_only(kept)
    for change in effect.score_changes:
        if change.score in cure.levels_of and change.amount > 0:
            changes = list(effect.changes)
            changes[changes.index(change)] = replace(change, amount=change.amount - 1)
            left[change.score] = effect.with_only(changes)
    return left


def _lowers(change: Change, score: str) -> bool:
    return isinstance(change, ScoreChange) and change.score == score and (change.halves or change.amount < 0)


def _a_level_off(character: Character, cure: str, track: str) -> Treatment:
    return Treatment(cure, track, (), character.with_base(track, -1))


def _treated(character: Character, cure: str, ailment: str | None, rests: dict[Effect, Effect | None]) -> Treatment:
    after = character.with_each_effect(lambda effect: rests.get(effect, effect))
    return Treatment(cure, ailment, tuple(rests), after)


def _different(found: list[Treatment]) -> list[Treatment]:
    """Keep one of those that come to the same, as for two bones broken in one fall."""
    by_outcome: dict[object, Treatment] = {}
    for each in found:
        left = Counter(replace(effect, id=0) for effect in each.after.effects)
        by_outcome.setdefault((frozenset(left.items()), tuple(each.after.base.values())), each)
    return list(by_outcome.values())
