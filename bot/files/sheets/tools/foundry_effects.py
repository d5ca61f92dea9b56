"""Foundry's active effects and formulas, which an actor's export has not yet applied."""

import json
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import prod
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, Field

from bot.files.sheets.sheet import not_understood
from bot.files.sheets.tools.shapes import UP_TO_100_ITEMS, Text, ToolShape, at
from rules.core import limits
from rules.core.text import quoted

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")  # numbered, before V14
# With its default priority. The lowest is applied first.
_TYPES: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "multiply": (10, operator.mul),
    "add": (20, operator.add),
    "subtract": (20, operator.sub),
    "downgrade": (30, min),
    "upgrade": (40, max),
    "override": (50, lambda _, new: new),
}
_FACTOR = r"(?:[0-9]{1,7}(?:\.[0-9]{1,3})?|@[\w.]+(?:-[a-z][\w.]*)*)"
_TERM = rf"{_FACTOR}(?:\*{_FACTOR}){{0,3}}"
_FORMULA = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,9}}")


class ActiveEffectChange(ToolShape):
    key: Text = ""
    mode: Annotated[int, Field(ge=0, lt=len(_MODES))] = _MODES.index("add")
    type: Text = ""
    value: Any = ""
    priority: float | None = None
    phase: Text = ""

    @property
    def path(self) -> str:
        """Its key within the actor's own data. Newer versions keep the speeds a level deeper."""
        return self.key.partition(".")[2].replace("movement.speeds.", "movement.")

    @property
    def kind(self) -> str:
        return self.type or _MODES[self.mode]

    @property
    def order(self) -> tuple[bool, float]:
        usual = _TYPES[self.kind][0] if self.kind in _TYPES else 0
        return self.phase == "final", usual if self.priority is None else self.priority


class ActiveEffect(ToolShape):
    name: Text = Field(validation_alias=AliasChoices("name", "label"), default="")
    changes: Annotated[list[ActiveEffectChange], UP_TO_100_ITEMS] = Field(
        validation_alias=AliasChoices(AliasPath("system", "changes"), "changes"), default=[]
    )
    disabled: bool = False
    transfer: bool = False
    origin: Text = ""
    duration: dict[str, Any] = {}

    @property
    def is_temporary(self) -> bool:
        is_timed = any(self.duration.get(key) for key in ("seconds", "rounds", "turns", "expiry"))
        return is_timed or self.duration.get("value") is not None


@dataclass
class Derived:
    """An actor's data, with its effects applied."""

    system: dict[str, Any]
    references: dict[str, int]  # what a formula may name after its @
    changes: list[ActiveEffectChange]
    remarks: list[str] = field(default_factory=list)

    def number(self, path: str, otherwise: float | None = None) -> float | None:
        value = self.worked_out(path, at(self.system, *path.split(".")))
        value = otherwise if value is None else value
        for change in self._changes_to(path):
            amount = self.worked_out(path, change.value)
            if amount is not None and change.kind not in _TYPES:
                self.remarks.append(not_understood(f"an effect on {path}"))
            elif amount is not None and value is None and change.kind == "downgrade":
                value = amount
            elif amount is not None:
                value = max(-limits.NUMBER, min(limits.NUMBER, _TYPES[change.kind][1](value or 0, amount)))
        return value

    def whole(self, path: str, otherwise: int | None = None) -> int | None:
        value = self.number(path, otherwise)
        return None if value is None else int(value)

    def members(self, path: str, stored: list[str]) -> list[str]:
        """Apply effects to a set, such as the damage types that are resisted. Adding `-fire` takes fire away."""
        held = dict.fromkeys(stored)
        for change in self._changes_to(path):
            if change.kind == "override":
                held.clear()
            for each in _listed(change.value):
                if each.startswith("-") or change.kind == "subtract":
                    held.pop(each.removeprefix("-"), None)
                else:
                    held[each] = None
        return list(held)

    def worked_out(self, path: str, formula: Any) -> float | None:
        """Work out sums and products of numbers and references. Anything else is named."""
        written = "" if formula is None else str(formula).strip()[: limits.LABEL]
        text = written.replace(" ", "")
        if _FORMULA.fullmatch(text):
            with suppress(KeyError):
                return sum(self._term(sign, term) for sign, term in re.findall(rf"([+-]?)({_TERM})", text))
        if written:
            self.remarks.append(not_understood(f"{quoted(written)}, for {path}"))
        return None

    def _term(self, sign: str, term: str) -> float:
        value = prod(self.references[each[1:]] if each[0] == "@" else float(each) for each in term.split("*"))
        return -value if sign == "-" else value

    def _changes_to(self, path: str) -> list[ActiveEffectChange]:
        return sorted((each for each in self.changes if each.path == path), key=lambda each: each.order)


def _listed(value: Any) -> list[str]:
    """List the members in an effect's value, which may be `fire`, a list, or either as JSON in a string."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value[: limits.LABEL])
    return [str(each)[: limits.LABEL] for each in (value[: limits.LEVEL] if isinstance(value, list) else [value])]
