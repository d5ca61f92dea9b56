"""Every command and button, tried by a stranger, by the character's player and by a GM."""

import pytest

from bot.cogs.catalog import COGS
from bot.engine.context import Caller, Channel, Person
from bot.frontend.base import commands_of
from rules.games import GAMES
from tests.samples import PLAIN_TABLE, ZERO_LEVEL
from tests.walk import ANN, BOB, GM, HERE, Anyone

STRANGER = Caller("9", "stranger")
ANYONE, PLAYER, ONLY_GM = {STRANGER, ANN, GM}, {ANN, GM}, {GM}
ADA = {"character": "Ada"}

HURT = ("damage", {**ADA, "amount": "2", "location": "left arm"})
DROP = ("damage", {**ADA, "amount": "9"})
OPEN_CHECK = [DROP, ("checkbody", {"rolls": "9"})]
SLAY = ("damage", {**ADA, "amount": "lethal"})
WOUND = ("injury add", {**ADA, "label": "Cut"})
DOUBT = ("table add", {"name": "u", "file": "1 Gutted, and likely to die"})
FOE = ("character edit", {**ADA, "role": "foe"})
OPEN = ("campaign settings", {"open_foes": True})
ROUND = ("time", {"advance": "1 round"})
CARD = ("character show", {**ADA, "share": True})

