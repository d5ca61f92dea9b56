"""Surviving, dying and the funnel, as the table sees them."""

import json

import pytest

from bot.discord.responder import Responder
from bot.replies.bodymap import plate
from tests.seats import as_sent, dump


@pytest.fixture
async def game(table):
    await table.gm.do("campaign start")
    await table.ann.do("character create", name="Wren", hp=4, level=2, **{"class": "thief"})
    return table


async def drop_and_check(game, rolls, **options):
    await game.gm.do("damage", character="Wren", amount="9", **options)
    return await game.gm.do("checkbody", luck=0, rolls=rolls)


def alt_text(said):
    (picture,) = said.message.attachments
    return picture.description


async def test_a_survivor_is_drawn_as_they_now_are(game):
    await drop_and_check(game, "20 23 1 3 1")
    lived = await drop_and_check(game, "20 20 2")
    assert not lived.private and alt_text(lived) == "A figure of Wren: chest newly bandaged; left knee lost."
    assert [each["type"] for each in lived.rows[0]["components"]][:3] == [10, 12, 10]  # words, figure, dice


@pytest.mark.parametrize(
    ("label", "part", "seen"),
    [
        ("Severed hand", "left hand", "left hand newly lost"),
        ("Severed tendon", "left hand", "left hand newly scarred"),
        ("Fingers: 2 severed or crushed, left hand", "left hand", "left fingers newly lost"),
    ],
)
async def test_only_a_severed_part_is_missing(game, label, part, seen):
    assert seen in alt_text(await game.gm.do("injury add", character="Wren", label=label, part=part, until="never"))


async def test_a_quick_roll_a_group_and_a_plain_blow_have_no_figure(game):
    await game.bob.do("character create", name="Osk", hp=4)
    assert not (await game.gm.do("checkbody", character="someone", rolls="20 20 2")).files
    assert not (await game.gm.do("injury add", character="party", label="Burn", part="face")).files
    assert not (await game.gm.do("damage", character="Wren", amount="1")).files


async def test_the_words_go_out_when_the_figure_cannot_be_drawn(game, monkeypatch):
    monkeypatch.setattr(plate, "with_new_wounds", lambda _: 1 / 0)
    game.errors_expected = 1
    lived = await drop_and_check(game, "20 20 2")
    assert "survives" in lived.title and not lived.files and not lived.private


async def test_the_words_go_out_when_the_figure_cannot_be_sent(game, monkeypatch):
    deliver = Responder._deliver

    async def refuse_files(self, view, private, files):
        if files:
            raise OSError("no uploads")
        return await deliver(self, view, private, files)

    monkeypatch.setattr(Responder, "_deliver", refuse_files)
    lived = await drop_and_check(game, "20 20 2")
    assert "survives" in lived.title and not lived.files and not lived.private


async def test_a_death_is_told(game):
    for _ in range(2):
        await drop_and_check(game, "20 82")
    died = await drop_and_check(game, "1", foe="a ghoul")
    assert died.text.splitlines()[1] == "Wren, level 2 thief, slain by a ghoul after coming back twice."
    assert died.buttons[:2] == ["Resurrect", "Last words"]


@pytest.mark.parametrize(
    ("blow", "told"),
    [
        ({"amount": "9 fire"}, "killed by fire damage"),
        ({"amount": "9 fire", "foe": "Zed", "secret": True}, "killed by a blow"),
    ],
)
async def test_a_death_names_its_cause_and_no_secret(game, blow, told):
    await game.gm.do("damage", character="Wren", **blow)
    assert told in await game.gm.do("checkbody", luck=0, rolls="1")


async def test_the_killer_is_whoever_struck_last(table):
    await table.gm.do("campaign start", ruleset="5e")
    await table.ann.do("character create", name="Vex", hp=4)
    await table.gm.do("damage", character="Vex", amount="4", foe="a wolf")
    assert "slain by an ogre" in await table.gm.do("damage", character="Vex", amount="9", foe="an ogre")


async def test_last_words_are_kept_as_text_and_erased(game):
    died = await drop_and_check(game, "1")
    await game.bob.refused_click(died, "Last words")
    said = await game.ann.answer(died, "Last words", "Tell @everyone *the mule*")
    assert not said.private and r"\@everyone \*the mule\*" in said.markdown
    recap = await game.bob.do("history", recap=True)
    assert recap.text.endswith("The fallen\n† Wren, level 2 thief, killed by a blow\n“Tell @everyone *the mule*”")
    assert "the mule" in await game.bob.do("party") and "the mule" in json.dumps(await game.sheet("Wren"))
    await game.ann.click(await game.ann.do("forgetme"), "Erase it all")
    assert not [line for line in dump(game.database) if "the mule" in line]


