"""The sheets in a file, of whichever kind it is."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from bot.files.reading import is_json, parse_json, plain_text, without_comments
from bot.files.restoring import Export, is_export, parse_export
from bot.files.sheets import defenses
from bot.files.sheets.front_matter import without_the_pages_keys
from bot.files.sheets.labelled import TypedSheet
from bot.files.sheets.labels import vocabulary
from bot.files.sheets.layout import LONGEST_LINE, lines_of
from bot.files.sheets.sheet import PartlyRead, Sheet, require_few
from bot.files.sheets.stat_blocks import read_stat_blocks
from bot.files.sheets.tools import TOOLS, dndbeyond, read_from_a_tool
from bot.files.sheets.typed import TypedSheetReader
from rules.core import limits
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import clean, listed
from rules.games import GAMES

_SAMPLE = 30_000  # characters
_MOST_KEYS = 10_000
# HP, MHP, CHP, HD or the same in words. It opens with its H, which makes a search far quicker.
_HP = re.compile(r"[Hh](?i:(?<![^\W\d_mc]h)(?:ps?|d|it.?(?:points?|dice|die))(?![a-z]))")
_LETTERED_MODIFIERS = re.compile(r"\b(?:[SDCIW]|Ch)[*: ]{0,4}[+−–-][0-9]")


def read_characters(text: str, game: Game, *, foes: bool = False) -> list[Sheet] | Export:
    """Read any text that /character import takes, and return its sheets or the export that it is."""
    text, title = without_the_pages_keys(text.replace("\r\n", "\n"), vocabulary(game))
    text = plain_text(text)
    if is_json(text):
        data = parse_json(text)
        if is_export(data):
            return parse_export(data)
        sheets = _json_sheets(data, game, foes)
    else:
        sheets = _text_sheets(text, game, foes)
    if len(sheets) == 1:
        sheets[0].name = sheets[0].name or title
    if not sheets:
        dndbeyond.refuse_an_address(text)
        raise PartlyRead(
            "I found no character there. Give labelled lines such as Name: Ada, HP: 4, Strength: 12, a spreadsheet, "
            "or another tool's export."
        )
    return sheets


def holds_monsters(text: str, game: Game) -> bool:
    """Say whether a text has a book's stat block, and is no hero's sheet that is laid out like one."""
    text = plain_text(text.replace("\r\n", "\n"))
    if is_json(text):
        return False
    sample = without_comments(_around_the_first_hp(text) if len(text) > 2 * _SAMPLE else text)
    blocks = read_stat_blocks(sample, game, lambda _: [])
    if not blocks:
        return False
    with suppress(Refusal):
        typed = _typed_sheets(sample, game, foes=False)
        has_more = any(each.class_name or each.occupation for each in typed) or not _are_whole_heroes(blocks, game)
        return not (_are_whole_heroes(typed, game) and len(typed) == len(blocks) and has_more)
    return True


def _text_sheets(text: str, game: Game, foes: bool) -> list[Sheet]:
    if len(text) > limits.UPLOAD_BYTES:
        raise Refusal(
            f"That file is too big: the limit, except for JSON, is {limits.UPLOAD_BYTES >> 20} MiB. Split it."
        )
    text = without_comments(text)
    read_typed = partial(_typed_sheets, game=game, foes=foes)
    is_long = len(text) > 2 * _SAMPLE
    sample = _around_the_first_hp(text) if is_long else text
    sheets = read_stat_blocks(sample, game, read_typed)
    if is_long and sheets:
        sheets = read_stat_blocks(text, game, read_typed)
    elif is_long and not any(each.is_whole(game, foes) for each in _labelled_in(sample, game, foes)):
        raise Refusal("I found no character in that long file. Cut it down to the sheets, with abilities and HP.")
    if not sheets or not (foes or _are_whole_heroes(sheets, game)):
        sheets = read_typed(text)
    elif not foes:  # a hero's sheet may be laid out like a stat block, and have a class besides
        with suppress(Refusal):
            typed = read_typed(text)
            sheets = typed if _are_whole_heroes(typed, game) else sheets
    if foes and _shows_scores(sample, game):
        for sheet in sheets:
            sheet.shows_scores = True
    return sheets


def _are_whole_heroes(sheets: list[Sheet], game: Game) -> bool:
    return bool(sheets) and not any(sheet.fault or sheet.lacks(game, foe=False) for sheet in sheets)


def _shows_scores(text: str, game: Game) -> bool:
    """Say whether a text names two abilities or more. One alone may be only a save that the monster calls for."""
    words = vocabulary(game)
    named = {words.label_of(found["label"]) for found in words.pattern.finditer(text.replace("_", " "))}
    return len(named & {each.name for each in game.abilities}) > 1 or len(_LETTERED_MODIFIERS.findall(text)) > 1


def _typed_sheets(text: str, game: Game, foes: bool) -> list[Sheet]:
    return [each.to_sheet(game, foes) for each in _labelled_in(text, game, foes)]


def _labelled_in(text: str, game: Game, foes: bool) -> list[TypedSheet]:
    return TypedSheetReader(game, foes=foes).among(lines_of(text, vocabulary(game)))


def _around_the_first_hp(text: str) -> str:
    """Cut a long text down to the lines near its first HP, to try before spending seconds on the rest."""
    hp = _HP.search(text)
    start, end = (max(0, hp.start() - _SAMPLE), hp.start() + _SAMPLE) if hp else (0, 0)
    line_numbers_kept = "\n" * text.count("\n", 0, start)
    return line_numbers_kept + text[start:end] + text[end:].partition("\n")[0][:LONGEST_LINE]


def _json_sheets(data: Any, game: Game, foes: bool) -> list[Sheet]:
    if isinstance(data, dict) and not any(tool.made(data) for tool in TOOLS):
        wrapped = (value for name, value in data.items() if name.lower() in ("characters", "actor"))
        data = next(wrapped, data)
    entries = data if isinstance(data, list) else [data]
    require_few(entries)
    sheets = []
    for number, entry in enumerate(entries, 1):
        sheet = (
            (read_from_a_tool(entry, game) or _labelled(entry, number, game, foes)) if isinstance(entry, dict) else None
        )
        if sheet is None:
            kinds = listed([*(tool.title for tool in TOOLS), "Purple Sorcerer", "this bot"])
            raise Refusal(f"I do not know that kind of JSON. I read the characters of {kinds}.")
        sheets.append(sheet)
    return sheets


def _labelled(entry: dict[str, Any], number: int, game: Game, foes: bool) -> Sheet | None:
    """Read an object whose keys are a sheet's labels, as Purple Sorcerer's are."""
    if len(entry) > _MOST_KEYS:
        return None
    labelled = TypedSheet(f"at position {number}", "occTitle" in entry)
    for name, written in entry.items():
        label = vocabulary(game).label_of(name)
        if label and isinstance(written, str | int | float) and (value := clean(str(written)[:LONGEST_LINE])):
            labelled.firm[label] = value
        elif isinstance(written, str | list):
            types = written if isinstance(written, str) else ", ".join(map(str, written[:LONGEST_LINE]))
            found = defenses.defenses_in(clean(f"{name.replace('_', ' ')}: {types}"[:LONGEST_LINE]), game)
            if found:
                defenses.add_to(labelled.loose, found[0])
                labelled.remarks += found[1]
    has_hp = labelled.gives("hp") or labelled.gives("max_hp") or labelled.gives("hit_dice")
    has_scores = any(
        labelled.gives_abilities(each) for each in (game, *GAMES.values()) if each.abilities or each is game
    )
    is_a_sheet = labelled.generated or (has_hp and (foes or has_scores)) or labelled.is_whole(game, foes)
    return labelled.to_sheet(game, foes) if is_a_sheet else None
