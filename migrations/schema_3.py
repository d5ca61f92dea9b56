"""The SQL functions of schema 3. Each takes a document of schema 1, which has no "v" key, or of schema 2.

They import nothing of the rules, whose shapes move on. Schema 1 left out its defaults, so those are fixed here.
"""

from collections.abc import Callable
from typing import Any

from pydantic_core import from_json, to_json

Document = dict[str, Any]

_AT_ZERO = {"dcc": "body_check", "powerquest": "death"}
_OUTCOME = {"change": None, "until": None, "label": None, "per_count": False}
_ROW = {
    **dict.fromkeys(("result", "note", "part", "side", "count", "unit", "units", "again")),
    "gain": (),
    "then": (),
}


def settings_3(text: str, ruleset: str) -> str:
    settings = from_json(text)
    if _is_of_schema_1(settings):
        settings |= {"at_zero": _AT_ZERO[ruleset], "funnel": False, "broken_bones": False, "rest_hp": None}
    return _text(settings)


def wounds_3(text: str) -> str:
    wounds = from_json(text)
    return _text(
        [
            _with_named_changes(each)
            for each in (_effects(wounds["effects"]) if _is_of_schema_1(wounds) else wounds["effects"])
        ]
    )


def sheet_3(text: str, ruleset: str, at_zero: str, wounds: str | None) -> str:
    sheet = from_json(text)
    sheet = _with_new_shapes(_sheet(sheet, _AT_ZERO[ruleset]) if _is_of_schema_1(sheet) else sheet)
    if ruleset in ("5e", "5e-2024"):
        sheet["hp"] = min(sheet["hp"], _max_hp_in_5e(sheet, from_json(wounds or "[]"), ruleset))
    if sheet["state"] == "alive" and at_zero != "overflow":  # a bandage could leave a character standing at 0 HP
        sheet["hp"] = max(1, sheet["hp"])
    return _text(sheet)


def table_3(text: str) -> str:
    table = from_json(text)
    return _text(_table(table) if _is_of_schema_1(table) else table)


def before_3(text: str) -> str:
    before = from_json(text)
    return _text(_before(before) if _is_of_schema_1(before) else before)


def former_3(text: str) -> str:
    former = from_json(text)
    if _is_of_schema_1(former):
        former = _whole_character(former)
    if "sheet" in former:
        effects = [_with_named_changes(each) for each in former["effects"]]
        return _text(former | {"sheet": _with_new_shapes(former["sheet"]), "effects": effects})
    went = {position: _with_named_changes(effect) for position, effect in former["went"]}
    return _text(former | {"values": _with_new_shapes(former["values"]), "went": went})


def base_3(text: str | None, level: int | None) -> str:
    """Take the XP of earlier levels off a Shadowdark character's running total. Less than that was never a total."""
    base, level = from_json(text or "{}"), min(level or 0, 10)
    xp, of_earlier_levels = base.get("xp", 0), 5 * level * (level - 1)
    return _text(base | {"xp": xp if xp < of_earlier_levels else xp - of_earlier_levels})


def pages_3(text: str) -> str:
    pages = from_json(text)
    pages["buttons"] = [{"custom_id": button.pop("token"), **button} for button in pages.pop("offers")]
    return _text(pages)


FUNCTIONS: tuple[Callable[..., str], ...] = (
    settings_3,
    wounds_3,
    sheet_3,
    table_3,
    before_3,
    former_3,
    pages_3,
    base_3,
)


def _text(document: object) -> str:
    return to_json(document).decode()


def _is_of_schema_1(document: Document) -> bool:
    return document.pop("v", None) is None


def _with_named_changes(effect: Document) -> Document:
    names = ("score", "amount", "halves", "condition")
    return effect | {"changes": [dict(zip(names, change, strict=True)) for change in effect["changes"]]}


def _with_new_shapes(sheet: Document) -> Document:
    downfall = sheet.get("downfall")
    if downfall and downfall["progress"].get("last_rolled") == 0:  # there was no roll in the round of the drop
        downfall["progress"]["last_rolled"] = None
    blow = sheet.get("last_blow")
    return sheet | {"last_blow": {"damage": blow[0], "excess": blow[1]}} if blow else sheet


