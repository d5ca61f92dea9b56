"""The menu under a new effect that changes when it ends, so that a night's sleep cures no curse by surprise."""

from dataclasses import replace

from bot.cogs.buttons.injuries import SetEnding
from bot.cogs.shared import rights
from bot.cogs.shared.results import Result, apply_and_reply
from bot.engine.context import Context
from bot.replies.reply import Reply
from bot.replies.words import effects
from rules.core.character import Character
from rules.core.effects import Effect
from rules.core.refusal import Refusal
from rules.core.snapshot import Patch
from rules.tables.effects import with_ending

ENDINGS = {
    "never": "Never: only a GM ends it",
    "cured": "When it is cured",
    "healed": "At full HP",
    "treated": "At any heal or rest",
    "short rest": "At any rest, short or long",
    "rested": "At the next long rest",
    "3 long rests": "After 3 long rests",
    "7 days of rest": "After 7 days of rest",
    "daily": "By a point a day of rest",
    "1 hour": "In an hour",
    "1 day": "In a day",
}


def offer(reply: Reply) -> None:
    reply.buttons += [replace(SetEnding(until).spec(said), in_menu=True) for until, said in ENDINGS.items()]
    reply.menu = "Change when it ends"


async def press(ctx: Context, button: SetEnding) -> Reply:
    history, campaign, number = ctx.reader.history, button.custom_id.campaign, button.custom_id.revision
    added = await history.entry(ctx.history_view(shared=False), number)
    if added is None or added[0].person != ctx.caller.id:
        rights.require_gm(ctx, "change when another's effect ends")
    results = []
    for id, former in (await history.snapshot(campaign, number)).characters.items():
        bearer = ctx.campaign.characters.get(id)
        if bearer is None or not isinstance(former, Patch):
            continue
        given = former.came if ctx.is_gm else former.gained  # one that a player only renewed may be the GM's
        effect = bearer.effect(given[0]) if given else None
        if effect is None or await history.undone_since(campaign, number, id):
            continue
        if not ctx.is_gm and await history.changed_by_another(campaign, number, id, effect.id, ctx.caller.id):
            rights.require_gm(ctx, f"change {effect.label} now that someone else has")
        results.append(_with_ending(ctx, bearer, effect, button.until))
    if not results:
        raise Refusal("That effect has ended, or was undone. /injury edit changes any other.")
    return apply_and_reply(ctx, results, "have an effect changed", "plain")


def _with_ending(ctx: Context, bearer: Character, old: Effect, until: str) -> Result:
    rights.require_editor(ctx, bearer)
    new = old if old.is_countdown else with_ending(old, until, ctx.now, bearer.game, ctx.dice)
    after = bearer.with_changed(new)
    return Result(after, "'s list is updated", [effects.headed(new, ctx.now, after)])
