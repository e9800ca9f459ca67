"""SQLite, and the only SQL. One `Store` is one connection, for one thread at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from rpbot.store.alerts import Alerts
from rpbot.store.bills import Bills
from rpbot.store.database import connect
from rpbot.store.faults import explain, path_of
from rpbot.store.hands import Hands
from rpbot.store.history import History
from rpbot.store.inbox import Inbox
from rpbot.store.ledger import Ledger
from rpbot.store.notes import Notes
from rpbot.store.outbox import Outbox
from rpbot.store.parcels import Parcels
from rpbot.store.renames import Renames
from rpbot.store.roster import Roster
from rpbot.store.tables import Tables
from rpbot.store.totals import Totals

# A full, locked or unwritable database, as opposed to a fault in what was asked of it.
StorageFailure = sqlite3.OperationalError


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.alerts = Alerts(db)
        self.bills = Bills(db)
        self.hands = Hands(db)
        self.history = History(db)
        self.inbox = Inbox(db)
        self.ledger = Ledger(db)
        self.notes = Notes(db)
        self.outbox = Outbox(db)
        self.parcels = Parcels(db)
        self.renames = Renames(db)
        self.roster = Roster(db)
        self.tables = Tables(db)
        self.totals = Totals(db)

    @classmethod
    def open(cls, path: Path | None = None) -> Self:
        """Open, making or migrating as needed. With no path, the store is thrown away on closing."""
        return cls(connect(path))

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        """Damage or a full disk met on the way out becomes a `UserError`."""
        try:
            if isinstance(error, sqlite3.Error):
                explain(error, path_of(self.db))
        finally:
            self.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. It takes the write lock at once, so writers queue and never deadlock."""
        nested = self.db.in_transaction
        self.db.execute("SAVEPOINT nested" if nested else "BEGIN IMMEDIATE")
        try:
            yield
            self.db.execute("RELEASE nested" if nested else "COMMIT")
        except BaseException:
            # After some errors, such as a full disk, SQLite has rolled back by itself.
            if self.db.in_transaction:
                for statement in ("ROLLBACK TO nested", "RELEASE nested") if nested else ("ROLLBACK",):
                    self.db.execute(statement)
            raise

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read one consistent state without holding up any writer."""
        if self.db.in_transaction:
            yield
            return
        self.db.execute("BEGIN")
        try:
            yield
        finally:
            self.db.rollback()
