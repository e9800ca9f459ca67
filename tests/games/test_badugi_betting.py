import pytest

from rpbot.games.badugi import pots
from rpbot.games.badugi.actions import Chips, Discard, Wager
from rpbot.games.badugi.prices import legal_bets
from rpbot.games.badugi.ranking import strength
from rpbot.model.game import Reason, Refusal, Undo, Waiting
from tests.games.tables import PASS, Table, stacked

CHECK, PING, CALL, DOUBLE, QUARTER, HALF, FULL, MAX, FOLD = Wager
GOLF, SECOND, NINE, KINGS = "AC 2D 3H 4S", "AD 2H 3S 5C", "6C 7D 8H 9S", "KC KD KH KS"


def dealt(*balances, top="", **settings):
    table = Table("badugi", balances, **settings)
    table.deal(top)
    return table


def offered(table):
    bets = legal_bets(table.state, table.state.stage, table.balances[table.turn.seats[0]])
    return " ".join(f"{wager}:{price}" if price else wager for wager, price in bets.items())


def test_a_whole_hand_with_the_price_of_every_bet():
    top = stacked("AS 4H KH 7D", "2C 5D 9S QC", "3H 6S JS TH", then="JC 8D 4D KS 6H QD 8C")
    table = dealt(40, 50, 36, top=top)
    course = [
        ("check ping:2 quarter:2 half:3 full:6 max:38 fold", PING),
        ("call:2 double:4 quarter:4 half:6 full:10 max:48 fold", CALL),
        ("call:2 double:4 quarter:5 half:7 full:12 max:34 fold", CALL, (3,), (4,), (3, 4)),
        ("check ping:2 quarter:3 half:6 full:12 max:36 fold", HALF),
        ("call:6 double:12 quarter:11 half:15 full:24 max:46 fold", CALL),
        ("call:6 double:12 quarter:12 half:18 full:30 max:32 fold", CALL, (), (4,), (4,)),
        ("check ping:2 quarter:8 half:15 full:30 max:30 fold", PING),
        ("call:2 double:4 quarter:10 half:18 full:34 max:40 fold", DOUBLE),
        ("call:4 double:8 quarter:13 half:22 max:26 fold", FOLD),
        ("call:2 double:6 quarter:11 half:20 max:28 fold", CALL, (3,), ()),
        ("check ping:2 quarter:10 half:19 max:26 fold", CHECK),
        ("check quarter:10 half:19 max:36 fold", QUARTER),
        ("call:10 double:20 quarter:22 max:26 fold", CALL),
    ]
    for prices, bet, *discards in course:
        assert offered(table) == prices
        table.play(bet, *map(Discard, discards))
    assert table.balances == [74, 26, 26]
    assert table.game.table_cards(table.state) == {0: ("AS", "4H", "8C", "7D"), 1: ("2C", "5D", "9S", "6H")}
    assert table.game.record(table.state)["seats"][2] == {
        "dealt": "♥3 ♠6 ♠J ♥10",
        "morning": "♠J ♥10 → ♦4 ♠K",
        "noon": "♠K → ♦Q",
        "cards": "♥3 ♠6 ♦4 ♦Q",
        "plays": "♥3 ♦4 ♠6",
        "folded": True,
        "paid": 10,
        "won": 0,
        "net": -10,
    }


def test_the_pot_can_be_set_to_include_the_call():
    table = dealt(50, 50, 50, pot_includes_call=True)
    table.play(FULL)
    assert offered(table) == "call:6 double:12 quarter:11 half:15 full:24 max:48 fold"


def test_prices_stay_exact_beyond_floating_point():
    table = dealt(*[10**18] * 3, minimum=2**53 + 1)
    assert f" quarter:{3 * 2**51 + 1} " in offered(table)


@pytest.mark.parametrize(
    ("before", "action", "reason"),
    [
        ([PING], CHECK, "check_facing_bet"),
        ([CHECK], PING, "ping_not_first"),
        ([FOLD], PING, "ping_not_first"),
        ([], DOUBLE, "nothing_to_double"),
        ([FULL], FULL, "above_balance"),
        ([], Chips(5), "no_such_price"),
        ([], Chips(0), "no_such_price"),
        ([], Chips(19), "above_balance"),
        ([], Discard((1,)), "bet_now"),
    ],
)
def test_an_illegal_bet_is_asked_back(before, action, reason):
    table = dealt(20, 15, 20)
    for bet in before:
        table.play(bet)
    assert table.refusal(action) == reason


def test_a_bet_out_of_turn_is_refused():
    assert dealt(20, 20).move(1, FOLD) == Refusal("not_your_turn")


def test_a_call_with_nothing_owed_is_a_check_and_an_amount_is_the_bet_of_that_price():
    table = dealt(20, 20, 20)
    bets = [table.play(action).events[0] for action in (CALL, Chips(3), Chips(3))]
    assert [(bet.wager, bet.chips) for bet in bets] == [(CHECK, 0), (HALF, 3), (CALL, 3)]


