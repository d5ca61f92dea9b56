from discord.app_commands import command, describe

from bot.cogs.buttons import dying as buttons
from bot.cogs.dying import actions, lending, quick, saves
from bot.cogs.dying.options import CheckOptions
from bot.cogs.shared import suggesters
from bot.engine.buttons import ButtonRoute
from bot.frontend.base import AnyInteraction, BaseCog
from bot.frontend.options import FOE, ROLLS, SECRET, suggests, works_anywhere
from rules.dying import awaits_a_roll

_THE_DOWN = suggesters.characters(several=True, quick=True, likely=awaits_a_roll)


class DyingCog(BaseCog):
    routes = (
        ButtonRoute(buttons.CheckBody, actions.press_check),
        ButtonRoute(buttons.RollCheck, actions.press_roll),
        ButtonRoute(buttons.SpendLuck, actions.press_roll),
        ButtonRoute(buttons.DropAndCheck, actions.drop_and_check),
        ButtonRoute(buttons.LendLuck, lending.press_lend),
        ButtonRoute(buttons.SettleQuickCheck, quick.press_settle),
        ButtonRoute(buttons.RollSave, saves.press_save),
    )

    @command()
    @works_anywhere
    @describe(
        character="A name, several with commas, or party; someone for a quick roll; leave it out for the only one down",
        by="The character who reaches the body",
        dc="GM: the number to meet, in place of the campaign's",
        modifier="GM: added to the roll. In a quick roll, the whole Luck modifier",
        luck="Points of Luck to spend, which settles the check; 0 accepts the die",
        foe=FOE,
        ask="GM: mark the body reached, and ping its player to roll",
        rolls=ROLLS,
    )
    @suggests(character=_THE_DOWN, foe=suggesters.foes, by=suggesters.characters(likely=lambda each: each.can_act))
    async def checkbody(
        self,
        interaction: AnyInteraction,
        character: str | None = None,
        by: str | None = None,
        dc: int | None = None,
        modifier: int | None = None,
        luck: int | None = None,
        foe: str | None = None,
        ask: bool = False,
        rolls: str | None = None,
    ) -> None:
        """Check a body at 0 HP: the roll that decides whether they live."""
        options = CheckOptions(dc, modifier, luck, rolls, foe, ask)
        await self.frontend.write(interaction, actions.check_body, character, options, by)

    @command()
    @works_anywhere
    @describe(
        character="Whose; leave it out for your own character, or the only one down",
        modifier="Added to the d20",
        advantage="Roll two d20, and keep the higher",
        rolls=ROLLS,
        secret=SECRET,
    )
    @suggests(character=_THE_DOWN)
    async def deathsave(
        self,
        interaction: AnyInteraction,
        character: str | None = None,
        modifier: int | None = None,
        rolls: str | None = None,
        secret: bool = False,
        advantage: bool = False,
    ) -> None:
        """Roll the next death save, in a campaign that has them."""
        await self.frontend.write(interaction, saves.death_save, character, modifier, advantage, rolls, secret)
