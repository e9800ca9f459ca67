import hashlib

from rpbot.model.game import Reason
from rpbot.store import Store
from rpbot.store.ledger import GRANTS, Cause, purse_of

NOON = 1_800_014_400  # 2027-01-15 12:00 UTC.
DAY = 86_400


def grant(store, character, chips, note=None):
    with store.transaction():
        store.ledger.post(
            GRANTS, purse_of(character), chips, Reason.GRANT, Cause(0, organiser="총괄", note=note)
        )


def make_database(path, chips=20):
    """One character, 아린, whose id is 1."""
    with Store.open(path) as store:
        grant(store, store.roster.add("아린", "arin").id, chips)
    return path


def chips_in(path):
    with Store.open(path) as store:
        return store.ledger.chips(1)


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def damage(path, table="transfer"):
    """Overwrite one table's first page, as a failing disk might."""
    with Store.open(path) as store:
        (page,) = store.db.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (table,)).fetchone()
        (size,) = store.db.execute("PRAGMA page_size").fetchone()
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
