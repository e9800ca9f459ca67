import hashlib
import re

import pytest

from tests.dealer.room import DEALER_WINS, MPC_WINS, TIE, barcardi

NAMES = ["아린", "도윤", "가온", "노아", "이솔", "서리", "이안", "묘운", "미르", "하람"]


@pytest.mark.parametrize(
    ("pick", "deck", "chips"),
    [("루시안", DEALER_WINS, 18), ("루시안", MPC_WINS, 22), ("딜러", DEALER_WINS, 21), ("타이", TIE, 38)],
)
def test_the_four_balances_of_the_rules(pick, deck, chips):
    room = barcardi(deck=deck)
    room.say("아린", "(잔을 밀며) 두 잔.")
    room.say("도윤", "이번 판은 빠질게요.")
    assert f"{chips}잔" in room.say("아린", f"{pick}.")
    assert room.chips("아린", "도윤") == (chips, 20)


@pytest.mark.parametrize("players", [2, 4, 10])
def test_a_hand_takes_few_messages(players):
    names = NAMES[:players]
    apart, together = barcardi(dict.fromkeys(names, 20)), barcardi(dict.fromkeys(names, 20))
    for text in ("두 잔.", "루시안."):
        for name in names:
            apart.say(name, text)
    for name in names:
        together.say(name, "루시안에게 두 잔.")
    assert apart.chips(*names) == together.chips(*names) == (22,) * players
    assert len(apart.said) <= 2 * players + 2
    assert len(together.said) <= players + 2


def test_the_result_reveals_the_committed_secret_and_the_last_message_as_salt():
    room = barcardi()
    (digest,) = re.findall("[0-9a-f]{64}", room.said[0][1])
    room.say("아린", "루시안에게 두 잔.")
    result = room.say("도윤", "루시안에게 두 잔.", id="last-message")
    (secret,) = re.findall("[0-9a-f]{64}", result)
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == digest
    assert "last-message" in result


def test_no_card_is_dealt_before_the_commitment_is_delivered_and_overtaken_prompts_are_dropped():
    room = barcardi()
    for name in ("아린", "도윤"):
        room.say(name, "루시안에게 두 잔.")
    room.stuck.add("A")
    room.say("아린", "한 판 더")
    for name in ("아린", "도윤"):
        room.say(name, "루시안에게 두 잔.")
    assert (room.table.pot, room.table.cards) == (4, {})
    room.stuck.clear()
    said = room.step()
    assert room.table.hand is None
    assert "몇 잔" not in said


def test_banter_gets_no_reply_and_only_the_words_of_the_player_on_turn_are_kept():
    room = barcardi()
    assert room.say("도윤", "어제는 여섯 잔 걸었다가 다 잃었지.") == ""
    assert room.say("아린", "도윤, 네 잔이 비었네.") == ""
    assert room.say("루시안 베일", "두 잔.") == ""
    kept = [text for (text,) in room.store.db.execute("SELECT text FROM inbox WHERE id > 1")]
    assert kept == [None, "도윤, 네 잔이 비었네.", None]


def test_an_action_out_of_turn_is_not_binding_and_the_prompt_says_so():
    room = barcardi()
    assert room.say("도윤", "네 잔 걸지.") == ""
    assert "도윤 님, 차례 전에" in room.say("아린", "두 잔.")
    assert room.chips("도윤") == 20


def test_a_player_need_not_wait_for_the_prompt():
    room = barcardi()
    room.send("아린", "두 잔.")
    room.send("도윤", "네 잔.")
    room.step()
    assert (room.chips("아린", "도윤"), len(room.said)) == ((18, 16), 2)


def test_a_message_that_arrives_late_is_judged_by_when_it_was_sent():
    room = barcardi()
    room.say("아린", "두 잔.", after=10)
    assert "한 번 더" in room.say("도윤", "네 잔.", sent_at=room.now - 5)
    assert room.chips("도윤") == 20


def test_a_repeated_or_edited_message_acts_once():
    room = barcardi()
    room.say("아린", "세 잔", id="same")
    room.restart()
    assert room.say("아린", "세 잔", id="same") == room.say("아린", "정정, 아홉 잔", id="same") == ""
    assert room.chips("아린") == 17


@pytest.mark.parametrize("text", ["-3잔", "0잔", "2.5잔", "1e3잔", "²잔", "1잔", "21잔", "두세 잔 걸게."])
def test_a_bad_amount_is_asked_back_and_moves_nothing(text):
    room = barcardi()
    assert "아린" in room.say("아린", text)
    assert (room.chips("아린"), room.to_act) == (20, ["아린"])


def test_a_question_names_the_rival_readings():
    assert "2잔 / 3잔" in barcardi().say("아린", "두세 잔 걸게.")


def test_a_held_pick_can_be_changed_until_its_turn():
    room = barcardi(deck=TIE)
    room.say("아린", "루시안에게 두 잔.")
    assert "타이" in room.say("아린", "타이로 할게요.")
    room.say("도윤", "딜러에 두 잔.")
    assert room.chips("아린", "도윤") == (38, 18)


