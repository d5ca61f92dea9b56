"""/character show and export."""

from dataclasses import replace
from functools import partial

from bot.cogs.buttons.characters import ShowCard
from bot.cogs.buttons.harm import Concentrate, Hurt
from bot.cogs.buttons.healing import Heal
from bot.cogs.buttons.injuries import ShowWounds
from bot.cogs.buttons.luck import Burn
from bot.cogs.buttons.revival import Resurrect, RiseAgain
from bot.cogs.characters import words
from bot.cogs.shared import next_steps, targets
from bot.cogs.shared.results import MOST_BUTTONS, MOST_CHOICES
from bot.engine.context import Context
from bot.files.exporting import export_character
from bot.replies import markup
from bot.replies.reply import ButtonSpec, File, Reply, file_name
from bot.replies.words import deaths
from rules.core.character import Character
from rules.core.effects import CONCENTRATING
from rules.dying import rule_of
from rules.harm.hit_points import why_not_harmed, why_not_healed


async def show(ctx: Context, character: str | None, share: bool) -> Reply:
    theirs = targets.own_heroes(ctx)
    if character is None and len(theirs) > 1:
        return _one_card_for_all(ctx, share)
    return _card(ctx, await targets.pick_to_read(ctx, character), share)


def press_card(ctx: Context, button: ShowCard) -> Reply:
    return _card(ctx, button.character(ctx), share=False)


def _one_card_for_all(ctx: Context, share: bool) -> Reply:
    theirs = [each for each in ctx.campaign.characters.values() if each.player == ctx.caller.id and each.role != "foe"]
    theirs.sort(key=lambda each: each.state == "dead")
    lines = [
        f"† {markup.bold(each.name)}, {deaths.killer(each)}"
        if each.state == "dead"
        else " · ".join(filter(None, words.at_a_glance(each, ctx.now)))
        for each in theirs
    ]
    buttons = [ShowCard().spec(each.name, each) for each in theirs[:MOST_CHOICES]]
    buttons = [replace(spec, in_menu=len(buttons) > 2 * MOST_BUTTONS) for spec in buttons]
    title = f"{ctx.caller.name}'s characters" if share and ctx.caller.name else "Your characters"
    return Reply(title, lines, buttons=[] if ctx.visiting else buttons, menu="Whose card?", private=not share)


def _card(ctx: Context, shown: Character, share: bool) -> Reply:
    lines = words.card(shown, ctx.now, secrets=ctx.is_gm and not share and not ctx.is_outside_servers)
    wounds = ShowWounds().spec("Wounds", shown)
    buttons = [wounds] if ctx.visiting else _card_buttons(ctx, shown, wounds)
    return Reply(shown.name, lines, buttons=buttons, private=not share)


def _card_buttons(ctx: Context, character: Character, wounds: ButtonSpec) -> list[ButtonSpec]:
    """Offer what a player may do. A GM's buttons are on the replies, and never here."""
    if character.state == "dead":
        only_for_a_gm = (Resurrect.verb, RiseAgain.verb)
        return [
            wounds,
            *(spec for spec in next_steps.for_the_fallen(character) if spec.custom_id.verb not in only_for_a_gm),
        ]
    buttons = next_steps.for_the_fallen(character)
    may_heal = ctx.is_gm or not ctx.campaign.settings.strict
    if drop := next_steps.for_a_drop(character):
        buttons += drop + (next_steps.for_full_hp(character) if may_heal else [])
    else:
        if not why_not_harmed(character):
            buttons.append(Hurt().spec("Hurt", character, "danger"))
        if may_heal and not why_not_healed(character, ctx.now):
            buttons.append(Heal().spec("Heal", character, "good"))
    buttons.append(wounds)
    if character.state == "alive" and character.game.resolve_score("luck"):
        buttons.append(Burn().spec("Burn", character))
    if character.can_act and character.game.concentration:
        buttons.append(
            Concentrate().spec(
                "Concentrate: stop" if character.effect_with(CONCENTRATING) else "Concentrate", character
            )
        )
    return buttons + next_steps.for_a_bandage(character)


async def export(ctx: Context, character: str | None) -> Reply:
    shown = await targets.pick_to_read(ctx, character)
    if not ctx.is_gm:
        shown = _without_secrets(shown)
    file = File(file_name(shown.name, "json"), partial(export_character, ctx.campaign, shown))
    lines = ["Give this file to /character import in any campaign of the same game. Scars travel with it."]
    return Reply(f"Export of {shown.name}", lines, file=file, private=True)


def _without_secrets(character: Character) -> Character:
    character = replace(character, last_blow=None)
    if character.downfall is None:
        return character
    character = rule_of(character).as_players_know(character)
    if character.fallen.foe == character.fallen.cause:
        return character
    return replace(character, downfall=replace(character.fallen, foe=None))
