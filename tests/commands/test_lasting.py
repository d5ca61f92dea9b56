"""Injuries that last, and fit the blow."""

import json
from dataclasses import replace

import pytest

from bot.replies.bodymap import locate
from rules.core.defenses import DAMAGE_TYPES
from rules.core.tables import Row, Totals
from rules.games import GAMES
from rules.harm.settling import settle
from rules.tables.catalog import built_in
from rules.tables.injuries import suffer
from rules.tables.proposals import Proposal, propose
from rules.tables.rolling import roll_table
from rules.tables.schema import require_known_words
from tests.rules.making import blow, hero, party

PROSE = "Roll 1d4\n1 Lose an eye\n2 Broken leg. Your speed is halved and you have -2 to Dexterity.\n3-4 Winded\n"
GRID = "d4,Fire,Cold,Slashing\n1-2,Singed,Numb,Nicked\n3-4,Charred,Frostbitten,Gashed\n"
PAGE = "# Wounds\n\n## Bludgeoning / Force\n\n1-2 Bruised\n3-4 Crushed\n\n## Fire\n\n1-3 Singed\n4-6 Charred\n"
EXPLAIN = "What does it do? (GM)"


@pytest.fixture
async def five(table):
    await table.gm.do("campaign start", ruleset="5e")
    await table.ann.do("character create", name="Vex", hp=90, scores="dex 14")
    return table


async def roll(five, rolls, **options):
    return await five.gm.do("injury roll", character="Vex", table="t", rolls=rolls, **options)


async def test_an_eye_does_not_grow_back_and_the_gm_says_what_has_healed(five):
    added = await five.gm.do("table add", name="t", file=PROSE)
    await roll(five, "1")
    await roll(five, "3")
    await five.gm.do("heal", character="Vex", amount="full")
    rest = await five.gm.do("rest")
    assert "until cured" in added and await five.labels("Vex") == ["Lose an eye", "Winded"]
    assert (await five.ann.pick(rest, "Vex: Winded")).refused
    await five.gm.pick(rest, "Vex: Winded")
    assert await five.labels("Vex") == ["Lose an eye"]
    await five.gm.pick(added, "After 7 days of rest")
    assert "7 days of rest" in await roll(five, "3")


async def test_the_gm_is_asked_once_what_a_row_does(five):
    await five.gm.do("table add", name="t", file=PROSE)
    held, _ = await five.gm.fill(await roll(five, "2"), EXPLAIN)
    assert held == {"change": "dexterity -2, speed half", "until": "", "part": "leg", "cure": ""}
    assert (await five.sheet("Vex"))["current"]["speed"] == 15
    await five.gm.do("undo")
    assert (await five.sheet("Vex"))["current"]["speed"] == 30
    again = await roll(five, "2")
    assert "Speed 30 → 15" in again and EXPLAIN not in again.buttons
    await five.gm.fill(await roll(five, "3"), EXPLAIN)
    assert EXPLAIN not in (await roll(five, "3")).buttons


@pytest.mark.parametrize(
    ("words", "proposed"),
    [
        ("Lose an eye. If you have none left, you are blinded.", ("lost", "never", "eye")),
        ("Maimed. Your left hand is cut off.", ("lost", "never", "left hand")),
        ("Limp. Your speed is reduced by 5 feet for ten days.", ("speed -5", "10 days", None)),
        ("Gut wound. Lose 1d4 Constitution permanently.", ("constitution -1d4", "never", "gut")),
        ("Dazed. -2 to Wisdom checks, and stunned for 1d4 rounds.", ("stunned", "1d4 rounds", None)),
        ("Shaken. On a failed save, you lose your action until the start of your next turn.", (None, None, None)),
        ("Hobbled. Your speed is halved and you must use a crutch.", ("speed half", None, None)),
        ("Sore. Heals after 2 long rests.", (None, "2 long rests", None)),
        ("Jarred. Save or be paralyzed.", (None, None, None)),
        ("Dismembered leg", ("lost", "never", "leg")),
        ("Rot. Your hit point maximum is reduced by 3 until a long rest.", ("max hp -3", "rested", None)),
    ],
)
def test_proposals(words, proposed):
    name, _, note = words.partition(". ")
    assert propose(Row(totals=Totals(1, 1), result=name, note=note), GAMES["5e"]) == Proposal(*proposed)


