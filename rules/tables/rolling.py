"""Rolling on a table."""

import re
from dataclasses import dataclass, field, replace

from rules.core import limits
from rules.core.changes import WithAmount
from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.dice import Roller
from rules.core.effects import DEAD, LOST, Effect
from rules.core.game import Game
from rules.core.health import Harm
from rules.core.tables import Outcome, Row, Table, row_at
from rules.core.text import capitalised, fold, shortened
from rules.parsing.amounts import read_amount
from rules.parsing.changes import has_condition, read_changes
from rules.parsing.cures import parse_cures
from rules.parsing.table_dice import MODIFIER
from rules.tables.deadly import is_undecided
from rules.tables.effects import roll_effect
from rules.tables.fitting import as_a_renewal, on_a_side, short_of_fatal
from rules.tables.injuries import Injury, TableRoll, suffer_injury


def roll_table(table: Table, harm: Harm, game: Game, victim: Character | None = None, modifier: int = 0) -> TableRoll:
    """Roll once, and again for as long as results ask for it, up to the limit.

    The set of rows is for the harm's type of damage, or else for that of the victim's last blow.
    """
    damage_type = harm.damage_type or (victim.last_blow.damage_type if victim and victim.last_blow else None)
    has_its_set = any(damage_type in each.types for each in table.sets)
    set_name = damage_type if has_its_set else "general" if table.sets else None
    table = table.for_type(damage_type)
    terms = [(name, _term(sign, name, victim, harm.roller)) for sign, name in table.dice.terms]
    if modifier:
        terms.append(("modifier", modifier))
    added = sum(value or 0 for _, value in terms)
    injuries: list[Injury] = []
    owed = 1
    cut_short = False
    while owed and len(injuries) < limits.RESULTS:
        draft = _Draft(table, harm, game)
        injuries.append(draft.roll(added))
        owed += draft.again - 1
        cut_short |= draft.cut_short
    amount = table.dice.amount
    one_die = [count for count, _ in amount.groups] == [1] and not amount.bonus
    fitted = _fitted(injuries, table, victim, harm.roller)
    return TableRoll(fitted, tuple(terms), bool(terms) or not one_die, cut_short or owed > 0, set_name)


def _fitted(rolled: list[Injury], table: Table, victim: Character | None, roller: Roller) -> tuple[Injury, ...]:
    """Fit each injury to the victim as those before it have left them. The die for a side is rolled here, last."""
    fitted = []
    for injury in rolled:
        injury = on_a_side(injury, victim, roller)
        if victim and table.renews:
            injury = as_a_renewal(injury, victim)
        if victim and table.never_kills:
            injury = short_of_fatal(injury, victim)
        if victim:
            victim, _ = suffer_injury(victim, injury)
        fitted.append(injury)
    return tuple(fitted)


def _term(sign: int, name: str, victim: Character | None, roller: Roller) -> int | None:
    if victim is None:
        return None
    if name == "wounds":
        return sign * sum(not (effect.permanent or effect.is_only_concentration) for effect in victim.effects)
    if name == "excess" and not victim.counts_hp:
        return None
    if name in ("damage", "excess"):
        return sign * getattr(victim.last_blow, name) if victim.last_blow else None
    score = name.removesuffix(MODIFIER)
    if not victim.game.resolve_score(score):
        return None
    note_defaults(victim, roller, score)
    return sign * (victim.score(score) if score == name else victim.game.modifier(victim.score(score)))


def ending_of(outcome: Outcome, table: Table) -> str:
    """Say when an outcome with no ending of its own ends. The table's ending delays no death, and regrows no part."""
    is_final = has_condition(outcome.change, DEAD) or has_condition(outcome.change, LOST)
    return "never" if is_final else table.until or "cured"


