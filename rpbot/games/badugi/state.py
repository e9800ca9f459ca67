"""Where a 바둑이 hand stands, and what can happen in it."""

from dataclasses import dataclass
from typing import NamedTuple

from rpbot.games.badugi.actions import Wager
from rpbot.games.badugi.cards import Cards, Swap
from rpbot.games.badugi.pots import Pot
from rpbot.games.badugi.settings import BadugiRules
from rpbot.model.cards import Card
from rpbot.model.game import Event, PrivateCards, PrivateEvent, Seat, Setup

EXCHANGES = ("morning", "noon", "evening")  # 아침, 점심, 저녁


class Betting(NamedTuple):
    queue: tuple[Seat, ...]  # Who has still to act; the first is on turn.
    floor: int = 0  # What each seat that can act had paid before this round.
    lifts: int = 0  # How often the highest total rose: the opening bet, then each raise.
    fresh: bool = True  # Nobody has acted, so it is the turn of 선.


class Exchange(NamedTuple):
    queue: tuple[Seat, ...]  # Who has not been served.
    answers: tuple[tuple[int, ...] | None, ...]  # By seat: the positions to throw, once named.
    swaps: tuple[Swap, ...] = ()  # Of those served.
    reshuffled: bool = False


class Over(NamedTuple):
    pots: tuple[Pot, ...]


class Undealt(NamedTuple):
    setup: Setup
    rules: BadugiRules


class Hand(NamedTuple):
    setup: Setup
    rules: BadugiRules
    cards: Cards
    paid: tuple[int, ...]  # By seat, over the whole hand; the pot is their sum.
    live: tuple[Seat, ...]  # Who has not folded.
    able: tuple[Seat, ...]  # Those of them who are not all-in.
    stage: Betting | Exchange | Over = Betting(())
    turn: int = 0
    exchanges: tuple[tuple[Swap, ...], ...] = ()  # The finished ones.

    @property
    def shown(self) -> dict[Seat, tuple[Card, ...]]:
        """The hands that lie face up: only at a showdown."""
        showdown = isinstance(self.stage, Over) and len(self.live) > 1
        return {seat: self.cards.hands[seat] for seat in self.live} if showdown else {}


State = Undealt | Hand


@dataclass(frozen=True, slots=True)
class Anted(Event):
    ante: int
    paid: tuple[int, ...]
    all_in: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Dealt(PrivateCards):
    """A seat's first four cards."""


@dataclass(frozen=True, slots=True)
class Wagered(Event):
    seat: Seat
    wager: Wager
    chips: int
    all_in: bool
    missed: bool  # The clock chose for the player.


@dataclass(frozen=True, slots=True)
class Returned(Event):
    """The part of a bet that nobody matched."""

    seat: Seat
    chips: int


@dataclass(frozen=True, slots=True)
class BettingSkipped(Event):
    """Fewer than two players have chips left to bet."""


@dataclass(frozen=True, slots=True)
class AnswerHeld(PrivateEvent):
    positions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Served(PrivateCards):
    thrown: tuple[Card, ...]
    drawn: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Exchanged(Event):
    name: str  # One of `EXCHANGES`.
    counts: tuple[tuple[Seat, int], ...]
    missed: tuple[Seat, ...]
    reshuffled: bool


@dataclass(frozen=True, slots=True)
class Settled(Event):
    shown: tuple[tuple[Seat, tuple[Card, ...]], ...]  # Empty when all but one folded.
    pots: tuple[Pot, ...]
    nets: tuple[int, ...]
