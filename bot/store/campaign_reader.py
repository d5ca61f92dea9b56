"""The read path: campaigns as last committed, with the most recently used kept in memory."""

from collections import OrderedDict
from dataclasses import dataclass, field

from bot.store import campaigns
from bot.store.directory import Directory
from bot.store.history import History
from bot.store.reader import ReadConnection
from bot.store.size import estimate_size
from rules.core.campaign import Campaign
from rules.games import DEFAULT_GAME

BYTES_IN_MEMORY = 32 << 20
PLACES_IN_MEMORY = 4096
NO_CAMPAIGN = Campaign.of(DEFAULT_GAME)

_LOCATE = """
SELECT
    (SELECT campaign FROM places WHERE server = :server AND channel = :channel),
    (SELECT campaign FROM places WHERE server = :server AND channel = :parent)
"""
_FIND_REVISION = f"""
WITH found (own, parents) AS ({_LOCATE}), here (id) AS (SELECT coalesce(own, parents, 0) FROM found)
SELECT id, (SELECT coalesce(max(number), 0) FROM entries WHERE campaign = here.id),
    EXISTS (SELECT 1 FROM entries WHERE entries.id = :command)
FROM here
"""


class AlreadyApplied(Exception):
    """Discord has delivered an interaction that is already in the history."""


UNNAMED = "Campaign"


@dataclass(frozen=True, slots=True)
class Place:
    server: str  # empty in a direct message, and wherever else the bot itself is absent
    channel: str
    parent: str | None = None  # a thread's channel or forum
    name: str = field(default=UNNAMED, compare=False)
    is_private: bool = field(default=False, compare=False)  # a private thread


class CampaignReader:
    """All that an action may know of the store. Nothing here can write."""

    def __init__(self, read_db: ReadConnection) -> None:
        self.history = History(read_db)
        self.directory = Directory(read_db)
        self._read_db = read_db
        self._campaigns: OrderedDict[int, tuple[Campaign, int]] = OrderedDict()
        self._bytes = 0
        self._places: dict[Place, int] = {}

    def cached_at(self, place: Place) -> Campaign | None:
        """Return a place's campaign from the cache alone. If it is stale, the commit will fail."""
        return self._cached(self._places.get(place, 0))

    def size_of(self, campaign: Campaign) -> int:
        """Return a campaign's estimated size in bytes."""
        return self._campaigns[campaign.id][1] if campaign.id in self._campaigns else estimate_size(campaign)

    async def campaign_at(self, place: Place, unless_applied: int = 0) -> Campaign:
        """Load a place's own campaign, else its parent's, else a blank one, as it stands in the file."""
        id, revision = await self.find_revision(place, unless_applied)
        return await self._at_least(id, revision) if id else NO_CAMPAIGN

    async def find_revision(self, place: Place, unless_applied: int = 0) -> tuple[int, int]:
        """Return the id and revision of a place's campaign, without loading it."""
        places = self._places  # replaced whenever a link changes, so that a late answer is not remembered
        asked = {"server": place.server, "channel": place.channel, "parent": place.parent, "command": unless_applied}
        ((id, revision, applied),) = await self._read_db.rows(_FIND_REVISION, asked)
        if applied:
            raise AlreadyApplied
        if len(places) >= PLACES_IN_MEMORY:
            places.clear()
        places[place] = id
        return id, revision

    async def campaign(self, id: int) -> Campaign:
        """Load a campaign by its id, or a blank one if it has been deleted."""
        rows = await self._read_db.rows(
            "SELECT (SELECT coalesce(max(number), 0) FROM entries WHERE campaign = :id)"
            " FROM campaigns WHERE id = :id AND NOT deleted",
            {"id": id},
        )
        return await self._at_least(id, rows[0][0]) if rows else NO_CAMPAIGN

    async def draft(self, id: int) -> str | None:
        rows = await self._read_db.rows("SELECT reply FROM long_replies WHERE id = ?", [id])
        return str(rows[0][0]) if rows else None

    def committed(self, before: Campaign, after: Campaign, size: int) -> None:
        if before.places != after.places:
            self._places = {}
        if after.id:
            self._remember(after, size)
        else:
            self._forget(before.id)

    async def _at_least(self, id: int, revision: int) -> Campaign:
        """Return the cached campaign if it has reached this revision, and otherwise load it."""
        known = self._cached(id)
        if known and known.revision >= revision:
            return known
        rows = await self._read_db.rows(campaigns.LOAD, {"id": id})
        if not rows:
            return NO_CAMPAIGN

        def decode() -> tuple[Campaign, int]:
            loaded = campaigns.decode(rows[0])
            return loaded, estimate_size(loaded)

        campaign, size = await self._read_db.decode(decode, campaigns.size_of(rows[0]))
        self._remember(campaign, size)
        return campaign

    def _cached(self, id: int) -> Campaign | None:
        if id not in self._campaigns:
            return None
        self._campaigns.move_to_end(id)
        return self._campaigns[id][0]

    def _remember(self, campaign: Campaign, size: int) -> None:
        known = self._cached(campaign.id)
        if known and known.revision > campaign.revision:
            return
        self._forget(campaign.id)
        self._campaigns[campaign.id] = campaign, size
        self._bytes += size
        while self._bytes > BYTES_IN_MEMORY and len(self._campaigns) > 1:
            self._forget(next(iter(self._campaigns)))

    def _forget(self, id: int) -> None:
        if id in self._campaigns:
            self._bytes -= self._campaigns.pop(id)[1]
