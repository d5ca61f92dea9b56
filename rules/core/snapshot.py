"""Undo: the old values that a change replaced, and putting them back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.effects import Effect
from rules.core.objects import Breakable
from rules.core.refusal import Refusal, Remedy
from rules.core.text import key

K = TypeVar("K")
V = TypeVar("V")

_UNDONE_FIELDS = [each.name for each in fields(Character) if each.compare and each.name not in ("id", "effects")]


def replaced(before: Mapping[K, V], after: Mapping[K, V]) -> dict[K, V | None]:
    """Map each key that changed to its old value, or to None where the key is new."""
    if before is after:
        return {}
    changed = [name for name, new in after.items() if before.get(name) is not new and before.get(name) != new]
    return {name: before.get(name) for name in (*changed, *(before.keys() - after.keys()))}


@dataclass(frozen=True, slots=True)
class Patch:
    """The way back for one character, as large as the change and no larger."""

    values: Mapping[str, Any]
    went: Mapping[int, Effect]  # each effect that ended or changed, as it was, by its old position
    came: tuple[int, ...]  # the id of each that was gained or changed

    @classmethod
    def between(cls, before: Character, after: Character) -> "Patch":
        old, new = vars(before), vars(after)
        values = {name: old[name] for name in _UNDONE_FIELDS if old[name] is not new[name] and old[name] != new[name]}
        diff = effects_between(before, after)
        gone = {effect.id for effect in diff.ended_or_changed}
        went = {position: effect for position, effect in enumerate(before.effects) if effect.id in gone}
        return cls(values, went, tuple(effect.id for effect in diff.gained_or_changed))

    @property
    def gained(self) -> list[int]:
        """The ids of the effects that were new."""
        earlier = {effect.id for effect in self.went.values()}
        return [id for id in self.came if id not in earlier]

    def undo(self, character: Character) -> Character:
        came = set(self.came)
        effects = [effect for effect in character.effects if effect.id not in came]
        for position, effect in sorted(self.went.items()):
            effects.insert(position, effect)
        return replace(character, effects=tuple(effects), **self.values)


OldCharacter = Patch | Character | None  # for a character who was changed, deleted, or added


@dataclass(frozen=True, slots=True)
class Snapshot:
    characters: Mapping[int, OldCharacter] = field(default_factory=dict)
    objects: Mapping[str, Breakable | None] = field(default_factory=dict)
    clock: int | None = None
    fight_began: int | None = None  # which goes back with the clock

    @classmethod
    def of_changes(cls, before: Campaign, after: Campaign) -> "Snapshot":
        characters: dict[int, OldCharacter] = {}
        for id, old in replaced(before.characters, after.characters).items():
            new = after.characters.get(id)
            characters[id] = Patch.between(old, new) if old and new else old
        clock = None if before.clock == after.clock else before.clock
        return cls(characters, replaced(before.objects, after.objects), clock, before.fight_began)

    def __bool__(self) -> bool:
        return bool(self.characters or self.objects) or self.clock is not None

    def restore(self, campaign: Campaign) -> Campaign:
        """Put the old values back. It is sound only while no later change depends on them."""
        characters = dict(campaign.characters)
        for id, former in self.characters.items():
            if former is None:
                characters.pop(id, None)
            elif isinstance(former, Patch):
                characters[id] = former.undo(characters[id])
            else:
                characters[id] = _in_its_game(former, campaign)
        if len({key(character.name) for character in characters.values()}) < len(characters):
            raise Refusal("That would give two characters one name. Rename the newer.", Remedy.EDIT_A_CHARACTER)
        objects = {name: kept for name, kept in {**campaign.objects, **self.objects}.items() if kept}
        if self.clock is not None:
            campaign = replace(campaign, clock=self.clock, fight_began=self.fight_began)
        in_order = {id: characters[id] for id in sorted(characters)}
        return replace(campaign, characters=in_order, objects=objects)


def _in_its_game(character: Character, campaign: Campaign) -> Character:
    game = campaign.game
    if character.game.name != game.name or character.base.keys() != game.scores.keys():
        raise Refusal("That change was made under another ruleset. Switch back to it first.", Remedy.CHANGE_THE_GAME)
    present = campaign.characters.get(character.id, character)
    return replace(character, game=game, last_effect_id=max(character.last_effect_id, present.last_effect_id))
