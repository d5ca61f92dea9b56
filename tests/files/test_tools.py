import copy
import json

import pytest

from bot.files.reading import decode
from bot.files.sheets import read_characters, to_character
from bot.files.sheets.tools import TOOLS
from rules.core.campaign import Campaign
from rules.core.refusal import Refusal
from rules.games import GAMES
from tests.rules.making import dice
from tests.samples import SAVED_AS
from tests.tool_samples import BY_GAME, DNDBEYOND, FOUNDRY_5E, FOUNDRY_DCC, SHADOWDARKLINGS, modifier


def read(document, ruleset):
    (sheet,) = read_characters(document if isinstance(document, str) else json.dumps(document), GAMES[ruleset])
    return to_character(sheet, Campaign.of(GAMES[ruleset]), dice()), " ".join(sheet.remarks)


def facts(c):
    return c.name, c.class_name, c.level, c.hp, c.max_hp, list(c.base.values())[:7], c.defenses


def test_dndbeyond():
    orla, remarks = read(DNDBEYOND, "5e")
    hp = 30 + 2 * 5 + 2 * 5 + 1 * 2
    assert facts(orla) == (
        "Orla Fenn",
        "fighter 3/sorcerer 2",
        5,
        hp - 12,
        hp,
        [19, 20, 14, 11, 7, 15, 25],
        ("resist poison",),
    )
    assert (orla.temp_hp, orla.hit_dice_spent) == (3, 1) and "While raging" in remarks
    assert read(DNDBEYOND["data"] | {"overrideHitPoints": 99}, "5e")[0].max_hp == 99


def test_foundry_5e_new_and_old():
    orla, remarks = read(FOUNDRY_5E, "5e")
    hp = (10 + 6 + 4) + (4 + 1) + 5 * (2 + 1)
    assert facts(orla) == (
        "Orla Fenn",
        "fighter 3/wizard 2",
        5,
        20,
        hp,
        [8, 16, 14, 10, 12, 15, 25],
        ("resist cold", "resist poison", "resist nonmagical slashing"),
    )
    assert orla.hit_dice_spent == 3 and "resist slashing" not in remarks and "only a while" in remarks
    assert read(json.dumps(FOUNDRY_5E).replace("system", "data"), "5e")[0] == orla


def test_foundry_dcc():
    wick, _ = read(FOUNDRY_DCC, "dcc")
    assert facts(wick) == ("Wick", "thief", 2, 5, 7, [9, 9, 9, 9, 9, 6, 25], ()) and wick.luck_spent == 9


def test_shadowdarklings():
    wren, remarks = read(SHADOWDARKLINGS, "shadowdark")
    assert facts(wren) == ("Wren", "thief", 2, 6, 6, [8, 16, 12, 10, 9, 13, 4], ()) and "DEX:+2" in remarks


@pytest.mark.parametrize(("ruleset", "document"), BY_GAME)
def test_however_it_was_saved_and_in_no_other_game(ruleset, document):
    for save in SAVED_AS.values():
        assert read(decode(save(json.dumps(document, indent=1))), ruleset) == read(document, ruleset)
    for name, game in GAMES.items():
        if game.imports != GAMES[ruleset].imports and not game.gm_names_scores:
            with pytest.raises(Refusal, match=f"is for {GAMES[ruleset].title.split()[0]}"):
                read(document, name)


@pytest.mark.parametrize("document", [{"name": "Orla", "level": 3, "stats": {"str": 9}}, {"a": 1}, [{}], [{}, 3]])
def test_any_other_json_is_refused_as_json(document):
    with pytest.raises(Refusal, match="kind of JSON"):
        read(document, "5e")


def test_every_tool_is_for_some_game():
    assert {tool.name for tool in TOOLS} == {name for game in GAMES.values() for name in game.imports}


def test_foundrys_temporary_maximum_counts():
    actor = copy.deepcopy(FOUNDRY_5E)
    actor["system"]["attributes"]["hp"]["tempmax"] = -4
    assert read(actor, "5e")[0].max_hp == read(FOUNDRY_5E, "5e")[0].max_hp - 4


def test_a_2024_background_replaces_the_scores_of_the_race():
    character = copy.deepcopy(DNDBEYOND)
    character["data"]["background"] = {"definition": {"grantedFeats": [{"name": "Ability Scores"}]}}
    assert [read(each, "5e-2024")[0].base["constitution"] for each in (DNDBEYOND, character)] == [14, 13]


def with_effect(*changes, lasts=None, **movement):
    actor = copy.deepcopy(FOUNDRY_5E)
    written = [{"key": f"system.{key}", "type": kind, "value": value} for key, kind, value in changes]
    actor["effects"] = [{"name": "Pact", "duration": {"value": lasts}, "system": {"changes": written}}]
    actor["system"]["attributes"]["movement"] |= movement
    return read({"actor": actor}, "5e")


STRENGTH, WALK, RESISTED = "abilities.str.value", "attributes.movement.walk", "traits.dr.value"


