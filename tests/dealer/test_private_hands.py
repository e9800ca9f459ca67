import re

from rpbot.dealer.state import Stage
from rpbot.model.alerts import AlertKind
from tests.dealer.room import Room, badugi, deck

CARD = re.compile("[♠♥♦♣](?:10|[A2-9JQK])")
GOLF, SECOND, KINGS = "AC 2D 3H 4S", "AD 2H 3S 5C", "KC KD KH KS"
OPENING = "바둑이 두 잔. 순서는 저, 도윤, 가온."
THREE = {"아린": 40, "도윤": 40, "가온": 40}


def check_round(room):
    for name in [seat.character.name for seat in room.table.seats if seat.in_play]:
        room.say(name, "체크")


def pass_exchange(room):
    for name in room.to_act:
        room.say(name, "패스", "private")


def test_a_whole_hand_with_exchanges_a_restart_and_a_showdown():
    cards = deck("AS 4H KH 7D", "2C 5D 9S QC", "3H 6S JS TH", then="JC 8D 4D KS 6H QD 8C")
    room = badugi({"아린": 40, "도윤": 50, "가온": 36}, cards)
    moves = """
        아린 삥 | 도윤 콜이요. | 가온 받겠소. | 아린 > 킹 버려. | 도윤 > 4번이요. | 가온 > 뒤의 둘이오.
        | 아린 하프. | 도윤 콜 | 가온 콜 | 아린 > 패스 | 도윤 > 다이아 8 바꿀게요. | 가온 > K 교환
        | 아린 삥만. | 도윤 따당! | 가온 죽겠소. | 아린 콜 | 아린 > 3번 바꿔. | 도윤 > 스테이요!
        | 아린 체크. | 도윤 하프, 아니 쿼터로 할게요.
    """
    for move in moves.split("|"):
        name, text = move.split(maxsplit=1)
        room.restart()
        room.say(name, text.strip("> \n"), "private" if text.startswith(">") else "A")
    assert not CARD.search(room.heard_in("A"))
    result = room.say("아린", "콜")
    assert room.chips("아린", "도윤", "가온") == (74, 26, 26)
    assert sorted(CARD.findall(result)) == sorted(["♠A", "♥4", "♦7", "♣8", "♣2", "♦5", "♥6", "♠9"])
    assert set(CARD.findall(room.heard_in("가온"))) == {"♥3", "♠6", "♠J", "♥10", "♦4", "♠K", "♦Q"}
    assert len(re.findall("[0-9a-f]{64}", room.heard_in("A"))) == 1, "the commitment, and never the secret"


def test_nobody_antes_until_everyone_has_written_to_the_dealer():
    room = Room(THREE)
    room.say("아린", "안녕하세요", "private")
    assert "도윤, 가온 님" in room.say("아린", OPENING)
    assert room.say("도윤", "저요", "private") == room.say("가온", "저요") == ""
    assert room.chips(*THREE) == (40, 40, 40)
    room.say("가온", "왔어요", "private")
    assert room.chips(*THREE) == (38, 38, 38)


def test_a_player_silent_for_ten_minutes_is_asked_and_then_left_out():
    room = Room(THREE)
    for name in THREE:
        room.say(name, "안녕하세요", "private")
    room.wait(600)
    room.say("도윤", "시작하죠")
    assert "가온 님, 패를" in room.say("아린", OPENING)
    room.wait(300)
    assert (room.chips(*THREE), room.heard_in("가온")) == ((38, 38, 40), "")


def test_with_too_few_left_nothing_is_dealt():
    room = Room()
    room.say("아린", "안녕하세요", "private")
    room.say("아린", "바둑이 두 잔. 순서는 저, 도윤.")
    assert "1명" in room.wait(300)
    assert (room.hands, room.chips("아린")) == (0, 20)


def test_undeliverable_first_cards_void_the_hand_before_anyone_bets():
    room = Room(THREE)
    for name in THREE:
        room.say(name, "안녕하세요", "private")
    room.stuck.add("가온")
    room.say("아린", OPENING)
    room.say("아린", "풀")
    assert room.table.pot == 6
    room.stuck, room.refusing = set(), {"가온"}
    assert "무효" in room.step()
    assert room.chips(*THREE) == (40, 40, 40)
    assert not CARD.search(room.heard_in("A")) and AlertKind.UNDELIVERABLE in room.alerts


def test_becoming_unreachable_leaving_or_pausing_gets_no_chips_back():
    room = badugi(cards=deck(GOLF, KINGS, then="QC"))
    room.say("아린", "풀")
    room.say("도윤", "콜")
    room.refusing.add("도윤")
    room.say("아린", "패스", "private")
    room.say("도윤", "1번 바꿔 주세요")
    room.say("도윤", "나갈게요")
    room.say("도윤", "수신 거부", "private")
    room.say("도윤", "총괄 호출")
    room.wait(3600)
    assert room.chips("아린", "도윤") == (46, 34)


def test_lost_cards_are_sent_again_when_the_player_writes():
    room = badugi(cards=deck(GOLF, KINGS, then="QC"))
    check_round(room)
    room.refusing.add("도윤")
    room.say("아린", "패스", "private")
    room.say("도윤", "1번", "private")
    room.refusing.clear()
    assert "♣Q" in room.say("도윤", "카드가 안 왔어요", "private")


