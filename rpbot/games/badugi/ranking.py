"""Which cards of a hand play, and how strong they are."""

from collections.abc import Sequence
from itertools import combinations, product

from rpbot.model.cards import DECK, RANKS, SUITS, Card

HAND_SIZE = 4

# Two cards clash when their marks share a bit: one bit for the rank, one for the suit.
_MARK = {card: 1 << RANKS.index(card[0]) | 1 << len(RANKS) + SUITS.index(card[1]) for card in DECK}
# A rank outweighs all lower ranks together, and one more card outweighs any ranks: the lowest sum is best.
_WEIGHT = {card: (1 << RANKS.index(card[0])) - (1 << len(RANKS)) for card in DECK}
_PAIRS = tuple(combinations(range(HAND_SIZE), 2))


def _largest_sets(fits: tuple[bool, ...]) -> tuple[tuple[int, ...], ...]:
    """The largest sets of positions that can play together, given which of `_PAIRS` can."""
    fitting = {pair for pair, fit in zip(_PAIRS, fits, strict=True) if fit}
    sets = [
        positions
        for size in range(HAND_SIZE, 0, -1)
        for positions in combinations(range(HAND_SIZE), size)
        if fitting.issuperset(combinations(positions, 2))
    ]
    return tuple(positions for positions in sets if len(positions) == len(sets[0]))


_SETS = {fits: _largest_sets(fits) for fits in product((False, True), repeat=len(_PAIRS))}


def _candidates(hand: Sequence[Card]) -> tuple[tuple[int, ...], ...]:
    a, b, c, d = _MARK[hand[0]], _MARK[hand[1]], _MARK[hand[2]], _MARK[hand[3]]
    return _SETS[not a & b, not a & c, not a & d, not b & c, not b & d, not c & d]


def strength(hand: Sequence[Card]) -> int:
    """A number that is lower for the better hand, and equal for hands that split the pot."""
    best = 0
    for positions in _candidates(hand):
        total = 0
        for position in positions:
            total += _WEIGHT[hand[position]]
        if total < best:
            best = total
    return best


def low_to_high(cards: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_WEIGHT.__getitem__))


def playing_cards(hand: Sequence[Card]) -> tuple[Card, ...]:
    """The best cards that share no rank and no suit, lowest first."""
    sets = ([hand[position] for position in positions] for positions in _candidates(hand))
    return low_to_high(min(sets, key=lambda cards: sum(_WEIGHT[card] for card in cards)))
