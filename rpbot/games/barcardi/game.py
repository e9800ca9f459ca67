"""바카디 as a `Game`."""

from collections.abc import Mapping, Sequence
from typing import Any

from rpbot.games.barcardi import play
from rpbot.games.barcardi.actions import Action, Bet, Leave, Phase, Pick, Side
from rpbot.games.barcardi.coup import score
from rpbot.games.barcardi.settings import BarcardiRules
from rpbot.games.barcardi.state import Player, State
from rpbot.games.values import faces, whole
from rpbot.model.cards import Card
from rpbot.model.game import Command, Deal, Expire, Move, Refusal, Seat, Setup, Step, Turn, View, Waiting


class Barcardi:
    key = "barcardi"
    rules_type = BarcardiRules
    options = frozenset[str]()
    needs_mpc = True
    private_cards = False
    echo_ends_correction = False

    def start(self, setup: Setup, rules: BarcardiRules) -> State:
        return State(setup, rules, (Player(),) * setup.players)

    def step(self, state: State, command: Command) -> Step[State] | Refusal:
        match command:
            case Move():
                return play.move(state, command)
            case Expire() if isinstance(state.stage, Phase):
                return play.expire(state)
            case Deal() if state.stage is Waiting.FOR_DECK and len(command.balances) == state.setup.players:
                return play.deal(state, command.shuffle)
        raise ValueError(f"this {type(command).__name__} does not fit the hand")

    def awaits(self, state: State) -> Turn | Waiting:
        if isinstance(state.stage, Waiting):
            return state.stage
        seconds = state.rules.bet_seconds if state.stage is Phase.BET else state.rules.pick_seconds
        return Turn(state.turn, (state.to_act,), seconds)

    def view(self, state: State, seat: Seat) -> View | None:
        player = state.players[seat]
        if isinstance(state.stage, Waiting) or player.exit:
            return None
        if player.pick:
            return View(Phase.PICK, may_act=True) if play.holds_pick(state, seat) else None
        return View(Phase.PICK if player.stake else Phase.BET, may_act=seat == state.to_act)

    def correctable(self, before: State, after: State, *, from_prose: bool) -> bool:
        return after.stage is not Waiting.FOR_NOTHING

    def priced_by_others(self, action: Action) -> bool:
        return False

    def completed(self, action: Action, earlier: Sequence[Mapping[str, Any]]) -> Action:
        picks = {data.get("pick") for data in earlier}
        if isinstance(action, Bet) and action.pick is None and len(picks) == 1 and None not in picks:
            return Bet(action.chips, Side(str(picks.pop())))
        return action

    def rotation(self, rules: BarcardiRules) -> int:
        return 0

    def dump_action(self, action: Action) -> dict[str, Any]:
        match action:
            case Bet(chips, pick):
                return {"bet": chips, "pick": pick.value} if pick else {"bet": chips}
            case Pick(side):
                return {"pick": side.value}
            case Leave():
                return {"leave": True}

    def load_action(self, data: Mapping[str, Any]) -> Action:
        match data:
            case {"bet": chips, **rest} if rest.keys() <= {"pick"}:
                pick = Side(rest["pick"]) if rest else None
                return Bet(chips if chips in ("all", "min") else whole(chips, 1), pick)
            case {"pick": side, **rest} if not rest:
                return Pick(Side(side))
            case {"leave": True, **rest} if not rest:
                return Leave()
        raise ValueError("expected a bet, a pick or leaving")

    def record(self, state: State) -> dict[str, Any]:
        record: dict[str, Any] = {
            side: {"cards": faces(cards), "score": score(cards)}
            for side, cards in self.table_cards(state).items()
            if isinstance(side, str)
        }
        if state.coup:
            record["winner"] = state.coup.winner.value
        return record | {"seats": [_seat_record(player, state) for player in state.players]}

    def table_cards(self, state: State) -> Mapping[Seat | str, tuple[Card, ...]]:
        return {Side.MPC.value: state.coup.mpc, Side.DEALER.value: state.coup.dealer} if state.coup else {}


def _seat_record(player: Player, state: State) -> dict[str, Any]:
    record: dict[str, Any] = {"stake": player.stake}
    if player.pick:
        record["pick"] = player.pick.value
    if player.exit:
        record["out"] = player.exit.value
    if state.stage is Waiting.FOR_NOTHING:
        record["net"] = player.net
    return record
