"""Dice, durations, scores, changes and names, as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.changes import Condition, RollChange, ScoreChange
from rules.core.dice import Amount
from rules.core.formula import Formula
from rules.core.names import pick
from rules.core.refusal import Refusal
from rules.core.tables import TableDice, Totals
from rules.parsing.amounts import parse_amount, parse_faces
from rules.parsing.burns import parse_burn
from rules.parsing.changes import parse_changes
from rules.parsing.durations import Span, Step, parse_step, parse_until
from rules.parsing.formulas import parse_formula
from rules.parsing.score_names import parse_score_names
from rules.parsing.scores import parse_base_scores
from rules.parsing.table_dice import parse_table_dice, parse_totals
from tests.rules.making import DCC, dice


def dcc_scores(text):
    return parse_base_scores(text, DCC)


def changes(text):
    return [(each.change, str(each.amount)) if each.amount else each.change for each in parse_changes(text, DCC)]


def burn(text):
    return parse_burn(text, DCC)


def table_dice(text):
    return parse_table_dice(text, DCC)


def name(text):
    return pick(text, {n: n for n in ("Dan", "Daniel", "Old Tom", "Zoë O’Neil", "Иван")}, "character", "")


READS = {
    parse_amount: {
        "7": Amount(bonus=7),
        "2d6+1": Amount(((2, 6),), 1),
        "d%": Amount(((1, 100),)),
        "1D8 - 1": Amount(((1, 8),), -1),
        "1d8\xa0−\xa01": Amount(((1, 8),), -1),
        "1d6 + -1": Amount(((1, 6),), -1),
        "1d6+1d4": Amount(((1, 6), (1, 4))),
    },
    parse_step: {
        "10m": Step(600),
        "1h30m": Step(5400),
        "2 rounds": Step(20, in_rounds=True),
        "3 Turns": Step(1800),
        "1 day": Step(86_400),
        "1d4h": Step(100_800),
        "1.5h": Step(5400),
        "an hour and 5 minutes": Step(3900),
    },
    dcc_scores: {
        "str 12, Luck: 14, speed 20": {"strength": 12, "luck": 14, "speed": 20},
        "STR=12; init −1": {"strength": 12, "initiative": -1},
        "Strength: 13 (+1) Agility: 8 (-1)": {"strength": 13, "agility": 8},
        "12 9 14": {"strength": 12, "agility": 9, "stamina": 14},
        "12-9-14": {"strength": 12, "agility": 9, "stamina": 14},
    },
    changes: {
        "Agility –2": [(ScoreChange("agility"), "-2")],
        "-1d4 sta": [(ScoreChange("stamina"), "-1d4")],
        "speed half": [ScoreChange("speed", halves=True)],
        "In pain": [Condition("in_pain")],
        "max HP -3; AC -1 and Poisoned": [
            (ScoreChange("max_hp"), "-3"),
            (RollChange("ac"), "-1"),
            Condition("poisoned"),
        ],
    },
    parse_until: {
        "Healed": "healed",
        "permanent": "never",
        "for 2h": Span(Formula.of(1), 7200),
        "1d4 hours": Span(parse_formula("1d4"), 3600),
        "D6+1rounds": Span(parse_formula("1d6+1"), 10),
        "1d10×10 hours": Span(parse_formula("1d10*10"), 3600),
        "1d4 x 10 minutes": Span(parse_formula("1d4*10"), 60),
        "1d 4h": Span(Formula.of(1), 28 * 3600),
        "Until a Short-Rest": "short rest",
        "1d4 weeks of rest": Span(parse_formula("1d4"), 7 * 86_400, of_rest="days of rest"),
        "3 days’ rest": Span(Formula.of(1), 3 * 86_400, of_rest="days of rest"),
    },
    parse_totals: {
        "01-14": Totals(1, 14),
        "97–00": Totals(97, 100),
        "3 -5": Totals(3, 5),
        "1)": Totals(1, 1),
        "5 or 6": Totals(5, 6),
        "-1 or less": Totals(-1, -1, or_less=True),
        "9+": Totals(9, 9, or_more=True),
    },
    table_dice: {
        "D66": TableDice(digits=2),
        "1d4 + 1d2": TableDice(Amount(((1, 4), (1, 2)))),
        "d% − Sta": TableDice(Amount(((1, 100),)), terms=((-1, "stamina"),)),
    },
    burn: {"3": {"luck": 3}, "3 Luck": {"luck": 3}, "str 2, AGI 1": {"strength": 2, "agility": 1}},
    parse_score_names: {"brawn; Grace and Hot Blood": ["Brawn", "Grace", "Hot Blood"]},
    name: {
        "dan": "Dan",
        "dani": "Daniel",
        "tom": "Old Tom",
        "OLDTOM": "Old Tom",
        "zoe o'neil": "Zoë O’Neil",
        "ив": "Иван",
    },
    parse_faces: {'"23 1 4"': [23, 1, 4], "23, 1;00": [23, 1, 100]},
}
REFUSES = {
    parse_amount: {"2d": "not an amount", "1 2": "not an amount", "101d6": "100", "d1001": "1,000", "1+" * 51: "100"},
    parse_step: {
        "10": "a number and a unit",
        "-5m": "a number and a unit",
        "366d": "365 days",
        "0m": "1 second",
        "2d6 turns": "looks like dice",
    },
    dcc_scores: {
        "str 1, str 2": "twice",
        "grit 9": "grit",
        "con 12": "no Constitution",
        "str +1": "modifier",
        "str 1001": "1,000",
    },
    changes: {"agility 2": "like agility -2", "charm -1": "not a score"},
    parse_until: {"tuesday": "not an ending", "1d4-1 hours": "1 second"},
    parse_totals: {"6-1": "upwards", "5 or 7": "not a roll"},
    table_dice: {"7": "nothing to roll", "21d6": "20"},
    burn: {"luck 1, str 1": "Burn one", "int 2": "cannot be burned", "0": "from 1"},
    parse_score_names: {"Brawn Grace": "comma", "Brawn, HP": "already means", "Wit, wit": "twice"},
    name: {"da": "Dan or Daniel", "Old Tim": "Did you mean Old Tom", "": "no character"},
    parse_faces: {"3 x": "not the face"},
}


def cases(groups):
    return [(parse, text, expected) for parse, examples in groups.items() for text, expected in examples.items()]


@pytest.mark.parametrize(("parse", "text", "value"), cases(READS))
def test_reads(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(("parse", "text", "cause"), cases(REFUSES))
def test_refuses_with_the_cause(parse, text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text)


PIECES = st.sampled_from([*"0129d%+-–−.,:;()/ hm²٣", "00", "str", "luck", "half", "round", "an ", "9" * 5000])


@pytest.mark.parametrize("parse", READS)
@given(st.text() | st.lists(PIECES).map("".join))
def test_any_text_gives_a_value_or_a_refusal(parse, text):
    with suppress(Refusal):
        assert parse(text) is not None


@given(st.lists(st.tuples(st.integers(-9, 9).filter(bool), st.integers(1, 1000)), max_size=5), st.integers(-99, 99))
def test_an_amount_reads_back_as_written_and_rolls_within_its_bounds(groups, bonus):
    amount = Amount(tuple(groups), bonus)
    assert parse_amount(str(amount)) == amount
    assert amount.lowest <= dice().roll(amount).total <= amount.highest


def test_entered_dice_come_first_and_must_fit():
    roller = dice("4 7")
    assert roller.die(6).face == 4
    with pytest.raises(Refusal, match="d6, which cannot show 7"):
        roller.die(6)
    assert not roller.die(6).entered
