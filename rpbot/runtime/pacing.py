"""Rate limits: what is left of each, and how fast that lets a poller go."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter

from rpbot.model.platform import Allowance, Trouble, Unavailable
from rpbot.runtime.timing import Clock
from rpbot.store import Store

FREE_SHARE = 0.2  # Of each limit, spent at any speed.
RESERVED_SHARE = 0.05  # Left for retries, `doctor` and the account's human user.
SLOWEST_SECONDS = 30.0  # A call this often is set aside for the whole rest of the window…
BURST_SECONDS = 2 * 3600.0  # …and what is over may be spent at a rate that would last this long.
LONGEST_SPACING_SECONDS = 300.0


@dataclass(slots=True)
class _Bucket:
    window: float
    limit: int
    remaining: int
    resets_at: float
    reported: bool

    def roll(self, now: float) -> None:
        if now >= self.resets_at:
            self.remaining, self.resets_at = self.limit, now + self.window
        self.resets_at = min(self.resets_at, now + 2 * self.window)  # The clock may have been set back.

    def spacing(self, now: float) -> float:
        """Seconds between calls. A busy evening may take most of a day's limit, but never all of it."""
        left = self.resets_at - now
        usable = self.remaining - RESERVED_SHARE * self.limit
        if self.remaining > (1 - FREE_SHARE) * self.limit:
            return 0.0
        if usable < 1:
            return left
        steady = min(1 / SLOWEST_SECONDS, usable / left)
        return 1 / (steady + (usable - steady * left) / min(left, BURST_SECONDS))


_as_row = attrgetter(*_Bucket.__slots__)  # `astuple` copies deeply, and this runs in every transaction.


class Pacer:
    def __init__(self, store: Store, assumed: Mapping[str, Mapping[int, int]], clock: Clock) -> None:
        self._store = store
        self._clock = clock
        saved = store.notes.get("runtime", "limits") or {}
        self._routes = {route: {row[0]: _Bucket(*row) for row in rows} for route, rows in saved.items()}
        self.assume(assumed)

    def assume(self, assumed: Mapping[str, Mapping[int, int]]) -> None:
        """Take these calls by minutes for every window that the platform has not reported."""
        for route, limits in assumed.items():
            buckets = self._routes.setdefault(route, {})
            for minutes, limit in limits.items():
                bucket = buckets.setdefault(60 * minutes, _Bucket(60 * minutes, limit, limit, 0.0, False))
                if not bucket.reported:
                    bucket.remaining, bucket.limit = bucket.remaining + limit - bucket.limit, limit

    def admit(self, route: str) -> None:
        now = self._clock()
        buckets = self._buckets(route, now)
        if waits := [bucket.resets_at - now for bucket in buckets if bucket.remaining <= 0]:
            raise Unavailable(Trouble.RATE_LIMIT, f"{route}: limit reached", wait=max(waits))
        for bucket in buckets:
            bucket.remaining -= 1

    def observe(self, route: str, allowances: Iterable[Allowance]) -> None:
        now, buckets = self._clock(), self._routes.setdefault(route, {})
        # Of two limits over the same window, the tighter is kept.
        for each in sorted(allowances, key=lambda allowance: -allowance.remaining):
            buckets[each.window] = _Bucket(
                each.window, each.limit, each.remaining, now + each.resets_in, True
            )

    def spacing(self, calls: Mapping[str, int]) -> float:
        """The least time between polls that each make these calls, by route."""
        now = self._clock()
        needed = (
            count * bucket.spacing(now)
            for route, count in calls.items()
            for bucket in self._buckets(route, now)
        )
        return min(max(needed, default=0.0), LONGEST_SPACING_SECONDS)

    def save(self) -> None:
        rows = {route: [*map(_as_row, each.values())] for route, each in self._routes.items()}
        self._store.notes.put("runtime", "limits", rows)

    def _buckets(self, route: str, now: float) -> list[_Bucket]:
        buckets = list(self._routes.get(route, {}).values())
        for bucket in buckets:
            bucket.roll(now)
        return buckets
