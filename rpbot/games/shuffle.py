"""The committed shuffle: anyone who has the secret and the salt can deal the same deck again."""

import hashlib
import hmac
from collections.abc import Iterable

from rpbot.model.cards import DECK, Card, Shuffle


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def deck(shuffle: Shuffle) -> tuple[Card, ...]:
    """All 52 cards, top first."""
    rest = set(DECK).difference(shuffle.stacked)
    if len(rest) + len(shuffle.stacked) != len(DECK):
        raise ValueError("stacked cards must be different cards of the deck")
    return shuffle.stacked + _ordered(rest, shuffle.secret, shuffle.salt)


def reshuffled(cards: Iterable[Card], shuffle: Shuffle, number: int) -> tuple[Card, ...]:
    """The new order of `cards` in a hand's `number`th reshuffle, counted from 1."""
    return _ordered(cards, shuffle.secret, f"{shuffle.salt}{number}")


def _ordered(cards: Iterable[Card], secret: bytes, salt: str) -> tuple[Card, ...]:
    salted = hmac.new(secret, salt.encode(), hashlib.sha256)

    def mark(card: Card) -> bytes:
        signer = salted.copy()
        signer.update(card.encode())
        return signer.digest()

    return tuple(sorted(cards, key=mark))
