"""Checking a whole database file, and making a backup of one."""

import asyncio
import filecmp
import os
import re
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

import aiosqlite

from bot.store import disk
from bot.store.faults import StoreError, explained, has_a_log, is_cut_short, side_files
from bot.store.schema import known_version, version_of

DRAFT_PREFIX = ".draft-"
_BEFORE_A_MIGRATION = re.compile(r".*\.schema-[0-9]+(?:-[0-9]+)?\.backup")
_FIRST_SCHEMA_WITH_BOARDS = 2


def _connect(path: Path) -> aiosqlite.Connection:
    """Open a file to read it. Beside one that it may not write, SQLite would leave files that it cannot remove."""
    may_write = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    if may_write or has_a_log(path):
        return aiosqlite.connect(path)
    return aiosqlite.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)


async def count_campaigns(path: Path) -> int | None:
    """Count a database's campaigns, or return None if the file is missing or blank."""
    if not path.exists() or is_cut_short(path):
        return None
    try:
        async with _connect(path) as db:
            version = await version_of(db, path)
            if not version:
                return None
            ((count,),) = await db.execute_fetchall(
                f"SELECT count(*) FROM campaigns WHERE {'NOT deleted' if version > 1 else 1}"
            )
    except sqlite3.Error as error:
        raise explained(f"Cannot read {path}", error) from error
    return int(count)


async def require_a_database(path: Path) -> int:
    """Refuse a file that is missing or blank. Return how many campaigns any other holds."""
    count = await count_campaigns(path)
    if count is None and path.exists():
        raise StoreError(
            f"{path} is blank: it was emptied, or was never a database", "Check SAWBONES_DB, or restore a backup."
        )
    if count is None:
        raise StoreError(f"There is no database at {path}", "Check SAWBONES_DB.")
    return count


async def inspect(path: Path) -> int:
    """Check that the whole file is sound, and return its schema's version. Nothing is migrated."""
    await require_a_database(path)
    try:
        async with _connect(path) as db:
            version = await known_version(db, path)
            ((finding,),) = await db.execute_fetchall("PRAGMA integrity_check(1)")
            orphans = await db.execute_fetchall("SELECT * FROM pragma_foreign_key_check LIMIT 1")
    except sqlite3.Error as error:
        raise explained(f"Cannot read {path}", error) from error
    if finding != "ok" or orphans:
        cause = "some rows belong to nothing" if finding == "ok" else " ".join(finding.split())
        raise StoreError(f"{path} is damaged: {cause}", "Restore a backup.")
    return version


async def holds_the_same_play(path: Path, copy: Path) -> bool:
    """Say whether a copy has the same campaigns, each as far as the same entry. One that cannot be read has not."""
    query = "SELECT id, (SELECT id FROM entries WHERE campaign = c.id ORDER BY number DESC) FROM campaigns c ORDER BY 1"
    try:
        async with _connect(path) as ours, _connect(copy) as theirs:
            return await ours.execute_fetchall(query) == await theirs.execute_fetchall(query)
    except sqlite3.Error:
        return False


async def back_up(path: Path, copy: Path) -> None:
    """Write a consistent, self-contained copy. It takes an older backup's place only once it is whole."""
    campaigns = await require_a_database(path)
    try:
        if copy.is_dir() or (copy.exists() and copy.stat().st_size):
            await _require_replaceable(copy, path, campaigns)
        async with _connect(path) as source:
            await _write_copy(source, path, copy)
    except (OSError, sqlite3.Error) as error:
        raise explained(f"Cannot back up {path} to {copy}", error) from error


async def keep_before_migrating(db: aiosqlite.Connection, path: Path, version: int) -> Path:
    """Copy a database under a name that no file has. A migration that keeps failing leaves one copy, and not many."""
    earlier, copy = None, path.with_name(f"{path.name}.schema-{version}.backup")
    number = 1
    while copy.exists():
        number += 1
        earlier, copy = copy, path.with_name(f"{path.name}.schema-{version}-{number}.backup")
    await _write_copy(db, path, copy)
    if earlier and filecmp.cmp(earlier, copy, shallow=False):
        copy.unlink()
        return earlier
    return copy


async def _write_copy(source: aiosqlite.Connection, path: Path, copy: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=f"{DRAFT_PREFIX}{copy.name}", dir=copy.parent) as folder:
        draft = Path(folder) / copy.name
        await source.execute("VACUUM INTO ?", [str(draft)])  # unlike a copy of the pages, free of erased data
        await _mark_boards_stale(draft)
        disk.copy_mode(path, draft)
        disk.copy_owner(path, draft)
        await asyncio.to_thread(disk.put_in_place, draft, copy)


async def _mark_boards_stale(copy: Path) -> None:
    """By the time that a copy is put back, Discord shows later boards. So the next start redraws them all."""
    async with aiosqlite.connect(copy) as db:
        if await version_of(db, copy) >= _FIRST_SCHEMA_WITH_BOARDS:
            await db.executescript("UPDATE boards SET revision = -1, digest = ''")


async def carry_boards_over(database: Path, copy: Path) -> None:
    """Give a copy the boards that were posted since it was made, if the database can still say which they are."""
    keep = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, -1, '' FROM campaigns WHERE id = ? AND NOT deleted"
    with suppress(sqlite3.DatabaseError):
        async with _connect(database) as old, aiosqlite.connect(copy) as new:
            await new.executemany(keep, await old.execute_fetchall("SELECT channel, message, campaign FROM boards"))
            await new.commit()


async def _require_replaceable(copy: Path, database: Path, campaigns: int) -> None:
    if copy.is_dir():
        raise StoreError(f"{copy} is a folder. Name a file inside it.")
    if copy.samefile(database):
        raise StoreError(f"{copy} is the database itself. Name another file.")
    if _BEFORE_A_MIGRATION.fullmatch(copy.name):
        raise StoreError(f"{copy} was made before an upgrade, and is never replaced. Name another file.")
    if side_files(copy)[0].exists():
        raise StoreError(f"{copy} is a database in use, and no backup. It is untouched. Name another file.")
    try:
        held = await count_campaigns(copy)
    except StoreError:
        held = None
    if held is None:
        raise StoreError(f"{copy} is not a Sawbones backup. It is untouched. Name another file.")
    if held and not campaigns:
        raise StoreError(f"{copy} holds campaigns, and {database} has none. Check SAWBONES_DB, or name another file.")
