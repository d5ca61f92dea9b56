import importlib
import importlib.metadata
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting import backups
from bot.store import StoreError
from bot.store.writer_lock import has_the_wal_fix
from tests.loopback.process import HERE, SAWBONES, environment
from tests.seats import dump, query
from tests.test_terminal import run

RELEASED = HERE.parent / "fixtures" / "schema-1.db"


def age(path, days):
    os.utime(path, (then := time.time() - days * 86_400, then))


def test_version(tmp_path):
    assert run(tmp_path, "--version")[1].startswith(f"sawbones {importlib.metadata.version('sawbones')}")


def test_check_tries_an_upgrade_on_a_copy_and_a_missing_token_only_warns(database):
    shutil.copy(RELEASED, database)
    status, shown = run(database.parent, "check")
    assert status == 0 and "Warning: DISCORD_TOKEN" in shown and "2 campaigns loaded" in shown
    assert "Restart the bot" in run(database.parent, "prune", "--days", "0")[1]
    assert database.read_bytes() == RELEASED.read_bytes()


def test_check_names_a_campaign_that_does_not_load_and_a_damaged_file(database):
    run(database.parent, "play", script=b"/character create name:Ada hp:4")
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE sheets SET document = '{}'")
    status, shown = run(database.parent, "check")
    assert status == 1 and "does not load" in shown
    database.write_bytes(database.read_bytes()[:8192].ljust(database.stat().st_size, b"\xff"))
    status, shown = run(database.parent, "check")
    assert status == 1 and "estore a backup" in shown and "Traceback" not in shown


@pytest.mark.parametrize("left", [None, b"", b"S"])
def test_nothing_begins_afresh_beside_backups(database, left):
    database.with_name("backups").mkdir()
    backup = Path(shutil.copy(RELEASED, database.with_name("backups") / "sawbones-20200101-000000.db"))
    if left is not None:
        database.write_bytes(left)
    for command in ("check", "play"):
        status, shown = run(database.parent, command)
        assert status == 1 and backup.name in shown and "afresh" in shown
    assert (database.read_bytes() if database.exists() else None) == left


def test_check_fails_on_a_blank_database(database):
    database.touch()
    status, shown = run(database.parent, "check")
    assert status == 1 and "blank" in shown
    (log := database.with_name("sawbones.db-wal")).write_bytes(b"the last changes")
    assert run(database.parent, "play")[0] == 1 and log.exists()


async def test_a_backup_that_is_put_beside_a_stale_log_is_not_opened(bot):
    assert run(bot.folder, "backup", "copy.db")[0] == 0
    await bot.slash("damage", character="Ada", amount="7")
    await bot.kill()
    checked = subprocess.run(
        [*SAWBONES, "check"], env=environment(bot.folder, SAWBONES_DB=str(bot.folder / "copy.db")), cwd=bot.folder
    )
    assert checked.returncode == 0
    shutil.copy(bot.folder / "copy.db", bot.database)
    status, shown = run(bot.folder, "check")
    assert status == 1 and "Move sawbones.db-wal" in shown
    assert bot.database.read_bytes() == (bot.folder / "copy.db").read_bytes()


async def test_a_backup_is_due_after_a_day_and_only_the_newest_are_kept(store, database):
    folder = database.with_name("backups")
    folder.mkdir()
    older = [folder / f"sawbones-2020010{day}-000000.db" for day in (1, 2)]
    for path, days in zip([*older, folder / "mine.db"], (3, 0.9, 9), strict=True):
        path.touch()
        age(path, days)
    await backups.back_up_if_due(database, 2)
    assert len(list(folder.iterdir())) == 3
    age(older[1], 1.1)
    await backups.back_up_if_due(database, 2)
    assert [path.exists() for path in (*older, folder / "mine.db")] == [False, True, True]
    assert len(list(folder.iterdir())) == 3


async def test_a_failed_backup_costs_no_older_one(database):
    older = database.with_name("backups") / "sawbones-20200101-000000.db"
    older.parent.mkdir()
    older.touch()
    age(older, 2)
    database.write_text("This is no database, so it cannot be copied as one." * 9)
    with pytest.raises(StoreError):
        await backups.back_up_if_due(database, 1)
    assert list(older.parent.iterdir()) == [older]


async def test_a_failed_backup_is_logged_and_play_goes_on(unstarted):
    (unstarted.folder / "backups").write_text("A file is in the way.")
    await unstarted.start()
    await unstarted.until(lambda: "The daily backup failed" in unstarted.log)
    assert "exists" in unstarted.log and "begins" in (await unstarted.slash("campaign start")).text


async def test_restoring_a_daily_backup_as_the_manual_says(bot):
    await bot.stop()
    shutil.rmtree(bot.folder / "backups")
    made = bot.log.count("Backed up")
    await bot.start()
    await bot.until(lambda: bot.log.count("Backed up") > made)
    await bot.slash("damage", character="Ada", amount="7")
    await bot.kill()

    for path in list(bot.folder.glob("sawbones.db*")):
        path.rename(path.with_name(f"aside-{path.name}"))
    shutil.copy(min((bot.folder / "backups").iterdir()), bot.database)
    assert run(bot.folder, "check")[0] == 0
    await bot.start()
    assert "10000/10000" in (await bot.slash("party")).text


async def test_prune_erases_a_server_that_removed_the_bot_and_did_not_come_back(bot):
    def departed():
        return query(bot.database, "SELECT server FROM departures")

    await bot.remove_bot(outage=True)
    await bot.slash("party")
    assert not departed()
    await bot.remove_bot()
    await bot.until(departed)
    await bot.stop()
    await bot.start()
    await bot.until(lambda: not departed())
    await bot.stop()
    bot.guilds = []  # removed while it was not running
    await bot.start()
    await bot.until(departed)
    await bot.stop()

    assert "Nothing was erased" in run(bot.folder, "prune", "--days", "0")[1]
    run(bot.folder, "prune", "--days", "1", "--yes")
    assert b"Ada" in bot.database.read_bytes()
    run(bot.folder, "prune", "--days", "0", "--yes")
    assert b"Ada" not in bot.database.read_bytes()


KILLED_AT_THE_LAST_STATEMENT = """
import os, signal, sqlite3, sys
from bot.__main__ import main

class Doomed(sqlite3.Connection):
    def executescript(self, script):
        self.set_trace_callback(lambda sql: "COMMIT" in sql and os.kill(os.getpid(), signal.SIGKILL))
        return super().executescript(script)

connect = sqlite3.connect
sqlite3.connect = lambda *arguments, **options: connect(*arguments, **options, factory=Doomed)
sys.argv[1:] = ["play"]
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_migration_that_is_killed_leaves_the_old_database_whole(database):
    before = dump(Path(shutil.copy(RELEASED, database)))
    command = [sys.executable, "-c", KILLED_AT_THE_LAST_STATEMENT]
    killed = subprocess.run(command, input=b"", cwd=database.parent, env=environment(database.parent))
    assert killed.returncode == -signal.SIGKILL and dump(database) == before
    assert "Old Tom" in run(database.parent, "play", "--campaign", "dcc", script=b"/party")[1]
    assert len(list(database.parent.glob("*.backup"))) == 1


def test_which_sqlite_may_have_two_writers():
    versions = [(3, 44, 5), (3, 44, 6), (3, 45, 9), (3, 50, 6), (3, 50, 7), (3, 51, 2), (3, 51, 3)]
    assert list(filter(has_the_wal_fix, versions)) == [(3, 44, 6), (3, 50, 7), (3, 51, 3)]
