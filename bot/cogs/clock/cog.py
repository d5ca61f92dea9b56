from discord.app_commands import command, describe

from bot.cogs.buttons import clock as buttons
from bot.cogs.clock import actions, fight, resting
from bot.engine.buttons import ButtonRoute
from bot.frontend.base import AnyInteraction, BaseCog
from bot.frontend.options import ROLLS


class ClockCog(BaseCog):
    routes = (
        ButtonRoute(buttons.CountAsRest, resting.press_count),
        ButtonRoute(buttons.NextRound, fight.next_round),
        ButtonRoute(buttons.EndFight, fight.end_fight),
        ButtonRoute(buttons.EndItAnyway, fight.end_fight),
        ButtonRoute(buttons.PassAnHour, fight.pass_an_hour),
    )

    @command()
    @describe(advance="GM: like 10m, 1h30m, 3 turns or 1 day. A step in rounds keeps a fight going", rolls=ROLLS)
    async def time(self, interaction: AnyInteraction, advance: str | None = None, rolls: str | None = None) -> None:
        """See the game clock and what is due, or move it."""
        if advance is None:
            await self.frontend.read(interaction, actions.show)
        else:
            await self.frontend.write_in_pool(interaction, lambda ctx: actions.advance(ctx, advance, rolls))

    @command()
    @describe(
        days="How many; leave it out for one, or in 5e and Shadowdark for a long rest of 8 hours",
        bed="Bed rest, which mends faster",
        short="A short rest, in a game that has one",
        rolls=ROLLS,
    )
    async def rest(
        self,
        interaction: AnyInteraction,
        days: int | None = None,
        bed: bool = False,
        rolls: str | None = None,
        short: bool = False,
    ) -> None:
        """GM: let days pass while the party heals."""
        await self.frontend.write_in_pool(interaction, lambda ctx: resting.rest(ctx, days, bed, short, rolls))
