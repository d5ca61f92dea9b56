"""A table as a GM reads it: its dice, and each row's chance and what the bot will do with it."""

import re
from fractions import Fraction

from bot.replies import markup
from bot.replies.words import effects
from bot.replies.words.to_rolls import roll_name
from rules.core import limits
from rules.core.changes import AttackOnFoe, Condition, RollChange, ScoreChange
from rules.core.effects import DEAD, Effect
from rules.core.formula import Formula
from rules.core.game import Game
from rules.core.tables import Outcome, Row, Rows, Table, TableDice, one_die_for
from rules.core.text import counted, listed, shortened
from rules.games import title
from rules.parsing.changes import WrittenChange, read_changes
from rules.parsing.cures import parse_cures
from rules.parsing.durations import parse_until
from rules.tables.deadly import is_a_duration, is_deadly, is_undecided, kills
from rules.tables.odds import chances, reach
from rules.tables.rolling import ending_of

_NOTE_IN_PASSING = 120
_NAME_IN_PASSING = 40


def dice(rolled: TableDice) -> str:
    """Write a table's dice as people do: `d20`, not `1d20`."""
    said = str(rolled)
    return said.removeprefix("1") if said.startswith("1d") else said


def every_die(shown: Table) -> str:
    return listed(dict.fromkeys(dice(each.dice) for each in shown.by_types.values()), "or")


def size(shown: Table) -> str:
    rows = counted(sum(len(each.rows) for each in shown.by_types.values()), "row")
    return f"{rows}, in {len(shown.by_types)} sets by type of damage" if shown.sets else rows


def default_ending(shown: Table) -> str:
    return f"Unless its row says otherwise, a wound is {_lasting(shown.until or 'cured')}."


def table(shown: Table, game: Game) -> list[str]:
    lines = [shown.title] if shown.title else []
    lines.append(f"Rolled on {markup.bold(every_die(shown))}: {size(shown)}.")
    if shown.lasting:
        lines.append(default_ending(shown))
    if shown.renews:
        lines.append("The same wound again is renewed, and does not stack.")
    lines += deaths(shown)
    terms = {name: None for each in shown.by_types.values() if _is_rolled(each.dice) for _, name in each.dice.terms}
    if terms:
        lines.append(f"The chances count {listed(name.replace('_', ' ') for name in terms)} as 0.")
    for types, each in shown.by_types.items():
        heading = [markup.bold(f"{listed(types or ['any other blow']).capitalize()} ({dice(each.dice)})")]
        lines += ["", *(heading if shown.sets else []), *_rows(each.rows, each.dice, shown, game)]
    for name, rows in shown.tables.items():
        lines += ["", markup.bold(f"{name} ({dice(one_die_for(rows))})"), *_rows(rows, one_die_for(rows), shown, game)]
    return lines


def deaths(shown: Table) -> list[str]:
    """Name the rows that kill, and those that might."""
    if not shown.lasting:
        return []
    deadly = [caption(each, shown) for each in shown.every_row if kills(each)]
    undecided = [caption(each, shown) for each in shown.every_row if is_undecided(each)]
    lines = [
        f"{markup.bold('Rows that kill:')} {_some(deadly)}."
        if deadly
        else f"No row kills{' yet' if undecided else ''}."
    ]
    if undecided:
        lines.append(f"{markup.bold('The GM must say if these kill:')} {_some(undecided)}.")
    return lines


def _some(captions: list[str]) -> str:
    return listed((f"“{shortened(each, _NAME_IN_PASSING)}”" for each in captions), most=limits.LISTED)


def caption(shown: Row, whole: Table) -> str:
    """Name a row by its roll and result, after its sub-table if it is in one."""
    named = {**whole.tables, **{each.types[0]: each.rows for each in whole.sets}}
    within = [f"{name}:" for name, rows in named.items() if id(shown) in map(id, rows)]
    return " ".join([*within, str(shown.totals), _name(shown)]).strip()


def _name(shown: Row) -> str:
    return shown.result or shown.part or shown.side or shown.unit or ""


def doubts(shown: Table) -> list[str]:
    return list(dict.fromkeys(doubt for each in shown.by_types.values() for doubt in _doubts(each)))


