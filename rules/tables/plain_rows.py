"""Rows whose whole name says what they do: nothing, or roll twice."""

import re
from dataclasses import replace

from rules.core.tables import Outcome, Row, Table
from rules.core.text import fold
from rules.tables.deadly import with_rows

_NOTHING = re.compile(
    r"""
      none | nothing (?:\shappens)? | n/a                                           # None
    | no \s (?: (?:lasting|lingering|permanent) \s )? (?:effects?|injur(?:y|ies)|wounds?)   # No lasting injury
    """,
    re.VERBOSE,
)
_TWICE = re.compile(r"roll (?:twice|two times)(?: more| again)?(?: on this table)?")
_KEEPS_ONE = re.compile(r"\b(?:low|high|wors|bette|best|choos|pick|keep|ignor)")


def with_plain_rows(table: Table) -> Table:
    return with_rows(table, _judged) if table.lasting else table


def _judged(row: Row) -> Row:
    name = fold(row.result or "").strip("!. ")
    if not row.is_unexplained:
        return row
    if _NOTHING.fullmatch(name):
        return replace(row, no_wound=True, outcome=Outcome(), part=None)
    if _TWICE.fullmatch(name) and not _KEEPS_ONE.search(fold(row.note or "")):
        return replace(row, again="2", outcome=Outcome(), part=None)
    return row
