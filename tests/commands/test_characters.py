import io
import json

from PIL import Image

from rules.core import limits
from tests.samples import JSON_SHEET, UPPER_LEVEL, ZERO_LEVEL


async def test_create_shows_only_what_it_was_told(table):
    said = await table.ann.do("character create", name="Durin", hp=6, scores="str 15", **{"class": "Dwarf"})
    assert "Level 1 dwarf" in said and "Speed 20" in said and "Agi" not in said


async def test_names_are_unique_and_party_is_taken(dcc):
    assert "already" in await dcc.bob.refused("character create", name=" HÜNTER ", hp=1)
    assert "everyone" in await dcc.bob.refused("character create", name="Party", hp=1)
    assert "60" in await dcc.bob.refused("character create", name="x" * 61, hp=1)
    assert "10,000" in await dcc.bob.refused("character create", name="Giant", hp=10_001)


async def test_more_max_hp_adds_hp_and_less_caps_it_and_neither_ends_a_wound(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="3")
    await dcc.gm.do("injury roll", character="Hunter", rolls="1")
    assert "9/12" in await dcc.ann.do("character edit", character="Hunter", max_hp=12)
    assert "4/4 · unconscious" in await dcc.ann.do("character edit", character="Hunter", max_hp=4)


async def test_nameless_sheets_are_named_by_occupation(dcc):
    await dcc.ann.do("character import", file=f"{ZERO_LEVEL}\n{ZERO_LEVEL}\n{UPPER_LEVEL}")
    assert await dcc.ann.suggestions("character show", "character", "") == [
        *("Hunter", "Gatherer", "Gatherer 2", "Zoë Marsh", "Cleric")
    ]


async def test_over_twenty_sheets_need_only(dcc):
    many = json.dumps({"characters": [JSON_SHEET | {"hitPoints": str(n)} for n in range(1, 22)]})
    assert "only" in await dcc.ann.refused("character import", file=many)
    assert "21" in await dcc.ann.refused("character import", file=many, only="20-22")
    assert "5 characters join" in await dcc.gm.do("character import", file=many, only="1–4, 9", player=dcc.bob)
    assert "9/9" in await dcc.bob.do("damage", character="halfling cheesemaker 5", amount="0")


async def test_one_bad_sheet_stops_the_whole_file(dcc):
    assert "Luck" in await dcc.ann.refused("character import", file=UPPER_LEVEL + ZERO_LEVEL.replace("Luck: 7", ""))


async def test_a_character_moves_between_campaigns_with_scars_and_timers(dcc):
    await dcc.gm.do("time", advance="5 days")
    await dcc.gm.do("injury roll", character="Hunter", rolls="91 4 2 1")
    await dcc.gm.do("injury add", character="Hunter", label="Hexed", change="luck -2", until="2h")
    export = await dcc.ann.do("character export")
    elsewhere = dcc.in_another_server(dcc.ann)
    await elsewhere.do("character import", file=export.files[0])
    assert export.private
    assert (await elsewhere.do("injury list")).text == (await dcc.ann.do("injury list")).text


async def test_the_list_numbers_match_edit_remove_and_the_body_map(dcc):
    await dcc.gm.do("injury add", character="Hunter", label="Old scar", until="never", part="left cheek")
    await dcc.gm.do("injury add", character="Hunter", label="Open cut", change="agility -2", part="right knee")
    said = await dcc.ann.do("injury list")
    assert said.private and "1 · Open cut" in said and "2 · Old scar" in said
    assert "1 right knee, bandaged; 2 left cheek, scarred" in said.message.attachments[0].description
    assert Image.open(io.BytesIO(said.files[0])).format == "PNG"

    assert await dcc.ann.suggestions("injury edit", "effect", "old", character="Hunter") == ["2"]
    assert "1 (Open cut) or 2 (Old scar)" in await dcc.gm.refused("injury remove", character="Hunter", effect="o")
    assert "1 to 2" in await dcc.gm.refused("injury remove", character="Hunter", effect="3")
    await dcc.ann.do("injury edit", character="Hunter", effect="2", label="Duelling scar")
    await dcc.gm.do("injury remove", character="Hunter", effect="1")
    assert await dcc.labels("Hunter") == ["Duelling scar"]


