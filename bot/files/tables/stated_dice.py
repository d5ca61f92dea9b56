"""Which dice a file says that its table is rolled on."""

import re
from dataclasses import dataclass, replace

from bot.files.tables.pieces import Found, Prose
from rules.core.dice import with_a_d
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.tables import TableDice
from rules.core.text import fold, listed, quoted
from rules.parsing.table_dice import MODIFIER, parse_table_dice
from rules.tables.odds import reach

_DIE = r"[0-9]{0,2}d(?:[0-9]{1,7}|%)(?!\w)"
_DICE = re.compile(rf"(?<![\w+-]){_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,4}}(?!\w| per | for ))){{0,8}}|percentile")
_SUFFERED = re.compile(r"\b(?:loses?|takes?|gains?|suffers?|deals?|heals?|regains?) $")
_OF_SOMETHING = re.compile(
    r" (?:\w+ )?"
    r"(?:damage|hp|hit points?|points?|rounds?|turns?|minutes?|hours?|days?|weeks?|months?|feet|ft|gp|times|system)\b"
    r"(?! (?:table|chart|results?))"
)
_CHANGED_BY = re.compile(
    r" ?[-+*/×]|,? (?:\+|plus\b|minus\b)|,? \(?(?:and )?(?:add|subtract|drop|keep|twice|with (?:dis)?advantage)"
)
_LOOKED_UP_BY = {
    "damage": r"damage(?: taken| dealt)?|(?:hp|hit points) lost",
    "excess": r"excess(?: damage)?|overkill|negative (?:hp|hit points)",
}
_TO_ROLL = re.compile(r"\broll|\btable\b|\bchart\b", re.IGNORECASE)
_TERMS = re.compile(r"((?: ?[+-] ?[a-z]+(?: mod(?:ifier)?\b| bonus)?){1,4})(?:$|[.,:;)]| on | and )")
_LONGEST_TITLE = 60
_NEAREST_LINES = 40
_LONGEST_PARAGRAPH = 2_000


@dataclass(frozen=True)
class _Statement:
    dice: str
    changed_by: str  # the words after them, if those add or subtract anything

    @property
    def reach(self) -> tuple[int, int]:
        return reach(parse_table_dice(self.dice, None))


def dice_of(found: Found, game: Game) -> str | None:
    """Return the dice that a table states, like `2d6`, or None. An addition that we cannot know becomes a remark."""
    if found.formula:
        return str(parse_table_dice(re.sub(r"@abilities\.(\w+)\.mod\b", r"\1 mod", found.formula), game))
    for term, pattern in _LOOKED_UP_BY.items():
        if re.fullmatch(pattern, fold(found.above_the_rolls)):
            return term
    stated = next(iter(_statements(found.above_the_rolls, is_an_order=True)), None) or _stated_above(found)
    if stated is None:
        return None
    terms = _TERMS.match(stated.changed_by.replace("your ", "").replace(" plus ", " + ").replace(" minus ", " - "))
    if terms and _can_be_rolled(stated.dice + terms[1], game):
        _require_a_plain_meaning(parse_table_dice(stated.dice + terms[1], game), game)
        return stated.dice + terms[1]
    if stated.changed_by:
        found.remarks.append(
            f"The file changes the roll by {quoted(stated.changed_by.strip(', '))}, which is left out. "
            f"Give a modifier as you roll, or add the table again with dice like {stated.dice} + excess."
        )
    return stated.dice


def _require_a_plain_meaning(dice: TableDice, game: Game) -> None:
    """Ask about `d20 + Constitution`, which in most such games means the modifier."""
    abilities = [each.name for each in game.abilities] if game.modifiers else []
    terms = tuple(
        (sign, name + MODIFIER if game.resolve_score(name) in abilities else name) for sign, name in dice.terms
    )
    if terms != dice.terms:
        raise Refusal(
            f"The table is rolled on {dice}. Is that the whole score, or its modifier? Add it again with "
            f"dice:{replace(dice, terms=terms)} for the modifier, or dice:{dice} for the score."
        )


def _stated_above(found: Found) -> _Statement | None:
    totals = [entry.totals for entry in found.entries]
    span = min(each.low for each in totals), max(each.high for each in totals)
    near = found.above[-_NEAREST_LINES:]
    titles = _stated_in([prose for prose in near if _is_a_title(prose)])
    stated = _stated_in([each for each in near if _is_a_title(each) or _TO_ROLL.search(each.text[:_LONGEST_PARAGRAPH])])
    exact = [each for each in (_stated_in(found.earlier) | stated).values() if each.reach == span]
    if len(titles) == 1:
        return stated[next(iter(titles))]
    if len(exact) == 1 or not stated:
        return exact[0] if len(exact) == 1 else None
    # Dice in passing that leave rows out of reach are more likely for something else.
    only, *others = stated.values()
    is_open = bool(only.changed_by) or any(each.or_more for each in totals)
    if not others and (is_open or only.reach[1] >= max(each.low for each in totals)):
        return only
    raise Refusal(
        f"The words above the table speak of {listed(stated, most=5)}, and its rows run from {span[0]} to {span[1]}. "
        "Give the dice option, to say what is rolled."
    )


def _is_a_title(prose: Prose) -> bool:
    return prose.is_heading or len(prose.text) <= _LONGEST_TITLE


def _stated_in(lines: list[Prose]) -> dict[str, _Statement]:
    stated: dict[str, _Statement] = {}
    for prose in lines:
        text = prose.text[:_LONGEST_PARAGRAPH]
        for each in _statements(text, is_an_order="roll " in text.lower()):
            if each.changed_by or each.dice not in stated:
                stated[each.dice] = each
    return stated


def _statements(text: str, *, is_an_order: bool) -> list[_Statement]:
    """Find the dice that a line speaks of rolling. In a mere title, such as `d20 - Wounds`, a dash is no minus."""
    folded = with_a_d(fold(text)).replace("**", "").replace("`", "").replace("two d", "2d").replace("three d", "3d")
    statements = []
    for found in _DICE.finditer(folded):
        rest = folded[found.end() : found.end() + _LONGEST_TITLE].strip("*")
        dice = found[0].replace("percentile", "d%")
        changes_it = _CHANGED_BY.match(rest) and (is_an_order or not rest.startswith(" - "))
        is_an_amount = (_OF_SOMETHING.match(rest) and not changes_it) or _SUFFERED.search(folded[: found.start()][-10:])
        if is_an_amount or not _can_be_rolled(dice, None):
            continue
        statements.append(_Statement(str(parse_table_dice(dice, None)), rest if changes_it else ""))
    return statements


def _can_be_rolled(dice: str, game: Game | None) -> bool:
    try:
        parse_table_dice(dice, game)
    except Refusal:
        return False
    return True
