import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.discord import boards
from bot.store import Store
from tests.seats import Table, servers_have_the_bot, simulated_bot

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _installed():
    with servers_have_the_bot():
        yield


@pytest.fixture(autouse=True)
def _boards_do_not_wait(monkeypatch):
    monkeypatch.setattr(boards, "SECONDS_BETWEEN_EDITS", 0)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "sawbones.db"


@pytest.fixture
async def store(database):
    async with Store.open(database) as opened:
        yield opened


@pytest.fixture
def simcord_bot(store):
    return simulated_bot(store)


@pytest.fixture
async def table(simcord_env, database, caplog):
    """A server with a GM and two players, and no campaign yet."""
    async with Table(simcord_env, database) as seated:
        yield seated
    # discord.py only logs an error in a button's callback, so a log is a failure.
    logged = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(logged) == seated.errors_expected, logged


@pytest.fixture
async def dcc(table):
    """Ann plays Hunter, and Bob plays Cleric."""
    await table.gm.do("campaign start", name="Sailors")
    await table.ann.do("character create", name="Hunter", hp=8, scores="str 13, sta 12, luck 10")
    await table.bob.do("character create", name="Cleric", hp=10)
    return table


@pytest.fixture
async def powerquest(table):
    """Ann plays Vex, and Bob plays Mara."""
    await table.gm.do("campaign start", name="Night City", ruleset="powerquest")
    await table.ann.do("character create", name="Vex", hp=40, scores="con 15, wil 20, int 15, adp 12, agl 14, pw 4")
    await table.bob.do("character create", name="Mara", hp=30)
    return table
