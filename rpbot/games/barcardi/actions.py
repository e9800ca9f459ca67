"""What a player can do at a 바카디 table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias


class Phase(StrEnum):
    BET = "bet"
    PICK = "pick"


class Side(StrEnum):
    DEALER = "dealer"
    MPC = "mpc"
    TIE = "tie"


@dataclass(frozen=True, slots=True)
class Bet:
    chips: int | Literal["all", "min"]
    pick: Side | None = None


@dataclass(frozen=True, slots=True)
class Pick:
    side: Side


@dataclass(frozen=True, slots=True)
class Leave:
    """Give up this hand instead of betting."""


Action: TypeAlias = Bet | Pick | Leave
