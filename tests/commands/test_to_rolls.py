"""What a wound does to a roll, and vows that speak."""

import json

import pytest

from bot.files.restoring import read_export
from migrations.schema_4 import table_4
from rules.core.changes import Condition
from rules.games import GAMES
from rules.parsing.changes import parse_changes


async def wounded(table, ruleset, change, calling=None, scores="14 14 14 14 14 14"):
    await table.gm.do("campaign start", ruleset=ruleset)
    await table.ann.do("character create", name="Zed", hp=9, scores=scores, **({"class": calling} if calling else {}))
    return await table.gm.do("injury add", character="Zed", label="Hurt", change=change)


def rolls_in(said):
    return "".join(line.removeprefix("To your rolls: ") for line in said.text.splitlines() if "your rolls" in line)


@pytest.mark.parametrize(
    ("ruleset", "calling", "change", "line"),
    [
        ("dcc", "warrior", "str -9, groggy", "Melee -7 · Missile -4 · Checks -4 · Melee damage -3"),
        ("dcc", "thief", "agility -6, init -1", "Missile -2 · AC -2 · Initiative -3 · Ref -2"),
        ("dcc", "cleric", "per -4, int -8", "Spell checks -1 · Will -1"),
        ("dcc", "elf", "groggy, luck -9", "Attacks -4 · Checks -4 · Spell checks -4"),
        ("dcc", None, "fort -1, ref -1, Will −1", "Saves -1"),
        ("dcc", None, "attack -2; ranged +2", "Melee -2"),
        ("dcc", None, "-2 to all attacks and damage", "Attacks -2 · Damage -2"),
        (
            "dcc",
            None,
            "all actions -1d, melee -1d, melee -1",
            "Melee -2d (d14) and -1 · Missile -1d (d16) · Checks -1d (d16)",
        ),
        ("dcc", None, "attacks -13d", "Attacks -13d (d3)"),
        ("5e", None, "dex -4", "Initiative -2 · Other Dexterity rolls -2"),
        ("5e", None, "str -2, attacks -1", "Attacks -1 · Strength rolls -1 on top"),
        ("5e", None, "checks -1, Str Checks -1", "Strength checks -2 · Other checks -1"),
        ("5e", None, "disadvantage on attacks and dex saves, poisoned", "Disadvantage on attacks and Dexterity saves"),
        ("5e", None, "disadvantage on str and dex saving throws", "Disadvantage on Strength saves and Dexterity saves"),
        ("5e", None, "advantage on melee, disadvantage on attack rolls", "Disadvantage on missile"),
        ("5e", None, "advantage on Stealth, disadvantage on stealth", ""),
        (
            "5e",
            None,
            "disadvantage on climbing, swimming and jumping",
            "Disadvantage on climbing, swimming and jumping",
        ),
        ("5e", None, "exhaustion +3", "Disadvantage on attacks, checks and saves"),
        ("5e-2024", None, "exhaustion +2", "Attacks -4 · Checks -4 · Saves -4"),
        ("shadowdark", None, "dex -4", "Dexterity rolls -2"),
        ("powerquest", None, "str -9, will -2", ""),
    ],
)
async def test_the_line_of_rolls_is_on_the_reply_the_card_and_the_list(table, ruleset, calling, change, line):
    added = await wounded(table, ruleset, change, calling)
    shown = [added, await table.ann.do("character show"), await table.ann.do("injury list")]
    assert list(map(rolls_in, shown)) == [line] * 3
    (zed,) = read_export((await table.gm.export()).decode()).characters
    assert zed.effects[0].changes == (await table.campaign()).characters[1].effects[0].changes


@pytest.mark.parametrize(
    "change",
    [
        "fort -2",
        "attacks -1d",
        "attacks half",
        "disadvantage on saves, posioned",
        f"cannot {'x' * 60}",
        "checks -1 against Gorlok",
        "attack +1 vs Gorlok, attack +1 vs Grell",
    ],
)
async def test_a_change_that_is_not_understood_is_refused(table, change):
    await wounded(table, "5e", "poisoned")
    await table.gm.refused("injury add", character="Zed", label="Hurt", change=change)


async def test_own_words_stay_text(table):
    added = await wounded(table, "5e", "Can’t run, jump or ping @everyone, str -1")
    assert "Cannot run, jump or ping \\@everyone, Strength -1" in added.markdown


async def test_a_table_keeps_a_roll_that_the_game_lacks_as_words_and_its_attack_is_against_the_foe(table):
    await wounded(table, "5e", "poisoned")
    await table.gm.do("table add", name="t", file='roll,result,change\n1,Bad,"fort -2, attacks -1d, attack -1, ac -1"')
    rolled = await table.gm.do("injury roll", character="Zed", table="t", foe="Grell")
    assert "Fort -2, attacks -1d, -1 to attack Grell, AC -1" in rolled and rolls_in(rolled) == "AC -1"


