import pytest

from rpbot.games.badugi.actions import AFTER_MORNING, Discard, DiscardCount, Wager
from rpbot.games.badugi.state import AnswerHeld, Dealt, Exchanged, Served
from rpbot.games.shuffle import deck, reshuffled
from rpbot.model.cards import Shuffle
from rpbot.model.game import Refusal, Turn, View, Waiting
from tests.games.tables import PASS, Table, stacked

HANDS = ("AS 2S 3S 4S", "AH 2H 3H 4H", "AD 2D 3D 4D")
ALL = Discard((1, 2, 3, 4))


@pytest.fixture
def table():
    table = Table("badugi", [20] * 3, options=[AFTER_MORNING], exchange_seconds=90)
    table.deal(stacked(*HANDS, then="KC QC JC TC"))
    return table


def test_cards_go_out_one_at_a_time_and_only_to_their_seats():
    table = Table("badugi", [20, 20])
    assert table.turn is Waiting.FOR_DECK
    step = table.deal("AS KH 2S QH 3S JH 4S TH")
    assert step.events[1:] == (Dealt(0, ("AS", "2S", "3S", "4S")), Dealt(1, ("KH", "QH", "JH", "TH")))
    assert not table.turn.private


def test_after_morning_has_three_exchanges_each_followed_by_betting(table):
    private = []
    while isinstance(table.turn, Turn):
        private.append(table.turn.private)
        table.expire()
    assert private == [True, False, False, False] * 3


def test_answers_are_held_and_changeable_and_served_in_seat_order(table):
    assert table.move(2, Discard((1, 2))).events == (AnswerHeld(2, (1, 2)),)
    table.move(2, Discard((2, 4)))
    assert table.turn == Turn(1, (0, 1), 90, private=True)
    assert table.view(2) == View("draw", True, ("AD", "2D", "3D", "4D"))
    assert table.move(0, Discard((3,))).events == (Served(0, ("AS", "2S", "KC", "4S"), ("3S",), ("KC",)),)
    assert table.turn == Turn(1, (1,), 90, private=True)
    assert table.move(0, ALL) == Refusal("not_your_turn")
    assert table.move(1, PASS).events == (
        Served(2, ("AD", "QC", "3D", "JC"), ("2D", "4D"), ("QC", "JC")),
        Exchanged("morning", ((0, 1), (1, 0), (2, 2)), (), False),
    )
    assert table.turn == Turn(2, (0,), 300)


def test_the_clock_passes_for_the_silent_and_honours_held_answers(table):
    table.move(1, Discard((1,)))
    assert table.expire().events[-1] == Exchanged("morning", ((0, 0), (1, 1), (2, 0)), (0, 2), False)


def test_a_bare_count_is_asked_back_with_the_numbered_hand(table):
    assert table.move(1, DiscardCount(2)) == Refusal("which_cards", {"count": 2, "hand": "①♥A ②♥2 ③♥3 ④♥4"})


@pytest.mark.parametrize("action", [Wager.FOLD, Discard((0,)), Discard((5,)), Discard((2, 2))])
def test_anything_but_positions_is_asked_back(table, action):
    assert table.refusal(action) == "exchange_now"


def test_an_answer_stands_once_a_card_is_dealt_or_the_counts_are_told(table):
    table.play(PASS)
    assert table.correctable()
    table.play(ALL)
    assert not table.correctable()
    table.play(PASS)
    assert not table.correctable()


def test_a_short_deck_is_used_up_before_the_discards_without_those_just_thrown():
    table = Table("badugi", [2] * 8, max_players=8)
    shuffle = Shuffle(b"secret", "77")
    table.deal(secret=shuffle.secret)
    thrown = [
        card for answer in [ALL] * 4 + [Discard((1, 2))] for card in table.play(answer).events[0].thrown
    ]
    assert table.play(ALL).events[0].drawn == deck(shuffle)[-2:] + reshuffled(thrown, shuffle, 1)[:2]
    assert table.play(PASS, PASS).events[0].reshuffled


def test_eight_seats_can_all_change_every_card_three_times():
    table = Table("badugi", [2] * 8, max_players=8)
    table.deal()
    for _ in range(24):
        served = table.play(ALL).events[0]
        assert len(set(served.drawn) - set(served.thrown)) == 4
    assert len({card for hand in table.game.table_cards(table.state).values() for card in hand}) == 32


def test_a_hand_voided_during_an_exchange_records_what_was_served(table):
    table.play(Discard((1,)))
    seats = table.game.record(table.state)["seats"]
    assert [seat.get("morning") for seat in seats] == ["♠A → ♣K", None, None]
