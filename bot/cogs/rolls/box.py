"""The box that Apply roll opens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic_core import from_json

from bot.cogs.buttons.rolls import ApplyFall, ApplyRoll, OpenAgain
from bot.cogs.rolls import at_zero
from bot.cogs.rolls.names import character_called, is_avraes_own
from bot.cogs.shared import targets
from bot.engine.context import Context
from bot.replies.reply import MOST_TYPED, RadioGroup, Reply, Select, TextInput, open_modal
from bot.rolls import read_roll
from bot.rolls.message import Message
from bot.rolls.roll import A_TEST, SEVERAL_ROLLS, As, Roll, RolledAmount
from rules.core import limits
from rules.core.character import Character
from rules.core.refusal import Refusal, Remedy
from rules.core.text import clean, fold, key, shortened
from rules.harm.hits import defend

TITLE = "Apply roll"
AMOUNT, WHO, AS, FROM = "amount", "who", "as", "from"
CRITICAL, EXACT, HIDDEN, FALL = "critical", "exact", "hidden", "fall"  # after a line's #


@dataclass(frozen=True, kw_only=True)
class Filled:
    """What the box holds as it opens."""

    amount: str | None = None
    hint: str
    picked: Sequence[str] = ()  # ids
    applies_as: As = As.DAMAGE
    foe: str | None = None
    foe_hint: str = "Who dealt it, for an epitaph or a vow"
    d20_as_read: str = ""
    as_typed: bool = False  # by the caller, and refused


def open_box(ctx: Context, message: Message) -> Reply:
    if ctx.visiting:
        raise Refusal("There is no campaign in this channel.")
    if not ctx.require_campaign().characters:
        raise Refusal("There is nobody here to apply it to.", Remedy.ADD_A_CHARACTER)
    try:
        roll = read_roll(message)
        filled = _at_zero(ctx, roll, message) if roll.applies_as is As.AT_ZERO else _with_amounts(ctx, roll)
    except Refusal as doubt:
        filled = Filled(hint=f"{doubt} Type the amount.", picked=_own_hero(ctx))
    return _box(ctx, filled, fold(message.text))


def press_fall(ctx: Context, button: ApplyFall) -> Reply:
    return open_box(ctx, Message(custom_ids=(str(button.custom_id),)))


async def press_again(ctx: Context, button: OpenAgain) -> Reply:
    saved = await ctx.reader.draft(button.draft)
    if saved is None or not ctx.campaign.characters:
        raise Refusal("That box is no longer kept. Choose Apply roll on the message again.")
    typed, d20_as_read, cause = from_json(saved)
    filled = Filled(
        amount=typed.get(AMOUNT),
        hint=cause,
        picked=typed.get(WHO, "").split(),
        applies_as=As(typed.get(AS) or As.DAMAGE),
        foe=typed.get(FROM) or None,
        d20_as_read=d20_as_read,
        as_typed=True,
    )
    return _box(ctx, filled, fold(filled.amount or ""))


def _box(ctx: Context, filled: Filled, words: str) -> Reply:
    everyone = _likeliest_first(ctx, filled.picked, words)
    who_hint = "For each line that names nobody"
    if len(everyone) > limits.CHOICES:
        who_hint += ". For anyone else, type Name: 7 above"
    options = {str(each.id): each.name for each in everyone[: limits.CHOICES]}
    from_hint = f"{filled.foe_hint}. Everyone sees it"
    reply = open_modal(
        TITLE,
        TextInput("Amount", filled.hint, long=True, id=AMOUNT, default=filled.amount),
        Select("Who", who_hint, WHO, options, filled.picked),
        RadioGroup("As", "Exact is damage that meets no defense or armour", AS, list(As), filled.applies_as),
        TextInput("From", from_hint, id=FROM, default=filled.foe, required=False, most=limits.NAME),
    )
    reply.submits = ApplyRoll(bool(filled.picked) and not filled.as_typed, filled.d20_as_read).spec("")
    return reply


def _at_zero(ctx: Context, roll: Roll, message: Message) -> Filled:
    d20, waiting = roll.d20, at_zero.who_may_have_rolled(ctx, roll, message)
    if d20 is None:
        hint = "That is a death save, but I cannot tell which die counts. Type it."
        return Filled(hint=hint, picked=[str(each.id) for each in waiting if len(waiting) == 1], applies_as=As.AT_ZERO)
    if not waiting and d20.is_a_death_save:
        return Filled(
            hint="That is a death save, and I know nobody of that name who waits on one.", applies_as=As.AT_ZERO
        )
    if not waiting:
        raise Refusal(A_TEST)
    body = waiting[0] if len(waiting) == 1 else None
    return Filled(
        amount=f"{body.name}: {d20}" if body else str(d20),
        hint="The d20, and any modifier" + ("" if body else ". Pick whose it is under Who"),
        applies_as=As.AT_ZERO,
        d20_as_read=at_zero.as_read(message, body, d20),
    )


def _with_amounts(ctx: Context, roll: Roll) -> Filled:
    """Write a roll's lines with our own names for its targets, and a hint to go with them."""
    lines, unknown, hints = [], [], [roll.remark] if roll.remark else []
    for line in roll.lines:
        theirs = clean(line.target or "")
        target = character_called(ctx.campaign, theirs) if theirs else None
        if target and line.hidden:
            require_no_defense(target, [damage_type for _, damage_type in line.parts])
        if theirs and not target:
            unknown.append(shortened(theirs, 25))
        elif target and key(target.name) != key(theirs):
            hints.append(
                f"I took “{shortened(theirs, 25)}” for {shortened(target.name, 30)}. Mend it if that is wrong."
            )
        lines.append(_written(target.name if target else theirs, line, is_known=bool(target)))
    amount = "\n".join(lines)
    if len(amount.encode("utf-16-le")) // 2 > MOST_TYPED:
        raise Refusal(SEVERAL_ROLLS)
    if unknown:
        way = "Pick them under Who" if ctx.is_gm or ctx.campaign.settings.open_foes else "A GM applies rolls to foes"
        hints.insert(0, f"I know no “{unknown[0]}” here. {way}, or mend the name.")
    if roll.applies_as is As.EXACT or any(line.exact for line in roll.lines):
        hints.append("What is exact has met its defenses in the other bot already")
    foe, is_renamed = _foe(ctx, roll), is_avraes_own(roll.roller or "")
    return Filled(
        amount=amount,
        hint=hints[0] if hints else "Read from the message. A line may name its target, like Osk: 7 fire",
        picked=() if unknown else _picked(ctx, roll),  # an unknown name would take whoever is picked
        applies_as=roll.applies_as,
        foe=foe,
        foe_hint=f"I took “{roll.roller}” for this foe" if is_renamed and foe != roll.roller else Filled.foe_hint,
    )


