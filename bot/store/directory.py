"""Finding campaigns by server or by person, without loading them."""

from dataclasses import dataclass

from pydantic_core import from_json

from bot.store.reader import ReadConnection

_LISTING = """
SELECT id, campaigns.name, json_extract(settings, '$.gm_role') AS gm_role,
    (SELECT json_group_array(channel) FROM places WHERE campaign = id) AS places,
    (SELECT json_group_array(json_array(channel, parent)) FROM places WHERE campaign = id AND NOT is_private) AS public,
    EXISTS (SELECT 1 FROM people WHERE campaign = id AND is_gm) AS has_named_gm,
    coalesce(is_gm, 0) AS is_gm, coalesce(took_part, 0) AS took_part, people.name IS NOT NULL AS seen
FROM campaigns LEFT JOIN people ON campaign = id AND person = :person
WHERE server = :server AND NOT deleted ORDER BY id
"""
_RECORDS = """
SELECT id, server, campaigns.name, is_gm, took_part, people.name IS NOT NULL AS seen,
    (SELECT json_group_array(json_array(character, json_extract(document, '$.name'), json_extract(document, '$.state')))
     FROM sheets WHERE sheets.campaign = id AND json_extract(document, '$.player') = :person
        AND json_extract(document, '$.role') IS NOT 'foe') AS characters
FROM people JOIN campaigns ON id = campaign WHERE person = :person AND id > :after ORDER BY id LIMIT :size
"""
_RECORDS_AT_ONCE = 20  # each reads every sheet of its campaign


@dataclass(frozen=True)
class CampaignListing:
    """A campaign in a server, and where one person stands in it."""

    id: int
    name: str
    places: list[str]
    public_places: dict[str, str | None]  # all but private threads, each with its parent if it has one
    gm_role: str | None
    has_gm: bool
    is_named_gm: bool
    is_member: bool


@dataclass(frozen=True)
class Played:
    id: int
    name: str
    state: str


@dataclass(frozen=True)
class PersonRecord:
    """What one campaign holds of one person."""

    campaign: int
    server: str
    name: str
    is_gm: bool
    took_part: bool
    seen: bool  # by Discord, and not only as an id in somebody's file
    characters: list[Played]


class Directory:
    def __init__(self, read_db: ReadConnection) -> None:
        self._read_db = read_db

    async def every_id(self) -> list[int]:
        return [id for (id,) in await self._read_db.rows("SELECT id FROM campaigns WHERE NOT deleted")]

    async def in_server(self, server: str, person: str) -> list[CampaignListing]:
        return [
            CampaignListing(
                id=row["id"],
                name=row["name"],
                places=from_json(row["places"]),
                public_places=dict(from_json(row["public"])),
                gm_role=row["gm_role"],
                has_gm=bool(row["has_named_gm"] or row["gm_role"]),
                is_named_gm=bool(row["is_gm"]),
                is_member=bool(row["took_part"] or row["seen"]),
            )
            for row in await self._read_db.rows(_LISTING, {"server": server, "person": person})
        ]

    async def records_of(self, person: str) -> list[PersonRecord]:
        records: list[PersonRecord] = []
        while True:
            after = records[-1].campaign if records else -1
            rows = await self._read_db.rows(_RECORDS, {"person": person, "after": after, "size": _RECORDS_AT_ONCE})
            for id, server, name, is_gm, took_part, seen, characters in rows:
                played = [Played(*each) for each in sorted(from_json(characters))]
                flags = bool(is_gm), bool(took_part), bool(seen or took_part)
                records.append(PersonRecord(id, server, name, *flags, played))
            if len(rows) < _RECORDS_AT_ONCE:
                return records
