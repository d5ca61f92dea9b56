"""A table as it is written in a file. Built-in tables, house tables and exports all pass these checks."""

from collections import Counter
from dataclasses import asdict, fields
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rules.core import limits
from rules.core.changes import AttackOnFoe
from rules.core.defenses import DAMAGE_TYPES
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.tables import Outcome, Row, Rows, RowSet, Table
from rules.core.text import clean, fold, key, listed, quoted
from rules.parsing.amounts import parse_amount
from rules.parsing.changes import has_own_words, parse_changes, require_a_part_to_lose
from rules.parsing.cures import tidy_cures
from rules.parsing.defenses import parse_damage_type
from rules.parsing.durations import parse_until
from rules.parsing.fields import Label, Name, Note
from rules.parsing.table_dice import parse_table_dice, parse_totals
from rules.tables.odds import require_covered

_MOST_PER_ROW = 5


def _tidy_totals(text: str) -> str:
    return str(parse_totals(text))


def _tidy_dice(text: str) -> str:
    amount = parse_amount(text, limits.WRITTEN_OUT_AMOUNT_TEXT)
    if amount.lowest < 0 or amount.highest > limits.SCORE:
        raise Refusal(f"{quoted(text)} must come to between 0 and {limits.SCORE:,}.")
    return str(amount)


def tidy_change(text: str) -> str:
    parse_changes(text, None, "table")
    return clean(text) if has_own_words(text) else fold(text)


def _tidy_gain(text: str) -> str:
    changes = parse_changes(text, None, "table")
    if len(changes) > 1 or changes[0].amount is None or isinstance(changes[0].change, AttackOnFoe):
        raise Refusal(f"{quoted(text)} is not a gain. Write a score and a signed amount, like luck +1.")
    return fold(text)


def tidy_until(text: str) -> str:
    until = parse_until(text)
    return until if isinstance(until, str) else fold(text[: limits.LABEL])


