"""`sawbones restore`."""

import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bot.hosting.backups import backups_of, files_in, made_at, require_no_folder
from bot.hosting.checkup import load_every_campaign
from bot.hosting.shell import command
from bot.store import StoreError, back_up, disk
from bot.store.copies import inspect, require_a_database
from bot.store.faults import require_own_log
from bot.store.replacing import replace_database
from bot.store.writer_lock import writer_lock
from rules.core.text import counted

_ASIDE = ".replaced-"


async def list_backups(database: Path) -> None:
    beside = [path for path in files_in(database.parent) if path.name.startswith(f"{database.name}.")]
    before_upgrades = [path for path in beside if path.suffix == ".backup"]
    moved_aside = [path for path in beside if _ASIDE in path.name and not path.name.endswith(("-wal", "-shm"))]
    backups = sorted([*backups_of(database), *before_upgrades], key=made_at)
    if not backups and not moved_aside:
        print(f"There are no backups in {database.with_name('backups')}. To restore another file, name it.")
        return
    print(f"The backups of {database}, oldest first:\n")
    newest_sound = None
    for backup in backups:
        try:
            await inspect(backup)
            contents, newest_sound = counted(await require_a_database(backup), "campaign"), backup
        except StoreError:
            contents = "cannot be used"
        print(f"  {made_at(backup).astimezone():%Y-%m-%d %H:%M}  {contents:<14}  {backup.name}")
    for path in sorted(moved_aside):  # not opened, since that would write its log into it
        print(f"  {'moved aside by a restore':<32}  {path.name}")
    if newest_sound:
        print(f"\nTo put one back, stop the bot and name it, like this:\n\n  {command('restore', newest_sound.name)}")


async def restore(database: Path, named: Path) -> None:
    places = (named, database.with_name("backups") / named, database.parent / named)
    backup = next((path for path in places if path.is_file()), None)
    if backup is None:
        raise StoreError(f"There is no file {named}. `sawbones restore` lists the backups.")
    require_no_folder(database)
    if database.exists() and backup.samefile(database):
        raise StoreError(f"{named} is the database itself. `sawbones restore` lists the backups.")
    campaigns = await _check(backup)
    database = database.resolve()  # a link may lead to an encrypted disk
    database.parent.mkdir(parents=True, exist_ok=True)
    aside = database.with_name(f"{database.name}{_ASIDE}{datetime.now(UTC):%Y%m%d-%H%M%S}")
    with writer_lock(database, alone=True), tempfile.TemporaryDirectory(dir=database.parent) as folder:
        draft = Path(folder) / database.name
        await back_up(backup, draft)
        if database.exists():
            disk.copy_mode(database, draft)
        disk.copy_owner(database if database.exists() else database.parent, draft)
        kept = await replace_database(database, draft, aside)
    print(f"Restored {counted(campaigns, 'campaign')} from {backup} to {database}")
    if kept:
        print(f"To go back, restore what was there. It is kept as {kept}")


async def _check(backup: Path) -> int:
    if backup.suffix == ".json":
        raise StoreError(f"{backup} looks like an export. Attach it to /campaign import, in Discord.")
    try:
        require_own_log(backup)
        await inspect(backup)
        return await load_every_campaign(backup, None)
    except StoreError as error:
        raise StoreError(error.cause, "Nothing is changed. Choose another backup.") from error
