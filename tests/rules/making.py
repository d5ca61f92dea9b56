from dataclasses import replace
from random import Random

from rules.core.campaign import Campaign, Settings
from rules.core.changes import ScoreChange
from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.effects import Effect, giving
from rules.core.health import Harm
from rules.core.refusal import raise_if
from rules.dying import rule_of
from rules.dying.rule import Attempt
from rules.games import GAMES
from rules.harm import clock
from rules.harm.hit_points import lose_hp
from rules.parsing.amounts import parse_faces
from rules.parsing.durations import Step
from rules.tables.catalog import built_in
from rules.tables.injuries import suffer
from rules.tables.rolling import roll_table

BLOW = Harm(0, "a blow", Roller(Random(0)))
DCC = GAMES["dcc"]


def hero(hp=8, ruleset="dcc", class_name=None, level=0, **scores):
    game = GAMES[ruleset]
    base = game.default_scores() | scores
    return Character(id=1, game=game, name="Hero", class_name=class_name, level=level, hp=hp, max_hp=hp, base=base)


def champion(hp=40, **scores):
    return hero(hp, "powerquest", **scores)


def settings_of(character, **settings):
    return replace(Settings.of(character.game), **settings)


def hurt(character, points, harm=BLOW, **settings):
    return lose_hp(character, points, harm, settings_of(character, **settings)).character


def at(character, hp, when=0, **settings):
    return hurt(character, character.hp - hp, replace(BLOW, at=when), **settings)


def wound(until="healed", then=None, condition=None, **to_a_score):
    changes = (ScoreChange(**to_a_score),) if to_a_score else ()
    return Effect(label="Wound", until=until, then=then, changes=giving(condition) if condition else changes)


def dice(faces="", seed=0):
    roller = Roller(Random(seed))
    roller.enter(parse_faces(str(faces)))
    return roller


def blow(faces=""):
    return replace(BLOW, roller=dice(faces))


def survival(roller, harm=BLOW):
    return roll_table(built_in("survival"), replace(harm, roller=roller), DCC)


def injured(character, faces, harm=BLOW):
    """After one roll on the survival table, which must use exactly these dice."""
    roller = dice(faces)
    character, _ = suffer(character, survival(roller, harm))
    assert not roller.unused and all(die.entered for die in roller.log)
    return character


def party(*characters):
    return replace(Campaign.of(characters[0].game), id=1).with_newcomers(*characters)


def later(character, *steps, faces=""):
    """After each step: seconds, or a Step."""
    campaign, roller = party(character), dice(faces)
    for step in steps:
        campaign, _ = clock.advance(campaign, step if isinstance(step, Step) else Step(step), roller)
    return campaign.characters[1]


def rolled(body, faces, campaign=None, **attempt):
    """After the roll that their rule calls for."""
    rule, asked = rule_of(body), Attempt(**attempt)
    raise_if(rule.why_not_rolled(body, 10**6))
    return rule.roll(rule.reach(body, asked), asked, campaign or party(body), dice(faces)).character
