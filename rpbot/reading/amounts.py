"""Finds the amounts in a passage. What looks like a number but is no sure one is a doubt, never a guess."""

import re
from dataclasses import dataclass

from rpbot.model import limits
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading import numerals
from rpbot.reading.passage import Passage

_SINO = f"[{numerals.SINO_LETTERS}]"
_FIGURES = r"[\d²³¹⁰-⁹₀-₉¼-¾⅐-⅞ⅰ-ⅿ⑥-⒛]++"
# Whatever stands between figures is part of the token, so that 2.5 and 1e3 are never 5 and 3.
_PART = rf"(?:{_FIGURES}(?:(?:[.,~/^*x×+_'-]|e[+-]?| ?[~-] ?){_FIGURES})*+|{numerals.NATIVE_WORD}|{_SINO})"
_SIGN = r"(?:(?<![0-9잔])-|(?<![가-힣a-z0-9])[+.]|마이너스 ?)"
# A token does not begin deep inside a run of numerals, nor at a word's lone numeral-like syllable.
_BEGINS = (
    rf"(?<![{numerals.SINO_LETTERS}한두세네열석넉둘셋넷닷엿쉰쎄]{{2}})(?<!\d)"
    rf"(?=[^가-힣]|(?<![가-힣])|마이너스|{numerals.NATIVE_WORD}|{_SINO}{{2}})"
)
_NUMBER = rf"{_BEGINS}{_SIGN}?{_PART}(?:{_PART}| (?={_PART})){{0,16}}(?<! )"
_RANGE = re.compile(r"([0-9]{1,12}) ?[~,-] ?([0-9]{1,12})")
_NEIGHBOURS = {
    "한두": (1, 2), "두세": (2, 3), "두서너": (2, 3, 4), "두어": (2, 3), "서너": (3, 4), "세네": (3, 4),
    "너덧": (4, 5), "네댓": (4, 5), "너댓": (4, 5), "네다섯": (4, 5), "대여섯": (5, 6), "예닐곱": (6, 7),
    "일고여덟": (7, 8), "일여덟": (7, 8), "여덟아홉": (8, 9),
}  # fmt: skip
_ROUGH = re.compile(
    "(?<![가-힣](?=[네세대한두] ))(?:열|스물|서른)?(?:"
    + "|".join(" ?".join(word) for word in _NEIGHBOURS)
    + ")|(?:[0-9]{1,6}|[이삼사오육칠팔구]?[십백])여(?= ?[잔칩개장])"
)
_ALSO_WORDS = ("네", "이", "오", "한", "만", "사", "일")  # Yes, this, oh, about, only…


@dataclass(frozen=True, slots=True)
class Amount:
    value: int | Doubt  # A doubt's options are numbers.
    start: int
    end: int  # After the unit.
    unit: str  # Empty for a bare number.


def find_amounts(passage: Passage, units: str) -> list[Amount]:
    """Every number that one of `units`, or the end of a word, follows."""
    rough = passage.find(_ROUGH)
    amounts = [_with_unit(passage, _rough(found[0]), *found.span(), units) for found in rough]
    follower = passage.lexicon[f" ({units})|<amounts.after_number>$"].pattern
    for found in passage.find(re.compile(f"{_NUMBER}(?={follower})")):
        is_rough = any(found.start() < other.end() and other.start() < found.end() for other in rough)
        if not is_rough and (
            amount := _read(passage, _without_other_words(passage, found), found.end(), units)
        ):
            amounts.append(amount)
    return sorted(amounts, key=lambda amount: amount.start)


def is_counted_aloud(passage: Passage, amount: Amount) -> bool:
    """As in "하나, 둘, 셋…", which only leads up to an amount."""
    return bool(passage.between("<amounts.counting>", max(0, amount.start - 20), amount.end + 6))


def _without_other_words(passage: Passage, found: re.Match[str]) -> int:
    """Where the number really starts in "칩만 두 잔", "네 두 잔이요" and "한 열 잔"."""
    token = found[0]
    if passage.precedes("<syllable>", found.start()) and re.match(f"[이만](?!{_SINO})", token):
        token = token[1:].lstrip()
    token = re.sub(r"^(\S+) (?:\1 )*(?=\1$)", "", token) if not token[:1].isdigit() else token  # 세 세 세 잔
    first, _, rest = token.partition(" ")
    is_word = first in _ALSO_WORDS or not passage.follows("^", found.end() - len(token))
    if is_word and rest and rest[0] not in "십백천만" and numerals.parse(token) is None:
        token = rest
    return found.end() - len(token)


def _read(passage: Passage, start: int, end: int, units: str) -> Amount | None:
    token = passage.text[start:end]
    is_spelt = "가" <= token[:1] <= "힣"
    begins_word = passage.follows("^|<amounts.run_together>", start) or passage.precedes("칩", start)
    is_labelled = passage.precedes("<table.surely_minimum> ", start) and passage.follows(f" ({units})", end)
    if not token or (
        not is_labelled and (token == "이" or (is_spelt and not begins_word))
    ):  # 이 잔: this glass.
        return None
    amount = _with_unit(passage, _value(token), start, end, units)
    if amount.unit:
        return amount
    if token == "이오":  # The copula, as in 열 잔이오.
        return None
    if len(token) > 1 and token[-1] in "이만오일" and (shorter := numerals.parse(token[:-1])):
        # With no unit after it, the last syllable may be a particle: 다섯이요, 5만 걸게.
        if isinstance(amount.value, int):
            return Amount(Doubt(Unclear.WHICH, (shorter, amount.value)), start, end, "")
        return Amount(_value(token[:-1]), start, end - 1, "")
    if len(token) > 1 and token[-1] in "석넉닷엿":  # These come only before a unit, so 만석 is no number.
        return None
    is_any_word = len(token) == 1 and token in numerals.SINO_LETTERS and token not in "십백"
    return None if is_any_word or (is_spelt and isinstance(amount.value, Doubt)) else amount


def _with_unit(passage: Passage, value: int | Doubt, start: int, end: int, units: str) -> Amount:
    unit = passage.follows(f" ({units})", end)
    if not unit:
        return Amount(value, start, end, "")
    if half := passage.follows(" 반(=$|<grammar.any_particle>)", unit.end()):
        return Amount(Doubt(Unclear.NUMBER), start, half.end(), unit[0].strip())
    if rough := passage.follows(" <amounts.roughly>", unit.end()):
        return Amount(Doubt(Unclear.AMOUNT), start, rough.end(), unit[0].strip())
    return Amount(value, start, unit.end(), unit[0].strip())


def _value(token: str) -> int | Doubt:
    number = numerals.parse(token)
    if number is not None:
        return number if 0 < number <= limits.CHIPS else Doubt(Unclear.NUMBER)
    if (ends := _RANGE.fullmatch(token)) and 0 < int(ends[1]) < int(ends[2]):
        return Doubt(Unclear.WHICH, (int(ends[1]), int(ends[2])))
    is_vague = re.fullmatch("[가-힣 ]+", token) and not token.startswith("마이너스")
    return Doubt(Unclear.AMOUNT if is_vague else Unclear.NUMBER)


def _rough(token: str) -> Doubt:
    options = _NEIGHBOURS.get(token.replace(" ", ""))
    return Doubt(Unclear.WHICH, options) if options else Doubt(Unclear.AMOUNT)
