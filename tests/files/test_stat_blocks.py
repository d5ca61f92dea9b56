"""Monsters of our own, in the formats of each game's book."""

import json
import re
import textwrap

import pytest

from bot.files.reading import decode
from bot.files.sheets import read_characters, to_character
from bot.files.sheets.stat_blocks import FORMATS
from rules.core.campaign import Campaign
from rules.core.defenses import spoken
from rules.core.refusal import Refusal
from rules.games import GAMES
from tests.rules.making import dice
from tests.samples import SAVED_AS

BLOCK_2014 = """\
### Peat Warden

*Large plant (bog spirit), any non-good alignment*

**Armor Class** 14 (natural armor)

**Hit Points** 57 (6d10+24)

**Speed** 25 ft., swim 40 ft.

| STR | DEX | CON | INT | WIS | CHA |
|:-:|:-:|:-:|:-:|:-:|:-:|
| 19 (+4) | 8 (-1) | 18 (+4) | 7 (-2) | 10 (+0) | 5 (-3) |

**Saving Throws** Dex +2, Con +7, Wis +3

**Damage Resistances** cold, thunder; bludgeoning, piercing, and slashing while in its bog

**Damage Immunities** poison

**Condition Immunities** blinded, exhaustion, poisoned

**Challenge** 3 (700 XP)

***Sodden.*** While it stands in water its Strength is 21, and it has resistance to fire damage.
"""
CELLS = "STR 19 +4 +4 DEX 8 −1 +2 CON 18 +4 +7", "INT 7 −2 −2 WIS 10 +0 +3 CHA 5 −3 −3"
HTML_SCORES = "\n".join(
    ["<table>", "<tr><th></th><th>MOD</th><th>SAVE</th></tr>"]
    + ["<tr>" + "".join(f"\n  <td><strong>{cell}</strong></td>" for cell in row.split()) + "\n</tr>" for row in CELLS]
)
BLOCK_2024 = """\
## Peat Warden

_Medium or Small Plant (Bog Spirit), Neutral_

**AC** 14 **Initiative** −1 (9) <br>
**HP** 57 (6d10 + 24) <br>
**Speed** 25 ft., Swim 40 ft. <br>

{}

**Resistances** Cold, Thunder<br>
**Immunities** Poison; Blinded, Exhaustion, Poisoned<br>
**CR** 3 (XP 700; PB +2)

#### Actions

**_Root._** A root (AC 12; HP 6; Immunity to Psychic damage) holds the target.
"""
SCORE_TABLES = [
    HTML_SCORES,
    "| | | MOD | SAVE |\n|-|-|-|-|\n" + "\n".join(f"| {' | '.join(row.split())} |" for row in CELLS),
    "MOD SAVE MOD SAVE MOD SAVE\n" + "\n".join(CELLS).title().replace("Str", "S tr"),
    "Mod\nSave\n" + "\n".join(" ".join(CELLS).split()),
    "| | STR | DEX | CON | INT | WIS | CHA |\n| Score | 19 | 8 | 18 | 7 | 10 | 5 |\n| Mod | +4 | -1 | +4 | -2 |",
]
SHADOWDARK = """\
## WARDEN, PEAT

_A slow heap of moss and old bones, which drinks from any boots left out._

**AC** 13 (bark), **HP** 22, **ATK** 2 root (near) +4 (1d8 + grab) or 1 spore cloud, **MV** near (swim), \
**S** +4, **D** -1, **C** +6, **I** -5, **W** +0, **Ch** -3, **AL** N, **LV** 4

**Grab.** DC 12 STR or held.
"""
CAIRN = """\
---
layout: default
parent: Monsters
---

# Peat Warden

6 HP, 2 Armor, 15 STR, 4 DEX, 0 WIL, roots (d8+d8, _blast_), 2 thorns (d4)

- Deals 3 STR damage to whoever it drags under.
- Immune to fire.
"""
DCC = (
    "Peat warden: Init -1; Atk root +4 melee (1d8); AC 14; HD 4d8; hp 22; MV 25' or swim 40'; Act 1d20; "
    "SP immune to poison, half damage from cold and thunder; SV Fort +4, Ref -1, Will +0; AL N."
)
DEFENSES = "resist cold, thunder; immune poison"
WARDEN = ("Peat Warden", 57, [19, 8, 18, 7, 10, 5, 25], DEFENSES)
MONSTERS = [
    ("5e", BLOCK_2014, WARDEN),
    *(("5e-2024", BLOCK_2024.format(scores), WARDEN) for scores in SCORE_TABLES),
    ("shadowdark", SHADOWDARK, ("Warden, Peat", 22, [18, 8, 22, 1, 10, 4, 0], "none")),
    ("cairn", CAIRN, ("Peat Warden", 6, [15, 4, 0, 2], "none")),
    ("dcc", DCC, ("Peat warden", 22, [10, 10, 10, 10, 10, 10, 25], DEFENSES)),
]
EACH_MONSTER = pytest.mark.parametrize(
    ("ruleset", "text", "expected"), MONSTERS, ids=[f"{each[0]} {n}" for n, each in enumerate(MONSTERS)]
)


