"""No text, name or community word makes reading raise."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from rpbot.games.badugi.actions import Chips, Discard
from rpbot.games.barcardi.actions import Bet
from rpbot.model import limits
from rpbot.model.readings import Act, Banter, Company, Doubt, Scene, Unclear
from rpbot.reading.lexicon import Lexicon
from tests.reading.support import GAME_OF_PHASE, READER, SCENE, WORDS, reading

VOCABULARY = sorted(
    {word for phrases in WORDS.values() for word in re.findall("[가-힣ㄱ-ㅎ]+", " ".join(phrases))}
)
TABLE_TALK = """
    두 잔 네 1 0 - 3번 장 콜 하프 킹 하트 루시안 하퍼 딜러 타이 바카디 순서는 저 도윤 걸게 버려 아니
    나머지 만 이 에 로
"""
pieces = st.one_of(
    st.sampled_from(TABLE_TALK.split()),
    st.sampled_from(VOCABULARY),
    st.sampled_from([*" \n.,!?…~/()[]*\"'@:→²🎲\ue000\ue003\ud800"]),
    st.text(max_size=3),
)
texts = st.one_of(st.lists(pieces, max_size=12).map("".join), st.lists(pieces, max_size=12).map(" ".join))
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def is_sound(move):
    match move:
        case Bet(int(chips)) | Chips(chips):
            return 0 < chips <= limits.CHIPS
        case Discard(positions):
            return list(positions) == sorted(set(positions) & {1, 2, 3, 4})
    return move is not None and not isinstance(move, Doubt)


@seeded
@given(texts)
def test_any_text_reads_as_a_sound_move_a_doubt_or_banter(text):
    for phase, game in GAME_OF_PHASE.items():
        match found := reading(phase, text):
            case Act(move):
                assert is_sound(move)
            case Doubt(options=options):
                assert all(map(is_sound, options))
            case _:
                assert found == Banter()
        assert all(clause.text for clause in READER.explain(game, phase, text, SCENE).clauses)
    for offer in (READER.recruitment(text), READER.opening(text, Company(1, {2: ("도윤",)}), asked=True)):
        assert offer is None or all(minimum > 0 for minimum in offer.minimums)
    for read in (READER.answer, READER.corrects, READER.staff_order, READER.explain_recruitment):
        read(text)
    READER.request(text, SCENE)


@settings(seeded, max_examples=60)
@given(texts, st.lists(texts, max_size=3).map(tuple))
def test_any_names(text, names):
    assert isinstance(reading("pick", text, Scene(names, names[1:], names[2:])), Act | Doubt | Banter)
    offer = READER.opening(f"순서는 {text}", Company(1, {2: names}, names[1:]), asked=True)
    assert offer is None or all(set(seat.candidates) <= {1, 2} for seat in offer.order)


@settings(seeded, max_examples=200)
@given(st.lists(st.text("가ㄹ-()|!=*~^$_<>. \\[+?a", max_size=10), max_size=3))
def test_any_community_word_compiles(phrases):
    assert Lexicon({"a.a": (*phrases, "콜")})["<a.a>"].search("콜")


def test_every_list_that_a_phrase_names_exists():
    named = {key for phrases in WORDS.values() for key in re.findall(r"<(\w+\.[\w.]+)>", " ".join(phrases))}
    assert named - WORDS.keys() == set()


def test_a_message_past_the_limits_is_asked_back():
    assert reading("action", "콜" + " " * limits.MESSAGE_CHARACTERS) == Doubt(Unclear.WHICH)
    assert reading("action", "콜. " * 3000) == Doubt(Unclear.WHICH)
    assert reading("bet", "어제는 두 잔 걸었지. " * 200 + "네 잔 걸게.") == Doubt(Unclear.WHICH)


def test_a_move_at_the_end_of_the_longest_story_is_read():
    story = "창밖으로 비가 내리고, 그는 오래도록 말이 없었다. " * 340
    assert reading("bet", f"({story}) 두 잔 걸게.") == Act(Bet(2), bare=False)
