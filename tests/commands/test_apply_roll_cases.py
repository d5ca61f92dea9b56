"""Apply roll where a plain reading would be wrong, and rolls at 0 HP."""

import pytest

from bot.rolls.message import Message
from tests.roll_samples import HIT, avrae_roll, beyond20, embed, text

SAVED = "**DEX Save**: 1d20 (18) = `18`; Success!\n"
FAILED = "**DEX Save**: 1d20 (2) = `2`; Failure!\n"
HIDDEN = "**To Hit**: 1d20... = `19`\n"


def attack(target, damage, before=HIT, by="Troll"):
    return embed(f"{by} attacks with a Claw!", (target, f"{before}**Damage**: {damage}"))


def death_save(name, working, total):
    return embed(f"{name} makes a Death Save!", description=f"{working} = `{total}`")


async def two_heroes(table, ruleset="5e", hp=60, **settings):
    await table.gm.do("campaign start", ruleset=ruleset)
    if settings:
        await table.gm.do("campaign settings", **settings)
    given = {"hp": hp} if hp else {}
    await table.ann.do("character create", name="Vex", defenses="resist fire, nonmagical slashing", **given)
    await table.bob.do("character create", name="Pim", **given)
    return table.gm, table.ann, table.bob


async def damaged(table, message):
    opened, box = await table.gm.right_click(message)
    if not box["Amount"].get("value"):
        return box["Amount"]["hint"]
    await table.gm.submit(opened, box, who=["Vex"])
    lost = 60 - (await table.sheet("Vex"))["hp"]
    await table.gm.do("undo")
    return lost


async def test_each_line_meets_a_defense_once(table):
    await two_heroes(table)
    for message, lost in (
        (attack("Vex", "(20) / 2 [fire] = `10`", SAVED), 5),
        (attack("Vex", "(20 [fire]) / 2 = `10`", SAVED), 5),
        (attack("Vex", "((20) / 2 [fire]) / 2 = `5`", SAVED), 5),
        (attack("Vex", "(20 [fire]) / 2 = `10`", FAILED), 10),
        (attack("Vex", "(14 [magical fire] + 12 [magical radiant]) / 2 = `13`", SAVED), 9),
        (attack("Vex", "((14 [fire]) / 2 + 12 [radiant]) / 2 = `9`", SAVED), 9),
        (attack("Vex", "(11) / 2 [fire] + (13) / 2 [cold] = `12`", SAVED), 9),
        (attack("Vex", "7.5 [fire] = `7`", HIDDEN), 7),
        (attack("Vex", "8 [cold] = `8`", HIDDEN), 8),
        (attack("Vex", "1d8 (6) + 2 [slashing] = `8`"), 4),
        (attack("Vex", "1d8 (6) + 2 [magical slashing] = `8`"), 8),
        (beyond20("9", "**Fire Damage :** 8", "**Divine Strike Damage :** 3", "**Total Damage :** 11"), 7),
        (beyond20("9", "**Fire Damage :** 8", "**Sharpshooter Damage :** 10", "**Total Damage :** 18"), 9),
        (text("||` 7 ` ⟵ [7] 1d8||"), 7),
    ):
        assert await damaged(table, message) == lost, message
    for message, why in (
        (attack("Vex", "8 [fire] = `8`", HIDDEN), "hidden"),
        (attack("Vex", "7.5 [fire] = `7`", "**DEX Save**: 1d20... = `18`; Success!\n"), "hidden"),
        (beyond20("9", "**Fire Damage :** 6", "**Fire Damage :** 8", "**Total Damage :** 14"), "6 fire or 8 fire"),
        (death_save("Vex", "1d20 (14)", 14), "death save"),
    ):
        assert why in await damaged(table, message)


async def test_an_unknown_name_takes_who_is_picked_and_a_refused_box_opens_again(table):
    gm, ann, _ = await two_heroes(table)
    _, box = await ann.right_click(attack("GO1", "4 [cold] = `4`"))
    assert not any(each.get("default") for each in box["Who"]["options"])
    refused = await gm.apply(attack("Vexie", "4 [cold] = `4`"), applies_as="Half")
    opened, box = await gm.open_again(refused)
    assert (box["Amount"]["value"], box["From"]["value"]) == ("Vexie: 4 cold", "Troll")
    assert (await gm.submit(opened, box, who=["Vex"])).title == "Vex takes 2 cold damage from Troll"


