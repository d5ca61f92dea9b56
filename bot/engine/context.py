"""What an action is given: who called, where, the dice, and the campaign."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from inspect import isawaitable
from typing import ParamSpec, TypeVar

from bot.engine.worker_pool import WorkerPool
from bot.replies.reply import Reply
from bot.store import CampaignReader, Place
from bot.store.campaign_reader import NO_CAMPAIGN
from bot.store.directory import CampaignListing
from bot.store.history import HistoryView
from rules.core import foes
from rules.core.campaign import Campaign, Member
from rules.core.character import Character
from rules.core.dice import Die, Roller
from rules.core.health import Harm
from rules.core.names import as_name
from rules.core.refusal import Refusal
from rules.harm.settling import Settled, settle

P = ParamSpec("P")
T = TypeVar("T")
Option = str | int | float | bool

ID_BITS = 62  # an invocation's id fits in these, which leaves SQLite's integer a bit to mark a draft with
NOT_FROM_HERE = "Nothing changes from here. Give that command in your game's channel, in a server that has Sawbones."


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Channel:
    """A channel, forum or thread named in an option."""

    id: str
    parent: str | None = None
    may_post: bool = True


@dataclass(frozen=True, slots=True)
class Caller:
    id: str
    name: str | None = None
    roles: frozenset[str] = frozenset()
    manages_server: bool = False
    always_gm: bool = False  # the person at a terminal

    def is_gm(self, named: bool, gm_role: str | None, has_gm: bool) -> bool:
        return named or gm_role in self.roles or self.always_gm or (self.manages_server and not has_gm)

    def runs(self, campaign: Campaign) -> bool:
        return self.is_gm(self.id in campaign.gms, campaign.settings.gm_role, campaign.has_gm)

    def plays_in(self, listing: CampaignListing) -> bool:
        return listing.is_member or listing.is_named_gm or listing.gm_role in self.roles


@dataclass(frozen=True, slots=True)
class Invocation:
    """Who gave a command or pressed a button, and where."""

    id: int  # never reused
    command: str
    caller: Caller
    place: Place
    bot_can_view: bool = True  # it can answer in any channel, but edits its messages only where it has View Channel

    options: Mapping[str, Option] = field(default_factory=dict)  # a command's plain ones, or what a modal was given
    answers: Mapping[str, str] = field(default_factory=dict)  # to the questions that it has asked, by topic
    asked_by: str | None = None  # the command or custom id that an answer carries on
    asked_in: int = 0  # the campaign that was played there then
    asked_at: int = 0  # and its revision

    @property
    def draft_id(self) -> int:
        """The id of its reply's draft among the long replies, where its own id and the negative are for pages."""
        return self.id | 1 << ID_BITS

    @property
    def lock_key(self) -> str:
        """The server, or away from any the caller."""
        return self.place.server or self.caller.id