# Who may, the game, what a GM does first, and the command.
COMMANDS = [
    (ANYONE, "dcc", [DROP], "checkbody", {}),
    (PLAYER, "dcc", [DROP], "checkbody", {"luck": 0}),
    *((ONLY_GM, "dcc", [DROP], "checkbody", {option: 1}) for option in ("dc", "modifier", "ask")),
    (PLAYER, "5e", [DROP], "deathsave", {"modifier": 1}),
    (PLAYER, "shadowdark", [("damage", {**ADA, "amount": "9", "rolls": "4"}), ROUND], "deathsave", {"advantage": True}),
    (ANYONE, "shadowdark", [DROP], "bandage", ADA),
    (ANYONE, "cairn", [("damage", {**ADA, "amount": "10", "rolls": "20"})], "bandage", ADA),
    (ONLY_GM, "cairn", [], "rest", {"short": True}),
    (ONLY_GM, "5e", [DROP], "deathsave", {"secret": True}),
    (PLAYER, "dcc", [], "injury roll", ADA),
    (ONLY_GM, "dcc", [], "injury roll", {**ADA, "modifier": 9}),
    (ANYONE, "dcc", [], "injury list", ADA),
    (PLAYER, "dcc", [], *WOUND),
    (ONLY_GM, "dcc", [], "injury add", {**ADA, "label": "Doom", "change": "dead", "until": "1h"}),
    (ONLY_GM, "dcc", [("campaign settings", {"strict": True})], *WOUND),
    (
        ONLY_GM,
        "dcc",
        [("injury add", {**ADA, "label": "Doom", "change": "dead", "until": "1h"})],
        "character edit",
        {**ADA, "role": "away"},
    ),
    (PLAYER, "dcc", [WOUND], "injury edit", {**ADA, "effect": "1", "label": "Nick"}),
    (ONLY_GM, "dcc", [WOUND], "injury edit", {**ADA, "effect": "1", "until": "1m"}),
    (ONLY_GM, "dcc", [WOUND], "injury edit", {**ADA, "effect": "1", "change": "str +9"}),
    (ONLY_GM, "dcc", [WOUND], "injury remove", {**ADA, "effect": "1"}),
    (PLAYER, "dcc", [], *HURT),
    (ONLY_GM, "dcc", [FOE], "damage", {"character": "foes", "amount": "1"}),
    (ANYONE, "dcc", [FOE, OPEN], "damage", {"character": "foes", "amount": "1"}),
    *(
        (ONLY_GM, "dcc", [FOE, OPEN], f"character {verb}", ADA | more)
        for verb, more in (("edit", {"hp": 1}), ("delete", {}))
    ),
    (PLAYER, "dcc", [], "character edit", {**ADA, "hp": 1}),
    (ONLY_GM, "dcc", [], *SLAY),
    (ONLY_GM, "dcc", [], "damage", {**ADA, "amount": "1", "secret": True}),
    (
        ONLY_GM,
        "dcc",
        [("campaign settings", {"physical_dice": False})],
        "damage",
        {**ADA, "amount": "d6", "rolls": "1"},
    ),
    (PLAYER, "dcc", [], "fall", {**ADA, "feet": 20}),
    (PLAYER, "dcc", [], "bleed", ADA),
    (PLAYER, "dcc", [], "shock", {**ADA, "kind": "mental"}),
    (ONLY_GM, "dcc", [], "shock", {**ADA, "kind": "mental", "modifier": 99}),
    (ANYONE, "dcc", [HURT], "heal", {**ADA, "amount": "1"}),
    (PLAYER, "5e", [], "heal", {"character": "Cy", "amount": "1hd"}),
    (ANYONE, "dcc", [WOUND], "heal", {**ADA, "cure": "1"}),
    (ANYONE, "dcc", [("bleed", ADA)], "bandage", ADA),
    (PLAYER, "dcc", [], "burn", {**ADA, "amount": "1"}),
    (ONLY_GM, "dcc", [SLAY], "revive", ADA),
    (PLAYER, "powerquest", [SLAY], "revive", ADA),
    (ANYONE, "dcc", [], "time", {}),
    (ONLY_GM, "dcc", [], "time", {"advance": "1h"}),
    (ONLY_GM, "dcc", [], "rest", {}),
    (ONLY_GM, "dcc", [], "object", {"name": "Door", "material": "wood"}),
    (ANYONE, "dcc", [("object", {"name": "Door", "material": "wood"})], "object", {"name": "Door", "damage": "1"}),
    (ANYONE, "dcc", [], "party", {}),
    *((ONLY_GM, "dcc", [], "party", {"board": wanted}) for wanted in (True, False)),
    (ANYONE, "dcc", [], "history", {}),
    (ONLY_GM, "dcc", [HURT], "undo", {}),
    (ANYONE, "dcc", [], "character create", {"name": "Dee", "hp": 1}),
    (ONLY_GM, "dcc", [], "character create", {"name": "Dee", "hp": 1, "role": "foe"}),
    (ONLY_GM, "dcc", [], "character roll", {"player": Person(BOB.id)}),
    (PLAYER, "dcc", [], "character edit", {**ADA, "scores": "xp +1"}),
    (ONLY_GM, "dcc", [], "character edit", {**ADA, "role": "foe"}),
    (ANYONE, "dcc", [], *CARD),
    (ANYONE, "dcc", [], "character import", {"file": ZERO_LEVEL}),
    (PLAYER, "dcc", [], "character import", {**ADA, "file": ZERO_LEVEL}),
    (ANYONE, "dcc", [], "character export", ADA),
    (PLAYER, "dcc", [], "character delete", ADA),
    (ONLY_GM, "dcc", [], "campaign start", {}),
    (ANYONE, "dcc", [], "campaign settings", {}),
    (ONLY_GM, "dcc", [], "campaign settings", {"dc": 1}),
    (ONLY_GM, "dcc", [], "campaign gm", {"member": Person(ANN.id)}),
    (ONLY_GM, "dcc", [], "campaign link", {"channel": Channel("there")}),
    (ONLY_GM, "dcc", [], "campaign export", {}),
    (
        ONLY_GM,
        "dcc",
        [("character delete", {"character": name}) for name in ("Ada", "Bo", "Cy")],
        "campaign import",
        {"file": '{"format": 1, "ruleset": "dcc", "characters": []}'},
    ),
    (ONLY_GM, "dcc", [], "campaign delete", {}),
    (ONLY_GM, "dcc", [], "table add", {"name": "Mine", "file": PLAIN_TABLE}),
    (ONLY_GM, "dcc", [], "table edit", {"name": "t", "row": "1", "until": "never"}),
    (ANYONE, "dcc", [], "table show", {"name": "t"}),
    (ONLY_GM, "dcc", [], "table remove", {"name": "t"}),
    (ANYONE, "dcc", [], "help", {}),
    (ANYONE, "dcc", [], "forgetme", {}),
]
# The same, and the verb of a button on the last reply.
BUTTONS = [
    (ANYONE, "dcc", [DROP], "check"),
    (PLAYER, "dcc", [DROP, ("checkbody", {"ask": True})], "roll"),
    (PLAYER, "dcc", OPEN_CHECK, "luck"),
    ({BOB, GM}, "dcc", OPEN_CHECK, "lend"),
    (PLAYER, "dcc", [("checkbody", ADA)], "drop"),
    (PLAYER, "5e", [DROP], "save"),
    (ONLY_GM, "5e", [DROP], "injure"),
    (PLAYER, "dcc", [HURT], "bleed"),
    (ONLY_GM, "dcc", [HURT], "disable"),
    (ANYONE, "dcc", [("bleed", ADA)], "bandage"),
    (PLAYER, "powerquest", [("fall", {**ADA, "feet": 20})], "shock"),
    (
        PLAYER,
        "dcc",
        [("campaign settings", {"broken_bones": True}), ("fall", {**ADA, "feet": 20, "rolls": "6"})],
        "bones",
    ),
    *((PLAYER, "dcc", [CARD], verb) for verb in ("hurt", "burn")),
    *((ANYONE, "dcc", [CARD], verb) for verb in ("heal", "wounds")),
    (ANYONE, "dcc", [*(("character roll", {}) for _ in range(2)), ("character show", {})], "card"),
    (ONLY_GM, "dcc", [SLAY], "revive"),
    *((PLAYER, "dcc", [SLAY], verb) for verb in ("new", "words")),
    (PLAYER, "dcc", [("injury roll", {**ADA, "rolls": "80"})], "foe"),
    (
        ONLY_GM,
        "dcc",
        [("character create", {"name": "Dee", "hp": 1}), ("damage", {"character": "Dee", "amount": "1"})],
        "funnel",
    ),
    *((PLAYER, "powerquest", [SLAY], verb) for verb in ("rise", "path")),
    (ONLY_GM, "powerquest", [SLAY, ("revive", {**ADA, "rolls": "100"})], "retry"),
    (ANYONE, "dcc", [("damage", {"character": "party", "amount": "lethal"})], "fate"),
    (PLAYER, "dcc", [("character roll", {"player": Person(ANN.id)})], "name"),
    (ONLY_GM, "dcc", [HURT, ("undo", {})], "redo"),
    (ANYONE, "dcc", [("history", {"share": True})], "entry"),
    (ANYONE, "dcc", [*[WOUND] * 20, ("history", {"share": True})], "history"),
    (ONLY_GM, "dcc", [("campaign delete", {})], "delete"),
    (ONLY_GM, "dcc", [("forgetme", {})], "forget"),
    (ANYONE, "dcc", [("help", {})], "help"),
    (PLAYER, "5e", [CARD], "focus"),
    (PLAYER, "dcc", [("character import", {"file": ZERO_LEVEL, "player": Person(ANN.id)})], "correct"),
    (PLAYER, "cairn", [("campaign settings", {"injury_table": "t"}), DROP], "scar"),
    (PLAYER, "5e", [("injury add", {**ADA, "label": "Bless", "change": "concentrating"}), HURT], "lost"),
    *((ONLY_GM, "dcc", [DROP], verb) for verb in ("round", "end")),
    (ONLY_GM, "dcc", [DROP, ("time", {"advance": "2h"})], "undo"),
    (ONLY_GM, "dcc", [WOUND], "ends"),
    (ANYONE, "dcc", [WOUND], "full"),
    (ONLY_GM, "5e", [WOUND, ("rest", {})], "cured"),
    (ONLY_GM, "dcc", [DOUBT], "ending"),
    (ONLY_GM, "dcc", [DOUBT, ("injury roll", {**ADA, "table": "u"})], "explain"),
    (ONLY_GM, "dcc", [DROP, ("checkbody", {"rolls": "20 60"})], "hour"),
    (ONLY_GM, "dcc", [("fall", {**ADA, "feet": 10})], "falls"),
    (PLAYER, "dcc", [("character edit", {**ADA, "scores": "xp 110"})], "level"),
    (ONLY_GM, "dcc", [("checkbody", {"rolls": "1"})], "quick"),  # whoever rolled
    *((ONLY_GM, "dcc", [DOUBT], verb) for verb in ("deadly", "row")),
    *((ONLY_GM, "dcc", [DOUBT, ("injury roll", {**ADA, "table": "u"})], verb) for verb in ("kills", "never")),
]
# These need a campaign with no GM, a day to pass or another button first, and are tried with their features.
TRIED_ELSEWHERE = {
    "ask",
    "gm",
    "recap",
    "always",
    "anyway",
    "levelas",
    "hitdie",
    "fill",
    "corrected",
    "apply",
    "fell",
    "cure",
    "elsewhere",
    "dropped",
    "whole",
    "mark",
    "marked",
    "reopen",
    "housefalls",
    "rested",
}


