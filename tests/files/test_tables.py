import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cogs.tables.words import doubts
from bot.files.reading import decode
from bot.files.tables import Choices, read_table, write_table
from rules.core.refusal import Refusal
from rules.tables.catalog import BUILT_IN, built_in
from rules.tables.deadly import is_undecided, with_plain_deaths
from rules.tables.rolling import roll_table
from tests.rules.making import DCC, blow
from tests.samples import COLUMN_TABLE, PLAIN_TABLE, SAVED_AS

TOML = write_table(built_in("survival")).decode()


def read(text, **choices):
    return read_table(text, DCC, Choices(**choices))[0]


def remarks(text):
    table, said = read_table(text, DCC, Choices())
    return " ".join([*said, *doubts(table)])


def rows(text):
    return [(str(row.totals), row.result) for row in read(text).rows]


def each_line(pattern):
    return lambda text: "".join(pattern.format(line) for line in text.splitlines())


def test_plain_lines_and_columns():
    assert (
        rows(PLAIN_TABLE) == rows(COLUMN_TABLE) == [("1-2", "Cracked rib"), ("3", "Torn ear"), ("4-6", "Just a bruise")]
    )
    ear = read(COLUMN_TABLE).rows[1]
    assert (ear.outcome.change, ear.outcome.until, ear.part) == ("personality -1", "never", "left ear")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_table_reads_back_as_written(name):
    assert read(write_table(built_in(name)).decode()) == built_in(name)
    assert not any(map(is_undecided, built_in(name).every_row))


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved(save):
    for text in (PLAIN_TABLE.replace("Torn", "Déchirée – “torn”"), COLUMN_TABLE, TOML):
        assert read(decode(save(text))) == read(text)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ", "),
        lambda text: text.replace("-", "–"),
        lambda text: text.replace(" -", "\xa0−"),
        lambda text: text.replace("roll,result", "DIE,RESULT").replace("never", "Never").replace("stamina", "STAMINA"),
        lambda text: "Grim wounds,,,,\n,,,,\n" + text + ",,,,\n",
        lambda text: text.split("\n", 1)[1],
        each_line(",{},,\n"),
        lambda text: each_line("| {} |\n")(text.replace(",", " | ")),
    ],
)
def test_columns_as_people_save_them(retype):
    assert read(retype(COLUMN_TABLE)) == read(COLUMN_TABLE)


@pytest.mark.parametrize(
    "text",
    [
        "01-14 Coma\n15 Scar\n16-00 Nothing",
        "01-14% Coma\n15% Scar\n16-00% Nothing",
        "1–14: Coma\n15: Scar\n16—100: Nothing",
        "1 -14 Coma\n15. Scar\n16- 100) Nothing",
        "Wounds (d100)\n\n1-14\tComa\n15\tScar\n16-100\tNothing",
        "1%-14% Coma\n15% Scar\n16%-100% Nothing",
        "Min Roll,Max Roll,Injury\n1,14,Coma\n15,15,Scar\n16,100,Nothing",
        "1. 1-14 Coma\n2. 15 Scar\n3. 16-00 Nothing",
        "* **1-14** Coma\n* **15** Scar\n* **16-100** Nothing",
        "1-14 - Coma\n15 - Scar\n16-100 - Nothing",
        "```\n16-100 Nothing\n15 Scar\n1 to 14 Coma\n```",
    ],
)
def test_lines_as_people_paste_them(text):
    assert rows(text) == [("1-14", "Coma"), ("15", "Scar"), ("16-100", "Nothing")]


def test_commas_and_numbers_in_plain_text_are_kept():
    assert rows("1 Bruised, 2 ribs; sore\n2 3 teeth lost\n3 Перелом") == [
        *(("1", "Bruised, 2 ribs; sore"), ("2", "3 teeth lost"), ("3", "Перелом"))
    ]


def test_an_effect_column_holds_changes_and_notes():
    rib, ear = read("Roll,Result,Effect\n1,Rib,Stamina -1d4\n2,Ear,It rings for days").rows
    assert [(rib.outcome.change, rib.note), (ear.outcome.change, ear.note)] == [
        ("stamina -1d4", None),
        (None, "It rings for days"),
    ]


