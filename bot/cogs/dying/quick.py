"""A roll at 0 HP for nobody in particular."""

from dataclasses import replace
from random import Random
from zlib import crc32

from bot.cogs.buttons.dying import SettleQuickCheck
from bot.cogs.dying import words
from bot.cogs.dying.options import CheckOptions, with_a_known_blow
from bot.cogs.shared import quick_rolls, rights
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import ButtonSpec, Reply
from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.health import with_progress
from rules.core.refusal import Refusal
from rules.core.text import shortened
from rules.dying import RULES, AnyRule
from rules.dying.body_check import BodyCheck, Check, OpenRoll, shortfall
from rules.dying.rule import Attempt, Verdict

_AVERAGE_HP = 10
_ROOM_FOR_NAMES, _ROOM_IN_A_CAMPAIGN = 46, 23  # what a custom id has left


def roll(ctx: Context, character: str | None, rule: AnyRule, options: CheckOptions, secret: bool = False) -> Reply:
    rights.set_dice(ctx, options.rolls, secret, quick=True)
    nobody = _dropped(ctx, rule, quick_rolls.label_for(ctx, character) or quick_rolls.SOMEONE, options.foe)
    verdict = rule.quick_roll(nobody, options.attempt_under(rule), ctx.campaign, ctx.dice)
    return _reply(ctx, nobody, verdict, "Nobody is down" if character is None else None)


def press_settle(ctx: Context, button: SettleQuickCheck) -> Reply:
    if button.roller != _checksum(ctx.caller.id):
        raise Refusal("That is for whoever rolled. /checkbody makes a roll of your own.")
    ctx.dice = Roller(Random(button.seed))
    rule, (label, _, foe) = RULES[BodyCheck.name], button.names.partition("|")
    check = Check(dc=button.dc, roll=OpenRoll(face=button.face, entered=button.entered, luck_modifier=button.modifier))
    nobody = with_progress(_dropped(ctx, rule, label or quick_rolls.SOMEONE, foe or None), check)
    reply = _reply(ctx, nobody, rule.quick_roll(nobody, Attempt(luck=button.points), ctx.campaign, ctx.dice), None)
    reply.replaces_message = True
    return reply


def _dropped(ctx: Context, rule: AnyRule, name: str, foe: str | None) -> Character:
    game = ctx.campaign.game
    standing = Character(game=game, name=name, level=1, hp=1, max_hp=_AVERAGE_HP, base=game.default_scores())
    return rule.knock_down(with_a_known_blow(ctx, standing, rule), ctx.now, "a quick roll", foe)


def _reply(ctx: Context, nobody: Character, verdict: Verdict, why: str | None) -> Reply:
    after, result = verdict.character, words.describe_verdict(ctx, nobody, verdict)
    if verdict.outcome in ("survived", "counting_down"):
        result.lines.append("Alive, at 1 HP.")
    lines = [*result.lines, *map(markup.small, result.working), *quick_rolls.closing(ctx, why)]
    if shortfall(after):
        return Reply(result.title, lines, "harm", _offer_luck(ctx, after))
    return Reply(result.title, lines, "death" if after.state == "dead" else "plain")


def _offer_luck(ctx: Context, body: Character) -> list[ButtonSpec]:
    check, short = BodyCheck().progress(body), shortfall(body)
    assert check.roll and check.dc
    room = _ROOM_IN_A_CAMPAIGN if ctx.campaign.id else _ROOM_FOR_NAMES
    label, foe = "" if body.name == quick_rolls.SOMEONE else body.name.replace("|", "/"), body.fallen.foe or ""
    label = shortened(label, max(room // 2, room - len(foe)))
    spend = SettleQuickCheck(
        roller=_checksum(ctx.caller.id),
        face=check.roll.face,
        entered=check.roll.entered,
        modifier=check.roll.luck_modifier,
        dc=check.dc,
        points=short,
        seed=ctx.dice.draw_seed(),
        names=f"{label}|{shortened(foe, room - len(label))}",
    )
    return [
        spend.spec(f"Spend {short} Luck", style="main"),
        replace(spend, points=0).spec("Accept death", style="danger"),
    ]


def _checksum(person: str) -> str:
    return f"{crc32(person.encode()):x}"
