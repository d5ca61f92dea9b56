from functools import partial

from discord.app_commands import Group, describe

from bot.cogs.buttons import tables as buttons
from bot.cogs.shared.suggesters import changes, cures, endings, house_tables, parts, tables
from bot.cogs.tables import actions, editing, review
from bot.engine.buttons import ButtonRoute
from bot.files.tables import Choices
from bot.frontend.base import AnyInteraction, BaseCog, UploadSpec
from bot.frontend.options import FileOption, suggests


class TableCog(BaseCog):
    routes = (
        ButtonRoute(buttons.MendRow, editing.press_mend),
        ButtonRoute(buttons.ExplainRow, editing.press_explain),
        ButtonRoute(buttons.SetTableEnding, review.press_ending),
        ButtonRoute(buttons.WhichKill, review.press_which_kill),
        ButtonRoute(buttons.OfferToMarkDeadly, review.press_offer_to_mark),
        ButtonRoute(buttons.MarkDeadly, review.press_mark),
        ButtonRoute(buttons.AlwaysKills, review.press_ruling),
        ButtonRoute(buttons.NeverKills, review.press_ruling),
        ButtonRoute(buttons.ItKills, review.press_it_kills),
    )
    table = Group(name="table", description="Injury tables, built-in and your own")

    @table.command()
    @describe(
        name="What to call it; a name in use replaces that table",
        file="Text, CSV, Markdown, HTML, TOML, or Foundry's or Roll20's JSON; leave it out to paste",
        dice="What to roll, like 2d6, d66 or 1d6 + excess, in place of what the file says",
        until="When its wounds end, for rows that do not say; cured unless given",
        heading="Which table, of a file that holds several",
    )
    @suggests(until=endings)
    async def add(
        self,
        interaction: AnyInteraction,
        name: str,
        file: FileOption | None = None,
        dice: str | None = None,
        until: str | None = None,
        heading: str | None = None,
    ) -> None:
        """GM: add a house table, as you found it."""
        add = partial(actions.add, name=name, choices=Choices(dice, until, heading))
        await self.frontend.write_upload(
            interaction, file, UploadSpec("a table", partial(actions.may_add, name=name), add)
        )

    @table.command()
    @describe(
        name="Which house table",
        row="A number in the row, or the start of its name; in a table by type, like fire 3",
        **editing.HINTS,
    )
    @suggests(name=house_tables, row=editing.suggest_rows, change=changes, until=endings, part=parts, cure=cures)
    async def edit(
        self,
        interaction: AnyInteraction,
        name: str,
        row: str,
        change: str | None = None,
        until: str | None = None,
        part: str | None = None,
        cure: str | None = None,
    ) -> None:
        """GM: give a row its mechanics."""
        await self.frontend.write(interaction, editing.edit, name, row, change, until, part, cure)

    @table.command()
    @describe(name="Which; leave it out to list them all")
    @suggests(name=tables)
    async def show(self, interaction: AnyInteraction, name: str | None = None) -> None:
        """See each row's chance, and get the table as TOML."""
        await self.frontend.read(interaction, actions.show, name)

    @table.command()
    @describe(name="Which house table")
    @suggests(name=house_tables)
    async def remove(self, interaction: AnyInteraction, name: str) -> None:
        """GM: remove a house table. Old wounds stay."""
        await self.frontend.write(interaction, actions.remove, name)
