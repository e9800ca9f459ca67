"""The platform against a server that we did not write. docs/mastodon.md says what this shows."""

import time
from contextlib import suppress

import pytest

from rpbot.model.messages import Channel, Invite, Place, Say
from rpbot.model.platform import Feed, Unavailable, Undeliverable
from tests.mastodon.harness import Bot
from tests.mastodon.snac_server import AsMastodon, running_snac, wait_for

pytestmark = pytest.mark.snac


@pytest.fixture
def users(tmp_path):
    with running_snac(tmp_path / "snac", ["harper", "arin", "doyun", "lucian"]) as users:
        users["harper"].log_in(tmp_path)
        yield list(users.values())


def persist(call):
    """Try again as the runtime would: snac hangs up on connections that it seemed to keep."""

    def attempt():
        with suppress(Unavailable):
            return call()

    return wait_for(attempt)


def heard(bot, feed=Feed.CHAT):
    return persist(lambda: bot.poll(feed).messages)[0]


def start(bot, feed=Feed.CHAT):
    persist(lambda: bot.poll(feed))
    time.sleep(1.1)  # snac dates posts to the second, and earlier ones are history.


def told(user, words):
    return wait_for(lambda: [post for post in user.mentions() if words in post["content"]])


def test_as_it_is_snac_shows_no_direct_posts_so_no_hand_counts_as_delivered(users, tmp_path):
    harper, arin, doyun, _lucian = users
    bot = Bot(tmp_path, [arin, doyun])
    assert bot.platform.look_up(["arin"]) == {"arin": arin.id}
    start(bot)
    arin.direct([harper, doyun], "바카디, 두 잔.")
    message = heard(bot)
    assert (message.sender, message.place.channel) == (arin.id, Channel.TIMELINE)
    with pytest.raises(Undeliverable, match="another audience, and did not delete it"):
        persist(lambda: bot.say(Place(Channel.PRIVATE, arin.id), "♠A ♥2 ♦3 ♣9"))


def test_with_its_answers_corrected_a_table_and_a_hand_work(users, tmp_path):
    harper, arin, doyun, lucian = users
    bot = Bot(tmp_path, [arin, doyun], AsMastodon(users))
    start(bot)
    arin.direct([harper, doyun], "바카디, 두 잔.")
    opening = heard(bot)
    table = opening.place
    assert (table.channel, opening.text) == (Channel.GROUP, "바카디, 두 잔.")

    bot.send(Invite(table, lucian.id))
    bot.say(table, "도윤 님 차례입니다.")
    told(lucian, "차례")
    doyun.direct([harper], "네 잔.", parent=told(doyun, "차례")[0])
    bet = heard(bot)
    assert (bet.place, bet.sender, bet.text) == (table, doyun.id, "네 잔.")

    arin.direct([harper], "왔어요")
    private = heard(bot).place
    assert private == Place(Channel.PRIVATE, arin.id)
    payload = bot.prepare(Say(private, "@doyun 몰래: ♠A ♥2 ♦3 ♣9"))
    before = dict(bot.notebook.pages)
    bot.platform.send(payload)
    told(arin, "♠A")
    bot.notebook.pages = before  # A crash before the commit; snac ignores `Idempotency-Key`.
    bot.restart()
    bot.platform.send(payload)
    bot.say(private, "끝")
    bot.say(table, "끝")
    told(arin, "끝")
    told(doyun, "끝")
    assert len(told(arin, "♠A")) == 1
    assert not any("♠A" in post["content"] for post in doyun.mentions())


def test_recruitment_posts_come_from_home(users, tmp_path):
    harper, arin, _doyun, _lucian = users
    arin.direct([harper], "왔어요")  # snac follows only an account that it has heard from.
    told(harper, "왔어요")
    bot = Bot(tmp_path, [arin], AsMastodon(users))
    start(bot, Feed.TIMELINE)
    wait_for(
        lambda: harper.call("GET", f"/api/v1/accounts/relationships?id[]={arin.id}").json()[0]["following"]
    )
    arin.post("바카디 두 잔, 같이 하실 분?")
    assert heard(bot, Feed.TIMELINE).text == "바카디 두 잔, 같이 하실 분?"
