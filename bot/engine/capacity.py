"""Keeping a campaign within its limits, without letting one decide a character's fate."""

from bot.engine.context import Context
from bot.files.exporting import export_size
from bot.replies import markup
from bot.replies.reply import Reply
from bot.store.size import estimate_size
from rules.core import limits
from rules.core.campaign import Campaign
from rules.core.effect_diff import effects_between
from rules.core.refusal import Refusal

_WORTH_MEASURING = limits.EXPORT_BYTES // 2  # an estimate leaves out escapes, which can double a text
_FULL = limits.EXPORT_BYTES * 0.85  # the rest is kept for downfalls, and for what the dice impose
_BRIMMING = limits.EXPORT_BYTES * 0.92


def enforce_limits(ctx: Context, after: Campaign, reply: Reply) -> tuple[Campaign, int]:
    """Refuse or trim a campaign that has outgrown its limits. Return it with its estimated size."""
    before = ctx.before
    if _adds_nothing(before, after):
        return after, ctx.reader.size_of(before)
    after.require_within_limits()
    size = estimate_size(after)
    exported = 0
    if size > _WORTH_MEASURING and size > ctx.reader.size_of(before):
        exported = export_size(after)

    if not _is_imposed(ctx, after):
        whole = before.is_empty or ctx.undoes is not None  # a restored campaign may be as large as its export was
        if exported > (limits.EXPORT_BYTES if whole else _FULL) or _overflows(after):
            raise Refusal(
                f"A campaign holds at most {limits.EFFECTS:,} effects, and an export of "
                f"{limits.EXPORT_BYTES >> 20} MiB. Make room with /character delete, /injury remove or /table remove."
            )
    elif exported > _BRIMMING or _overflows(after):
        reply.add_line(markup.bold("There was no room to keep the new effects. Make some with /injury remove."))
        after = _without_new_effects(before, after)
        size = estimate_size(after)
    return after, size


def _adds_nothing(before: Campaign, after: Campaign) -> bool:
    if not before.id or after.tables is not before.tables or after.objects is not before.objects:
        return False
    old = before.characters
    return all(id in old and new.effects is old[id].effects for id, new in after.characters.items())


def _is_imposed(ctx: Context, after: Campaign) -> bool:
    """Say whether dice, a blow or the clock made this change, as opposed to someone's choice to add things."""
    before = ctx.before
    if ctx.restores or after.tables is not before.tables or after.characters.keys() != before.characters.keys():
        return False
    pairs = ((before.characters[id], new) for id, new in after.characters.items())
    hurt_or_healed = any((old.hp, old.last_blow) != (new.hp, new.last_blow) for old, new in pairs)
    return hurt_or_healed or bool(ctx.dice.log) or after.clock != before.clock


def _overflows(campaign: Campaign) -> bool:
    most_on_one = max((len(character.effects) for character in campaign.characters.values()), default=0)
    return campaign.effect_count > limits.IMPOSED_EFFECTS or most_on_one > limits.IMPOSED_EFFECTS_EACH


def _without_new_effects(before: Campaign, after: Campaign) -> Campaign:
    """Drop the effects that were gained, but for as many as have ended."""
    trimmed = []
    for id, character in after.characters.items():
        diff = effects_between(before.characters[id], character)
        extra = {effect.id for effect in diff.gained[len(diff.ended) :]}
        if extra:
            trimmed.append(character.with_effects(effect for effect in character.effects if effect.id not in extra))
    return after.with_characters(*trimmed)
