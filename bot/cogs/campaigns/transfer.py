"""Their data is theirs: /campaign export, import and delete."""

from dataclasses import replace
from functools import partial

from bot.cogs.buttons.campaigns import DeleteCampaign
from bot.cogs.campaigns import words
from bot.cogs.shared import rights
from bot.engine.context import Context
from bot.files.exporting import export_campaign
from bot.files.restoring import read_export
from bot.replies import markup
from bot.replies.reply import File, Reply, file_name
from rules.core import foes
from rules.core.refusal import Refusal
from rules.core.text import key, listed
from rules.tables.schema import require_known_words


def export(ctx: Context) -> Reply:
    rights.require_gm_of_campaign(ctx, "export the campaign")
    campaign = ctx.campaign
    lines = [words.contents(campaign), "/campaign import restores it in any place that has no characters."]
    file = File(file_name(campaign.name, "json"), partial(export_campaign, campaign))
    return Reply(f"Export of {campaign.name}", lines, file=file, private=True)


def may_restore(ctx: Context) -> None:
    if ctx.campaign.has_gm:
        rights.require_gm(ctx, "import over this campaign")
    if not ctx.campaign.is_empty:
        raise Refusal(
            "This campaign has characters. Import in a place with none, or use /character import to add some."
        )


def restore(ctx: Context, text: str) -> Reply:
    may_restore(ctx)
    saved = read_export(text)
    if not ctx.campaign.id:
        ctx.begin_campaign()
    old = ctx.campaign
    if saved.game.name != old.game.name:
        old = old.with_game(saved.game)
    new_tables, new_objects = set(map(key, saved.tables)), {key(each.name) for each in saved.objects}
    kept_tables = {name: table for name, table in old.tables.items() if key(name) not in new_tables}
    kept_objects = [each for name, each in old.objects.items() if key(name) not in new_objects]
    for name, table in kept_tables.items():
        try:
            require_known_words(table, saved.game)
        except Refusal as refusal:
            raise Refusal(f"The {name} table here would not work in that game. {refusal} See /table remove.") from None
    ctx.campaign = campaign = replace(
        old.with_newcomers(
            *(replace(each, player_name=saved.players.get(each.player or "")) for each in saved.characters)
        ),
        name=saved.name or old.name,
        game=saved.game,
        clock=saved.clock,
        fight_began=saved.fight_began,
        tables=kept_tables | saved.tables,
        objects={each.name: each for each in (*kept_objects, *saved.objects)},
        gms=old.gms | {ctx.caller.id},
    ).with_settings(saved.settings or old.settings)
    ctx.restores = True
    lines = [
        words.contents(foes.hide_foes(campaign)),
        f"Players keep their characters, and the GM is {markup.person(ctx.caller.id)}.",
    ]
    replaced = [name for name in old.tables if name not in kept_tables]
    if replaced:
        lines.append(f"Its tables took the place of those with the same name: {listed(replaced)}.")
    return Reply(f"{campaign.name} is restored", lines, "good")


def ask_to_delete(ctx: Context) -> Reply:
    rights.require_gm_of_campaign(ctx, "delete the campaign")
    reply = export(ctx)
    reply.title = f"Delete {ctx.campaign.name}?"
    reply.lines[1:] = [
        "It goes for good, history and all. /campaign import restores this last export.",
        markup.bold("Download the file first: this message is private, and it will vanish."),
    ]
    reply.buttons = [DeleteCampaign().spec("Delete the campaign", style="danger")]
    return reply


def delete(ctx: Context, _: DeleteCampaign) -> Reply:
    rights.require_gm(ctx, "delete the campaign")
    name = ctx.campaign.name
    ctx.delete_campaign()
    lines = [f"Deleted by {markup.person(ctx.caller.id)}, who was given its last export."]
    return Reply(f"{name} is deleted", lines, "death")
