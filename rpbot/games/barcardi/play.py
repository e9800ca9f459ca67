"""The course of a 바카디 hand: bets in order, picks in order, then the deal."""

from collections.abc import Iterator

from rpbot.games.barcardi import coup
from rpbot.games.barcardi.actions import Bet, Leave, Phase, Pick, Side
from rpbot.games.barcardi.state import (
    Abandoned,
    BetPlaced,
    BettingClosed,
    DroppedOut,
    Exit,
    Picked,
    Player,
    Settled,
    State,
)
from rpbot.games.shuffle import deck
from rpbot.games.values import replaced
from rpbot.model.cards import Shuffle
from rpbot.model.game import Bank, Event, Flow, Move, Reason, Refusal, Seat, Step, Waiting


def holds_pick(state: State, seat: Seat) -> bool:
    """Whether `seat` gave a pick with its bet, and its turn to pick has not come yet."""
    to_come = state.stage is Phase.BET or (state.stage is Phase.PICK and seat > state.to_act)
    return to_come and 0 <= seat < len(state.players) and state.players[seat].pick is not None


def move(state: State, command: Move) -> Step[State] | Refusal:
    seat, action = command.seat, command.action
    if isinstance(action, Pick) and holds_pick(state, seat):
        players = replaced(state.players, seat, state.players[seat]._replace(pick=action.side))
        return Step(state._replace(players=players), (Picked(seat, action.side, changed=True),))
    if isinstance(state.stage, Waiting) or seat != state.to_act:
        return Refusal("not_your_turn")
    match state.stage, action:
        case Phase.BET, Bet():
            return _bet(state, action, command.balance)
        case Phase.BET, Leave():
            return _drop_out(state, Player(exit=Exit.LEFT))
        case Phase.BET, _:
            return Refusal("bet_first")
        case Phase.PICK, Pick(side):
            return _end_turn(state, state.players[seat]._replace(pick=side), Picked(seat, side))
    return Refusal("pick_now", {"stake": state.players[seat].stake})


def expire(state: State) -> Step[State]:
    if state.stage is Phase.BET:
        return _drop_out(state, Player(exit=Exit.MISSED_BET))
    stake = state.players[state.to_act].stake
    net = -stake if state.rules.missed_pick == "lose" else 0
    return _drop_out(state, Player(stake, exit=Exit.MISSED_PICK, net=net))


def deal(state: State, shuffle: Shuffle) -> Step[State]:
    dealt = coup.play(deck(shuffle))
    players = tuple(_settled(state, player, dealt.winner) for player in state.players)
    flows = (flow for seat, player in enumerate(players) if player.staked for flow in _payout(seat, player))
    after = state._replace(players=players, stage=Waiting.FOR_NOTHING, coup=dealt)
    return Step(after, (Settled(dealt, players, shuffle),), tuple(flows))


def _bet(state: State, bet: Bet, balance: int) -> Step[State] | Refusal:
    minimum, maximum = state.setup.minimum, state.rules.max_bet
    chips = balance if bet.chips == "all" else minimum if bet.chips == "min" else bet.chips
    if balance < minimum:
        return Refusal("short_of_minimum", {"minimum": minimum, "balance": balance})
    if chips < minimum:
        return Refusal("below_minimum", {"minimum": minimum})
    if chips > balance:
        return Refusal("above_balance", {"chips": chips, "balance": balance})
    if maximum is not None and chips > maximum:
        return Refusal("above_maximum", {"maximum": maximum})
    seat = state.to_act
    stake = Flow(seat, Bank.POT, chips, Reason.STAKE)
    return _end_turn(state, Player(chips, bet.pick), BetPlaced(seat, chips, bet.pick), stake)


def _drop_out(state: State, player: Player) -> Step[State]:
    return _end_turn(state, player, DroppedOut(state.to_act, player), *_payout(state.to_act, player))


def _end_turn(state: State, player: Player, event: Event, *flows: Flow) -> Step[State]:
    players = replaced(state.players, state.to_act, player)
    state = state._replace(players=players, turn=state.turn + 1)
    if state.stage is Phase.BET and state.to_act + 1 < len(players):
        return Step(state._replace(to_act=state.to_act + 1), (event,), flows)
    for seat, other in enumerate(players):
        if other.staked and other.pick is None:
            events = (event, BettingClosed()) if state.stage is Phase.BET else (event,)
            return Step(state._replace(stage=Phase.PICK, to_act=seat), events, flows)
    if any(other.staked for other in players):
        return Step(state._replace(stage=Waiting.FOR_DECK), (event,), flows)
    return Step(state._replace(stage=Waiting.FOR_NOTHING), (event, Abandoned()), flows)


def _settled(state: State, player: Player, winner: Side) -> Player:
    if player.pick is None:
        return player
    net = coup.net_win(player.pick, winner, player.stake, tie_returns_stakes=state.rules.tie_returns_stakes)
    return player._replace(net=net)


def _payout(seat: Seat, player: Player) -> Iterator[Flow]:
    if player.net < 0:
        yield Flow(Bank.POT, Bank.HOUSE, player.stake, Reason.LOSS)
    elif player.stake:
        yield Flow(Bank.POT, seat, player.stake, Reason.RETURN)
    if player.net > 0:
        yield Flow(Bank.HOUSE, seat, player.net, Reason.WIN)
