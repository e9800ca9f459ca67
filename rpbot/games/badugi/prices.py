"""Which bets the player on turn may make, and what each costs. Prompts and moves both ask here."""

from rpbot.games.badugi.actions import Chips, Wager
from rpbot.games.badugi.state import Betting, Hand
from rpbot.model.game import Refusal

_LISTED = tuple(Wager)
_POT_DIVISOR = {Wager.QUARTER: 4, Wager.HALF: 2, Wager.FULL: 1}
_FREE = frozenset({Wager.CHECK, Wager.FOLD})


def owed(hand: Hand, betting: Betting) -> int:
    # Whoever can act has matched every earlier round, so totals for the hand differ as this round's do.
    return max(hand.paid) - hand.paid[betting.queue[0]]


def legal_bets(hand: Hand, betting: Betting, balance: int) -> dict[Wager, int]:
    """In the order that a prompt lists them."""
    return {
        wager: price
        for wager in _LISTED
        if not isinstance(price := _price(hand, betting, wager, balance), Refusal)
    }


def resolve(hand: Hand, betting: Betting, action: Wager | Chips, balance: int) -> tuple[Wager, int] | Refusal:
    """The bet that `action` stands for, and its price."""
    if isinstance(action, Chips):
        return _bet_priced(action.chips, legal_bets(hand, betting, balance), balance)
    if action is Wager.CALL and not owed(hand, betting):
        action = Wager.CHECK
    price = _price(hand, betting, action, balance)
    return price if isinstance(price, Refusal) else (action, price)


def _bet_priced(chips: int, bets: dict[Wager, int], balance: int) -> tuple[Wager, int] | Refusal:
    if chips > balance:
        return Refusal("above_balance", {"price": chips, "balance": balance})
    for wager, price in bets.items():
        if price == chips and wager not in _FREE:
            return wager, price
    prices = " · ".join(str(price) for price in sorted(set(bets.values()) - {0}))
    return Refusal("no_such_price", {"chips": chips, "prices": prices})


def _price(hand: Hand, betting: Betting, wager: Wager, balance: int) -> int | Refusal:
    due = owed(hand, betting)
    if wager is Wager.FOLD:
        return 0
    if wager is Wager.CHECK:
        return Refusal("check_facing_bet", {"call": min(due, balance)}) if due else 0
    if wager is Wager.CALL:
        return min(due, balance) if due else Refusal("nothing_to_call")
    if wager is Wager.MAX:
        if not balance:
            return Refusal("no_chips")
        price = balance
    elif wager is Wager.PING:
        if not betting.fresh:
            return Refusal("ping_not_first")
        price = hand.setup.minimum
    elif wager is Wager.DOUBLE:
        if not due:
            return Refusal("nothing_to_double")
        price = due + max(hand.paid) - betting.floor
    else:
        pot = sum(hand.paid) + (due if hand.rules.pot_includes_call else 0)
        price = due + -(-pot // _POT_DIVISOR[wager])  # Rounded up, with no floats.
    cap = hand.rules.max_raises
    if cap is not None and price > due and betting.lifts > cap:
        return Refusal("raises_capped", {"call": min(due, balance)})
    if price > balance:
        return Refusal("above_balance", {"price": price, "balance": balance})
    return price
