"""Numbers as Korean writers spell them. A token is understood whole, or not at all."""

import re

_ONES = {
    word: value
    for value, words in enumerate(
        (
            "하나 한",
            "둘 두",
            "셋 세 석 쎄",
            "넷 네 넉",
            "다섯 닷 다섣 다서 다셧",
            "여섯 엿 여섣 여서 여셧",
            "일곱 일굽 닐곱",
            "여덟 여덜 여덞 여덥 여듧 야닯",
            "아홉 아옵",
        ),
        start=1,
    )
    for word in words.split()
}
_TENS = {
    word: 10 * value
    for value, words in enumerate(
        ("열", "스물 스무 수무", "서른 설흔", "마흔", "쉰", "예순", "일흔", "여든", "아흔"), start=1
    )
    for word in words.split()
}
_SINO = dict(zip("일이삼사오육칠팔구", range(1, 10), strict=True)) | {"륙": 6}
_SMALL_UNITS = (("천", 1000), ("백", 100), ("십", 10))
_LARGE_UNITS = (("조", 10**12), ("억", 10**8), ("만", 10**4))
_LONGEST = 60

_NATIVE = re.compile(f"({'|'.join(_TENS)})?({'|'.join(_ONES)})?")
_DIGITS = re.compile("[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+")

NATIVE_WORD = "|".join(sorted([*_ONES, *_TENS], key=len, reverse=True))
SINO_LETTERS = "".join(_SINO) + "십백천만억조영"


def parse(token: str) -> int | None:
    """`스물네`, `이십사`, `1천`, `만 이천`, `1,000`; `None` for anything else."""
    if len(token) > _LONGEST or not _spaces_follow_units(token):
        return None
    rest, total = token.replace(" ", ""), 0
    if _DIGITS.fullmatch(rest):
        return int(rest.replace(",", ""))
    if rest == "영":
        return 0
    for unit, size in _LARGE_UNITS:
        if unit in rest:
            times, rest = rest.split(unit, 1)
            count = _below_ten_thousand(times) if times else 1
            if not count or times.endswith((*_ONES, *_TENS)):  # 하나만 is "only one".
                return None
            total += count * size
    last = _below_ten_thousand(rest)
    return None if last is None else (total + last or None)


def _spaces_follow_units(token: str) -> bool:
    """`스물 네` is one number; `두 세` and `1 0` are two."""
    return all(word.endswith((*"십백천만억조", *_TENS)) for word in token.split(" ")[:-1])


def _below_ten_thousand(rest: str) -> int | None:
    total, room = 0, 10_000
    for unit, size in _SMALL_UNITS:
        if unit in rest:
            times, rest = rest.split(unit, 1)
            count = _digit(times) if times else 1
            if not count:
                return None
            total, room = total + count * size, size
    if _DIGITS.fullmatch(rest):
        last = int(rest.replace(",", ""))
    elif native := _NATIVE.fullmatch(rest):
        last = _TENS.get(native[1], 0) + _ONES.get(native[2], 0)
    elif rest in _SINO:
        last = _SINO[rest]
    else:
        return None
    return total + last if last < room else None


def _digit(text: str) -> int | None:
    return int(text) if len(text) == 1 and text in "123456789" else _SINO.get(text)
