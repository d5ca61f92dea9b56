"""What a file says of one character. Every reader returns this."""

import re
from collections.abc import Sized
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from rules.core import limits
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import quoted
from rules.games import title

FIFTH_EDITION_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_COUNT = re.compile(r" ?\(x?([0-9]{1,3})\)")


@dataclass(kw_only=True)
class Sheet:
    """What the file leaves out is None, or is not among the scores."""

    where: str = "in that file"
    generated: bool = False  # by a tool, so having no class is no oversight
    name: str | None = None
    class_name: str | None = None
    likely_class: str | None = None  # a word that stood alone, and counts only from level 1
    occupation: str | None = None
    race: str | None = None
    level: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    hit_dice: str | None = None  # a foe's, to roll
    hit_dice_spent: int = 0
    count: int | None = None  # of a pack, as in `Mire imps (3)`
    hp_of_each: tuple[int, ...] = ()
    scores: dict[str, int] = field(default_factory=dict)
    shows_scores: bool = False  # whether or not they could be read
    luck_spent: int = 0
    defenses: list[str] | None = None
    remarks: list[str] = field(default_factory=list)
    fault: Refusal | None = None  # raised only if this sheet is among those chosen

    @property
    def caption(self) -> str:
        called = self.name or self.occupation
        return f"The sheet {self.where} ({quoted(called)})" if called else f"The sheet {self.where}"

    def each_of(self, count: int) -> list["Sheet"]:
        """Give a sheet for each of a pack. A list of HP that is too short comes round again."""
        if not self.hp_of_each:
            return [self] * count
        return [replace(self, max_hp=hp) for hp in islice(cycle(self.hp_of_each), count)]

    def unread_abilities(self, game: Game) -> list[str]:
        return [ability.title for ability in game.abilities if ability.name not in self.scores]

    def lacks(self, game: Game, foe: bool) -> list[str]:
        """Name what a character needs that it has no number for. A foe needs no abilities, and hit dice will do."""
        missing = [] if foe else self.unread_abilities(game)
        has_hp = self.max_hp is not None or (foe and self.hit_dice)
        return missing if has_hp or not game.tracks_hp else [*missing, "HP"]

    def take_ability(self, name: str, left: int, most: int) -> None:
        """Set an ability that is written like `9/12`. Luck is 9, with 3 spent. Any other is 12, with a remark."""
        if name == "luck":
            self.scores[name], self.luck_spent = left, most - left
            return
        self.scores[name] = most
        if left < most:
            self.remarks.append(f"{title(name)} is taken as {most}. A GM can lower it to {left} with /injury add.")

    def take_defenses(self, certain: list[str], remarks: list[str]) -> None:
        self.defenses = [*(self.defenses or []), *certain]
        self.remarks += remarks


class PartlyRead(Refusal):
    """A refusal that the person can mend by filling in or correcting what was read."""


def not_understood(what: str) -> str:
    return f"Not understood, so left out: {what}"


def without_a_count(name: str) -> tuple[str, int | None]:
    """Take the `(3)` off a monster's name."""
    count = _COUNT.search(name)
    return _COUNT.sub("", name), int(count[1]) if count else None


def require_few(sheets: Sized) -> None:
    if len(sheets) > limits.CHARACTERS:
        raise Refusal(f"A file can hold at most {limits.CHARACTERS} sheets. Split it.")
