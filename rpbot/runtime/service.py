"""The running bot: a `Link` under APScheduler, one to a home, until it is told to stop."""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import copy_context
from datetime import UTC, datetime
from functools import partial
from threading import Lock

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from filelock import BaseFileLock, FileLock, Timeout

from rpbot.config import load_settings
from rpbot.config.home import Home
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.runtime.link import Link
from rpbot.runtime.logs import log_fault, logging_to
from rpbot.runtime.networks import home_network, network
from rpbot.runtime.timing import Wait
from rpbot.runtime.upkeep import BACKUP_CHECK_SECONDS, back_up_if_due
from rpbot.runtime.watcher import Watcher
from rpbot.store import StorageFailure, Store
from rpbot.store.faults import StorageError, explain, is_damage

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
SWEEP_SECONDS = 2.0
FAULT_REST_SECONDS = 10.0
PASSING_FAULTS = ("SQLITE_FULL", "SQLITE_BUSY", "SQLITE_IOERR")

ShouldStop = Callable[[], bool]

_looking = Lock()  # Or two threads that asked `is_running` at once would take each other for the bot.


@contextmanager
def stop_signals() -> Iterator[ShouldStop]:
    """Ctrl-C and SIGTERM ask for a clean stop. A second Ctrl-C does not wait."""
    received: list[int] = []

    def on_signal(number: int, _frame: object) -> None:
        received.append(number)
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    previous = {number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield lambda: bool(received)
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def run(home: Home, show: Callable[[str], None], should_stop: ShouldStop) -> None:
    """Deal until told to stop. `show` is given each line of the log."""
    watcher = Watcher(home)
    name = home_network(home)
    settings = load_settings(home.folder)
    with _only_instance(home), logging_to(home.logs, show):
        store = _open_patiently(home, should_stop)
        if store is None:
            return
        with store:
            link = Link(store, settings, name, partial(network(name).connect, home.secrets))
            log.info(_("Dealing on {network} from {folder}.").format(network=name, folder=home.folder))
            _Jobs(home, link, watcher).run(should_stop)
            with suppress(StorageFailure):  # All that it holds can be read again.
                link.account.save()
        log.info(_("Stopped. Tables carry on at the next start, and nobody loses a turn."))


def is_running(home: Home) -> bool:
    """Whether a bot, in this process or another, is dealing from this home."""
    try:
        with _looking, _run_lock(home).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _run_lock(home: Home) -> BaseFileLock:
    return FileLock(home.folder / "run.lock", mode=0o600)


@contextmanager
def _only_instance(home: Home) -> Iterator[None]:
    try:
        held = _run_lock(home).acquire(timeout=0.3)  # `is_running` may be holding it for an instant.
    except Timeout:
        problem = _("rpbot is already running in {folder}. Stop that one first.")
        raise UserError(problem.format(folder=home.folder)) from None
    with held:
        yield


def _open_patiently(home: Home, should_stop: ShouldStop) -> Store | None:
    """Exiting over a full disk would only have a supervisor start the bot again and again."""
    told = False
    while not should_stop():
        try:
            return Store.open(home.database)
        except UserError as error:
            if not getattr(error.__cause__, "sqlite_errorname", "").startswith(PASSING_FAULTS):
                raise
            if not told:
                log.warning(str(error))
            told = True
            time.sleep(SWEEP_SECONDS)
    return None


class _Jobs:
    """The link's jobs share one thread, so they never overlap. A backup has its own."""

    def __init__(self, home: Home, link: Link, watcher: Watcher) -> None:
        self._home = home
        self._link = link
        self._watcher = watcher
        self._rest = Wait(0, 0)
        self._damage: StorageError | None = None

    def run(self, should_stop: ShouldStop) -> None:
        scheduler = BackgroundScheduler(
            executors={"link": ThreadPoolExecutor(1), "backup": ThreadPoolExecutor(1)},
            job_defaults={"coalesce": True, "misfire_grace_time": None},
            timezone=UTC,
        )
        tick = min(TICK_SECONDS, self._link.settings.running.polling.busy_seconds)
        for job, seconds, executor in (
            (self._poll, tick, "link"),
            (self._send, 2 * tick, "link"),
            (self._sweep, SWEEP_SECONDS, "link"),
            (self._back_up, BACKUP_CHECK_SECONDS, "backup"),
        ):
            in_our_language = partial(copy_context().run, self._guarded, job)
            options = {"name": job.__name__, "executor": executor, "next_run_time": datetime.now(UTC)}
            scheduler.add_job(in_our_language, "interval", seconds=seconds, **options)
        scheduler.start()
        try:
            while not should_stop() and self._damage is None:
                before = time.time()
                time.sleep(TICK_SECONDS / 2)
                if time.time() < before:  # Jobs wait for a time of day, which a clock set back puts off.
                    for waiting in scheduler.get_jobs():
                        waiting.modify(next_run_time=datetime.now(UTC))
        finally:
            scheduler.shutdown()
        if self._damage:
            explain(self._damage, self._home.database)

    def _guarded(self, job: Callable[[], None]) -> None:
        now = time.time()
        if now < self._rest.ends_at(now):
            return
        try:
            job()
        except Exception as error:
            self._rest = Wait(now, FAULT_REST_SECONDS)
            if is_damage(error):  # Dealing on could only make it worse.
                self._damage = error
            else:
                log_fault(log, error)

    def _poll(self) -> None:
        if self._link.next_read_at() <= time.time():
            self._link.step()

    def _send(self) -> None:
        ready_at = self._link.next_send_at()
        if ready_at is not None and ready_at <= time.time():
            self._link.step()

    def _sweep(self) -> None:
        """Deadlines, and whatever an organiser has done from another process."""
        self._watcher.update(self._link)
        self._link.step()

    def _back_up(self) -> None:
        with closing(Store.open(self._home.database)) as store:
            back_up_if_due(self._home, store, time.time())