class Context:
    """One command in progress. An action replaces `campaign`, and the engine saves how it differs from `before`."""

    def __init__(
        self, invocation: Invocation, campaign: Campaign, dice: Roller, reader: CampaignReader, pool: WorkerPool
    ) -> None:
        self.invocation = invocation
        self.caller = invocation.caller
        self.place = invocation.place
        self.dice = dice
        self.reader = reader
        self.contact: str | None = None  # how to reach the bot's host
        self.nearby: list[CampaignListing] = []  # the server's campaigns, where this place has none
        self.visiting = False  # looking at a campaign that is played somewhere else
        self.secret = False
        self.subjects: dict[int, str | None] = {}
        self.gm_lines: list[str] = []  # about secret foes, for the private part of the reply
        self.named_foe: str | None = None  # in the `foe` option
        self.undoes: int | None = None
        self.redoes: tuple[Die, ...] | None = None  # the dice of the entry that is done again
        self.restores = False  # puts back characters as they were saved, by an undo or from an export
        self.forgets_caller = False
        self.in_pool = False  # even a small campaign is worked on in a thread
        self._pool = pool
        self.use_campaign(campaign)

    def use_campaign(self, campaign: Campaign) -> None:
        """Switch to this campaign, with its foes hidden unless the caller is its GM."""
        self.before = campaign
        self.campaign = campaign if self.caller.runs(campaign) else foes.hide_foes(campaign)

    def hide_foes(self) -> None:
        """Take the foes out of the campaign, for a reply that everyone will see although a GM asked."""
        self.campaign = foes.hide_foes(self.campaign)

    @property
    def now(self) -> int:
        return self.campaign.clock

    @property
    def is_gm(self) -> bool:
        return self.caller.runs(self.campaign)

    @property
    def is_outside_servers(self) -> bool:
        """Say whether this is a direct message, or anywhere else that the bot itself has not been added to."""
        return not self.place.server

    def history_view(self, *, shared: bool) -> HistoryView:
        if shared or not self.is_gm:
            return HistoryView(foes.hide_foes(self.campaign), secrets=False)
        return HistoryView(self.campaign, secrets=True)

    def require_campaign(self) -> Campaign:
        if not self.campaign.id:
            raise Refusal("There is no campaign here yet. Begin one with /campaign start or /character create.")
        return self.campaign

    def require_a_server(self) -> None:
        if self.is_outside_servers:
            raise Refusal(NOT_FROM_HERE)

    def begin_campaign(self) -> None:
        """Start one in this very channel or thread."""
        self.require_a_server()
        self.before = NO_CAMPAIGN
        self.campaign = replace(
            NO_CAMPAIGN,
            id=self.invocation.id,
            server=self.place.server,
            name=self.place.name,
            places=frozenset({self.place.channel}),
            founder=self.caller.id,
            gms=frozenset({self.caller.id} if self.caller.always_gm else ()),
        )

    def delete_campaign(self) -> None:
        self.campaign = NO_CAMPAIGN

    def add_subject(self, character: Character) -> Character:
        """Record that the reply is about this character. A secret foe makes it secret."""
        self.subjects[character.id] = character.player
        self.secret |= self.campaign.keeps_secret(character)
        return character

    def is_for_the_gm(self, character: Character) -> bool:
        """Say whether this is a secret foe in a command whose reply is public."""
        return not self.secret and self.campaign.keeps_secret(character)

    def name_foe(self, typed: str | None) -> str | None:
        """Take the `foe` option, and note the name so that any vow against it is mentioned."""
        if typed is not None:
            self.named_foe = as_name(typed)
        return self.named_foe

    @contextmanager
    def rolling_for(self, character: Character) -> Iterator[None]:
        """Keep a secret foe's dice out of the public history."""
        public = self.dice
        if self.is_for_the_gm(character):
            self.dice = public.with_own_log()
        try:
            yield
        finally:
            self.dice = public

    def harm(self, cause: str, foe: str | None = None, critical: bool = False) -> Harm:
        """Describe a blow that lands now, with this command's dice."""
        return Harm(self.now, cause, self.dice, foe, critical)

    def put(self, *characters: Character) -> None:
        self.campaign = self.campaign.with_characters(*characters)

    def settle(self, character: Character) -> Settled:
        """Return a character as the engine will commit them, for a reply that has to be worded around that."""
        return settle(
            character if self.restores else self.before.characters.get(character.id), character, self.campaign
        )

    def remember_person(self, person: Person) -> str:
        """Keep the name of someone that an option names."""
        known = self.campaign.people.get(person.id, Member())
        member = replace(known, name=person.name or known.name)
        self.campaign = replace(self.campaign, people={**self.campaign.people, person.id: member})
        return person.id

    async def run(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run plain code on the campaign, in the worker pool if it is large. An async action calls this itself."""
        size = None if self.in_pool else self.reader.size_of(self.before)
        return await self._pool.run(lambda: task(*args, **kwargs), size)

    async def run_action(self, action: Callable[["Context"], T | Awaitable[T]]) -> T:
        result = await self.run(action, self)
        return await result if isawaitable(result) else result


Action = Callable[[Context], Reply | Awaitable[Reply]]
