"""Coming back: resurrected, or risen as a ghost or undead."""

from dataclasses import replace

from rules.core import limits
from rules.core.character import Character, Path
from rules.core.dice import Roller
from rules.core.game import Form
from rules.core.health import get_up, mend
from rules.core.refusal import Refusal, Remedy
from rules.core.text import counted
from rules.core.time import HOUR
from rules.dying import rule_of
from rules.harm.clock import expire
from rules.harm.tasks import Task, roll_task

TALENT_BONUS = 3
PENALTY_PER_DEATH = 10


def require_dead(character: Character) -> None:
    if character.state == "down":
        raise Refusal(f"{character.name} is down, not dead.", rule_of(character).remedy)
    if character.state == "alive":
        standing = "alive" if character.form == "living" else f"already risen ({character.form})"
        raise Refusal(f"{character.name} is {standing}. Only the dead come back.", Remedy.HEAL)


def resurrect(character: Character) -> Character:
    """Bring the dead back among the living at 1 HP, wounds and all."""
    require_dead(character)
    for track in character.game.tracks:
        level = character.score(track.name)
        if level and (track.revival_lowers or level >= len(track.levels)):  # or the last level would kill again
            while character.score(track.name) == level:
                character = _a_level_less(character, track.name)
    return replace(get_up(character), form="living")


def _a_level_less(character: Character, track: str) -> Character:
    """Lower a track by one, from the base or else from the oldest effect that raises it."""
    if character.base[track] > 0:
        return character.with_base(track, -1)
    effect, change = next(pair for pair in character.changes[track] if pair[1].amount > 0)
    lower = replace(change, amount=change.amount - 1)
    left = effect.with_only(lower if each is change else each for each in effect.changes)
    return character.with_changed(left) if left else character.without_effect(effect)


def rise(spirit: Character, form: Form, bonus: int, now: int, roller: Roller) -> tuple[Character, Task]:
    """Try to come back as a ghost or undead."""
    require_dead(spirit)
    death = spirit.fallen
    died_at = death.at if death.died_at is None else death.died_at
    hours = max(0, now - died_at) // HOUR
    talent = spirit.score("power_wielding")
    deaths = spirit.deaths_as_spirit
    others = {
        f"for Power Wielding {talent}": TALENT_BONUS * talent,
        f"for {counted(hours, 'hour')} dead": -hours,
        f"for {counted(deaths, 'death')} as a ghost or undead": -PENALTY_PER_DEATH * deaths,
        "modifier": bonus,
    }
    task = roll_task(spirit, ("will", "intelligence"), others, roller, "rising")
    if not task.succeeded:
        return replace(spirit, downfall=replace(death, tried_rising=True)), task
    return replace(_awake(mend(spirit, limits.NUMBER), now), form=form), task


def _awake(character: Character, now: int) -> Character:
    """End unconsciousness early. Whatever was to follow it still does."""
    cut_short = [
        replace(effect, until=now) if effect.then and effect.gives("unconscious") else effect
        for effect in character.effects
    ]
    return expire(character.with_effects(cut_short), now).without_condition("unconscious")


def choose_path(spirit: Character, path: Path) -> Character:
    """Record what a spirit chooses. It is shown, and bars nothing."""
    require_dead(spirit)
    return replace(spirit, downfall=replace(spirit.fallen, path=path))