async def test_a_duration_can_be_rolled(dcc):
    await dcc.gm.do("table add", name="Knocks", file="roll,result,change,until\n1,Stunned,agility -1d4,1d6 rounds")
    assert "Agility -2, for 50 seconds" in await dcc.gm.do("injury roll", table="Knocks", rolls="1 2 5")


async def test_several_targets_each_get_their_own_dice_in_the_order_named(dcc):
    await dcc.gm.do("character create", name="Tom, the Bold", hp=3)
    said = await dcc.gm.do("damage", character="cleric, tom, the bold, hunter", amount="1d6", rolls="1 3 2")
    assert said.title == "Tom, the Bold is down"
    assert "Skipped: Tom, the Bold is already down" in await dcc.gm.do("damage", character="hun,tom", amount="1")
    assert "Nobody" in await dcc.gm.refused("damage", character="Hunter, Nobody", amount="1")
    await dcc.bob.do("heal", character="party", amount="1")
    assert [(await dcc.sheet(name))["hp"] for name in ("Cleric", "Tom", "Hunter")] == [10, 0, 6]


async def test_a_funnel_fits_one_screen_with_its_graveyard(dcc):
    sheets = json.dumps({"characters": [JSON_SHEET] * 14})
    await dcc.bob.do("character import", file=sheets)
    blast = await dcc.gm.do("damage", character="party", amount="5", foe="Dragon")
    assert len(blast.choices) == 14
    await dcc.gm.do("checkbody", character="Halfling cheesemaker 3", luck=0, rolls="1")
    party = await dcc.ann.do("party")
    assert not party.buttons and len(party.text.splitlines()) <= 26
    assert "† Halfling cheesemaker 3, slain by Dragon\n-# failed the body check · day 1" in party
    assert not (await dcc.ann.do("party", share=True)).private


async def test_autocomplete_puts_the_likely_first(dcc):
    assert await dcc.bob.suggestions("damage", "character") == ["Cleric", "Hunter", "party"]
    assert await dcc.bob.suggestions("heal", "character", "Cleric, h") == ["Cleric, Hunter"]
    assert await dcc.bob.suggestions("damage", "location", "left e") == ["left eye", "left ear"]
    await dcc.gm.do("damage", character="Hunter", amount="8")
    assert await dcc.bob.suggestions("checkbody", "character") == ["Hunter", "Cleric", "party", "someone"]
    assert await dcc.bob.suggestions("checkbody", "by") == ["Cleric", "Hunter"]


async def test_what_a_file_leaves_out_is_said_of_each(dcc):
    party = "Name,Class,Level,HP,Str,Agi,Sta,Per,Int,Luck\nWick,Thief,2,7,9,9,9,9,9,9\nPim,Wizard,,4,9,9,9,9,9,9"
    assert "For Pim, I found no level, so took 1." in await dcc.ann.do("character import", file=party)
    for shown in ("Str 9, Agi 12", "AC 12, HP 9, S +1, D +0", "STR AGI STA\nhigh low high"):
        assert "so took 10" in await dcc.gm.do("character import", file=f"Name: Orc\nHP: 9\n{shown}", role="foe")
    assert "took" not in await dcc.gm.do("character import", file="Name: Orc\nHP: 9\nIt saps Strength.", role="foe")


async def test_only_json_may_be_larger_than_a_mebibyte(dcc):
    padding = " " * limits.UPLOAD_BYTES
    assert "1 MiB" in await dcc.ann.refused("character import", file=UPPER_LEVEL + padding)
    assert "8 MiB" in await dcc.ann.refused("character import", file=json.dumps(JSON_SHEET) + 8 * padding)
    assert "joins" in await dcc.ann.do("character import", file=json.dumps(JSON_SHEET) + 7 * padding)


async def test_a_remark_on_one_of_several_sheets_says_whose(dcc):
    lines = "Rat: Init +1; HD 1d4; hp 2; AL N.\nGhast: Init +1; HD 2d8; hp 9 or more; AL C."
    said = await dcc.gm.do("character import", file=lines, role="foe")
    assert "Ghast · HP is taken as 9" in said and "Rat · HP is" not in said
