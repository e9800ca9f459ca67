import unicodedata

import pytest

from rpbot.dealer.overview import open_tables
from rpbot.dealer.state import Stage
from rpbot.model.alerts import AlertKind
from rpbot.store.roster import Role
from tests.dealer.room import MPC_WINS, Room, barcardi

OPENING = "바카디, 두 잔. 순서는 저, 도윤."


def play_out(room, *names):
    for name in names:
        said = room.say(name, "루시안에게 두 잔.")
    return said


def test_one_message_confirms_commits_and_prompts():
    room = barcardi()
    ((to, text),) = room.said
    assert to == "A"
    assert all(part in text for part in ("바카디", "2잔", "아린 → 도윤", "루시안 베일", "SHA-256"))
    assert room.invited == ["루시안 베일"]
    assert room.to_act == ["아린"]


def test_the_facts_can_come_over_several_messages_and_each_question_names_all_that_is_missing():
    room = Room()
    assert "미니멈(2·4·6잔)과 순서를" in room.say("아린", "하퍼, 바카디 열어 줘요.")
    assert "님, 순서를" in room.say("아린", "네 잔으로요.")
    assert room.say("도윤", "순서는 저, 아린.") == ""
    room.say("아린", "도윤, 저")
    assert (room.table.minimum, room.to_act) == (4, ["도윤"])


@pytest.mark.parametrize(("hours", "opens"), [(2, True), (4, False)])
def test_a_recent_post_supplies_the_game_and_the_minimum(hours, opens):
    room = Room()
    assert room.say("아린", "바카디 여섯 잔 하실 분?", "timeline") == ""
    said = room.say("아린", "순서는 저, 도윤.", after=hours * 3600)
    assert ("미니멈 6잔" in said, room.hands) == (opens, int(opens))


@pytest.mark.parametrize(
    ("post", "answer"),
    [
        ("바카디 두 잔 하실 분?", "바카디 2잔"),
        ("바카디 하실 분 구합니다!", "미니멈을 2·4·6잔"),
        ("바카디 세 잔 하실 분?", "3잔은 받지 않습니다"),
        ("바카디 2칩 하실 분?", "칩 대신 잔"),
    ],
)
def test_a_post_that_mentions_the_dealer_gets_one_reply(post, answer):
    room = Room()
    assert answer in room.say("아린", post, "timeline", mentions_dealer=True)
    assert len(room.said) == 1


def test_like_posts_get_replies_that_differ_and_a_refused_one_stops_nothing():
    room = Room({f"손님{letter}": 20 for letter in "가나다라마"} | {"아린": 20, "도윤": 20})
    for name in 2 * [f"손님{letter}" for letter in "가나다라마"]:
        room.say(name, "바카디 두 잔 하실 분?", "timeline", mentions_dealer=True)
    assert len({text for _to, text in room.said}) == 10
    room.refusing.add("timeline")
    room.say("아린", "바카디 두 잔 하실 분?", "timeline", mentions_dealer=True)
    room.say("아린", OPENING)
    assert (room.to_act, room.alerts) == (["아린"], [])


def test_the_member_who_posted_is_asked_to_open():
    room = Room()
    room.say("도윤", "바카디 두 잔 하실 분?", "timeline")
    assert "도윤 님께서" in room.say("아린", OPENING)
    assert open_tables(room.store) == []


def test_a_post_can_be_required():
    room = Room(rules={"table": {"require_recruitment": True}})
    assert "모집 글" in room.say("아린", OPENING)
    room.say("아린", "바카디 두 잔 하실 분?", "timeline")
    room.say("아린", OPENING)
    assert room.hands == 1


def test_a_drawn_order_seats_the_whole_group_and_varies():
    room = Room(dict.fromkeys(["아린", "도윤", "가온", "노아"], 20))
    orders = set()
    for _ in range(6):
        room.say("아린", "바카디 두 잔, 순서는 랜덤으로.")
        orders.add(tuple(seat.character.name for seat in room.table.seats))
        room.organiser.void(room.table.id, "총괄", "시험", room.now)
    assert len(orders) > 1
    assert {frozenset(order) for order in orders} == {frozenset(["아린", "도윤", "가온", "노아"])}


@pytest.mark.parametrize(
    ("opening", "why"),
    [
        ("바카디 두 잔. 순서는 저, 도윤, 가온.", "가온 님은 이 그룹에 계시지 않습니다"),
        ("바카디 두 잔. 순서는 저, 미르.", "'미르' 님은 명단에 없습니다"),
        ("바카디 두 잔. 순서는 저, 하늘.", "한 분이 아닙니다"),
        ("바카디 두 잔. 순서는 저, 도윤, 아린.", "두 번"),
        ("바카디 세 잔. 순서는 저, 도윤.", "3잔은 받지 않습니다"),
        ("바카디 여섯 잔. 순서는 저, 노아.", "노아 님은 칩이 미니멈 6잔에 모자랍니다"),
        ("바카디 두 잔. 순서는 저.", "1명"),
    ],
)
def test_a_refusal_says_why_and_the_host_can_mend_it(opening, why):
    room = Room({"아린": 20, "도윤": 20, "노아": 5, "서 하늘": 20, "강 하늘": 20})
    room.enrol("가온", chips=20)
    assert why in room.say("아린", opening)
    assert (room.hands, room.invited) == (0, [])
    room.say("아린", OPENING)
    assert room.to_act == ["아린"]


def test_too_many_players_are_refused():
    room = Room(dict.fromkeys(["아린", "도윤", "가온"], 20), rules={"barcardi": {"max_players": 2}})
    assert "3명" in room.say("아린", "바카디 두 잔. 순서는 저, 도윤, 가온.")
    assert room.hands == 0


