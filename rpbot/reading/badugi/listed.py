"""Which cards a bare list means, when it mixes positions, figures and faces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rpbot.games.badugi.actions import Discard
from rpbot.model.cards import RANKS, SUITS, Card
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.passage import Passage
from rpbot.reading.terse import Command, Kinds

CARD_KINDS: Kinds = {
    "@": re.compile("[1-4]{1,4} ?번(?: ?째)?(?: ?(?:카드|거|꺼))?"),
    "~": re.compile("[1-3] ?번? ?[~-] ?[2-4](?![0-9])(?: ?번)?"),
    "#": re.compile("[1-4]{1,4}(?![0-9])"),  # Positions or ranks.
    "R": "<badugi.cards.ranks.*>(!<digit>)|(a|j|q|k)",
    "S": "<badugi.cards.suits.*>",
    "&": "<terse.badugi.and>|+",
}
# A suit takes the rank after it, unless that rank has a suit of its own and this one a rank before it.
_ITEM = re.compile("(?P<face>S[R#]|[R#]S(?![R#](?!S))|[RS])|[#@~]")
_UNSURE = Doubt(Unclear.CARDS)


@dataclass(frozen=True, slots=True)
class _Item:
    places: frozenset[int]  # What its figures are as positions.
    fitting: frozenset[int]  # The cards that have its face.
    kind: str  # "place", "face", or "figure" for what could be either.
    run: int  # Items with no comma or 랑 between them share one.


def listed_cards(passage: Passage, cards: Command, hand: tuple[Card, ...]) -> tuple[int, ...] | Doubt | None:
    """`None` leaves a face that several cards have to the wider reading."""
    for letter, word in zip(cards.shape, cards.words, strict=True):
        figures = re.findall("[1-4]", word) if letter in "#@~" else []
        if len(set(figures)) < len(figures) or (letter == "~" and not _is_a_range(word, figures)):
            return _UNSURE
        if letter == "R" and _sign(passage, word) not in RANKS:  # 팔 is a rank only by the words after it.
            return None
    items = list(_items(passage, cards, hand))
    faces = [item for item in items if item.kind == "face"]
    figures_alone = [item for item in items if item.kind == "figure"]
    places = frozenset[int]().union(*(item.places for item in items if item.kind == "place"))
    if not faces:
        return _by_figures(places, figures_alone)
    fitting = frozenset[int]().union(*(face.fitting for face in faces))
    for figure in figures_alone:
        if figure.places <= fitting and not figure.fitting:  # 2 ♥4
            places |= figure.places
        elif places or figure.places <= fitting or len(figure.places) > 1:
            return _UNSURE
        else:  # Beside faces it is a rank.
            faces.append(figure)
    if not all(face.fitting for face in faces):
        return Doubt(Unclear.NOT_HELD)
    labelled = {item.run for item in items if item.kind == "place"}
    if any(face.run in labelled and not face.fitting & places for face in faces):
        return _UNSURE  # ③♠A, when ♠A is first.
    free = [face.fitting for face in faces if face.run not in labelled]
    return tuple(sorted(places.union(*free))) if all(len(fits) == 1 for fits in free) else None


def _is_a_range(word: str, figures: list[str]) -> bool:
    """1-3 may be two cards or three."""
    step = int(figures[1]) - int(figures[0])
    return step == 1 or (step > 1 and ("~" in word or "번" in word))


def _by_figures(places: frozenset[int], figures: list[_Item]) -> tuple[int, ...] | Doubt:
    """Figures are positions, unless the hand holds those ranks in other places."""
    as_places = tuple(sorted(places.union(*(figure.places for figure in figures))))
    as_ranks = tuple(sorted(places.union(*(figure.fitting for figure in figures))))
    if as_places == as_ranks or not all(figure.fitting for figure in figures):
        return as_places
    return Doubt(Unclear.WHICH, (Discard(as_places), Discard(as_ranks)))


def _items(passage: Passage, cards: Command, hand: tuple[Card, ...]) -> Iterator[_Item]:
    for found in _ITEM.finditer(cards.shape):
        words = cards.words[found.start() : found.end()]
        run = len(re.findall("[,&]", cards.shape[: found.start()]))
        if found["face"]:
            signs = {_sign(passage, word) for word in words}
            fitting = frozenset(place for place, card in enumerate(hand, 1) if signs <= set(card))
            yield _Item(frozenset(), fitting, "face", run)
            continue
        figures = re.findall("[1-4]", words[0])
        places = frozenset(
            range(int(figures[0]), int(figures[1]) + 1) if found[0] == "~" else map(int, figures)
        )
        if found[0] != "#" or re.match("[#,&]*@", cards.shape[found.end() :]):  # The 2 of "2, 3번".
            yield _Item(places, frozenset(), "place", run)
            continue
        is_held = set(figures) <= {card[0] for card in hand}
        ranked = frozenset(place for place, card in enumerate(hand, 1) if is_held and card[0] in figures)
        yield _Item(places, ranked, "figure", run)


def _sign(passage: Passage, word: str) -> str:
    """The rank or suit as cards spell it; a figure that is no rank stays as it is."""
    for group, signs in (("suits", SUITS), ("ranks", RANKS)):
        for sign in signs:
            if passage.lexicon[f"<badugi.cards.{group}.{sign.lower()}>"].fullmatch(word):
                return sign
    return word
