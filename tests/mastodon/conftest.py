import pytest

from rpbot.model.platform import Feed
from tests.fake_mastodon import FakeMastodon
from tests.mastodon.harness import Bot

MIDNIGHT = 1_893_456_000  # Every rate window begins here. Far from today, so no local clock can pass for it.


@pytest.fixture
def server():
    with FakeMastodon(clock=lambda: MIDNIGHT) as fake:
        yield fake


@pytest.fixture
def harper(server):
    return server.dealer


@pytest.fixture
def arin(server):
    return server.user("arin")


@pytest.fixture
def doyun(server):
    return server.user("doyun")


@pytest.fixture
def sol(server):
    return server.user("sol")


@pytest.fixture
def new_bot(server, tmp_path, arin, doyun, sol):
    server.log_in(tmp_path, default_filter=True)
    return Bot(tmp_path, [arin, doyun, sol])


@pytest.fixture
def bot(new_bot):
    """Past its first poll. It follows nobody yet, so the default filter hides direct posts."""
    new_bot.poll(Feed.CHAT)
    return new_bot


@pytest.fixture
def opening(arin, doyun, harper, bot):
    return arin.direct([harper, doyun], "바카디, 두 잔.")


@pytest.fixture
def table(bot, opening):
    place = bot.hear().place
    bot.live.add(place)
    return place
