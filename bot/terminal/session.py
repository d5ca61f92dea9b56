"""Running typed lines through the cogs, and printing the replies."""

import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, cast

from bot.cogs.catalog import COGS
from bot.engine import refusals
from bot.engine.context import ID_BITS, Caller, Invocation, Option
from bot.engine.engine import Engine
from bot.frontend.base import AnyInteraction, Frontend, Upload, UploadSpec
from bot.replies import markup
from bot.replies.reply import TEXT, ButtonSpec, File, ModalSpec, Reply, TextInput
from bot.store import Place
from bot.terminal import lines
from rules.core.names import pick
from rules.core.refusal import Refusal
from rules.core.text import clean, key

YOU = Caller("you", always_gm=True)
_LONGEST_LINE = 6_000


class TerminalFrontend(Frontend):
    def __init__(self, engine: Engine, campaign: str, folder: Path) -> None:
        super().__init__(engine, COGS)
        self.ask: Callable[[str, TextInput], Awaitable[str]] | None = None  # a script has nobody to ask
        self.any_refused = False
        self._folder = folder
        self._place = Place("terminal", key(campaign), name=campaign)
        self._command = ""
        self._buttons: list[ButtonSpec] = []

    async def enter(self, typed: str) -> None:
        try:
            if len(typed) > _LONGEST_LINE:
                raise Refusal(f"A line can have at most {_LONGEST_LINE:,} characters.")
            # Spaces are kept as they are, since a path may hold two in a row.
            line = " ".join(map(clean, typed.strip().split(" ")))
            number, _, answer = line.partition(" ")
            if number.isdecimal():
                await self._press_number(number, answer.strip() or None)
            else:
                await self._invoke(line)
        except BrokenPipeError:
            raise  # nobody is reading
        except Exception as error:
            await self._show(refusals.failure(self._command, error))

    def new_invocation(self) -> Invocation:
        return Invocation(secrets.randbits(ID_BITS), self._command, YOU, self._place)

    async def respond(self, invocation: AnyInteraction, work: Callable[[Invocation], Awaitable[Reply]], /) -> None:
        assert isinstance(invocation, Invocation)
        await self._show(await work(invocation))

    async def write_upload(self, invocation: AnyInteraction, file: Upload | None, upload_spec: UploadSpec, /) -> None:
        assert isinstance(invocation, Invocation)
        refusal = await self.check_upload(invocation, upload_spec)
        if refusal:
            await self._show(refusal)
            return
        source = file or (await self._fill_in(upload_spec.modal, "Add file: and a path."))[TEXT]
        await self._show(await self.write_text(invocation, upload_spec, source))

    async def _invoke(self, line: str) -> None:
        command, rest = lines.split_command(line, self.commands)
        self._command = f"/{command.qualified_name}"
        arguments = lines.arguments(command, lines.split_options(command, rest))
        given = {each.display_name: arguments.get(each.name) for each in command.parameters}
        plain = {name: value for name, value in given.items() if isinstance(value, Option)}
        await cast(Any, command.callback)(command.binding, replace(self.new_invocation(), options=plain), **arguments)

    async def _press_number(self, number: str, answer: str | None) -> None:
        specs = {str(position): spec for position, spec in enumerate(self._buttons, 1)}
        if number not in specs:
            on_offer = f"The buttons on offer are 1 to {len(specs)}." if specs else "No buttons are on offer."
            raise Refusal(f"{on_offer} Type a command; /help lists them.")
        custom_id, options = specs[number].custom_id, specs[number].options
        if answer is not None and not (options or self.opens_modal(custom_id)):
            raise Refusal(f"Button {number} asks nothing. Type its number alone.")
        self._command = str(custom_id)
        reply = await self.press(self.new_invocation(), custom_id, _picked(options, answer) if options else None)
        if reply.submits:
            custom_id = reply.submits.custom_id
        if reply.modal and answer is None:
            instead = f"Put the answer after the number. {reply.modal.inputs[0].hint}"
            reply = await self.press(self.new_invocation(), custom_id, await self._fill_in(reply.modal, instead))
        elif reply.modal and answer:
            inputs = reply.modal.inputs
            typed = {each.id: text for each, text in zip(inputs, answer.split("|", len(inputs) - 1), strict=False)}
            reply = await self.press(self.new_invocation(), custom_id, typed)
        await self._show(reply)

    async def _fill_in(self, modal: ModalSpec, instead: str) -> dict[str, str]:
        if self.ask is None:
            raise Refusal(f"A script has no box to type into. {instead}")
        return {each.id: await self.ask(modal.title, each) for each in modal.inputs if isinstance(each, TextInput)}

    async def _show(self, reply: Reply) -> None:
        self.any_refused |= reply.tone == "refusal"
        body, buttons = list(reply.lines), list(reply.buttons)
        if reply.gm_part:
            body += [markup.bold(reply.gm_part.title), *reply.gm_part.lines]
            buttons += [spec for spec in reply.gm_part.buttons if spec.label not in [each.label for each in buttons]]
        self._buttons = buttons or self._buttons
        for number, spec in enumerate(buttons, 1):
            options = f" ({'; '.join(spec.options.values())})" if spec.options else ""
            body.append(f"[{number}] {spec.label}{options}")
        if reply.board:
            body.append(markup.small("A board keeps itself current only in Discord."))
        if reply.file and not reply.file.only_illustrates:
            body.append(await asyncio.to_thread(self._save, reply.file))
        shown = [markup.bold(reply.title), *(f"  {line}" if line else "" for line in body), ""]
        styled = sys.stdout.isatty()
        for line in shown:
            print(markup.to_terminal(markup.with_names(line, reply.people), styled=styled))
        sys.stdout.flush()

    def _save(self, file: File) -> str:
        """Save a file, but never over an earlier one, which may be a campaign's last export."""
        wanted = self._folder / file.name
        paths = (wanted if n == 1 else wanted.with_stem(f"{wanted.stem}-{n}") for n in count(1))
        try:
            self._folder.mkdir(exist_ok=True)
            path = next(path for path in paths if not path.exists())
            path.write_bytes(file.make())
        except OSError as error:
            self.any_refused, self._buttons = True, []
            return f"Could not save {wanted}: {error.strerror}."
        return f"Saved {path}"


def _picked(options: Mapping[str, str], answer: str | None) -> dict[str, str]:
    """Find the options of a menu that an answer names, with commas between them."""
    hint = "After the menu's number, put the start of each choice, with commas between them."
    if answer is None:
        raise Refusal(hint)
    by_label = {label: value for value, label in options.items()}
    return {TEXT: " ".join(pick(typed.strip(), by_label, "choice", hint) for typed in answer.split(","))}
