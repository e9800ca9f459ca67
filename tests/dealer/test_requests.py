import pytest

from rpbot.model import limits
from rpbot.store.roster import Role
from tests.dealer.room import Room, barcardi


@pytest.mark.parametrize(
    ("question", "answer"), [("잔액", "20잔"), ("규칙", "타이"), ("누구 차례예요?", "아린")]
)
def test_a_character_can_ask_at_any_time(question, answer):
    assert answer in barcardi().say("도윤", question)


def test_side_replies_are_rationed_but_an_action_always_counts():
    room = barcardi()
    assert [bool(room.say("아린", "잔액")) for _ in range(7)] == [True] * 5 + [False] * 2
    assert "2잔" in room.say("아린", "두 잔.")
    room.wait(295)
    assert "18잔" in room.say("아린", "잔액", "private")


def test_an_overlong_message_is_refused():
    room = barcardi()
    assert "넘는" in room.say("아린", "두 잔. " + "가" * limits.MESSAGE_CHARACTERS)
    assert room.chips("아린") == 20


def test_half_an_emoji_does_not_lose_the_bet():
    room = barcardi()
    room.say("아린", "두 잔 걸게요. \ud83d")
    assert room.chips("아린") == 18


def test_opting_out_is_honoured_at_once_and_can_be_undone():
    room = Room()
    assert "수신 동의" in room.say("도윤", "수신 거부", "private")
    assert room.say("도윤", "잔액", "private") == ""
    assert "도윤 님은 지금 모실 수 없습니다" in room.say("아린", "바카디 두 잔. 순서는 저, 도윤.")
    room.say("도윤", "수신 동의", "private")
    assert "20잔" in room.say("도윤", "잔액", "private")


@pytest.mark.parametrize(
    ("sender", "to", "order", "chips"),
    [
        ("총괄", "private", "[소지금 추가/10/아린]", 30),
        ("총괄", "private", "[소지금 차감/10/아린]", 10),
        ("총괄", "private", "[소지금 차감/21/아린]", 20),
        ("총괄", "private", "[소지금 추가/-5/아린]", 20),
        ("총괄", "private", "[소지금 추가/10/미르]", 20),
        ("총괄", "A", "[소지금 추가/10/아린]", 20),
        ("도윤", "private", "[소지금 추가/10/아린]", 20),
    ],
)
def test_only_staff_move_chips_and_only_in_private(sender, to, order, chips):
    room = Room()
    room.enrol("총괄", Role.ORGANISER)
    answered = bool(room.say(sender, order, to))
    assert (room.chips("아린"), answered) == (chips, (sender, to) == ("총괄", "private"))


@pytest.mark.parametrize(("staff_first", "pot"), [(True, 15), (False, 20)])
def test_a_deduction_and_an_all_in_apply_one_after_the_other(staff_first, pot):
    room = barcardi()
    room.enrol("총괄", Role.ORGANISER)
    messages = [("총괄", "[소지금 차감/5/아린]", "private"), ("아린", "올인")]
    for message in messages if staff_first else reversed(messages):
        room.send(*message, after=0)
    room.step()
    assert (room.chips("아린"), room.table.pot) == (0, pot)
    assert sum(room.store.ledger.balances().values()) == 0


def test_a_call_reaches_the_organisers_who_have_written_to_the_dealer():
    room = barcardi()
    for name in ("총괄", "부총괄"):
        room.enrol(name, Role.ORGANISER)
    room.say("총괄", "안녕하세요", "private")
    room.say("도윤", "총괄 호출")
    assert "도윤" in room.heard_in("총괄") and room.heard_in("부총괄") == ""
