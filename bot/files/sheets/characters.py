"""From what a sheet gives to a character of the campaign's game."""

import re
from dataclasses import replace

from bot.files.sheets.sheet import PartlyRead, Sheet
from rules.core import limits
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.defenses import DEFENSES
from rules.core.dice import Roller
from rules.core.game import Game
from rules.core.health import Harm
from rules.core.names import as_name
from rules.core.refusal import Refusal
from rules.core.text import fold, listed, quoted
from rules.harm.hit_points import drop
from rules.parsing.amounts import parse_amount
from rules.parsing.scores import checked_score


def to_character(sheet: Sheet, campaign: Campaign, roller: Roller, *, foe: bool = False) -> Character:
    """Make the character of a sheet. At 0 HP, the campaign's rule says what has become of them."""
    written = as_written(sheet, campaign, roller, foe=foe)
    if written.hp:
        return written
    standing = replace(written, hp=written.full_hp, temp_hp=0, role="foe" if foe else written.role)
    fallen = drop(standing, Harm(campaign.clock, "earlier wounds", roller), campaign.settings).character
    return fallen if fallen.state == "dead" else replace(fallen, temp_hp=written.temp_hp)


def as_written(
    sheet: Sheet, campaign: Campaign, roller: Roller, *, foe: bool = False, needs_scores: bool = True
) -> Character:
    """Take a sheet's values as they stand. With no name it has an empty one. A foe needs only HP or hit dice."""
    if sheet.fault:
        raise sheet.fault
    if missing := sheet.lacks(campaign.game, foe or not needs_scores):
        raise PartlyRead(" ".join([f"{sheet.caption} has no number for {listed(missing)}.", *sheet.remarks[:3]]))
    try:
        return _character(sheet, campaign.game, roller, foe)
    except Refusal as refusal:
        raise PartlyRead(f"{sheet.caption}: {refusal}") from None


def _character(sheet: Sheet, game: Game, roller: Roller, foe: bool) -> Character:
    class_name, level = _class_and_level(sheet, game)
    if class_name and game.classes and not set(re.split("[ /]", class_name.lower())) & game.classes.keys():
        sheet.remarks.append(f"I do not know the class {quoted(class_name)}, so it has no hit die.")
    scores = _scores(sheet, game)
    max_hp = _max_hp(sheet, roller, foe)
    most = max_hp or limits.MAX_HP
    return Character(
        game=game,
        name=as_name(sheet.name) if sheet.name else "",
        class_name=as_name(class_name).lower() if class_name else None,
        occupation=as_name(sheet.occupation) if sheet.occupation else None,
        level=limits.within("Level", level, 0, limits.LEVEL),
        hp=(max_hp or 1) if sheet.hp is None else limits.within("Current HP", sheet.hp, 0, most),
        max_hp=max_hp,
        temp_hp=limits.within("Temporary HP", sheet.temp_hp, 0, limits.MAX_HP),
        base=game.default_scores(f"{class_name or sheet.occupation} {sheet.race}") | scores,
        not_given=game.not_among(scores),
        luck_spent=limits.within("Luck spent", sheet.luck_spent, 0, limits.SCORE) if "luck" in scores else 0,
        defenses=tuple(each for each in DEFENSES if each in (sheet.defenses or ())),
        hit_dice_spent=limits.within("Hit dice spent", sheet.hit_dice_spent, 0, limits.LEVEL) if game.hit_dice else 0,
    )


def _scores(sheet: Sheet, game: Game) -> dict[str, int]:
    """Check each score. One that is out of range and no ability, like `XP -100`, is left out and named."""
    scores = {}
    for name, value in list(sheet.scores.items()):
        score = game.scores.get(name)
        if score is None or not score.on_sheets:
            continue
        if score in game.abilities or score.lowest <= value <= score.highest:
            scores[name] = checked_score(score, value)
        else:
            del sheet.scores[name]
            sheet.remarks.append(
                f"Left out, since it must be from {score.lowest:,} to {score.highest:,}: {score.title} {value}"
            )
    return scores


def _class_and_level(sheet: Sheet, game: Game) -> tuple[str | None, int]:
    class_name, level = sheet.class_name, sheet.level
    if level is None and class_name:
        hit_dice = re.match("([0-9]{1,2})d", sheet.hit_dice or "")
        level = int(hit_dice[1]) if hit_dice else 1
    elif level is None:
        level = game.first_level
    if level and not class_name:
        class_name = sheet.race if fold(sheet.race or "") in game.classes else sheet.likely_class
    return class_name, level


def _max_hp(sheet: Sheet, roller: Roller, foe: bool) -> int | None:
    max_hp = sheet.max_hp
    if max_hp is None and foe and sheet.hit_dice:
        max_hp = max(1, roller.roll(parse_amount(sheet.hit_dice), "HP").total)
    return None if max_hp is None else limits.within("Max HP", max_hp, 1, limits.MAX_HP)
