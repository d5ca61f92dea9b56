import pytest

from tests.samples import ZERO_LEVEL


@pytest.fixture
async def fallen(dcc):
    await dcc.gm.do("damage", character="Hunter", amount="8", foe="Ogre")
    return dcc


async def test_from_an_imported_sheet_to_healed(table):
    ann, gm = table.ann, table.gm
    assert "no GM yet" in await ann.paste("character import", ZERO_LEVEL)
    await ann.do("campaign gm", member=gm)
    await table.bob.do("character create", name="Cleric", hp=6)
    blow = await gm.do("damage", character="gath", amount="1d6", rolls="5", foe="Ogre")
    call = await table.bob.click(blow, "Check the body")
    assert (call.pings, call.buttons) == ([str(ann.member.id)], ["Roll Luck"])

    offer = await gm.do("checkbody", rolls="9")
    assert "Short by 2" in offer and offer.buttons == ["Spend 2 Luck", "Accept death"]
    await ann.click(offer, "Spend 2 Luck")
    await gm.do("undo")
    survived = await gm.do("checkbody", luck=2, rolls="16 3 27 3 4 4 1 60 2 3 79")
    assert not survived.private
    assert "broken left elbow" in survived and "Strength 9 → 5" in survived and "Luck 7 → 5" in survived

    await table.restart()
    assert "Arm wound, broken left elbow: Strength -4, until full HP" in await ann.do("character show")
    healed = await table.bob.do("heal", character="Gatherer", amount="full")
    assert "Ended: Arm wound" in healed and "Still there: Groggy" in healed
    assert "+1 to attack Ogre" in await ann.do("character show")


async def test_only_the_player_or_a_gm_rolls_and_spends(fallen):
    call = await fallen.gm.do("checkbody", ask=True, dc=30)
    await fallen.bob.refused_click(call, "Roll Luck")
    await fallen.bob.refused("checkbody", luck=0)
    assert "against DC 30" in await fallen.ann.click(call, "Roll Luck")


async def test_there_is_one_d20_whatever_is_typed(fallen):
    await fallen.gm.do("checkbody", rolls="3")
    assert "d20 3" in await fallen.ann.do("checkbody")
    assert "d20 3" in await fallen.gm.do("checkbody", rolls="20")
    assert "short by 7" in await fallen.ann.refused("checkbody", luck=6)
    assert (await fallen.ann.do("checkbody", luck=0)).title == "Hunter is dead"
    assert "already checked" in await fallen.gm.refused("checkbody", character="Hunter")


async def test_a_thief_picks_the_points_and_sees_the_odds(dcc):
    await dcc.ann.do("character edit", character="Hunter", **{"class": "Thief"}, level=2)
    await dcc.gm.do("damage", character="Hunter", amount="8")
    offer = await dcc.gm.do("checkbody", rolls="4")
    assert list(offer.choices)[::4] == ["Spend 2 Luck (38%)", "Spend 6 Luck (100%)"]
    assert (await dcc.ann.click(offer, "Spend 6 Luck (100%)")).title.startswith("Hunter survives")


async def test_the_body_is_reached_by_another_who_can_act(fallen):
    assert "own body" in await fallen.ann.refused("checkbody", by="Hunter")
    await fallen.gm.do("injury add", character="Cleric", label="Held", change="paralyzed")
    assert "not able to act" in await fallen.gm.refused("checkbody", by="Cleric")
    assert "no other character" in await fallen.ann.refused("checkbody")
    await fallen.gm.do("checkbody", ask=True)
    assert "Luck check" in await fallen.ann.do("checkbody")


async def test_a_gm_may_still_check_a_body_that_nobody_reached(dcc):
    blow = await dcc.gm.do("damage", character="Hunter", amount="8")
    assert "never reached" in await dcc.gm.do("time", advance="61m")
    assert "never reached" in await dcc.ann.refused_click(blow, "Check the body")
    await dcc.ann.refused("checkbody", character="Hunter")
    assert (await dcc.gm.do("checkbody", character="Hunter", rolls="15")).title.startswith("Hunter survives")


