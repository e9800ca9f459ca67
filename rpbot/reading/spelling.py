"""Undoes the ways of typing that change how a message looks but not what it says."""

import re
import unicodedata
from functools import lru_cache

from rpbot.model.readings import Scene
from rpbot.reading import hangul, numerals
from rpbot.reading.lexicon import DEALER, MPC, PLAYER

PAUSE = "…"
BREAK = "¦"  # Stands for emoji and laughter, which end a sentence as a full stop does.

# Not NFKC, which would turn ² into 2 and ½ into 1⁄2.
_PLAIN: dict[int, str | int | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **{ord(sign): f" {place}번 " for row in ("①②③④⑤", "❶❷❸❹❺", "➀➁➂➃➄") for place, sign in enumerate(row, 1)},
    **dict.fromkeys(map(ord, f"\u200b\u200c\u200d\u2060\ufeff\ufe0e\ufe0f\u20e3\xad{DEALER}{MPC}{PLAYER}")),
    **dict.fromkeys(map(ord, "\t\xa0\u3000\u3164\u2800"), " "),
    **dict.fromkeys(map(ord, "“”「」『』«»《》〈〉"), '"'),
    **dict.fromkeys(map(ord, "‘’`"), "'"),
    **dict.fromkeys(map(ord, "‥⋯"), PAUSE),
    **dict.fromkeys(map(ord, "−–‐‑‒﹣"), "-"),
    **str.maketrans("【〔】〕。、〜∼♤♡♢◆◇♧\r❓❔", "[[]].,~~♠♥♦♦♦♣\n??"),
}
_LOOSE_JAMO = re.compile("([ㄱ-ㅎ])([ㅏ-ㅣ])(?![ㅏ-ㅣ])(?:([ㄱ-ㅎ])(?![ㅏ-ㅣ]))?")
_STRETCHES = "아어오우으이에애야여요유"
_STRETCH = re.compile(
    "([가-힣])([{0}]{{1,30}}[{1}]?|[{1}])".format(
        _STRETCHES,
        "".join(hangul.with_final(vowel, final) for vowel in _STRETCHES for final in "ㄴㄹㅇㄱㅅㅂ"),
    )
)
_HELD_VOWEL = dict(zip("ㅑㅕㅛㅠㅘㅝㅐㅖ", "ㅏㅓㅗㅜㅏㅓㅔㅔ", strict=True))
_STAMMER = re.compile(r"(?<![가-힣ㄱ-ㅎ0-9])([가-힣ㄱ-ㅎ])(?<![잔장번칩개])(?:[,…-]{1,3} ?|\.)(?=([가-힣]))")
_GLOSS = re.compile(r"(?<![가-힣0-9])([가-힣]{1,6}|\d{1,6}) ?\(([가-힣]{1,6}|\d{1,6})\)(?= ?[잔칩개장])")


def _with_double_s(found: re.Match[str]) -> str:
    """햇 is 했 typed without the shift key."""
    return hangul.with_final(found[0], "ㅆ")


def closed_up(found: re.Match[str]) -> str:
    return found[0].replace(" ", "")


