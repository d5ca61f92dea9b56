"""Tables with a set of rows for each type of damage: the columns of a grid, or the tables of a page."""

from dataclasses import replace

from bot.files.tables.pieces import Found, FoundRow, types_named_by
from rules.core.text import quoted


def by_column(found: Found) -> list[Found]:
    """Split a grid whose columns are headed by types into a table for each. Leave any other table as it is."""
    headings = dict.fromkeys(heading for entry in found.entries for heading, cell in entry.by_type.items() if cell)
    return [
        replace(
            found, heading=heading, entries=_column(found, heading), remarks=list(found.remarks), within=found.heading
        )
        for heading in headings
    ] or [found]


def _column(found: Found, heading: str) -> list[FoundRow]:
    entries: list[FoundRow] = []
    for entry in found.entries:
        cell, shared = entry.by_type.get(heading, ""), [entry.text] if entry.text else []
        if cell.strip("-–— "):  # a row with no cell leaves a gap, which is then named
            entries.append(replace(entry, text=cell, is_a_name=False, notes=[*shared, *entry.notes], by_type={}))
    if entries and entries[-1].totals != found.entries[-1].totals:
        found.remarks.append(f"The column {quoted(heading)} stops at {entries[-1].totals}.")
    return entries


def as_sets(tables: list[Found]) -> dict[tuple[str, ...], Found] | None:
    """Put each table under the types that its heading names, if most have such a heading and no type has two."""
    named = [(types, each) for each in tables if each.entries and (types := types_named_by(each.heading)) is not None]
    every_type = [name for types, _ in named for name in types or ["general"]]
    typed = sum(bool(types) for types, _ in named)
    if typed < 2 or 2 * len(named) <= len(tables) or len(set(every_type)) < len(every_type):
        return None
    return dict(named)
