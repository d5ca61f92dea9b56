import json

import pytest

from rules.core.tables import Row, Totals
from rules.tables.deadly import is_undecided, means_death

DOUBTFUL = "1-3 Winded\n4 Dead\n5 Gutted. You die in 1d4 rounds unless treated\n6 A near-death experience"


@pytest.mark.parametrize(
    "name",
    ["Dead", "DEATH!", "Instant death (a head lost)", "You die.", "You’re dead", "You have died", "Killed outright"],
)
def test_names_that_are_death(name):
    assert means_death(name)


@pytest.mark.parametrize(
    "name", ["Dead leg", "Not dead", "Near death", "Death's door", "You die in 1d4 rounds", "Dying"]
)
def test_names_that_only_speak_of_it(name):
    assert not means_death(name) and is_undecided(Row(totals=Totals(1, 1), result=name))


def test_a_die_that_is_rolled_is_not_dying():
    assert not is_undecided(Row(totals=Totals(1, 1), result="Lose a hit die", note="Roll a die. Your skill suffers."))


async def roll(table, face, name="Hunter"):
    return await table.gm.do("injury roll", character=name, table="t", rolls=face)


async def test_the_certain_kill_and_one_answer_settles_the_rest(dcc):
    added = await dcc.gm.do("table add", name="t", file=DOUBTFUL)
    assert "Rows that kill: “4 Dead”" in added and "if these kill: “5 Gutted” and “6 A near-death" in added
    assert (await dcc.gm.pick(added, "5 Gutted", "None")).refused
    assert (await dcc.ann.pick(added, "None")).refused
    await dcc.restart()
    assert "Rows that kill: “4 Dead” and “5 Gutted”" in await dcc.gm.pick(added, "5 Gutted")
    assert "settled already" in await dcc.gm.pick(added, "None")
    there = dcc.in_another_server(dcc.gm)
    await there.do("campaign import", file=await dcc.gm.export())
    assert "It kills (GM)" not in (await there.do("injury roll", character="Hunter", table="t", rolls="6")).buttons
    assert "Hunter is dead" in await roll(dcc, "5")


async def test_a_death_with_a_way_out_is_asked_about(dcc):
    added = await dcc.gm.do("table add", name="t", file="1 Dead. Unless you make a save.\n2 Death (in 1d4 rounds)")
    assert "No row kills yet" in added and {"1 Dead", "None"} < {*added.questions}


async def test_more_rows_than_a_menu_holds_are_asked_about_in_turn(dcc):
    said = await dcc.gm.do("table add", name="t", file="\n".join(f"{n} Might die of wound {n}" for n in range(1, 201)))
    rounds = 0
    while said.questions:
        rounds += 1
        said = await dcc.gm.pick(said, "None")
    assert rounds == 9 and "No row kills." in await dcc.gm.do("table show", name="t")


async def test_a_table_stored_long_ago_asks_when_it_is_rolled(table):
    old = {"t": {"rows": [{"roll": "1", "result": "Dead"}]}}
    export = {"format": 1, "ruleset": "other", "characters": [{"name": "Urm", "hp": 5, "max_hp": 5}], "tables": old}
    gm = table.gm
    await gm.do("campaign import", file=json.dumps(export))
    assert "nobody can die" in await gm.do("campaign settings", injury_table="t", at_zero="table")
    quick = await gm.do("checkbody")
    assert "GM must rule" in quick and "Alive" not in quick and not quick.buttons
    await gm.do("damage", character="Urm", amount="5")
    rolled = await gm.do("checkbody")
    assert "survives" not in rolled and "GM must rule" in rolled
    dead = await gm.click(rolled, "It kills (GM)")
    await gm.refused_click(rolled, "It kills (GM)")
    assert (await table.sheet("Urm"))["state"] == "dead"
    await table.ann.refused_click(dead, "It always kills (GM)")
    await gm.click(dead, "It always kills (GM)")
    await gm.refused_click(rolled, "It never kills")
    assert "Someone is dead" in await gm.do("checkbody")


async def test_a_row_is_mended_in_a_box_that_holds_it_as_it_stands(dcc):
    await dcc.gm.do("table add", name="t", file="roll,result,change,part\n1,Gutted,str -1,belly\n2,Nick,,")
    assert not (await dcc.ann.do("table show", name="t")).choices
    shown = await dcc.gm.do("table show", name="t")
    held, mended = await dcc.gm.fill(shown, "1 Gutted", change="dead", until="2 rounds", part="")
    assert (
        held == {"change": "str -1", "until": "", "part": "belly", "cure": ""}
        and "1 Gutted: kills in 2 rounds\n" in mended
    )
    assert (await dcc.gm.fill(shown, "1 Gutted", until="soon"))[1].refused
    assert "Dies in 2 rounds" in await roll(dcc, "1")
    await dcc.gm.do("table add", name="t", file="1 Other\n2 Rows")
    assert "replaced" in await dcc.gm.refused_click(shown, "1 Gutted")


async def test_a_table_looked_up_by_damage_shows_no_chances(dcc):
    assert "%" not in await dcc.gm.do("table add", name="t", file="HP lost,Scar\n1,Nick\n2+,Cut")


async def test_a_penalty_is_no_ruling_and_a_group_is_not_said_to_survive(dcc):
    await dcc.gm.do("table add", name="t", file="1 Gutted, and likely to die")
    await dcc.gm.do("table edit", name="t", row="1", change="str -2")
    await dcc.gm.do("campaign settings", injury_table="t", at_zero="table")
    await dcc.gm.do("damage", character="party", amount="10")
    assert "surviv" not in await dcc.gm.do("checkbody", character="party")
    assert "never kills" in await dcc.gm.do("table edit", name="t", row="1", change="none")