def _max_hp_in_5e(sheet: Document, effects: list[Document], ruleset: str) -> int:
    """Work out max HP with exhaustion and Constitution, which did not move it when some sheets were saved."""

    def changed(score: str, base: int) -> int:
        changes = [change for effect in effects for change in effect["changes"] if change["score"] == score]
        return int((base + sum(each["amount"] for each in changes)) >> sum(each["halves"] for each in changes))

    max_hp, level, constitution = sheet["max_hp"], sheet["level"], sheet["base"]["constitution"]
    if sheet["role"] != "foe":
        modifier_change = max(0, changed("constitution", constitution)) // 2 - constitution // 2
        max_hp = max(max_hp + level * modifier_change, min(max_hp, level), 1)
    is_halved = ruleset == "5e" and changed("exhaustion", sheet["base"].get("exhaustion", 0)) >= 4
    return max(1, changed("max_hp", max_hp) >> is_halved)


def _sheet(old: Document, at_zero: str) -> Document:
    return {
        "name": old["name"],
        "player": old.get("player"),
        "role": "hero",
        "class_name": old.get("class"),
        "occupation": old.get("occupation"),
        "level": old.get("level", 0),
        "hp": old["hp"],
        "max_hp": old["max_hp"],
        "temp_hp": 0,
        "state": old.get("state", "alive"),
        "form": old.get("form", "living"),
        "base": old["base"],
        "luck_spent": 0,
        "last_blow": None,
        "downfall": _downfall(old["downfall"], at_zero) if old.get("downfall") else None,
        "drops": old.get("drops", 0),
        "deaths_as_spirit": old.get("deaths_as_spirit", 0),
        "away_since": None,
        "origin": old.get("origin"),
    }


def _downfall(old: Document, rule: str) -> Document:
    died_of = None
    if old.get("checked"):
        died_of = "failed the body check"
    elif old.get("died_at") not in (None, old["at"]):
        died_of = "never reached"
    roll = {"entered": False, "luck_modifier": 0, **old["roll"]} if old.get("roll") else None
    progress = {"reached": old.get("reached", False), "dc": old.get("dc"), "bonus": old.get("bonus", 0), "roll": roll}
    return {
        "at": old["at"],
        "rule": rule,
        "progress": {**progress, "lent": 0},
        "cause": old.get("cause", "unknown causes"),
        "foe": old.get("foe"),
        "fight_ended": old.get("fight_ended", old["at"]),
        "checked": old.get("checked", False),
        "died_at": old.get("died_at"),
        "died_of": died_of,
        "path": old.get("path"),
        "tried_rising": old.get("tried_rising", False),
    }


def _effects(old: list[Document]) -> list[Document]:
    return [_effect(each) for each in sorted(old, key=lambda each: each.get("position", 0))]


def _effect(old: Document) -> Document:
    change = [old.get("score"), old.get("amount", 0), bool(old.get("halves")), old.get("condition")]
    return {
        "label": old["label"],
        "until": old["until"],
        "changes": [change] if any(change) else [],
        "since": old.get("since", 0),
        **{name: old.get(name) for name in ("cause", "part", "foe", "loss", "then")},
        "note": None,
        "paused": False,
    }


def _whole_character(old: Document) -> Document:
    """Convert undo data, which held all of a character however little had changed."""
    ruleset = old.get("ruleset", "dcc")
    return {"ruleset": ruleset, "sheet": _sheet(old, _AT_ZERO[ruleset]), "effects": _effects(old.get("effects", []))}


def _before(old: Document) -> Document:
    objects = {name: {"material": None, **kept} if kept else None for name, kept in old.get("objects", {}).items()}
    return {"clock": old.get("clock"), "objects": objects}


def _table(old: Document) -> Document:
    return {
        "title": old.get("title"),
        "lasting": old.get("lasting", True),
        "stated_dice": None,
        "until": None,
        "rows": [_row(row) for row in old["rows"]],
        "tables": {name: [_row(row) for row in rows] for name, rows in old.get("tables", {}).items()},
    }


def _row(old: Document) -> Document:
    low, _, high = old["roll"].partition("-")
    return {
        "totals": {"low": int(low), "high": int(high or low), "or_less": False, "or_more": False},
        **{name: old.get(name, default) for name, default in _ROW.items()},
        "outcome": {name: old.get(name, default) for name, default in _OUTCOME.items()},
        "also": [_OUTCOME | outcome for outcome in old.get("also", ())],
    }
