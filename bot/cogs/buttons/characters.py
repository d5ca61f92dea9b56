from dataclasses import dataclass

from bot.engine.buttons import Button, FollowUpButton
from bot.engine.context import Context


class NewCharacter(FollowUpButton):
    """For the player of someone who has died."""

    verb = "new"
    opens_modal = True
    stays_secret = False


@dataclass(frozen=True)
class NameThem(Button):
    """Renames a batch of new characters. The revision in its custom id is the entry that added them."""

    verb = "name"
    opens_modal = True
    nameless: int  # a bit for each newcomer, the first lowest


class ShowCard(Button):
    verb = "card"
    read_only = True


@dataclass(frozen=True)
class LevelUp(Button):
    verb = "level"

    level: int  # the one that it gives


class LevelUpAs(LevelUp):
    """Asks for the class first, of someone who has none or several."""

    verb = "levelas"


@dataclass(frozen=True)
class FillIn(Button):
    verb = "fill"
    opens_modal = True

    draft: int

    async def require_fresh(self, ctx: Context) -> None:
        if self.custom_id.campaign:  # else it was offered where there was none, and a first sheet starts one
            await super().require_fresh(ctx)


class Correct(Button):
    """Opens the box, which is submitted as `Corrected`."""

    verb = "correct"
    opens_modal = True


@dataclass(frozen=True)
class Corrected(Button):
    verb = "corrected"
    draft: int  # the sheet as the box had it, which tells what the person changed
