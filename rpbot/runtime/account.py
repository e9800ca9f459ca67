"""The dealer's account on a platform: every call to it is metered, contained and committed from here."""

import errno
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rpbot.config.running import Running
from rpbot.model.errors import UserError
from rpbot.model.platform import (
    Allowance,
    Meter,
    Notebook,
    Platform,
    Stale,
    Trouble,
    Unavailable,
    Undeliverable,
)
from rpbot.runtime.logs import log_fault
from rpbot.runtime.notebook import StoredNotebook
from rpbot.runtime.pacing import Pacer
from rpbot.runtime.spending import Spending
from rpbot.runtime.timing import Clock, Wait
from rpbot.store import Store
from rpbot.store.faults import StorageError

log = logging.getLogger(__name__)

Connect = Callable[[Notebook, Meter], Platform]

SAVE_SECONDS = 300  # The longest that idle reads' cursors and call counts stay in memory only.


class StoredMeter:
    """The `Meter` that a platform reports to. It carries on from what the store last saved."""

    def __init__(self, store: Store, running: Running, clock: Clock) -> None:
        self.pacer = Pacer(store, running.limits, clock)
        self.spending = Spending(store, running, clock)
        self.calls: Counter[str] = Counter()  # By route, since the process began.

    def admit(self, route: str) -> None:
        self.pacer.admit(route)
        self.calls[route] += 1

    def observe(self, route: str, allowances: Iterable[Allowance]) -> None:
        self.pacer.observe(route, allowances)

    def bill(self, item: str, ids: Iterable[str]) -> None:
        self.spending.bill(item, ids)


class Account:
    def __init__(self, store: Store, running: Running, network: str, connect: Connect, clock: Clock) -> None:
        self.store = store
        self.running = running
        self.network = network
        self.clock = clock
        self.notebook = StoredNotebook(store, network)
        self.meter = StoredMeter(store, running, clock)
        self.platform = connect(self.notebook, self.meter)
        self._saved = Wait(clock(), SAVE_SECONDS)

    def configure(self, running: Running) -> None:
        self.running = self.meter.spending.running = running
        self.meter.pacer.assume(running.limits)

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Around platform calls. A surprise becomes `Unavailable`; its text may quote a card, and goes."""
        try:
            yield
        except (Unavailable, Stale, Undeliverable, StorageError):
            raise
        except UserError as error:  # A saved login that can no longer be read.
            raise Unavailable(Trouble.LOGIN, str(error)) from None
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise
            log_fault(log, error)
            raise Unavailable(Trouble.NETWORK, f"unexpected {type(error).__name__}") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit a call's result with its notes and what it cost."""
        with self.notebook.transaction():
            self.meter.pacer.save()
            self.meter.spending.save()
            yield
        self.meter.spending.unsaved.clear()
        self._saved = Wait(self.clock(), SAVE_SECONDS)

    def save(self) -> None:
        with self.transaction():
            pass

    def save_if_due(self) -> None:
        now = self.clock()
        if self.meter.spending.unsaved or now >= self._saved.ends_at(now):
            self.save()
