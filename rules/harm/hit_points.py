"""Losing and regaining hit points."""

from dataclasses import replace

from rules.core.campaign import Settings
from rules.core.character import Blow, Character
from rules.core.health import Harm, die, mend, with_progress
from rules.core.refusal import Refusal, Remedy, raise_if
from rules.dying import RULES, rule_of
from rules.dying.rule import Damaged, has_no_chance


def why_not_standing(character: Character) -> Refusal | None:
    if character.state == "down":
        return Refusal(f"{character.name} is already down.", rule_of(character).remedy)
    return why_not_killed(character)


def why_not_killed(character: Character) -> Refusal | None:
    return Refusal(f"{character.name} is dead.", Remedy.REVIVE) if character.state == "dead" else None


def why_not_harmed(character: Character) -> Refusal | None:
    if character.state == "down" and rule_of(character).can_be_hurt:
        return None
    return why_not_standing(character)


def why_not_healed(character: Character, now: int) -> Refusal | None:
    if character.state != "down":
        return None if character.role == "foe" else why_not_killed(character)  # a troll gets up again
    rule = rule_of(character)
    cause = rule.why_not_healed(character, character.own_time(now, character.fallen.at))
    return Refusal(cause, rule.remedy) if cause else None


def lose_hp(character: Character, points: int, harm: Harm, settings: Settings) -> Damaged:
    """Take points off temporary HP and then HP, with nothing to soak them."""
    raise_if(why_not_harmed(character))
    if points <= 0:
        return Damaged(character)
    if not character.counts_hp:
        return _told_of(character, points, harm)
    absorbed = min(points, character.temp_hp)
    points -= absorbed
    taken = min(points, character.hp)
    blow = Blow(taken, points - taken, harm.damage_type)
    hurt = replace(character, temp_hp=character.temp_hp - absorbed, hp=character.hp - taken, last_blow=blow)
    if character.state == "down":
        return Damaged(_with_its_killer(rule_of(character).hurt(hurt, points, harm), harm.cause, harm.foe))
    if hurt.hp:
        return Damaged(hurt)
    return _at_zero(hurt, harm, settings)


def _told_of(character: Character, points: int, harm: Harm) -> Damaged:
    """Remember a blow whose damage comes off another sheet. Only the table can say that it dropped them."""
    if character.state == "down":
        hurt = replace(character, last_blow=Blow(0, points, harm.damage_type))
        return Damaged(_with_its_killer(rule_of(character).hurt(hurt, points, harm), harm.cause, harm.foe))
    return Damaged(replace(character, last_blow=Blow(points, 0, harm.damage_type, harm.cause, harm.foe)))


def drop(character: Character, harm: Harm, settings: Settings) -> Damaged:
    """Take a standing character to 0 HP on the table's word. With no foe named, their last blow is the cause."""
    raise_if(why_not_standing(character))
    if character.counts_hp:
        return lose_hp(character, character.hp + character.temp_hp, harm, settings)
    blow = character.last_blow
    if blow and blow.cause and not harm.foe:
        harm = replace(harm, cause=blow.cause, foe=blow.foe)
    return _at_zero(replace(character, hp=0, temp_hp=0), harm, settings)


def _at_zero(character: Character, harm: Harm, settings: Settings) -> Damaged:
    dropped = RULES[settings.at_zero].drop(character, harm, settings)
    if has_no_chance(character, settings) and dropped.character.state == "down":
        return replace(dropped, character=die(dropped.character, harm.at, final=False))
    return dropped


def kill(character: Character, now: int, cause: str, settings: Settings, foe: str | None = None) -> Character:
    """Kill a character, standing or down, with no check to follow."""
    if character.state == "alive":
        return die(RULES[settings.at_zero].knock_down(character, now, cause, foe), now)
    dead = die(with_progress(character, rule_of(character).Progress()), now, "killed while down")
    if (foe and cause == foe) or cause == character.fallen.cause:
        return _with_its_killer(dead, cause, foe)
    return die(dead, now, f"finished by {cause}")


def kill_by_an_injury(character: Character, injury: str, harm: Harm, settings: Settings) -> Character:
    """The injury is the cause, unless a foe who is no secret dealt it. Then it is what they died of."""
    dead = kill(character, harm.at, injury, settings, harm.foe)
    return die(_with_its_killer(dead, harm.cause, harm.foe), harm.at, injury) if harm.cause == harm.foe else dead


def _with_its_killer(body: Character, cause: str, foe: str | None) -> Character:
    """Lay a death at the door of the foe who struck the body last, if that foe is no secret."""
    if body.state == "dead" and cause == foe:
        return replace(body, downfall=replace(body.fallen, cause=cause, foe=foe))
    return body


def leaves_a_scar(character: Character) -> bool:
    """Return True if the last blow took a character to exactly 0 HP, under a rule that leaves them standing."""
    blow = character.last_blow
    return character.state == "alive" and not character.hp and blow is not None and blow.damage > 0 and not blow.excess


def heal(character: Character, points: int, now: int) -> Character:
    """Heal by magic or medicine. Less than one point is no heal at all."""
    raise_if(why_not_healed(character, now))
    if points < 1:
        return character
    if character.state == "down":
        character = rule_of(character).before_healing(character, now)
    return mend(character, points)


def with_temp_hp(character: Character, points: int) -> Character:
    """Give temporary HP. It does not stack: the higher stays."""
    raise_if(why_not_killed(character))
    return replace(character, temp_hp=max(character.temp_hp, points)) if character.counts_hp else character
