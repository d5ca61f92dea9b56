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
_LIMBS = (  # from the body outward
    ("shoulder", "arm", "upper arm", "elbow", "forearm", "wrist", "hand", "fingers"),
    ("leg", "thigh", "knee", "shin", "ankle", "foot"),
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
    """Say whether a part is one of a pair, like `arm` or `toes`, and does not say which. `legs` is both."""
    word = fold(part)
    if word in ("fingers", "toes"):
        return True
    return word != "feet" and _WORDS.get(word) in _PAIRED


def mirrored(text: str) -> str:
    """Swap left and right: `Left hand lost` becomes `Right hand lost`, and `Right through` stays."""
    other = {"left": "right", "right": "left", "Left": "Right", "Right": "Left"}
    return re.sub(rf"\b(?:left|right|(?:Left|Right)(?= (?i:{ANY_PART})))\b", lambda side: other[side[0]], text)


def is_gone(part: str, lost_parts: list[str]) -> bool:
    """Say whether a part is lost, or went with one that is, as `left palm` does with `left arm`."""
    if fold(part) in map(fold, lost_parts):
        return True
    name, side = part_named(part) or ("", None)
    for lost in lost_parts:
        lost_side, _, lost_name = fold(lost).partition(" ")
        for limb in _LIMBS:
            if lost_side == side and lost_name in limb and name in limb[limb.index(lost_name) :]:
                return True
    return False


def nearest_left(part: str, lost_parts: list[str]) -> str | None:
    """Return a part if it is still there, else the one on the other side, else None."""
    return next((each for each in (part, mirrored(part)) if not is_gone(each, lost_parts)), None)


def has_no_eyes(lost_parts: list[str]) -> bool:
    eyes = {found for found in map(part_named, lost_parts) if found and found[0] == "eye"}
    return len(eyes) > 1 or any(fold(part) in ("eyes", "both eyes") for part in lost_parts)
