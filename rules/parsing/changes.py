"""What an effect does, as people write it: `strength -2, attacks -1, poisoned, cannot run`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.core import limits
from rules.core.changes import (
    Advantage,
    AttackOnFoe,
    Change,
    Condition,
    Defense,
    DiceSteps,
    RollChange,
    ScoreChange,
    Words,
)
from rules.core.effects import ATTACK, DEAD, LOST, MAX_HP
from rules.core.formula import Formula
from rules.core.game import Game, spelling
from rules.core.names import as_name, foe_key
from rules.core.refusal import Refusal
from rules.core.rolls import ATTACKS, COMMON_ROLLS
from rules.core.text import bounded, fold, listed, plain_punctuation, quoted
from rules.games import DEFAULT_GAME, score_named
from rules.parsing.change_lists import ADVANTAGE, CANNOT, HALVING, condition_named, split_changes
from rules.parsing.defenses import names_a_defense, parse_defenses
from rules.parsing.formulas import parse_formula, read_untyped
from rules.parsing.roll_names import is_a_roll_of_any_game, roll_named

# In a table, `attack` is against whoever dealt the wound, and a roll that the game lacks is kept as words.
Source = Literal["command", "table"]

_WORDS = r"[^\W\d_](?:(?<=\bd)20(?= )|[^\W\d]|[ .']|-(?=[^\W\d]{2}))*?"
_NAME_FIRST = re.compile(rf"(?P<name>{_WORDS})[ :]*(?P<amount>[+-] ?d?[0-9%(].*)")
_AMOUNT_FIRST = re.compile(
    rf"""
    (?P<amount> [+-] .* [0-9%)] (?:d\b)? ) \s?     # -2, or -1d
    (?: (?:penalty|bonus) \s )? (?: (?:to|on) \s )?   # penalty to
    (?P<name> {_WORDS} )                           # all attacks
    """,
    re.VERBOSE,
)
_STEPS = re.compile(r"(?P<sign>[+-]) ?(?P<steps>[0-9]{1,4}) ?d")
_AGAINST = re.compile(r"(?P<change>.+?) (?:against|versus|vs\.?) (?P<foe>.+)", re.IGNORECASE)
_MAX_HP = ("maxhp", "maximumhp", "hpmax", "maxhitpoints")
_EXAMPLES = "agility -2, speed half, attacks -2, disadvantage on saves, cannot run or resist fire"


@dataclass(frozen=True)
class WrittenChange:
    """A change before its dice are rolled."""

    change: Change
    amount: Formula | None = None  # to roll for it
    foe: str | None = None  # whom it names


def score_meant(word: str, game: Game) -> str | None:
    """Return the score that a word names, of this game or another, or None if no game has it."""
    if spelling(word) in _MAX_HP:
        return MAX_HP
    known = score_named(word, game)
    return known.name if known else None


def parse_changes(text: str, game: Game | None, source: Source = "command") -> tuple[WrittenChange, ...]:
    """Read changes within the limits. With a game, their words must mean something in it."""
    if len(text) > limits.LABEL:
        raise Refusal(f"A change can have at most {limits.LABEL} characters. Write it like agility -2, poisoned.")
    changes = read_changes(text, game or DEFAULT_GAME, source)
    limits.within("The number of changes in one effect", len(changes), 1, limits.CHANGES_AN_EFFECT)
    for written in changes:
        if written.amount is not None:
            parse_formula(str(written.amount))
            for extreme in (written.amount.lowest, written.amount.highest):
                limits.within("A change to a score", extreme, -limits.SCORE, limits.SCORE)
        if game:
            _require_known(written.change, game)
    if len({foe_key(written.foe) for written in changes if written.foe}) > 1:
        raise Refusal("One effect is against one foe. Add another effect for each other foe.")
    return changes


@lru_cache(maxsize=1024)
def read_changes(text: str, game: Game, source: Source = "command") -> tuple[WrittenChange, ...]:
    """Read changes with no limits, for what was once accepted and saved."""
    return tuple(written for piece in split_changes(text, game) for written in _read_piece(piece, game, source))


def has_condition(text: str | None, condition: str) -> bool:
    return any(written.change == Condition(condition) for written in read_changes(text or "", DEFAULT_GAME, "table"))


def has_own_words(text: str) -> bool:
    """Say whether a list of changes holds a name or other words whose capitals matter."""
    changes = read_changes(text, DEFAULT_GAME, "table")
    return any(written.foe or isinstance(written.change, Advantage | Words) for written in changes)


def require_a_part_to_lose(change: str | None, part: str | None) -> None:
    if not part and has_condition(change, LOST):
        raise Refusal("The change lost needs a part. Give one, like left hand.")


def _read_piece(piece: str, game: Game, source: Source) -> list[WrittenChange]:
    folded = fold(piece)
    if advantage := ADVANTAGE.fullmatch(piece):
        on = roll_named(advantage["on"], game) or _own_words(advantage["on"])
        return [WrittenChange(Advantage(on, is_disadvantage=bool(advantage["dis"])))]
    if cannot := CANNOT.fullmatch(piece):
        return [WrittenChange(Words(_own_words(f"cannot {cannot['what']}")))]
    if against := _AGAINST.fullmatch(plain_punctuation(piece)):
        return [_against_a_foe(against, game)]
    if names_a_defense(folded):
        return [WrittenChange(Defense(each)) for each in parse_defenses(folded)]
    if HALVING.search(folded):
        word = HALVING.sub("", folded).strip(" :")
        return [WrittenChange(ScoreChange(score_meant(word, game) or word, halves=True))]
    if found := _NAME_FIRST.fullmatch(folded) or _AMOUNT_FIRST.fullmatch(folded):
        return [_with_an_amount(found["name"], found["amount"], game, source)]
    return [WrittenChange(Condition(condition_named(folded)))]


def _own_words(text: str) -> str:
    if re.search(r"[.!?] ", text):
        raise Refusal(f"{quoted(text)} is more than one sentence. Keep a change short, like cannot run.")
    return bounded("The words of a change", text, limits.NAME)


def _against_a_foe(against: re.Match[str], game: Game) -> WrittenChange:
    folded = fold(against["change"])
    found = _NAME_FIRST.fullmatch(folded) or _AMOUNT_FIRST.fullmatch(folded)
    if not found or roll_named(found["name"], game) != ATTACKS or _STEPS.fullmatch(found["amount"]):
        raise Refusal(
            f"I cannot read {quoted(against[0])}. Only an attack is against a foe, like attack +1 against Gorlok."
        )
    return WrittenChange(AttackOnFoe(0), read_untyped(found["amount"]), as_name(against["foe"]))


def _with_an_amount(name: str, amount: str, game: Game, source: Source) -> WrittenChange:
    """Read `strength -2` or `attacks -1d`. The game's own score comes first, then its roll, then another's score."""
    steps = _STEPS.fullmatch(amount)
    roll = roll_named(name, game)
    if steps:
        if source == "table" and not (roll and game.dice_chain) and is_a_roll_of_any_game(name, game):
            return WrittenChange(Words(f"{name} {amount}"))
        return WrittenChange(DiceSteps(roll or name, int(steps["sign"] + steps["steps"])))
    dice = read_untyped(amount)
    if spelling(name) in game.spellings:
        return WrittenChange(ScoreChange(game.spellings[spelling(name)].name), dice)
    if source == "table" and name == ATTACK:
        return WrittenChange(AttackOnFoe(0), dice)
    if roll:
        return WrittenChange(RollChange(roll), dice)
    if score := score_meant(name, game):
        return WrittenChange(ScoreChange(score), dice)
    if source == "table" and is_a_roll_of_any_game(name, game):
        return WrittenChange(Words(f"{name} {amount}"))
    return WrittenChange(ScoreChange(name), dice)


def _require_known(change: Change, game: Game) -> None:
    match change:
        case ScoreChange() if not score_meant(change.score, game):
            if change.halves and roll_named(change.score, game):
                raise Refusal(
                    f"There is no base {change.score} to halve. Give a signed amount, like {change.score} -2."
                )
            raise Refusal(f"{quoted(change.score)} is not a score or a roll of this game. Use {_names_in(game)}.")
        case DiceSteps() if not game.dice_chain:
            raise Refusal("This game has no dice chain. Write it like attacks -2, or disadvantage on attacks.")
        case DiceSteps() if change.roll not in game.every_roll:
            raise Refusal(f"{quoted(change.roll)} is not a roll. Steps on the dice chain are like attacks -1d.")
        case DiceSteps():
            limits.within("A number of steps", abs(change.amount), 1, len(game.dice_chain))
        case Condition() if change.name not in (*game.every_condition, DEAD):
            conditions = listed([*game.every_condition, DEAD], "or").replace("_", " ")
            raise Refusal(
                f"{quoted(change.name.replace('_', ' '))} is not a change. Write one like {_EXAMPLES}, "
                f"or one of {conditions}."
            )


def _names_in(game: Game) -> str:
    of_an_ability = [f"{ability.name} {kind}" for kind in game.ability_rolls for ability in game.abilities[:1]]
    names = dict.fromkeys([*game.scores, "max hp", *COMMON_ROLLS, *game.rolls, *of_an_ability])
    return f"{listed(names, 'or').replace('_', ' ')}, like attacks -2"
