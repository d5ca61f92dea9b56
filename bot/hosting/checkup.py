"""`sawbones check`. It changes nothing, and raises the first fault that it finds."""

import logging
import os
import sqlite3
import tempfile
from pathlib import Path

from bot.config import Settings
from bot.store import Store, StoreError, back_up
from bot.store.copies import inspect
from bot.store.faults import unwritable
from bot.store.schema import newest_version
from rules.core.text import counted


async def check(settings: Settings) -> None:
    print("Settings: sound.")
    if not settings.discord_token:
        print("Warning: DISCORD_TOKEN is not set, so only the terminal game can run until `sawbones setup`.")
    print(f"SQLite: {sqlite3.sqlite_version}.")
    database = settings.sawbones_db
    _require_writable(database)
    if not database.exists():
        print(f"Database: there is none yet at {database}. The first start makes it.")
        return
    schema = await inspect(database)
    print(f"Database: {database} is whole, at schema {schema}.")
    if schema < newest_version():
        print("It will be upgraded at the next start. Trying that on a copy.")
    print(f"Campaigns: {counted(await load_every_campaign(database, database.parent), 'campaign')} loaded.")


def _require_writable(database: Path) -> None:
    folder = next(path for path in database.parents if path.exists())
    if not folder.is_dir():
        raise StoreError(f"{folder} is not a folder. Check SAWBONES_DB.")
    for path in unwritable(database) if os.access(folder, os.W_OK) else [folder]:
        raise StoreError(f"This user may not write to {path}. Check SAWBONES_DB, and that file's owner and mode.")


async def load_every_campaign(database: Path, scratch: Path | None) -> int:
    """Count them. They are loaded from a copy, since opening a backup as a store would change it."""
    logging.getLogger("bot.store").setLevel(logging.WARNING)  # it would speak of the copy as the database
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        copy = Path(folder) / database.name
        await back_up(database, copy)
        async with Store.open(copy) as store:
            ids = await store.reader.directory.every_id()
            for id in ids:
                try:
                    await store.reader.campaign(id)
                except Exception as error:
                    raise StoreError(f"Campaign {id} does not load ({error!r})", "Restore a backup.") from error
    return len(ids)