@pytest.mark.parametrize(
    ("changes", "strength"),
    [
        ([("add", 2), ("multiply", "1.5")], 14),
        ([("upgrade", "19"), ("add", "2")], 19),
        ([("downgrade", 6), ("subtract", 1)], 6),
        ([("override", 3), ("upgrade", 19)], 3),
        ([("add", "2 * @classes.fighter.levels - @prof + 1")], 12),
    ],
)
def test_foundry_applies_changes_in_the_order_of_their_priority(changes, strength):
    assert with_effect(*((STRENGTH, *each) for each in changes))[0].base["strength"] == strength


@pytest.mark.parametrize(
    ("change", "lasts", "named"),
    [
        (("add", 4), 60, "Pact"),
        (("add", "1d4"), None, "1d4"),
        (("add", "@moon"), None, "moon"),
        (("custom", 1), None, "str"),
    ],
)
def test_what_foundry_does_only_for_a_while_or_we_cannot_work_out_is_named(change, lasts, named):
    orla, remarks = with_effect((STRENGTH, *change), lasts=lasts)
    assert orla.base["strength"] == 8 and named in remarks


@pytest.mark.parametrize(
    ("kind", "value", "resisted"),
    [
        ("add", "-cold", ["poison"]),
        ("add", ["acid", "fire"], ["acid", "cold", "fire", "poison"]),
        ("override", '["fire"]', ["fire"]),
    ],
)
def test_foundrys_effects_on_a_set_of_defenses(kind, value, resisted):
    defenses = with_effect((RESISTED, kind, value))[0].defenses
    assert [each for each in defenses if "nonmagical" not in each] == [f"resist {each}" for each in resisted]


def test_foundrys_resistance_to_all_keeps_its_bypass():
    defenses = with_effect((RESISTED, "add", "ALL"))[0].defenses
    assert len(defenses) == 13 and "resist nonmagical piercing" in defenses and "resist piercing" not in defenses
    assert "immune all" in with_effect(("traits.di.value", "add", "ALL"))[0].defenses


@pytest.mark.parametrize(
    ("changes", "movement", "feet"),
    [
        ([], {"bonus": "10"}, 35),
        ([("attributes.movement.bonus", "add", "5")], {}, 30),
        ([], {"walk": 10.5, "bonus": "1.5", "units": "m"}, 40),
        ([], {"walk": 0, "bonus": "10"}, 0),
        ([("attributes.movement.speeds.walk", "add", 5)], {"speeds": {"walk": "40"}}, 45),
    ],
)
def test_foundrys_movement(changes, movement, feet):
    assert with_effect(*changes, **movement)[0].base["speed"] == feet


@pytest.mark.parametrize(
    "stamp", [{"_stats": {"systemId": "moonfall"}}, {"flags": {"exportSource": {"system": "moonfall"}}}]
)
def test_an_actor_of_another_foundry_system_is_refused_by_name(stamp):
    for ruleset in ("5e", "dcc", "other"):
        with pytest.raises(Refusal, match="moonfall") as refusal:
            read(FOUNDRY_5E | stamp, ruleset)
        assert "5e" not in str(refusal.value)


def with_modifiers(source, *added, **more):
    character = copy.deepcopy(DNDBEYOND["data"]) | more
    character["modifiers"][source] += added
    character["classes"][0]["definition"]["classFeatures"] = [
        {"id": 3, "requiredLevel": 3},
        {"id": 4, "requiredLevel": 4},
    ]
    return read(character, "5e")


def test_dndbeyonds_flat_bonuses():
    orla, remarks = with_modifiers(
        "feat",
        modifier("bonus", "hit-points", 5),
        modifier("bonus", "hit-points", 2, dice={"diceString": "2d4 + 2"}),
        modifier("bonus", "speed-walking", 10),
        modifier("bonus", "speed", 15, restriction="At dusk"),
        modifier("bonus", "dexterity-score", 2, restriction="Your maximum is now 22"),
    )
    assert (orla.max_hp, orla.base["speed"], orla.base["dexterity"]) == (57, 35, 22) and "At dusk" in remarks


def test_dndbeyonds_leftovers_of_a_class_are_left_out():
    feature, option = {"componentTypeId": 12168134}, {"componentTypeId": 258900837}
    orla, _ = with_modifiers(
        "class",
        modifier("resistance", "acid", componentId=3, **feature),
        modifier("resistance", "cold", componentId=4, **feature),
        modifier("resistance", "fire", componentId=77, **feature),
        modifier("resistance", "force", componentId=30, **option),
        modifier("resistance", "psychic", componentId=40, **option),
        options={"class": [{"componentId": n, "definition": {"id": 10 * n}} for n in (3, 4)]},
    )
    assert orla.defenses == ("resist acid", "resist force", "resist poison")


def test_the_address_of_a_dndbeyond_sheet_gets_the_way_to_its_file():
    with pytest.raises(Refusal, match=r"character/v5/character/1234 "):
        read("https://www.dndbeyond.com/profile/orla/characters/1234/AbC", "5e")
