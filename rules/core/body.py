"""The parts of the body, and the other words that people have for them."""

import re
from typing import Literal

from rules.core.text import any_of, fold

Side = Literal["left", "right"]

_ALSO_CALLED = {
    **dict.fromkeys(("eye", "ear", "cheek", "arm", "elbow", "forearm", "wrist", "thigh", "leg", "knee", "ankle"), ""),
    **dict.fromkeys(("face", "nose", "groin", "heart"), ""),
    "head": "skull brain scalp forehead brow temple",
    "mouth": "jaw chin lip teeth tooth tongue",
    "neck": "throat",
    "chest": "lung breast sternum",
    "shoulder": "collarbone",
    "upper arm": "bicep",
    "hand": "palm",
    "fingers": "thumb knuckle",
    "ribs": "side flank",
    "back": "spine",
    "torso": "body trunk",
    "stomach": "belly gut abdomen waist",
    "hip": "pelvis buttock",
    "shin": "calf",
    "foot": "feet toe heel",
}
_PAIRED = (
    *("eye", "ear", "cheek", "shoulder", "upper arm", "arm", "elbow", "forearm", "wrist", "hand", "fingers"),
    *("thigh", "leg", "knee", "shin", "ankle", "foot"),
)
_WORDS = {word: part for part, others in _ALSO_CALLED.items() for word in (part.removesuffix("s"), *others.split())}
ANY_PART = rf"\b({any_of(_WORDS)})s?\b"


def part_named(text: str) -> tuple[str, Side | None] | None:
    """Find the first part that the words name, as in `left knee` or `arm or hands`, and its side."""
    words = re.sub("[_-]", " ", fold(text))
    names = [_WORDS[word] for word in re.findall(ANY_PART, words)]
    if not names:
        return None
    name = next((name for name in names if name not in ("back", "ribs")), names[0])  # `back of the hand`
    if re.search(r"\bl(?:eft)?\b", words):
        return name, "left"
    return name, "right" if re.search(r"\br(?:ight)?\b", words) else None


def needs_a_side(part: str) -> bool:
    """Say whether a part is one of a pair, like `arm`, and does not say which."""
    name, side = part_named(part) or (None, None)
    return name in _PAIRED and side is None


def mirrored(text: str) -> str:
    """Swap left and right: `Left hand lost` becomes `Right hand lost`."""
    other = {"left": "right", "right": "left", "Left": "Right", "Right": "Left"}
    return re.sub(r"\b(?:[Ll]eft|[Rr]ight)\b", lambda side: other[side[0]], text)
