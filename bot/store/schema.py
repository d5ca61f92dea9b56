"""Which schema a file has, and bringing it up to date."""

import sqlite3
from functools import cache
from importlib import resources
from pathlib import Path

import aiosqlite

from bot.store.faults import StoreError
from migrations import schema_3, schema_4

APPLICATION_ID = int.from_bytes(b"SAWB")


@cache
def migrations() -> list[str]:
    """Load the scripts. The one at index n takes the schema from version n to n + 1."""
    files = sorted((f for f in resources.files("migrations").iterdir() if f.name.endswith(".sql")), key=str)
    return [file.read_text(encoding="utf-8") for file in files]


def newest_version() -> int:
    return len(migrations())


async def version_of(db: aiosqlite.Connection, path: Path) -> int:
    ((version, owner, tables),) = await db.execute_fetchall(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is not a Sawbones database", "It is untouched. Name another file.")
    return int(version)


async def known_version(db: aiosqlite.Connection, path: Path) -> int:
    version, newest = await version_of(db, path), newest_version()
    if version > newest:
        raise StoreError(
            f"{path} was written by a newer Sawbones (schema {version}; this one knows {newest})",
            "It is untouched. Upgrade Sawbones, or restore a backup.",
        )
    return version


async def migrate(db: aiosqlite.Connection, path: Path, version: int) -> None:
    scripts = migrations()
    for function in (*schema_3.FUNCTIONS, *schema_4.FUNCTIONS):
        await db.create_function(function.__name__, -1, function)
    # executescript commits whatever is open, so the transaction has to be inside the script.
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
    try:
        await db.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:], stamp, "COMMIT;"]))
    except sqlite3.Error:
        await db.rollback()
        if await version_of(db, path) != len(scripts):  # else another process got there first
            raise
