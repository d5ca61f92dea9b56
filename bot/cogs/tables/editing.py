"""/table edit, and the box that does the same."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.cogs.buttons.tables import ExplainRow, MendRow
from bot.cogs.injuries.editing import EffectEdit, apply_edit
from bot.cogs.shared import rights
from bot.cogs.tables import review, words
from bot.engine.context import Context
from bot.engine.suggestions import Autocomplete, Suggestion
from bot.replies import markup
from bot.replies.reply import Reply, TextInput, open_modal
from rules.core.game import Game
from rules.core.names import as_name, starts
from rules.core.refusal import Refusal
from rules.core.tables import Row, Table, row_at
from rules.core.text import clean, fold, key, listed, quoted
from rules.parsing.changes import parse_changes, require_a_part_to_lose
from rules.parsing.cures import tidy_cures
from rules.parsing.table_dice import parse_totals
from rules.tables.catalog import find_table
from rules.tables.deadly import is_undecided, kills
from rules.tables.proposals import Proposal, propose
from rules.tables.schema import tidy_change, tidy_until

NONE = "none"
HINTS = {
    "change": "Like agility -2, attacks -1, cannot run, poisoned or lost; dead kills; none clears it",
    "until": "cured, healed, rested, never, or like 1d4 days or 3 long rests. With dead, a countdown",
    "part": "Where it is on the body map, like left knee",
    "cure": "Up to 3 ways to end it, like a surgeon, magical healing; none clears it",
}


def edit(
    ctx: Context, typed: str, row: str, change: str | None, until: str | None, part: str | None, cure: str | None
) -> Reply:
    rights.require_gm_of_campaign(ctx, "edit a table")
    campaign = ctx.campaign
    name, table = find_table(campaign, typed)
    if name not in campaign.tables:
        raise Refusal(f"{name} is built in. /table show gives its file, which /table add takes under another name.")
    if change is None and until is None and part is None and cure is None:
        raise Refusal("There is nothing to change. Give a change, until, a part or a cure.")
    old = _find_row(*_set_named(table, row))
    return review.save_rows(ctx, name, [(old, _edited(old, campaign.game, change, until, part, cure))])


def press_mend(ctx: Context, button: MendRow) -> Reply:
    name, table, old = review.row_of(ctx, button)
    standing = {"change": old.outcome.change, "until": old.outcome.until, "part": old.part, "cure": old.outcome.cure}
    if button.submitted is None:
        return _box(old, table, standing)
    typed = {id: clean(text) for id, text in button.submitted.items() if id in standing}
    changed = {id: text or NONE for id, text in typed.items() if text != (standing[id] or "")}
    return review.save_rows(ctx, name, [(old, _edited(old, ctx.campaign.game, **changed))])


def press_explain(ctx: Context, button: ExplainRow) -> Reply:
    """Ask what a row does, and apply the answer to the row and to the wound that it dealt."""
    name, table, old = review.row_of(ctx, button)
    bearer, game = button.character(ctx), ctx.campaign.game
    if button.submitted is None:
        proposed = propose(old, game) if old.is_unexplained else Proposal(old.outcome.change, None, None)
        return _box(
            old,
            table,
            {
                "change": proposed.change,
                "until": old.outcome.until or proposed.until,
                "part": old.part or proposed.part,
                "cure": old.outcome.cure,
            },
        )
    change, until, part, cure = (clean(button.submitted.get(id, "")) or NONE for id in HINTS)
    new = _edited(old, game, change, until, part, cure)
    if not kills(new):  # whether it kills is asked apart
        new = replace(new, never_kills=old.never_kills)
    reply = review.save_rows(ctx, name, [(old, new)])
    wound = bearer.effect(button.wound)
    asked = EffectEdit(
        change=new.outcome.change, until=new.outcome.until, part=new.part, cure=new.outcome.cure, source="table"
    )
    if wound is None:
        reply.lines.append(f"That wound of {ctx.add_subject(bearer).name}'s has ended, so only the row is changed.")
    elif not wound.changes and asked != EffectEdit(source="table"):
        reply = apply_edit(ctx, bearer, wound, asked)
        reply.footnotes.append(markup.small(f"The row is saved in {name}, and will do this by itself from now on."))
    return reply


def _box(row: Row, table: Table, values: Mapping[str, str | None]) -> Reply:
    inputs = [TextInput(id, hint, id=id, default=values[id], required=False) for id, hint in HINTS.items()]
    return open_modal(words.caption(row, table), *inputs)


def _edited(
    row: Row,
    game: Game,
    change: str | None = None,
    until: str | None = None,
    part: str | None = None,
    cure: str | None = None,
) -> Row:
    """Apply what is given. To clear a row's change, or take `dead` out of it, is to rule that it never kills."""
    if change is not None:
        if fold(change) != NONE:
            parse_changes(change, game, "table")
        outcome = replace(row.outcome, change=None if fold(change) == NONE else tidy_change(change))
        is_a_ruling = outcome.change is None or kills(row) or row.never_kills
        row = replace(row, outcome=outcome, never_kills=False, only_words=outcome.change is None)
        row = replace(row, never_kills=is_a_ruling and is_undecided(row))
    if until is not None:
        row = replace(row, outcome=replace(row.outcome, until=None if fold(until) == NONE else tidy_until(until)))
    if cure is not None:
        row = replace(row, outcome=replace(row.outcome, cure=tidy_cures(cure)))
    if part is not None:
        row = replace(row, part=None if fold(part) == NONE else as_name(part))
    require_a_part_to_lose(row.outcome.change, row.part or next(iter(row.then), None))
    return row


