import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.reading import decode
from bot.files.sheets import read_characters, to_character
from rules.core.campaign import Campaign
from rules.core.defenses import spoken
from rules.core.refusal import Refusal
from rules.games import GAMES
from rules.parsing.defenses import parse_defenses
from tests.rules.making import dice
from tests.samples import JSON_SHEET, POWERQUEST_SHEET, SAVED_AS, UPPER_LEVEL, ZERO_LEVEL

TEXTS = [ZERO_LEVEL, UPPER_LEVEL, POWERQUEST_SHEET]


def read(text, ruleset=None, foe=False):
    game = GAMES[ruleset or ("powerquest" if "Ember" in text else "dcc")]
    return [
        to_character(sheet, Campaign.of(game), dice("5 6"), foe=foe) for sheet in read_characters(text, game, foes=foe)
    ]


def facts(text):
    return [(c.name, c.class_name, c.occupation, c.level, c.hp, c.max_hp, list(c.base.values())) for c in read(text)]


def test_each_format():
    assert facts(ZERO_LEVEL) == [("", None, "Gatherer", 0, 3, 3, [9, 14, 6, 11, 16, 7, 30, -1, 0, 0])]
    assert facts(UPPER_LEVEL) == [
        ("Zoë Marsh", "thief", "Eel catcher", 4, 19, 19, [8, 17, 12, 13, 10, 15, 25, 2, 0, 0])
    ]
    assert facts(POWERQUEST_SHEET) == [("Captain Ember", None, None, 0, 45, 60, [25, 18, 14, 12, 20, 15, 11, 4, 0, 3])]
    cheesemaker = [("", None, "Halfling cheesemaker", 0, 5, 5, [7, 12, 15, 10, 9, 13, 20, 0, 0, 0])]
    assert facts(json.dumps(JSON_SHEET)) == facts(json.dumps({"characters": [JSON_SHEET]})) == cheesemaker


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved(save):
    for text in (*TEXTS, json.dumps(JSON_SHEET, indent=1)):
        assert read(decode(save(text))) == read(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [("-1", "−1"), ("-1", "–1"), (" ", "\xa0"), (": ", ":\t"), (": ", " : "), ("; ", ", "), ("Strength", "STR")],
)
def test_however_it_was_typed(old, new):
    for text in TEXTS:
        assert read("My characters\n\n" + text.replace(old, new)) == read(text)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("HP: 3 of 12", {"hp": 3, "max_hp": 12}),
        ("HP: 3 (max 12)", {"hp": 3, "max_hp": 12}),
        ("HP: 3 | Max: 12", {"hp": 3, "max_hp": 12}),
        ("Max HP: 12 | Current: 3", {"hp": 3, "max_hp": 12}),
        ("HP (current): 3\nHP (max): 12", {"hp": 3, "max_hp": 12}),
        ("HP 4\nCurrent Luck: 11", {"luck": 11, "luck_spent": 0}),
        ("HP 4\nAlignment: Chaotic\tClass: Thief\tLevel: 2", {"class_name": "thief", "level": 2}),
        ("HP 4\nName: Bo, Level 2 Cleric of the Moon", {"name": "Bo", "class_name": "cleric", "level": 2}),
        ("HP 4\nWizard 3\nLevel 1\nSleep\nLevel 2\nWeb", {"class_name": "wizard", "level": 3}),
        ("HP 4\nClass: None", {"class_name": None, "level": 0}),
        ("HP 4\nPony: AC 11, MV 50'", {"speed": 30}),
        ("Hit Points: 4\nMaximum Hit Points: 1,200", {"hp": 4, "max_hp": 1200}),
        ("HP 4\nArmor: 14", {"armor": 0}),
        ("HP 4\nClass: Thief 3", {"class_name": "thief", "level": 3}),
        ("HP 4\n3rd-level Thief", {"class_name": "thief", "level": 3}),
        ("HP 4\nName: B2 Class: Thief Lvl: 2", {"name": "B2", "class_name": "thief", "level": 2}),
        ("HP 4\nAlignment: Lawful; Speed: 20; Init: 2", {"speed": 20, "initiative": 2}),
        ("HP 4\nNotes: slow, speed 5 when laden\nSpeed 25", {"speed": 25}),
    ],
)
def test_sheets_written_by_hand(lines, expected):
    (character,) = read(f"Str 9, Agi 9, Sta 9, Per 9, Int 9, Luck 9\n{lines}")
    assert {fact: character.base.get(fact, getattr(character, fact, None)) for fact in expected} == expected


