"""What people do and see, in the same words on every platform. People are named by handle.

A scene has `now`, `advance`, `account`, `log_in`, `connect`, `post`, `replies_to`, `whisper`, `whispered` and
`group`, which gives an object with `say` and `heard`. A network's scene also has `polls`, `lose_answer` and
`break_reads`, and the `environment` that points a real process at it.
"""

import re
from contextlib import ExitStack
from itertools import count

from rpbot.model.messages import Channel, Message, Place
from rpbot.model.platform import Venue
from rpbot.platforms import mastodon, x
from rpbot.platforms.local import LocalPlatform
from rpbot.platforms.mastodon.reader import GRACE_SECONDS
from tests.fake_mastodon import FakeMastodon
from tests.fake_x import LOST, FakeX

MIDNIGHT = 1_893_456_000.0  # UTC. Far from today, so that no local clock can pass for it.


class XScene(ExitStack):
    name = "x"
    settling_seconds = 3  # After which a read vouches for a message.

    def __init__(self, handles, clock=lambda: MIDNIGHT, **options):
        super().__init__()
        self.server = FakeX(clock, **options)
        self.users = {handle: self.server.user(handle) for handle in handles}
        self.now, self.advance = self.server.now, self.server.advance
        self.log_in, self.replies_to = self.server.write_secrets, self.server.replies_to
        self._origin = None

    @property
    def environment(self):
        self._origin = self._origin or self.enter_context(self.server.serve())
        return {"RPBOT_X_API": self._origin}

    def connect(self, secrets, notebook, meter):
        return x.connect(secrets, notebook, meter, session=self.server.session(), clock=self.now)

    def account(self, handle):
        return self.users[handle].id

    def post(self, handle, text, *, to_dealer=False):
        return self.users[handle].post(f"@dealer {text}" if to_dealer else text)

    def whisper(self, handle, text):
        self.users[handle].whisper(text)

    def whispered(self, handle):
        return self.users[handle].hears(self.users[handle].private)

    def group(self, host, *others):
        return XGroup(
            self.users, self.users[host].make_group(*map(self.users.get, others), self.server.dealer)
        )

    def polls(self):
        return self.server.requests["inbox"]

    def lose_answer(self):
        self.server.fail("send", LOST)

    def break_reads(self, times):
        self.server.fail("inbox", 503, times=times)


class XGroup:
    def __init__(self, users, chat):
        self.users, self.chat = users, chat

    def say(self, handle, text, **how):
        self.users[handle].say(self.chat, text, **how)

    def heard(self, handle):
        return self.users[handle].hears(self.chat)

    def add(self, host, handle):
        self.users[host].add(self.chat, self.users[handle])


class MastodonScene(ExitStack):
    name = "mastodon"
    settling_seconds = GRACE_SECONDS + 1

    def __init__(self, handles):
        super().__init__()
        self.server = self.enter_context(FakeMastodon(clock=lambda: MIDNIGHT))
        self.users = {handle: self.server.user(handle) for handle in handles}
        self.now, self.advance, self.log_in = self.server.now, self.server.advance, self.server.log_in
        self.environment = {}  # The login names the server.

    def connect(self, secrets, notebook, meter):
        return mastodon.connect(secrets, notebook, meter, clock=self.now)

    def account(self, handle):
        return self.users[handle].id

    def post(self, handle, text, *, to_dealer=False):
        return self.users[handle].post(text, to=[self.server.dealer] if to_dealer else [])

    def replies_to(self, post):
        return [spoken(each.text) for each in self.server.dealer_posts() if each.parent is post]

    def whisper(self, handle, text):
        self.users[handle].direct([self.server.dealer], text)

    def whispered(self, handle):
        user = self.users[handle]
        return [spoken(p.text) for p in user.sees() if p.mentions == [user] and p.visibility == "direct"]

    def group(self, host, *others):
        return Thread(self, [host, *others])

    def polls(self):
        return sum(call.request == "GET /api/v1/notifications" for call in self.server.calls)

    def lose_answer(self):
        self.server.lose_answers += 1

    def break_reads(self, times):
        self.server.fail(503, "GET /api/v1/notifications", times=times)


class Thread:
    def __init__(self, scene, handles):
        self.server, self.users, self.handles = scene.server, scene.users, handles
        self.root = None

    def say(self, handle, text, **how):
        """Opens the thread, or answers the dealer's last post in it. `how` is as for `User.reply`."""
        user = self.users[handle]
        self.server.advance(0.01)
        if self.root is None:
            others = [self.users[each] for each in self.handles if each != handle]
            self.root = user.direct([self.server.dealer, *others], text)
        else:
            user.reply([self.root, *self._seen_by(user)][-1], text, **how)

    def heard(self, handle):
        return [spoken(post.text) for post in self._seen_by(self.users[handle])]

    def _seen_by(self, user):
        return [post for post in user.sees() if self.root in post.ancestors]


def spoken(post_text):
    """Without the address, and reading a defused `＠` as a person would."""
    return re.sub(r"^(@\w+\s+)+", "", post_text).replace("＠", "@")


class LocalScene(ExitStack):
    name = "local"
    settling_seconds = 0

    def __init__(self, _handles):
        super().__init__()
        self._now, self._ids = MIDNIGHT, map(str, count(1))
        self.platform = LocalPlatform(Venue(self.name, adds_members=True), self.now)

    def now(self):
        return self._now

    def advance(self, seconds):
        self._now += seconds

    def log_in(self, _secrets):
        """It has no accounts."""

    def connect(self, _secrets, _notebook, _meter):
        return self.platform

    def account(self, handle):
        return handle

    def post(self, handle, text, *, to_dealer=False):
        place = Place(Channel.TIMELINE, next(self._ids))
        self.platform.hear(Message(place.id, place, handle, text, self._now, mentions_dealer=to_dealer))
        return place

    def replies_to(self, place):
        return [said.text for _at, said in self.platform.said if said.place == place]

    def whisper(self, handle, text):
        self.write(Place(Channel.PRIVATE, handle), handle, text)

    def whispered(self, handle):
        return self.replies_to(Place(Channel.PRIVATE, handle))

    def group(self, host, *others):
        place = Place(Channel.GROUP, next(self._ids))
        self.platform.groups[place.id] = frozenset([host, *others])
        return LocalGroup(self, place)

    def write(self, place, handle, text):
        self.platform.hear(Message(next(self._ids), place, handle, text, self._now))


class LocalGroup:
    def __init__(self, scene, place):
        self.scene, self.place = scene, place

    def say(self, handle, text):
        self.scene.write(self.place, handle, text)

    def heard(self, handle):
        is_member = handle in self.scene.platform.groups[self.place.id]
        return self.scene.replies_to(self.place) if is_member else []
