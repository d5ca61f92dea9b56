"""From a file to one checked table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from bot.files.reading import describe_path, first_problem, is_json, plain_text
from bot.files.tables import markdown, naming, other_tools, own_format, pages, sets, stated_dice
from bot.files.tables.columns import kind_of
from bot.files.tables.pieces import Found, FoundRow
from rules.core import limits
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.tables import Table
from rules.core.text import key, listed, quoted, shortened
from rules.parsing.table_dice import parse_table_dice
from rules.tables.deadly import from_columns
from rules.tables.odds import are_chances, ranges_by_weight
from rules.tables.schema import WrittenTable, require_few_rows, tidy_until


@dataclass(frozen=True)
class Choices:
    """What the GM has said about the file."""

    dice: str | None = None
    until: str | None = None
    heading: str | None = None


def read_table(text: str, game: Game, choices: Choices) -> tuple[Table, list[str]]:
    """Read a file's table. Return it with remarks on whatever was passed over or open to doubt."""
    tables = _every_table(plain_text(text).replace("\xa0", " "))
    chosen = _choose(tables, choices.heading)
    require_few_rows(*(len(found.entries) for found in chosen.values()))
    written = {types: _as_data(found, game, choices) for types, found in chosen.items()}
    data = written.pop((), {}) | (
        {"sets": [{"types": types, **each} for types, each in written.items()]} if written else {}
    )
    remarks = list(dict.fromkeys(remark for found in chosen.values() for remark in found.remarks))
    used = {name for found in chosen.values() for name in (found.heading, found.within)}
    others = [quoted(each.heading or "untitled") for each in tables if written and each.heading not in used]
    if others:
        remarks.append(f"Passed over, since no type of damage heads it: {listed(others, most=limits.LISTED)}.")
    if choices.until is not None:
        data["until"] = tidy_until(choices.until)
    try:
        return WrittenTable.model_validate(data).table(game), remarks
    except ValidationError as error:
        raise Refusal(first_problem(error, lambda path: _name_row(data, path))) from None


def _choose(tables: list[Found], heading: str | None) -> dict[tuple[str, ...], Found]:
    """Find the table that is meant, or its sets by their types."""
    columns = [column for found in tables for column in sets.by_column(found)]
    if heading is None:
        return sets.as_sets(columns) or _sets_of(_pick(tables, None))
    if len(columns) > len(tables) and len(_matching(heading, [each.heading for each in tables])) != 1:
        return {(): _pick(columns, heading)}
    return _sets_of(_pick(tables, heading))


def _sets_of(found: Found) -> dict[tuple[str, ...], Found]:
    columns = sets.by_column(found)
    return sets.as_sets(columns) or {(): _pick(columns, None)}


def _as_data(found: Found, game: Game, choices: Choices) -> dict[str, Any]:
    if found.fault:
        raise Refusal(found.fault)
    _weigh(found)
    shared = naming.shared_openings([entry.text for entry in found.entries])
    data = found.written or {"rows": [_as_written(entry, found, shared) for entry in found.entries]}
    if choices.dice is not None:
        data["dice"] = str(parse_table_dice(choices.dice, game))
    elif found.entries:
        data["dice"] = stated_dice.dice_of(found, game)
    return data


def _every_table(text: str) -> list[Found]:
    if is_json(text) and not text.lstrip().startswith("{|"):
        return other_tools.tables_in(text)
    if own_format.is_toml(text):
        return [Found(written=own_format.parse(text))]
    if any(line.startswith("{|") for line in map(str.lstrip, text.split("\n"))):
        raise Refusal("That is a wiki's source. Copy the table from the page as it is displayed, and paste that.")
    return pages.tables_in(text)


def _pick(tables: list[Found], wanted: str | None) -> Found:
    if not tables:
        raise Refusal("I found no rows. Start each line with its roll, like 1-2 Cracked rib, or use columns or TOML.")
    headings = [table.heading or "untitled" for table in tables]
    if len(tables) == 1 and (wanted is None or not tables[0].heading):
        return tables[0]
    positions = list(range(len(tables)))
    if wanted is None:
        problem = f"That file holds {len(tables)} tables."
    else:
        matching = _matching(wanted, headings)
        if len(matching) == 1:
            return tables[matching[0]]
        problem = f"{quoted(wanted)} could be several tables." if matching else f"No table is headed {quoted(wanted)}."
        positions = matching or positions
    choices = listed((f"{n + 1} {quoted(headings[n])}" for n in positions), "or", most=limits.LISTED)
    raise Refusal(f"{problem} Give the heading option, with the number or the words of {choices}.")


def _matching(typed: str, headings: list[str]) -> list[int]:
    wanted = key(typed).strip('#"')
    keys = [key(heading) for heading in headings]
    if wanted in keys:
        return [position for position, each in enumerate(keys) if each == wanted]
    numbers = [str(number) for number in range(1, len(keys) + 1)]
    if wanted in numbers:
        return [numbers.index(wanted)]
    return [position for position, each in enumerate(keys) if wanted in each]


def _weigh(found: Found) -> None:
    """Where the rows' numbers are weights or chances, make them ranges on one die."""
    totals, kind = [entry.totals for entry in found.entries], kind_of(found.above_the_rolls)
    if kind == "weight" or ((kind == "chance" or not found.above_the_rolls) and are_chances(totals, bool(kind))):
        weighed = list(zip(found.entries, ranges_by_weight(totals), strict=True))
        found.remarks += [f"Left out, since its weight is 0: {quoted(each.text)}." for each, to in weighed if not to]
        found.entries = [replace(each, totals=to) for each, to in weighed if to]


def _as_written(entry: FoundRow, found: Found, shared: set[str]) -> dict[str, Any]:
    length = len(entry.text) + sum(map(len, entry.notes))
    texts = [entry.text, *entry.notes]
    if (
        found.is_markdown or any(map(markdown.has_html, texts))
    ) and length <= 3 * limits.NOTE:  # which leaves room for links
        texts = [markdown.without_inline_markup(text) for text in texts]
    if sum(len(text.replace("**", "")) for text in texts) > limits.NOTE + limits.NAME:
        raise Refusal(
            f"The row at line {entry.line}, {quoted(entry.text)}, is over {limits.NOTE:,} characters long. Shorten it."
        )
    name, rest = naming.name_and_note(texts[0], shared, is_a_name=entry.is_a_name)
    note = naming.joined([rest, *texts[1:]])
    return from_columns(roll=str(entry.totals), result=shortened(name, limits.LABEL), note=note, **entry.mechanics)


def _name_row(data: Any, path: Sequence[int | str]) -> str:
    """Name a row by what is written in it, which is easier to find than its position."""
    for depth, step in enumerate(path):
        if isinstance(step, int) and path[0] == "sets" and depth == 1 and isinstance(data, list):
            return f"Set {step + 1}, {_name_row(data[step], path[2:])}".strip(", ")
        if isinstance(step, int) and isinstance(data, list) and isinstance(data[step], dict):
            written = {name.lower(): value for name, value in data[step].items()}
            caption = quoted(f"{written.get('roll', '')} {written.get('result', '')}")
            sub_table = f" of {quoted(str(path[1]))}" if path[0] == "tables" else ""
            return ", ".join(filter(None, [f"Row {step + 1}{sub_table}", caption, describe_path(path[depth + 1 :])]))
        if not isinstance(data, dict):
            break
        data = next((value for name, value in data.items() if step in (name, name.lower())), None)
    return describe_path(path)
