"""Mental and physical shock."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.core.character import Character
from rules.core.dice import Die, Roller
from rules.core.effects import Effect, giving
from rules.core.refusal import Refusal, Remedy
from rules.core.text import listed
from rules.core.time import HOUR
from rules.games import title
from rules.harm.tasks import Task, roll_task

Kind = Literal["mental", "physical"]

_TRAITS = {"mental": ("adaptability", "will"), "physical": ("constitution", "will")}
_CAUSE = "a failed shock roll"


@dataclass(frozen=True)
class Shock:
    character: Character
    task: Task
    hours: Die | None = None


def roll_shock(character: Character, kind: Kind, bonus: int, now: int, roller: Roller) -> Shock:
    traits = _TRAITS[kind]
    if not any(map(character.game.resolve_score, traits)):
        missing = listed(map(title, traits), "or")
        raise Refusal(f"This game has no {missing} to roll {kind} shock on.", Remedy.ADD_AN_EFFECT)
    task = roll_task(character, traits, {"modifier": bonus}, roller, f"{kind} shock")
    if task.succeeded:
        return Shock(character, task)
    label = f"{kind.capitalize()} shock"
    faint = Effect(label=label, changes=giving("unconscious"), since=now, until="treated", cause=_CAUSE)
    if kind == "physical":
        hp = min(character.hp, max(1, character.full_hp // 10)) if character.counts_hp else character.hp
        return Shock(replace(character.with_effect(faint), hp=hp), task)
    hours = roller.die(6, "hours")
    return Shock(character.with_effect(replace(faint, until=now + hours.face * HOUR, then="disturbed")), task, hours)
