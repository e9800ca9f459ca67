"""What a player can do at a 로우바둑이 table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

AFTER_MORNING = "after_morning"  # The option 에프터모닝.


class Phase(StrEnum):
    ACTION = "action"
    DRAW = "draw"


class Wager(StrEnum):
    CHECK = "check"
    PING = "ping"
    CALL = "call"
    DOUBLE = "double"
    QUARTER = "quarter"
    HALF = "half"
    FULL = "full"
    MAX = "max"
    FOLD = "fold"


@dataclass(frozen=True, slots=True)
class Chips:
    """An amount in 잔, which stands for the listed bet of that price."""

    chips: int


@dataclass(frozen=True, slots=True)
class Discard:
    positions: tuple[int, ...]  # From 1, ascending; none is 패스.


@dataclass(frozen=True, slots=True)
class DiscardCount:
    """One to three cards, without saying which. It is always asked back."""

    count: int


Action: TypeAlias = Wager | Chips | Discard | DiscardCount
