"""From a written change to an effect, and giving one to a character."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.changes import AttackOnFoe, Change, Condition, DiceSteps, RollChange, ScoreChange, WithAmount
from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.effects import ATTACK, BLEEDING, DEAD, LOST, MAX_HP, Effect
from rules.core.game import Game
from rules.core.health import Harm
from rules.core.time import DAY
from rules.games import title
from rules.parsing.changes import WrittenChange
from rules.parsing.durations import parse_until


def with_changes(effect: Effect, written: Sequence[WrittenChange], game: Game, roller: Roller) -> Effect:
    """Give an effect these changes, with their dice rolled, and the foe that any of them names."""
    changes = tuple(_rolled(each, game, roller) for each in written)
    named = next((each.foe for each in written if each.foe), None)
    is_against_a_foe = any(isinstance(each, AttackOnFoe) for each in changes)
    return replace(effect, changes=changes, foe=(named or effect.foe) if is_against_a_foe else None)


def _rolled(written: WrittenChange, game: Game, roller: Roller) -> Change:
    change = written.change
    if written.amount is None or not isinstance(change, WithAmount):
        return change
    match change:
        case ScoreChange():
            reason = title(game.resolve_score(change.score) or change.score, game)
        case RollChange() | DiceSteps():
            reason = title(change.roll)
        case AttackOnFoe():
            reason = title(ATTACK)
    return replace(change, amount=written.amount.roll(roller, reason).total)


def with_ending(effect: Effect, text: str, now: int, game: Game, roller: Roller) -> Effect:
    """Give an effect an ending as it is typed, rolling any dice in it."""
    until = parse_until(text, game.round)
    effect = replace(effect, rest_days=0, long_rests=0, paused=False)
    if isinstance(until, str):
        return replace(effect, until=until)
    seconds = until.unit * until.amount.roll(roller, "time").total
    if until.of_rest == "days of rest":
        return replace(effect, until=until.of_rest, rest_days=seconds // DAY)
    if until.of_rest == "long rests":
        return replace(effect, until=until.of_rest, long_rests=seconds // DAY)
    return replace(effect, until=now + seconds)


def roll_effect(
    label: str,
    changes: Sequence[WrittenChange],
    until: str | None,
    harm: Harm,
    game: Game,
    part: str | None = None,
    cures: tuple[str, ...] = (),
) -> Effect:
    """Roll the dice of some changes and an ending, once. With no ending it takes the game's default."""
    effect = Effect(label=label, until="cured", since=harm.at, cause=harm.cause, foe=harm.foe, part=part, cures=cures)
    effect = with_changes(effect, changes, game, harm.roller)
    return with_ending(effect, until or default_ending(effect, game), harm.at, game, harm.roller)


def default_ending(effect: Effect, game: Game) -> str:
    """Choose when an effect ends. Concentration ends with a rest, and exhaustion by a level at each."""
    if effect.gives(LOST):
        return "never"
    if effect.cures:
        return "cured"
    if own := [game.endings.conditions[held] for held in effect.conditions if held in game.endings.conditions]:
        return own[0]
    if effect.is_only_concentration:
        return "rested"
    if any(effect.touches(name) for name, score in game.scores.items() if score.rest_lowers):
        return "daily"
    to_scores = [each for each in effect.score_changes if each.score == MAX_HP or game.resolve_score(each.score)]
    if to_scores and len(to_scores) == len(effect.changes) and not effect.part:
        return game.endings.scores
    return game.endings.other


def fit_to(effect: Effect, bearer: Character) -> Effect:
    """Move each change onto the bearer's own score or its stand-in. With neither, that change is only a note."""
    can_bleed = bearer.state == "alive" and bearer.form != "ghost"
    can_count_down = effect.is_countdown and bearer.state != "dead"
    changes = []
    for change in effect.changes:
        if change == Condition(DEAD) and not can_count_down:
            continue
        if change == Condition(BLEEDING) and not can_bleed:
            continue
        if isinstance(change, ScoreChange):
            change = replace(change, score=bearer.game.resolve_score(change.score) or change.score)
        changes.append(change)
    return replace(effect, changes=tuple(changes))


def afflict(character: Character, effect: Effect) -> Character:
    """Add an effect. One that only kills leaves nothing, for a death is recorded as a death."""
    kept = fit_to(effect, character)
    if effect.gives(DEAD) and not kept.changes:
        return character
    return character.with_effect(kept)
