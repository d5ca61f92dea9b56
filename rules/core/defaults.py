"""Where a rule needs a score that nobody gave, it counts as its default, and the reply says so."""

from rules.core.character import Character
from rules.core.dice import Roller


def note_defaults(character: Character, roller: Roller, *needed: str | None) -> None:
    """Record, beside a command's dice, each of these scores that a rule has had to take at its default."""
    game = character.game
    for name in filter(None, map(game.resolve_score, filter(None, needed))):
        if not character.is_given(name):
            score = game.scores[name]
            roller.defaults.setdefault((score.title, score.default), {})[character.name] = None
