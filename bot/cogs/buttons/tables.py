"""A table's name is too long for a custom id, so its buttons carry a fingerprint of its rows, and a row's position."""

import hashlib
from dataclasses import dataclass

from bot.engine.buttons import Button, FollowUpButton
from rules.core.character import Character
from rules.core.tables import Table


def fingerprint(name: str, table: Table) -> str:
    """Hash a table's name and words. Mending a row keeps it, and replacing the table does not."""
    words = [(str(row.totals), row.result, row.note) for row in table.every_row]
    return hashlib.sha256(repr((name, words)).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class RowButton(Button):
    table: str
    position: int


class MendRow(RowButton):
    verb = "row"
    opens_modal = True


class WhichKill(RowButton):
    """A menu of the undecided rows, as far as the one at its position."""

    verb = "deadly"


@dataclass(frozen=True)
class OfferToMarkDeadly(Button):
    verb = "mark"
    read_only = True

    table: str


class MarkDeadly(RowButton):
    """A menu of the rows from its position on."""

    verb = "marked"


class AlwaysKills(RowButton):
    verb = "always"


class NeverKills(RowButton):
    verb = "never"


class ItKills(RowButton, FollowUpButton):
    """Rules on one character's fate, and leaves the row undecided."""

    verb = "kills"

    def why_stale(self, character: Character) -> str | None:
        return f"{character.name} is dead already." if character.state == "dead" else None


@dataclass(frozen=True)
class ExplainRow(RowButton, FollowUpButton):
    """Gives a row its mechanics, and the wound that it has just dealt."""

    verb = "explain"
    opens_modal = True

    wound: int  # the effect's id


@dataclass(frozen=True)
class SetTableEnding(Button):
    verb = "ending"

    table: str