def read(text, ruleset, foe=True):
    sheets = read_characters(text, GAMES[ruleset], foes=foe)
    found = [to_character(sheet, Campaign.of(GAMES[ruleset]), dice("5 6"), foe=foe) for sheet in sheets]
    return [(c.name, c.max_hp, [*c.base.values()][:7], spoken(c.defenses)) for c in found]


def remarks(text, ruleset):
    return [remark for sheet in read_characters(text, GAMES[ruleset], foes=True) for remark in sheet.remarks]


def as_a_pdf_pastes_it(text, width):
    plain = re.sub(r"(?s)\A---.*?---|<[^>]*>|[*_#|]|:-:", " ", text).replace(" ,", ",")
    lines = [" ".join(line.split()) for line in plain.split("\n")]
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines if line.strip("- "))


@EACH_MONSTER
def test_each_format_however_it_was_saved(ruleset, text, expected):
    for save in SAVED_AS.values():
        assert read(decode(save(text.replace("−", "–"))), ruleset) == [expected]
    assert read(text.replace(" ", "\xa0").replace("-1", "–1").replace("layout:\xa0", "layout: "), ruleset) == [expected]


@EACH_MONSTER
def test_each_format_as_plain_text_wherever_it_wraps(ruleset, text, expected):
    for width in (*range(32, 72), 500):
        assert read(as_a_pdf_pastes_it(text, width), ruleset) == [expected], width


@EACH_MONSTER
def test_a_page_of_monsters(ruleset, text, expected):
    one = as_a_pdf_pastes_it(text, 60)
    other = one.replace("Peat", "Fen").replace("PEAT", "FEN")
    assert read(f"{one}\n{other}", ruleset) == [expected, (expected[0].replace("Peat", "Fen"), *expected[1:])]


@pytest.mark.parametrize(("ruleset", "text", "expected"), MONSTERS[:-1])
def test_a_hireling_may_come_as_a_stat_block(ruleset, text, expected):
    assert read(text.replace("- Immune to fire.", ""), ruleset, foe=False)[0][1:] == expected[1:]


def test_a_hero_who_is_laid_out_like_a_monster_keeps_their_class():
    (sheet,) = read_characters(f"{BLOCK_2014}\nClass: Druid 3", GAMES["5e"])
    assert (sheet.name, sheet.class_name, sheet.scores["dexterity"]) == ("Peat Warden", "druid", 8)


def test_every_format_is_for_some_game():
    assert set(FORMATS) == {name for game in GAMES.values() for name in game.stat_blocks}


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("5 HP, 14 DEX, bite (d6)", [10, 14, 10, 0]),
        ("5 hp, 1 armour (shell), 12 str 8 dex, 4 WILL", [12, 8, 4, 1]),
        ("5 HP, Armor 1, bite (d6), 12 STR.", [12, 10, 10, 1]),
        ("5 HP, sting (d4), 4 STR damage", [10, 10, 10, 0]),
        ("5 HP, 12 STR\nArmor: 2", [12, 10, 10, 2]),
    ],
)
def test_cairns_line_as_people_vary_it(line, scores):
    for before in (
        "Bog Crab\n",
        "Bog Crab: ",
        "- **Bog Crab** ",
        "Name: Bog Crab\n",
        "# Bog Crab\nLow and slow to anger\n",
    ):
        if scores != [10, 10, 10, 0] or "**" not in before:
            assert read(before + line, "cairn") == [("Bog Crab", 5, scores, "none")], before


def test_a_description_is_never_applied_and_nothing_in_it_is_dropped_in_silence():
    text = f"{CAIRN}- Seedling: 1 HP, 3 STR"
    assert len(read(text, "cairn")) == 1
    assert [re.search("“(.*)”", each)[1] for each in remarks(text, "cairn")] == [
        "Immune to fire.",
        "- Seedling: 1 HP, 3 STR",
    ]


