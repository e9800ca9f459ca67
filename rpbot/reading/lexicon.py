"""Turns the phrases of `rules/words/` into regular expressions. docs/reading.md gives the notation.

Every repeat and gap in the notation is bounded, so matching is linear in the length of the text.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rpbot.reading import hangul

# A name in a message is replaced by one of these, so that phrases need not know who is in the room.
DEALER, MPC, PLAYER = "\ue000", "\ue001", "\ue002"
BLANK = "\ue003"  # Covers an idiom that only looks like a move.

# `re` walks through a range one character at a time, and 가-힣 would stand in the phrases over a thousand
# times. So a syllable is written as any letter that is neither Latin nor a loose jamo.
_SYLLABLE = r"[^\W\x00-\x7fㄱ-ㅣ]"
_LETTER = r"[^\W\d_ㄱ-ㅣ]"
_LETTER_OR_DIGIT = r"[^\W_ㄱ-ㅣ]"
# Where spaces are left out, a word can still begin after a particle or an adverb.
_WORD_GLUE = "는은난전엔도럼냥고면서게로에을를만니까데요다딱테께쪽랑나든턴랜쟌걍단시테치젠님"
_SIGNS = {
    " ": " ?",
    "_": " ",
    "~": rf"(?:[^\n안못]|[안못](?!(?<!{_SYLLABLE}.) )){{0,16}}?",  # A gap never hides a negation.
    "^": f"(?:(?<!{_LETTER})|(?<=[{_WORD_GLUE}]))",
    "^^": r"(?<![^\n])",
    "^_": f"(?<!{_LETTER_OR_DIGIT})",
    "$": f"(?!{_LETTER_OR_DIGIT}|[{DEALER}-{BLANK}])",
    "$$": r"(?![^\n])",
    "$$$": r"\Z",
}
_BUILT_IN = {
    "dealer": DEALER,
    "mpc": MPC,
    "player": PLAYER,
    "syllable": _SYLLABLE,
    "digit": "[0-9]",
}
_OPENERS = {"(": "(?:", "(!": "(?!", "(=": "(?="}
_TOKEN = re.compile(
    r"<[a-z_.0-9*]+>|<[가-힣]|\([!=]?|\)\*?|\^[\^_]?|\${1,3}|[가-힣]{1,2}-|[ㄱ-ㅎ]{2,}|.",
    re.DOTALL,
)
_NEVER = "(?!)"
_NO_MATCH = re.compile(_NEVER)
_SHORT = 500  # In a longer text, looking for a first character costs more than it spares.


@dataclass(frozen=True, slots=True)
class _Piece:
    """Part of an expression, with the characters that it can begin with (`None` for any)."""

    source: str
    first: frozenset[str] | None = frozenset()
    may_be_empty: bool = False
    letters: int = 0  # The most that it spells out.
    after: str = ""  # A look at the syllable before, which `source` begins with.


def _either(pieces: Sequence[_Piece], opener: str = "(?:") -> _Piece:
    if len(pieces) == 1 and opener == "(?:":
        return pieces[0]
    pieces = sorted(pieces, key=lambda piece: -piece.letters)  # 내밀- before 내-.
    source = opener + ("|".join(_branches(pieces)) if pieces else _NEVER) + ")"
    if opener != "(?:":
        return _Piece(source, may_be_empty=True)
    letters = max((piece.letters for piece in pieces), default=0)
    return _Piece(source, _union(pieces), any(piece.may_be_empty for piece in pieces), letters)


def _branches(pieces: Sequence[_Piece]) -> Iterator[str]:
    """A look at a final consonant lists 399 syllables, so the branches that begin with one share it."""
    shared: set[str] = set()
    for piece in pieces:
        if not piece.after:
            yield piece.source
        elif piece.after not in shared:
            shared.add(piece.after)
            rests = (other.source[len(piece.after) :] for other in pieces if other.after == piece.after)
            yield f"{piece.after}(?:{'|'.join(rests)})"


def _after_final(final: str) -> _Piece:
    source = f"(?<=[{hangul.ending_in(final)}])"
    return _Piece(source, may_be_empty=True, after=source)


def _in_turn(pieces: Sequence[_Piece]) -> _Piece:
    solid = next((at for at, piece in enumerate(pieces) if not piece.may_be_empty), None)
    leading = pieces if solid is None else pieces[: solid + 1]
    letters = sum(piece.letters for piece in pieces)
    source = "".join(piece.source for piece in pieces)
    return _Piece(source, _union(leading), solid is None, letters, pieces[0].after if pieces else "")


def _union(pieces: Sequence[_Piece]) -> frozenset[str] | None:
    first: set[str] = set()
    for piece in pieces:
        if piece.first is None:
            return None
        first |= piece.first
    return frozenset(first)


@cache
def _literal(text: str) -> _Piece:
    return _Piece(re.escape(text), frozenset(text[:1]), letters=len(text))


@cache
def _verb(stem: str) -> _Piece:
    shapes = [_literal(shape) for shape in hangul.stem_shapes(stem)]
    if hangul.split(stem[-1])[2] == "ㄹ":  # 걸- is 거 in 거는 and 거시오, but not in 거예요.
        polite = stem[:-1] + hangul.with_final(stem[-1], "ㅂ")  # The 겁 of 겁니다, but not of 싱겁고.
        shapes = [replace(s, source=f"{polite}(?![고게다])") if s.source == polite else s for s in shapes]
        dropped = _literal(stem[:-1] + hangul.with_final(stem[-1], ""))
        shapes.append(replace(dropped, source=dropped.source + "(?=[는니오시세네노나느옵십마])"))
    return _either(shapes)


def _guarded(piece: _Piece) -> str:
    """One look at the next character spares trying every phrase at every position."""
    if piece.may_be_empty or not piece.first:
        return piece.source
    return f"(?=[{re.escape(''.join(sorted(piece.first)))}]){piece.source}"


def _is_balanced(phrase: str) -> bool:
    depth = 0
    for character in phrase:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return depth == 0


class Lexicon:
    """`lexicon["<grammar.self>(은|는)"]` is that phrase, compiled on first use."""

    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        self._words = words
        self._lists: dict[str, _Piece] = {}
        self._phrases: dict[str, _Piece] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, phrase: str) -> re.Pattern[str]:
        if phrase not in self._patterns:
            self._patterns[phrase] = re.compile(_guarded(self._parsed(phrase)))
        return self._patterns[phrase]

    def starting_in(self, phrase: str, text: str, start: int, end: int) -> re.Pattern[str]:
        """The phrase, for a match that begins in `text[start:end]`. It is not compiled until one could."""
        if pattern := self._patterns.get(phrase):
            return pattern
        if end - start > _SHORT:
            return self[phrase]
        piece = self._parsed(phrase)
        may_begin = piece.may_be_empty or piece.first is None or not piece.first.isdisjoint(text[start:end])
        return self[phrase] if may_begin else _NO_MATCH

    def keys_like(self, pattern: str) -> list[str]:
        """A `*` stands for one part of a key, so `*.names` finds every game's names."""
        if "*" not in pattern:
            return [pattern] if pattern in self._words else []
        return list(filter(re.compile(re.escape(pattern).replace(r"\*", "[^.]+") + "$").match, self._words))

    def _parsed(self, phrase: str) -> _Piece:
        if phrase not in self._phrases:
            self._phrases[phrase] = self._phrase(phrase)
        return self._phrases[phrase]

    def _list(self, key: str) -> _Piece:
        if key == "open":
            return _after_final("")
        if key in _BUILT_IN:
            source = _BUILT_IN[key]
            return _Piece(source, frozenset(source) if len(source) == 1 else None)
        if key not in self._lists:
            self._lists[key] = _Piece(_NEVER)  # A list that names itself matches nothing there.
            phrases = [
                phrase for like in self.keys_like(key) for phrase in self._words[like] if phrase.strip()
            ]
            self._lists[key] = _either([self._phrase(phrase.lower()) for phrase in phrases])
        return self._lists[key]

    def _phrase(self, phrase: str) -> _Piece:
        if not _is_balanced(phrase):
            return _literal(phrase)
        return self._group(iter(_TOKEN.findall(phrase)), "(?:")

    def _group(self, tokens: Iterator[str], opener: str) -> _Piece:
        branches: list[list[_Piece]] = [[]]
        token = ""
        for token in tokens:
            if token.startswith(")"):
                break
            if token == "|":
                branches.append([])
            elif token in _OPENERS:
                branches[-1].append(self._group(tokens, _OPENERS[token]))
            else:
                branches[-1].append(self._atom(token))
        group = _either([_in_turn(branch) for branch in branches], opener)
        return _Piece(f"(?:{group.source}){{0,4}}", group.first, True) if token == ")*" else group

    def _atom(self, token: str) -> _Piece:
        if token in _SIGNS:
            first = None if token == "~" else frozenset(" " if token in " _" else "")
            return _Piece(_SIGNS[token], first, may_be_empty=token != "_")
        if token in "ㄴㄹㅁㅂㅆ":
            return _after_final(token)
        if len(token) == 2 and token.startswith("<"):
            return _Piece(f"(?<={token[1]})", may_be_empty=True)
        if len(token) > 1 and token.startswith("<"):
            return self._list(token[1:-1])
        if len(token) > 1 and token.endswith("-"):
            return _verb(token[:-1])
        return _literal(token)
