from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from bot.cogs.buttons.healing import Bandage, Heal, HealFully, SpendHitDie, WhoIsAtFullHP
from bot.cogs.healing import curing
from bot.cogs.shared import next_steps, rights, targets
from bot.cogs.shared.results import MOST_BUTTONS, MOST_CHOICES, Result, apply_and_reply
from bot.cogs.shared.shares import Share, comments_on, for_each_share
from bot.engine.context import Context
from bot.replies.reply import Reply, TextInput, open_modal
from bot.replies.words import characters, rolls
from rules.core import limits
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.effects import BLEEDING, Effect
from rules.core.health import ALL_HP
from rules.core.refusal import Refusal, Remedy, raise_if
from rules.dying import rule_of
from rules.harm import bleeding, hit_dice, hit_points
from rules.parsing.amounts import FULL, means_full, parse_hit_dice
from rules.parsing.formulas import parse_untyped, split_comment


def heal(
    ctx: Context, amount: str | None, character: str | None, cure: str | None, temporary: bool, entered: str | None
) -> Reply:
    if (amount is None) == (cure is None) or (cure is not None and temporary):
        raise Refusal("Give an amount, like 4, 1d8+1 or full; or, in its place, cure with a wound or what cures it.")
    named = targets.pick_several(ctx, character, party=lambda each: each.state != "dead")
    rights.require_gm_if_strict(ctx, "heal")
    rights.set_dice(ctx, entered)
    if amount is None:
        return curing.cure(ctx, named, cure or "")
    shares = [Share(each, amount) for each in named]
    if temporary:
        return give_temp_hp(ctx, shares)
    if targets.means_the_party(ctx, character):
        return restore(ctx, shares, why_not_with_the_party)
    return restore(ctx, shares)


def press_heal(ctx: Context, button: Heal) -> Reply:
    patient = button.character(ctx)
    rights.require_gm_if_strict(ctx, "heal")
    raise_if(hit_points.why_not_healed(patient, ctx.now))
    if button.modal_text is None:
        hit_dice = ", 2hd" if patient.game.classes else ""
        return open_modal(f"Heal {patient.name}", TextInput("How much healing?", f"Like 4, 1d8+1{hit_dice} or full"))
    return restore(ctx, [Share(patient, button.modal_text)])


def press_full_hp(ctx: Context, button: HealFully) -> Reply:
    patient = button.character(ctx)
    rights.require_gm_if_strict(ctx, "heal")
    raise_if(hit_points.why_not_standing(patient))
    if not next_steps.for_full_hp(patient):
        raise Refusal(f"{patient.name} has no wound left that ends at full HP.", Remedy.HEAL)
    return restore(ctx, [Share(patient, FULL)])


def press_who_is_whole(ctx: Context, button: WhoIsAtFullHP) -> Reply:
    rights.require_timekeeper(ctx, "say who is at full HP")
    picked = (button.modal_text or "").split()
    whole = [each for each in ctx.campaign.party if str(each.id) in picked and next_steps.for_full_hp(each)]
    if not whole:
        raise Refusal("None of those has a wound left that ends at full HP.", Remedy.SEE_THE_WOUNDS)
    return restore(ctx, [Share(ctx.add_subject(each), FULL) for each in whole])


def why_not_with_the_party(patient: Character, now: int) -> Refusal | None:
    """Skip the down where healing would spare them a roll or cost them something: they must be named."""
    if patient.state == "down" and rule_of(patient).roll_kind == "check":
        return Refusal(f"{patient.name} is down, and is healed only by name.")
    return hit_points.why_not_healed(patient, now)


def restore(
    ctx: Context, shares: list[Share], why_not: Callable[[Character, int], Refusal | None] = hit_points.why_not_healed
) -> Reply:
    hit_dice_wanted: Counter[int] = Counter()
    for share in shares:
        if wanted := parse_hit_dice(split_comment(share.amount)[0]):
            hit_dice_wanted[share.character.id] += wanted
            if ctx.campaign.game.hit_dice:  # they are the patient's own to spend
                rights.require_control(ctx, share.character)
    short_of_dice = {
        id: hit_dice.why_not_spent(ctx.campaign.characters[id], wanted) for id, wanted in hit_dice_wanted.items()
    }

    def why_not_restored(patient: Character) -> Refusal | None:
        if patient.state == "dead" and not ctx.is_gm:
            return hit_points.why_not_killed(patient)
        return why_not(patient, ctx.now) or short_of_dice.get(patient.id)

    def restore_share(share: Share) -> Result:
        return _restore_one(ctx, share.character, split_comment(share.amount)[0])

    results, skipped = for_each_share(ctx, shares, why_not_restored, restore_share)
    reply = apply_and_reply(ctx, results, "are healed", "good", *comments_on(shares), *skipped)
    whole = [each.character for each in results if each.character.is_at_full_hp or each.points >= ALL_HP]
    reply.buttons += next_steps.for_the_healed(each for each in whole if not ctx.is_for_the_gm(each))
    return reply