@pytest.mark.parametrize("hp", ["*", "22/31"])
def test_shadowdark_hp_that_is_not_one_number_is_asked_for(hp):
    with pytest.raises(Refusal, match="no number for HP"):
        read(SHADOWDARK.replace("** 22", f"** {hp}"), "shadowdark")


def test_a_score_whose_modifier_does_not_fit_is_pointed_out():
    assert any("Dexterity is taken as 8" in each for each in remarks(BLOCK_2014.replace("8 (-1)", "8 (+1)"), "5e"))


@pytest.mark.parametrize(
    ("specials", "defenses", "named"),
    [
        ("immune to fire, cold, and poison, infravision 60'", "immune cold, fire, poison", None),
        ("immune to fire, fire breath (1d6, cold iron stops it)", "immune fire", "fire breath"),
        ("takes 2x damage from acid", "vulnerable acid", None),
        ("2× damage from cold and piercing attacks", "vulnerable cold, piercing", None),
        ("half damage (acid, lightning)", "resist acid, lightning", None),
        ("half damage from fire and double damage from cold", "resist fire; vulnerable cold", None),
        ("2x damage from holy water", "none", "holy water"),
        ("charge, double damage (piercing)", "none", "double damage"),
        ("healed by lightning", "none", "healed by lightning"),
        ("takes half damage from piercing weapons, vulnerable to fire", "resist piercing; vulnerable fire", None),
        ("double damage from cold; immune to acid", "immune acid; vulnerable cold", None),
        ("immune to fire, poison", "immune fire", "poison"),
        ("immune to fire, except when wet", "none", "except when wet"),
        ("immune to piercing, slashing from plain steel", "none", "plain steel"),
        ("immune to sleep", "none", "sleep"),
    ],
)
def test_dccs_specials(specials, defenses, named):
    text = re.sub("SP [^;]*", f"SP {specials}", DCC)
    assert read(text, "dcc")[0][3] == defenses
    assert [named in each for each in remarks(text, "dcc")] == ([True] if named else [])


@pytest.mark.parametrize("line", ["Saving Throws Dex +5, Con +9, Wis +6", "Skills Lore +7, Stealth +4, Nature +1"])
def test_a_line_below_a_typed_row_of_scores_is_not_another_row(line):
    text = f"Name: Orla\nHP: 9\nSTR DEX CON INT WIS CHA\n17 9 14 6 8 5\n{line}"
    assert read(text, "5e", foe=False) == [("Orla", 9, [17, 9, 14, 6, 8, 5, 30], "none")]


@pytest.mark.parametrize("above", ["Name: Orla\nHP: 9\n", "Orla\nMedium Fey\nHP 9\n"])
def test_defenses_with_nothing_between_them(above):
    glued = "Damage Resistances cold Damage Immunities fire, poison Condition Immunities poisoned Senses none"
    assert read(above + glued, "5e")[0][3] == "resist cold; immune fire, poison"


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("---\ntitle: 'Orla'\ntags:\n- wizard\n- level 3\n---\nHP: 9\nStr 12", "Orla"),
        ("---\ntitle: Heroes\ntags: [wizard]\n---\n# Orla\nHP: 9\nStr 12", "Orla"),
        ("---\nname: Orla\ntags:\n  - wizard\nhit_points: 9\nstats:\n  str: 12\n---\nShe is tired.", "Orla"),
        ("---\nOrla: HP 9, Str 12, Speed 30\n---", "Orla"),
    ],
)
def test_front_matter(page, name):
    (sheet,) = read_characters(page, GAMES["5e"], foes=True)
    assert (sheet.name, sheet.max_hp, sheet.scores["strength"]) == (name, 9, 12)
    assert (sheet.class_name, sheet.likely_class, sheet.level) == (None, None, None)


SIX = "STR DEX CON INT WIS CHA\n16 12 14 6 11 8"


@pytest.mark.parametrize(("ruleset", "text", "expected"), [MONSTERS[0], *MONSTERS[-3:]])
def test_typed_foes_among_stat_blocks_keep_what_is_theirs(ruleset, text, expected):
    moth, crab = "Moth\nAC 11\nHP 2\nImmunities: fire", "Bog Crab\n3 HP\nResistances: acid"
    found = read(f"{moth}\n\n{as_a_pdf_pastes_it(text, 60)}\n\n{crab}", ruleset)
    assert found.pop(1) == expected
    assert [(name, hp, defenses) for name, hp, _, defenses in found] == [
        ("Moth", 2, "immune fire"),
        ("Bog Crab", 3, "resist acid"),
    ]


