"""Whole hands on the fake X, dealt by `rpbot run` as a real process."""

import time

import pytest

from tests.contract.scenes import XScene
from tests.end_to_end.audit import CARD, audit
from tests.end_to_end.bots import RealBot, VirtualBot
from tests.end_to_end.community import HANDLES, MPC, NAMES, Community
from tests.end_to_end.party import Party

pytestmark = pytest.mark.x

# The dealer can safely change the key only of a group made by an app that writes format v0.
either_way = pytest.mark.parametrize(("format", "inviter"), [("v0", "dealer"), ("v1", "host")])


@either_way
def test_barcardi_from_recruitment_post_to_audited_payout(tmp_path, format, inviter):
    with XScene(HANDLES, time.time, format=format) as scene:
        x, community = scene.server, Community(tmp_path, scene, chips=20)
        with RealBot(community) as bot:
            x.wait_until_polled()
            post = scene.post("arin", "오늘 밤 바카디 두 잔, 같이 하실 분?", to_dealer=True)
            bot.until(lambda: scene.replies_to(post))
            party = Party(community, "바카디", ["arin", "doyun", "sol", "mikhail"], chatty=1)
            party.open("순서는 저, 도윤, 이솔, 미하일.")  # The post gave the rest.
            party.take_over(bot, r"이솔 님\(보유")
            bot.until(lambda: party.was_told("시간이 다 되어 이솔"), stride=20)
            party.finish(bot)

        (hand,) = audit(community, party)["hands"]
        assert (hand["game"], hand["minimum"], hand["mpc"]) == ("barcardi", 2, "루시안")
        assert [seat["name"] for seat in hand["seats"]] == ["아린", "도윤", "이솔", "미하일"]
        assert [name for name, _text in party.moves] == ["아린", "도윤", "미하일"] * 2
        assert len(scene.replies_to(post)) == 1
        assert len(party.heard()) <= 2 * 4 + 2

        told = [seen for seen in scene.users["sol"].sees(party.group.chat) if seen.sender is x.dealer]
        prompt, warning, forfeit = [seen for seen in told if "이솔 님" in seen.text][-4:-1]
        assert "1분" in warning.text
        assert (warning.at - prompt.at >= 240, forfeit.at - prompt.at >= 300) == (True, True)

        by_host = inviter == "host"
        assert (party.was_told("초대해 주십시오"), x.requests["add_member"]) == (by_host, not by_host)
        assert party.group.heard(MPC) == party.heard()[by_host:]


@either_way
@pytest.mark.parametrize("players", [2, 7])
@pytest.mark.parametrize("together", [False, True], ids=["2N+2", "N+2 with bet and pick together"])
def test_a_hand_takes_few_messages(tmp_path, format, inviter, players, together):
    with XScene(HANDLES, format=format) as scene:
        community = Community(tmp_path, scene)
        with VirtualBot(community) as bot:
            party = Party(community, "바카디", list(NAMES)[:players], chatty=0.5)
            party.picks_with_bet = together
            party.play(bot)
            bot.idle(60)
        audit(community, party)
        assert scene.server.requests["send"] <= (1 if together else 2) * players + 2


def test_badugi_from_message_requests_through_a_restart_and_reads_out_of_order(on_x):
    scene, x = on_x.scene, on_x.scene.server
    with RealBot(on_x) as bot:
        party = Party(on_x, "바둑이", ["arin", "doyun", "sol"])
        party.wagers = ["체크"]
        party.open()
        party.take_over(bot, "점심(입니다| 교환입니다)")
        assert x.requests["accept"] == 3
        party.move("doyun", "1번, 2번", privately=True)
        bot.until(lambda: "적어 두었습니다" in scene.whispered("doyun")[-1])
        mid_hand = on_x.export_text()

        # The group's 체크 is read first, though it was sent after the exchange that makes it legal.
        bot.kill()
        party.move("sol", "3번", privately=True)
        party.move("arin", "패스", privately=True)
        party.move("arin", "체크")
        x.advance(600)
        read_without(scene.users["arin"].private, bot, party, restart=True)

        # The 1:1s are read first, though they were sent after the 체크 that begins their exchange.
        party.take_over(bot, r"점심 베팅.*이솔 님\(보유")
        with x.changed:
            party.move("sol", "체크")
            for handle in party.handles:
                party.move(handle, "4번", privately=True)
            x.fail("events", 503, times=None, chat=party.group.chat)
        read_without(party.group.chat, bot, party)

        for handle, bet in [("arin", "삥"), ("doyun", "콜"), ("sol", "다이")]:
            party.take_over(bot, rf"마지막 베팅.*{NAMES[handle]} 님\(보유")
            party.move(handle, bet)
        party.finish(bot)

    (hand,) = audit(on_x, party)["hands"]
    assert [seat["folded"] for seat in hand["result"]["seats"]] == [False, False, True]
    assert hand["result"]["pots"] == [3 * 2 + 2 + 2]
    assert "status: live" in mid_hand
    for text in (mid_hand, bot.console()):
        assert not CARD.search(text) and hand["secret"] not in text


def read_without(chat, bot, party, *, restart=False):
    """While one conversation cannot be read the others are, and the table waits."""
    x, told = party.scene.server, party.heard()
    x.fail("events", 503, times=None, chat=chat)
    if restart:
        bot.start()
    bot.catch_up()
    assert bot.community.query("SELECT 1 FROM inbox WHERE state = 'waiting'")
    assert party.heard() == told
    x.mend()