def test_a_correction_replaces_the_last_action_once():
    room = barcardi()
    room.say("아린", "여섯 잔 걸지.")
    assert "5잔" in room.say("아린", "아, 정정. 다섯 잔으로.")
    assert "정정할 수 없어" in room.say("아린", "정정, 두 잔.")
    assert (room.chips("아린"), room.table.pot, room.to_act) == (15, 5, ["도윤"])


def test_a_correction_comes_too_late_once_another_has_acted():
    room = barcardi()
    room.say("아린", "여섯 잔.")
    room.say("도윤", "두 잔.")
    room.say("아린", "정정, 두 잔.")
    assert (room.chips("아린"), room.to_act) == (14, ["아린"])


def test_a_correction_can_use_the_stake_that_it_takes_back():
    room = barcardi()
    room.say("아린", "15잔")
    room.say("아린", "정정 20잔")
    assert room.chips("아린") == 0


def test_a_refused_correction_leaves_the_action_standing():
    room = barcardi()
    room.say("아린", "네 잔.")
    assert "그대로" in room.say("아린", "정정 30잔")
    assert room.chips("아린") == 16


@pytest.mark.parametrize(
    ("balance", "text", "left"),
    [
        (20, "올인", 0),
        (20, "[15잔]", 5),
        (20, "(턱을 괴고) 오늘은 열 잔 걸어 보지.", 10),
        (12, "(턱을 괴고) 오늘은 아홉 잔 걸어 보지.", 3),
    ],
)
def test_bare_or_modest_bets_need_no_confirmation(balance, text, left):
    room = barcardi({"아린": balance, "도윤": 20})
    room.say("아린", text)
    assert room.chips("아린") == left


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("네", 9),
        ("응, 걸게.", 9),
        ("그래, 열한 잔 건다니까.", 9),
        ("아니요", 20),
        ("아니, 네 잔.", 16),
        ("잠깐만.", 20),
    ],
)
def test_a_large_bet_in_prose_is_confirmed_first(answer, left):
    room = barcardi()
    assert "맞습니까" in room.say("아린", "(턱을 괴고) 오늘은 열한 잔 걸어 보지.")
    assert room.say("도윤", "네") == "" and room.chips("아린") == 20
    room.say("아린", answer)
    assert room.chips("아린") == left


def test_a_yes_sent_before_the_question_confirms_nothing():
    room = barcardi()
    room.send("아린", "인생 뭐 있어? 있는 거 몽땅 건다.")
    room.send("아린", "네")
    room.step()
    assert room.chips("아린") == 20


@pytest.mark.parametrize("change", [30, -12])
def test_a_yes_does_not_cover_a_balance_that_has_changed(change):
    room = barcardi()
    room.say("아린", "인생 뭐 있어? 있는 거 몽땅 건다.")
    move = room.cashier.grant if change > 0 else room.cashier.take
    move([room.characters["아린"]], abs(change), "총괄", "시험", room.now)
    assert f"{20 + change}잔" in room.say("아린", "네")
    assert room.table.pot == 0
    room.say("아린", "네")
    assert room.table.pot == 20 + change


def test_a_large_correction_is_confirmed_too():
    room = barcardi()
    room.say("아린", "두 잔.")
    assert "맞습니까" in room.say("아린", "(칩을 더 민다.) 정정할게, 오늘은 열다섯 잔 걸어 보지.")
    room.say("아린", "네")
    assert room.chips("아린") == 5


def test_a_hand_keeps_the_rules_that_it_started_with():
    room = barcardi(deck=TIE, rules={"barcardi": {"tie_returns_stakes": True}})
    room.settings = barcardi().settings
    room.restart()
    for name in ("아린", "도윤"):
        room.say(name, "루시안에게 두 잔.")
    assert room.chips("아린", "도윤") == (20, 20)


@pytest.mark.parametrize(
    "messages",
    [
        ("타이에 네 잔.", "정정, 세 잔."),
        ("타이에 두세 잔 걸게.", "세 잔"),
        ("타이에 30잔", "세 잔"),
        ("타이에 네 잔.", "정정 30잔", "세 잔"),
        ("타이에 네 잔.", "정정", "세 잔"),
    ],
)
def test_the_answer_to_a_question_is_taken_and_keeps_the_pick(messages):
    room = barcardi(deck=TIE)
    for text in messages:
        assert room.say("아린", text)
    room.say("도윤", "딜러에 두 잔.")
    assert room.chips("아린") == 20 + 3 * 9


def test_questions_back_are_rationed_apart_from_other_replies():
    room = barcardi()
    for _ in range(5):
        room.say("아린", "잔액")
    assert [bool(room.say("아린", "1잔")) for _ in range(7)] == [True] * 5 + [False] * 2
    room.say("아린", "2잔")
    assert room.chips("아린") == 18


def test_a_correction_after_the_result_is_told_that_it_is_too_late():
    room = barcardi()
    for name in ("아린", "도윤"):
        room.say(name, "루시안에게 두 잔.")
    assert "정정할 수 없어" in room.say("도윤", "정정, 열 잔.")
