"""The SQL functions of schema 4. They import nothing of the rules, whose shapes move on."""

import re
from collections.abc import Callable
from typing import Any
from zlib import crc32

from pydantic_core import from_json, to_json

Document = dict[str, Any]

_NO_ABILITIES = ("speed", "initiative", "xp", "armor", "exhaustion", "power_wielding", "natural_armor")
_ENOUGH_TO_BE_A_SHEET = 3
_DEEPEST_CHANGE = 7  # in a row's `also`, in a set
_LARGEST_CHECKSUM = 1 << 32
_LABEL_LENGTH_IN_NEWS = 40  # a longer label was cut at a word, so only its start is compared


def character_4(scores: str, wounds: str | None, mentions: str) -> str:
    """Give ids to the effects that a character has and had. Return their new documents, the undo data by entry."""
    past = _Past(_names_of(scores))
    held = past.start_from(from_json(wounds or "[]"))
    documents = {}
    for number, stands, former, news in sorted(from_json(mentions), key=lambda mention: -mention[0]):
        after = past.effects
        if former:
            former = past.step_back(former) if stands else past.pass_over(former)
        documents[number] = former, news and past.news(news, after)
    for former, _ in documents.values():
        if former and "sheet" in former:
            former["sheet"]["last_effect_id"] = past.last_id
    as_text = {number: [_text(former), news and _text(news)] for number, (former, news) in documents.items()}
    return _text({"last_effect_id": past.last_id, "wounds": _text(held), "mentions": as_text})


def table_4(text: str, ruleset: str, scores: str) -> str:
    return _text(with_todays_words(from_json(text), ruleset, _names_of(scores)))


def with_todays_words(table: Any, ruleset: str, own_scores: list[str], depth: int = 0) -> Any:
    """Reword the changes of a stored or exported table, so that they keep their meaning.

    `attacks` was against one foe, as `attack` still is. In DCC, `will` stood for Personality, and is now the save.
    """
    if depth > _DEEPEST_CHANGE:
        return table
    if isinstance(table, list):
        return [with_todays_words(each, ruleset, own_scores, depth + 1) for each in table]
    if not isinstance(table, dict):
        return table
    reworded = {key: with_todays_words(value, ruleset, own_scores, depth + 1) for key, value in table.items()}
    for key, value in table.items():
        if key == "change" and isinstance(value, str):
            reworded[key] = _reworded(value, ruleset, own_scores)
        elif key == "gain" and isinstance(value, list) and all(isinstance(each, str) for each in value):
            reworded[key] = [_reworded(each, ruleset, own_scores) for each in value]
    return reworded


def _reworded(change: str, ruleset: str, own_scores: list[str]) -> str:
    if "attacks" not in own_scores:
        change = re.sub(r"(?i)\battacks\b", "attack", change)
    return re.sub(r"(?i)\bwill\b", "personality", change) if ruleset == "dcc" else change


def sheet_4(document: str, ruleset: str, scores: str) -> str:
    """Say which abilities were never given, on a sheet or in undo data that holds base scores."""
    whole = from_json(document)
    sheet = whole.get("sheet") or whole.get("values") or whole
    ruleset = whole.get("ruleset", ruleset)
    defaults = _own_defaults(scores) or {
        name: 10 for name in sheet["base"] if name not in _NO_ABILITIES or (name, ruleset) == ("speed", "powerquest")
    }
    sheet["not_given"] = never_given(sheet["base"], defaults)
    return _text(whole)


def never_given(base: dict[str, int], defaults: dict[str, int]) -> list[str]:
    """Guess which abilities nobody gave. With three that differ from their defaults, all were."""
    usual = [name for name, default in defaults.items() if base.get(name) == default]
    return [] if len(defaults) - len(usual) >= _ENOUGH_TO_BE_A_SHEET else usual


def _own_defaults(scores: str) -> dict[str, int]:
    """Map the abilities that a GM named, like `Presence (-3 to 6)`, to where each starts."""
    defaults = {}
    for score in from_json(scores):
        ends = re.search(r"\((-?[0-9]+) to (-?[0-9]+)\)", score)
        lowest, highest = map(int, ends.groups()) if ends else (0, 10)
        if not score.endswith("(soaks)"):
            defaults[score.partition(" (")[0].lower()] = next(n for n in (10, 0, lowest) if lowest <= n <= highest)
    return defaults


