"""Luck, harm that fades, hit dice, broken bones and roles."""

from dataclasses import replace

import pytest

from rules.core import luck
from rules.core.dice import Amount
from rules.core.editing import updated_from, with_role
from rules.core.peasants import roll_peasant
from rules.core.refusal import Refusal
from rules.core.time import DAY, HOUR
from rules.harm import clock, falls
from rules.harm.hit_dice import roll_hit_dice
from rules.harm.hit_points import heal, with_temp_hp
from rules.harm.levels import level_reached
from rules.harm.rest import rest
from rules.harm.settling import settle
from rules.parsing.durations import Step
from tests.rules.making import BLOW, DCC, at, dice, hero, party, settings_of, wound


def rested(character, days=1, bed=False, faces="", **settings):
    campaign = replace(party(character), settings=settings_of(character, **settings))
    return rest(campaign, days, bed, dice(faces)).characters[1]


def test_a_thief_regains_their_level_in_spent_luck_a_day_and_never_more():
    burned = luck.spend(hero(class_name="thief", level=3, luck=14), 5)
    assert [each.score("luck") for each in (burned, rested(burned), rested(rested(burned), 2))] == [9, 12, 14]
    assert rested(luck.spend(hero(class_name="warrior", level=3), 5), 9).score("luck") == 5


def test_spellburn_comes_back_by_the_day_and_not_by_healing():
    healed = heal(luck.spellburn(hero(strength=12), {"strength": 4}, 0), 99, 0)
    days = [healed, rested(healed), rested(rested(healed), bed=True), rested(healed, 4)]
    assert [each.score("strength") for each in days] == [8, 9, 11, 12]
    assert days[-1].effects == ()
    with pytest.raises(Refusal, match="has 8 Strength"):
        luck.spellburn(healed, {"strength": 9}, 0)


def test_the_oldest_ability_damage_fades_first():
    hurt = hero().with_effects([wound("daily", score="strength", amount=amount) for amount in (-1, -3)])
    assert [effect.changes[0].amount for effect in rested(hurt, bed=True).effects] == [-2]


def test_what_lasts_until_rested_outlasts_a_full_heal():
    shaken = heal(hero().with_effect(wound("rested")), 99, 0)
    assert [len(each.effects) for each in (shaken, rested(shaken))] == [1, 0]


def test_lost_max_hp_caps_hp_and_never_reaches_zero():
    drained = hero(8).with_effect(wound("never", score="max_hp", amount=-99))
    drained = settle(hero(8), drained, party(drained)).character
    assert (drained.hp, drained.full_hp, drained.max_hp, drained.state) == (1, 1, 8, "alive")


@pytest.mark.parametrize(
    ("patient", "rolled"),
    [
        (hero(class_name="warrior", level=5), "3d12"),
        (hero(class_name="cleric", level=2, stamina=18), "2d8"),
        (hero(class_name="dwarf", level=0), "1d4"),
        (hero(9, "5e", "wizard", 2, constitution=14), "2d6+4"),
    ],
)
def test_three_hit_dice(patient, rolled):
    _, roll = roll_hit_dice(patient, 3, dice())
    assert str(Amount.dice(len(roll.dice), roll.dice[0].sides, len(roll.dice) * roll.bonus)) == rolled


def test_a_broken_bone_moves_from_strength_to_agility():
    broken = falls.break_bones(hero(), 2, BLOW)
    moved = falls.move_bone_to_agility(broken, broken.effects[-1])
    assert (heal(moved, 99, 0).score("strength"), moved.score("agility")) == (9, 9)


def test_a_5e_fall_stops_at_twenty_dice():
    assert [str(falls.fall_dice(feet, party(hero(ruleset="5e")))) for feet in (30, 500)] == ["3d6", "20d6"]


def test_a_5e_rest_restores_all_hp_ends_temporary_hp_and_lowers_exhaustion():
    after = rested(with_temp_hp(at(hero(30, "5e", exhaustion=3), 1), 5), 2)
    assert (after.hp, after.temp_hp, after.score("exhaustion")) == (30, 0, 1)


def test_the_rest_hp_setting_replaces_the_games_own():
    assert rested(at(hero(30), 1), 2, faces="3 1", rest_hp="1d3").hp == 5
    assert rested(at(hero(30), 1), rest_hp="full").hp == 30


def test_passing_a_levels_xp():
    assert [level_reached(hero(xp=9), hero(xp=xp)) for xp in (9, 10, 49, 50)] == [None, 1, 1, 2]


def test_a_peasant_has_at_least_one_hp():
    peasant = roll_peasant(DCC, DCC.peasant, dice("6 6 6  2 3 4  1 1 1  2 2 2  3 3 3  4 4 4  3"))
    assert (list(peasant.base.values())[:6], peasant.hp) == ([18, 9, 3, 6, 9, 12], 1)


def test_a_newer_sheet_keeps_wounds_lost_hp_and_spent_luck():
    old = luck.spend(at(hero(8, luck=12), 5), 4).with_effect(wound())
    new = updated_from(old, hero(14, level=2, luck=13, strength=11))
    assert (new.hp, new.max_hp, new.level, new.score("luck"), new.effects) == (11, 14, 2, 9, old.effects)


def test_the_clock_stands_still_for_those_who_are_away():
    away = with_role(at(hero(), 0).with_effect(wound(HOUR)), "away", 0)
    campaign = rest(clock.advance(party(away), Step(DAY), dice())[0], 1, False, dice())
    back = with_role(campaign.characters[1], "hero", campaign.clock)
    assert (back.state, back.effects[0].until - campaign.clock) == ("down", HOUR)
