"""Where each sheet of a text begins and ends, and what it gives."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.files.sheets import classes, defenses
from bot.files.sheets.columns import Line
from bot.files.sheets.fields import Field, fields_of
from bot.files.sheets.labelled import TypedSheet
from bot.files.sheets.labels import HARM, UNTRACKED, WORDS, spoken, vocabulary
from bot.files.sheets.sheet import not_understood, require_few, without_a_count
from bot.files.sheets.stat_blocks.fifth_edition import SIZE_AND_TYPE
from rules.core import limits
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import any_of, quoted

_OF_EVERY_GAME = ("name", "occupation", "class", "race", "level", "hp", "max_hp", "current_hp", "current_luck")
_SECTIONS = (
    *("stat", "statistics", "score", "ability", "abilities", "attribute", "save", "saving", "character", "sheet"),
    *("party", "overview", "skill", "combat", "equipment", "note", "traits"),
)
_NO_NAME = re.compile(
    rf"""
      \b {any_of(_SECTIONS)} s? \b                                    # Ability Scores
    | ^ (?:lawful|neutral|chaotic) (?: \s (?:good|neutral|evil) )? $   # Chaotic Good
    """,
    re.VERBOSE | re.IGNORECASE,
)
_A_TITLE = re.compile(r"[^\W\d_][^\d:;=|]{0,39}")
_OF_OTHERS = re.compile(r"(?i)(?:familiar|mount|steed|pony|mule|horse|dog|pet|(?:animal )?companion|notes?) ?:")
_SPELL_HEADING = re.compile("(?i)level [0-9]")
_DERIVED = re.compile(r"(?i)\w+ (?:die|dice|mod|modifier|bonus|save|check|spells?)\b|level [0-9]")
_NOTHING = re.compile(r"(?i):\W*(?:none|n/?a|0)?\W*$")
_OF_A_HEAD = ("name", "class", "level", "race", "occupation")
_MOST_LINES_OF_A_HEAD = 40
_MOST_REMARKS = 30
_ENOUGH_FOR_A_WHOLE_SHEET = 3


class TypedSheetReader:
    """A typed sheet has no opening line: the next begins where the first label comes round again."""

    def __init__(self, game: Game, *, foes: bool) -> None:
        self._game = game
        self._foes = foes
        self._words = vocabulary(game)
        self._sheets: list[TypedSheet] = []
        self._above: dict[str, str] = {}  # a name or class since the last label, of this sheet or the next
        self._name_for_the_next: dict[str, str] = {}  # from a Name line above a generator's opening
        self._subtitle_line = 0
        self._remarks: list[str] = []
        self._is_closed = False  # a blank line has followed the last sheet, which is whole
        self._scores_follow = False  # and every ability comes again in the paragraph after it

    def among(self, lines: list[Line]) -> list[TypedSheet]:
        edge = [Line(-1, "")]
        spacing = min((b.number - a.number for a, b in pairwise(lines) if b.number > a.number), default=1)
        for position, (previous, line, following) in enumerate(
            zip(edge + lines, lines, lines[1:] + edge, strict=False)
        ):
            if line.number - previous.number > spacing:
                self._after_a_blank_line(lines[position : position + _MOST_LINES_OF_A_HEAD], spacing)
            self._read(previous, line, following)
        self._settle()
        return self._without_strays()

    def _after_a_blank_line(self, coming: list[Line], spacing: int) -> None:
        """Close a whole sheet, so that the next one's name, class and level cannot become its own."""
        if not self._sheets or not self._sheets[-1].is_whole(self._game, self._foes):
            return
        if not self._is_closed:
            self._settle()
        self._is_closed = True
        breaks = (n for n, (a, b) in enumerate(pairwise(coming), 1) if b.number - a.number > spacing)
        ends = (n for n in breaks if not self._opens_with_a_number(coming[n]))  # scores may stand apart from their head
        paragraph = coming[: next(ends, len(coming))]
        labels = {each.label for line in paragraph for each in fields_of(line.text, self._words) if each.is_firm}
        abilities = {each.name for each in self._game.abilities}
        is_generated = any(classes.opening(line.text) for line in paragraph)
        self._scores_follow = bool(abilities) and labels >= abilities and not is_generated
        opening = fields_of(coming[0].text, self._words)
        if self._scores_follow and opening and opening[0].is_firm and opening[0].label in _OF_A_HEAD:
            self._begin(coming[0])

    def _opens_with_a_number(self, line: Line) -> bool:
        labels = [each.label for each in fields_of(line.text, self._words) if each.is_firm]
        return bool(labels) and labels[0] in ("hp", *(each.name for each in self._game.abilities))

    def _read(self, previous: Line, line: Line, following: Line) -> None:
        opened = classes.opening(line.text)
        if opened:
            self._begin(line, generated=True).firm.update(opened | self._name_for_the_next)
            self._name_for_the_next = {}
            return
        if line.opens:
            self._begin(line)
        if self._take_defenses(line) or SIZE_AND_TYPE.fullmatch(line.text):
            return
        fields = fields_of(line.text, self._words)
        self._remark_on_the_unread(line, fields)
        fields = self._with_a_class_in_the_name(line, [each for each in fields if each.value])
        if all(each.label == "level" for each in fields):
            if self._take_a_class(line.text, line) or self._heads_spells(line):
                return
            if classes.speaks_of_one(line.text, self._game):
                self._remark(line, line.text)
        if fields:
            self._read_fields(previous, line, following, fields)
        else:
            self._consider_as_a_title(previous, line)

    def _read_fields(self, previous: Line, line: Line, following: Line, fields: list[Field]) -> None:
        if fields[0].label == "name" and classes.opening(following.text):
            self._require_one_owner(previous, line, following)
            self._name_for_the_next = {"name": fields.pop(0).value}
        elif self._sheets and not self._foes and _OF_OTHERS.match(line.text):
            self._remark(line, line.text)
            return
        elif self._is_a_whole_sheet(line, fields):
            fields = [replace(each, is_firm=True) for each in self._after_the_heading(line, fields)]
        elif self._is_of_someone_else(fields):
            return
        for each in fields:
            self._take(each, line)

    def _take_defenses(self, line: Line) -> bool:
        """Take a line such as `Resistances: fire`. Return False for any other."""
        found = defenses.defenses_in(line.text, self._game)
        if found is None:
            return False
        certain, remarks = found
        if certain or not remarks:
            defenses.add_to(self._above if self._above or not self._sheets else self._sheets[-1].loose, certain)
        self._remarks += remarks[: _MOST_REMARKS - len(self._remarks)]
        return True

    def _is_own(self, label: str) -> bool:
        score = self._game.scores.get(label)
        return score.on_sheets if score else label in _OF_EVERY_GAME

    def _remark_on_the_unread(self, line: Line, fields: list[Field]) -> None:
        if HARM.match(line.text):
            self._remark(line, line.text)
        for each in fields:
            rest = re.split("[;|]", line.text[each.start :])[0]
            has_a_value = re.match(r"[^:=]{0,25}[:=]|.{0,15}[0-9]", rest) and not _DERIVED.match(rest)
            if not each.value and has_a_value and self._is_own(each.label) and (not each.start or ":" not in rest):
                self._remark(line, rest)
            if each.left_over:
                self._remark(line, each.left_over)

    def _remark(self, line: Line, unread: str) -> None:
        if len(self._remarks) < _MOST_REMARKS and not _NOTHING.search(unread):
            self._remarks.append(not_understood(f"line {line.number}, {quoted(unread)}"))

    def _with_a_class_in_the_name(self, line: Line, fields: list[Field]) -> list[Field]:
        """Split `Name: Wick, Level 2 Thief` into a name, a level and a class. Other fields are returned as they are."""
        if [each.label for each in fields] not in (["name"], ["name", "level"]):
            return fields
        stated = classes.unlabelled(line.text.partition(":")[2].strip(), self._game) or {}
        return [Field(*each) for each in stated.items()] if stated.keys() >= {"name", "level"} else fields

    def _heads_spells(self, line: Line) -> bool:
        """Say whether a bare `Level 1` heads a list of spells, which it does in a sheet that has its level already."""
        if not self._sheets or not _SPELL_HEADING.fullmatch(line.text):
            return False
        sheet = self._sheets[-1]
        has_level = "level" in sheet.values or "level" in self._above
        began_with_level = next(iter(sheet.firm), "level") == "level"
        return has_level and not began_with_level

    def _take_a_class(self, text: str, line: Line) -> bool:
        """Take text such as `Wick, Level 2 Thief`. Return False for any other."""
        stated = classes.unlabelled(text, self._game) or {}
        if not stated and (not self._sheets or self._sheets[-1].has_lead_in or self._is_closed):
            stated = classes.name_and_level(text) or {}
        if _NO_NAME.search(stated.get("name", "")):
            del stated["name"]
        is_a_second_class = "level" in self._above and "level" in stated and "name" not in stated
        if is_a_second_class and self._above.get("class", stated.get("class")) != stated.get("class"):
            self._remark(line, text)
        else:
            self._above |= stated
        return bool(stated)

    def _consider_as_a_title(self, previous: Line, line: Line) -> None:
        if line.number == self._subtitle_line:
            self._subtitle_line += 1
        elif _A_TITLE.fullmatch(line.text) and not _NO_NAME.search(line.text) and not self._words.label_of(line.text):
            self._settle()
            self._above["name"] = line.text
            if line.number > previous.number + 1:  # its paragraph began with it
                self._subtitle_line = line.number + 1

    def _is_a_whole_sheet(self, line: Line, fields: list[Field]) -> bool:
        """Say whether one line is a sheet, like `Ada: HP 4, Str 9, Agi 12`. Within a sheet, a stat line is a mule's."""
        heading = line.text[: fields[0].start]
        labels = {each.label for each in fields}
        if self._foes or not self._sheets:
            telling = [label for label in labels if self._is_own(label) or label in ("hit_dice", UNTRACKED)]
        else:
            telling = [label for label in ("hp", *(each.name for each in self._game.abilities)) if label in labels]
        enough = min(_ENOUGH_FOR_A_WHOLE_SHEET, len(self._game.abilities) + 1)
        return len(telling) >= enough and bool(re.search(r"[^\W\d]", heading)) and heading.count(":") < 2

    def _after_the_heading(self, line: Line, fields: list[Field]) -> list[Field]:
        if (
            fields[0].label == "level"
            and fields[1:]
            and self._take_a_class(line.text[: fields[1].start].strip(" :;,|"), line)
        ):
            return fields[1:]
        heading = line.text[: fields[0].start].strip(" :;,.|-–—")
        heading, count = without_a_count(heading)
        if count is not None:
            self._above["count"] = str(count)
        name = heading.partition(": Init")[0]
        could_be_a_name = len(name) <= limits.NAME and (self._foes or not _NO_NAME.search(name))
        if not self._take_a_class(heading, line) and could_be_a_name:
            self._above["name"] = name
        return fields

    def _is_of_someone_else(self, fields: list[Field]) -> bool:
        """Say whether a line such as `Dobbin: HP 12, Speed 40` stands in a sheet that has its own HP already."""
        has_hp = bool(self._sheets) and "hp" in self._sheets[-1].firm
        return has_hp and fields[0].label == "hp" and not fields[0].is_firm

    def _take(self, found: Field, line: Line) -> None:
        if found.label == "character":
            self._above["name"] = found.value
            return
        quantities = [each.name for each in self._game.abilities if not each.signed]
        is_modifier = found.label in quantities and found.value.startswith(("+", "-"))
        values = classes.class_and_level(found.value) if found.label == "class" else {found.label: found.value}
        if not self._sheets and found.is_firm:
            self._begin(line)
        if not found.is_firm or is_modifier or not self._is_own(found.label):
            for sheet in self._sheets[-1:]:
                sheet.loose = values | sheet.loose
            return
        sheet = self._sheets[-1]
        has_its_own_head = self._is_closed and self._scores_follow and self._above.keys() >= {"name", "level"}
        if has_its_own_head or (not sheet.generated and found.label == next(iter(sheet.firm), None)):
            sheet = self._begin(line)
        self._settle()
        for label, value in values.items():
            if sheet.firm.setdefault(label, value).lower() != value.lower():
                sheet.faults.setdefault(
                    label, f"It gives {spoken(label)} a second time at line {line.number}. Keep one."
                )

    def _begin(self, line: Line, *, generated: bool = False) -> TypedSheet:
        """Start a sheet.

        The lines above become its name and class, if it is the first or the last one had them there.
        """
        sheet = TypedSheet(f"at line {line.number}", generated)
        if not generated and (not self._sheets or self._sheets[-1].has_lead_in or self._is_closed):
            sheet.loose, sheet.has_lead_in = self._above, bool(self._above.keys() - {"defenses"})
            self._above = {}
        self._settle()
        self._above, self._is_closed = {}, False
        self._sheets.append(sheet)
        require_few(self._sheets)
        return sheet

    def _settle(self) -> None:
        """Give the last sheet the class, level and defenses that stood below its labels, if no new sheet took them.

        A name or class with no level beside it, like `Thief`, may be any word, so it is only a likely class.
        """
        if not self._sheets:
            return
        sheet, above = self._sheets[-1], self._above
        if "defenses" in above:
            defenses.add_to(sheet.loose, above["defenses"].split(", "))
        if "level" not in above:
            above = {"likely_class": above["class"]} if "class" in above else {}
        if self._is_closed and "level" in above and ("level" not in sheet.values or above.keys() >= {"name", "class"}):
            stated = f"{above.get('name', '')} level {above['level']} {above.get('class', '')}".strip()
            self._remarks.append(not_understood(f"{quoted(stated)}, below the sheet"))
        if not (sheet.generated or self._is_closed):
            sheet.loose = above | sheet.loose
        sheet.remarks += self._remarks
        self._above, self._remarks = {}, []

    def _require_one_owner(self, previous: Line, line: Line, following: Line) -> None:
        is_nearer_above = line.number - previous.number < following.number - line.number
        if is_nearer_above and any(last.generated and "name" not in last.firm for last in self._sheets[-1:]):
            raise Refusal(
                f"The name at line {line.number} could belong to the sheet above it or the one below. "
                "Put each Name line right beside its sheet's opening line."
            )

    def _rejoined(self) -> list[TypedSheet]:
        """Join two sheets that agree, where one is only a part: a label repeated with the same value starts nothing."""
        sheets = self._sheets[:1]
        for sheet in self._sheets[1:]:
            last = sheets[-1]
            agree = all(last.firm.get(label, value).lower() == value.lower() for label, value in sheet.firm.items())
            are_whole = sheet.is_whole(self._game, self._foes) and last.is_whole(self._game, self._foes)
            if agree and not sheet.generated and not are_whole:
                last.firm, last.loose = sheet.firm | last.firm, sheet.loose | last.loose
                last.remarks, last.faults = last.remarks + sheet.remarks, last.faults | sheet.faults
            else:
                sheets.append(sheet)
        return sheets

    def _without_strays(self) -> list[TypedSheet]:
        """Return the sheets, less a heading that only looks like one.

        A name in that heading goes to the first sheet.
        """
        sheets = self._rejoined()
        if len(sheets) > 1 and not sheets[0].generated and sheets[1].generated and len(sheets[0].firm) < 3:
            heading = sheets.pop(0)
            if "name" in heading.firm:
                sheets[0].firm.setdefault("name", heading.firm["name"])
        has_numbers = any(sheet.generated or sheet.values.keys() - {*WORDS, "level", UNTRACKED} for sheet in sheets)
        return sheets if has_numbers or any("name" in sheet.firm for sheet in sheets) else []
