"""The card, pings, help, and the ways out of being stuck."""

import re

from bot.cogs.help.actions import EVERY_TOPIC
from bot.frontend.base import commands_of
from tests.seats import Seat, dump


async def test_a_players_evening_needs_one_typed_command(dcc):
    ann = dcc.ann
    card = await ann.do("character show")
    assert card.buttons == ["Hurt", "Heal", "Wounds", "Burn"]
    await ann.answer(card, "Hurt", "5")
    await ann.answer(card, "Heal", "1")
    await ann.answer(card, "Burn", "10")
    await dcc.restart()
    assert "No wounds" in await ann.click(card, "Wounds")
    assert (await ann.answer(card, "Hurt", "lots")).refused
    call = await dcc.bob.click(await ann.answer(card, "Hurt", "4"), "Check the body")
    await dcc.gm.do("checkbody", ask=True, dc=30)
    death = await ann.click(call, "Roll Luck")
    assert death.buttons == ["Resurrect", "Last words", "New character"]
    assert (await ann.answer(death, "New character", "Wren")).title == "Wren joins the party"


async def test_a_drop_pings_its_player_unless_they_gave_it_or_it_is_secret(dcc):
    pinged = []
    for seat, options in [(dcc.gm, {}), (dcc.ann, {}), (dcc.gm, {"secret": True})]:
        pinged.append((await seat.do("damage", character="Hunter", amount="8", **options)).pings)
        await dcc.gm.do("undo")
    assert pinged == [[str(dcc.ann.member.id)], [], []]


async def test_the_result_leads_and_the_dice_are_small_print(dcc):
    said = await dcc.gm.do("damage", character="Hunter", amount="1d6", rolls="3")
    assert said.text.splitlines() == ["Hunter takes 3 damage", "HP ▰▰▰▱▱ 5/8", "-# Damage: 1d6 (3 entered) = 3"]


async def test_settling_one_characters_check_leaves_the_others_buttons(dcc):
    await dcc.gm.do("damage", character="party", amount="10")
    offer = await dcc.gm.do("checkbody", character="party", rolls="8 9")
    await dcc.ann.click(offer, "Hunter: Spend 2 Luck")
    left = str(offer.message.components)
    assert "Cleric: Spend 1 Luck" in left and "Hunter: " not in left


async def test_a_suggestions_label_is_accepted_as_its_value(dcc):
    await dcc.gm.do("table add", name="t", file="1 Lamed")
    await dcc.gm.do("injury add", character="Hunter", label="Cut")
    for command, option, others in [
        ("damage", "character", {"amount": "1"}),
        ("injury edit", "effect", {"character": "Hunter", "part": "nose"}),
        ("table edit", "row", {"name": "t", "until": "never"}),
    ]:
        choices = await dcc.gm.member.autocomplete(dcc.channel, command, option, "", **others)
        assert choices, command
        for choice in choices:
            await dcc.gm.do(command, **{option: choice["name"]}, **others)


async def test_help_covers_every_command_and_says_whom_to_ask(dcc):
    manual = "".join([(await dcc.ann.do("help", topic=topic)).text for topic in EVERY_TOPIC])
    assert {*re.findall("</([a-z ]+):", manual), "help"} == set(commands_of(dcc.env.bot.frontend.cogs))
    assert "the Thursday channel" in manual
    assert len(re.findall("</", (await dcc.ann.do("help")).text)) == 6


async def test_a_direct_message_shows_only_ones_own_characters_and_changes_nothing(dcc):
    await dcc.gm.do("injury add", character="Hunter", label="Cut")
    ann, bob = (Seat(dcc, seat.member.user, None) for seat in (dcc.ann, dcc.bob))
    assert "Cut" in await ann.click(await ann.do("character show"), "Wounds")
    await bob.refused("injury list", character="Hunter")
    await ann.refused("character create", name="Ada", hp=1)
    assert "nothing is kept" in await ann.do("fall", feet=40, character="Hunter")
    assert "Nothing changes from here" in await ann.refused("character delete", character="Hunter")
    assert "Quick roll" in await ann.do("fall", feet=40)


async def test_in_the_wrong_channel_looking_works_and_the_rest_points_the_way(dcc):
    tavern = dcc.guild.create_text_channel("tavern")
    assert "Hunter" in await dcc.ann.at(tavern).do("party")
    refusal = await dcc.ann.at(tavern).refused("damage", amount="1")
    assert f"<#{dcc.channel.id}>" in refusal and "/campaign link" in refusal
    assert "Sailors" not in await dcc.seat("stranger").at(tavern).refused("party")
    assert "another campaign" in await dcc.ann.at(tavern).do("character create", name="Ada", hp=1)


async def test_a_gm_who_arrives_second_asks_in_public(table):
    await table.ann.do("character create", name="Ada", hp=4)
    question = await table.gm.click(await table.gm.refused("campaign start"), "Ask ann")
    assert not question.private and question.pings == [str(table.ann.member.id)]
    await table.gm.refused_click(question, "Make gm the GM")
    await table.ann.click(question, "Make gm the GM")
    await table.gm.do("rest")
    await table.gm.click(await table.gm.do("forgetme"), "Erase it all")
    assert str(table.gm.member.id) not in "".join(dump(table.database))
