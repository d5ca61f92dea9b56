"""A wound is one thing: each control, reply and recap means the effect that it was made for."""

import shutil
from dataclasses import replace

import pytest

from bot.engine.context import Channel
from bot.rolls.message import Message
from bot.store import Store, back_up
from tests.walk import ANN, GM, Anyone

TWICE = """never_kills = true
[[rows]]
roll = "1"
result = "Two"
again = "2"
[[rows]]
roll = "2"
result = "Torn"
change = "{}"
"""


async def held(table, *keys):
    return [tuple(effect.get(key) for key in keys) for effect in (await table.sheet("Hunter"))["effects"]]


def button(reply, label):
    return next(spec for spec in reply.buttons if label in spec.label)


async def test_a_menu_changes_its_own_effect_even_renamed_and_never_a_later_one(dcc):
    first, second = [await dcc.gm.do("injury add", character="Hunter", label="Cut", change=f"str -{n}") for n in (1, 4)]
    await dcc.gm.do("injury edit", character="Hunter", effect="1", label="Gash")
    await dcc.gm.click(first, "Never: only a GM ends it")
    assert await held(dcc, "amount", "until") == [(-1, "never"), (-4, "healed")]
    await dcc.gm.do("injury remove", character="Hunter", effect="Cut")
    await dcc.gm.do("injury add", character="Hunter", label="Cut", change="str -4")
    assert "has ended" in await dcc.gm.refused_click(second, "In a day")


async def test_an_id_is_not_used_again_after_an_undo(dcc):
    vow = await dcc.gm.do("injury roll", character="Hunter", rolls="80")
    await dcc.gm.do("undo")
    await dcc.restart()
    await dcc.gm.do("injury roll", character="Hunter", rolls="77")
    assert "has ended" in await dcc.ann.refused_click(vow, "Name the foe")


async def test_what_does_it_do_means_its_own_of_two_wounds(dcc):
    await dcc.gm.do("table add", name="t", file="1 Limp")
    first, _ = [await dcc.gm.do("injury roll", character="Hunter", table="t") for _ in range(2)]
    await dcc.gm.fill(first, "What does it do? (GM)", change="speed -5")
    assert await held(dcc, "amount") == [(-5,), (None,)]


async def test_a_players_menu_works_until_someone_else_changes_that_effect(dcc):
    added = await dcc.ann.do("injury add", character="Hunter", label="Curse", change="agi -4")
    await dcc.gm.do("injury add", character="Hunter", label="Cut")
    await dcc.ann.click(added, "In a day")
    await dcc.ann.click(added, "When it is cured")
    await dcc.gm.do("injury edit", character="Hunter", effect="Curse", until="never")
    assert "someone else" in await dcc.ann.refused_click(added, "At any heal or rest")
    await dcc.gm.do("undo")
    await dcc.ann.click(added, "At any heal or rest")


async def test_a_player_gets_no_menu_by_renewing_the_gms_effect(dcc):
    await dcc.gm.do("injury add", character="Hunter", label="Fear", change="frightened")
    assert not (await dcc.ann.do("injury add", character="Hunter", label="Fear", change="frightened")).choices


async def test_only_the_bleeding_is_said_to_stop(dcc):
    await dcc.gm.do("injury add", character="Hunter", label="Arrow", change="bleeding, strength -2", until="cured")
    passed = await dcc.gm.do("time", advance="20m", rolls="4 4")
    assert "no longer bleeding" in passed and "Arrow ends" not in passed and "now arrow" not in passed


async def test_a_recap_follows_a_wound_through_a_new_name_and_tells_namesakes_apart(dcc):
    for label in ("Cut", "Cut", "Bruise"):
        await dcc.gm.do("injury add", character="Hunter", label=label, until="cured")
    await dcc.gm.do("injury edit", character="Hunter", effect="Bruise", label="Black eye")
    await dcc.gm.do("heal", character="Hunter", cure="1")
    recap = await dcc.gm.do("history", recap=True)
    assert "New: Cut; Black eye" in recap and "Healed: Cut" in recap
    await dcc.gm.do("undo")
    assert "Now: Bruise" in await dcc.gm.do("undo")


async def test_a_paired_part_takes_a_side_and_then_the_other(dcc):
    await dcc.gm.do("table add", name="t", file='roll,result,change,part\n1,Lose an arm,"lost, str -1d4",arm')
    for rolls in ("1 3 2", "1 3", "1 3"):
        await dcc.gm.do("injury roll", character="Hunter", table="t", rolls=rolls)
    assert await held(dcc, "label", "part", "condition") == [
        ("Lose an arm", "right arm", "lost"),
        ("Lose an arm", "left arm", "lost"),
        ("Lose an arm", None, None),
    ]


