"""Settings, from the environment, a `.env` file in the current folder, or the file that `sawbones setup` saved."""

import io
import logging
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from platformdirs import user_config_path, user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, SecretStr, ValidationError

from bot.files.reading import decode, first_problem
from bot.store import disk
from rules.core.refusal import Refusal
from rules.parsing.fields import Label

log = logging.getLogger(__name__)

DOTENV = Path(".env")
_TOKEN_LINE = re.compile(r"(?i)\s*(?:export )?DISCORD_TOKEN\b")
_PATH_WITH_A_HASH = re.compile(r"""\s*(?:export )?SAWBONES_DB ?= ?[^"'#\n]+ #[^\s#]""")
_OUR_LINE = re.compile(r"(?i)\s*(?:export )?(?:DISCORD_TOKEN|SAWBONES_)")
_QUOTED_PATH = re.compile(r"""(?im)^\s*(?:export )?SAWBONES_DB[ \t]*=[ \t]*["'].*""")


def plausible_token(token: SecretStr) -> SecretStr:
    stripped = token.get_secret_value().strip()
    if not re.fullmatch("[!-~]+", stripped):
        raise Refusal("A token has no spaces, curly quotes or accents. Copy it again from the developer portal.")
    return SecretStr(stripped)


def _whole_path(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):
        raise Refusal("The path holds a tab or a line break, perhaps from a backslash. Write it with forward slashes.")
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise Refusal("A path in your home folder begins with ~ and then a slash.") from None


class Settings(BaseModel):
    discord_token: Annotated[SecretStr, AfterValidator(plausible_token)] | None = None
    sawbones_db: Annotated[Path, AfterValidator(_whole_path)] = Field(
        default_factory=lambda: user_data_path("sawbones", appauthor=False) / "sawbones.db"
    )
    sawbones_backups: Annotated[int, Field(ge=0)] = 7
    sawbones_contact: Label | None = None
    sawbones_dev_guild: Annotated[int, Field(gt=0)] | None = None
    sawbones_log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(lambda level: level.strip().upper())
    ] = "INFO"


def saved_file() -> Path:
    named = os.environ.get("SAWBONES_SETTINGS")
    return Path(named).expanduser() if named else user_config_path("sawbones", appauthor=False) / "settings.env"


def load_settings(file: Path = DOTENV) -> Settings:
    """Read the settings. A later source outranks an earlier one, and an empty value counts as unset."""
    sources: list[Mapping[str, str | None]] = []
    unreadable = []
    for path in (saved_file(), file):
        try:
            sources.append(_values_in(path))
        except OSError as error:
            unreadable.append(f"{path}: {error.strerror}")
    written = {name.lower(): value for source in (*sources, os.environ) for name, value in source.items() if value}
    for problem in unreadable:
        if "sawbones_db" not in written:  # the file may name the database, and the default would be a new, empty one
            raise Refusal(f"Cannot read {problem}. Let this user read it, or set SAWBONES_DB in the environment.")
        log.warning("Passing over %s", problem)  # a service's user may be run from someone else's folder
    try:
        return Settings.model_validate(written)
    except ValidationError as error:
        problem = first_problem(error, lambda path: str(path[0]).upper())
        raise Refusal(f"{problem} Correct it in the environment, in {file} or in {saved_file()}.") from None


def saved_lines() -> list[str]:
    """List the lines of the saved file, but for its token."""
    try:
        return [line for line in _text_of(saved_file()).splitlines() if not _TOKEN_LINE.match(line)]
    except OSError as error:
        raise Refusal(
            f"Cannot read {saved_file()}: {error.strerror}. Nothing is changed, since it may hold other settings. "
            "Let this user read it, or move it away."
        ) from None


def save_token(token: SecretStr, others: list[str]) -> Path:
    """Write the saved file, with the token above its other lines."""
    file = saved_file().resolve()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / file.name
        draft.touch(mode=0o600)
        draft.write_text("\n".join([f"DISCORD_TOKEN={token.get_secret_value()}", *others, ""]), encoding="utf-8")
        if file.exists():
            disk.copy_owner(file, draft)
        disk.put_in_place(draft, file)
    return file


def _values_in(file: Path) -> Mapping[str, str | None]:
    # Between quotes dotenv reads a backslash as an escape, and a Windows path means it as typed.
    text = _QUOTED_PATH.sub(lambda line: line[0].replace("\\", "\\\\"), _text_of(file))
    for binding in parse_stream(io.StringIO(text)):
        lines = binding.original.string.strip().splitlines()
        swallowed = lines if binding.error else lines[1:]  # by a quote that is open, on that line or one above
        if ours := next(filter(None, map(_OUR_LINE.match, swallowed)), None):
            raise Refusal(
                f"Cannot read a line of {file} that begins {ours[0].strip()}. Write NAME=value, and close any quote."
            )
        if _PATH_WITH_A_HASH.match(binding.original.string):
            raise Refusal(f"In {file}, the # in SAWBONES_DB may begin a comment. Put the path between quotes.")
    return dotenv_values(stream=io.StringIO(text))


def _text_of(file: Path) -> str:
    try:
        return decode(file.read_bytes())
    except (FileNotFoundError, IsADirectoryError):
        return ""
    except Refusal as refusal:
        raise Refusal(f"Cannot read {file}: {refusal}") from None
