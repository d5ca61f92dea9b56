from discord.app_commands import command, describe

from bot.cogs.buttons import healing as buttons
from bot.cogs.healing import actions, curing
from bot.cogs.shared import suggesters
from bot.engine.buttons import ButtonRoute
from bot.frontend.base import AnyInteraction, BaseCog
from bot.frontend.options import ROLLS, SEVERAL, WHO, suggests
from rules.core.character import Character


def _needs_a_bandage(character: Character) -> bool:
    return character.state == "down" or character.needs_a_bandage


class HealingCog(BaseCog):
    routes = (
        ButtonRoute(buttons.Heal, actions.press_heal),
        ButtonRoute(buttons.HealFully, actions.press_full_hp),
        ButtonRoute(buttons.WhichHaveHealed, curing.press_healed),
        ButtonRoute(buttons.CureWound, curing.press_cure),
        ButtonRoute(buttons.WhoIsAtFullHP, actions.press_who_is_whole),
        ButtonRoute(buttons.Bandage, actions.press_bandage),
        ButtonRoute(buttons.SpendHitDie, actions.press_spend),
    )

    @command()
    @describe(
        amount="A number, dice like 1d8+1, hit dice like 2hd, or full",
        character=SEVERAL,
        cure="In place of an amount: a wound to end, or a cure like Lesser Restoration",
        temporary="Give the amount as temporary HP",
        rolls=ROLLS,
    )
    @suggests(character=suggesters.any_several, cure=curing.suggest)
    async def heal(
        self,
        interaction: AnyInteraction,
        amount: str | None = None,
        character: str | None = None,
        cure: str | None = None,
        temporary: bool = False,
        rolls: str | None = None,
    ) -> None:
        """Restore HP, or cure an effect. At full HP, temporary wounds end."""
        await self.frontend.write(interaction, actions.heal, amount, character, cure, temporary, rolls)

    @command()
    @describe(character=WHO, rolls=ROLLS)
    @suggests(character=suggesters.characters(likely=_needs_a_bandage))
    async def bandage(
        self, interaction: AnyInteraction, character: str | None = None, rolls: str | None = None
    ) -> None:
        """Stop bleeding or a countdown to death, or make the dying stable where the rule allows it."""
        await self.frontend.write(interaction, actions.bandage, character, rolls)
