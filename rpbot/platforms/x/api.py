"""Calls to X through tweepy, and what each answer means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import requests
import tweepy

from rpbot.model.platform import Allowance, Meter, Trouble, Unavailable
from rpbot.model.units import DAY_SECONDS
from rpbot.platforms.x.credentials import Tokens
from rpbot.platforms.x.wire import Wire

Json = dict[str, Any]
Params = Mapping[str, str | int]

# How long X is allowed between stamping a message and listing it.
LISTING_LAG_SECONDS = 2.0
DEFAULT_WAIT_SECONDS = 60.0
QUARTER_HOUR_SECONDS = 900
LIMIT_HEADERS = {
    "x-rate-limit": QUARTER_HOUR_SECONDS,
    "x-user-limit-24hour": DAY_SECONDS,
    "x-app-limit-24hour": DAY_SECONDS,
}
# In a 200, these say that an item is gone or hidden. Any other error there may have cost us an item.
LASTING_PROBLEMS = frozenset(
    {"resource-not-found", "resource-unavailable", "not-authorized-for-resource", "recipient-not-messageable"}
)


class Refused(Exception):
    """X understood and said no. The text holds none of X's wording, which may quote what was sent."""

    def __init__(self, route: str, status: int, problem: Json) -> None:
        super().__init__(f"{route}: {status} {_kind(problem)}".strip())
        self.status = status
        self.is_duplicate = "duplicate content" in str(problem.get("detail"))


@dataclass(frozen=True, slots=True)
class Reply:
    body: Json
    asked_at: float  # On X's clock, and never later than the truth.
    answered_at: float

    @property
    def rows(self) -> list[Json]:
        return self.body.get("data") or []

    @property
    def meta(self) -> Json:
        return self.body.get("meta") or {}

    @property
    def complete_through(self) -> float:
        """Everything stamped up to this time was there to be listed."""
        return self.asked_at - LISTING_LAG_SECONDS


class Unmetered:
    """For the few calls of a login, which come before there is a budget."""

    def admit(self, route: str) -> None: ...

    def observe(self, route: str, allowances: Iterable[Allowance]) -> None: ...

    def bill(self, item: str, ids: Iterable[str]) -> None: ...


class Api:
    """`route` names a rate limit for the meter; `path` is the address."""

    def __init__(self, wire: Wire, tokens: Tokens, meter: Meter) -> None:
        self.wire = wire
        self.tokens = tokens
        self.meter = meter
        self.account = tokens.grant.account
        self.limits: dict[str, list[Allowance]] = {}  # As last reported, by route.
        self.fallbacks: dict[str, int] = {}  # How many forms of a query X has refused, by route.
        self._client = tweepy.Client()
        self._client.session = wire

    def me(self) -> Json:
        user: Json = self.get("me", "/2/users/me").body["data"]
        self.meter.bill("user_read", [user["id"]])
        return user

    def post(self, route: str, path: str, body: Json | None = None) -> Reply:
        return self._call(route, "POST", path, json=body)

    def get(self, route: str, path: str, *forms: Params) -> Reply:
        """Ask in the first of `forms` that X takes: some filters and fields are not in its own docs."""
        choices = forms or ({},)
        index = min(self.fallbacks.get(route, 0), len(choices) - 1)
        while True:
            try:
                reply = self._call(route, "GET", path, params=choices[index])
            except Refused as refusal:
                index += 1
                if refusal.status != 400 or index == len(choices):
                    raise
            else:
                self.fallbacks[route] = index
                return reply

    def pages(self, route: str, path: str, sizes: Sequence[int], *forms: Params) -> Iterator[Reply]:
        """Fetch pages for as long as the caller wants them; the last of `sizes` repeats."""
        tokens: list[str] = []
        while True:
            paging: dict[str, str | int] = {"max_results": sizes[min(len(tokens), len(sizes) - 1)]}
            if tokens:
                paging["pagination_token"] = tokens[-1]
            page = self.get(route, path, *({**form, **paging} for form in forms or ({},)))
            yield page
            token = page.meta.get("next_token")
            if not page.meta.get("has_more", bool(token)):
                return
            if not token or token in tokens:
                raise Unavailable(Trouble.NETWORK, f"{route}: no way to the next page")
            tokens.append(token)

    def _call(self, route: str, method: str, path: str, **options: Any) -> Reply:
        response, seconds = self._attempt(route, method, path, options)
        if response.status_code == 401:
            self.tokens.renew()
            response, seconds = self._attempt(route, method, path, options)
        now = self.wire.now()
        return Reply(self._accept(route, method, response), now - seconds, now)

    def _attempt(self, route: str, method: str, path: str, options: Json) -> tuple[requests.Response, float]:
        self.meter.admit(route)
        self._client.bearer_token = self.tokens.current()
        began = self.wire.clock()
        try:
            response = self._client.request(method, path, user_auth=False, **options)
        except tweepy.HTTPException as error:
            response = error.response
        self.limits[route] = list(_allowances(response.headers, self.wire.now()))
        self.meter.observe(route, self.limits[route])
        return response, max(0.0, self.wire.clock() - began)

    def _accept(self, route: str, method: str, response: requests.Response) -> Json:
        status, body = response.status_code, _json_object(response)
        summary = f"{route}: {status}"
        if status == 401:
            raise Unavailable(Trouble.LOGIN, summary)
        if status == 402:
            raise Unavailable(Trouble.NO_CREDIT, summary)
        if status == 429:
            waits = [limit.resets_in for limit in self.limits[route] if limit.remaining == 0]
            raise Unavailable(Trouble.RATE_LIMIT, summary, wait=max(waits, default=DEFAULT_WAIT_SECONDS))
        if 400 <= status < 500 and status != 408:
            raise Refused(route, status, body or {})
        if status >= 300 or body is None:
            raise Unavailable(Trouble.NETWORK, summary)
        errors = body.get("errors") or []
        if method == "POST" and body.get("data"):
            return body
        if any(_kind(error) not in LASTING_PROBLEMS for error in errors):
            raise Unavailable(Trouble.NETWORK, f"{summary} with errors")
        if errors and not body.get("data") and "meta" not in body:
            raise Refused(route, 404, errors[0])
        return body


def _kind(problem: Json) -> str:
    return str(problem.get("type", "")).rpartition("/problems/")[2].removeprefix("about:blank")[:60]


def _json_object(response: requests.Response) -> Json | None:
    try:
        body = response.json()
    except ValueError:
        return None
    return body if isinstance(body, dict) else None


def _allowances(headers: Mapping[str, str], now: float) -> Iterator[Allowance]:
    for prefix, window in LIMIT_HEADERS.items():
        try:
            limit, remaining, reset = (int(headers[f"{prefix}-{n}"]) for n in ("limit", "remaining", "reset"))
        except (KeyError, ValueError):
            continue
        resets_in = max(1.0, reset - now)
        # Some routes report a daily limit in the ordinary headers.
        yield Allowance(limit, remaining, resets_in, DAY_SECONDS if resets_in > 2 * window else window)
