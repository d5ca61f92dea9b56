"""The one connection that writes. Writes that queue up behind a commit share the next one."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from aiosqlite import Connection

from bot.store.database import Batch
from bot.store.faults import HEADER_BYTES, MaybeSaved, StoreError, is_our_bug, may_be_saved, unwritable

_MOST_TOGETHER = 50


class Conflict(Exception):
    """The write does not fit what is in the file: it is a repeat, or another process got there first."""


class WriteConnection:
    def __init__(self, db: Connection, sqlite: sqlite3.Connection, path: Path) -> None:
        self._path = path
        self._opened = path.stat()
        self._db = db
        self._sqlite = sqlite  # the connection that `db` wraps
        self._lock = asyncio.Lock()
        self._waiting: list[tuple[list[Batch], asyncio.Future[None]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def write(self, batches: Sequence[Batch]) -> None:
        """Run these statements, all or nothing. They are on disk when it returns."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(([batch for batch in batches if batch[1]], done))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        await done

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[Connection]:
        """Lend out the connection, holding back every commit meanwhile."""
        async with self._lock:
            yield self._db

    async def finish(self) -> None:
        if self._worker:
            await self._worker

    async def _work(self) -> None:
        while self._waiting:
            async with self._lock:
                group, self._waiting = self._waiting[:_MOST_TOGETHER], self._waiting[_MOST_TOGETHER:]
                shared_error = await self._commit([batches for batches, _ in group])
                # Tried alone, the trouble falls only on the write that has it. An unusable file fails them all.
                alone = len(group) > 1 and shared_error is not None and not isinstance(shared_error, StoreError)
                for batches, done in group:
                    error = await self._commit([batches]) if alone else shared_error
                    if done.cancelled():
                        continue
                    if error:
                        done.set_exception(error)
                    else:
                        done.set_result(None)

    async def _commit(self, writes: list[list[Batch]]) -> Exception | None:
        try:
            # One trip to a thread for the whole transaction. A trip for each statement costs a seventh of the speed.
            await asyncio.to_thread(self._transact, [batch for batches in writes for batch in batches])
        except sqlite3.IntegrityError as error:
            return Conflict(str(error))
        except Exception as error:
            if is_our_bug(error):
                return error
            if may_be_saved(error):
                return MaybeSaved(str(error))
            return StoreError(
                "; ".join([str(error), *(f"{each.name} is read-only" for each in unwritable(self._path))])
            )
        return None

    def _transact(self, batches: list[Batch]) -> None:
        # SQLite would go on writing to a file that has been deleted, and all of that would be lost at the next stop.
        if not self._is_still_its_file():
            raise StoreError("its file was moved, replaced or emptied while I ran, so I need a restart")
        with self._sqlite:
            for statement, rows in batches:
                self._sqlite.executemany(statement, rows)

    def _is_still_its_file(self) -> bool:
        try:
            now = self._path.stat()
        except FileNotFoundError:
            return False
        return os.path.samestat(now, self._opened) and now.st_size >= HEADER_BYTES
