"""The words of a Discord message."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Embed:
    title: str = ""
    description: str = ""
    fields: tuple[tuple[str, str], ...] = ()  # names and values
    footer: str = ""
    author: str = ""


@dataclass(frozen=True)
class Message:
    content: str = ""
    embeds: tuple[Embed, ...] = ()
    text_displays: str = ""  # the text of its components, a line or more each
    from_a_bot: bool = True
    custom_ids: tuple[str, ...] = ()  # of its buttons
    id: int = 0  # of a bot's own message. One that a person could have written or forwarded has none

    @property
    def embed(self) -> Embed:
        return self.embeds[0] if self.embeds else Embed()

    @property
    def text(self) -> str:
        fields = [text for field in self.embed.fields for text in field]
        return "\n".join([self.content, self.embed.title, self.embed.description, *fields, self.text_displays])
