"""The course of a 바둑이 hand: antes, betting rounds and exchanges in turn, then the showdown."""

from rpbot.games.badugi import cards, pots, prices
from rpbot.games.badugi.actions import AFTER_MORNING, Chips, Discard, DiscardCount, Wager
from rpbot.games.badugi.ranking import HAND_SIZE, strength
from rpbot.games.badugi.state import (
    EXCHANGES,
    AnswerHeld,
    Anted,
    Betting,
    BettingSkipped,
    Dealt,
    Exchange,
    Exchanged,
    Hand,
    Over,
    Returned,
    Served,
    Settled,
    State,
    Undealt,
    Wagered,
)
from rpbot.games.values import numbered, replaced
from rpbot.model.game import Bank, Deal, Event, Flow, Move, Reason, Refusal, Seat, Step

Events = tuple[Event, ...]
Flows = tuple[Flow, ...]

_POSITIONS = range(1, HAND_SIZE + 1)


def are_positions(positions: tuple[int, ...]) -> bool:
    """Whether these are different places in a hand, in ascending order."""
    return positions == tuple([position for position in _POSITIONS if position in positions])


def deal(table: Undealt, command: Deal) -> Step[State]:
    seats = tuple(range(table.setup.players))
    ante = table.setup.minimum * table.rules.ante_seeds
    paid = tuple(min(ante, balance) for balance in command.balances)
    able = tuple(seat for seat in seats if command.balances[seat] > ante)
    dealt = cards.deal(command.shuffle, len(seats))
    hand = Hand(table.setup, table.rules, dealt, paid, seats, able)
    events = (
        Anted(ante, paid, tuple(seat for seat in seats if seat not in able)),
        *map(Dealt, seats, dealt.hands),
    )
    flows = tuple(Flow(seat, Bank.POT, paid[seat], Reason.ANTE) for seat in seats if paid[seat])
    if AFTER_MORNING in table.setup.options:
        return _open_exchange(hand, events, flows)
    return _open_betting(hand, events, flows)


def move(state: State, command: Move) -> Step[State] | Refusal:
    if isinstance(state, Hand):
        stage = state.stage
        if isinstance(stage, Betting) and command.seat == stage.queue[0]:
            if not isinstance(command.action, (Wager, Chips)):
                return Refusal("bet_now")
            bet = prices.resolve(state, stage, command.action, command.balance)
            if isinstance(bet, Refusal):
                return bet
            return _bet(state, stage, *bet, all_in=bet[1] == command.balance)
        if isinstance(stage, Exchange) and command.seat in stage.queue:
            return _answer(state, stage, command.seat, command.action)
    return Refusal("not_your_turn")


def expire(hand: Hand, stage: Betting | Exchange) -> Step[State]:
    if isinstance(stage, Betting):
        return _bet(hand, stage, Wager.FOLD if prices.owed(hand, stage) else Wager.CHECK, 0, missed=True)
    return _serve(hand, stage, tuple(answer or () for answer in stage.answers), missed=unanswered(stage))


def unanswered(exchange: Exchange) -> tuple[Seat, ...]:
    return tuple([seat for seat in exchange.queue if exchange.answers[seat] is None])


def _open_betting(hand: Hand, events: Events, flows: Flows = ()) -> Step[State]:
    if len(hand.able) < 2:
        return _close_betting(hand, (*events, BettingSkipped()), flows)
    return Step(hand._replace(stage=Betting(hand.able, max(hand.paid)), turn=hand.turn + 1), events, flows)