def test_older_tables_keep_their_meaning():
    rows = [{"roll": "1", "result": "Attacks of will", "change": "will -2, -1 to attacks", "gain": ["will +1"]}]
    export = {"format": 1, "ruleset": "dcc", "characters": [], "tables": {"t": {"rows": rows}}}
    (old,), (new,) = (read_export(json.dumps(each)).tables["t"].rows for each in (export, export | {"table_words": 2}))
    assert (old.result, old.outcome.change) == ("Attacks of will", "personality -2, -1 to attack")
    assert (old.gain, new.outcome.change) == (("personality +1",), rows[0]["change"])
    stored = json.dumps({"sets": [{"rows": [{"also": [{"change": "attacks -1, will -1"}]}]}]})
    assert "attack -1, will -1" in table_4(stored, "5e", "[]")


async def test_a_death_save_counts_saves_all_rolls_and_disadvantage_but_not_grogginess(table):
    await wounded(table, "5e", "saves -1, all rolls -2, dex saves -5, groggy, disadvantage on death saves")
    await table.gm.do("damage", character="Zed", amount="9")
    assert "fails a" in await table.gm.do("deathsave", rolls="19 12")
    assert "makes a" in await table.gm.do("deathsave", rolls="13", advantage=True)


async def test_the_card_has_every_ability_a_line_for_equal_wounds_and_no_gms_button(dcc):
    await dcc.gm.do("campaign settings", broken_bones=True)
    await dcc.gm.do("character edit", character="Hunter", max_hp=12, scores="init 1, agi 10")
    await dcc.gm.do("fall", character="Hunter", feet=40, rolls="6 6")
    await dcc.gm.do("checkbody", rolls="20 37 2")
    card = await dcc.ann.do("character show")
    assert "Agi 10" in card and "2 × Broken bone: Strength -1, permanent" in card and "Initiative" not in card
    assert card.buttons == ["Hurt", "Heal", "Wounds", "Burn"]
    await dcc.gm.do("damage", character="Hunter", amount="lethal")
    assert "Resurrect" not in (await dcc.ann.do("character show")).buttons


async def test_what_is_lost_is_named_and_takes_no_more_wounds(dcc):
    for part in ("left eye", "right eye", "left arm"):
        await dcc.gm.do("injury add", character="Hunter", label="Gone", change="lost", part=part)
    party = await dcc.bob.do("party")
    assert "blinded · no left eye · no right eye · no left arm" in party and "scar" not in party
    assert "right elbow" in await dcc.gm.do("injury roll", character="Hunter", rolls="26 6 4 1")
    await dcc.gm.do("injury roll", character="Hunter", rolls="40 6 1")
    assert "part" not in (await dcc.sheet("Hunter"))["effects"][-1]
    assert "3 × Gone" not in (everyone := await dcc.gm.do("injury list")) and "right elbow" in everyone


async def test_a_vow_speaks_when_its_foe_appears_and_only_to_the_gm_of_a_secret_one(dcc):
    await dcc.gm.do("injury add", character="Hunter", label="Vow", change="attack +1 vs. the Gnoll")
    vow = "Hunter has a vow against the Gnoll: +1 to attack"
    assert (await dcc.gm.do("character create", name="Gnoll", hp=5, role="foe", count=2)).text.count(vow) == 1
    assert vow not in await dcc.gm.do("character create", name="Gnoll chief", hp=5, role="foe")
    assert vow in await dcc.bob.do("damage", amount="1", foe="a gnoll")
    blast = await dcc.gm.do("damage", character="Cleric, Gnoll 1", amount="5")
    assert "Gnoll" not in blast and "Hunter's foe is dead: Gnoll 1" in blast.aside
    assert await dcc.ann.suggestions("damage", "foe", amount="1") == ["the Gnoll"]
    assert await dcc.gm.suggestions("damage", "foe", amount="1") == ["the Gnoll", "Gnoll 2", "Gnoll chief"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("-2 to str and dex saves", "str saves -2; dex saves -2"),
        ("-2 to melee and ranged damage", "melee damage -2; missile damage -2"),
        ("-2 penalty to attacks and saves", "attacks -2; saves -2"),
        ("attacks and saves -2", "attacks -2; saves -2"),
        ("-2 to str and dex", "str -2; dex -2"),
        ("poisoned and dex checks and saves -1", "poisoned; dex checks -1; dex saves -1"),
        ("disadvantage on Dex checks and saves", "disadvantage on dex checks; disadvantage on dex saves"),
        (
            "disadvantage on attacks and str, dex and con saves",
            "disadvantage on attacks, str saves, dex saves, con saves",
        ),
        ("all d20 rolls -2", "all rolls -2"),
    ],
)
def test_a_word_or_an_amount_that_several_rolls_share(typed, meant):
    assert parse_changes(typed, GAMES["5e"]) == parse_changes(meant, GAMES["5e"])


@pytest.mark.parametrize(
    "typed", ["advantage on saves against being charmed and frightened", "cannot be surprised and stunned"]
)
def test_a_condition_that_is_spoken_of_is_not_given(typed):
    (only,) = parse_changes(typed, GAMES["5e"])
    assert not isinstance(only.change, Condition)
