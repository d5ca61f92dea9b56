"""Reading the record of who did what, which is also what undo works from."""

from dataclasses import dataclass
from sqlite3 import Row
from typing import Any

from pydantic_core import from_json, to_json

from bot.replies import markup
from bot.store import codec
from bot.store.codec import News
from bot.store.entries import LEADING_DICE
from bot.store.reader import ReadConnection
from rules.core.campaign import Campaign
from rules.core.dice import Die
from rules.core.snapshot import Snapshot
from rules.parsing.fields import adapter

_HEADING = f"""
e.number, e.person, e.command, e.at, e.clock, e.secret, e.undone_by, e.title,
(SELECT json_group_array(json(value)) FROM (SELECT value FROM json_each(e.dice) LIMIT {LEADING_DICE})) AS dice
"""
# Every query that shows entries uses this. A character who has since become a foe takes their past with them.
_VISIBLE = """
(:secrets OR NOT e.secret) AND NOT EXISTS (
    SELECT 1 FROM mentions m WHERE m.campaign = e.campaign AND m.number = e.number AND m.told
    AND :hidden != '[]' AND m.character IN (SELECT value FROM json_each(:hidden))
)
"""
_STANDS = "e.before IS NOT NULL AND e.undoes IS NULL AND e.undone_by IS NULL"
_EVERY_ENTRY = "entries e WHERE e.campaign = :campaign"
_ONE_CHARACTERS = """
mentions own INDEXED BY mentions_by_character CROSS JOIN entries e USING (campaign, number)
WHERE own.campaign = :campaign AND own.character = :character AND (:secrets OR own.told)
"""
MOST_NEWS = 5_000


@dataclass(frozen=True, slots=True)
class EntrySummary:
    """An entry without its reply or its undo data."""

    number: int
    person: str | None
    command: str
    at: int
    clock: int
    secret: bool
    undone: bool
    title: str
    dice: tuple[Die, ...]


@dataclass(frozen=True)
class HistoryView:
    """Whose eyes the history is read with: which foes are hidden, and whether secrets show."""

    campaign: Campaign
    secrets: bool

    def parameters(self, **more: Any) -> dict[str, Any]:
        hidden = to_json(list(self.campaign.hidden)).decode()
        return {"campaign": self.campaign.id, "secrets": self.secrets, "hidden": hidden, **more}