async def test_a_players_death_save_must_be_new_unchanged_and_a_bots(table):
    gm, ann, bob = await two_heroes(table)
    early = await ann.post(death_save("Vex", "1d20 (19)", 19))
    await gm.do("injury add", character="Vex", label="Bane", change="saves -5")
    await gm.do("damage", character="Vex", amount="60")
    assert "before Vex's drop" in await ann.apply(early)
    first, second, third = [await ann.post(death_save("Vex", "1d20 (8) + 1d4 (2)", 10)) for _ in range(3)]
    assert "changed" in await ann.apply(second, amount="Vex: 20")
    assert (await bob.apply(second)).refused
    assert "changed" in await ann.apply(Message("` 20 ` ⟵ [20] 1d20", from_a_bot=False))
    assert "makes a death save" in await ann.apply(second)
    assert "counted already" in await gm.apply(second)
    assert "last roll" in await ann.apply(first)
    assert "makes a death save" in await ann.apply(third)
    assert "fails" in await ann.apply(avrae_roll("Result", "1d20 (14)", 14))  # with no modifier there, ours counts


async def test_a_death_save_is_never_offered_as_damage_and_no_other_roll_as_a_death_save(table):
    gm, ann, _ = await two_heroes(table)
    await gm.do("damage", character="Vex", amount="60")
    for message, amount, offered_as in (
        (death_save("Vex", "1d20ro1 (~~**1**~~, 14)", 14), "Vex: 14", "Roll at 0 HP"),
        (death_save("Vex", "2d20 (3, 14)", 17), None, "Roll at 0 HP"),
        (embed("Vex makes a Stealth check!", description="1d20 (12) + 7 = `19`"), None, "Damage"),
    ):
        _, box = await ann.right_click(message)
        (picked,) = [each["label"] for each in box["As"]["options"] if each.get("default")]
        assert (box["Amount"].get("value"), picked) == (amount, offered_as)


async def test_one_die_is_not_two_heroes_rolls(table):
    gm, ann, bob = await two_heroes(table)
    await gm.do("damage", character="Vex, Pim", amount="60")
    rolled = await ann.post(text("` 4 ` ⟵ [4] 1d20"))
    assert "fails a death save" in await ann.apply(rolled)
    assert "counted already" in await bob.apply(rolled)


async def test_a_body_check_from_another_bot(table):
    gm, ann, _ = await two_heroes(table, "dcc")
    await gm.do("character edit", character="Vex", scores="luck 3")
    await gm.do("damage", character="Vex", amount="60")
    assert "Short by 1" in await ann.apply(text("` 9 ` ⟵ [10] 1d20 - 1"))
    _, box = await ann.right_click(text("` 20 ` ⟵ [20] 1d20"))
    assert not box["Amount"].get("value")


@pytest.mark.parametrize("hp", [8, None])
async def test_three_rounds_with_no_slash_command_and_no_retyped_name(table, hp):
    gm, ann, bob = await two_heroes(table, hp=hp, **({} if hp else {"track_hp": False}))
    await gm.do("character create", name="Goblin", hp=7, role="foe", count=2)
    await gm.do("character create", name="Ogre", hp=9, role="foe")
    for player, name, by in ((ann, "Vex", "OG1"), (bob, "Pim", "GO2")):
        said = await gm.apply(attack(name, "8 [cold] = `8`", by=by))
        said = said if hp else await player.click(said, "Dropped")
        assert said.title == f"{name} is down"
    for face in (4, 2):
        said = await gm.click(said, "Next round")
        await ann.apply(death_save("Vex", f"1d20 ({face})", face))
        await bob.apply(death_save("Pim", "1d20 (15)", 15))
    assert "slain by Ogre" in await gm.apply(attack("Vex", "1 [cold] = `1`", by="OG1"))
    healed = await bob.apply(embed("Osk heals with a Potion!", ("Pim", "**Damage**: 2d4 (2, 1) + 2 = `5`")))
    assert healed.title == "Pim is back up, with 5 HP"
    assert (await gm.apply(attack("GO2", "7 [piercing] = `7`", by="Pim"))).title == "Goblin 2 is dead"
