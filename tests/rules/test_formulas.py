from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import limits
from rules.core.changes import Condition, Defense, ScoreChange
from rules.core.formula import bounds
from rules.core.refusal import Refusal
from rules.harm.hits import Aim, work_out
from rules.parsing.changes import parse_changes
from rules.parsing.defenses import parse_defenses
from rules.parsing.formulas import parse_formula, split_comment
from tests.rules.making import DCC, dice, hero


@pytest.mark.parametrize(
    ("text", "faces", "by_type"),
    [
        ("7", "", {None: 7}),
        ("1D8 − 1", "5", {None: 4}),
        ("1d6 + -1", "5", {None: 4}),
        ("d%", "00", {None: 100}),
        ("2d6 fire", "3 4", {"fire": 7}),
        ("2d6[Fire]", "3 4", {"fire": 7}),
        ("7 fire damage", "", {"fire": 7}),
        ("1d8+3 slashing + 2d6 fire", "4 1 2", {"slashing": 7, "fire": 3}),
        ("1d8+3 slashing, 2 cold and 1 slashing", "4", {"slashing": 8, "cold": 2}),
        ("2d6 fire - 1", "3 4", {"fire": 6}),
        ("9 poison + 8 cold - 4", "", {"poison": 9, "cold": 4}),
        ("2d6 fire + 1", "3 4", {"fire": 8}),
        ("2d8kh1", "2 7", {None: 7}),
        ("4d6kl3", "6 1 2 3", {None: 6}),
        ("27/4", "", {None: 6}),
        ("1 + 7 x 2", "", {None: 15}),
        ("10 - 2 - 3", "", {None: 5}),
        ("(2d6+3)/2 cold", "1 3", {"cold": 3}),
    ],
)
def test_amounts_as_players_type_them(text, faces, by_type):
    formula = parse_formula(text)
    assert formula.roll(dice(faces), "").by_type == by_type
    assert parse_formula(str(formula)).roll(dice(faces), "").by_type == by_type


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6 frie", "Did you mean fire"),
        ("2d6 fire cold", "not a type"),
        ("7/0", "divide by 0"),
        ("7/(1d4-2)", "divide by 0"),
        ("1001*1000", "An amount must be"),
        ("60d6+60d6", "number of dice"),
        ("2d6kh3", "to keep"),
        ("1,000", "not an amount"),
        ("(2d6 fire)/2", "not an amount"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_formula(text)


PIECES = [
    "1",
    "0",
    "99",
    "999999",
    "d",
    "d6",
    "2d20",
    "kh",
    "kl1",
    "%",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    " ",
    "fire",
    "[",
    "]",
    "#",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=110))
def test_any_text_gives_a_number_within_the_limits_or_a_refusal(text):
    formula = None
    with suppress(Refusal):
        formula = parse_formula(split_comment(text)[0])
    if formula:
        roller = dice()
        rolled = formula.roll(roller, "")
        assert sum(bounds(part.expression)[0] for part in formula.parts) <= rolled.total <= formula.highest
        assert abs(rolled.total) <= limits.NUMBER and len(roller.log) <= limits.DICE


@pytest.mark.parametrize(
    ("defenses", "blow", "options", "damage"),
    [
        ("resist fire", {"fire": 25}, {"resist": 5}, 10),
        ("resist fire, vulnerable fire", {"fire": 25}, {}, 24),
        ("Resistant to Fire and cold; resist all", {"fire": 9}, {}, 4),
        ("resist all", {None: 9}, {}, 4),
        ("fire resistance", {None: 9}, {}, 9),
        ("immune poison, vulnerable all", {"poison": 9, "cold": 2}, {}, 4),
        ("immune poison", {"poison": 2, "cold": 9}, {"resist": 3}, 8),
        ("none", {"fire": 3, "cold": 3}, {"halved": True}, 2),
    ],
)
def test_the_order_of_halving_soaking_and_defenses(defenses, blow, options, damage):
    assert work_out(replace(hero(), defenses=parse_defenses(defenses)), blow, Aim(**options)).damage == damage


@pytest.mark.parametrize("text", ["", "fire", "resist", "resist fier", "resist immune fire", "resist fire, immune"])
def test_what_is_no_defense_is_refused(text):
    with pytest.raises(Refusal):
        parse_defenses(text)


def test_defenses_are_changes_too():
    changes = parse_changes("resist fire, cold, poisoned, str +1", DCC)
    expected = [Defense("resist fire"), Defense("resist cold"), Condition("poisoned"), ScoreChange("strength")]
    assert [each.change for each in changes] == expected
