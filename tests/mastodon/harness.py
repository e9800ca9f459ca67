"""The platform as the runtime drives it, with a notebook and a meter in memory."""

import json
from collections import Counter
from uuid import uuid4

from rpbot.model.messages import Say
from rpbot.model.platform import Feed, Trouble, Unavailable, Watch
from rpbot.platforms.mastodon import connect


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


class Meter:
    def __init__(self):
        self.admitted = Counter()
        self.allowances = {}
        self.closed = set()

    def admit(self, route):
        if route in self.closed:
            raise Unavailable(Trouble.RATE_LIMIT, route)
        self.admitted[route] += 1

    def observe(self, route, allowances):
        (self.allowances[route],) = allowances

    def bill(self, item, ids):
        raise AssertionError("Mastodon is free")


class Bot:
    def __init__(self, secrets_folder, roster, session=None):
        self.secrets_folder = secrets_folder
        self.session = session
        self.roster = {user.id for user in roster}
        self.live = set()
        self.notebook = Notebook()
        self.meter = Meter()
        self.restart()

    def restart(self):
        self.platform = connect(self.secrets_folder, self.notebook, self.meter, session=self.session)

    def poll(self, feed=Feed.CHAT):
        before = dict(self.notebook.pages)
        try:
            return self.platform.poll(feed, Watch(self.roster, self.live))
        except Unavailable:
            self.notebook.pages = before
            raise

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


class Operator:
    """A `Prompter` that gives these answers in turn; a function is called for its answer."""

    def __init__(self, *answers):
        self.answers = list(answers)
        self.told = []
        self.opened = None

    def tell(self, text):
        self.told.append(text)

    def ask(self, question, *, secret=False):
        answer = self.answers.pop(0)
        return answer() if callable(answer) else answer

    def open_browser(self, url):
        self.opened = url
        return True
