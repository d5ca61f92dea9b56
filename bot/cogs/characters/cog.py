from functools import partial

from discord.app_commands import Group, describe, rename

from bot.cogs.buttons import characters as buttons
from bot.cogs.characters import correcting, creating, editing, importing, levels, showing
from bot.cogs.shared.suggesters import any_several, anyone
from bot.engine.buttons import ButtonRoute
from bot.frontend.base import AnyInteraction, BaseCog, UploadSpec
from bot.frontend.options import (
    ANY_CONTEXT,
    ANY_INSTALL,
    CHARACTER,
    ROLLS,
    SHARE,
    WHO,
    FileOption,
    PersonOption,
    suggests,
)
from rules.core import limits
from rules.core.character import Role

CLASS = "Sets their hit die, and what their Luck buys. For several, like fighter 3/wizard 2"
PLAYER = "GM: who plays them"
COUNT = "Make a pack of up to 20, numbered: Goblin 1, Goblin 2 and so on"
DEFENSES = "Like resist fire, cold, immune poison, vulnerable thunder; none clears them"
ROLE = "hero (the default), hireling, away, or a GM's secret foe"


class CharacterCog(BaseCog):
    routes = (
        ButtonRoute(buttons.NewCharacter, creating.press_new),
        ButtonRoute(buttons.NameThem, creating.press_name),
        ButtonRoute(buttons.FillIn, importing.press_fill_in),
        ButtonRoute(buttons.Correct, correcting.press_correct),
        ButtonRoute(buttons.Corrected, correcting.submit),
        ButtonRoute(buttons.LevelUp, levels.press_level_up),
        ButtonRoute(buttons.LevelUpAs, levels.press_level_up),
        ButtonRoute(buttons.ShowCard, showing.press_card),
    )

    character = Group(
        name="character",
        description="Make, change and move characters",
        allowed_contexts=ANY_CONTEXT,
        allowed_installs=ANY_INSTALL,
    )

    @character.command()
    @rename(class_name="class")
    @describe(
        name=CHARACTER,
        hp="Max HP. Leave it out if you keep HP elsewhere",
        scores="Like str 12, int 14, or bare numbers in the sheet's order",
        class_name=CLASS,
        level="1 with a class, unless given",
        player=PLAYER,
        role=ROLE,
        count=COUNT,
        defenses=DEFENSES,
    )
    async def create(
        self,
        interaction: AnyInteraction,
        name: str,
        hp: int | None = None,
        scores: str | None = None,
        class_name: str | None = None,
        level: int | None = None,
        player: PersonOption | None = None,
        role: Role | None = None,
        count: int | None = None,
        defenses: str | None = None,
    ) -> None:
        """Make a character. The first one here starts a campaign."""
        await self.frontend.write(
            interaction, creating.create, name, hp, scores, class_name, level, player, role, count, defenses
        )

    @character.command()
    @describe(count="How many, up to 20; 1 unless given", player=PLAYER, rolls=ROLLS)
    async def roll(
        self, interaction: AnyInteraction, count: int = 1, player: PersonOption | None = None, rolls: str | None = None
    ) -> None:
        """Roll level 0 peasants, in a game that has them."""
        await self.frontend.write(interaction, creating.roll, count, player, rolls)

    @character.command()
    @rename(class_name="class")
    @describe(
        character="A name. For scores and role, also several with commas, or party",
        name="A new name",
        hp="Correct their current HP. It ends no effect",
        max_hp="More adds as much HP; less caps it",
        scores="str 12 sets a score; with a sign, like xp +3, it changes by that much",
        class_name=CLASS,
        level="Their level",
        defenses=DEFENSES,
        player=PLAYER,
        role="hero, hireling, away, or a GM's secret foe",
    )
    @suggests(character=any_several)
    async def edit(
        self,
        interaction: AnyInteraction,
        character: str,
        name: str | None = None,
        max_hp: int | None = None,
        scores: str | None = None,
        class_name: str | None = None,
        level: int | None = None,
        player: PersonOption | None = None,
        role: Role | None = None,
        hp: int | None = None,
        defenses: str | None = None,
    ) -> None:
        """Change what is written on a sheet. Wounds stay as they are."""
        asked = editing.SheetEdit(
            name=name,
            hp=hp,
            defenses=defenses,
            max_hp=max_hp,
            scores=scores,
            class_name=class_name,
            level=level,
            player=player,
            role=role,
        )
        await self.frontend.write(interaction, editing.edit, character, asked)

    @character.command()
    @describe(character=WHO, share=SHARE)
    @suggests(character=anyone)
    async def show(self, interaction: AnyInteraction, character: str | None = None, share: bool = False) -> None:
        """See a character's card, with buttons to play from."""
        await self.frontend.read(interaction, showing.show, character, share)

    @character.command(name="import")
    @describe(
        file="A typed sheet, a stat block, a spreadsheet, or another tool's JSON; leave it out to paste",
        player=PLAYER,
        only="Which sheets of the file, like 1-4, 9",
        role=ROLE,
        character="Update this character from the sheet, and keep their wounds",
        count=COUNT,
    )
    @suggests(character=anyone)
    async def import_sheets(
        self,
        interaction: AnyInteraction,
        file: FileOption | None = None,
        player: PersonOption | None = None,
        only: str | None = None,
        role: Role | None = None,
        character: str | None = None,
        count: int | None = None,
    ) -> None:
        """Bring in characters from a file, or paste their sheets."""
        asked = importing.ImportOptions(player=player, role=role, only=only, character=character, count=count)
        allowed, action = partial(importing.may_import, asked=asked), partial(importing.import_characters, asked=asked)
        upload_spec = UploadSpec("character sheets", allowed, action, limits.SHEETS_JSON_BYTES)
        await self.frontend.write_upload(interaction, file, upload_spec)

    @character.command()
    @describe(character=WHO)
    @suggests(character=anyone)
    async def export(self, interaction: AnyInteraction, character: str | None = None) -> None:
        """Get a character as a file, scars and all."""
        await self.frontend.read(interaction, showing.export, character)

    @character.command()
    @describe(character="A name, several with commas, or foes")
    @suggests(character=any_several)
    async def delete(self, interaction: AnyInteraction, character: str) -> None:
        """Delete a character. /undo brings them back."""
        await self.frontend.write(interaction, editing.delete, character)
