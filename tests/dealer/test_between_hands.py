import pytest

from rpbot.dealer.overview import open_tables
from tests.dealer.room import Room, badugi, barcardi

CHIPS = {"아린": 40, "도윤": 40, "세라": 40}


@pytest.fixture
def room():
    """바둑이 after one hand, which 세라 has won with the antes."""
    room = badugi(CHIPS)
    room.say("아린", "다이")
    room.say("도윤", "다이")
    assert room.chips(*CHIPS) == (38, 38, 44)
    return room


def seats(room):
    return [seat.character.name for seat in room.table.seats]


def test_a_player_who_is_left_out_pays_no_ante(room):
    room.say("아린", "한 판 더. 세라는 빼고.")
    assert (seats(room), room.chips(*CHIPS)) == (["아린", "도윤"], (36, 36, 44))


def test_the_order_can_be_kept_from_moving_on(room):
    room.say("아린", "한 판 더, 순서 그대로")
    assert seats(room) == list(CHIPS)


def test_a_new_minimum_waits_for_the_word_to_deal(room):
    assert "미니멈 4잔" in room.say("아린", "이번엔 네 잔으로 할게요")
    assert room.hands == 1
    room.say("아린", "한 판 더")
    assert room.chips(*CHIPS) == (34, 34, 40)


@pytest.mark.parametrize(
    ("change", "question", "answer"),
    [
        ("판돈 올려서", "미니멈", "네 잔"),
        ("2.5잔으로", "미니멈", "네 잔"),
        ("순서 바꿔서", "순서를", "세라, 저"),
    ],
)
def test_an_unclear_change_is_asked_about_before_any_ante(room, change, question, answer):
    assert question in room.say("아린", f"한 판 더, {change}")
    assert room.chips(*CHIPS) == (38, 38, 44)
    room.say("아린", answer)
    assert room.hands == 2


def test_a_host_who_stops_closes_the_table_and_a_guest_only_leaves(room):
    room.say("도윤", "그만할게요")
    assert len(open_tables(room.store)) == 1
    room.say("아린", "그만할게요")
    assert not open_tables(room.store)


def test_a_half_made_opening_can_be_cancelled():
    room = Room()
    for text in ("바카디 두 잔으로 열어 주세요.", "아 취소할게요", "저랑 도윤이요"):
        room.say("아린", text)
    assert (room.hands, len(open_tables(room.store))) == (0, 0)


def test_a_yes_or_a_correction_said_to_a_player_moves_nothing():
    room = barcardi()
    room.say("아린", "좋아, 전부 올인할게.")
    room.say("아린", "그래, 도윤.")
    assert room.chips("아린") == 20
    room.say("아린", "네 잔 걸게요.")
    room.say("아린", "도윤, 정정해. 열 잔으로.")
    assert room.chips("아린") == 16
