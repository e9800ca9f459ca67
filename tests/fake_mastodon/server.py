"""The world behind HTTP, with its rate limits and faults, and a test's handles on it."""

import secrets
import threading
import time
from collections import Counter
from dataclasses import dataclass
from email.utils import formatdate

from flask import Flask, abort, g, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from rpbot.platforms.mastodon.credentials import Credentials
from rpbot.platforms.mastodon.login import SCOPES
from rpbot.platforms.mastodon.reader import GRACE_SECONDS
from tests.fake_mastodon.render import timestamp
from tests.fake_mastodon.routes import routes
from tests.fake_mastodon.world import World

LIMITS = {
    "calls": (300, 5 * 60),
    "paging": (300, 15 * 60),
    "deletes": (30, 30 * 60),
    "posts": (300, 3 * 3600),
    "follows": (400, 24 * 3600),
}
OWN_LIMIT = {"routes.publish": "posts", "routes.follow": "follows", "routes.delete": "deletes"}


@dataclass(frozen=True)
class Call:
    at: float
    request: str  # "GET /api/v1/notifications"
    query: dict
    status: int


class FakeMastodon(World):
    def __init__(self, dealer="harper", clock=time.time):
        """Time flows with `clock`; pass a constant for one that only `advance` moves."""
        super().__init__(dealer, clock)
        self.max_characters = 500
        self.honours_allowed_mentions = True
        self.lists_direct_posts = True
        self.lose_answers = 0
        self.limits = dict(LIMITS)
        self.calls = []
        self.tokens, self.apps, self.codes, self.idempotent = {}, {}, {}, {}
        self._used = Counter()
        self._faults = []
        self._awaited = set()
        self._http = make_server("127.0.0.1", 0, self._app(), threaded=True, request_handler=self._handler())
        self.origin = f"http://127.0.0.1:{self._http.port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self._http.shutdown()
        self._http.server_close()

    def issue_token(self, user, scopes):
        token = secrets.token_urlsafe()
        self.tokens[token] = (user, set(scopes))
        return token

    def log_in(self, secrets_folder, *, default_filter=False):
        if not default_filter:
            self.dealer.policy = dict.fromkeys(self.dealer.policy, "accept")
        token = self.issue_token(self.dealer, SCOPES.split())
        Credentials(self.origin, self.dealer.id, self.dealer.handle, token).save(secrets_folder)

    def fail(self, status, request_start="", *, times=1):
        with self.lock:
            self._faults += [(request_start, status)] * times

    def exhaust(self, limit):
        """Returns the seconds until it is renewed."""
        with self.lock:
            self._used[self._window(limit)] = self.limits[limit][0]
            return self._reset(limit) - self.now()

    def dealer_posts(self):
        return self.posts_by(self.dealer)

    def wait_for_post(self, containing="", *, to=None, timeout=20, hurry=True):
        """The oldest matching post by the dealer that no earlier wait has returned."""

        def match():
            fresh = (post for post in self.dealer_posts() if post not in self._awaited)
            return next((p for p in fresh if containing in p.text and (to is None or to in p.mentions)), None)

        if hurry and not match():
            self.advance(GRACE_SECONDS + 2)
        post = self._wait(match, timeout, f"no post with {containing!r}")
        self._awaited.add(post)
        return post

    def wait_until_read(self, timeout=20):
        """Until the bot next fetches its mentions."""
        start = len(self.calls)

        def was_read():
            return any(
                c.request == "GET /api/v1/notifications" and c.status == 200 for c in self.calls[start:]
            )

        self._wait(was_read, timeout, "no read of the mentions")

    def settle(self, timeout=20):
        """Step past the grace, and wait for two reads, so that the first has been handed on."""
        self.advance(GRACE_SECONDS + 2)
        self.wait_until_read(timeout)
        self.wait_until_read(timeout)

    def _wait(self, probe, timeout, complaint):
        deadline = time.monotonic() + timeout
        while not (found := probe()):
            assert time.monotonic() < deadline, (
                f"{complaint}; the dealer last said {self.dealer_posts()[-5:]}"
            )
            time.sleep(0.02)
        return found

    def _handler(self):
        now = self.now

        class Handler(WSGIRequestHandler):
            def date_time_string(self, timestamp=None):
                return formatdate(now(), usegmt=True)

            def log(self, *_entry):
                pass

        return Handler

    def _app(self):
        app = Flask(__name__)
        app.config["SERVER"] = self
        app.register_blueprint(routes)
        app.before_request(self._admit)
        app.after_request(self._record)
        app.register_error_handler(HTTPException, lambda error: ({"error": error.name}, error.code))
        serve = app.wsgi_app

        def one_at_a_time(environ, start_response):
            with self.lock:
                return serve(environ, start_response)

        app.wsgi_app = one_at_a_time
        return app

    def _admit(self):
        self.run_background_jobs()
        g.token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        for fault in self._faults:
            if f"{request.method} {request.path}".startswith(fault[0]):
                self._faults.remove(fault)
                return "<html><h1>Something went wrong</h1></html>", fault[1]
        paged = request.args.keys() & {"min_id", "max_id", "since_id"}
        own = OWN_LIMIT.get(request.endpoint)
        limits = ["calls", *(["paging"] if paged else []), *([own] if own else [])]
        for limit in limits:
            self._used[self._window(limit)] += 1
            if self._remaining(limit) < 0:
                g.limit = limit
                abort(429)
        # Posts and follows report their own limit; any other answer, the tightest.
        g.limit = own if own in ("posts", "follows") else min(limits, key=self._remaining)
        return None

    def _record(self, response):
        if limit := g.get("limit"):
            response.headers["X-RateLimit-Limit"] = self.limits[limit][0]
            response.headers["X-RateLimit-Remaining"] = max(0, self._remaining(limit))
            response.headers["X-RateLimit-Reset"] = timestamp(self._reset(limit))
        line = f"{request.method} {request.path}"
        self.calls.append(Call(self.now(), line, request.args.to_dict(), response.status_code))
        return response

    def _window(self, limit):
        return limit, self.now() // self.limits[limit][1]

    def _remaining(self, limit):
        return self.limits[limit][0] - self._used[self._window(limit)]

    def _reset(self, limit):
        return (self._window(limit)[1] + 1) * self.limits[limit][1]
