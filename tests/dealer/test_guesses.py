"""A move that the dealer is not sure of is read back for a yes or no."""

import pytest

from rpbot.games.badugi.actions import Discard
from rpbot.games.barcardi.actions import Bet, Side
from tests.dealer.room import at_the_exchange, badugi, barcardi, deck
from tests.reading.support import NONE, believing

STAKE = "(턱을 괴고) 오늘은 네 잔 걸어 보지."
ALL_IN = "(웃으며) 오늘은 올인하겠어요."
EXCHANGE = "(한숨을 쉰다) 킹은 버려야겠군."


def say_unsurely(room, move, *message, corrects=False):
    house = room.dealer._house
    sure, house.reader = house.reader, believing({move: 0.8, NONE: 0.2, True: 9 * corrects})
    said = room.say(*message)
    house.reader = sure
    return said


@pytest.mark.parametrize(("answer", "left"), [("네", 16), ("아니요", 20), ("두 잔", 18), ("비가 오네.", 20)])
def test_a_guess_moves_no_chips_without_a_yes(answer, left):
    room = barcardi()
    assert "4잔으로 들었습니다" in say_unsurely(room, Bet(4), "아린", STAKE)
    room.say("도윤", "네")
    room.say("아린", "네", "private")
    assert room.chips("아린") == 20
    room.say("아린", answer)
    assert room.chips("아린") == left


def test_one_guess_does_not_confirm_another():
    room = barcardi()
    say_unsurely(room, Bet(4), "아린", STAKE)
    assert "맞습니까" in say_unsurely(room, Bet(4), "아린", STAKE)
    assert room.chips("아린") == 20


def test_a_large_guess_is_asked_about_once_and_with_its_price():
    room = barcardi()
    assert "20잔에서 15잔" in say_unsurely(room, Bet(15), "아린", STAKE.replace("네", "열다섯"))
    room.say("아린", "네")
    assert room.chips("아린") == 5


def test_a_guess_past_the_turns_questions_cannot_be_said_yes_to():
    room = barcardi(rules={"table": {"side_replies": 1}})
    room.say("아린", "두세 잔")
    assert say_unsurely(room, Bet(4), "아린", STAKE) == ""
    room.say("아린", "네")
    assert room.chips("아린") == 20


@pytest.mark.parametrize("asked_in", ["private", "A"])
@pytest.mark.parametrize(("answer", "is_exchanged"), [("네", True), ("아니요", False)])
def test_a_guess_at_an_exchange_is_asked_and_answered_in_private(asked_in, answer, is_exchanged):
    room = at_the_exchange()
    say_unsurely(room, Discard((3,)), "아린", EXCHANGE, asked_in)
    assert "③" in room.heard_in("아린").splitlines()[-1]
    assert "③" not in room.heard_in("A")
    room.say("아린", answer, "private")
    assert ("♣J" in room.heard_in("아린")) is is_exchanged
    assert ("받지 않겠습니다" in room.heard_in("아린")) is not is_exchanged


def test_a_guess_at_an_exchange_still_stands_after_another_player_has_answered():
    room = at_the_exchange()
    say_unsurely(room, Discard((3,)), "아린", EXCHANGE, "private")
    room.say("도윤", "패스", "private")
    room.say("아린", "네", "private")
    assert "♣J" in room.heard_in("아린")


@pytest.mark.parametrize(
    ("words", "chips"), [("네", 4), ("한", 1), ("열다섯", 15)], ids=["asked", "refused", "large"]
)
def test_a_guessed_side_is_not_carried_into_the_next_bet(words, chips):
    room = barcardi()
    say_unsurely(room, Bet(chips, Side.TIE), "아린", f"(턱을 괴고) 타이에 {words} 잔 걸어 보지.")
    assert "타이" not in room.say("아린", "두 잔")
    assert room.chips("아린") == 18


def test_a_yes_that_repeats_the_word_confirms_a_correction():
    room = barcardi()
    room.say("아린", "두 잔.")
    say_unsurely(room, Bet(4), "아린", f"정정. {STAKE}", corrects=True)
    room.say("아린", "네, 정정할게요")
    assert room.chips("아린") == 16


def test_talk_in_place_of_an_answer_gets_one_reminder_and_the_question_stands():
    room = barcardi()
    room.say("아린", ALL_IN)
    assert room.say("도윤", "비가 오네.") == ""
    assert "'네' 또는 '아니요'" in room.say("아린", "비가 오네.")
    assert room.say("아린", "바람도 부네.") == ""
    assert room.chips("아린") == 20
    room.say("아린", "네")
    assert room.chips("아린") == 0


