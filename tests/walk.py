"""Random play through the real cogs, as anyone. Run a long one with `python -m tests.walk STEPS`."""

import asyncio
import re
import sys
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from bot.cogs.catalog import COGS
from bot.discord import views
from bot.discord.pages import PagedReply
from bot.engine import refusals
from bot.engine.context import Caller, Channel, Invocation, Option, Person
from bot.engine.engine import Engine
from bot.engine.worker_pool import WorkerPool
from bot.files.exporting import export_campaign
from bot.files.restoring import read_export
from bot.frontend.base import Frontend
from bot.replies.reply import RadioGroup, Select, TextInput
from bot.store import Place, Store
from rules.core.refusal import Refusal
from rules.dying import RULES
from rules.games import GAMES, game_of
from rules.harm.settling import Settled, settle
from tests.samples import COLUMN_TABLE, POWERQUEST_SHEET, ZERO_LEVEL

GM, ANN, BOB = (Caller(str(id), name) for id, name in enumerate(("gm", "ann", "bob"), 1))
HERE = Place("server", "here")
SCORES = ["Strength", "Agility", "Stamina", "Will", "Luck", "Presence (-3 to 6)", "Armor (soaks)"]
WAYS_TO_PLAY = [(name, rule.name) for name in GAMES for rule in RULES.values() if not rule.lacks(game_of(name, SCORES))]
NAMES = ["Ada", "Bo", "Cy"]
FILES = [
    ZERO_LEVEL,
    POWERQUEST_SHEET,
    COLUMN_TABLE,
    "d4,Fire,Cold\n1-2,Singed,Numb\n3-4,Lose a hand,Frostbitten",
    "Rat: Init +1; AC 9; HD 1d4",
    "d6 + excess\n1-4 Cut\n5+ Gash, or death",
]
ANSWERS = ["1", "3", "1d6", "full", "str 1", "Dee", "Eve\nFay", ZERO_LEVEL]
VALUES = {
    "character": [*NAMES * 4, "party", "Ada, Bo", "Rat", "foes, Ada", "?", "someone"],
    "amount": ["1", "2", "1d6", "3d6", "9", "30", "full", "2hd", "lethal", "str 2", "1d4-3", "2d4kh1 fire + 1 # hot"],
    "name": [*NAMES, "Dee", "t", "t", "Door"],
    "rolls": ["1", "2 2", "20", "3 1 1 1", "10 3"],
    "scores": ["luck +1", "xp +30", "str 3", "will 90", "exhaustion +2", "speed 5"],
    "change": [
        "str -2",
        "max hp -3, poisoned",
        "bleeding",
        "speed half",
        "dead",
        "unconscious",
        "attack +1",
        "attack +1 against Ogre",
        "attacks -1d, cannot run",
        "disadvantage on saves and checks that need sight",
        "all rolls -2",
        "none",
        "resist all",
        "max hp +4",
        "con -4",
        "con +4",
        "max hp -9",
        "concentrating",
    ],
    "type": ["fire", "cold"],
    "defenses": ["resist fire", "vulnerable all, immune fire", "none"],
    "every": ["1 round", "1h"],
    "until": [
        "healed",
        "treated",
        "2 long rests",
        "rested",
        "daily",
        "never",
        "1 round",
        "1d4 hours",
        "cured",
        "2 days of rest",
        "short rest",
    ],
    "advance": ["1 round", "3 rounds", "10m", "2h", "1 day"],
    "class": ["thief", "halfling", "cleric", "cleric 2/wizard 1"],
    "dice": ["1d2", "d6 + excess", "d6", "2 fire"],
    "location": ["roll", "head", "left arm"],
    "material": ["wood", "steel"],
    "rest_hp": ["full", "1d3", "default"],
    "damage": ["3", "1d6"],
    "feet": [5, 20, 60],
    **dict.fromkeys(("by", "ally", "half"), NAMES),
    **{name: ["1", "2"] for name in ("effect", "row", "only", "heading")},
    "cure": ["1", "2", "a surgeon", "lesser restoration", "greater restoration", "regenerate", "exhaustion"],
    **{name: ["t", "survival", "location"] for name in ("table", "injury_table")},
    **{name: ["Ogre", "left knee"] for name in ("foe", "label", "part", "campaign")},
}
_BY_KIND = {
    "integer": [1, 2, 3, 10],
    "number": [1.0, 2.5],
    "boolean": [True, False],
    "user": [Person(ANN.id, ANN.name), Person(BOB.id, BOB.name)],
    "role": ["9"],
    "channel": [Channel("there")],
    "attachment": FILES,
}
_MOSTLY_GIVEN = ("character", "amount", "advance", "file", "change")
_COMMON = ["damage"] * 7 + ["checkbody", "heal", "time", "revive", "undo", "injury roll", "character show"] * 3
_SHOW_OTHER_HP = ("history", "entry", "object", "help")
_IDS = count(1)


