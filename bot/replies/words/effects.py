"""What an effect does, and when it ends."""

from collections import Counter
from collections.abc import Iterable

from bot.replies.words.to_rolls import roll_name
from rules.core.changes import (
    Advantage,
    AttackOnFoe,
    Change,
    Condition,
    Defense,
    DiceSteps,
    RollChange,
    ScoreChange,
    Words,
    amount_of,
)
from rules.core.character import UNKNOWN_FOE, Character
from rules.core.effect_diff import EffectDiff
from rules.core.effects import BLEED_EVERY, BLEED_LOSS, BLEEDING, DEAD, GROGGY, GROGGY_PENALTY, LOST, MAX_HP, Effect
from rules.core.game import Game
from rules.core.text import capitalised, counted, listed
from rules.core.time import spoken_deadline, spoken_duration
from rules.games import title
from rules.harm.cures import cures_of

_MEANINGS = {
    "in_pain": "in pain (one action a round)",
    GROGGY: f"groggy ({GROGGY_PENALTY.amount:+} to {GROGGY_PENALTY.roll})",
    "paralyzed": "paralyzed (awake, no physical actions)",
}
_LOSSES = {
    **dict.fromkeys(("foot", "leg"), "lame in the {}"),
    "eye": "blind in the {}",
    "ear": "deaf in the {}",
    "mouth": "cannot speak",
    "nose": "cannot smell",
    "heart": "too weak to exert themselves",
    "chest": "short of breath",
    "stomach": "doubled over",
    "hip": "cannot stand",
    "back": "cannot bend or lift",
}
ENDINGS = {
    "healed": "until full HP",
    "treated": "until any heal or rest",
    "never": "permanent",
    "daily": "back by a point a day of rest",
    "rested": "until the next rest",
    "short rest": "until any rest, short or long",
    "cured": "until cured",
}


def condition(held: str) -> str:
    return held.replace("_", " ")


def loss_of_use(part: str | None) -> str:
    """Say what it is to have a part out of action: `blind in the left eye`."""
    if part is None:
        return "disabled"
    return _LOSSES.get(part.rpartition(" ")[2], "cannot use the {}").format(part)


def without_colons(label: str) -> str:
    """Make a label fit to follow a colon."""
    return label.replace(": ", ", ")


def mechanics(effect: Effect, game: Game) -> str:
    """Say what an effect does. It is empty for one that is only a note."""
    return ", ".join(what_it_does(change, effect, game) for change in effect.changes if change != Condition(DEAD))


def stopped(diff: EffectDiff) -> list[str]:
    """Name the conditions that have gone from effects which themselves stay."""
    gone = [held for old, new in diff.changed for held in old.conditions if not new.gives(held)]
    return [condition(held) for held in dict.fromkeys(gone) if held not in (DEAD, LOST)]


def what_it_does(change: Change, effect: Effect, game: Game) -> str:
    match change:
        case ScoreChange():
            return _score_change(change, game)
        case RollChange():
            return f"{roll_name(change.roll, game)} {change.amount:+}"
        case DiceSteps():
            return f"{roll_name(change.roll, game)} {change.amount:+}d"
        case Advantage():
            return f"{'disadvantage' if change.is_disadvantage else 'advantage'} on {roll_name(change.on, game)}"
        case Words():
            return change.text
        case AttackOnFoe():
            return f"{change.amount:+} to attack {effect.foe or UNKNOWN_FOE}"
        case Condition():
            return _condition(change.name, effect, game)
        case Defense():
            return change.name


def _condition(held: str, effect: Effect, game: Game) -> str:
    agility = game.resolve_score("agility")
    if held == BLEEDING:
        return f"bleeding ({bleeding(effect, game)})"
    if held == "disoriented" and agility:
        return f"disoriented ({title(agility, game)} halved)"
    if held == LOST:
        return f"{effect.part or 'a part'} lost"
    if held == "disabled":
        return loss_of_use(effect.part)
    return _MEANINGS.get(held) or condition(held)


def _score_change(change: ScoreChange, game: Game) -> str:
    own = game.resolve_score(change.score)
    said = f"{title(own or change.score, game)} {how_much(change)}"
    if own or change.score == MAX_HP or (change.score == "speed" and change.halves):
        return said
    if change.score == "luck":
        said = "a stroke of luck" if change.amount > 0 else "a run of bad luck"
    return f"{said} (the GM decides what it is worth)"