class History:
    def __init__(self, read_db: ReadConnection) -> None:
        self._read_db = read_db

    async def page(self, view: HistoryView, character: int, upto: int, skip: int, size: int) -> list[EntrySummary]:
        """List entries numbered `upto` or lower, newest first: one character's, or with 0, everyone's."""
        source, number = (_ONE_CHARACTERS, "own.number") if character else (_EVERY_ENTRY, "e.number")
        rows = await self._read_db.rows(
            f"SELECT {_HEADING} FROM {source} AND {number} <= :upto AND {_VISIBLE}"
            f" ORDER BY {number} DESC LIMIT :size OFFSET :skip",
            view.parameters(character=character, upto=upto, skip=skip, size=size),
        )
        return [_summary(row) for row in rows]

    async def entry(self, view: HistoryView, number: int) -> tuple[EntrySummary, list[str]] | None:
        """Load one entry, with the lines of its reply."""
        rows = await self._read_db.rows(
            f"SELECT {_HEADING}, e.lines FROM {_EVERY_ENTRY} AND e.number = :number AND {_VISIBLE}",
            view.parameters(number=number),
        )
        return (_summary(rows[0]), markup.as_seen(from_json(rows[0]["lines"]), by_a_gm=view.secrets)) if rows else None

    async def passed_over(self, view: HistoryView, number: int, most: int) -> list[EntrySummary]:
        """List the entries after this one that are neither undone nor undos, newest first."""
        rows = await self._read_db.rows(
            f"SELECT {_HEADING} FROM {_EVERY_ENTRY} AND e.number > :number AND e.undoes IS NULL"
            f" AND e.undone_by IS NULL AND {_VISIBLE} ORDER BY e.number DESC LIMIT :most",
            view.parameters(number=number, most=most),
        )
        return [_summary(row) for row in rows]

    async def sitting(self, view: HistoryView, upto: int, quiet: int) -> tuple[EntrySummary, EntrySummary] | None:
        """Find the first and last entries of the latest run up to `upto` with no gap of `quiet` seconds in it."""
        newest = await self.page(view, 0, upto, 0, 1)
        if not newest:
            return None
        (first,) = await self._read_db.rows(
            f"SELECT {_HEADING} FROM {_EVERY_ENTRY} AND e.number = ("
            f" SELECT number FROM (SELECT e.number, e.at, lead(e.at) OVER (ORDER BY e.number DESC) AS previous"
            f"  FROM {_EVERY_ENTRY} AND e.number <= :upto AND {_VISIBLE})"
            " WHERE previous IS NULL OR at - previous >= :quiet LIMIT 1)",
            view.parameters(upto=upto, quiet=quiet),
        )
        return _summary(first), newest[0]

    async def news(self, view: HistoryView, character: int, first: int, last: int) -> list[tuple[int, News]]:
        """List what the entries not undone did to one character, or with 0 to each, oldest first.

        Of an entry that is out of view it gives only a death or a return, since anyone can see those.
        """
        rows = await self._read_db.rows(
            f"SELECT own.character, own.news, {_VISIBLE}"
            " FROM mentions own CROSS JOIN entries e USING (campaign, number)"
            " WHERE own.campaign = :campaign AND own.number BETWEEN :first AND :last AND own.news IS NOT NULL"
            f" AND :character IN (0, own.character) AND {_STANDS}"
            " AND own.character NOT IN (SELECT value FROM json_each(:hidden))"
            f" ORDER BY own.number DESC LIMIT {MOST_NEWS}",
            view.parameters(character=character, first=first, last=last),
        )
        size = sum(len(row["news"]) for row in rows)
        return await self._read_db.decode(
            lambda: [(id, _news(text, shown)) for id, text, shown in reversed(rows)], size
        )

    async def newest_change(self, view: HistoryView, character: int) -> EntrySummary | None:
        """Find the newest entry in view that undo could take back."""
        source, number = _EVERY_ENTRY, "e.number"
        if character:
            source, number = f"{_ONE_CHARACTERS} AND own.former IS NOT NULL", "own.number"
        rows = await self._read_db.rows(
            f"SELECT {_HEADING} FROM {source} AND {_STANDS} AND {_VISIBLE} ORDER BY {number} DESC LIMIT 1",
            view.parameters(character=character),
        )
        return _summary(rows[0]) if rows else None

    async def undone_by(self, campaign: int, number: int) -> tuple[EntrySummary, EntrySummary] | None:
        """Find the entry that an undo took back, and that undo."""
        rows = await self._read_db.rows(
            f"SELECT {_HEADING} FROM {_EVERY_ENTRY} AND e.number IN"
            " (:number, (SELECT undoes FROM entries WHERE campaign = :campaign AND number = :number))"
            " ORDER BY e.number",
            {"campaign": campaign, "number": number},
        )
        return (_summary(rows[0]), _summary(rows[1])) if len(rows) == 2 else None

    async def snapshot(self, campaign: int, number: int) -> Snapshot:
        """Load the old values that an entry replaced."""
        rows = await self._read_db.rows(
            "SELECT NULL, before FROM entries WHERE campaign = :campaign AND number = :number AND before IS NOT NULL"
            " UNION ALL SELECT character, former FROM mentions"
            " WHERE campaign = :campaign AND number = :number AND former IS NOT NULL ORDER BY 1",
            {"campaign": campaign, "number": number},
        )
        if not rows:
            return Snapshot()
        (_, before), *formers = ((id, text) for id, text in rows)
        return await self._read_db.decode(
            lambda: codec.decode_snapshot(before, formers), sum(len(text) for _, text in rows)
        )

    async def is_built_on(self, campaign: int, number: int, before: Snapshot) -> bool:
        """Say whether a later change depends on what this entry changed. Every later one depends on the clock."""
        return await self._read_db.exists(
            f"SELECT 1 FROM {_EVERY_ENTRY} AND e.number > :number AND {_STANDS} AND (:everything OR EXISTS ("
            " SELECT 1 FROM mentions m WHERE m.campaign = e.campaign AND m.number = e.number"
            " AND m.former IS NOT NULL AND m.character IN (SELECT value FROM json_each(:characters))))",
            {
                "campaign": campaign,
                "number": number,
                "everything": before.clock is not None or bool(before.objects),
                "characters": to_json(list(before.characters)).decode(),
            },
        )

    async def has_moved_on(self, campaign: int, number: int, person: str) -> bool:
        """Say whether the person has made a later change, or the clock has since moved."""
        return await self._read_db.exists(
            f"SELECT 1 FROM {_EVERY_ENTRY} AND e.number > :number AND {_STANDS}"
            " AND (e.person = :person OR json_extract(e.before, '$.clock') IS NOT NULL)",
            {"campaign": campaign, "number": number, "person": person},
        )

    async def undone_since(self, campaign: int, revision: int, character: int) -> bool:
        """Say whether a change made to the character by `revision` has since been undone."""
        return await self._read_db.exists(
            "SELECT 1 FROM entries e INDEXED BY entries_undone CROSS JOIN mentions m USING (campaign, number)"
            " WHERE e.campaign = :campaign AND e.undone_by > :revision AND e.number <= :revision"
            " AND m.character = :character AND m.former IS NOT NULL",
            {"campaign": campaign, "revision": revision, "character": character},
        )

    async def changed_by_another(self, campaign: int, revision: int, character: int, effect: int, person: str) -> bool:
        """Say whether anyone but this person has changed an effect after `revision`, by an entry that stands."""
        return await self._read_db.exists(
            "SELECT 1 FROM mentions m INDEXED BY mentions_by_character CROSS JOIN entries e USING (campaign, number)"
            " WHERE m.campaign = :campaign AND m.character = :character AND m.number > :revision"
            f" AND e.person IS NOT :person AND {_STANDS}"
            " AND :effect IN (SELECT value FROM json_each(m.former, '$.came'))",
            {"campaign": campaign, "revision": revision, "character": character, "effect": effect, "person": person},
        )

    async def has_entry(self, campaign: int, number: int, nonce: int) -> bool:
        """Say whether an entry is here, and is not another that took its number after a backup was put back."""
        return await self._read_db.exists(
            "SELECT 1 FROM entries WHERE campaign = ? AND number = ? AND nonce = ?", [campaign, number, nonce]
        )

    async def done_since(self, campaign: int, revision: int, command: str) -> bool:
        """Say whether this very command has been recorded after `revision`, and not undone."""
        return await self._read_db.exists(
            f"SELECT 1 FROM {_EVERY_ENTRY} AND e.number > :revision AND e.command = :command AND e.undone_by IS NULL",
            {"campaign": campaign, "revision": revision, "command": command},
        )

    async def since_the_drop(self, campaign: int, character: int) -> list[tuple[int, str]]:
        """List the id and command of the entry in which a character last dropped, and of each roll at 0 HP since."""
        rows = await self._read_db.rows(
            "SELECT e.id, e.command, m.former = 'null' OR json_type(m.former, '$.values.drops') IS NOT NULL AS dropped"
            " FROM mentions m INDEXED BY mentions_by_character CROSS JOIN entries e USING (campaign, number)"
            " WHERE m.campaign = :campaign AND m.character = :character AND e.undone_by IS NULL AND e.undoes IS NULL"
            " AND (dropped OR instr(e.dice, 'death save') OR instr(e.dice, 'body check'))"
            " ORDER BY m.number DESC LIMIT 100",
            {"campaign": campaign, "character": character},
        )
        count = next((number for number, row in enumerate(rows, 1) if row["dropped"]), len(rows))
        return [(id, command) for id, command, _ in rows[:count]]

    async def latest_commands(self, campaign: int, start: str) -> list[str]:
        """List the commands that start so, and were not undone, among a campaign's last 500 entries."""
        rows = await self._read_db.rows(
            "SELECT command FROM (SELECT * FROM entries WHERE campaign = :campaign ORDER BY number DESC LIMIT 500)"
            " WHERE command LIKE :start || '%' AND undone_by IS NULL",
            {"campaign": campaign, "start": start},
        )
        return [row["command"] for row in rows]

    async def done_after(self, campaign: int, moment: float, command: str) -> bool:
        """Say whether a command that starts so was recorded after this Unix time, and not undone."""
        return await self._read_db.exists(
            "SELECT 1 FROM (SELECT * FROM entries WHERE campaign = :campaign ORDER BY number DESC LIMIT 20)"
            " WHERE at + milliseconds / 1000.0 > :moment AND command LIKE :command || '%' AND undone_by IS NULL",
            {"campaign": campaign, "moment": moment, "command": command},
        )

    async def newcomers(self, campaign: int, number: int) -> list[int]:
        """List the characters that an entry added, in the order that they came."""
        rows = await self._read_db.rows(
            "SELECT character FROM mentions WHERE campaign = ? AND number = ? AND former = 'null' ORDER BY character",
            [campaign, number],
        )
        return [id for (id,) in rows]

    async def subjects(self, campaign: int, number: int) -> dict[int, str | None]:
        """Map each character that an entry's reply speaks of to their player."""
        rows = await self._read_db.rows(
            "SELECT character, player FROM mentions WHERE campaign = ? AND number = ? AND told", [campaign, number]
        )
        return {row["character"]: row["player"] for row in rows}


def _news(text: str, is_visible: bool) -> News:
    news = adapter(News).validate_json(text)
    return news if is_visible else News(name=news.name, died=news.died, came_back=news.came_back)


def _summary(row: Row) -> EntrySummary:
    return EntrySummary(
        number=row["number"],
        person=row["person"],
        command=row["command"],
        at=row["at"],
        clock=row["clock"],
        secret=bool(row["secret"]),
        undone=row["undone_by"] is not None,
        title=row["title"],
        dice=tuple(Die(**die) for die in from_json(row["dice"])),
    )
