"""로우바둑이 as a `Game`."""

from collections.abc import Mapping, Sequence
from typing import Any

from rpbot.games.badugi import play
from rpbot.games.badugi.actions import AFTER_MORNING, Action, Chips, Discard, DiscardCount, Phase, Wager
from rpbot.games.badugi.ranking import HAND_SIZE
from rpbot.games.badugi.record import record
from rpbot.games.badugi.settings import MOST_SEATS, BadugiRules
from rpbot.games.badugi.state import Betting, Exchange, Hand, Over, State, Undealt
from rpbot.games.values import whole
from rpbot.model.cards import Card
from rpbot.model.game import Command, Deal, Expire, Move, Refusal, Seat, Setup, Step, Turn, View, Waiting


class Badugi:
    key = "badugi"
    rules_type = BadugiRules
    options = frozenset({AFTER_MORNING})
    needs_mpc = False
    private_cards = True
    echo_ends_correction = True

    def start(self, setup: Setup, rules: BadugiRules) -> State:
        if not 2 <= setup.players <= MOST_SEATS:
            raise ValueError(f"a hand has 2 to {MOST_SEATS} seats")
        return Undealt(setup, rules)

    def step(self, state: State, command: Command) -> Step[State] | Refusal:
        match command:
            case Move():
                return play.move(state, command)
            case Expire() if isinstance(state, Hand) and not isinstance(state.stage, Over):
                return play.expire(state, state.stage)
            case Deal() if isinstance(state, Undealt) and len(command.balances) == state.setup.players:
                return play.deal(state, command)
        raise ValueError(f"this {type(command).__name__} does not fit the hand")

    def awaits(self, state: State) -> Turn | Waiting:
        if isinstance(state, Undealt):
            return Waiting.FOR_DECK
        stage = state.stage
        if isinstance(stage, Betting):
            return Turn(state.turn, stage.queue[:1], state.rules.bet_seconds)
        if isinstance(stage, Exchange):
            return Turn(state.turn, play.unanswered(stage), state.rules.exchange_seconds, private=True)
        return Waiting.FOR_NOTHING

    def view(self, state: State, seat: Seat) -> View | None:
        if isinstance(state, Undealt):
            return View(Phase.ACTION, may_act=False)
        stage, held = state.stage, state.cards.hands[seat]
        if isinstance(stage, Over) or seat not in state.live:
            return None
        if isinstance(stage, Exchange) and seat in stage.queue:
            return View(Phase.DRAW, True, held)
        return View(Phase.ACTION, isinstance(stage, Betting) and seat == stage.queue[0], held)

    def correctable(self, before: State, after: State, *, from_prose: bool) -> bool:
        if not (from_prose and isinstance(before, Hand) and isinstance(after, Hand)):
            return False
        # Once an exchange has ended, everyone's counts have been told, so even a 패스 stands.
        nothing_revealed = before.cards == after.cards and before.exchanges == after.exchanges
        return nothing_revealed and not isinstance(after.stage, Over)

    def priced_by_others(self, action: Action) -> bool:
        return action is Wager.CALL

    def completed(self, action: Action, earlier: Sequence[Mapping[str, Any]]) -> Action:
        return action  # Each is whole by itself.

    def rotation(self, rules: BadugiRules) -> int:
        return rules.rotate_seats

    def dump_action(self, action: Action) -> dict[str, Any]:
        match action:
            case Wager():
                return {"action": action.value}
            case Chips(chips):
                return {"chips": chips}
            case Discard(positions):
                return {"discard": list(positions)}
            case DiscardCount(count):
                return {"count": count}

    def load_action(self, data: Mapping[str, Any]) -> Action:
        match list(data.items()):
            case [("action", wager)]:
                return Wager(wager)
            case [("chips", chips)]:
                return Chips(whole(chips, 1))
            case [("discard", list(positions))] if play.are_positions(tuple(map(whole, positions))):
                return Discard(tuple(positions))
            case [("count", count)] if whole(count, 1) < HAND_SIZE:
                return DiscardCount(count)
        raise ValueError("expected a bet, an amount, positions to discard or their count")

    def record(self, state: State) -> dict[str, Any]:
        if isinstance(state, Undealt):
            return {"seats": [{"paid": 0} for _ in range(state.setup.players)]}
        return record(state)

    def table_cards(self, state: State) -> Mapping[Seat | str, tuple[Card, ...]]:
        return dict(state.shown.items()) if isinstance(state, Hand) else {}