def test_columns_that_are_not_used_are_named():
    assert "“page”" in remarks("roll,result,page\n1,Ouch,12")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 Rib\n4 Ear", "gap before row “4 Ear”: no row covers 3"),
        ("1-3 Rib\n3 Ear", "“1-3 Rib” and “3 Ear” overlap at 3"),
        ("1 Rib\n2", "no result"),
        ("1-4 Rib\n5 or 6 Ear", "Line 2.*several rolls"),
        ("1-4 Rib\n5, 6 Ear", "Line 2.*several rolls"),
        ("1 Rib\t3 Toe\n2 Ear\t4 Eye", "side by side"),
        (COLUMN_TABLE.replace("stamina", "grit"), "Cracked rib.*grit"),
        (COLUMN_TABLE.replace("never", "someday"), "Row 2.*someday"),
        (COLUMN_TABLE.replace("1-2", "02-Jan"), "Line 2.*date"),
        (COLUMN_TABLE.replace("4-6", "4/6/2026"), "Line 4.*date"),
        (COLUMN_TABLE.replace("1-2", "46024"), "Line 2.*date"),
        (COLUMN_TABLE.replace("Torn", '"Torn'), "quote"),
        ("roll,result\n1,Rib, cracked", "Line 2"),
        (TOML.replace("again", "agian"), "Row 2.*agian"),
        (TOML.replace('"leg place",', '"leg plaice",'), "no such sub-table"),
        ('[[rows]]\nroll = 1-2\nresult = "Rib"', "TOML is broken"),
        ("", "no rows"),
    ],
)
def test_refuses_with_the_row_and_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([PLAIN_TABLE, COLUMN_TABLE, TOML]))
    start = draw(st.integers(0, len(text)))
    insert = draw(st.text(max_size=4) | st.sampled_from(['"', ",", "\n", "[", "=", "0", "-", "d6"]))
    return text[:start] + insert + text[start + draw(st.integers(0, 12)) :]


@given(st.text() | damaged())
def test_any_text_gives_a_table_that_rolls_and_reads_back_or_a_refusal(text):
    table = None
    with suppress(Refusal):
        table = read(text)
    if table:
        assert roll_table(table, blow(), DCC).injuries
        assert read(write_table(table).decode()) == table


PAGE = """\
# Wounds of the fens

Roll whenever a blow drops you.
3 of these at once will kill.

## Bog

| **d4** | Injury | Effect | Remedy |
|:-:|:--|---|---|
| 1-3 | **Leeched** | You are *very* pale. | [Salt](https://salt.example) |
| 4 | **Trench foot** | You limp.<br>It smells. | Dry socks |

## Mist

1. Lost
1. Chilled
"""
WEB_PAGE = """\
<html><head><title>1 blog</title><script>2 + 2</script></head><body><table><tr><td>
<h2>Bog</h2><p>Roll <b>2d2</b> here:</p>
<table><tr><th>Roll<th>Wound<tr><td>2&ndash;3<td><b>Leeched.</b> Pale &amp; wan.<tr><td>4<td>Trench foot</table>
<h2>Mist</h2><ol><li>Lost<li>Chilled</ol>
</td></tr></table></body></html>"""


def named(text, **choices):
    return [(row.result, row.note) for row in read(text, **choices).rows]


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("Roll 1d10.\n1: Nick\n2-8: Cut\n9+: Slain", "1d10"),
        ("d20,Result\n1-15,Bruise\n16+,Break", "1d20"),
        ("2D6\n2-7 Nick\n8-12 Cut", "2d6"),
        ("Wounds (d%)\n01-50 Nick\n51-00 Cut", "1d100"),
        ("d66\tWound\n11-36\tNick\n41-66\tCut", "d66"),
        ("d6\n1 or less Nick\n2-5 Cut\n6 or more Gash", "1d6"),
        ("d6\nBelow 2: Nick\n2, 3: Cut\n4 or 5: Gash\nMore than 5: Slain", "1d6"),
        ("If you drop, roll here\n2d6\n2-4 Nick\n5,6 Cut, which\nbleeds\n7,8 Gash\n9+ Slain", "2d6"),
        ("Roll two d6.\n2-7 Nick\n8-12 Cut", "2d6"),
        ("HP lost,Scar\n1,Nick\n2,Cut", "damage"),
        ("1 Lose 3 feet of speed\n2 Lose 4 feet of speed", "1d2"),
        ("d20 - Wounds\n1-20 Nick", "1d20"),
        ("1d6 + Excess\n1-6 Nick\n7+ Cut", "1d6 + excess"),
        ("You take 1d6 damage.\n1-3 Nick\n4 Cut", "1d4"),
        ("Roll 1d4 for the limb, and after that, if you are still awake, roll 2d4 below.\n2-4 Nick\n5-8 Cut", "2d4"),
    ],
)
def test_a_table_has_the_dice_that_its_file_states(text, rolled):
    assert str(read(text).dice) == rolled


