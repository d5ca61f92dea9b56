"""How replies reach Discord."""

import pytest

from tests.loopback.server import ELSEWHERE, GUILD
from tests.samples import ZERO_LEVEL
from tests.seats import query

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_reply_with_a_file_is_always_deferred(shared_bot):
    export = await shared_bot.slash("campaign export")
    assert export.deferred and export.private and b"Ada" in export.file


async def test_a_defer_that_discord_says_was_already_made_counts(shared_bot):
    shared_bot.rejections.append((400, 40060))
    assert b"Ada" in (await shared_bot.slash("campaign export")).file


async def test_a_server_that_lacks_the_bot_is_like_a_direct_message(shared_bot):
    assert (await shared_bot.slash("character create", guild=ELSEWHERE, name="Bo", hp=5)).private
    assert "10000/10000" in (await shared_bot.slash("character show", guild=ELSEWHERE)).text
    assert "nothing is kept" in (await shared_bot.slash("fall", guild=ELSEWHERE, character="Ada", feet=100)).text
    assert query(shared_bot.database, "SELECT server FROM campaigns") == [GUILD]


async def test_a_ping_is_a_plain_message_with_words(shared_bot):
    await shared_bot.slash("character create", user="55", name="@everyone", hp=1)
    drop = await shared_bot.slash("damage", character="@everyone", amount="1")
    await shared_bot.until(lambda: drop.later)
    assert drop.later[0]["content"] == r"<@55> \@everyone is down" and "<@55>" not in drop.text
    assert drop.later[0]["allowed_mentions"] == {"parse": [], "users": [55]}


async def test_slow_work_is_deferred_and_its_result_is_still_public(shared_bot):
    shared_bot.download_seconds = 2.3
    imported = await shared_bot.slash("character import", file=ZERO_LEVEL.encode())
    shared_bot.download_seconds = 0
    assert imported.deferred and not imported.private and "Gatherer joins" in imported.text
    assert imported.requests == ["PATCH", "POST", "DELETE"]