class Anyone(Frontend):
    """A front end that takes its caller from the test, and returns the reply."""

    def __init__(self, store):
        self.chance = Random(1)
        super().__init__(Engine(store, WorkerPool(), self.chance), COGS)
        self._replies = {}

    async def respond(self, invocation, work):
        self._replies[invocation.id] = await work(invocation)

    async def write_upload(self, invocation, file, upload_spec):
        self._replies[invocation.id] = await self.check_upload(invocation, upload_spec) or await self.write_text(
            invocation, upload_spec, file or ""
        )

    async def run(self, caller, path, /, place=HERE, **options):
        command, invocation = self.commands[path], Invocation(next(_IDS), f"/{path}", caller, place)
        invocation = replace(
            invocation, options={name: each for name, each in options.items() if isinstance(each, Option)}
        )
        names = {parameter.display_name: parameter.name for parameter in command.parameters}
        await command.callback(command.binding, invocation, **{names[name]: value for name, value in options.items()})
        return self._replies.pop(invocation.id)

    async def click(self, caller, spec, answer=None):
        def press(pressed, submitted):
            return self.press(
                Invocation(next(_IDS), str(pressed.custom_id), caller, HERE), pressed.custom_id, submitted
            )

        try:
            asked = await press(spec, {"text": next(iter(spec.options))} if spec.options else None)
        except Refusal as refusal:
            return refusals.refused(refusal)
        return await press(asked.submits or spec, filled_in(asked.modal, answer)) if asked.modal else asked

    async def campaign(self, place=HERE):
        return await self.engine.store.reader.campaign_at(place)

    async def begin(self, ruleset, rule, track_hp=True):
        scores = {"scores": ", ".join(SCORES)} if GAMES[ruleset].gm_names_scores else {}
        await self.run(GM, "campaign start", ruleset=ruleset, **scores)
        await self.run(GM, "campaign settings", at_zero=rule, physical_dice=True, track_hp=track_hp)
        await self.run(
            GM, "table add", name="t", file="roll,result,change\n1-2,Cut,str -1\n3,Near death,\n4,Slain,dead"
        )
        for caller, name, class_name in ((ANN, "Ada", "thief"), (BOB, "Bo", "halfling"), (ANN, "Cy", "cleric")):
            hp = 9 if track_hp or name == "Cy" else None
            await self.run(caller, "character create", name=name, hp=hp, level=2, **{"class": class_name})


def filled_in(modal, answer):
    """Type into the first input that needs text, else the last, and leave every menu as it opened."""
    texts = [each for each in modal.inputs if isinstance(each, TextInput)]
    picked = {each.id: " ".join(each.picked) for each in modal.inputs if isinstance(each, Select)}
    picked |= {each.id: each.picked for each in modal.inputs if isinstance(each, RadioGroup)}
    typed = [each for each in texts if each.required] or texts[-1:]
    return picked | {each.id: answer for each in typed[:1]}


