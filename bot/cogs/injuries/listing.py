"""/injury list."""

from dataclasses import replace

from bot.cogs.buttons.injuries import ShowWounds
from bot.cogs.shared import next_steps, targets
from bot.cogs.shared.results import MOST_CHOICES
from bot.engine.context import Context
from bot.replies import bodymap, markup
from bot.replies.reply import Reply
from bot.replies.words import characters, effects
from bot.replies.words.to_rolls import to_your_rolls
from rules.core.character import Character
from rules.core.effects import Effect
from rules.core.text import fold


async def list_effects(ctx: Context, character: str | None, share: bool) -> Reply:
    if character is None and ctx.is_gm and ctx.campaign.party and not targets.own_heroes(ctx):
        return await ctx.run(_of_the_party, ctx, share)
    return _list(ctx, await targets.pick_to_read(ctx, character), share)


async def press_wounds(ctx: Context, button: ShowWounds) -> Reply:
    if ctx.is_outside_servers:
        return _list(ctx, await targets.visit(ctx, button.custom_id.campaign, button.custom_id.character), share=False)
    return _list(ctx, button.character(ctx), share=False)


def _of_the_party(ctx: Context, share: bool) -> Reply:
    reply = Reply("The party's wounds", menu="Whose list?", private=not share)
    for bearer in ctx.campaign.party:
        held = [each for each in effects.numbered(bearer) if not each.is_only_concentration]
        if held and bearer.state != "dead":
            reply.lines += [markup.heading(bearer.name), *to_your_rolls(bearer)]
            reply.lines += effects.with_equals_together(effects.headed(each, ctx.now, bearer) for each in held)
            reply.buttons.append(replace(ShowWounds().spec(bearer.name, bearer), in_menu=True))
    reply.lines = reply.lines or ["Nobody has a wound, a scar or a vow."]
    reply.buttons = [] if ctx.visiting else reply.buttons[:MOST_CHOICES]
    return reply


def _list(ctx: Context, bearer: Character, share: bool) -> Reply:
    reply = Reply(f"{bearer.name}'s wounds and scars", [characters.status(bearer)], private=not share)
    reply.lines += to_your_rolls(bearer)
    numbered = {n: each for n, each in enumerate(effects.numbered(bearer), 1) if not each.is_only_concentration}
    if not numbered:
        reply.lines.append("No wounds, scars or vows.")
        return reply
    for heading, permanent in (("● Temporary", False), ("◆ Permanent", True)):
        group = [number for number, effect in numbered.items() if effect.permanent == permanent]
        if group:
            reply.lines += ["", markup.small(heading)]
        for number in group:
            reply.lines += entry(number, numbered[number], bearer, ctx.now)
    if not ctx.visiting:
        reply.buttons = next_steps.for_full_hp(bearer) + next_steps.for_unknown_foes(bearer, bearer.effects)
        reply.buttons += next_steps.for_a_cure(bearer, is_gm=ctx.is_gm)
    reply.file = bodymap.body_map(bearer)
    return reply


def entry(number: int, effect: Effect, bearer: Character, now: int) -> list[str]:
    heading = markup.bold(f"{number} · {effect.label}")
    if effect.part and fold(effect.part) not in fold(effect.label):
        heading += f" ({effect.part})"
    does = effects.summary(effect, now, bearer.game, bearer)
    if effect.cause and effect.cause != effect.foe:
        does += f" · from {effect.cause}"
    return [heading, does, effect.note] if effect.note else [heading, does]
