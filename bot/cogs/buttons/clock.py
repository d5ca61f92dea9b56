from dataclasses import dataclass

from bot.engine.buttons import Button
from bot.engine.context import Context
from bot.replies.reply import ButtonSpec
from rules.core.refusal import Refusal

ANY_TIME = -1  # on a board, whose buttons never go stale


@dataclass(frozen=True)
class NextRound(Button):
    verb = "round"

    clock: int  # when it was posted


@dataclass(frozen=True)
class EndFight(Button):
    verb = "end"

    clock: int


@dataclass(frozen=True)
class EndItAnyway(Button):
    verb = "anyway"

    clock: int
    doomed: int  # a checksum of those whom the GM was warned of


@dataclass(frozen=True)
class PassAnHour(Button):
    """Ends the fight, and the groggy hour after it."""

    verb = "hour"

    doomed: int = 0  # a checksum of those whom the GM was warned of


@dataclass(frozen=True)
class CountAsRest(Button):
    verb = "rested"

    days: int
    clock: int  # when they had passed

    async def require_fresh(self, ctx: Context) -> None:
        await super().require_fresh(ctx)
        history, custom_id = ctx.reader.history, self.custom_id
        step = await history.entry(ctx.history_view(shared=False), custom_id.revision)
        if self.clock != ctx.now or (step and step[0].undone):
            raise Refusal("The clock has moved since those days. /rest takes more.")
        if await history.done_since(custom_id.campaign, custom_id.revision, str(custom_id)):
            raise Refusal("Those days are counted as rest already.")


def for_a_fight(clock: int) -> list[ButtonSpec]:
    return [NextRound(clock).spec("Next round"), EndFight(clock).spec("End fight")]