def _set_named(table: Table, typed: str) -> tuple[Table, str]:
    """Split `fire 3` into the set for fire and the rest. With no type, it means the general set."""
    first, _, rest = typed.strip().partition(" ")
    damage_type = fold(first).rstrip(":,")
    if rest and any(damage_type in each.types for each in table.sets):
        return table.for_type(damage_type), rest
    if not table.rows:
        raise Refusal(f"That table has rows for each type of damage. Name one first, like {table.sets[0].types[0]} 3.")
    return table, typed


def _find_row(table: Table, typed: str) -> Row:
    """Find a row by a number in it, or the start of its name."""
    totals_first = typed.partition(" · ")[0]  # as in a suggestion's label
    if re.fullmatch(r"-?[0-9]+(?: ?(?:-|to) ?-?[0-9]+|\+| or [a-z]+)?", fold(totals_first)):
        wanted = parse_totals(totals_first)
        found = row_at(table.rows, wanted.low)
        totals = found.totals
        if (totals.or_less or totals.low <= wanted.low) and (totals.or_more or wanted.high <= totals.high):
            return found
        raise Refusal(
            f"No one row covers {wanted}. The rows run from {table.rows[0].totals} to {table.rows[-1].totals}."
        )
    names = [(row, row.result or "") for row in table.rows]
    exact = [row for row, name in names if key(name) == key(typed)]
    rows = exact or [row for row, name in names if key(typed) and starts(typed, name)]
    if len(rows) > 1:
        raise Refusal(
            f"{quoted(typed)} could be {listed((row.caption for row in rows), 'or', most=10)}. Give a number."
        )
    if not rows:
        raise Refusal(f"No row's name starts with {quoted(typed)}. Give a number, or see /table show.")
    return rows[0]


def suggest_rows(ctx: Context, asked: Autocomplete) -> list[Suggestion]:
    _, table = find_table(ctx.campaign, asked.options.get("name", ""))
    every = [
        Suggestion(" ".join([*types[:1], f"{row.totals} · {row.result}"]), " ".join([*types[:1], str(row.totals.low)]))
        for types, each in table.by_types.items()
        for row in each.rows
    ]
    return [suggestion for suggestion in every if starts(asked.typed, suggestion.label)]