async def test_a_standing_character_is_dropped_only_by_the_button(dcc):
    offer = await dcc.gm.do("checkbody", character="Hunter", dc=12, foe="Ogre", rolls="12 79")
    assert "not used" not in offer and (await dcc.sheet("Hunter"))["hp"] == 8
    assert "+1 to attack Ogre" in await dcc.gm.click(offer, "Drop to 0 HP and check")
    assert "last fell" in await dcc.gm.refused_click(offer, "Drop to 0 HP and check")


async def test_the_drop_button_keeps_ask(dcc):
    await dcc.gm.refused("checkbody", character="Hunter", by="Nobody")
    offer = await dcc.gm.do("checkbody", character="Hunter", ask=True)
    assert (await dcc.gm.click(offer, "Drop to 0 HP and check")).buttons[0] == "Roll Luck"


async def test_an_offer_to_spend_is_stale_once_the_dc_changes(fallen):
    offer = await fallen.gm.do("checkbody", rolls="5")
    assert "Spend 2 Luck" in (await fallen.gm.do("checkbody", dc=7)).buttons
    assert "has changed" in await fallen.ann.refused_click(offer, "Spend 5 Luck")


async def test_healing_must_come_at_once(fallen):
    await fallen.gm.do("time", advance="5 rounds")
    assert "is back up" in await fallen.bob.do("heal", character="Hunter", amount="1")
    await fallen.gm.do("undo")
    await fallen.gm.do("time", advance="1 round")
    assert "/checkbody" in await fallen.bob.refused("heal", character="Hunter", amount="1")


async def test_an_unknown_foe_can_be_named_later(dcc):
    assert "an unknown foe" in await dcc.gm.do("injury roll", character="Hunter", rolls="76")
    assert "-1 to attack Witch" in await dcc.ann.do("injury edit", character="Hunter", effect="loss", foe="Witch")


async def test_several_down_are_listed_and_never_guessed(fallen):
    await fallen.gm.do("damage", character="Cleric", amount="99")
    assert "Hunter or Cleric" in await fallen.gm.refused("checkbody")


async def test_resurrection_is_for_a_gm(fallen):
    death = await fallen.gm.do("checkbody", luck=0, rolls="1")
    await fallen.ann.refused("revive")
    await fallen.ann.refused_click(death, "Resurrect")
    assert "1/8" in await fallen.gm.click(death, "Resurrect")


@pytest.mark.parametrize(
    ("command", "options", "result"),
    [
        ("checkbody", {"modifier": 1, "rolls": "9 20 3"}, "Stamina -3"),
        ("checkbody", {"rolls": "9"}, "Short by 1"),
        ("injury roll", {"rolls": "45"}, "Paralyzed"),
        ("fall", {"feet": 45, "rolls": "3 4", "shock": True}, "does 7 damage"),
        ("revive", {"modifier": 34, "rolls": "34"}, "They rise"),
        ("revive", {"modifier": 34, "rolls": "35"}, "They fail"),
    ],
)
async def test_a_quick_roll_needs_no_campaign_and_starts_none(table, command, options, result):
    said = await table.ann.do(command, **options)
    assert result in said and "Quick roll" in said
    assert "no campaign" in await table.ann.refused("party")


async def test_dropping_someone_to_check_them_takes_their_temporary_hp_too(dcc):
    await dcc.gm.do("heal", character="Hunter", amount="3", temporary=True)
    standing = await dcc.gm.do("checkbody", character="Hunter", rolls="15 48")
    assert "survives" in await dcc.gm.click(standing, "Drop to 0 HP and check")
    hunter = await dcc.sheet("Hunter")
    assert (hunter["hp"], hunter["drops"], hunter.get("temp_hp")) == (1, 1, None)