def test_empty_rows_do_not_count_towards_the_limit():
    assert facts(ZERO_LEVEL + ",,,\n" * 50_001) == facts(ZERO_LEVEL)


def test_a_talent_in_a_list():
    assert read(POWERQUEST_SHEET.replace("Power Wielding 4", "Talents: Power Wielding 4, Dodge 2")) == read(
        POWERQUEST_SHEET
    )


def test_a_name_goes_before_or_after_the_opening_line():
    after = ZERO_LEVEL.replace("\n", "\nName: Иван, son of Пётр\n", 1)
    assert [c.name for c in read(f"Name: Ada\n{ZERO_LEVEL}\n{after}\nName: Bo\n{ZERO_LEVEL}\n{ZERO_LEVEL}")] == [
        *("Ada", "Иван, son of Пётр", "Bo", "")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ZERO_LEVEL.replace("Luck: 7 (-1)", ""), "Gatherer.*no number for Luck"),
        (ZERO_LEVEL.replace("; HP: 3", ""), "no number for HP"),
        (ZERO_LEVEL.replace("HP: 3", "HP: 1d4"), "1d4"),
        (ZERO_LEVEL + "Strength: 18", "Strength a second time at line 15"),
        (f"{ZERO_LEVEL}Name: Ada\n\n{ZERO_LEVEL}", "above it or the one below"),
        (ZERO_LEVEL.replace("14 (+1)", "+1"), "Agility.*modifier"),
        ("Dear diary", "no character"),
        ('{"occTitle": ', "JSON"),
        pytest.param(ZERO_LEVEL + "a\n" * 50_001, "at most 50,000 lines", id="too long"),
        pytest.param("Dear diary, no HP today\n" * 3_000, "no character in that long file", id="long junk"),
        ("hp, a\rb, c", "no character"),
    ],
)
def test_refuses_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


LINES = st.sampled_from([line for text in TEXTS for line in text.splitlines()])
JSON = st.dictionaries(st.sampled_from(list(JSON_SHEET)), st.none() | st.integers() | st.text() | st.lists(st.text()))


@given(st.lists(LINES | st.text(max_size=20)).map("\n".join) | JSON.map(lambda odd: json.dumps(JSON_SHEET | odd)))
def test_any_text_gives_sound_characters_or_a_refusal(text):
    with suppress(Refusal):
        assert all(0 <= c.hp <= c.max_hp and c.base.keys() == c.game.scores.keys() for c in read(text))


SCORES = "Str 9, Agi 13, Sta 11, Per 8, Int 12, Luck 15, HP 7"
WICK_AND_BO = [
    f"Name: Wick\nClass/level: Thief 2\n{SCORES}\nName: Bo\nClass: Cleric | Level: 1 | XP: 0/10\n{SCORES}",
    f"Wick. Level 2 Thief.\n{SCORES}\nA rope\n\nBo (Cleric 1)\n{SCORES}",
    f"My party\n\n# Wick\nThief 2\n{SCORES}\n\n# Bo\nLawful cleric, 1st level\n{SCORES}",
    f"Wick, Thief 2: {SCORES}\nBo the Cleric: {SCORES}",
    f"[b]Name:[/b] Wick\n**Class**: Thief 2\n{SCORES}\n__Name__: Bo\n*Class:* Cleric\n{SCORES}",
    "Party\nName;Class;Lvl;Str;Agi;Sta;Per;Int;Luck;HP;Gold\nWick;Thief;2;9;13;11;8;12;15;7;3\n;;;\nBo;Cleric;1;9;13;11;8;12;15;7;",
    "| Name | Class | STR | AGI | STA | PER | INT | LCK | HP |\n|-|-|\n"
    "|Wick|Thief 2|9|13|11|8|12|15|7|\n|Bo|Cleric|9|13|11|8|12|15|7|",
    "Name,Wick,Bo\nClass,Thief,Cleric\nLevel,2,1\nStr,9,9\nAgi,13,13\nSta,11,11\nPer,8,8\nInt,12,12\nLuck,15,15\nHP,7,7",
]


@pytest.mark.parametrize("text", WICK_AND_BO)
def test_a_party_however_it_is_laid_out(text):
    scores = [9, 13, 11, 8, 12, 15, 30, 0, 0, 0]
    assert facts(text) == [("Wick", "thief", None, 2, 7, 7, scores), ("Bo", "cleric", None, 1, 7, 7, scores)]


