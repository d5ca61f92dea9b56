"""Writing a history entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.store import codec
from bot.store.codec import News
from bot.store.database import Batch
from rules.core.dice import Die
from rules.core.snapshot import Snapshot

LEADING_DICE = 8


@dataclass(frozen=True, slots=True)
class Subject:
    player: str | None
    shown: bool = True  # false for a foe that changed where the reply does not show it
    news: News | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    id: int
    number: int
    nonce: int
    person: str | None
    command: str
    at: float  # Unix time
    clock: int
    title: str
    secret: bool = False
    lines: Sequence[str] = ()
    dice: Sequence[Die] = ()
    subjects: Mapping[int, Subject] = field(default_factory=dict)
    before: Snapshot | None = None
    undoes: int | None = None


def record(campaign: int, entry: Entry) -> list[Batch]:
    formers = entry.before.characters if entry.before else {}
    lines = codec.encode(entry.lines)
    size = len(lines)
    subjects = []
    for id, subject in entry.subjects.items():
        news = codec.encode(subject.news) if subject.news else None
        former = codec.encode_former(formers[id]) if id in formers else None
        subjects.append((campaign, entry.number, id, subject.player, subject.shown, news, former))
        size += len(news or "") + len(former or "")
    heading = (entry.id, campaign, entry.number, entry.person, entry.command, int(entry.at), entry.clock, entry.secret)
    before = codec.encode_before(entry.before) if entry.before else None
    row = (
        *heading,
        entry.undoes,
        size,
        entry.title,
        before,
        codec.encode(entry.dice[:LEADING_DICE]),
        lines,
        int(entry.at % 1 * 1000),
        entry.nonce,
    )
    undone = [(entry.number, campaign, entry.undoes)] if entry.undoes else []
    return [
        ("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?)", [row]),
        ("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?)", subjects),
        ("UPDATE entries SET undone_by = ? WHERE campaign = ? AND number = ?", undone),
    ]
