"""Faults that players have reported against other tools. Each must not happen here."""

from tests.samples import ZERO_LEVEL
from tests.seats import walk


async def test_a_penalty_is_not_applied_again_at_each_save(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="1")
    await dcc.gm.do("injury roll", character="Hunter", rolls="20 3")
    await dcc.ann.do("character edit", character="Hunter", name="Tracker")
    await dcc.ann.do("character edit", character="Tracker", scores="sta 12, agi 14")
    await dcc.restart()
    assert (await dcc.sheet("Tracker"))["current"]["stamina"] == 9
    await dcc.bob.do("heal", character="Tracker", amount="full")
    assert (await dcc.sheet("Tracker"))["current"]["stamina"] == 12


async def test_spent_luck_is_deducted_exactly_once(dcc):
    await dcc.gm.do("table add", name="Scars", file="1 Torn ear")
    await dcc.gm.do("campaign settings", injury_table="Scars")
    await dcc.gm.do("damage", character="Hunter", amount="8")
    offer = await dcc.gm.do("checkbody", rolls="8")
    await dcc.ann.click(offer, "Spend 2 Luck")
    assert not [item for item in walk(offer.message.components) if "custom_id" in item]
    assert "settled" in await dcc.ann.refused_click(offer, "Spend 2 Luck")
    sheet = await dcc.sheet("Hunter")
    assert (sheet["state"], sheet["base"]["luck"]) == ("alive", 8)
    assert await dcc.labels("Hunter") == ["Groggy", "Torn ear"]


async def test_negative_damage_does_not_heal(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="3")
    await dcc.gm.do("damage", character="Hunter", amount="1-5")
    assert (await dcc.sheet("Hunter"))["hp"] == 5


async def test_dice_text_is_never_misread_in_silence(dcc):
    assert "1d20+4 (2 entered) = 6" in await dcc.gm.do("damage", character="Hunter", amount="1D20+4", rolls="2")
    assert "“banana” is not an amount" in await dcc.gm.refused("damage", character="Hunter", amount="banana")


async def test_one_name_does_not_shadow_another(dcc):
    for name in ("Daniel", "Dan"):
        await dcc.gm.do("character create", name=name, hp=4)
    assert (await dcc.gm.do("damage", character="Dan", amount="1")).title == "Dan takes 1 damage"
    assert "Daniel or Dan" in await dcc.gm.refused("damage", character="Da", amount="1")


async def test_characters_do_not_leak_between_games(table):
    seats = [table.ann, table.ann.at(table.guild.create_text_channel("other")), table.in_another_server(table.ann)]
    for seat in seats:
        await seat.do("character create", name="Bob", hp=6)
    await table.ann.do("damage", character="Bob", amount="2")
    assert [(await seat.sheet("Bob"))["hp"] for seat in seats] == [4, 6, 6]


async def test_the_gm_is_let_in_and_other_players_are_not(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="2")
    assert "player or a GM" in await dcc.bob.refused("damage", character="Hunter", amount="2")
    assert (await dcc.sheet("Hunter"))["hp"] == 6


async def test_a_thread_keeps_its_channels_game(dcc):
    await dcc.gm.do("campaign settings", dc=12)
    gm = dcc.gm.at(await dcc.thread(dcc.channel, "The crypt"))
    await gm.do("damage", character="Hunter", amount="8")
    assert "against DC 12" in await gm.do("checkbody", rolls="11")


async def test_a_button_outlives_a_restart_and_a_week(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="8")
    offer = await dcc.gm.do("checkbody", rolls="8")
    again = await dcc.ann.do("checkbody")
    await dcc.restart()
    await dcc.env.advance_time(7 * 24 * 3600)
    assert (await dcc.ann.click(offer, "Spend 2 Luck")).title == "Hunter survives"
    assert "settled" in await dcc.ann.refused_click(again, "Accept death")


async def test_there_is_a_way_back_from_a_full_heal(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="5")
    await dcc.gm.do("injury roll", character="Hunter", rolls="15 3 20 2 27")
    wounded = await dcc.sheet("Hunter")
    await dcc.bob.do("heal", character="Hunter", amount="full")
    assert await dcc.sheet("Hunter") != wounded
    await dcc.bob.do("undo")
    assert await dcc.sheet("Hunter") == wounded


async def test_import_needs_no_optional_line(table):
    without_a_weapon = "\n".join(line for line in ZERO_LEVEL.splitlines() if not line.startswith("Weapon"))
    assert without_a_weapon != ZERO_LEVEL.rstrip()
    await table.ann.do("character import", file=without_a_weapon)
    assert (await table.ann.sheet("Gatherer"))["base"]["agility"] == 14


async def test_import_neither_erases_nor_doubles(dcc):
    await dcc.ann.do("character import", file=ZERO_LEVEL)
    await dcc.gm.do("injury roll", character="Gatherer", rolls="60 2 3")
    await dcc.ann.do("character edit", character="Gatherer", name="Wren")
    assert "Skipped Wren" in await dcc.ann.refused("character import", file=ZERO_LEVEL.encode("utf-16"))
    assert await dcc.labels("Wren") == ["Superficial scar: 2 inches, torso"]