async def test_what_is_lost_needs_a_part_and_is_on_the_card(five):
    await five.gm.refused("injury add", character="Vex", label="Bitten off", change="lost")
    assert "permanent" in await five.gm.do(
        "injury add", character="Vex", label="Bitten", change="lost", part="left hand"
    )
    assert "Lost: left hand" in await five.ann.do("character show")


async def test_the_last_blow_picks_the_column_and_the_file_reads_back(five):
    await five.gm.do("table add", name="t", file=GRID)
    await five.gm.do("table edit", name="t", row="cold 1", change="dex -1")
    await five.gm.do("table add", name="t", file=(await five.gm.do("table show", name="t")).files[0])
    await five.gm.do("damage", character="Vex", amount="3 slashing + 9 fire")
    assert "(fire)" in await roll(five, "4") and "Dexterity -1" in await roll(five, "1", type="cold")
    there = five.in_another_server(five.gm)
    await there.do("campaign import", file=await five.gm.export())
    assert "Singed" in await there.do("injury roll", character="Vex", table="t", rolls="1")


async def test_an_unknown_blow_is_asked_about_once_and_after_a_restart(five):
    await five.gm.do("table add", name="t", file=PAGE)
    asked = await five.gm.refused("injury roll", character="Vex", table="t", rolls="6", foe="a drake")
    await five.restart()
    assert asked.title == "What kind of blow?" and "Charred" in await five.gm.click(asked, "Fire")
    await five.gm.refused_click(asked, "Force")
    assert [each["cause"] for each in (await five.sheet("Vex"))["effects"]] == ["a drake"]
    assert "2 rows." in await five.gm.do("table add", name="u", file=PAGE, heading="fire")


async def test_a_body_check_asks_before_its_d20(dcc):
    await dcc.gm.do("table add", name="t", file=GRID)
    await dcc.gm.do("campaign settings", injury_table="t", dc=1)
    asked = await dcc.ann.refused_click(await dcc.ann.do("damage", amount="8"), "Check the body")
    assert "(cold)" in await dcc.ann.click(asked, "Cold")


async def test_thirteen_sets_of_a_hundred_rows(five):
    rows = [",".join([str(n), *(f"{each} wound {n}" for each in DAMAGE_TYPES)]) for n in range(1, 101)]
    await five.gm.do("table add", name="t", file="\n".join([",".join(["d100", *DAMAGE_TYPES]), *rows]))
    assert "thunder wound 99" in await roll(five, "99", type="thunder")


@pytest.mark.parametrize("ruleset", ["5e", "shadowdark", "cairn"])
def test_every_face_of_lingering(ruleset):
    lingering, game = built_in("lingering"), GAMES[ruleset]
    require_known_words(lingering, game)
    frail = hero(1, ruleset, level=1, **{each.name: 1 for each in game.abilities})
    assert {each for types in lingering.by_types for each in types} == set(DAMAGE_TYPES)
    for table in lingering.by_types.values():
        rolls = [roll_table(replace(table, never_kills=False), blow(face), game) for face in range(1, 21)]
        effects = [effect for each in rolls for effect in each.injuries[0].effects]
        assert [each.until for each in effects] == ["never", *["cured"] * 3, *["long rests"] * 8, *["never"] * 8]
        assert effects[0].gives("lost") and all(each.changes for each in effects[:12])
        assert all(each.cures for each in effects[:4]) and sum(bool(each.changes) for each in effects[12:]) == 2
        assert {change.score for each in effects for change in each.score_changes} <= {"speed"}
        assert all(locate(each.part) and each.note for each in effects)
        for face in range(1, 13):
            assert not settle(frail, suffer(frail, roll_table(table, blow(face), game, frail))[0], party(frail)).died_of


async def test_a_critical_offers_an_injury_and_a_table_of_ones_own_may_be_called_lingering(five):
    hit = await five.gm.do("damage", character="Vex", amount="9 piercing", critical=True)
    assert "(piercing)" in await five.gm.click(hit, "Roll an injury (GM)")
    await five.gm.do("table add", name="Lingering", file="1 Ours")
    there = five.in_another_server(five.gm)
    await there.do("campaign import", file=await five.gm.export())
    assert "Ours" in await there.do("injury roll", character="Vex")


