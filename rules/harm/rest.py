"""Days of rest, and a short rest."""

from collections import defaultdict
from dataclasses import replace

from rules.core import limits, luck
from rules.core.campaign import Campaign
from rules.core.changes import Change, ScoreChange, WithAmount, amount_of
from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.dice import Roller
from rules.core.effects import DEAD, Effect
from rules.core.formula import Formula
from rules.core.game import Game
from rules.core.health import ALL_HP, mend
from rules.core.refusal import Refusal, Remedy
from rules.core.text import listed
from rules.core.time import DAY, HOUR, MINUTE
from rules.dying import is_dying, rule_of
from rules.harm import clock, hit_dice
from rules.harm.settling import settle
from rules.parsing.amounts import FULL
from rules.parsing.durations import Step
from rules.parsing.formulas import read_formula

_PointsToGive = defaultdict[Change, int]  # by a change with no amount, which stands for all of its kind


def rest(campaign: Campaign, days: int | None, bed: bool, roller: Roller) -> Campaign:
    """Rest the party, and touch nobody else. With no days given it is the game's own long rest, or else one day."""
    limits.within("Days of rest", 1 if days is None else days, 1, limits.DAYS)
    _require_peace(campaign.party)
    if days is None and campaign.game.rest.hours:
        return _rest_overnight(campaign, campaign.game.rest.hours * HOUR, roller)
    days = days or 1
    rested = [_rest_alone(character, campaign, days, bed, roller) for character in campaign.party]
    return replace(campaign.with_characters(*rested), clock=campaign.clock + days * DAY, fight_began=None)


def _rest_overnight(campaign: Campaign, seconds: int, roller: Roller) -> Campaign:
    """Take a long rest, which begins when the last of the stable has woken."""
    wakings = [due[0] - campaign.clock for due in map(clock.fate_due, campaign.party) if due]
    later = _party_after(campaign, max([wait_for_a_long_rest(campaign), *wakings]) + seconds, roller)
    rested = [_after_resting(each, later, 0, False, roller) for each in later.party]
    return replace(campaign.with_characters(*rested), clock=later.clock, fight_began=None)


def wait_for_a_long_rest(campaign: Campaign) -> int:
    """Count the seconds that must pass first, so that it ends a day after the last one did."""
    rule = campaign.game.rest
    ends = [each.rested_at for each in campaign.party if each.rested_at is not None and each.state != "dead"]
    if not (ends and rule.hours and rule.hours_apart):
        return 0
    return max(0, min(max(ends), campaign.clock) + (rule.hours_apart - rule.hours) * HOUR - campaign.clock)


def count_as_rest(campaign: Campaign, days: int, roller: Roller) -> Campaign:
    """Give the party what some days of rest give, where the clock has moved by them already."""
    _require_peace(campaign.party)
    rested = []
    for character in campaign.party:
        left, together = days, 1
        while left:
            character = _after_resting(character, campaign, together, False, roller)
            left -= together
            together = min(left, _days_that_heal_alike(character))
        rested.append(character)
    return campaign.with_characters(*rested)


def stops_recovery(character: Character) -> list[str]:
    """List the conditions that they have under which rest gives back nothing."""
    return [each for each in character.game.rest.not_while if character.effect_with(each)]


def _party_after(campaign: Campaign, seconds: int, roller: Roller) -> Campaign:
    party = replace(campaign, characters={each.id: each for each in campaign.party})
    return clock.advance(party, Step(seconds), roller)[0]


def rest_briefly(campaign: Campaign, roller: Roller) -> Campaign:
    """Give the party a short rest."""
    rule = campaign.game.short_rest
    if rule is None:
        raise Refusal("This game has no short rest.", Remedy.PASS_TIME)
    _require_peace(campaign.party)
    later = _party_after(campaign, rule.minutes * MINUTE, roller)
    rested = []
    for each in later.party:
        if each.state == "alive":
            ending = [effect for effect in each.effects if effect.until in ("treated", "short rest")]
            after = each.with_effects(
                effect for effect in each.effects if effect not in ending or _is_held_up(effect, each)
            )
            restores_hp = rule.restores_hp and not stops_recovery(each)
            rested.append(settle(each, mend(after, ALL_HP) if restores_hp else after, later).character)
    rested += [rule_of(each).after_a_rest(each) for each in later.party if each.state == "down"]
    return replace(campaign.with_characters(*later.party, *rested), clock=later.clock, fight_began=None)


def _require_peace(party: list[Character]) -> None:
    down = [each for each in party if is_dying(each)]
    troubles = [f"{each.name} is down" for each in down]
    troubles += [f"{each.name} is bleeding" for each in party if each.effect_with("bleeding")]
    troubles += [f"{each.name} is dying of {effect.label}" for each in party if (effect := each.effect_with(DEAD))]
    if troubles:
        remedy = rule_of(down[0]).remedy if down else Remedy.BANDAGE
        raise Refusal(f"Nobody can rest while {listed(troubles, most=limits.LISTED)}.", remedy)


