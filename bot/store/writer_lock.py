"""Keeping a second process from writing, where SQLite is too old to bear that."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import disk
from bot.store.faults import StoreError, explained


def has_the_wal_fix(version: tuple[int, int, int]) -> bool:
    """Say whether SQLite is safe with two writing processes. The fix of 3.51.3 also went into two older series."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


@contextmanager
def writer_lock(database: Path, *, alone: bool = False) -> Iterator[None]:
    """Hold a lock on an empty file beside the database: exclusive if it must be `alone`, or SQLite lacks the fix.

    SQLite takes the lock, since it does so on every system, and the system frees it if the process is killed.
    """
    try:
        lock = sqlite3.connect(_lock_file(database.resolve()), timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise explained(f"Cannot open the database {database}", error) from error
    can_share = has_the_wal_fix(sqlite3.sqlite_version_info)
    with closing(lock):
        try:
            if can_share and not alone:
                lock.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
            else:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise explained(f"Cannot lock the database {database}", error) from error
            if alone or can_share:
                raise StoreError(
                    f"{database} is open in another program", "Nothing is changed. Stop the bot, and try again."
                ) from error
            raise StoreError(
                f"Another Sawbones is using {database}, and SQLite before 3.51.3 can damage a file that two write to",
                "Nothing is changed. Stop the other one, or name another file in SAWBONES_DB.",
            ) from error
        yield


def _lock_file(database: Path) -> Path:
    file = database.with_name(f"{database.name}.lock")
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        disk.copy_owner(database if database.exists() else file.parent, file)
    return file
