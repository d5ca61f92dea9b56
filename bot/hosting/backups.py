"""A backup each day and at each clean stop, beside the database."""

import asyncio
import glob
import logging
import re
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.store import StoreError, back_up, disk
from bot.store.copies import DRAFT_PREFIX, count_campaigns, holds_the_same_play
from bot.store.faults import explained, is_cut_short, require_own_log
from rules.core.time import DAY, HOUR

log = logging.getLogger(__name__)

_STAMP = "%Y%m%d-%H%M%S"
_LAST_OF_A_DAY = 3  # kept beside the day's first


@asynccontextmanager
async def backing_up(database: Path, keep: int) -> AsyncIterator[None]:
    """Keep `keep` days of backups while the bot runs, and make one more as it stops."""
    if not keep:
        yield
        return
    stopping = asyncio.Event()
    daily = asyncio.create_task(_back_up_daily(database, keep, stopping))
    try:
        yield
    finally:
        stopping.set()
        await daily
        await back_up_at_a_stop(database)


async def _back_up_daily(database: Path, keep: int, stopping: asyncio.Event) -> None:
    """Check every hour whether a backup is due, so that one that failed is soon tried again."""
    while not stopping.is_set():
        try:
            await back_up_if_due(database, keep)
        except (StoreError, OSError) as error:
            log.error("The daily backup failed, and the older ones are kept: %s", error)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), HOUR)


async def back_up_if_due(database: Path, keep: int) -> None:
    if not any(0 <= time.time() - path.stat().st_mtime < DAY for path in _own_backups(database)):
        await _back_up(database)
    for path in _expired(_own_backups(database), keep):
        path.unlink()


async def back_up_at_a_stop(database: Path) -> None:
    """Back up what has changed since the newest backup. None is deleted, since the host may be about to restore one."""
    try:
        newest = _own_backups(database)[-1:]
        if not (newest and await holds_the_same_play(database, newest[0])):
            await _back_up(database)
    except (StoreError, OSError) as error:
        log.error("The backup at this stop failed, and the older ones are kept: %s", error)


async def _back_up(database: Path) -> None:
    folder = database.with_name("backups")
    if not folder.is_dir():
        folder.mkdir()
        disk.copy_owner(database, folder)
        disk.sync_folder(database.parent)
    for draft in folder.glob(f"{DRAFT_PREFIX}{glob.escape(database.stem)}-*"):  # of a backup that was killed
        shutil.rmtree(draft)
    moment = datetime.now(UTC)
    while (copy := folder / f"{database.stem}-{moment:{_STAMP}}.db").exists():
        moment += timedelta(seconds=1)
    await back_up(database, copy)
    log.info("Backed up to %s", copy)


def _own_backups(database: Path) -> list[Path]:
    """List the backups that the bot made of this database, oldest first."""
    name = re.compile(rf"{re.escape(database.stem)}-[0-9]{{8}}-[0-9]{{6}}\.db")
    return sorted(path for path in files_in(database.with_name("backups")) if name.fullmatch(path.name))


def _expired(backups: list[Path], keep: int) -> list[Path]:
    """Pick all but the first and the last few of each of the newest days. One from a wrong clock's future stays."""
    today = datetime.now(UTC).date()
    by_day: dict[date, list[Path]] = {}
    for path in backups:
        if made_at(path).date() <= today:
            by_day.setdefault(made_at(path).date(), []).append(path)
    kept_days = sorted(by_day)[-keep:]
    expired = []
    for day, paths in by_day.items():
        expired += paths[1:-_LAST_OF_A_DAY] if day in kept_days else paths
    return expired


def files_in(folder: Path) -> list[Path]:
    """List a folder. Unlike `glob`, it does not take one that it cannot read for an empty one."""
    try:
        return list(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        if folder.is_symlink():
            raise StoreError(
                f"{folder} is a link to a folder that is not there", "Mount it, or remove the link."
            ) from None
        return []
    except OSError as error:
        raise explained(f"Cannot read {folder}", error) from error


def backups_of(database: Path) -> list[Path]:
    """List the backups beside a database, oldest first, less the daily ones of another database that is there."""

    def is_of_another(backup: Path) -> bool:
        stem = backup.stem.rsplit("-", 2)[0]
        namesakes = database.parent.glob(f"{glob.escape(stem)}.*")
        return stem != database.stem and any(path.stem == stem for path in namesakes)

    found = [path for path in files_in(database.with_name("backups")) if path.suffix == ".db"]
    return sorted((path for path in found if not is_of_another(path)), key=made_at)


def made_at(backup: Path) -> datetime:
    """Read a backup's date from its name if it has one, since copying a file gives it a new date."""
    try:
        return datetime.strptime(backup.stem[-15:], _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return datetime.fromtimestamp(backup.stat().st_mtime, UTC)


def require_no_folder(database: Path) -> None:
    if database.is_dir():
        raise StoreError(f"{database} is a folder. In SAWBONES_DB, name a file inside it.")


async def require_safe_to_open(database: Path) -> None:
    """Refuse a stale log, and refuse to begin afresh beside backups, which new ones would push out within a week."""
    require_no_folder(database)
    if database.is_file() and not is_cut_short(database):
        require_own_log(database)  # before anything connects to it
    found = backups_of(database)
    if found and await count_campaigns(database) is None:
        raise StoreError(
            f"The database {database} is {'blank' if database.exists() else 'missing'}, but it has backups. "
            f"The newest is {found[-1].name}. `sawbones restore` lists them, and puts one back.\n"
            f"To begin afresh, move the folder {found[-1].parent} elsewhere. Or check SAWBONES_DB."
        )
    require_own_log(database)