def _doubts(shown: Table) -> list[str]:
    last, (_, highest) = shown.rows[-1].totals, reach(shown.dice)
    if shown.stated_dice is None and last.or_more:
        return [f"No dice are stated, so {last} is taken as the highest face. If it is not, give the dice option."]
    if not shown.dice.terms and highest < last.low:
        return [f"The dice stop at {highest}, so only a modifier reaches the rows above that."]
    return []


def _is_rolled(rolled: TableDice) -> bool:
    """Say whether a table has dice, and is not only looked up by damage or a score."""
    return bool(rolled.digits or rolled.amount.groups)


def _lasting(until: str) -> str:
    return _ending(until) if until in ("never", "daily") else f"kept {_ending(until)}"


def _rows(rows: Rows, rolled: TableDice, whole: Table, game: Game) -> list[str]:
    lines = []
    for each, chance in zip(rows, chances(rows, rolled), strict=True):
        lines.append(row(each, whole, game, _percent(chance) if _is_rolled(rolled) else ""))
        if each.note:
            lines.append(markup.small(shortened(each.note, _NOTE_IN_PASSING)))
    return lines


def _percent(chance: Fraction) -> str:
    if not chance:
        return "beyond the dice"
    if chance < Fraction(1, 1000):
        return "under 0.1%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def row(shown: Row, whole: Table, game: Game, chance: str = "") -> str:
    name = _name(shown)
    does = [_outcome(outcome, whole, game) for outcome in shown.outcomes]
    does += [f"{_changes(gain, game)} for good" for gain in shown.gain]
    if shown.part and shown.part.lower() not in name.lower():
        does.append(shown.part)
    if shown.count:
        does.append(f"{shown.count} {shown.units}" if shown.units else f"a count of {shown.count}")
    if shown.then:
        does.append(f"then {listed(shown.then)}")
    if shown.again:
        does.append(f"{shown.again} more rolls")
    if shown.no_wound and not shown.outcomes:
        does.append("nothing happens")
    if shown.never_kills:
        does.append("never kills")
    heading = f"{markup.bold(str(shown.totals))} {name}" + (f" ({chance})" if chance else "")
    return f"{heading}: {'; '.join(does)}" if does else heading


def _outcome(outcome: Outcome, whole: Table, game: Game) -> str:
    if is_deadly(outcome):
        if not is_a_duration(outcome.until or "never"):
            return "kills"
        meanwhile = _changes(outcome.change or "", game)
        return f"kills in {_as_written(outcome.until or '')}" + (f", with {meanwhile} meanwhile" if meanwhile else "")
    does = _changes(outcome.change, game) if outcome.change else "a note"
    each = " each" if outcome.per_count else ""
    cures = listed(parse_cures(outcome.cure), "or") if outcome.cure else ""
    return f"{does}{each}, {effects.with_cures(_ending(outcome.until or ending_of(outcome, whole)), cures)}"


def _ending(text: str) -> str:
    until = parse_until(text)
    if isinstance(until, str):
        return effects.ENDINGS[until]
    return f"for {_as_written(text)}"


def _as_written(duration: str) -> str:
    return duration.removeprefix("until ").removeprefix("for ").removeprefix("after ")


def _changes(text: str, game: Game) -> str:
    written = read_changes(text, game, "table")
    return ", ".join(_change(each, game) for each in written if each.change != Condition(DEAD))


def _change(written: WrittenChange, game: Game) -> str:
    change = written.change
    match change:
        case ScoreChange():
            name = title(game.resolve_score(change.score) or change.score, game)
            return f"{name} {_amount(written.amount)}" if written.amount else f"{name} halved"
        case RollChange() if written.amount:
            return f"{roll_name(change.roll, game)} {_amount(written.amount)}"
        case AttackOnFoe() if written.amount:
            return f"{_amount(written.amount)} to attack {written.foe or 'whoever dealt it'}"
        case Condition():
            return effects.condition(change.name)
        case _:
            return effects.what_it_does(change, Effect(label="", until="cured"), game)


def _amount(amount: Formula) -> str:
    said = str(amount) if str(amount).startswith("-") else f"+{amount}"
    if amount.lowest != amount.highest and re.search("[0-9%][-+*/]", said):  # -1d4+1 is plain arithmetic
        return f"{said} ({amount.lowest:+} to {amount.highest:+})"
    return said
