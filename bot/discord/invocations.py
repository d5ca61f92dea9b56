"""What an interaction says: who, where, and what they pressed or typed."""

from typing import Any, cast

import discord
from discord import Interaction

from bot.engine.context import Caller, Invocation
from bot.frontend.options import display_name
from bot.replies.reply import TEXT, CustomId
from bot.store.campaign_reader import UNNAMED, Place
from rules.core import limits
from rules.core.text import clean


def command_of(interaction: Interaction) -> str:
    return f"/{interaction.command.qualified_name}" if interaction.command else "an interaction"


def invocation_of(interaction: Interaction, command: str) -> Invocation:
    user, may = interaction.user, interaction.permissions
    if not interaction.is_guild_integration():
        # A direct message, or a server that lacks the bot. A campaign there would be pruned as abandoned.
        return Invocation(
            interaction.id, command, Caller(str(user.id), display_name(user)), Place("", str(interaction.channel_id))
        )
    roles: frozenset[str] = frozenset()
    if isinstance(user, discord.Member):
        # `roles` drops those that the cache has not heard of. Everyone has the role whose id is the server's.
        roles = frozenset(map(str, (*user._roles, interaction.guild_id)))
    caller = Caller(str(user.id), display_name(user), roles, may.manage_guild or may.administrator)
    return Invocation(interaction.id, command, caller, _place_of(interaction), interaction.app_permissions.view_channel)


def _place_of(interaction: Interaction) -> Place:
    channel = interaction.channel
    parent = str(channel.parent_id) if isinstance(channel, discord.Thread) else None
    name = clean(getattr(channel, "name", None) or "")[: limits.NAME].strip()
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    return Place(str(interaction.guild_id or ""), str(interaction.channel_id), parent, name or UNNAMED, is_private)


def pressed_id(interaction: Interaction) -> str:
    """Return the custom id of a button, menu or modal. In a menu that stands for buttons, each value is one."""
    data = cast(dict[str, Any], interaction.data)
    value = str((data.get("values") or [""])[0])
    return value if value.startswith(CustomId.PREFIX) else str(data["custom_id"])


def submitted(interaction: Interaction) -> dict[str, str] | None:
    """Return what was typed into each input of a modal, or the values that were picked from a menu."""
    data = cast(dict[str, Any], interaction.data)
    if interaction.type is discord.InteractionType.modal_submit:
        inputs = [label["component"] for label in data["components"]]
        return {each["custom_id"]: str(each.get("value") or " ".join(each.get("values") or ())) for each in inputs}
    if "values" in data and pressed_id(interaction) == data["custom_id"]:
        return {TEXT: " ".join(data["values"])}
    return None
