"""Game time passing. Events happen in time order, so many small steps equal one large one."""

import heapq
from dataclasses import dataclass, replace
from random import Random
from typing import assert_never, get_args

from rules.core import limits
from rules.core.campaign import Campaign
from rules.core.character import Character, State
from rules.core.defenses import type_alone
from rules.core.dice import Roller
from rules.core.effect_diff import EffectDiff, effects_between
from rules.core.effects import BLEED_LOSS, Due, Effect, giving
from rules.core.formula import RolledFormula
from rules.core.health import Harm
from rules.core.refusal import Refusal
from rules.core.time import COUNTED_IN_ROUNDS, HOUR
from rules.dying import is_dying, rule_of
from rules.harm.hit_points import kill, lose_hp
from rules.harm.hits import Aim, damage_by_type, work_out
from rules.harm.settling import settle
from rules.parsing.damage import as_damage
from rules.parsing.durations import Step
from rules.parsing.formulas import read_formula


@dataclass(frozen=True, slots=True)
class Event:
    """What time did to one character at one moment."""

    at: int
    who: int
    was: State
    state: State
    hp: int | None  # none where it is kept elsewhere
    bled: RolledFormula | None
    damage: int  # what that came to, after defenses
    working: tuple[str, ...]  # what the rule at 0 HP rolled
    effects: EffectDiff


def advance(campaign: Campaign, step: Step, roller: Roller) -> tuple[Campaign, list[Event]]:
    """Move the clock for everyone who is not away."""
    start, end = campaign.clock, campaign.clock + step.seconds
    characters = dict(campaign.characters)
    queue: list[tuple[int, int]] = []
    events: list[Event] = []

    def schedule(character: Character, now: int) -> None:
        if not step.in_rounds:
            character = _fight_over(character, now)
        characters[character.id] = character
        due = next_event(character, now)
        if due is not None and due <= end:
            heapq.heappush(queue, (due, character.id))

    for character in campaign.characters.values():
        if character.role != "away":
            schedule(_held_back(character, step.seconds) if step.in_rounds else character, start)
    while queue:
        if len(events) >= limits.EVENTS_A_STEP:
            raise Refusal(f"More than {limits.EVENTS_A_STEP:,} things would happen in that time. Take a shorter step.")
        now, who = heapq.heappop(queue)
        after, event = _happen(characters[who], replace(campaign, clock=now), roller)
        events.append(event)
        schedule(after, now)
    began = start if campaign.fight_began is None else campaign.fight_began
    return replace(campaign, clock=end, fight_began=began if step.in_rounds else None, characters=characters), events


def could_die_in(step: Step, campaign: Campaign) -> list[Character]:
    """List those of the party whom a step of the clock kills if every die shows its highest face."""
    living = {each.id: each for each in campaign.party if each.state != "dead"}
    after, _ = advance(replace(campaign, characters=living), step, Roller(_Highest()))
    return [each for each in after.characters.values() if each.state == "dead"]


class _Highest(Random):
    def randint(self, a: int, b: int) -> int:
        return b


def is_fighting(campaign: Campaign) -> bool:
    """Say whether the table can tell that a fight is on: rounds have passed, or someone has just dropped."""
    has_just_dropped = (each.state == "down" and each.fallen.fight_ended is None for each in campaign.party)
    return campaign.fight_began is not None or any(has_just_dropped)


def is_in_a_fight(character: Character, now: int) -> bool:
    """Say whether rounds still matter to a character."""
    if character.state == "dead" or character.role == "away":
        return False
    if character.state == "down":
        rolls_saves = rule_of(character).roll_kind == "save" and is_dying(character)
        if character.fallen.fight_ended is None or rolls_saves:
            return True
    due = next_event(character, now)
    is_due_soon = due is not None and due - now <= COUNTED_IN_ROUNDS
    return is_due_soon or character.role == "foe" or any(each.paused for each in character.effects)


def is_groggy_for_a_while(character: Character, now: int) -> bool:
    """Return True if the character is groggy, and an hour would end that."""
    groggy = [each for each in character.effects if each.gives("groggy")]
    return character.state == "alive" and character.in_party and any(each.is_over(now + HOUR) for each in groggy)


def next_event(character: Character, now: int) -> int | None:
    """Say when time alone next changes a character. What undo has left overdue happens at once."""
    moments = [at for effect in character.effects for at, _ in effect.due(now)]
    fate = fate_due(character)
    if fate:
        moments.append(fate[0])
    return max(now + 1, min(moments)) if moments else None


def fate_due(character: Character) -> tuple[int, str] | None:
    return rule_of(character).next_event(character) if character.state == "down" else None


def _held_back(character: Character, seconds: int) -> Character:
    """Push back the effects that wait for the fight's end, so that its rounds do not count against them."""
    return character.with_each_effect(lambda effect: effect.later(seconds) if effect.paused else effect)


def _fight_over(character: Character, now: int) -> Character:
    if character.downfall and character.downfall.fight_ended is None:
        character = replace(character, downfall=replace(character.downfall, fight_ended=now))
    return character.with_each_effect(lambda effect: replace(effect, paused=False) if effect.paused else effect)


def _happen(before: Character, campaign: Campaign, roller: Roller) -> tuple[Character, Event]:
    now, settings = campaign.clock, campaign.settings
    due = [(what, effect) for effect in before.effects for at, what in effect.due(now - 1) if at <= now]
    after, bled, damage = before, None, 0
    working: tuple[str, ...] = ()
    for what, effect in sorted(due, key=lambda pair: get_args(Due).index(pair[0])):
        match what:
            case "bleeds":
                bled = as_damage(read_formula(effect.loss or BLEED_LOSS), after.game).roll(roller, "bleeding")
                damage = work_out(after, damage_by_type(bled, after.game), Aim(armor=False, by_a_weapon=False)).damage
                damaged = lose_hp(after, damage, _bleeding(bled, now, roller), settings)
                after, working = damaged.character, damaged.working
            case "kills":
                after = after if after.state == "dead" else kill(after, now, effect.label, settings)
            case "ends":
                pass  # after their fate, below
            case _:
                assert_never(what)
    fate = fate_due(after)
    if fate and fate[0] <= now:
        after = rule_of(after).time_is_up(after)
    after = settle(before, expire(after, now), campaign).character  # now, since the next event builds on this one
    effects = effects_between(before, after)
    hp = after.hp if after.counts_hp else None
    return after, Event(now, after.id, before.state, after.state, hp, bled, damage, working, effects)


def _bleeding(bled: RolledFormula, now: int, roller: Roller) -> Harm:
    damage_type = type_alone(bled.parts[0][0])
    return Harm(now, f"{damage_type} damage" if damage_type else "blood loss", roller, damage_type=damage_type)


def expire(character: Character, now: int) -> Character:
    """End each effect whose time is up, and begin what follows it."""
    over = [effect for effect in character.effects if effect.is_over(now)]
    character = character.without(lambda effect: effect.is_over(now))
    for effect in over:
        if effect.then:
            label = effect.then.replace("_", " ").capitalize()
            sequel = Effect(label=label, changes=giving(effect.then), since=now, until="never", cause=effect.label)
            character = character.with_effect(sequel)
    return character
