"""People at a simulated Discord server, using the real cogs and a real SQLite file."""

import json
import re
import sqlite3
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass, replace
from random import Random
from unittest.mock import patch

import discord
import simcord.interactions
from simcord import ChannelHandle, InteractionResult, MemberActor

from bot.discord.client import Sawbones
from bot.engine.engine import Engine
from bot.engine.worker_pool import WorkerPool
from bot.rolls.message import Message
from bot.store import Place, Store


def simulated_bot(store, seed=1):
    bot = Sawbones(Engine(store, WorkerPool(), Random(seed), "the Thursday channel"))
    bot.shard_count = 1  # Discord would say how many
    return bot


def servers_have_the_bot():
    """simcord does not say who installed the app, as Discord does."""
    base_payload = simcord.interactions.base_payload

    def with_owner(*arguments, **options):
        record, payload = base_payload(*arguments, **options)
        return record, payload | {"authorizing_integration_owners": {"0": payload.get("guild_id", "0")}}

    return patch.object(simcord.interactions, "base_payload", with_owner)


def dump(database):
    with closing(sqlite3.connect(database)) as db:
        return [line for line in db.iterdump() if "long_replies" not in line]


def query(database, sql):
    with closing(sqlite3.connect(database)) as db:
        return [value for (value,) in db.execute(sql)]


def _plain(markdown):
    return re.sub(r"\\(.)|\*\*", r"\1", markdown)


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def markdown_of(message):
    return as_sent(message).replace("\N{NO-BREAK SPACE}", " ")


def as_sent(message):
    return "\n".join(item["content"] for item in walk(message.components) if "content" in item)


def _as_json(embed):
    fields = [{"name": name, "value": value, "inline": False} for name, value in embed.fields]
    return {
        "type": "rich",
        "title": embed.title,
        "description": embed.description,
        "fields": fields,
        "footer": {"text": embed.footer},
    }


class Said:
    """One reply, checked against Discord's limits."""

    def __init__(self, result: InteractionResult, env):
        assert result.acknowledged
        self.message, *later = [message for message in (result.response, *result.followups) if message]
        self.ping = "".join(message.content for message in later if not message.components).replace(
            "\N{NO-BREAK SPACE}", " "
        )
        asides = [message for message in later if message.components]
        self.private = self.message.ephemeral
        heading, _, self.markdown = markdown_of(self.message).partition("\n")
        self.title = _plain(heading.removeprefix("## "))
        self.text = f"{self.title}\n{_plain(self.markdown)}"
        self.aside = _plain("\n".join(map(markdown_of, asides)))
        self.pings = re.findall(r"(?<!\\)<@([0-9]+)>", self.ping)
        self.rows = self.message.components
        items = [item for item in walk(self.rows) if "custom_id" in item]
        self.buttons = [item["label"] for item in items if "label" in item]
        options = [(i["custom_id"], o["value"], o["label"]) for i in items for o in i.get("options", ())]
        self.choices = {label: (menu, value) for menu, value, label in options if value.startswith("sb:")}
        self.questions = {label: (menu, value) for menu, value, label in options if not value.startswith("sb:")}
        self.files = [env.backend.cdn.get(attachment.url) for attachment in self.message.attachments]
        assert len(markdown_of(self.message).encode("utf-16-le")) // 2 <= 4000 and len(list(walk(self.rows))) <= 40
        assert all(len(item["custom_id"]) <= 100 and len(item.get("options", ())) <= 25 for item in items)
        assert all(len(label) <= 100 and len(value) <= 100 for label, (_, value) in self.choices.items())
        assert all(aside.ephemeral for aside in asides)

    @property
    def refused(self):
        return self.rows[0]["accent_color"] == 0xE0A030

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text


