"""What the fitted odds may and may not change, shown with weights that are sure of everything."""

import pytest

from rpbot.games.badugi.actions import Discard, Wager
from rpbot.games.barcardi.actions import Bet, Side
from rpbot.model.readings import Act, Banter, Doubt, Unclear
from rpbot.reading import Reader
from rpbot.reading.odds import Odds
from tests.reading.support import GAME_OF_PHASE, READER, SCENE, WORDS, action

RULES = Reader(WORDS, Odds({}))
EAGER, WARY, DEAF = (Reader(WORDS, Odds({"mention": bias, "post any": bias})) for bias in (9, -1, -9))


def read(reader, phase, text):
    return reader.move(GAME_OF_PHASE[phase], phase, text, SCENE)


@pytest.mark.parametrize(
    ("phase", "text", "move"),
    [
        ("bet", "열네 잔 파묻겠습니다", Bet(14)),
        ("action", "따당 후려치겠소", Wager.DOUBLE),
        ("draw", "킹 매장하겠습니다", Discard((3,))),
    ],
)
def test_a_promise_with_a_verb_in_no_list_is_a_move(phase, text, move):
    assert read(RULES, phase, text) == Banter()
    assert read(READER, phase, text) == Act(move, bare=False)


@pytest.mark.parametrize(
    "text",
    [
        "열 잔 파묻을까?",
        "열 잔 파묻었잖아",
        "열 잔은 안 파묻어",
        "열 잔 파묻는 척",
        "다음 판엔 열 잔 파묻겠습니다",
        "도윤은 열 잔 파묻는다",
        '도윤이 "열 잔 파묻겠습니다" 하던데',
        "위스키 열 잔 파묻겠습니다",
    ],
)
def test_no_odds_make_a_move_of_what_the_rules_rule_out(text):
    assert read(EAGER, "bet", text) == Banter()


def test_no_odds_make_an_amount_of_a_bad_number():
    assert read(EAGER, "bet", "2.5잔 파묻겠습니다") == Doubt(Unclear.NUMBER)


def test_two_moves_taken_up_are_asked_back():
    assert read(EAGER, "draw", "킹 매장합니다. 에이스 감춥니다.") == Doubt(Unclear.WHICH)


def test_a_move_that_looks_like_talk_is_asked_back_and_then_passed_over():
    text = "좋아, 루시안에게 두 잔 건다"
    assert [read(reader, "bet", text) for reader in (RULES, WARY, DEAF)] == [
        Act(Bet(2, Side.MPC), bare=False),
        Doubt(Unclear.WHICH),
        Banter(),
    ]


def test_no_odds_touch_a_bare_move_or_a_plain_promise():
    assert read(DEAF, "bet", "저는 두 잔 걸게요") == Act(Bet(2), bare=False)
    assert read(DEAF, "action", "콜") == Act(Wager.CALL, bare=True)


def test_the_odds_decide_whether_a_post_recruits_but_not_its_terms():
    offer = EAGER.recruitment("바카디 네 잔의 향연으로 그대들을 부르노라")
    assert (offer.games, offer.minimums) == (("barcardi",), (4,))
    assert EAGER.recruitment("네 잔의 향연으로 그대들을 부르노라") is None
    assert DEAF.recruitment("바카디 네 잔 하실 분") is None


@pytest.mark.parametrize("talk", ["저 사람 누구였더라?", "어제는 비가 왔었지.", "창문 좀 열어도 되나요?"])
def test_talk_after_a_move_does_not_make_it_doubtful(talk):
    assert action("action", f"콜. {talk}") == Wager.CALL
    assert action("bet", f"두 잔이요. {talk}") == Bet(2)
