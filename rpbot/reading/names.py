"""Cuts a host's message into names and the words that stand between names."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from rpbot.model import limits
from rpbot.model.readings import Company
from rpbot.reading.lexicon import Lexicon

_MOST_TOKENS = 160
_NAME_WORDS = 5
_LONGEST_SUFFIX = 8
_LONGEST_RUN = 24
_TOKEN = re.compile(
    r"(?P<step>(?<![\w@])[0-9]{1,2}(?:[.)]|번째|번)[은는:]?|-{0,3}>|=>|[→⇒➡➔➜▶▷►⟶⇨👉])"
    r"|(?P<word>@\w+(?:@[\w.-]*\w)?|[^\W_](?:\w|'(?=\w))*)"
    r"|(?P<comma>[,/·ㆍ&+\n~-])|(?P<stop>[.!]+|\?)"
)


class Kind(Enum):
    SEAT = auto()
    UNKNOWN = auto()  # A word that could be a name.
    CUE = auto()  # 순서는
    STEP = auto()  # An arrow, a number, 그다음.
    COMMA = auto()
    FILLER = auto()
    STOP = auto()  # The end of a sentence, or a word that may follow an order.
    TALK = auto()  # A word that shows that the names before it were no order.


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    candidates: tuple[int, ...] = ()
    suffix: str = ""


@lru_cache(maxsize=4 * limits.ROSTER_ROWS)
def _keys(name: str) -> tuple[str, tuple[str, ...]]:
    """The whole name, and its parts, without decoration. A handle's one part leaves out its server."""
    words = re.findall(r"@?\w+(?:@[\w.-]*\w)?", unicodedata.normalize("NFKC", name).lower().replace("'", ""))
    parts = (word.split("@")[1] if word[0] == "@" else word for word in words)
    return "".join(words), tuple(parts)


class Tokenizer:
    def __init__(self, company: Company, lexicon: Lexicon) -> None:
        self._lexicon, self._speaker = lexicon, company.speaker
        self._dealer = {key for whole, parts in map(_keys, company.dealer) for key in (whole, *parts)}
        self._whole: dict[str, list[int]] = {}
        self._partial: dict[str, list[int]] = {}
        for character, names in company.names.items():
            for whole, parts in map(_keys, names):
                self._whole.setdefault(whole, []).append(character)
                for part in parts:
                    self._partial.setdefault(part, []).append(character)

    def tokens(self, text: str) -> Iterator[Token]:
        found = list(islice(_TOKEN.finditer(text), _MOST_TOKENS))
        while found:
            first, taken = found[0], 1
            if not first["word"]:
                yield Token(Kind[str(first.lastgroup).upper()], first[0])
            elif named := self._longest_name(found[:_NAME_WORDS]):
                seat, taken = named
                yield seat
            else:
                yield from self._other_word(first[0])
            del found[:taken]

    def _is(self, phrase: str, word: str) -> bool:
        return bool(self._lexicon[phrase].fullmatch(word.lower()))

    def _longest_name(self, words: list[re.Match[str]]) -> tuple[Token, int] | None:
        for count in range(len(words), 0, -1):
            last = words[count - 1]
            is_joined = last["word"] and all(word["word"] or word[0] in ".-·" for word in words[:count])
            if is_joined and (seat := self._seat(last.string[words[0].start() : last.end()])):
                return seat, count
        return None

    def _seat(self, written: str) -> Token | None:
        if len(written) > limits.NAME_CHARACTERS + _LONGEST_SUFFIX:
            return None
        is_common = self._is("<order.filler>|<order.step>|<order.after_order>", written)
        for name, suffix in self._without_suffix(written):
            whole, parts = _keys(name)
            if not whole or (is_common and suffix):
                break
            if fits := self._whole.get(whole):
                return Token(Kind.SEAT, name, tuple(dict.fromkeys(fits)), suffix)
            if self._is("<order.speaker>", name):
                return Token(Kind.SEAT, name, (self._speaker,), suffix)
            if whole in self._dealer:
                return Token(Kind.FILLER, written)
            if len(parts) == 1 and not is_common and (fits := self._partial.get(parts[0])):
                return Token(Kind.SEAT, name, tuple(dict.fromkeys(fits)), suffix)
        return None

    def _without_suffix(self, written: str) -> Iterator[tuple[str, str]]:
        yield written, ""
        for cut in range(len(written) - 1, max(0, len(written) - _LONGEST_SUFFIX - 1), -1):
            if " " not in written[cut - 1 :] and self._is("(<order.suffix>)*", written[cut:]):
                yield written[:cut], written[cut:]

    def _other_word(self, word: str) -> list[Token]:
        if cue := self._lexicon["<order.cue>"].match(word):
            return [Token(Kind.CUE, cue[0]), *self._run_together(word[cue.end() :])]
        for kind, phrase in (
            (Kind.STEP, "<order.step>"),
            (Kind.FILLER, "<order.filler>"),
            (Kind.STOP, "<order.after_order>"),
        ):
            if self._is(phrase, word):
                return [Token(kind, word)]
        if seats := self._run_together(word):
            return seats
        # A lone 이 or 은 may be the end of a name that we do not know.
        cuts = [cut for cut in self._without_suffix(word) if len(cut[0]) > 1 and cut[1] not in "이은가도나"]
        name, suffix = cuts[-1] if cuts else (word, "")
        is_talk = len(word) > limits.NAME_CHARACTERS or any(
            self._lexicon["<order.not_a_name>"].search(form) for form in (name, word)
        )
        return [Token(Kind.TALK, word) if is_talk else Token(Kind.UNKNOWN, name, suffix=suffix)]

    def _run_together(self, word: str) -> list[Token]:
        """The seats in 저도윤가온, or none if anything else is in the word."""
        seats: list[Token] = []
        while word and len(word) <= _LONGEST_RUN:
            seat = self._seat(word)
            if seat and seat.candidates:
                return [*seats, seat]
            cut = next((cut for cut in range(len(word) - 1, 0, -1) if self._is_bare_name(word[:cut])), 0)
            if not (cut and (seat := self._seat(word[:cut]))):
                break
            seats.append(seat)
            word = word[cut:]
        return []

    def _is_bare_name(self, text: str) -> bool:
        return text in ("저", "나") or text.lower() in self._whole
