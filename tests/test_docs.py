import re
from pathlib import Path

import pytest

from bot.files.restoring import read_export
from bot.files.sheets import read_characters
from bot.files.tables import Choices, read_table
from rules.core.changes import ScoreChange
from rules.games import GAMES
from rules.tables.rolling import roll_table
from tests.examples import PAGES, played
from tests.reference import PAGE, reference
from tests.rules.making import DCC, blow
from tests.test_terminal import run

ROOT = Path(__file__).parents[1]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```\w*\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run python -m tests.reference"


def test_every_example_of_a_house_table_loads():
    columns, toml = (read_table(text, DCC, Choices())[0] for text in examples("docs/house-tables.md")[-2:])
    assert len(columns.rows) == 3
    (injury,) = roll_table(toml, blow("1 3 2 1"), DCC).injuries
    assert f"`{injury.label}`" in text_of("docs/house-tables.md")
    assert [effect.changes for effect in injury.effects] == [(ScoreChange("strength", -3),)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
async def test_the_manuals_examples_get_the_replies_that_it_shows(page):
    assert await played(text_of(page)) == text_of(page), "run python -m tests.examples"


def test_the_examples_of_a_sheet_and_an_export_load():
    (sheet,) = read_characters(examples("docs/files.md")[0], DCC)
    assert (sheet.name, sheet.scores["luck"], sheet.luck_spent, sheet.remarks) == ("Wick Sallow", 6, 9, [])
    (warden,) = read_characters(examples("docs/files.md")[1], GAMES["cairn"], foes=True)
    assert (warden.name, warden.max_hp, warden.scores["armor"]) == ("Peat Warden", 6, 2)
    assert read_export(examples("docs/files.md")[-1]).characters[0].score("stamina") == 9


def test_the_example_evening_plays_through(tmp_path):
    status, shown = run(tmp_path, "play", script=(ROOT / "docs" / "funnel.txt").read_bytes())
    assert status == 0, shown
    assert "Old Tom survives" in shown and "† Wren" in shown and "Strength 9 → 13" in shown


def test_ci_runs_the_readmes_test_command():
    (command,) = (example.strip() for example in examples("README.md") if "bin/pytest" in example)
    assert command in text_of(".ci/run")


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"(?:\]\(|src=\")(?!https:)([^)#\"]*)(?:#([^)]*))?", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], (path, anchor)
