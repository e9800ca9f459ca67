"""Small helpers for the plain values that games are made of."""

from collections.abc import Iterable
from typing import TypeVar

from rpbot.model.cards import Card, face

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def whole(value: object, least: int = 0) -> int:
    """A stored number, checked: `True` and `2.0` equal whole numbers, but we never write them."""
    if type(value) is not int or value < least:
        raise ValueError(f"expected a whole number from {least} up")
    return value


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(face, cards))


def position_mark(position: int) -> str:
    """① for 1, ② for 2, and so on."""
    return chr(ord("①") + position - 1)


def numbered(cards: Iterable[Card]) -> str:
    return " ".join(position_mark(position) + face(card) for position, card in enumerate(cards, 1))
