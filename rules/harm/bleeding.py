"""Open wounds, and bandages."""

from dataclasses import replace

from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.effects import BLEED_EVERY, BLEED_LOSS, Effect, giving
from rules.core.formula import Formula
from rules.core.refusal import Refusal, Remedy, raise_if
from rules.dying import rule_of
from rules.harm.hit_points import why_not_standing
from rules.harm.hits import passes_through


def start_bleeding(character: Character, loss: Formula | None, now: int, every: int | None = None) -> Character:
    """Start a bleed. There is one at a time: new dice replace the old ones and keep their rhythm."""
    raise_if(why_not_standing(character))
    if passes_through(character):
        raise Refusal(f"{character.name} is a ghost and cannot bleed. Only damage of kind:power harms a ghost.")
    if loss and loss.highest < 1:
        raise Refusal(f"A bleed of {loss} would never cost anything. Give dice that can, like {BLEED_LOSS}.")
    old = character.effect_with("bleeding")
    if old is None:
        wound = Effect(label="Bleeding", changes=giving("bleeding"), until="treated", since=now, cause="an open wound")
        return character.with_effect(replace(wound, loss=str(loss or BLEED_LOSS), every=every))
    new = replace(old, loss=str(loss or (every and old.loss) or BLEED_LOSS))
    if every and every != (old.every or BLEED_EVERY):
        new = replace(new, every=every, since=now)
    elif new.loss == (old.loss or BLEED_LOSS):
        raise Refusal(f"{character.name} is already bleeding. Give other dice to change it.", Remedy.BANDAGE)
    return character.with_changed(new)


def bandage(character: Character, now: int, roller: Roller) -> Character:
    """Stop a bleed and any countdown to death, and do for the down what their rule allows."""
    treated = character.with_each_effect(Effect.bandaged)
    if character.state == "down":
        try:
            return rule_of(character).bandage(treated, now, roller)
        except Refusal:
            if not character.needs_a_bandage:
                raise
    if not character.needs_a_bandage:
        raise Refusal(f"{character.name} is not bleeding.", Remedy.HEAL)
    return treated
