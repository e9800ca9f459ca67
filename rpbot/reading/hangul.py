"""Syllable arithmetic, and the shapes that a verb stem takes before its endings."""

from functools import cache

INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
FINALS = ("", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")

_FIRST = ord("가")
_CONTRACTED = {"ㅣ": "ㅕ", "ㅜ": "ㅝ", "ㅗ": "ㅘ", "ㅡ": "ㅓ", "ㅚ": "ㅙ"}  # With the infinitive 어/아.
_REGULAR_REU = "따치들"  # 따르다 gives 따라, where 고르다 gives 골라.


def is_syllable(character: str) -> bool:
    return "가" <= character <= "힣"


def split(syllable: str) -> tuple[str, str, str]:
    rest, final = divmod(ord(syllable) - _FIRST, len(FINALS))
    initial, vowel = divmod(rest, len(VOWELS))
    return INITIALS[initial], VOWELS[vowel], FINALS[final]


def join(initial: str, vowel: str, final: str = "") -> str:
    block = INITIALS.index(initial) * len(VOWELS) + VOWELS.index(vowel)
    return chr(_FIRST + block * len(FINALS) + FINALS.index(final))


def with_final(syllable: str, final: str) -> str:
    return join(*split(syllable)[:2], final)


@cache
def ending_in(final: str) -> str:
    """Every syllable with this final consonant."""
    return "".join(join(initial, vowel, final) for initial in INITIALS for vowel in VOWELS)


def near_misses(syllable: str) -> str:
    """The syllable, and those that a slip of one vowel or final consonant makes of it."""
    initial, vowel, final = split(syllable)
    return "".join(
        [join(initial, other, final) for other in VOWELS] + [join(initial, vowel, other) for other in FINALS]
    )


def stem_shapes(stem: str) -> list[str]:
    """올리 gives 올리, 올린, 올릴, 올림, 올립, 올려 and 올렸; an ending is matched after any of them."""
    head, last = stem[:-1], stem[-1]
    initial, vowel, final = split(last)
    if final == "ㄹ":
        return [head + join(initial, vowel, other) for other in ("ㄹ", "ㄴ", "ㅂ", "ㄻ", "ㅁ")]
    if final:
        return [stem]
    if last == "하":
        return [head + shape for shape in "하한할함합해했허헌헐험헙혀혔"]  # 허- in the south-west.
    if last == "르" and head and is_syllable(head[-1]):
        before = head[-1] if head[-1] in _REGULAR_REU else with_final(head[-1], "ㄹ")
        infinitive = head[:-1] + before + ("라" if split(before)[1] in "ㅏㅗ" else "러")
    else:
        infinitive = head + join(initial, _CONTRACTED.get(vowel, vowel))
    shapes = [head + join(initial, vowel, other) for other in ("", "ㄴ", "ㄹ", "ㅁ", "ㅂ")]
    return list(dict.fromkeys([*shapes, infinitive, infinitive[:-1] + with_final(infinitive[-1], "ㅆ")]))
