"""Cuts a short, command-like message into tokens, all of them known or none.

Each kind of token has a letter, so a game states the messages that it takes as patterns over those letters.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from rpbot.model import limits
from rpbot.reading import numerals
from rpbot.reading.lexicon import DEALER
from rpbot.reading.passage import Passage
from rpbot.reading.spelling import BREAK, PAUSE

Kinds: TypeAlias = Mapping[str, str | re.Pattern[str]]  # A letter for each phrase or expression.

_LONGEST = 80
_NOT_THE_WRITERS_MOVE = re.compile(r"^\(|\(\(|\[\[|//")  # 지문, and notes out of character.
_FLOURISH = f" \n.!~♥{PAUSE}{BREAK}"
# "@하퍼" only routes the message, as a handle does.
_SPACE = re.compile(rf'(?:@{DEALER}(?: ?님)?(?![가-힣])|[ \[\]()"@]|(?<=\S )- |-?>|→|=)*')
_NUMBER = re.compile(
    rf"(?<![0-9])(?<![^가-힣]\.)(?<!^\.)[0-9]++(?:,[0-9]{{3}})*+(?! ?만)"
    rf"|(?:{numerals.NATIVE_WORD})(?: ?(?:{numerals.NATIVE_WORD}))?(?= ?[잔칩개])"
)
_COMMON: Kinds = {
    ",": re.compile(r"[,./·ㆍ|\n!&]"),
    "o": "<terse.opening>",
    "h": DEALER,
    "n": "<terse.honorific>",
    "e": "<terse.ending>",
    "p": "<terse.particle>",
    "g": "<terse.please>",
}
# A stake is `1u?`.
STAKING: Kinds = {
    "1": _NUMBER,
    "u": "<terse.units>",
    "v": "<terse.staking>",
    "l": "<terse.bet_label>",
    "_": "<terse.balance>",
}


@dataclass(frozen=True, slots=True)
class Command:
    shape: str  # The letter of each token.
    words: tuple[str, ...]

    def fits(self, pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, self.shape)

    def without(self, letters: str) -> "Command":
        kept = [at for at, letter in enumerate(self.shape) if letter not in letters]
        return Command("".join(self.shape[at] for at in kept), tuple(self.words[at] for at in kept))

    def all(self, letters: str) -> list[str]:
        return [word for letter, word in zip(self.shape, self.words, strict=True) if letter in letters]

    def amounts(self) -> list[int] | None:
        """`None` if one is no number of chips."""
        numbers = [numerals.parse(word) or 0 for word in self.all("1")]
        return numbers if all(0 < number <= limits.CHIPS for number in numbers) else None


def cut(passage: Passage, kinds: Kinds) -> Command | None:
    """The longest token wins at each place, and the game's own kind at a draw."""
    text = passage.spelt
    if len(text) > _LONGEST or _NOT_THE_WRITERS_MOVE.search(text):
        return None
    shape, words, at = "", [], 0
    while text[(at := _past_spaces(text, at)) :].strip(_FLOURISH):
        letter, word = "", ""
        for kind, form in (*kinds.items(), *_COMMON.items()):
            pattern = passage.lexicon.starting_in(form, text, at, at + 1) if isinstance(form, str) else form
            if (found := pattern.match(text, at)) and len(found[0]) > len(word):
                letter, word = kind, found[0]
        if not word:
            return None
        shape, at = shape + letter, at + len(word)
        words.append(word.strip())
    return Command(shape, tuple(words))


def _past_spaces(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at
