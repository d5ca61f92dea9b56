"""A file of sheets as tidy lines, with each value beside its label."""

import re
from itertools import groupby, zip_longest

from bot.files.reading import without_bbcode
from bot.files.sheets import columns, defenses
from bot.files.sheets.columns import Line
from bot.files.sheets.labels import Vocabulary
from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import clean

LONGEST_LINE = 1_500

_EMPHASIS = re.compile(r"<br ?/?>|\*+|`|(?<![^\W_])_+|_+(?![^\W_])")
_OPEN_QUOTE = re.compile(r'[,;\t]"[^"]*$')
_CLOSING_QUOTE = re.compile(r'[^"]*"[,;\t]')
_LABEL_AND_TAB = re.compile(r"^([^\t\d:]{1,30}?) *\t+(?=[^\t:])")
_BULLETS = re.compile(r"^(?:[•#>;,| ]|-(?![0-9])|[0-9]{1,2}[.)] (?![0-9]))+")
_WHICH_ONE = re.compile(r"\b(hp|hit points|luck)(?: \((current|max|maximum)\)|: (current|max)\b)", re.IGNORECASE)
_OF_THE_HP_ABOVE = re.compile(r"(?i)(current|max|maximum|remaining|temp|temporary)\.?[ :=|]+([0-9]{1,5})")
_ONLY_HP = re.compile(r"(?i)(?:\w+ )?(?:hp|hit points)(?: \w+)?[ :=|]*[0-9]{0,5}")
_WITH_NO_COLON = re.compile(r"(?i)^(occupation|profession) (?=[^\W\d][^:]*$)")  # Occupation Caravan Guard
_RUN_TOGETHER = re.compile(r"(?<=[0-9])(?=[A-Z][a-z]{2,12}:? [0-9])")
_HP_IN_BRACKETS = re.compile(r"(\bHD[0-9d:+ -]{1,15}) \((?:hp )?([0-9]+)(?: hp)?(?: each)?\)", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"[0-9]{1,5}(?: ?/ ?[0-9]{1,5})?(?: ?\(?[+−–-][0-9]\)?| ?\(0\))?(?: ?ft\.?|')?")
_BONUS = re.compile(rf"[+−–-]?{_BARE_NUMBER.pattern}")
_WORDS_FIRST = re.compile(r"(?i)([^:,;|]{2,40}) (race|class (?:&|and) level|character name)")  # as on a printed sheet
_NUMBER_FIRST = re.compile(r"\b([0-9][0-9/d+-]{0,10})(?: ?\([+−–-]?[0-9]\))? ([^\W\d]+(?: [Pp]oints)?)")

_NUMBERS_FIRST = re.compile(rf"(?:{_NUMBER_FIRST.pattern}(?: ?[,;|.] ?| (?=[0-9])|$)){{1,20}}")