def test_no_table_opens_with_the_organisers_in_the_group():
    room = Room()
    room.enrol("총괄", Role.ORGANISER)
    room.group("A", "아린", "도윤", "총괄")
    assert "총괄계" in room.say("아린", OPENING)
    assert room.hands == 0


def test_a_player_is_in_one_hand_at_a_time():
    room = barcardi()
    room.group("B", "아린", "도윤")
    assert "다른 테이블" in room.say("아린", OPENING, "B")
    assert room.hands == 1


def test_a_stake_cannot_be_bet_again_at_a_second_table():
    room = barcardi({"아린": 10, "도윤": 20}, rules={"table": {"tables_per_character": 2}})
    room.group("B", "아린", "도윤")
    room.say("아린", OPENING, "B")
    room.say("아린", "10잔")
    room.say("아린", "10잔", "B")
    assert room.chips("아린") == 0
    assert [table.pot for table in open_tables(room.store)] == [10, 0]


@pytest.mark.parametrize(
    ("hours", "opens"),
    [("20:00-02:00", True), ("22:00-02:00", False), ("09:00-21:00", False), ("9~22", True)],
)
def test_opening_hours_at_nine_in_the_evening(hours, opens):
    assert barcardi(rules={"table": {"opening_hours": hours}}).hands == opens


def test_a_hand_in_progress_outlasts_the_hours_and_the_budget():
    room = barcardi(rules={"table": {"opening_hours": "20:00-21:01"}})
    room.may_start = False
    room.wait(100)
    play_out(room, "아린", "도윤")
    assert room.chips("아린", "도윤") == (22, 22)
    assert "영업시간" in room.say("아린", "한 판 더")


def test_no_hand_starts_near_the_budget():
    room = Room()
    room.may_start = False
    assert "오늘은" in room.say("아린", OPENING)
    assert room.hands == 0


def test_without_an_mpc_the_operator_is_told():
    room = barcardi(mpcs=())
    assert (room.hands, room.alerts) == (0, [AlertKind.NO_MPC])


def test_the_mpc_at_the_fewest_tables_is_invited():
    room = barcardi(mpcs=("루시안", "세라"))
    room.enrol("가온", chips=20)
    room.enrol("노아", chips=20)
    room.group("B", "가온", "노아")
    room.say("가온", "바카디 두 잔. 순서는 저, 노아.", "B")
    assert room.invited == ["루시안", "세라"]


def test_a_bet_sent_while_the_dealer_invites_counts():
    room = Room()
    room.stuck.add("A")
    room.say("아린", OPENING)
    room.say("아린", "두 잔.")
    room.stuck.clear()
    room.wait(1)
    assert (room.chips("아린"), room.to_act) == (18, ["도윤"])


@pytest.mark.parametrize("adds_members", [True, False])
def test_the_host_is_asked_to_add_an_mpc_that_the_dealer_cannot(adds_members):
    room = Room(adds_members=adds_members)
    room.refusing.add("invite")
    assert "초대해 주십시오" in room.say("아린", OPENING)
    assert room.hands == 0
    room.group("A", "아린", "도윤", "루시안 베일")
    room.step()
    assert (room.to_act, room.alerts) == (["아린"], [])


def test_play_starts_without_the_mpc_after_five_minutes():
    room = barcardi(adds_members=False)
    assert room.wait(299) == ""
    room.wait(1)
    assert (room.table.mpc.name, room.to_act) == ("루시안 베일", ["아린"])


def test_another_hand_keeps_the_table_and_takes_what_is_new():
    room = barcardi()
    play_out(room, "아린", "도윤")
    assert "호스트" in room.say("도윤", "한 판 더!")
    room.say("아린", "한 판 더! 이번엔 네 잔, 순서는 도윤, 저.")
    assert (room.table.id, room.table.minimum, room.to_act) == (1, 4, ["도윤"])
    assert room.invited == ["루시안 베일"]


def test_a_table_closes_silently_and_the_group_can_open_another():
    room = barcardi()
    play_out(room, "아린", "도윤")
    assert room.wait(1799) == "" and room.table.stage is Stage.RESTING
    assert room.wait(1) == "" and open_tables(room.store) == []
    room.say("도윤", "바카디 두 잔. 순서는 저, 아린.")
    play_out(room, "도윤", "아린")
    assert room.say("도윤", "하퍼, 테이블 닫아 줘요.") == ""
    assert (room.hands, open_tables(room.store)) == (2, [])


def test_someone_else_can_open_when_the_host_has_gone():
    room = barcardi()
    play_out(room, "아린", "도윤")
    room.say("도윤", "바카디 네 잔. 순서는 저, 아린.")
    assert (room.table.host.name, room.table.minimum) == ("도윤", 4)


def test_namesakes_are_paid_by_account():
    room = Room({"하늘": 20}, decks=[MPC_WINS])
    room.enrol(unicodedata.normalize("NFD", "하늘☁"), chips=20, account="other")
    room.group("A", "하늘", "other")
    room.say("하늘", f"바카디 두 잔. 순서는 저, @{room.characters['other'].handle}")
    room.say("하늘", "루시안에게 두 잔.")
    room.say("other", "딜러에 네 잔.")
    assert room.chips("하늘", "other") == (22, 16)


def test_a_stranger_gets_no_reply_and_leaves_no_trace():
    room = Room()
    for to in ("A", "private", "timeline"):
        assert room.say("낯선이", OPENING, to, mentions_dealer=True) == ""
    assert room.store.db.execute("SELECT count(*) FROM inbox").fetchone() == (0,)
