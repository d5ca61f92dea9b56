"""A monster's name, which stands before its numbers or somewhere above them."""

import re
from string import capwords

from rules.core import limits
from rules.core.text import any_of

# What a page puts near a name: its own headings, a source, a habitat, a page number or a Homebrewery tag.
_HEADINGS = ("stat", "stats", "statistics", "statblock", "stat block", "description", "actions", "traits", "legacy")
_NOT_A_NAME = re.compile(
    rf"""
    [#]* [ ]?
    (?: {any_of(_HEADINGS)}                         # Actions
      | [\W\d]*                                     # 112
      | (?:\w+[ ])? p \.? [ ]? [0-9]+               # MM p. 12
      | (?:chapter|challenge|cr) [ ] [0-9] .*       # Chapter 3
      | [{{]{{2}} .*                                # a Homebrewery tag
      | (?!name:) \w+ : [ ] .*                      # Habitat: Swamp
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AROUND_A_NAME = re.compile(
    r"""
      ^ (?: [-•#][ ]? | name:[ ]? | [0-9]{1,2}[.)][ ] | \[!\w+\][ ]? )+   # a bullet, `Name:`, `2.` or `[!note]`
    | [ ] is [ ] an? [ ]? $                                               # Reed Cat is a
    | \[edit\] | \[\[ | \]\]                                              # a wiki's marks
    | (?: [ (,-]+ CR [ ] [0-9/]+ \)? | [ :,;(-]+ ) $                      # (CR 1/2), or punctuation
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MOST_LINES_ABOVE = 12


def name_among(above: list[str], lead: str) -> str:
    """Find a monster's name in the words before its numbers, else in the lines above, or return an empty one.

    The nearest title wins, unless it may be part of a description under a heading.
    """
    if lead.strip("-• ") and (name := _name_in(lead.strip())):
        return _tidied(name)
    lines = [line for line in reversed(above[-_MOST_LINES_ABOVE:]) if not _NOT_A_NAME.fullmatch(line)]
    short = [line for line in lines if len(_bare(line)) <= limits.NAME and not _ends_a_sentence(line)]
    nearest = [line for line in lines[:1] if line in short]
    nearest_heading = next((line for line in lines if line.startswith("#")), None)
    if nearest_heading and nearest_heading not in short and not any(map(is_a_title, nearest)):
        return ""  # its own heading cannot be read, and any other is another monster's
    headings = [line for line in short if line.startswith("#") or (line.isupper() and not re.search("[0-9]", line))]
    choices = [*filter(is_a_title, nearest), *headings, *nearest, *filter(is_a_title, short)]
    return _tidied(choices[0]) if choices else ""


def is_a_title(line: str) -> bool:
    words = _bare(line).split()
    is_capitalised = not any(word[0].islower() for word in words if len(word) > len("the"))
    return line.startswith("#") or (bool(words) and not _ends_a_sentence(line) and (is_capitalised or len(words) <= 2))


def _name_in(lead: str) -> str | None:
    """Take the name from the opening words: `They attack. Bog rat:` and `Bog rat. It stinks.` give Bog rat."""
    is_one_title = is_a_title(lead) and ": " not in lead  # as `Capt. Vane` is
    sentences = [lead] if is_one_title else re.split(r"\.(?: |$)|: ", lead)
    name = sentences[-1] if lead.endswith(":") else sentences[0]
    is_all_of_it = lead.endswith(":") or len(sentences) == 1
    return name if len(_bare(name)) <= limits.NAME and (is_all_of_it or is_a_title(name)) else None


def _ends_a_sentence(line: str) -> bool:
    return line.rstrip("\"”’')").endswith((".", "!", "?")) and not line.endswith(("Jr.", "Sr."))


def _bare(line: str) -> str:
    return _AROUND_A_NAME.sub("", line[: 2 * limits.NAME])


def _tidied(line: str) -> str:
    name = _bare(line)
    return capwords(name) if name.isupper() else name