def random_command(chance, commands, without=()):
    path = chance.choice([path for path in (*commands, *_COMMON) if path not in without])
    options = {}
    for parameter in commands[path].parameters:
        name = parameter.display_name
        if parameter.required or chance.random() < (0.8 if name in _MOSTLY_GIVEN else 0.12):
            values = [choice.value for choice in parameter.choices]
            if parameter.type.name == "string" or name == "feet":
                values = values or VALUES[name]
            options[name] = chance.choice(values or _BY_KIND[parameter.type.name])
    return path, options


async def walk(database, ruleset, rule, steps, seed=1, track_hp=True):
    """Gives the commands and the verbs of the buttons that were carried out."""
    chance, buttons, done = Random(f"{ruleset} {rule} {seed}"), [], set()
    async with Store.open(database) as store:
        frontend = Anyone(store)
        for step in range(steps):
            before = await frontend.campaign()
            if not before.has_gm or not any(each.state == "alive" for each in before.party):
                await _begin_again(frontend, ruleset, rule, track_hp)
                continue
            caller = chance.choice([GM, GM, GM, ANN, BOB])
            if buttons and chance.random() < 0.35:
                spec = chance.choice(buttons)
                move, reply = spec.custom_id.verb, await frontend.click(caller, spec, chance.choice(ANSWERS))
            else:
                move, options = random_command(chance, frontend.commands)
                reply = await frontend.run(caller, move, **options)
            assert "went wrong" not in str(reply.lines), (step, move)
            if reply.tone == "refusal":
                assert export_campaign(await frontend.campaign()) == export_campaign(before), (step, move)
            else:
                done.add(move)
            assert views.build_view(PagedReply.of(1, reply, {})).content_length() <= 4000
            assert all(len(str(spec.custom_id)) <= 100 for spec in reply.buttons)
            buttons = [*reply.buttons[:8], *buttons][:10]
            after = await frontend.campaign()
            if move not in _SHOW_OTHER_HP and not (_has_hp_to_show(before) or _has_hp_to_show(after)):
                assert not re.search(r"[▰▱]|\d/\d+ HP|HP \d|10,?000", str([reply.title, reply.lines])), (
                    step,
                    move,
                    reply,
                )
            if after is not before:
                require_settled_and_restorable(after)
            if step % 25 == 0:
                async with Store.open(database) as afresh:
                    assert export_campaign(await afresh.reader.campaign_at(HERE)) == export_campaign(after)
        await frontend.engine.aclose()
    return done


def _has_hp_to_show(campaign):
    return (
        campaign.settings.track_hp or campaign.objects or any(each.counts_hp for each in campaign.characters.values())
    )


async def _begin_again(frontend, ruleset, rule, track_hp):
    anyone = Caller(GM.id, always_gm=True)
    for spec in (await frontend.run(anyone, "campaign delete")).buttons:
        await frontend.click(anyone, spec)
    await frontend.begin(ruleset, rule, track_hp)


def require_settled_and_restorable(campaign):
    assert all(settle(each, each, campaign) == Settled(each) for each in campaign.characters.values())
    restored = read_export(export_campaign(campaign).decode())
    assert [vars_of(each) for each in restored.characters] == [vars_of(each) for each in campaign.characters.values()]


def vars_of(character):
    """All but the ids, which an export leaves out."""
    effects = tuple(replace(effect, id=0) for effect in character.effects)
    return repr(replace(character, id=0, player_name=None, effects=effects))


async def main(steps):
    for ruleset, rule in WAYS_TO_PLAY:
        for track_hp in (True,) if RULES[rule].needs_hp else (True, False):
            with tempfile.TemporaryDirectory() as folder:
                done = await walk(Path(folder) / "walk.db", ruleset, rule, steps, steps, track_hp)
            print(f"{ruleset}, {rule}, track_hp {track_hp}: {len(done)} kinds of command and button")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
