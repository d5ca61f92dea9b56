"""An upgrade, a restore or a laptop loses nothing."""

import json
import os
import shutil
import sqlite3
import ssl
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from bot.discord.login import cause_and_advice
from bot.files.restoring import read_export
from bot.hosting import backups
from bot.hosting.restoring import restore
from bot.store import Store, StoreError, back_up, disk
from bot.store.messages import Board
from bot.store.writer import WriteConnection
from bot.store.writer_lock import writer_lock
from migrations.schema_3 import base_3
from rules.games import GAMES
from tests.seats import dump, query
from tests.test_released_formats import FIXTURES
from tests.walk import ANN, BOB, GM, Anyone

only_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, owners and symbolic links")


async def played(store):
    frontend = Anyone(store)
    await frontend.begin("dcc", "body_check")
    return frontend


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(("level", "xp", "kept"), [(3, 17, 17), (3, 29, 29), (3, 30, 0), (3, 37, 7), (1, 4, 4)])
def test_xp_that_was_no_running_total_stays(level, xp, kept):
    base = GAMES["shadowdark"].default_scores() | {"xp": xp}
    sheet = {"name": "Wren", "level": level, "hp": 1, "max_hp": 1, "base": base}
    (wren,) = read_export(json.dumps({"format": 1, "ruleset": "shadowdark", "characters": [sheet]})).characters
    assert wren.base["xp"] == json.loads(base_3(json.dumps(base), level))["xp"] == kept


async def test_a_stop_backs_up_only_what_has_changed_and_deletes_nothing(store, database):
    frontend, counts = await played(store), []
    for changes in (True, False, *[True] * 5):
        if changes:
            await frontend.run(GM, "damage", character="Ada", amount="1")
        await backups.back_up_at_a_stop(database)
        counts.append(len(names_in(database.with_name("backups"))))
    assert counts == [1, 1, 2, 3, 4, 5, 6]


async def test_each_of_the_newest_days_keeps_its_first_backup_and_its_last_three(store, database):
    (folder := database.with_name("backups")).mkdir()
    for stamp in ("20200101-090000", "20200105-090000", *(f"20200107-1{n}0000" for n in range(6)), "29990101-000000"):
        (folder / f"sawbones-{stamp}.db").touch()
    await backups.back_up_if_due(database, 2)
    kept = [name[13:20] for name in names_in(folder)]
    assert kept == ["0105-09", "0107-10", "0107-13", "0107-14", "0107-15", "0101-00"]


async def test_a_copy_made_before_a_migration_is_never_overwritten(database):
    for fixture in ("schema-2.db", "schema-2-shadowdark.db"):
        shutil.copy(FIXTURES / fixture, database)
        os.utime(database, (0, 0))
        async with Store.open(database):
            pass
    first = database.with_name("sawbones.db.schema-2.backup")
    with pytest.raises(StoreError, match="never replaced"):
        await back_up(database, first)
    assert "shadowdark" not in query(first, "SELECT ruleset FROM campaigns")
    assert "shadowdark" in query(database.with_name("sawbones.db.schema-2-2.backup"), "SELECT ruleset FROM campaigns")


async def test_nothing_migrates_under_another_program(database):
    shutil.copy(FIXTURES / "schema-3.db", database)
    with closing(sqlite3.connect(database)) as older:
        older.executescript("PRAGMA journal_mode = WAL; SELECT count(*) FROM campaigns")
        with pytest.raises(StoreError, match="needs upgrading"):
            async with Store.open(database):
                pass
    assert query(database, "PRAGMA user_version") == [3] and names_in(database.parent) == ["sawbones.db"]


@pytest.mark.parametrize("first", [(3, 40, 1), (3, 51, 3)])
@pytest.mark.parametrize("second", [(3, 40, 1), (3, 51, 3)])
def test_two_may_write_only_if_both_have_a_fixed_sqlite(database, monkeypatch, first, second):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", first)
    with writer_lock(database):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", second)
        try:
            with writer_lock(database):
                both = True
        except StoreError:
            both = False
    assert both == (first == second == (3, 51, 3))


async def test_prune_spares_a_server_whose_commands_go_on_without_a_bot_user(store):
    await played(store)
    await store.servers.mark_departed(["server"])
    assert await store.servers.abandoned(0)
    await store.servers.mark_command("server")
    await store.servers.mark_departed(["server"])  # as at each start
    assert not await store.servers.abandoned(0)


