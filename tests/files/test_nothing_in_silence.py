"""Whatever looks like something that we track is read, or named in the reply."""

import re

from hypothesis import given
from hypothesis import strategies as st

from bot.files.sheets import read_characters, to_character
from rules.core.campaign import Campaign
from rules.core.defenses import DAMAGE_TYPES
from rules.core.refusal import Refusal
from rules.games import GAMES
from tests.files.test_stat_blocks import BLOCK_2014
from tests.rules.making import dice

NAMES = ("Fen leech", "Salt wight", "Chalk golem", "Gallows crow")
LEADS = ("{}: ", "{} ", "**{}** ", "**{}:** ", "{} (2): ", "{} (2) ", "{}. ", "{}\n")
HIT_POINTS = ("HD 2d8; hp 9", "HP 9", "HD 2d8 (9)", "HD 2d8 9hp each", "HD 2d8; 9 hp each", "hp 9; HD 2d8")
SPECIALS = (
    *("immune to {}", "takes 2x damage from {}", "half damage ({})", "healed by {}", "{} makes it split"),
    *("no damage from {} by night", "+1d6 from {}", "resistant to {} attacks", "vulnerable to {} unless wet"),
)
ODD_NUMBERS = ("high", "?", "-", "see below", "varies")

dcc_monsters = st.tuples(
    st.sampled_from(LEADS), st.sampled_from(HIT_POINTS), st.sampled_from(SPECIALS), st.sampled_from(DAMAGE_TYPES)
)


def said_of(sheet):
    return " ".join(sheet.remarks).lower()


@given(st.lists(dcc_monsters, min_size=1, max_size=len(NAMES)), st.sampled_from(["\n", "\n\n", "\n\nThey lurk.\n\n"]))
def test_every_dcc_monster_comes_in_and_every_type_in_its_specials_is_read_or_named(monsters, between):
    lines = [
        f"{lead.format(name)}Init +1; Atk bite +2 melee (1d4); AC 12; {hp}; MV 20'; Act 1d20; "
        f"SP {special.format(damage_type)}; SV Fort +1, Ref +1, Will +0; AL C."
        for name, (lead, hp, special, damage_type) in zip(NAMES, monsters, strict=False)
    ]
    sheets = read_characters(between.join(lines), GAMES["dcc"], foes=True)
    assert [(sheet.name, sheet.max_hp) for sheet in sheets] == [(name, 9) for name in NAMES[: len(lines)]]
    for sheet, (lead, _, _, damage_type) in zip(sheets, monsters, strict=True):
        assert sheet.count == (2 if "(2)" in lead else None)
        assert damage_type in str(sheet.defenses) or damage_type in said_of(sheet)


@given(st.sampled_from(["Hit Points", "Speed"]), st.sampled_from(ODD_NUMBERS))
def test_a_5e_line_whose_number_cannot_be_read_is_named(label, written):
    text = re.sub(rf"(\*\*{label}\*\*) .*", rf"\1 {written}", BLOCK_2014)
    try:
        (sheet,) = read_characters(text, GAMES["5e"], foes=True)
        to_character(sheet, Campaign.of(GAMES["5e"]), dice(), foe=True)
        said = said_of(sheet)
    except Refusal as refusal:
        said = str(refusal).lower()
    assert label.lower() in said or "hp" in said


@given(
    st.sampled_from(["Strength", "Agility", "Luck", "Level", "XP", "Speed"]),
    st.sampled_from([*ODD_NUMBERS[:1], "-100", "9999999", "12"]),
    st.sampled_from(["{}: {}", "{} = {}", "**{}:** {}"]),
)
def test_a_labelled_line_of_a_sheet_is_read_or_named(label, written, layout):
    plain = "Name: Wick\nHP: 5\nStamina: 9"
    try:
        (sheet,) = read_characters(f"{plain}\n{layout.format(label, written)}", GAMES["dcc"], foes=False)
    except Refusal as refusal:
        assert written in str(refusal)
        return
    (without,) = read_characters(plain, GAMES["dcc"], foes=False)
    assert sheet != without


@given(
    st.lists(st.tuples(st.booleans(), st.sampled_from([" ", ", ", "\n"]), st.integers(0, 3)), min_size=2, max_size=4)
)
def test_each_typed_sheet_keeps_its_own_head(heroes):
    names, texts = ("Bram", "Isk", "Tolly", "Nan"), []
    for name, (has_an_occupation, between, level) in zip(names, heroes, strict=False):
        scores = between.join(["Str 9", "Agi 10", "Sta 11", "Per 12", "Int 13", "Luck 14", "HP 4"])
        occupation = ["Occupation Rope maker"] if has_an_occupation else []
        texts.append("\n".join([name, f"Level {level} Elf", "Lawful", *occupation, scores]))
    sheets = read_characters("\n\n".join(texts), GAMES["dcc"], foes=False)
    expected = [(name, level, 4) for name, (_, _, level) in zip(names, heroes, strict=False)]
    assert [(sheet.name, sheet.level, sheet.max_hp) for sheet in sheets] == expected


@given(st.sampled_from(["Bram\n", "Name: Bram\n"]), st.permutations(["Name: Isk", "Class: Elf", "Level: 2"]))
def test_a_head_that_stands_apart_belongs_to_the_scores_below_it(first, head):
    scores = "Str 9 Agi 10 Sta 11 Per 12 Int 13 Luck 14\nHP"
    text = "\n\n".join([f"{first}{scores} 4", "\n".join(head), f"{scores} 6"])
    sheets = read_characters(text, GAMES["dcc"], foes=False)
    assert [(each.name, each.level, each.max_hp) for each in sheets] == [("Bram", None, 4), ("Isk", 2, 6)]


def test_a_short_typed_sheet_keeps_its_class():
    (sheet,) = read_characters("Name: Isk\nClass: Elf\nLevel: 2\nInit +1; AC 12; HP 7", GAMES["dcc"], foes=True)
    assert (sheet.name, sheet.level, sheet.max_hp) == ("Isk", 2, 7)
