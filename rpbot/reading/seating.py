"""Seats the names of a list by their words of place. Words that allow two orders give none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rpbot.reading import numerals
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.names import Kind, Token

Item = list[Token]  # What stands between two commas or arrows.

_FIRST, _LAST, _MIDDLE, _NEXT = 1, -1, -2, -3  # Any other place is its number.
_NAMED_PLACES = {"first": _FIRST, "last": _LAST, "middle": _MIDDLE, "after": _NEXT}
_ORDINAL = re.compile("([0-9]+)|(..??)번?째")


class _Unclear(Exception):
    """The words leave the order open."""


@dataclass(eq=False, slots=True)
class _Seat:
    name: Token
    places: set[int] = field(default_factory=set)
    behind: "_Seat | None" = None  # The 도윤 of "저는 도윤 다음".
    is_headed: bool = False  # Its place came first: "마지막은 세라".

    @property
    def is_placed(self) -> bool:
        return bool(self.places or self.behind)


def seated(items: list[Item], lexicon: Lexicon) -> list[Token] | None:
    """The names in their order of play, or `None` if the words of place leave it open."""
    seating = _Seating(lexicon)
    try:
        for phrase in _phrases(items, lexicon):
            seating.hear(phrase)
        return [seat.name for seat in seating.order()]
    except _Unclear:
        return None


def _phrases(items: list[Item], lexicon: Lexicon) -> Iterator[Item]:
    """The names and places of each item, cut again at 그리고 and after a place that ends a clause: 먼저고."""
    for item in items:
        phrase: Item = []
        for token in item:
            if lexicon["<order.and>"].fullmatch(token.text):
                yield phrase
                phrase = []
            is_place = token.kind is Kind.STEP and _place(token, lexicon) is not None
            if token.is_name or is_place:
                phrase.append(token)
            if is_place and lexicon["<order.ends_clause>"].search(token.text):
                yield phrase
                phrase = []
        yield phrase


def _place(step: Token, lexicon: Lexicon) -> int | None:
    for words, place in _NAMED_PLACES.items():
        if lexicon[f"<order.{words}>"].fullmatch(step.text):
            return place
    if lexicon["<order.puzzling>"].fullmatch(step.text):
        raise _Unclear
    found = _ORDINAL.match(step.text)
    return numerals.parse(found[1] or found[2]) if found else None


class _Seating:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._seats: list[_Seat] = []  # As written.
        self._waiting: set[int] = set()  # Places whose name is still to come.
        self._ahead: _Seat | None = None  # Whom that name follows.
        self._is_guess = False  # A place could belong to either neighbour, so only the written order will do.

    def hear(self, phrase: Item) -> None:
        said: list[_Seat] = []
        has_object = any(token.is_name and token.suffix.endswith(("을", "를")) for token in phrase)
        is_relative = sum(token.is_name for token in phrase) > 1 or any(
            not token.is_name and _place(token, self._lexicon) == _NEXT for token in phrase
        )
        if has_object and is_relative:  # 내가 도윤을 뒤따르겠소
            raise _Unclear
        is_paired = len(phrase) % 2 == 0 and all(
            t.is_name == (at % 2 == 0) for at, t in enumerate(phrase)
        )  # 저 1번 도윤 2번
        for at, token in enumerate(phrase):
            if token.is_name:
                said.append(self._add(token))
            elif (place := _place(token, self._lexicon)) is not None:
                is_last = not any(later.is_name for later in phrase[at:])
                is_beside = at > 0 and phrase[at - 1].is_name
                if place == _NEXT and is_beside and self._takes_as_landmark(said, token, is_last=is_last):
                    continue
                if said and (is_last or is_paired or self._looks_back(said, token, place)):
                    said[-1].places.add(place)
                else:
                    self._waiting.add(place)
        if self._waiting and not said:  # "1번 - 도윤", or "나 - 마지막".
            self._is_guess = True
            if _LAST in self._waiting and len(self._seats) == 1:
                raise _Unclear

    def _add(self, name: Token) -> _Seat:
        seat = _Seat(name, self._waiting, self._ahead, is_headed=bool(self._waiting))
        if "부터" in name.suffix:
            seat.places.add(_FIRST)
        self._seats.append(seat)
        self._waiting, self._ahead = set(), None
        return seat

    def _takes_as_landmark(self, said: list[_Seat], after: Token, *, is_last: bool) -> bool:
        """Whether 다음 seats someone else behind the name before it: "저는 도윤 다음", "도윤 다음은 저"."""
        landmark = said[-1]
        if landmark.name.is_subject or landmark.is_placed or after.text.startswith(("그", "이어", "받")):
            return False
        known = [seat for seat in self._seats[:-1] if seat.name.candidates == landmark.name.candidates]
        follower = said[-2] if len(said) > 1 and not said[-2].is_placed else None
        if known:
            self._seats.pop()
            landmark = known[0]
        if follower and (follower.name.is_subject or (known and is_last)):
            said.pop()
            follower.behind = landmark
        elif not is_last:
            self._ahead = landmark
        elif known or follower:
            raise _Unclear
        else:
            return False
        return True

    def _looks_back(self, said: list[_Seat], word: Token, place: int) -> bool:
        """Whether a place between two names is that of the first."""
        before = said[-1]
        if before.is_placed or word.text.endswith(("은", "는", "이", "가")):
            return False
        if before.name.is_subject or (len(said) == 1 and place != _NEXT):
            self._is_guess |= place == _LAST and not before.name.is_subject  # 가온 마지막 나
            return True
        self._is_guess |= place != _NEXT
        return False

    def order(self) -> list[_Seat]:
        seats = self._seats
        if self._waiting:
            raise _Unclear
        if not any(seat.is_placed for seat in seats):
            return seats
        self._settle_loose_names()
        fixed = {self._index(place): seat for seat in seats for place in seat.places - {_NEXT}}
        free = [seat for seat in seats if seat not in fixed.values()]
        for seat in [seat for seat in free if seat.behind in free]:
            free.remove(seat)
            free.insert(next(at for at, other in enumerate(free, 1) if other is seat.behind), seat)
        names = {seat.name.candidates or seat.name.text for seat in seats}
        if len(names) != len(seats) or len(fixed) + len(free) != len(seats):
            raise _Unclear
        order = [fixed.get(at) or free.pop(0) for at in range(len(seats))]
        if (self._is_guess and order != seats) or not all(self._fits(seat, order) for seat in seats):
            raise _Unclear
        return order

    def _settle_loose_names(self) -> None:
        """A name without a place may share its neighbour's, or be only the one spoken to."""
        seats = self._seats
        for at, seat in enumerate(seats):
            is_after_loose = at > 0 and not seats[at - 1].is_placed
            if _FIRST in seat.places and is_after_loose:  # 도윤, 세라 먼저, 저는 마지막
                is_of_group = not (seat.is_headed or seat.name.is_subject or "부터" in seat.name.suffix)
                is_of_group &= not self._lexicon["<order.speaker>"].fullmatch(seat.name.text)  # 세라, 나 먼저
                others = [other.places for other in seats if other is not seat and other.is_placed]
                if not is_of_group or others != [{_LAST}]:
                    raise _Unclear
                seat.places.remove(_FIRST)
            if _LAST in seat.places and seat.is_headed and not all(later.is_placed for later in seats[at:]):
                raise _Unclear  # 마지막은 도윤, 세라
        if len(seats) == 2 and not seats[0].is_placed and _LAST in seats[1].places and not seats[1].is_headed:
            raise _Unclear  # 도윤, 난 마지막

    def _index(self, place: int) -> int:
        count = len(self._seats)
        if place == _LAST:
            return count - 1
        if place == _MIDDLE and count == 3:
            return 1
        if not 0 < place <= count:
            raise _Unclear
        return place - 1

    def _fits(self, seat: _Seat, order: list[_Seat]) -> bool:
        at, written = order.index(seat), self._seats.index(seat)
        ahead = order[at - 1] if at else None
        if _NEXT in seat.places and not (written and ahead is self._seats[written - 1]):
            return False
        is_in_place = all(self._index(place) == at for place in seat.places - {_NEXT})
        return is_in_place and seat.behind in (None, ahead)
