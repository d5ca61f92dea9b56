"""What each column of a table holds, and its rows as they come."""

import re
from functools import lru_cache

from bot.files.tables.pieces import (
    LONGEST_ROLL,
    NOTHING,
    Found,
    FoundRow,
    date_fault,
    follows,
    totals_in,
    types_named_by,
)
from rules.core import limits
from rules.core.dice import with_a_d
from rules.core.refusal import Refusal
from rules.core.tables import Totals
from rules.core.text import any_of, clean, fold, listed, quoted
from rules.games import DEFAULT_GAME
from rules.parsing.changes import parse_changes
from rules.parsing.cures import parse_cures
from rules.parsing.durations import parse_until

Cells = list[str]
Kinds = list[str | None]  # of each column

MOST_COLUMNS = 40
_HEADINGS = {
    "to": "(?:roll[ _])?(?:to|max|high|end)(?:[ _]?roll)?",
    "roll": r"""(?x)
          (?: (?:die|dice) \s )? roll (?:s|ed)? (?:\W.*)?            # Die roll (d20)
        | die | dice | range | number | total
        | (?:roll_)? (?:from|min|low|start) (?:[ _]?roll)?           # roll_min
        | [0-9]{0,2} d (?:[0-9]+|%) (?:\W.*)?                        # 2d6
    """,
    "weight": any_of(("weight", "weights")),
    "chance": any_of(
        ("chance", "chances", "odds", "probability", "likelihood", "frequency", "percent", "percentage", "%")
    ),
    "result": any_of(("result", "results", "injury", "injuries", "wound", "outcome", "label", "name", "text")),
    "change": any_of(("change", "changes")),
    "until": "until",
    "part": "(?:body[ _]?)?part|location",
    "maybe change": any_of(("effect", "effects", "penalty")),
    "lethal": rf"{any_of(('lethal', 'fatal', 'deadly', 'kills', 'death', 'dies'))}\W*",
    "time_unit": "(?:time[ _]?)?limit[ _]?units?|time[ _]?units?",
    "time_limit": "time[ _]?limit|deadline|time to live",
    "maybe cure": r"""(?x)
        (?! .* (?:time|duration|days) )                                      # not Healing time
        (?: .*[\W_] )? (?: cure[sd]? | remed(?:y|ies) | treatments? | healing ) (?: [\W_].* )?   # Required treatment
    """,
    "maybe healing": r".*\b(?:heal(?:s|ed|ing)?|recover[sy]?|cure|treatment)(?:\W.*|_?time)?",
    "maybe until": r".*(?:duration|\blasts)(?:\W.*)?",
    "note": any_of(("note", "notes", "description")),
    "grade": any_of(("severity", "type", "category", "tier")),
    "index": any_of(("#", "no", "no.", "id", "page", "p.")),
}
_MECHANICS = ("change", "until", "lethal", "time_limit", "time_unit")
_WITH_NO_HEADER = ("result", "maybe change", "maybe until", "maybe part")
_NO_CURE = re.compile(
    r"""
      [.!?:] \s                               # more than one sentence
    | ^ (?: yes | varies | special | see\b )   # no name of anything
    | ^ [0-9d+-]+ \s* (?: months? | years? )? $   # a length of time that we cannot count
    """,
    re.VERBOSE,
)
_SWALLOWED_ROW = re.compile(r"\n[0-9]{1,4}(?: ?[-–] ?[0-9]{1,4})?[,;\t][^\W\d]")


def kind_of(heading: str) -> str | None:
    return _kind_of(heading[: limits.NAME])


@lru_cache(maxsize=1024)
def _kind_of(heading: str) -> str | None:
    folded = with_a_d(fold(heading)).strip("*_: ")
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, folded)), None)


def roll_column(cells: Cells) -> int | None:
    """Find the first cell that holds a roll, in a row that has more than that."""
    if sum(map(bool, cells)) < 2:
        return None
    return next((position for position, cell in enumerate(cells) if totals_in(cell)), None)


def _cell(cells: Cells, position: int) -> str:
    return cells[position] if position < len(cells) else ""