@pytest.mark.parametrize(
    "luck",
    [
        "15 (currently 6)",
        "6/15",
        "6 of 15",
        "15\nCurrent Luck: 6",
        "15 (+1) (now 6)",
        "15 -> 6",
        "15 (+1, currently 6)",
    ],
)
def test_luck_that_is_partly_spent(luck):
    (wick,) = read(SCORES.replace("15, ", f"{luck}\n"))
    assert (wick.base["luck"], wick.luck_spent) == (6, 9)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("MV 25'", (None, 0, 25)),
        ("Move: 25 ft.", (None, 0, 25)),
        ("Race: Halfling\nLevel: 2", ("halfling", 2, 20)),
        ("Race: Dwarf", (None, 0, 20)),
        ("Class: Wizard 3\nLevel 1 spells: Sleep", ("wizard", 3, 30)),
    ],
)
def test_class_level_and_speed(lines, expected):
    (wick,) = read(f"{SCORES}\n{lines}")
    assert (wick.class_name, wick.level, wick.base["speed"]) == expected


@pytest.mark.parametrize(
    "scores",
    [
        "STR 8 (-1) DEX 17 (+3) CON 12 (+1) INT 13 (+1) WIS 10 (+0) CHA 14 (+2)\nSaves: Dex +5, Int +3",
        "STR DEX CON INT WIS CHA\n8 (-1) 17 (+3) 12 (+1) 13 (+1) 10 (+0) 14 (+2)",
        "STR\n8\n-1\nDEX\n17\n+3\nCON\n12\n+1\nINT\n13\n+1\nWIS\n10\n+0\nCHA\n14\n+2",
        "Str -1 (8), Dex +3 (17), Con +1 (12), Int +1 (13), Wis +0 (10), Cha +2 (14)",
        "|Name|Max|Current|\n|Str|8|8|\n|Dex|17|17|\n|Con|12|9|\n|Int|13|13|\n|Wis|10|10|\n|Cha|14|14|",
        "8 Str, 17 Dex, 12 Con, 13 Int, 10 Wis, 14 Cha",
    ],
)
def test_a_5e_sheet(scores):
    (vex,) = read(f"Name: Vex\nWood Elf Rogue 3 / Bard 1\nArmor Class: 14\n{scores}\nHit Points: 21 (3d8+3)", "5e")
    assert (vex.class_name, vex.level, vex.max_hp, list(vex.base.values())[:6]) == (
        "rogue 3/bard 1",
        4,
        21,
        [8, 17, 12, 13, 10, 14],
    )


@pytest.mark.parametrize(("hit_points", "hp"), [("hp 9; ", 9), ("", 12)])
def test_a_monsters_stat_line(hit_points, hp):
    line = f"Bog hound (3): Init +2; Atk bite +3 melee (1d6); AC 13; HD 2d8+1; {hit_points}MV 40' or swim 20'; Act 1d20"
    (hound,) = read(line, foe=True)
    assert (hound.name, hound.hp, hound.base["speed"]) == ("Bog hound", hp, 40)
    with pytest.raises(Refusal, match="role:foe"):
        read(line)


@pytest.mark.parametrize(
    "line",
    ["Speed: brisk", "Level: two", "Luck spent: 9", "Wounds: a broken arm", "Temp HP: 5", "Thief, about 3 or so"],
)
def test_a_line_that_looks_tracked_and_is_not_understood_is_named(line):
    (sheet,) = read_characters(f"{SCORES}\n{line}\nScars: none", GAMES["dcc"])
    assert sheet.remarks == [f"Not understood, so left out: line 2, “{line}”"]


def test_an_extra_score_that_is_no_number_is_left_out_and_named():
    (sheet,) = read_characters(f"{SCORES}\nInit: d20+1", GAMES["dcc"])
    assert to_character(sheet, Campaign.of(GAMES["dcc"]), dice()).base["initiative"] == 0
    assert sheet.remarks == ["Not understood, so left out: Initiative “d20+1”"]


@pytest.mark.parametrize(
    "lines",
    [
        "Languages: Common, Halfling",
        "Languages\nDwarf",
        "| Name | Bonus | Range |",
        "Spell slots (1st level)",
        "Mule: HP 12, Speed 40",
    ],
)
def test_words_that_are_not_about_the_character_change_nothing(lines):
    assert read(f"Name: Wick\n{SCORES}\n{lines}") == read(f"Name: Wick\n{SCORES}")


PARTY_GRID = "Name,Str,Agi,Sta,Per,Int,Luck,HP\nWick,9,13,11,8,12,15,7\n{}\nBo,9,13,11,8,12,15,4"


