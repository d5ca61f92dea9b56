from dataclasses import dataclass

from bot.engine.buttons import Button, FollowUpButton


class Bandage(FollowUpButton):
    verb = "bandage"


class Heal(Button):
    verb = "heal"
    opens_modal = True


@dataclass(frozen=True)
class SpendHitDie(Button):
    """With no character, it is for the presser's own hero."""

    verb = "hitdie"

    clock: int  # when the short rest ended


class HealFully(Button):
    """For a table that keeps HP on paper, and says when a character is whole again."""

    verb = "full"


@dataclass(frozen=True)
class WhoIsAtFullHP(Button):
    """A menu of characters, by id."""

    verb = "whole"

    menu: int  # of several, whose custom ids must differ


@dataclass(frozen=True)
class WhichHaveHealed(Button):
    """A menu of effects that wait for a cure. Its values are made by `next_steps.awaiting_a_cure`."""

    verb = "cured"

    menu: int  # of several, whose custom ids must differ


@dataclass(frozen=True)
class CureWound(Button):
    """A menu of one character's wounds. A value is an effect's id, and then any cure."""

    verb = "cure"

    menu: int  # of several, whose custom ids must differ