class Columns:
    def __init__(self, header: Cells, kinds: list[str | None], roll: int, starts: list[int]) -> None:
        self.found = Found()
        self._header = header
        self._kinds = kinds
        self._roll = roll
        self._starts = starts  # a long table may be folded, with its second half beside its first
        self._width = starts[1] - roll if len(starts) > 1 else MOST_COLUMNS

    @classmethod
    def under(cls, header: Cells, below: Cells) -> "Columns":
        """Work out the columns from a header such as `d6 | Injury | Effect`, and the first row below it."""
        header = [clean(cell).strip("*_: ") for cell in header]
        kinds = [kind_of(cell) for cell in header]
        roll, *repeats = _roll_columns(header, kinds, below)
        kinds[roll] = "roll"
        folds = [position for position in repeats if _cell(header, position + 1) == _cell(header, roll + 1)]
        if repeats and not folds:  # another table stands beside this one
            kinds[repeats[0] :] = ["index"] * (len(kinds) - repeats[0])
        if not folds:
            kinds = _with_types(header, kinds)
        remarks: list[str] = []
        if "result" not in kinds and "typed" not in kinds:
            kinds, remarks = _with_a_result(header, kinds, below)
        for heading, kind in zip(header, kinds, strict=True):
            if kind == "index" and heading:
                remarks.append(f"Passed over the column {quoted(heading)}.")
        columns = cls(header, kinds, roll, [roll, *folds])
        columns.found = Found(above_the_rolls=header[roll], remarks=remarks)
        if "result" in kinds:
            columns.found.heading = header[kinds.index("result")]
        return columns

    @classmethod
    def with_no_header(cls, cells: Cells) -> "Columns":
        roll = roll_column(cells) or 0
        first, beside, beyond = (totals_in(_cell(cells, roll + step)) for step in range(3))
        to = ["to"] if beside and _cell(cells, roll + 2) else []
        is_folded = first and beyond and beyond.low > first.high and _cell(cells, roll + 3)
        kinds = [*[None] * roll, "roll", *to, *_WITH_NO_HEADER, *[None] * MOST_COLUMNS]
        return cls([], kinds, roll, list(range(roll, len(cells), 2)) if is_folded else [roll])

    def take(self, line: int, cells: Cells, below: Cells) -> bool:
        """Add a line to the table, as a row or the rest of one. Return False if it is no part of the table."""
        roll, entries = _cell(cells, self._roll), self.found.entries
        filled = [cell for cell in cells if cell]
        fault = date_fault(roll, line)
        if fault:
            self._fail(fault)
        elif totals_in(roll):
            self._add(line, cells)
        elif roll and len(filled) > 1 and len(roll) <= LONGEST_ROLL and not roll.startswith("#"):
            self._fail(f"Line {line} has {quoted(roll)} for its roll. Write a number or a range, like 3, 4-6 or 9+.")
        elif entries and not roll and entries[-1].by_type:
            for heading, kind, cell in zip(self._header, self._kinds, cells, strict=False):
                if kind == "typed":
                    entries[-1].by_type[heading] = f"{entries[-1].by_type.get(heading, '')}\n{cell}".strip()
        elif entries and (not roll or self._goes_on_with(below)):  # the row above runs on
            entries[-1].notes += [] if roll.startswith("#") else filled
        else:
            return False
        return True

    def _goes_on_with(self, cells: Cells) -> bool:
        totals = totals_in(_cell(cells, self._roll))
        return totals is not None and follows(self.found.entries[-1].totals, totals)

    def _add(self, line: int, cells: Cells) -> None:
        if any(cells[len(self._kinds) :]) or any(_SWALLOWED_ROW.search(cell) for cell in cells):
            self._fail(
                f"Line {line}, {quoted(', '.join(cells))}, does not fit the columns. "
                "Put text that holds a comma in quotes, and close every quote."
            )
        for start in self._starts:
            part = cells[start - self._roll :][: self._width]
            totals = totals_in(_cell(part, self._roll))
            if totals and len(self.found.entries) <= limits.TABLE_ROWS:
                self.found.entries.append(self._entry(line, totals, part))

    def _entry(self, line: int, totals: Totals, cells: Cells) -> FoundRow:
        entry = FoundRow(line, totals, "", is_a_name=True)
        for position, (kind, cell) in enumerate(zip(self._kinds, cells, strict=False)):
            if kind == "typed":
                entry.by_type[self._header[position]] = cell
            elif position != self._roll and kind != "index" and cell.strip("-–— "):
                _place(entry, kind, _cell(self._header, position), cell)
        beside_the_roll = [cell for position, cell in enumerate(cells) if cell and position != self._roll]
        if beside_the_roll and not (entry.text or entry.notes or entry.mechanics or entry.by_type):
            entry.text = NOTHING if all(not cell.strip("-–— ") for cell in beside_the_roll) else ""
        if not entry.text and entry.notes and not entry.by_type:
            entry.text = entry.notes.pop(0)
        return entry

    def _fail(self, fault: str) -> None:
        self.found.fault = self.found.fault or fault


