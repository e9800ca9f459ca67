"""Waiting, on a local clock that can jump."""

from collections.abc import Callable
from dataclasses import dataclass

from rpbot.config.running import Polling

Clock = Callable[[], float]


@dataclass(frozen=True, slots=True)
class Wait:
    since: float
    seconds: float

    def ends_at(self, now: float) -> float:
        """A clock that was set back ends the wait, rather than stretch it by hours."""
        return now if now < self.since else self.since + self.seconds


def retry_seconds(failures: int, polling: Polling) -> float:
    return min(polling.busy_seconds * 2.0 ** min(failures - 1, 20), 2 * polling.idle_seconds)
