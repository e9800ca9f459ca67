"""Answers worked out without the product's code."""

from collections import Counter
from itertools import cycle

from pokerkit import BadugiHand, Card

from rpbot.model.cards import DECK

_CARDS = {card: next(Card.parse(card[0] + card[1].lower())) for card in DECK}


def pokerkit_cards(cards):
    return [_CARDS[card] for card in cards]


def payouts(put_in, hands):
    """What each seat gets back, chip by chip: the nth chips of all seats go to those who paid an nth."""
    ranked = {seat: BadugiHand.from_game(pokerkit_cards(cards)) for seat, cards in hands.items()}
    pots = Counter()
    for nth in range(1, max(put_in) + 1):
        payers = [seat for seat, chips in enumerate(put_in) if chips >= nth]
        pots[tuple(seat for seat in payers if seat in ranked)] += len(payers)
    back = [0] * len(put_in)
    for contenders, chips in pots.items():
        best = max(ranked[seat] for seat in contenders)
        winners = cycle([seat for seat in contenders if ranked[seat] == best])
        for _ in range(chips):
            back[next(winners)] += 1
    return back