def _roll_columns(header: Cells, kinds: Kinds, below: Cells) -> list[int]:
    """Find the column of rolls, and then any others that have its heading."""
    named = [position for wanted in ("roll", "weight") for position, kind in enumerate(kinds) if kind == wanted]
    if not named:
        return [roll_column(below) or 0]
    return [position for position in named if header[position] == header[named[0]]]


def _with_types(header: Cells, kinds: Kinds) -> Kinds:
    """Mark the columns of a header such as `d6 | Fire | Cold`. With fewer than two types, nothing changes."""
    types = {n: types_named_by(cell) for n, cell in enumerate(header) if kinds[n] in (None, "result")}
    typed = [n for n in types if types[n] is not None]
    if sum(bool(types[n]) for n in typed) < 2:
        return kinds
    marked = list(kinds)
    for position in range(typed[0], len(kinds)):
        if position in typed:
            marked[position] = "typed"
        elif kinds[position] is None:  # a type that we do not know, and no note on the rest
            marked[position] = "index"
    return marked


def _with_a_result(header: Cells, kinds: Kinds, below: Cells) -> tuple[Kinds, list[str]]:
    """Take the first column of words as the result. Return a remark too, if others could have been."""
    wordy = [n for n, kind in enumerate(kinds) if kind != "index" and not totals_in(_cell(below, n))]
    if not wordy:
        return kinds, []
    result = next((n for n in wordy if kinds[n] in (None, "maybe change", "note")), wordy[0])
    marked = [*kinds[:result], "result", *kinds[result + 1 :]]
    others = [quoted(header[n]) for n in wordy if marked[n] is None and header[n]]
    if len(others) < 2:
        return marked, []
    remark = (
        f"Took {quoted(header[result])} as the result, and {listed(others, most=5)} as notes on it. "
        "If a roll picks only one of those columns, add each as a table of its own."
    )
    return marked, [remark]


def _place(entry: FoundRow, kind: str | None, heading: str, cell: str) -> None:
    column = (kind or "").removeprefix("maybe ")
    if column == "cure" and _reads_as("healing", cell):
        column = "healing"
    elif column == "cure" and _reads_as("cure", cell):  # `3 long rests or a surgeon`
        times = [each for each in parse_cures(cell) if _reads_as("healing", each)]
        if times:
            entry.mechanics.setdefault("healing", times[0])
            cell = ", ".join(each for each in parse_cures(cell) if each not in times) or "none"
    end = totals_in(cell) if kind == "to" else None
    if end:
        entry.totals = Totals(entry.totals.low, end.high)
    elif kind == "result" and not entry.text:
        entry.text = cell
    elif column not in entry.mechanics and (kind in _MECHANICS or _reads_as(column, cell)):
        entry.mechanics[column] = cell
    elif heading and kind not in ("note", "maybe change"):
        entry.notes.append(f"{heading}: {cell}")
    else:
        entry.notes.append(cell)


def _reads_as(column: str, cell: str) -> bool:
    try:
        if column == "change":
            parse_changes(cell, DEFAULT_GAME, "table")
        elif column in ("until", "healing"):
            parse_until(cell)
        elif column == "cure":
            parse_cures(cell)
            return not _NO_CURE.search(fold(cell))
    except Refusal:
        return False
    return column in ("change", "until", "healing") or (column == "part" and len(cell) <= limits.NAME)
