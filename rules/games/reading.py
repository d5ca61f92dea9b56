"""Reading a game's file. A slip in one is refused as the bot starts, with the file and the key."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from rules.core.defenses import DEFENSES
from rules.core.effects import DEAD, MAX_HP
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.rolls import COMMON_ROLLS
from rules.core.text import listed

_GAMES = TypeAdapter(list[Game], config=ConfigDict(extra="forbid"))  # in a list, so that the config reaches every part
_EXTRA = {"default": 0, "vital": False}


def game_file_error(game: str, key: str, cause: str) -> Refusal:
    return Refusal(f"rules/games/{game}.toml, {key}: {cause.rstrip('.')}.")


def read_game(name: str, text: str, others: Mapping[str, str] | None = None) -> Game:
    """Read a game. It may be `based_on` one of the other files, and state only the keys and scores that differ."""
    data = _toml(name, text)
    if (based_on := data.pop("based_on", None)) is not None:
        if based_on not in (others or {}):
            raise game_file_error(name, "based_on", "There is no such game")
        base = _toml(based_on, (others or {})[based_on])
        data = base | data | {key: base.get(key, {}) | data.get(key, {}) for key in ("abilities", "extras")}
    data["abilities"] = _scores(name, data.get("abilities", {}), {})
    data["extras"] = _scores(name, data.get("extras", {}), _EXTRA)
    try:
        (game,) = _GAMES.validate_python([{**data, "name": name}])
    except ValidationError as error:
        problem = error.errors()[0]
        raise game_file_error(name, ".".join(map(str, problem["loc"][1:])), problem["msg"]) from None
    for key, cause in _faults(game):
        raise game_file_error(name, key, cause)
    return game


def _toml(name: str, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise game_file_error(name, "syntax", str(error)) from None


def _scores(game: str, written: Any, usual: Mapping[str, Any]) -> list[dict[str, Any]]:
    if not isinstance(written, dict) or not all(isinstance(facts, dict) for facts in written.values()):
        raise game_file_error(game, "abilities or extras", 'Write each score like strength = { aliases = ["str"] }')
    return [{"name": name, "title": name.capitalize(), **usual, **facts} for name, facts in written.items()]


def _faults(game: Game) -> Iterator[tuple[str, str]]:
    """Yield each key that contradicts the rest of the file."""
    named_scores = {
        "hardiness": [game.hardiness] if game.hardiness else [],
        "spellburn": game.spellburn,
        "condition_zeroes": list(game.condition_zeroes),
        "cures": [name for each in game.cures.values() for name in (*each.scores, *each.levels_of) if name != MAX_HP],
        "ancestries": [name for scores in game.ancestries.values() for name in scores],
        "rest.hp": [game.rest.hp] if isinstance(game.rest.hp, str) and game.rest.hp != "full" else [],
    }
    for key, names in named_scores.items():
        for name in names:
            if name not in game.scores:
                yield key, f"The game has no score called {name}"
    yield from _faults_of_scores(game)
    yield from _faults_of_rolls(game)
    for defense in [each for given in game.condition_defenses.values() for each in given if each not in DEFENSES]:
        yield "condition_defenses", f"Write a defense like resist fire, not {defense}"
    named_conditions = {
        "helpless": game.helpless,
        "condition_zeroes": sum(game.condition_zeroes.values(), ()),
        "rest.not_while": game.rest.not_while,
        "endings.conditions": list(game.endings.conditions),
        "at_zero of a score": [each.at_zero for each in game.scores.values() if each.at_zero and each.at_zero != DEAD],
        "cures": [name for cure in game.cures.values() for name in cure.conditions],
    }
    for key, names in named_conditions.items():
        for name in names:
            if name not in game.every_condition:
                yield key, f"The game has no condition called {name}"


def _faults_of_scores(game: Game) -> Iterator[tuple[str, str]]:
    for name, score in game.scores.items():
        if not score.lowest <= score.default <= score.highest:
            yield name, "Its default is outside its range"
        touched = {each for level in score.levels for each in (*level.halves, *level.zeroes)}
        touched |= {each for level in score.levels for each in (*level.adds, *level.disadvantage_on)} - {
            *game.every_roll
        }
        for unknown in touched - {*game.scores, MAX_HP}:
            yield name, f"The game has no score called {unknown}"


def _faults_of_rolls(game: Game) -> Iterator[tuple[str, str]]:
    for name, roll in game.rolls.items():
        if roll.part_of not in (None, *COMMON_ROLLS):
            yield f"rolls.{name}", f"It can be part of {listed(COMMON_ROLLS, 'or')}"
        for unknown in {roll.ability, *roll.ability_by_class.values()} - {None, *game.scores}:
            yield f"rolls.{name}", f"The game has no score called {unknown}"
        for unknown in roll.ability_by_class.keys() - game.classes.keys():
            yield f"rolls.{name}", f"The game has no class called {unknown}"
