"""Removing every trace of a person or a campaign. History goes in batches, so that other writes pass between them."""

import logging
import re
import sqlite3
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

from aiosqlite import Connection
from pydantic_core import from_json, to_json

from bot.replies import markup
from bot.store import codec
from bot.store.database import BUSY_SECONDS, Batch
from bot.store.reader import ReadConnection
from bot.store.writer import WriteConnection
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.effects import Effect
from rules.core.text import any_of, key

log = logging.getLogger(__name__)

ERASED = "Erased at a player's request"
_SOMEONE = "someone"
REWRITTEN_AT_ONCE = 8 << 20  # every write waits for it
REWRITTEN_AT_A_STOP = 64 << 20
_BYTES_A_BATCH = 1 << 20
_ENTRIES_A_BATCH = 200

_IN_BATCH = "campaign = :campaign AND number BETWEEN :first AND :last"
_THEIRS = "character IN (SELECT value FROM json_each(:theirs))"
_SCRUB = (
    f"UPDATE entries SET title = :erased, lines = '[]', dice = iif(dice = '[]', dice, :unknown_dice)"
    f" WHERE campaign = :campaign AND number IN (SELECT number FROM mentions WHERE {_IN_BATCH} AND {_THEIRS})",
    # An entry that changed only their characters leaves nothing to undo. What it did to others can still be undone.
    f"UPDATE entries SET before = NULL WHERE {_IN_BATCH} AND before IS NOT NULL"
    " AND json_extract(before, '$.clock') IS NULL AND coalesce(json_extract(before, '$.objects'), '{}') = '{}'"
    " AND NOT EXISTS (SELECT 1 FROM mentions m WHERE m.campaign = :campaign AND m.number = entries.number"
    f"  AND former IS NOT NULL AND NOT {_THEIRS})",
    f"DELETE FROM mentions WHERE {_IN_BATCH} AND {_THEIRS}",
    "UPDATE mentions SET player = nullif(player, :person), former = replace(former, :as_player, '\"player\":null')"
    f" WHERE {_IN_BATCH} AND (player = :person OR instr(former, :as_player))",
    "UPDATE mentions SET former = json_remove(former, '$.sheet.player_name', '$.values.player_name')"
    f' WHERE {_IN_BATCH} AND instr(former, \'"player_name":"\') AND instr(former, \'"player":null\')',
    # A button's custom id may end in the id of the person that it is about.
    f"UPDATE entries SET command = 'sb:' WHERE {_IN_BATCH} AND command LIKE 'sb:%:' || :person",
    "UPDATE entries SET person = nullif(person, :person), lines = replace(lines, :in_lines, 'someone')"
    f" WHERE {_IN_BATCH} AND (person = :person OR instr(lines, :in_lines))",
)
_FOE_OR_CAUSE = re.compile(r'(?P<key>"(?:foe|cause)":)(?P<name>"(?:[^"\\]|\\.)*")')  # in undo data
_LAST_PLAYED_BY = """
WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < :last)
SELECT id FROM ids WHERE :person = (
    SELECT iif(instr(former, '"role":"foe"'), NULL, player) FROM mentions INDEXED BY mentions_by_character
    WHERE campaign = :campaign AND character = id ORDER BY number DESC LIMIT 1
)
"""
_FORMER_NAMES = """
SELECT DISTINCT character, coalesce(json_extract(former, '$.values.name'), json_extract(former, '$.sheet.name')) AS name
FROM mentions INDEXED BY mentions_by_character WHERE campaign = :campaign AND name NOT NULL
"""


async def characters_of(read_db: ReadConnection, campaign: Campaign, person: str) -> list[int]:
    """List the characters that a person plays, or was the last to play before they were deleted. A foe is the GM's."""
    asked = {"campaign": campaign.id, "person": person, "last": campaign.last_character_id}
    deleted = [id for (id,) in await read_db.rows(_LAST_PLAYED_BY, asked) if id not in campaign.characters]
    return [*deleted, *(id for id, each in campaign.characters.items() if each.player == person and each.role != "foe")]


async def names_of(read_db: ReadConnection, campaign: Campaign, theirs: list[int]) -> tuple[set[str], set[str]]:
    """List every name that only these characters have had, and every name that the others have."""
    had = [tuple(row) for row in await read_db.rows(_FORMER_NAMES, {"campaign": campaign.id})]
    had += [(id, each.name) for id, each in campaign.characters.items()]
    others = {name for id, name in had if id not in theirs}
    return {name for id, name in had if id in theirs} - others, others


def without_names(character: Character, names: set[str]) -> Character:
    """Put `someone` where a sheet has one of these names for a foe or a cause."""
    keys = set(map(key, names))

    def scrubbed(text: str) -> str:
        return _SOMEONE if key(text) in keys else text

    def of_an_effect(effect: Effect) -> Effect:
        return replace(effect, foe=effect.foe and scrubbed(effect.foe), cause=effect.cause and scrubbed(effect.cause))

    character = character.with_each_effect(of_an_effect)
    if (blow := character.last_blow) and blow.cause:
        blow = replace(blow, foe=blow.foe and scrubbed(blow.foe), cause=scrubbed(blow.cause))
        character = replace(character, last_blow=blow)
    if fallen := character.downfall:
        fallen = replace(fallen, foe=fallen.foe and scrubbed(fallen.foe), cause=scrubbed(fallen.cause))
    return character if fallen == character.downfall else replace(character, downfall=fallen)


