"""Who died, of what, and what they said."""

from bot.replies import markup
from bot.replies.words import characters
from rules.core.character import Character
from rules.core.text import capitalised, counted
from rules.core.time import DAY

_TIMES = {1: "once", 2: "twice"}


def killer(character: Character) -> str:
    """Say `slain by a ghoul` or `killed by a fall of 30 feet`. A secret foe is never the cause, and so is not named."""
    fallen = character.fallen
    return f"{'slain' if fallen.cause == fallen.foe else 'killed'} by {fallen.cause}"


def manner(character: Character) -> str:
    """Say `slain by a ghoul, failed the body check`."""
    return ", ".join(filter(None, [killer(character), character.fallen.died_of]))


def calling(character: Character) -> str:
    """Say `level 2 thief` or `farmer`, or nothing where neither is known."""
    if character.class_name:
        return f"level {character.level} {character.class_name}" if character.level else character.class_name
    if character.occupation and character.occupation not in character.name:
        return character.occupation
    return f"level {character.level}" if character.level else ""


def life_and_death(character: Character) -> str:
    """Say `level 2 thief, slain by a ghoul after coming back twice`."""
    returns = max(0, character.drops - 1)
    survived = f" after coming back {_TIMES.get(returns) or counted(returns, 'time')}" if returns else ""
    return ", ".join(filter(None, [calling(character), killer(character) + survived]))


def epitaph(character: Character) -> str:
    return f"{character.name}, {life_and_death(character)}."


def particulars(character: Character) -> str:
    """Say `failed the body check · day 3 · 2 scars · chose to move on`."""
    fallen = character.fallen
    died_at = fallen.at if fallen.died_at is None else fallen.died_at
    scars = sum(each.is_a_scar for each in character.effects)
    pieces = [
        fallen.died_of,
        f"day {died_at // DAY + 1}" if died_at >= 0 else "before day 1",
        scars and counted(scars, "scar"),
        fallen.path and f"chose to {characters.PATHS[fallen.path]}",
    ]
    return " · ".join(piece for piece in pieces if piece)


def last_words(words: str | None) -> list[str]:
    return [f"“{words}”"] if words else []


def in_full(character: Character) -> list[str]:
    """Tell a death, for a reply whose title has the name."""
    return [
        f"{capitalised(life_and_death(character))}.",
        *last_words(character.fallen.last_words),
        markup.small(capitalised(particulars(character))),
    ]


def headstone(character: Character) -> list[str]:
    return [f"† {markup.bold(character.name)}, {life_and_death(character)}", *last_words(character.fallen.last_words)]
