from discord.app_commands import Group, describe

from bot.cogs.buttons import campaigns as buttons
from bot.cogs.campaigns import linking, settings, starting, transfer
from bot.engine.buttons import ButtonRoute
from bot.engine.suggestions import among
from bot.frontend.base import AnyInteraction, BaseCog, UploadSpec
from bot.frontend.options import ChannelOption, FileOption, PersonOption, RoleOption, one_of, suggests
from rules.core import limits
from rules.dying import RULES
from rules.games import DEFAULT_GAME, GAMES
from rules.tables.catalog import table_names


class CampaignCog(BaseCog):
    routes = (
        ButtonRoute(buttons.AskToBeGM, starting.ask_to_be_gm),
        ButtonRoute(buttons.MakeGM, starting.make_gm),
        ButtonRoute(buttons.DeleteCampaign, transfer.delete),
        ButtonRoute(buttons.FunnelRules, settings.press_funnel),
        ButtonRoute(buttons.KeepHPElsewhere, settings.press_elsewhere),
    )

    campaign = Group(name="campaign", description="The game played here")

    @campaign.command()
    @describe(
        name="What to call it",
        ruleset=f"The game; {DEFAULT_GAME.name} unless given",
        scores="For a game of your own: its scores, like Strength, Presence -3 to 6, Armor soaks",
    )
    @one_of(ruleset=GAMES)
    async def start(
        self,
        interaction: AnyInteraction,
        name: str | None = None,
        ruleset: str | None = None,
        scores: str | None = None,
    ) -> None:
        """Become GM of a new campaign here, or of one that has no GM."""
        await self.frontend.write(interaction, starting.start, name, ruleset, scores)

    @campaign.command(name="settings")
    @describe(
        at_zero="What happens at 0 HP",
        funnel="Level 0 characters are dead at 0 HP",
        dc="The number that a body check must meet; 10 at first",
        injury_table="The table that is rolled for an injury",
        fall_feet="Feet of fall for each d6",
        broken_bones="Each 6 of a fall breaks a bone",
        rest_hp="The HP of a day's rest: a number, dice, full, or default",
        physical_dice="Let players enter their own rolls",
        strict="Keep healing, editing and injury rolls for GMs",
        open_foes="Show foes to everyone, and let anyone damage them",
        track_hp="False if you keep HP on paper or in another tool, and want only the wounds",
        gm_role="Everyone with this role is a GM",
        clear_gm_role="Stop using a GM role",
    )
    @one_of(at_zero=RULES)
    @suggests(injury_table=among(lambda ctx: [name for name in table_names(ctx.campaign) if name != "location"]))
    async def change_settings(
        self,
        interaction: AnyInteraction,
        at_zero: str | None = None,
        funnel: bool | None = None,
        dc: int | None = None,
        injury_table: str | None = None,
        fall_feet: int | None = None,
        broken_bones: bool | None = None,
        rest_hp: str | None = None,
        physical_dice: bool | None = None,
        strict: bool | None = None,
        open_foes: bool | None = None,
        track_hp: bool | None = None,
        gm_role: RoleOption | None = None,
        clear_gm_role: bool = False,
    ) -> None:
        """See the settings. A GM changes them."""
        wanted = settings.SettingsEdit(
            at_zero=at_zero,
            funnel=funnel,
            dc=dc,
            injury_table=injury_table,
            fall_feet=fall_feet,
            broken_bones=broken_bones,
            rest_hp=rest_hp,
            physical_dice=physical_dice,
            strict=strict,
            open_foes=open_foes,
            track_hp=track_hp,
            gm_role=gm_role,
            clear_gm_role=clear_gm_role,
        )
        if wanted == settings.SettingsEdit():
            await self.frontend.read(interaction, settings.show)
        else:
            await self.frontend.write(interaction, settings.change, wanted)

    @campaign.command()
    @describe(member="Who", remove="Take the GM's chair from them instead")
    async def gm(self, interaction: AnyInteraction, member: PersonOption, remove: bool = False) -> None:
        """Name or remove a GM."""
        await self.frontend.write(interaction, starting.gm, member, remove)

    @campaign.command()
    @describe(
        channel="A channel or forum that has no campaign",
        campaign="Another campaign of yours in this server, in place of the one here",
        remove="Unlink it instead",
    )
    @suggests(campaign=linking.suggest_campaigns)
    async def link(
        self, interaction: AnyInteraction, channel: ChannelOption, campaign: str | None = None, remove: bool = False
    ) -> None:
        """GM: play this campaign in another channel or forum too."""
        await self.frontend.write(interaction, linking.link, channel, campaign, remove)

    @campaign.command()
    async def export(self, interaction: AnyInteraction) -> None:
        """GM: get the whole campaign as a file."""
        await self.frontend.read(interaction, transfer.export)

    @campaign.command(name="import")
    @describe(file="A file from /campaign export")
    async def restore(self, interaction: AnyInteraction, file: FileOption) -> None:
        """GM: restore an export, in a place that has no characters."""
        upload_spec = UploadSpec("a campaign export", transfer.may_restore, transfer.restore, limits.EXPORT_BYTES)
        await self.frontend.write_upload(interaction, file, upload_spec)

    @campaign.command()
    async def delete(self, interaction: AnyInteraction) -> None:
        """GM: delete the campaign. It sends a last export and asks first."""
        await self.frontend.write(interaction, transfer.ask_to_delete)
