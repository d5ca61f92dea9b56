"""Each game's own results, with nothing set up and no `until` typed."""

import json
import time

import pytest


async def hero(table, ruleset, hp=30, **sheet):
    await table.gm.do("campaign start", ruleset=ruleset)
    await table.ann.do("character create", name="Vex", hp=hp, **sheet)
    return table.gm


async def hp(table, name="Vex"):
    return (await table.sheet(name))["hp"]


@pytest.mark.parametrize(
    ("ruleset", "of_a_score", "of_the_rest"),
    [
        ("dcc", "healed", "healed"),
        ("powerquest", "healed", "healed"),
        ("5e-2024", "rested", "cured"),
        ("shadowdark", "rested", "cured"),
        ("cairn", "days of rest", "cured"),
        ("other", "cured", "cured"),
    ],
)
async def test_each_game_has_its_own_default_endings(table, ruleset, of_a_score, of_the_rest):
    gm = await hero(table, ruleset)
    for given in ({"change": "max hp -1, str -1"}, {"change": "str -1", "part": "hand"}, {"change": "prone"}, {}):
        await gm.do("injury add", character="Vex", label="Ill", **given)
    assert [each["until"] for each in (await table.sheet("Vex"))["effects"]] == [of_a_score, *[of_the_rest] * 3]


async def test_a_week_of_5e(table):
    gm = await hero(table, "5e")
    for label, more in {
        "Curse": {},
        "Drain": {"change": "max hp -5"},
        "Venom": {"change": "poisoned", "until": "24h"},
        "Shadow": {"change": "str -2", "until": "short rest"},
        "Rib": {"until": "3 days of rest"},
    }.items():
        await gm.do("injury add", character="Vex", label=label, **more)
    await gm.do("heal", character="Vex", amount="full")
    await gm.do("rest", short=True)
    assert await table.labels("Vex") == ["Curse", "Drain", "Venom", "Rib"]
    assert "not a day of rest" in await gm.do("rest")
    assert (await table.labels("Vex"), await hp(table)) == (["Curse", "Venom", "Rib"], 30)
    await gm.do("rest", days=2)
    await gm.do("time", advance="4 days")
    assert "1 day of rest" in await table.ann.do("character show")
    await gm.do("rest", days=9)
    assert await table.labels("Vex") == ["Curse"]
    await table.bob.do("heal", character="Vex", cure="curse")
    assert await table.labels("Vex") == []


async def test_a_long_rest_begins_when_the_stable_have_woken(table):
    gm = await hero(table, "5e")
    await gm.do("damage", character="Vex", amount="30")
    await gm.do("bandage", character="Vex", rolls="3")
    assert "11:00" in await gm.do("rest") and await hp(table) == 30


async def test_in_shadowdark_a_save_may_follow_the_drop_and_the_stable_wake_whole(table):
    gm = await hero(table, "shadowdark")
    await gm.do("damage", character="Vex", amount="30", rolls="4")
    await gm.do("deathsave", rolls="5")
    await gm.refused("deathsave", rolls="20")
    await gm.do("bandage", character="Vex")
    await gm.do("rest")
    assert await hp(table) == 30


@pytest.mark.parametrize(
    ("amount", "rolls", "lost"),
    [
        ("1d8[poison]+3", "5", 0),
        ("1d8[slashing]+3+1d6[poison]", "5 4", 8),
        ("1d8 poison + 1d4 + 1 cold", "5 2", 3),
        ("1d6 poison, 3+1d8 slashing", "6 2", 5),
        ("2d6 poison + 1d6", "1 2 3", 0),
        ("3d6dl1", "1 4 5", 9),
        ("4d6dh1", "1 4 5 6", 10),
    ],
)
async def test_types_stay_with_their_terms(table, amount, rolls, lost):
    gm = await hero(table, "5e", defenses="immune poison")
    said = await gm.do("damage", character="Vex", amount=amount, rolls=rolls)
    assert await hp(table) == 30 - lost
    assert ("Not used, since no type was given: immune poison" in said) == (amount[3] == "d")


