"""HP is luck and footwork, and damage past it comes off the body: Strength, or the game's first ability."""

from dataclasses import replace

from rules.core.campaign import Campaign, Settings
from rules.core.changes import ScoreChange
from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.dice import Roller
from rules.core.effects import Effect
from rules.core.game import Game, Score
from rules.core.health import Harm, die
from rules.core.refusal import Refusal
from rules.core.time import HOUR, spoken_deadline
from rules.dying.rule import Attempt, Damaged, NoProgress, Rule, Verdict

DAYS_OF_REST = 7
DIES_IN = HOUR


class Overflow(Rule[NoProgress]):
    name = "overflow"
    summary = "further damage comes off Strength or the first score, with a save to fight on"
    Progress = NoProgress
    roll_kind = None
    roll_label = "Save"
    needs_hp = "the damage past 0 HP comes off a score, and only the HP tells how much that is"

    def lacks(self, game: Game) -> list[str]:
        return [] if game.abilities and _body(game).default > 0 else ["Strength, or a first score that starts above 0"]

    def body_score(self, game: Game) -> Score:
        return _body(game)

    def drop(self, character: Character, harm: Harm, settings: Settings) -> Damaged:
        excess = character.last_blow.excess if character.last_blow else 0
        if not excess:
            return Damaged(character)
        body = _body(character.game)
        note_defaults(character, harm.roller, body.name)
        halvings = sum(change.halves for _, change in character.changes.get(body.name, ()))
        loss = ScoreChange(body.name, -min(excess, character.score(body.name)) << halvings)  # so that all of it shows
        wound = Effect(
            label="Deep wound",
            changes=(loss,),
            since=harm.at,
            until="days of rest",
            rest_days=DAYS_OF_REST,
            cause=harm.cause,
        )
        hurt = character.with_effect(wound) if loss.amount < 0 else character
        left = hurt.score(body.name)
        down = super().drop(hurt, harm, settings).character
        if left <= max(0, body.lowest):
            return Damaged(die(down, harm.at, f"no {body.title} left"))
        d20 = harm.roller.die(20, f"{body.title} save")
        fights_on = d20.face == 1 or d20.face <= min(left, 19)
        return Damaged(hurt if fights_on else down, (f"{body.title} save: {d20}, needing {left} or less",))

    def next_event(self, character: Character) -> tuple[int, str] | None:
        return character.fallen.at + DIES_IN, "dies, unless bandaged or healed"

    def time_is_up(self, character: Character) -> Character:
        return die(character, character.fallen.at + DIES_IN, "left untended")

    def bandage(self, character: Character, now: int, roller: Roller) -> Character:
        return replace(character, state="alive", downfall=None)

    def why_not_rolled(self, character: Character, now: int) -> Refusal:
        no_roll = Refusal(f"There is no roll for {character.name}: the save came with the blow.", self.remedy)
        return super().why_not_rolled(character, now) or no_roll

    def roll(self, character: Character, attempt: Attempt, campaign: Campaign, roller: Roller) -> Verdict:
        """Make the save of a stranger, since a character's own comes with the blow."""
        d20, title = roller.die(20, "save"), _body(character.game).title
        headline = {1: "fights on", 20: "is down"}.get(d20.face, f"fights on with a {title} of {d20.face} or more")
        return Verdict(character, headline, [f"{title} save: {d20}"])

    def prospects(self, character: Character, now: int) -> str:
        left = spoken_deadline(character.fallen.at + DIES_IN - now, character.game.round)
        return f"Dead in {left}, unless bandaged or healed."


def _body(game: Game) -> Score:
    return game.scores.get("strength") or game.abilities[0]
