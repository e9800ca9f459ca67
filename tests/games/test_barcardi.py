from collections import Counter
from itertools import product
from math import perm

import pytest

from rpbot.games.barcardi import coup
from rpbot.games.barcardi.actions import Bet, Leave, Pick, Side
from rpbot.model.game import Bank, Refusal, Turn, View, Waiting
from tests.games.tables import Table, random_table

MPC_WINS, DEALER_WINS, TIE = "9S 2D KH 3C", "2D 9S 3C KH", "9S 9D KH KC"
BY_WORTH = ["KS", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S"]
# The house table: the dealer's score by row, the MPC's third card from 0 to 9 by column.
THIRD_CARD_TABLE = [
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDD.D",
    "..DDDDDD..",
    "....DDDD..",
    "......DD..",
    "..........",
]


def table_of(*balances, **settings):
    return Table("barcardi", balances, **settings)


def dealt(mpc, dealer, *next_cards):
    return coup.play([BY_WORTH[worth] for worth in (mpc, dealer, 0, 0, *next_cards)])


@pytest.mark.parametrize(
    ("pick", "cards", "after"),
    [
        pytest.param(Side.MPC, DEALER_WINS, 18, id="a wrong pick loses the stake"),
        pytest.param(Side.MPC, MPC_WINS, 22, id="the MPC pays even"),
        pytest.param(Side.DEALER, DEALER_WINS, 21, id="the dealer pays one chip less"),
        pytest.param(Side.TIE, TIE, 38, id="a tie pays nine times"),
        pytest.param(Side.DEALER, TIE, 18, id="other picks lose on a tie"),
        pytest.param(Side.TIE, MPC_WINS, 18, id="a wrong tie loses only the stake"),
    ],
)
def test_two_chips_bet_from_twenty(pick, cards, after):
    table = table_of(20, 20)
    table.play(Bet(2), Leave(), Pick(pick))
    table.deal(cards)
    assert table.balances == [after, 20]
    assert table.banks[Bank.HOUSE] == 20 - after


def test_a_tie_can_be_set_to_return_stakes():
    table = table_of(20, 20, 20, tie_returns_stakes=True)
    table.play(*(Bet(2, side) for side in (Side.DEALER, Side.MPC, Side.TIE)))
    table.deal(TIE)
    assert table.balances == [20, 20, 38]


def test_a_card_is_worth_its_number_and_a_picture_ten():
    assert [coup.score([rank + "H"]) for rank in "A23456789TJQK"] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0]
    assert coup.score(["9H", "8S", "7D"]) == 4


@pytest.mark.parametrize("dealer", range(8))
def test_every_cell_of_the_third_card_table(dealer):
    for mpc in range(6):
        coups = [dealt(mpc, dealer, third, 0) for third in range(10)]
        assert [played.mpc[2] for played in coups] == BY_WORTH
        assert "".join("D" if len(c.dealer) == 3 else "." for c in coups) == THIRD_CARD_TABLE[dealer]


@pytest.mark.parametrize(("mpc", "dealer"), list(product((6, 7), range(8))))
def test_when_the_mpc_stands_the_dealer_draws_the_fifth_card_up_to_five(mpc, dealer):
    played = dealt(mpc, dealer, 1, 2)
    assert len(played.mpc) == 2
    assert played.dealer[2:] == (("AS",) if dealer <= 5 else ())


def test_nobody_draws_against_a_natural():
    for natural, other in product((8, 9), range(10)):
        assert [len(cards) for cards in (*dealt(natural, other), *dealt(other, natural))] == [2] * 4


def test_exact_outcomes_of_all_ordered_six_card_deals():
    left = [16] + [4] * 9
    outcomes = Counter()

    def explore(top, ways):
        try:
            outcomes[coup.play(top).winner] += ways * perm(52 - len(top), 6 - len(top))
        except IndexError:  # The rules call for another card.
            for worth, card in enumerate(BY_WORTH):
                if copies := left[worth]:
                    left[worth] -= 1
                    explore([*top, card], ways * copies)
                    left[worth] += 1

    explore([], 1)
    assert outcomes == {Side.MPC: 6_548_674_432, Side.DEALER: 6_737_232_640, Side.TIE: 1_372_227_328}


