"""HP kept elsewhere, and abilities that were never given."""

import json
import re

import pytest

AN_HP_FIGURE = re.compile(r"[▰▱]|\d/\d")


async def on_paper(table, ruleset, **settings):
    gm, ann = table.gm, table.ann
    begun = await gm.do("campaign start", ruleset=ruleset)
    await ann.refused_click(begun, "We keep HP elsewhere")
    await gm.click(begun, "We keep HP elsewhere")
    if settings:
        await gm.do("campaign settings", **settings)
    await ann.do("character create", name="Wren")
    return gm, ann


async def test_a_name_is_enough_from_the_drop_to_a_healed_wound(table):
    ann = table.ann
    seen = [await ann.do("character create", name="Wren", scores="luck 11"), await ann.do("character show")]
    assert seen[-1].buttons == ["Dropped", "Wounds", "Burn"]
    await table.bob.refused_click(await ann.do("character show", share=True), "Dropped")
    seen.append(await ann.click(seen[-1], "Dropped"))
    await ann.refused_click(seen[1], "Dropped")
    await ann.do("campaign start")
    seen.append(lived := await ann.do("checkbody", rolls="20 37 2"))
    assert "Intelligence -2 on their sheet" in lived
    seen += [await ann.do(command) for command in ("party", "injury list", "history")]
    seen.append(await ann.click(lived, "Full HP"))
    assert await table.labels("Wren") == ["Groggy"]
    assert not [each for each in seen if AN_HP_FIGURE.search(each.text)]


@pytest.mark.parametrize(
    ("rule", "state"),
    [
        ("body_check", "down"),
        ("bleed_out", "dead"),
        ("death", "dead"),
        ("death_saves", "down"),
        ("timer", "down"),
        ("table", "down"),
    ],
)
async def test_a_blow_drops_nobody_and_the_drop_knows_its_foe(table, rule, state):
    gm, ann = await on_paper(table, "dcc", at_zero=rule)
    hit = await gm.do("damage", character="Wren", amount="500", foe="an ogre")
    assert "Take 500 off their sheet" in hit and (await table.sheet("Wren"))["state"] == "alive"
    await ann.click(hit, "Dropped")
    wren = await table.sheet("Wren")
    assert (wren["state"], wren["downfall"]["foe"]) == (state, "an ogre") and "hp" not in wren


async def test_a_healed_blow_is_no_later_drops_cause(table):
    gm, ann = await on_paper(table, "5e")
    await gm.do("damage", character="Wren", amount="5", foe="a rat")
    assert "Add 2 to their sheet" in await ann.do("heal", amount="2")
    dropped = await ann.click(await ann.do("character show"), "Dropped")
    assert "max HP or more, they are dead" in dropped and "foe" not in (await table.sheet("Wren"))["downfall"]
    await gm.do("damage", character="Wren", amount="900")
    assert (await table.sheet("Wren"))["downfall"]["failures"] == 1
    assert "back up, with 4 HP" in await gm.do("heal", character="Wren", amount="4")


async def test_only_full_hp_or_a_full_rest_ends_what_waits_for_it(table):
    gm, ann = await on_paper(table, "dcc")
    await gm.do("injury roll", character="Wren", rolls="37 2")
    await ann.do("heal", amount="999")
    rested = await gm.do("rest", days=30)
    assert "Add 30 to the HP" in rested and await table.labels("Wren") == ["Concussion"]
    assert (await ann.pick(rested, "Wren")).refused
    await gm.pick(rested, "Wren")
    await gm.do("undo")
    await gm.do("campaign settings", rest_hp="full")
    await gm.do("rest")
    assert await table.labels("Wren") == []


