"""What each `sawbones` subcommand does."""

import argparse
import asyncio
import ctypes
import gc
import logging
import platform
import sys
from contextlib import nullcontext
from random import Random

from bot.config import Settings, load_settings
from bot.engine.engine import Engine
from bot.files.reading import decode
from bot.hosting.backups import backing_up, require_safe_to_open
from bot.hosting.checkup import check
from bot.hosting.pruning import prune
from bot.hosting.restoring import list_backups, restore
from bot.hosting.setup import set_up
from bot.store import StoreError, back_up
from bot.store.faults import explained
from bot.store.writer_lock import writer_lock
from rules.core.names import as_name
from rules.core.refusal import Refusal
from rules.dying import check_game
from rules.games import GAMES

log = logging.getLogger("bot")


def run(arguments: argparse.Namespace) -> int | str:
    """Return the exit status, or the message to exit with."""
    for game in GAMES.values():
        check_game(game)
    try:
        if arguments.command == "setup":  # before the settings are read, since it may be what mends them
            set_up()
            return 0
        return asyncio.run(_run(arguments, load_settings()))
    except StoreError as error:
        return str(error)
    except BrokenPipeError:
        raise
    except OSError as error:
        return str(explained(f"Cannot use {error.filename or 'the disk'}", error))


async def _run(arguments: argparse.Namespace, settings: Settings) -> int:
    log.setLevel(settings.sawbones_log_level)
    # The libraries' debug output holds interaction tokens and players' text.
    logging.getLogger("discord").setLevel(max(log.level, logging.INFO))

    if arguments.command != "restore":
        await require_safe_to_open(settings.sawbones_db)
    match arguments.command:
        case "restore" if arguments.file:
            await restore(settings.sawbones_db, arguments.file)
        case "restore":
            await list_backups(settings.sawbones_db)
        case "backup":
            await back_up(settings.sawbones_db, arguments.file)
            print(f"Copied {settings.sawbones_db} to {arguments.file}")
        case "check":
            await check(settings)
        case "prune":
            with writer_lock(settings.sawbones_db) if arguments.yes else nullcontext():
                await prune(settings.sawbones_db, arguments.days, erase=arguments.yes)
        case "serve":
            await _serve(settings)
        case None if settings.discord_token:
            await _serve(settings)
        case _:
            if arguments.command is None:
                print("No DISCORD_TOKEN is set, so this is the terminal game. `sawbones setup` saves one.")
            with writer_lock(settings.sawbones_db):
                return await _play(settings, as_name(arguments.campaign), arguments.seed)
    return 0


async def _serve(settings: Settings) -> None:
    if not settings.discord_token:
        raise Refusal("DISCORD_TOKEN is not set. Run `sawbones setup`, or `sawbones play` to play without one.")
    from bot.discord.client import serve  # each frontend is slow to import, so only the one in use is

    gc.freeze()  # what has been imported never dies, so no collection need look at it again
    gc.set_threshold(10_000)  # at the usual 700, commands still in flight are looked at again and again
    sys.setswitchinterval(0.00005)  # how long a busy thread keeps the event loop waiting, at each of its turns
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(-8, 1)  # M_ARENA_MAX, or each thread keeps for good the memory of its largest file
    log.info("Database: %s%s", settings.sawbones_db, "" if settings.sawbones_db.exists() else " (a new, empty one)")
    with writer_lock(settings.sawbones_db):
        async with Engine.open(settings.sawbones_db, Random(), settings.sawbones_contact) as engine:
            engine.run_in_background("finish an erasure", engine.store.sweep())
            async with backing_up(settings.sawbones_db, settings.sawbones_backups):
                await serve(engine, settings.discord_token.get_secret_value(), settings.sawbones_dev_guild)


async def _play(settings: Settings, campaign: str, seed: int | None) -> int:
    from bot.terminal import prompt
    from bot.terminal.session import TerminalFrontend

    database = settings.sawbones_db
    async with Engine.open(database, Random(seed), settings.sawbones_contact) as engine:
        print(f"Sawbones: {campaign}, kept in {database}\n")
        frontend = TerminalFrontend(engine, campaign, database.with_name("sawbones-files"))
        if sys.stdin.isatty():
            await prompt.converse(frontend, database.with_name("sawbones-lines.txt"))
            return 0
        script = decode(sys.stdin.buffer.read())
        if not script.strip():
            print(prompt.GREETING)
        await prompt.run_lines(frontend, script, echo=True)
        return int(frontend.any_refused)