async def test_tables_that_once_failed(five):
    columns = "ref;injury;lethal;timeLimit;timeLimitUnit\n1-4;Winded;false;0;\n5;Gutted;true;1;hours\n6;Cleft;true;0;\n"
    added = await five.gm.do("table add", name="t", file=columns)
    assert "kills in 1 hours" in added and "must say" not in added
    assert "con" in await five.gm.refused("table add", name="t", file="Roll 1d20 + Constitution\n1-9 Cut\n10+ Nick")
    await five.gm.do("table add", name="t", file="Roll 1d20 + your Dexterity modifier\n5 or less Cut\n6+ Nick")
    assert "Cut" in await roll(five, "3") and "Nick" in await roll(five, "4")
    assert "wiki" in await five.gm.refused("table add", name="t", file='{| class="wikitable"\n|-\n| 1 || Cut\n|}')
    assert "must say" not in await five.gm.do("table add", name="t", file="1 Gash. Roll one extra die of damage.")
    cells = [
        [{"type": "cell", "roll": {"min": 1, "max": 3}}, "Winded"],
        ["4", "{@b Limp.} You are {@condition prone|PHB}."],
    ]
    for document in (
        {"table": [{"name": "Hurts", "colLabels": ["{@dice d4}", "Injury"], "rows": cells}]},
        {"name": "Hurts", "items": [{"row": "Winded", "weight": 3}, {"row": "Limp. You are prone.", "weight": 1}]},
    ):
        await five.gm.do("table add", name="t", file=json.dumps(document))
        assert (await roll(five, "4")).text.startswith("Vex: Limp\nYou are prone.")


async def test_an_injury_fits_the_blow_that_offered_it(five):
    slashed = await five.gm.do("damage", character="Vex", amount="9 slashing", critical=True)
    await five.gm.do("damage", character="Vex", amount="1 cold")
    assert "(slashing)" in await five.gm.click(slashed, "Roll an injury (GM)")


async def test_of_two_wounds_that_are_alike_only_the_one_picked_heals(five):
    await five.gm.do("table add", name="t", file=PROSE)
    await roll(five, "3")
    await roll(five, "3")
    await five.gm.pick(await five.gm.do("rest"), "Vex: Winded")
    assert await five.labels("Vex") == ["Winded"]


async def test_a_part_is_lost_only_once(five):
    for _ in range(3):
        await five.gm.do("injury roll", character="Vex", type="slashing", rolls="1 1")
    losses = [each["part"] for each in (await five.sheet("Vex"))["effects"] if each.get("condition") == "lost"]
    assert [part.split()[0] for part in losses] == ["left", "right"]


async def test_an_edit_keeps_the_ending_of_what_was_lost_already(five):
    await five.gm.do("injury add", character="Vex", label="Bitten", change="lost", part="left hand", until="cured")
    assert "until cured" in await five.gm.do("injury edit", character="Vex", effect="Bitten", change="lost, dex -1")


@pytest.mark.parametrize(
    ("words", "change", "until"),
    [
        ("Max HP -20%", None, None),
        ("-1 AC (until repaired)", "ac -1", None),
        ("Your speed is halved, and you lose your action until the start of your next turn", "speed half", None),
        ("Your speed is halved. You cannot heal for 1 day. You recover your wits after 1 minute", "speed half", None),
        ("Max HP is reduced by 2 every day", None, None),
        ("Gains or loses 1d4 Wisdom", None, None),
        ("Save vs. death or paralyzed", None, None),
        ("Paralyzed from the waist down", None, None),
        ("Stunned. Miss your next turn", None, None),
        ("Disadvantage on attacks for the rest of the fight", None, None),
        ("Disadvantage on saves, but advantage on checks", "disadvantage on saves, advantage on checks", None),
        ("Heals in 1d3+3 weeks", None, "1d3+3 week"),
        ("Stunned until the end of your next turn", "stunned", "1 round"),
    ],
)
def test_more_phrases(words, change, until):
    proposal = propose(Row(totals=Totals(1, 1), result="Hurt", note=words), GAMES["5e"])
    assert (
        proposal.change == change
        and (proposal.until or "").startswith(until or "")
        and bool(proposal.until) == bool(until)
    )
