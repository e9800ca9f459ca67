"""What the platform has billed, each thing once a UTC day."""

from collections.abc import Iterable

from rpbot.store.rows import Rows

DAYS_KEPT = 31


class Bills(Rows):
    def add(self, day: int, billed: Iterable[tuple[str, str]]) -> None:
        """`billed` is pairs of a price-list item and an id."""
        self._db.executemany(
            "INSERT OR IGNORE INTO billed VALUES (?, ?, ?)", [(day, *each) for each in billed]
        )
        self._db.execute("DELETE FROM billed WHERE day < ?", (day - DAYS_KEPT,))

    def of_day(self, day: int) -> set[tuple[str, str]]:
        return set(self._db.execute("SELECT item, id FROM billed WHERE day = ?", (day,)))
