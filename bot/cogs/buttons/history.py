from dataclasses import dataclass

from bot.engine.buttons import Button
from bot.engine.context import Context
from bot.replies.reply import UNKNOWN_BUTTON
from bot.store.schema import newest_version
from rules.core.refusal import Refusal


@dataclass(frozen=True)
class TurnHistory(Button):
    """Pages count from entry `upto`, so that they hold still while play goes on."""

    verb = "history"
    read_only = True
    share: bool
    upto: int
    page: int


@dataclass(frozen=True)
class OpenEntry(Button):
    verb = "entry"
    read_only = True
    number: int


@dataclass(frozen=True)
class TurnRecap(Button):
    verb = "recap"
    read_only = True
    share: bool
    upto: int


@dataclass(frozen=True)
class Redo(Button):
    """Repeats a change that was undone. The revision in its custom id is the undo's entry."""

    verb = "redo"
    schema: int  # whose stored values the fingerprint is of
    fingerprint: str  # of all that the undo changed, as it left it

    async def require_fresh(self, ctx: Context) -> None:
        await super().require_fresh(ctx)
        if self.schema != newest_version():
            raise Refusal(UNKNOWN_BUTTON)


class Undo(Button):
    """Takes back the entry whose number is the revision in its custom id."""

    verb = "undo"
