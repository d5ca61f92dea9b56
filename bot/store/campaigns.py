"""A campaign as rows: reading one whole, and writing only what changed."""

from sqlite3 import Row

from pydantic_core import from_json

from bot.store import codec
from bot.store.database import Batch
from bot.store.faults import StoreError
from rules.core.campaign import Campaign, Member, Settings
from rules.core.game import tracking_hp
from rules.core.objects import Breakable
from rules.core.snapshot import replaced
from rules.core.tables import Table
from rules.games import GAMES, game_of, named_scores
from rules.parsing.fields import adapter

# One statement, so that it sees one moment. The documents are JSON already, and are only joined.
LOAD = """
SELECT *,
    (SELECT coalesce(max(number), 0) FROM entries WHERE campaign = :id) AS revision,
    coalesce((SELECT nonce FROM entries WHERE campaign = :id ORDER BY number DESC LIMIT 1), 0) AS nonce,
    (SELECT json_group_array(channel) FROM places WHERE campaign = :id) AS places,
    (SELECT json_group_array(json_array(person, is_gm, name, took_part)) FROM people WHERE campaign = :id) AS people,
    (SELECT json_group_array(json_array(name, material, hp, max_hp)) FROM objects WHERE campaign = :id) AS objects,
    (SELECT CAST(group_concat(json_quote(name) || ':' || definition) AS BLOB)
        FROM house_tables WHERE campaign = :id) AS tables,
    (SELECT CAST(group_concat('"' || character || '":' || document) AS BLOB)
        FROM sheets WHERE campaign = :id) AS sheets,
    (SELECT CAST(group_concat('"' || character || '":' || document) AS BLOB)
        FROM wounds WHERE campaign = :id) AS wounds
FROM campaigns WHERE id = :id AND NOT deleted
"""
_PUT_CAMPAIGN = """
INSERT INTO campaigns (id, server, name, ruleset, scores, clock, settings, founder, last_character_id, fight_began)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    name = excluded.name, ruleset = excluded.ruleset, scores = excluded.scores, clock = excluded.clock,
    settings = excluded.settings, founder = excluded.founder, last_character_id = excluded.last_character_id,
    fight_began = excluded.fight_began
"""
_PUT_SHEET = "INSERT INTO sheets VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET document = excluded.document"
_PUT_WOUNDS = "INSERT INTO wounds VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET document = excluded.document"


def size_of(row: Row) -> int:
    return sum(len(row[column] or b"") for column in ("tables", "sheets", "wounds"))


def decode(row: Row) -> Campaign:
    if row["ruleset"] not in GAMES:
        raise StoreError(f"a campaign plays {row['ruleset']}, and there is no rules/games/{row['ruleset']}.toml")
    settings = adapter(Settings).validate_json(row["settings"])
    game = tracking_hp(game_of(row["ruleset"], from_json(row["scores"])), settings.track_hp)
    tables, sheets, wounds = (from_json(b"{%b}" % (row[column] or b"")) for column in ("tables", "sheets", "wounds"))
    people = from_json(row["people"])
    return Campaign(
        id=row["id"],
        server=row["server"],
        name=row["name"],
        game=game,
        clock=row["clock"],
        fight_began=row["fight_began"],
        settings=settings,
        characters={
            int(id): codec.decode_character(int(id), game, sheets[id], wounds.get(id, []))
            for id in sorted(sheets, key=int)
        },
        last_character_id=row["last_character_id"],
        objects={
            name: Breakable(name=name, material=material, hp=hp, max_hp=max_hp)
            for name, material, hp, max_hp in from_json(row["objects"])
        },
        tables={name: adapter(Table).validate_python(document) for name, document in tables.items()},
        places=frozenset(from_json(row["places"])),
        founder=row["founder"],
        gms=frozenset(person for person, is_gm, _, _ in people if is_gm),
        people={person: Member(name, bool(took_part)) for person, _, name, took_part in people},
        revision=row["revision"],
        nonce=row["nonce"],
    )


def changes(before: Campaign, after: Campaign) -> list[Batch]:
    """List the statements that take a campaign from one value to the next."""
    return [*_heading(before, after), *people(before, after), *_belongings(before, after), *_characters(before, after)]


def _heading(before: Campaign, after: Campaign) -> list[Batch]:
    def facts(c: Campaign) -> tuple[object, ...]:
        return c.id, c.name, c.game, c.clock, c.settings, c.founder, c.last_character_id, c.fight_began

    batches: list[Batch] = []
    if facts(before) != facts(after):
        game = (after.game.name, codec.encode(named_scores(after.game)))
        rest = (after.clock, codec.encode(after.settings), after.founder, after.last_character_id, after.fight_began)
        batches.append((_PUT_CAMPAIGN, [(after.id, after.server, after.name, *game, *rest)]))
    if before.places != after.places:
        gone = [(after.id, at) for at in before.places - after.places]
        new = [(after.server, at, after.id) for at in after.places - before.places]
        batches.append(("DELETE FROM places WHERE campaign = ? AND channel = ?", gone))
        batches.append(("INSERT INTO places (server, channel, campaign) VALUES (?, ?, ?)", new))
    return batches


def people(before: Campaign, after: Campaign) -> list[Batch]:
    changed = {*replaced(before.people, after.people), *(before.gms ^ after.gms)}
    gone = [(after.id, person) for person in changed if person not in after.people]
    kept = [
        (after.id, person, person in after.gms, after.people[person].name, after.people[person].took_part)
        for person in changed
        if person in after.people
    ]
    return [
        ("DELETE FROM people WHERE campaign = ? AND person = ?", gone),
        ("INSERT OR REPLACE INTO people VALUES (?, ?, ?, ?, ?)", kept),
    ]


def _belongings(before: Campaign, after: Campaign) -> list[Batch]:
    batches: list[Batch] = []
    if before.objects != after.objects:
        objects = [(after.id, each.name, each.material, each.hp, each.max_hp) for each in after.objects.values()]
        batches.append(("DELETE FROM objects WHERE campaign = ?", [(after.id,)]))
        batches.append(("INSERT INTO objects VALUES (?, ?, ?, ?, ?)", objects))
    names = replaced(before.tables, after.tables)
    if names:
        tables = [(after.id, name, codec.encode(after.tables[name])) for name in names if name in after.tables]
        batches.append(("DELETE FROM house_tables WHERE campaign = ? AND name = ?", [(after.id, n) for n in names]))
        batches.append(("INSERT INTO house_tables VALUES (?, ?, ?)", tables))
    return batches


def _characters(before: Campaign, after: Campaign) -> list[Batch]:
    gone, sheets, wounds = [], [], []
    for id, old in replaced(before.characters, after.characters).items():
        new = after.characters.get(id)
        if new is None:
            gone.append((after.id, id))
            continue
        sheets.append((after.id, id, codec.encode_sheet(new)))
        if new.effects != (old.effects if old else ()):
            wounds.append((after.id, id, codec.encode(new.effects)))
    return [
        ("DELETE FROM sheets WHERE campaign = ? AND character = ?", gone),
        (_PUT_SHEET, sheets),
        (_PUT_WOUNDS, wounds),
    ]
