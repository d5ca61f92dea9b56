"""Vows and grudges speak when their foe appears, whichever command brought that foe on."""

from bot.engine.context import Context
from bot.replies.reply import Reply
from bot.replies.words import vows
from rules.core.campaign import Campaign
from rules.core.names import foe_key
from rules.core.snapshot import Snapshot
from rules.core.vows import appears, vows_by_foe


def remind_of_vows(ctx: Context, after: Campaign, snapshot: Snapshot, reply: Reply) -> None:
    changed = [after.characters[id] for id in snapshot.characters if id in after.characters and not ctx.restores]
    foes = [each for each in changed if appears(ctx.before.characters.get(each.id), each)]
    if not (foes or ctx.named_foe):
        return
    held = vows_by_foe(ctx.before)  # one that this command gave has its own line
    public = [vows.held(vow) for vow in held.get(foe_key(ctx.named_foe or ""), ())]
    secret: list[str] = []
    for foe in foes:
        lines = secret if ctx.is_for_the_gm(foe) else public
        lines += [vows.held(vow, foe) for vow in held.get(foe_key(foe.name), ())]
    reply.footnotes[:0] = dict.fromkeys(public)
    reply.tell_gm([line for line in dict.fromkeys(secret) if line not in public])
