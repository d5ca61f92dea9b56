import os
import sys
from pathlib import Path

import pytest
from dotenv import dotenv_values
from pydantic import SecretStr

from bot.config import Settings, load_settings, save_token, saved_file, saved_lines
from rules.core.refusal import Refusal
from tests.samples import SAVED_AS

EXAMPLE = Path(__file__).parents[1] / ".env.example"
WRITTEN = "# Réglages\nDISCORD_TOKEN=abc.def\nSAWBONES_DB=/srv/café.db\nsawbones_log_level = debug\nOTHER=1\n"


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower() in Settings.model_fields]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SAWBONES_SETTINGS", str(tmp_path / "saved.env"))
    return tmp_path / ".env"


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved(env_file, save):
    env_file.write_bytes(save(WRITTEN))
    read = load_settings(env_file)
    assert (read.discord_token.get_secret_value(), read.sawbones_db.name) == ("abc.def", "café.db")
    assert read.sawbones_log_level == "DEBUG"


def test_the_environment_outranks_the_file_which_outranks_the_saved_one(env_file, monkeypatch):
    saved_file().write_text("DISCORD_TOKEN=old\nSAWBONES_BACKUPS=3\nSAWBONES_CONTACT=me")
    env_file.write_text(f"{WRITTEN}SAWBONES_CONTACT=", encoding="utf-8")
    monkeypatch.setenv("SAWBONES_LOG_LEVEL", "error")
    read = load_settings(env_file)
    assert (read.sawbones_log_level, read.discord_token.get_secret_value()) == ("ERROR", "abc.def")
    assert (read.sawbones_backups, read.sawbones_contact) == (3, "me")


def test_a_new_token_keeps_the_other_saved_settings(env_file):
    saved_file().write_text("discord_token = old\nSAWBONES_BACKUPS=3", encoding="utf-16")
    assert "old" not in save_token(SecretStr("new"), saved_lines()).read_text()
    assert load_settings(env_file) == Settings(discord_token="new", sawbones_backups=3)


@pytest.mark.parametrize("name", ["SAWBONES_DEV_GUILD", "SAWBONES_LOG_LEVEL", "SAWBONES_BACKUPS"])
def test_a_bad_setting_is_named(env_file, name):
    env_file.write_text(f"{name}=loud")
    with pytest.raises(Refusal, match=name):
        load_settings(env_file)


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link needs a privilege there")
def test_a_file_that_cannot_be_opened_is_passed_over_only_if_the_database_is_known(env_file, caplog, monkeypatch):
    saved_file().symlink_to(saved_file())  # which not even root can read
    for read in (saved_lines, lambda: load_settings(env_file)):
        with pytest.raises(Refusal, match=r"saved\.env"):
            read()
    monkeypatch.setenv("SAWBONES_DB", "a.db")
    assert load_settings(env_file).sawbones_db.name == "a.db" and "Passing over" in caplog.text


@pytest.mark.parametrize("quote", ['"', "'", ""])
def test_a_windows_path_is_read_as_typed(env_file, quote):
    env_file.write_text(rf"SAWBONES_DB={quote}C:\Users\tom\new\a.db{quote}")
    assert str(load_settings(env_file).sawbones_db).endswith(r"C:\Users\tom\new\a.db")


def test_a_path_that_is_garbled_or_left_open_is_refused(env_file, monkeypatch):
    env_file.write_text('SAWBONES_DB="a.db')
    with pytest.raises(Refusal, match="close any quote"):
        load_settings(env_file)
    monkeypatch.setenv("SAWBONES_DB", "C:\tom.db")
    with pytest.raises(Refusal, match="a tab"):
        load_settings(env_file.with_name("none"))


def test_the_example_has_every_setting_at_its_default(env_file):
    assert {name.lower() for name in dotenv_values(EXAMPLE)} == set(Settings.model_fields)
    assert load_settings(EXAMPLE) == load_settings(env_file)
