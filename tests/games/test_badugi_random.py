import pytest

from rpbot.games.badugi.actions import Wager
from rpbot.games.badugi.state import Wagered
from rpbot.model.cards import DECK, face
from rpbot.model.game import Bank, PrivateCards, PrivateEvent, Refusal, Turn
from tests.games.oracles import payouts
from tests.games.tables import random_table


@pytest.mark.parametrize("seats", range(2, 9))
def test_random_hands_keep_every_card_and_chip_and_pay_as_an_independent_count_does(seats):
    for seed in range(seats - 2, 700, 7):
        table, steps = random_table("badugi", seed)
        before, put_in, hands = list(table.balances), [0] * seats, {}
        for turn, _, step in steps:
            if isinstance(step, Refusal):
                continue
            for flow in step.flows:
                if flow.target is Bank.POT:
                    put_in[flow.source] += flow.chips
            for event in step.events:
                if isinstance(event, PrivateCards):
                    hands[event.seat] = event.hand
                elif isinstance(event, Wagered) and event.wager is Wager.FOLD:
                    del hands[event.seat]
            cards = table.state.cards
            assert sorted(sum(cards.hands, cards.deck + cards.discards)) == sorted(DECK), seed
            if isinstance(turn, Turn) and isinstance(table.turn, Turn):
                same_exchange = turn.private and set(table.turn.seats) <= set(turn.seats)
                assert table.turn.number > turn.number or same_exchange, seed
                assert all(table.view(seat).may_act for seat in table.turn.seats), seed
        expected = zip(before, put_in, payouts(put_in, hands), strict=True)
        assert table.balances == [start - paid + back for start, paid, back in expected], seed
        assert table.game.table_cards(table.state) == (hands if len(hands) > 1 else {}), seed


def cards_in(value):
    text = repr(value)
    return {card for card in DECK if repr(card) in text or face(card) in text}


def test_no_event_or_refusal_holds_a_card_that_its_hearers_may_not_see():
    for seed in range(140):
        table, steps = random_table("badugi", seed)
        held = [set() for _ in table.balances]
        for turn, seat, step in steps:
            for own, hand in zip(held, table.state.cards.hands, strict=True):
                own.update(hand)
            if isinstance(step, Refusal):
                assert cards_in(step) <= (held[seat] if turn.private else set()), seed
                continue
            shown = cards_in(table.game.table_cards(table.state))
            assert not (shown and isinstance(table.turn, Turn)), seed
            for event in step.events:
                assert cards_in(event) <= (held[event.seat] if isinstance(event, PrivateEvent) else shown), (
                    seed
                )