def test_raises_can_be_capped():
    table = dealt(50, 50, 50, 5, max_raises=1)
    table.play(PING, DOUBLE)
    assert offered(table) == "call:4 fold"
    assert table.refusal(MAX) == "raises_capped"
    table.play(CALL)
    assert offered(table) == "call:3 max:3 fold"


def test_an_all_in_reopens_the_round_only_if_it_lifts_the_highest_total():
    short, over = dealt(50, 50, 7), dealt(50, 50, 9)
    for table in (short, over):
        table.play(FULL, CALL, MAX)
    assert short.turn.private
    assert offered(over).startswith("call:1 double:8 ")


def test_the_first_seat_that_can_still_act_is_first_and_may_ping():
    table = dealt(2, 20, 20, 20)
    table.play(FOLD, CHECK, CHECK, PASS, PASS, PASS)
    assert table.turn.seats == (2,)
    assert " ping:2 " in offered(table)


def test_a_missed_turn_is_a_check_if_free_and_otherwise_a_fold():
    table = dealt(20, 20)
    assert table.expire().events[0].wager is CHECK
    table.play(HALF)
    assert table.expire().events[0].wager is FOLD
    assert table.balances == [18, 22]


def test_an_uncalled_all_in_takes_the_pot_and_its_own_bet_without_showing():
    table = dealt(30, 20, 20)
    step = table.play(MAX, FOLD, FOLD)
    assert [(flow.reason, flow.chips) for flow in step.flows] == [(Reason.RETURN, 28), (Reason.WIN, 6)]
    assert table.balances == [34, 18, 18]
    assert not table.game.table_cards(table.state)


def test_a_called_all_in_skips_the_betting_but_none_of_the_exchanges():
    table = dealt(10, 30, top=stacked(GOLF, NINE))
    table.play(MAX, CALL)
    for _ in range(3):
        assert (table.turn.private, table.turn.seats) == (True, (0, 1))
        table.play(PASS, PASS)
    assert (table.turn, table.balances) == (Waiting.FOR_NOTHING, [20, 20])


def test_an_all_in_wins_only_what_it_matched():
    table = dealt(5, 20, 20, top=stacked(GOLF, SECOND, NINE))
    table.play(MAX, MAX, CALL)
    table.run_out()
    assert table.balances == [15, 30, 0]


def test_three_pots_and_an_uncalled_bet_come_out_as_in_pokerkit():
    table = dealt(10, 25, 60, 40, minimum=1, top=stacked(GOLF, SECOND, KINGS, NINE))
    table.play(MAX, MAX, MAX, CALL)
    divided = table.run_out().events[-1].pots
    assert [pot[:2] for pot in divided] == [(40, (0, 1, 2, 3)), (45, (1, 2, 3)), (30, (2, 3))]
    assert table.balances == [40, 45, 20, 30]


def test_a_seat_short_of_the_ante_puts_in_all_it_has():
    table = dealt(3, 20, 20, ante_seeds=2, top=stacked(GOLF, NINE, SECOND))
    assert table.balances == [0, 16, 16]
    table.run_out()
    assert table.balances == [9, 16, 18]


def test_suits_break_no_tie_and_odd_chips_go_out_from_the_first_seat():
    table = dealt(11, 11, 11, 11, minimum=11, top=stacked(NINE, GOLF, "AD 2H 3S 4C", "AH 2S 3C 4D"))
    table.run_out()
    assert table.balances == [0, 15, 15, 14]


def test_the_showdown_of_wikipedias_teaching_hand():
    # Its blinds and fixed limits are not ours, so the chips paid are given: Bob, Carol, Ted, Alice.
    carol, alice = strength(["3S", "5D", "7C", "8H"]), strength(["2S", "4C", "6D", "9H"])
    assert pots.winnings(pots.divide([4, 16, 0, 16], {1: carol, 3: alice}), 4) == (0, 36, 0, 0)


def test_a_player_whose_chips_were_taken_mid_hand_is_all_in_for_what_they_paid():
    table = dealt(20, 20, top=stacked(NINE, GOLF))
    table.play(FULL)
    table.balances[1] = 0
    assert table.refusal(MAX) == "no_chips"
    table.play(CALL)
    table.run_out()
    assert table.balances == [18, 4]


def test_only_a_bet_read_from_prose_that_did_not_end_the_hand_can_be_corrected():
    table = dealt(40, 10)
    table.play(MAX, CALL)
    assert table.correctable() and not table.correctable(from_prose=False)
    table.apply(Undo())
    assert (table.balances, table.pot) == ([0, 8], 42)
    table.play(FOLD)
    assert not table.correctable()
