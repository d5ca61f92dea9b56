"""What the clock has done, and what it will do."""

from dataclasses import replace

from bot.replies import markup
from bot.replies.words import characters, effects
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.effect_diff import EffectDiff
from rules.core.effects import Due, Effect
from rules.core.game import Game
from rules.core.text import capitalised
from rules.core.time import spoken_deadline, spoken_moment
from rules.dying import rule_of
from rules.harm.clock import Event, fate_due
from rules.harm.hits import damage_by_type


def happened(events: list[Event], campaign: Campaign) -> list[str]:
    """Describe each event, leaving out what befell those who were already dead."""
    return [_event(event, campaign) for event in events if event.was != "dead"]


def _event(event: Event, campaign: Campaign) -> str:
    who, said = campaign.characters[event.who], []
    if event.bled:
        dealt = sum(max(0, points) for points in damage_by_type(event.bled, who.game).values())
        defended = f", at least {dealt}" if dealt > max(0, event.bled.total) else ""
        defended += f", {event.damage} after defenses" if event.damage != dealt else ""
        left = "to take off their sheet" if event.hp is None else f"to {event.hp} HP"
        said.append(f"bleeds {event.bled}{defended}, {left}")
        said += [*characters.concentration_save(who, event.damage), *event.working]
    if event.state != event.was:
        said += _new_state(event, who)
    said += _effects(event.effects, who.game)
    when = spoken_moment(event.at)
    if campaign.fight_began is not None:
        when = f"round {replace(campaign, clock=event.at).round}"
    return f"{capitalised(when)} · {markup.bold(who.name)} · {' · '.join(said)}"


def _new_state(event: Event, who: Character) -> list[str]:
    if event.state == "alive":
        wakes = markup.bold(f"wakes with {event.hp or 1} HP")
        return [wakes, "prone"] if who.game.reminds_of_prone else [wakes]
    state = markup.bold(f"is {event.state}")
    if event.bled or not who.downfall:
        return [state]
    return [f"{state} ({who.fallen.died_of or who.fallen.cause})"]


def _effects(diff: EffectDiff, game: Game) -> list[str]:
    said = [f"{effect.label} ends" for effect in diff.ended if not effect.is_countdown]
    said += [f"no longer {condition}" for condition in effects.stopped(diff)]
    for old, new in diff.changed:
        if not set(new.changes) <= set(old.changes):
            said.append(f"{new.label} is now {effects.mechanics(new, game)}")
    return said + [f"now {effect.label.lower()}" for effect in diff.gained]


def due(campaign: Campaign, most: int) -> list[str]:
    now = campaign.clock
    coming = []
    for character in campaign.characters.values():
        if character.state != "dead" and character.role != "away":
            coming += [(at, character.name, what) for at, what in _coming(character, now)]
    coming.sort()
    lines = [
        f"In {spoken_deadline(at - now, campaign.game.round)} · {name}: {what}" for at, name, what in coming[:most]
    ]
    if len(coming) > most:
        lines.append(f"And {len(coming) - most:,} more.")
    return lines + _waiting_on_the_fight(campaign)


def _coming(character: Character, now: int) -> list[tuple[int, str]]:
    coming = []
    for effect in character.effects:
        coming += [(at, _foretold(what, effect, character.game)) for at, what in effect.due(now)]
    if character.state == "down" and (fate := fate_due(rule_of(character).as_players_know(character))):
        coming.append(fate)
    return coming


def _foretold(what: Due, effect: Effect, game: Game) -> str:
    match what:
        case "ends":
            return f"{effect.label} ends"
        case "kills":
            return f"dies of {effect.label}"
        case "bleeds":
            return effects.mechanics(effect, game)


def _waiting_on_the_fight(campaign: Campaign) -> list[str]:
    lines = []
    for character in campaign.party:
        if character.state == "down" and not fate_due(character):
            rule = rule_of(character)
            lines.append(f"{character.name} is down. {rule.prospects(rule.as_players_know(character), campaign.clock)}")
    return lines
