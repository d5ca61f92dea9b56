"""Replies as discord.py views and modals. Presses arrive by custom id, so no view is ever kept."""

from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.discord.pages import PagedReply
from bot.replies.reply import ButtonSpec, CustomId, File, Input, ModalSpec, RadioGroup, Select
from rules.core import limits

_COLOURS = {"plain": 0x8A8F98, "good": 0x3BA55D, "harm": 0xD9534F, "death": 0x4B3F72, "refusal": 0xE0A030}
_STYLES = {
    "plain": ButtonStyle.secondary,
    "main": ButtonStyle.primary,
    "good": ButtonStyle.success,
    "danger": ButtonStyle.danger,
}
_BUTTONS_A_ROW = 5
_LABEL_LENGTH = 80
_HEADING_LENGTH = 45
_HINT_LENGTH = 100


def build_view(paged: PagedReply, page: int = 0, file: File | None = None) -> ui.LayoutView:
    lines = [f"## {paged.title}", *paged.pages[page].splitlines()]
    if len(paged.pages) > 1:
        lines.append(f"-# Page {page + 1} of {len(paged.pages)}")
    items: list[ui.Item[Any]]
    if file and file.alt_text:
        gallery: ui.Item[Any] = ui.MediaGallery(
            discord.MediaGalleryItem(f"attachment://{file.name}", description=file.alt_text)
        )
        above = _before_the_small_print(lines) if file.only_illustrates else 1
        items = [*_text(lines[:above]), gallery, *_text(lines[above:])]
    else:
        items = [*_text(lines), *([ui.File(f"attachment://{file.name}")] if file else [])]
    items += _rows(paged.buttons_on(page), paged.menu)
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=_COLOURS[paged.tone]))
    view.stop()
    return view


def _text(lines: list[str]) -> list[ui.TextDisplay[Any]]:
    text = "\n".join(lines).strip()
    return [ui.TextDisplay(text)] if text else []


def _before_the_small_print(lines: list[str]) -> int:
    return 1 + max(number for number, line in enumerate(lines) if line and not line.startswith("-# "))


def _rows(buttons: list[ButtonSpec], prompt: str) -> list[ui.ActionRow[Any]]:
    distinct = {str(spec.custom_id): spec for spec in buttons}
    rows: list[ui.ActionRow[Any]] = []
    choices = []
    items: list[ui.Button[Any]] = []
    for custom_id, spec in distinct.items():
        label = _shorten(spec.label, _LABEL_LENGTH)
        if spec.options:
            own = [
                discord.SelectOption(label=_shorten(text, _LABEL_LENGTH), value=value)
                for value, text in spec.options.items()
            ]
            rows.append(
                ui.ActionRow(
                    ui.Select(
                        custom_id=custom_id,
                        placeholder=label,
                        options=own,
                        max_values=1 if spec.picks_one else len(own),
                    )
                )
            )
        elif spec.in_menu:
            choices.append(discord.SelectOption(label=label, value=custom_id))
        else:
            items.append(ui.Button(label=label, style=_STYLES[spec.style], custom_id=custom_id))
    for start in range(0, len(choices), limits.CHOICES):
        options = choices[start : start + limits.CHOICES]
        placeholder = f"{prompt} (more)" if start else prompt
        rows.append(ui.ActionRow(ui.Select(custom_id=f"sb-menu:{start}", placeholder=placeholder, options=options)))
    for start in range(0, len(items), _BUTTONS_A_ROW):
        rows.append(ui.ActionRow(*items[start : start + _BUTTONS_A_ROW]))
    return rows


def build_modal(spec: ModalSpec, id: str) -> ui.Modal:
    modal = ui.Modal(title=_shorten(spec.title, _HEADING_LENGTH), custom_id=id)
    for each in spec.inputs:
        label, hint = _shorten(each.label, _HEADING_LENGTH), _shorten(each.hint, _HINT_LENGTH)
        modal.add_item(ui.Label(text=label, description=hint, component=_component(each)))
    modal.stop()
    return modal


def _component(spec: Input) -> ui.Item[Any]:
    if isinstance(spec, Select):
        options = [
            discord.SelectOption(label=_shorten(label, _LABEL_LENGTH), value=value, default=value in spec.picked)
            for value, label in spec.options.items()
        ]
        return ui.Select(custom_id=spec.id, options=options, min_values=0, max_values=len(options), required=False)
    if isinstance(spec, RadioGroup):
        choices = [discord.RadioGroupOption(label=each, default=each == spec.picked) for each in spec.options]
        return ui.RadioGroup(custom_id=spec.id, options=choices)
    return ui.TextInput(
        style=discord.TextStyle.paragraph if spec.long else discord.TextStyle.short,
        custom_id=spec.id,
        default=spec.default,
        required=spec.required,
        max_length=spec.most,
    )


def can_be_edited(message: discord.Message) -> bool:
    """Say whether a message can take another view. One with a file cannot, since the file would be lost."""
    if not message.flags.components_v2:
        return False
    items = ui.LayoutView.from_message(message).walk_children()
    return not any(isinstance(item, ui.File | ui.MediaGallery) for item in items)


def without_buttons_for(character: int, message: discord.Message) -> ui.LayoutView:
    """Rebuild a message's view without one character's buttons."""

    def stays(id: str | None) -> bool:
        return CustomId.parse(id or "").character != character

    view = ui.LayoutView.from_message(message, timeout=None)
    for row in [item for item in view.walk_children() if isinstance(item, ui.ActionRow)]:
        for item in row.children:
            if isinstance(item, ui.Select) and not item.custom_id.startswith(CustomId.PREFIX):
                item.options = [option for option in item.options if stays(option.value)]
                if not item.options:
                    row.remove_item(item)
            elif isinstance(item, ui.Button) and not stays(item.custom_id):
                row.remove_item(item)
        if not row.children and isinstance(row.parent, ui.Container):
            row.parent.remove_item(row)
    view.stop()
    return view


def _shorten(text: str, most: int) -> str:
    """Cut the middle from a label, since its last words say what it does. Discord may count in UTF-16 units."""
    if max(text, default="") > "\uffff":
        most //= 2
    return text if len(text) <= most else f"{text[: most // 2 - 1]}…{text[-(most // 2) :]}"
