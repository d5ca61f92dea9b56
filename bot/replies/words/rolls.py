"""The dice behind a task, a hit and an injury, and what they came to."""

from collections.abc import Sequence
from itertools import groupby

from bot.replies import markup
from bot.replies.words import effects
from rules.core import limits
from rules.core.character import Character
from rules.core.dice import Die
from rules.core.game import Game
from rules.core.text import capitalised, listed
from rules.games import title
from rules.harm.hits import Adjustment, Hit
from rules.harm.tasks import Task
from rules.tables.injuries import Injury, TableRoll

CAN_HARM = {
    "ghost": "Only Power harms a ghost: not weapons, falls, bleeding or physical shock.",
    "undead": "Everything that harms the living harms the undead.",
}


def dice(rolled: Sequence[Die]) -> str:
    """List dice like `d100 27, side d2 1`, marking those that were entered."""
    runs = []
    for entered, run in groupby(rolled, lambda die: die.entered):
        shown = ", ".join(f"{die.reason} d{die.sides} {die.face}".lstrip() for die in run)
        runs.append(f"{shown} (entered)" if entered else shown)
    return "; ".join(runs)


def comment(text: str) -> list[str]:
    return [markup.small(f"“{text}”")] if text else []


def task(result: Task, game: Game) -> list[str]:
    terms = [f"+ {title(game.resolve_score(trait) or trait, game)} {value}" for trait, value in result.traits.items()]
    for what, value in result.others.items():
        if value:
            terms.append(f"{'-' if value < 0 else '+'} {abs(value)} {what}")
    return [
        verdict(result),
        f"Success Range: {' '.join(terms).removeprefix('+ ')} = {result.success_range}",
        *effects.stand_ins(game, list(result.traits)),
    ]


def verdict(result: Task) -> str:
    return f"Rolled {result.die}, needing {result.success_range} or less"


def hit(result: Hit) -> list[str]:
    """Show each step that changed a number."""
    changed = [part for part in result.parts if part.steps]
    return [
        f"{part.potential} {part.damage_type or ''}".strip()
        + f", {', '.join(map(_step, part.steps))} = {part.damage} damage"
        for part in changed
    ] + ([f"In all: {result.damage} damage"] if changed and len(result.parts) > 1 else [])


def _step(step: Adjustment) -> str:
    if step.soaked or step.cause == "immune":
        return _step_in_brief(step)
    return f"{step.cause} to {step.left}" if step.cause in ("halved", "doubled") else f"{step.cause}, so {step.left}"


def _step_in_brief(step: Adjustment) -> str:
    return f"-{step.soaked} {step.cause}" if step.soaked else step.cause


def hit_in_brief(result: Hit) -> list[str]:
    """Name the steps alone: `halved`, `resistant`."""
    return list(dict.fromkeys(_step_in_brief(step) for part in result.parts for step in part.steps))


def injuries(roll: TableRoll, now: int, game: Game, victim: Character | None = None) -> list[str]:
    """Say what each result does. A lone result has no heading, because the title names it."""
    lines = []
    for injury in roll.injuries:
        if len(roll.injuries) > 1:
            lines.append(markup.bold(injury.label))
        lines += _injury(injury, now, game, victim)
    if roll.undecided:
        lines.append(markup.bold("This row speaks of dying. The GM must rule on whether it kills."))
    if roll.cut_short:
        lines.append(f"Cut short: one roll stops at the limit of {limits.RESULTS} results.")
    return lines


def _injury(injury: Injury, now: int, game: Game, victim: Character | None) -> list[str]:
    lines = [injury.note] if injury.note else []
    if injury.kills:
        return lines
    if injury.row.no_wound and not injury.effects:
        lines.append("Nothing happens: it leaves no wound.")
    for effect in injury.effects:
        said = effects.summary(effect, now, game, victim)
        lines.append(said if effect.label == injury.label else f"{effect.label}: {said}")
    lines += [f"{capitalised(effects.mechanics(gain, game))}, for good" for gain in injury.gains]
    return lines


def table_dice(roll: TableRoll, game: Game) -> list[str]:
    """Show the dice of a roll on a table."""
    added = [f"{value:+} {title(name, game).lower()}" for name, value in roll.terms if value]
    lines = []
    for injury in roll.injuries:
        pieces = [dice(injury.dice)] if injury.dice else []
        pieces += added
        if roll.summed:
            pieces.append(f"total {injury.total}")
        lines.append(f"Table{f' ({roll.set_name})' if roll.set_name else ''}: {', '.join(pieces)}")
    unknown = [name.replace("_", " ") for name, value in roll.terms if value is None]
    if unknown:
        lines.append(f"Unknown, so counted as 0: {listed(unknown)}.")
    return lines + effects.stand_ins(game, effects.scores_of(*roll.effects))
