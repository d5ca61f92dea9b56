"""Changing what is written on a sheet, as opposed to what befalls its owner."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.character import Character, Role
from rules.core.refusal import Refusal


def with_max_hp(character: Character, max_hp: int | None) -> Character:
    """Set max HP. More adds as much HP to a character who is standing, and a first one gives them all of it."""
    if max_hp is None:
        return character
    if character.max_hp is None:
        sized = replace(character, max_hp=max_hp)
        return replace(sized, hp=sized.full_hp if character.state == "alive" else 0)
    gain = max(0, max_hp - character.max_hp) if character.state == "alive" else 0
    return replace(character, max_hp=max_hp, hp=character.hp + gain)


def with_scores(character: Character, scores: Mapping[str, int]) -> Character:
    """Set base values. Luck that is set higher counts as spent Luck given back."""
    given_back = 0
    if "luck" in scores:
        given_back = max(0, scores["luck"] - character.base["luck"])
    luck_spent = max(0, character.luck_spent - given_back)
    not_given = tuple(name for name in character.not_given if name not in scores)
    return replace(character, base={**character.base, **scores}, luck_spent=luck_spent, not_given=not_given)


def updated_from(character: Character, newer: Character) -> Character:
    """Take a newer sheet's base values, class, level, defenses and max HP. Wounds stay."""
    scores = {name: value for name, value in newer.base.items() if name not in newer.not_given}
    whole_luck = character.base.get("luck", 0) + character.luck_spent
    if character.luck_spent and not newer.luck_spent and scores.get("luck", 0) >= whole_luck:
        # The sheet has their whole Luck, and knows nothing of what is spent.
        left = scores["luck"] - character.luck_spent
        return updated_from(
            character, replace(newer, base={**newer.base, "luck": left}, luck_spent=character.luck_spent)
        )
    updated = with_scores(with_max_hp(character, newer.max_hp), scores)
    return replace(
        updated,
        class_name=newer.class_name,
        occupation=newer.occupation or character.occupation,
        level=newer.level,
        defenses=newer.defenses,
        luck_spent=newer.luck_spent or updated.luck_spent,
    )


def corrected(character: Character, shown: Character, typed: Character) -> Character:
    """Apply only what differs between a sheet as it was shown and as it was typed, so that later play stands."""
    plain = ("name", "class_name", "occupation", "level", "max_hp", "defenses", "not_given")
    changed = {name: getattr(typed, name) for name in plain if getattr(typed, name) != getattr(shown, name)}
    base = {**character.base, **{name: value for name, value in typed.base.items() if value != shown.base[name]}}
    # HP and Luck run down in play, so they move by as much as they were corrected.
    if "luck" in base:
        base["luck"] = character.with_base("luck", typed.base["luck"] - shown.base["luck"]).base["luck"]
    luck_spent = max(0, character.luck_spent + typed.luck_spent - shown.luck_spent)
    hp = character.hp
    if shown.max_hp is None:
        hp = with_max_hp(character, typed.max_hp).hp
    elif typed.hp != shown.hp:
        if character.state != "alive" or hp + typed.hp - shown.hp < 1:
            raise Refusal(f"A correction cannot take {character.name} to or from 0 HP. Use /damage or /heal.")
        hp += typed.hp - shown.hp
    return replace(character, **changed, base=base, luck_spent=luck_spent, hp=hp)


def with_role(character: Character, role: Role, now: int) -> Character:
    """Set a role. Going away stops a character's clock, and coming back starts it where it stopped."""
    if role == character.role:
        return character
    if role == "away":
        return replace(character, role=role, away_since=now)
    if character.role != "away":
        return replace(character, role=role)
    effects = tuple(effect.later(now - character.own_time(now, effect.since)) for effect in character.effects)
    downfall = character.downfall
    if downfall and character.state == "down":
        downfall = downfall.later(now - character.own_time(now, downfall.at))
    return replace(character, role=role, away_since=None, effects=effects, downfall=downfall)
