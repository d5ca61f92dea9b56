"""What must hold of every character. The engine passes each one that changed through `settle` before a commit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.campaign import Campaign, Settings
from rules.core.character import Character
from rules.core.effects import CONCENTRATING
from rules.core.refusal import Refusal, Remedy
from rules.core.text import listed
from rules.dying import RULES, rule_of
from rules.harm.hit_points import kill


@dataclass(frozen=True)
class Settled:
    """A character of whom every rule holds, and what it took."""

    character: Character
    died_of: str | None = None
    ended: tuple[str, ...] = ()  # conditions
    got_up: bool = False  # because max HP rose while they were making saves
    stood_at_zero: bool = False  # under a rule that does not allow it, and so now has 1 HP


def settle(before: Character | None, after: Character, campaign: Campaign) -> Settled:
    """Cap HP, apply fatal scores and end what must end. `before` is None for a newcomer.

    Only a fatal score that is new kills, since a GM may bring back a character who still has one.
    """
    settings = campaign.settings
    ailment = None if after.state == "dead" else fatal_ailment(after, settings)
    if ailment and not (before and fatal_ailment(before, settings)):
        return Settled(kill(after, campaign.clock, ailment, settings), died_of=ailment)

    got_up = after.state == "down" and after.hp > 0 and rule_of(after).roll_kind == "save"
    if got_up:
        after = replace(after, state="alive", downfall=None)
    elif after.state != "alive" and after.hp:
        after = replace(after, hp=0)

    ended = []
    if after.effect_with(CONCENTRATING) and not _capped(after).can_act:
        after = after.without_condition(CONCENTRATING)
        ended.append(CONCENTRATING)
    stood_at_zero = stands_against_the_rule(after, campaign)
    if stood_at_zero:
        after = replace(after, hp=1)
    return Settled(_capped(after), None, tuple(ended), got_up, stood_at_zero)


def fatal_ailment(character: Character, settings: Settings) -> str | None:
    """Name anything that the character has which nobody outlives, in this game or under this rule."""
    body = RULES[settings.at_zero].body_score(character.game)
    has_no_body = body is not None and character.score(body.name) <= 0
    return character.fatal_ailment or (f"the loss of all {body.title}" if body and has_no_body else None)


def stands_against_the_rule(character: Character, campaign: Campaign) -> bool:
    is_at_zero = character.state == "alive" and not character.hp
    return is_at_zero and not RULES[campaign.settings.at_zero].body_score(character.game)


def require_may_stand(campaign: Campaign, characters: Iterable[Character], remedy: Remedy | None = None) -> None:
    """Refuse a change that would otherwise hand out hit points by the way."""
    standing = [each.name for each in characters if stands_against_the_rule(each, campaign)]
    if standing:
        names = listed(standing, most=10)
        raise Refusal(f"Nobody stands at 0 HP under {campaign.settings.at_zero}, and {names} would.", remedy)


def _capped(character: Character) -> Character:
    """Cap HP. Where it is kept elsewhere, a wound that comes and goes must not take what we last knew."""
    most = character.full_hp if character.counts_hp else max(character.full_hp, character.max_hp or 0)
    return character if character.hp <= most else replace(character, hp=most)


def scores_relied_on(before: Character | None, after: Character, settings: Settings) -> list[str]:
    """List the scores from which a change has just worked out a death, or max HP."""
    game, needed = after.game, []
    body = RULES[settings.at_zero].body_score(game)
    if before and body and after.score(body.name) <= 0 < before.score(body.name):
        needed.append(body.name)
    follows = game.max_hp_follows_hardiness and after.counts_hp and after.role != "foe"
    if before and game.hardiness and follows and before.hardiness_modifier != after.hardiness_modifier:
        needed.append(game.hardiness)
    return needed
