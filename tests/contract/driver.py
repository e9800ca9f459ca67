"""The least that a runtime must do for a platform, with a notebook and a meter in memory."""

import json
from collections import Counter, defaultdict
from contextlib import contextmanager
from uuid import uuid4

from rpbot.model.messages import Say
from rpbot.model.platform import Feed, Trouble, Unavailable, Watch


class Notebook:
    def __init__(self):
        self.pages = {}

    def get(self, key):
        return json.loads(self.pages.get(key, "null"))

    def put(self, key, value):
        if value is None:
            self.pages.pop(key, None)
        else:
            self.pages[key] = json.dumps(value)

    @contextmanager
    def call(self):
        """A call that raises leaves no writes."""
        before = dict(self.pages)
        try:
            yield
        except Exception:
            self.pages = before
            raise


class Meter:
    def __init__(self):
        self.admitted = Counter()
        self.allowances = {}
        self.closed = set()
        self.ids = defaultdict(set)

    def admit(self, route):
        if route in self.closed:
            raise Unavailable(Trouble.RATE_LIMIT, route)
        self.admitted[route] += 1

    def observe(self, route, allowances):
        self.allowances[route] = list(allowances)

    def bill(self, item, ids):
        self.ids[item].update(ids)

    @property
    def billed(self):
        return +Counter({item: len(ids) for item, ids in self.ids.items()})


class Driver:
    def __init__(self, connect, roster):
        self.connect, self.roster, self.live = connect, roster, set()
        self.notebook, self.meter = Notebook(), Meter()
        self.restart()

    def restart(self):
        self.platform = self.connect(self.notebook, self.meter)

    def poll(self, feed=Feed.CHAT):
        with self.notebook.call():
            return self.platform.poll(feed, Watch(self.roster, self.live))

    def hear(self):
        (message,) = self.poll().messages
        return message

    def texts(self, feed=Feed.CHAT):
        return [message.text for message in self.poll(feed).messages]

    def prepare(self, outgoing):
        return self.platform.prepare(outgoing, str(uuid4()))

    def send(self, outgoing):
        return self.platform.send(self.prepare(outgoing))

    def say(self, place, text):
        return self.send(Say(place, text))