async def scrub_names(
    read_db: ReadConnection,
    writer: WriteConnection,
    campaign: Campaign,
    theirs: list[int],
    names: set[str],
    others: set[str],
) -> None:
    """Put `someone` for these characters' names in entries that are about others, as where one is named as a foe."""
    asked = {"campaign": campaign.id, "theirs": to_json(theirs).decode()}
    our_words = {score.title for score in campaign.game.scores.values()}
    in_prose = {name for name in names - our_words if not name.isdecimal()}
    any_name = re.compile(rf"(?<!\w){any_of(names | others)}(?!\w)")  # so that Peasant leaves Peasant 2 alone

    def scrubbed(text: str) -> str:
        return any_name.sub(lambda found: _SOMEONE if found[0] in in_prose else found[0], text)

    def changed(rows: list[sqlite3.Row]) -> list[tuple[str, str, int]]:
        new = [(scrubbed(title), codec.encode(list(map(scrubbed, from_json(lines)))), id) for title, lines, id in rows]
        return [each for each, old in zip(new, rows, strict=True) if each != tuple(old)]

    of_others = f"number NOT IN (SELECT number FROM mentions WHERE {_IN_BATCH} AND {_THEIRS})"
    async for first, last in _batches(read_db, campaign.id):
        batch = {**asked, "first": first, "last": last}
        rows = await read_db.rows(f"SELECT title, lines, id FROM entries WHERE {_IN_BATCH} AND {of_others}", batch)
        updates = await read_db.decode(partial(changed, rows), _BYTES_A_BATCH)
        query = f"SELECT former, campaign, number, character FROM mentions WHERE {_IN_BATCH} AND former NOT NULL"
        mentions = await read_db.rows(query, batch)
        formers = await read_db.decode(partial(_undo_data_without, names, mentions), _BYTES_A_BATCH)
        await writer.write(
            [
                ("UPDATE entries SET title = ?, lines = ? WHERE id = ?", updates),
                ("UPDATE mentions SET former = ? WHERE campaign = ? AND number = ? AND character = ?", formers),
            ]
        )


def _undo_data_without(names: set[str], mentions: list[sqlite3.Row]) -> list[tuple[str, int, int, int]]:
    """Return the mentions that had one of these names for a foe or a cause, with `someone` in its place."""
    keys = set(map(key, names))

    def scrubbed(found: re.Match[str]) -> str:
        return f'{found["key"]}"{_SOMEONE}"' if key(from_json(found["name"])) in keys else found[0]

    return [
        (new, campaign, number, character)
        for former, campaign, number, character in mentions
        if (new := _FOE_OR_CAUSE.sub(scrubbed, former)) != former
    ]


async def scrub_history(
    read_db: ReadConnection, writer: WriteConnection, campaign: int, person: str, theirs: list[int]
) -> None:
    """Erase a person from history. It is safe to repeat, so an erasure cut short is finished by asking again."""
    values = {
        "campaign": campaign,
        "person": person,
        "theirs": to_json(theirs).decode(),
        "erased": ERASED,
        "unknown_dice": '[{"sides":0,"face":0}]',  # that dice were rolled still decides who may undo it
        "as_player": f'"player":{to_json(person).decode()}',
        "in_lines": to_json(markup.person(person)).decode()[1:-1],
    }
    async for first, last in _batches(read_db, campaign):
        await writer.write([(statement, [{**values, "first": first, "last": last}]) for statement in _SCRUB])


def deletion(campaign: int) -> list[Batch]:
    """List the statements that delete all of a campaign but its history, which `sweep` takes."""
    tables = ("places", "people", "sheets", "objects", "house_tables", "boards")
    return [
        *((f"DELETE FROM {table} WHERE campaign = ?", [(campaign,)]) for table in tables),
        ("UPDATE campaigns SET deleted = 1, name = '', founder = NULL WHERE id = ?", [(campaign,)]),
    ]


async def sweep(read_db: ReadConnection, writer: WriteConnection, campaign: int) -> None:
    await drop_long_replies(read_db, writer, "campaign", campaign)
    async for first, last in _batches(read_db, campaign):
        batch = [{"campaign": campaign, "first": first, "last": last}]
        await writer.write([(f"DELETE FROM {table} WHERE {_IN_BATCH}", batch) for table in ("mentions", "entries")])
    await writer.write([("DELETE FROM campaigns WHERE id = ? AND deleted", [(campaign,)])])


async def drop_long_replies(read_db: ReadConnection, writer: WriteConnection, column: str, value: int | str) -> int:
    """Delete saved pages one reply at a time, since each can be megabytes."""
    rows = await read_db.rows(f"SELECT id FROM long_replies WHERE {column} = ?", [value])
    for (id,) in rows:
        await writer.write([("DELETE FROM long_replies WHERE id = ?", [(id,)])])
    return len(rows)


async def _batches(read_db: ReadConnection, campaign: int) -> AsyncIterator[tuple[int, int]]:
    query = "SELECT number, size FROM entries WHERE campaign = ? AND number > ? ORDER BY number LIMIT ?"
    last = 0
    while rows := await read_db.rows(query, [campaign, last, _ENTRIES_A_BATCH]):
        total = 0
        for last, size in rows:  # noqa: B007
            total += size
            if total >= _BYTES_A_BATCH:
                break
        yield rows[0]["number"], last


async def remove_leftovers(db: Connection, most_bytes: int) -> bool:
    """Rewrite the file, since old copies of deleted rows stay in the log and in pages that they moved from.

    Return False if the file is larger than `most_bytes`, and so was not rewritten.
    """
    try:
        ((size,),) = await db.execute_fetchall("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if size <= most_bytes:
            await db.execute("VACUUM")
        await db.execute("PRAGMA busy_timeout = 200")  # a backup may read for far longer than writes can wait
        try:
            ((busy, *_),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
    except sqlite3.OperationalError as error:
        log.warning("Fragments of erased data may stay in the database's files for now: %s", error)
        return False
    return bool(size <= most_bytes and not busy)
