"""Files written by a released version. Every later one must open them whole, so they are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from bot.store import Store
from tests.loopback.process import RunningBot
from tests.test_terminal import Terminal

FIXTURES = Path(__file__).parent / "fixtures"


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FIXTURES / "schema-1.db", tmp_path))


@pytest.mark.parametrize("game", ["dcc", "powerquest"])
async def test_schema_1_and_export_format_1(store, tmp_path, capsys, game):
    export = FIXTURES / f"format-1-{game}.json"
    from_database, from_export = (Terminal(store, tmp_path, capsys, name) for name in (game, "restored"))
    await from_export(f"/campaign import file:{export}")
    for terminal in (from_database, from_export):
        assert holds(await terminal.export(), json.loads(export.read_bytes()))


async def test_history_undo_and_an_open_roll_of_schema_1(store, tmp_path, capsys):
    terminal = Terminal(store, tmp_path, capsys, "dcc")
    assert "d20 8" in await terminal("/history")
    assert "Luck 11 → 9" in await terminal("/checkbody luck:2 rolls:1")
    for _ in range(3):
        undone = await terminal("/undo")
    assert "Undone: Old Tom is down" in undone


async def test_a_table_that_the_release_saved_and_could_not_load(tmp_path, capsys):
    async with Store.open(Path(shutil.copy(FIXTURES / "schema-1-discord.db", tmp_path))) as store:
        assert "Cuts" in await Terminal(store, tmp_path, capsys, "long dice")("/injury roll table:cuts")


async def test_the_buttons_that_schema_1_posted_work_and_its_pages_say_that_they_are_gone(tmp_path):
    posted = json.loads((FIXTURES / "schema-1-discord.json").read_bytes())
    async with RunningBot(tmp_path) as bot:
        shutil.copy(FIXTURES / "schema-1-discord.db", bot.database)
        await bot.start()
        assert "no longer kept" in (await bot.press(posted["Next"])).text
        assert "Ada survives" in (await bot.press(posted["Spend 2 Luck"])).text
        assert "settled" in (await bot.press(posted["Check the body"])).text
        assert "Bo lives again" in (await bot.press(posted["Resurrect"])).text
        assert "Traceback" not in bot.log


async def test_schema_2_with_its_buttons_and_pages_and_the_exports_that_it_wrote(tmp_path):
    posted = json.loads((FIXTURES / "schema-2.json").read_bytes())
    async with RunningBot(tmp_path) as bot:
        shutil.copy(FIXTURES / "schema-2.db", bot.database)
        await bot.start()
        for game, channel in (("5e", 10), ("other", 11)):
            export = (FIXTURES / f"format-1-{game}.json").read_bytes()
            await bot.slash("campaign import", channel=channel + 10, file=export)
            for place in (channel, channel + 10):
                assert holds(json.loads((await bot.slash("campaign export", channel=place)).file), json.loads(export))
        assert "Scratch 40" in await bot.read_on(await bot.press(posted["Next"], "11"))
        assert "Death save: d20" in (await bot.press(posted["Death save"])).text
        await bot.slash("undo")
        assert "Undone: Vex fails a death save" in (await bot.slash("undo")).text
        assert "Traceback" not in bot.log


@pytest.mark.parametrize(("schema", "campaign"), [(3, "funnel"), (4, "wounds")])
async def test_later_schemas_and_their_exports(tmp_path, capsys, schema, campaign):
    export = FIXTURES / f"schema-{schema}-{campaign}.json"
    async with Store.open(Path(shutil.copy(FIXTURES / f"schema-{schema}.db", tmp_path))) as store:
        from_database, from_export = (Terminal(store, tmp_path, capsys, name) for name in (campaign, "restored"))
        await from_export(f"/campaign import file:{export}")
        for terminal in (from_database, from_export):
            assert holds((await terminal.export())["characters"], json.loads(export.read_bytes())["characters"])
        assert "Undone" in await from_database("/undo")
