"""Typed buttons. Each class knows what it carries and when it is stale; its feature's cog says what it does."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Generic, Self, TypeVar

from bot.engine.context import Context
from bot.replies.reply import TEXT, UNKNOWN_BUTTON, ButtonSpec, CustomId, Reply, Style
from rules.core.character import Character
from rules.core.refusal import Refusal, Remedy

_READERS: dict[Any, Callable[[str], Any]] = {int: int, bool: lambda text: text == "1"}


@dataclass(frozen=True)
class Button:
    """A kind of button. A subclass's fields travel in its custom id, and only the last may hold a space."""

    verb: ClassVar[str]
    read_only: ClassVar[bool] = False  # changes nothing, so it need not wait for writes
    opens_modal: ClassVar[bool] = False  # first asks for some text, and acts on that

    custom_id: CustomId = field(default=CustomId(""), kw_only=True)
    submitted: Mapping[str, str] | None = field(default=None, kw_only=True)  # from its modal or menu, by input

    @property
    def modal_text(self) -> str | None:
        """What was typed into its modal's only field, once that is submitted."""
        return None if self.submitted is None else self.submitted.get(TEXT, "")

    def spec(self, label: str, about: Character | None = None, style: Style = "plain") -> ButtonSpec:
        values = [getattr(self, each.name) for each in fields(self) if not each.kw_only]
        argument = " ".join(f"{value:d}" if isinstance(value, int) else value for value in values)
        custom_id = (
            CustomId(self.verb, about.id, about.drops, argument) if about else CustomId(self.verb, argument=argument)
        )
        return ButtonSpec(label, custom_id, style)

    @classmethod
    def pressed(cls, custom_id: CustomId, submitted: Mapping[str, str] | None) -> Self:
        own = [each for each in fields(cls) if not each.kw_only]
        texts = custom_id.argument.split(" ", len(own) - 1) if own else []
        try:
            values = [_READERS.get(each.type, str)(text) for each, text in zip(own, texts, strict=True)]
        except ValueError:
            raise Refusal(UNKNOWN_BUTTON) from None
        return cls(*values, custom_id=custom_id, submitted=submitted)

    async def require_fresh(self, ctx: Context) -> None:
        if self.custom_id.campaign != ctx.campaign.id:
            raise Refusal("That button belongs to a campaign that was deleted, or is no longer played here.")
        await self.require_not_discarded(ctx)

    async def require_not_discarded(self, ctx: Context) -> None:
        """Refuse a button from play that a restore has undone, since its ids may since have gone to others."""
        campaign, revision, nonce = self.custom_id.campaign, self.custom_id.revision, self.custom_id.nonce
        is_newest = (campaign, revision, nonce) == (ctx.campaign.id, ctx.campaign.revision, ctx.campaign.nonce)
        if revision and not is_newest and not await ctx.reader.history.has_entry(campaign, revision, nonce):
            raise Refusal("That button is from play that a backup has since replaced. Give its command again.")

    def character(self, ctx: Context) -> Character:
        found = ctx.campaign.characters.get(self.custom_id.character)
        if found is None:
            raise Refusal("That button's character is no longer here.", Remedy.SEE_THE_PARTY)
        return ctx.add_subject(found)


class FollowUpButton(Button):
    """The next step after something that befell a character. An undo or another drop makes it stale."""

    single_use: ClassVar[bool] = False  # nothing else would stop a double click
    stays_secret: ClassVar[bool] = True  # after a secret reply

    async def require_fresh(self, ctx: Context) -> None:
        await super().require_fresh(ctx)
        custom_id, history = self.custom_id, ctx.reader.history
        if await history.undone_since(custom_id.campaign, custom_id.revision, custom_id.character):
            raise Refusal("The change that offered that button was undone. Use the command again, or see /history.")
        character = self.character(ctx)
        if character.drops != custom_id.drops:
            raise Refusal(f"That button is from before {character.name} last fell.", Remedy.SEE_THE_PARTY)
        if self.single_use and await history.done_since(custom_id.campaign, custom_id.revision, str(custom_id)):
            raise Refusal("That button has been used. /history has the result, and the command can do it again.")
        why_stale = self.why_stale(character)
        if why_stale:
            raise Refusal(why_stale)
        if custom_id.secret and self.stays_secret:
            if not ctx.is_gm:
                raise Refusal("Only a GM may follow up a secret. Ask yours.")
            ctx.secret = True

    def why_stale(self, character: Character) -> str | None:
        """Say what has since happened to the character that makes this button pointless, if anything has."""
        return None


B = TypeVar("B", bound=Button)


@dataclass(frozen=True)
class ButtonRoute(Generic[B]):
    """A kind of button, and the action that it stands for."""

    kind: type[B]
    action: Callable[[Context, B], Reply | Awaitable[Reply]]

    async def press(self, ctx: Context, custom_id: CustomId, submitted: Mapping[str, str] | None) -> Reply:
        button = self.kind.pressed(custom_id, submitted)
        await button.require_fresh(ctx)
        return await ctx.run_action(lambda _: self.action(ctx, button))
