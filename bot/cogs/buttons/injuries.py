from dataclasses import dataclass

from bot.engine.buttons import Button, FollowUpButton
from bot.engine.context import Context


@dataclass(frozen=True)
class RollInjury(FollowUpButton):
    verb = "injure"
    single_use = True

    damage_type: str  # of the blow that offered it, or empty


@dataclass(frozen=True)
class RollScar(FollowUpButton):
    verb = "scar"
    single_use = True

    blow: str  # the HP lost and any type, like `3 fire`, which a later blow would replace


@dataclass(frozen=True)
class NameTheFoe(Button):
    verb = "foe"
    opens_modal = True
    effect: int  # its id


class ShowWounds(Button):
    verb = "wounds"
    read_only = True

    async def require_fresh(self, ctx: Context) -> None:
        if ctx.is_outside_servers:
            await self.require_not_discarded(ctx)
        else:
            await super().require_fresh(ctx)


@dataclass(frozen=True)
class SetEnding(Button):
    """Changes when an effect ends, for all who got it in the entry that is the revision of its custom id."""

    verb = "ends"
    until: str
