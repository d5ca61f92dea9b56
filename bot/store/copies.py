"""Checking a whole database file, and making a backup of one."""

import asyncio
import os
import sqlite3
import tempfile
from pathlib import Path

import aiosqlite

from bot.store.faults import StoreError, explained, is_cut_short, side_files
from bot.store.schema import known_version, version_of

DRAFT_PREFIX = ".draft-"


async def count_campaigns(path: Path) -> int | None:
    """Count a database's campaigns, or return None if the file is missing or blank."""
    if not path.exists() or is_cut_short(path):
        return None
    try:
        async with aiosqlite.connect(path) as db:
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
        async with aiosqlite.connect(path) as db:
            version = await known_version(db, path)
            ((finding,),) = await db.execute_fetchall("PRAGMA integrity_check(1)")
            orphans = await db.execute_fetchall("SELECT * FROM pragma_foreign_key_check LIMIT 1")
    except sqlite3.Error as error:
        raise explained(f"Cannot read {path}", error) from error
    if finding != "ok" or orphans:
        cause = "some rows belong to nothing" if finding == "ok" else " ".join(finding.split())
        raise StoreError(f"{path} is damaged: {cause}", "Restore a backup.")
    return version


async def back_up(path: Path, copy: Path) -> None:
    """Write a consistent, self-contained copy. It takes an older backup's place only once it is whole."""
    campaigns = await require_a_database(path)
    try:
        if copy.is_dir() or (copy.exists() and copy.stat().st_size):
            await _require_replaceable(copy, path, campaigns)
        with tempfile.TemporaryDirectory(prefix=f"{DRAFT_PREFIX}{copy.name}", dir=copy.parent) as folder:
            draft = Path(folder) / copy.name
            async with aiosqlite.connect(path) as source:
                await source.execute("VACUUM INTO ?", [str(draft)])  # unlike a copy of the pages, free of erased data
            with draft.open("r+b") as written:
                await asyncio.to_thread(os.fsync, written)
            draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        raise explained(f"Cannot back up {path} to {copy}", error) from error


async def _require_replaceable(copy: Path, database: Path, campaigns: int) -> None:
    if copy.is_dir():
        raise StoreError(f"{copy} is a folder. Name a file inside it.")
    if copy.samefile(database):
        raise StoreError(f"{copy} is the database itself. Name another file.")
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