def test_the_dice_option_outranks_the_file():
    assert str(read("d20\n2-12 Nick", dice="2d6").dice) == "2d6"


def test_dice_in_passing_that_do_not_fit_are_asked_about():
    with pytest.raises(Refusal, match=r"1d4.*dice option"):
        read("Some GMs like to roll 1d4 for the limb before they look at the results below.\n1-9 Nick\n10-20 Cut")


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("1-8 Nick\n9+ Cut", "No dice are stated"),
        ("d6\n1-6 Nick\n7-9 Cut", "only a modifier"),
        ("Roll d6 + your level\n1-6 Nick", "your level"),
        ("Roll 3d6, drop the lowest\n2-6 Nick\n7+ Cut", "drop the lowest"),
        ("1 Nick\n2 Cut\nThanks for reading!", "Thanks for reading"),
    ],
)
def test_nothing_is_guessed_or_dropped_in_silence(text, remark):
    assert remark in remarks(text)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("**Lame:** you limp", ("Lame", "you limp")),
        ("[b]Lame[/b] - you limp", ("Lame", "you limp")),
        ("Lame. You limp.", ("Lame", "You limp.")),
        ("You are thrown back\n10 feet and winded", ("You are thrown back 10 feet and winded", None)),
        ("Lame\nYou limp.", ("Lame", "You limp.")),
        ("\nLame", ("Lame", None)),
        (f"The arm hangs useless, {'and aches ' * 150}still", ("The arm hangs useless", f"{'and aches ' * 150}still")),
    ],
)
def test_a_row_is_a_name_and_a_note(row, expected):
    assert named(f"1-3 {row}\n4 Nick") == [expected, ("Nick", None)]


def test_one_table_of_a_markdown_page():
    with pytest.raises(Refusal, match="1 “Bog” or 2 “Mist”"):
        read(PAGE)
    assert named(PAGE, heading="BOG") == [
        ("Leeched", "You are very pale."),
        ("Trench foot", "You limp. It smells."),
    ]
    assert named(PAGE, heading="2") == named(WEB_PAGE, heading="mist") == [("Lost", None), ("Chilled", None)]


def test_one_table_of_a_web_page():
    assert named(WEB_PAGE, heading="bog") == [("Leeched", "Pale & wan."), ("Trench foot", None)]
    assert str(read(WEB_PAGE, heading="bog").dice) == "2d2"


def test_rows_that_are_headings_and_a_table_folded_in_two():
    assert named("# Scars\n## 1-2: Nick\nIt stings.\n## 3: Cut\nIt bleeds.") == [
        ("Nick", "It stings."),
        ("Cut", "It bleeds."),
    ]
    assert rows("d4,Wound,d4,Wound\n1,Nick,3,Gash\n2,Cut,4,Slash")[1:3] == [("2", "Cut"), ("3", "Gash")]


def test_foundrys_tables_old_and_new():
    results = [
        {"text": "<b>Nick</b>: take [[/r 1d4]] and be @UUID[Compendium.x.y]{Prone}", "range": [2, 7]},
        {"name": "Cut", "description": "<p>It bleeds.</p><p>A lot.</p>", "range": [8, 8]},
    ]
    text = json.dumps({"name": "Hurts", "formula": "2d4", "results": results})
    assert named(text) == [("Nick", "take 1d4 and be Prone"), ("Cut", "It bleeds. A lot.")]
    assert str(read(text).dice) == "2d4"
    assert read(f"{text.replace('Hurts', 'Aches')}\n{text}\n", heading="hurts") == read(text)


def test_roll20s_weights_keep_their_odds():
    items = {
        "a": {"name": "Nick", "weight": "1500"},
        "b": {"name": "Never", "weight": 0},
        "c": {"name": "Cut", "weight": 500},
    }
    assert rows(json.dumps({"name": "Hurts", "items": items})) == [("1-1500", "Nick"), ("1501-2000", "Cut")]


