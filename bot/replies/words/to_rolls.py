"""The one line that says what to add to a roll."""

from bot.replies import markup
from rules.core.character import Character, Shift
from rules.core.game import Game
from rules.core.rolls import AC, ATTACKS, CHECKS, DAMAGE, SAVES
from rules.core.text import capitalised, listed
from rules.core.to_rolls import Difference, Named, to_rolls
from rules.games import title


def to_your_rolls(character: Character) -> list[str]:
    """Give `To your rolls: Melee -7 · Missile -4`, and a line for each thing that they cannot do."""
    if character.state == "dead" or not (character.effects or character.track_levels):
        return []
    facts, game = to_rolls(character), character.game
    said = [f"{capitalised(_name(named, game))} {_amount(each)}" for named, each in facts.differences.items()]
    overlaps = any({ATTACKS, CHECKS, SAVES, DAMAGE} & {*game.rolls_over(named.roll)} for named in facts.differences)
    for ability, amount in facts.by_ability.items():
        is_partly_said = any(
            game.rolls[name].ability == ability for name in game.rolls if Named(name) in facts.differences
        )
        rolls = f"{'Other ' if is_partly_said else ''}{title(ability, game)} rolls"
        said.append(f"{rolls} {amount:+}{' on top' if overlaps else ''}")
    if facts.by_score:
        scores = listed(f"{title(name, game)} {shifted(shift)}" for name, shift in facts.by_score.items())
        said.append(
            f"{'Also w' if said else 'W'}hatever {scores} {'does' if len(facts.by_score) == 1 else 'do'} on your sheet"
        )
    for kind, held in (("Disadvantage", facts.disadvantage), ("Advantage", facts.advantage)):
        if held:
            said.append(f"{kind} on {_listed([_name(named, game) for named in held])}")
    line = [f"{markup.bold('To your rolls:')} {' · '.join(said)}"] if said else []
    return line + [capitalised(words) for words in facts.words]


def shifted(shift: Shift) -> str:
    """Write a change to a number that we were not given: `-4`, `halved`, or `-4, halved`."""
    amount = [f"{shift.amount:+}"] if shift.amount else []
    halved = ["halved"] * shift.halvings + ["no longer halved"] * (shift.halvings < 0)
    return ", ".join(amount + halved)


def roll_name(roll: str, game: Game) -> str:
    """Write a roll as it stands inside a sentence: `attacks`, `AC`, `Fort` or `Strength checks`."""
    if roll == AC:
        return title(roll)
    facts = game.every_roll.get(roll)
    is_a_named_save = roll in game.rolls and facts and facts.part_of == SAVES
    is_of_an_ability = facts and roll.rpartition(" ")[0] in game.scores
    return capitalised(roll) if is_a_named_save or is_of_an_ability else roll


def _name(named: Named, game: Game) -> str:
    name = roll_name(named.roll, game)
    but = f" (not {listed((roll_name(each, game) for each in named.but), 'or')})" if named.but else ""
    return f"other {name}{but}" if named.others else f"{name}{but}"


def _listed(names: list[str]) -> str:
    has_a_list_inside = any("," in name or " and " in name for name in names)
    reads_as_one_ability = names[-1] == SAVES and any(name.endswith(f" {CHECKS}") for name in names)
    return "; on ".join(names) if has_a_list_inside or reads_as_one_ability else listed(names)


def _amount(difference: Difference) -> str:
    pieces = []
    if difference.steps:
        pieces.append(f"{difference.steps:+}d" + (f" (d{difference.die})" if difference.die else ""))
    if difference.amount:
        pieces.append(f"{difference.amount:+}")
    return " and ".join(pieces)
