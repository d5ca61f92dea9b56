"""Monsters as their books print them. Each format has an exact grammar, and a game's file lists those that it reads."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from bot.files.sheets.sheet import Sheet, require_few, without_a_count
from bot.files.sheets.stat_blocks import cairn, dcc, fifth_edition, shadowdark
from bot.files.sheets.stat_blocks.between import added_score, read_description, split_off_typed, unread_monsters
from bot.files.sheets.stat_blocks.names import name_among
from bot.files.sheets.stat_blocks.page import Page
from rules.core.game import Game
from rules.core.text import quoted


@dataclass(frozen=True)
class Format:
    """A grammar is tried at the start of each line. Its group `lead` is what stands before the numbers."""

    grammar: re.Pattern[str]
    read: Callable[[re.Match[str], Game], Sheet | None]


FORMATS = {
    "5e_block": Format(fifth_edition.GRAMMAR, fifth_edition.read),
    "cairn_line": Format(cairn.GRAMMAR, cairn.read),
    "dcc_line": Format(dcc.GRAMMAR, dcc.read),
    "shadowdark_line": Format(shadowdark.GRAMMAR, shadowdark.read),
}

_OF_A_HERO = re.compile(r"(?i)(?:class|level|race|occupation): \S")
_NAMED_IN_A_BULLET = re.compile(r"[-•] \S")


def read_stat_blocks(text: str, game: Game, read_typed: Callable[[str], list[Sheet]]) -> list[Sheet]:
    """Read a page that has any stat block. A typed sheet among them is for `read_typed`."""
    page = Page(text)
    found = _find(page, game)
    if not found:
        return []
    # Among monsters that have lines of their own, one in a bullet is a minion in somebody's description.
    found = [each for each in found if not _NAMED_IN_A_BULLET.match(each[0]["lead"] or "")] or found
    edges = [0, *(edge for match, _ in found for edge in match.span()), len(page.text)]
    gaps = [page.lines(start, end) for start, end in list(pairwise(edges))[::2]]
    preface, sheets = split_off_typed(gaps[0], read_typed)
    found[0][1].remarks += unread_monsters(preface)
    for (match, sheet), above, below in zip(found, gaps, gaps[1:], strict=False):
        sheet.where = f"at line {page.number_at(match.start())}"
        sheet.name, sheet.count = without_a_count(name_among([line.text for line in above], match["lead"] or ""))
        _fit_hp_to_the_count(sheet)
        description, typed = split_off_typed(below, read_typed)
        read_description(sheet, description, game)
        sheets += [sheet, *typed]
        require_few(sheets)
    return sheets


def _fit_hp_to_the_count(sheet: Sheet) -> None:
    if sheet.hp_of_each and len(sheet.hp_of_each) != sheet.count:
        written = ", ".join(map(str, sheet.hp_of_each[:10]))
        if sheet.count:
            sheet.remarks.append(f"There are {sheet.count}, and the HP that it lists, {written}, are taken in turn.")
        else:
            sheet.remarks.append(f"HP is taken as {sheet.max_hp}, from {quoted(written)}.")


def _is_typed(line: str, game: Game) -> bool:
    return bool(added_score(line, game) or _OF_A_HERO.match(line))


def _find(page: Page, game: Game) -> list[tuple[re.Match[str], Sheet]]:
    found: list[tuple[re.Match[str], Sheet]] = []
    end = 0
    for above, start in pairwise([0, *page.starts]):
        for each in (FORMATS[name] for name in game.stat_blocks):
            if start < end or not (match := each.grammar.match(page.text, start)):
                continue
            ends_a_typed_sheet = not match["lead"] and above >= end and _is_typed(page.text[above:start], game)
            if not ends_a_typed_sheet and (sheet := each.read(match, game)):
                found.append((match, sheet))
                require_few(found)
                end = match.end()
    return found
