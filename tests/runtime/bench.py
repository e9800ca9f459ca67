"""A real link and dealer over a platform that fails on cue, on a clock that the test moves."""

import json
from collections import Counter, deque

from rpbot.config import load_settings
from rpbot.dealer.cashier import Cashier
from rpbot.model.messages import Channel, Message, Place
from rpbot.model.platform import Batch, Feed, Trouble, Unavailable, Venue
from rpbot.platforms.local import LocalPlatform
from rpbot.runtime.link import Link
from rpbot.store import Store
from rpbot.store.outbox import Kind
from rpbot.store.roster import Role

NETWORK = "faulty"
MIDNIGHT = 20_000 * 86_400.0  # UTC.
A, B = Place(Channel.GROUP, "A"), Place(Channel.GROUP, "B")
DOWN = Unavailable(Trouble.NETWORK, "503")


class Crash(BaseException):
    """The process dies here."""


class FaultyPlatform(LocalPlatform):
    """Reads from a cursor in the notebook and reports to the meter, as a network does."""

    def __init__(self, clock):
        super().__init__(Venue(NETWORK, adds_members=True), clock)
        self.history = []
        self.calls = []  # (time, name)
        self.payloads = []
        self.next_faults = {}  # By call name: what its next calls raise, in turn.
        self.lasting_faults = {}  # By call name or place.
        self.answers_lost = deque()  # Raised after a send has gone through.
        self.behind = set()
        self.no_such_handles = set()
        self.characters = 500
        self.in_transaction = lambda: False

    def connect(self, notebook, meter):
        self.notebook, self.meter = notebook, meter
        return self

    def count(self, name):
        return Counter(called for _at, called in self.calls)[name]

    def times(self, name):
        return [at for at, called in self.calls if called == name]

    def texts(self, place=A):
        return [say.text for _at, say in self.said if say.place == place]

    def _call(self, name, place=None):
        assert not self.in_transaction()
        self.meter.admit(name)
        self.calls.append((self._clock(), name))
        if self.next_faults.get(name):
            raise self.next_faults[name].pop(0)
        for key in ("all", name, place):
            if key in self.lasting_faults:
                raise self.lasting_faults[key]

    def poll(self, feed, watch):
        cursor = self.notebook.get(feed) or {"read": 0}
        self.notebook.put(feed, {"read": len(self.history), "at": self._clock()})
        self._call(feed.value)
        messages = tuple(
            message
            for message in self.history[cursor["read"] :]
            if (message.place.channel is Channel.TIMELINE) == (feed is Feed.TIMELINE)
        )
        self.meter.bill("chat_read" if feed is Feed.CHAT else "post_read", [each.id for each in messages])
        return Batch(self._clock(), messages, behind=frozenset(self.behind), members=dict(self.groups))

    def look_up(self, handles):
        self._call("look_up")
        return {handle: handle for handle in handles if handle not in self.no_such_handles}

    def room(self, place):
        return self.characters

    def prepare(self, outgoing, key):
        self._call("prepare")
        return super().prepare(outgoing, key)

    def send(self, payload):
        sent = json.loads(payload)
        self.payloads.append(payload)
        self._call("send", Place(Channel(sent["channel"]), sent["id"]))
        delivered_at = super().send(payload)
        self.meter.bill("chat_send", [sent["key"]])
        if self.answers_lost:
            raise self.answers_lost.popleft()
        return delivered_at


class Bench:
    def __init__(self, database=None, **overrides):
        self.now = MIDNIGHT + 3600
        self.settings = load_settings(overrides=overrides)
        self.store = Store.open(database)
        with self.store.transaction():
            self.players = [self.store.roster.add(name, name) for name in ("아린", "도윤")]
            self.store.roster.add("루시안", "루시안", Role.MPC)
            Cashier(self.store).grant(self.players, 20, "test", "start", self.now)
        self.platform = FaultyPlatform(lambda: self.now)
        self.platform.groups["A"] = frozenset({"아린", "도윤"})
        self.platform.in_transaction = lambda: self.store.db.in_transaction
        self.restart()

    def restart(self, after=0):
        self.now += after
        self.link = Link(self.store, self.settings, NETWORK, self.platform.connect, clock=lambda: self.now)

    def run(self, seconds):
        """Wake the link only when it asks to be woken."""
        end = self.now + seconds
        for _step in range(100_000):
            if (at := self.link.next_work_at()) > end:
                self.now = end
                return
            self.now = max(self.now, at)
            self.link.step()
        raise AssertionError("the link never rests")

    def say(self, sender, text, place=A):
        message = Message(str(len(self.platform.history)), place, sender, text, self.now)
        self.platform.history.append(message)

    def post(self, sender, text):
        self.say(sender, text, Place(Channel.TIMELINE, f"post{len(self.platform.history)}"))

    def open_table(self):
        self.say("아린", "바카디 두 잔. 순서는 저, 도윤.")
        self.run(30)
        assert self.store.tables.live_hands(NETWORK) == 1

    def queue(self, text, place=A, kind=Kind.SAY):
        with self.store.transaction():
            return self.store.outbox.queue(NETWORK, place, kind, text, self.now)

    def state(self, line):
        return self.store.outbox.get(line).state

    def chips(self):
        return [self.store.ledger.chips(player.id) for player in self.players]

    def alerts(self):
        return [alert.kind for alert in self.store.alerts.standing()]

    def configure(self, **overrides):
        self.settings = load_settings(overrides=overrides)
        self.link.configure(self.settings)
