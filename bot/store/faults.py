"""What can be wrong with the database's files, and what a host should do about each."""

import errno
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

HEADER_BYTES = 100
_FULL = "The disk is full. Free some space."
_NOT_ALLOWED = "Check who owns it and its folder, and that this user may write to both."
_DAMAGED = "The database is damaged, or is another kind of file. Check SAWBONES_DB, or restore a backup."
_SQLITE_ADVICE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "The disk may be full or failing. Check its free space first.",
    sqlite3.SQLITE_BUSY: "Another program holds the database. Close that, and try again.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _NOT_ALLOWED,
    sqlite3.SQLITE_CANTOPEN: f"It must be a file, and not a folder. {_NOT_ALLOWED}",
}
_OS_ADVICE = {
    errno.ENOSPC: _FULL,
    errno.ENOENT: "There is no such folder. Make it, or name another.",
    **dict.fromkeys((errno.ENOTDIR, errno.EEXIST), "Part of that path is a file, and not a folder."),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _NOT_ALLOWED),
}


class StoreError(Exception):
    """The database cannot be used: it is locked, full, read-only, damaged or too new."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause}. {advice}" if advice else cause)
        self.cause = cause


class MaybeSaved(StoreError):
    """The disk failed after a commit was written, so the next start may find that commit."""


def may_be_saved(error: Exception) -> bool:
    """Say whether a commit that failed may be whole in the log, as when the sync that follows it fails."""
    code = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF == sqlite3.SQLITE_IOERR and code != sqlite3.SQLITE_IOERR_WRITE


def is_our_bug(error: Exception) -> bool:
    """Tell a mistake in our SQL from trouble with the file."""
    return type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError)


def explained(what_failed: str, error: OSError | sqlite3.Error) -> StoreError:
    """Give an error its cause, and the advice for that cause."""
    if isinstance(error, OSError):
        return StoreError(f"{what_failed}: {error.strerror}", _OS_ADVICE.get(error.errno or 0, ""))
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return StoreError(f"{what_failed}: {error}", _SQLITE_ADVICE.get(primary_code, ""))


def side_files(database: Path) -> list[Path]:
    """List the files that SQLite keeps beside a database, whether or not they exist: its log, and that log's index."""
    return [database.with_name(f"{database.name}-{kind}") for kind in ("wal", "shm")]


def has_a_log(database: Path) -> bool:
    """Say whether some of a database's changes may be in its log, and not yet in the file itself."""
    log, _ = side_files(database)
    return log.is_file() and log.stat().st_size > 0


def unwritable(database: Path) -> list[Path]:
    return [path for path in (database, *side_files(database)) if path.exists() and not os.access(path, os.W_OK)]


def is_cut_short(database: Path) -> bool:
    """Return True for a file too short to be a database. SQLite would take it for a new one, and delete its log."""
    return database.is_file() and database.stat().st_size < HEADER_BYTES


def give_back_write_access(database: Path) -> None:
    """Mend the side files of a database that was once read-only, since SQLite made them read-only too."""
    if os.access(database, os.W_OK):
        for path in unwritable(database):
            with suppress(OSError):
                path.chmod(database.stat().st_mode)


def require_own_log(database: Path) -> None:
    """Refuse a log whose database is gone. SQLite would delete it, or play it into the backup that is there now.

    Call this before the process connects: closing a file drops the locks that SQLite holds on it.
    """
    log, index = side_files(database)
    if not has_a_log(database):
        return
    if not database.is_file() or is_cut_short(database):
        raise StoreError(
            f"{database} is missing or blank, and its log {log.name} is still there",
            f"Nothing is touched. Put the database back, or move {log.name} and {index.name} aside.",
        )
    with database.open("rb") as file:
        header = file.read(HEADER_BYTES)
    if header[18:20] == b"\x01\x01":  # not in WAL mode, as no backup is, and so it has no log of its own
        raise StoreError(
            f"{database} is a backup, and {log.name} belongs to the database that it replaced",
            f"Nothing is touched. Move {log.name} and {index.name} aside.",
        )
