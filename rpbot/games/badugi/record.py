"""A 바둑이 hand as organisers read it in an export. It reveals every card."""

from collections.abc import Iterator
from typing import Any

from rpbot.games.badugi import cards, pots
from rpbot.games.badugi.ranking import playing_cards
from rpbot.games.badugi.state import EXCHANGES, Exchange, Hand, Over
from rpbot.games.values import faces
from rpbot.model.game import Seat


def record(hand: Hand) -> dict[str, Any]:
    first_hands = cards.deal(hand.cards.shuffle, hand.setup.players).hands
    seats: list[dict[str, Any]] = [
        {
            "dealt": faces(first_hands[seat]),
            **dict(_swaps(hand, seat)),
            "cards": faces(held),
            "plays": faces(playing_cards(held)),
            "folded": seat not in hand.live,
            "paid": hand.paid[seat],
        }
        for seat, held in enumerate(hand.cards.hands)
    ]
    if not isinstance(hand.stage, Over):
        return {"seats": seats}
    for entry, won in zip(seats, pots.winnings(hand.stage.pots, len(seats)), strict=True):
        entry.update(won=won, net=won - entry["paid"])
    return {"pots": [pot.chips for pot in hand.stage.pots], "showdown": bool(hand.shown), "seats": seats}


def _swaps(hand: Hand, seat: Seat) -> Iterator[tuple[str, str]]:
    unfinished = hand.stage.swaps if isinstance(hand.stage, Exchange) else ()
    for name, swaps in zip(EXCHANGES, (*hand.exchanges, unfinished), strict=False):
        for swap in swaps:
            if swap.seat == seat:
                yield name, f"{faces(swap.thrown)} → {faces(swap.drawn)}" if swap.drawn else "pass"