@dataclass(frozen=True)
class Seat:
    table: "Table"
    member: MemberActor
    channel: ChannelHandle

    def at(self, channel):
        return replace(self, channel=channel)

    async def do(self, command, /, **options):
        """A command that must be accepted. A file is given as text or bytes."""
        said = self._said(await self._slash(command, options))
        assert not said.refused, said
        return said

    async def refused(self, command, /, **options):
        """A command that must be refused, in private, with nothing changed."""
        return await self._refused(self._slash(command, options))

    async def click(self, offer, label):
        said = self._said(await self._press(offer, label))
        assert not said.refused, said
        return said

    async def answer(self, offer, label, text):
        """Press a button, and type into the box that it opens."""
        return self._said(await self.member.submit_modal(await self._press(offer, label), {"text": text}))

    async def pick(self, offer, *labels):
        """Pick several options of one menu."""
        (menu,), values = (
            {offer.questions[label][0] for label in labels},
            [offer.questions[label][1] for label in labels],
        )
        return self._said(await self.member.select(offer.message, values, custom_id=menu))

    async def fill(self, offer, label, **inputs):
        """Open a box, change some of its inputs and submit it. Gives what it first held, too."""
        opened = await self._press(offer, label)
        held = {
            each["component"]["custom_id"]: each["component"].get("value") or "" for each in opened.modal["components"]
        }
        return held, self._said(await self.member.submit_modal(opened, held | inputs))

    async def post(self, message):
        """Have a dice bot, or a person, post a message here."""
        backend, embeds = self.table.env.backend, [_as_json(each) for each in message.embeds]
        author = self.table.env.create_user("dice", bot=message.from_a_bot)
        posted = backend.create_message(self.channel.id, author.id, message.content, embeds=embeds)
        return await self.table.env.bot.get_channel(self.channel.id).fetch_message(posted.id)

    async def right_click(self, message):
        """Open Apply roll on a message, or on one that a dice bot posts. Gives each input by its label, too."""
        if isinstance(message, Message):
            message = await self.post(message)
        opened = await self.member.context_menu(self.channel, "Apply roll", message)
        return self._with_its_inputs(opened)

    async def open_again(self, refusal):
        return self._with_its_inputs(await self._press(refusal, "Open it again"))

    def _with_its_inputs(self, opened):
        if opened.modal is None:
            return self._said(opened), {}
        return opened, {
            each["label"]: each["component"] | {"hint": each["description"]} for each in opened.modal["components"]
        }

    async def apply(self, message, **changed):
        """Open Apply roll, change some of its inputs and submit it."""
        return await self.submit(*await self.right_click(message), **changed)

    async def submit(self, opened, box, amount=None, who=None, applies_as=None):
        def picked(label, wanted):
            options = box[label]["options"]
            return [each["value"] for each in options if (each["label"] in wanted if wanted else each.get("default"))]

        amount, (applies_as,) = amount or box["Amount"]["value"], picked("As", applies_as and [applies_as])
        return self._said(
            await self.member.submit_modal(
                opened,
                {"amount": amount, "who": picked("Who", who), "as": applies_as, "from": box["From"].get("value") or ""},
            )
        )

    async def refused_click(self, offer, label):
        return await self._refused(self._press(offer, label))

    async def paste(self, command, text, /, **options):
        return self._said(await self.member.submit_modal(await self._slash(command, options), {"text": text}))

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25 and all(len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices)
        return [choice["value"] for choice in choices]

    async def read_all(self, said):
        """The text of every page."""
        pages = [said.text]
        while "Next" in said.buttons:
            said = await self.click(said, "Next")
            pages.append(said.text)
        return "\n".join(pages)

    async def sheet(self, name):
        return json.loads((await self.do("character export", character=name)).files[0])["characters"][0]

    async def export(self):
        return (await self.do("campaign export")).files[0]

    def _slash(self, command, options):
        given = {name: value.member if isinstance(value, Seat) else value for name, value in options.items()}
        if file := given.get("file"):
            given["file"] = ("upload.txt", file if isinstance(file, bytes) else file.encode())
        where = [self.channel] if self.channel else []  # else a direct message
        return self.member.slash(*where, command, **given)

    def _press(self, offer, label):
        offer.message._message.components = offer.rows  # as on a screen that has not caught up with an edit
        if label in offer.choices:
            menu, value = offer.choices[label]
            return self.member.select(offer.message, [value], custom_id=menu)
        return self.member.click(offer.message, label=label)

    def _said(self, result):
        return Said(result, self.table.env)

    async def _refused(self, attempt):
        before = dump(self.table.database)
        said = self._said(await attempt)
        assert said.refused and said.private, said
        assert dump(self.table.database) == before
        return said


class Table(AsyncExitStack):
    def __init__(self, env, database):
        super().__init__()
        self.env, self.database, self.errors_expected = env, database, 0
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = self.seat("gm"), self.seat("ann"), self.seat("bob")

    def seat(self, name, *roles):
        return Seat(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def manager(self):
        return self.seat("mod", self.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True)))

    def in_another_server(self, seat):
        guild = self.env.create_guild("Elsewhere")
        return Seat(self, guild.add_member(seat.member.user), guild.create_text_channel("table"))

    async def thread(self, parent, name):
        room = self.env.bot.get_channel(parent.id)
        if isinstance(room, discord.ForumChannel):
            await room.create_thread(name=name, content="A post")
        else:
            await room.create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.name == name)

    async def restart(self):
        """A new bot, with nothing in memory."""
        store = await self.enter_async_context(Store.open(self.database))
        await self.env.restart_bot(simulated_bot(store))

    async def sheet(self, name):
        return await self.gm.sheet(name)

    async def campaign(self):
        return await self.env.bot.frontend.engine.store.reader.campaign_at(
            Place(str(self.guild.id), str(self.channel.id))
        )

    async def labels(self, name):
        return [effect["label"] for effect in (await self.sheet(name))["effects"]]
