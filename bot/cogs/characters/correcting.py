"""Correct it: a box that holds a character as a typed sheet, for mending what an import misread."""

from dataclasses import replace

from pydantic_core import from_json, to_json

from bot.cogs.buttons.characters import Correct, Corrected
from bot.cogs.characters import words
from bot.cogs.characters.importing import SHEET_HINT
from bot.cogs.shared import rights
from bot.cogs.shared.results import Result, apply_and_reply
from bot.engine.context import Context
from bot.files.sheets import as_written, read_characters, sheet_of
from bot.replies.reply import Reply, TextInput, open_modal
from bot.replies.words import characters
from rules.core.character import Character
from rules.core.editing import corrected
from rules.core.refusal import Refusal


def press_correct(ctx: Context, button: Correct) -> Reply:
    character = button.character(ctx)
    rights.require_editor(ctx, character)
    text = sheet_of(character)
    reply = open_modal(f"Correct {character.name}", TextInput("Their sheet", SHEET_HINT, long=True, default=text))
    reply.draft = to_json([character.name, text]).decode()
    reply.submits = Corrected(ctx.invocation.draft_id).spec("", character)
    return reply


async def submit(ctx: Context, button: Corrected) -> Reply:
    before = button.character(ctx)
    rights.require_editor(ctx, before)
    draft = await ctx.reader.draft(button.draft)
    if draft is None:
        raise Refusal("That box was open too long. Press Correct it again.")
    name, text = from_json(draft)
    shown = _read(ctx, text, replace(before, name=name))
    after = corrected(before, shown, _read(ctx, button.modal_text or "", shown))
    after = replace(after, name=ctx.campaign.free_name(after.name, before.id))
    hp = ctx.settle(after).character.hp
    lines = words.edits(before, after) + ([f"HP: {before.hp} → {hp}"] if before.counts_hp and before.hp != hp else [])
    result = Result(after, "is corrected", [*(lines or ["Nothing was changed."]), characters.status(after)])
    result.buttons.append(Correct().spec("Correct it", after))
    return apply_and_reply(ctx, [result], "", "plain")


def _read(ctx: Context, text: str, character: Character) -> Character:
    """Read the box. Where it has no line for a score or the level, the character's own stands."""
    first, _, rest = text.partition("\n")
    if first.strip() == f"Name: {character.name}":  # the name stays as it is, even if it looks like markup
        text = f"\n{rest}"
    foe = character.role == "foe"
    found = read_characters(text, character.game, foes=foe)
    if not isinstance(found, list) or len(found) > 1:
        raise Refusal(
            f"That is not one typed sheet. Keep one line for each label, as the box had for {character.name}."
        )
    (sheet,) = found
    if sheet.remarks:
        raise Refusal(f"Nothing is changed. {sheet.remarks[0]}")
    read = as_written(sheet, ctx.campaign, ctx.dice, foe=foe, needs_scores=False)
    if read.max_hp is None:
        read = replace(read, hp=character.hp, max_hp=character.max_hp)
    return replace(
        read,
        id=character.id,
        role=character.role,
        not_given=tuple(name for name in character.not_given if name not in sheet.scores),
        name=read.name or character.name,
        level=character.level if sheet.level is None else read.level,
        base={name: value if name in sheet.scores else character.base[name] for name, value in read.base.items()},
    )
