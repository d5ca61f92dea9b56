"""Monsters, sheets and tables as modules, forums and other languages write them."""

import json

import pytest

from tests.files.test_stat_blocks import BLOCK_2014

LINE = "{} Init +1; Atk bite +2 melee (1d4); AC 12; {}; MV {}; Act 1d20; SV Fort +1, Ref +1, Will +0; AL C."


def monster(lead, hp="HD 2d8; hp 9", speed="20'"):
    return LINE.format(lead, hp, speed)


async def everyone(table):
    return [(each.name, each.max_hp, each.role) for each in (await table.campaign()).characters.values()]


@pytest.fixture
async def dcc(table):
    await table.gm.do("campaign start", ruleset="dcc")
    return table


async def test_a_gms_stat_block_is_a_foe_and_a_players_is_theirs(table):
    await table.gm.do("campaign start", ruleset="5e")
    assert "comes in as a foe" in await table.gm.do("character import", file=BLOCK_2014)
    await table.ann.do("character import", file=BLOCK_2014.replace("Peat Warden", "Moss"))
    await table.gm.do("character import", file="Name: Orla\nHP: 9\nStr 12 Dex 9 Con 9 Int 9 Wis 9 Cha 9")
    assert [role == "foe" for _, _, role in await everyone(table)] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "options", "hit_points"),
    [
        (monster("Fen leeches (3):", "HD 1d8; hp 2, 4, 6"), {}, [2, 4, 6]),
        (monster("Fen leeches (4)", "HD 1d8; hp 5 each"), {}, [5] * 4),
        (monster("Fen leeches (4)", "HD 1d8; hp 5 each"), {"count": 2}, [5] * 2),
        (monster("Fen leeches (2):", "HD 4d8 30hp each") + "\n" + monster("**Salt wight**", "HP 7"), {}, [30, 30, 7]),
    ],
)
async def test_each_line_has_its_own_count(dcc, text, options, hit_points):
    await dcc.gm.do("character import", file=text, **options)
    assert [hp for _, hp, _ in await everyone(dcc)] == hit_points


async def test_a_count_past_the_limit_changes_nothing(dcc):
    assert "20" in await dcc.gm.refused("character import", file=monster("Fen leeches (21):"))


@pytest.mark.parametrize(("written", "speed"), [("fly 50'", 50), ("none", 0), ("20' or swim 40'", 20)])
async def test_the_only_speed_that_it_has(dcc, written, speed):
    await dcc.gm.do("character import", file=monster("Salt wight:", speed=written))
    (wight,) = (await dcc.campaign()).characters.values()
    assert wight.base["speed"] == speed


@pytest.mark.parametrize(
    "heading", ["> ## Peat Warden <!-- page 4 -->", "\\columnbreak\n## Peat Warden", "**Peat Warden** is a"]
)
async def test_a_monsters_name_among_markup(table, heading):
    await table.gm.do("campaign start", ruleset="5e")
    await table.gm.do("character import", file=BLOCK_2014.replace("### Peat Warden\n\n", f"{heading}\n"))
    assert await everyone(table) == [("Peat Warden", 57, "foe")]


async def test_a_blank_line_ends_a_whole_sheet_and_a_wrong_extra_is_left_out(dcc):
    scores = "Str 9 Agi 10 Sta 11 Per 12 Int 13 Luck 14\nHP 4"
    text = f"Bram\nLevel 0 Human\nLawful\nOccupation Rope maker\n{scores}\n\nIsk\nLevel 2 Elf\nNeutral\n{scores}\nXP -5"
    assert "XP" in await dcc.ann.do("character import", file=text)
    assert [(each.name, each.level) for each in (await dcc.campaign()).characters.values()] == [("Bram", 0), ("Isk", 2)]


async def test_a_foundry_actor_of_an_unknown_game_is_not_taken_for_5e(dcc):
    abilities = {name: {"value": 10} for name in ("str", "dex", "con", "int", "wis", "cha")}
    actor = {"name": "Tam", "type": "character", "system": {"abilities": abilities}, "items": []}
    refusal = await dcc.ann.refused("character import", file=json.dumps(actor))
    assert "Foundry actor" in refusal and "5e" not in refusal


