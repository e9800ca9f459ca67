"""Both games on the fake Mastodon server, dealt by `rpbot run` as a real process."""

import pytest

from tests.contract.scenes import MastodonScene
from tests.end_to_end.audit import CARD, audit
from tests.end_to_end.bots import RealBot
from tests.end_to_end.community import HANDLES, MPC, NAMES, Community
from tests.end_to_end.party import Party

pytestmark = pytest.mark.mastodon

PLAYERS = ["arin", "doyun", "sol"]
WINDOW_SECONDS = 1  # The bot waits a limit out on its own, real clock.


@pytest.fixture
def community(tmp_path):
    """One character's name would mention an outsider. (The roster refuses a bare "@someone".)"""
    with MastodonScene([*HANDLES, "someone"]) as scene:
        server = scene.server
        server.limits = {name: (calls, WINDOW_SECONDS) for name, (calls, _seconds) in server.limits.items()}
        yield Community(tmp_path, scene, names=NAMES | {"sol": "★@someone"})
        assert scene.users["someone"].sees() == []


def refused(server, request):
    return any(call.status == 429 and request in call.request for call in server.calls)


def run_into(limit, request, bot, cause):
    """Use the limit up just as `cause` needs it, and stop the clock until the dealer has been refused."""
    server = bot.scene.server
    with server.lock:
        cause()
        server.advance(bot.scene.settling_seconds)
        server.exhaust(limit)
        server.calls[:] = [call for call in server.calls if call.status != 429]
    bot.until(lambda: refused(server, request), stride=0)


def test_barcardi_with_careless_replies_and_a_lost_answer(community):
    scene, server = community.scene, community.scene.server
    server.exhaust("follows")
    with RealBot(community) as bot:
        bot.until(lambda: refused(server, "/follow"), stride=0)
        bot.until(lambda: scene.users["arin"] in server.dealer.following)
        scene.post("arin", "오늘 밤 바카디 두 잔, 같이 하실 분?")
        party = Party(community, "바카디", PLAYERS, chatty=0.5)
        party.open("순서는 저, 도윤, @sol")

        party.take_over(bot, r"아린 님\(보유")
        party.move("arin", "(잔을 밀며) 두 잔.", without=[scene.users["doyun"]])
        party.take_over(bot, r"도윤 님\(보유")
        scene.lose_answer()
        party.move("doyun", "네 잔 걸지.", visibility="public")
        party.finish(bot)
        bot.catch_up()

    audit(community, party)
    assert server.lose_answers == 0
    assert {post.visibility for post in server.dealer_posts()} == {"direct"}
    assert all(party.group.heard(handle) == party.heard() for handle in (*PLAYERS, MPC))


def test_badugi_through_each_rate_limit(community):
    scene, server = community.scene, community.scene.server
    with RealBot(community) as bot:
        party = Party(community, "바둑이", PLAYERS)
        party.open("바둑이, 두 잔. 순서는 저, 도윤, @sol")
        party.play_until(bot, "아무 말이나")
        scene.lose_answer()

        party.play_until(bot, "첫 베팅")
        run_into("calls", "/notifications", bot, party.respond)

        def bury_the_bet():
            party.respond()
            for _remark in range(25):
                party.group.say("doyun", "(창밖을 바라본다.)")

        party.play_until(bot, "점심 베팅")
        run_into("paging", "/notifications", bot, bury_the_bet)

        def make_the_waiting_post_miss_someone():
            scene.users["doyun"].handle = "doyun_renamed"

        party.play_until(bot, "마지막 베팅")
        run_into("posts", "POST /api/v1/statuses", bot, party.respond)
        run_into("deletes", "DELETE", bot, make_the_waiting_post_miss_someone)
        bot.until(lambda: scene.users["doyun"] in server.dealer_posts()[-1].mentions)
        party.finish(bot)
        bot.catch_up()

    audit(community, party)
    assert party.group.heard("doyun") == party.heard()
    with_cards = [post for post in server.dealer_posts() if CARD.search(post.text)]
    assert {(post.visibility, len(post.mentions)) for post in with_cards[:-1]} == {("direct", 1)}
