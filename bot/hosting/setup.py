"""`sawbones setup`."""

import asyncio
import re
import sys
from getpass import getpass

from pydantic import SecretStr

from bot.config import DOTENV, load_settings, plausible_token, save_token, saved_lines
from bot.files.reading import decode
from bot.hosting.shell import command
from rules.core.refusal import Refusal
from rules.core.text import clean

_WHERE_TO_GET_ONE = """\
Sawbones needs the token of a Discord application of your own.

  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it. Leave the privileged intents off.
"""
_COPIED_WITH_IT = re.compile(r"""(?i)^(?:DISCORD_TOKEN ?= ?)?["']?(?:Bot )?|["']$""")
_MOST_BYTES = 4_000


def set_up() -> None:
    from bot.discord.login import invite_link, try_token  # discord.py is slow to import

    others = saved_lines()  # first, so that nobody resets a token that then cannot be saved
    print(_WHERE_TO_GET_ONE, flush=True)
    token = _ask()
    application = asyncio.run(try_token(token.get_secret_value()))
    file = save_token(token, others)
    print(f"That is the token of {clean(application.name)}. It is saved, for you alone, in {file}\n")
    print(f"Open this link to invite the bot to your server:\n\n  {invite_link(application)}\n")
    print(f"Then start it, and leave it running while you play:\n\n  {command('serve')}")
    if load_settings().discord_token != token:
        print(f"\nFirst take the other DISCORD_TOKEN out of the environment or {DOTENV}, since it outranks this one.")


def _ask() -> SecretStr:
    try:
        if sys.stdin.isatty():
            pasted = getpass("Paste it here, and press Enter. It will not show: ")
        else:
            pasted = decode(sys.stdin.buffer.read(_MOST_BYTES))
    except EOFError:
        pasted = ""
    token = _COPIED_WITH_IT.sub("", clean(pasted))
    if not token:
        raise Refusal("No token was given, so nothing is saved. If Ctrl-V does not paste, try a right click.")
    return plausible_token(SecretStr(token))
