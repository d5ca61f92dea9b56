"""Burning Luck or abilities, and what that buys."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil, comb

from rules.core import limits
from rules.core.changes import ScoreChange
from rules.core.character import Character
from rules.core.dice import Amount
from rules.core.effects import Effect
from rules.core.refusal import Refusal, Remedy
from rules.core.text import listed


def spendable(character: Character) -> int:
    """Count the Luck that can be spent. Spending lowers the base, so Luck from an effect cannot be."""
    return min(character.score("luck"), character.base.get("luck", 0))


def spend(character: Character, points: int) -> Character:
    held = spendable(character)
    if not 0 <= points <= held:
        has = "has" if character.is_given("luck") else "was given no Luck, so counts as having"
        raise Refusal(f"{character.name} {has} {held} Luck to spend, so give from 0 to {held}.")
    if not points:
        return character
    return replace(character.with_base("luck", -points), luck_spent=character.luck_spent + points)


def bonus_for(character: Character, points: int) -> Amount:
    """Return what these points add to the character's own roll."""
    for known in character.classes:
        if known.luck_dice:
            return Amount.dice(points, known.luck_dice[min(character.level, len(known.luck_dice)) - 1])
        if known.luck_worth != 1:
            return Amount(bonus=known.luck_worth * points)
    return Amount(bonus=points)


def worth_to_an_ally(character: Character) -> int:
    """Return what each point adds to someone else's roll, or 0 for those who cannot lend."""
    return max((known.luck_worth for known in character.classes if known.lends_luck), default=0)


def why_not_lending(character: Character) -> Refusal | None:
    name = character.name
    if not worth_to_an_ally(character):
        lending = [class_name for class_name, known in character.game.classes.items() if known.lends_luck]
        who = f"Only a {listed(lending, 'or')} of level 1 or more" if lending else "Nobody in this game"
        return Refusal(f"{who} can burn Luck for an ally. Leave ally out to burn it for {name}.")
    if not character.can_act:
        why = (
            filter(character.game.stops_action, character.conditions)
            if character.state == "alive"
            else [character.state]
        )
        return Refusal(f"{name} is not able to act ({listed(why)}), and cannot lend Luck until that ends.")
    if character.role == "away":
        return Refusal(f"{name} is away, and cannot lend Luck.", Remedy.EDIT_A_CHARACTER)
    return None


def spellburn(caster: Character, points: Mapping[str, int], now: int) -> Character:
    """Burn ability points, which come back like any ability damage."""
    for name, burned in points.items():
        if caster.is_given(name) and burned > caster.score(name):
            title = caster.game.scores[name].title
            raise Refusal(f"{caster.name} has {caster.score(name)} {title}, and cannot burn more than that.")
    changes = tuple(ScoreChange(name, -burned) for name, burned in points.items())
    return caster.with_effect(Effect(label="Spellburn", changes=changes, until="daily", since=now))


def regained(character: Character, days: int) -> Character:
    """Give back spent Luck, up to their level a day, to the classes that regain it."""
    if not character.luck_spent or not any(known.regains_luck for known in character.classes):
        return character
    points = min(character.luck_spent, days * character.level)
    return replace(character.with_base("luck", points), luck_spent=character.luck_spent - points)


def odds(character: Character, shortfall: int) -> dict[int, float]:
    """Map each spend worth making to its chance of making up a shortfall."""
    one_point = bonus_for(character, 1)
    least = ceil(shortfall / one_point.highest)
    most = min(spendable(character), ceil(shortfall / one_point.lowest), least + limits.CHOICES - 1)
    if not one_point.groups:
        return dict.fromkeys(range(least, most + 1), 1.0)
    sides = one_point.highest
    spends = range(least, min(most, limits.DICE) + 1)
    return {points: 1 - _ways_below(shortfall, points, sides) / sides**points for points in spends}


def _ways_below(total: int, dice: int, sides: int) -> int:
    """Count the throws under a total, by inclusion and exclusion of dice that would show more than they can."""
    ways = 0
    for over in range(min(dice, (total - 1) // sides) + 1):
        sign = -1 if over % 2 else 1
        ways += sign * comb(dice, over) * comb(total - 1 - over * sides, dice)
    return ways
