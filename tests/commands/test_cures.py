"""Every wound has a way out."""

import pytest

from rules.core.formula import Formula
from rules.parsing.cures import parse_cures
from rules.parsing.durations import Span, parse_until


async def vex(table, ruleset="5e", scores="str 12", **wounds):
    await table.gm.do("campaign start", ruleset=ruleset)
    await table.ann.do("character create", name="Vex", hp=20, scores=scores)
    for label, options in wounds.items():
        options = {"change": options} if isinstance(options, str) else options
        await table.gm.do("injury add", character="Vex", label=label, **options)
    return table.gm, table.ann


@pytest.mark.parametrize("typed", ["3 long rests", "3 Nights", "after 3 long-rests", "for 3 nights' sleep"])
def test_long_rests_as_typed(typed):
    assert parse_until(typed) == Span(Formula.of(1), 3 * 86_400, "long rests")


@pytest.mark.parametrize("typed", ["a surgeon, magic", "a surgeon or magic.", "a surgeon; magic, or Magic"])
def test_cures_as_typed(typed):
    assert [each.lower() for each in parse_cures(typed)] == ["a surgeon", "magic"]


async def test_long_rests_and_days_count_and_the_clock_does_not(table):
    gm, ann = await vex(table, Ankle={"change": "speed half", "until": "4 long rests"})
    await gm.do("rest", short=True)
    await gm.do("time", advance="9 days")
    assert "for 3 long rests" in await gm.do("rest")
    await gm.do("rest", days=2)
    assert "for 1 long rest" in await ann.do("character show")
    await gm.do("rest", days=5)
    assert await table.labels("Vex") == []


async def test_a_wounds_own_cure_is_shown_suggested_exported_and_used(table):
    gm, ann = await vex(table, "dcc", Rib={"change": "str -1", "cure": "a surgeon, magical healing"}, Hex="luck -1")
    assert "until cured by a surgeon or magical healing" in await ann.do("character show")
    assert await ann.suggestions("heal", "cure") == ["1", "2", "a surgeon", "magical healing"]
    assert "goes in cure" in await gm.refused("injury add", character="Vex", label="X", until="a surgeon")
    assert "1 to 3" in await gm.refused("injury edit", character="Vex", effect="Hex", cure="a, b, c, d")
    assert "for Rib, a surgeon or magical healing" in await ann.refused("heal", cure="a bath")
    there = table.in_another_server(gm)
    await there.do("campaign import", file=await gm.export())
    assert (await there.do("heal", character="Vex", cure="Surgeon")).title == "Vex is cured of Rib, by a surgeon"


async def test_only_a_gm_cures_what_is_permanent_and_only_by_its_cure(table):
    lost = {"change": "lost, blinded", "part": "eyes"}
    gm, ann = await vex(table, Gouged=lost, Bitten={"change": "lost", "part": "left hand"}, Mark={"until": "never"})
    assert "only by Regenerate" in await gm.refused("heal", character="Vex", cure="Gouged")
    assert "cures nothing" in await gm.refused("heal", character="Vex", cure="lesser restoration")
    assert "Only a GM" in await ann.refused("heal", cure="regenerate")
    assert "Only a GM" in await ann.refused("injury edit", character="Vex", effect="Mark", cure="soap")
    assert not (await ann.do("injury list")).questions
    await gm.do("heal", character="Vex", cure="regenerate")
    await gm.do("injury edit", character="Vex", effect="Mark", cure="a wish")
    await gm.pick(await gm.do("injury list", character="Vex"), "1 · Mark: a wish")
    assert await table.labels("Vex") == []


async def test_lesser_restoration_ends_one_condition_and_keeps_the_rest(table):
    gm, ann = await vex(table, Venom="poisoned, str -2", Ale="poisoned", Flash="blinded")
    assert "Lesser Restoration (poisoned only)" in await ann.do("character show")
    asked = await ann.refused("heal", cure="lesser")
    assert "Still there: Venom: Strength -2" in await ann.click(asked, "being poisoned (Venom and Ale)")
    assert await table.labels("Vex") == ["Venom", "Flash"]
    await gm.do("undo")
    assert await table.labels("Vex") == ["Venom", "Ale", "Flash"]


@pytest.mark.parametrize(("ruleset", "choices"), [("5e", 2), ("5e-2024", 1)])
async def test_greater_restoration_and_max_hp(table, ruleset, choices):
    _, ann = await vex(table, ruleset, Wight="max hp -3", Specter="max hp -4", Shadow="str -2", Ghost="str half")
    asked = await ann.refused("heal", cure="Greater Restoration")
    assert len(asked.choices) == choices + 1
    await ann.click(asked, "Shadow and Ghost")
    assert await table.labels("Vex") == ["Wight", "Specter"]


async def test_a_disease_a_curse_and_what_is_spared(table):
    gm, _ = await vex(table, "5e-2024", Rot="diseased", Old={"change": "str -1", "until": "never"}, Cursed="saves -1")
    await gm.refused("heal", character="Vex", cure="Lesser Restoration")
    await gm.do("heal", character="Vex", cure="Greater Restoration")
    await gm.refused("heal", character="Vex", cure="Greater Restoration")
    assert await table.labels("Vex") == ["Rot", "Old"]


async def test_exhaustion_goes_a_level_at_a_time(table):
    _, ann = await vex(table, scores="exhaustion 1", Exhaustion="exhaustion +2")
    for left in (2, 1, 0):
        await ann.do("heal", cure="exhaustion")
        assert (await table.sheet("Vex"))["current"]["exhaustion"] == left
    await ann.refused("heal", cure="exhaustion")


async def test_laying_on_hands_shows_its_dice(table):
    _, ann = await vex(table, "dcc", Adder="poisoned")
    assert "3 dice of laying on hands" in await ann.do("injury list")
    assert "by 3 dice of laying on hands" in await ann.do("heal", cure="Laying on hands")


async def test_the_menu_ends_one_in_a_tap_and_history_says_by_what(table):
    gm, ann = await vex(table, Rib={"cure": "a surgeon"}, Limp="cannot run")
    listed = await ann.do("injury list", share=True)
    await table.bob.pick(listed, "1 · Rib: a surgeon")
    assert "cured of Rib, by a surgeon" in await ann.do("history")
    assert (await ann.pick(listed, "1 · Rib: a surgeon")).refused
    await gm.do("campaign settings", strict=True)
    assert (await ann.pick(listed, "2 · Limp")).refused


@pytest.mark.parametrize("heading", ["Cure", "Remedy", "Required treatment", "HEALING"])
async def test_a_column_of_cures(table, heading):
    gm, _ = await vex(table)
    prose = "A surgeon must set the bone. It takes a week."
    await gm.do(
        "table add", name="t", file=f"d4,Injury,{heading}\n1,Limp,A splint\n2,Cut,2 nights\n3,Rib,{prose}\n4,Nick,None"
    )
    said = [await gm.do("injury roll", character="Vex", table="t", rolls=str(face)) for face in range(1, 5)]
    assert "cured by A splint" in said[0] and "2 long rests" in said[1] and prose in said[2]
    assert [each.get("cures") for each in (await table.sheet("Vex"))["effects"]] == [["A splint"], None, None, None]
    assert "cured by a leech" in await gm.do("table edit", name="t", row="3", cure="a leech")


async def test_the_same_lingering_wound_renews_and_keeps_the_later_end(table):
    gm, _ = await vex(table)
    for rests in "241":
        await gm.do("injury roll", character="Vex", type="slashing", rolls=f"5 {rests}")
    (flank,) = (await table.sheet("Vex"))["effects"]
    assert flank["long_rests"] == 5
