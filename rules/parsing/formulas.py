"""The grammar of dice in amounts, durations and changes, which is what players type into other dice bots."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from lark import Lark, LarkError, Token, Transformer, v_args

from rules.core import limits
from rules.core.defenses import DAMAGE_TYPES
from rules.core.dice import with_a_d
from rules.core.formula import Brackets, Dice, Expression, Formula, Operation, Part, bounds, dice_in
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import clean, fold, quoted
from rules.games import score_named
from rules.parsing.defenses import parse_type_of_a_blow

_GRAMMAR = r"""
start:    ((SIGN | AND) term)+
term:     product (WORD+ | "[" WORD+ "]")?
?sum:     product | sum SIGN product     -> operation
?product: atom    | product TIMES atom   -> operation
?atom:    NUMBER                         -> number
        | DICE                           -> dice
        | SIGN atom                      -> signed
        | "(" sum ")"                    -> brackets

DICE.2:   /([0-9]+ ?)?d ?([0-9]+|%)([kd][hl][0-9]*)?/
TIMES.2:  /[*×\/]|x(?![a-z])/
NUMBER:   /[0-9]+/
SIGN:     /[+-]/
AND:      "&"
WORD:     /[^\W\d]+/
%ignore " "
"""
_DICE = re.compile(r"([0-9]*) ?d ?([0-9]+|%)(?:([kd])([hl])([0-9]*))?")
_AND = re.compile(r"(?<=[a-z\]]) ?(?:,| and | plus )")  # after a type
_FILLERS = ("damage", "dmg")
_FILLER = re.compile(r"\[? ?\b(?:damage|dmg)\b(?: ?\])?(?![a-z ]*\])")
_TYPE_WORDS = re.compile(r"\[[^\]]*\]|[a-z]{3,}(?: [a-z]+)*")
Term = tuple[Expression, list[str]]  # with the words that follow it


@v_args(inline=True)
class _ToTree(Transformer[Token, list[Token | Term]]):
    def start(self, *signs_and_terms: Token | Term) -> list[Token | Term]:
        return list(signs_and_terms)

    def term(self, expression: Expression, *words: Token) -> Term:
        return expression, [str(word) for word in words if word not in _FILLERS]

    def operation(self, left: Expression, sign: Token, right: Expression) -> Expression:
        return Operation(left, "*" if sign in "x×" else str(sign), right)

    def signed(self, sign: Token, inner: Expression) -> Expression:
        return inner if sign == "+" else Operation(None, "-", inner)

    def brackets(self, inner: Expression) -> Expression:
        return Brackets(inner)

    def number(self, digits: Token) -> Expression:
        return int(digits)

    def dice(self, text: Token) -> Expression:
        count, sides, keep_or_drop, end, how_many = _DICE.findall(text)[0]
        dice = Dice(int(count or 1), 100 if sides == "%" else int(sides))
        if keep_or_drop == "d":
            return replace(dice, keeps=dice.count - int(how_many or 1), keeps_lowest=end == "h")
        return replace(dice, keeps=int(how_many or 1), keeps_lowest=end == "l") if keep_or_drop else dice


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


@lru_cache(maxsize=256)
def split_comment(text: str) -> tuple[str, str]:
    """Split `1d6 # from the trap` into the amount and its comment."""
    if len(text) > limits.AMOUNT_TEXT:
        raise Refusal(f"An amount can have at most {limits.AMOUNT_TEXT} characters. Write a shorter one.")
    amount, _, comment = text.partition("#")
    return amount.strip(), clean(comment)


@lru_cache(maxsize=256)
def parse_formula(text: str, most: int = limits.NUMBER, game: Game | None = None) -> Formula:
    """Read an amount that has no comment, within the limits. With a game, its abilities may stand for a type."""
    formula = read_formula(text, game)
    every_group = [dice for part in formula.parts for dice in dice_in(part.expression)]
    for dice in every_group:
        limits.within("The sides of a die", dice.sides, 1, limits.SIDES)
        limits.within("The number of dice", dice.count, 1, limits.DICE)
        limits.within("The number of dice to keep", dice.count if dice.keeps is None else dice.keeps, 1, dice.count)
    limits.within("The number of dice", sum(dice.count for dice in every_group), 0, limits.DICE)
    extremes = [bounds(part.expression) for part in formula.parts]
    for extreme in (sum(min(0, low) for low, _ in extremes), sum(max(0, high) for _, high in extremes)):
        limits.within("An amount", extreme, -most, most)
    return formula


def parse_untyped(text: str) -> Formula:
    """Read a number or dice that can have no type of damage, within the limits."""
    read_untyped(text)
    return parse_formula(text)


@lru_cache(maxsize=256)
def read_untyped(text: str) -> Formula:
    if any(words for _, _, words in _terms(text)):
        raise Refusal(f"{quoted(text)} is not an amount here. Give only a number or dice, like 2d4+2, with no type.")
    return read_formula(text)


@lru_cache(maxsize=256)
def read_formula(text: str, game: Game | None = None) -> Formula:
    """Read an amount with no limits, for what was once accepted and saved."""
    parts: list[Part] = []
    waiting: list[tuple[str, Expression]] = []  # terms with no type yet
    for sign, term, words in _terms(text):
        if parts and sign != "&" and not (waiting or words or dice_in(term)):  # a plain number joins the term before it
            parts[-1] = replace(parts[-1], expression=Operation(parts[-1].expression, sign, term))
            continue
        waiting.append((sign.replace("&", "+"), term))
        if words:  # a type covers the terms since the last type
            parts.append(Part(_joined(None, waiting), _ability_named(words, game) or parse_type_of_a_blow(words)))
            waiting = []
    if not parts:
        return Formula((Part(_joined(None, waiting)),))
    *first, last = parts  # terms after the last type take it
    return Formula((*first, replace(last, expression=_joined(last.expression, waiting))))


def _ability_named(words: list[str], game: Game | None) -> str | None:
    named = " ".join(words)
    score = score_named(named, game) if game and named not in DAMAGE_TYPES else None
    if not (game and score):
        return None
    own = game.resolve_score(score.name)
    return own if own and game.scores[own] in game.abilities else None


def dice_before_a_bracket(text: str) -> list[tuple[str, str, str]]:
    """Find each run like `1d6+5+2d6[fire]`. Give its terms before the last die, the rest, and the type."""
    found = []
    waiting: list[tuple[str, Expression]] = []
    is_in_brackets = iter("[" in each for each in _TYPE_WORDS.findall(_FILLER.sub("", _AND.sub("&", fold(text)))))
    for sign, term, words in _terms(text):
        waiting.append((sign.replace("&", "+"), term))
        if words:
            with_dice = [position for position, (_, each) in enumerate(waiting) if dice_in(each)]
            if next(is_in_brackets, False) and len(with_dice) > 1:
                earlier, rest = waiting[: with_dice[-1]], waiting[with_dice[-1] :]
                found.append((str(_joined(None, earlier)), str(_joined(None, rest)), " ".join(words)))
            waiting = []
    return found


def _terms(text: str) -> list[tuple[str, Expression, list[str]]]:
    """Split an amount into each term's sign, the term, and the words that follow it."""
    folded = _AND.sub("&", with_a_d(fold(text)))
    try:
        items = _ToTree().transform(_parser().parse(folded if folded.startswith(("+", "-")) else f"+{folded}"))
    except (LarkError, RecursionError):
        raise Refusal(
            f"{quoted(text)} is not an amount. Write a whole number or dice, like 7, 2d6+1 or (2d6+3)/2, "
            "and any type of damage after it, like 2d6 fire."
        ) from None
    signs = [str(item) for item in items if isinstance(item, Token)]
    terms = [item for item in items if not isinstance(item, Token)]
    return [(sign, *term) for sign, term in zip(signs, terms, strict=True)]


def _joined(so_far: Expression | None, terms: list[tuple[str, Expression]]) -> Expression:
    for sign, term in terms:
        so_far = term if so_far is None and sign == "+" else Operation(so_far, sign, term)
    assert so_far is not None
    return so_far
