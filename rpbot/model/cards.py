"""A card is its two-letter code, such as `AS` or `TH`."""

from dataclasses import dataclass
from typing import NewType

Card = NewType("Card", str)

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)

_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))


def rank_name(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def face(card: Card) -> str:
    """The card as players see it: `♠A`, `♥10`."""
    return _SIGNS[card[1]] + rank_name(card)


@dataclass(frozen=True, slots=True)
class Shuffle:
    """All that decides a hand's deck."""

    secret: bytes
    salt: str
    stacked: tuple[Card, ...] = ()  # Scripts only: cards moved to the top.
