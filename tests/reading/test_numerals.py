import pytest
from es_hangul import number_to_hangul, number_to_hangul_mixed, susa

from rpbot.games.badugi.actions import Chips
from rpbot.games.barcardi.actions import Bet
from rpbot.model import limits
from rpbot.model.readings import Act, Doubt, Unclear
from rpbot.reading import numerals, spelling
from tests.reading.support import action, reading

FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def spellings(number):
    """Sino-Korean and native forms come from es-hangul."""
    hundreds, rest = divmod(number, 100)
    yield from (str(number), f"{number:,}", str(number).translate(FULL_WIDTH))
    yield from (number_to_hangul(number), number_to_hangul(number, spacing=True))
    yield from (number_to_hangul_mixed(number), number_to_hangul_mixed(number, spacing=True))
    if rest:
        lead = number_to_hangul(hundreds * 100) if hundreds else ""
        yield from (lead + susa(rest), f"{lead} {susa(rest, True)}".strip())


def test_every_number_up_to_99999_round_trips_in_every_spelling():
    wrong = [
        (number, word)
        for number in range(1, 100_000)
        for word in spellings(number)
        if numerals.parse(spelling.fold(word)) != number
    ]
    assert wrong == []


def test_amounts_are_read_whole_inside_a_message():
    numbers = [*range(1, 130), *range(130, 100_000, 997), 10_000, 11_111, 22_222, 55_555, 99_999]
    wrong = [
        word
        for number in numbers
        for word in set(spellings(number)) - {"이"}  # 이 잔 is "this glass".
        if action("bet", f"그럼 {word} 잔 걸게요") != Bet(number)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("word", "number"),
    [
        ("석", 3),
        ("넉", 4),
        ("스물 다섯", 25),
        ("1천", 1000),
        ("1천5백", 1500),
        ("만 이천", 12_000),
        ("3억", 3 * 10**8),
    ],
)
def test_other_spellings(word, number):
    assert numerals.parse(word) == number


@pytest.mark.parametrize(
    "word",
    [
        "",
        " ",
        "두세",
        "두 세",
        "1 0",
        "삼사",
        "십십",
        "열열",
        "천만천만",
        "1,00",
        "2.5",
        "-3",
        "십12",
        "이잔",
        "9" * 99,
    ],
)
def test_a_token_is_understood_whole_or_not_at_all(word):
    assert numerals.parse(word) is None


@pytest.mark.parametrize("phase", ["bet", "action"])
@pytest.mark.parametrize("frame", ["{}잔", "{} 잔 걸게요", "[{}잔]", "난{}잔"])
@pytest.mark.parametrize(
    "number",
    [
        "-3", "－3", "−3", "마이너스 3", "0", "00", "2.5", "２．５", "1e3", "1E+3", "²", "2²",
        "½", "1/2", "3+4", "1,00", "1 000", "٣", "9" * 5000, str(limits.CHIPS + 1),
    ],
    ids=lambda number: number[:14],
)  # fmt: skip
def test_what_is_no_positive_whole_number_is_never_another_amount(phase, frame, number):
    assert reading(phase, frame.format(number)) == Doubt(Unclear.NUMBER)


def test_the_limit_itself_is_an_amount():
    assert reading("action", f"{limits.CHIPS}잔") == Act(Chips(limits.CHIPS), bare=True)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("다섯이요", Bet(5)),
        ("칩만 두 잔 걸게", Bet(2)),
        ("네 두 잔이요", Bet(2)),
        ("난이십잔", Bet(20)),
        ("5만 잔", Bet(50_000)),
        ("5만 걸게", Doubt(Unclear.WHICH, (Bet(5), Bet(50_000)))),
        ("십이요", Doubt(Unclear.WHICH, (Bet(10), Bet(12)))),
        ("두 잔 반 걸게", Doubt(Unclear.NUMBER)),
    ],
)
def test_particles_that_look_like_numerals(text, meant):
    assert action("bet", text) == meant