@given(st.sampled_from([PAGE, WEB_PAGE]), st.integers(0, 300), st.integers(0, 30), st.text(max_size=3))
def test_any_damage_to_a_page_gives_a_table_or_a_refusal(page, start, length, insert):
    with suppress(Refusal):
        assert read(page[:start] + insert + page[start + length :], heading="1").rows


@pytest.mark.parametrize(
    "text",
    [
        "roll,result\n1,Nick\n2,Cut\n3 Slain",
        "result,roll\nNick,1\nCut,2\nSlain,3",
        "|Roll|Result|\n|-|-|\n|1|Nick|\n|2|~~Gash~~ Cut|\n\n3 Slain",
        "## Minor\n1 Nick\n2 Cut\n## Major\n3 Slain",
        "1 Nick\n2 Cut\n3 Slain\n\n4 comments:\nNice table",
        "0 Hit Points\n10 January 2022\n1\\. Nick\n2\\. Cut\n3\\. Slain\n\n4 Comments",
        "<ol reversed><li>Slain<li>Cut<li>Nick</ol>",
    ],
)
def test_no_row_is_lost_and_none_is_made_up(text):
    assert rows(text) == [("1", "Nick"), ("2", "Cut"), ("3", "Slain")]


def test_a_title_between_two_tables_is_the_seconds():
    text = "d6 Injuries\n1-3 Nick\n4-6 Cut\nd6 Scars\n1-3 Small\n4-6 Big"
    assert named(text, heading="injuries") == [("Nick", None), ("Cut", None)]
    assert named(text, heading="scars") == [("Small", None), ("Big", None)]


@pytest.mark.parametrize("result", ["-2 Agility", "-d4 Stamina", "Save vs. Death", "Lose 1d4*5 feet and 1d6*10 gp"])
def test_a_result_keeps_its_signs_and_stops(result):
    assert named(f"1 {result}\n2 Cut")[0] == (result, None)


@pytest.mark.parametrize(
    ("order", "rolled"),
    [
        ("Roll 1d20 minus damage", "1d20 - damage"),
        ("Roll d20 - Luck modifier", "1d20 - luck mod"),
        ("Roll d20 + damage + wounds", "1d20 + damage + wounds"),
    ],
)
def test_an_order_to_roll_keeps_what_it_adds(order, rolled):
    assert str(read(f"{order}\n1-10 Nick\n11-20 Cut").dice) == rolled


def mechanics(text):
    return [[(each.change, each.until) for each in row.outcomes] for row in read(text).rows]


@pytest.mark.parametrize("healing", ["Healing time", "HEALING_TIME", "Time to heal", "Recovery", "Duration (days)"])
def test_columns_of_death_and_healing(healing):
    text = (
        f"d6,Injury,Lethal?,Time limit,{healing}\n1,Brush with death,No,-,Bed rest\n2,Lost foot,No,-,Permanent\n"
        "3,Lung,Yes,D6 hours,2d6 days\n4,Beheaded,YES,-,3 days\n5,Artery,Yes,One shift,\n6,Kidney,Maybe,,"
    )
    assert mechanics(text) == [
        *([], [(None, "never")], [("dead", "d6 hours"), (None, "2d6 days")], [("dead", None)], [], [])
    ]
    assert [row.result for row in read(text).rows if is_undecided(row)] == ["Artery", "Kidney"]


def test_a_link_to_another_foundry_table_is_named():
    results = [{"text": "Arm", "range": [1, 1], "documentCollection": "RollTable"}, {"text": "Cut", "range": [2, 2]}]
    assert "Row 1 links to another table" in remarks(json.dumps({"results": results}))


def test_a_bold_opening_that_rows_share_is_not_their_name():
    text = "<ol><li><b>Minor:</b> Cracked rib.<li><b>Minor:</b> Torn ear. Ow.<li><b>Lame:</b> You limp.</ol>"
    assert named(text) == [("Cracked rib", "Minor"), ("Torn ear", "Minor. Ow."), ("Lame", "You limp.")]
    assert rows("1 **Lame:** You limp\n2 **Lame:** You limp") == [("1", "Lame"), ("2", "Lame")]


def test_json_of_another_kind_is_refused_as_that():
    with pytest.raises(Refusal, match=r"kind of JSON.*Foundry"):
        read('{"die": "1d6", "rows": [{"name": "Nick", "range": [1, 6]}]}')


def test_a_columns_heading_outranks_prose():
    page = "Roll 1d20 to save.\n\nThen roll 2d6 for morale.\n\n|HP Lost|Scar|\n|-|-|\n|1|Nick|\n|2|Cut|"
    assert str(read(page).dice) == "damage"


