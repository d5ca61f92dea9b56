"""D&D Beyond's JSON. It stores what was chosen, so scores and HP are worked out here."""

import re
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from bot.files.sheets.defenses import in_prose, not_applied
from bot.files.sheets.sheet import FIFTH_EDITION_ABILITIES, Sheet
from bot.files.sheets.tools.shapes import UP_TO_100_ITEMS, UP_TO_5000_ITEMS, Name, Number, Text, ToolShape, at, given
from rules.core import limits
from rules.core.classes import written
from rules.core.defenses import ALL, DAMAGE_TYPES, IMMUNE, RESIST, VULNERABLE
from rules.core.game import FIFTH_EDITION_MODIFIERS
from rules.core.refusal import Refusal
from rules.core.text import quoted

_DEFENSES = {"resistance": RESIST, "immunity": IMMUNE, "vulnerability": VULNERABLE}
_USUAL_MAXIMUM = 20
_RAISED_MAXIMUM = re.compile(r"(?i)maximum (?:of|is now) ([0-9]{2})\b")
_CLASS_FEATURE, _CLASS_OPTION = 12168134, 258900837  # a modifier's componentTypeId
_ADDRESS = re.compile(r"(?i)(?:dndbeyond\.com|ddb\.ac)/\S{0,80}?characters?/([0-9]{1,12})")


class _Stat(ToolShape):
    id: int
    value: Number | None = None


class _Modifier(ToolShape):
    type: Text = ""
    sub_type: Text = ""
    value: Number | None = None
    stat_id: int | None = None
    dice: Any = None  # with hit points, it is healing
    restriction: Text = ""
    requires_attunement: bool = False
    component_type_id: int | None = None
    component_id: int | None = None


class _Feature(ToolShape):
    id: int | None = None
    required_level: Number = 0


class _Definition(ToolShape):
    id: int | None = None
    name: Text = ""
    is_consumable: bool = False
    can_equip: bool = True
    class_features: Annotated[list[_Feature], UP_TO_5000_ITEMS] = []


class _HeldFeature(ToolShape):
    definition: _Feature = _Feature()


class _Class(ToolShape):
    level: Number
    definition: _Definition
    subclass_definition: _Definition = _Definition()
    class_features: Annotated[list[_HeldFeature], UP_TO_5000_ITEMS] = []
    hit_dice_used: Number = 0

    @cached_property
    def feature_ids(self) -> set[int | None]:
        """The features that its level has reached."""
        held = [each.definition for each in self.class_features]
        features = [*held, *self.definition.class_features, *self.subclass_definition.class_features]
        return {each.id for each in features if each.required_level <= self.level} - {None}


class _Option(ToolShape):
    """A choice within a feature, such as a fighting style."""

    component_id: int | None = None
    definition: _Feature = _Feature()


class _OptionalFeature(ToolShape):
    class_feature_id: int | None = None
    affected_class_feature_id: int | None = None  # which it replaces


class _Item(ToolShape):
    definition: _Definition
    equipped: bool = False
    is_attuned: bool = False

    def grants(self, modifier: _Modifier) -> bool:
        return not self.definition.is_consumable and (self.is_attuned or not modifier.requires_attunement)


class _Character(ToolShape):
    name: Name = ""
    stats: Annotated[list[_Stat], UP_TO_100_ITEMS]
    bonus_stats: Annotated[list[_Stat], UP_TO_100_ITEMS] = []
    override_stats: Annotated[list[_Stat], UP_TO_100_ITEMS] = []
    classes: Annotated[list[_Class], UP_TO_100_ITEMS]
    modifiers: Annotated[dict[str, Annotated[list[_Modifier], UP_TO_5000_ITEMS] | None], Field(max_length=10)] = {}
    options: Annotated[dict[str, Annotated[list[_Option], UP_TO_5000_ITEMS] | None], Field(max_length=10)] = {}
    optional_class_features: Annotated[list[_OptionalFeature], UP_TO_100_ITEMS] = []
    inventory: Annotated[list[_Item], UP_TO_5000_ITEMS] = []
    base_hit_points: Number
    bonus_hit_points: Number = 0
    override_hit_points: Number | None = None
    removed_hit_points: Number = 0
    temporary_hit_points: Number = 0
    current_xp: Number = 0
    conditions: list[Any] = []
    custom_defense_adjustments: list[Any] = []


def _unwrapped(document: dict[str, Any]) -> Any:
    return document.get("data") or document.get("character") or document


def made(document: dict[str, Any]) -> bool:
    return at(_unwrapped(document), "baseHitPoints") is not None


def refuse_an_address(text: str) -> None:
    if address := _ADDRESS.search(text[: limits.NOTE]):
        raise Refusal(
            "I fetch nothing from the web. Set the character's privacy to Public, open "
            f"https://character-service.dndbeyond.com/character/v5/character/{address[1]} and save that page. "
            "Then attach it to /character import."
        )


def read(document: dict[str, Any]) -> Sheet:
    data = _unwrapped(document)
    character = _Character.model_validate(data)
    if not character.classes:
        raise Refusal("That character has no class yet. Finish them in D&D Beyond, and export them again.")
    modifiers = _in_force(character, data)
    scores = {name: _score(character, modifiers, id) for id, name in enumerate(FIFTH_EDITION_ABILITIES, 1)}
    max_hp = _max_hp(character, modifiers, [FIFTH_EDITION_MODIFIERS.of(score) for score in scores.values()])
    xp = character.current_xp or None  # 0 may only mean that it is not kept there
    sheet = Sheet(
        generated=True,
        name=character.name,
        class_name=written({each.definition.name.lower(): each.level for each in character.classes}),
        level=sum(each.level for each in character.classes),
        max_hp=max_hp,
        hp=max(0, max_hp - character.removed_hit_points),
        temp_hp=character.temporary_hit_points,
        hit_dice_spent=sum(each.hit_dice_used for each in character.classes),
        scores=scores | given({"speed": _speed(data, modifiers), "xp": xp}),
        defenses=[],
    )
    for each in modifiers:
        _take_or_name(sheet, each)
    if character.conditions or character.custom_defense_adjustments:
        sheet.remarks.append("Conditions, and defenses that were added by hand, are left out.")
    return sheet


