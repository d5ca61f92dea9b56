import re
from dataclasses import replace
from random import Random

import pytest

from bot.replies.words import characters
from bot.store import Store
from rules.core.foes import hide_foes
from rules.games import GAMES
from tests.walk import ANN, ANSWERS, BOB, GM, NAMES, WAYS_TO_PLAY, Anyone, random_command, walk

FOE = "Zzyzx"
ABOUT_THE_FOE = [
    ("damage", {"amount": "1d4"}),
    ("bleed", {}),
    ("injury roll", {"table": "survival"}),
    ("injury add", {"label": "Hexed", "until": "1h"}),
    ("heal", {"amount": "full"}),
    ("revive", {"form": "living"}),
    ("character show", {"share": True}),
]


# Each game under its own rule, and every rule in two games that differ most. `python -m tests.walk` has every pair.
WALKED = [
    (ruleset, rule) for ruleset, rule in WAYS_TO_PLAY if rule == GAMES[ruleset].at_zero or ruleset in ("dcc", "other")
]


@pytest.mark.parametrize(("ruleset", "rule"), WALKED)
async def test_nothing_fails_and_everything_loads_and_restores(database, ruleset, rule):
    assert len(await walk(database, ruleset, rule, steps=250)) > 20


@pytest.mark.parametrize(
    ("ruleset", "rule"),
    [
        ("dcc", "body_check"),
        ("dcc", "bleed_out"),
        ("5e", "death_saves"),
        ("shadowdark", "timer"),
        ("powerquest", "death"),
        ("other", "table"),
    ],
)
async def test_with_hp_kept_elsewhere_none_is_shown(database, ruleset, rule):
    assert len(await walk(database, ruleset, rule, steps=200, track_hp=False)) > 20


def as_shown(reply):
    lines = [re.sub("\x05[0-9]+\x05", "", line) for line in reply.lines]  # real times
    return reply.title, lines, [spec.label for spec in reply.buttons], reply.gm_part, reply.pings


async def a_turn_of_a_fight(frontend, chance, has_foe):
    """A blow on both sides, or End fight. It may be undone, and then a player reads the history."""
    who, before = chance.choice([*NAMES, "party"]), hide_foes(await frontend.campaign())
    command, options = chance.choice(
        [("damage", {"amount": "1d8"}), ("heal", {"amount": "1d4"}), ("fall", {"feet": 20})]
    )
    if chance.random() < 0.3:
        replies = [await frontend.click(GM, (await frontend.run(GM, "party", board=True)).buttons[1])]
    else:
        replies = [await frontend.run(GM, command, character=f"{who}, {FOE}" if has_foe else who, **options)]
    undoes = chance.random() < 0.4
    if replies[0].private:  # it touched nobody whom players know
        return []
    after = hide_foes(await frontend.campaign())
    if undoes and (after.characters, after.clock) != (before.characters, before.clock):
        replies.append(await frontend.run(GM, "undo"))
    listing = await frontend.run(ANN, "history")
    replies += [listing, await frontend.click(ANN, next(spec for spec in listing.buttons if spec.in_menu))]
    return [as_shown(replace(reply, gm_part=None)) for reply in replies if reply is listing or reply.tone != "refusal"]


async def seen_with_and_without_a_foe(database, ruleset, rule, has_foe):
    """All that players see of the same evening. A GM undoes only at once, or it would take back the foe's turns."""
    chance, foes_turns, buttons, seen = Random(ruleset), Random(1), [], []
    async with Store.open(database) as store:
        frontend = Anyone(store)
        await frontend.begin(ruleset, rule)
        for step in range(300):
            if has_foe:
                await frontend.run(GM, "character create", name=FOE, hp=12, role="foe")  # if End fight has deleted it
                path, options = foes_turns.choice(ABOUT_THE_FOE)
                assert (await frontend.run(GM, path, character=FOE, **options)).private
            frontend.chance.seed(step)
            caller = chance.choice([GM, ANN, ANN, BOB])
            if chance.random() < 0.15:
                seen += await a_turn_of_a_fight(frontend, chance, has_foe)
                continue
            if buttons and chance.random() < 0.3:
                reply = await frontend.click(caller, chance.choice(buttons), chance.choice(ANSWERS))
            else:
                path, options = random_command(
                    chance,
                    frontend.commands,
                    ("undo" if caller == GM else "", "forgetme", "campaign gm", "campaign delete", "campaign link"),
                )
                options.pop("role", None)
                options.pop("open_foes", None)
                if options.get("character") == "foes, Ada":  # a foe that went first would take her seeded dice
                    options["character"] = "Ada, foes"
                if caller != GM and chance.random() < 0.2 and "character" in options:
                    options["character"] = chance.choice([FOE, FOE[:2], "Zzyzy", f"{NAMES[0]}, {FOE}"])
                reply = await frontend.run(caller, path, **options)
            if caller == GM:
                reply.gm_part = None
            if caller != GM or not reply.private:
                seen.append(as_shown(reply))
                buttons = [spec for spec in reply.buttons if spec.custom_id.verb != "undo"][:4] or buttons
    return seen


@pytest.mark.parametrize(
    ("ruleset", "rule"), [(name, GAMES[name].at_zero) for name in ("dcc", "powerquest", "5e", "shadowdark", "cairn")]
)
async def test_players_see_the_same_whether_or_not_there_is_a_foe(tmp_path, ruleset, rule):
    haunted = await seen_with_and_without_a_foe(tmp_path / "haunted.db", ruleset, rule, has_foe=True)
    assert haunted == await seen_with_and_without_a_foe(tmp_path / "quiet.db", ruleset, rule, has_foe=False)
    assert any(characters.bar(9, 9) in str(shown) for shown in haunted)