@dataclass
class _Draft:
    """An injury gathering its pieces from a row and the sub-tables that the row leads to."""

    table: Table
    harm: Harm
    game: Game
    rows: list[Row] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    gains: list[Effect] = field(default_factory=list)
    again: int = 0
    cut_short: bool = False

    def roll(self, added: int) -> Injury:
        first_die = len(self.harm.roller.log)
        total = self._total() + added
        self._take(row_at(self.table.rows, total))
        if not (self.effects or self.gains or any(row.again or row.no_wound for row in self.rows)):
            self.effects.append(self._effect(Outcome()))
        if not self.table.lasting:
            self.effects, self.gains = [], []

        part = self._part()
        label = self._label(part)
        notes = dict.fromkeys(row.note for row in self.rows if row.note)
        note = shortened(" ".join(notes), limits.NOTE) or None
        effects = [replace(effect, label=effect.label or label, part=part) for effect in self.effects]
        if effects:
            wound = next((position for position, effect in enumerate(effects) if not effect.is_countdown), 0)
            effects[wound] = replace(effects[wound], note=note)
        gains = tuple(replace(gain, label=label) for gain in self.gains)
        undecided = next(filter(is_undecided, self.rows), None) if self.table.lasting else None
        return Injury(
            label,
            note,
            total,
            tuple(self.harm.roller.log[first_die:]),
            tuple(effects),
            gains,
            undecided,
            self.rows[0],
            self._phrase(part),
        )

    def _total(self) -> int:
        dice = self.table.dice
        total = 0
        for _ in range(dice.digits):
            total = 10 * total + self.harm.roller.die(6).face
        return total + self.harm.roller.roll(dice.amount).total

    def _take(self, row: Row) -> None:
        self.rows.append(row)
        effects = [self._effect(outcome) for outcome in row.outcomes]
        self.gains += [self._effect(Outcome(change=gain, until="never")) for gain in row.gain]
        count = self._count(row)
        for outcome, effect in zip(row.outcomes, effects, strict=True):
            self.effects.append(_times(effect, count) if outcome.per_count else effect)
        if row.again:
            self.again += self.harm.roller.roll(read_amount(row.again), "more rolls").total
        for name in row.then:
            self._roll_on(name)

    def _roll_on(self, name: str) -> None:
        if len(self.rows) > limits.RESULTS:
            self.cut_short = True
            return
        rows = self.table.sub_table(name)
        row = row_at(rows, self.harm.roller.die(rows[-1].totals.high, name).face)
        if row.result:
            self.details.append(row.result)
        self._take(row)

    def _effect(self, outcome: Outcome) -> Effect:
        until = outcome.until or ending_of(outcome, self.table)
        changes = read_changes(outcome.change or "", self.game, "table")
        cures = parse_cures(outcome.cure) if outcome.cure else ()
        return roll_effect(outcome.label or "", changes, until, self.harm, self.game, cures=cures)

    def _count(self, row: Row) -> int:
        if not row.count:
            return 1
        count = self.harm.roller.roll(read_amount(row.count), row.units or "count").total
        unit = row.units if row.units and count != 1 else row.unit
        self.details.append(f"{count} {unit}" if unit else str(count))
        return count

    def _part(self) -> str | None:
        part = next((row.part for row in reversed(self.rows) if row.part), None)
        side = next((row.side for row in reversed(self.rows) if row.side), None)
        if side and part:
            return f"{side} {part}"[: limits.NAME].strip()
        return part

    def _phrase(self, part: str | None) -> str | None:
        if not part or len(self.details) != 1:
            return None
        (how,) = self.details
        if not (how.islower() and how.endswith(("ed", "en", "torn")) and how[0].isalpha()):
            return None
        return (
            f"{'an' if how[0] in 'aeiou' else 'a'} {how} {part}"
            if fold(part) not in fold(self.rows[0].result or "")
            else None
        )

    def _label(self, part: str | None) -> str:
        """Name the injury, like `Arm wound: broken left elbow` or `Superficial scar: 3 inches, torso`."""
        result = self.rows[0].result or ""
        details = ", ".join(self.details)
        side, _, bare = (part or "").partition(" ")
        if side in ("left", "right") and not details and self.rows[0].part == bare:
            if re.match(rf"{re.escape(bare)} (?!injury|wound)", fold(result)):  # Left ear torn away; but Hand injury
                return shortened(f"{capitalised(side)} {bare}{result[len(bare) :]}", limits.LABEL)
            if f" {bare} " in f"{result} ":  # Broken left leg
                return shortened(f"{result} ".replace(f" {bare} ", f" {part} ", 1).strip(), limits.LABEL)
        if part and len(self.rows) > 1 and fold(part) not in fold(f"{result} {details}"):
            after_a_count = bool(self.details) and self.details[-1][0].isdigit()
            named_already = bool(self.details) and fold(part).split()[-1] in fold(result)
            joiner = ", " if after_a_count or named_already else " "
            details = f"{details}{joiner}{part}".strip()
        return shortened(f"{result}: {details}" if details else result, limits.LABEL)


def _times(effect: Effect, count: int) -> Effect:
    changes = []
    for change in effect.changes:
        if isinstance(change, WithAmount):
            change = replace(change, amount=change.amount * count)
        changes.append(change)
    return replace(effect, changes=tuple(changes))