def test_a_subheading_in_a_spreadsheet_hides_nobody():
    assert [each.name for each in read(PARTY_GRID.format("Hirelings"))] == ["Wick", "Bo"]


@pytest.mark.parametrize("row", ["Cy,9,13", "Cy,,,,,,,4", "Cy,9,13,11,8,12,15,4,eaten"])
def test_a_row_that_does_not_fit_its_columns_is_refused_by_line(row):
    with pytest.raises(Refusal, match=r"[Ll]ine 3"):
        read(PARTY_GRID.format(row))


def test_stat_lines_that_wrap():
    text = "Hound: Init +2; AC 13;\nHD 2d8; hp 9; MV 40'\n\nOgre: Init +4; AC 13;\nHD 2d8 + 100; MV 20'"
    assert [(each.name, each.hp, each.base["initiative"]) for each in read(text, foe=True)] == [
        ("Hound", 9, 2),
        ("Ogre", 111, 4),
    ]


@pytest.mark.parametrize("row", ['"Old\nTom",9,13,11,8,12,15,4,', 'Old Tom,9,13,11,8,12,15,4,"Slow.\nHP 2, once"'])
def test_a_cell_may_hold_a_line_break(row):
    (tom,) = read(f"Name,Str,Agi,Sta,Per,Int,Luck,HP,Notes\n{row}")
    assert (tom.name, tom.hp) == ("Old Tom", 4)


@pytest.mark.parametrize(
    ("after", "named"), [("(burned 9)", True), ("(+1)", False), ("(0)", False), ("(3d6+2)", False)]
)
def test_a_second_number_for_luck_that_is_not_understood_is_named(after, named):
    (sheet,) = read_characters(SCORES.replace("15", f"15 {after}"), GAMES["dcc"])
    assert sheet.remarks == [f"Not understood, so left out: line 1, “{after}”"] * named


@pytest.mark.parametrize("hit_dice", ["HD 2d8 (hp 9 each)", "HD: 2d8 (9 hp)", "HD 2d8 (9)"])
def test_a_monsters_hp_in_brackets_is_not_rolled(hit_dice):
    (robot,) = read(f"Combat robot: Init always last; AC 13; {hit_dice}; MV 40'", foe=True)
    assert (robot.name, robot.hp) == ("Combat robot", 9)


FIVE = (
    "| STR | DEX | CON | INT | WIS | CHA |\n|-|-|-|-|-|-|\n| 17 (+3) | 9 (-1) | 14 (+2) | 6 (-2) | 8 (-1) | 5 (-3) |\n"
)
BRUTE = f"""\
## Bog Brute

*Large giant (troll), neutral evil*

**Hit Points** 30 (4d10+8)

{FIVE}
**Damage Vulnerabilities** Fire
**Damage Resistances** cold, acid; bludgeoning, piercing, and slashing
from nonmagical attacks
**Immunities** Poison; Exhaustion, Poisoned
**Condition Immunities** frightened
"""


def test_a_stat_block():
    (sheet,) = read_characters(BRUTE, GAMES["5e"], foes=True)
    brute = to_character(sheet, Campaign.of(GAMES["5e"]), dice(), foe=True)
    assert (brute.name, brute.hp, brute.defenses) == (
        "Bog Brute",
        30,
        parse_defenses("resist acid, cold, nonmagical; immune poison; vulnerable fire"),
    )
    assert not sheet.remarks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"# Orla\n- **Champion Fighter Level**: 3\n- **HP**: 15\n{FIVE}", ("Orla", "fighter", 3, 15)),
        (f"Class: Druid\nhp: 15\n\n**Class** | Druid\n\n{FIVE}", ("", "druid", 1, 15)),
        (f"Name: Orla\nHP: 15\n{FIVE}\nName: Orla\nSpeed: 30", ("Orla", None, 1, 15)),
        (f"Name: Orla\nHP: 15\n{FIVE}\n| Prof | Name | Mod |\n|-|-|-|\n| p | athletics | +5 |", ("Orla", None, 1, 15)),
        (f"Name: Orla\nHP: 15\nCurrent: 3\n{FIVE}", ("Orla", None, 1, 3)),
        (f"Orla, 2nd level Blood Hunter\nHP: 15\n{FIVE}", ("Orla", "blood hunter", 2, 15)),
    ],
)
def test_one_sheet_is_one_character(text, expected):
    (orla,) = read(text, "5e")
    assert (orla.name, orla.class_name, orla.level, orla.hp) == expected and orla.max_hp == 15


