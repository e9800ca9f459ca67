"""One conversation is lost while X works: its table must not hang in silence, or refund a loser."""

import pytest

from rpbot.model.alerts import AlertKind
from tests.end_to_end.audit import audit
from tests.end_to_end.bots import VirtualBot
from tests.end_to_end.party import Party

pytestmark = pytest.mark.x


def test_the_operator_is_told_when_the_dealer_is_removed_in_mid_hand(on_virtual_x):
    community, x = on_virtual_x, on_virtual_x.scene.server
    with VirtualBot(community) as bot:
        party, host = Party(community, "바카디", ["arin", "doyun"]), community.scene.users["arin"]
        party.open()
        party.take_over(bot, r"도윤 님\(보유")
        host.remove(party.group.chat, x.dealer)
        bot.idle(1200)
        assert AlertKind.STALLED in community.alerts()
        assert "(table 1)" in community.rpbot("tables")
        community.rpbot("tables", "void", 1, "--reason", "딜러가 그룹에서 나감")
        community.rpbot("tables", "close", 1)
        bot.idle(60)
        assert AlertKind.STALLED not in community.alerts()
    assert {who["closing"] for who in community.export()["characters"]} == {0, 100}


def test_a_group_that_can_be_read_again_plays_on_with_nobody_timed_out(on_virtual_x, caplog):
    community, x = on_virtual_x, on_virtual_x.scene.server
    with VirtualBot(community) as bot:
        party = Party(community, "바카디", ["arin", "doyun"])
        party.open()
        party.play_until(bot, r"도윤 님\(보유")
        x.fail("events", 503, times=None, chat=party.group.chat)
        party.respond()
        bot.idle(1200)
        assert community.alerts() == [AlertKind.STALLED]
        assert caplog.text.count("events: 503") == 1
        x.mend()
        party.finish(bot)
    audit(community, party)
    assert community.alerts() == []


def test_a_player_whose_1_to_1_is_closed_keeps_their_cards_and_their_stake_stays_in(on_virtual_x):
    community, x = on_virtual_x, on_virtual_x.scene.server
    with VirtualBot(community) as bot:
        party, doyun = Party(community, "바둑이", ["arin", "doyun"]), community.scene.users["doyun"]
        party.wagers = ["체크"]
        party.open()
        party.play_until(bot, "첫 베팅")
        doyun.blocks_dealer = True
        x.fail("*", 403, times=None, chat=doyun.private)
        party.finish(bot)
    (hand,) = community.export()["hands"]
    seat = hand["result"]["seats"][1]
    assert (hand["status"], seat["cards"], seat["paid"]) == ("finished", seat["dealt"], 2)
