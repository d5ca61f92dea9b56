import json

import pytest


async def start(table, ruleset="5e", class_name="fighter 3 / Wizard 2", scores="con 14"):
    await table.gm.do("campaign start", ruleset=ruleset)
    await table.ann.do("character create", name="Vex", hp=40, scores=scores, **{"class": class_name})
    return table.gm, table.ann


async def vex(table, *keys):
    sheet = await table.sheet("Vex")
    return tuple(sheet.get(key, sheet["current"].get(key)) for key in keys)


async def test_a_blow_shows_each_step_and_keeps_its_comment(table):
    gm, _ = await start(table)
    await gm.do("character edit", character="Vex", defenses="resist fire, immune poison")
    hit = await gm.do("damage", character="Vex", amount="25 fire + 3 poison # from the trap", resist=5)
    assert "25 fire, -5 resisted, resistant, so 10 = 10 damage" in hit and "3 poison, immune = 0" in hit
    assert "from the trap" in await gm.click(await gm.do("history"), hit.title)
    assert "no type" in await gm.refused("heal", character="Vex", amount="2d4 fire")


@pytest.mark.parametrize(
    ("ruleset", "healed", "still_spent"), [("5e", 0 + 0 + 6 + 2, 2), ("5e-2024", 1 + 1 + 6 + 2, None)]
)
async def test_hit_dice_are_spent_largest_first_and_come_back(table, ruleset, healed, still_spent):
    gm, ann = await start(table, ruleset, scores="con 3")
    await gm.do("damage", character="Vex", amount="39")
    assert "Hit dice 1/5 (1d6)" in await gm.do("heal", character="Vex", amount="4hd", rolls="1 4 10 6")
    assert "1 hit dice left" in await ann.refused("heal", amount="2hd")
    await table.restart()
    there = table.in_another_server(gm)
    await there.do("campaign import", file=await gm.export())
    assert await there.sheet("Vex") == await table.sheet("Vex")
    assert await vex(table, "hp", "level", "class") == (1 + healed, 5, "fighter 3/wizard 2")
    await gm.do("rest")
    assert await vex(table, "hit_dice_spent") == (still_spent,)


async def test_a_short_rest_offers_each_player_their_own_hit_dice(table):
    gm, ann = await start(table, scores="con 14, exhaustion 1")
    await gm.do("injury add", character="Vex", label="Hex", until="rested")
    rest = await gm.do("rest", short=True)
    assert "full HP" in await ann.refused_click(rest, "Spend a hit die")
    await gm.do("damage", character="Vex", amount="30")
    await table.bob.refused_click(rest, "Spend a hit die")
    await ann.do("character create", name="Pip", hp=5)
    spent = await ann.click(await ann.click(rest, "Spend a hit die"), "Vex")
    await table.bob.refused_click(spent, "Spend a hit die")
    assert await vex(table, "hit_dice_spent", "exhaustion") == (1, 1) and await table.labels("Vex") == ["Hex"]
    await gm.do("time", advance="1m")
    await ann.refused_click(spent, "Spend a hit die")


async def test_a_level_goes_to_one_of_several_classes(table):
    gm, ann = await start(table)
    assert "is level 5, not 6" in await ann.refused("character edit", character="Vex", level=6)
    award = await gm.do("character edit", character="Vex", scores="xp 14000")
    assert "d6" in await ann.click(await ann.refused_click(award, "Level up"), "Wizard")
    assert await vex(table, "class", "level") == ("fighter 3/wizard 3", 6)


async def test_exhaustion_adds_up_kills_and_is_undone(table):
    gm, ann = await start(table)
    await gm.do("injury add", character="Vex", label="Forced march", change="exhaustion +4")
    assert await vex(table, "speed", "hp") == (15, 20)
    assert "Disadvantage on attacks, checks and saves" in await ann.do("character show")
    assert (await ann.do("character edit", character="Vex", scores="exh +2")).title == "Vex is dead, of exhaustion"
    await gm.do("undo")
    await gm.do("damage", character="Vex", amount="20")
    assert "fails a death save" in await gm.do("deathsave", character="Vex", rolls="20 5")
    assert "makes a death save" in await gm.do("deathsave", character="Vex", advantage=True, rolls="10")


async def test_exhaustion_in_2024_comes_off_death_saves(table):
    gm, _ = await start(table, "5e-2024", scores="exhaustion 2")
    assert "bloodied" in await gm.do("damage", character="Vex", amount="20")
    await gm.do("damage", character="Vex", amount="20")
    assert "d20 13 (entered), -4 to saves = 9" in await gm.do("deathsave", character="Vex", rolls="13")
    assert "They are prone" in await gm.do("deathsave", character="Vex", rolls="20")


async def test_an_export_from_when_exhaustion_did_nothing_opens(table):
    gm, _ = await start(table)
    export = json.loads(await gm.export())
    export["characters"][0]["base"]["exhaustion"] = 6
    there = table.in_another_server(gm)
    await there.do("campaign import", file=json.dumps(export))
    assert "19/20" in await there.do("damage", character="Vex", amount="1")


@pytest.mark.parametrize(("ruleset", "dc"), [("5e", 35), ("5e-2024", 30)])
async def test_concentration(table, ruleset, dc):
    gm, ann = await start(table, ruleset)
    card = await ann.do("character show")
    await ann.click(card, "Concentrate")
    assert "No wounds" in await ann.do("injury list") and "Concentrating" not in await ann.do("history", recap=True)
    await gm.do("heal", character="Vex", amount="99", temporary=True)
    hit = await gm.do("damage", character="Vex", amount="71")
    assert f"DC {dc}" in hit
    await ann.click(hit, "Lost it")
    await ann.refused_click(hit, "Lost it")
    await ann.click(card, "Concentrate")
    await gm.do("bleed", character="Vex", dice="1 fire", every="1 round")
    assert "DC 10" in await gm.do("time", advance="1 round")
    await gm.do("injury add", character="Vex", label="Held", change="stunned")
    assert "concentrating" not in (await vex(table, "conditions"))[0]
    await ann.refused_click(card, "Concentrate")


async def test_max_hp_that_rises_and_falls(table):
    gm, _ = await start(table)
    await gm.do("damage", character="Vex", amount="10")
    await gm.do("injury add", character="Vex", label="Aid", change="max hp +5", until="10 rounds")
    assert await vex(table, "hp") == (35,)
    await gm.do("injury add", character="Vex", label="Drained", change="max hp -40", until="never")
    assert "Vex is dead" in await gm.do("time", advance="1m")


async def test_dcc_sees_none_of_it_unasked(dcc):
    assert "/time" in await dcc.gm.refused("rest", short=True)
    await dcc.gm.do("injury add", character="Hunter", label="Drained", change="max hp -20")
    card = await dcc.ann.do("character show")
    assert "1/1" in card and "Concentrate" not in card.buttons and "Hit dice" not in card


async def test_a_condition_gained_again_keeps_the_later_end(dcc):
    for until in ("1 round", "1h", "1m"):
        said = await dcc.gm.do("injury add", character="Hunter", label="Venom", change="poisoned", until=until)
    assert "later end stays" in said and [each["until"] for each in (await dcc.sheet("Hunter"))["effects"]] == [3600]


@pytest.mark.parametrize(
    "typed", ["Fighter (Eldritch Knight) 3, Wizard 2", "3 fighter / 2 wizard", "fighter 3 wizard 2"]
)
async def test_several_classes_however_they_are_typed(table, typed):
    await start(table, class_name=typed)
    assert await vex(table, "class", "level") == ("fighter 3/wizard 2", 5)
