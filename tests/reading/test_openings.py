import unicodedata

import pytest

from rpbot.model.readings import Company, Mention, Offer
from tests.reading.support import READER

HOST, DOYUN, GAON, MARCEL, SKY, OTHER_SKY, ALEX, NARI, IAN = range(1, 10)
COMPANY = Company(
    speaker=HOST,
    names={
        HOST: ("아린", "@arin"),
        DOYUN: ("도윤", "윤이", "@doyun_k"),
        GAON: ("🌙 가온 🌙", "@gaon@masto.example"),
        MARCEL: ("마르첼 드 로사",),
        SKY: ("하늘",),
        OTHER_SKY: (unicodedata.normalize("NFD", "하늘✨"),),
        ALEX: ("Alex O'Neil",),
        NARI: ("나리",),
        IAN: ("이안",),
    },
    dealer=("하퍼", "@harper"),
)


def seats(text, *, asked=False):
    offer = READER.opening(text, COMPANY, asked=asked)
    return offer and [seat.candidates[0] if len(seat.candidates) == 1 else seat for seat in offer.order]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("순서는 저, 도윤", [HOST, DOYUN]),
        ("순서: 나 → 가온 -> 도윤 > 이안", [HOST, GAON, DOYUN, IAN]),
        ("순서는 저 도윤 가온입니다.", [HOST, DOYUN, GAON]),
        ("하퍼, 순서는 도윤 님, 저, 가온 씨예요.", [DOYUN, HOST, GAON]),
        ("@harper 순서는 @doyun_k, @gaon@masto.example, @arin", [DOYUN, GAON, HOST]),
        ("순서는 @gaon, @doyun_k@masto.example", [GAON, DOYUN]),
        ("1. 도윤\n2. 저\n3. 마르첼 드 로사", [DOYUN, HOST, MARCEL]),
        ("1) 로사 2) 윤이 3) 나", [MARCEL, DOYUN, HOST]),
        ("① 이안 ② 아린", [IAN, HOST]),
        ("도윤 먼저, 그다음 저", [DOYUN, HOST]),
        ("제가 먼저 하고 도윤이 다음이에요", [HOST, DOYUN]),
        ("가온 먼저. 그다음 이안, 마지막이 나.", [GAON, IAN, HOST]),
        ("저는 마지막, 도윤이 먼저 할게요", [DOYUN, HOST]),
        ("순서는 저는 도윤 다음", [DOYUN, HOST]),
        ("저부터 하고 도윤 씨, 가온 씨 순서로 갈게요.", [HOST, DOYUN, GAON]),
        ("순서는 나, 나리, ALEX", [HOST, NARI, ALEX]),
        ("순서는 alex o'neil이랑 저요", [ALEX, HOST]),
        (unicodedata.normalize("NFD", "순서는 저, 가온🌙, 도윤"), [HOST, GAON, DOYUN]),
        ("바카디 두 잔, 저, 도윤", [HOST, DOYUN]),
        ("(자리에 앉으며) 바둑이 4잔이요. 이안 아린 도윤 순으로. 잘 부탁해요, 가온 씨!", [IAN, HOST, DOYUN]),
        ("순서는 저, 도윤. 아니 정정, 순서는 도윤, 저.", [DOYUN, HOST]),
        ("순서는 저, 도윤이고 바카디 두 잔이요", [HOST, DOYUN]),
        ("순서는 저, 도윤, 도윤", [HOST, DOYUN, DOYUN]),
        ("순서는 저, 철수, 도윤", [HOST, Mention("철수", ()), DOYUN]),
        ("순서는 저, 김 철수 님입니다", [HOST, Mention("김 철수", ())]),
        ("순서는 @nobody, 저", [Mention("@nobody", ()), HOST]),
        ("순서나가온이도윤", [HOST, GAON, DOYUN]),
        ("순서는 가온 2번 도윤 1번 나 3번", [DOYUN, GAON, HOST]),
        ("2. 가온 1. 도윤 3. 나", [DOYUN, GAON, HOST]),
        ("나 먼저, 도윤은 가온 이후", [HOST, GAON, DOYUN]),
        ("순서는 가온, 도윤, 접니다", [GAON, DOYUN, HOST]),
        ("순서는 나, 하린, 도윤", [HOST, Mention("하린", ()), DOYUN]),
        ("순서는 나, 도윤, 언니", [HOST, DOYUN, Mention("언니", ())]),
        ("순서는 저, 하늘", [HOST, Mention("하늘", (SKY, OTHER_SKY))]),
    ],
)
def test_an_order_of_play(text, order):
    assert seats(text) == order


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("바카디 두 잔", Offer(("barcardi",), (2,))),
        ("바카디", Offer(("barcardi",))),
        ("바둑이 할게요", Offer(("badugi",))),
        ("하퍼, 바카디 네 잔으로 열어 줄래요?", Offer(("barcardi",), (4,))),
        ("바카디 한 잔", Offer(("barcardi",), (1,))),
        ("미니멈은 여섯 잔", Offer(minimums=(6,))),
        ("바둑이 4칩", Offer(("badugi",), (4,), in_chips=True)),
        ("에프터모닝 바둑이 2잔", Offer(("badugi",), (2,), options=frozenset({"after_morning"}))),
        ("바둑이 두 잔, 에프터모닝 없이 할게요", Offer(("badugi",), (2,))),
        ("바카디 두 잔이나 네 잔으로 열게요", Offer(("barcardi",), (2, 4))),
        ("바카디 두 잔, 아니 네 잔", Offer(("barcardi",), (4,))),
        ("바카디나 바둑이 두 잔 하죠", Offer(("barcardi", "badugi"), (2,))),
        ("바카디 4잔, 순서는 랜덤", Offer(("barcardi",), (4,), random_order=True)),
        ("순서는 아무렇게나", Offer(random_order=True)),
        ("하퍼, 시작해 주세요", Offer()),
    ],
)
def test_a_host_opens_a_table_unasked(text, offer):
    assert READER.opening(text, COMPANY, asked=False) == offer


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("두 잔", Offer(minimums=(2,))),
        ("4", Offer(minimums=(4,))),
        ("네 잔으로 할게요", Offer(minimums=(4,))),
        ("랜덤", Offer(random_order=True)),
        ("아무렇게나 해 줘", Offer(random_order=True)),
        ("한 판 더! 이번엔 여섯 잔으로", Offer(minimums=(6,))),
        ("도윤, 가온", Offer(order=(Mention("도윤", (DOYUN,)), Mention("가온", (GAON,))))),
        ("저, 철수", Offer(order_unclear=True)),
        ("저, 철수 씨", Offer(order=(Mention("저", (HOST,)), Mention("철수", ())))),
    ],
)
def test_a_bare_answer_counts_only_when_asked(text, offer):
    assert READER.opening(text, COMPANY, asked=True) == offer
    assert READER.opening(text, COMPANY, asked=False) is None


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("저도윤가온", [HOST, DOYUN, GAON]),
        ("하퍼, 저, 도윤", [HOST, DOYUN]),
        ("한 판 더, 도윤, 저", [DOYUN, HOST]),
        ("저랑 이안이요", [HOST, IAN]),
    ],
)
def test_an_order_as_an_answer(text, order):
    assert seats(text, asked=True) == order


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "안녕하세요 도윤 씨",
        "도윤, 가온, 이리 와 봐",
        "나랑 도윤은 어릴 적 친구야",
        "어제 바카디 두 잔 했잖아",
        "순서는 어떻게 정해요?",
        "바카디가 뭐예요?",
        "바둑이는 너무 어려워",
        "커피 두 잔 마셨어",
        "아직 시작하지 마세요",
        "((어제 바카디 두 잔 마셨어요))",
        "여기서 죽을 순 없지",
        "맥주 두 잔이요!",
        "열 잔 걸면 얼마 받아요?",
        "하퍼, 카드 잘 섞어 줘.",
        "나 잠깐 화장실 좀 다녀올게",
        "루시안, 나 좀 봐요.",
        "한 판 더",
        "네",
    ],
)
def test_talk_opens_nothing(text, asked):
    assert READER.opening(text, COMPANY, asked=asked) is None


