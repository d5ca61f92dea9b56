from typing import Literal

from discord.app_commands import command, describe

from bot.cogs.buttons import harm as buttons
from bot.cogs.harm import concentration, damage, falls, wounds
from bot.cogs.harm.damage import Attack
from bot.cogs.shared.suggesters import any_several, anyone, characters, foes
from bot.engine.buttons import ButtonRoute
from bot.engine.suggestions import among
from bot.frontend.base import AnyInteraction, BaseCog
from bot.frontend.options import FOE, ROLLS, SECRET, SEVERAL, WHO, suggests, works_anywhere
from rules.harm.hits import ROLL_LOCATION, areas

ARMOR = "False skips armour, worn and natural"


class HarmCog(BaseCog):
    routes = (
        ButtonRoute(buttons.Hurt, damage.press_hurt),
        ButtonRoute(buttons.Dropped, damage.press_dropped),
        ButtonRoute(buttons.Concentrate, concentration.press_concentrate),
        ButtonRoute(buttons.LoseConcentration, concentration.press_lost_it),
        ButtonRoute(buttons.MoveBone, falls.press_move_bone),
        ButtonRoute(buttons.UseBookFalls, falls.press_book_falls),
        ButtonRoute(buttons.KeepHouseFalls, falls.press_house_falls),
        ButtonRoute(buttons.StartBleeding, wounds.press_bleed),
        ButtonRoute(buttons.RollShock, wounds.press_shock),
        ButtonRoute(buttons.Disable, wounds.disable),
    )

    @command(name="damage")
    @describe(
        amount="Like 7, 2d6+1, 1d8+3 slashing + 2d6 fire, or 27/2. A GM may give lethal",
        character=SEVERAL,
        foe=FOE,
        once="Roll once for all of them, as for a fireball",
        half="Those of them who take half, rounded down",
        critical="A critical hit, which counts against someone who is down",
        location="roll, or an area like head or left arm",
        kind="mundane (the default) or power; only power harms a ghost",
        resist="Protection to subtract",
        armor=ARMOR,
        rolls=ROLLS,
        secret=SECRET,
    )
    @suggests(character=any_several, half=any_several, foe=foes, location=among(lambda _: [ROLL_LOCATION, *areas()]))
    async def deal_damage(
        self,
        interaction: AnyInteraction,
        amount: str,
        character: str | None = None,
        foe: str | None = None,
        once: bool = False,
        half: str | None = None,
        critical: bool = False,
        location: str | None = None,
        kind: Literal["mundane", "power"] = "mundane",
        resist: int = 0,
        armor: bool = True,
        rolls: str | None = None,
        secret: bool = False,
    ) -> None:
        """Take HP from one character or several."""
        attack = Attack(
            foe=foe,
            once=once,
            location=location,
            power=kind == "power",
            resist=resist,
            armor=armor,
            rolls=rolls,
            secret=secret,
        )
        await self.frontend.write(interaction, damage.damage, character, amount, half, critical, attack)

    @command()
    @works_anywhere
    @describe(
        feet="How far",
        character="A name, several with commas, or party; someone for a quick roll; leave it out for your own",
        armor=ARMOR,
        shock="Add the physical shock of a great fall",
        rolls=ROLLS,
        secret=SECRET,
    )
    @suggests(character=characters(several=True, quick=True))
    async def fall(
        self,
        interaction: AnyInteraction,
        feet: int,
        character: str | None = None,
        armor: bool = True,
        shock: bool = False,
        rolls: str | None = None,
        secret: bool = False,
    ) -> None:
        """Roll the damage of a fall."""
        await self.frontend.write(interaction, falls.fall, feet, character, armor, shock, rolls, secret)

    @command()
    @describe(
        character=WHO,
        dice="What it costs each time, like 1d4 fire; 1d6 unless given",
        every="How often, like 1 round; 10 minutes unless given",
    )
    @suggests(character=anyone)
    async def bleed(
        self,
        interaction: AnyInteraction,
        character: str | None = None,
        dice: str | None = None,
        every: str | None = None,
    ) -> None:
        """Start a character bleeding, burning or sickening."""
        await self.frontend.write(interaction, wounds.bleed, character, dice, every)

    @command()
    @describe(
        kind="mental or physical",
        character=SEVERAL,
        modifier="GM: added to the Success Range",
        rolls=ROLLS,
        secret=SECRET,
    )
    @suggests(character=any_several)
    async def shock(
        self,
        interaction: AnyInteraction,
        kind: Literal["mental", "physical"],
        character: str | None = None,
        modifier: int | None = None,
        rolls: str | None = None,
        secret: bool = False,
    ) -> None:
        """Roll to withstand mental or physical shock."""
        await self.frontend.write(interaction, wounds.shock, kind, character, modifier, rolls, secret)
