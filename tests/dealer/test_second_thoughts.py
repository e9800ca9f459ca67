"""Words that follow a move, the writer's own or another player's, and may not mean one."""

import pytest

from tests.dealer.room import at_the_exchange, badugi, barcardi


def with_a_held_exchange():
    room = at_the_exchange()
    room.say("도윤", "4번", "private")
    return room


def test_agreeing_to_a_held_exchange_is_no_pass():
    room = with_a_held_exchange()
    assert room.say("도윤", "네 그대로 해 주세요", "private") == ""
    assert "도윤 님 1장" in room.say("아린", "패스", "private")


@pytest.mark.parametrize("text", ["3번도 버릴게요", "3번도", "아 그리고 3번", "취소", "4번 취소", "정정"])
def test_part_of_a_change_to_a_held_exchange_is_asked_for_whole(text):
    room = with_a_held_exchange()
    assert "버리실 카드 전부" in room.say("도윤", text, "private")
    assert "적어 둔" not in room.heard_in("A")
    room.say("도윤", "3번, 4번", "private")
    assert "도윤 님 2장" in room.say("아린", "패스", "private")


@pytest.mark.parametrize("text", ["올인 ㄷㄷ", "맥스;;", "올인 ㅋㅋㅋ", "하 죽겠네요", "죽겠네 진짜"])
def test_a_reaction_to_a_bet_is_read_back(text):
    room = badugi()
    room.say("아린", "맥스")
    before = room.chips("도윤")
    assert "맞습니까" in room.say("도윤", text)
    assert room.chips("도윤") == before


@pytest.mark.parametrize(
    ("text", "echo"), [("콜 ㅋㅋ", "콜"), ("콜 늦어서 죄송해요", "콜"), ("다이 수고하셨습니다", "다이")]
)
def test_a_small_move_with_laughter_or_a_courtesy_stands(text, echo):
    room = badugi()
    room.say("아린", "하프")
    said = room.say("도윤", text)
    assert echo in said and "맞습니까" not in said


def test_a_groan_gets_no_question():
    room = badugi()
    room.say("아린", "하프")
    assert room.say("도윤", "미치겠네") == ""


@pytest.mark.parametrize("yes", ["네, 딜러님.", "네 하퍼"])
def test_a_yes_that_names_the_dealer_is_no_pick(yes):
    room = barcardi()
    room.say("아린", "두 잔")
    room.say("아린", "두 잔 말고 네 잔")
    room.say("아린", yes)
    assert room.chips("아린") == 16


def test_going_back_to_the_first_stake_corrects_nothing():
    room = barcardi()
    room.say("아린", "두 잔")
    room.say("아린", "두 잔 말고 네 잔")
    assert "정정합니다" not in room.say("아린", "아니 두 잔")
    room.say("아린", "네")
    assert room.chips("아린") == 18
