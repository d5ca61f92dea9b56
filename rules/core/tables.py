"""A table, as a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.core.dice import Amount
from rules.core.refusal import Question
from rules.core.text import key, quoted

BLOW = "blow"  # the topic of the question that asks for a type of damage


@dataclass(frozen=True, slots=True)
class Totals:
    """The totals that a row covers."""

    low: int
    high: int
    or_less: bool = False
    or_more: bool = False

    def __str__(self) -> str:
        if self.or_less:
            return f"{self.high} or less"
        if self.or_more:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


@dataclass(frozen=True, slots=True)
class TableDice:
    """What is rolled on a table: `2d6`, `d66` or `1d6 + excess`."""

    amount: Amount = field(default_factory=Amount)
    digits: int = 0  # d6s read as the digits of one number
    terms: tuple[tuple[int, str], ...] = ()  # a sign, and something known of the victim

    def __str__(self) -> str:
        pieces = []
        if self.digits:
            pieces.append("d" + "6" * self.digits)
        if self.amount != Amount():
            written = str(self.amount)
            pieces.append(f"- {written[1:]}" if written.startswith("-") else f"+ {written}")
        pieces += [f"{'+' if sign > 0 else '-'} {name}" for sign, name in self.terms]
        return " ".join(pieces).removeprefix("+ ")


@dataclass(frozen=True, kw_only=True, slots=True)
class Outcome:
    """One effect that a row gives. Its change and ending are kept as the GM wrote them."""

    change: str | None = None
    until: str | None = None
    cure: str | None = None
    label: str | None = None
    per_count: bool = False


@dataclass(frozen=True, kw_only=True, slots=True)
class Row:
    totals: Totals
    result: str | None = None
    note: str | None = None
    part: str | None = None
    side: Literal["left", "right"] | None = None
    outcome: Outcome = Outcome()
    also: tuple[Outcome, ...] = ()
    gain: tuple[str, ...] = ()
    count: str | None = None
    unit: str | None = None
    units: str | None = None
    then: tuple[str, ...] = ()
    again: str | None = None
    never_kills: bool = False  # the GM has ruled so, whatever its words say
    only_words: bool = False  # the GM has said that it changes nothing
    no_wound: bool = False  # with no change of its own, it leaves nothing at all

    @property
    def is_unexplained(self) -> bool:
        """It has words and no mechanics, and the GM has yet to say what it does."""
        has_mechanics = self.outcome.change or self.also or self.gain or self.then or self.again
        return not (has_mechanics or self.only_words or self.no_wound)

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        says_nothing = self.outcome == Outcome(per_count=self.outcome.per_count)
        return self.also if says_nothing else (self.outcome, *self.also)

    @property
    def caption(self) -> str:
        """How a refusal names this row."""
        return quoted(f"{self.totals} {self.result or ''}")


Rows = tuple[Row, ...]


@dataclass(frozen=True, kw_only=True, slots=True)
class RowSet:
    """The rows for some types of damage."""

    types: tuple[str, ...]
    rows: Rows
    stated_dice: TableDice | None = None  # where they are not the table's


@dataclass(frozen=True, kw_only=True, slots=True)
class Table:
    rows: Rows  # the general set, which a table with sets by type may lack
    title: str | None = None
    lasting: bool = True  # false for a table that only names a result
    never_kills: bool = False  # so its changes leave at least 1 of each score
    renews: bool = False  # the same wound again takes the place of the one that is held
    stated_dice: TableDice | None = None
    until: str | None = None  # for rows that give none
    tables: Mapping[str, Rows] = field(default_factory=dict)
    sets: tuple[RowSet, ...] = ()

    @property
    def dice(self) -> TableDice:
        return self.stated_dice or one_die_for(self.rows)

    @property
    def every_row(self) -> list[Row]:
        return [row for rows in (self.rows, *self.tables.values(), *(each.rows for each in self.sets)) for row in rows]

    @property
    def by_types(self) -> dict[tuple[str, ...], "Table"]:
        """Give each set as a table of its own, under its types. The general set has none, and comes first."""
        plain = replace(self, sets=())
        typed = {
            each.types: replace(plain, rows=each.rows, stated_dice=each.stated_dice or self.stated_dice)
            for each in self.sets
        }
        return {(): plain, **typed} if self.rows else typed

    def for_type(self, damage_type: str | None) -> "Table":
        """Return the set for a type of damage, else the general one. With neither, ask."""
        sets = self.by_types
        found = next((table for types, table in sets.items() if damage_type in types), sets.get(()))
        if found is None:
            choices = sorted(each.capitalize() for types in sets for each in types)
            lacks = f"no rows for {damage_type} damage" if damage_type else "rows for each type of damage"
            raise Question(
                "What kind of blow?", f"The table has {lacks}. Nothing is rolled yet.", BLOW, choices, in_menu=True
            )
        return found

    def sub_table(self, name: str) -> Rows:
        """Return a sub-table's rows, or none if there is no such table."""
        return next((rows for known, rows in self.tables.items() if key(known) == key(name)), ())


def one_die_for(rows: Rows) -> TableDice:
    """Return the die of rows that state none: their highest number."""
    return TableDice(Amount.dice(1, rows[-1].totals.high))


def row_at(rows: Rows, total: int) -> Row:
    """Find a total's row. One past either end takes that end's row, and one in a gap of a d66 the row below."""
    for row in reversed(rows):
        if row.totals.low <= total:
            return row
    return rows[0]