_ADDED_UP = (  # 스물하고도 한 잔
    "(?<![가-힣])([이삼사오육칠팔구]?[십백천]|열|스물|서른|마흔|쉰|예순|일흔|여든|아흔) ?하고도? ?"
    f"(?=(?:{numerals.NATIVE_WORD}|[0-9]){{1,3}} ?[잔칩]|하나|둘|셋|넷)"
)
_SUIT_SIGNS = dict(zip("shdc", "♠♥♦♣", strict=True))
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"https?://\S+", " "),
        (r"\.{2,}|[·ㆍ]{2,}|,{2,}|[—―─]+|-{2,}", PAUSE),
        (r"…[….]+", PAUSE),
        (r"(?<=[가-힣])(?<![잔장번개])[~ㅡ-]{1,9}(?=[가-힣])", ""),  # 하~프
        (r"(?<=[가-힣])[ㄴ-ㅊㅌㅍ](?=[가-힣])", ""),  # 딜ㄹ러
        (r"[ㅋㅎㅠㅜㅡㄷ]{2,}|(?<=[가-힣 ])[ㅋㅎㅠㅜ](?![ㄱ-ㅣ])", BREAK),
        (
            r"(?<=[가-힣])(?<![킹퀸잭스랑고과와은는]) ?♥+(?![^ \n).!~])(?! [0-9ajqk킹퀸잭에버바교])",
            BREAK,
        ),  # No suit.
        (r"\^[_ㅁ0]?\^|>[_ㅁ.]?<|(?<!\S)[:;]-?[)(d3](?!\S)", BREAK),
        (r"[\U0001f000-\U0001faff☀-♟♨-➿⬀-⯿⌀-⏿■-◿]+", BREAK),
        (r"(?<![a-z0-9])(10|[2-9atjqk])([shdc])(?![a-z0-9])", lambda code: code[1] + _SUIT_SIGNS[code[2]]),
        (r"(?<![a-z0-9])([shdc])(10|[2-9jqk])(?![a-z0-9])", lambda code: _SUIT_SIGNS[code[1]] + code[2]),
        (_ADDED_UP, r"\1 "),
        (r"(?<![가-힣])(?:다 섯|여 섯|일 곱|여 덟|아 홉|스 [물무]|서 른|마 흔)(?= ?[잔칩])", closed_up),
        (r"(?<![가-힣])(?:[가-힣]\.)+[가-힣](?![가-힣])", lambda spelt: spelt[0].replace(".", "")),
        (r"[햇됏겟왓봣졋쳣줫]|(?<![다여])셧|렷(?!다)|(?<=[가-힣])[엇앗엿](?! ?잔)", _with_double_s),
        (r"(?<![0-9]):|:(?![0-9])", " "),
        (r"(?<=[으대나걸거])루(?![가-힣]{2})", "로"),
        (r"(?<=[가-힣])[ㅏ-ㅣ]+", ""),  # 가즈아ㅏㅏ
        ("하였", "했"),
        (r"(?<=[걸죽받박먹하리꾸르])갔(?=[어소다네습수디시])", "겠"),  # As it is said in the north.
        (r"(?<=[말빼])구(?![가-힣])", "고"),
        (r" (?=(?:한[테태]|에게|으로|이다|이요|입니다)(?![가-힣]))", ""),  # A particle typed as a word.
        (r"(?<=이번)앤", "엔"),
        (r"(?<=도 )(?:(?:남기|빼놓|빼)지 않고|안 (?:남기|빼)고)", "남김없이"),  # One word, and no denial.
        ("[읎읍엄](?=[다어네슈음])(?<![가-힣].)", "없"),
        (r"(?<![가-힣])몬(?= )", "못"),
        (r" {2,}", " "),
    )
)
_HANDLE = re.compile(r"(?<![a-z0-9])@[\w.-]{0,60}[a-z0-9_](?:@[a-z0-9.-]{0,80}[a-z])?", re.ASCII)
# A player may share a name with a move, so the name must be used as a person's.
_AS_A_PERSON = "(?= ?(?:님|씨|군|양)|[이]?(?:[은는이가도아의랑]|한테|에게|처럼)(?![가-힣])|,)"


def unify(text: str) -> str:
    """One form for width, brackets and decomposed Hangul."""
    return unicodedata.normalize("NFC", text).translate(_PLAIN)


def fold(text: str) -> str:
    return unify(text).lower()


