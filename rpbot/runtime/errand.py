"""One kind of read, repeated: when it is due, what it costs, and how it has been failing."""

import logging
from collections import Counter, deque
from collections.abc import Callable
from statistics import median_low
from typing import TypeVar

from rpbot.i18n import _
from rpbot.model.platform import Unavailable
from rpbot.runtime.account import Account
from rpbot.runtime.timing import Wait, retry_seconds

log = logging.getLogger(__name__)

Result = TypeVar("Result")

RUNS_REMEMBERED = 5


class Errand:
    def __init__(self, account: Account) -> None:
        self.error: Unavailable | None = None
        self.failures = 0
        self._account = account
        self._ran_at: float | None = None
        self._calls: deque[Counter[str]] = deque(maxlen=RUNS_REMEMBERED)

    def due_at(self, every: float) -> float:
        """`every` seconds after the last run, or later if a limit or a failure says so."""
        now = self._account.clock()
        if self._ran_at is None:
            return now
        if self.error:
            every = max(retry_seconds(self.failures, self._account.running.polling), self.error.wait or 0.0)
        # By the usual run, so that a route which is seldom needed does not slow all the others.
        usual = {route: median_low(calls[route] for calls in self._calls) for route in self._calls[-1]}
        return Wait(self._ran_at, max(every, self._account.meter.pacer.spacing(usual))).ends_at(now)

    def is_due(self, every: float) -> bool:
        return self.due_at(every) <= self._account.clock()

    def start_afresh(self) -> None:
        self._ran_at = None

    def run(self, call: Callable[[], Result]) -> Result | None:
        """`None` if the platform is unavailable; what the call wrote in the notebook is then dropped."""
        account = self._account
        before = account.meter.calls.copy()
        self._ran_at = account.clock()
        try:
            with account.calling():
                result = call()
        except Unavailable as error:
            account.notebook.discard()
            if self.error is None or error.trouble is not self.error.trouble:
                log.info(_("A read failed, and will be retried: {reason}").format(reason=error))
            self.error, self.failures, self._ran_at = error, self.failures + 1, account.clock()
            return None
        finally:
            self._calls.append(account.meter.calls - before)
        self.error, self.failures = None, 0
        return result
