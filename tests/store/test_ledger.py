"""The database holds these rules by itself, whatever code writes to it."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from rpbot.model.game import Reason
from rpbot.store import Store
from rpbot.store.ledger import GRANTS, HOUSE, Cause, purse_of
from tests.store.helpers import chips_in, grant, make_database

ARIN = purse_of(1)
CAUSE = Cause(0, organiser="총괄")
INSERT = "INTO transfer (id, at, source, target, chips, source_after, target_after, reason, organiser) VALUES"


@pytest.fixture
def store(tmp_path):
    with Store.open(make_database(tmp_path / "rpbot.db")) as opened:
        yield opened


@pytest.mark.parametrize(
    ("statement", "refusal"),
    [
        (f"INSERT {INSERT} (2, 0, '{ARIN}', 'house', 21, -1, 21, 'take', 'x')", "overdrawn"),
        (f"INSERT {INSERT} (2, 0, 'pot:1', '{ARIN}', 1, -1, 21, 'win', 'x')", "overdrawn"),
        (f"INSERT {INSERT} (2, 0, '{ARIN}', 'house', 5, 20, 5, 'take', 'x')", "running balances"),
        (f"INSERT {INSERT} (2, 0, '{ARIN}', 'house', -5, 25, -5, 'take', 'x')", "chips > 0"),
        (f"INSERT {INSERT} (2, 0, '{ARIN}', 'house', 5, 15, 5, 'take', NULL)", "organiser IS NOT NULL"),
        (f"INSERT OR REPLACE {INSERT} (1, 0, 'grants', '{ARIN}', 5, -25, 25, 'grant', 'x')", "append-only"),
        ("UPDATE transfer SET chips = 200", "append-only"),
        ("DELETE FROM transfer", "append-only"),
        (f"UPDATE purse SET balance = -1 WHERE id = '{ARIN}'", "overdrawn"),
    ],
)
def test_the_database_refuses(store, statement, refusal):
    with pytest.raises(sqlite3.IntegrityError, match=refusal):
        store.db.execute(statement)
    assert store.ledger.balances() == {ARIN: 20, GRANTS: -20}
    assert store.ledger.get(1).chips == 20
    assert store.ledger.get(2) is None


def test_a_key_pays_once(store):
    once = Cause(0, organiser="총괄", once="prize")
    store.ledger.post(GRANTS, ARIN, 5, Reason.GRANT, once)
    with pytest.raises(sqlite3.IntegrityError):
        store.ledger.post(GRANTS, ARIN, 5, Reason.GRANT, once)
    assert store.ledger.chips(1) == 25


def test_a_failed_inner_transaction_leaves_the_outer_one_whole(store):
    with store.transaction():
        grant(store, 1, 1)
        with pytest.raises(sqlite3.IntegrityError), store.transaction():
            grant(store, 1, 2)
            store.ledger.post(ARIN, HOUSE, 99, Reason.TAKE, CAUSE)
    assert store.ledger.chips(1) == 21


def test_rival_writers_queue_and_cannot_spend_a_chip_twice(tmp_path):
    path = make_database(tmp_path / "rpbot.db", chips=100)

    def spend(_writer):
        spent = 0
        with Store.open(path) as store:
            for _attempt in range(40):
                with suppress(sqlite3.IntegrityError):
                    with store.transaction():
                        store.ledger.post(ARIN, HOUSE, 1, Reason.TAKE, CAUSE)
                    spent += 1
        return spent

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(spend, range(4))) == 100
    assert chips_in(path) == 0
