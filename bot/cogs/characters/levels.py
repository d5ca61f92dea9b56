"""The Level up button."""

from bot.cogs.buttons.characters import LevelUp, LevelUpAs
from bot.cogs.characters import words
from bot.cogs.shared import next_steps, rights
from bot.cogs.shared.results import Result, apply_and_reply
from bot.engine.context import Context
from bot.replies.reply import Reply
from bot.replies.words import characters
from rules.core.refusal import Question, Refusal, Remedy, raise_if
from rules.core.text import capitalised
from rules.harm.hit_points import why_not_killed
from rules.harm.levels import has_earned_a_level, level_up

_CLASS = "class"


def press_level_up(ctx: Context, button: LevelUp) -> Reply:
    before = button.character(ctx)
    rights.require_editor(ctx, before)
    raise_if(why_not_killed(before))
    if before.level >= button.level:
        raise Refusal(f"{before.name} is level {before.level} already.")
    if before.level + 1 != button.level or not has_earned_a_level(before):
        raise Refusal(f"{before.name}'s level or XP has changed since that offer.", Remedy.EDIT_A_CHARACTER)
    game, chosen = before.game, None
    if isinstance(button, LevelUpAs):
        if _CLASS not in ctx.invocation.answers:
            detail = f"Pick the class in which {before.name} gains level {button.level}."
            raise Question("In which class?", detail, _CLASS, map(capitalised, game.classes), in_menu=True)
        chosen = ctx.invocation.answers[_CLASS].lower()
    gained = level_up(before, chosen, ctx.dice)
    after = gained.character
    lines = [*words.edits(before, after), characters.status(after)]
    working = [f"Hit die: {gained.hit_die}" + (f", {gained.bonus:+} modifier" if gained.bonus else "")]
    if gained.hit_die is None:
        working = ["Add the level's HP on their own sheet."]
    return apply_and_reply(
        ctx, [Result(after, f"reaches level {after.level}", lines, working, next_steps.for_a_level(after))], "", "good"
    )
