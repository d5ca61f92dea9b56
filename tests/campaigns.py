"""Campaigns that real rules have been played on, for property tests."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from bot.files.tables import Choices, read_table
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.dice import Roller
from rules.core.editing import with_role
from rules.core.health import Harm
from rules.core.objects import Breakable
from rules.core.refusal import Refusal, raise_if
from rules.core.text import clean, key
from rules.dying import RULES, rule_of
from rules.dying.rule import Attempt
from rules.dying.searching import SearchedFor
from rules.games import GAMES, game_of
from rules.harm import bleeding, clock, hit_points, hits, revival, shock
from rules.harm.settling import settle
from rules.parsing.changes import read_changes
from rules.parsing.durations import Step
from rules.parsing.formulas import parse_formula
from rules.tables.effects import afflict, roll_effect
from rules.tables.injuries import suffer
from tests.rules.making import survival
from tests.samples import COLUMN_TABLE

NAMES = st.text(min_size=1, max_size=12).map(clean).filter(lambda name: key(name) not in ("", "party"))


def _hit(c, campaign, harm, dice):
    return hits.strike(c, {None: dice.die(25).face}, hits.Aim(area="roll"), harm, campaign.settings).character


def _roll(c, campaign, harm, dice):
    attempt = Attempt(dc=14, modifier=1, secret=dice.die(2).face == 1)
    rule = rule_of(c)
    raise_if(rule.why_not_rolled(c, harm.at))
    return rule.roll(rule.reach(c, attempt) if isinstance(rule, SearchedFor) else c, attempt, campaign, dice).character


HEX = "str -2, max hp -1, poisoned, attacks -1, disadvantage on saves, cannot lie"
HAPPENINGS = [
    _hit,
    _hit,
    _roll,
    lambda c, _, harm, dice: suffer(c, survival(dice, harm))[0],
    lambda c, _, harm, dice: afflict(c, roll_effect("Hex", read_changes(HEX, c.game), "daily", harm, c.game)),
    lambda c, _, harm, dice: bleeding.start_bleeding(c, parse_formula("1d2"), harm.at),
    lambda c, _, harm, dice: bleeding.bandage(c, harm.at, dice),
    lambda c, _, harm, dice: shock.roll_shock(c, "mental", 0, harm.at, dice).character,
    lambda c, _, harm, dice: revival.rise(c, "undead", 30, harm.at, dice)[0],
    lambda c, _, harm, dice: revival.choose_path(c, "wander"),
    lambda c, _, harm, dice: hit_points.heal(c, 2, harm.at),
    lambda c, _, harm, dice: hit_points.with_temp_hp(c, 2),
    lambda c, _, harm, dice: with_role(c, ("hero", "hireling", "away")[dice.die(3).face - 1], harm.at),
]


@st.composite
def played(draw):
    game = game_of(draw(st.sampled_from(list(GAMES))), ["Strength", "Nerve", "Will"])
    rules = [name for name, rule in RULES.items() if not rule.lacks(game)]
    chance = Random(draw(st.integers(0, 10**6)))
    names, foe, dice = draw(st.lists(NAMES, min_size=1, max_size=4, unique_by=key)), draw(NAMES), Roller(chance)
    sheet = {"game": game, "player": "7", "class_name": "thief", "level": 2, "hp": 20, "max_hp": 20}
    blank = Campaign.of(game).with_newcomers(*(Character(name=n, base=game.default_scores(), **sheet) for n in names))
    campaign = replace(
        blank,
        id=1,
        name=foe,
        settings=replace(blank.settings, at_zero=chance.choice(rules), dc=12, strict=True, injury_table="Bruises"),
        tables={"Bruises": read_table(COLUMN_TABLE, game, Choices("2d3", "never"))[0]},
        objects={foe: Breakable(name=foe, hp=2, max_hp=6)},
    )
    for _ in range(30):
        campaign, _ = clock.advance(campaign, Step(chance.randint(1, 400), chance.random() < 0.5), dice)
        character = chance.choice(list(campaign.characters.values()))
        with suppress(Refusal):
            changed = chance.choice(HAPPENINGS)(character, campaign, Harm(campaign.clock, foe, dice, foe), dice)
            campaign = campaign.with_characters(settle(character, changed, campaign).character)
    return campaign
