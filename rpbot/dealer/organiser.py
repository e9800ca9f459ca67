"""What an organiser can do to a table, from any process. The running dealer does the talking."""

from collections.abc import Iterator
from contextlib import contextmanager

from rpbot.config import Settings
from rpbot.dealer import clocks
from rpbot.dealer.cashier import signed
from rpbot.dealer.hand import void_hand
from rpbot.dealer.house import House
from rpbot.dealer.table import Table
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.platform import Venue
from rpbot.store import Store


class Organiser:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings

    def pause(self, table: int, by: str, reason: str, at: float) -> None:
        """For as long as 총괄 호출 would."""
        self._stop(table, by, reason, at, until=at + self._settings.table.call_pause_minutes * 60)

    def hold(self, table: int, by: str, reason: str, at: float) -> None:
        """Until an organiser resumes or voids it."""
        self._stop(table, by, reason, at, until=None)

    def resume(self, table: int, at: float) -> None:
        with self._table(table, at) as found:
            if found.state.pause is None:
                raise UserError(_("Table {table} is not paused.").format(table=table))
            clocks.resume(found)
            self._store.alerts.clear_table(table)

    def void(self, table: int, by: str, reason: str, at: float, hand: int | None = None) -> None:
        """With `hand`, only if that is still the table's hand: the one that the organiser was looking at."""
        by, reason = signed(by, reason)
        with self._table(table, at) as found:
            if found.state.progress is None or hand not in (None, found.progress.hand):
                problem = _(
                    "Table {table} has no such hand in progress. Mend a finished hand with a grant or a take."
                )
                raise UserError(problem.format(table=table))
            found.state.pause = None
            void_hand(found, by, reason)
            self._store.alerts.clear_table(table)

    def close(self, table: int, at: float) -> None:
        with self._table(table, at) as found:
            if found.state.progress:
                raise UserError(_("Table {table} has a hand in progress. Void it first.").format(table=table))
            found.close()
            self._store.alerts.clear_table(table)

    def _stop(self, table: int, by: str, reason: str, at: float, until: float | None) -> None:
        by, reason = signed(by, reason)
        with self._table(table, at) as found:
            if found.state.pause is None:
                found.say(found.word("paused", reason=reason))
            clocks.pause(found, by, reason, until)

    @contextmanager
    def _table(self, table: int, at: float) -> Iterator[Table]:
        with self._store.transaction():
            row = self._store.tables.get(table) if 0 < table < 2**63 else None
            if row is None or not row.is_open:
                raise UserError(_("There is no open table {table}.").format(table=table))
            found = Table(
                House(self._store, self._settings, Venue(row.platform, adds_members=False)), row, at
            )
            yield found
            found.save(row.due_at)
            self._store.tables.wake(table)
