"""Rows whose whole name says what they do: nothing, or roll twice."""

import re
from dataclasses import replace

from rules.core.effects import CONDITIONS
from rules.core.tables import Outcome, Row, Table
from rules.core.text import any_of, fold
from rules.tables.deadly import with_rows

_NOTHING = re.compile(
    r"""
      none | nothing (?:\shappens)? | n/a                                           # None
    | no \s (?: (?:lasting|lingering|permanent) \s )? (?:effects?|injur(?:y|ies)|wounds?)   # No lasting injury
    """,
    re.VERBOSE,
)
_TWICE = re.compile(r"roll (?:twice|two times)(?: more| again)?(?: on this table)?")
_DOES_SOMETHING = re.compile(
    rf"""
      [0-9]                                                                  # lose 1 Strength
    | \b (?: but | except | however | until | loses? | half | halved | disadvantage )   # but you drop your sword
    | \b {any_of(CONDITIONS)} \b                                             # stunned
    """,
    re.VERBOSE,
)
_KEEPS_BOTH = re.compile(
    r"""
    (?: (?:and\s)? (?:apply|take|use|suffer|keep) \w* \s both (?:\sresults)?            # apply both
      | (?:re-?roll|ignor) \w* \s (?:this\sresult|duplicates|repeats) (?:\sagain)?      # reroll duplicates
      | [.,!\s]
    )*
    """,
    re.VERBOSE,
)


def with_plain_rows(table: Table) -> Table:
    return with_rows(table, _judged) if table.lasting else table


def _judged(row: Row) -> Row:
    name, note = fold(row.result or "").strip("!. "), fold(row.note or "")
    if not row.is_unexplained:
        return row
    if _NOTHING.fullmatch(name) and not _DOES_SOMETHING.search(note):
        return replace(row, no_wound=True, outcome=Outcome(), part=None)
    if _TWICE.fullmatch(name) and _KEEPS_BOTH.fullmatch(note):
        return replace(row, again="2", outcome=Outcome(), part=None)
    return row
