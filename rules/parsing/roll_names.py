"""The names of rolls, as people write them: `all attacks`, `ranged attack rolls`, `Dex saving throws`."""

import re
from functools import lru_cache

from rules.core.game import Game
from rules.core.text import fold
from rules.games import GAMES, score_named

_NEEDLESS = re.compile(r"^(?:(?:all|your|their) )+(?!rolls?$)|(?<!all) rolls?$")
_SINGULAR = re.compile(r"\b(attack|check|save|action|roll)$")


@lru_cache(maxsize=1024)
def roll_named(text: str, game: Game) -> str | None:
    """Return the game's name for the roll that these words mean, or None if it has no such roll."""
    words = re.sub(r"saving throws?", "saves", _NEEDLESS.sub("", fold(text).replace("_", " ")))
    words = _SINGULAR.sub(r"\1s", words)
    for name, roll in game.every_roll.items():
        if words in (name, name.removeprefix("all "), *roll.aliases):
            return name
    ability, _, kind = words.rpartition(" ")
    score = score_named(ability, game) if ability else None
    name = f"{game.resolve_score(score.name) if score else None} {kind}"
    return name if name in game.every_roll else None


def is_a_roll_of_any_game(text: str, game: Game) -> bool:
    return any(roll_named(text, each) for each in (game, *GAMES.values()))