def test_a_hand_with_a_missed_bet_and_a_held_pick():
    table = table_of(20, 31, 14, 25, bet_seconds=120, pick_seconds=45)
    assert table.turn == Turn(1, (0,), 120)
    table.play(Bet(4, Side.MPC), Bet(5))
    table.expire()
    table.play(Bet("min"))
    assert (table.balances, table.pot) == ([16, 26, 14, 23], 11)
    assert table.turn == Turn(5, (1,), 45)
    table.play(Pick(Side.DEALER), Pick(Side.TIE))
    assert table.turn is Waiting.FOR_DECK
    table.deal("4C 2S KD 3H 7H AD")
    assert table.balances == [16, 35, 14, 23]
    assert table.game.record(table.state) == {
        "mpc": {"cards": "♣4 ♦K ♥7", "score": 1},
        "dealer": {"cards": "♠2 ♥3 ♦A", "score": 6},
        "winner": "dealer",
        "seats": [
            {"stake": 4, "pick": "mpc", "net": -4},
            {"stake": 5, "pick": "dealer", "net": 4},
            {"stake": 0, "out": "missed_bet", "net": 0},
            {"stake": 2, "pick": "tie", "net": -2},
        ],
    }


@pytest.mark.parametrize(
    ("balance", "action", "reason"),
    [
        (20, Bet(3), "below_minimum"),
        (20, Bet(-3), "below_minimum"),
        (8, Bet(9), "above_balance"),
        (20, Bet(11), "above_maximum"),
        (20, Bet("all"), "above_maximum"),
        (3, Bet("all"), "short_of_minimum"),
        (20, Pick(Side.TIE), "bet_first"),
    ],
)
def test_a_bad_bet_is_asked_back_and_never_trimmed(balance, action, reason):
    assert table_of(balance, 20, minimum=4, max_bet=10).refusal(action) == reason


def test_a_stake_cannot_be_changed_or_withdrawn_once_picking_has_begun():
    table = table_of(20, 20)
    table.play(Bet("all"), Bet(2))
    assert table.balances == [0, 18]
    assert [table.refusal(action) for action in (Bet(2), Bet(2, Side.TIE), Leave())] == ["pick_now"] * 3


def test_a_held_pick_can_be_changed_until_its_turn_comes():
    table = table_of(20, 20, 20)
    table.play(Bet(2), Bet(2, Side.TIE), Bet(2))
    turn = table.turn
    assert [table.view(seat) for seat in range(3)] == [View("pick", may) for may in (True, True, False)]
    table.move(1, Pick(Side.MPC))
    assert table.turn == turn
    assert table.move(2, Pick(Side.MPC)) == Refusal("not_your_turn")
    table.play(Pick(Side.TIE))
    assert (table.turn.seats, table.view(1)) == ((2,), None)
    assert table.move(1, Pick(Side.DEALER)) == Refusal("not_your_turn")
    table.play(Pick(Side.TIE))
    table.deal(MPC_WINS)
    assert table.balances == [18, 22, 18]


@pytest.mark.parametrize(("missed_pick", "after"), [("refund", 20), ("lose", 14)])
def test_a_missed_pick(missed_pick, after):
    table = table_of(20, 20, missed_pick=missed_pick)
    table.play(Bet(6), Bet(2, Side.MPC))
    table.expire()
    table.deal(MPC_WINS)
    assert table.balances == [after, 22]


def test_no_card_is_dealt_when_nobody_is_left():
    table = table_of(20, 20)
    table.play(Bet(6), Leave())
    table.expire()
    assert (table.turn, table.balances) == (Waiting.FOR_NOTHING, [20, 20])
    assert not table.game.table_cards(table.state)


def test_a_move_can_be_corrected_unless_it_ended_the_hand():
    table = table_of(20, 20)
    table.play(Leave())
    assert table.correctable(from_prose=False)
    table.play(Leave())
    assert not table.correctable()


def test_a_hand_is_settled_only_once():
    table = table_of(20, 20)
    with pytest.raises(ValueError):
        table.deal(TIE)
    table.play(Bet(2, Side.TIE), Leave())
    table.deal(TIE)
    for again in (table.deal, table.expire):
        with pytest.raises(ValueError):
            again()
    assert table.move(1, Bet(2)) == Refusal("not_your_turn")
    assert table.balances == [38, 20]


def test_random_hands_move_exactly_the_chips_that_the_record_shows():
    for seed in range(300):
        table, steps = random_table("barcardi", seed)
        before = list(table.balances)
        list(steps)
        nets = [seat["net"] for seat in table.game.record(table.state)["seats"]]
        assert nets == [after - start for after, start in zip(table.balances, before, strict=True)], seed