async def who_may(store, ruleset, first, attempt, people):
    frontend, allowed = Anyone(store), set()
    for caller in people:
        if (await frontend.campaign(HERE)).id:
            keeper = Caller(GM.id, always_gm=True)
            await frontend.click(keeper, (await frontend.run(keeper, "campaign delete")).buttons[0])
        await frontend.begin(ruleset, GAMES[ruleset].at_zero)
        replies = [await frontend.run(GM, path, **options) for path, options in first]
        assert all(reply.tone != "refusal" or reply.buttons for reply in replies)
        if (await attempt(frontend, caller, replies)).tone != "refusal":
            allowed.add(caller)
    return allowed


@pytest.mark.parametrize(("allowed", "ruleset", "first", "path", "options"), COMMANDS)
async def test_a_command(store, allowed, ruleset, first, path, options):
    def attempt(frontend, caller, _):
        return frontend.run(caller, path, **options)

    assert await who_may(store, ruleset, first, attempt, ANYONE) == allowed


@pytest.mark.parametrize(("allowed", "ruleset", "first", "verb"), BUTTONS)
async def test_a_button(store, allowed, ruleset, first, verb):
    def attempt(frontend, caller, replies):
        return frontend.click(
            caller,
            next(spec for spec in replies[-1].buttons if spec.custom_id.verb == verb),
            ZERO_LEVEL if verb == "correct" else "1",
        )

    assert await who_may(store, ruleset, first, attempt, ANYONE | allowed) == allowed


def test_no_command_or_button_is_left_out():
    assert {path for *_, path, _ in COMMANDS} == set(commands_of(cog(None) for cog in COGS))
    verbs = [route.kind.verb for cog in COGS for route in cog.routes]
    assert sorted([*(verb for *_, verb in BUTTONS), *TRIED_ELSEWHERE]) == sorted(verbs)
