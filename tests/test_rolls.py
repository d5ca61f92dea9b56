"""The readers of other bots' messages."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rolls import read_roll
from rules.core.refusal import Refusal
from rules.parsing.formulas import read_formula
from tests.roll_samples import CERTAIN, DOUBTFUL, LONE_D20S


@pytest.mark.parametrize(("message", "applies_as", "lines"), CERTAIN)
def test_a_certain_amount_is_read(message, applies_as, lines):
    roll = read_roll(message)
    is_exact = any(line.exact for line in roll.lines)
    assert ("Exact" if is_exact else roll.applies_as, [(line.target, line.amount) for line in roll.lines]) == (
        applies_as,
        lines,
    )


@pytest.mark.parametrize(("message", "why"), DOUBTFUL)
def test_a_doubt_is_refused_with_its_reason(message, why):
    with pytest.raises(Refusal, match=why):
        read_roll(message)


@pytest.mark.parametrize(("message", "d20"), LONE_D20S)
def test_a_lone_d20_is_a_face_and_a_modifier_and_no_damage(message, d20):
    roll = read_roll(message)
    assert (str(roll.d20), roll.lines) == (d20, [])


SCRAPS = st.sampled_from([*"0-9`*[]():\n ~²٣", "", "9" * 5000, " / 0", "[fire]", " = `3`", "d20", " ⇒ ", ":one:"])


@settings(max_examples=1500)
@given(st.sampled_from([case[0] for case in CERTAIN + DOUBTFUL]), st.randoms(use_true_random=False), SCRAPS)
def test_a_mutated_message_is_read_or_refused(message, rng, scrap):
    def mutated(text):
        start = rng.randint(0, len(text))
        return text[:start] + scrap + text[start + rng.randint(0, 3) :] if text and rng.random() < 0.4 else text

    embeds = [
        replace(each, title=mutated(each.title), fields=tuple(tuple(map(mutated, field)) for field in each.fields))
        for each in message.embeds
    ]
    message = replace(
        message, content=mutated(message.content), embeds=embeds, text_displays=mutated(message.text_displays)
    )
    lines = []
    with suppress(Refusal):
        lines = read_roll(message).lines
    assert all(line.total > 0 and read_formula(line.amount).highest == line.total for line in lines)
