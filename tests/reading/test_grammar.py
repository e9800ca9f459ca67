"""Every move under every ending, and in every way of typing: the grammar, not the sentence, decides."""

import unicodedata

import pytest

from rpbot.games.badugi.actions import Discard, DiscardCount, Wager
from rpbot.games.barcardi.actions import Bet, Leave, Pick, Side
from rpbot.model.readings import Banter
from tests.reading.support import action

# Each takes the verb 하다.
MOVES = [
    ("bet", "다섯 잔으로 ", Bet(5)),
    ("bet", "12잔 배팅", Bet(12)),
    ("bet", "올인", Bet("all")),
    ("bet", "미니멈으로 ", Bet("min")),
    ("bet", "기권", Leave()),
    ("pick", "루시안으로 ", Pick(Side.MPC)),
    ("pick", "딜러를 선택", Pick(Side.DEALER)),
    ("pick", "타이로 ", Pick(Side.TIE)),
    ("action", "콜", Wager.CALL),
    ("action", "다이", Wager.FOLD),
    ("action", "하프로 ", Wager.HALF),
    ("draw", "킹을 교환", Discard((3,))),
    ("draw", "두 장 교체", DiscardCount(2)),
    ("draw", "패스", Discard(())),
]
COMMITTING = """
    할게 할게요 할께여 할게용 할게유 할게예 하겠어 하겠어요 하겠소 하겠네 하겠다 하겠습니다 하겠노라
    하겠나이다 하겠사옵니다 하겠사와요 하겠슴다 하겠심더 허겄소 한다 한다냥 합니다 합니더 함 하지 하죠
    하지요 하자 합시다 하마 하리다 할래 할래요 할란다 헐라요 할랍니다 허쿠다 해야지 해야겠다 할_거야
    할_겁니다 할_수밖에 하도록_하지 하기로_하겠소 하려_하오 해_볼게 해_보겠습니다 해_보지 해_버릴래 해뿐다
    해_줘 해_주세요 해_주시오 해_주이소 해_주실래요? 해_둘게 해요 하오
"""
NOT_COMMITTING = """
    할까 할까요 할까? 하나? 하냐 하니 합니까 하나요 하는가 할까_말까 할까_했어 하려나 할지_모르겠다
    해야_하나 해도_되나 하면_어때 하면_이기겠지 한다면_모를까 하더라도 하든_말든 하고_싶다 하고_싶은데
    하고_싶어요 할_뻔했네 할걸 할_텐데 할_수_있을까 할_줄_알았지? 할_리가 했었지 했잖아 했는데 했더라
    했다가_망했어 했어야_했어 했으면 하던데 한대 한대요 한다더라 한다던데 한다고? 한다며 한다니
    한다는_사람 하는_사람 하는_건_무리야 한_적_없어 하지_마 하지_마세요 하지_않아 하지_않겠어 하지는_못해
    하기_싫어 하기엔_겁나 하려다_말았어 하려고_했지 하라고? 하래 하자니_무섭고 하시겠어요? 하시네요
    하셨군요 해_봐 해_봤자 해서_뭐_해 하는_척 하곤_했지 하겠냐 하겠지?_걔가 하다니 하느니 할_때
"""


def forms(endings):
    return [ending.replace("_", " ") for ending in endings.split()]


@pytest.mark.parametrize("ending", forms(COMMITTING))
def test_a_promise_a_statement_or_a_request_commits(ending):
    assert [action(phase, noun + ending) for phase, noun, _ in MOVES] == [move for *_, move in MOVES]


@pytest.mark.parametrize("ending", forms(NOT_COMMITTING))
def test_any_other_mood_is_banter(ending):
    assert [action(phase, noun + ending) for phase, noun, _ in MOVES] == [Banter()] * len(MOVES)


@pytest.mark.parametrize(
    "setting",
    [
        "{}",
        "  {}!!!  ",
        "({})",
        "*{}*",
        '"{}."',
        "「{}」",
        "@harper {}",
        "하퍼, {}.",
        "{} ㅋㅋㅋ 🎲",
        "{}…",
        "(한숨을 쉰다.) 어디 끝까지 보자고. {}.",
        "(팔짱을 끼고 눈썹을 올린다) {}. (한 걸음 물러선다)",
        "(소매를 접고 머리를 쓸어 올린다.)\n\n{}",
        "어제는 운이 없었지만 오늘은 {}",
        "{}\n// 답 늦어서 죄송해요 10분 뒤에 올게요",
        "((오너: 올인 3장 딜러)) {}",
        "그렇게 나오신다면 {}",
    ],
)
def test_what_surrounds_a_move_does_not_change_it(setting):
    read = [action(phase, setting.format(noun + "한다")) for phase, noun, _ in MOVES]
    assert read == [move for *_, move in MOVES]


@pytest.mark.parametrize(
    "setting",
    [
        "{}?",
        "(({}))",
        "// {}",
        "오너입니다 {}",
        '도윤이 "{}" 하고 외쳤잖아.',
        "{}, 라고 말하고 싶다",
        "만약 이기면 {}",
        "네가 웃으면 {}",
        "다음 판엔 {}",
        "도윤은 {}",
        "쟤는 맨날 {}",
        "{}. 농담이야.",
        "{}. 아니 잠깐, 생각 좀 하고.",
    ],
)
def test_a_move_that_is_quoted_supposed_or_taken_back_is_banter(setting):
    read = [action(phase, setting.format(noun + "한다")) for phase, noun, _ in MOVES]
    assert read == [Banter()] * len(MOVES)


@pytest.mark.parametrize(
    "retype",
    [
        pytest.param(lambda text: text.replace(" ", ""), id="no spaces"),
        pytest.param(lambda text: text.replace(" ", "  \u200b"), id="odd spaces"),
        pytest.param(lambda text: unicodedata.normalize("NFD", text), id="decomposed"),
        pytest.param(lambda text: text.translate(str.maketrans("12", "１２")), id="full width"),
        pytest.param(lambda text: text + "에에에~", id="drawn out"),
        pytest.param(lambda text: text if text[0].isdigit() else f"{text[0]}, {text}", id="stammered"),
    ],
)
def test_the_way_of_typing_does_not_change_a_move(retype):
    assert [action(phase, retype(noun + "할게")) for phase, noun, _ in MOVES] == [move for *_, move in MOVES]