@pytest.mark.parametrize("text", ["아 잠만 두 잔 말고 네 잔", "아니다, 역시 네 잔 걸게요"])
@pytest.mark.parametrize(("answer", "left"), [("네", 16), ("아니요", 18)])
def test_a_change_of_mind_just_after_a_move_is_read_back_as_a_correction(text, answer, left):
    room = barcardi()
    room.say("아린", "두 잔.")
    assert "4잔으로 들었습니다" in room.say("아린", text)
    assert room.chips("아린") == 18
    room.say("아린", answer)
    assert room.chips("아린") == left


@pytest.mark.parametrize("text", ["역시 두 잔 걸게요", "네 잔 걸게요", "커피 말고 홍차가 좋네요."])
def test_other_words_out_of_turn_are_not_taken_for_a_correction(text):
    room = barcardi()
    room.say("아린", "두 잔.")
    assert room.say("아린", text) == ""


@pytest.mark.parametrize("no", ["아니요", "아뇨", "아니", "싫어요"])
@pytest.mark.parametrize("game", [barcardi, badugi])
def test_a_plain_no_is_never_guessed_at_as_a_move(game, no):
    room = game()
    assert room.say("아린", no) == ""
    room.say("아린", ALL_IN)
    assert "받지 않겠습니다" in room.say("아린", no)


@pytest.mark.parametrize("game", [barcardi, badugi])
def test_any_plain_yes_confirms(game):
    room = game()
    room.say("아린", ALL_IN)
    room.say("아린", "오케이")
    assert room.chips("아린") == 0


@pytest.mark.parametrize("text", ["아 맞다", "저 갈게요"])
def test_a_passing_thought_or_a_goodbye_confirms_nothing(text):
    room = barcardi()
    room.say("아린", ALL_IN)
    room.say("아린", text)
    assert room.chips("아린") == 20


def test_a_request_does_not_use_up_the_reminder():
    room = barcardi()
    room.say("아린", ALL_IN)
    assert "'네' 또는" not in room.say("아린", "잔액")
    assert "'네' 또는" in room.say("아린", "비가 오네.")


@pytest.mark.parametrize("text", ["네 그대로 해 주세요", "그대로요", "네 버릴게요"])
def test_an_unclear_yes_to_an_exchange_is_asked_for_again(text):
    room = at_the_exchange()
    say_unsurely(room, Discard((3,)), "아린", EXCHANGE, "private")
    assert "'네' 또는" in room.say("아린", text, "private")
    room.say("아린", "네", "private")
    assert "♣J" in room.heard_in("아린")


@pytest.mark.parametrize("text", ["그냥 그대로 해 주세요", "그대로 갈게요", "네 바꿀게요"])
def test_an_unclear_yes_to_a_correction_is_asked_for_again(text):
    room = barcardi()
    room.say("아린", "두 잔.")
    room.say("아린", "두 잔 말고 네 잔")
    assert "'네' 또는" in room.say("아린", text)
    assert room.chips("아린") == 18


def test_a_call_that_ends_the_round_can_be_changed_without_the_word():
    room = badugi()
    room.say("아린", "하프")
    room.say("도윤", "(칩을 밀며) 콜 할게요.")
    assert "다이로 들었습니다" in room.say("도윤", "콜 말고 다이")


def test_a_yes_to_an_overtaken_correction_is_no_new_bet():
    room = badugi()
    room.say("아린", "(웃으며) 삥 할게요.")
    room.say("아린", "삥 말고 하프")
    room.say("도윤", "따당")
    before = room.chips("아린")
    assert "정정할 수 없어" in room.say("아린", "네, 하프요")
    assert room.chips("아린") == before


def test_a_pass_is_an_exchange_while_a_correction_waits_for_its_yes():
    room = badugi(cards=deck("AS 4H KH 7D", "2C 5D 9S QC", then="JC"))
    room.say("아린", "하프")
    room.say("도윤", "(칩을 밀며) 콜 할게요.")
    room.say("도윤", "콜 말고 다이")
    room.say("도윤", "패스")
    assert "도윤 님 패스" in room.say("아린", "패스", "private")


def test_repeating_a_stake_without_its_side_changes_nothing():
    room = barcardi()
    room.say("아린", "타이에 두 잔")
    assert "맞습니까" not in room.say("아린", "역시 두 잔 걸게요")
