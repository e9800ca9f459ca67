"""What happens when two things meet: a correction and an exchange, a question and a refused message."""

import re

import pytest

from rpbot.model.alerts import AlertKind
from rpbot.store.outbox import Delivery
from tests.dealer.room import Room, badugi, barcardi

THREE = {"아린": 40, "도윤": 40, "세라": 40}


def at_the_exchange():
    room = badugi(THREE)
    for name in THREE:
        room.say(name, "체크")
    return room


def test_correcting_an_exchange_in_the_group_shows_no_card_there():
    room = at_the_exchange()
    room.say("도윤", "(카드를 내려놓으며) 좋아, 1번 바꿀게.", "private")
    room.say("도윤", "정정, 두 장 바꿀게요.")
    assert not re.search("[♠♥♦♣]", room.heard_in("A"))


def test_changing_a_held_exchange_does_not_wind_the_clock_back():
    room = at_the_exchange()
    deadline = room.table.deadline
    room.say("도윤", "(카드를 내려놓으며) 좋아, 1번 바꿀게.", "private")
    room.say("도윤", "정정, 2번 바꿀게.")
    assert room.table.deadline == deadline
    assert "②" in room.heard_in("도윤").splitlines()[-1]


def test_changing_a_held_pick_leaves_the_next_players_question_and_clock_alone():
    room = barcardi()
    room.say("아린", "딜러에 두 잔.")
    room.say("도윤", "(잔을 밀며) 좋아, 전부 걸지.")
    deadline = room.table.deadline
    room.say("아린", "타이")
    room.say("아린", "정정, 루시안")
    assert room.table.deadline == deadline
    room.say("도윤", "네")
    assert room.chips("도윤") == 0


def test_a_yes_to_a_correction_that_play_has_overtaken_is_told_so():
    room = barcardi()
    room.say("아린", "두 잔.")
    room.say("아린", "정정, (잔을 밀며) 좋아, 전부 걸지.")
    room.say("도윤", "두 잔.")
    assert "정정할 수 없어" in room.say("아린", "네")
    assert room.chips("아린", "도윤") == (18, 18)


def test_a_correction_cannot_take_back_chips_that_are_gone():
    room = badugi({"아린": 40, "도윤": 10})
    room.say("아린", "맥스")
    room.say("도윤", "(한숨을 쉬며) 좋아, 콜.")
    room.say("도윤", "네")
    room.cashier.take([room.characters["아린"]], 30, "총괄", "벌금", room.now)  # Her uncalled bet.
    assert "정정할 수 없어" in room.say("도윤", "정정, 다이")
    assert (room.alerts, room.table.pot) == ([], 20)


def resumed_after_a_refused_echo():
    room = badugi()
    room.say("아린", "(잔을 밀며) 좋아, 하프.")
    room.refusing.add("A")
    room.say("아린", "정정, 삥")
    room.refusing.clear()
    room.organiser.resume(room.table.id, room.now)
    return room


def test_a_refused_echo_does_not_bar_the_next_player():
    room = resumed_after_a_refused_echo()
    room.step()
    room.say("도윤", "콜")
    assert room.chips("아린", "도윤") == (36, 36)


def test_an_answer_waits_for_word_of_the_prompt_that_stands_in_for_a_refused_echo():
    room = resumed_after_a_refused_echo()
    room.stuck.add("A")
    room.step()
    notice, prompt = room.store.outbox.unsent("test")
    shown_at = room.now
    with room.store.transaction():
        room.dealer.failed(notice, shown_at, "refused")
        room.store.outbox.mark(prompt.id, Delivery.PACKED)  # Sent, but its answer was lost.
    room.say("도윤", "콜")
    with room.store.transaction():
        room.dealer.delivered(prompt, shown_at)
    room.step()
    assert room.chips("아린", "도윤") == (36, 36)


def test_a_bet_whose_question_was_refused_does_not_time_out():
    room = barcardi()
    room.refusing.add("A")
    room.say("아린", "(잔을 밀며) 좋아, 전부 걸지.")
    room.refusing.clear()
    room.wait(400)
    assert (room.to_act, room.alerts) == (["아린"], [AlertKind.UNDELIVERABLE])
    assert room.table.pause


def test_everyone_can_leave_while_the_mpc_is_being_invited():
    room = Room()
    room.stuck.add("A")
    room.say("아린", "바카디, 두 잔. 순서는 저, 도윤.")
    room.organiser.hold(room.table.id, "총괄", "확인", room.now)
    room.say("아린", "나갈게요")
    room.say("도윤", "나갈게요")
    room.stuck.clear()
    room.organiser.resume(room.table.id, room.now)
    assert "0명" in room.step()
    assert (room.alerts, room.hands) == ([], 0)


@pytest.mark.parametrize("places", [["private"], ["A", "private"]])
def test_leaving_in_private_between_hands_costs_no_ante(places):
    room = badugi(THREE)
    room.say("아린", "다이")
    room.say("도윤", "다이")
    for place in places:
        assert "자리는 비워" in room.say("도윤", "나갈게요", place)
    room.say("아린", "한 판 더")
    assert (room.hands, room.chips("도윤")) == (2, 38)
