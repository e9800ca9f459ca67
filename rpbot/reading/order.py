"""The order of play that a host gives."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from rpbot.model.readings import Company, Mention
from rpbot.reading import spelling
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.segments import Voice, segments

_MOST_WORDS = 300
_NAME_WORDS = 5
_TOKEN = re.compile(
    r"(?P<number>(?<![\w@])[0-9]{1,2}(?:[.)]|번째|번)(?:은|는|:)?)"
    r"|(?P<word>@\w+(?:@[\w.-]*\w)?|[^\W_](?:\w|['’](?=\w))*)"
    r"|(?P<arrow>-*>+|=>|[→⇒➡➔➜▶▷►⟶⇨👉])"
    r"|(?P<comma>[,/·ㆍ&+\n~-])|(?P<stop>[.!]+)|(?P<question>\?)"
)


class _Kind(Enum):
    SEAT = auto()
    UNKNOWN = auto()  # A word that could be a name.
    CUE = auto()  # 순서는
    STEP = auto()  # An arrow, a number, 그다음.
    COMMA = auto()
    FILLER = auto()
    STOP = auto()


@dataclass(frozen=True, slots=True)
class _Token:
    kind: _Kind
    text: str
    candidates: tuple[int, ...] = ()
    suffix: str = ""


@dataclass(frozen=True, slots=True)
class Order:
    seats: tuple[Mention, ...] = ()
    is_clear: bool = False  # It can only be an order of play, even with no game named.


def read_order(text: str, company: Company, lexicon: Lexicon) -> Order:
    spoken = "\n".join(
        part for voice, part in segments(_plain(text), lexicon) if voice in (Voice.SPEECH, Voice.TAG)
    )
    tokens = list(_Tokenizer(spoken, company, lexicon).tokens())
    orders = [order for run in _runs(tokens) if (order := _order(run, company.speaker, lexicon)).seats]
    return max(reversed(orders), key=lambda order: (order.is_clear, len(order.seats) > 1), default=Order())


def _plain(text: str) -> str:
    """Folded, but in the writer's own letter case, and with `1)` safe from being taken for 지문."""
    return re.sub(r"\(?([0-9]{1,2})\)", r" \1. ", spelling.unify(text))


@lru_cache(maxsize=2**17)
def _keys(name: str) -> tuple[str, tuple[str, ...]]:
    """The whole name, and its words, without emoji or decoration."""
    words = re.findall(r"@?\w+(?:@[\w.-]*\w)?", unicodedata.normalize("NFKC", name).lower().replace("'", ""))
    return "".join(words), tuple(word.lstrip("@") for word in words)


class _Tokenizer:
    def __init__(self, text: str, company: Company, lexicon: Lexicon) -> None:
        self._found = [found for found, _ in zip(_TOKEN.finditer(text), range(_MOST_WORDS), strict=False)]
        self._lexicon, self._speaker = lexicon, company.speaker
        self._dealer = {key for name in company.dealer for key in (_keys(name)[0], *_keys(name)[1])}
        self._whole: dict[str, dict[int, None]] = {}
        self._partial: dict[str, dict[int, None]] = {}
        for character, names in company.names.items():
            for name in names:
                whole, words = _keys(name)
                self._whole.setdefault(whole, {})[character] = None
                for word in words if words != (whole,) else ():
                    self._partial.setdefault(word, {})[character] = None

    def tokens(self) -> Iterator[_Token]:
        at = 0
        while at < len(self._found):
            found = self._found[at]
            if found["word"] and (named := self._name_at(at)):
                token, at = named
                yield token
                continue
            at += 1
            if found["word"]:
                yield from self._other_word(found[0])
            else:
                kinds = {"number": _Kind.STEP, "arrow": _Kind.STEP, "comma": _Kind.COMMA}
                yield _Token(kinds.get(found.lastgroup or "", _Kind.STOP), found[0])

    def _name_at(self, at: int) -> tuple[_Token, int] | None:
        words = self._found[at : at + _NAME_WORDS]
        while words:
            if words[-1]["word"] and all(word["word"] or word[0] in ".-·" for word in words):
                written = words[0].string[words[0].start() : words[-1].end()]
                if token := self._seat(written):
                    return token, at + len(words)
            words.pop()
        return None

    def _seat(self, written: str) -> _Token | None:
        for name, suffix in self._without_suffix(written):
            key = _keys(name)[0]
            if self._lexicon["<order.speaker>"].fullmatch(name + suffix) and key not in self._whole:
                return _Token(_Kind.SEAT, name + suffix, (self._speaker,))
            if key in self._dealer and key not in self._whole:
                return _Token(_Kind.FILLER, written)
            is_common = self._lexicon["<order.filler>|<order.step>|<order.other>"].fullmatch(written)
            fits = self._whole.get(key) or (None if is_common else self._partial.get(key))
            if key and fits and not (is_common and suffix):
                return _Token(_Kind.SEAT, name, tuple(fits), suffix)
        return None

    def _without_suffix(self, written: str) -> Iterator[tuple[str, str]]:
        yield written, ""
        for cut in range(len(written) - 1, max(0, len(written) - 9), -1):
            if " " not in written[cut - 1 :] and self._lexicon["(<order.suffix>)*"].fullmatch(written, cut):
                yield written[:cut], written[cut:]

    def _other_word(self, word: str) -> Iterator[_Token]:
        lower = word.lower()
        if cue := self._lexicon["<order.cue>"].match(lower):
            yield _Token(_Kind.CUE, cue[0])
            if rest := word[cue.end() :]:
                yield self._seat(rest) or _Token(_Kind.FILLER, rest)
            return
        for kind, phrase in (
            (_Kind.STEP, "<order.step>"),
            (_Kind.FILLER, "<order.filler>"),
            (_Kind.STOP, "<order.other>"),
        ):
            if self._lexicon[phrase].fullmatch(lower):
                yield _Token(kind, word)
                return
        if run_together := self._run_together(word):
            yield from run_together
            return
        name, suffix = next(
            (
                cut
                for cut in reversed(list(self._without_suffix(word)))
                if len(cut[0]) > 1 and cut[1] not in "이은가도나"
            ),
            (word, ""),
        )
        is_name = not self._lexicon["<order.not_a_name>$$"].search(name.lower())
        yield _Token(_Kind.UNKNOWN if is_name else _Kind.STOP, name, suffix=suffix)

    def _run_together(self, word: str) -> list[_Token]:
        """저도윤가온"""
        seats: list[_Token] = []
        while word and len(word) <= 30:
            cuts = ((cut, self._seat(word[:cut])) for cut in range(len(word), 0, -1))
            fits = [
                (cut, seat)
                for cut, seat in cuts
                if seat and seat.candidates and (cut == len(word) or not seat.suffix)
            ]
            fits = [
                (cut, seat)
                for cut, seat in fits
                if cut == len(word) or seat.candidates != (self._speaker,) or cut == 1
            ]
            if not fits:
                return []
            seats.append(fits[0][1])
            word = word[fits[0][0] :]
        return seats


