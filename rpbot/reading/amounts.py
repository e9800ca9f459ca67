"""Finds the amounts in a passage. What looks like a number but is no sure one is a doubt, never a guess."""

import re
from dataclasses import dataclass

from rpbot.model import limits
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading import numerals
from rpbot.reading.mood import Frame, Verdict, judge_noun
from rpbot.reading.passage import Passage

_ODD_DIGITS = "²³¹⁰-⁹₀-₉¼-¾⅐-⅞ⅰ-ⅿ⑥-⒛"
_FIGURE = rf"[\d{_ODD_DIGITS}]"
_PART = rf"(?:{_FIGURE}+(?:(?:[.,~/^*x×+_'-]|e[+-]?| ?[~-] ?){_FIGURE}+)*|{numerals.NATIVE_WORD}|[{numerals.SINO_LETTERS}])"
_NUMBER = re.compile(
    rf"(?:(?<![가-힣a-z0-9])(?:[-+.]|마이너스 ?))?{_PART}(?:{_PART}| (?={_PART})){{0,16}}(?<! )"
)
_RANGE = re.compile(r"([0-9]{1,12}) ?[~,-] ?([0-9]{1,12})")
_NEIGHBOURS = {
    "한두": (1, 2), "두세": (2, 3), "두서너": (2, 3, 4), "두어": (2, 3), "서너": (3, 4), "세네": (3, 4),
    "너덧": (4, 5), "네댓": (4, 5), "너댓": (4, 5), "네다섯": (4, 5), "대여섯": (5, 6), "예닐곱": (6, 7),
    "일고여덟": (7, 8), "일여덟": (7, 8), "여덟아홉": (8, 9),
}  # fmt: skip
_ROUGH = re.compile("(?:열|스물|서른)?(?:" + "|".join(" ?".join(word) for word in _NEIGHBOURS) + ")")
_ALSO_WORDS = ("네", "이", "오", "한", "만", "사", "일")  # Yes, this, oh, about, only…


@dataclass(frozen=True, slots=True)
class Amount:
    value: int | Doubt  # A doubt's options are numbers.
    start: int
    end: int  # After the unit.
    unit: str  # Empty for a bare number.


def find_amounts(passage: Passage, units: str) -> list[Amount]:
    """Every number, with its unit if one of `units` follows."""
    rough = passage.find(_ROUGH)
    amounts = [_with_unit(passage, _rough(found[0]), *found.span(), units) for found in rough]
    for found in _numbers(passage, units):
        if not any(found.start() < other.end() and other.start() < found.end() for other in rough):
            amounts += _read(passage, found, units)
    return sorted(amounts, key=lambda amount: amount.start)


def _numbers(passage: Passage, units: str) -> list[re.Match[str]]:
    """Numeral syllables are everywhere, so only those that a unit or the word's end follows are counted."""
    follower = passage.lexicon[f" ({units})|<amounts.after_number>$"]
    return passage.find(_followed_by(follower.pattern))


def _followed_by(follower: str) -> re.Pattern[str]:
    # A lone Sino-Korean syllable is a number only before a unit that stands for it.
    return re.compile(
        f"(?=[^가-힣]|(?<![가-힣])|{numerals.NATIVE_WORD}|[{numerals.SINO_LETTERS}]{{2}}){_NUMBER.pattern}(?![.,~/-][0-9])(?={follower})"
    )


