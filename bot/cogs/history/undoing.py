"""/undo, and Redo."""

import hashlib

from pydantic_core import to_json

from bot.cogs.buttons.history import Redo, Undo
from bot.cogs.history import words
from bot.cogs.shared import next_steps, rights, targets
from bot.cogs.shared.results import add_buttons_for_each
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import characters
from bot.replies.words.effects import headed, without_colons
from bot.store.codec import stored_values
from bot.store.history import EntrySummary
from bot.store.schema import newest_version
from rules.core import foes
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.refusal import Refusal
from rules.core.snapshot import Snapshot
from rules.core.time import spoken_moment
from rules.harm.settling import require_may_stand

_MOST_PASSED_OVER = 5


async def undo(ctx: Context, character: str | None) -> Reply:
    campaign, history = ctx.require_campaign(), ctx.reader.history
    subject = None if character is None else await ctx.run(targets.pick_one, ctx, character)
    entry = await history.newest_change(ctx.history_view(shared=False), subject.id if subject else 0)
    if entry is None:
        raise Refusal("There is no change to undo. Settings, GMs, links and tables are changed by their own commands.")
    if entry.person != ctx.caller.id:
        rights.require_gm(ctx, "undo a change that is not your own newest")
    if subject and not ctx.is_gm and await history.has_moved_on(campaign.id, entry.number, ctx.caller.id):
        rights.require_gm(ctx, "undo a change from before your newest, or from before the clock moved")
    if entry.dice:
        rights.require_gm(ctx, "undo a change that rolled dice")
    snapshot = await history.snapshot(campaign.id, entry.number)
    # A player's undo passes over secrets, so theirs too may not be the newest of all.
    if (subject or not ctx.is_gm) and await history.is_built_on(campaign.id, entry.number, snapshot):
        rights.require_gm(ctx, "undo a change that later changes stand on")
        raise Refusal(
            "That character's newest change also touched others, or the clock, and later changes stand on it. "
            "Use /undo with no character to take those back first."
        )
    ctx.undoes = entry.number
    ctx.subjects |= await history.subjects(campaign.id, entry.number)  # whom its title names, as this one's will
    ctx.secret |= not await history.entry(ctx.history_view(shared=True), entry.number)  # its foes may be secret by now
    reply = await ctx.run(_restore, ctx, entry, snapshot, "Undone")
    if entry.command == "/campaign import":
        reply.lines.append("The imported name, ruleset, settings and tables stay: they are outside undo.")
    passed = await history.passed_over(ctx.history_view(shared=not ctx.secret), entry.number, _MOST_PASSED_OVER + 1)
    reply.footnotes = [markup.small(f"Newer, and left as it is: {words.line(each)}") for each in passed]
    if len(passed) > _MOST_PASSED_OVER:
        reply.footnotes[-1] = markup.small("/history has the other newer entries.")
    reply.buttons = [Redo(newest_version(), await ctx.run(_fingerprint, ctx.campaign, snapshot)).spec("Redo")]
    return reply


async def press_undo(ctx: Context, button: Undo) -> Reply:
    rights.require_gm(ctx, "take back a move of the clock")
    newest = await ctx.reader.history.newest_change(ctx.history_view(shared=False), 0)
    if newest is None or newest.number != button.custom_id.revision:
        raise Refusal(
            "That is undone already, or later changes stand on it. /undo takes back the newest, one at a time."
        )
    return await undo(ctx, None)


async def redo(ctx: Context, button: Redo) -> Reply:
    history = ctx.reader.history
    found = await history.undone_by(ctx.campaign.id, button.custom_id.revision)
    if found is None:
        raise Refusal("There is nothing to redo there. See /history.")
    entry, undoing = found
    if undoing.person != ctx.caller.id or undoing.secret:
        rights.require_gm(ctx, "redo what someone else undid")
    if await history.done_since(ctx.campaign.id, undoing.number, "/campaign settings"):
        rights.require_gm(ctx, "redo a change from before the settings changed")
    snapshot = await history.snapshot(ctx.campaign.id, undoing.number)
    if not snapshot or await ctx.run(_fingerprint, ctx.campaign, snapshot) != button.fingerprint:
        raise Refusal("That is redone already, or something else has since touched what it changed. See /history.")
    ctx.redoes = entry.dice
    ctx.subjects |= await history.subjects(ctx.campaign.id, entry.number)
    reply = await ctx.run(_restore, ctx, entry, snapshot, "Redone")
    restored = [each for id, each in ctx.campaign.characters.items() if id in snapshot.characters]
    add_buttons_for_each(reply, [(each, next_steps.for_the_fallen(each)) for each in restored])
    reply.clears_buttons = True
    return reply


def _fingerprint(campaign: Campaign, snapshot: Snapshot) -> str:
    """Hash the stored values of all that a snapshot touches. If it touches the clock, that is every character."""
    whole = foes.restore_foes(campaign)
    ids, clock = sorted(snapshot.characters), None
    if snapshot.clock is not None:
        ids, clock = sorted(whole.characters), whole.clock
    objects = [whole.objects.get(name) for name in sorted(snapshot.objects)]
    digest = hashlib.sha256(to_json([clock, objects]))
    for id in ids:
        character = whole.characters.get(id)
        digest.update(to_json(character and stored_values(character)))
    return digest.hexdigest()[:16]


def _restore(ctx: Context, entry: EntrySummary, snapshot: Snapshot, verb: str) -> Reply:
    was = foes.restore_foes(ctx.campaign)
    ctx.campaign = now = snapshot.restore(was)
    ctx.restores = True
    require_may_stand(now, (each for id, each in now.characters.items() if id in snapshot.characters))
    ctx.secret |= entry.secret
    reply = Reply(f"{verb}: {without_colons(entry.title.removeprefix('Redone: '))}")
    if snapshot.clock is not None:
        is_by_rounds = now.fight_began is not None or was.fight_began is not None
        reply.lines.append(f"It is {f'round {now.round}' if is_by_rounds else spoken_moment(now.clock)} again.")
    for id in snapshot.characters:
        old, new = was.characters.get(id), now.characters.get(id)
        is_a_foe = any(each and now.keeps_secret(each) for each in (old, new))
        tell = reply.tell_gm if is_a_foe and not ctx.secret else reply.lines.extend
        tell(_restored(old, new, now.clock))
        if is_a_foe and ctx.secret:
            ctx.subjects[id] = None
    for name, restored in snapshot.objects.items():
        standing = f"HP {characters.bar(restored.hp, restored.max_hp)}" if restored else "gone"
        reply.lines.append(f"{markup.bold(name)}: {standing}")
    return reply


def _restored(old: Character | None, new: Character | None, now: int) -> list[str]:
    if new is None:
        return [f"{markup.bold(old.name)} is gone."] if old else []
    lines = [characters.with_status(markup.bold(new.name), new, ": ")]
    if old:
        for was, effect in effects_between(old, new).changed:
            if was.later(effect.since - was.since) != effect:  # more than its times have moved
                lines.append(f"Now: {headed(effect, now, new)}")
        lines += characters.changes(old, new, now)
    return lines
