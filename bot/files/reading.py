"""What every kind of file needs: bytes to text, JSON, and errors in plain words."""

import json
import logging
import re
from collections.abc import Callable, Sequence
from typing import Any

from bs4 import UnicodeDammit
from pydantic import ValidationError

from rules.core.refusal import Refusal
from rules.core.text import clean, quoted

_COMMENT = re.compile(r"<!--(?:(?!<!--|-->).)*+-->", re.DOTALL)
_FENCE = re.compile(r"^```[a-z]*[ \t]*$", re.MULTILINE)
_JSON = re.compile(r"\s*(?:\{(?!\{)|\[\s*[{\]])")  # two braces open a Homebrewery block
_BBCODE = re.compile(
    r"\[(?:(?P<bold>/?b\])|(?P<tag>/?(?:[ius]|colou?r|size|font|center|quote|spoiler|code|list|url|\*)"
    r"(?:=[^\[\]\n]{0,200})?\]))?",
    re.IGNORECASE,
)
# Parsed, a bracket can cost a hundred bytes. The largest export has fewer than these.
_MOST_CONTAINERS = 150_000
_MOST_VALUES = 700_000
_MOST_QUOTES = 1_500_000

logging.getLogger("bs4").setLevel(logging.ERROR)  # it warns of an empty file, whose sender is told why instead


def decode(data: bytes) -> str:
    """Turn a file into text, with Unix line ends."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise Refusal("That is not a text file that I can read. Save it as plain text or CSV, in UTF-8.")
    return _with_unix_line_ends(text)


def _with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_text(text: str) -> str:
    """Give pasted text Unix line ends too, and blank the lines of a code fence copied from a chat."""
    text = _with_unix_line_ends(text)
    return _FENCE.sub("", text) if "```" in text else text


def without_bbcode(text: str) -> str:
    """Turn a forum's bold into Markdown's, and drop its other tags."""
    # A pattern keeps the interpreter's lock until it calls back, so each bracket is a match of its own.
    return _BBCODE.sub(lambda found: "**" if found["bold"] else "" if found["tag"] else "[", text)


def without_comments(text: str) -> str:
    """Drop each `<!-- comment -->`, and keep the number of every line."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def parse_json(text: str) -> Any:
    _require_modest(text)
    try:
        # The hook lets other threads run between objects, where one call would hold up every server.
        return json.loads(text, object_hook=lambda each: each, parse_constant=int)
    except (ValueError, RecursionError) as error:
        cause = (
            f"a fault at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "a value I cannot read"
        )
        raise Refusal(f"The file is damaged: its JSON has {cause}. Save or export it again.") from None


def _require_modest(text: str) -> None:
    if not _is_crowded(text):
        return
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    if unescaped.count('"') > _MOST_QUOTES or _is_crowded("".join(unescaped.split('"')[::2])):
        raise Refusal("That JSON has far more entries than a campaign can hold. Check that it is the right file.")


def _is_crowded(text: str) -> bool:
    return text.count("{") + text.count("[") > _MOST_CONTAINERS or text.count(",") > _MOST_VALUES


def first_problem(error: ValidationError, name_place: Callable[[Sequence[int | str]], str] | None = None) -> str:
    """Describe the first of pydantic's findings, and where it is."""
    problem = error.errors(include_url=False, include_input=False)[0]
    cause = problem.get("ctx", {}).get("error")
    plain = {"missing": "It is missing.", "extra_forbidden": "There is no such key."}
    said = str(cause) if isinstance(cause, Refusal) else plain.get(problem["type"], f"{clean(problem['msg'])}.")
    place = (name_place or describe_path)(problem["loc"])
    return f"{place}: {said}" if place else said


def describe_path(path: Sequence[int | str]) -> str:
    """Write a path as `characters 2, effects 1, until`, counting from 1."""
    described = ""
    for step in path:
        if isinstance(step, int):
            described += f" {step + 1}"
        elif "[" not in step:  # pydantic's own name for one side of a union
            described += f", {step[:70] if step.isidentifier() else quoted(step)}"
    return described.removeprefix(", ")
