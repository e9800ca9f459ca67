"""What an organiser may see of the open tables. It holds no private card."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from rpbot.config import load_settings
from rpbot.dealer import clocks
from rpbot.dealer.hand import replayed
from rpbot.dealer.house import House
from rpbot.dealer.state import Pause, Stage
from rpbot.dealer.table import Table
from rpbot.model.cards import Card
from rpbot.model.game import Seat, Turn
from rpbot.model.platform import Venue
from rpbot.store import Store
from rpbot.store.ledger import pot_of, purse_of
from rpbot.store.roster import Character

_packaged_settings = cache(load_settings)


@dataclass(frozen=True, slots=True)
class SeatView:
    character: Character
    chips: int
    staked: int = 0
    to_act: bool = False
    in_play: bool = True


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    platform: str
    group: str
    stage: Stage
    host: Character
    game: str | None
    minimum: int | None
    options: frozenset[str]
    mpc: Character | None
    pause: Pause | None
    deadline: float | None  # `None` while no clock runs.
    hand: int | None
    pot: int
    seats: tuple[SeatView, ...]
    cards: Mapping[Seat | str, tuple[Card, ...]] = field(default_factory=dict)  # Face up.
    private_turn: bool = False  # The open turn is answered in the 1:1s.


def open_tables(store: Store) -> list[TableView]:
    # Nothing shown depends on a setting or a venue, so broken settings cannot hide the tables.
    house = House(store, _packaged_settings(), Venue("", adds_members=False))
    return [_view(Table(house, row, now=0.0)) for row in store.tables.open()]


def _view(table: Table) -> TableView:
    state, ledger = table.state, table.store.ledger
    hand = state.progress.hand if state.progress else None
    players = table.characters(state.players or state.order)
    seats = [SeatView(who, ledger.chips(who.id), to_act=who.id in state.absent) for who in players]
    cards: Mapping[Seat | str, tuple[Card, ...]] = {}
    turn = None
    if hand:
        game_state = replayed(table.store, table.store.hands.get(hand))[0].state
        turn, transfers = table.game.awaits(game_state), ledger.of_hand(hand)
        cards = table.game.table_cards(game_state)
        seats = [
            SeatView(
                who,
                ledger.chips(who.id),
                staked=sum(
                    moved.chips * ((moved.source == purse_of(who.id)) - (moved.target == purse_of(who.id)))
                    for moved in transfers
                ),
                to_act=isinstance(turn, Turn) and seat in turn.seats,
                in_play=not isinstance(turn, Turn) or table.game.view(game_state, seat) is not None,
            )
            for seat, who in enumerate(players)
        ]
    return TableView(
        id=table.id,
        platform=table.platform,
        group=table.group.id,
        stage=state.stage,
        host=table.host,
        game=state.game,
        minimum=state.minimum,
        options=frozenset(state.options),
        mpc=table.store.roster.get(state.mpc) if state.mpc else None,
        pause=state.pause,
        deadline=clocks.deadline(table),
        hand=hand,
        pot=ledger.balance(pot_of(hand)) if hand else 0,
        seats=tuple(seats),
        cards=cards,
        private_turn=isinstance(turn, Turn) and turn.private,
    )