def _take_or_name(sheet: Sheet, modifier: _Modifier) -> None:
    """Take a defense that always holds, and name whatever holds only at times."""
    kind, against, condition = modifier.type, modifier.sub_type, modifier.restriction
    if kind in _DEFENSES and against in (*DAMAGE_TYPES, ALL) and not condition:
        sheet.take_defenses([f"{_DEFENSES[kind]} {against}"], [])
    elif kind in _DEFENSES and (found := in_prose(_DEFENSES[kind], f"{against.replace('-', ' ')} {condition}")):
        sheet.take_defenses(found, [])
    elif kind in _DEFENSES and any(word in against for word in (*DAMAGE_TYPES, "damage", ALL)):
        sheet.remarks.append(not_applied(f"{kind} {against} {condition}"))
    elif (kind, against) == ("bonus", "unarmored-movement"):
        sheet.remarks.append("Speed leaves out what they gain with no armour.")
    elif kind == "bonus" and against in ("speed", "speed-walking", "hit-points") and condition and modifier.value:
        sheet.remarks.append(f"Left out, since it has a condition: {modifier.value:+} {against}, {quoted(condition)}")


def _speed(data: dict[str, Any], modifiers: list[_Modifier]) -> int | None:
    walk = at(data, "race", "weightSpeeds", "normal", "walk")
    if not isinstance(walk, int):
        return None
    innate = [each.value or 0 for each in modifiers if (each.type, each.sub_type) == ("set", "innate-speed-walking")]
    always = [each for each in modifiers if not each.restriction]
    return max([walk, *innate]) + _bonus(always, "speed") + _bonus(always, "speed-walking")


def _in_force(character: _Character, data: dict[str, Any]) -> list[_Modifier]:
    """List the modifiers that count. The file also has those of gear in the pack, and of potions not yet drunk."""
    by_source = {source: held or [] for source, held in character.modifiers.items()}
    in_use = {
        item.definition.id: item for item in character.inventory if item.equipped or not item.definition.can_equip
    }
    by_source["item"] = [
        each
        for each in by_source.get("item", [])
        if each.component_id in in_use and in_use[each.component_id].grants(each)
    ]
    by_source["class"] = _of_their_classes(character, by_source.get("class", []))
    if "Ability Score" in str(at(data, "background", "definition", "grantedFeats")):  # 2024: they replace the race's
        by_source["race"] = [each for each in by_source.get("race", []) if not each.sub_type.endswith("-score")]
    return [each for held in by_source.values() for each in held]


def _of_their_classes(character: _Character, modifiers: list[_Modifier]) -> list[_Modifier]:
    """Keep the modifiers of the classes and levels that they have. The file also has those that were dropped."""
    features = set().union(*(each.feature_ids for each in character.classes))
    features -= {each.affected_class_feature_id for each in character.optional_class_features}
    features |= {each.class_feature_id for each in character.optional_class_features}
    options = {each.definition.id for each in character.options.get("class") or [] if each.component_id in features}
    held = {_CLASS_FEATURE: features, _CLASS_OPTION: options}
    return [
        each
        for each in modifiers
        if each.component_type_id not in held or each.component_id in held[each.component_type_id]
    ]


def _bonus(modifiers: list[_Modifier], to: str) -> int:
    return sum(each.value or 0 for each in modifiers if (each.type, each.sub_type) == ("bonus", to))


def _score(character: _Character, modifiers: list[_Modifier], id: int) -> int:
    def stat(stats: list[_Stat]) -> int:
        return next((each.value or 0 for each in stats if each.id == id), 0)

    sub_type, base = f"{FIFTH_EDITION_ABILITIES[id - 1]}-score", stat(character.stats)
    usual = _USUAL_MAXIMUM + _bonus([each for each in modifiers if each.stat_id == id], "ability-score-maximum")
    restrictions = " ".join(each.restriction for each in modifiers if each.sub_type == sub_type)
    most = max([usual, *map(int, _RAISED_MAXIMUM.findall(restrictions))])
    raised = min(base + _bonus(modifiers, sub_type), max(base, most)) + stat(character.bonus_stats)
    set_to = [each.value or 0 for each in modifiers if (each.type, each.sub_type) == ("set", sub_type)]
    return stat(character.override_stats) or max([raised, *set_to])


def _max_hp(character: _Character, modifiers: list[_Modifier], ability_modifiers: list[int]) -> int:
    if character.override_hit_points is not None:
        return character.override_hit_points
    by_stat_id: dict[int | None, int] = dict(enumerate(ability_modifiers, 1))
    level = sum(each.level for each in character.classes)
    constitution = ability_modifiers[FIFTH_EDITION_ABILITIES.index("constitution")]
    total = character.base_hit_points + constitution * level + character.bonus_hit_points
    for each in modifiers:
        if (each.type, each.sub_type) == ("bonus", "hit-points-per-level"):  # a class's counts its own levels only
            own = (one.level for one in character.classes if each.component_id in one.feature_ids)
            total += (each.value or 0) * next(own, level)
        elif (each.type, each.sub_type) == ("bonus", "hit-points") and not each.restriction and not each.dice:
            total += by_stat_id.get(each.stat_id, each.value or 0)
    return total
