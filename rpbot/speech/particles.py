"""Choosing the particle (조사) that a word's last sound calls for."""

import re
import unicodedata
from enum import Enum, auto


class Ending(Enum):
    VOWEL = auto()
    RIEUL = auto()  # ㄹ, which counts as a vowel before 로.
    CONSONANT = auto()


_FINALS = 28  # Hangul syllables are coded in runs of this many finals, the first being none.
_RIEUL = 8
_DIGITS_READ = "영일이삼사오육칠팔구"
_LETTERS_READ = {"L": "엘", "M": "엠", "N": "엔", "R": "알"}  # Every other letter's name ends in a vowel.
# A form that starts with one of these follows a consonant: 이, 이랑, 은, 을, 으로, 과, 아.
_AFTER_CONSONANT = tuple("이은을으과아")

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[가-힣]+|[0-9]+|[A-Za-z]+")
_ENDS_IN_JO = re.compile(r"[1-9]0{12,15}$")  # 조 is the one round number that ends in a vowel.
_LATIN_RIEUL = re.compile(r"le?$")
_LATIN_CONSONANT = re.compile(r"(?:[mn]e?|ng|ck|(?<![aeiou])[aeiou][ckp])$")


def particle(word: str, pair: str) -> str:
    """The half of a pair such as `이/가` or `와/과` that follows `word`."""
    after_consonant, after_vowel = pair.split("/")
    if after_vowel.startswith(_AFTER_CONSONANT) and not after_consonant.startswith(_AFTER_CONSONANT):
        after_consonant, after_vowel = after_vowel, after_consonant
    ending = _ending(word)
    if ending is Ending.VOWEL or (ending is Ending.RIEUL and after_consonant.startswith("으")):
        return after_vowel
    return after_consonant


def _ending(text: str) -> Ending:
    # Composing joins decomposed Hangul; symbols and bracketed asides are not read aloud.
    text = unicodedata.normalize("NFKC", text)
    words = _WORD.findall(_ASIDE.sub(" ", text)) or _WORD.findall(text)
    if not words:
        return Ending.VOWEL
    word = words[-1]
    if word.isdigit():
        return _hangul_ending("조" if _ENDS_IN_JO.search(word) else _DIGITS_READ[int(word[-1])])
    return _latin_ending(word) if word.isascii() else _hangul_ending(word[-1])


def _hangul_ending(syllable: str) -> Ending:
    final = (ord(syllable) - ord("가")) % _FINALS
    return Ending.VOWEL if final == 0 else Ending.RIEUL if final == _RIEUL else Ending.CONSONANT


def _latin_ending(word: str) -> Ending:
    """A guess from the spelling, for names to which the operator gave no reading."""
    if len(word) == 1 or (word.isupper() and len(word) <= 3):
        name = _LETTERS_READ.get(word[-1].upper())
        return _hangul_ending(name) if name else Ending.VOWEL
    if _LATIN_RIEUL.search(word.lower()):
        return Ending.RIEUL
    return Ending.CONSONANT if _LATIN_CONSONANT.search(word.lower()) else Ending.VOWEL
