"""A typed sheet's values as they were written, and the numbers that they mean."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.files.sheets.fields import left_and_most, whole_number
from bot.files.sheets.labels import spoken
from bot.files.sheets.sheet import PartlyRead, Sheet, not_understood
from rules.core.game import Game, Score
from rules.core.refusal import Refusal
from rules.core.text import listed, quoted
from rules.games import GAMES
from rules.parsing.scores import checked_score


@dataclass
class TypedSheet:
    where: str
    generated: bool = False
    firm: dict[str, str] = field(default_factory=dict)
    loose: dict[str, str] = field(default_factory=dict)  # found amid prose, so used only to fill gaps
    has_lead_in: bool = False  # its name or class stood above its first label
    remarks: list[str] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)  # why a label's value cannot be trusted

    @property
    def values(self) -> dict[str, str]:
        return self.loose | self.firm

    def gives(self, label: str) -> bool:
        return label in self.values or f"current_{label}" in self.values

    def gives_abilities(self, game: Game) -> bool:
        return all(self.gives(ability.name) for ability in game.abilities)

    def is_whole(self, game: Game, foe: bool) -> bool:
        has_hp = self.gives("hp") or self.gives("max_hp")
        if foe:
            return has_hp or "d" in self.values.get("hit_dice", "").lower()
        return (has_hp or (bool(game.abilities) and not game.tracks_hp)) and self.gives_abilities(game)

    def to_sheet(self, game: Game, foe: bool) -> Sheet:
        """Turn the written values into numbers. One that is in doubt is left out, and becomes the sheet's fault."""
        in_doubt = set(map(_measure, self.faults))
        values = {label: value for label, value in self.values.items() if _measure(label) not in in_doubt}
        sheet = Sheet(
            where=self.where,
            generated=self.generated,
            name=values.get("name"),
            class_name=values.get("class"),
            likely_class=values.get("likely_class"),
            occupation=values.get("occupation") or values.get("profession"),
            race=values.get("race"),
            hit_dice=values["hit_dice"] if "d" in values.get("hit_dice", "").lower() else None,
            count=int(values["count"]) if "count" in values else None,
            remarks=list(self.remarks),
        )
        if "defenses" in values:
            sheet.defenses = [each for each in values["defenses"].split(", ") if each != "none"]
        faults = list(self.faults.values())
        steps: list[Callable[[Sheet, dict[str, str]], None]] = [_take_level, _take_hp]
        for take in steps + [partial(_take_score, score, game) for score in game.scores.values()]:
            try:
                take(sheet, values)
            except Refusal as refusal:
                faults.append(str(refusal))
        if faults:
            sheet.fault = PartlyRead(f"{sheet.caption}: {' '.join(faults[:3])}")
        if not foe and not self.gives_abilities(game):
            sheet.fault = self._wrong_kind(sheet.caption, game) or sheet.fault
        return sheet

    def _wrong_kind(self, caption: str, game: Game) -> Refusal | None:
        missing = [ability.title for ability in game.abilities if not self.gives(ability.name)]
        for other in GAMES.values():
            if self.gives_abilities(other) and any(ability.name not in game.scores for ability in other.abilities):
                return Refusal(
                    f"{caption} is for another game ({other.title}), and has no {listed(missing, 'or')}. "
                    f"Use /campaign start ruleset:{other.name} where there are no characters yet."
                )
        if len(missing) == len(game.abilities) and self.gives("hit_dice") and "initiative" in self.values:
            return Refusal(f"{caption} looks like a monster's stat line. A GM brings one in with role:foe.")
        return None


def _measure(label: str) -> str:
    return label.removeprefix("current_").removeprefix("max_")


def _take_level(sheet: Sheet, values: dict[str, str]) -> None:
    if "level" in values:
        sheet.level = whole_number("level", values["level"])


def _take_hp(sheet: Sheet, values: dict[str, str]) -> None:
    left, _, most = (values.get("hp") or values.get("current_hp", "")).rpartition("/")
    if most or "max_hp" in values:
        max_hp = whole_number("max_hp", values.get("max_hp", most))
        written = values.get("current_hp", "").partition("/")[0] or left or most or str(max_hp)
        sheet.hp, sheet.max_hp = whole_number("current_hp", written), max_hp


def _take_score(score: Score, game: Game, sheet: Sheet, values: dict[str, str]) -> None:
    current, whole = values.get(f"current_{score.name}"), values.get(score.name)
    written = left_and_most(current, whole) if current and whole else current or whole
    if written and score in game.abilities:
        sheet.take_ability(score.name, *_left_and_most(score, written, game))
    elif written and score.on_sheets:
        take_extra(sheet, score.name, written.partition("/")[0])  # the 10 of `XP 3/10` is the next level


def take_extra(sheet: Sheet, name: str, written: str) -> None:
    """Set a score such as XP from its text. If that is no number, leave it out and remark on it."""
    try:
        sheet.scores[name] = whole_number(name, written)
    except Refusal:
        sheet.remarks.append(not_understood(f"{spoken(name)} {quoted(written)}"))


def _left_and_most(ability: Score, written: str, game: Game) -> tuple[int, int]:
    if written.startswith(("+", "-")) and not ability.signed:
        raise Refusal(f"{ability.title} is {quoted(written)}, which looks like a modifier. Put the score first.")
    first, *others = (checked_score(ability, whole_number(ability.name, text)) for text in written.split("/"))
    if not others or (others[0] < first and others[0] == game.modifier(first)):  # as in `15/1`
        return first, first
    return min(first, *others), max(first, *others)