def _names_of(scores: str) -> list[str]:
    return [score.partition(" (")[0].lower() for score in from_json(scores)]


FUNCTIONS: tuple[Callable[..., str], ...] = (character_4, sheet_4, table_4)


class _Past:
    """One character's effects, as they were at each entry in turn, going back."""

    def __init__(self, own_scores: list[str]) -> None:
        self.effects: list[Document] = []
        self.last_id = _LARGEST_CHECKSUM
        self._own_scores = own_scores

    def start_from(self, held: list[Document]) -> list[Document]:
        """A posted button names its effect by a checksum, so that becomes the id, unless a twin has taken it."""
        taken = set()
        for effect in held:
            checksum = crc32(f"{effect.get('since', 0)} {effect['label']}".encode())
            id = checksum if checksum and checksum not in taken else self._new_id()
            taken.add(id)
            self.effects.append(self._converted(effect, id))
        return self.effects

    def step_back(self, former: Document) -> Document:
        """Convert the undo data of an entry that stands, and go back to before it."""
        if "sheet" in former:
            self.effects = self._matched(former["effects"], self.effects)
            return former | {"effects": self.effects}
        positions = set(former["came"])
        came = [effect for position, effect in enumerate(self.effects) if position in positions]
        went = dict(zip(former["went"], self._matched(list(former["went"].values()), came), strict=True))
        if came or went:
            self.effects = [effect for position, effect in enumerate(self.effects) if position not in positions]
            for position in sorted(went, key=int):
                self.effects.insert(int(position), went[position])
        return former | {"went": went, "came": [effect["id"] for effect in came]}

    def pass_over(self, former: Document) -> Document:
        """Convert the undo data of an undo, or of what it took back. The two cancel, and neither is used again."""
        if "sheet" in former:
            return former | {"effects": self._matched(former["effects"], [])}
        went = self._matched(list(former["went"].values()), [])
        return former | {"went": dict(zip(former["went"], went, strict=True)), "came": []}

    def news(self, news: Document, after: list[Document]) -> Document:
        """Give each label of a recap the id of the effect that came or went under it."""
        earlier, later = ({effect["id"] for effect in effects} for effects in (self.effects, after))
        gained = [effect for effect in after if effect["id"] not in earlier]
        ended = [effect for effect in self.effects if effect["id"] not in later]
        return news | {
            "gained": self._with_ids(news.get("gained", []), gained),
            "ended": self._with_ids(news.get("ended", []), ended),
        }

    def _with_ids(self, labels: list[str], effects: list[Document]) -> list[tuple[int, str]]:
        pairs = []
        for label in labels:
            start = label[:_LABEL_LENGTH_IN_NEWS].removesuffix("…")
            effect = next((each for each in effects if each["label"].startswith(start)), None)
            if effect:
                effects.remove(effect)
            pairs.append((effect["id"] if effect else self._new_id(), label))
        return pairs

    def _matched(self, old: list[Document], new: list[Document]) -> list[Document]:
        """Convert older effects. One that has the label and cause of a newer one was that one, and takes its id."""
        ids: dict[tuple[str, str | None], list[int]] = {}
        for effect in new:
            ids.setdefault((effect["label"], effect.get("cause")), []).append(effect["id"])
        matched = []
        for effect in old:
            same = ids.get((effect["label"], effect.get("cause")))
            matched.append(self._converted(effect, same.pop(0) if same else self._new_id()))
        return matched

    def _new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def _converted(self, effect: Document, id: int) -> Document:
        return effect | {"id": id, "changes": [new for old in effect["changes"] for new in self._changes(old)]}

    def _changes(self, old: Document) -> list[Document]:
        """Convert one change. In schema 1 it could hold both a score and a condition."""
        score, amount, condition = old["score"], old["amount"], old["condition"]
        changes: list[Document] = []
        if score == "attack":
            changes.append({"kind": "foe", "amount": amount})
        elif score in ("ac", "saves") and score not in self._own_scores:
            changes.append({"kind": "roll", "roll": score, "amount": amount})
        elif score:
            changes.append({"kind": "score", "score": score, "amount": amount, "halves": old["halves"]})
        if condition:
            is_a_defense = condition.startswith(("resist ", "immune ", "vulnerable "))
            changes.append({"kind": "defense" if is_a_defense else "condition", "name": condition})
        return changes


def _text(document: object) -> str:
    return to_json(document).decode()
