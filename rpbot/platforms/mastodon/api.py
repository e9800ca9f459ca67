"""One call to the server: metered, timed by the server's clock, and failing in the runtime's terms."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

import requests
from mastodon import Mastodon, MastodonError
from pydantic import TypeAdapter, ValidationError

from rpbot.model.platform import Allowance, Meter, Trouble, Unavailable
from rpbot.model.units import DAY_SECONDS

T = TypeVar("T")

TIMEOUT_SECONDS = 15


@dataclass(frozen=True, slots=True)
class Limit:
    route: str
    window: int  # Seconds. Windows are fixed on the epoch.


CALLS = Limit("mastodon.calls", 5 * 60)  # Every call counts here, and at most against one more.
PAGING = Limit("mastodon.paging", 15 * 60)
POSTS = Limit("mastodon.posts", 3 * 3600)
DELETES = Limit("mastodon.deletes", 30 * 60)
FOLLOWS = Limit("mastodon.follows", DAY_SECONDS)
PAGES_PER_WINDOW = 300


class Refused(Unavailable):
    """The server turned this request down. Unless the caller expects that, it is tried again later."""

    def __init__(self, status: int) -> None:
        # 403 is a missing scope or a disabled login; 422, on a read, is a token without a user.
        needs_login = status in (HTTPStatus.FORBIDDEN, HTTPStatus.UNPROCESSABLE_ENTITY)
        super().__init__(Trouble.LOGIN if needs_login else Trouble.NETWORK, f"HTTP {status}")
        self.status = status


class Missing(Refused):
    """It does not exist, is deleted, or is hidden from the dealer."""


class _Exchange:
    """Stands in for the session during one call, since Mastodon.py's errors drop the response."""

    def __init__(self, session: requests.Session) -> None:
        self._session = session
        self.response: requests.Response | None = None

    def request(self, method: str, url: str, **options: Any) -> requests.Response:
        # A redirect would carry a hand to an address that nobody checked.
        self.response = self._session.request(method, url, allow_redirects=False, **options)
        return self.response


class Api:
    def __init__(
        self,
        origin: str,
        token: str | None = None,
        meter: Meter | None = None,
        session: requests.Session | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._origin = origin
        self._token = token
        self._meter = meter
        self._session = session or requests.Session()
        self._clock = clock
        self._paging_window = 0
        self._pages_read = 0
        self.now = 0.0  # The server's clock at its last answer, so never ahead of it.
        self.asked_at = 0.0  # The server's clock no later than when it began on that answer.

    def get(self, shape: type[T], path: str, **params: Any) -> T:
        paged = "min_id" in params or "max_id" in params
        return self.call(shape, "GET", path, params, limit=PAGING if paged else CALLS)

    def call(
        self,
        shape: type[T],
        method: str,
        path: str,
        params: Mapping[str, Any],
        *,
        limit: Limit = CALLS,
        headers: Mapping[str, str] | None = None,
    ) -> T:
        if self._meter:
            if limit is not CALLS:
                self._meter.admit(limit.route)
            self._meter.admit(CALLS.route)
        response = self._request(method, path, params, headers or {})
        self._read_clock(response)
        allowance = self._allowance(response, limit)
        if self._meter and allowance:
            self._meter.observe(limit.route, [allowance])
        _raise_for_status(response.status_code, allowance)
        try:
            answer: T = _adapter(shape).validate_json(response.content)  # type: ignore[arg-type]
        except ValidationError:  # Its text quotes the answer, which may hold cards.
            raise Unavailable(Trouble.NETWORK, "the answer is not Mastodon's") from None
        return answer

    def _request(
        self, method: str, path: str, params: Mapping[str, Any], headers: Mapping[str, str]
    ) -> requests.Response:
        exchange: Any = _Exchange(self._session)
        client: Any = Mastodon(
            api_base_url=self._origin,
            access_token=self._token,
            session=exchange,
            request_timeout=TIMEOUT_SECONDS,
            ratelimit_method="throw",
            version_check_mode="none",
            user_agent="rpbot",
        )
        if method == "GET":
            params = {f"{key}[]" if isinstance(value, list) else key: value for key, value in params.items()}
        try:
            # The public methods take neither `allowed_mentions` nor `include_filtered`.
            client._Mastodon__api_request(
                method,
                path,
                dict(params),
                headers=dict(headers),
                use_json=method != "GET",
                do_ratelimiting=False,
                return_response_object=True,
            )
        except MastodonError:
            if exchange.response is None:
                raise Unavailable(Trouble.NETWORK, "no answer") from None
        response: requests.Response = exchange.response
        return response

    def _read_clock(self, response: requests.Response) -> None:
        try:
            self.now = parsedate_to_datetime(response.headers["Date"]).timestamp()
        except (KeyError, ValueError):
            self.now = self._clock()
        self.asked_at = self.now - response.elapsed.total_seconds()

    def _allowance(self, response: requests.Response, limit: Limit) -> Allowance | None:
        headers = response.headers
        try:
            reported = Allowance(
                limit=int(headers["X-RateLimit-Limit"]),
                remaining=int(headers["X-RateLimit-Remaining"]),
                resets_in=max(
                    0.0, datetime.fromisoformat(headers["X-RateLimit-Reset"]).timestamp() - self.now
                ),
                window=limit.window,
            )
        except (KeyError, ValueError):
            reported = None
        if limit is not PAGING:
            return reported
        # Headers describe only the tightest limit, which is surely this one if it outlasts the general one.
        counted = self._count_page()
        refused = response.status_code == HTTPStatus.TOO_MANY_REQUESTS
        return reported if reported and (refused or reported.resets_in > CALLS.window + 1) else counted

    def _count_page(self) -> Allowance:
        window, elapsed = divmod(int(self.now), PAGING.window)
        self._pages_read = self._pages_read + 1 if window == self._paging_window else 1
        self._paging_window = window
        remaining = max(0, PAGES_PER_WINDOW - self._pages_read)
        return Allowance(PAGES_PER_WINDOW, remaining, PAGING.window - elapsed, PAGING.window)


def status_path(status_id: str) -> str:
    return f"/api/v1/statuses/{quote(status_id, safe='')}"


def account_path(account_id: str) -> str:
    return f"/api/v1/accounts/{quote(account_id, safe='')}"


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _raise_for_status(status: int, allowance: Allowance | None) -> None:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        # Where direct posts have a limit of their own, the headers still describe the ordinary one.
        wait = allowance.resets_in if allowance and not allowance.remaining else None
        raise Unavailable(Trouble.RATE_LIMIT, "HTTP 429", wait=wait)
    if status == HTTPStatus.UNAUTHORIZED:
        raise Unavailable(Trouble.LOGIN, "HTTP 401")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise Missing(status)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise Unavailable(Trouble.NETWORK, f"HTTP {status}")
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise Refused(status)
