import json
import subprocess
from pathlib import Path
from random import Random

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.engine.engine import Engine
from bot.engine.worker_pool import WorkerPool
from bot.terminal.prompt import GREETING, Completions
from bot.terminal.session import TerminalFrontend
from tests.loopback.process import SAWBONES, environment
from tests.samples import ZERO_LEVEL


class Terminal:
    def __init__(self, store, folder, capsys, campaign="Test"):
        self.frontend, self._capsys = TerminalFrontend(Engine(store, WorkerPool(), Random(1)), campaign, folder), capsys

    async def __call__(self, line):
        await self.frontend.enter(line)
        return self._capsys.readouterr().out

    async def export(self):
        return json.loads(Path((await self("/campaign export")).split("Saved ")[1].strip()).read_bytes())

    async def completions(self, text):
        return [c.text async for c in Completions(self.frontend).get_completions_async(Document(text), CompleteEvent())]


def run(folder, *arguments, script=b""):
    done = subprocess.run(
        [*SAWBONES, *arguments], input=script, capture_output=True, cwd=folder, env=environment(folder)
    )
    return done.returncode, (done.stdout + done.stderr).decode().replace("\r\n", "\n")


@pytest.fixture
async def terminal(store, tmp_path, capsys):
    terminal = Terminal(store, tmp_path, capsys)
    await terminal("/character create name:Old Tom hp:4 scores:str 13, luck: 11")
    return terminal


async def test_a_line_reads_as_discord_writes_it_and_a_number_presses_a_button(terminal):
    assert "[1] Check the body" in await terminal("/FALL Feet:60 character:Old Tom armor:no rolls:2 2 2")
    assert "1 to 6" in await terminal("7")
    assert "Luck check" in await terminal("1")


async def test_a_number_may_hold_a_comma(terminal):
    assert await terminal("/object material:wood volume:2,5") == await terminal("/object material:wood volume:2.5")
    assert "fall of 1,000 feet" in await terminal("/fall feet:1,000")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/dance", "no command"),
        ("/injury", "/injury roll"),
        ("/fall", "needs a value for feet"),
        ("/fall 60", "feet:"),
        ("/fall feet:far", "whole number"),
        ("/fall feet:2,5", "whole number"),
        ("/object material:wood volume:1,000", "a number like 2.5"),
        ("/fall feet:60 who:Tom", "no option “who”"),
        ("/fall feet:60 feet:20", "twice"),
        ("/shock kind:electric", "mental or physical"),
        ("/character import file:nowhere.txt", "no such file"),
        ("/character import", "file:"),
    ],
)
async def test_a_bad_line_is_refused_with_its_cause(terminal, line, cause):
    assert cause in await terminal(line)
    assert terminal.frontend.any_refused


async def test_a_file_option_takes_a_path_and_a_picture_is_saved(terminal, tmp_path):
    (sheet := tmp_path / "my sheet.txt").write_text(ZERO_LEVEL)
    assert "Gatherer joins" in await terminal(f"/character import file:{sheet} player:ann")
    await terminal("/injury roll character:Gatherer rolls:20")
    assert Path((await terminal("/injury list character:gath")).split("Saved ")[1].strip()).read_bytes()[1:4] == b"PNG"


async def test_a_script_answers_a_buttons_question_after_its_number(terminal):
    assert "[1] Hurt" in await terminal("/character show")
    assert "after the number" in await terminal("1")
    assert "asks nothing" in await terminal("3 4")
    assert "Old Tom takes 3 damage" in await terminal("1 3")


async def test_no_escape_reaches_the_terminal(terminal, tmp_path):
    (sheet := tmp_path / "sheet.txt").write_text(
        f"Name: \x1b]0;title\x07\x1b[2JEve\x9b\n{ZERO_LEVEL}", encoding="utf-8"
    )
    shown = await terminal(f"/character import file:{sheet}") + await terminal("/damage amount:\x1b[31mred")
    assert "Eve" in shown and shown.replace("\n", "").isprintable()


async def test_commands_options_and_names_complete(terminal):
    assert await terminal.completions("/injury r") == ["/injury roll ", "/injury remove "]
    assert await terminal.completions("/fall f") == ["feet:"]
    assert await terminal.completions("/fall feet:20 character:to") == ["Old Tom"]
    assert await terminal.completions("/shock kind:m") == ["mental"]


def test_with_no_token_it_says_so_and_greets(tmp_path):
    status, shown = run(tmp_path)
    assert status == 0 and "No DISCORD_TOKEN" in shown and GREETING in shown and str(tmp_path) in shown


def test_a_seeded_script_repeats_and_a_refused_line_fails_it(tmp_path):
    script = "# a fall\r\n/character create name:Peasant #2 hp:99  # sturdy\r\n\r\n/fall feet:200\r\n".encode("utf-16")
    first, second = (run(tmp_path, "play", "--seed", "7", "--campaign", name, script=script) for name in "AB")
    assert first[0] == 0 and "Peasant #2 takes" in first[1]
    assert first[1].split("\n", 1)[1] == second[1].split("\n", 1)[1]
    assert run(tmp_path, "play", "--campaign", "a", script=script)[0] == 1
