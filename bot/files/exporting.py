"""Writing export format 1: a campaign, or one character of it, as JSON."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from pydantic_core import to_json

from rules.core.campaign import Campaign
from rules.core.changes import (
    Advantage,
    AttackOnFoe,
    Change,
    Condition,
    Defense,
    DiceSteps,
    RollChange,
    ScoreChange,
    Words,
)
from rules.core.character import Character, Downfall
from rules.core.effects import ATTACK, Effect
from rules.core.rolls import AC, SAVES
from rules.games import named_scores
from rules.tables.schema import as_written

FORMAT = 1
TABLE_WORDS = 2  # in the tables of an export without this, `attacks` is against one foe and `will` is a score
ROLLS_AS_SCORES = (AC, SAVES)  # format 1 has these under the key `score`
NOT_EXPORTED = ("id", "game", "player_name", "last_effect_id")  # of a character


def export_campaign(campaign: Campaign) -> bytes:
    return _document(
        campaign,
        campaign.characters.values(),
        name=campaign.name,
        settings=asdict(campaign.settings),
        objects=[asdict(campaign.objects[name]) for name in sorted(campaign.objects)],
        tables={name: as_written(campaign.tables[name]) for name in sorted(campaign.tables)},
        **_stated(table_words=campaign.tables and TABLE_WORDS),
        **_stated(players=_player_names(campaign), round=campaign.fight_began is not None and campaign.round),
    )


def _player_names(campaign: Campaign) -> dict[str, str]:
    players = {each.player for each in campaign.characters.values()}
    return {id: member.name for id, member in sorted(campaign.named_people.items()) if id in players and member.name}


def export_size(campaign: Campaign) -> int:
    """Measure an export in bytes, with only one character written out at a time."""
    size = len(export_campaign(replace(campaign, characters={})))
    if names := _player_names(campaign):
        size += len(to_json({"players": names}, indent=1)) - len(b"{}")
    for character in campaign.characters.values():
        sheet = to_json(_character(character), indent=1)
        size += len(sheet) + 2 * sheet.count(b"\n") + len(b",\n  ")  # in the whole, each line is two deeper
    return size


def export_character(campaign: Campaign, character: Character) -> bytes:
    return _document(campaign, [character])


def _document(campaign: Campaign, characters: Iterable[Character], **further: object) -> bytes:
    heading = {
        "format": FORMAT,
        "ruleset": campaign.game.name,
        **_stated(scores=named_scores(campaign.game), xp_resets=campaign.game.xp_resets),
    }
    sheets = [_character(character) for character in characters]
    return to_json({**heading, "clock": campaign.clock, "characters": sheets, **further}, indent=1)


def _stated(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _character(character: Character) -> dict[str, Any]:
    """Write a character. The keys that other tools read are always there, and the rest unless at their default."""
    always = {
        "name": character.name,
        "class": character.class_name,
        **{name: getattr(character, name) for name in ("level", "hp", "max_hp", "state", "form", "base")},
        "not_given": character.not_given,
        "current": character.current,
        "conditions": character.conditions,
        "effects": [_effect(effect) for effect in character.effects],
    }
    sheet = always | _unusual(character, *always, *NOT_EXPORTED, "class_name")
    if character.max_hp is None:
        del sheet["hp"], sheet["max_hp"]
    if character.last_blow:
        sheet["last_blow"] = _unusual(character.last_blow) | {"damage_type": character.last_blow.damage_type}
    return sheet | {"downfall": _downfall(character.downfall)} if character.downfall else sheet


def _effect(effect: Effect) -> dict[str, Any]:
    """Write an effect. Its first change goes among its own keys."""
    first, *more = [_change(change) for change in effect.changes] or [{}]
    return {**_unusual(effect, "id", "changes"), **first, **_stated(more=more)}


def _change(change: Change) -> dict[str, Any]:
    match change:
        case ScoreChange():
            return _stated(score=change.score, amount=change.amount, halves=change.halves)
        case RollChange() if change.roll in ROLLS_AS_SCORES:
            return _stated(score=change.roll, amount=change.amount)
        case RollChange():
            return _stated(roll=change.roll, amount=change.amount)
        case DiceSteps():
            return {"roll": change.roll, "steps": change.amount}
        case Advantage():
            return {"disadvantage" if change.is_disadvantage else "advantage": change.on}
        case Words():
            return {"words": change.text}
        case AttackOnFoe():
            return _stated(score=ATTACK, amount=change.amount)
        case Condition() | Defense():
            return {"condition": change.name}


def _downfall(downfall: Downfall) -> dict[str, Any]:
    """Write a downfall. Its rule's progress goes among its own keys."""
    return {**_unusual(downfall, "progress"), "fight_ended": downfall.fight_ended, **_unusual(downfall.progress)}


def _unusual(record: Any, *left_out: str) -> dict[str, Any]:
    """List the fields of a dataclass that are not at their default."""
    return {
        name: value
        for name, each in record.__dataclass_fields__.items()
        if name not in left_out and (value := getattr(record, name)) != each.default
    }
