"""What the dealer can make of a message."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, TypeAlias

from rpbot.model.cards import Card


@dataclass(frozen=True, slots=True)
class Scene:
    """Who is in the room, each by every name that they go by."""

    dealer: tuple[str, ...] = ()
    mpc: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # The other players.
    hand: tuple[Card, ...] = ()  # The writer's own cards.


@dataclass(frozen=True, slots=True)
class Act:
    action: Any  # One of the game's own action types.
    bare: bool  # The message is nothing but the action, as opposed to prose around it.


class Unclear(StrEnum):
    """Why a message that tries to act cannot be taken. The dealer words its question by this."""

    WHICH = "which"  # Several readings, listed in `options`.
    MEANT = "meant"  # Probably the one action in `options`, but not surely.
    AMOUNT = "amount"  # No amount, or a vague one.
    NUMBER = "number"  # Not a positive whole number, or past the limit.
    SIDE = "side"  # A pick that names no side.
    SIZE = "size"  # A raise that names no size.
    CARDS = "cards"  # An exchange that does not say which cards.
    NOT_HELD = "not_held"  # A card or position that is not in the hand.


@dataclass(frozen=True, slots=True)
class Doubt:
    reason: Unclear
    options: tuple[Any, ...] = ()  # The rival actions.


@dataclass(frozen=True, slots=True)
class Banter:
    """Not addressed to the game. It gets no reply."""


Reading: TypeAlias = Act | Doubt | Banter


class Request(Enum):
    """The table's words that are no move in any game."""

    BALANCE = "balance"
    RULES = "rules"
    WHOSE_TURN = "whose_turn"
    AGAIN = "again"  # 한 판 더
    CLOSE = "close"
    LEAVE = "leave"  # 나갈게요
    CALL_ORGANISER = "call_organiser"
    OPT_OUT = "opt_out"  # 수신 거부
    OPT_IN = "opt_in"  # 수신 동의


class Hint(Enum):
    """Wording that decides nothing alone, but tells the dealer when to ask."""

    REPLACING = "replacing"  # 콜 말고 다이
    OPENS_WITH_YES = "opens_with_yes"  # 네, 바꿀게요
    YES_BY_NAME = "yes_by_name"  # 네, 딜러님
    AS_IT_IS = "as_it_is"  # 네, 그대로요
    ADDING = "adding"  # 3번도
    RETRACTING = "retracting"  # 4번 취소
    STARTLED = "startled"  # 올인 ㄷㄷ
    LAUGHING = "laughing"  # 올인 ㅋㅋ


@dataclass(frozen=True, slots=True)
class Mention:
    """One place in an order of play."""

    text: str  # As it was written.
    candidates: tuple[int, ...]  # Character ids that fit: none if unknown, several if ambiguous.


@dataclass(frozen=True, slots=True)
class Offer:
    """What a recruitment post or a host's message says about a table. Any part may be missing."""

    games: tuple[str, ...] = ()  # More than one is a doubt.
    minimums: tuple[int, ...] = ()  # Likewise.
    in_chips: bool = False  # The minimum was written in 칩 or 개 rather than 잔.
    options: frozenset[str] = frozenset()
    order: tuple[Mention, ...] = ()
    random_order: bool = False
    order_unclear: bool = False  # It gives or changes the order or the players, but not in full.
    minimum_unclear: bool = False  # It gives or changes the minimum, but not as a whole number.


@dataclass(frozen=True, slots=True)
class Company:
    """Who an order of play can name."""

    speaker: int
    names: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # Name, aliases and `@handle`.
    dealer: tuple[str, ...] = ()
    last_order: tuple[int, ...] = ()  # Of the hand before, for "역순으로" or "세라는 빼고".


@dataclass(frozen=True, slots=True)
class StaffOrder:
    """`[소지금 추가/10/아린]`; a deduction has negative chips."""

    chips: int | None  # `None` when the amount is not a positive whole number.
    name: str