def _one_or_many(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _with_commas(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list) else value


_Dice = Annotated[str, AfterValidator(_tidy_dice)]
_Until = Annotated[str, AfterValidator(tidy_until)]
_WITHIN_A_ROWS_LIMIT = Field(max_length=_MOST_PER_ROW, fail_fast=True)


class _Written(BaseModel):
    """Something a GM wrote: keys in any case, and a misspelt key is an error rather than a lost rule."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _ignore_case_and_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if len(data) > 2 * len(cls.model_fields):
            raise Refusal("It has more keys than a table knows.")
        return {name.strip().lower(): value for name, value in data.items() if value != ""}


class WrittenOutcome(_Written):
    change: Annotated[str, AfterValidator(tidy_change)] | None = None
    until: _Until | None = None
    cure: Annotated[str, BeforeValidator(_with_commas), AfterValidator(tidy_cures)] | None = None
    label: Label | None = None
    per_count: bool = False

    def outcome(self) -> Outcome:
        return Outcome(**{each.name: getattr(self, each.name) for each in fields(Outcome)})


class WrittenRow(WrittenOutcome):
    roll: Annotated[str, AfterValidator(_tidy_totals)]
    result: Label | None = None
    note: Note | None = None
    part: Name | None = None
    side: Annotated[Literal["left", "right"], BeforeValidator(lambda side: clean(str(side)).lower())] | None = None
    also: Annotated[tuple[WrittenOutcome, ...], _WITHIN_A_ROWS_LIMIT] = ()
    gain: Annotated[
        tuple[Annotated[str, AfterValidator(_tidy_gain)], ...], _WITHIN_A_ROWS_LIMIT, BeforeValidator(_one_or_many)
    ] = ()
    count: _Dice | None = None
    unit: Name | None = None
    units: Name | None = None
    then: Annotated[tuple[Name, ...], _WITHIN_A_ROWS_LIMIT, BeforeValidator(_one_or_many)] = ()
    again: _Dice | None = None
    never_kills: bool = False
    only_words: bool = False
    no_wound: bool = False

    @model_validator(mode="after")
    def _has_its_count(self) -> Self:
        if not self.count and (self.per_count or any(outcome.per_count for outcome in self.also)):
            raise Refusal("per_count needs a count to multiply by.")
        return self

    def row(self) -> Row:
        return Row(
            totals=parse_totals(self.roll),
            outcome=self.outcome(),
            also=tuple(each.outcome() for each in self.also),
            **{name: getattr(self, name) for name in _SAME_IN_BOTH},
        )


_SAME_IN_BOTH = (
    "result",
    "note",
    "part",
    "side",
    "gain",
    "count",
    "unit",
    "units",
    "then",
    "again",
    "never_kills",
    "only_words",
    "no_wound",
)
_WrittenRows = Annotated[tuple[WrittenRow, ...], Field(min_length=1, fail_fast=True)]


class WrittenSet(_Written):
    types: Annotated[
        tuple[Annotated[str, AfterValidator(lambda word: parse_damage_type(fold(word[: limits.NAME])))], ...],
        Field(min_length=1, max_length=len(DAMAGE_TYPES)),
        BeforeValidator(_one_or_many),
    ]
    dice: str | None = None
    rows: _WrittenRows

    def row_set(self, game: Game | None) -> RowSet:
        dice = parse_table_dice(self.dice, game) if self.dice else None
        return RowSet(types=self.types, rows=_in_order(self.rows), stated_dice=dice)


class WrittenTable(_Written):
    title: Label | None = None
    lasting: bool = True
    dice: str | None = None
    until: _Until | None = None
    never_kills: bool = False
    renews: bool = False
    rows: Annotated[tuple[WrittenRow, ...], Field(fail_fast=True)] = ()
    tables: dict[Name, _WrittenRows] = {}
    sets: Annotated[tuple[WrittenSet, ...], Field(max_length=len(DAMAGE_TYPES), fail_fast=True)] = ()

    @model_validator(mode="before")
    @classmethod
    def _is_small(cls, data: Any) -> Any:
        # Counted before any row is read, so that a huge table is refused quickly.
        if isinstance(data, dict):
            count, in_sets = 0, []
            for name, value in data.items():
                if name.strip().lower() == "sets" and isinstance(value, list):
                    lists = [each for written in value if isinstance(written, dict) for each in written.values()]
                    in_sets = [
                        len(each) for each in lists if isinstance(each, list) and each and isinstance(each[0], dict)
                    ]
                elif isinstance(value, dict):
                    count += sum(max(1, len(rows)) if isinstance(rows, list) else 1 for rows in value.values())
                elif isinstance(value, list):
                    count += len(value)
            require_few_rows(count, *in_sets)
        return data

    def table(self, game: Game | None = None) -> Table:
        """Build the table. With a game, every score and condition must mean something in it."""
        if len({key(name) for name in self.tables}) < len(self.tables):
            raise Refusal("Two sub-tables have the same name. Rename one.")
        table = Table(
            title=self.title,
            lasting=self.lasting,
            never_kills=self.never_kills,
            renews=self.renews,
            sets=tuple(each.row_set(game) for each in self.sets),
            stated_dice=parse_table_dice(self.dice, game) if self.dice else None,
            until=self.until,
            rows=_in_order(self.rows),
            tables={name: _in_order(rows) for name, rows in self.tables.items()},
        )
        _require_sound_sets(table)
        for name, rows in table.tables.items():
            if rows[0].totals.low != 1:
                raise Refusal(f"The sub-table {quoted(name)} must start at 1, since it rolls its highest number.")
            require_covered(rows, None)
        _require_whole(table)
        if game:
            require_known_words(table, game)
        return table


def _in_order(rows: tuple[WrittenRow, ...]) -> Rows:
    return tuple(sorted((written.row() for written in rows), key=lambda row: row.totals.low))


def _require_sound_sets(table: Table) -> None:
    if not (table.rows or table.sets):
        raise Refusal("The table has no rows. Start from the file that /table show attaches.")
    for damage_type, count in Counter(name for each in table.sets for name in each.types).items():
        if count > 1:
            raise Refusal(f"There are {count} sets of rows for {damage_type}. Give each type one.")
    for types, each in table.by_types.items():
        try:
            require_covered(each.rows, each.stated_dice)
        except Refusal as refusal:
            raise Refusal(f"Under {listed(types)}: {refusal}" if types else str(refusal)) from None


def _require_whole(table: Table) -> None:
    for row in [row for each in table.by_types.values() for row in each.rows]:
        if not row.result:
            raise Refusal(f"Row {row.caption} has no result. Say what happens.")
        require_a_part_to_lose(row.outcome.change, row.part or next(iter(row.then), None))
    sub_tables = {key(name) for name in table.tables}
    for row in table.every_row:
        for name in row.then:
            if key(name) not in sub_tables:
                raise Refusal(f"Row {row.caption} rolls on {quoted(name)}, but there is no such sub-table.")


def require_known_words(table: Table, game: Game) -> None:
    """Refuse a table unless every score and condition in it means something in this game."""
    for each in table.by_types.values():
        parse_table_dice(str(each.dice), game)
    for row in table.every_row:
        try:
            for text in (*(outcome.change for outcome in row.outcomes), *row.gain):
                if text:
                    parse_changes(text, game, "table")
        except Refusal as refusal:
            raise Refusal(f"Row {row.caption}: {refusal}") from None


def require_few_rows(*in_each_set: int) -> None:
    if max(in_each_set) > limits.TABLE_ROWS or sum(in_each_set) > limits.TYPED_TABLE_ROWS:
        raise Refusal(
            f"A table can have at most {limits.TABLE_ROWS} rows, its sub-tables included. One by type of damage can "
            f"have as many in each set, and {limits.TYPED_TABLE_ROWS:,} in all. Merge some rows."
        )


def as_written(table: Table) -> dict[str, Any]:
    """Return the data that reads back as this table, with every default left out."""
    written = _stated(
        title=table.title,
        dice=str(table.stated_dice or ""),
        until=table.until,
        never_kills=table.never_kills,
        renews=table.renews,
        rows=[_row_as_written(row) for row in table.rows],
        tables={name: [_row_as_written(row) for row in rows] for name, rows in table.tables.items()},
        sets=[
            _stated(
                types=each.types, dice=str(each.stated_dice or ""), rows=[_row_as_written(row) for row in each.rows]
            )
            for each in table.sets
        ],
    )
    return written if table.lasting else {"lasting": False, **written}


def _row_as_written(row: Row) -> dict[str, Any]:
    return _stated(
        roll=str(row.totals),
        **{name: getattr(row, name) for name in _SAME_IN_BOTH},
        **_outcome_as_written(row.outcome),
        also=[_outcome_as_written(outcome) for outcome in row.also],
    )


def _outcome_as_written(outcome: Outcome) -> dict[str, Any]:
    return _stated(**asdict(outcome))


def _stated(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
