"""An ally's Luck, lent to an open check."""

from bot.cogs.buttons.dying import LendLuck
from bot.cogs.dying import words
from bot.cogs.dying.options import with_a_known_blow
from bot.cogs.shared import rights
from bot.cogs.shared.results import apply_and_reply
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from rules.core import luck
from rules.core.character import Character
from rules.core.refusal import Refusal
from rules.dying import rule_of
from rules.dying.body_check import lenders, shortfall, with_lent_luck
from rules.dying.rule import Attempt


def lend(ctx: Context, lender: Character, body: Character, points: int) -> Reply:
    spent = luck.spend(lender, points)
    ctx.put(spent)
    helped = with_lent_luck(with_a_known_blow(ctx, body, rule_of(body)), points * luck.worth_to_an_ally(lender))
    verdict = rule_of(body).roll(helped, Attempt(), ctx.campaign, ctx.dice)
    result = words.result_of(ctx, body, verdict)
    left = f", and has {spent.score('luck')} left" if spent.is_given("luck") else ""
    loan = f"{markup.bold(lender.name)} lends {points} Luck{left}."
    result.lines.insert(0, loan)
    return apply_and_reply(ctx, [result], "", "good")


def press_lend(ctx: Context, button: LendLuck) -> Reply:
    body = button.character(ctx)
    lender = ctx.campaign.characters.get(button.lender)
    short = shortfall(body)
    if lender is None or not short or (lender, button.points) not in lenders(body, short, ctx.campaign):
        raise Refusal(f"The check has changed since that offer. /checkbody shows what {body.name} needs now.")
    rights.require_control(ctx, ctx.add_subject(lender))
    reply = lend(ctx, lender, body, button.points)
    reply.clears_buttons = True
    return reply
