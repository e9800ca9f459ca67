"""Cuts a host's message into names and the words that stand between names."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from rpbot.model import limits
from rpbot.model.readings import Company
from rpbot.reading.lexicon import Lexicon

_MOST_TOKENS = 160
_NAME_WORDS = 5
_LONGEST_SUFFIX = 8
_LONGEST_WORD = 5
_LONGEST_RUN = 48
_LONGEST_PIECE = 10
_MOST_PIECES = 600  # Tried in all the run-on words of a message.
_TOKEN = re.compile(
    r"(?P<step>(?<![\w@])[0-9]{1,2}(?:[.)]|(?:번째|번|등|빠)(?:[은는:](?!\w))?(?!\w))|-{0,3}>|=>|[→⇒➡➔➜▶▷►⟶⇨👉])"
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


_COMMON_WORDS = (
    (Kind.CUE, "<order.cue>(<order.ending>|)"),
    (Kind.STEP, "<order.step>"),
    (Kind.FILLER, "<order.filler>"),
    (Kind.COMMA, "<order.and_then>"),
    (Kind.STOP, "<order.after_order>"),
)


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    candidates: tuple[int, ...] = ()
    suffix: str = ""
    holds: tuple[int, ...] = ()  # Whose name is inside a word that is no seat: 세라한테.

    @property
    def people(self) -> tuple[int, ...]:
        return self.candidates or self.holds

    @property
    def is_talk(self) -> bool:
        return self.kind in (Kind.UNKNOWN, Kind.TALK)

    @property
    def is_name(self) -> bool:
        return self.kind in (Kind.SEAT, Kind.UNKNOWN)

    @property
    def is_topic(self) -> bool:
        return bool(self.candidates) and (
            self.suffix.endswith(("은", "는")) or self.text in ("전", "난", "지는")
        )

    @property
    def is_subject(self) -> bool:
        """A lone 이 does not show it, since 가온이 is also just 가온."""
        is_marked = self.suffix.endswith(("가", "께서", "을", "를", "이")) and self.suffix != "이"
        return self.is_topic or is_marked or self.text == "지가"


@lru_cache(maxsize=4 * limits.ROSTER_ROWS)
def _keys(name: str) -> tuple[str, tuple[str, ...]]:
    """The whole name, and its parts, without decoration. A handle's one part leaves out its server."""
    words = re.findall(r"@?\w+(?:@[\w.-]*\w)?", unicodedata.normalize("NFKC", name).lower().replace("'", ""))
    parts = (word.split("@")[1] if word[0] == "@" else word for word in words)
    return "".join(words), tuple(parts)


def first_words(text: str) -> str:
    """As much of the text as `Tokenizer` reads."""
    beyond = next(islice(_TOKEN.finditer(text), _MOST_TOKENS, None), None)
    return text[: beyond.start()] if beyond else text


def _ends_in_a_call(tokens: list[Token]) -> bool:
    return [token.kind for token in tokens[-2:]] == [Kind.SEAT, Kind.COMMA] and tokens[-1].text == ","


