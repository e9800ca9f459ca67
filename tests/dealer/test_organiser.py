import pytest

from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.store.hands import Status
from tests.dealer.room import Room, barcardi

DAY = 24 * 3600


def test_a_hold_outlasts_a_pause_and_resuming_gives_a_fresh_clock():
    room = barcardi()
    room.wait(200)
    room.organiser.pause(1, "총괄", "확인", room.now)
    room.organiser.hold(1, "총괄", "더 확인", room.now)
    assert room.wait(2000).count("멈춥니다") == 1
    room.organiser.resume(1, room.now)
    room.wait(300)
    assert room.to_act == ["아린"]


def test_a_void_returns_every_chip_and_records_who_and_why():
    room = barcardi({"아린": 20, "도윤": 20, "가온": 20}, rules={"barcardi": {"missed_pick": "lose"}})
    for name in ("아린", "도윤", "가온"):
        room.say(name, "네 잔.")
    room.wait(300)
    assert room.store.ledger.balance("house") == 4
    room.organiser.void(1, "총괄", "순서 오류", room.now)
    assert "순서 오류" in room.step()
    hand = room.store.hands.get(1)
    assert (hand.status, hand.voided_by, hand.void_reason) == (Status.VOID, "총괄", "순서 오류")
    assert room.chips("아린", "도윤", "가온") == (20, 20, 20)
    assert room.store.ledger.balance("house") == room.store.ledger.balance("pot:1") == 0


def test_a_void_meant_for_a_hand_that_has_ended_spares_the_next():
    room = barcardi()
    for name in ("아린", "도윤"):
        room.say(name, "루시안에게 두 잔.")
    room.say("아린", "한 판 더")
    with pytest.raises(UserError, match="no such hand"):
        room.organiser.void(1, "총괄", "늦음", room.now, hand=1)
    assert room.table.hand == 2


@pytest.mark.parametrize(
    ("act", "why"),
    [
        (lambda room: room.organiser.void(9, "총괄", "x", room.now), "no open table"),
        (lambda room: room.organiser.void(1, "총괄", " ", room.now), "reason"),
        (lambda room: room.organiser.resume(1, room.now), "not paused"),
        (lambda room: room.organiser.close(1, room.now), "Void it first"),
        (lambda room: room.cashier.reverse(3, "총괄", "x", room.now), "part of hand 1"),
        (lambda room: room.cashier.reverse(1, "총괄", "x", room.now), "Only 18"),
        (lambda room: room.cashier.reverse(99, "총괄", "x", room.now), "no transfer"),
        (lambda room: room.cashier.grant(room.characters.values(), 0, "총괄", "x", room.now), "whole number"),
        (
            lambda room: room.cashier.grant(room.characters.values(), limits.CHIPS, "총괄", "x", 0),
            "more than",
        ),
        (
            lambda room: room.cashier.take(room.characters.values(), 5, "총괄", "x", room.now),
            "루시안 베일 has only",
        ),
    ],
)
def test_what_cannot_be_done_names_the_cause_and_moves_nothing(act, why):
    room = barcardi()
    room.say("아린", "두 잔.")
    with pytest.raises(UserError, match=why):
        act(room)
    assert room.chips("아린", "도윤") == (18, 20)


def test_a_grant_is_reversed_once_and_a_keyed_one_is_paid_once():
    room = Room()
    for _ in range(2):
        room.cashier.grant([room.characters["아린"]], 5, "총괄", "상", room.now, once="form")
    assert room.chips("아린") == 25
    room.cashier.reverse(3, "총괄", "실수", room.now)
    with pytest.raises(UserError, match="already"):
        room.cashier.reverse(3, "총괄", "실수", room.now)
    assert room.chips("아린") == 20


def test_the_allowance_is_paid_to_players_once_a_local_day_even_if_the_clock_goes_back():
    room = Room(rules={"community": {"daily_allowance": 3}})
    for later in (0, 2 * 3600, 3 * 3600, 0, DAY):  # Midnight is three hours away.
        room.cashier.pay_allowance(room.settings.community, room.now + later)
    assert room.chips("아린", "도윤", "루시안 베일") == (26, 26, 0)
