import pytest
import pytest_asyncio

from tests.loopback.process import RunningBot


@pytest.fixture
async def unstarted(tmp_path):
    async with RunningBot(tmp_path) as bot:
        yield bot


@pytest.fixture
async def bot(unstarted):
    """A real `sawbones serve`, with a GM and Ada at 10,000 HP."""
    return await _with_ada(unstarted)


async def _with_ada(bot):
    await bot.start()
    await bot.slash("campaign start")
    await bot.slash("character create", name="Ada", hp=10_000)
    return bot


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    """The same, started once for the tests of a module that neither stop it nor depend on Ada's HP."""
    async with RunningBot(tmp_path_factory.mktemp("shared")) as bot:
        yield await _with_ada(bot)
