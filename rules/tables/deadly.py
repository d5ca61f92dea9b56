"""Which rows of a table kill. A row that is only called death does; of any other that speaks of it, the GM is asked."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.core.effects import DEAD
from rules.core.refusal import Refusal
from rules.core.tables import Outcome, Row, Table
from rules.core.text import any_of, fold
from rules.parsing.changes import has_condition
from rules.parsing.durations import Span, parse_until

_WHO = rf"""
    (?: you | they | (?:the\ |your\ )? {any_of(("character", "pc", "victim", "target", "creature"))} )
    {any_of(("'re", "'ve", " are", " is", " have", " has", " been"))}*
"""
_HOW = any_of(
    (
        *("instant", "instantly", "instantaneous", "instantaneously", "immediate", "immediately"),
        *("sudden", "suddenly", "outright", "stone", "on the spot", "at once"),
    )
)
_DEATH = re.compile(
    rf"""
    (?: {_WHO} \s )?                                      # you are
    (?: {_HOW} [ -] )?                                    # instantly
    (?: dead | death | die[sd]? | slain | kill(?:ed)? )   # killed
    (?: ,? \s {_HOW} )?                                   # outright
    """,
    re.VERBOSE,
)
_YES = re.compile(r"(?:y|yes|true|x|✓|✔)\.?(?:,? [+-]\d)?")
_NO = re.compile(r"(?:no?|false)\.?")
_AN_ASIDE = re.compile(r" ?\(.*\)")
_CONDITIONAL = (
    *("unless", "if", "or", "but", "until", "within", "later", "almost", "nearly", "not", "maybe", "chance"),
    *("time limit", "save", "saves", "saving", "check", "test"),
)
_UNITS = ("round", "turn", "minute", "hour", "day", "week", "month", "year")
_A_WAY_OUT = re.compile(
    rf"""
      [0-9]                                                               # dead in 3
    | \(of\s                                                              # death (of a limb)
    | (?<!\bno\s) \b (?: {any_of(_CONDITIONAL)} | {any_of(_UNITS)} s? ) \b   # unless healed; but not `no save`
    """,
    re.VERBOSE,
)
_STEMS_OF_DYING = ("dead", "death", "kill", "fatal", "lethal", "mortal", "perish", "behead", "decapitat")
_WORDS_OF_DYING = (
    *("dies", "died", "dying", "slain", "slay", "slays", "corpse", "demise", "lifeless", "r.i.p", "no more"),
    *("expire", "expires", "expired", "bleed out", "bleeds out", "new character", "last breath", "last words"),
    "time limit",
)
_BEFORE_A_GAMING_DIE = (
    *("hit", "a", "the", "one", "damage", "action", "extra", "the other", "another", "each"),
    *("additional", "weapon", "deed", "that", "same", "second", "bonus"),
)
_NOT_A_GAMING_DIE = "".join(rf"(?<!\b{word}\s)" for word in _BEFORE_A_GAMING_DIE)
_OF_DYING = re.compile(
    rf"""
    \b (?:
        {any_of(_STEMS_OF_DYING)} \w*                       # fatally
      | {any_of(_WORDS_OF_DYING)}                           # bleeds out
      | (?: \w*not | \w+n't | never | to ) \s survive       # you won't survive
      | (?: your | their ) \s (?: life | soul | end )       # you meet your end
      | {_NOT_A_GAMING_DIE} die                             # you die; but not `a hit die`
        (?! \s (?: of \s (?:\w+\s)? damage | (?:roll|result|size|type|step) s? ) \b )   # nor `die of fire damage`
    ) \b
    """,
    re.VERBOSE,
)


def is_deadly(outcome: Outcome) -> bool:
    """Say whether an outcome kills, at once or by a countdown."""
    return has_condition(outcome.change, DEAD)


def kills(row: Row) -> bool:
    return any(map(is_deadly, row.outcomes))


def means_death(name: str) -> bool:
    """Say whether the whole of a name is death, like `Slain` or `Instant death (a head lost)`."""
    return bool(_DEATH.fullmatch(_AN_ASIDE.sub("", fold(name)).strip(" .!*")))


def is_undecided(row: Row) -> bool:
    """Say whether a row speaks of dying, and nobody has said if it kills."""
    return not (row.never_kills or kills(row)) and bool(_OF_DYING.search(_words(row)))


def with_plain_deaths(table: Table) -> Table:
    """Make each row kill whose whole name is death, unless it has mechanics or a way out."""

    def judged(row: Row) -> Row:
        is_plain = means_death(row.result or "") and not _A_WAY_OUT.search(_words(row))
        if is_plain and is_undecided(row) and not (row.outcome.change or row.then):
            return replace(row, outcome=replace(row.outcome, change=DEAD))
        return row

    return with_rows(table, judged) if table.lasting else table


def from_columns(
    *, lethal: str = "", time_limit: str = "", time_unit: str = "", healing: str = "", **row: Any
) -> dict[str, Any]:
    """Write a row whose columns may say if it is lethal, and how soon. What is uncertain stays a note."""
    time_limit = "" if time_limit.strip() == "0" else f"{time_limit} {time_unit}".strip() if time_limit else ""
    is_death = means_death(row["result"]) or is_deadly(Outcome(change=row.get("change")))
    if healing and not is_death:  # or it would count down to that death
        row["until"] = healing
    says_yes, says_no = _YES.fullmatch(fold(lethal)), _NO.fullmatch(fold(lethal))
    if says_yes and (not time_limit or is_a_duration(time_limit)):
        wound = {name: row.pop(name) for name in ("change", "until", "cure") if name in row}
        outlives_it = time_limit and (wound or row["note"])
        return {**row, "change": DEAD, "until": time_limit, "also": [wound] if outlives_it else []}
    if says_no:
        return {**row, "never_kills": bool(_OF_DYING.search(fold(f"{row['result']} {row['note']}")))}
    cells = [f"{heading}: {cell}." for heading, cell in (("Lethal", lethal), ("Time limit", time_limit)) if cell]
    return {**row, "note": " ".join([row["note"], *cells]).strip()}


def is_a_duration(text: str) -> bool:
    try:
        until = parse_until(text)
        return isinstance(until, Span) and not until.of_rest
    except Refusal:
        return False


def ruled(row: Row, *, deadly: bool) -> Row:
    """Record a GM's ruling. A row that kills does so at once, since its `until` was about healing."""
    if deadly:
        return replace(row, outcome=replace(row.outcome, change=DEAD, until=None), never_kills=False)
    return replace(row, never_kills=True)


def with_rows(table: Table, change: Callable[[Row], Row]) -> Table:
    """Pass every row through `change`, in the sub-tables too."""
    sub_tables = {name: tuple(map(change, rows)) for name, rows in table.tables.items()}
    sets = tuple(replace(each, rows=tuple(map(change, each.rows))) for each in table.sets)
    return replace(table, rows=tuple(map(change, table.rows)), tables=sub_tables, sets=sets)


def _words(row: Row) -> str:
    return fold(f"{row.result or ''} {row.note or ''}")
