"""Each game's own rules, by default."""

import discord
import pytest

from bot.files.sheets.defenses import defenses_in
from rules.core.defenses import spoken
from rules.games import GAMES
from rules.parsing.defenses import parse_defenses


async def vex(table, ruleset, hp=20, **sheet):
    await table.gm.do("campaign start", ruleset=ruleset)
    await table.gm.do("character create", name="Vex", hp=hp, player=table.ann, **sheet)
    return table.gm


async def hit(table, amount, **options):
    said = await table.gm.do("damage", character="Vex", amount=amount, **options)
    return said, await table.sheet("Vex")


@pytest.mark.parametrize(("ruleset", "until"), [("dcc", "daily"), ("5e", "rested"), ("cairn", "days of rest")])
async def test_damage_to_an_ability(table, ruleset, until):
    await vex(table, ruleset, scores="str 12")
    said, sheet = await hit(table, "1d4 Str damage", foe="a shadow", rolls="3")
    assert "save" not in said and (sheet["hp"], sheet["current"]["strength"]) == (20, 9)
    assert [(each["label"], each["until"]) for each in sheet["effects"]] == [("Strength damage from a shadow", until)]
    _, sheet = await hit(table, "5 piercing + 2 strength", foe="Zzyzx", secret=True)
    assert (sheet["hp"], sheet["current"]["strength"]) == (15, 7) and "Zzyzx" not in str(sheet["effects"])


async def test_days_count_as_rest_once_and_only_until_the_clock_moves(table):
    gm = await vex(table, "dcc")
    await hit(table, "10")
    assert not (await gm.do("time", advance="23h")).buttons
    moved = await gm.do("time", advance="3 days")
    await table.ann.refused_click(moved, "Count it as rest (GM)")
    assert "13/20" in await gm.click(moved, "Count it as rest (GM)")
    await gm.refused_click(moved, "Count it as rest (GM)")
    later = await gm.do("time", advance="1 day")
    await gm.do("undo")
    await gm.do("time", advance="1 day")
    await gm.refused_click(later, "Count it as rest (GM)")


async def test_a_bracket_is_refused_only_where_the_readings_differ(table):
    gm = await vex(table, "5e", 90, defenses="resist fire")
    refused = await gm.refused("damage", character="Vex", amount="1d8[cold]+1d6+5+2d6[fire]")
    assert "1d6+5+2d6 fire" in refused and "1d6+5 untyped + 2d6 fire" in refused
    for amount in ("1d6+2d6[cold]", "1d6+2d6 fire", "5+2d6[fire]", "1d6 cold damage + 1d6+5[fire]"):
        await hit(table, amount)


async def test_a_post_beside_a_campaign_names_it_unless_that_is_private(table):
    forum = table.guild.create_forum_channel("games")
    first, second = [await table.thread(forum, name) for name in ("one", "two")]
    await table.gm.at(first).do("campaign start", name="Thornwood")
    assert "Thornwood" in await table.ann.at(second).refused("character create", name="Fen", hp=5)
    await table.ann.at(second).do("campaign start")

    room = table.env.bot.get_channel(table.channel.id)
    private = await room.create_thread(name="hidden", type=discord.ChannelType.private_thread)
    await private.add_user(discord.Object(table.gm.member.id))
    beside = await table.thread(table.channel, "open")
    hidden = next(each for each in table.channel.threads if each.name == "hidden")
    await table.gm.at(hidden).do("campaign start", name="Cabal")
    joined = await table.ann.at(beside).do("character create", name="Fen", hp=5)
    assert "Cabal" not in joined and str(hidden.id) not in joined


async def test_a_quick_injury_has_its_type(table):
    assert "Glassy" in await table.gm.do("injury roll", type="fire", rolls="20")


@pytest.mark.parametrize("choice", ["Use DCC's falls (GM)", "Keep the house rule (GM)"])
async def test_falls_are_offered_until_the_gm_chooses(table, choice):
    gm = await vex(table, "dcc", 90)
    fell = await gm.do("fall", character="Vex", feet=40)
    assert "by the house rule" in fell
    await gm.click(fell, choice)
    assert choice not in (await gm.do("fall", character="Vex", feet=40)).buttons


async def test_dccs_poison_least_damage_and_abilities_at_nothing(table):
    gm = await vex(table, "dcc", scores="sta 3, agi 2")
    assert (await hit(table, "1d4-2", rolls="1"))[1]["hp"] == 19
    assert (await hit(table, "0"))[1]["hp"] == 19
    await gm.do("injury add", character="Vex", label="Venom", change="poisoned, sta -3, agi -2")
    await gm.do("heal", character="Vex", amount="full")
    assert (await table.sheet("Vex"))["conditions"] == ["unconscious", "paralyzed", "poisoned"]
    await gm.do("heal", character="Vex", cure="Venom")
    await gm.do("injury add", character="Vex", label="Weak", change="str -10")
    assert (await table.sheet("Vex"))["conditions"] == []  # nobody gave a Strength


