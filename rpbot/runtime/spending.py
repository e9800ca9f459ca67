"""An estimate of today's bill."""

from collections import Counter
from collections.abc import Iterable

from rpbot.config.running import Running
from rpbot.model.units import DAY_SECONDS
from rpbot.runtime.timing import Clock
from rpbot.store import Store


class Spending:
    def __init__(self, store: Store, running: Running, clock: Clock) -> None:
        self.running = running
        self._store = store
        self._clock = clock
        self._day: int | None = None
        self._billed: set[tuple[str, str]] = set()
        self._counts: Counter[str] = Counter()
        self.unsaved: dict[int, set[tuple[str, str]]] = {}  # By day. Emptied once `save` is committed.

    def bill(self, item: str, ids: Iterable[str]) -> None:
        day = self._today()
        if new := {(item, each) for each in ids} - self._billed:
            self._billed |= new
            self._counts[item] += len(new)
            self.unsaved.setdefault(day, set()).update(new)

    def dollars(self) -> float:
        self._today()
        return float(sum(price * self._counts[item] for item, price in self.running.prices))

    def is_near_budget(self) -> bool:
        return round(100 * self.dollars() / self.running.daily_budget, 6) >= self.running.stop_at_percent

    def save(self) -> None:
        for day, billed in self.unsaved.items():
            self._store.bills.add(day, billed)

    def _today(self) -> int:
        day = int(self._clock() // DAY_SECONDS)
        if day != self._day:
            self._billed = self._store.bills.of_day(day) | self.unsaved.get(day, set())
            self._day, self._counts = day, Counter(item for item, _id in self._billed)
        return day