def _rest_alone(character: Character, campaign: Campaign, days: int, bed: bool, roller: Roller) -> Character:
    now, end = campaign.clock, campaign.clock + days * DAY
    together = 1
    while now < end:
        alone = replace(campaign, clock=now, characters={character.id: character})
        character = clock.advance(alone, Step(together * DAY), roller)[0].characters[character.id]
        now += together * DAY
        character = _after_resting(character, replace(campaign, clock=now), together, bed, roller)
        together = _days_alike(character, now, end)
    return character


def _after_resting(before: Character, campaign: Campaign, days: int, bed: bool, roller: Roller) -> Character:
    """Apply some days of rest, or with 0, a long rest that is less than a day."""
    after = rule_of(before).after_a_rest(before) if before.state == "down" else before
    if after.state == "alive" and stops_recovery(after):
        after = _without_recovering(after, days)
    elif after.state == "alive":
        after = _recover(after, days, bed, campaign.settings.rest_hp, roller)
    if after.state == "alive" and after.game.rest.hours_apart:
        after = replace(after, rested_at=campaign.clock)
    return settle(before, after, campaign).character


def _days_alike(character: Character, now: int, end: int) -> int:
    """Count the coming days that can be taken together: those that heal alike, before anything is due."""
    due = clock.next_event(character, now)
    quiet_until = end if due is None else min(end, due - 1)
    return max(1, min((quiet_until - now) // DAY, _days_that_heal_alike(character)))


def _days_that_heal_alike(character: Character) -> int:
    """Count the days of rest before an effect fades or ends."""
    effects = character.effects if character.state == "alive" else ()
    if any(effect.until == "daily" for effect in effects):
        return 1
    return max(1, min((effect.rests_left - 1 for effect in effects if effect.rests_left), default=limits.DAYS))


def _without_recovering(character: Character, days: int) -> Character:
    """Let a rest count toward every effect but those that lower a score."""

    def rested(effect: Effect) -> Effect | None:
        if _is_held_up(effect, character):
            return effect
        return None if effect.until in ("treated", "daily") else effect.after_resting(days)

    return character.with_each_effect(rested)


def _is_held_up(effect: Effect, bearer: Character) -> bool:
    """Say whether an effect on a score must wait until its bearer can recover. What stops that need not."""
    stopping = stops_recovery(bearer)
    return bool(stopping and effect.score_changes) and not any(map(effect.gives, stopping))


def _recover(character: Character, days: int, bed: bool, rest_hp: str | None, roller: Roller) -> Character:
    points_a_day = 2 if bed else 1
    to_give: _PointsToGive = defaultdict(lambda: points_a_day if days else 0)
    rests = days or 1
    for name, score in character.game.scores.items():
        if score.rest_lowers:  # by as much in all, whether from the base or from effects
            to_give[ScoreChange(name)] = max(0, score.rest_lowers - character.base[name])
            character = character.with_base(name, -rests * score.rest_lowers)
    character = _fade(character.with_each_effect(lambda effect: effect.after_resting(days)), to_give)
    character = hit_dice.regained(luck.regained(character, days), rests)
    return replace(
        mend(character, _hp_regained(character, rests, daily_hp(character.game, bed, rest_hp), roller)), temp_hp=0
    )


def _hp_regained(character: Character, rests: int, daily: str, roller: Roller) -> int:
    if daily == FULL:
        return ALL_HP
    if not character.counts_hp:
        return 0
    is_a_score = daily in character.game.scores
    amount = Formula.of(character.score(daily)) if is_a_score else read_formula(daily)
    points = 0
    for _ in range(rests):
        if character.hp + points >= max(character.max_hp or 0, character.full_hp):
            break
        note_defaults(character, roller, daily if is_a_score else None)
        points += max(0, amount.roll(roller, "rest").total)
    return points


def daily_hp(game: Game, bed: bool, setting: str | None) -> str:
    """Say what a day of rest gives back: an amount, `full`, or a score's name."""
    rule = game.rest
    return setting or str(rule.hp_in_bed if bed and rule.hp_in_bed else rule.hp)


def _fade(character: Character, to_give: _PointsToGive) -> Character:
    """Give back a day's points of each score, oldest effect first. An effect ends with its last point."""

    def faded(effect: Effect) -> Effect | None:
        if effect.until != "daily":
            return effect
        changes = [_faded(change, to_give) for change in effect.changes]
        return effect.with_only(changes) if any(map(amount_of, changes)) else None

    return character.with_each_effect(faded)


def _faded(change: Change, to_give: _PointsToGive) -> Change:
    if not isinstance(change, WithAmount):
        return change
    kind = replace(change, amount=0)
    back = min(abs(change.amount), to_give[kind])
    to_give[kind] -= back
    if change.amount < 0:
        return replace(change, amount=change.amount + back)
    return replace(change, amount=change.amount - back)
