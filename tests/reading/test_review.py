"""What the odds may and may not change, shown with odds that a test dictates."""

import pytest

from rpbot.games.badugi.actions import Discard, Wager
from rpbot.games.barcardi.actions import Bet, Side
from rpbot.model.readings import Act, Banter, Doubt, Offer, Request, Unclear
from tests.reading.support import ASK, GAME_OF_PHASE, NONE, SCENE, believing

PROSE = "(턱을 괴고) 좋아, 오늘은 두 잔 건다."


def read(beliefs, phase, text):
    return believing(beliefs).move(GAME_OF_PHASE[phase], phase, text, SCENE)


@pytest.mark.parametrize(
    ("beliefs", "reading"),
    [
        ({Bet(2): 0.99, NONE: 0.01}, Act(Bet(2), bare=False)),
        ({Bet(2): 0.8, NONE: 0.2}, Doubt(Unclear.MEANT, (Bet(2),))),
        ({Bet(2): 0.6, Bet(2, Side.MPC): 0.4}, Doubt(Unclear.WHICH, (Bet(2), Bet(2, Side.MPC)))),
        ({Bet(2): 0.1, NONE: 0.9}, Banter()),
    ],
)
def test_a_move_is_made_read_back_asked_about_or_passed_over_by_its_chance(beliefs, reading):
    assert read(beliefs, "bet", PROSE) == reading


@pytest.mark.parametrize(
    ("phase", "reason"),
    [("bet", Unclear.AMOUNT), ("pick", Unclear.SIDE), ("action", Unclear.SIZE), ("draw", Unclear.CARDS)],
)
def test_a_move_with_nothing_to_go_on_is_asked_for_what_the_phase_needs(phase, reason):
    assert read({ASK: 1}, phase, "운명에 몸을 싣겠소.") == Doubt(reason)


def test_no_odds_supply_an_amount():
    assert read({Bet(7): 0.999, NONE: 0.001}, "bet", PROSE) == Banter()


@pytest.mark.parametrize(
    ("phase", "text", "move", "reason"),
    [
        ("bet", "어제는 다섯 잔이었지. 오늘은 2.5잔 걸게.", Bet(5), Unclear.NUMBER),
        ("bet", "(웃는다) 두 잔이나 네 잔 걸게.", Bet(4), Unclear.WHICH),
        ("draw", "(한숨) 퀸 버릴게.", Discard((3,)), Unclear.NOT_HELD),
        ("draw", "(웃음) 4 교환", Discard((4,)), Unclear.NOT_HELD),
    ],
)
def test_no_odds_settle_a_bad_number_a_range_or_a_card_not_held(phase, text, move, reason):
    assert read({move: 1}, phase, text).reason is reason


@pytest.mark.parametrize(
    "text", ["다음 판엔 열 잔 걸겠습니다", '도윤이 "열 잔 걸겠습니다" 하던데', "열 잔 건다. 농담이야."]
)
def test_no_odds_play_a_move_that_is_put_off_quoted_or_taken_back(text):
    assert not isinstance(read({Bet(10): 1}, "bet", text), Act)


def test_grammar_alone_reads_a_move_and_its_predicate():
    assert read({NONE: 1}, "bet", "저는 두 잔 걸게요") == Act(Bet(2), bare=False)
    assert read({NONE: 1}, "action", "콜") == Act(Wager.CALL, bare=True)
    assert read({Wager.CALL: 1}, "action", "콜 할까") == Banter()


def test_an_explanation_shows_what_the_odds_changed():
    text = "(웃는다) 열네 잔 파묻겠습니다"
    account = believing({Bet(14): 1}).explain("barcardi", "bet", text, SCENE)
    assert [(m.words, m.verdict) for c in account.clauses for m in c.mentions] == [("열네 잔", "likely")]
    assert next(iter(account.chances)) == Bet(14)


def test_the_odds_decide_whether_a_post_recruits_but_supply_no_term():
    table = Offer(("barcardi",), (4,))
    assert believing({table: 1}).recruitment("바카디 네 잔의 향연으로 그대들을 부르노라") == table
    assert believing({table: 0.999, NONE: 0.001}).recruitment("네 잔의 향연으로 그대들을 부르노라") is None
    assert believing({NONE: 1}).recruitment("(손을 흔든다) 바카디 네 잔 하실 분") is None
    assert believing({ASK: 1}).recruitment("(손을 흔든다) 바카디 네 잔 하실 분") == Offer(("barcardi",))


def test_words_that_take_chips_need_better_odds_than_words_that_only_ask():
    text = "하퍼, 이번 판의 칩 말일세."
    assert believing({Request.BALANCE: 0.8, NONE: 0.2}).request(text, SCENE) is Request.BALANCE
    assert believing({Request.AGAIN: 0.8, NONE: 0.2}).request(text, SCENE) is None
    assert believing({False: 0.8, NONE: 0.2}).answer(text) is False
    assert believing({True: 0.8, NONE: 0.2}).answer(text) is None


@pytest.mark.parametrize("request_", [*Request])
def test_no_odds_hear_a_request_in_a_message_about_something_else(request_):
    assert believing({request_: 1}).request("네 잔. 일괄 처리를 요청합니다.", SCENE) is None


def test_no_odds_hear_a_correction_without_a_word_of_change():
    assert not believing({True: 1}).corrects("하프나 쿼터나 그쯤으로 쳐 줘요.")
    assert believing({True: 1}).corrects("착오였소. 하프로 쳐 주시오.")


@pytest.mark.parametrize("call", ["모집 중이에요", "모집합니다.", "구함!!", "자리 하나 났어요~", "부터!"])
def test_no_odds_silence_a_post_of_only_terms_and_an_invitation(call):
    assert believing({NONE: 1}).recruitment(f"바카디 4잔 {call}") == Offer(("barcardi",), (4,))


@pytest.mark.parametrize("rest", ["모집 마감합니다.", "모집 중이에요?", "이상은 무리야", "부터였지, 예전엔"])
def test_a_post_that_only_begins_like_a_plain_one_is_put_to_the_odds(rest):
    assert believing({NONE: 1}).recruitment(f"바카디 4잔 {rest}") is None


def test_no_odds_silence_a_bare_table_word_or_a_refusal_of_messages():
    deaf = believing({NONE: 1})
    assert deaf.request("잔액", SCENE) is Request.BALANCE
    assert deaf.request("이제 그만 좀 하세요. 수신 거부합니다.", SCENE) is Request.OPT_OUT
    assert (deaf.answer("네"), deaf.corrects("정정 5잔")) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        "도윤아 네 말이 맞아",
        "(도윤에게 고개를 끄덕인다)",
        "네 그거 빼고요",
        "네 맞아요 루시안",
        "네, 두 잔만요",
    ],
)
def test_no_odds_hear_a_yes_that_may_be_for_someone_or_something_else(text):
    assert believing({True: 1}).answer(text, SCENE) is None