class Tokenizer:
    def __init__(self, company: Company, lexicon: Lexicon) -> None:
        self._lexicon, self._speaker = lexicon, company.speaker
        self._dealer = {key for whole, parts in map(_keys, company.dealer) for key in (whole, *parts)}
        self._pieces_left = _MOST_PIECES
        self._whole: dict[str, list[int]] = {}
        self._partial: dict[str, list[int]] = {}
        for character, names in company.names.items():
            for whole, parts in map(_keys, names):
                self._whole.setdefault(whole, []).append(character)
                for part in parts:
                    self._partial.setdefault(part, []).append(character)
        self._beginnings = {key[:2] for key in (*self._whole, *self._partial)}

    def tokens(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        found = list(islice(_TOKEN.finditer(text), _MOST_TOKENS))
        while found:
            first, taken = found[0], 1
            if not first["word"]:
                tokens.append(Token(Kind[str(first.lastgroup).upper()], first[0]))
            elif named := self._longest_name(found[:_NAME_WORDS]):
                seat, taken = named
                tokens.append(seat)
            elif _ends_in_a_call(tokens) and self._is("<order.you>", first[0]):  # 도윤, 넌 마지막
                tokens[-2:] = [replace(tokens[-2], suffix=tokens[-2].suffix + "은")]
            elif not self._is("<order.honorific>(<order.suffix>)*", first[0]):
                tokens += self._other_word(first[0])
            elif tokens and tokens[-1].is_name:
                tokens[-1] = replace(tokens[-1], suffix=tokens[-1].suffix + first[0])
            elif not (tokens and self._is_dealer(tokens[-1])):  # The 언니 of "나, 언니, 도윤" is someone.
                tokens.append(Token(Kind.UNKNOWN, first[0]))
            del found[:taken]
        return tokens

    def _is(self, phrase: str, word: str) -> bool:
        return bool(self._lexicon[phrase].fullmatch(word.lower()))

    def _is_dealer(self, token: Token) -> bool:
        return token.text == "딜러" or _keys(token.text)[0] in self._dealer

    def _longest_name(self, words: list[re.Match[str]]) -> tuple[Token, int] | None:
        for count in range(len(words), 0, -1):
            last = words[count - 1]
            is_joined = last["word"] and all(word["word"] or word[0] in ".-·" for word in words[:count])
            if is_joined and (seat := self.seat(last.string[words[0].start() : last.end()])):
                return seat, count
        return None

    def seat(self, written: str) -> Token | None:
        if len(written) > limits.NAME_CHARACTERS + _LONGEST_SUFFIX:
            return None
        if " " in written and not self._may_be_spaced(written):
            return None
        is_common = self._is("<order.filler>|<order.step>|<order.after_order>|<order.not_speaker>", written)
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

    def _may_be_spaced(self, written: str) -> bool:
        """A name of several words has no part-name to go by, so it must begin with a whole one."""
        whole = _keys(written)[0]
        return any(
            whole[:end] in self._whole or whole[:end] in self._dealer for end in range(1, len(whole) + 1)
        )

    def _without_suffix(self, written: str) -> Iterator[tuple[str, str]]:
        yield written, ""
        for cut in range(len(written) - 1, max(0, len(written) - _LONGEST_SUFFIX - 1), -1):
            if " " not in written[cut - 1 :] and self._is(
                "(<order.particle>)*(<order.ending>|)", written[cut:]
            ):
                yield written[:cut], written[cut:]

    def _other_word(self, word: str) -> list[Token]:
        if common := self._common_word(word):
            return [common]
        if pieces := self._run_together(word):
            return pieces
        if cue := self._lexicon["<order.cue>"].match(word):
            return [Token(Kind.CUE, cue[0]), Token(Kind.TALK, word[cue.end() :])]
        holds = self._held_in(word.lower())
        if holds and self._lexicon["<order.vocative>"].search(word):
            return [Token(Kind.TALK, word, holds=holds)]
        # A lone 이 or 은 may be the end of a name that we do not know.
        cuts = [cut for cut in self._without_suffix(word) if len(cut[0]) > 1 and cut[1] not in "이은가도나"]
        name, suffix = cuts[-1] if cuts else (word, "")
        is_talk = len(word) > limits.NAME_CHARACTERS or any(
            self._lexicon["<order.not_a_name>"].search(form) for form in (name, word)
        )
        token = Token(Kind.TALK, word) if is_talk else Token(Kind.UNKNOWN, name, suffix=suffix)
        return [replace(token, holds=holds)]

    def _held_in(self, word: str) -> tuple[int, ...]:
        """Whose name begins the word, or stands anywhere in it if it is long enough to be several."""
        if self._is("<order.speaker_inside>", word):
            return (self._speaker,)
        for start in self._name_starts(word[:_LONGEST_RUN] if len(word) > _LONGEST_WORD else word[:2]):
            for end in range(min(len(word), start + _LONGEST_PIECE), start + 1, -1):
                if fits := self._whole.get(word[start:end]) or self._partial.get(word[start:end]):
                    return tuple(dict.fromkeys(fits))
        return ()

    def _name_starts(self, word: str) -> Iterator[int]:
        return (start for start in range(len(word)) if word[start : start + 2] in self._beginnings)

    def _common_word(self, word: str) -> Token | None:
        for kind, phrase in _COMMON_WORDS:
            if self._is(phrase, word):
                return Token(kind, word)
        return None

    def _run_together(self, word: str) -> list[Token]:
        """The parts of 순서나도윤세라; none if one is unknown, or if other cuts give other people."""
        if len(word) > _LONGEST_RUN or self._pieces_left <= 0 or not self._may_hold_a_name(word):
            return []
        # For each place in the word, the first way found to reach it with each series of people.
        ways: dict[int, dict[tuple[tuple[int, ...], ...], list[Token]]] = {0: {(): []}}
        for start in range(len(word)):
            for end in range(start + 1, min(len(word), start + _LONGEST_PIECE) + 1) if start in ways else ():
                self._pieces_left -= len(ways[start])
                if self._pieces_left < 0:
                    return []
                if piece := self._piece(word[start:end], is_final=end == len(word)):
                    for people, tokens in ways[start].items():
                        more = (*people, piece.candidates) if piece.candidates else people
                        ways.setdefault(end, {}).setdefault(more, [*tokens, piece])
        cuts = [tokens for people, tokens in ways.get(len(word), {}).items() if people]
        return cuts[0] if len(cuts) == 1 else []

    def _may_hold_a_name(self, word: str) -> bool:
        starts = self._name_starts(word.lower())
        spans = ((start, start + size) for start in starts for size in range(2, _LONGEST_PIECE))
        return bool(self._lexicon["<order.speaker_run_on>"].search(word)) or any(
            word[start:end].lower() in self._whole for start, end in spans
        )

    def _piece(self, text: str, *, is_final: bool) -> Token | None:
        seat = self.seat(text)
        if seat and (is_final or self._is("(<order.joint>)*", seat.suffix)):
            is_whole = seat.text.lower() in self._whole or seat.text in ("저", "나")
            if is_whole or text in ("제가", "내가"):
                return seat
        return self._common_word(text) if len(text) > 1 or text in "순선후ㄱ" else None
