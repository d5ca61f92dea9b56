"""A bot process connected to the stand-in."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

from tests.loopback.server import TOKEN, Server

HERE = Path(__file__).parent
SAWBONES = (sys.executable, "-m", "bot")
IDLE_BOT = (sys.executable, str(HERE / "idle_bot.py"))

_PIPES = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}


def environment(folder, **settings):
    """None of the developer's own settings, so that a test can never use a real token or database."""
    inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith(("DISCORD_", "SAWBONES_"))}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start compiles the whole bot again
    ours = {"SAWBONES_DB": str(folder / "sawbones.db"), "SAWBONES_SETTINGS": str(folder / "config" / "settings.env")}
    return inherited | ours | {"PYTHONPATH": str(HERE.parents[1])} | settings


class RunningBot(Server):
    def __init__(self, folder, command=(*SAWBONES, "serve")):
        super().__init__()
        self.folder, self.database, self.process = folder, folder / "sawbones.db", None
        self._command, self._output = command, bytearray()

    async def __aexit__(self, *_):
        if self.process and self.process.returncode is None:
            await self.kill()
        await super().__aexit__()

    @property
    def log(self):
        return self._output.decode()

    async def run(self, *arguments, typed=b"", **settings):
        """Run another subcommand to its end, with the stand-in for Discord."""
        env = self._environment(settings)
        process = await asyncio.create_subprocess_exec(*SAWBONES, *arguments, cwd=self.folder, env=env, **_PIPES)
        printed, _ = await process.communicate(typed)
        return process.returncode, printed.decode()

    def _environment(self, settings):
        env = environment(self.folder, **{"LOOPBACK_PORT": str(self.port), **settings})
        return env | {"PYTHONPATH": env["PYTHONPATH"] + os.pathsep + str(HERE / "shim")}

    async def launch(self, **settings):
        env = self._environment({"DISCORD_TOKEN": TOKEN, "LOOPBACK_SIGNALS": "1", **settings})
        self.ready.clear()
        self.process = await asyncio.create_subprocess_exec(*self._command, cwd=self.folder, env=env, **_PIPES)
        self._reading = asyncio.create_task(self._read(self.process.stdout))

    async def start(self, **settings):
        """Gives the seconds from launch until it can take a command."""
        began = time.perf_counter()
        await self.launch(**settings)
        await self.until(self.ready.is_set)
        return time.perf_counter() - began

    async def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert self.process.returncode is None and time.monotonic() < deadline, self.log
            await asyncio.sleep(0.005)

    async def stop(self, number=signal.SIGTERM):
        if sys.platform == "win32":
            self.process.stdin.write(bytes([number]))  # for the shim to raise
        else:
            self.process.send_signal(number)
        return await self.exit_status()

    async def kill(self):
        self.process.kill()
        return await self.exit_status()

    async def exit_status(self):
        async with asyncio.timeout(30):
            await self._reading
            return await self.process.wait()

    async def _read(self, stream):
        while chunk := await stream.read(1 << 16):
            self._output += chunk
