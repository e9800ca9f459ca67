import pytest

from rpbot.model.alerts import AlertKind
from rpbot.store.roster import Role
from tests.dealer.room import Room, barcardi


def test_one_warning_then_the_turn_is_given_up_at_no_cost():
    room = barcardi()
    assert room.wait(239) == ""
    assert "1분" in room.wait(1)
    assert room.wait(59) == ""
    room.wait(1)
    assert (room.to_act, room.chips("아린")) == (["도윤"], 20)


def test_the_warning_can_be_turned_off():
    assert barcardi(rules={"table": {"warnings": 0}}).wait(299) == ""


@pytest.mark.parametrize(("after", "left"), [(300, 18), (300.001, 20)])
def test_a_bet_is_judged_by_when_it_was_sent_however_late_it_is_read(after, left):
    room = barcardi()
    room.send("아린", "두 잔.", after=after)
    room.now += 20
    room.step()
    assert (room.chips("아린"), room.to_act) == (left, ["도윤"])
    room.wait(299)
    assert room.to_act == ["도윤"]


@pytest.mark.parametrize(("setting", "left"), [("refund", 20), ("lose", 16)])
def test_a_missed_pick(setting, left):
    room = barcardi(rules={"barcardi": {"missed_pick": setting}})
    room.say("아린", "네 잔.")
    room.say("도윤", "루시안에게 두 잔.")
    room.wait(300)
    assert room.chips("아린", "도윤") == (left, 22)


def test_the_clock_starts_when_the_prompt_is_delivered():
    room = barcardi()
    room.stuck.add("A")
    room.say("아린", "두 잔.")
    room.wait(1000)
    room.stuck.clear()
    room.wait(300)
    assert room.to_act == ["도윤"]
    room.wait(1)
    assert room.to_act == ["아린"]


def test_no_turn_expires_while_its_conversation_is_unread():
    room = barcardi()
    room.unread["A"] = room.now
    room.wait(100)
    room.send("아린", "두 잔.")
    assert room.wait(400) == ""
    room.unread.clear()
    room.unbroken_since = room.now
    room.step()
    assert (room.chips("아린"), room.to_act) == (18, ["도윤"])


def test_a_turn_that_would_expire_across_downtime_gets_a_fresh_clock():
    room = barcardi()
    room.now += 600
    room.unbroken_since = room.now
    room.restart()
    assert "아린" in room.step()
    assert len(room.said) == 2
    room.wait(299)
    assert room.to_act == ["아린"]
    room.wait(1)
    assert room.to_act == ["도윤"]


def test_a_bet_sent_after_the_deadline_but_during_downtime_counts():
    room = barcardi()
    room.send("아린", "두 잔.", after=400)
    room.unbroken_since = room.now = room.now + 100
    room.step()
    assert room.chips("아린") == 18


def test_a_question_leaves_a_minute_once_a_turn():
    room = barcardi()
    room.wait(289)
    room.say("아린", "두세 잔 걸게.")
    room.wait(49)
    room.say("아린", "서너 잔 걸게.")
    room.wait(9)
    assert room.to_act == ["아린"]
    room.wait(1)
    assert room.to_act == ["도윤"]


def test_calling_the_organiser_pauses_for_fifteen_minutes_once_a_hand():
    room = barcardi()
    assert "15분" in room.say("도윤", "총괄 호출")
    assert room.alerts == [AlertKind.CALLED]
    room.say("아린", "두 잔.")
    assert room.wait(898) == "" and room.chips("아린") == 20
    assert "아린" in room.wait(1)
    assert "한 번" in room.say("도윤", "총괄 호출")
    room.say("아린", "두 잔.")
    assert room.chips("아린") == 18


def test_a_refused_prompt_holds_the_table_and_keeps_the_stakes():
    room = barcardi()
    room.refusing.add("A")
    room.say("아린", "두 잔.")
    room.wait(2000)
    assert (room.table.pot, room.to_act, room.alerts) == (2, ["도윤"], [AlertKind.UNDELIVERABLE])
    room.refusing.clear()
    room.organiser.resume(room.table.id, room.now)
    assert "도윤" in room.step()


def test_an_unreadable_message_stops_the_clocks_and_tells_the_operator():
    room = barcardi()
    assert "멈춥니다" in room.say("아린", "", unreadable="bad signature")
    assert room.wait(2000) == ""
    assert (room.to_act, room.alerts) == (["아린"], [AlertKind.UNREADABLE])


def test_a_message_that_makes_the_code_raise_stops_only_its_own_table(monkeypatch, caplog):
    room = barcardi()
    room.enrol("가온", chips=20)
    room.enrol("노아", chips=20)
    room.group("B", "가온", "노아")
    room.say("가온", "바카디 두 잔. 순서는 저, 노아.", "B")
    post = room.store.ledger.post

    def post_then_raise(source, target, chips, *rest):
        post(source, target, chips, *rest)
        if chips == 7:
            raise KeyError(chr(0x2660) + "A")

    monkeypatch.setattr(room.store.ledger, "post", post_then_raise)
    room.send("아린", "일곱 잔.")
    room.say("가온", "두 잔.", "B")
    assert room.chips("아린", "가온") == (20, 18)
    assert (room.alerts, room.table.pause.until) == ([AlertKind.SET_ASIDE], None)
    assert "KeyError" in caplog.text and "♠" not in caplog.text
    room.organiser.resume(room.table.id, room.now)
    room.step()
    room.say("아린", "여섯 잔.")
    assert (room.chips("아린"), room.alerts) == (14, [])


def test_a_bet_sent_while_held_does_not_count_for_being_read_after_the_resumption():
    room = barcardi()
    room.organiser.hold(1, "총괄", "확인", room.now)
    room.step()
    room.send("아린", "네 잔")
    room.now += 5
    room.organiser.resume(1, room.now)
    room.step()
    assert room.chips("아린") == 20
    room.say("아린", "네 잔")
    assert room.chips("아린") == 16


def test_an_evening_that_passed_during_downtime_is_not_dealt_afterwards():
    room = Room()
    room.enrol("총괄", Role.ORGANISER)
    for name in ("아린", "도윤"):
        room.send(name, "안녕하세요", "private")
    room.send("아린", "바둑이 두 잔. 순서는 저, 도윤.")
    room.send("총괄", "[소지금 추가/10/아린]", "private")
    room.unbroken_since = room.now = room.now + 601
    said = room.step()
    assert (room.hands, room.chips("아린", "도윤")) == (0, (20, 20))
    assert "판을 열지 않았습니다" in said and "다시 보내" in said


def test_a_message_too_garbled_to_name_its_sender_stops_the_table():
    room = barcardi()
    room.say("", "", unreadable="no envelope")
    room.wait(400)
    assert (room.to_act, room.alerts) == (["아린"], [AlertKind.UNREADABLE])


def test_a_game_without_private_cards_still_hears_a_call_or_a_question_in_private():
    room = barcardi()
    assert "아린" in room.say("도윤", "누구 차례예요?", "private")
    room.say("도윤", "총괄 호출", "private")
    assert room.table.pause.by == "도윤"


def test_a_refused_question_holds_the_table_rather_than_cost_the_turn():
    room = barcardi()
    room.refusing.add("A")
    room.say("아린", "두세 잔 걸게.")
    room.wait(400)
    assert (room.to_act, room.table.pause.until) == (["아린"], None)
