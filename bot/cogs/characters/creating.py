"""/character create and roll, and naming a batch."""

import re
from dataclasses import replace

from bot.cogs.buttons.characters import NameThem, NewCharacter, ShowCard
from bot.cogs.characters import importing, joining
from bot.cogs.shared import next_steps, rights
from bot.engine import refusals
from bot.engine.context import Context, Person
from bot.replies import markup
from bot.replies.reply import Reply, TextInput, open_modal
from rules.core import limits
from rules.core.character import Character, Role
from rules.core.classes import class_and_level
from rules.core.names import as_name
from rules.core.peasants import roll_peasant
from rules.core.refusal import Refusal, Remedy
from rules.core.text import clean, counted, key, listed, shortened
from rules.parsing.defenses import parse_defenses
from rules.parsing.scores import parse_base_scores

_LIST_MARK = re.compile(r"^(?:[-*•]|[0-9]{1,3}[.):]) ")


def create(
    ctx: Context,
    name: str,
    hp: int | None,
    scores: str | None,
    class_name: str | None,
    level: int | None,
    player: Person | None,
    role: Role | None,
    count: int | None = None,
    defenses: str | None = None,
) -> Reply:
    begun = joining.ensure_campaign(ctx, track_hp=hp is not None)
    game = ctx.campaign.game
    if hp is None and game.tracks_hp:
        return _ask_for_hp(ctx)
    given = {} if scores is None else parse_base_scores(scores, game)
    if class_name is not None:
        class_name, level = class_and_level(class_name, level, game)
    if level is None:
        level = 1 if class_name else game.first_level
    newcomer = Character(
        game=game,
        name=ctx.campaign.free_name(name) if count is None else name,
        class_name=class_name,
        level=limits.within("level", level, 0, limits.LEVEL),
        hp=1 if hp is None else limits.within("hp", hp, 1, limits.MAX_HP),
        max_hp=hp,
        defenses=() if defenses is None else parse_defenses(defenses),
        base=game.default_scores(class_name or "") | given,
        not_given=game.not_among(given),
    )
    if ailment := ctx.settle(newcomer).died_of:
        raise Refusal(f"{newcomer.name} would be dead of {ailment}. Give another score.")
    newcomers = [joining.assign_player(ctx, newcomer, player, role)]
    if count is not None:
        newcomers = joining.as_a_pack(ctx, name, newcomers * limits.within("count", count, 1, limits.SHEETS_AT_ONCE))
    reply = joining.add_and_introduce(ctx, newcomers, [])
    if role != "foe" and any(ability.name not in given for ability in game.abilities):
        reply.footnotes.append(markup.small("Abilities that were not given are not shown. /character edit adds them."))
    reply.footnotes += begun
    return reply


def _ask_for_hp(ctx: Context) -> Reply:
    reply = refusals.refused(Refusal("This campaign tracks HP, so give the hp option: their max HP."))
    reply.buttons = next_steps.for_hp_elsewhere(ctx.campaign) if ctx.is_gm else []
    return reply


def roll(ctx: Context, count: int, player: Person | None, entered: str | None, name: str | None = None) -> Reply:
    begun = joining.ensure_campaign(ctx)
    game = ctx.campaign.game
    if game.peasant is None:
        raise Refusal("This game has no peasants to roll.", Remedy.ADD_A_CHARACTER)
    limits.within("count", count, 1, limits.SHEETS_AT_ONCE)
    rights.set_dice(ctx, entered)
    names = joining.free_names(set(ctx.campaign.taken_names()), "Peasant")
    peasants = []
    for _ in range(count):
        called = ctx.campaign.free_name(name) if name else next(names)
        peasants.append(
            joining.assign_player(ctx, replace(roll_peasant(game, game.peasant, ctx.dice), name=called), player, None)
        )
    reply = joining.add_and_introduce(ctx, peasants, [] if name else list(range(count)))
    faces = " ".join(str(die.face) for die in ctx.dice.log)
    how = " (some entered)" if any(die.entered for die in ctx.dice.log) else ""
    if not game.tracks_hp:
        reply.lines.append(f"Hit points to write down, in that order: {', '.join(str(each.hp) for each in peasants)}.")
    reply.in_full = [*reply.lines, markup.small(f"Rolled in the sheet's order, then HP{how}: {faces}")]
    reply.footnotes += begun
    return reply


def press_new(ctx: Context, button: NewCharacter) -> Reply:
    dead = button.character(ctx)
    rights.require_control(ctx, dead)
    game = ctx.campaign.game
    rolls_peasants = game.peasant is not None and game.tracks_hp
    takes_a_name = rolls_peasants or not game.tracks_hp
    if button.modal_text is None:
        label = "A name, or a whole sheet" if takes_a_name else "Their sheet"
        hint = (
            "A name alone rolls a peasant." if rolls_peasants else "A sheet is like Name: Ada, HP: 9, and each score."
        )
        return open_modal("A new character", TextInput(label, hint, long=True))
    ctx.subjects.clear()
    player = Person(dead.player) if dead.player else None
    is_a_name = len(re.findall("[0-9]+", button.modal_text)) < 2 and "\n" not in button.modal_text.strip()
    if rolls_peasants and is_a_name:
        reply = roll(ctx, 1, player, None, as_name(button.modal_text))
    elif takes_a_name and is_a_name:
        reply = create(ctx, button.modal_text, None, None, None, None, player, None)
    else:
        reply = importing.import_characters(ctx, button.modal_text, importing.ImportOptions(player=player))
    if reply.tone == "refusal":
        return reply
    newest = ctx.campaign.characters[ctx.campaign.last_character_id]
    reply.buttons.append(ShowCard().spec(f"{newest.name}'s card", newest))
    return reply


async def press_name(ctx: Context, button: NameThem) -> Reply:
    added = await ctx.reader.history.newcomers(button.custom_id.campaign, button.custom_id.revision)
    ids = [id for position, id in enumerate(added) if button.nameless >> position & 1]
    batch = [ctx.campaign.characters[id] for id in ids if id in ctx.campaign.characters]
    if not batch:
        raise Refusal("Those characters are no longer here.", Remedy.SEE_THE_PARTY)
    rights.require_control(ctx, *batch)
    if button.modal_text is None:
        hint = shortened(f"In this order: {', '.join(each.name for each in batch)}", 100)
        return open_modal("Name them", TextInput("A name on each line", hint, long=True))
    return await ctx.run(_rename, ctx, batch, button.modal_text)


def _rename(ctx: Context, batch: list[Character], modal_text: str) -> Reply:
    names = [_LIST_MARK.sub("", clean(line)) for line in modal_text.split("\n") if key(line)]
    if len(names) == 1 and len(batch) > 1:
        names = [name for name in re.split("[,;]", names[0]) if key(name)]
    if not 0 < len(names) <= len(batch):
        raise Refusal(f"That is {counted(len(names), 'name')} for {counted(len(batch), 'character')}. Give one a line.")
    renamed = list(zip(batch, names, strict=False))
    ctx.put(*(replace(each, name=f"\0{each.id}") for each, _ in renamed))  # so that two can swap names
    lines = []
    for each, name in renamed:
        ctx.add_subject(each)
        new = ctx.campaign.free_name(name, each.id)
        ctx.put(replace(each, name=new))
        lines.append(f"{each.name} → {markup.bold(new)}")
    if len(names) < len(batch):
        lines.append(
            f"Not named: {listed((ctx.add_subject(each).name for each in batch[len(names) :]), most=limits.LISTED)}."
        )
    return Reply(f"{counted(len(renamed), 'character')} named", lines, "good")
