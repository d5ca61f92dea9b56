"""A character's card, a newcomer's introduction, and what an edit changed."""

from collections.abc import Sequence
from math import ceil

from bot.replies import markup
from bot.replies.words import characters, deaths, effects
from rules.core.changes import Condition, WithAmount
from rules.core.character import Character
from rules.core.defenses import spoken
from rules.core.effects import LOST, MAX_HP, TALLIES, Effect
from rules.core.text import capitalised, counted, listed
from rules.games import title

_SCORES_A_LINE = 3  # as many as fit across a phone


def card(character: Character, now: int, *, secrets: bool) -> list[str]:
    lines = deaths.in_full(character) if character.state == "dead" else [characters.status(character)]
    if character.state == "down":
        lines.append(characters.prospects(character, now, secrets=secrets))
    lines += _scores(character)
    harms = [_changed(character, name, now) for name in _changed_scores(character)]
    harms += characters.track_levels(character)
    harms += [f"{bonus:+} to attack {foe}" for foe, bonus in character.attack_bonuses if bonus]
    harms += [effects.headed(effect, now, character) for effect in character.effects if _is_more_than_numbers(effect)]
    if character.lost_parts:
        harms.insert(0, f"{markup.bold('Lost:')} {listed(character.lost_parts)}")
    if character.hit_dice_spent:
        lines += characters.hit_dice(character)
    if harms:
        lines += ["", *harms]
    if character.luck_spent and any(known.regains_luck for known in character.classes):
        lines.append(f"{character.luck_spent} spent Luck comes back with rest, {character.level} a day.")
    about = [*characters.class_and_role(character), *wounds_carried(character)]
    if character.player:
        about.append(f"played by {markup.person(character.player)}")
    return [*lines, markup.small(" · ".join(about))] if about else lines


def _is_more_than_numbers(effect: Effect) -> bool:
    if not effect.changes:
        return bool(effect.rest_days)
    return any(not isinstance(change, WithAmount) and change != Condition(LOST) for change in effect.changes)


def at_a_glance(character: Character, now: int) -> tuple[str, str]:
    """Give a character's name, HP and Luck, and then what ails them."""
    pieces = [f"{markup.bold(character.name)} {characters.bar(character.hp, character.full_hp)}"]
    if character.game.resolve_score("luck") and character.role != "foe":
        pieces.append(f"Luck {character.score('luck')}")
    ailments = [*characters.tags(character, now), *wounds_carried(character)]
    if character.state != "alive":
        pieces.append(character.state)
        ailments.remove(character.state)
    if character.role == "hireling":
        ailments.append(character.role)
    return " · ".join(pieces), " · ".join(ailments)


def wounds_carried(character: Character) -> list[str]:
    wounds = [effect for effect in character.effects if effect.is_a_wound]
    permanent = sum(effect.permanent for effect in wounds)
    temporary = len(wounds) - permanent
    return [counted(count, what) for count, what in ((temporary, "wound"), (permanent, "scar")) if count]


def _scores(character: Character) -> list[str]:
    """Put the abilities on two lines at most, and any other scores and defenses on a third."""
    abilities: list[str] = []
    others: list[str] = []
    for score in characters.worth_showing(character):
        is_an_ability = score in character.game.abilities
        said = characters.score(character, score, short=is_an_ability) + " ⚠" * characters.is_spent(character, score)
        (abilities if is_an_ability else others).append(markup.bold(said) if score.name in character.changes else said)
    if character.defenses:
        others.append(capitalised(spoken(character.defenses)))
    first = max(_SCORES_A_LINE, ceil(len(abilities) / 2))
    return [" · ".join(line) for line in (abilities[:first], abilities[first:], others) if line]


def _changed_scores(character: Character) -> list[str]:
    return [name for name in dict.fromkeys([*character.game.scores, MAX_HP, *TALLIES]) if _changes_to(character, name)]


def _changes_to(character: Character, name: str) -> Sequence[tuple[Effect, WithAmount]]:
    return character.changes.get(name) or character.changes_to_roll(name)


def _changed(character: Character, name: str, now: int) -> str:
    """Explain a score that effects have changed: `Strength 9: base 13, -4 from Hand injury, until full HP`."""
    reasons = "; ".join(
        f"{effects.how_much(change)} from {effects.without_colons(effect.label)}, "
        f"{effects.ending(effect, now, character.game, character)}"
        for effect, change in _changes_to(character, name)
    )
    heading = title(name, character.game)
    if name in character.game.scores:
        return f"{markup.bold(f'{heading} {character.score(name)}')}: base {character.base[name]}, {reasons}"
    if name == MAX_HP:
        return f"{markup.bold(f'{heading} {character.full_hp}')}: base {character.max_hp}, {reasons}"
    return f"{markup.bold(f'{heading} {character.bonus_to(name):+}')}: {reasons}"


def introduction(character: Character) -> list[str]:
    """Describe a new character, without their name."""
    game = character.game
    shown = [
        characters.score(character, score, short=score in game.abilities)
        for score in game.scores.values()
        if score in game.abilities or character.score(score.name) != score.default
    ]
    if character.role == "foe":  # of whom a stat line gives no abilities
        unusual = [score for score in game.scores.values() if character.score(score.name) != score.default]
        shown = [characters.score(character, score) for score in unusual]
    if character.luck_spent:
        shown.append(f"{character.luck_spent} Luck spent")
    if character.defenses:
        shown.append(spoken(character.defenses))
    heading = " · ".join(
        [characters.status(character), *characters.class_and_role(character), *wounds_carried(character)]
    )
    if "/" in (character.class_name or ""):
        shown += characters.hit_dice(character)
    return [heading, ", ".join(shown)] if shown else [heading]


def edits(before: Character, after: Character) -> list[str]:
    was = _facts(before)
    lines = [f"{fact}: {was[fact]} → {value}" for fact, value in _facts(after).items() if value != was[fact]]
    if before.track_levels != after.track_levels:
        lines += characters.track_levels(after)
    return lines + characters.level_up(before, after)


def _facts(character: Character) -> dict[str, object]:
    return {
        "Name": character.name,
        "Player": markup.person(character.player),
        "Role": character.role,
        "Class": character.class_name or "none",
        "Occupation": character.occupation or "none",
        "Level": character.level,
        "Max HP": character.max_hp,
        "Defenses": spoken(character.defenses),
        **{score.title: character.base[name] for name, score in character.game.scores.items()},
    }
