"""The one way out to X: the right host, a timeout on every call, and X's clock."""

import logging
import os
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import requests

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.platform import Trouble, Unavailable
from rpbot.platforms.hosts import is_this_computer

Clock = Callable[[], float]

API_ORIGIN = "https://api.x.com"
SITE_ORIGIN = "https://x.com"
TIMEOUT_SECONDS = (5.0, 15.0)  # To connect, and between bytes.

# At DEBUG, tweepy logs tokens and bodies.
logging.getLogger("tweepy").setLevel(logging.INFO)


def is_loopback(address: str) -> bool:
    try:
        parts = urlsplit(address)
        if parts.scheme not in ("http", "https") or "@" in parts.netloc or parts.port == 0:
            return False
        return is_this_computer(parts.hostname or "")
    except ValueError:
        return False


def format_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def parse_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


class Wire:
    """Stands in for tweepy's session, which has a fixed host and no timeout."""

    def __init__(self, session: requests.Session | None = None, clock: Clock = time.time) -> None:
        override = os.environ.get("RPBOT_X_API", "").rstrip("/")
        if override and not is_loopback(override):
            raise UserError(_("RPBOT_X_API may only name this computer, as in http://127.0.0.1:8000."))
        self.origin = override or API_ORIGIN
        self.site = override or SITE_ORIGIN
        self.clock = clock
        self.skew: float | None = None  # X's clock minus ours, once X has answered.
        self._session = session or requests.Session()
        if override:
            self._session.trust_env = False  # A proxy would carry the token off this computer.

    def now(self) -> float:
        """X's time, up to a second early."""
        return self.clock() + (self.skew or 0.0)

    def request(self, method: str, url: str, **options: Any) -> requests.Response:
        path = urlsplit(url).path
        try:
            response = self._session.request(
                method, self.origin + path, timeout=TIMEOUT_SECONDS, allow_redirects=False, **options
            )
        except requests.RequestException as error:
            # The original holds the request, and so the token.
            raise Unavailable(Trouble.NETWORK, type(error).__name__) from None
        try:
            self.skew = parsedate_to_datetime(response.headers["Date"]).timestamp() - self.clock()
        except (KeyError, ValueError):
            if response.ok:
                raise Unavailable(Trouble.NETWORK, "an answer without a date") from None
        return response