def bleeding(effect: Effect, game: Game) -> str:
    """Say what a bleed costs: `1d6 fire every round`."""
    every = "round" if effect.every == game.round else spoken_duration(effect.every or BLEED_EVERY)
    return f"{effect.loss or BLEED_LOSS} every {every}"


def how_much(change: ScoreChange) -> str:
    return "halved" if change.halves else f"{change.amount:+}"


def ailment(name: str, game: Game) -> str:
    """Name a condition or a score inside a sentence."""
    is_lowered = name == MAX_HP or (name in game.scores and not game.scores[name].levels)
    return title(name, game) if is_lowered else condition(name)


def cures(effect: Effect, game: Game) -> str:
    """List what cures an effect: `a surgeon or Lesser Restoration (poisoned only)`. It may be empty."""
    said = []
    for name, ailments in cures_of(effect, game).items():
        shares = [
            "a level" if each in game.scores and game.scores[each].levels else ailment(each, game) for each in ailments
        ]
        said.append(f"{name} ({listed(shares, 'or')} only)" if shares else name)
    return listed(said, "or")


def with_cures(ending: str, cures: str) -> str:
    if not cures:
        return ending
    return f"{ending} by {cures}" if ending == ENDINGS["cured"] else f"{ending} unless cured by {cures}"


def ending(effect: Effect, now: int, game: Game, bearer: Character | None = None) -> str:
    """Say when an effect ends, and what would end it sooner."""
    when, named = _when_it_ends(effect, now, game, bearer), cures(effect, game)
    return f"{when} (cure: {named})" if effect.is_countdown and named else with_cures(when, named)


def _when_it_ends(effect: Effect, now: int, game: Game, bearer: Character | None) -> str:
    if isinstance(effect.until, int):
        now = bearer.own_time(now, effect.since) if bearer else now
        if effect.is_countdown:
            return f"dies in {spoken_deadline(effect.until - now, game.round)} unless bandaged, cured or fully healed"
        after_the_fight = " after the fight" if effect.paused else ""
        sequel = f", then {condition(effect.then)}" if effect.then else ""
        return f"for {spoken_duration(max(1, effect.until - now))}{after_the_fight}{sequel}"
    if effect.conditions == ["bleeding"] and len(effect.changes) == 1:
        return "until bandaged or healed"
    if effect.until == "healed" and bearer and bearer.is_at_full_hp and not bearer.can_act:
        return "until healed or rested"  # for a coma at full HP, `until full HP` would read as a mistake
    if effect.until == "days of rest":
        return f"for {counted(effect.rest_days, 'day')} of rest"
    if effect.until == "long rests":
        return f"for {counted(effect.long_rests, 'long rest' if game.rest.hours else 'night')}"
    if effect.until == "rested" and game.short_rest:
        return "until a long rest"
    if effect.until == "never" and not effect.permanent:
        return "until the GM ends it"
    if effect.until == "daily" and not any(map(amount_of, effect.changes)):
        return ENDINGS["rested"]
    return ENDINGS[effect.until]


def summary(effect: Effect, now: int, game: Game, bearer: Character | None = None) -> str:
    """Say what an effect does and when it ends: `Strength -4, until full HP`."""
    pieces = [mechanics(effect, game), ending(effect, now, game, bearer)]
    return capitalised(", ".join(piece for piece in pieces if piece))


def headed(effect: Effect, now: int, bearer: Character) -> str:
    """Put an effect's label before its summary, unless the summary begins with the same words."""
    said = summary(effect, now, bearer.game, bearer)
    return said if said.lower().startswith(effect.label.lower()) else f"{without_colons(effect.label)}: {said}"


def with_equals_together(lines: Iterable[str]) -> list[str]:
    """Give equal lines one between them: `2 × Broken bone`."""
    return [f"{count} × {line}" if count > 1 else line for line, count in Counter(lines).items()]


def stand_ins(game: Game, scores: list[str]) -> list[str]:
    """Name the stand-in of each of these scores that the game lacks."""
    lines = []
    for score in dict.fromkeys(scores):
        own = game.resolve_score(score)
        if own and own != score:
            lines.append(f"{title(own, game)} stands in for {title(score)}.")
    return lines


def scores_of(*effects: Effect) -> list[str]:
    return [change.score for effect in effects for change in effect.score_changes]


def numbered(character: Character) -> list[Effect]:
    """List effects as /injury list numbers them: temporary first. Concentration, which it leaves out, is last."""
    return sorted(character.effects, key=lambda effect: (effect.is_only_concentration, effect.permanent))
