"""The Discord client: what it asks for, what it hears of, and how it starts and stops."""

import asyncio
import logging
import signal
import sys
from typing import Any, cast

import discord
from aiohttp import BaseConnector
from discord import Interaction, InteractionType, app_commands
from discord.ext import commands

from bot.discord.boards import Boards
from bot.discord.command_sync import CommandSync
from bot.discord.interactions import DiscordFrontend
from bot.discord.login import CONNECTION_ERRORS, cause_and_advice, invite_link, is_a_wrong_token, trusting_connector
from bot.discord.reply_sender import ReplySender
from bot.engine.engine import Engine
from rules.core.refusal import Refusal
from rules.core.text import counted

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 10


def _is_a_press(interaction: Interaction) -> bool:
    return interaction.type in (InteractionType.component, InteractionType.modal_submit)


def _registered_in(interaction: Interaction) -> int | None:
    """Return the server's id if the command was synced to that server alone."""
    server = cast(dict[str, Any], interaction.data).get("guild_id")
    return int(server) if server and interaction.type is InteractionType.application_command else None


class CommandTree(app_commands.CommandTree["Sawbones"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Complete each thread that an option names. discord.py needs these keys, and Discord does not promise them."""
        channels = cast(dict[str, Any], interaction.data).get("resolved", {}).get("channels", {})
        for id, channel in channels.items():
            channels[id] = {"owner_id": 0, "member_count": 0, "message_count": 0} | channel
        return True


class Sawbones(commands.AutoShardedBot):
    def __init__(self, engine: Engine, dev_guild: int | None = None, connector: BaseConnector | None = None) -> None:
        super().__init__(
            commands.when_mentioned,
            connector=connector,
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True),  # to hear of removals; it is not privileged
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        command_ids: dict[str, int] = {}
        self._engine = engine
        self._servers = engine.store.servers
        self._boards = Boards(engine, self, command_ids)
        self._command_sync = CommandSync(self.tree, self._servers, command_ids, dev_guild)
        self.frontend = DiscordFrontend(engine, ReplySender(engine, self._boards, command_ids))
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        for cog in self.frontend.cogs:
            await self.add_cog(cog)
            for menu in cog.context_menus():
                self.tree.add_command(menu)
        self._offer_installs()
        self._command_sync.start()
        await self._boards.resume()

    def _offer_installs(self) -> None:
        """Log the links. Discord refuses commands for user installs unless the host has turned those on."""
        app = self.application
        if app is None:
            return
        log.info("Invite link: %s", invite_link(app))
        if app.guild_integration_config and not app.user_integration_config:
            log.info("People cannot add me to their own accounts until User Install is on in the developer portal")
            for command in self.tree.get_commands():
                command.allowed_installs = None
        else:
            link = discord.utils.oauth_url(app.id, scopes=["applications.commands"])
            log.info("Link for a person's own account: %s&integration_type=1", link)

    async def close(self) -> None:
        self._command_sync.stop()
        self._boards.stop()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if _is_a_press(interaction):
            await self.frontend.on_press(interaction)
        elif server := _registered_in(interaction):
            await self._command_sync.clear_unless_wanted(server)
        if interaction.guild_id and interaction.is_guild_integration() and not self.get_guild(interaction.guild_id):
            self._engine.run_in_background("mark a server", self._servers.mark_command(str(interaction.guild_id)))

    async def on_ready(self) -> None:
        """Mark the servers that removed the bot while it was off. One in an outage is still listed."""
        log.info("Online, in %s. Ctrl-C stops it.", counted(len(self.guilds), "server"))
        known = await self._servers.with_campaigns()
        await self._servers.mark_departed([id for id in known if id.isdecimal() and not self.get_guild(int(id))])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._servers.mark_departed([str(guild.id)])

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._servers.mark_present(str(guild.id))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._servers.mark_present(str(guild.id))

    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        self._boards.wake_in(payload.thread_id)  # it may have been reopened

    async def on_guild_channel_update(self, _: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        self._boards.wake_in(after.id)  # the bot may have been let back in

    async def _on_command_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Answer a command that failed before its callback, as when Discord shows another version's options."""
        log.error("A command could not be started", exc_info=error)
        if interaction.type is not InteractionType.autocomplete:
            await self.frontend.refuse(interaction, "I could not read that command. Reload Discord and try again.")


async def serve(engine: Engine, token: str, dev_guild: int | None) -> None:
    """Run until a signal says to stop, then finish what is in flight."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _signals_to_stop():
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))  # Windows has no add_signal_handler

    async with Sawbones(engine, dev_guild, trusting_connector()) as bot:
        running, stopped = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        log.info("Stopping")
        await bot.frontend.finish(_SECONDS_TO_FINISH)
        stopped.cancel()
        if not running.done():
            running.cancel()
            return
        try:
            running.result()
        except CONNECTION_ERRORS as error:
            raise Refusal(_why_disconnected(error)) from None


def _why_disconnected(error: Exception) -> str:
    if is_a_wrong_token(error):
        return "Discord rejected DISCORD_TOKEN. Run `sawbones setup`, which says how to get a new one."
    return f"Cannot stay connected to Discord: {cause_and_advice(error)}"


def _signals_to_stop() -> list[signal.Signals]:
    """List Ctrl-C, a service's stop, and the closing of the terminal's window unless nohup says to outlive that."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    return signals