def test_a_lone_current_and_an_unknown_class_are_named():
    (sheet,) = read_characters(f"Wick. Level 2 Knight.\n{SCORES}\nCurrent: 3", GAMES["dcc"])
    wick = to_character(sheet, Campaign.of(GAMES["dcc"]), dice())
    assert (wick.name, wick.level) == ("Wick", 2) and "Current: 3" in sheet.remarks[0] and "knight" in sheet.remarks[1]


def test_a_name_and_level_in_a_game_with_no_scores():
    assert [(each.name, each.level) for each in read("Wick. Level 2.\nHP: 5", "other")] == [("Wick", 2)]


def test_a_printed_sheet_has_its_labels_after_their_values():
    text = f"Orla\n\nHill Dwarf Race\nCleric 2 Class & Level\n{FIVE}\n12\nHit Points\n+1\nInitiative\n25\nSpeed"
    (orla,) = read(text, "5e")
    assert (orla.name, orla.class_name, orla.level, orla.hp, orla.base["speed"]) == ("Orla", "cleric", 2, 12, 25)


def test_a_sheet_is_found_after_a_long_story():
    assert facts("It was a dark night.\n" * 5_000 + ZERO_LEVEL) == facts(ZERO_LEVEL)


SIX = "Str 17, Dex 9, Con 14, Int 6, Wis 8, Cha 5"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Resistances Cold,\nFire", "resist cold, fire"),
        ("Damage Resistances\nCold, Fire", "resist cold, fire"),
        ("Damage Resistances:\n- cold\n- fire", "resist cold, fire"),
        ("Resist: fire\nImmune to poison\nVulnerable: cold", "resist fire; immune poison; vulnerable cold"),
        ("Speed: 25, Resistances: fire, cold, XP 3", "resist cold, fire"),
        ("Resistances: fire | Immunities: poison", "resist fire; immune poison"),
        ("Immunities Poison, Charmed, Poisoned", "immune poison"),
        ("Resistances Cold\nFire Form. It burns.", "resist cold"),
        ("Resistances Piercing, and Slashing\nFrom Nonmagical Attacks", "resist nonmagical piercing, slashing"),
    ],
)
def test_defenses_however_they_are_written(written, expected):
    (orla,) = read(f"Name: Orla\nHP 5\n{SIX}\n{written}", "5e")
    assert spoken(orla.defenses) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"# Ada\nResistances: fire\nHP: 5\n{SIX}\n\n# Bea\nResistances: cold\nHP: 6\n{SIX}",
        f"# Ada\nHP: 5\n{SIX}\nRacial\nResistances: fire\n\n# Bea\nHP: 6\n{SIX}\nResistances: cold",
        "Name,HP,Resistances\nAda,5,fire\nBea,6,cold",
        json.dumps([{"name": "Ada", "hp": 5, "damage_resistances": "fire"}, {"hp": 6, "resistances": ["cold"]}]),
    ],
)
def test_each_sheet_has_its_own_defenses(text):
    assert [each.defenses for each in read(text, "5e", foe=True)] == [("resist fire",), ("resist cold",)]


@pytest.mark.parametrize("name", ["Druid", "Orc Fighter", "Goblin 2", "Combat Drone"])
@pytest.mark.parametrize("kind", ["Large Giant", "Medium humanoid (orc), any alignment"])
def test_a_stat_blocks_name_stands_above_its_kind(name, kind):
    text = f"Bog Brute (CR 2)\n{kind}\nHP 9\nActions\nClaw. It hurts.\n\n{name}\n\n{kind}\nHP 5"
    assert [(each.name, each.hp) for each in read(text, "5e", foe=True)] == [("Bog Brute", 9), (name, 5)]


def test_stacked_scores_someone_called_dex_and_a_table_of_spells():
    scores = "STR DEX CON INT WIS CHA 17 9 14 6 8 5".replace(" ", "\n")
    (dex,) = read(f"Name: Dex\nHP 9\n{scores}\n| Name | Level | Range |\n|-|-|-|\n| Shield | 1 | Self |", "5e")
    assert (dex.name, [*dex.base.values()][:6]) == ("Dex", [17, 9, 14, 6, 8, 5])


def test_a_second_class_on_a_line_of_its_own_is_named():
    (sheet,) = read_characters(f"# Orla\nHP: 28\nFighter Level: 3\nWizard Level: 2\n{SIX}", GAMES["5e"])
    assert sheet.class_name == "fighter" and "Wizard Level: 2" in sheet.remarks[0]
