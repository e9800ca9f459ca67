"""The ledger as it stood after any one transfer, found without adding it up."""

from typing import NamedTuple

from rpbot.model.units import DAY_SECONDS
from rpbot.store.rows import Rows

_QUARTER_HOUR = 900
_NOT_POTS = "SELECT id FROM purse WHERE id < 'pot:'"  # The other kinds all sort before it.


class Span(NamedTuple):
    """An unbroken run of transfers. It is empty when `last` is `first - 1`."""

    first: int
    last: int


class Granted(NamedTuple):
    given: int = 0
    taken: int = 0


class Totals(Rows):
    def span(self, start: float | None, end: float | None) -> Span:
        """The transfers of `start <= at < end`.

        Balances only add up over an unbroken run, and stamps can be out of order. So a period runs to its
        last stamped transfer, and starts no sooner than where the day before it ended.
        """
        earliest, latest = self._stamped(start, end)
        if end is None:
            latest = self._value("SELECT max(id) FROM transfer")
        elif latest is None:
            latest = self._stamped(None, end)[1]
        latest = latest or 0
        if start is None:
            return Span(1, latest)
        day_before_ended = self._stamped(start - DAY_SECONDS, start)[1] or 0
        first = max(earliest or latest + 1, day_before_ended + 1)
        return Span(first, max(latest, first - 1))

    def balances(self, after: int) -> dict[str, int]:
        """Of the characters, the house and the organisers; a purse not yet used is left out."""
        query = f"""
            SELECT held.id, iif(source = held.id, source_after, target_after)
            FROM ({_NOT_POTS}) AS held CROSS JOIN transfer ON transfer.id = max(
                coalesce((SELECT max(id) FROM transfer WHERE source = held.id AND id <= ?1), 0),
                coalesce((SELECT max(id) FROM transfer WHERE target = held.id AND id <= ?1), 0))
        """
        return dict(self._db.execute(query, (after,)))

    def granted(self, after: int) -> dict[str, Granted]:
        query = f"""
            SELECT purse, given, taken FROM ({_NOT_POTS}) AS held CROSS JOIN granted ON purse = held.id
                AND transfer = (SELECT max(transfer) FROM granted WHERE purse = held.id AND transfer <= ?)
        """
        return {purse: Granted(*totals) for purse, *totals in self._db.execute(query, (after,))}

    def in_pots(self, after: int) -> dict[str, int]:
        """What each purse had put into the hands that were unsettled then, less what it had got back."""
        query = """
            WITH unsettled AS MATERIALIZED (
                SELECT source, target, chips FROM transfer INDEXED BY transfer_by_hand
                WHERE hand IS NOT NULL AND id <= ?1 AND hand IN (
                    SELECT hand FROM hand_span WHERE last_transfer > ?1 AND first_transfer <= ?1
                    UNION ALL SELECT id FROM hand WHERE status = 'live'))
            SELECT purse, sum(chips) FROM (
                SELECT source AS purse, chips FROM unsettled UNION ALL SELECT target, -chips FROM unsettled)
            WHERE purse NOT LIKE 'pot:%' GROUP BY purse
        """
        return dict(self._db.execute(query, (after,)))

    def _stamped(self, start: float | None, end: float | None) -> tuple[int | None, int | None]:
        query = (
            "SELECT min(first_transfer), max(last_transfer) FROM quarter_hour"
            f" WHERE number >= coalesce(?, -9e15) / {_QUARTER_HOUR}"
            f" AND number < coalesce(?, 9e15) / {_QUARTER_HOUR}"
        )
        earliest, latest = self._db.execute(query, (start, end)).fetchone()
        return earliest, latest
