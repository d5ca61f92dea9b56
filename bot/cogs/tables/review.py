"""Showing a GM which rows kill, and asking about those that might."""

from dataclasses import replace

from bot.cogs.buttons.tables import (
    AlwaysKills,
    ItKills,
    MarkDeadly,
    MendRow,
    NeverKills,
    OfferToMarkDeadly,
    RowButton,
    SetTableEnding,
    WhichKill,
    fingerprint,
)
from bot.cogs.injuries.endings_menu import ENDINGS
from bot.cogs.shared import next_steps, rights
from bot.cogs.shared.results import Result, apply_and_reply
from bot.cogs.tables import words
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import ButtonSpec, Reply
from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.tables import Row, Table
from rules.harm.hit_points import kill
from rules.tables import deadly
from rules.tables.schema import tidy_until

NONE = "none"
_MOST_IN_MENUS = 200
_SETTLED = "That is settled already. To change a row, pick it from the menu of /table show."
_OLD_WOUNDS = "Old wounds are untouched: /injury edit changes those."
_MOST_ASKED = limits.CHOICES - 1  # beside None


def with_menus(reply: Reply, name: str, table: Table) -> Reply:
    """Add the question about undecided rows, and the menu that mends any row."""
    mark = fingerprint(name, table)
    rows = [
        MendRow(mark, position).spec(words.caption(row, table))
        for position, row in enumerate(table.every_row[:_MOST_IN_MENUS])
    ]
    if len(table.every_row) > _MOST_IN_MENUS:
        reply.footnotes.append(
            markup.small(f"The menus hold the first {_MOST_IN_MENUS} rows. /table edit reaches any.")
        )
    reply.buttons = [*_question(name, table), *_endings(mark, table), *(replace(spec, in_menu=True) for spec in rows)]
    if table.lasting:
        reply.buttons.append(OfferToMarkDeadly(mark).spec("Mark rows as deadly (GM)"))
    reply.menu = "Mend a row (GM)"
    return reply


def _endings(mark: str, table: Table) -> list[ButtonSpec]:
    if table.until or not table.lasting or all(row.outcome.until or deadly.kills(row) for row in table.every_row):
        return []
    return [replace(SetTableEnding(mark).spec("When do its wounds end? (GM)"), options=ENDINGS, picks_one=True)]


def press_ending(ctx: Context, button: SetTableEnding) -> Reply:
    name, table, _ = row_of(ctx, RowButton(button.table, 0))
    table = replace(table, until=tidy_until(button.modal_text or ""))
    ctx.campaign = replace(ctx.campaign, tables={**ctx.campaign.tables, name: table})
    return Reply(f"Table {name} is updated", [words.default_ending(table), markup.small(_OLD_WOUNDS)])


def _question(name: str, table: Table) -> list[ButtonSpec]:
    asked = [(position, row) for position, row in enumerate(table.every_row) if deadly.is_undecided(row)][:_MOST_ASKED]
    if not asked or not table.lasting:
        return []
    options = {str(position): words.caption(row, table) for position, row in asked}
    menu = WhichKill(fingerprint(name, table), asked[-1][0]).spec("Which of these kill?")
    return [replace(menu, options={**options, NONE: "None"})]


def row_of(ctx: Context, button: RowButton) -> tuple[str, Table, Row]:
    """Find the table and row that a button is about."""
    rights.require_gm(ctx, "rule on a table")
    for name, table in ctx.campaign.tables.items():
        if fingerprint(name, table) == button.table and button.position < len(table.every_row):
            return name, table, table.every_row[button.position]
    raise Refusal("That table has since been replaced or removed. /table show has today's rows.")


def save_rows(ctx: Context, name: str, changed: list[tuple[Row, Row]]) -> Reply:
    """Put each new row in the place of an old one, and say how the table stands."""
    new_rows = {id(old): new for old, new in changed}
    table = deadly.with_rows(ctx.campaign.tables[name], lambda row: new_rows.get(id(row), row))
    ctx.campaign = replace(ctx.campaign, tables={**ctx.campaign.tables, name: table})
    lines = [words.row(new, table, ctx.campaign.game) for _, new in changed]
    lines += [*words.deaths(table), markup.small(_OLD_WOUNDS)]
    return Reply(f"Table {name} is updated", lines, buttons=_question(name, table))


def press_which_kill(ctx: Context, button: WhichKill) -> Reply:
    name, table, _ = row_of(ctx, button)
    picked = (button.modal_text or "").split()
    if NONE in picked and len(picked) > 1:
        raise Refusal("You picked None and some rows too. Pick only the rows that kill, or only None.")
    asked = {n: row for n, row in enumerate(table.every_row[: button.position + 1]) if deadly.is_undecided(row)}
    if not asked or not {*picked} <= {NONE, *map(str, asked)}:
        raise Refusal(_SETTLED)
    reply = save_rows(ctx, name, [(row, deadly.ruled(row, deadly=str(n) in picked)) for n, row in asked.items()])
    if picked != [NONE]:
        reply.footnotes.append(markup.small("For a death that counts down, mend its row and give a duration as until."))
    return reply


def press_offer_to_mark(ctx: Context, button: OfferToMarkDeadly) -> Reply:
    _, table, _ = row_of(ctx, RowButton(button.table, 0))
    rows = [(str(position), words.caption(row, table)) for position, row in enumerate(table.every_row)]
    menus = [
        replace(MarkDeadly(button.table, start).spec("These kill"), options=dict(rows[start : start + limits.CHOICES]))
        for start in range(0, min(len(rows), _MOST_IN_MENUS), limits.CHOICES)
    ]
    return Reply("Which rows kill?", ["Each that you pick kills at once."], buttons=menus, private=True)


def press_mark(ctx: Context, button: MarkDeadly) -> Reply:
    name, table, _ = row_of(ctx, button)
    picked = (button.modal_text or "").split()
    rows = [row for position, row in enumerate(table.every_row) if str(position) in picked]
    return save_rows(ctx, name, [(row, deadly.ruled(row, deadly=True)) for row in rows])


def press_ruling(ctx: Context, button: AlwaysKills | NeverKills) -> Reply:
    name, _, row = row_of(ctx, button)
    if not deadly.is_undecided(row):
        raise Refusal(_SETTLED)
    return save_rows(ctx, name, [(row, deadly.ruled(row, deadly=isinstance(button, AlwaysKills)))])


def press_it_kills(ctx: Context, button: ItKills) -> Reply:
    name, _, row = row_of(ctx, button)
    dead = kill(button.character(ctx), ctx.now, row.result or f"the {name} table", ctx.campaign.settings)
    buttons = next_steps.for_the_fallen(dead)
    if deadly.is_undecided(row):
        buttons.append(AlwaysKills(button.table, button.position).spec("It always kills (GM)"))
    reply = apply_and_reply(
        ctx, [Result(dead, "is dead", [f"The GM rules that {row.caption} kills."], [], buttons)], "", "death"
    )
    reply.clears_buttons = True
    return reply
