import json

import pytest

from rpbot.games import GAMES
from rpbot.games.badugi.actions import Chips, Discard, DiscardCount, Wager
from rpbot.games.barcardi.actions import Bet, Leave, Pick, Side
from rpbot.games.replay import Replay, dump_entry, load_entry
from rpbot.model.cards import Shuffle
from rpbot.model.game import Bank, Deal, Expire, Flow, Move, Reason, Undo
from tests.games.tables import Table, random_table

DEAL = {"secret": "00ff", "salt": "7", "balances": [5, 0]}


def move(action, **changes):
    return {"seat": 0, "action": action, "balance": 20} | changes


@pytest.mark.parametrize("key", GAMES)
def test_a_stored_log_replays_to_the_same_state_after_every_entry(key):
    for seed in range(50):
        table, steps = random_table(key, seed)
        again, read = Replay(table.game, table.setup, table.rules), 0
        for _ in steps:
            for entry in table.log[read:]:
                again.apply(load_entry(table.game, json.loads(json.dumps(dump_entry(table.game, entry)))))
            read = len(table.log)
            assert again.state == table.state, seed
        record = table.game.record(table.state)
        assert json.loads(json.dumps(record)) == record


def test_undo_takes_back_one_move_and_its_chips():
    table = Table("barcardi", [20, 20])
    start = table.state
    table.play(Bet(6))
    table.refusal(Bet(1))
    assert table.replay.before_last_move is start
    assert table.apply(Undo()).flows == (Flow(Bank.POT, 0, 6, Reason.CORRECTION),)
    assert (table.state, table.balances) == (start, [20, 20])


@pytest.mark.parametrize(
    "log", [[], [Expire()], [Move(0, Bet(2), 20), Undo()], [Move(0, Bet(2), 20), Expire()]]
)
def test_only_a_move_can_be_undone(log):
    table = Table("barcardi", [20, 20])
    for entry in log:
        table.apply(entry)
    with pytest.raises(ValueError):
        table.apply(Undo())


@pytest.mark.parametrize("entry", [Expire(), Deal(Shuffle(b"", ""), (20,))])
def test_a_command_that_does_not_fit_raises(entry):
    with pytest.raises(ValueError):
        Table("badugi", [20, 20]).apply(entry)


@pytest.mark.parametrize(
    ("key", "entry", "data"),
    [
        ("barcardi", Move(0, Bet(4, Side.MPC), 20), move({"bet": 4, "pick": "mpc"})),
        ("barcardi", Move(0, Bet("all"), 20), move({"bet": "all"})),
        ("barcardi", Move(0, Pick(Side.TIE), 20), move({"pick": "tie"})),
        ("barcardi", Move(0, Leave(), 20), move({"leave": True})),
        ("badugi", Move(0, Wager.HALF, 20), move({"action": "half"})),
        ("badugi", Move(0, Chips(3), 20), move({"chips": 3})),
        ("badugi", Move(0, Discard((1, 3)), 20), move({"discard": [1, 3]})),
        ("badugi", Move(0, DiscardCount(2), 20), move({"count": 2})),
        ("badugi", Expire(), {"expire": True}),
        ("badugi", Undo(), {"undo": True}),
        ("badugi", Deal(Shuffle(b"\0\xff", "7"), (5, 0)), {"deal": DEAL}),
        ("badugi", Deal(Shuffle(b"\0\xff", "7", ("AS",)), (5, 0)), {"deal": DEAL | {"stacked": ["AS"]}}),
    ],
)
def test_the_plain_form_of_an_entry(key, entry, data):
    assert dump_entry(GAMES[key], entry) == data
    assert load_entry(GAMES[key], data) == entry


ODD_ACTIONS = [
    *({"bet": chips} for chips in (0, -2, True, 2.0, "2", None, [2])),
    *({"pick": side} for side in ("house", None, [], {})),
    *({"discard": positions} for positions in ([0], [5], [2, 1], [1, 1], [True], "1", None)),
    *({"count": count} for count in (0, 4, True)),
    *({"action": wager} for wager in ("raise", [])),
    {},
    {"bet": 2, "pick": None},
    {"bet": 2, "leave": True},
    {"leave": 1},
    {"chips": 0},
    {"action": "call", "chips": 2},
    "call",
]
ODD_DEALS = [
    *({"secret": secret} for secret in ("00FF", "0", "00 ff", "가", 12)),
    *({"stacked": cards} for cards in ([], ["AS", "AS"], ["1S"], "AS", [["AS"]])),
    *({"balances": balances} for balances in ([-1], [1.0], 5)),
    {"salt": 7},
    {"note": ""},
]


@pytest.mark.parametrize("key", GAMES)
def test_anything_that_was_not_written_by_us_is_refused(key):
    action = {"barcardi": {"bet": 2}, "badugi": {"action": "call"}}[key]
    odd = [
        *(None, [], {}, {"expire": 1}, {"undo": False}, {"expire": True, "undo": True}, {"deal": None}),
        *(move(action, **change) for change in ({"seat": -1}, {"seat": False}, {"balance": "2"}, {"x": 1})),
        *map(move, ODD_ACTIONS),
        *({"deal": DEAL | change} for change in ODD_DEALS),
    ]
    for data in odd:
        with pytest.raises(ValueError):
            load_entry(GAMES[key], data)
