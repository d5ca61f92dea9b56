"""The rules at 0 HP. Each is one module that fills in `Rule`, and one entry here."""

from collections.abc import Mapping
from typing import Any

from rules.core.campaign import Settings
from rules.core.character import Character
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.dying.bleed_out import BleedOut
from rules.dying.body_check import BodyCheck
from rules.dying.death import Death
from rules.dying.death_saves import DeathSaves
from rules.dying.overflow import Overflow
from rules.dying.rule import Rule
from rules.dying.table import RollOnTheTable
from rules.dying.timer import Timer
from rules.games.reading import game_file_error
from rules.parsing.durations import parse_until
from rules.tables.catalog import BUILT_IN

AnyRule = Rule[Any]

_EVERY_RULE: tuple[AnyRule, ...] = (
    BodyCheck(),
    Death(),
    BleedOut(),
    DeathSaves(),
    RollOnTheTable(),
    Timer(),
    Overflow(),
)
RULES: Mapping[str, AnyRule] = {rule.name: rule for rule in _EVERY_RULE}


def rule_of(character: Character) -> AnyRule:
    """Return the rule that a fallen character fell under."""
    return RULES[character.fallen.rule]


def require_playable(rule: AnyRule, game: Game) -> None:
    missing = rule.lacks(game)
    if missing:
        raise Refusal(f"The {rule.name} rule needs {listed(missing)}, which this game lacks. Choose another rule.")


def why_hp_is_needed(settings: Settings) -> Refusal | None:
    """Say why a campaign with these settings cannot keep its HP elsewhere."""
    rule = RULES[settings.at_zero]
    if rule.needs_hp is None:
        return None
    return Refusal(f"The {rule.name} rule needs track_hp: {rule.needs_hp}. Track HP, or choose another at_zero.")


def is_dying(character: Character) -> bool:
    """Return True for a character who is down, with their fate open."""
    return character.state == "down" and rule_of(character).is_dying(character)


def awaits_a_roll(character: Character) -> bool:
    return is_dying(character) and rule_of(character).roll_kind is not None


def check_game(game: Game) -> None:
    """Refuse a game's file that names a rule at 0 HP, a table or an ending that cannot be used."""
    if game.at_zero not in RULES:
        raise game_file_error(game.name, "at_zero", f"Choose {listed(RULES, 'or')}")
    for key, table in (("default_table", game.default_table), ("injury_table", game.injury_table)):
        if table not in (None, *BUILT_IN):
            raise game_file_error(game.name, key, f"Choose {listed(BUILT_IN, 'or')}")
    try:
        endings = game.endings
        for ending in filter(
            None, (endings.scores, endings.other, endings.ability_damage, *endings.conditions.values())
        ):
            parse_until(ending)
    except Refusal as refusal:
        raise game_file_error(game.name, "endings", str(refusal)) from None
    try:
        require_playable(RULES[game.at_zero], game)
    except Refusal as refusal:
        raise game_file_error(game.name, "at_zero", str(refusal)) from None
