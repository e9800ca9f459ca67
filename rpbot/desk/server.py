"""The desk on waitress, in the background, with the little that has to happen while nobody clicks."""

import logging
import os
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from threading import Thread
from typing import Any

from apscheduler.schedulers.background import BackgroundScheduler
from waitress import wasyncore
from waitress.server import create_server

from rpbot.config.home import Home
from rpbot.dealer.cashier import Cashier
from rpbot.desk.access import EVERY_ADDRESS, REQUEST_BYTES, desk_key
from rpbot.desk.app import create_app
from rpbot.desk.context import settings_of
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.runtime.logs import log_fault
from rpbot.runtime.paste import Paste
from rpbot.runtime.service import is_running
from rpbot.runtime.upkeep import BACKUP_CHECK_SECONDS, back_up_if_due
from rpbot.store import StorageFailure, Store

log = logging.getLogger(__name__)

NAMES_VARIABLE = "RPBOT_DESK_NAMES"
_TICK_SECONDS = 2
_THREADS = 8


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    key: str = field(repr=False)
    is_shared: bool = False  # It listens on every address that the computer has.

    @classmethod
    def of(cls, home: Home, host: str, port: int) -> "Address":
        return cls(EVERY_ADDRESS.get(host, host), port, desk_key(home), host in EVERY_ADDRESS)

    @property
    def plain(self) -> str:
        return (
            f"http://[{self.host}]:{self.port}/" if ":" in self.host else f"http://{self.host}:{self.port}/"
        )

    @property
    def link(self) -> str:
        """Whoever has this is the operator."""
        return f"{self.plain}enter?key={self.key}"

    @property
    def setup_link(self) -> str:
        return f"{self.link}&to=setup"


@contextmanager
def serving(home: Home, host: str, port: int) -> Iterator[Address]:
    """Port 0 takes any free one."""
    names = os.environ.get(NAMES_VARIABLE, "").replace(",", " ").split()
    app = create_app(home, {name.lower() for name in (host, *names)})
    for noisy in ("waitress", "apscheduler"):  # They would print requests' paths, and notes of no use.
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
    channels: dict[int, Any] = {}
    with closing(_listen(host, port)) as listener:
        server = create_server(
            app,
            map=channels,
            sockets=[listener],
            threads=_THREADS,
            ident=None,
            # Far above the desk's own limit, whose refusal is the one in the operator's language.
            max_request_body_size=10 * REQUEST_BYTES,
        )
        loop = Thread(target=server.run, name="desk", daemon=True)
        scheduler = _housekeeping(home)
        loop.start()
        scheduler.start()
        try:
            yield Address.of(home, host, listener.getsockname()[1])
        finally:
            scheduler.shutdown()
            _stop(server, channels)
            loop.join(timeout=5)


def _stop(server: Any, channels: dict[int, Any]) -> None:
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))  # On the loop's own thread.


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        problem = _(
            "The desk cannot use {host}, port {port}: {cause}. "
            "If rpbot is already running, its desk is there; otherwise choose another port."
        )
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise UserError(problem.format(host=host, port=port, cause=cause)) from error


def _housekeeping(home: Home) -> BackgroundScheduler:
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None})
    for job, seconds in ((tick, _TICK_SECONDS), (back_up, BACKUP_CHECK_SECONDS)):
        first = datetime.now(UTC) + timedelta(
            seconds=_TICK_SECONDS
        )  # A bot beside the desk has begun by then.
        scheduler.add_job(_quietly, "interval", [job, home], seconds=seconds, next_run_time=first)
    return scheduler


def _quietly(job: Callable[[Home, Store, float], None], home: Home) -> None:
    try:
        # Broken settings and storage faults are shown by the pages, and would only repeat here.
        with suppress(UserError, StorageFailure), Store.open(home.database) as store:
            job(home, store, time.time())
    except Exception as error:
        log_fault(log, error)


def tick(home: Home, store: Store, now: float) -> None:
    settings = settings_of(home)
    Cashier(store).pay_allowance(settings.community, now)
    Paste(store, settings).tick(now)


def back_up(home: Home, store: Store, now: float) -> None:
    if not is_running(home):  # The bot makes its own.
        back_up_if_due(home, store, now)