@pytest.mark.parametrize(
    ("amount", "lost"),
    [
        ("10 slashing", 5),
        ("10 magical slashing", 10),
        ("10 silvered slashing", 10),
        ("10 adamantine slashing", 5),
        ("10 silvered bludgeoning", 0),
        ("10[magical bludgeoning]", 10),
        ("10 magical cold", 5),
    ],
)
async def test_what_passes_a_defense_against_nonmagical_weapons(table, amount, lost):
    gm = await vex(table, "5e", defenses="resist cold, nonsilvered slashing; immune nonmagical bludgeoning")
    said, sheet = await hit(table, amount)
    assert 20 - sheet["hp"] == lost and ("If the weapon was" in said) == (lost < 10 and "cold" not in amount)
    assert "takes 3 " in (await gm.do("fall", character="Vex", feet=10, rolls="3")).title


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (
            "Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks",
            "resist cold; resist nonmagical",
        ),
        (
            "Resistances fire, piercing and slashing from non-magical weapons",
            "resist fire, nonmagical piercing, slashing",
        ),
        ("Immunities slashing from nonmagical attacks that aren’t silvered", "immune nonsilvered slashing"),
        (
            "Immunities slashing from Nonmagical Attacks not made with Adamantine Weapons",
            "immune nonadamantine slashing",
        ),
        ("Resistances slashing from nonmagical attacks while in dim light", "none"),
    ],
)
def test_a_books_defenses_against_nonmagical_weapons(line, meant):
    certain, remarks = defenses_in(line, GAMES["5e"])
    assert set(certain) == set(parse_defenses(meant)) and bool(remarks) == (meant == "none")
    assert set(parse_defenses(spoken(certain))) == set(certain)


async def test_a_timed_effect_renews_and_the_stronger_stays(table):
    gm = await vex(table, "5e", 12)
    for amount, hp in ((5, 17), (5, 17), (10, 22), (5, 22)):
        await gm.do("injury add", character="Vex", label="Aid", change=f"max hp +{amount}", until="8h")
        await gm.do("time", advance="7h")
        assert (await table.sheet("Vex"))["hp"] == hp
    for _ in range(2):
        await gm.do("injury add", character="Vex", label="Bite", change="dead, str -1", until="1h")
    assert await table.labels("Vex") == ["Aid", "Bite", "Bite"]


async def test_one_long_rest_a_day(table):
    gm = await vex(table, "5e")
    assert "day passed" not in await gm.do("rest")
    second = await gm.do("rest")
    assert "day passed" in second and "day 2, 08:00" in second
    await gm.do("undo")
    await gm.do("time", advance="20h")
    assert "day 2, 12:00" in await gm.do("rest")


async def test_the_down_have_no_speed_in_2024(table):
    await vex(table, "5e-2024")
    assert (await hit(table, "20"))[1]["current"]["speed"] == 0


async def test_shadowdarks_constitution(table):
    await vex(table, "shadowdark", scores="con 3")
    assert (await hit(table, "3 con"))[0].title == "Vex is dead, of the loss of all Constitution"


@pytest.mark.parametrize(
    ("amount", "lost"), [("d8+d8", 6), ("1d6 + 1d8 slashing", 6), ("2d8", 11), ("d8+d8+1", 12), ("(d8+d8)", 11)]
)
async def test_cairns_two_weapons(table, amount, lost):
    gm = await vex(table, "cairn")
    assert 20 - (await hit(table, amount, rolls="5 6"))[1]["hp"] == lost
    assert "d6+d6+d8" in await gm.refused("damage", character="Vex", amount="2d6+d8")


async def test_the_deprived_recover_only_once_that_ends(table):
    gm = await vex(table, "cairn", 3, scores="str 10")
    await hit(table, "5", rolls="1")
    await gm.do("injury add", character="Vex", label="Starving", change="deprived", until="2 nights")
    assert "while they are deprived" in await gm.do("rest", short=True)
    await gm.do("rest", days=2)
    sheet = await table.sheet("Vex")
    assert (sheet["hp"], [each["rest_days"] for each in sheet["effects"]]) == (0, [7])
    await gm.do("rest", days=7)
    assert await table.labels("Vex") == []


async def test_cairn_at_nothing_and_a_scar_of_its_own_blow(table):
    gm = await vex(table, "cairn", 3, scores="wil 2")
    assert not (await gm.do("character edit", character="Vex", hp=0)).buttons
    await gm.do("rest", short=True)
    offer, _ = await hit(table, "3 fire")
    await hit(table, "1 cold", rolls="1")
    assert "(fire)" in await gm.click(offer, "Roll a scar")
    assert (await hit(table, "2 wil"))[1]["conditions"] == ["delirious"]


async def test_an_ability_loses_no_more_than_it_has(table):
    await table.gm.do("campaign start", ruleset="dcc")
    await table.ann.do("character create", name="Osk", hp=5, scores="agility 4")
    await table.gm.do("damage", character="Osk", amount="9 agility")
    await table.gm.do("rest", days=3)
    (osk,) = (await table.campaign()).characters.values()
    assert osk.score("agility") == 3


async def test_the_advice_on_a_magical_weapon_keeps_the_whole_blow(table):
    await table.gm.do("campaign start", ruleset="5e")
    await table.ann.do("character create", name="Vex", hp=50, defenses="resist nonmagical slashing")
    assert "write 6 magical slashing + 4 fire" in await table.gm.do(
        "damage", amount="6 slashing + 4 fire", character="Vex"
    )