def written_lines(text: str) -> list[Line]:
    written = [Line(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(",;|\t\r ")]
    if len(written) > limits.SHEET_LINES:
        raise Refusal(f"A file of sheets can have at most {limits.SHEET_LINES:,} lines. Split it.")
    return written


def lines_of(text: str, words: Vocabulary) -> list[Line]:
    plain = [Line(each.number, _plain(each.text[:LONGEST_LINE])) for each in written_lines(text)]
    plain = _unwrapped([line for line in plain if re.search(r"[^\W_]", line.text)])
    return columns.a_column_each(plain, words) or _with_labels_joined(_unstacked(_by_rows(plain, words), words), words)


def _plain(line: str) -> str:
    return _WHICH_ONE.sub(r"\1 \2\3", _EMPHASIS.sub("", without_bbcode(line)))


def _runs_on(line: str, following: str) -> bool:
    """Say whether the next line belongs to this one: a quoted cell with a line break, or a wrapped list of defenses."""
    if defenses.runs_on(line, following):
        return True
    return line.count('"') % 2 == 1 and bool(_OPEN_QUOTE.search(line) or _CLOSING_QUOTE.match(following))


def _unwrapped(lines: list[Line]) -> list[Line]:
    whole: list[Line] = []
    for line in lines:
        if whole and len(whole[-1].text) < LONGEST_LINE and _runs_on(whole[-1].text, line.text):
            whole[-1] = Line(whole[-1].number, f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def _by_rows(lines: list[Line], words: Vocabulary) -> list[Line]:
    rewritten: list[Line] = []
    header = None
    for line in lines:
        row = header.rewritten(line.number, line.text) if header else None
        if row is not None:
            rewritten += row
        elif another := columns.header_in(line.text, words):
            header = another
        elif not columns.heads_a_list(line.text, words):
            rewritten += [Line(line.number, each) for each in defenses.apart(_tidied(line.text, words))]
    return rewritten


def _tidied(written: str, words: Vocabulary) -> str:
    line = clean(_LABEL_AND_TAB.sub(r"\1: ", written.lstrip("\t"))).replace("：", ":").rstrip(";,| ")
    line = _WITH_NO_COLON.sub(r"\1: ", _RUN_TOGETHER.sub(" ", _BULLETS.sub("", line)))
    if ";" in line:  # as in a stat line
        line = _HP_IN_BRACKETS.sub(r"\1; hp \2", line)
    if len(line) > 1 and line[0] == line[-1] == '"':  # as a spreadsheet saves a single column
        line = line[1:-1]
    if (caption := _WORDS_FIRST.fullmatch(line)) and not words.pattern.search(caption[1]):
        return f"{caption[2]}: {caption[1]}"
    if line[:1].isdigit():
        return _labels_first(line, words, 1)
    name, colon, rest = line.partition(": ")
    return line if words.label_of(name) else name + colon + _labels_first(rest, words, 2)


def _labels_first(text: str, words: Vocabulary, least: int) -> str:
    """Turn `4 HP, 8 STR, bite` about, if at least so many of its words are labels."""
    run = _NUMBERS_FIRST.match(text)
    if run is None:
        return text
    pairs, rest = _NUMBER_FIRST.findall(run[0]), text[run.end() :]
    runs_into_prose = rest and not run[0].rstrip().endswith((",", ";"))
    if runs_into_prose or sum(words.is_for_a_number(label) for _, label in pairs) < least:
        return text
    return ", ".join(filter(None, [*(f"{label} {number}" for number, label in pairs), rest]))


def _unstacked(lines: list[Line], words: Vocabulary) -> list[Line]:
    """Pair several labels, a line each, with as many numbers below them. A table copied from a PDF comes so."""
    paired: list[Line] = []
    labels: list[Line] = []
    for are_labels, group in groupby(lines, lambda line: words.is_for_a_number(line.text)):
        run = list(group)
        numbers = run[: len(labels)]
        if len(numbers) == len(labels) > 2 and all(_BARE_NUMBER.fullmatch(each.text) for each in numbers):
            pairs = zip(labels, numbers, strict=True)
            paired[-len(labels) :] = [Line(label.number, f"{label.text.rstrip(':')}: {n.text}") for label, n in pairs]
            run = run[len(labels) :]
        paired += run
        labels = run if are_labels else []
    return paired


def _with_labels_joined(lines: list[Line], words: Vocabulary) -> list[Line]:
    """Join `HP` alone on a line to the `9` just below or above it. Between two numbers, it takes neither."""
    joined: list[Line] = []
    was_taken = False
    for line, below in zip_longest(lines, lines[1:]):
        if was_taken:
            was_taken = False
            continue
        if (of_hp := _OF_THE_HP_ABOVE.fullmatch(line.text)) and joined and _ONLY_HP.fullmatch(joined[-1].text):
            line = Line(line.number, f"{of_hp[1]} HP: {of_hp[2]}")
        if words.is_for_a_number(line.text):
            number = _BONUS if words.label_of(line.text) == "initiative" else _BARE_NUMBER
            is_above = bool(joined and number.fullmatch(joined[-1].text))
            is_below = bool(below and number.fullmatch(below.text))
            if is_above != is_below:
                value = below if is_below else joined.pop()
                line, was_taken = Line(line.number, f"{line.text.rstrip(':')}: {value.text}"), is_below
        joined.append(line)
    return joined
