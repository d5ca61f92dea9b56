"""Other tools' JSON, each read exactly by a module of its own. A game's file lists those that are for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.files.reading import first_problem
from bot.files.sheets.sheet import Sheet
from bot.files.sheets.tools import dndbeyond, foundry_dcc, foundry_dnd5e, shadowdarklings
from bot.files.sheets.tools.shapes import foundry_system_id, system_of
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import listed, quoted
from rules.games import GAMES


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    made: Callable[[dict[str, Any]], bool]
    read: Callable[[dict[str, Any]], Sheet]


TOOLS = (
    Tool("dndbeyond", "D&D Beyond", dndbeyond.made, dndbeyond.read),
    Tool("foundry_dcc", "Foundry's DCC system", foundry_dcc.made, foundry_dcc.read),
    Tool("foundry_dnd5e", "Foundry's 5e system", foundry_dnd5e.made, foundry_dnd5e.read),
    Tool("shadowdarklings", "Shadowdarklings", shadowdarklings.made, shadowdarklings.read),
)

_FOUNDRY_SYSTEMS = (foundry_dcc.SYSTEM_ID, foundry_dnd5e.SYSTEM_ID)


def read_from_a_tool(document: dict[str, Any], game: Game) -> Sheet | None:
    tool = next((each for each in TOOLS if each.made(document)), None)
    system = foundry_system_id(document)
    if tool is None and system and system not in _FOUNDRY_SYSTEMS:
        raise Refusal(
            f"That actor is from Foundry's {quoted(str(system))} system, which I do not read. "
            "Use /character import with no file, and type their abilities and HP."
        )
    if tool is None and not system and isinstance(system_of(document), dict) and {"items", "type"} <= document.keys():
        raise Refusal(
            "That is a Foundry actor of a game that I cannot read. "
            "Use /character import with no file, and type their abilities and HP."
        )
    if tool is None:
        return None
    if tool.name not in game.imports and not game.gm_names_scores:
        theirs = [each for each in GAMES.values() if tool.name in each.imports]
        raise Refusal(
            f"That character, from {tool.title}, is for {listed((each.title for each in theirs), 'or')}, and this is "
            f"{game.title}. Use /campaign start ruleset:{theirs[0].name} where there are no characters yet."
        )
    try:
        return tool.read(document)
    except ValidationError as error:
        raise Refusal(f"That JSON, from {tool.title}, is not whole. {first_problem(error)} Export it again.") from None
