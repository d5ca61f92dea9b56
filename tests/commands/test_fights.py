import json

import pytest


@pytest.fixture
async def fight(dcc):
    await dcc.gm.do("character create", name="Goblin", hp=7, role="foe", count=3)
    return dcc


async def saved(table):
    export = json.loads(await table.gm.export())
    return export["clock"], {each["name"]: each["hp"] for each in export["characters"]}


async def test_next_round_costs_one_round_however_often_it_is_pressed(fight):
    drop = await fight.gm.do("damage", character="Hunter", amount="8")
    first = await fight.gm.click(drop, "Next round")
    assert "clock has moved" in await fight.gm.refused_click(drop, "Next round")
    await fight.gm.click(first, "Next round")
    assert (await saved(fight))[0] == 20


async def test_end_fight_clears_dead_foes_offers_the_rolls_and_is_one_undo(fight):
    await fight.gm.do("damage", character="Goblin 1", amount="7")
    drop = await fight.gm.do("damage", character="Hunter", amount="8")
    before = await fight.gm.export()
    ended = await fight.gm.click(drop, "End fight")
    assert ended.buttons == ["Hunter: Check the body"] and "Goblin" not in ended and "Goblin 1" in ended.aside
    await fight.gm.refused_click(drop, "End fight")
    assert "Goblin 1" not in (await saved(fight))[1]
    await fight.gm.do("undo")
    assert await fight.gm.export() == before


async def test_end_fight_asks_before_it_kills_and_a_death_by_time_offers_undo(fight):
    await fight.gm.do("injury add", character="Cleric", label="Venom", change="dead", until="3 rounds")
    asked = await fight.gm.click(await fight.gm.do("party", board=True), "End fight")
    assert asked.private and "Cleric" in asked and (await saved(fight))[0] == 0
    await fight.gm.do("injury add", character="Hunter", label="Venom", change="dead", until="3 rounds")
    asked = await fight.gm.click(asked, "End it anyway")
    assert "Hunter and Cleric" in asked
    ended = await fight.gm.click(asked, "End it anyway")
    await fight.gm.click(ended, "Undo")
    assert "undone already" in await fight.gm.refused_click(ended, "Undo")
    assert (await saved(fight))[1]["Cleric"] == 10


async def test_a_pack_is_numbered_on_and_each_rolls_its_own_hp(fight):
    await fight.gm.do("character import", file="Goblin: Init +1; AC 9; HD 9d20", role="foe", count=4)
    _, hp = await saved(fight)
    assert list(hp)[2:] == [f"Goblin {n}" for n in range(1, 8)] and len(set(list(hp.values())[5:])) > 1
    await fight.gm.refused("character create", name="Rat", hp=1, count=21)
    await fight.gm.do("damage", character="Goblin 1", amount="7")
    await fight.gm.do("character delete", character="foes")
    assert list((await saved(fight))[1]) == ["Hunter", "Cleric"]


async def test_a_character_called_foes_wins(fight):
    await fight.ann.do("character create", name="Foes", hp=5)
    assert (await fight.gm.do("damage", character="foes", amount="1")).title == "Foes takes 1 damage"


async def test_one_blow_has_two_replies_and_one_entry(fight):
    options = {"amount": "2d6", "once": True, "half": "Goblin 2, Cleric", "rolls": "4 4"}
    blast = await fight.gm.do("damage", character="foes, party", **options)
    assert (
        blast.title == "Hunter is down" and "Goblin" not in blast and blast.pings and "Goblin 2 takes 4" in blast.aside
    )
    assert list((await saved(fight))[1].values()) == [0, 6, 0, 3, 0]
    for opened in (False, True):
        await fight.gm.do("campaign settings", open_foes=opened)
        for seat in (fight.ann, fight.gm):
            entry = await seat.click(await seat.do("history"), "Hunter is down")
            assert ("Goblin" in entry) == (seat is fight.gm)
    assert "Hunter is down" not in await fight.ann.do("history", character="Goblin 2")
    await fight.gm.do("undo")
    assert list((await saved(fight))[1].values()) == [8, 10, 7, 7, 7]


async def test_what_the_clock_does_to_a_foe_is_in_the_gms_history(fight):
    await fight.gm.do("bleed", character="Goblin 1", dice="1")
    await fight.gm.do("time", advance="10m")
    assert "bleeds 1" in await fight.gm.click(await fight.gm.do("history"), "Time passes: 10 minutes")


async def test_open_foes_are_on_the_board_and_follow_the_clock_in_public(fight):
    await fight.gm.do("campaign settings", open_foes=True)
    assert not (await fight.ann.do("damage", character="Goblin 1", amount="3")).private
    await fight.gm.do("injury add", character="Goblin 2", label="Hex", until="1h")
    assert "4/7" in await fight.gm.do("party", board=True) and "Hex ends" in await fight.gm.do("rest")


async def test_a_group_gets_a_line_each_and_the_history_has_the_dice(dcc):
    await dcc.gm.do("character create", name="Peasant", hp=3, count=6)
    blast = await dcc.gm.do("damage", character="party", amount="2d6", once=True, rolls="4 4")
    assert len(blast.text.splitlines()) == 12 and blast.text.count("2d6") == 1
    await dcc.gm.do("undo")
    assert "1d2" not in await dcc.gm.do("damage", character="party", amount="1d2")
    listing = await dcc.ann.do("history")
    assert (await dcc.ann.click(listing, next(iter(listing.choices)))).text.count("1d2") == 8


