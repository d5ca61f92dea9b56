"""What may be said when a check is called."""

from dataclasses import dataclass, replace

from bot.engine.context import Context
from rules.core import limits
from rules.core.character import Character
from rules.core.names import as_name
from rules.core.refusal import Question, Refusal
from rules.core.tables import BLOW
from rules.dying import AnyRule
from rules.dying.rule import Attempt
from rules.tables.catalog import injury_table


@dataclass(frozen=True)
class CheckOptions:
    dc: int | None = None
    modifier: int | None = None
    luck: int | None = None
    rolls: str | None = None
    foe: str | None = None
    ask: bool = False
    advantage: bool = False
    rolled_elsewhere: bool = False
    modifier_there: int | None = None

    def checked(self) -> "CheckOptions":
        if self.dc is not None:
            limits.within("dc", self.dc, 1, limits.DC)
        limits.within("modifier", self.modifier or 0, -limits.DC, limits.DC)
        limits.within("luck", self.luck or 0, 0, limits.SCORE)
        return self if self.foe is None else replace(self, foe=as_name(self.foe))

    def attempt_under(self, rule: AnyRule, *, secret: bool = False) -> Attempt:
        for name, value in (
            ("dc", self.dc),
            ("modifier", self.modifier),
            ("luck", self.luck),
            ("advantage", self.advantage),
        ):
            if value and name not in rule.options:
                raise Refusal(f"Under {rule.name}, the roll at 0 HP takes no {name} option. Leave it out.")
        return Attempt(
            dc=self.dc,
            modifier=self.modifier,
            luck=self.luck,
            advantage=self.advantage,
            secret=secret,
            rolled_elsewhere=self.rolled_elsewhere,
            modifier_there=self.modifier_there,
        )

    def pack(self) -> str:
        values = (self.dc, self.modifier, self.luck, int(self.ask), self.rolls, self.foe)
        return "|".join("" if value is None else str(value) for value in values)

    @classmethod
    def unpack(cls, packed: str) -> "CheckOptions":
        *numbers, rolls, foe = packed.split("|", 5)
        dc, modifier, luck, ask = (int(number) if number else None for number in numbers)
        return cls(dc, modifier, luck, rolls or None, foe or None, bool(ask))


def with_a_known_blow(ctx: Context, body: Character, rule: AnyRule) -> Character:
    """Ask what kind of blow it was, if the rule may roll on a table that needs to know. Call it before any die."""
    if not rule.rolls_an_injury:
        return body
    table = injury_table(ctx.campaign)
    try:
        table.for_type(body.last_blow.damage_type if body.last_blow else None)
    except Question:
        if BLOW not in ctx.invocation.answers:
            raise
        return body.hit_by(ctx.invocation.answers[BLOW])
    return body