async def test_turning_it_off_and_on_loses_nothing(table):
    gm = table.gm
    await gm.do("campaign start")
    await gm.do("character create", name="Vex", hp=9)
    await gm.do("damage", amount="4")
    await gm.click(await gm.refused("character create", name="Wren"), "We keep HP elsewhere")
    await gm.do("character create", name="Wren")
    await gm.do("character create", name="Orc", hp=7, role="foe")
    await gm.do("injury add", character="party", label="Ill", change="max hp -1")
    assert "4/7" in await gm.do("damage", character="Orc", amount="3")
    await gm.do("damage", character="Vex", amount="4")
    assert "Wren" in await gm.refused("campaign settings", track_hp=True)
    assert "8" not in await gm.do("character edit", character="Wren", max_hp=8)
    there = table.in_another_server(gm)
    await there.do("campaign import", file=await gm.export())
    assert not AN_HP_FIGURE.search((await there.do("character show", character="Vex")).text)
    await there.do("campaign settings", track_hp=True)
    party = await there.do("party")
    assert "5/8" in party and "7/7" in party and "1 wound" in party


async def test_max_hp_that_comes_and_goes_while_it_is_off_takes_none(table):
    gm = table.gm
    await gm.do("campaign start", ruleset="5e")
    await gm.do("character create", name="Vex", hp=30, level=5)
    assert "no Constitution was given" in await gm.do("injury add", character="Vex", label="Ill", change="con -1")
    await gm.do("undo")
    await gm.do("campaign settings", track_hp=False)
    await gm.do("injury add", character="Vex", label="Wight", change="max hp -40")
    assert "would be dead" in await gm.refused("campaign settings", track_hp=True)
    await gm.do("heal", cure="Wight")
    await gm.do("campaign settings", track_hp=True)
    assert (await table.sheet("Vex"))["hp"] == 30


async def test_overflow_needs_hp(table):
    gm, _ = await on_paper(table, "dcc")
    assert "needs track_hp" in await gm.refused("campaign settings", at_zero="overflow")
    await gm.do("character delete", character="Wren")
    assert not (await gm.do("campaign start", ruleset="cairn")).buttons
    assert "needs track_hp" in await gm.refused("campaign settings", track_hp=False)


async def test_a_sheet_needs_no_hp_and_keeps_any_unseen(table):
    gm, ann = await on_paper(table, "dcc")
    scores = "Str 9, Agi 13, Sta 11, Per 8, Int 12, Luck 15"
    joined = await ann.paste("character import", f"Name: Ada\n{scores}\n\nName: Bo\n{scores}\nHP 5/7")
    assert not joined.refused and not AN_HP_FIGURE.search(joined.text)
    assert "max_hp" not in await table.sheet("Ada") and (await table.sheet("Bo"))["hp"] == 5
    assert "reaches level 1" in await ann.click(
        await ann.refused_click(await gm.do("character edit", character="Bo", scores="xp +10"), "Level up"), "Thief"
    )
    assert (await table.sheet("Bo"))["max_hp"] == 7


async def test_an_ability_that_was_never_given_is_only_a_change(table):
    gm = table.gm
    await gm.do("campaign start", ruleset="shadowdark")
    await gm.do("character create", name="Vex", hp=5, scores="dex 10")
    said = await gm.do("injury add", character="Vex", label="Drain", change="str -4")
    assert "Whatever Strength -4 does on your sheet" in said and "Strength rolls" not in said
    assert "Str -4 · Dex 10\n" in await gm.do("character show")
    assert "no Constitution was given, so it counts as 10" in await gm.do("damage", amount="5")
    assert "Strength: 12" in await gm.do("character edit", character="Vex", scores="str 12")
    await gm.do("undo")
    assert "strength" in (await table.sheet("Vex"))["not_given"]


@pytest.mark.parametrize(("scores", "not_given"), [("str 9, agi 8", 4), ("str 9, agi 8, sta 7", 0)])
async def test_an_older_export_has_its_abilities_if_three_differ(table, scores, not_given):
    await table.gm.do("character create", name="Vex", hp=5, scores=scores)
    older = json.loads((await table.gm.do("character export")).files[0])
    del older["characters"][0]["not_given"]
    there = table.in_another_server(table.gm)
    await there.do("character import", file=json.dumps(older))
    assert len((await there.sheet("Vex"))["not_given"]) == not_given
