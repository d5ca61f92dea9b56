"""Which of a character's effects a command means."""

import re

from bot.replies.words import effects
from rules.core.character import Character
from rules.core.effects import Effect
from rules.core.names import starts
from rules.core.refusal import Refusal, Remedy
from rules.core.text import fold, key, listed, quoted

_SUGGESTED = re.compile(r"([0-9]{1,3}) · (.+)")


def find(bearer: Character, typed: str) -> Effect:
    """Find an effect by its number in /injury list, or the start of its label."""
    held = dict(enumerate(effects.numbered(bearer), 1))
    if not held:
        raise Refusal(f"{bearer.name} has no effects.", Remedy.ADD_AN_EFFECT)
    found = _matches(held, typed)
    if not all(held[number].is_like(held[found[0]]) for number in found):
        choices = listed((f"{number} ({held[number].label})" for number in found), "or", most=10)
        raise Refusal(f"{quoted(typed)} could be {choices}. Give its number.")
    if not found:
        raise Refusal(
            f"{bearer.name} has no effect {quoted(typed)}. Give a number from /injury list: 1 to {len(held)}."
        )
    return held[found[0]]


def names_one(bearer: Character, typed: str) -> bool:
    return bool(_matches(dict(enumerate(effects.numbered(bearer), 1)), typed))


def _matches(held: dict[int, Effect], typed: str) -> list[int]:
    number = fold(typed).strip("#.)")
    if number.isdecimal():
        return [each for each in held if str(each) == number]
    suggested = _SUGGESTED.fullmatch(typed)
    if suggested:  # its number may be out of date, so its label decides
        by_label = _by_label(held, suggested[2])
        return [int(suggested[1])] if int(suggested[1]) in by_label else by_label
    return _by_label(held, typed)


def _by_label(held: dict[int, Effect], typed: str) -> list[int]:
    wanted = key(typed)
    if not wanted:
        return []
    keys = {number: key(effect.label) for number, effect in held.items()}
    return (
        [number for number, label in keys.items() if label == wanted]
        or [number for number, label in keys.items() if label.startswith(wanted)]
        or [number for number, effect in held.items() if starts(typed, effect.label)]
        or [number for number, effect in held.items() if wanted in map(key, map(effects.condition, effect.conditions))]
    )


def still_held(bearer: Character, id: int) -> Effect:
    """Find the effect that a button was made for."""
    effect = bearer.effect(id)
    if effect is None:
        raise Refusal(f"That effect of {bearer.name}'s has ended.", Remedy.SEE_THE_WOUNDS)
    return effect
