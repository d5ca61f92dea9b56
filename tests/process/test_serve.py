import asyncio
import signal

import pytest

from tests.loopback.server import GUILD, TOKEN
from tests.samples import ZERO_LEVEL


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_finishes_what_is_in_flight_and_exits_cleanly(bot, number):
    bot.download_seconds = 0.5
    importing = asyncio.create_task(bot.slash("character import", file=ZERO_LEVEL.encode()))
    await bot.until(lambda: bot.downloads)
    assert await bot.stop(number) == 0
    assert "Gatherer joins" in (await importing).text
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("refusal", [(501, 0), (400, 30034), (403, 50001)])
async def test_no_refusal_of_a_sync_stops_the_start(unstarted, refusal):
    unstarted.sync_refusal = refusal
    await unstarted.start()
    await unstarted.until(lambda: "Could not sync" in unstarted.log)
    assert "Sawbones" in (await unstarted.slash("help")).text and "Traceback" not in unstarted.log


async def test_only_a_changed_tree_is_synced(unstarted):
    async def restart(logged):
        await unstarted.start()
        await unstarted.until(lambda: logged in unstarted.log.rpartition("Invite link")[2])
        await unstarted.kill()

    await restart("Synced")
    await restart("already")
    assert unstarted.syncs == 1
    unstarted.commands[None][0]["options"][0]["max_length"] = 0
    await restart("Synced")


@pytest.mark.parametrize("is_on", [True, False])
async def test_user_install_is_offered_once_the_host_turns_it_on(unstarted, is_on):
    unstarted.user_install = is_on
    await unstarted.start()
    await unstarted.until(lambda: unstarted.commands)
    offered = {each["name"] for each in unstarted.commands[None] if each["integration_types"] == [0, 1]}
    anywhere = {"checkbody", "deathsave", "injury", "fall", "revive", "character", "help", "forgetme"}
    assert offered == (anywhere if is_on else set()) and ("integration_type=1" in unstarted.log) == is_on


async def test_a_development_servers_commands_are_cleared_once_it_is_unset(unstarted):
    await unstarted.start(SAWBONES_DEV_GUILD=GUILD)
    await unstarted.until(lambda: "checkbody" in unstarted.synced.get(GUILD, ()))
    await unstarted.kill()
    await unstarted.start()
    await unstarted.until(lambda: unstarted.synced[GUILD] == [])
    assert "checkbody" in unstarted.synced[None]


async def test_a_token_that_the_gateway_rejects_gives_the_same_hint(unstarted):
    unstarted.close_code = 4004
    await unstarted.launch()
    assert await unstarted.exit_status() == 1
    assert "rejected DISCORD_TOKEN" in unstarted.log.splitlines()[-1] and "Traceback" not in unstarted.log


async def test_the_log_has_the_invite_link_and_the_database_and_never_the_token(unstarted):
    await unstarted.start(SAWBONES_LOG_LEVEL="debug")
    unstarted.rejections.append((400, 50035))
    exchange = await unstarted.slash("help")
    await unstarted.stop()
    assert "oauth2/authorize" in unstarted.log and str(unstarted.database) in unstarted.log
    assert TOKEN not in unstarted.log and exchange.payload["token"] not in unstarted.log


@pytest.mark.parametrize(("token", "hint"), [("", "is not set"), ("not-the-one", "rejected"), ("a b", "no spaces")])
async def test_a_missing_or_rejected_token_gives_one_plain_hint(unstarted, token, hint):
    await unstarted.launch(DISCORD_TOKEN=token)
    assert await unstarted.exit_status() == 1
    assert hint in unstarted.log.splitlines()[-1] and "Traceback" not in unstarted.log
    assert not token or token not in unstarted.log


async def test_a_board_needs_view_channel_and_catches_up_when_its_thread_changes(bot):
    await bot.slash("party", board=True)
    bot.hidden.add("10")
    assert "View Channel" in (await bot.slash("party", board=True)).text
    await bot.slash("damage", character="Ada", amount="1")
    await bot.until(lambda: bot.refused_edits)
    bot.hidden.clear()
    await bot.reopen_thread(10)
    await bot.until(lambda: bot.edits)
    assert "9999" in str(bot.edits[0]) and bot.edits[0]["allowed_mentions"] == {"parse": []}