async def test_one_grammar_of_dice(table):
    gm = await hero(table, "5e")
    await gm.do(
        "injury add",
        character="Vex",
        label="Mad",
        change="wis -1d4x2, str -1d6/2",
        until="1d10x10 hours",
        rolls="2 5 3",
    )
    (effect,) = (await table.sheet("Vex"))["effects"]
    assert (effect["amount"], effect["more"][0]["amount"], effect["until"]) == (-4, -2, 30 * 3600)
    assert "/injury add" in await gm.refused("damage", character="Vex", amount="1d4 speed")
    for until in ("3 hours of rest", "1d4 fire hours", "1d4/0 hours"):
        await gm.refused("injury add", character="Vex", label="Odd", until=until)
    await gm.refused("injury add", character="Vex", label="Odd", change="dead", until="3 days of rest")


async def test_max_hp_follows_constitution(table):
    gm = await hero(table, "5e", scores="con 14", level=5)
    await gm.do("injury add", character="Vex", label="Plague", change="con -4")
    assert await hp(table) == 20
    await gm.do("rest")
    await gm.do("character edit", character="Vex", scores="con +2")
    assert await hp(table) == 35
    await gm.do("character edit", character="Vex", scores="con 8")
    await gm.do("character create", name="Ogre", hp=30, level=5, role="foe")
    await gm.do("injury add", character="Ogre", label="Plague", change="con -4")
    assert (await hp(table), await hp(table, "Ogre")) == (35, 30)


async def test_conditions_aid_and_revival_in_5e(table):
    gm = await hero(table, "5e-2024", scores="exhaustion 2")
    await gm.do("injury add", character="Vex", label="Bless", change="concentrating")
    held = await gm.do("injury add", character="Vex", label="Held", change="paralyzed", until="1m")
    assert "no longer concentrating" in held and (await table.sheet("Vex"))["current"]["speed"] == 0
    await gm.do("damage", character="Vex", amount="30")
    await gm.do("damage", character="party", amount="1 fire")
    assert (await table.sheet("Vex"))["downfall"]["failures"] == 1
    assert "back up" in await gm.do("injury add", character="Vex", label="Aid", change="max hp +5")
    assert await hp(table) == 5
    await gm.do("damage", character="Vex", amount="lethal")
    await gm.do("revive")
    assert (await table.sheet("Vex"))["current"]["exhaustion"] == 1


async def test_a_level_adds_the_base_modifier_and_a_dwarfs_speed(table):
    gm = await hero(table, "dcc", hp=4, scores="sta 18")
    await gm.do("injury add", character="Vex", label="Ill", change="sta -15")
    asked = await table.ann.refused_click(await gm.do("character edit", character="Vex", scores="xp +10"), "Level up")
    said = await table.ann.click(asked, "Dwarf")
    assert "+3 modifier" in said and (await table.sheet("Vex"))["base"]["speed"] == 20


async def test_shadowdarks_xp_starts_again_and_an_older_export_keeps_its_progress(table):
    gm = await hero(table, "shadowdark", level=2, scores="xp 15", **{"class": "ranger"})
    export = json.loads(await gm.export())
    await table.ann.click(await gm.do("character edit", character="Vex", scores="xp +7"), "Level up")
    assert (await table.sheet("Vex"))["base"]["xp"] == 0
    for marked, xp in ((True, 15), (False, 5)):
        there = table.in_another_server(gm)
        await there.do("campaign import", file=json.dumps(export | {"xp_resets": marked}))
        assert (await there.sheet("Vex"))["base"]["xp"] == xp