@pytest.mark.parametrize(
    "text",
    [
        "도윤 1번, 가온 1번, 나 3번",
        "도윤 1번, 나 3번",
        "나 먼저, 도윤 다음 가온, 이안은 도윤 다음",
        "나 먼저, 도윤은 뒤에서 두 번째, 가온, 이안",
        "나 먼저, 마지막은 도윤, 가온",
        "가온, 나 먼저, 도윤 마지막",
        "도윤, 난 마지막",
        "나 ← 도윤 ← 가온",
        "순서는 가온, 도윤, 쇤네올습니다",
        "순서는 나, 가오, 도윤",
        "도윤, 가온 마지막 나",
        "내가 도윤을 뒤따르겠소",
        "나를 도윤이 뒤따르고 가온이 끝",
        "가온, 도윤, 그리고 이 마담",
        "나 도윤 순으로 할게요 철수도 껴요",
    ],
)
def test_an_order_that_could_be_read_two_ways_is_asked_about(text):
    assert READER.opening(text, COMPANY, asked=True) == Offer(order_unclear=True)


@pytest.mark.parametrize(
    "text",
    [
        "도윤 먼저 앉아, 난 그다음에 앉을게",
        "아까 순서는 저, 도윤이었죠",
        "도윤이 1등, 내가 꼴찌네",
        "나 도윤 언니",
        "저 가온 오빠예요",
        "가온에게서 시작하는 바람이 나한테 닿게 해",
    ],
)
def test_what_may_be_talk_gets_a_question_only_when_the_order_was_asked_for(text):
    assert READER.opening(text, COMPANY, asked=True) == Offer(order_unclear=True)
    assert READER.opening(text, COMPANY, asked=False) is None


