"""/damage."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.cogs.buttons.harm import Dropped, Hurt
from bot.cogs.shared import next_steps, rights, targets
from bot.cogs.shared.results import Result, apply_and_reply
from bot.cogs.shared.shares import Share, comments_on, for_each_share
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply, TextInput, open_modal
from bot.replies.words import characters, rolls
from rules.core import limits
from rules.core.campaign import FOES, PARTY
from rules.core.character import Character
from rules.core.defenses import DAMAGE_TYPES, MAGICAL, UNTYPED, spoken, type_alone
from rules.core.formula import Formula, RolledFormula
from rules.core.health import A_BLOW, Harm, cause_of_a_blow
from rules.core.names import Names, pick
from rules.core.refusal import Refusal
from rules.core.text import capitalised, fold, listed
from rules.harm import hits
from rules.harm.hit_points import drop, kill, leaves_a_scar, why_not_harmed, why_not_killed
from rules.harm.hits import ROLL_LOCATION, Aim, Strike
from rules.parsing.damage import parse_damage
from rules.parsing.formulas import dice_before_a_bracket, split_comment

_LETHAL = "lethal"
_ANY_DAMAGE = 8


@dataclass(frozen=True, kw_only=True)
class Attack:
    """The options of /damage that are the same for all whom it hits."""

    foe: str | None = None
    location: str | None = None
    power: bool = False
    resist: int = 0
    armor: bool = True
    once: bool = False
    rolls: str | None = None
    secret: bool = False


def damage(ctx: Context, character: str | None, amount: str, half: str | None, critical: bool, attack: Attack) -> Reply:
    is_lethal = _is_lethal(amount)
    named = targets.pick_several(
        ctx, character, lambda each: not (why_not_killed if is_lethal else why_not_harmed)(each)
    )
    down = [each.name for each in ctx.campaign.party if each.state == "down" and why_not_harmed(each)]
    halved = _halved(named, half)
    reply = deal(ctx, [Share(each, amount, each.id in halved, critical) for each in named], attack)
    if critical and not is_lethal and all(target.state == "alive" for target in named):
        reply.add_line(markup.small("A critical hit adds no dice here: the amount is the whole damage."))
    if down and not is_lethal and targets.means_the_party(ctx, character):
        reply.footnotes.append(markup.small(f"Down already, and not hit: {listed(down, most=10)}."))
    return reply


def press_hurt(ctx: Context, button: Hurt) -> Reply:
    target = button.character(ctx)
    rights.require_may_damage(ctx, target)
    if button.modal_text is None:
        return open_modal(
            f"Hurt {target.name}",
            TextInput("How much damage?", "A number or dice, with any type, like 4, 7 slashing or 2d6+1 fire"),
        )
    return deal(ctx, [Share(target, button.modal_text)], Attack())


def press_dropped(ctx: Context, button: Dropped) -> Reply:
    before = button.character(ctx)
    rights.require_may_damage(ctx, before)
    dropped = drop(before, ctx.harm(A_BLOW), ctx.campaign.settings)
    after = dropped.character
    lines = [*characters.aftermath(before, after, ctx.now), *characters.left_to_the_table(before, after)]
    buttons = next_steps.after_a_hit(before, after, None, critical=False)
    return apply_and_reply(ctx, [Result(after, f"is {after.state}", lines, list(dropped.working), buttons)], "", "harm")


def deal(ctx: Context, shares: list[Share], attack: Attack) -> Reply:
    rights.require_may_damage(ctx, *(share.character for share in shares))
    rights.set_dice(ctx, attack.rolls, attack.secret)
    typed = dict.fromkeys(share.amount for share in shares)
    if all(map(_is_lethal, typed)):
        return _slay(ctx, shares, _harm(ctx, attack))
    amounts = {amount: parse_damage(split_comment(amount)[0], ctx.campaign.game) for amount in typed}
    for share in shares:
        if not share.exact:
            require_clear_types(split_comment(share.amount)[0], share.character)
    limits.within("resist", attack.resist, 0, limits.NUMBER)
    area = None if attack.location is None else _area(attack.location)
    for_all = amounts[shares[0].amount].roll(ctx.dice, "damage") if attack.once else None
    results, skipped = for_each_share(
        ctx, shares, why_not_harmed, lambda share: _strike(ctx, share, for_all or amounts[share.amount], area, attack)
    )
    shared_roll = f"Damage: {for_all}" if for_all and for_all.has_working else None
    return apply_and_reply(ctx, results, "are hit", "harm", *comments_on(shares), *skipped, shared_roll=shared_roll)


def _is_lethal(amount: str) -> bool:
    return fold(split_comment(amount)[0]) == _LETHAL


def require_clear_types(amount: str, target: Character) -> None:
    """Refuse `1d6+2d6[fire]` where it matters whether the first die is fire, since dice bots differ on that."""
    for earlier, last, damage_type in dice_before_a_bracket(amount) if "[" in amount else ():
        if hits.defend(target, damage_type, _ANY_DAMAGE) != hits.defend(target, None, _ANY_DAMAGE):
            raise Refusal(
                f"Is the {earlier} {damage_type} too? That matters to {target.name}. If so, write {earlier}+{last} "
                f"{damage_type}. If not, write {earlier} {UNTYPED} + {last} {damage_type}."
            )


def _harm(ctx: Context, attack: Attack, critical: bool = False) -> Harm:
    foe = ctx.name_foe(attack.foe)
    # The cause shows in the graveyard, where a secret foe must not.
    return ctx.harm(foe if foe and not ctx.secret else A_BLOW, foe, critical)


def _strike(ctx: Context, share: Share, amount: Formula | RolledFormula, area: str | None, attack: Attack) -> Result:
    target, harm, game = share.character, _harm(ctx, attack, share.critical), ctx.campaign.game
    if hits.passes_through(target, power=attack.power):
        return unharmed_ghost(target)
    rolled = amount if isinstance(amount, RolledFormula) else amount.roll(ctx.dice, "damage")
    by_type = hits.damage_by_type(rolled, game)
    working = []
    if rolled.has_working or attack.power:
        at_least = f", and at least {game.least_rolled_damage}" if by_type != rolled.by_type else ""
        working.append(f"{'Power damage' if attack.power else 'Damage'}: {rolled}{at_least}")
    to_abilities = {name: by_type.pop(name) for name in game.scores if name in by_type and name not in DAMAGE_TYPES}
    if harm.cause == A_BLOW and not ctx.secret and len(by_type) == 1:
        harm = replace(harm, cause=cause_of_a_blow(type_alone(next(iter(by_type)))))
    result = _to_hp(ctx, share, by_type, area, attack, harm) if by_type else None
    if to_abilities and (result is None or result.character.state != "dead"):
        result = _to_abilities(ctx, share, to_abilities, harm, result)
    assert result
    result.working = working + result.working
    return result


def _to_hp(
    ctx: Context, share: Share, by_type: Mapping[str | None, int], area: str | None, attack: Attack, harm: Harm
) -> Result:
    aim = Aim(
        area=area,
        resist=attack.resist,
        armor=attack.armor and not share.exact,
        defenses=not share.exact,
        halved=share.halved,
        by_a_weapon=share.by_a_weapon,
    )
    strike = hits.strike(share.character, by_type, aim, harm, ctx.campaign.settings)
    how = [f"to the {strike.hit.area}"] if strike.hit.area else []
    how += [f"from {harm.foe}"] if harm.foe else []
    notes = ["exact"] if share.exact else []
    result = describe_damage(ctx, share.character, strike, " ".join(how), *notes, critical=share.critical)
    if strike.location:
        result.working.insert(0, f"Location: {strike.location}")
    if share.exact:
        result.working.append("Exact: it met no defense or armour here.")
    return result


def _to_abilities(ctx: Context, share: Share, points: Mapping[str, int], harm: Harm, hit: Result | None) -> Result:
    """Deal damage to abilities, after any `hit` that the same blow made on HP."""
    before = after = hit.character if hit else share.character
    ctx.campaign.require_room_for_effects(before)
    losses = []
    for ability, rolled in points.items():
        lost = max(0, rolled // 2 if share.halved else rolled)
        after = hits.drain(after, ability, lost, harm)
        losses.append(f"{lost or 'no'} {before.game.scores[ability].title}")
    said = f"takes {listed(losses)} damage"
    lines = [*characters.changes(before, after, ctx.now), characters.status(after)]
    if hit is None:
        brief = " · ".join([said, *characters.score_changes(before, after), *characters.tags(after)])
        return Result(after, f"{said} from {harm.foe}" if harm.foe else said, lines, brief=brief)
    lines[:0] = [line for line in hit.lines if not isinstance(line, characters.Status)]
    return replace(hit, character=after, lines=lines, brief=f"{hit.brief} · {said}")


def _if_the_weapon_was_magical(hit: hits.Hit) -> str | None:
    """Say how to write the whole blow, where a defense held only because of its weapon."""
    weapon = next((step.passed_by for part in hit.parts for step in part.steps if step.passed_by), None)
    if weapon is None:
        return None
    written = [
        f"{part.potential} {weapon} {type_alone(part.damage_type)}"
        if any(step.passed_by for step in part.steps)
        else f"{part.potential} {part.damage_type or UNTYPED}"
        for part in hit.parts
    ]
    either = weapon if weapon == MAGICAL else f"{MAGICAL} or {weapon}"
    return f"if the weapon was {either}, /undo and write {' + '.join(written)}"


def describe_damage(
    ctx: Context,
    before: Character,
    strike: Strike,
    how: str,
    *notes: str,
    says_type: bool = True,
    critical: bool = False,
) -> Result:
    """Describe a blow. The headline is the drop or death if there was one, and otherwise the damage."""
    after, hit = strike.character, strike.hit
    one_type = hit.parts[0].damage_type if len(hit.parts) == 1 and says_type else None
    blow = " ".join(filter(None, [f"{hit.damage:,}" if hit.damage else "no", one_type, "damage", how]))
    lines = characters.aftermath(before, after, ctx.now)
    if after.temp_hp < before.temp_hp and after.state != "dead":
        lines.insert(0, f"{before.temp_hp - after.temp_hp} came off temporary HP.")
        notes += (f"{before.temp_hp - after.temp_hp} off temporary HP",)
    if hit.damage and not after.counts_hp:
        lines[:0] = [f"Take {hit.damage:,} off their sheet."] if after.state == "alive" else []
        lines += characters.left_to_the_table(before, after)
    if not_met := hits.defenses_not_met(before, hit):
        lines.append(f"Not used, since no type was given: {spoken(not_met)}.")
        notes += (f"no type, so not used: {spoken(not_met)}",)
    if way := _if_the_weapon_was_magical(hit):
        lines.append(markup.small(f"{capitalised(way)}."))
        notes += (way,)
    if after.state == "dead" and after.fallen.died_of:
        blow += f": {after.fallen.died_of}"
    save = characters.concentration_save(after, hit.damage)
    lines += [f"{capitalised(said)}." for said in save]
    result = Result(after, f"takes {blow}", lines, [*rolls.hit(hit), *strike.working], points=-hit.damage)
    if after.state != before.state:
        result.headline, result.lines = f"is {after.state}", [f"{blow}.", *lines]
    if hit.damage:
        result.buttons = next_steps.after_a_hit(before, after, hit.area, critical)
        if leaves_a_scar(after):
            result.lines.append("A blow to exactly 0 HP leaves a scar.")
            notes += ("scarred",)
    brief = [*([hit.area] if hit.area else []), *rolls.hit_in_brief(hit), *save, *notes]
    result.brief = characters.in_brief(before, after, -hit.damage, *brief)
    return result


def unharmed_ghost(ghost: Character) -> Result:
    return Result(
        ghost, "is unharmed", [rolls.CAN_HARM["ghost"], characters.status(ghost)], brief="is a ghost, and unharmed"
    )


def _slay(ctx: Context, shares: list[Share], harm: Harm) -> Reply:
    rights.require_gm(ctx, "deal lethal damage")

    def slay(share: Share) -> Result:
        dead = kill(share.character, ctx.now, harm.cause, ctx.campaign.settings, harm.foe)
        line = f"Killed outright by {harm.foe}." if harm.foe and ctx.secret else "Killed outright."
        return Result(dead, "is dead", [line], [], next_steps.for_the_fallen(dead), "is killed outright")

    results, skipped = for_each_share(ctx, shares, why_not_killed, slay)
    return apply_and_reply(ctx, results, "", "death", *comments_on(shares), *skipped)


def _halved(named: list[Character], typed: str | None) -> set[int]:
    if typed is None:
        return set()
    hint = f"half names some of those who are hit: {listed((each.name for each in named), 'or', most=10)}."
    names = Names({each.name: each for each in named}, "target", hint)
    groups = {PARTY: [each for each in named if each.in_party], FOES: [each for each in named if each.role == "foe"]}
    return {each.id for each in targets.pick_among(names, typed, groups)}


def _area(typed: str) -> str:
    if fold(typed) in (ROLL_LOCATION, "random"):
        return ROLL_LOCATION
    areas = hits.areas()
    hint = f"Use roll, or {listed(areas, 'or')}."
    return pick(typed.replace("_", " ").replace("-", " "), {area: area for area in areas}, "location", hint)
