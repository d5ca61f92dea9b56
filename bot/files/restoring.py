"""Reading an export, of this version or any earlier one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, ValidationError

from bot.files.export_shapes import CharacterShape, ObjectShape, SettingsShape, Shape
from bot.files.exporting import FORMAT, TABLE_WORDS
from bot.files.reading import describe_path, first_problem, is_json, parse_json, plain_text
from migrations.schema_4 import with_todays_words
from rules.core import limits
from rules.core.campaign import PARTY, Settings
from rules.core.character import Character
from rules.core.game import Game
from rules.core.names import as_name
from rules.core.objects import Breakable
from rules.core.refusal import Refusal
from rules.core.tables import Table
from rules.core.text import key, listed, quoted
from rules.games import GAMES, game_of
from rules.parsing.fields import Count, Name
from rules.parsing.score_names import checked_score_names
from rules.tables.catalog import RESERVED
from rules.tables.schema import WrittenTable


@dataclass(frozen=True)
class Export:
    game: Game
    clock: int
    name: str | None
    characters: list[Character]
    settings: Settings | None
    objects: list[Breakable]
    tables: dict[str, Table]
    players: dict[str, str]  # names, by id
    fight_began: int | None


class _Outline(Shape):
    """The large parts are checked one at a time, so that no single step is long."""

    ruleset: Name
    scores: Annotated[list[Name], Field(max_length=limits.NAMED_SCORES, fail_fast=True)] = Field(default_factory=list)
    xp_resets: bool = False  # an export without it has running totals
    table_words: Count = 1
    clock: Count = 0
    round: Count = 0  # of a fight that is on
    name: Name | None = None
    characters: Annotated[list[Any], Field(max_length=limits.CHARACTERS)]
    settings: SettingsShape | None = None
    objects: Annotated[list[ObjectShape], Field(max_length=limits.OBJECTS, fail_fast=True)] = Field(
        default_factory=list
    )
    tables: Annotated[dict[str, Any], Field(max_length=limits.TABLES)] = Field(default_factory=dict)
    players: Annotated[dict[Name, Name], Field(max_length=limits.CHARACTERS)] = Field(default_factory=dict)


def is_export(data: Any) -> bool:
    return isinstance(data, dict) and ("format" in data or "ruleset" in data)


def read_export(text: str) -> Export:
    text = plain_text(text)
    data = parse_json(text) if is_json(text) else {}
    if not is_export(data):
        raise Refusal(
            "That is not a Sawbones export. Use a file from /campaign export; sheets go to /character import."
        )
    return parse_export(data)


def parse_export(data: dict[str, Any]) -> Export:
    version = data.get("format")
    if type(version) is not int or version < 1:
        raise Refusal("The export is damaged: its format must be a whole number, like 1. Export it again.")
    if version > FORMAT:
        raise Refusal(f"The export is format {version}, from a newer Sawbones. Ask the bot's host to upgrade.")
    with _reading():
        outline = _Outline.model_validate(data)
        if outline.ruleset not in GAMES:
            raise Refusal(f"Its ruleset is {quoted(outline.ruleset)}, and I know {listed(GAMES)}.")
        game = game_of(outline.ruleset, checked_score_names(outline.scores))
    characters = _characters(outline, game)
    tables = _tables(outline, game)
    with _reading():
        settings = outline.settings.settings(game) if outline.settings else None
        objects = [shape.breakable() for shape in outline.objects]
        _require_distinct("character", [PARTY, *(character.name for character in characters)])
        _require_distinct("object", (each.name for each in objects))
        _require_distinct("table", [*RESERVED, *outline.tables])
        if settings and key(settings.injury_table) not in map(key, ("survival", "lingering", *tables)):
            raise Refusal(f"The injury table {settings.injury_table} is not among its tables.")
    began = max(0, outline.clock - (outline.round - 1) * game.round) if outline.round else None
    return Export(game, outline.clock, outline.name, characters, settings, objects, tables, outline.players, began)


def _characters(outline: _Outline, game: Game) -> list[Character]:
    characters = []
    effects = 0
    for position, written in enumerate(outline.characters):
        with _reading("characters", position):
            characters.append(CharacterShape.model_validate(written).character(game, outline.clock))
        if game.xp_resets and not outline.xp_resets:
            characters[-1] = _without_xp_of_earlier_levels(characters[-1])
        effects += len(characters[-1].effects)
        if effects > limits.IMPOSED_EFFECTS:
            raise Refusal(f"A campaign holds at most {limits.EFFECTS:,} effects, and that export has more.")
    return characters


def _without_xp_of_earlier_levels(character: Character) -> Character:
    """Turn a running total of XP into progress toward the next level. Less than their level takes was never a total."""
    of_earlier_levels = sum(character.game.xp_levels[: character.level])
    if character.base["xp"] < of_earlier_levels:
        return character
    return character.with_base("xp", -of_earlier_levels)


def _tables(outline: _Outline, game: Game) -> dict[str, Table]:
    tables = {}
    for name, written in outline.tables.items():
        if outline.table_words < TABLE_WORDS:
            written = with_todays_words(written, game.name, list(game.scores))
        with _reading("tables", name):
            tables[as_name(name)] = WrittenTable.model_validate(written).table(game)
    return tables


def _require_distinct(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if key(name) in seen:
            raise Refusal(f"The {what} name {quoted(name)} is already taken.")
        seen.add(key(name))


@contextmanager
def _reading(*where: int | str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = first_problem(error, lambda path: describe_path([*where, *path]))
    except Refusal as refusal:
        problem = f"{describe_path(where)}: {refusal}" if where else str(refusal)
    else:
        return
    raise Refusal(f"The export is damaged. {problem} Mend that, or export it again.")
