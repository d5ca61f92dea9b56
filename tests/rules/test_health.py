from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.core.time import DAY, HOUR
from rules.harm.bleeding import start_bleeding
from rules.harm.hit_points import heal
from rules.harm.rest import rest
from rules.harm.revival import resurrect
from rules.parsing.formulas import parse_formula
from rules.tables.effects import afflict
from rules.tables.injuries import suffer
from tests.rules.making import at, champion, dice, hero, hurt, injured, later, party, survival, wound


def test_a_score_stops_at_zero_and_comes_back_whole():
    wounded = injured(at(hero(strength=3), 1), "29 6 1")
    assert (wounded.score("strength"), wounded.state, heal(wounded, 99, 0).score("strength")) == (0, "alive", 3)


def test_amounts_come_before_halving_in_whichever_order_they_were_gained():
    assert injured(injured(hero(), "23 6 1 1"), "23 2 1 1").score("speed") == 12
    assert injured(injured(hero(), "23 2 1 1"), "23 6 1 1").score("speed") == 12


def test_a_horrible_scar_fades_to_one_point():
    scarred = injured(at(hero(personality=12), 1), "91 4 1 1")
    assert (scarred.score("personality"), heal(scarred, 99, 0).score("personality")) == (7, 11)


def test_initiative_has_no_floor_and_max_hp_does_not_follow_stamina():
    after = injured(injured(hero(), "43 5"), "20 6")
    assert (after.score("initiative"), after.max_hp) == (-5, 8)


def test_a_coma_at_one_max_hp_waits_for_a_heal():
    sleeper = injured(hero(hp=1), 1)
    assert sleeper.conditions == heal(sleeper, 0, 0).conditions == ["unconscious"]
    assert heal(sleeper, 1, 0).conditions == []


def test_any_heal_ends_what_lasts_until_treated():
    wounded = at(hero(), 1).with_effect(wound("treated")).with_effect(wound("healed"))
    assert [effect.until for effect in heal(wounded, 1, 0).effects] == ["healed"]


def test_a_timed_condition_gained_again_restarts_its_timer():
    twice = hero().with_effect(wound(100, condition="groggy")).with_effect(wound(150, condition="groggy"))
    assert [effect.until for effect in twice.effects] == [150]


def test_hp_stays_within_zero_and_max():
    assert [hurt(hero(), 99).hp, hurt(hero(), -5).hp, heal(hero(), 99, 0).hp] == [0, 8, 8]


def test_the_fallen_take_no_damage_and_the_dead_no_healing():
    with pytest.raises(Refusal, match="already down"):
        hurt(at(hero(), 0), 1)
    for attempt in (lambda dead: hurt(dead, 1), lambda dead: heal(dead, 1, 0)):
        with pytest.raises(Refusal, match="is dead"):
            attempt(at(champion(), 0))


def test_resurrection_is_at_one_hp_with_every_wound():
    back = resurrect(at(replace(champion().with_effect(wound()), form="ghost"), 0))
    assert (back.state, back.form, back.hp, back.effects) == ("alive", "living", 1, (replace(wound(), id=1),))


@pytest.mark.parametrize(
    ("character", "bed", "hp"), [(hero(20), False, 4), (hero(20), True, 7), (champion(99, constitution=15), True, 46)]
)
def test_three_days_of_rest(character, bed, hp):
    rested = rest(party(at(character, 1)), 3, bed, dice())
    assert (rested.characters[1].hp, rested.clock) == (hp, 3 * DAY)


def test_rest_uses_each_days_current_constitution():
    weak = at(champion(99, constitution=15), 1).with_effect(wound(DAY + HOUR, score="constitution", amount=-10))
    assert rest(party(weak), 3, False, dice()).characters[1].hp == 1 + 5 + 15 + 15


def test_nobody_rests_while_someone_is_down_or_bleeding():
    bleeding = replace(start_bleeding(hero(), parse_formula("1d6"), 0), name="Red")
    with pytest.raises(Refusal, match=r"Hero is down.*Red is bleeding"):
        rest(party(at(hero(), 0), bleeding), 1, False, dice())


def test_time_alone_heals_nobody():
    assert later(at(hero(), 1), 30 * DAY).hp == 1


def test_a_missing_score_uses_its_stand_in_or_is_only_a_note():
    assert [hero(stamina=4).score("constitution"), hero(personality=5).score("will")] == [4, 5]
    assert [hero(intelligence=6).score("adaptability"), champion().score("luck")] == [6, 0]
    assert afflict(champion(), wound(score="stamina", amount=-3)).score("constitution") == 7
    lucky = injured(champion(), 85)
    assert (lucky.current, len(lucky.effects)) == (champion().current, 1)


@given(st.sampled_from([hero(), champion()]), st.integers(0, 10**6), st.integers(0, 30))
def test_after_any_wounds_a_full_heal_leaves_base_plus_permanent_effects(character, seed, wounds):
    roller, character = dice(seed=seed), at(character, 1)
    for _ in range(wounds):
        character, _ = suffer(character, survival(roller))
    permanent = [effect for effect in character.effects if effect.until == "never"]
    healed = heal(character, character.max_hp, 0)
    assert list(healed.effects) == permanent
    for score, base in character.base.items():
        changes = [change for effect in permanent for change in effect.score_changes if change.score == score]
        value = base + sum(change.amount for change in changes)
        for _ in [change for change in changes if change.halves]:
            value //= 2
        assert healed.score(score) == max(0, value)