async def test_a_restore_cut_short_at_any_step_leaves_one_game_whole(database, tmp_path, monkeypatch):
    async with Store.open(database) as store:
        frontend = await played(store)
        await back_up(database, tmp_path / "copy.db")
        await frontend.run(GM, "damage", character="Ada", amount="2")
        (killed := tmp_path / "killed").mkdir()
        for path in tmp_path.glob("sawbones.db*"):  # with the last changes in the log
            shutil.copy(path, killed)
    moments, sync_folder = [], disk.sync_folder

    def keep_what_a_kill_would_leave(folder):
        sync_folder(folder)
        moments.append(shutil.copytree(killed, tmp_path / str(len(moments))))

    monkeypatch.setattr(disk, "sync_folder", keep_what_a_kill_would_leave)
    await restore(killed / "sawbones.db", tmp_path / "copy.db")
    hp = "SELECT json_extract(document, '$.hp') FROM sheets WHERE character = 1"
    *before, after = [query(moment / "sawbones.db", hp) for moment in moments]
    assert len(before) >= 2 and before == [[7]] * len(before) and after == [9]
    (aside,) = killed.glob("*replaced*")
    assert query(aside, hp) == [7]


async def test_a_restore_has_every_board_redrawn_even_one_posted_since(database, tmp_path):
    async with Store.open(database) as store:
        campaign = await (await played(store)).campaign()
        await back_up(database, tmp_path / "without.db")
        await store.messages.keep_board(Board(campaign.id, 10, 20, campaign.revision, "digest"))
        await back_up(database, tmp_path / "with.db")
    assert query(tmp_path / "with.db", "SELECT revision FROM boards") == [-1]
    await restore(database, tmp_path / "without.db")
    assert query(database, "SELECT message || ' ' || revision FROM boards") == ["20 -1"]


async def test_a_failed_sync_says_that_the_change_may_be_saved(store, monkeypatch):
    def fail(*_):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
        raise error

    frontend = await played(store)
    monkeypatch.setattr(WriteConnection, "_transact", fail)
    said = (await frontend.run(GM, "damage", character="Ada", amount="1")).lines[0]
    assert "may have been saved" in said and "/history" in said


async def test_forgetting_reaches_every_entry_that_names_their_characters(store, database):
    frontend = await played(store)
    await frontend.run(BOB, "character create", name="Ada 2", hp=9)
    await frontend.run(GM, "damage", character="Bo, Ada 2", amount="3")
    await frontend.run(GM, "heal", character="Ada, Bo", amount="1")
    await frontend.click(GM, (await frontend.run(GM, "undo")).buttons[0])
    await frontend.run(GM, "damage", character="Bo", amount="1 # as Cy looks on")
    await frontend.run(ANN, "character edit", character="Cy", name="Cyril")
    await frontend.click(ANN, (await frontend.run(ANN, "forgetme")).buttons[0])
    left = "\n".join(query(database, "SELECT title || lines FROM entries"))
    assert "Ada 2" in left and "Ada" not in left.replace("Ada 2", "") and "Cy" not in left


@only_posix
async def test_copies_keep_the_mode_and_the_owner(database, tmp_path):
    def mode_and_owner(path):
        return path.stat().st_mode, path.stat().st_uid, path.stat().st_gid

    async with Store.open(database):
        database.chmod(0o600)
    if os.geteuid() == 0:
        os.chown(database, 4321, 4321)
    wanted = mode_and_owner(database)
    await back_up(database, tmp_path / "copy.db")
    await restore(database, Path(shutil.copy(FIXTURES / "schema-3.db", tmp_path)))
    copies = [database, tmp_path / "copy.db", *tmp_path.glob("*replaced*")]
    assert list(map(mode_and_owner, copies)) == [wanted] * 3


async def test_a_read_only_plain_copy_is_restored_and_nothing_is_left_beside_it(database, tmp_path, monkeypatch):
    (shelf := tmp_path / "shelf").mkdir()
    async with Store.open(shelf / "plain.db") as store:
        await played(store)
    wanted = dump(shelf / "plain.db")
    (shelf / "plain.db").chmod(0o400)
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path != shelf / "plain.db" and access(path, mode))  # for root
    await restore(database, shelf / "plain.db")
    assert dump(database) == wanted and names_in(shelf) == ["plain.db"]


@only_posix
async def test_backups_that_cannot_be_read_do_not_count_as_none(database):
    database.with_name("backups").symlink_to("backups")  # which not even root can read
    with pytest.raises(StoreError, match=r"Cannot read .*backups"):
        await backups.require_safe_to_open(database)


def test_a_certificate_error_names_its_cause():
    error = aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError(1, "certificate has expired"))
    assert "has expired" in cause_and_advice(error) and "network" not in cause_and_advice(error)


async def test_a_forgotten_name_leaves_others_sheets_and_spares_their_history(table):
    await table.gm.do("campaign start")
    await table.ann.do("character create", name="Peasant", hp=4)
    await table.bob.do("character create", name="Peasant 2", hp=1)
    await table.bob.do("character edit", character="Peasant 2", name="Osk")
    await table.gm.do("injury add", character="Osk", label="Spite", change="attack -1 against Peasant")
    await table.gm.do("damage", character="Osk", amount="1", foe="Peasant")
    await table.ann.click(await table.ann.do("forgetme"), "Erase it all")
    assert "Peasant" not in str(await table.sheet("Osk"))
    assert "Peasant 2 joins" in await table.gm.read_all(await table.gm.do("history"))