async def rows_of(dcc, text):
    reply = await dcc.gm.do("table add", name="t", file=text)
    return reply, (await dcc.campaign()).tables["t"].rows


@pytest.mark.parametrize("name", ["---", "None", "No effect", "No injury"])
async def test_a_row_that_says_nothing_happens_leaves_no_wound(dcc, name):
    await dcc.ann.do("character create", name="Osk", hp=5)
    assert "nothing happens" in (await rows_of(dcc, f"1-2 {name}\n3-4 Gashed"))[0]
    assert "othing happens" in await dcc.gm.do("injury roll", character="Osk", table="t", rolls="1")
    (osk,) = (await dcc.campaign()).characters.values()
    assert not osk.effects


@pytest.mark.parametrize("row", ["None. Lose 1 Strength", "No injury. You are stunned", "Roll twice. Take the graver"])
async def test_a_plain_name_with_more_to_it_is_left_to_the_gm(dcc, row):
    _, rows = await rows_of(dcc, f"1 {row}\n2-4 Gashed")
    assert rows[0].is_unexplained


async def test_hp_that_grows_with_the_party_is_pointed_out(table):
    await table.gm.do("campaign start", ruleset="5e")
    said = await table.gm.do("character import", file=BLOCK_2014.replace("(6d10+24)", "+ 57 per player"))
    assert "per player" in said and await everyone(table) == [("Peat Warden", 57, "foe")]


async def test_a_comment_below_rows_that_stand_apart(dcc):
    _, rows = await rows_of(dcc, "2d6\n2-5 Gashed\n\n6-8 Winded\n\n9-12 Limping\n\n1. Nice table")
    assert len(rows) == 3


async def test_roll_twice(dcc):
    await dcc.ann.do("character create", name="Osk", hp=5)
    await rows_of(dcc, "1 Gashed\n2 Winded\n3 Limping\n4 Roll twice")
    await dcc.gm.do("injury roll", character="Osk", table="t", rolls="4 1 3")
    (osk,) = (await dcc.campaign()).characters.values()
    assert [each.label for each in osk.effects] == ["Gashed", "Limping"]


@pytest.mark.parametrize("dice", ["2W6", "2T6", "2к6"])
async def test_dice_in_other_languages(dcc, dice):
    await dcc.ann.do("character create", name="Osk", hp=50)
    assert "2d6" in (await rows_of(dcc, f"{dice}\n2-6 Prellung\n7-12 Bruch"))[0]
    assert "takes 7" in await dcc.gm.do("damage", character="Osk", amount=dice, rolls="3 4")


async def test_the_gm_marks_any_row_as_deadly(dcc):
    await dcc.ann.do("character create", name="Osk", hp=5)
    added, _ = await rows_of(dcc, "\n".join(["1 Kopf ab", *(f"{n} Schramme {n}" for n in range(2, 201))]))
    assert "only English words" in added
    menus = await dcc.gm.click(added, "Mark rows as deadly (GM)")
    await dcc.gm.pick(menus, next(label for label in menus.questions if "Kopf ab" in label))
    await dcc.gm.do("injury roll", character="Osk", table="t", rolls="1")
    (osk,) = (await dcc.campaign()).characters.values()
    assert osk.state == "dead"


async def test_what_follows_the_last_row_is_passed_over_and_named(dcc):
    reply, rows = await rows_of(dcc, "1 Gashed\n2 Winded\n3 Limping\n4 Deafened\n\nHope you like it!\n\n1. Nice table")
    assert "Hope you like it" in reply and [row.note for row in rows] == [None] * 4


async def test_a_nested_table_is_named(dcc):
    text = "2d6\n2-6 Gashed\n7-9 Broken bone, roll 1d6:\n1-3 Arm\n4-6 Leg\n10-12 Winded"
    assert "nest" in await dcc.gm.refused("table add", name="t", file=text)


async def test_html_in_a_cell_is_its_text(dcc):
    _, rows = await rows_of(dcc, 'd4,Wound\n1-2,"<p><b>Gashed</b></p>"\n3-4,Cut &amp; bruised')
    assert [row.result for row in rows] == ["Gashed", "Cut & bruised"]
