"""What a command says, in a form that knows nothing of Discord."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from rules.core.campaign import Member
from rules.core.refusal import Refusal
from rules.core.text import fold

Tone = Literal["plain", "good", "harm", "death", "refusal"]
Style = Literal["plain", "main", "good", "danger"]

TEXT = "text"  # the id of a modal's only field, and of the values picked from a menu
MOST_TYPED = 4_000  # characters in a field
PREVIOUS, NEXT = "Previous", "Next"
UNKNOWN_BUTTON = "That button is too old for me. Type its command instead; /help lists them."


@dataclass(frozen=True, slots=True)
class CustomId:
    """All that a posted button remembers. State and permission are checked again when it is pressed."""

    PREFIX: ClassVar = "sb:"

    verb: str
    character: int = 0
    drops: int = 0  # which of the character's drops it was offered for
    argument: str = ""
    campaign: int = 0
    revision: int = 0  # how far the history had got, which tells whether it has since been undone
    secret: bool = False
    nonce: int = 0  # of that revision, which tells whether a restore has since discarded it

    def __str__(self) -> str:
        revision = f"{self.revision:x}.{self.nonce:x}" if self.nonce else f"{self.revision:x}"
        numbers = f"{self.campaign:x}:{revision}:{self.character:x}:{self.drops:x}:{self.secret:x}"
        return f"{self.PREFIX}{self.verb}:{numbers}:{self.argument}"

    @classmethod
    def parse(cls, text: str) -> "CustomId":
        try:
            _, verb, campaign, moment, character, drops, secret, argument = text.split(":", 7)
            revision, _, nonce = moment.partition(".")
            return cls(
                verb,
                character=int(character, 16),
                drops=int(drops, 16),
                argument=argument,
                campaign=int(campaign, 16),
                revision=int(revision, 16),
                secret=secret == "1",
                nonce=int(nonce or "0", 16),
            )
        except ValueError:
            raise Refusal(UNKNOWN_BUTTON) from None


@dataclass(frozen=True, slots=True)
class ButtonSpec:
    """A button as it is shown."""

    label: str
    custom_id: CustomId
    style: Style = "plain"
    in_menu: bool = False  # one option of the reply's shared menu
    options: Mapping[str, str] | None = None  # values and labels, which make it a menu of its own, to pick several from
    picks_one: bool = False  # of those options


@dataclass(frozen=True)
class File:
    """Made on demand, off the event loop and after the commit."""

    name: str
    make: Callable[[], bytes]
    alt_text: str | None = None  # set for a picture
    only_illustrates: bool = False  # a picture that follows the words, and that a terminal does not save


@dataclass(frozen=True)
class TextInput:
    label: str
    hint: str
    long: bool = False
    id: str = TEXT
    default: str | None = None
    required: bool = True
    most: int = MOST_TYPED


@dataclass(frozen=True)
class Select:
    """A menu in a modal, to pick any number from."""

    label: str
    hint: str
    id: str
    options: Mapping[str, str]  # values and labels
    picked: Collection[str]


@dataclass(frozen=True)
class RadioGroup:
    label: str
    hint: str
    id: str
    options: Sequence[str]
    picked: str


Input = TextInput | Select | RadioGroup


@dataclass(frozen=True)
class ModalSpec:
    title: str
    inputs: tuple[Input, ...]


@dataclass
class Reply:
    """What a command says. Its title is the result, and its lines the detail."""

    title: str
    lines: list[str] = field(default_factory=list)
    tone: Tone = "plain"
    buttons: list[ButtonSpec] = field(default_factory=list)
    menu: str = "What next?"  # the prompt, if any button is in a menu
    file: File | None = None
    private: bool = False
    pings: dict[str, str] = field(default_factory=dict)  # whom, and with what words
    footnotes: list[str] = field(default_factory=list)  # shown last, and never in the history
    in_full: list[str] | None = None  # what the history keeps, where the lines are only a summary
    gm_part: "Reply | None" = None  # what concerns secret foes, which follows in private
    draft: str | None = None  # too long for a custom id, so it is saved for one of the buttons to open
    modal: ModalSpec | None = None  # asked in place of showing anything
    submits: ButtonSpec | None = None  # what the modal is submitted as, if not as the button that opened it
    replaces_message: bool = False  # takes the place of the message whose button was pressed
    clears_buttons: bool = False  # the buttons beside the one pressed have nothing left to do
    board: bool | None = None  # true: it becomes the party's board. False: the board ends
    # Filled in by the engine.
    campaign: int = 0
    revision: int = 0
    for_a_gm: bool = False
    people: Mapping[str, Member] = field(default_factory=dict)

    def tell_gm(self, lines: list[str], buttons: Iterable[ButtonSpec] = ()) -> None:
        if lines:
            self.gm_part = self.gm_part or Reply("For the GM alone", private=True)
            self.gm_part.lines += lines
            self.gm_part.buttons += buttons

    def add_line(self, line: str) -> None:
        self.lines.append(line)
        if self.in_full is not None:
            self.in_full.append(line)


def open_modal(title: str, *inputs: Input) -> Reply:
    return Reply(title, modal=ModalSpec(title, inputs), private=True)


def file_name(name: str, extension: str) -> str:
    """Make a file name that is safe on any disk and in any URL."""
    words = re.findall("[a-z0-9]+", fold(name))
    return f"{'-'.join(words) or 'sawbones'}.{extension}"
