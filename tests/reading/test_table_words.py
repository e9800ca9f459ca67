import pytest

from rpbot.model import limits
from rpbot.model.readings import Request, StaffOrder
from tests.reading.support import READER, SCENE

REQUESTS = {
    Request.BALANCE: """
        잔액|[잔액]|잔액?|@harper 잔액|잔액 확인|잔액 좀 알려 주세요|내 잔액 얼마야?|소지금 조회
        |하퍼, 제 잔고가 어떻게 되죠|나 지금 칩 몇 개 남았지?|(주머니를 뒤진다) 저 몇 잔 있어요?|잔액이요
        |잔액 알려줘|하퍼 씨, 잔액 확인 부탁드립니다
    """,
    Request.RULES: """
        규칙|룰 설명해 줘|규칙 좀 알려 주세요|바둑이 규칙이 뭐예요?|도움말
        |처음이라 그런데 규칙을 설명해 주시겠어요?|규칙이요
    """,
    Request.WHOSE_TURN: "누구 차례예요?|지금 누구 차례야|제 차례인가요?|차례|누가 할 차례죠|내 차례야?",
    Request.AGAIN: """
        한 판 더|한판더!|한 판 더요|한 판 더 하죠|좋아, 한 판 더 갑시다.|(칩을 모으며) 한 판 더 부탁해요
        |한 판 더, 네 잔으로|한 판 더 순서는 도윤, 저|한 판 더 네 잔|하퍼, 한 판만 더 돌려 줘
        |다음 판 시작해 주세요|한 판 더 할래
    """,
    Request.CLOSE: """
        테이블 닫을게요|테이블 닫아 주세요|이만 마치죠|게임 종료|그만하죠
    """,
    Request.LEAVE: """
        나갈게요|저 나갈게요|전 이만 가 볼게요|먼저 일어나겠습니다|다음 판부터 빠질게요|그만할게요|퇴장
    """,
    Request.CALL_ORGANISER: """
        총괄 호출|[총괄호출]|총괄계 호출합니다|총괄님 좀 불러 주세요|이거 이상해요. 총괄 호출!
        |((총괄 호출))|// 총괄 호출
    """,
    Request.OPT_OUT: "수신 거부|수신거부합니다|STOP|디엠 보내지 마세요|((수신 거부))",
    Request.OPT_IN: "수신 동의|수신 동의할게요|수신 거부 해제",
}
NO_REQUEST = """
    잔액이 바닥이네|도윤, 너 잔액 얼마야?|어제 잔액이 얼마였더라|잔액이 얼마든 상관없어
    |규칙은 깨라고 있는 거야|규칙은 규칙이지|내 차례군|내 차례야.|드디어 내 차례다|한 판 더 할까?
    |한 판 더?|한 판 더 하고 싶다|한 판 더 하면 파산이야|한 판 더는 무리야|한 판 더 안 해
    |어제도 한 판 더 했잖아|도윤이 "한 판 더" 하던데|한 판 더! 농담이야|내일 한 판 더 하자
    |한 번 더 말해 줄래|한 잔 더|문 좀 닫아 줘|안 나갈 거야|너 나가|화장실 좀 나갈게요|나갈까
    |세게 나갈게|(바람을 쐬러 나간다)|총괄 호출할까?|총괄 호출은 하지 마|수신 거부하면 어떻게 돼요?
    |두 잔 걸게요|콜|팟이 얼마 남았지?|ㅋㅋㅋ|
"""


def cases(listed):
    return [text.strip() for text in listed.split("|")]


@pytest.mark.parametrize(
    ("text", "asked"), [(t, asked) for asked, texts in REQUESTS.items() for t in cases(texts)]
)
def test_a_request(text, asked):
    assert READER.request(text, SCENE) is asked


@pytest.mark.parametrize("text", cases("그만할게요|오늘은 여기까지 할게요|오늘은 여기까지."))
def test_stopping_closes_only_the_writers_own_table(text):
    assert READER.request(text, SCENE, hosting=True) is Request.CLOSE
    assert READER.request(text, SCENE) is Request.LEAVE


@pytest.mark.parametrize("text", cases(NO_REQUEST))
def test_banter_asks_for_nothing(text):
    assert READER.request(text, SCENE) is None


