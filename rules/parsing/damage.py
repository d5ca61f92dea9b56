"""An amount of damage, as a game reads it."""

from dataclasses import replace

from rules.core.formula import Dice, Expression, Formula, Highest, Operation
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.parsing.formulas import parse_formula


def parse_damage(text: str, game: Game) -> Formula:
    """Read a blow's amount, in which an ability may stand for a type: `1d4 stamina`."""
    formula = parse_formula(text, game=game)
    require_one_reading(formula, game)
    return as_damage(formula, game)


def as_damage(formula: Formula, game: Game) -> Formula:
    """Keep only the highest of `d8+d8`, in a game that does."""
    dice = _joined_dice(formula, game)
    if not dice or any(each.count > 1 for each in dice):
        return formula
    return Formula((replace(formula.parts[0], expression=Highest(tuple(dice))),))


def require_one_reading(formula: Formula, game: Game) -> None:
    dice = _joined_dice(formula, game)
    if any(each.count > 1 for each in dice):
        summed = formula.parts[0].expression
        apart = "+".join(f"d{each.sides}" for each in dice for _ in range(min(each.count, 10)))
        raise Refusal(f"Here a plus between dice keeps the highest. Write {apart} for that, or ({summed}) for the sum.")


def _joined_dice(formula: Formula, game: Game) -> list[Dice]:
    """List the dice of an amount that is several joined by a plus and nothing else, where that keeps the highest."""
    if not game.plus_keeps_highest or len(formula.parts) > 1:
        return []
    terms = _terms_of(formula.parts[0].expression)
    dice = [each for each in terms if isinstance(each, Dice) and each.keeps is None]
    return dice if len(dice) == len(terms) > 1 else []


def _terms_of(expression: Expression) -> list[Expression]:
    if isinstance(expression, Operation) and expression.sign == "+" and expression.left is not None:
        return [*_terms_of(expression.left), *_terms_of(expression.right)]
    return [expression]