def _runs(tokens: list[_Token]) -> Iterator[list[_Token]]:
    """Stretches with nothing in them but names and what joins names. A run keeps the stop that ends it."""
    run: list[_Token] = []
    for at, token in enumerate(tokens):
        following = next((later for later in tokens[at + 1 : at + 3] if later.kind is not _Kind.COMMA), None)
        goes_on = token.text == "." and following is not None and following.kind is _Kind.STEP
        if (
            token.kind is _Kind.CUE
            and not token.text.endswith(("로", "순"))
            and any(t.kind is _Kind.SEAT for t in tokens[at : at + 6])
        ):
            yield run
            run = []
        run.append(token)
        if token.kind is _Kind.STOP and not goes_on:
            yield run
            run = []
    yield run


def _order(run: list[_Token], speaker: int, lexicon: Lexicon) -> Order:
    kinds = {token.kind for token in run}
    is_cued = _Kind.CUE in kinds
    if not run or lexicon["<order.dismissed>"].search(run[-1].text if run[-1].kind is _Kind.STOP else ""):
        return Order()
    seats: list[_Token] = []
    first: list[_Token] = []
    last: list[_Token] = []
    for item in _items(run):
        named = _named(
            item, is_cued, ends_in_talk=item[-1].kind is _Kind.STOP and item[-1].text[0] not in ".!"
        )
        words = " ".join(token.text for token in item if token.kind in (_Kind.STEP, _Kind.FILLER))
        if len(named) == 2 and _is_placed_after(item, *named, lexicon):
            named.reverse()
        is_placed = len(named) == 1
        if is_placed and lexicon["<order.last>"].search(words):
            last += named
        elif is_placed and lexicon["<order.first>"].search(words):
            first += named
        else:
            seats += named
    ordered = [*first, *seats, *last]
    ordered = [
        seat
        for at, seat in enumerate(ordered)
        if not at or seat.text != ordered[at - 1].text or len(seat.candidates) > 1
    ]
    known = [seat for seat in ordered if seat.candidates]
    if not (known or (is_cued and len(ordered) > 1)) or (len(ordered) < 2 and not is_cued):
        return Order()
    has_speaker = any(seat.candidates == (speaker,) for seat in known)
    is_list = has_speaker and kinds <= {_Kind.SEAT, _Kind.COMMA} and len(known) > 1
    is_clear = is_cued or is_list or (_Kind.STEP in kinds and len(known) > 1)
    return Order(tuple(Mention(seat.text, seat.candidates) for seat in ordered), is_clear)


def _is_placed_after(item: list[_Token], first: _Token, second: _Token, lexicon: Lexicon) -> bool:
    """As in "저는 도윤 다음"."""
    is_topic = (first.text + first.suffix).endswith(("은", "는", "전", "난"))
    after = item[item.index(first) + 1 :]
    return (
        is_topic
        and len(after) > 1
        and after[0] is second
        and bool(lexicon["<order.after>"].match(after[1].text))
    )


def _items(run: list[_Token]) -> Iterator[list[_Token]]:
    item: list[_Token] = []
    for token in run:
        if token.kind is _Kind.COMMA or (token.kind is _Kind.STEP and not "가" <= token.text[0] <= "힣"):
            if item:
                yield item
            item = []
        else:
            item.append(token)
    if item:
        yield item


def _named(item: list[_Token], is_cued: bool, *, ends_in_talk: bool) -> list[_Token]:
    """The seats of one list item. Unknown words side by side are one name, unless they begin a sentence."""
    named: list[_Token] = []
    has_seat = any(token.kind is _Kind.SEAT for token in item)
    has_step = any(token.kind is _Kind.STEP for token in item)
    for at, token in enumerate(item):
        if token.kind is _Kind.SEAT:
            named.append(token)
        elif token.kind is _Kind.UNKNOWN and (is_cued or has_step or not (has_seat or ends_in_talk)):
            if at and item[at - 1].kind is _Kind.UNKNOWN and not named[-1].suffix:
                named[-1] = _Token(_Kind.UNKNOWN, f"{named[-1].text} {token.text}", suffix=token.suffix)
            else:
                named.append(token)
    return named
