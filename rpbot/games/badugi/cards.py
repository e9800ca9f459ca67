"""Where each of the 52 cards lies during a 바둑이 hand."""

from typing import NamedTuple

from rpbot.games.badugi.ranking import HAND_SIZE
from rpbot.games.shuffle import deck, reshuffled
from rpbot.games.values import replaced
from rpbot.model.cards import Card, Shuffle
from rpbot.model.game import Seat


class Cards(NamedTuple):
    shuffle: Shuffle
    hands: tuple[tuple[Card, ...], ...]  # A folded hand stays where it is and is never reshuffled.
    deck: tuple[Card, ...]
    discards: tuple[Card, ...] = ()
    reshuffles: int = 0


class Swap(NamedTuple):
    """One seat's part in an exchange; 패스 has no cards."""

    seat: Seat
    thrown: tuple[Card, ...] = ()
    drawn: tuple[Card, ...] = ()


def deal(shuffle: Shuffle, seats: int) -> Cards:
    """One card at a time, from the first seat."""
    cards = deck(shuffle)
    dealt = seats * HAND_SIZE
    return Cards(shuffle, tuple(cards[seat:dealt:seats] for seat in range(seats)), cards[dealt:])


def swap(cards: Cards, seat: Seat, positions: tuple[int, ...]) -> tuple[Cards, Swap]:
    """Put new cards from the top of the deck in the places of the thrown ones."""
    shuffle, hands, stock, discards, reshuffles = cards
    count = len(positions)
    if len(stock) < count:
        # What is left of the deck goes first, and the cards thrown just now cannot come back.
        reshuffles += 1
        stock, discards = stock + reshuffled(discards, shuffle, reshuffles), ()
    hand = list(hands[seat])
    thrown = tuple([hand[position - 1] for position in positions])
    for position, card in zip(positions, stock, strict=False):
        hand[position - 1] = card
    after = Cards(shuffle, replaced(hands, seat, tuple(hand)), stock[count:], discards + thrown, reshuffles)
    return after, Swap(seat, thrown, stock[:count])
