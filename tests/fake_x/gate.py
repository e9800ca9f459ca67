"""What stands before every route: refusals, switched-on faults, rate limits and the bill."""

from collections import Counter
from dataclasses import dataclass

QUARTER, DAY = 900, 86_400
DROPPED, LOST, ERRORS, EMPTY = "dropped", "lost", "errors", "empty"
PRICES = {
    "post_read": 0.005,
    "mention_read": 0.001,
    "post_reply": 0.010,
    "user_read": 0.010,
    "chat_read": 0.010,
    "chat_send": 0.015,
}
# X publishes none for the inbox, message requests or sending.
LIMITS = {
    "home": [(180, QUARTER)],
    "mentions": [(300, QUARTER)],
    "reply": [(100, QUARTER), (10_000, DAY)],
    "own_posts": [(900, QUARTER)],
    "me": [(75, QUARTER)],
    "users": [(900, QUARTER)],
    "conversation": [(50, QUARTER), (1_000, DAY)],
    "events": [(10_000, DAY)],
    "public_keys": [(10_000, DAY)],
}
PROBLEMS = {
    401: ("Unauthorized", None),
    402: ("Payment Required", "credits-depleted"),
    404: ("Not Found Error", "resource-not-found"),
    429: ("Too Many Requests", None),
}


def problem(title, kind, detail=""):
    address = f"https://api.x.com/2/problems/{kind}" if kind else "about:blank"
    return {"title": title, "detail": detail or title, "type": address}


class Refusal(Exception):
    def __init__(self, status, detail="", kind=None):
        super().__init__(f"{status} {detail}")
        title, usual = PROBLEMS.get(status, ("Refused", "invalid-request" if status == 400 else None))
        self.status = status
        self.body = problem(title, kind or usual, detail)


@dataclass(frozen=True)
class Failure:
    """A send that X answers with 201 and a failure event."""

    code: int


@dataclass
class Fault:
    route: str
    what: object
    times: int | None
    chat: object


class Gate:
    def __init__(self):
        self.prices = dict(PRICES)
        self.limits = dict(LIMITS)
        self.credit = None
        self.requests = Counter()
        self.refusals = Counter()
        self.billed = Counter()
        self._faults = []
        self._hooks = {}
        self._windows = {}
        self._billed_day, self._billed_ids = None, set()

    @property
    def bill(self):
        return sum(self.prices[item] * count for item, count in self.billed.items())

    def fail(self, route, fault, times=1, chat=None):
        self._faults.append(Fault(route, fault, times, chat))

    def mend(self):
        self._faults.clear()

    def before(self, route, action):
        self._hooks["before", route] = action

    def after(self, route, action):
        self._hooks["after", route] = action

    def run_hook(self, when, route):
        if action := self._hooks.pop((when, route), None):
            action()

    def take_fault(self, route, chat):
        for fault in self._faults:
            if fault.route in (route, "*") and fault.chat in (None, chat) and fault.times != 0:
                fault.times = fault.times and fault.times - 1
                return fault.what
        return None

    def count_call(self, route, now, headers):
        """Fill in the limit headers, and refuse a call over any limit."""
        windows = []
        for limit, seconds in self.limits.get(route, ()):
            window = self._windows.setdefault((route, seconds), {"reset": 0, "used": 0})
            if now >= window["reset"]:
                window.update(reset=int(now) + seconds, used=0)
            windows.append((limit, seconds, window))
        over = any(window["used"] >= limit for limit, _, window in windows)
        for limit, seconds, window in windows:
            window["used"] += not over
            prefix = "x-user-limit-24hour" if seconds == DAY else "x-rate-limit"
            values = {"limit": limit, "remaining": max(0, limit - window["used"]), "reset": window["reset"]}
            headers.update({f"{prefix}-{name}": str(value) for name, value in values.items()})
        if over:
            raise Refusal(429)

    def charge(self, item, ids, now):
        if self._billed_day != now // DAY:
            self._billed_day, self._billed_ids = now // DAY, set()
        new = {(item, each) for each in ids} - self._billed_ids
        self._billed_ids |= new
        if new:
            self.billed[item] += len(new)
        if self.credit is not None:
            self.credit -= self.prices[item] * len(new)
