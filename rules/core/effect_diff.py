"""The one account of what became of a character's effects. Replies, the recap, undo and buttons all read it."""

from dataclasses import dataclass, field

from rules.core.character import Character
from rules.core.effects import Effect


@dataclass(frozen=True, slots=True)
class EffectDiff:
    gained: list[Effect] = field(default_factory=list)
    changed: list[tuple[Effect, Effect]] = field(default_factory=list)  # as it was, and as it is
    ended: list[Effect] = field(default_factory=list)

    @property
    def gained_or_changed(self) -> list[Effect]:
        return [*self.gained, *(new for _, new in self.changed)]

    @property
    def ended_or_changed(self) -> list[Effect]:
        return [*self.ended, *(old for old, _ in self.changed)]


def effects_between(before: Character, after: Character) -> EffectDiff:
    """Compare a character's effects at two moments. Two effects are the same one if they have the same id."""
    if before.effects is after.effects:
        return EffectDiff()
    earlier = {effect.id: effect for effect in before.effects}
    gained, changed = [], []
    for effect in after.effects:
        old = earlier.pop(effect.id, None)
        if old is None:
            gained.append(effect)
        elif old is not effect and old != effect:
            changed.append((old, effect))
    return EffectDiff(gained, changed, ended=list(earlier.values()))
