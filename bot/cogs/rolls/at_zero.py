"""A death save or a body check that was rolled in another bot."""

import re

from bot.cogs.buttons.rolls import ApplyRoll
from bot.cogs.dying import actions as dying
from bot.cogs.dying.options import CheckOptions
from bot.cogs.rolls.names import character_called
from bot.cogs.shared import rights
from bot.engine.context import Context
from bot.replies.reply import CustomId, Reply
from bot.rolls.message import Message
from bot.rolls.roll import LoneD20, Roll
from rules.core.character import Character
from rules.core.names import starts
from rules.core.refusal import Refusal, Remedy
from rules.core.text import clean, fold, quoted
from rules.dying import awaits_a_roll, rule_of
from rules.dying.body_check import shortfall

_D20 = re.compile(r"([0-9]{1,2})(?: ?([+-]) ?([0-9]{1,3}))?")
_MENTION = re.compile(r"<@!?([0-9]+)>")


def waits_on_a_d20(character: Character) -> bool:
    return awaits_a_roll(character) and rule_of(character).rolls_a_d20 and not shortfall(character)


def who_may_have_rolled(ctx: Context, roll: Roll, message: Message) -> list[Character]:
    """List those who wait on a d20, and whose this one can be: by its name, else its player, else the caller."""
    waiting = [each for each in ctx.campaign.party if waits_on_a_d20(each)]
    if roll.roller:
        named = character_called(ctx.campaign, clean(roll.roller))
        by_a_part = [each for each in waiting if starts(each.name, roll.roller)]  # Vex, of Vex Harrow
        return [each for each in waiting if each is named] if named else by_a_part
    if mention := _MENTION.match(message.content):
        theirs = [each for each in waiting if each.player == mention[1]]
        is_of_a_player = any(each.player == mention[1] for each in ctx.campaign.party)
        if is_of_a_player:
            return theirs
    return waiting if ctx.is_gm else [each for each in waiting if each.player == ctx.caller.id]


async def roll(ctx: Context, body: Character, amount: str, as_read: str) -> Reply:
    """Make a character's roll at 0 HP with a die that was rolled elsewhere. `as_read` is what the message showed."""
    found = _D20.fullmatch(fold(amount))
    if not found or not 1 <= int(found[1]) <= 20:
        raise Refusal(f"{quoted(amount)} is not a d20. Give its face and any modifier, like 14 or 14+2.")
    d20 = LoneD20(int(found[1]), int(found[2] + found[3]) if found[2] else None)
    rights.require_control(ctx, body)
    if not waits_on_a_d20(body):
        raise Refusal(f"{body.name} is not waiting on a d20 at 0 HP.", Remedy.SEE_THE_PARTY)
    await _require_unused(ctx, body, d20, as_read)
    ctx.dice.enter([d20.face])
    return await ctx.run(dying.check, ctx, [body], CheckOptions(rolled_elsewhere=True, modifier_there=d20.modifier))


def as_read(message: Message, body: Character | None, d20: LoneD20) -> str:
    """Record what a bot's own message showed, to tell later whether the box was changed."""
    return f"{message.id} {body.id if body else 0} {d20}" if message.id else ""


async def _require_unused(ctx: Context, body: Character, d20: LoneD20, as_read: str) -> None:
    """Count a message once. Without physical dice, a player's must be a bot's own, unchanged, and new."""
    id, whose, shown = as_read.split() if as_read else ("0", "0", "")
    applied = await ctx.reader.history.latest_commands(ctx.campaign.id, f"{CustomId.PREFIX}{ApplyRoll.verb}:")
    if int(id) and int(id) in map(_message_of, applied):
        raise Refusal("That roll has been counted already.")
    if ctx.is_gm or ctx.campaign.settings.physical_dice:
        return
    earlier = await ctx.reader.history.since_the_drop(ctx.campaign.id, body.id)
    moments = [_message_of(command) or entry for entry, command in earlier]
    if shown != str(d20) or int(whose) not in (0, body.id):
        rights.require_gm(ctx, "apply a roll that was changed or forwarded, or that no dice bot made")
    if int(id) <= max(moments, default=0):
        rights.require_gm(ctx, f"apply a roll from before {body.name}'s drop or last roll")


def _message_of(command: str) -> int:
    """Return the id of the message that an entry's command applied, or 0."""
    if not command.startswith(f"{CustomId.PREFIX}{ApplyRoll.verb}:"):
        return 0
    _, _, as_read = CustomId.parse(command).argument.partition(" ")
    return int(as_read.partition(" ")[0] or 0)
