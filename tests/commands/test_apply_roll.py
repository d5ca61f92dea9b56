"""Apply roll, from the right click to the change."""

import pytest

from tests.roll_samples import BITE, BLAST, HIT, MISS, TWICE, avrae_roll, embed, text
from tests.seats import dump

NINE = text("` 9 ` ⟵ [6, 3] 2d6")


@pytest.fixture
async def fight(table):
    await table.gm.do("campaign start", ruleset="5e")
    await table.ann.do("character create", name="Vex", hp=30)
    await table.bob.do("character create", name="Pim", hp=30)
    await table.gm.do("character create", name="Troll", hp=80, role="foe")
    return table


async def hp(table, *names):
    return [(await table.sheet(name))["hp"] for name in names or ("Vex", "Pim", "Troll")]


async def test_a_player_only_submits_even_after_a_restart_and_sees_no_foe(fight):
    opened, box = await fight.bob.right_click(NINE)
    assert [each["label"] for each in box["Who"]["options"]] == ["Pim", "Vex"]
    await fight.restart()
    assert (await fight.bob.submit(opened, box)).title == "Pim takes 9 damage"


async def test_heroes_and_foes_are_one_change_and_a_save_leaves_our_defenses_on(fight):
    await fight.gm.do("character edit", character="Vex", defenses="resist cold")
    hit = await fight.gm.apply(BLAST)
    assert await hp(fight) == [26, 30, 63] and "Troll" not in hit and "Troll" in hit.aside
    assert "Frost Fan" not in str(dump(fight.database))
    await fight.gm.do("undo")
    assert await hp(fight) == [30, 30, 80]


async def test_each_as(fight):
    await fight.gm.do("character edit", character="Vex", defenses="resist all")
    await fight.gm.apply(NINE, who=["Vex", "Pim"])
    await fight.gm.apply(NINE, who=["Troll"], applies_as="Half")
    assert await hp(fight) == [26, 21, 76]
    await fight.gm.apply(avrae_roll("Healing for pim", "1d4 (2)", 2))
    await fight.gm.apply(NINE, who=["Vex"], applies_as="Temporary HP")
    assert await hp(fight, "Pim") == [23] and (await fight.sheet("Vex"))["temp_hp"] == 9


async def test_two_attacks_are_two_blows_and_a_critical_one_counts_twice(fight):
    await fight.gm.do("character edit", character="Vex", hp=4)
    hit = await fight.gm.apply(embed("Troll attacks!", ("Vex", f"{TWICE}13")))
    assert hit.title == "Vex is down" and "Roll" in " ".join(hit.buttons)
    critical = embed("Troll attacks!", ("Vex", f"{HIT}**Damage (CRIT!)**: 2d4 (1, 2) [slashing] = `3`"))
    assert "dead" in (await fight.gm.apply(critical)).title


@pytest.mark.parametrize("amount", ["Vex: 4\nNobody: 5", "Vex: 4\nPim: lots", "Vex: 4\n5", "Vex: 1\n" * 101])
async def test_a_fault_in_any_line_changes_nothing(fight, amount):
    assert (await fight.gm.apply(NINE, amount=amount)).refused and await hp(fight) == [30, 30, 80]


@pytest.mark.parametrize("amount", ["Vex: 4", "Troll: 4"])
async def test_a_player_hurts_only_their_own(fight, amount):
    assert (await fight.bob.apply(NINE, amount=amount)).refused and await hp(fight) == [30, 30, 80]


async def test_a_strict_campaign_lets_no_player_heal(fight):
    await fight.gm.do("campaign settings", strict=True)
    assert (await fight.bob.apply(NINE, applies_as="Healing")).refused


async def test_the_box_says_what_is_in_doubt(fight):
    _, box = await fight.gm.right_click(embed("Troll attacks!", ("Vex", MISS)))
    assert not box["Amount"].get("value") and "missed" in box["Amount"]["hint"]
    _, box = await fight.gm.right_click(embed("Vex attacks!", ("WO1", BITE)))
    assert box["Amount"]["value"] == "WO1: 9 piercing" and "WO1" in box["Amount"]["hint"]


async def test_a_crowd_has_the_likeliest_in_the_menu_and_a_name_reaches_the_rest(fight):
    await fight.gm.do("character create", name="Rat", hp=20, role="foe", count=20)
    await fight.gm.do("character create", name="Bat", hp=20, role="foe", count=10)
    _, box = await fight.gm.right_click(text("'the troll', ` 9 ` ⟵ [6, 3] 2d6"))
    labels = [each["label"] for each in box["Who"]["options"]]
    assert labels[:3] == ["Troll", "Vex", "Pim"] and len(labels) == 25 and "Rat 1" not in labels
    await fight.gm.apply(NINE, amount="rat 1: 9")
    assert await hp(fight, "Rat 1") == [11]


async def test_only_a_quick_fall_of_ours_is_read(fight):
    fall = await fight.gm.do("fall", feet=20, character="someone", rolls="3 4")
    hit = await fight.ann.apply(fall.message)
    assert hit.title == "Vex takes 7 bludgeoning damage"
    opened = await fight.ann.member.click(fall.message, label="Apply roll")
    assert opened.modal["components"][0]["component"]["value"] == "7 bludgeoning # fall"
    _, box = await fight.ann.right_click((await fight.ann.do("damage", amount="2d4")).message)
    assert not box["Amount"].get("value")


async def test_with_no_campaign_it_says_how_to_start_one(table):
    said, _ = await table.gm.right_click(NINE)
    assert said.refused and "/campaign start" in said


async def test_a_players_own_hero_is_not_picked_for_a_blow_at_someone_else(fight):
    _, box = await fight.ann.right_click(text("'damage to Troll', ` 9 ` ⟵ [6, 3] 2d6"))
    assert not any(each.get("default") for each in box["Who"]["options"])


async def test_a_name_that_was_completed_is_pointed_out(fight):
    _, box = await fight.gm.right_click(embed("Vex attacks!", ("Tro", BITE)))
    assert box["Amount"]["value"] == "Troll: 9 piercing" and "“Tro” for Troll" in box["Amount"]["hint"]