def _restore_one(ctx: Context, patient: Character, amount: str) -> Result:
    working: list[str] = []
    if means_full(amount):
        spent, points = patient, ALL_HP
    else:
        spent, points, working = _roll(ctx, patient, amount)
    after = hit_points.heal(spent, points, ctx.now)
    is_whole = after.is_at_full_hp or points >= ALL_HP
    regained = after.hp - patient.hp if after.counts_hp else max(0, points)
    left = characters.hit_dice(after) if spent is not patient else []
    lines = [*characters.aftermath(patient, after, ctx.now), *(characters.stayed(after) if is_whole else ()), *left]
    result = Result(after, "is at full HP", lines, working, points=regained)
    result.brief = characters.in_brief(patient, after, regained, *left)
    if points < 1:
        result.headline = "regains nothing"
        lines.insert(0, "Less than 1 is no heal at all.")
    elif patient.state != "alive":
        result.headline = f"is back up, {'at full HP' if regained >= ALL_HP else f'with {regained} HP'}"
    elif not is_whole:
        result.headline = f"regains {regained} HP"
    if not after.counts_hp and not is_whole and points > 0:
        lines.insert(0, f"Add {points:,} to their sheet, up to their maximum.")
        result.buttons += next_steps.for_full_hp(after)
    return result


def _roll(ctx: Context, patient: Character, typed: str) -> tuple[Character, int, list[str]]:
    """Roll an amount. Return the patient less any hit dice spent, the total, and the working."""
    wanted = parse_hit_dice(typed)
    if wanted is None:
        healing = parse_untyped(typed).roll(ctx.dice, "healing")
        return patient, healing.total, [f"Healing: {healing}"] if healing.has_working else []
    spent, rolled = hit_dice.roll_hit_dice(patient, wanted, ctx.dice)
    bonus = f", {rolled.bonus:+} each" if rolled.bonus else ""
    working = [f"Hit dice: {', '.join(map(str, rolled.dice))}{bonus} = {rolled.total}"]
    if len(rolled.dice) < wanted:
        working.append(f"At level {patient.level}, no more than {len(rolled.dice)} of the {wanted} hit dice count.")
    return spent, rolled.total, working


def press_spend(ctx: Context, button: SpendHitDie) -> Reply:
    rights.require_gm_if_strict(ctx, "heal")
    if button.clock != ctx.now:
        raise Refusal("The clock has moved since that rest. /heal amount:1hd still spends a hit die.")
    theirs = [button.character(ctx)] if button.custom_id.character else targets.own_heroes(ctx)
    if len(theirs) > 1:
        choices = [
            replace(button.spec(each.name, each), in_menu=len(theirs) > MOST_BUTTONS) for each in theirs[:MOST_CHOICES]
        ]
        return Reply("Whose hit die?", buttons=choices, menu="Whose?", private=True)
    patient = targets.require_one(ctx, theirs)
    if patient.is_at_full_hp:
        raise Refusal(f"{patient.name} is at full HP, so no hit die was spent.")
    reply = restore(ctx, [Share(patient, "1hd")])
    after = ctx.campaign.characters[patient.id]
    if hit_dice.hit_dice_left(after) and not after.is_at_full_hp:
        reply.buttons.append(button.spec("Spend a hit die", after, "good"))
    return reply


def give_temp_hp(ctx: Context, shares: list[Share]) -> Reply:
    results, skipped = for_each_share(
        ctx, shares, hit_points.why_not_killed, lambda share: _give_one_temp_hp(ctx, share)
    )
    return apply_and_reply(ctx, results, "gain temporary HP", "good", *comments_on(shares), *skipped)


def _give_one_temp_hp(ctx: Context, share: Share) -> Result:
    patient, amount = share.character, parse_untyped(split_comment(share.amount)[0])
    limits.within("Temporary HP", amount.highest, 1, limits.MAX_HP)
    rolled = amount.roll(ctx.dice, "temporary HP")
    after = hit_points.with_temp_hp(patient, rolled.total)
    working = [f"Temporary HP: {rolled}"] if rolled.has_working else []
    if not after.counts_hp:
        told = "Add it to their sheet. It does not stack: the higher stays."
        return Result(after, f"gains {rolled.total} temporary HP", [told], working, brief=f"gains {rolled.total}")
    if patient.temp_hp:
        working.append("Temporary HP does not stack: the higher stays.")
    status = characters.status(after)
    return Result(after, f"has {after.temp_hp} temporary HP", [status], working, brief=status)


def bandage(ctx: Context, character: str | None, entered: str | None) -> Reply:
    patient = targets.pick_one(ctx, character)
    rights.set_dice(ctx, entered)
    return _bandage(ctx, patient)


def press_bandage(ctx: Context, button: Bandage) -> Reply:
    return _bandage(ctx, button.character(ctx))


def _bandage(ctx: Context, patient: Character) -> Reply:
    after = bleeding.bandage(patient, ctx.now, ctx.dice)
    lines = [_treated(effect) for effect in effects_between(patient, after).ended_or_changed]
    lines += characters.score_changes(patient, after)
    if after.state == "down":
        lines.append(characters.prospects(after, ctx.now))
    working = [f"Rolled {rolls.dice(ctx.dice.log)}"] if ctx.dice.log else []
    return apply_and_reply(ctx, [Result(after, "is bandaged", [*lines, characters.status(after)], working)], "", "good")


def _treated(effect: Effect) -> str:
    if effect.is_countdown:
        return f"No longer dying of {effect.label}."
    if effect.gives(BLEEDING):
        return "The bleeding stops."
    return f"{effect.label} is treated."
