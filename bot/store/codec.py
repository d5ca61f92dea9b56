"""Values as stored documents: the fields of their dataclasses, written and read by pydantic.

Every field is written, so changing a default never changes old data. No limit is checked on the way back, so whatever
was saved loads. Any change of a stored shape takes a new schema number.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from pydantic_core import from_json, to_json

from rules.core.character import Character, Downfall
from rules.core.effects import Effect
from rules.core.game import Game
from rules.core.snapshot import OldCharacter, Patch, Snapshot
from rules.dying import RULES
from rules.games import GAMES
from rules.parsing.fields import adapter

Document = dict[str, Any]
IdAndLabel = tuple[int, str]  # of an effect

_SHEET_FIELDS = [each.name for each in fields(Character) if each.name not in ("id", "game", "effects")]


@dataclass(frozen=True, kw_only=True, slots=True)
class News:
    """What one entry did to one character, as far as a recap cares."""

    name: str
    died: str | None = None
    last_words: str | None = None
    came_back: bool = False
    gained: tuple[IdAndLabel, ...] = ()
    renamed: tuple[IdAndLabel, ...] = ()
    made_timed: tuple[IdAndLabel, ...] = ()  # so no longer lasting, and yet not healed
    ended: tuple[IdAndLabel, ...] = ()
    luck: int = 0
    xp: int = 0


def encode(value: object) -> str:
    return to_json(value).decode()


def encode_sheet(character: Character) -> str:
    return encode(_sheet(character))


def _sheet(character: Character) -> Document:
    return {name: getattr(character, name) for name in _SHEET_FIELDS}


def stored_values(character: Character) -> tuple[Document, tuple[Effect, ...]]:
    """Return all that is stored of a character and that undo puts back."""
    return _sheet(character) | {"base": sorted(character.base.items()), "last_effect_id": None}, character.effects


def decode_character(id: int, game: Game, sheet: Document, effects: list[Document]) -> Character:
    if not game.scores.keys() <= sheet["base"].keys():  # a game's file may gain a score
        sheet["base"] = game.default_scores() | sheet["base"]
    character = adapter(Character).validate_python({**sheet, "id": id, "game": game, "effects": effects})
    return replace(character, downfall=_with_progress(character.downfall)) if character.downfall else character


def _with_progress(downfall: Downfall) -> Downfall:
    """Read a downfall's progress, whose type only its rule knows."""
    return replace(downfall, progress=adapter(RULES[downfall.rule].Progress).validate_python(downfall.progress))


def encode_former(former: OldCharacter) -> str:
    if isinstance(former, Character):
        return encode({"ruleset": former.game.name, "sheet": _sheet(former), "effects": former.effects})
    return encode(former)


def _decode_former(id: int, text: str) -> OldCharacter:
    document = from_json(text)
    if document is None:
        return None
    if "sheet" in document:
        game = GAMES[document["ruleset"]]
        return decode_character(id, game, document["sheet"], document["effects"])
    types: Document = {each.name: each.type for each in fields(Character)}
    values = {name: adapter(types[name]).validate_python(old) for name, old in document["values"].items()}
    if values.get("downfall"):
        values["downfall"] = _with_progress(values["downfall"])
    return adapter(Patch).validate_python({**document, "values": values})


def encode_before(snapshot: Snapshot) -> str:
    """Encode all of a snapshot but its characters."""
    return encode(replace(snapshot, characters={}))


def decode_snapshot(before: str, formers: Iterable[tuple[int, str]]) -> Snapshot:
    characters = {id: _decode_former(id, text) for id, text in formers}
    return replace(adapter(Snapshot).validate_json(before), characters=characters)
