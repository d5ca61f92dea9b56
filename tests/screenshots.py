"""Pictures of real replies in the simcord simulator: `python -m tests.screenshots FOLDER [desktop]`.

It needs the `screenshots` extra, and Chromium on the PATH. The README's are copied from the phone's.
"""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path
from random import Random

import simcord
from playwright.async_api import BrowserType

from bot.replies.bodymap import part_names
from bot.store import Store
from tests.seats import Table, servers_have_the_bot, simulated_bot

WIDTHS = {"phone": 400, "desktop": 960}


async def evening(table):
    """Each picture's name, who sees it, and the reply."""
    gm, ann, bob = table.gm, table.ann, table.bob
    await gm.do("campaign start", name="The Drowned Stair")
    await ann.do("character create", name="Old Tom", hp=9, scores="13 9 12 12 7 11", level=1, **{"class": "warrior"})
    await bob.do("character create", name="Wren", hp=4, scores="9 14 6 11 16 5", level=2, **{"class": "thief"})
    await gm.do("character create", name="Big Osk", hp=7, scores="16 8 15 10 9 13", level=1)
    yield "healthy-card", ann, await ann.do("character show")
    await gm.do("injury roll", character="Tom", rolls="40 1 3 2")
    await gm.do("injury roll", character="Tom", rolls="60 3 3")
    drop = await gm.do("damage", character="Tom", amount="2d6+2", foe="a beastman", rolls="5 4")
    yield "drop", ann, drop
    yield "round", ann, await gm.click(drop, "Next round")
    yield "open-check", ann, await gm.do("checkbody", rolls="8")
    yield "survival", ann, await gm.do("checkbody", luck=2, rolls="27 3 4 4 1")
    yield "vow", ann, await gm.do("injury roll", character="Osk", rolls="80")
    await gm.do("damage", character="Wren", amount="5")
    yield "lost-leg", bob, await gm.do("checkbody", rolls="19 23 1 3 1")
    await gm.do("damage", character="Wren", amount="5", foe="a ghoul")
    death = await gm.do("checkbody", luck=0, rolls="2")
    yield "death", bob, death
    yield "last-words", bob, await bob.answer(death, "Last words", "Tell the mule it was right about the stairs.")
    yield "card", ann, await ann.do("character show")
    yield "injury-list", ann, await ann.do("injury list")
    yield "board", ann, await gm.do("party", board=True)
    yield "history", ann, await ann.do("history")
    yield "help", ann, await ann.do("help")
    yield "heal", ann, await gm.do("heal", character="Tom", amount="full")
    yield "fall", ann, await gm.do("fall", character="Osk", feet=20, rolls="1 2")
    yield "rest", ann, await gm.do("rest")
    await gm.do("character create", name="Goblin", hp=3, role="foe", count=3)
    await bob.do("character roll", count=4)
    yield "peasants", bob, await bob.do("character show")
    yield "which", bob, await bob.refused("damage", amount="1")
    yield (
        "fireball",
        ann,
        await gm.do("damage", character="foes, party", amount="2d4", once=True, foe="the idol", rolls="3 2"),
    )
    yield "funnel", bob, await gm.do("checkbody", character="party", rolls="19 37 2 18 29 3 1 7 1 1")
    yield "recap", ann, await ann.do("history", recap=True)
    await gm.do("character create", name="Zed", hp=9, scores="13 10 12 10 9 11", level=1, **{"class": "warrior"})
    await gm.do("injury add", character="Zed", label="Torn shoulder", change="attacks -1d", part="right shoulder")
    await gm.do("injury add", character="Zed", label="Split brow", change="missile -2", part="head")
    await gm.do("damage", character="Zed", amount="9")
    await gm.do("checkbody", character="Zed", rolls="18 27 3 4 4 1")
    yield "groggy-card", ann, await gm.do("character show", character="Zed", share=True)
    chance = Random(1)
    for n in range(28):
        until, part = "never" if n % 2 else "cured", chance.choice(part_names())
        await gm.do("injury add", character="Tom", label="Cut", part=part, until=until)
    yield "thirty-marks", ann, await ann.do("injury list")


async def fifth_edition(table):
    gm, ann = (table.in_another_server(table.gm),) * 2
    await gm.do("campaign start", name="Ashfall", ruleset="5e")
    await gm.do("character create", name="Vex", hp=22, level=3, scores="8 16 14 12 13 9", **{"class": "rogue"})
    yield "5e-card", ann, await ann.do("character show")
    for label, change in (("Groggy", "groggy"), ("Crushed arm", "str -4"), ("Cracked ribs", "attacks -1")):
        await gm.do("injury add", character="Vex", label=label, change=change)
    await gm.do(
        "injury add", character="Vex", label="Swollen eye", change="disadvantage on ranged attacks", part="left eye"
    )
    yield "5e-groggy-card", ann, await ann.do("character show")
    yield "5e-drop", ann, await gm.do("damage", amount="25 slashing", foe="an orc")
    yield "5e-injury", ann, await gm.do("injury roll", rolls="1 2")
    yield "5e-save", ann, await gm.do("deathsave", rolls="1")
    yield "5e-death", ann, await gm.do("deathsave", rolls="4")
    yield "5e-help", ann, await ann.do("help")


async def main(folder, device="phone"):
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, servers_have_the_bot():
        database = Path(scratch) / "sawbones.db"
        async with Store.open(database) as store, simcord.run(simulated_bot(store)) as env:
            table = Table(env, database)
            for game in (evening, fifth_edition):
                async for name, seat, said in game(table):
                    width = WIDTHS[device]
                    preview = env.preview(
                        seat.channel, viewers=[seat.member], width=width, height=1400, display="fixed"
                    )
                    async with preview as shown:
                        await shown.screenshot(Path(folder) / f"{name}-{device}.png", target=said.message)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