def _bet(
    hand: Hand, betting: Betting, wager: Wager, chips: int, *, all_in: bool = False, missed: bool = False
) -> Step[State]:
    setup, rules, dealt, paid, live, able, _, turn, exchanges = hand
    seat, queue, lifts = betting.queue[0], betting.queue[1:], betting.lifts
    folds = wager is Wager.FOLD
    flows: Flows = ()
    if chips:
        flows = (Flow(seat, Bank.POT, chips, Reason.STAKE),)
        if chips > prices.owed(hand, betting):
            place = able.index(seat)
            queue, lifts = able[place + 1 :] + able[:place], lifts + 1
        paid = replaced(paid, seat, paid[seat] + chips)
    if folds or all_in:
        able = _without(able, seat)
    if folds:
        live = _without(live, seat)
    stage = Betting(queue, betting.floor, lifts, False)
    hand = Hand(setup, rules, dealt, paid, live, able, stage, turn + 1, exchanges)
    events = (Wagered(seat, wager, chips, all_in and not folds, missed),)
    if queue and (len(able) > 1 or prices.owed(hand, stage)):
        return Step(hand, events, flows)
    return _close_betting(hand, events, flows)


def _without(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


def _close_betting(hand: Hand, events: Events, flows: Flows) -> Step[State]:
    seat, excess = pots.uncalled(hand.paid)
    if excess:
        hand = hand._replace(paid=replaced(hand.paid, seat, hand.paid[seat] - excess))
        events += (Returned(seat, excess),)
        flows += (Flow(Bank.POT, seat, excess, Reason.RETURN),)
    if len(hand.live) == 1 or len(hand.exchanges) == len(EXCHANGES):
        return _settle(hand, events, flows)
    return _open_exchange(hand, events, flows)


def _open_exchange(hand: Hand, events: Events, flows: Flows) -> Step[State]:
    exchange = Exchange(hand.live, (None,) * len(hand.paid))
    return Step(hand._replace(stage=exchange, turn=hand.turn + 1), events, flows)


def _answer(hand: Hand, exchange: Exchange, seat: Seat, action: object) -> Step[State] | Refusal:
    if not (isinstance(action, Discard) and are_positions(action.positions)):
        held = numbered(hand.cards.hands[seat])
        if isinstance(action, DiscardCount):
            return Refusal("which_cards", {"count": action.count, "hand": held})
        return Refusal("exchange_now", {"hand": held})
    answers = replaced(exchange.answers, seat, action.positions)
    if seat == exchange.queue[0]:
        return _serve(hand, exchange, answers)
    return Step(
        hand._replace(stage=exchange._replace(answers=answers)), (AnswerHeld(seat, action.positions),)
    )


def _serve(
    hand: Hand, exchange: Exchange, answers: tuple[tuple[int, ...] | None, ...], missed: tuple[Seat, ...] = ()
) -> Step[State]:
    """Serve in seat order, as far as the first seat that has not answered."""
    setup, rules, dealt, paid, live, able, _, turn, exchanges = hand
    queue, swaps = exchange.queue, exchange.swaps
    events: Events = ()
    while queue and (positions := answers[queue[0]]) is not None:
        seat, queue = queue[0], queue[1:]
        dealt, swap = cards.swap(dealt, seat, positions)
        swaps += (swap,)
        if positions:
            events += (Served(seat, dealt.hands[seat], swap.thrown, swap.drawn),)
    reshuffled = exchange.reshuffled or dealt.reshuffles > hand.cards.reshuffles
    stage = Exchange(queue, answers, swaps, reshuffled)
    if queue:
        return Step(Hand(setup, rules, dealt, paid, live, able, stage, turn, exchanges), events)
    counts = tuple([(swap.seat, len(swap.drawn)) for swap in swaps])
    events += (Exchanged(EXCHANGES[len(exchanges)], counts, missed, reshuffled),)
    return _open_betting(
        Hand(setup, rules, dealt, paid, live, able, stage, turn, (*exchanges, swaps)), events
    )


def _settle(hand: Hand, events: Events, flows: Flows) -> Step[State]:
    divided = pots.divide(hand.paid, {seat: strength(hand.cards.hands[seat]) for seat in hand.live})
    won = pots.winnings(divided, len(hand.paid))
    hand = hand._replace(stage=Over(divided))
    nets = tuple(chips - paid for chips, paid in zip(won, hand.paid, strict=True))
    flows += tuple(Flow(Bank.POT, seat, chips, Reason.WIN) for seat, chips in enumerate(won) if chips)
    return Step(hand, (*events, Settled(tuple(hand.shown.items()), divided, nets)), flows)