@pytest.mark.parametrize(
    "text",
    [
        "Chance,Injury\n40%,Nick\n35%,Cut\n25%,Gash",
        "|Injury|Probability|\n|-|-|\n|Nick|40 %|\n|Cut|35 %|\n|Lost|0 %|\n|Gash|25 %|",
        "40% Nick\n35% Cut\n25% Gash",
        "Chance,Injury\n01-40%,Nick\n41-75%,Cut\n76-00%,Gash",
        "Weight,Roll,Injury\n8,1-40,Nick\n7,41-75,Cut\n5,76-100,Gash",
    ],
)
def test_chances_are_weights_where_there_are_no_rolls(text):
    assert rows(text) == [("1-40", "Nick"), ("41-75", "Cut"), ("76-100", "Gash")]


@pytest.mark.parametrize(
    ("row", "name"),
    [("1: - 1 Strength", "-1 Strength"), ("1. – d4 Luck", "-d4 Luck"), ("1: Strength - 1", "Strength - 1")],
)
def test_a_minus_with_a_space_is_kept(row, name):
    assert named(f"{row}\n2: Cut")[0] == (name, None)


@pytest.mark.parametrize(
    "last", ["Natural 20: Unscathed", "**Nat 20** Unscathed", "20 Unscathed\n\nNatural 20: also a boon"]
)
def test_a_natural_roll_is_a_row_where_one_is_missing(last):
    assert rows(f"1-10 Cut\n11-19 Nick\n{last}")[2:] == [("20", "Unscathed")]


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_logs_nothing(data, caplog):
    assert decode(data) == "" and not caplog.records


@pytest.mark.parametrize(
    ("text", "kills_at_once"),
    [
        *(
            (f"1 {row}", False)
            for row in ("Death: 50% chance", "Dead (almost)", "Death (of your mount)", "**Dead** leg")
        ),
        ("1 Skull crushed. You do not survive.", False),
        ("Roll,Injury,Lethal,Time limit,Healing time\n1,Dead,Yes,One shift,D6 days", False),
        (json.dumps({"results": [{"text": "Death", "range": [1, 1], "documentCollection": "RollTable"}]}), False),
        ("1 Dead (no save)", True),
        ("Roll,Injury,Healing time\n1,Dead,1 day", True),
        ("Roll,Injury,Effect,Healing time\n1,Beheaded,Dead,1 week", True),
        ("Roll,Injury,Death\n1,Heart,Yes", True),
    ],
)
def test_a_death_is_certain_or_asked_about(text, kills_at_once):
    rolled = roll_table(with_plain_deaths(read(text)), blow(), DCC)
    assert (bool(rolled.killer), bool(rolled.undecided)) == (kills_at_once, not kills_at_once)


def test_thresholds_are_never_taken_for_chances():
    with pytest.raises(Refusal, match="gap"):
        read("Damage,Injury\n10,Bruised\n20,Cut\n30,Maimed\n40,Dead")


def test_the_zero_of_a_d10():
    nine = "".join(f"{n}. Wound {n}\n" for n in range(1, 10))
    assert rows(f"{nine}0. Worst\n")[-1] == ("10", "Worst")
    with pytest.raises(Refusal, match="from 0 to 9"):
        read(f"Roll,Result\n00,Least\n{nine.replace('. ', ',')}")


def test_a_column_that_is_no_known_type_is_named_and_blunt_force_is_bludgeoning():
    grid = "d2,Blunt Force,Cold,Gunshot\n1,Bruised,Numb,Grazed\n2,Broken,Frozen,Holed\n"
    assert [(each.types, each.rows[0].note) for each in read(grid).sets] == [
        (("bludgeoning",), None),
        (("cold",), None),
    ]
    assert "Passed over the column “Gunshot”" in remarks(grid)


def test_columns_that_may_be_alternatives_are_not_joined_in_silence():
    assert "“Worse” and “Worst” as notes" in remarks("d2,Mild,Worse,Worst\n1,Sore,Cut,Maimed\n2,Dazed,Torn,Blind\n")


def test_the_next_sets_title_is_not_said_to_be_passed_over():
    assert "Passed over" not in remarks("FIRE\n\nd2\n1. Singed\n2. Charred\n\nCOLD\n\nd2\n1. Numb\n2. Frozen")
