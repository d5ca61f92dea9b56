"""`sawbones prune`."""

from datetime import date
from pathlib import Path

from bot.store import Store, StoreError
from bot.store.copies import inspect
from bot.store.schema import newest_version
from rules.core import limits
from rules.core.text import clean, counted


async def prune(database: Path, days: int, *, erase: bool) -> None:
    limits.within("--days", days, 0, limits.NUMBER)
    if await inspect(database) < newest_version():  # an older bot may still be running on it
        raise StoreError(f"{database} is of an older Sawbones. Restart the bot, which upgrades it, and then prune.")
    async with Store.open(database) as store:
        abandoned = await store.servers.abandoned(days)
        if not abandoned:
            print(f"No server with a campaign removed the bot {counted(days, 'day')} ago or more.")
            return
        for each in abandoned:
            print(f"{clean(each.name)}: server {each.server} removed the bot on {date.fromtimestamp(each.since)}")
        if not erase:
            print(f"Nothing was erased. Add --yes to erase {counted(len(abandoned), 'campaign')}.")
            return
        await store.servers.delete(abandoned)
        await store.sweep()
    print(f"Erased {counted(len(abandoned), 'campaign')}. Older backups hold them until they expire.")
