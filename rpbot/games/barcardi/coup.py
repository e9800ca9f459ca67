"""The cards of one 바카디 hand, which nobody chooses, and what a pick wins."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rpbot.games.barcardi.actions import Side
from rpbot.model.cards import RANKS, Card

TIE_ODDS = 9
DEALER_FEE = 1
NATURAL = 8
DRAWS_UP_TO = 5  # The MPC always; the dealer when the MPC stood.

# By the dealer's score: the worths of the MPC's third card on which the dealer draws.
DEALER_DRAWS_ON = (
    *[frozenset(range(10))] * 3,
    frozenset(range(10)) - {8},
    frozenset(range(2, 8)),
    frozenset(range(4, 8)),
    frozenset({6, 7}),
    frozenset[int](),
)

_WORTH = {rank: min(number, 10) for number, rank in enumerate(RANKS, 1)}


def score(cards: Iterable[Card]) -> int:
    return sum(_WORTH[card[0]] for card in cards) % 10


class Coup(NamedTuple):
    mpc: tuple[Card, ...]
    dealer: tuple[Card, ...]

    @property
    def winner(self) -> Side:
        lead = score(self.mpc) - score(self.dealer)
        return Side.TIE if lead == 0 else Side.MPC if lead > 0 else Side.DEALER


def play(deck: Sequence[Card]) -> Coup:
    """Deal both sides from the top of `deck`; six cards are always enough."""
    mpc, dealer = (deck[0], deck[2]), (deck[1], deck[3])
    mpc_score, dealer_score = score(mpc), score(dealer)
    if max(mpc_score, dealer_score) >= NATURAL:
        return Coup(mpc, dealer)
    if mpc_score > DRAWS_UP_TO:
        return Coup(mpc, (*dealer, deck[4]) if dealer_score <= DRAWS_UP_TO else dealer)
    dealer_draws = score([deck[4]]) in DEALER_DRAWS_ON[dealer_score]
    return Coup((*mpc, deck[4]), (*dealer, deck[5]) if dealer_draws else dealer)


def net_win(pick: Side, winner: Side, stake: int, *, tie_returns_stakes: bool) -> int:
    if pick is not winner:
        return 0 if winner is Side.TIE and tie_returns_stakes else -stake
    if pick is Side.TIE:
        return stake * TIE_ODDS
    return stake - DEALER_FEE if pick is Side.DEALER else stake