def _read(passage: Passage, found: re.Match[str], units: str) -> list[Amount]:
    start, token = found.start(), found[0]
    if token[0] in "이만" and start and "가" <= passage.text[start - 1] <= "힣":
        start, token = found.end() - len(token[1:].lstrip()), token[1:].lstrip()  # It was a particle.
    first, _, rest = token.partition(" ")
    if rest and numerals.parse(token) is None and not rest.startswith(tuple("십백천만")):
        if first in _ALSO_WORDS or first == rest or not passage.follows("^", start):
            start, token = found.end() - len(rest), rest
    is_figure = not "가" <= token[:1] <= "힣"
    is_run_together = passage.follows("<amounts.run_together>", start) or passage.precedes("칩", start)
    if not token or not (is_figure or is_run_together or passage.follows("^", start)):
        return []
    amount = _with_unit(passage, _value(token), start, found.end(), units)
    is_sino = token.strip(numerals.SINO_LETTERS + " ") == ""
    if token == "이" or (is_sino and not amount.unit and (len(token) == 1 and token not in "십백")):
        return []
    if not (amount.unit or is_figure or isinstance(amount.value, int)):
        return []
    return [amount]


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
    return Doubt(
        Unclear.AMOUNT if re.fullmatch("[가-힣 ]+", token) and "마이" not in token else Unclear.NUMBER
    )


def _rough(token: str) -> Doubt:
    options = _NEIGHBOURS.get(token.replace(" ", ""))
    return Doubt(Unclear.WHICH, options) if options else Doubt(Unclear.AMOUNT)


def judge_chips(passage: Passage, amount: Amount, frame: Frame) -> Verdict | None:
    """The verdict on an amount of chips, or `None` when the number counts something else."""
    clause = passage.clause_at(amount.start)
    of_chips = bool(passage.precedes("<amounts.chips>~", amount.start)) or amount.unit not in ("", "잔", "개")
    if not amount.unit and not _may_be_chips(passage, amount):
        return None
    if not of_chips and _is_a_drink(passage, amount):
        return Verdict.DRINK
    if amount.unit == "개" and not of_chips and not passage.precedes("^잔(을|) ", amount.start):
        if passage.precedes("<amounts.other_things>~", amount.start) or _follows_a_noun(passage, amount):
            return None
    if passage.follows("<amounts.out_of>", amount.end):
        return Verdict.TALK
    verdict = judge_noun(passage, amount.start, amount.end, frame)
    is_whole_message = len(passage.clauses) == 1 or passage.between("<amounts.chips>", 0, clause.start)
    if verdict is Verdict.NAMED and not amount.unit and not (of_chips or is_whole_message):
        return verdict if passage.text[amount.start].isdigit() or clause.ends_sentence else None
    return verdict


def _may_be_chips(passage: Passage, amount: Amount) -> bool:
    word = passage.text[amount.start : amount.end]
    if passage.lexicon["<amounts.needs_unit>"].fullmatch(word):
        return False
    if passage.precedes("<amounts.chips>( <grammar.any_particle>|)( <grammar.filler>)* ", amount.start):
        return True
    clause = passage.clause_at(amount.start)
    return passage.is_only("(<amounts.before_number> )*", clause.start, amount.start) and not passage.follows(
        "<amounts.not_chips>", amount.end
    )


def _is_a_drink(passage: Passage, amount: Amount) -> bool:
    clause = passage.clause_at(amount.start)
    if passage.between("<amounts.wagering>", amount.end, min(clause.end, amount.end + 30)):
        return False
    if passage.follows("<amounts.your_glass>|<amounts.a_drink>", amount.start):
        return True
    nearby = [clause, *(part for part in passage.rest_of_sentence(clause, -1)[:1] if part.stop)]
    if any(passage.has("<amounts.drinks>", part) for part in nearby):
        return True
    if passage.follows("<amounts.few_glasses>", amount.start) and _follows_a_noun(passage, amount):
        return True
    after = passage.beside(clause, +1)
    return bool(after and passage.follows("<amounts.serving>", after.start))


def _follows_a_noun(passage: Passage, amount: Amount) -> bool:
    """ "네온 토닉 두 잔" orders something, whatever it is."""
    return bool(passage.precedes("<syllable>_", amount.start)) and not passage.precedes(
        "(<amounts.before_number>|<amounts.not_a_noun>)_", amount.start
    )
