"""JSON: Foundry's RollTable, 5etools' table, the weighted items of Roll20 and betterR20, and this bot's own rows."""

import re
from dataclasses import replace
from html import unescape
from typing import Any

from bot.files.reading import parse_json
from bot.files.tables import html
from bot.files.tables.columns import MOST_COLUMNS
from bot.files.tables.grids import Grid, pieces_of
from bot.files.tables.pieces import Found, FoundRow, Prose, require_few_tables, totals_in
from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.tables import Totals
from rules.core.text import clean, quoted
from rules.tables.schema import require_few_rows

_LINK = re.compile(r"[@&]\w{1,20}\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w{1,20} )?([^\[\]#]{0,100})(?:\[[^\[\]]{0,50}\])?(?:#[^\[\]]{0,100})?\]\](?:\{([^{}]{0,200})\})?"
)
_5ETOOLS_TAG = re.compile(r"\{@(\w{1,20}) ?([^{}]{0,2000})\}")
_LINE_BETWEEN_OBJECTS = re.compile(r"(?<=\})\s{1,9}(?<=\n)(?=\{)")
_WHERE_IT_LINKS = ("collection", "documentCollection", "documentUuid", "text", "description")
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?: [^<>]{0,500})?/?>")


def tables_in(text: str) -> list[Found]:
    if text.lstrip().startswith("{") and _LINE_BETWEEN_OBJECTS.search(text):  # a compendium has a table on each line
        text = f"[{_LINE_BETWEEN_OBJECTS.sub(',', text)}]"
    data = parse_json(text)
    if isinstance(data, dict):
        data = next((data[key] for key in ("tables", "table") if isinstance(data.get(key), list)), data)
    documents = data if isinstance(data, list) else [data]
    require_few_tables(len(documents))
    tables = [_table(document) for document in documents if _is_a_table(document)]
    if not tables:
        raise Refusal("I do not know that kind of JSON. I read the tables of Foundry, Roll20, 5etools and this bot.")
    return tables


def _is_a_table(document: Any) -> bool:
    if isinstance(document, dict) and (document.get("colLabels") or document.get("sets")):
        return True
    if isinstance(document, dict) and (rows := document.get("rows")):
        return isinstance(rows, list) and isinstance(rows[0], dict) and "roll" in map(str.lower, rows[0])
    return isinstance(document, dict) and bool(document.get("results") or document.get("items"))


def _table(document: dict[str, Any]) -> Found:
    if not document.get("colLabels") and (document.get("rows") or document.get("sets")):
        return Found(written=document)
    found = Found(heading=clean(str(document.get("name") or document.get("caption") or "")[: limits.LABEL]))
    try:
        if document.get("colLabels"):
            return replace(
                _read_columns(document["colLabels"], document.get("rows")), heading=found.heading, is_markdown=True
            )
        if document.get("results"):
            _read_ranges(found, _objects(document["results"]))
            found.formula = str(document.get("formula") or "") or None
            found.above = [Prose(0, found.heading, is_heading=True)]
        else:
            _read_weights(found, _objects(document["items"]))
    except Refusal as refusal:
        found.fault = str(refusal)
    return found


def _read_columns(labels: Any, rows: Any) -> Found:
    rows = [row.get("row") if isinstance(row, dict) else row for row in rows] if isinstance(rows, list) else [None]
    require_few_rows(len(rows))
    if not all(isinstance(row, list) for row in (labels, *rows)):
        raise Refusal("The table's colLabels and rows are not lists of cells. Export it again.")
    grid = Grid(
        [(number, [_5etools_text(cell) for cell in row[:MOST_COLUMNS]]) for number, row in enumerate([labels, *rows])]
    )
    pieces = pieces_of(grid)
    if len(pieces) != 1 or not isinstance(pieces[0], Found):
        raise Refusal("Not every row of that table starts with its roll, like 1-2.")
    return pieces[0]


def _5etools_text(cell: Any) -> str:
    """Flatten a cell, which may be a roll or hold further entries, and show each tag as 5etools does."""
    if isinstance(cell, list):
        return " ".join(map(_5etools_text, cell))
    if isinstance(cell, dict):
        roll = cell.get("roll")
        if isinstance(roll, dict):
            return str(roll["exact"]) if "exact" in roll else f"{roll.get('min')}-{roll.get('max')}"
        name = f"**{cell['name']}** " if cell.get("name") else ""
        return name + _5etools_text(cell.get("entries") or cell.get("entry") or cell.get("items"))
    text = "" if cell is None else str(cell)
    for _ in range(3):  # tags nest
        text = _5ETOOLS_TAG.sub(_as_shown, text)
    return text


def _as_shown(tag: re.Match[str]) -> str:
    first, *more = tag[2].split("|")
    if tag[1] in ("b", "bold"):
        return f"**{tag[2]}**"
    if tag[1] == "dc":
        return f"DC {first}"
    shown = more[:1] if tag[1] in ("dice", "damage") else [] if tag[1] in ("filter", "book") else more[1:2]
    return next(filter(None, shown), first)


def _objects(value: Any) -> list[dict[str, Any]]:
    entries = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise Refusal("The table's results are not a list of entries. Export it again.")
    require_few_rows(len(entries))
    return entries


def _read_ranges(found: Found, results: list[dict[str, Any]]) -> None:
    by_totals: dict[Totals, FoundRow] = {}
    for number, result in enumerate(results, 1):
        name, text = _plain(result.get("name")), _plain(result.get("description") or result.get("text"))
        ends = result["range"] if isinstance(result.get("range"), list) else []
        totals = totals_in(" to ".join(str(end).removesuffix(".0") for end in ends)) if len(ends) == 2 else None
        if totals is None:
            raise Refusal(f"Result {number}, {quoted(name or text)}, has no range like [1, 2]. Export it again.")
        if any("RollTable" in str(value) for key, value in result.items() if key in _WHERE_IT_LINKS):
            found.remarks.append(f"Row {totals} links to another table, and that link was dropped. Add that one too.")
            name, text = "Roll on another table", f"{name} {text}"
        if totals in by_totals:  # Foundry draws them together
            by_totals[totals].notes += [name, text]
        elif name and name != text:
            by_totals[totals] = FoundRow(number, totals, name, is_a_name=True, notes=[text])
        else:
            by_totals[totals] = FoundRow(number, totals, text)
    found.entries = list(by_totals.values())


def _read_weights(found: Found, items: list[dict[str, Any]]) -> None:
    found.above_the_rolls, found.is_markdown = "weight", True
    for number, item in enumerate(items, 1):
        name, written = _plain(_5etools_text(item.get("name") or item.get("row"))), str(item.get("weight", 1)).strip()
        weight = re.fullmatch(r"([0-9]{1,7})(?:\.0*)?", written)
        if weight is None:
            raise Refusal(f"Item {number}, {quoted(name)}, has the weight {quoted(written)}. Give it a whole number.")
        found.entries.append(FoundRow(number, Totals(0, int(weight[1])), name))


def _plain(value: Any) -> str:
    text = str(value or "")
    text = _LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], text)
    text = _INLINE_ROLL.sub(lambda roll: roll[2] or roll[1].strip(), text)
    return html.text_of(text) if _TAG.search(text) else unescape(text).strip()
