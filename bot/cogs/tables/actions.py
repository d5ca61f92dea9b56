from dataclasses import replace
from functools import partial

from bot.cogs.shared import rights
from bot.cogs.tables import review, words
from bot.engine.context import Context
from bot.files.tables import Choices, read_table, write_table
from bot.replies import markup
from bot.replies.reply import File, Reply, file_name
from rules.core.names import as_name
from rules.core.refusal import Refusal
from rules.core.tables import Table
from rules.core.text import key
from rules.dying.table import warn_if_nothing_kills
from rules.tables.catalog import BUILT_IN, RESERVED, find_table, is_the_injury_table, table_names
from rules.tables.deadly import with_plain_deaths
from rules.tables.plain_rows import with_plain_rows


def may_add(ctx: Context, name: str) -> None:
    rights.require_gm_of_campaign(ctx, "add a table")
    if key(as_name(name)) in RESERVED:
        raise Refusal(f"{as_name(name)} is a built-in table. Give yours another name.")


def add(ctx: Context, text: str, name: str, choices: Choices) -> Reply:
    may_add(ctx, name)
    campaign = ctx.campaign
    table, remarks = read_table(text, campaign.game, choices)
    table = with_plain_rows(with_plain_deaths(table))
    name = next((known for known in campaign.tables if key(known) == key(name)), as_name(name))
    if is_the_injury_table(campaign, name) and not table.lasting:
        raise Refusal(f"{name} is the injury table, and this one changes nobody. Give it another name.")
    ctx.campaign = replace(campaign, tables={**campaign.tables, name: table})
    advice = (
        f"Roll it with /injury roll table:{name}. To roll it at 0 HP, use /campaign settings injury_table:{name} "
        "at_zero:table. Pick a row below to give it mechanics."
    )
    lines = [*remarks, *words.doubts(table), *words.table(table, campaign.game)]
    warning = warn_if_nothing_kills(ctx.campaign) if is_the_injury_table(campaign, name) else None
    lines.insert(lines.index(""), markup.bold(warning) if warning else markup.small(advice))
    if table.lasting:
        lines.insert(
            lines.index(""), markup.small("I know only English words for dying. Mark any other row that kills.")
        )
    if name in campaign.tables:
        lines.insert(0, "Old wounds are untouched. The file is the table that this replaces, with its edits.")
    verb = "replaced" if name in campaign.tables else "added"
    reply = Reply(f"Table {name} is {verb}, to be rolled on {words.every_die(table)}", lines, "good")
    reply.file = _file(name, campaign.tables[name]) if name in campaign.tables else None
    return review.with_menus(reply, name, table)


def show(ctx: Context, typed: str | None) -> Reply:
    campaign = ctx.campaign
    if typed is not None:
        name, table = find_table(campaign, typed)
        reply = Reply(f"Table {name}", words.table(table, campaign.game), file=_file(name, table), private=True)
        may_mend = ctx.is_gm and name in campaign.tables and not ctx.visiting
        return review.with_menus(reply, name, table) if may_mend else reply
    lines = []
    for name in table_names(campaign):
        _, table = find_table(campaign, name)
        in_use = " · the injury table" if is_the_injury_table(campaign, name) else ""
        lines.append(f"{markup.bold(name)}: {words.every_die(table)}, {words.size(table)}{in_use}")
    lines.append(markup.small("Give a name to see each row's chance and get the file."))
    return Reply("Tables", lines, private=True)


def remove(ctx: Context, typed: str) -> Reply:
    rights.require_gm_of_campaign(ctx, "remove a table")
    campaign = ctx.campaign
    name, table = find_table(campaign, typed)
    if name not in campaign.tables:
        raise Refusal(f"{name} is built in and cannot be removed. /campaign settings can put your own in its place.")
    if is_the_injury_table(campaign, name) and key(name) not in BUILT_IN:
        raise Refusal(f"{name} is the injury table. Choose another with /campaign settings injury_table first.")
    ctx.campaign = replace(campaign, tables={known: kept for known, kept in campaign.tables.items() if known != name})
    lines = ["Old wounds are untouched. /table add takes this file back."]
    if is_the_injury_table(campaign, name):
        lines.append(f"The built-in {key(name)} is the injury table again.")
    return Reply(f"Table {name} is removed", lines, file=_file(name, table))


def _file(name: str, table: Table) -> File:
    return File(file_name(name, "toml"), partial(write_table, table))
