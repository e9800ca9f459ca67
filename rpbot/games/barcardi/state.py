"""Where a 바카디 hand stands, and what can happen in it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rpbot.games.barcardi.actions import Phase, Side
from rpbot.games.barcardi.coup import Coup
from rpbot.games.barcardi.settings import BarcardiRules
from rpbot.model.cards import Shuffle
from rpbot.model.game import Event, Seat, Setup, Waiting


class Exit(StrEnum):
    """How a player dropped out before the deal."""

    LEFT = "left"
    MISSED_BET = "missed_bet"
    MISSED_PICK = "missed_pick"


class Player(NamedTuple):
    stake: int = 0
    pick: Side | None = None
    exit: Exit | None = None
    net: int = 0  # Known once the stake is settled.

    @property
    def staked(self) -> bool:
        """Whether this player has chips riding on the cards."""
        return self.stake > 0 and self.exit is None


class State(NamedTuple):
    setup: Setup
    rules: BarcardiRules
    players: tuple[Player, ...]
    stage: Phase | Waiting = Phase.BET
    to_act: Seat = 0
    turn: int = 1
    coup: Coup | None = None


@dataclass(frozen=True, slots=True)
class BetPlaced(Event):
    seat: Seat
    chips: int
    pick: Side | None


@dataclass(frozen=True, slots=True)
class Picked(Event):
    seat: Seat
    side: Side
    changed: bool = False  # It replaces a pick that was given with the bet.


@dataclass(frozen=True, slots=True)
class DroppedOut(Event):
    seat: Seat
    player: Player


@dataclass(frozen=True, slots=True)
class BettingClosed(Event):
    """Only when someone has still to pick."""


@dataclass(frozen=True, slots=True)
class Abandoned(Event):
    """Nobody is left, so no card is dealt."""


@dataclass(frozen=True, slots=True)
class Settled(Event):
    coup: Coup
    players: tuple[Player, ...]
    shuffle: Shuffle