async def test_the_risen_are_not_in_the_roll_call(game):
    await game.gm.click(await drop_and_check(game, "1"), "Resurrect")
    recap = await game.bob.do("history", recap=True)
    assert "came back" in recap and "The fallen" not in recap


async def test_an_unknown_foe_is_named_once(game):
    vow = await game.gm.do("injury roll", character="Wren", rolls="80")
    assert "+1 to attack the ogre" in await game.ann.answer(vow, "Name the foe", "the ogre")
    await game.ann.refused_click(vow, "Name the foe")
    assert "Name the foe" not in (await game.gm.do("injury roll", character="Wren", rolls="80", foe="a rat")).buttons


async def test_a_funnels_bodies_get_a_line_each(game):
    await game.bob.do("character create", name="Peasant", hp=1, count=3, scores="luck 5")
    drop = await game.gm.do("damage", character="party", amount="9")
    checked = await game.gm.do("checkbody", character="party", rolls="20 37 2 9 10 1")
    assert checked.title == "1 survives, 1 is dead, 2 hang by a thread" and checked.pings == [str(game.bob.member.id)]
    assert len(checked.text.splitlines()) == 9 and "Peasant 1" in checked.ping and "Peasant 2" in checked.ping
    assert "Funnel rules (GM)" in drop.buttons


async def test_funnel_rules_are_offered_once(game):
    await game.bob.do("character create", name="Peasant", hp=1, count=3)
    assert "Funnel rules (GM)" not in (await game.gm.do("damage", character="Wren", amount="9")).buttons
    first = await game.gm.do("damage", character="Peasant 1", amount="1")
    assert "Funnel rules (GM)" not in (await game.gm.do("damage", character="Peasant 2", amount="1")).buttons
    await game.gm.click(first, "Funnel rules (GM)")
    assert (await game.gm.do("damage", character="Peasant 3", amount="1")).title == "Peasant 3 is dead"


async def test_a_player_of_several_picks_one_by_a_button_and_only_once(game):
    await game.ann.do("character create", name="Osk", hp=9)
    asked = await game.ann.refused("damage", amount="3")
    await game.restart()
    hit = await game.ann.click(asked, "Osk")
    assert hit.title == "Osk takes 3 damage" and not hit.private
    await game.ann.refused_click(asked, "Wren")
    assert "Osk's wounds" in await game.ann.click(await game.ann.refused("injury list"), "Osk")
    card = await game.ann.do("character show")
    assert "6/9" in card and "4/4" in card and "Hurt" in (await game.ann.click(card, "Wren")).buttons


async def test_rounds_are_counted_undone_exported_and_ended(game):
    drop = await game.gm.do("damage", character="Wren", amount="9")
    third = await game.gm.click(await game.gm.click(drop, "Next round"), "Next round")
    assert third.title == "Round 3" and json.loads(await game.gm.export())["round"] == 3
    await game.gm.click(third, "End fight")
    assert "day 1" in (await game.gm.do("party")).title
    await game.gm.do("undo")
    await game.restart()
    assert (await game.gm.do("party")).title.endswith("round 3")


@pytest.mark.parametrize(("ruleset", "scores"), [("5e", "8 16 14 12 13 9"), ("powerquest", "8 16 14 12 13 9 11")])
async def test_a_healthy_card_is_short_and_no_value_wraps(table, ruleset, scores):
    await table.gm.do("campaign start", ruleset=ruleset)
    await table.ann.do("character create", name="Vex", hp=9, level=3, scores=scores, defenses="resist fire")
    card = await table.ann.do("character show")
    assert len(card.text.splitlines()) <= 6 and "Str\N{NO-BREAK SPACE}8" in as_sent(card.message)


async def test_an_erased_name_leaves_others_wounds_history_and_undo_data(table):
    await table.gm.do("campaign start", ruleset="5e")
    await table.ann.do("character create", name="Quillon", hp=9)
    await table.bob.do("character create", name="Pim", hp=4)
    await table.gm.do("damage", character="Pim", amount="4", foe="Quillon")
    await table.gm.do("injury add", character="Pim", label="Stabbed")
    await table.gm.do("injury edit", character="Pim", effect="Stabbed", foe="Quillon")
    await table.gm.do("injury remove", character="Pim", effect="Stabbed")
    await table.gm.do("heal", character="Pim", amount="2")
    await table.ann.click(await table.ann.do("forgetme"), "Erase it all")
    assert not [line for line in dump(table.database) if "Quillon" in line]
    await table.gm.do("undo", character="Pim")
    assert (await table.sheet("Pim"))["downfall"]["foe"] == "someone"
