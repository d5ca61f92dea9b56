"""An actor of Foundry's 5e system. Its export has not applied its active effects, nor worked out max HP."""

import re
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from bot.files.sheets.defenses import in_prose, not_applied
from bot.files.sheets.sheet import FIFTH_EDITION_ABILITIES, Sheet, not_understood
from bot.files.sheets.tools.foundry_effects import ActiveEffect, Derived
from bot.files.sheets.tools.shapes import (
    UP_TO_100_ITEMS,
    UP_TO_5000_ITEMS,
    Name,
    Number,
    Text,
    ToolShape,
    at,
    foundry_system_id,
    given,
    system_of,
)
from rules.core import limits
from rules.core.classes import written
from rules.core.defenses import ALL, DAMAGE_TYPES, DEFENSES, IMMUNE, PHYSICAL, RESIST, VULNERABLE
from rules.core.game import FIFTH_EDITION_MODIFIERS
from rules.core.refusal import Refusal
from rules.core.text import quoted

SYSTEM_ID = "dnd5e"
_TRAITS = {"dr": RESIST, "di": IMMUNE, "dv": VULNERABLE}
_BYPASSES = {
    frozenset({"mgc"}): "nonmagical",
    frozenset({"mgc", "sil"}): "nonsilvered",
    frozenset({"mgc", "ada"}): "nonadamantine",
}
_FEET_IN = {"ft": 1, "m": 5 / 1.5}  # as the game converts them
_TRACKED = re.compile(r"abilities\.\w+\.value|attributes\.(?:hp\.|movement\.(?:walk|bonus))|traits\.d[riv]\.")
_SYSTEM: Any = Field(validation_alias=AliasChoices("system", "data"), default_factory=dict)


class _Item(ToolShape):
    id: Text = Field(alias="_id", default="")
    name: Text = ""
    type: Text = ""
    system: dict[str, Any] = _SYSTEM
    effects: Annotated[list[ActiveEffect], UP_TO_100_ITEMS] = []


class _Class(ToolShape):
    identifier: Text = ""
    levels: Annotated[Number, Field(ge=0)]
    hit_dice: Text = ""
    hit_dice_used: Number = 0
    hd: dict[str, Any] = {}
    advancement: Annotated[list[dict[str, Any]], UP_TO_100_ITEMS] | dict[str, dict[str, Any]] = []


class _Trait(ToolShape):
    value: Annotated[list[Text], UP_TO_100_ITEMS] = []
    bypasses: Annotated[list[Text], UP_TO_100_ITEMS] = []
    custom: Text = ""


class _Actor(ToolShape):
    name: Name = ""
    system: dict[str, Any] = _SYSTEM
    items: Annotated[list[_Item], UP_TO_5000_ITEMS] = []
    effects: Annotated[list[ActiveEffect], UP_TO_5000_ITEMS] = []


def made(document: dict[str, Any]) -> bool:
    system = system_of(document)
    if not all(isinstance(at(system, "abilities", each), dict) for each in ("dex", "wis")):
        return False
    # Other games have the same six abilities, and an old export does not say which game it is.
    marks = (
        at(system, "abilities", "dex", "proficient"),
        at(system, "attributes", "movement", "walk"),
        at(system, "attributes", "death"),
        at(system, "traits", "dr", "bypasses"),
        at(system, "spells", "spell1"),
        at(document, "flags", SYSTEM_ID),
    )
    if named := foundry_system_id(document):
        return str(named) == SYSTEM_ID
    return any(mark is not None for mark in marks)


def read(document: dict[str, Any]) -> Sheet:
    actor = _Actor.model_validate(document)
    classes = {item.name.lower(): _Class.model_validate(item.system) for item in actor.items if item.type == "class"}
    level = sum(each.levels for each in classes.values())
    derived = _derived(actor, classes, level)
    scores = given({name: derived.whole(f"abilities.{name[:3]}.value") for name in FIFTH_EDITION_ABILITIES})
    for name, score in scores.items():
        derived.references[f"abilities.{name[:3]}.mod"] = FIFTH_EDITION_MODIFIERS.of(score)
    max_hp = _max_hp(derived, list(classes.values()), level)
    hp = derived.worked_out("HP", at(actor.system, "attributes", "hp", "value"))
    if max_hp and hp and hp > max_hp:
        derived.remarks.append(
            f"The file has {hp:g} HP, which is more than the {max_hp} that I work out as the maximum."
        )
    if max_hp is None and hp is not None:
        derived.remarks.insert(
            0, f"The file has {hp:g} HP now, and no maximum. Temporary HP and hit dice are left out."
        )
    extras = {
        "speed": _speed(derived, next((item.system for item in actor.items if item.type == "race"), None)),
        "xp": derived.whole("details.xp.value") or None if classes else None,  # a monster's is what it is worth
        "exhaustion": derived.whole("attributes.exhaustion") or None,
    }
    spent = (derived.worked_out("hit dice", each.hd.get("spent")) or each.hit_dice_used for each in classes.values())
    return Sheet(
        generated=True,
        name=actor.name,
        class_name=written({name: each.levels for name, each in classes.items()}) if classes else None,
        level=level or None,
        max_hp=max_hp,
        hp=None if hp is None or max_hp is None else max(0, min(int(hp), max_hp)),
        temp_hp=derived.whole("attributes.hp.temp") or 0,
        hit_dice_spent=int(sum(spent)),
        defenses=_defenses(derived),
        scores=scores | given(extras),
        remarks=derived.remarks,
    )