ANSWERS = {
    True: """
        네|예!|넵|응|ㅇㅇ|네, 맞아요|그래, 올인.|맞소|네에에|물론이지|(고개를 끄덕인다)
        |그대로 진행해 주세요|네 맞습니다|@harper 네|하퍼, 맞아요|(웃으며) 당연하지.|YES|네, 전부 걸게요
        |확인|[예]
    """,
    False: """
        아니요|아뇨|아니|ㄴㄴ|취소|취소할게요|아니에요, 농담이에요|(고개를 젓는다)|안 할래|아니오.
        |네… 아니, 아니요|아니야 아니야|no
    """,
    None: """
        네 잔|네잔|네, 네 잔|네 잔이요|네?|아니 두 잔|네, 근데 잠깐만요|네가 정해|예전엔 그랬지|응원해 줘
        |그래도 되나|이대로 가면 망해|네, 날씨가 참 좋네요|어…
        |글쎄|맞나?|아니면 말고|도윤이 "네" 하던데|네, 두 잔으로요|((네))|
    """,
}


@pytest.mark.parametrize(
    ("text", "answer"), [(t, answer) for answer, texts in ANSWERS.items() for t in cases(texts)]
)
def test_yes_and_no(text, answer):
    assert READER.answer(text, SCENE) is answer


@pytest.mark.parametrize(
    "text",
    cases("""
        정정|정정 5잔|[정정] 콜|아, 정정. 다섯 잔으로.|정정할게요 3잔|정정: 루시안|정정5잔
        |5잔으로 정정합니다|잘못 말했어요, 다이요|다섯 잔으로 바꿀게요|방금 건 취소, 두 잔
        |콜이 아니라 하프요|@harper 정정 체크
    """),
)  # fmt: skip
def test_a_correction(text):
    assert READER.corrects(text, SCENE)


@pytest.mark.parametrize(
    "text",
    cases("""
        두 잔|정정당당하게 두 잔|정정 되나요?|정정은 안 할게|아직 정정하시네요|어제 정정했잖아
        |도윤이 "정정" 하던데|킹 바꿀게요|두 잔, 아니 네 잔|수정 구슬 같네|킹을 새 걸로 바꿔 줘|
    """),
)  # fmt: skip
def test_no_correction(text):
    assert not READER.corrects(text, SCENE)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("[소지금 추가/10/아린]", StaffOrder(10, "아린")),
        ("@harper [소지금 차감/10/아린] 부탁해요", StaffOrder(-10, "아린")),
        ("［ 소지금추가 ／ １，０００잔 ／ Alex K ］", StaffOrder(1000, "Alex K")),
        ("[소지금 추가/열/@arin]", StaffOrder(10, "@arin")),
        ("[소지금 추가/-3/아린]", StaffOrder(None, "아린")),
        ("[소지금 차감/0/아린]", StaffOrder(None, "아린")),
        ("[소지금 추가/2.5/아린]", StaffOrder(None, "아린")),
        ("[소지금 추가//아린]", StaffOrder(None, "아린")),
        (f"[소지금 추가/{limits.CHIPS + 1}/아린]", StaffOrder(None, "아린")),
        ("소지금 추가/10/아린", None),
        ("[소지금 추가/10]", None),
        ("[바둑이/6잔/모집]", None),
    ],
)
def test_a_staff_order(text, order):
    assert READER.staff_order(text) == order


@pytest.mark.parametrize("text", ["규칙, 한 번만 더.", "못 들었어요. 한 번 더요."])
def test_asking_to_hear_something_again_takes_no_ante(text):
    assert READER.request(text, SCENE, hosting=True) is not Request.AGAIN


def test_sending_a_card_away_is_not_leaving():
    assert READER.request("왕이여, 퇴장하라!", SCENE) is None
    assert not READER.corrects("저는 이만 물러나겠어요.")


@pytest.mark.parametrize("text", ["네 이어서 할게요", "넵 계속할게요", "마지막 한 판 갑시다"])
def test_a_host_goes_on_after_a_yes(text):
    assert READER.request(text, SCENE, hosting=True) is Request.AGAIN