def test_answers_are_held_changed_and_served_in_seat_order():
    room = badugi(cards=deck(GOLF, KINGS, then="5C 6C 7C"))
    check_round(room)
    assert not CARD.search(room.say("도윤", "1번 바꿔 주세요", "private"))
    room.say("도윤", "2번, 3번 바꿔 주세요", "private")
    room.say("아린", "4번 교환", "private")
    assert "♣5" in room.heard_in("아린")
    assert CARD.findall(room.heard_in("도윤"))[-4:] == ["♣K", "♣6", "♣7", "♠K"]


def test_an_exchange_named_in_the_group_is_never_repeated_there():
    room = badugi(cards=deck(GOLF, KINGS, then="5C"))
    check_round(room)
    before = room.heard_in("A")
    room.say("아린", "두 장 바꿀게요")
    room.say("아린", "스페이드 킹 버릴게요")
    room.say("아린", "스페이드 4 버릴게요")
    assert room.heard_in("A") == before and "♣5" in room.heard_in("아린")


def test_an_answer_counts_only_after_the_exchange_began_and_the_cards_arrived():
    room = badugi(cards=deck(GOLF, KINGS, then="5C 6C"))
    room.say("아린", "1번 바꿔 주세요", "private")
    check_round(room)
    assert room.to_act == ["아린", "도윤"]
    room.stuck.add("아린")
    room.say("아린", "1번 바꿔 주세요", "private")
    room.say("도윤", "패스", "private")
    check_round(room)
    room.say("아린", "1번 바꿔 주세요", "private")
    room.wait(400)
    room.stuck.clear()
    room.step()
    assert room.to_act == ["아린", "도윤"] and "♣6" not in room.heard_in("아린")


def test_the_table_is_played_only_as_far_as_every_conversation_is_read():
    room = badugi(cards=deck(GOLF, KINGS))
    check_round(room)
    room.unread["도윤"] = passed_at = room.now
    room.say("아린", "패스", "private", after=2)
    room.say("아린", "하프")
    assert room.wait(400) == "" and room.table.pot == 4
    room.unread.clear()
    room.say("도윤", "패스", "private", sent_at=passed_at + 1)
    assert (room.table.pot, room.to_act) == (6, ["도윤"])


def test_a_bet_in_private_is_not_taken():
    room = badugi()
    assert "테이블에서" in room.say("아린", "하프", "private")
    assert room.table.pot == 4


def test_a_large_call_sent_before_its_price_is_confirmed():
    room = badugi()
    room.send("아린", "맥스")
    room.send("도윤", "콜")
    assert "38잔" in room.step()
    assert room.chips("도윤") == 38
    room.say("도윤", "네")
    assert room.chips("도윤") == 0


def test_only_prose_can_be_corrected_and_the_next_player_must_see_the_new_echo():
    room = badugi(THREE)
    room.say("아린", "하프")
    assert "정정할 수 없어" in room.say("아린", "정정, 체크")
    room.say("도윤", "(안경을 고쳐 쓴다.) 어디 끝까지 보자고. 콜.")
    room.send("도윤", "정정, 따당")
    room.send("가온", "콜")
    room.step()
    assert (room.chips(*THREE), room.to_act) == ((35, 32, 38), ["가온"])
    room.say("가온", "콜")
    assert room.chips("가온") == 32


def test_a_late_correction_is_not_taken_as_the_next_bet():
    room = badugi()
    room.say("아린", "(칩을 던진다.) 가볍게 삥으로 가지.")
    room.say("도윤", "하프")
    room.say("아린", "정정, 풀")
    assert (room.chips("아린"), room.to_act) == (36, ["아린"])


def test_all_in_players_still_exchange_and_side_pots_are_paid():
    room = badugi({"아린": 5, "도윤": 20, "가온": 20}, deck(GOLF, SECOND, KINGS))
    for name, text in [("아린", "맥스"), ("도윤", "맥스"), ("가온", "콜")]:
        room.say(name, text)
    for _ in range(3):
        assert room.to_act == ["아린", "도윤", "가온"]
        pass_exchange(room)
    assert room.chips("아린", "도윤", "가온") == (15, 30, 0)


def test_after_morning_exchanges_before_any_bet():
    room = badugi(opening="에프터모닝 바둑이 두 잔.")
    assert "에프터모닝" in room.heard_in("A") and room.to_act == ["아린", "도윤"]


def test_the_order_moves_on_and_whoever_left_or_missed_sits_out_until_they_write():
    room = badugi({**THREE, "노아": 40})
    room.say("아린", "삥")
    room.say("도윤", "다이")
    room.say("도윤", "나갈게요")
    room.wait(300)
    room.say("노아", "다이")
    room.say("아린", "한 판 더")
    assert [seat.character.name for seat in room.table.seats] == ["노아", "아린"]
    room.say("노아", "다이")
    assert room.table.stage is Stage.RESTING
    room.say("도윤", "다시 왔어요")
    room.say("가온", "저도요", "private")
    room.say("아린", "한 판 더")
    assert [seat.character.name for seat in room.table.seats] == ["아린", "도윤", "가온", "노아"]


def test_an_exchange_named_in_the_group_is_hidden_from_organisers_like_one_in_private():
    room = badugi(cards=deck(GOLF, KINGS))
    check_round(room)
    room.say("도윤", "♣K ♦K 버릴게요")
    texts = [remark.text for remark in room.store.history.talk_of_table(1, private=False, limit=50)]
    assert "체크" in texts and not CARD.search(" ".join(texts))
