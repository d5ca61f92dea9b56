from discord.app_commands import Group, describe, rename

from bot.cogs.buttons import injuries as buttons
from bot.cogs.injuries import editing, endings_menu, listing, rolling
from bot.cogs.shared.suggesters import (
    any_several,
    anyone,
    changes,
    characters,
    cures,
    endings,
    foes,
    held_effects,
    parts,
    tables,
)
from bot.engine.buttons import ButtonRoute
from bot.frontend.base import AnyInteraction, BaseCog
from bot.frontend.options import ANY_CONTEXT, ANY_INSTALL, CHARACTER, FOE, ROLLS, SECRET, SHARE, WHO, one_of, suggests
from rules.core.defenses import DAMAGE_TYPES

EFFECT = "Its number in /injury list, or the start of its label"
PART = "Where it is on the body map, like left knee"
CHANGE = "Like agility -2, attacks -1, disadvantage on saves, cannot run or poisoned; several with commas"
UNTIL = "cured, healed, rested, never, or like 2h, 3 long rests or 7 days of rest"
CURE = "Up to 3 ways to end it, like a surgeon, magical healing"


class InjuryCog(BaseCog):
    routes = (
        ButtonRoute(buttons.RollInjury, rolling.press_roll),
        ButtonRoute(buttons.RollScar, rolling.press_scar),
        ButtonRoute(buttons.NameTheFoe, editing.name_the_foe),
        ButtonRoute(buttons.SetEnding, endings_menu.press),
        ButtonRoute(buttons.ShowWounds, listing.press_wounds),
    )

    injury = Group(
        name="injury", description="Wounds, scars and vows", allowed_contexts=ANY_CONTEXT, allowed_installs=ANY_INSTALL
    )

    @injury.command()
    @describe(
        character="Who suffers it; someone for a quick roll; leave it out for your own character",
        table="lingering, survival, location or a house table",
        modifier="GM: added to the table's total",
        foe=FOE,
        rolls=ROLLS,
        secret=SECRET,
        damage_type="The type of damage, where the table has rows for each; that of the last blow unless given",
    )
    @rename(damage_type="type")
    @one_of(damage_type=DAMAGE_TYPES)
    @suggests(character=characters(quick=True), table=tables, foe=foes)
    async def roll(
        self,
        interaction: AnyInteraction,
        character: str | None = None,
        table: str | None = None,
        modifier: int | None = None,
        foe: str | None = None,
        rolls: str | None = None,
        secret: bool = False,
        damage_type: str | None = None,
    ) -> None:
        """Injure a character by a roll on a table, with all its sub-rolls."""
        await self.frontend.write(
            interaction, rolling.roll, character, table, modifier, foe, rolls, secret, damage_type
        )

    @injury.command(name="list")
    @describe(character=WHO, share=SHARE)
    @suggests(character=anyone)
    async def list_effects(
        self, interaction: AnyInteraction, character: str | None = None, share: bool = False
    ) -> None:
        """See every wound and scar, with the body map."""
        await self.frontend.read(interaction, listing.list_effects, character, share)

    @injury.command()
    @describe(
        character="A name, several with commas, or party",
        label="What it is, like Cracked rib",
        change=CHANGE,
        until=f"{UNTIL}. Each game has a default",
        part=PART,
        cure=CURE,
        rolls=ROLLS,
    )
    @suggests(character=any_several, change=changes, until=endings, part=parts, cure=cures)
    async def add(
        self,
        interaction: AnyInteraction,
        character: str,
        label: str,
        change: str | None = None,
        until: str | None = None,
        part: str | None = None,
        cure: str | None = None,
        rolls: str | None = None,
    ) -> None:
        """Give an effect, such as a poison. A player may give their own character one."""
        asked = editing.EffectEdit(label=label, change=change, until=until, part=part, cure=cure)
        await self.frontend.write(interaction, editing.add, character, asked, rolls)

    @injury.command()
    @describe(
        character=CHARACTER,
        effect=EFFECT,
        label="New words for it",
        foe=FOE,
        part=PART,
        change=f"GM: {CHANGE[0].lower()}{CHANGE[1:]}",
        until=f"GM: {UNTIL}",
        cure=f"{CURE}; none clears it",
    )
    @suggests(character=anyone, effect=held_effects, foe=foes, part=parts, change=changes, until=endings, cure=cures)
    async def edit(
        self,
        interaction: AnyInteraction,
        character: str,
        effect: str,
        label: str | None = None,
        foe: str | None = None,
        part: str | None = None,
        change: str | None = None,
        until: str | None = None,
        cure: str | None = None,
    ) -> None:
        """Describe a wound, place it, or name its foe. A GM may set what it does and when it ends."""
        asked = editing.EffectEdit(label=label, foe=foe, part=part, change=change, until=until, cure=cure)
        await self.frontend.write(interaction, editing.edit, character, effect, asked)

    @injury.command()
    @describe(character=CHARACTER, effect=EFFECT)
    @suggests(character=anyone, effect=held_effects)
    async def remove(self, interaction: AnyInteraction, character: str, effect: str) -> None:
        """GM: end an effect."""
        await self.frontend.write(interaction, editing.remove, character, effect)