@pytest.mark.parametrize(
    ("ruleset", "typed", "hp", "strength"),
    [
        ("cairn", "Wolf\nArmor 1 HP 6 STR 12 DEX 14 WIL 8", 6, 12),
        ("cairn", "Wolf\nSTR 12 DEX 14 WIL 8 HP 6, Armor 1", 6, 12),
        ("cairn", "Wolf\nSTR 12, DEX 14, WIL 8\n6 HP, 1 Armor", 6, 12),
        ("cairn", "Wolf\nLevel 2 HP 6 STR 12 DEX 9", 6, 12),
        ("5e", "Wolf\n6 HP,12 STR,two claws", 6, 12),
        ("cairn", "Wolf: 2 Armor, 3/6 HP, 12 STR", 6, 12),
        ("cairn", "Wolf (6 HP, 2 Armor, 12 STR)", 6, 12),
        ("cairn", "Wolf\n6 HP, 12 STR\nAt 0 HP, 4 STR is lost.\nRegrow: 2 HP, once a day", 6, 12),
        ("shadowdark", "Wolf\nAC 12, HP 9, ATK bite, STR 9, DEX 8, CON 9, INT 7, WIS 8, CHA 14", 9, 9),
        ("5e", f"Wolf\nSpeed 40\nAC 11\nHP 5\nMax HP 7\n{SIX}", 7, 16),
        ("5e", "```statblock\nname: Wolf\nhp: 7\nstats: [16, 9, 9, 9, 9, 9]\nsaves:\n  - strength: 3\n```", 7, 16),
        ("dcc", "Wolf\nInit +1; HD 1d6; HP 2/4; Str 5", 4, 5),
        ("dcc", "Wolf: Init +1; HD 2d8 + 4, 13 hp", 13, 10),
        ("dcc", "Wolf: Init +1; HD 99d20; hp 1,200", 1200, 10),
    ],
)
def test_what_only_resembles_a_books_format(ruleset, typed, hp, strength):
    assert [(name, most, scores[0]) for name, most, scores, _ in read(typed, ruleset)] == [("Wolf", hp, strength)]


def test_a_block_whose_hp_is_a_formula_is_asked_about():
    with pytest.raises(Refusal, match="no number for HP"):
        read(f"{BLOCK_2014}\nWisp\nTiny fey, neutral\nHit Points equal to your level\n{SIX}", "5e")


@pytest.mark.parametrize(
    "above",
    [
        "{{monster,frame\n## Bog Imp",
        "[[Bog Imp]]\n![[imp.png]]\nLegacy\nMM p. 12",
        "Bog Imp\nHabitat: Swamp; Treasure: None",
        "Curl. +2 AC for 1 round.\nBOG IMP\nA grinning servant of the\nMud King\nwith a high AC!",
    ],
)
def test_a_name_among_what_a_page_puts_near_it(above):
    assert read(above + BLOCK_2014.partition("Warden")[2], "5e")[0][0] == "Bog Imp"
    assert read(above + SHADOWDARK.partition("PEAT")[2], "shadowdark")[0][0] == "Bog Imp"


@pytest.mark.parametrize(("lead", "name"), [("Capt. Vane", "Capt. Vane"), ("It is dark. Bog hound", "Bog hound")])
def test_a_name_before_a_colon(lead, name):
    assert read(DCC.replace("Peat warden", lead), "dcc")[0][0] == name


def test_what_cannot_be_read_beside_a_number_of_hp_is_named():
    assert "Bear" in remarks("Wolf: 6 HP, 12 STR\nBear: HP 9, STR 15", "cairn")[0]
    assert "10 for each level" in remarks("Wisp\nTiny fey, neutral\nAC 11\nHP 40 + 10 for each level above 4", "5e")[0]


def test_a_long_web_page_on_one_line_keeps_every_monster():
    page = "".join(f"<h2>Moth {n}</h2><p>2 HP, 3 STR</p><p>{'It flutters. ' * 200}</p>" for n in range(10))
    assert [each[0] for each in read(page, "cairn")] == [f"Moth {n}" for n in range(10)]


def test_dccs_specials_are_not_its_speed():
    assert read(DCC.replace("MV", "Speed"), "dcc")[0][3] == DEFENSES


def test_a_label_after_many_others_in_json_is_read():
    sheet = {"hp": 5, **{f"note{n}": 0 for n in range(900)}, "str": 17}
    assert read(json.dumps(sheet), "5e")[0][2][0] == 17
