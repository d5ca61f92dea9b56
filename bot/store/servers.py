"""Which servers have removed the bot and what they left behind, and which hold commands of their own."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from bot.store import erasure
from bot.store.reader import ReadConnection
from bot.store.writer import WriteConnection
from rules.core.time import DAY

QUIET_DAYS = 180  # Discord never says when a server that has no bot user removes the app


@dataclass(frozen=True)
class Abandoned:
    campaign: int
    name: str
    server: str
    since: int  # Unix time


class Servers:
    def __init__(self, read_db: ReadConnection, writer: WriteConnection) -> None:
        self._read_db = read_db
        self._writer = writer

    async def with_campaigns(self) -> set[str]:
        return {server for (server,) in await self._read_db.rows("SELECT DISTINCT server FROM campaigns")}

    async def mark_departed(self, servers: Collection[str]) -> None:
        """Record that these servers removed the bot. One that is marked already keeps its date."""
        if servers:
            mark = (
                "INSERT OR IGNORE INTO departures (server, at) SELECT server, ? FROM campaigns WHERE server = ? LIMIT 1"
            )
            await self._writer.write([(mark, [(int(time.time()), server) for server in servers])])

    async def mark_present(self, server: str) -> None:
        if await self._read_db.exists("SELECT 1 FROM departures WHERE server = ?", [server]):
            await self._writer.write([("DELETE FROM departures WHERE server = ?", [(server,)])])

    async def mark_command(self, server: str) -> None:
        """Record a command from a server that has the app and no bot user. One mark a day is enough."""
        now = int(time.time())
        is_marked = "SELECT 1 FROM departures WHERE server = ? AND last_command > ?"
        if not await self._read_db.exists(is_marked, [server, now - DAY]):
            mark = "INSERT OR REPLACE INTO departures SELECT server, :now, :now FROM campaigns WHERE server = :server"
            await self._writer.write([(mark, [{"now": now, "server": server}])])

    async def used_for_development(self) -> list[str]:
        return [server for (server,) in await self._read_db.rows("SELECT server FROM development_servers")]

    async def mark_development(self, server: str, *, holds_commands: bool) -> None:
        mark = "INSERT OR IGNORE INTO development_servers VALUES (?)"
        unmark = "DELETE FROM development_servers WHERE server = ?"
        await self._writer.write([(mark if holds_commands else unmark, [(server,)])])

    async def abandoned(self, days: int) -> list[Abandoned]:
        rows = await self._read_db.rows(
            "SELECT id, name, server, at FROM departures JOIN campaigns USING (server)"
            " WHERE at <= ? AND coalesce(last_command, 0) <= ? AND NOT deleted ORDER BY at, id",
            [int(time.time()) - days * DAY, int(time.time()) - QUIET_DAYS * DAY],
        )
        return [Abandoned(*row) for row in rows]

    async def delete(self, abandoned: Collection[Abandoned]) -> None:
        """Delete these campaigns. Their history goes at the store's next sweep."""
        for each in abandoned:
            await self._writer.write(erasure.deletion(each.campaign))
        await self._writer.write([("DELETE FROM departures WHERE server = ?", [(each.server,) for each in abandoned])])
