"""From the submitted box of Apply roll to /damage, /heal or the roll at 0 HP."""

import re
from collections.abc import Mapping

from pydantic_core import to_json

from bot.cogs.buttons.rolls import ApplyRoll, OpenAgain
from bot.cogs.harm import damage
from bot.cogs.healing import actions as healing
from bot.cogs.rolls import at_zero
from bot.cogs.rolls.box import AMOUNT, AS, CRITICAL, EXACT, FALL, FROM, HIDDEN, WHO, require_no_defense
from bot.cogs.shared import rights, targets
from bot.cogs.shared.shares import Share
from bot.engine import refusals
from bot.engine.context import Context
from bot.replies.reply import Reply
from bot.rolls.roll import As
from rules.core import limits
from rules.core.campaign import FOES, PARTY
from rules.core.character import Character
from rules.core.refusal import Question, Refusal, Remedy
from rules.core.text import clean, fold, key, quoted
from rules.harm.hit_points import why_not_harmed
from rules.parsing.damage import parse_damage
from rules.parsing.formulas import split_comment

# A name may hold a colon or a #, and so may the comment after an amount.
_NAMED = re.compile(r"(?![0-9][^:]*#)(.*?):([^:#]*(?:#.*)?)")


async def submit(ctx: Context, button: ApplyRoll) -> Reply:
    """Apply the box. If that is refused, offer it again as it was typed."""
    untouched, submitted = ctx.campaign, button.submitted or {}
    try:
        return await _apply(ctx, submitted, button)
    except Question:
        raise
    except Refusal as refusal:
        ctx.campaign = untouched
        ctx.dice.forget()
        reply = refusals.refused(refusal, ctx)
        reply.draft = to_json([submitted, button.d20, str(refusal)]).decode()
        reply.buttons = [OpenAgain(ctx.invocation.draft_id).spec("Open it again", style="main")]
        return reply


async def _apply(ctx: Context, submitted: Mapping[str, str], button: ApplyRoll) -> Reply:
    applies_as = As(submitted.get(AS) or As.DAMAGE)
    picked = _picked(ctx, submitted.get(WHO, ""))
    own = [] if ctx.is_gm else targets.own_heroes(ctx)
    for_the_unknown = [] if button.came_picked and picked == own else picked
    shares = await ctx.run(_shares, ctx, submitted.get(AMOUNT, ""), picked, for_the_unknown, applies_as)
    targets.add_subjects(ctx, [share.character for share in shares])
    if applies_as is not As.AT_ZERO:
        return await ctx.run(_harm_or_heal, ctx, shares, applies_as, clean(submitted.get(FROM, "")) or None)
    if len(shares) > 1:
        raise Refusal("A roll at 0 HP is one die for one character. Give one line, and pick at most one under Who.")
    return await at_zero.roll(ctx, shares[0].character, shares[0].amount.strip(), button.d20)


def _harm_or_heal(ctx: Context, shares: list[Share], applies_as: As, foe: str | None) -> Reply:
    if applies_as in (As.HEALING, As.TEMPORARY):
        rights.require_gm_if_strict(ctx, "heal")
        return healing.restore(ctx, shares) if applies_as is As.HEALING else healing.give_temp_hp(ctx, shares)
    return damage.deal(ctx, shares, damage.Attack(foe=foe))


def _picked(ctx: Context, ids: str) -> list[Character]:
    known = {str(id): character for id, character in ctx.campaign.characters.items()}
    if not known.keys() >= set(ids.split()):
        raise Refusal("Someone whom you picked is no longer here.", Remedy.SEE_THE_PARTY)
    return [known[id] for id in ids.split()]


def _shares(
    ctx: Context, typed: str, picked: list[Character], for_the_unknown: list[Character], applies_as: As
) -> list[Share]:
    def counts_in_a_group(character: Character) -> bool:
        if applies_as is As.HEALING:
            return not healing.why_not_with_the_party(character, ctx.now)
        return character.state != "dead" if applies_as is As.TEMPORARY else not why_not_harmed(character)

    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    limits.within("The number of lines", len(lines), 1, limits.LINES_APPLIED)
    shares: list[Share] = []
    unknown: set[str] = set()

    def called(name: str) -> list[Character]:
        """Find whom a line names. One name that is not known takes the one character who is picked."""
        try:
            return targets.find_several(ctx, name, counts_in_a_group)
        except Refusal:
            unknown.add(key(name))
            if len(for_the_unknown) == len(unknown) == 1 and "," not in name and key(name) not in (PARTY, FOES):
                return for_the_unknown
            raise

    for line in lines:
        found = _NAMED.fullmatch(line)
        named = called(found[1].strip()) if found else picked
        if not named:
            raise Refusal(f"Whom is {quoted(line)} for? Pick them under Who, or put a name and a colon before it.")
        amount = found[2] if found else line
        shares += [_share(ctx, each, amount, applies_as) for each in named]
        limits.within("The number of hits or heals", len(shares), 1, limits.CHARACTERS)
    return shares


def _share(ctx: Context, target: Character, typed: str, applies_as: As) -> Share:
    """Read a line's amount, and any marks after its #. Any other comment is only a comment."""
    amount, comment = split_comment(typed)
    marks = set(re.findall(r"\w+", fold(comment)))
    halved, all_exact = applies_as is As.HALF, applies_as is As.EXACT
    if not marks <= {CRITICAL, EXACT, HIDDEN, FALL}:
        return Share(target, typed, halved, exact=all_exact)
    if HIDDEN in marks and EXACT not in marks and applies_as in (As.DAMAGE, As.HALF):
        require_no_defense(target, [part.damage_type for part in parse_damage(amount, ctx.campaign.game).parts])
    kept = f"{amount} # {CRITICAL}" if CRITICAL in marks else amount
    exact = all_exact or EXACT in marks
    return Share(target, kept, halved, CRITICAL in marks, by_a_weapon=FALL not in marks, exact=exact)