async def test_a_troll_gets_up_and_a_number_matches_whole(dcc):
    await dcc.gm.do("character create", name="Troll", hp=9, role="foe", count=10)
    await dcc.gm.do("character delete", character="Troll 1")
    await dcc.gm.refused("damage", character="Troll 1", amount="1")
    await dcc.gm.do("damage", character="Troll 2, Troll 3", amount="9")
    await dcc.gm.do("heal", character="foes, Troll 2", amount="4")
    assert (await hp(dcc, "Troll 2"), await hp(dcc, "Troll 3")) == (4, 0)


async def test_a_double_tap_on_the_board_costs_one_round(dcc, monkeypatch):
    board, now = await dcc.gm.do("party", board=True), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    await dcc.gm.click(board, "Next round")
    now += 2.9
    assert "double tap" in await dcc.gm.refused_click(board, "Next round")
    now += 0.2
    await dcc.gm.click(board, "Next round")


async def test_the_house_rule_with_hp_on_paper(dcc):
    await dcc.gm.do("campaign settings", physical_dice=True)
    lived = await dcc.ann.click(await dcc.ann.do("checkbody", rolls="20 37 2"), "Drop to 0 HP and check")
    await dcc.gm.click(lived, "An hour passes (GM)")
    await dcc.gm.refused_click(lived, "An hour passes (GM)")
    assert await dcc.labels("Hunter") == ["Concussion"]
    await dcc.ann.click(await dcc.ann.do("injury list"), "Full HP")
    assert await dcc.labels("Hunter") == []
    await dcc.gm.do("damage", character="Hunter", amount="lethal")
    assert "Hunter is dead" in await dcc.ann.refused("checkbody")


async def test_an_hour_that_can_kill_asks_first(dcc):
    await dcc.gm.do("injury add", character="Cleric", label="Venom", change="dead", until="10m")
    await dcc.gm.do("damage", character="Hunter", amount="8")
    asked = await dcc.gm.click(await dcc.gm.do("checkbody", rolls="20 60"), "An hour passes (GM)")
    assert "can kill Cleric" in asked and "Cleric is dead" in await dcc.gm.click(asked, "Let it pass anyway")


async def test_with_no_gm_a_player_keeps_time_and_learns_nothing_of_foes(dcc):
    await dcc.gm.do("character create", name="Troll", hp=90, role="foe")
    await dcc.gm.do("bleed", character="Troll", dice="1")
    await dcc.gm.do("campaign gm", member=dcc.gm, remove=True)
    said = await dcc.ann.do("time", advance="1h")
    assert "Troll" not in said and not said.aside and not (await dcc.ann.do("rest", days=1)).aside
    await dcc.seat("stranger").refused("time", advance="1h")
    assert (await dcc.manager().sheet("Troll"))["state"] == "dead"


async def test_a_short_fall_offers_the_books_rule_and_a_replaced_table_comes_back_as_a_file(dcc):
    await dcc.gm.click(await dcc.ann.do("fall", feet=10), "Use DCC's falls (GM)")
    assert "broken bone" in await dcc.gm.do("fall", character="Hunter", feet=10, rolls="6")
    await dcc.gm.do("table add", name="t", file="1 Cut\n2 Gash")
    assert b"Gash" in (await dcc.gm.do("table add", name="t", file="1 Nick\n2 Bruise")).files[0]


async def test_an_edit_makes_no_hit_points_and_no_xp_out_of_nothing(table):
    gm = await hero(table, "5e", hp=6, level=3)
    await gm.refused("character edit", character="Vex", scores="con -6")
    there = table.in_another_server(gm)
    await there.do("campaign start", ruleset="shadowdark")
    await there.do("character create", name="Wren", hp=5, level=2, scores="xp 20")
    assert "XP: 20 → 0" in await there.do("character edit", character="Wren", level=3)


async def test_a_lone_hero_checks_on_paper_and_the_clock_takes_dice(table):
    gm = await hero(table, "dcc")
    assert "03:00" in await gm.do("time", advance="1d4 hours", rolls="3")
    assert "Luck check" in await table.ann.click(await table.ann.do("checkbody"), "Drop to 0 HP and check")