def require_no_defense(target: Character, types: Iterable[str | None]) -> None:
    """Refuse a hidden roll that the other bot may have halved or doubled already."""
    if any(defend(target, each, 2) or (each is None and target.every_defense) for each in types):
        raise Refusal(f"That roll is hidden, so I cannot tell if {shortened(target.name, 15)}'s defense is counted.")


def _written(name: str, line: RolledAmount, *, is_known: bool) -> str:
    marks = {CRITICAL: line.critical, EXACT: line.exact, HIDDEN: line.hidden and not is_known, FALL: line.is_a_fall}
    comment = ", ".join(mark for mark, holds in marks.items() if holds)
    return f"{f'{name}: ' if name else ''}{line.amount}{f' # {comment}' if comment else ''}"


def _foe(ctx: Context, roll: Roll) -> str | None:
    theirs = clean(roll.roller or "")
    if not theirs or roll.applies_as in (As.HEALING, As.TEMPORARY):
        return None
    known = character_called(ctx.campaign, theirs) if is_avraes_own(theirs) else None
    return shortened(known.name if known else theirs, limits.NAME)


def _picked(ctx: Context, roll: Roll) -> list[str]:
    """Pick whom the roll's label says that it is for, if we know them. With no such label, a player's only hero."""
    if roll.meant_for:
        wanted = key(roll.meant_for), key(roll.meant_for.partition(",")[0])
        return [str(each.id) for each in ctx.campaign.characters.values() if key(each.name) in wanted][:1]
    return _own_hero(ctx)


def _own_hero(ctx: Context) -> list[str]:
    own = targets.own_heroes(ctx)
    return [str(own[0].id)] if len(own) == 1 and not ctx.is_gm else []


def _likeliest_first(ctx: Context, picked: Sequence[str], words: str) -> list[Character]:
    """Sort: those picked, the caller's own, those named, the party, then foes, the wounded and the newest first."""
    own = {each.id for each in targets.own_heroes(ctx)}

    def unlikelihood(each: Character) -> tuple[int, ...]:
        is_absent = each.state == "dead" or each.role == "away"
        order = (0, each.id) if each.in_party else (1, each.is_at_full_hp, -each.id)
        return str(each.id) not in picked, each.id not in own, fold(each.name) not in words, is_absent, *order

    return sorted(ctx.campaign.characters.values(), key=unlikelihood)
