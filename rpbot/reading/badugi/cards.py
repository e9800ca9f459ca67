"""The ways of pointing at cards in one's hand."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from operator import ge, gt, le, lt

from rpbot.games.badugi.actions import Discard
from rpbot.model.cards import RANKS, SUITS, Card
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading import numerals
from rpbot.reading.passage import Passage

HAND = (1, 2, 3, 4)

_COUNT = r"(?:하나|한|둘|두|셋|세|석|넷|네|넉|다섯|여섯|[0-9]{1,2})"
_COUNTED = re.compile(
    rf" ?(?:[은는을를이가만의] )?(?:카드[는를]? ?|것 |거 |패 )?(?:중에?서? )?(?:딱 )?"
    rf"(?:(?P<count>{_COUNT}) ?(?:장|개|놈|녀석|분)|(?P<alone>하나|둘|셋|넷)(?![째게께래까]))"
    r"(?! ?중)(?: ?(?:다|모두|전부)(?![가-힣]))?"
)
_BARE_PLACES = re.compile(r"[1-4](?:[ .\n,]{0,2}[1-4]){0,3}+(?![ .\n,]*[0-9])")
_NTH = r"첫|한|두|둘|세|셋|네|넷|다섯|여섯|일곱|[0-9]{1,2}"
_JOIN = r"[ ,\n·/&+.]{1,2}|(?:이랑|랑|하고|[과와]) ?"
_PLACES = re.compile(
    rf"(?<![0-9])(?P<first>[1-4]) ?번? ?(?:[~-]|부터|에서) ?(?P<last>[1-4]) ?번(?:째|까지)?"
    rf"|(?P<from>{_NTH}) ?(?:번 ?)?째 ?(?:부터|에서) ?(?P<to>{_NTH}) ?(?:번 ?)?째 ?까지"
    rf"|(?<![0-9])(?P<list>(?:[0-9](?:{_JOIN})?){{1,4}}) ?번(?: ?째)?"
    rf"|(?<![열물른0-9])(?P<nths>(?:(?:첫|두|세)[ ,\n]{{1,2}}){{0,2}}(?:{_NTH}))"
    r" ?(?:번 ?[째쨰재]|[째쨋])"
    rf"|(?<![가-힣])(?P<sino>[일삼사]) ?번|(?P<only>첫) ?(?=장|카드|패|놈)"
)


@dataclass(frozen=True, slots=True)
class Pointer:
    """Words that point at `positions`, or cannot be followed for the reason in `doubt`."""

    start: int
    end: int
    positions: tuple[int, ...] = ()
    doubt: Doubt | None = None
    among: tuple[int, ...] = ()  # For a doubt: the cards that fit.
    is_bound: bool = False  # It narrows whatever stands beside it.


def find_pointers(passage: Passage, hand: tuple[Card, ...]) -> list[Pointer]:
    pointers = _bare_places(passage, hand)
    for pointer in (
        *_from_an_end(passage),
        *_by_place(passage),
        *_by_bound(passage, hand),
        *_by_kind(passage, hand),
        *_by_face(passage, hand),
    ):
        if not any(pointer.start < other.end and other.start < pointer.end for other in pointers):
            pointers.append(pointer)
    return _narrowed(passage, sorted(pointers, key=lambda pointer: pointer.start))


def _bare_places(passage: Passage, hand: tuple[Card, ...]) -> list[Pointer]:
    """Bare figures such as "1, 3" are positions, unless the hand holds those ranks in other places."""
    found = _BARE_PLACES.match(passage.text)
    if not found or not passage.follows("<badugi.draw.after_bare_places>", found.end()):
        return []
    digits = re.findall("[1-4]", found[0])
    places = tuple(sorted(set(map(int, digits))))
    ranked = tuple(place for place, card in enumerate(hand, 1) if card[0] in digits)
    if ranked == places or not set(digits) <= {card[0] for card in hand}:
        return [Pointer(0, found.end(), places)]
    either = Doubt(Unclear.WHICH, (Discard(places), Discard(ranked)))
    return [Pointer(0, found.end(), doubt=either)] if passage.follows("$$", found.end()) else []


def _count_after(passage: Passage, position: int) -> tuple[int | None, int]:
    found = _COUNTED.match(passage.text, position)
    return (numerals.parse(found["count"] or found["alone"]), found.end()) if found else (None, position)


def _number(word: str) -> int:
    return 1 if word == "첫" else numerals.parse(word) or 0


def _at(start: int, end: int, positions: list[int]) -> Pointer:
    if not set(positions) <= set(HAND):
        return Pointer(start, end, doubt=Doubt(Unclear.NOT_HELD))
    return Pointer(start, end, tuple(sorted(set(positions))))


def _by_place(passage: Passage) -> Iterator[Pointer]:
    for found in passage.find(_PLACES):
        if passage.follows(" <badugi.cards.not_a_place>", found.end()) or _is_numbered(
            passage, found.start()
        ):
            continue
        start = found.start()
        if first := found["first"] or found["from"]:
            positions = list(range(_number(first), _number(found["last"] or found["to"]) + 1)) or [0]
        elif found["list"]:
            digits = list(re.finditer("[0-9]", found["list"]))
            if len(digits) > 1 and passage.precedes("<badugi.cards.suits.*> ", start):  # The 4 of "♥4 3번".
                digits = digits[1:]
            start, positions = start + digits[0].start(), [int(digit[0]) for digit in digits]
        else:
            positions = [_number(word) for word in re.findall(r"\w+", found["nths"] or found["sino"] or "첫")]
        if side := passage.precedes("<badugi.cards.right>(에서|부터|서|으로|)(부터|) ", start):
            start, positions = side.start(), [len(HAND) + 1 - position for position in positions]
        elif side := passage.precedes("<badugi.cards.left>(에서|부터|서|)(부터|) ", start):
            start = side.start()
        count, end = _count_after(passage, found.end())
        yield _at(start, end if count == 1 else found.end(), positions)


def _from_an_end(passage: Passage) -> Iterator[Pointer]:
    for pair, places in (("both_ends", HAND[::3]), ("odd", HAND[::2]), ("even", HAND[1::2])):
        for found in passage.find(f"<badugi.cards.{pair}>"):
            yield _choose(passage, *found.span(), places, plural=True)
    for side, order in (("left", HAND), ("right", HAND[::-1]), ("middle", HAND[1:3])):
        for found in passage.find(
            f"<badugi.cards.{side}>(에 (있는|계신|붙은|놓인)|에서부터|에서|부터|의|에|)"
        ):
            count, end = _count_after(passage, found.end())
            if _PLACES.match(passage.text, found.end() + passage.text.startswith(" ", found.end())):
                continue
            if count is None and not passage.follows(
                "(!~(몇|여러) 장)<badugi.cards.after_side>", found.end()
            ):
                continue
            if side == "middle" and count != len(order):
                yield Pointer(found.start(), end, doubt=Doubt(Unclear.CARDS), among=order)
            else:
                yield _at(found.start(), end, list(order[: count or 1]) if (count or 1) <= len(HAND) else [0])


def _by_bound(passage: Passage, hand: tuple[Card, ...]) -> Iterator[Pointer]:
    """As in "7보다 큰 카드" and "10 이상"."""
    for bound, passes in (("above", gt), ("below", lt), ("at_least", ge), ("at_most", le)):
        for found in passage.find(f"<badugi.cards.{bound}>"):
            for height, sign in enumerate(RANKS):
                rank = passage.precedes(f"<badugi.cards.ranks.{sign.lower()}>", found.start())
                if rank and not passage.precedes("<digit>", rank.start()):
                    fitting = (at for at, card in enumerate(hand, 1) if passes(RANKS.index(card[0]), height))
                    pointer = _choose(passage, rank.start(), found.end(), tuple(fitting), plural=True)
                    if passage.precedes("<badugi.cards.suits.*> ", rank.start()):  # Of that suit, or of any?
                        pointer = Pointer(pointer.start, pointer.end, doubt=Doubt(Unclear.CARDS))
                    yield replace(pointer, is_bound=True)


def _by_kind(passage: Passage, hand: tuple[Card, ...]) -> Iterator[Pointer]:
    kinds: dict[str, Callable[[Card], bool]] = {
        "court": lambda card: card[0] in "JQK",
        "red": lambda card: card[1] in "HD",
        "black": lambda card: card[1] in "SC",
    }
    for kind, fits in kinds.items():
        for found in passage.find(f"<badugi.cards.{kind}>"):
            fitting = tuple(place for place, card in enumerate(hand, 1) if fits(card))
            yield _choose(passage, *found.span(), fitting, plural=True)
    by_rank = sorted(range(1, len(hand) + 1), key=lambda place: RANKS.index(hand[place - 1][0]))
    for kind, order in (("highest", by_rank[::-1]), ("lowest", by_rank)):
        for found in passage.find(f"<badugi.cards.{kind}>"):
            count, end = _count_after(passage, found.end())
            ranks = {hand[place - 1][0] for place in order[: count or 1]}
            fitting = tuple(sorted(place for place in order if hand[place - 1][0] in ranks))
            if len(fitting) == (count or 1):
                yield Pointer(found.start(), end, fitting)
            else:
                yield Pointer(found.start(), end, doubt=Doubt(Unclear.CARDS), among=fitting)


def _by_face(passage: Passage, hand: tuple[Card, ...]) -> Iterator[Pointer]:
    parts = sorted(
        (*found.span(), index, sign)
        for index, (group, signs) in enumerate((("ranks", RANKS), ("suits", SUITS)))
        for sign in signs
        for found in passage.find(f"<badugi.cards.{group}.{sign.lower()}>")
        if index or _is_a_rank(passage, found)
    )
    while parts:
        start, end, index, sign = parts.pop(0)
        wanted = {index: sign}
        if parts and parts[0][2] != index and passage.is_only("(의|) ", end, parts[0][0]):
            _, end, other, wanted[other] = parts.pop(0)
        elif passage.follows("<badugi.cards.needs_rank>", start):
            continue
        fitting = tuple(
            place
            for place, card in enumerate(hand, 1)
            if all(card[at] == sign for at, sign in wanted.items())
        )
        yield _choose(passage, start, end, fitting, plural=False)


def _is_a_rank(passage: Passage, found: re.Match[str]) -> bool:
    """Not a piece of a longer number or of an English word, and not a count or a position."""
    beside = (
        passage.text[max(0, found.start() - 1) : found.start()] + passage.text[found.end() : found.end() + 1]
    )
    is_a_piece = found[0].isascii() and re.search("[0-9]" if found[0].isdigit() else "[a-z]", beside)
    is_a_count = passage.follows("<badugi.cards.not_a_rank>", found.end())
    is_a_name = passage.follows("<badugi.cards.ranks.j>|<badugi.cards.ranks.q>|킹", found.start())
    return not is_a_piece and bool(not is_a_count or is_a_name or _is_numbered(passage, found.start()))


def _is_numbered(passage: Passage, start: int) -> bool:
    """In "하트 7번" the number is past every position, and so is the rank."""
    return bool(
        passage.follows("(5|6|7|8|9|10) 번(!째)", start)
        and passage.precedes("<badugi.cards.suits.*> ", start)
    )


def _choose(passage: Passage, start: int, end: int, fitting: tuple[int, ...], *, plural: bool) -> Pointer:
    """Several cards that fit are all meant only if the writer says so."""
    count, counted_end = _count_after(passage, end)
    if fitting and (count or 0) > len(fitting) and passage.precedes("<badugi.cards.listed>", start):
        count, counted_end = None, end  # The 셋 of "잭 퀸 킹 셋 다" counts them all.
    if not fitting or (count or 0) > len(fitting):
        return Pointer(start, counted_end, doubt=Doubt(Unclear.NOT_HELD))
    every = passage.follows("<badugi.cards.every>", end)
    if len(fitting) == 1 or count == len(fitting) or (count is None and (plural or every)):
        return Pointer(start, every.end() if every and count is None else counted_end, fitting)
    return Pointer(start, counted_end, doubt=Doubt(Unclear.CARDS), among=fitting)


def _narrowed(passage: Passage, pointers: list[Pointer]) -> list[Pointer]:
    """Both "세 번째 하트" and "하트 중에 높은 것" point at one card twice."""
    merged: list[Pointer] = []
    for pointer in pointers:
        last = merged[-1] if merged else None
        if last and passage.is_only("<badugi.cards.apposition>", last.end, pointer.start):
            both = set(last.positions or last.among) & set(pointer.positions or pointer.among)
            if len(both) == 1 or last.is_bound or pointer.is_bound:
                doubt = None if both else Doubt(Unclear.CARDS)
                merged[-1] = Pointer(last.start, pointer.end, tuple(sorted(both)), doubt)
                continue
        merged.append(pointer)
    return merged
