import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY

import pytest

from bot.store.replacing import replace_database
from tests.process.test_hosting import RELEASED
from tests.seats import dump
from tests.test_terminal import run


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def backup(database):
    database.with_name("backups").mkdir()
    return Path(shutil.copy(RELEASED, database.with_name("backups") / "sawbones-20200615-120000.db"))


def test_the_list_changes_nothing_and_a_name_from_it_restores(database, backup):
    backup.with_name("sawbones-20200616-120000.db").write_bytes(b"junk" * 99)
    before = contents(database.parent)
    status, shown = run(database.parent, "restore")
    sound, junk = (line for line in shown.splitlines() if "2020-06-1" in line)
    assert status == 0 and "2 campaigns" in sound and backup.name in sound and "cannot be used" in junk
    assert shown.split()[-1] == backup.name
    assert contents(database.parent) == before
    assert run(database.parent, "restore", backup.name)[0] == 0
    assert contents(database.parent) == before | {database: ANY, database.with_suffix(".db.lock"): b""} and dump(
        database
    ) == dump(RELEASED)


def test_a_bad_backup_changes_nothing(database, backup):
    database.write_bytes(b"ruined" * 99)
    backup.with_name("junk.db").write_bytes(b"junk" * 99)
    backup.with_name("cut.db").write_bytes(RELEASED.read_bytes()[:9_000])
    with closing(sqlite3.connect(backup)) as db:
        db.execute("PRAGMA user_version = 99")
    before = contents(database.parent)
    for name in ("junk.db", "cut.db", backup.name, "nowhere.db", database.name):
        status, shown = run(database.parent, "restore", name)
        assert status == 1 and name in shown and "Traceback" not in shown and contents(database.parent) == before


async def test_an_open_database_is_refused_and_what_is_moved_aside_can_be_restored_whole(bot):
    assert run(bot.folder, "backup", "copy.db")[0] == 0
    await bot.slash("damage", character="Ada", amount="7")
    status, shown = run(bot.folder, "restore", "copy.db")
    assert status == 1 and "Stop the bot" in shown
    assert "9990" in (await bot.slash("damage", character="Ada", amount="3")).text
    await bot.kill()  # which leaves the last changes in the log

    status, shown = run(bot.folder, "restore", "copy.db")
    assert status == 0 and dump(bot.database) == dump(bot.folder / "copy.db")
    aside = Path(shown.split("kept as ")[1].strip()).name
    assert aside in run(bot.folder, "restore")[1] and run(bot.folder, "restore", aside)[0] == 0
    await bot.start()
    assert "9989" in (await bot.slash("damage", character="Ada", amount="1")).text


async def test_a_replacement_that_fails_half_way_puts_everything_back(database, tmp_path_factory):
    for path in (database, database.with_name(f"{database.name}-wal")):
        path.write_text(path.name)
    before = contents(database.parent)
    with pytest.raises(FileNotFoundError):
        await replace_database(database, tmp_path_factory.mktemp("drafts") / "gone.db", database.with_name("aside"))
    assert contents(database.parent) == before


def test_upgrading_a_restored_backup_keeps_the_copy_from_the_first_upgrade(database, backup):
    shutil.copy(RELEASED.with_name("schema-1-discord.db"), database)
    assert run(database.parent, "play")[0] == 0
    first = dump(copy := database.with_name("sawbones.db.schema-1.backup"))
    assert run(database.parent, "restore", backup.name)[0] == run(database.parent, "play")[0] == 0
    assert dump(copy) == first != dump(database.with_name("sawbones.db.schema-1-2.backup"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a symbolic link and a mode")
def test_a_private_database_behind_a_link_stays_so(database, backup):
    (real := database.with_name("real.db")).touch(mode=0o600)
    database.symlink_to(real)
    assert run(database.parent, "restore", backup.name)[0] == 0
    assert database.is_symlink() and dump(real) == dump(RELEASED) and real.stat().st_mode & 0o77 == 0
