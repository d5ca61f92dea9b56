from collections.abc import Iterable, Iterator
from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs.buttons.rolls import ApplyFall, ApplyRoll, OpenAgain
from bot.cogs.rolls import applying, box
from bot.engine.buttons import ButtonRoute
from bot.frontend.base import BaseCog
from bot.rolls.message import Embed, Message


class RollCog(BaseCog):
    routes = (
        ButtonRoute(ApplyRoll, applying.submit),
        ButtonRoute(ApplyFall, box.press_fall),
        ButtonRoute(OpenAgain, box.press_again),
    )

    def context_menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name=box.TITLE, callback=self.apply_roll)]

    async def apply_roll(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await self.frontend.read(interaction, box.open_box, _words_of(message))


def _words_of(message: discord.Message) -> Message:
    if message.message_snapshots:
        return _read(message.message_snapshots[0])
    # A bot's answer to a command comes through its own webhook. Any other, such as Tupperbox's, speaks for a person.
    if message.author.bot and message.webhook_id in (None, message.application_id):
        return replace(_read(message), from_a_bot=True, id=message.id)
    return _read(message)


def _read(message: discord.Message | discord.MessageSnapshot) -> Message:
    embeds = [
        Embed(
            embed.title or "",
            embed.description or "",
            tuple((field.name or "", field.value or "") for field in embed.fields),
            embed.footer.text or "",
            embed.author.name or "",
        )
        for embed in message.embeds
        if embed.type == "rich"  # and not the preview of a link
    ]
    components = list(_within(message.components))
    texts = [each.content for each in components if isinstance(each, discord.TextDisplay)]
    custom_ids = [each.custom_id for each in components if isinstance(each, discord.Button) and each.custom_id]
    return Message(message.content, tuple(embeds), "\n".join(texts), from_a_bot=False, custom_ids=tuple(custom_ids))


def _within(components: Iterable[object]) -> Iterator[object]:
    for component in components:
        yield component
        if isinstance(component, discord.Container | discord.SectionComponent | discord.ActionRow):
            yield from _within(component.children)
