"""Opening the SQLite file."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import faults, schema
from bot.store.copies import keep_before_migrating
from bot.store.faults import StoreError

log = logging.getLogger(__name__)

# Short, so that a command which meets another process's lock is still answered in time.
BUSY_SECONDS = 1.0


Batch = tuple[str, Sequence[Sequence[Any] | Mapping[str, Any]]]  # a statement, and the rows to run it for


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Open the database, creating or migrating it first."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise StoreError(f"Sawbones needs SQLite 3.37 or later, and this Python has {sqlite3.sqlite_version}.")
    async with AsyncExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            faults.give_back_write_access(path)
            db = await stack.enter_async_context(
                aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False)
            )
            await _prepare(db, path)
        except (OSError, sqlite3.Error) as error:
            raise faults.explained(f"Cannot open the database {path}", error) from error
        db.row_factory = sqlite3.Row
        yield db


async def _prepare(db: aiosqlite.Connection, path: Path) -> None:
    version = await schema.known_version(db, path)
    await db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA journal_mode = WAL")
    if version < schema.newest_version():
        if version:
            await _shut_others_out(db, path)
            copy = await keep_before_migrating(db, path, version)
            log.info("Upgrading the database. The old one is kept as %s", copy)
        await schema.migrate(db, path, version)
        await db.executescript("PRAGMA locking_mode = NORMAL; SELECT count(*) FROM sqlite_schema")  # a read frees it
    # Only now, because dropping a table to rebuild it would cascade.
    await db.execute("PRAGMA foreign_keys = ON")


async def _shut_others_out(db: aiosqlite.Connection, path: Path) -> None:
    """Take the file for this connection alone, since an older bot cannot go on in a newer schema."""
    try:
        # The read comes first: a connection that begins exclusive can never share its log afterwards.
        await db.executescript(
            "SELECT count(*) FROM sqlite_schema; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
        )
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(
            f"{path} needs upgrading, and another program has it open, such as an older Sawbones",
            "Nothing is changed. Stop that, and try again.",
        ) from error
