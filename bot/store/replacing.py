"""Putting another file in the database's place. A kill at any step leaves the old one or the new one, whole."""

import shutil
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path

from bot.store import disk
from bot.store.copies import carry_boards_over
from bot.store.faults import StoreError, has_a_log, require_own_log, side_files


async def replace_database(database: Path, new: Path, aside: Path) -> Path | None:
    """Keep a copy of the database under a name like `aside`, and return that. Then rename the new one over it."""
    _require_closed(database)
    if _has_no_stale_log(database) and database.exists():
        _fold_in_the_log(database)
        await carry_boards_over(database, new)
    names = (aside.with_name(f"{aside.name}-{number}") if number > 1 else aside for number in count(1))
    aside = next(name for name in names if not any(path.exists() for path in _with_side_files(name)))
    # A log is left only if it could not be folded in. Its copy comes first, so that no copy is ever seen without it.
    pairs = zip(_with_side_files(database), _with_side_files(aside), strict=True)
    kept = [(present, copy) for present, copy in reversed(list(pairs)) if present.exists()]
    with ExitStack() as undo:
        for present, copy in kept:
            _copy(present, copy, new.with_name(copy.name))
            undo.callback(copy.unlink)
        for present, copy in kept:
            if present != database:
                present.unlink()
                undo.callback(shutil.copy, copy, present)
        disk.sync_folder(database.parent)
        disk.put_in_place(new, database)
        undo.pop_all()
    return kept[-1][1] if kept else None


def _with_side_files(database: Path) -> list[Path]:
    return [database, *side_files(database)]


def _copy(original: Path, copy: Path, draft: Path) -> None:
    shutil.copyfile(original, draft)
    disk.copy_mode(original, draft)
    disk.copy_owner(original, draft)
    disk.put_in_place(draft, copy)


def _has_no_stale_log(database: Path) -> bool:
    try:
        require_own_log(database)
    except StoreError:
        return False
    return True


def _fold_in_the_log(database: Path) -> None:
    if has_a_log(database):
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as db:  # it may be ruined
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _require_closed(database: Path) -> None:
    """Ask the system and not SQLite, which cannot open a ruined file, and would write a stale log into any other."""
    for path in filter(Path.exists, _with_side_files(database)):
        if _is_open(path):
            raise StoreError(
                f"{database} is open in another program", "Nothing is changed. Stop the bot, and try again."
            )


def _is_open(path: Path) -> bool:
    if sys.platform == "win32":
        try:
            path.rename(path)
        except PermissionError:  # Windows renames no open file
            return True
    else:
        import fcntl

        with path.open("r+b") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # every open connection holds a shared lock
            except OSError:
                return True
    return False
