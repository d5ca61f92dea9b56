"""A plain typed sheet, which a person fills in or corrects, and which reads back exactly."""

from dataclasses import replace

from bot.files.sheets.sheet import Sheet
from rules.core import limits
from rules.core.character import Character
from rules.core.defenses import spoken
from rules.core.game import Game


def sheet_of(character: Character) -> str:
    game = character.game
    sheet = Sheet(
        name=character.name,
        class_name=character.class_name,
        occupation=character.occupation,
        level=character.level,
        hp=min(character.hp, character.max_hp or 0),
        max_hp=character.max_hp,
        scores={
            name: character.base[name]
            for name, score in game.scores.items()
            if character.is_given(name) and (score in game.abilities or character.base[name] != score.default)
        },
        luck_spent=character.luck_spent,
        defenses=list(character.defenses),
    )
    return _typed(sheet, game, f"{sheet.hp}/{sheet.max_hp}" if character.counts_hp else None)


def drafts_of(sheets: list[Sheet], game: Game) -> str:
    """Write what was read of each sheet, with the rest left blank."""
    drafts = []
    for number, sheet in enumerate(sheets or [Sheet()], 1):
        if len(sheets) > 1 and not sheet.name:  # a name is what tells where the next begins
            sheet = replace(sheet, name=f"{sheet.occupation or 'Adventurer'} {number}")
        hp = sheet.max_hp if sheet.hp in (None, sheet.max_hp) else f"{sheet.hp}/{sheet.max_hp}"
        drafts.append(_typed(sheet, game, hp))
    return "\n\n".join(drafts)


def _typed(sheet: Sheet, game: Game, hp: str | int | None) -> str:
    values: dict[str, object] = {"Name": sheet.name}
    if game.classes or sheet.class_name or sheet.level:
        values |= {"Class": sheet.class_name, "Level": sheet.level}
    if sheet.occupation:
        values["Occupation"] = sheet.occupation
    if hp is not None or game.tracks_hp:
        values["HP"] = hp
    for name, score in game.scores.items():
        value = sheet.scores.get(name)
        if name == "luck" and value is not None and sheet.luck_spent:
            values[score.title] = f"{value}/{value + sheet.luck_spent}"
        elif score in game.abilities or (score.on_sheets and value is not None):
            values[score.title] = value
    if sheet.defenses:
        values["Defenses"] = spoken(sheet.defenses)
    return "\n".join(
        f"{label}: {'' if value is None else str(value)[: limits.NOTE]}" for label, value in values.items()
    )
