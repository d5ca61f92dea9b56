"""The open database: a reader for anyone, and the writes that only the engine makes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from bot.store import Place, campaigns, database, entries, erasure
from bot.store.campaign_reader import CampaignReader
from bot.store.database import Batch
from bot.store.entries import Entry
from bot.store.messages import MessageStore
from bot.store.reader import ReadConnection, Runner, run_here
from bot.store.servers import Servers
from bot.store.size import estimate_size
from bot.store.writer import WriteConnection
from rules.core.campaign import Campaign


@dataclass(frozen=True)
class CampaignChange:
    """One campaign's step from one value to the next, encoded and ready to commit."""

    before: Campaign
    after: Campaign
    size: int
    batches: list[Batch]

    @classmethod
    def of(cls, before: Campaign, after: Campaign, entry: Entry, size: int) -> "CampaignChange":
        rows = campaigns.changes(before, after) if after.id else erasure.deletion(before.id)
        return cls(before, after, size, [*rows, *entries.record(after.id or before.id, entry)])

    @classmethod
    def of_people(cls, before: Campaign, after: Campaign, size: int) -> "CampaignChange":
        """Build a change to display names alone, which gets no history entry."""
        return cls(before, after, size, campaigns.people(before, after))


class Store:
    def __init__(self, read_db: ReadConnection, writer: WriteConnection) -> None:
        self.reader = CampaignReader(read_db)
        self.messages = MessageStore(read_db, writer)
        self.servers = Servers(read_db, writer)
        self._read_db = read_db
        self._writer = writer
        self._has_leftovers = False
        self._sweeping = asyncio.Lock()
        self._is_rewrite_due = False

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, run: Runner = run_here) -> AsyncIterator["Store"]:
        async with database.connect(path) as writing, database.connect(path) as reading:
            await reading.execute("PRAGMA query_only = ON")
            writer = WriteConnection(writing, (await writing.cursor()).connection, path)
            store = cls(ReadConnection(reading, run), writer)
            try:
                yield store
            finally:
                await writer.finish()
                if store._has_leftovers:
                    await erasure.remove_leftovers(writing, erasure.REWRITTEN_AT_A_STOP)

    async def commit(self, change: CampaignChange) -> None:
        await self._writer.write(change.batches)
        self.reader.committed(change.before, change.after, change.size)

    async def learn_parent(self, thread: Place) -> None:
        """Record a linked thread's channel or forum, by which its siblings find its campaign."""
        unknown = "places WHERE server = ? AND channel = ? AND parent IS NULL"
        if await self._read_db.rows(f"SELECT 1 FROM {unknown}", [thread.server, thread.channel]):
            update = "UPDATE places SET parent = ?, is_private = ? WHERE server = ? AND channel = ?"
            await self._writer.write([(update, [(thread.parent, thread.is_private, thread.server, thread.channel)])])

    async def erase(self, campaign: Campaign, person: str, entry_id: int) -> CampaignChange:
        """Take one person out of a campaign. They go last, so that it can be found again if this is cut short."""
        theirs = await erasure.characters_of(self._read_db, campaign, person)
        await erasure.drop_long_replies(self._read_db, self._writer, "campaign", campaign.id)
        names, others = await erasure.names_of(self._read_db, campaign, theirs)
        if names:
            await erasure.scrub_names(self._read_db, self._writer, campaign, theirs, names, others)
        await erasure.scrub_history(self._read_db, self._writer, campaign.id, person, theirs)
        kept = campaign.without_characters(*theirs)
        kept = kept.with_characters(*(erasure.without_names(each, names) for each in kept.characters.values()))
        foes = [
            replace(each, player=None, player_name=None) for each in kept.characters.values() if each.player == person
        ]
        without = replace(
            kept.with_characters(*foes).after_entry(entry_id),
            founder=None if campaign.founder == person else campaign.founder,
            gms=campaign.gms - {person},
            people={id: member for id, member in campaign.people.items() if id != person},
        )
        entry = Entry(
            id=entry_id,
            number=without.revision,
            nonce=without.nonce,
            person=None,
            command="/forgetme",
            at=int(time.time()),
            clock=campaign.clock,
            title=erasure.ERASED,
        )
        change = CampaignChange.of(campaign, without, entry, estimate_size(without))
        await self.commit(change)
        return change

    async def drop_long_replies_of(self, person: str) -> int:
        return await erasure.drop_long_replies(self._read_db, self._writer, "person", person)

    async def sweep(self) -> None:
        """Finish off the campaigns that are marked as deleted."""
        async with self._sweeping:
            rows = await self._read_db.rows("SELECT id FROM campaigns WHERE deleted")
            for (id,) in rows:
                await erasure.sweep(self._read_db, self._writer, id)
            if rows:
                await self.remove_leftovers()

    async def remove_leftovers(self) -> None:
        """Rewrite the file after an erasure. One too large to rewrite in play is rewritten as the store closes."""
        self._is_rewrite_due = True
        async with self._writer.paused() as db:
            if self._is_rewrite_due:  # else one rewrite has served all who waited for it
                self._is_rewrite_due = False
                self._has_leftovers = not await erasure.remove_leftovers(db, erasure.REWRITTEN_AT_ONCE)
