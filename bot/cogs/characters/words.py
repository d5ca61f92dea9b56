"""A character's card, a newcomer's introduction, and what an edit changed."""

from bot.replies import markup
from bot.replies.words import characters, deaths, effects
from bot.replies.words.to_rolls import to_your_rolls
from rules.core.changes import Advantage, AttackOnFoe, Change, Condition, Words
from rules.core.character import Character
from rules.core.defenses import spoken
from rules.core.effects import LOST
from rules.core.text import capitalised, counted, listed
from rules.harm.cures import cures_of


def card(character: Character, now: int, *, secrets: bool) -> list[str]:
    lines = deaths.in_full(character) if character.state == "dead" else [characters.status(character)]
    if character.state == "down":
        lines.append(characters.prospects(character, now, secrets=secrets))
    lines += to_your_rolls(character)
    lines += [f"{bonus:+} to attack {foe}" for foe, bonus in character.attack_bonuses if bonus]
    lines += _scores(character)
    if character.hit_dice_spent:
        lines += characters.hit_dice(character)
    harms = [*characters.track_levels(character), *_wounds(character, now)]
    if character.lost_parts:
        harms.insert(0, f"{markup.bold('Lost:')} {listed(character.lost_parts)}")
    if harms:
        lines += ["", *harms]
    if character.luck_spent and any(known.regains_luck for known in character.classes):
        lines.append(f"{character.luck_spent} spent Luck comes back with rest, {character.level} a day.")
    about = [*characters.class_and_role(character), *wounds_carried(character)]
    if character.player:
        about.append(f"played by {markup.person(character.player)}")
    return [*lines, markup.small(" · ".join(about))] if about else lines


def _wounds(character: Character, now: int) -> list[str]:
    """Give a line to each effect that still matters, and one to those that are equal: `2 × Broken bone`."""
    lines = []
    for effect in character.effects:
        says_nothing_more = all(_is_said_above(change) for change in effect.changes)
        if effect.is_only_concentration or (
            effect.permanent and says_nothing_more and not cures_of(effect, character.game)
        ):
            continue
        lines.append(effects.headed(effect, now, character))
    return effects.with_equals_together(lines)


def _is_said_above(change: Change) -> bool:
    return isinstance(change, AttackOnFoe | Advantage | Words) or change == Condition(LOST)


def at_a_glance(character: Character, now: int) -> tuple[str, str]:
    """Give a character's name, HP and Luck, and then what ails them."""
    pieces = [" ".join([markup.bold(character.name), *characters.hp(character)])]
    if character.game.resolve_score("luck") and character.is_given("luck") and character.role != "foe":
        pieces.append(f"Luck {character.score('luck')}")
    ailments = [*characters.tags(character, now), *(f"no {part}" for part in character.lost_parts)]
    ailments += wounds_carried(character)
    if character.state != "alive":
        pieces.append(character.state)
        ailments.remove(character.state)
    if character.role == "hireling":
        ailments.append(character.role)
    return " · ".join(pieces), " · ".join(ailments)


def wounds_carried(character: Character) -> list[str]:
    wounds = sum(effect.is_a_wound and not effect.permanent for effect in character.effects)
    scars = sum(effect.is_a_scar for effect in character.effects)
    return [counted(count, what) for count, what in ((wounds, "wound"), (scars, "scar")) if count]


def _scores(character: Character) -> list[str]:
    """Put the abilities on one line, and any other scores and defenses on a second."""
    abilities: list[str] = []
    others: list[str] = []
    for score in characters.worth_showing(character):
        is_an_ability = score in character.game.abilities
        said = characters.score(character, score, short=is_an_ability) + " ⚠" * characters.is_spent(character, score)
        (abilities if is_an_ability else others).append(markup.bold(said) if score.name in character.changes else said)
    if character.defenses:
        others.append(capitalised(spoken(character.defenses)))
    return [" · ".join(line) for line in (abilities, others) if line]


def introduction(character: Character) -> list[str]:
    """Describe a new character, without their name."""
    game = character.game
    shown = [
        characters.score(character, score, short=score in game.abilities)
        for score in game.scores.values()
        if character.is_given(score.name) and (score in game.abilities or character.score(score.name) != score.default)
    ]
    if character.role == "foe":  # of whom a stat line gives no abilities
        unusual = [score for score in game.scores.values() if character.score(score.name) != score.default]
        shown = [characters.score(character, score) for score in unusual if character.is_given(score.name)]
    if character.luck_spent:
        shown.append(f"{character.luck_spent} Luck spent")
    if character.defenses:
        shown.append(spoken(character.defenses))
    heading = " · ".join(
        filter(None, [characters.status(character), *characters.class_and_role(character), *wounds_carried(character)])
    )
    if "/" in (character.class_name or ""):
        shown += characters.hit_dice(character)
    return [line for line in (heading, ", ".join(shown)) if line]


def edits(before: Character, after: Character) -> list[str]:
    was, now = _facts(before), _facts(after)
    lines = []
    for fact, value in now.items():
        if fact not in was:
            lines.append(f"{fact}: {value}")
        elif value != was[fact]:
            lines.append(f"{fact}: {was[fact]} → {value}")
    for name in after.not_given:
        if not after.is_given(name) and before.base[name] != after.base[name]:
            lines.append(f"{after.game.scores[name].title} {after.base[name] - before.base[name]:+} on their sheet")
    if before.max_hp != after.max_hp and not after.counts_hp:
        lines.append("Their max HP is noted, and is not shown while HP is kept elsewhere.")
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
        **({"Max HP": character.max_hp} if character.counts_hp else {}),
        "Defenses": spoken(character.defenses),
        **{
            score.title: character.base[name]
            for name, score in character.game.scores.items()
            if character.is_given(name)
        },
    }