async def test_setting_hp_is_a_correction_for_the_standing(dcc):
    await dcc.gm.do("injury add", character="Hunter", label="Cut", until="treated")
    for hp in (3, 8):
        assert f"→ {hp}" in await dcc.ann.do("character edit", character="Hunter", hp=hp)
    assert await dcc.labels("Hunter") == ["Cut"]
    for hp in (0, 9):
        await dcc.ann.refused("character edit", character="Hunter", hp=hp)
    await dcc.gm.do("damage", character="Hunter", amount="8")
    await dcc.gm.refused("character edit", character="Hunter", hp=1)


async def test_level_up_is_offered_once_for_each_level_and_asks_a_peasant_for_a_class(dcc):
    award = await dcc.gm.do("character edit", character="Hunter", scores="xp +50, sta 3")
    first = await dcc.ann.click(await dcc.ann.refused_click(award, "Level up"), "Wizard")
    await dcc.ann.refused_click(award, "Level up")
    assert not (await dcc.ann.click(first, "Level up")).buttons
    await dcc.ann.refused_click(first, "Level up")
    hunter = await dcc.sheet("Hunter")
    assert (hunter["class"], hunter["level"], hunter["hp"], hunter["max_hp"]) == ("wizard", 2, 10, 10)


async def test_a_menu_changes_when_a_new_effect_ends(dcc):
    cursed = await dcc.gm.do("injury add", character="party", label="Curse", change="luck -2")
    await dcc.gm.click(cursed, "Never: only a GM ends it")
    await dcc.gm.do("rest")
    assert await dcc.labels("Hunter") == await dcc.labels("Cleric") == ["Curse"]
    assert not (await dcc.gm.do("injury add", character="Hunter", label="Hex", until="1h")).choices


async def test_the_board_counts_wounds_and_scars_and_names_conditions(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="8")
    assert (await dcc.gm.do("checkbody", rolls="15 27 3 4 4 1")).title == "Hunter survives, with a broken left elbow"
    assert (await dcc.gm.do("injury roll", character="Hunter", rolls="60 3 3")).title.count(":") == 1
    await dcc.gm.do("injury roll", character="Hunter", rolls="89")
    await dcc.gm.click(
        await dcc.gm.do("damage", character="Cleric", amount="1", location="left eye"), "Blind in the left eye (GM)"
    )
    board = await dcc.gm.do("party")
    assert "Hunter ▰▱▱▱▱ 1/8 · Luck 10\n-# groggy · 1 wound · 1 scar" in board and "-# blind in the left eye" in board


async def test_an_imported_campaign_shows_names(dcc):
    there, export = dcc.in_another_server(dcc.gm), await dcc.gm.export()
    await there.do("campaign import", file=export)
    assert (
        "### ann" in await there.do("party")
        and json.loads(await there.export())["players"] == json.loads(export)["players"]
    )
    older = dcc.in_another_server(dcc.gm)
    await older.do("campaign import", file=json.dumps(json.loads(export) | {"players": {}}))
    assert "<@" not in await older.do("party")


async def test_a_secret_death_is_in_everyones_recap_and_no_other_secret_is(dcc):
    await dcc.gm.do("injury roll", character="Cleric", rolls="38 1", secret=True)
    await dcc.gm.do("damage", character="Hunter", amount="lethal", foe="a lich", secret=True)
    recap = await dcc.ann.do("history", recap=True)
    assert "† Hunter, killed by a blow" in recap and "lich" not in recap and "Cleric" not in recap


async def test_six_peasants_fight_five_goblins_and_the_gm_types_only_damage(table):
    gm, ann = table.gm, table.ann
    await gm.do("campaign start")
    await ann.do("character create", name="Peasant", hp=3, count=6, scores="luck 18")
    await gm.do("character create", name="Goblin", hp=4, role="foe", count=5)
    said = await gm.do("damage", character="Peasant 1", amount="1d4+2", foe="a goblin")
    await gm.do("damage", character="Goblin 1, Goblin 2", amount="4")
    said = await gm.click(said, "Next round")
    await gm.do("damage", character="foes, Peasant 2, Peasant 3", amount="1d4+3", once=True)
    said = await gm.click(await gm.click(said, "Next round"), "End fight")
    for n in (1, 2, 3):
        check = await ann.click(said, f"Peasant {n}: Check the body")
        if "Accept death" in check.buttons:
            await ann.click(check, check.buttons[0])
    everyone = json.loads(await gm.export())["characters"]
    assert [(each["state"], len(each["effects"]) > 0) for each in everyone] == [("alive", True)] * 3 + [
        ("alive", False)
    ] * 3


async def test_a_menu_of_endings_does_not_reach_a_later_effect(dcc):
    first = await dcc.gm.do("injury add", character="Hunter", label="Curse")
    await dcc.gm.do("rest")
    await dcc.gm.do("injury add", character="Hunter", label="Curse", until="never")
    await dcc.gm.refused_click(first, "In an hour")


async def test_an_undo_is_secret_once_its_foes_are_again(fight):
    await fight.gm.do("campaign settings", open_foes=True)
    await fight.ann.do("damage", character="foes", amount="7")
    await fight.gm.do("campaign settings", open_foes=False)
    assert (await fight.gm.do("undo")).private and "Goblin" not in await fight.ann.do("history")