def _derived(actor: _Actor, classes: dict[str, _Class], level: int) -> Derived:
    """Gather the changes that last. Older versions copy an item's effects to the actor, and newer ones do not."""
    references = {"details.level": level}
    for name, each in classes.items():
        references[f"classes.{each.identifier or name.replace(' ', '-')}.levels"] = each.levels
    if level:
        references["prof"] = references["attributes.prof"] = (level + 7) // 4
    derived = Derived(actor.system, references, [])
    copied = {effect.origin.rpartition(".")[2] for effect in actor.effects}
    in_use = [
        item
        for item in actor.items
        if item.system.get("equipped") is not False and not _lacks_attunement(item) and (item.id or None) not in copied
    ]
    for effect in (*actor.effects, *(each for item in in_use for each in item.effects if each.transfer)):
        tracked = [each for each in effect.changes if _TRACKED.match(each.path) and not effect.disabled]
        if tracked and effect.is_temporary:
            derived.remarks.append(f"Left out, since it lasts only a while: {quoted(effect.name)}")
        else:
            derived.changes += tracked
    return derived


def _lacks_attunement(item: _Item) -> bool:
    attunement = item.system.get("attunement")
    return attunement == 1 or (attunement == "required" and not item.system.get("attuned"))


def _speed(derived: Derived, race: dict[str, Any] | None) -> int | None:
    """Work out walking speed in feet: the actor's, else the race's, with any bonus."""
    movements = (at(derived.system, "attributes", "movement"), at(race, "movement"))
    stated = (walk for each in movements for walk in (at(each, "walk"), at(each, "speeds", "walk")))
    base = derived.worked_out("speed", next((each for each in stated if each not in (None, "")), None))
    speed = derived.number("attributes.movement.walk", base)
    if not speed:
        return None if speed is None else 0
    units = str(next(filter(None, (at(each, "units") for each in movements)), "ft"))
    if units not in _FEET_IN:
        derived.remarks.append(not_understood(f"a speed in {quoted(units)}"))
        return None
    return max(0, round((speed + (derived.number("attributes.movement.bonus") or 0)) * _FEET_IN[units]))


def _max_hp(derived: Derived, classes: list[_Class], level: int) -> int | None:
    """Take the stated maximum. Where it is null, add up each level's advancement."""
    worked_out = None
    if at(derived.system, "attributes", "hp", "max") is None:
        gains = [gain for each in classes for gain in _gains(each)]
        if not gains or len(gains) != level:
            return None
        worked_out = sum(max(1, gain + derived.references.get("abilities.con.mod", 0)) for gain in gains)
        worked_out += (derived.whole("attributes.hp.bonuses.level") or 0) * level
        worked_out += derived.whole("attributes.hp.bonuses.overall") or 0
    most = derived.whole("attributes.hp.max", worked_out)
    return None if most is None else most + (derived.whole("attributes.hp.tempmax") or 0)


def _gains(each: _Class) -> list[int]:
    die = re.fullmatch("1?d([0-9]{1,3})", str(each.hd.get("denomination") or each.hit_dice))
    if die is None:
        raise Refusal("That actor has a class with no hit die. Give it one in Foundry, and export it again.")
    words = {"max": int(die[1]), "avg": int(die[1]) // 2 + 1}
    steps = each.advancement.values() if isinstance(each.advancement, dict) else each.advancement
    by_level = next((step.get("value") for step in steps if step.get("type") == "HitPoints"), None)
    chosen = [
        at(by_level, str(level))
        for level in range(1, min(each.levels, len(by_level) if isinstance(by_level, dict) else 0) + 1)
    ]
    gains = [words.get(gain) if isinstance(gain, str) else gain for gain in chosen]
    return [gain for gain in gains if isinstance(gain, int) and abs(gain) <= limits.MAX_HP]


def _defenses(derived: Derived) -> list[str]:
    """List the defenses, with remarks. A bypass, such as magic or silver, applies to the physical types alone."""
    found = []
    for key, kind in _TRAITS.items():
        trait = _Trait.model_validate(at(derived.system, "traits", key) or {})
        types = [each.lower() for each in derived.members(f"traits.{key}.value", trait.value)]
        bypasses = frozenset(derived.members(f"traits.{key}.bypasses", trait.bypasses))
        if ALL in types and bypasses:
            types = list(DAMAGE_TYPES)
        for against in filter(None, [*types, trait.custom.lower()]):
            only = f"{_BYPASSES.get(bypasses)} " if bypasses and against in PHYSICAL else ""
            if f"{kind} {only}{against}" in DEFENSES:
                found.append(f"{kind} {only}{against}")
            elif not only and (in_its_words := in_prose(kind, against)):
                found += in_its_words
            else:
                derived.remarks.append(not_applied(f"{kind} {against}"))
    return found
