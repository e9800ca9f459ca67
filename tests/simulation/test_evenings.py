"""The quick slice of the long run."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.simulation.evening import Evening

pytestmark = pytest.mark.simulation

EVENTS = {
    *("barcardi", "badugi", "showdown", "2 seats", "8 seats", "another hand", "invitation", "result"),
    *("deal", "move", "undo", "expire", "void hand", "void by the dealer", "export of a live hand"),
    *("banter", "out of turn", "silence", "leaving", "calling the organisers", "opting out", "stranger"),
    *("read as unclear", "read as refused", "read as to_confirm", "read as withdrawn", "read as correction"),
    *("table.confirm.large in group", "table.confirm.guess in group", "table.confirm.guess in private"),
    *("read as not_binding", "read as recruitment", "read as unreadable", "wrong conversation"),
    *(
        "repeated message",
        "late message",
        "reordered message",
        "failed read",
        "conversation unread",
        "outage",
    ),
    *("failed send", "refused send", "stale send", "lost answer", "conversation stuck", "rate limit"),
    *("clock jump", "full disk", "new settings", "budget spent", "allowance"),
    *("grant", "take", "reversal", "staff order", "pause", "hold", "resume", "void"),
    *("crash inside a transaction", "crash between transactions", "crash before a call"),
    *("crash after a read", "crash after a send"),
}


def test_every_invariant_holds_through_every_kind_of_event():
    """Any change to the dealer changes what a seed meets, so this plays on until it has met everything."""
    met = Counter()
    for seed in range(40):
        met += Evening(seed).play(hands=30)
        if seed >= 5 and met.keys() >= EVENTS:
            break
    assert EVENTS - met.keys() == set()


def test_a_seed_replays_word_for_word_in_another_process():
    def replay(hash_seed):
        command = [sys.executable, "-m", "tests.simulation", "--replay", "3", "--hands", "5"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONUTF8": "1"}
        root = Path(__file__).parents[2]
        return subprocess.run(command, cwd=root, env=environment, capture_output=True, check=True).stdout

    first = replay("1")
    assert first.count(b"SHA-256") >= 5
    assert first == replay("2")
