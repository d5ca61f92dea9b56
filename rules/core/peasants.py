"""Rolling a level 0 character."""

from rules.core.character import Character
from rules.core.dice import Amount, Roller
from rules.core.game import Game, Peasant


def roll_peasant(game: Game, recipe: Peasant, roller: Roller) -> Character:
    """Roll each ability in the sheet's order, and then HP. They have no name yet."""
    base = game.default_scores()
    for ability in game.abilities:
        base[ability.name] = roller.roll(Amount.dice(recipe.dice, recipe.sides), ability.title).total
    bonus = game.modifier(base[game.hardiness]) if game.hardiness else 0
    hp = max(1, roller.die(recipe.hit_die, "HP").face + bonus)
    return Character(
        game=game,
        name="",
        hp=hp,
        max_hp=hp,
        base=base,
        not_given=game.not_among([each.name for each in game.abilities]),
    )