async def test_a_loss_with_no_side_counts_as_one_of_the_two(dcc):
    await dcc.gm.do("table add", name="t", file='roll,result,change,part\n1,Maimed,"lost, str -2",arm')
    await dcc.gm.do("injury add", character="Hunter", label="Maimed", change="lost", part="arm")
    for _ in range(2):
        await dcc.gm.do("injury roll", character="Hunter", table="t")
    assert await held(dcc, "condition") == [("lost",), ("lost",), (None,)]


@pytest.mark.parametrize(
    ("ruleset", "change"),
    [
        ("cairn", "str -2"),
        ("cairn", "str -1, str -2"),
        ("cairn", "str half"),
        ("5e", "max hp -3"),
        ("5e", "exhaustion +3"),
        ("5e", "max hp -3, exhaustion +4"),
    ],
)
async def test_a_table_that_never_kills_never_does(table, ruleset, change):
    await table.gm.do("campaign start", ruleset=ruleset)
    await table.ann.do("character create", name="Hunter", hp=4, scores="str 3")
    await table.gm.do("table add", name="t", file=TWICE.format(change))
    await table.gm.do("injury roll", character="Hunter", table="t", rolls="1 2 2")
    hunter = await table.sheet("Hunter")
    assert hunter["state"] == "alive" and hunter["current"]["strength"] >= 1 and hunter["effects"][0].get("score")


async def test_each_broken_bone_of_a_fall_can_be_moved(dcc):
    await dcc.gm.do("character edit", character="Hunter", max_hp=50)
    await dcc.gm.do("campaign settings", broken_bones=True)
    first, _ = [await dcc.gm.do("fall", character="Hunter", feet=40, rolls="6 6") for _ in range(2)]
    last = await dcc.ann.click(await dcc.ann.click(first, "Lose Agility instead"), "Lose Agility instead")
    assert await held(dcc, "score") == [("agility",), ("agility",), ("strength",), ("strength",)] and not last.buttons


async def test_a_redo_of_another_schema_says_that_it_is_too_old(store):
    frontend = Anyone(store)
    await frontend.begin("dcc", "body_check")
    redo = button(await frontend.run(GM, "undo"), "Redo")
    fingerprint = redo.custom_id.argument.split()[1]
    for argument in (fingerprint, f"3 {fingerprint}"):
        old = replace(redo, custom_id=replace(redo.custom_id, argument=argument))
        assert "too old" in (await frontend.click(GM, old)).lines[0]
    assert (await frontend.click(GM, redo)).title.startswith("Redone")


async def test_a_button_from_play_that_a_backup_replaced_acts_on_nobody(database, tmp_path):
    async with Store.open(database) as store:
        frontend = Anyone(store)
        await frontend.begin("dcc", "body_check")
        kept = button(await frontend.run(ANN, "character show", character="Ada"), "Hurt")
        await back_up(database, tmp_path / "copy.db")
        await frontend.run(ANN, "character create", name="Lost", hp=9)
        lost = button(await frontend.run(ANN, "character show", character="Lost"), "Hurt")
    shutil.copy(tmp_path / "copy.db", database)
    async with Store.open(database) as store:
        frontend = Anyone(store)
        await frontend.run(ANN, "character create", name="Newcomer", hp=9)
        assert "backup" in (await frontend.click(ANN, lost, "1")).lines[0]
        assert (await frontend.click(ANN, kept, "1")).title == "Ada takes 1 damage"


async def test_a_question_is_not_answered_in_another_campaign(store):
    frontend = Anyone(store)
    await frontend.begin("dcc", "body_check")
    asked = await frontend.run(ANN, "damage", amount="1")
    await frontend.run(GM, "campaign link", channel=Channel("here"), remove=True)
    await frontend.begin("dcc", "body_check")
    assert "no longer played here" in (await frontend.click(ANN, button(asked, "Ada"))).lines[0]


async def test_a_second_question_remembers_the_first_answer(store):
    frontend = Anyone(store)
    await frontend.begin("dcc", "body_check")
    await frontend.run(GM, "table add", name="typed", file="d2,Fire,Cold\n1-2,Singed,Numb")
    who = await frontend.run(ANN, "injury roll", table="typed")
    what = await frontend.click(ANN, button(who, "Cy"))
    assert (await frontend.click(ANN, button(what, "Cold"))).title == "Cy: Numb"


async def test_exact_damage_meets_no_armour(powerquest):
    await powerquest.gm.do("character edit", character="Vex", scores="armor 3")
    for amount, applies_as, damage in (("9", "Exact", 9), ("9", "Damage", 6), ("4 # exact", "Damage", 4)):
        hit = await powerquest.ann.apply(Message("9", from_a_bot=False), amount=amount, applies_as=applies_as)
        assert hit.title == f"Vex takes {damage} damage"
