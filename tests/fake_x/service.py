"""The fake as tests hold it."""

import threading
import time
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from rpbot.platforms.x.cipher import WrongPin
from rpbot.platforms.x.credentials import App, Grant, Identity, save_grant, save_identities
from tests.fake_x import web
from tests.fake_x.accounts import User
from tests.fake_x.chats import Chat
from tests.fake_x.gate import Gate
from tests.fake_x.oauth import OAuth
from tests.fake_x.posts import Posts


@dataclass
class Quirks:
    """Behaviour that X does not document, and that could go either way."""

    drops_repeats: bool = False  # A message id posted twice shows once.
    refuses_duplicate_posts: bool = True
    links: str | None = "sound"  # An event names the one before it: "sound", "skipping" or None.
    inbox_filter: bool = True  # The inbox takes `start_time`.
    newer_fields: bool = True  # Conversations have `newest_event_id` and `admin_settings`.
    event_fields: bool = True  # Events take `chat_message_event.fields`.
    pages_bring_keys: bool = True
    stale_key_status: int | None = None  # An HTTP status in place of the failure event.
    events_lag: float = 0.0  # Seconds for which the inbox announces an event that is not yet served.


class FakeX(Gate):
    def __init__(self, clock=time.time, *, format="v1"):
        super().__init__()
        self.format = format
        self.quirks = Quirks()
        self.changed = threading.Condition()  # Held for every request and every user's action.
        self.users = {}
        self.chats = {}
        self.posts = Posts(self)
        self.oauth = OAuth(self.now)
        self.pin, self.guesses_left = "2580", 20
        self._clock, self._offset = clock, 0.0
        self._last_id, self._last_milliseconds = 2 * 10**18, 0
        self._by_handle = {}
        self.dealer = self.user("dealer", user_id="900")
        self.app = web.make_app(self)

    def now(self):
        return self._clock() + self._offset

    def advance(self, seconds):
        with self.changed:
            self._offset += seconds

    def stamp(self):
        """A new id and its time. Times never repeat, even while the clock stands still."""
        self._last_id += 1
        self._last_milliseconds = max(int(self.now() * 1000), self._last_milliseconds + 1)
        return self._last_id, self._last_milliseconds

    def user(self, handle, *, user_id=None, format=None, followed=True, has_keys=True):
        with self.changed:
            user_id = user_id or str(1000 + len(self.users))
            user = User(self, user_id, handle, format or self.format, followed, has_keys)
            self.users[user.id] = self._by_handle[handle.lower()] = user
            return user

    def find_user(self, handle):
        return self._by_handle.get(handle.lower())

    def private_chat(self, *ids):
        chat_id = ":".join(sorted(ids, key=int))
        return self.chats.setdefault(chat_id, Chat(self, chat_id, ids))

    def find_chat(self, path_id):
        if path_id.startswith("g"):
            return self.chats.get(path_id)
        ids = path_id.split("-") if "-" in path_id else [path_id, self.dealer.id]
        return self.private_chat(*ids) if all(each in self.users for each in ids) else None

    def replies_to(self, post):
        with self.changed:
            return [each["text"] for each in self.posts.all.values() if each["reply_to"] == post]

    def serve(self):
        """A context manager that gives the origin."""
        return web.serve(self.app)

    def session(self):
        return web.session_for(self.app)

    def wait(self, condition, timeout=20, describe=lambda: "a condition"):
        """Return `condition()` once it is true. The timeout is in real seconds."""
        with self.changed:
            result = self.changed.wait_for(condition, timeout)
            assert result, f"waited {timeout} s for {describe()}"
            return result

    def wait_until_polled(self, timeout=20):
        routes = ("inbox", "home", "mentions")
        self.wait(lambda: all(self.requests[route] for route in routes), timeout, lambda: "the first polls")

    def write_secrets(self, folder, *, tokens=True, keys=True):
        """With `tokens=False`, `rpbot login x` in another process needs no PIN."""
        if tokens:
            issued, oauth = self.oauth.issue(), self.oauth
            app = App(oauth.client_id, oauth.client_secret, oauth.redirect_uri)
            pair = issued["access_token"], issued["refresh_token"]
            expires_at = self.now() + issued["expires_in"]
            save_grant(
                folder, Grant(app, *pair, expires_at, issued["scope"], self.dealer.id, self.dealer.handle)
            )
        if keys:
            identity = Identity(self.dealer.key_version, bytes(self.dealer.sdk.export_keys()))
            save_identities(folder, self.dealer.id, [identity])

    def authorize(self, url):
        """Approve a login as the person would; return the address that their browser lands on."""
        return self.oauth.authorize(dict(parse_qsl(urlsplit(url).query)))

    def recover(self, juicebox_config, pin):
        """X's key backup, for `Login(recover=...)`."""
        assert "token_map" in juicebox_config
        if pin != self.pin:
            self.guesses_left -= 1
            raise WrongPin(self.guesses_left)
        return bytes(self.dealer.sdk.export_keys())

    def expire_tokens(self):
        self.oauth.access.clear()

    def revoke(self):
        self.oauth.revoke()
