"""What a game is to the table: a pure function from commands to events and chip flows.

A hand is stored as its setup, rules and commands. Its state is always derived by replaying them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from rpbot.model.cards import Card, Shuffle

Seat: TypeAlias = int  # Position in this hand's order of play, from 0.


class GameRules(BaseModel):
    """The settings that every game has. A hand keeps the ones it started with."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    minimums: tuple[PositiveInt, ...] = Field(min_length=1)
    min_players: int = Field(ge=2)
    max_players: int = Field(ge=2)


@dataclass(frozen=True, slots=True)
class Setup:
    players: int
    minimum: int
    options: frozenset[str] = frozenset()  # Variants that the host asked for.


@dataclass(frozen=True, slots=True)
class Move:
    seat: Seat
    action: Any  # One of the game's own action types.
    balance: int  # The mover's chips at this moment: an organiser can change them mid-hand.


@dataclass(frozen=True, slots=True)
class Expire:
    """The open turn's clock ran out for every seat that still owed an answer."""


@dataclass(frozen=True, slots=True)
class Deal:
    shuffle: Shuffle
    balances: tuple[int, ...]  # By seat, for antes.


Command: TypeAlias = Move | Expire | Deal


@dataclass(frozen=True, slots=True)
class Undo:
    """In a hand's log: 정정 took back the move before it. Games never see this."""


Entry: TypeAlias = Command | Undo


class Bank(StrEnum):
    POT = "pot"
    HOUSE = "house"


class Reason(StrEnum):
    """Why chips moved."""

    ANTE = "ante"
    STAKE = "stake"
    RETURN = "return"  # A stake kept or refunded, or an uncalled bet.
    WIN = "win"
    LOSS = "loss"  # From the pot to the house.
    CORRECTION = "correction"
    VOID = "void"
    GRANT = "grant"
    TAKE = "take"
    ALLOWANCE = "allowance"
    REVERSAL = "reversal"


@dataclass(frozen=True, slots=True)
class Flow:
    source: Seat | Bank
    target: Seat | Bank
    chips: int  # Always positive.
    reason: Reason


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a hand. The whole table hears it, unless it is a `PrivateEvent`."""


@dataclass(frozen=True, slots=True)
class PrivateEvent(Event):
    """Only `seat` hears this."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class PrivateCards(PrivateEvent):
    """The cards that `seat` now holds. Their answers about them count only once this is delivered."""

    hand: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Refusal:
    """A player's mistake. Nothing changed, and the dealer asks again."""

    reason: str  # The line `<game>.refused.<reason>` words it.
    details: Mapping[str, int | str] = field(default_factory=dict)  # That line's slots.


State = TypeVar("State")
Rules = TypeVar("Rules", bound=GameRules)


@dataclass(frozen=True, slots=True)
class Step(Generic[State]):
    state: State
    events: tuple[Event, ...] = ()
    flows: tuple[Flow, ...] = ()


@dataclass(frozen=True, slots=True)
class Turn:
    number: int  # Changes exactly when a new prompt and clock are due.
    seats: tuple[Seat, ...]  # Who still owes an answer.
    seconds: int
    private: bool = False  # Answered in the 1:1s; questions about an answer go there too.


class Waiting(Enum):
    FOR_DECK = "deck"
    FOR_NOTHING = "nothing"  # The hand is over and its pot is empty.


@dataclass(frozen=True, slots=True)
class View:
    """How to read one seat's words right now."""

    phase: str
    may_act: bool  # Also true out of turn for an answer that is held and can still be changed.
    hand: tuple[Card, ...] = ()


class Game(Protocol[State, Rules]):
    key: str  # Also names its files in `rules/` and its modules in `reading` and `speech`.
    rules_type: type[Rules]
    options: frozenset[str]
    needs_mpc: bool
    private_cards: bool  # Seats must be reachable and present, and the secret is never announced.
    echo_ends_correction: bool  # After 정정, the next player acts only once the new echo is delivered.

    def start(self, setup: Setup, rules: Rules) -> State: ...

    def step(self, state: State, command: Command) -> Step[State] | Refusal:
        """Only a `Move` can be refused; any other command at the wrong time raises `ValueError`."""

    def awaits(self, state: State) -> Turn | Waiting: ...

    def view(self, state: State, seat: Seat) -> View | None:
        """`None` for a seat that has nothing more to say in this hand."""

    def correctable(self, before: State, after: State, *, from_prose: bool) -> bool:
        """Whether 정정 may replace the move that led from `before` to `after`."""

    def priced_by_others(self, action: Any) -> bool:
        """Whether a player can name this action without knowing what it costs."""

    def completed(self, action: Any, earlier: Sequence[Mapping[str, Any]]) -> Any:
        """`action`, with any part that it leaves out and that these dumped actions all agree on."""

    def rotation(self, rules: Rules) -> int:
        """How many seats the order moves on for the next hand."""

    def dump_action(self, action: Any) -> dict[str, Any]:
        """The stored and exported form, which is also the corpus's. It never names a card."""

    def load_action(self, data: Mapping[str, Any]) -> Any:
        """Raises `ValueError` for anything that `dump_action` could not have written."""

    def record(self, state: State) -> dict[str, Any]:
        """A finished or voided hand's cards and outcome as plain data, for organisers.

        Lists under the key `seats` are by seat. This reveals every card.
        """

    def table_cards(self, state: State) -> Mapping[Seat | str, tuple[Card, ...]]:
        """The cards that lie face up, by seat or by the name of a side."""


AnyGame: TypeAlias = Game[Any, Any]
