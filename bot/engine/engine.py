"""A command is all or nothing: load, act, commit, announce. Only once that is on disk is it shown."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import TypeVar

from bot.engine import changes, refusals
from bot.engine.context import ID_BITS, Action, Context, Invocation
from bot.engine.locks import Locks
from bot.engine.questions import require_same_campaign
from bot.engine.worker_pool import WorkerPool
from bot.replies.reply import Reply
from bot.store import Conflict, Store
from bot.store.store import CampaignChange
from rules.core.campaign import Campaign
from rules.core.dice import Roller
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Listener = Callable[[Campaign, Campaign], None]

# Seconds before each attempt. The second has no pause, since the first mostly fails for a stale cache.
RETRY_PAUSES = (0, 0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


class Engine:
    """Runs actions. Each server has three locks: one for writes, one for reads and one for files."""

    def __init__(self, store: Store, pool: WorkerPool, rng: Random, contact: str | None = None) -> None:
        self.store = store
        self.pool = pool
        self.listeners: list[Listener] = []  # called after each commit, with the campaign before and after
        self.write_locks = Locks()
        self.read_locks = Locks()
        self.file_locks = Locks()
        self._reader = store.reader
        self._rng = rng
        self._contact = contact
        self._background: set[asyncio.Task[None]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, database: Path, rng: Random, contact: str | None) -> AsyncIterator["Engine"]:
        pool = WorkerPool()
        async with Store.open(database, pool.run) as store, aclosing(cls(store, pool, rng, contact)) as engine:
            yield engine

    async def aclose(self) -> None:
        while self._background:
            await asyncio.wait(self._background)
        self.pool.close()

    async def write(self, invocation: Invocation, action: Action, *, in_pool: bool = False) -> Reply:
        """Run an action and commit what it changed. Any error becomes the reply, and changes nothing."""
        try:
            async with self.write_locks[invocation.lock_key]:
                ctx, reply = await self._write_with_retries(invocation, action, in_pool)
            if ctx.before.id and not ctx.campaign.id:
                await self.run_in_background("erase a deleted campaign's history", self.store.sweep())
            await self._keep_draft(ctx, reply)
            await self._learn_parent(ctx)
            if ctx.forgets_caller:
                await self._forget(invocation.caller.id)
        except Exception as error:
            return refusals.failure(invocation.command, error)
        return reply

    async def read(self, invocation: Invocation, action: Action) -> Reply:
        """Run an action that changes nothing. It does not wait for writes."""
        try:
            async with self.read_locks[invocation.lock_key]:
                ctx = await self._make_read_context(invocation)
                try:
                    require_same_campaign(invocation, ctx.before)
                    reply = await ctx.run_action(action)
                except Refusal as refusal:
                    reply = refusals.refused(refusal, ctx)
            changes.finalize_reply(ctx, reply)
            await self._keep_draft(ctx, reply)
            await self._learn_parent(ctx)
        except Exception as error:
            return refusals.failure(invocation.command, error)
        if changes.has_new_name(ctx):
            self.run_in_background("save a display name", self._save_name(invocation, ctx.before))
        return reply

    async def query(
        self, invocation: Invocation, action: Callable[[Context], T | Awaitable[T]], *, nearby: bool = True
    ) -> T:
        """Like `read`, but return any value, and let errors through."""
        async with self.read_locks[invocation.lock_key]:
            ctx = await self._make_read_context(invocation, nearby)
            return await ctx.run_action(action)

    def run_in_background(self, what: str, work: Awaitable[object]) -> "asyncio.Task[None]":
        """Start work whose failure is only logged. It is finished before the engine closes."""

        async def run() -> None:
            try:
                await work
            except Exception as error:
                refusals.log_failure(f"The attempt to {what}", error)

        task = asyncio.create_task(run())
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    async def _write_with_retries(self, invocation: Invocation, action: Action, in_pool: bool) -> tuple[Context, Reply]:
        """Try the cached campaign first. If another process has written since, load it afresh and run again."""
        cached = self._reader.cached_at(invocation.place)
        for pause in RETRY_PAUSES:
            if pause:
                await asyncio.sleep(pause)
            campaign = cached or await self._reader.campaign_at(invocation.place, invocation.id)
            ctx = await self._make_context(invocation, campaign, in_pool)
            try:
                return ctx, await self._act_and_commit(ctx, action)
            except Conflict as conflict:
                log.debug("A write met another: %s", conflict)
                cached = None
        raise Refusal("Another program kept changing this campaign, so nothing changed. Try again in a moment.")

    async def _act_and_commit(self, ctx: Context, action: Action) -> Reply:
        loaded = ctx.before
        try:
            require_same_campaign(ctx.invocation, loaded)
            await self._require_unanswered(ctx)
            reply = await ctx.run_action(action)
            change = await ctx.run(changes.build_change, ctx, reply)
        except Refusal as refusal:
            reply, change = refusals.refused(refusal, ctx), None
        if change:
            await self.store.commit(change)
            self._announce(change)
        elif await self._reader.find_revision(ctx.place, ctx.invocation.id) != (loaded.id, loaded.revision):
            raise Conflict("the cache was stale")  # there was no commit to find that out
        return reply

    async def _require_unanswered(self, ctx: Context) -> None:
        asked_by, asked_at, command = ctx.invocation.asked_by, ctx.invocation.asked_at, ctx.invocation.command
        if asked_by not in (None, command) and await self._reader.history.done_since(ctx.before.id, asked_at, command):
            raise Refusal("That is answered already. /history has the result, and the command can do it again.")

    async def _keep_draft(self, ctx: Context, reply: Reply) -> None:
        if reply.draft:
            await self.store.messages.keep_long_reply(
                ctx.invocation.draft_id, ctx.before.id, ctx.caller.id, reply.draft
            )

    async def _learn_parent(self, ctx: Context) -> None:
        if ctx.place.parent and ctx.place.channel in ctx.campaign.places:
            await self.run_in_background("save a thread's parent", self.store.learn_parent(ctx.place))

    def _announce(self, change: CampaignChange) -> None:
        for listener in self.listeners:
            try:
                listener(change.before, change.after)
            except Exception:
                log.exception("A listener failed")

    async def _make_context(self, invocation: Invocation, campaign: Campaign, in_pool: bool = False) -> Context:
        ctx = Context(invocation, campaign, Roller(self._rng), self._reader, self.pool)
        ctx.contact, ctx.in_pool = self._contact, in_pool
        if not campaign.id and not ctx.is_outside_servers and not invocation.caller.always_gm:
            ctx.nearby = await self._reader.directory.in_server(invocation.place.server, invocation.caller.id)
        return ctx

    async def _make_read_context(self, invocation: Invocation, nearby: bool = True) -> Context:
        """Load this place's campaign, or where it has none, the caller's only one in the server."""
        ctx = await self._make_context(invocation, await self._reader.campaign_at(invocation.place))
        theirs = [listing for listing in ctx.nearby if invocation.caller.plays_in(listing) and listing.places]
        if nearby and len(theirs) == 1:
            ctx.use_campaign(await self._reader.campaign(theirs[0].id))
            ctx.visiting = True
        return ctx

    async def _save_name(self, invocation: Invocation, seen: Campaign) -> None:
        async with self.write_locks[seen.server]:
            before = await self._reader.campaign(seen.id)
            if invocation.caller.id in before.people:
                after = changes.with_caller(before, invocation.caller)
                change = CampaignChange.of_people(before, after, self._reader.size_of(before))
                with suppress(Conflict):  # another process has just deleted it
                    await self.store.commit(change)
                    self._announce(change)

    async def _forget(self, person: str) -> None:
        """Erase a person from each campaign in turn, under its own server's lock."""
        records = await self._reader.directory.records_of(person)
        try:
            for record in records:
                async with self.write_locks[record.server]:
                    campaign = await self._reader.campaign(record.campaign)
                    if campaign.id:
                        self._announce(await self.store.erase(campaign, person, secrets.randbits(ID_BITS)))
            if await self.store.drop_long_replies_of(person) or records:
                await self.store.remove_leftovers()
        except Exception as error:
            refusals.log_failure("/forgetme", error)
            raise Refusal("I could not finish erasing. Run /forgetme again, or tell the bot's host.") from error
