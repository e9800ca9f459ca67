"""Finds the stretches of a host's message that list players, and seats them. A doubtful list seats nobody."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from rpbot.reading import numerals
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.names import Kind, Token

Item = list[Token]  # What stands between two commas or arrows.

_NAMES = (Kind.SEAT, Kind.UNKNOWN)
_OTHER_WORDS = (Kind.UNKNOWN, Kind.TALK)
_ORDINAL = re.compile("([0-9]+)|(..??)번?째")


@dataclass(frozen=True, slots=True)
class Lineup:
    tokens: list[Token]
    before: list[Token]  # The rest of its sentence.
    after: list[Token]

    @property
    def known(self) -> list[Token]:
        return [token for token in self.tokens if token.candidates]

    @property
    def is_headed(self) -> bool:
        return self.tokens[0].kind is Kind.CUE

    @property
    def is_cued(self) -> bool:
        return any(token.kind is Kind.CUE or "순" in token.suffix for token in self.tokens)

    @property
    def has_steps(self) -> bool:
        return any(
            (token.kind is Kind.STEP and token.text != "그리고") or re.search("부터|먼저|다음", token.suffix)
            for token in self.tokens
        )

    @property
    def runs_into_talk(self) -> bool:
        return any(token.kind in _OTHER_WORDS for token in self.after)

    @property
    def is_whole_sentence(self) -> bool:
        return not any(token.text[0].isalnum() for token in (*self.before, *self.after))


def sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for at, token in enumerate(tokens, start=1):
        is_stop = token.kind is Kind.STOP and not token.text[0].isalnum()
        if at == len(tokens) or is_stop or (token.text == "\n" and _is_a_line_of_talk(tokens[at:])):
            yield tokens[start:at]
            start = at


def _is_a_line_of_talk(rest: list[Token]) -> bool:
    line = list(takewhile(lambda token: token.text != "\n", rest))
    return any(token.kind is Kind.TALK for token in line) and not any(token.candidates for token in line)


def lineups(sentence: list[Token]) -> Iterator[Lineup]:
    """Each stretch of names and what joins them."""
    start, spans = 0, []
    for at, token in enumerate(sentence):
        if token.kind in (Kind.STOP, Kind.TALK):
            spans.append((start, at))
            start = at + 1
        elif token.kind is Kind.CUE:
            is_named = any(earlier.candidates for earlier in sentence[start:at])
            heads = not is_named or token.text.endswith(("는", "은")) or _names_follow(sentence[at:])
            spans.append((start, at if heads else at + 1))
            start = spans[-1][1]
    for first, end in (*spans, (start, len(sentence))):
        if any(token.candidates for token in sentence[first:end]):
            yield Lineup(sentence[first:end], sentence[:first], sentence[end:])


def _names_follow(from_cue: list[Token]) -> bool:
    return not from_cue[0].text.endswith(("로", "순")) and any(token.candidates for token in from_cue[1:3])


def is_dismissed(lineup: Lineup, lexicon: Lexicon) -> bool:
    """Whether the list is asked about, turned down, or of another time."""
    lead = [*lineup.before, *takewhile(lambda token: not token.candidates, lineup.tokens)]
    rest = [lineup.tokens[-1], *takewhile(lambda token: token.kind is not Kind.COMMA, lineup.after)]
    ending = written(rest)
    is_asked = "?" in ending and not lexicon["<order.politely>"].search(ending)
    return is_asked or bool(
        lexicon["<order.dismissed>"].search(ending) or lexicon["<order.other_time>"].search(written(lead))
    )


def written(tokens: list[Token]) -> str:
    """The words without the names, which could look like anything."""
    return " ".join(token.suffix if token.candidates else token.text + token.suffix for token in tokens)


def items_of(lineup: Lineup, lexicon: Lexicon) -> list[Item] | None:
    """`None` unless the stretch is names and places from end to end."""
    items = [_with_whole_names(item) for item in _split(lineup.tokens)]
    last = lineup.tokens[-1]
    if lineup.runs_into_talk and last.kind is not Kind.CUE:
        has_ended = last.kind is Kind.COMMA or lineup.after[0].kind is Kind.STOP
        if not (lineup.is_cued and has_ended):
            return None
    is_open = not lineup.after and lexicon["<order.goes_on>"].search(written([last]))
    first, final = lineup.known[0], lineup.known[-1]
    is_company = final is last and final.suffix.endswith("랑") and not first.suffix  # 나 도윤이랑 갈게
    if is_open or is_company or not _counts_up(lineup):
        return None
    for at, item in enumerate(items):
        is_inside = 0 < at < len(items) - 1
        for token in item:
            if token.kind is Kind.UNKNOWN and not _is_a_name(token, item, lineup, is_inside, lexicon):
                return None
        if any(map(is_topic, item)) and not any(token.kind is Kind.STEP for token in item) and at > 0:
            return None  # 저, 도윤, 세라는 다음 판부터
    return items


def _split(tokens: list[Token]) -> Iterator[Item]:
    item: Item = []
    for token in (*tokens, Token(Kind.COMMA, ",")):
        if token.kind is not Kind.COMMA and not _is_sign(token):
            item.append(token)
        elif item:
            yield item
            item = []


def _is_sign(token: Token) -> bool:
    return token.kind is Kind.STEP and not token.text[0].isalpha()


def is_topic(token: Token) -> bool:
    return bool(token.candidates) and (token.suffix.endswith(("은", "는")) or token.text in ("전", "난"))


def _with_whole_names(item: Item) -> Item:
    """Unknown words side by side are one name."""
    joined: Item = []
    for token in item:
        if joined and token.kind is joined[-1].kind is Kind.UNKNOWN and not joined[-1].suffix:
            token = replace(token, text=f"{joined.pop().text} {token.text}")
        joined.append(token)
    return joined


def _is_a_name(word: Token, item: Item, lineup: Lineup, is_inside: bool, lexicon: Lexicon) -> bool:
    """An unknown word is taken for a stranger only where nothing but a name could stand."""
    at = item.index(word)
    title = word.suffix or written(item[at + 1 : at + 2])
    if word.text.startswith("@") or (word.text.count(" ") < 2 and lexicon["<order.title>"].match(title)):
        return True
    if " " in word.text:
        return False
    names = [token for token in item if token.kind in _NAMES]
    if len(names) == 1:
        return lineup.is_cued or is_inside or (lineup.has_steps and len(lineup.known) > 1)
    is_joined = at > 0 and item[at - 1].suffix.endswith(("랑", "하고", "와", "과"))
    is_between = word in names[1:-1] and not lineup.has_steps
    return (is_joined or is_between) and (lineup.is_cued or len(lineup.known) > 1)


def _counts_up(lineup: Lineup) -> bool:
    """Numbers before or after the names must be 1, 2, 3… as written."""
    signs = [token for token in lineup.tokens if _is_sign(token) and token.text[0].isdigit()]
    if signs and signs[0] is lineup.tokens[0] and signs[0].text != "1." and signs[0].text.endswith("."):
        del signs[0]  # It ends "미니멈 2."
    names = sum(token.kind in _NAMES for token in lineup.tokens)
    return not signs or [_place(sign) for sign in signs] == list(range(1, names + 1))


def _place(step: Token) -> int | None:
    found = _ORDINAL.match(step.text)
    return numerals.parse(found[1] or found[2]) if found else None


def seated(items: list[Item], lexicon: Lexicon) -> list[Token] | None:
    """The names in their order of play, or `None` if the words of place leave it open."""
    first: list[Token] = []
    middle: list[Token] = []
    last: list[Token] = []
    places: dict[int, Token] = {}
    was_placed = True
    for item in items:
        named = [token for token in item if token.kind in _NAMES]
        shape = "".join(_letter(token, lexicon) for token in item)
        if "?" in shape:
            return None
        if re.fullmatch("n?F+n?", shape) and len(named) == 1:
            if not was_placed and not first and len(items) > len(middle) + 1:
                first, middle = middle, []  # 도윤, 세라 먼저, 저는 마지막
            elif first or not was_placed:
                return None
            first += named
        elif re.fullmatch("A?(nA?L+|L+n)", shape):
            if last:
                return None
            last += named
        elif shape == "nnA" and is_topic(named[0]):  # 저는 도윤 다음
            if not _may_follow(named[1], first + middle):
                return None
            middle += named[:1] if first + middle else named[::-1]
        elif shape == "nAn" and named[0].candidates in [
            seat.candidates for seat in first + middle
        ]:  # 도윤 다음 가온, 가온 다음 저
            if not _may_follow(named[0], first + middle):
                return None
            middle += named[1:]
        elif _reads_left_to_right(shape, named, is_first=not (first or middle)):
            middle += named
        else:
            return None
        if len(named) == 1:
            places |= {n: named[0] for token in item if token.kind is Kind.STEP and (n := _place(token))}
        was_placed = shape.strip("n") != "" or not named
    seats = [*first, *middle, *last]
    return seats if all(seats[place - 1 : place] == [name] for place, name in places.items()) else None


def _letter(token: Token, lexicon: Lexicon) -> str:
    """A name, or a word of place: First, Last, After, or one that makes a puzzle of the order."""
    if token.kind in _NAMES:
        return "nF" if "먼저" in token.suffix or "부터" in token.suffix else "n"
    if token.kind is Kind.STEP:
        for letter, words in (("F", "first"), ("L", "last"), ("A", "after"), ("?", "puzzling")):
            if lexicon[f"<order.{words}>"].fullmatch(token.text):
                return letter
        return "A" if _place(token) else ""
    return ""


def _may_follow(name: Token, seats: list[Token]) -> bool:
    return not seats or seats[-1].candidates == name.candidates


def _reads_left_to_right(shape: str, named: list[Token], *, is_first: bool) -> bool:
    """As "저 먼저 도윤 다음 마지막 세라" does, and "저는 마지막 도윤 먼저" does not."""
    opening = "(F+n|nF+)?" if is_first else ""
    ending = "(nL+|L+n)?" if len(named) < 2 or not is_topic(named[-2]) else "(nL+)?"
    return bool(re.fullmatch(f"{opening}[nA]*{ending}", shape)) and not shape.startswith("nL")
