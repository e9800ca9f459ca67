"""Words that only sound like leaving or closing."""

import pytest

from tests.dealer.room import badugi


def after_a_fold(words):
    room = badugi()
    room.say("아린", "하프")
    return room, room.say("도윤", words)


@pytest.mark.parametrize("fold", ["이번엔 물러나겠습니다.", "난 이쯤에서 접지."])
def test_a_fold_keeps_the_seat(fold):
    room, _ = after_a_fold(fold)
    assert "덱 봉인" in room.say("아린", "한 판 더")


def test_a_fold_with_a_goodbye_is_told_that_the_seat_is_given_up():
    room, said = after_a_fold("다이. 저 나갈게요.")
    assert "비워 두겠습니다" in said
    assert "덱 봉인" not in room.say("아린", "한 판 더")


@pytest.mark.parametrize("talk", ["농담은 여기까지 하죠.", "술은 여기까지만 할게요."])
def test_ending_something_else_leaves_the_table_open(talk):
    room, _ = after_a_fold("다이")
    room.say("아린", talk)
    assert "덱 봉인" in room.say("아린", "한 판 더")


@pytest.mark.parametrize(
    ("words", "is_said"), [("테이블 닫을게요.", False), ("오늘 영업은 끝났소, 하퍼.", True)]
)
def test_a_closing_in_other_words_is_said_aloud(words, is_said):
    room, _ = after_a_fold("다이")
    assert ("테이블을 닫습니다" in room.say("아린", words)) is is_said
    assert not room.store.tables.open()