def tidy(text: str) -> str:
    """Folded text without stretching, stammering, emoji and laughter."""
    text = _LOOSE_JAMO.sub(_compose, text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _STRETCH.sub(_unstretch, text)
    return _GLOSS.sub(_drop_gloss, _STAMMER.sub(_drop_stammer, text)).strip()


def mark_names(text: str, scene: Scene) -> str:
    """Put a mark in place of each name. Handles that open the message only route it, and go."""
    roles = {fold(name): mark for mark, names in _cast(scene) for name in names}
    text = _HANDLE.sub(lambda found: roles.get(found[0], PLAYER), text).lstrip(f" \n{DEALER}{PLAYER}")
    for mark, names in reversed(_cast(scene)):
        if names:
            text = _name_pattern(names, mark).sub(mark, text)
    return text


def _cast(scene: Scene) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return (PLAYER, scene.others), (DEALER, scene.dealer), (MPC, scene.mpc)


@lru_cache(maxsize=256)
def _name_pattern(names: tuple[str, ...], mark: str) -> re.Pattern[str]:
    plain = {tidy(fold(name)).replace(BREAK, "").strip() for name in names} - {""}
    if mark == PLAYER:
        either = "|".join(map(re.escape, sorted(plain, key=len, reverse=True))) or "(?!)"
        return re.compile(f"(?<![가-힣a-z])(?:{either}){_AS_A_PERSON}")
    return re.compile("|".join(map(_with_slips, sorted(plain, key=len, reverse=True))) or "(?!)")


def _with_slips(name: str) -> str:
    """A name of three syllables or more is still that name with one letter wrong."""
    exact = " ?".join(map(re.escape, name.split()))
    if len(name) == 1 or name.isascii():
        exact = f"(?<![가-힣a-z]){exact}(?![a-z])"
    letters = name.replace(" ", "")
    if len(letters) < 3 or not all(map(hangul.is_syllable, letters)):
        return exact
    slips = (
        f"{name[:at]}[{hangul.near_misses(one)}]{name[at + 1 :]}" for at, one in enumerate(name) if one != " "
    )
    return "|".join(slips).replace(" ", " ?")


def _compose(found: re.Match[str]) -> str:
    initial, vowel, final = found[1], found[2], found[3] or ""
    if initial not in hangul.INITIALS or final not in hangul.FINALS or found[0] in ("ㅋㅠ", "ㅎㅠ", "ㅋㅜ"):
        return found[0]
    return hangul.join(initial, vowel, final)


def _unstretch(found: re.Match[str]) -> str:
    return _shortened(found[0], found.string[found.end() : found.end() + 1])


@lru_cache(maxsize=4096)
def _shortened(run: str, following: str) -> str:
    """코오올 is 콜, but the 아 of 딜러가아니라 and the 임 of 타이임 are words of their own."""
    kept = run[0]
    for at, syllable in enumerate(run[1:], start=2):
        _, vowel, final = hangul.split(kept[-1])
        _, held, held_final = hangul.split(syllable)
        after = run[at : at + 1] or following
        is_word = (
            (syllable == "아" and after in tuple("니냐닌직까무홉님녜"))
            or (syllable == "안" and kept[-1] not in "자시아" and len(run) == 2)
            or syllable in "인입"
            or syllable + after == "올인"
            or (syllable == "에" and vowel == "ㅐ")
            or (syllable == "일" and after != "러")
            or (syllable == "이" and after in tuple("기겨길긴번제십백천"))
        )
        if (
            final
            or is_word
            or _HELD_VOWEL.get(vowel, vowel) != _HELD_VOWEL.get(held, held)
            or held in "ㅑㅕㅛㅠ"
        ):
            kept += syllable
        else:
            kept = kept[:-1] + hangul.with_final(kept[-1], held_final)
    return kept


def _drop_stammer(found: re.Match[str]) -> str:
    false_start, word = found[1], found[2]
    is_stammer = false_start in (word, hangul.with_final(word, ""), hangul.split(word)[0])
    return "" if is_stammer else found[0]


def _drop_gloss(found: re.Match[str]) -> str:
    """사(4) 잔 is 4 잔."""
    number = numerals.parse(found[1])
    return str(number) if number and number == numerals.parse(found[2]) else found[0]