@pytest.mark.parametrize(
    "more",
    [
        "나는 뭐 적당히 묻어갈게",
        "저두요",
        "이안한테도 패 줘",
        "이안, 너도 해",
        "이안아 너는 마지막이야",
        "이안은 안 빠져",
        "이안은 빠지면 섭섭하지",
        "가온은 구경만 한대",
        "바람이 좋다. " * 60 + "끝은 이안.",
    ],
)
def test_no_order_is_given_while_someone_named_is_not_accounted_for(more):
    offer = READER.opening(f"바카디 2잔, 도윤 가온 순. {more}", COMPANY, asked=False)
    assert offer == Offer(("barcardi",), (2,), order_unclear=True)


@pytest.mark.parametrize(
    "more", ["나는 구경만 할게", "이안은 오늘 못 온대", "이안아 물 좀 줘", "고마워, 이안 씨."]
)
def test_someone_left_out_or_spoken_to_is_accounted_for(more):
    assert seats(f"바카디 2잔, 도윤 가온 순. {more}") == [DOYUN, GAON]


def test_unspaced_names_that_can_be_cut_two_ways_seat_nobody():
    company = Company(1, {1: ("아린",), 2: ("가온",), 3: ("이안나",), 4: ("안나",)})
    offer = READER.opening("아린가온이안나", company, asked=True)
    assert offer is None or not offer.order


@pytest.mark.parametrize(
    "talk",
    [
        "바카디 맛있네.",
        "바카디 하나 줘.",
        "바카디 줘.",
        "바카디 한 모금 하고.",
        "// 바둑이 처음이라 떨려요\n",
    ],
)
def test_a_game_that_is_only_spoken_of_is_not_dealt(talk):
    offer = READER.opening(f"{talk} 최소 2잔. 나, 도윤", COMPANY, asked=False)
    assert (offer.games, offer.minimums) == ((), (2,))


def test_an_order_is_found_among_thousands_of_characters():
    names = {number: (f"손님{number} 베일", f"@guest{number}") for number in range(5000)}
    offer = READER.opening("순서는 손님4999, @guest7, 저", Company(1, names), asked=False)
    assert [seat.candidates for seat in offer.order] == [(4999,), (7,), (1,)]


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("바카디 2칩 하실 분", Offer(("barcardi",), (2,), in_chips=True)),
        ("바카디-4잔 모집", Offer(("barcardi",), (4,))),
        ("바카디 세 잔 구해요", Offer(("barcardi",), (3,))),
        ("바카디 2.5잔 구해요", Offer(("barcardi",))),
        ("바둑이 2~4잔 모집", Offer(("badugi",), (2, 4))),
        ("애프터 모닝 바둑이 두 잔 모집", Offer(("badugi",), (2,), options=frozenset({"after_morning"}))),
    ],
)
def test_a_post_says_what_is_wrong_with_it(text, offer):
    assert READER.recruitment(text) == offer
