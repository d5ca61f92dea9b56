"""The box that Apply roll opens."""

from bot.cogs.buttons.rolls import ApplyFall, ApplyRoll
from bot.cogs.shared import targets
from bot.engine.context import Context
from bot.replies.reply import MOST_TYPED, RadioGroup, Reply, Select, TextInput, open_modal
from bot.rolls import read_roll
from bot.rolls.message import Message
from bot.rolls.roll import SEVERAL_ROLLS, As, Roll, RolledAmount
from rules.core import limits
from rules.core.character import Character
from rules.core.refusal import Refusal, Remedy
from rules.core.text import clean, fold, key, shortened

TITLE = "Apply roll"
AMOUNT, WHO, AS = "amount", "who", "as"
CRITICAL = "critical"


def open_box(ctx: Context, message: Message) -> Reply:
    if ctx.visiting:
        raise Refusal("There is no campaign in this channel.")
    if not ctx.require_campaign().characters:
        raise Refusal("There is nobody here to apply it to.", Remedy.ADD_A_CHARACTER)
    try:
        roll = read_roll(message)
        amount, hint = _amount(ctx, roll)
    except Refusal as doubt:
        roll, amount, hint = Roll([]), None, f"{doubt} Type the amount."
    everyone = _likeliest_first(ctx, message)
    who_hint = "For each line that names nobody"
    if len(everyone) > limits.CHOICES:
        who_hint += ". For anyone else, type Name: 7 above"
    options = {str(each.id): each.name for each in everyone[: limits.CHOICES]}
    picked = [str(each.id) for each in _picked(ctx, roll)]
    reply = open_modal(
        TITLE,
        TextInput("Amount", hint, long=True, id=AMOUNT, default=amount),
        Select("Who", who_hint, WHO, options, picked),
        RadioGroup("As", "Exact is damage that meets no defense or armour", AS, list(As), roll.applies_as),
    )
    reply.submits = ApplyRoll().spec("")
    return reply


def press_fall(ctx: Context, button: ApplyFall) -> Reply:
    return open_box(ctx, Message(custom_ids=(str(button.custom_id),)))


def _amount(ctx: Context, roll: Roll) -> tuple[str, str]:
    """Write a roll's lines with our own names for its targets, and a hint to go with them."""
    names, lines, unknown, completed = ctx.campaign.names(), [], [], []
    for line in roll.lines:
        theirs = name = clean(line.target or "")
        try:
            name = name and names.pick(name).name
        except Refusal:
            unknown.append(shortened(name, 25))
        if key(name) != key(theirs):
            completed.append(f"I took “{shortened(theirs, 25)}” for {shortened(name, 30)}. Mend it if that is wrong.")
        lines.append(_written(name, line))
    amount = "\n".join(lines)
    if len(amount.encode("utf-16-le")) // 2 > MOST_TYPED:
        raise Refusal(SEVERAL_ROLLS)
    if unknown and not (ctx.is_gm or ctx.campaign.settings.open_foes):
        return amount, f"I know no “{unknown[0]}” here. A GM applies rolls to foes. Else mend the name."
    if unknown:
        return amount, f"I know no “{unknown[0]}” here. Mend the name, or delete the line."
    if completed:
        return amount, completed[0]
    if roll.applies_as is As.EXACT:
        return amount, "The roll has met defenses or a save already, so it is Exact"
    return amount, "Read from the message. A line may name its target, like Osk: 7 fire"


def _written(name: str, line: RolledAmount) -> str:
    return f"{f'{name}: ' if name else ''}{line.amount}{f' # {CRITICAL}' if line.critical else ''}"


def _picked(ctx: Context, roll: Roll) -> list[Character]:
    """Pick whom the roll's label says that it is for, if we know them. With no such label, a player's only hero."""
    if roll.meant_for:
        wanted = key(roll.meant_for), key(roll.meant_for.partition(",")[0])
        return [each for each in ctx.campaign.characters.values() if key(each.name) in wanted][:1]
    own = targets.own_heroes(ctx)
    return own if len(own) == 1 and not ctx.is_gm else []


def _likeliest_first(ctx: Context, message: Message) -> list[Character]:
    """Sort: the caller's own, those in the message, the party, then foes, the wounded and the newest first."""
    own, words = {each.id for each in targets.own_heroes(ctx)}, fold(message.text)

    def unlikelihood(each: Character) -> tuple[int, ...]:
        is_absent = each.state == "dead" or each.role == "away"
        order = (0, each.id) if each.in_party else (1, each.is_at_full_hp, -each.id)
        return each.id not in own, fold(each.name) not in words, is_absent, *order

    return sorted(ctx.campaign.characters.values(), key=unlikelihood)
