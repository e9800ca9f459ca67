"""The X platform against the fake, with the least that a runtime must do for it."""

import re
import uuid

from rpbot.model.messages import Channel, Invite, Place, Say
from rpbot.model.platform import Feed, Stale, Watch
from rpbot.platforms.x import connect
from tests.contract.driver import Meter, Notebook
from tests.fake_x import FakeX

EVENING = 1_800_000_000.0


def place(chat):
    if chat.is_group:
        return Place(Channel.GROUP, chat.id)
    return Place(Channel.PRIVATE, next(each for each in chat.members if each != chat.x.dealer.id))


class Rig:
    def __init__(self, secrets):
        self.x = FakeX(clock=lambda: EVENING)
        self.arin, self.doyun = self.x.user("arin"), self.x.user("doyun")
        self.mpc, self.stranger = self.x.user("lucian"), self.x.user("stranger", followed=False)
        self.roster = {self.arin.id, self.doyun.id}
        self.live = []
        self.saving = False
        self.secrets = secrets
        self.x.write_secrets(secrets)
        self.notebook, self.meter = Notebook(), Meter()
        self.restart()

    def restart(self):
        self.platform = connect(
            self.secrets, self.notebook, self.meter, session=self.x.session(), clock=self.x.now
        )

    def start(self):
        return [self.poll(feed) for feed in Feed]

    def call(self, method, *arguments):
        with self.notebook.call():
            return method(*arguments)

    def poll(self, feed=Feed.CHAT, after=3):
        self.x.advance(after)
        watch = Watch(self.roster, [place(chat) for chat in self.live], self.saving)
        return self.call(self.platform.poll, feed, watch)

    def texts(self, feed=Feed.CHAT, after=3):
        return [message.text for message in self.poll(feed, after).messages]

    def table(self, **options):
        """A live group that has been read, in which both players have spoken."""
        group = self.arin.make_group(self.doyun, self.x.dealer, **options)
        self.arin.say(group, "바카디")
        self.doyun.say(group, "좋아")
        assert self.texts() == ["바카디", "좋아"]
        self.live.append(group)
        return group

    def prepare(self, outgoing):
        return self.call(self.platform.prepare, outgoing, str(uuid.uuid4()))

    def draft(self, chat, text):
        return self.prepare(Say(place(chat), text))

    def send(self, payload):
        return self.call(self.platform.send, payload)

    def say(self, chat, text):
        try:
            return self.send(self.draft(chat, text))
        except Stale:
            return self.send(self.draft(chat, text))

    def invite(self, group, user):
        return self.send(self.prepare(Invite(place(group), user.id)))


class Operator:
    """A prompter that answers by the first key found in the question."""

    def __init__(self, answers, browser=None):
        self.answers = answers
        self.browser = browser
        self.told, self.asked = [], []

    def knows(self, question):
        return any(key in question for key in self.answers)

    def tell(self, text):
        self.told.append(text)

    def ask(self, question, *, secret=False):
        self.asked.append((question, secret))
        answer = next(answer for key, answer in self.answers.items() if key in question)
        return answer() if callable(answer) else answer

    def open_browser(self, url):
        self.url = url
        return bool(self.browser and self.browser(url))


def second_account(user, *, obeys=True):
    """An operator who does as `doctor --live` says, with this account."""
    x, state = user.x, {}

    def act():
        told = operator.told[-1].splitlines()[-1]
        word = "".join(re.findall(r"\d{4}", told))
        x.advance(5)
        if not obeys:
            pass
        elif "in Chat" in told:
            state["chat"] = user.private
            user.whisper(word)
        elif "make a group" in told:
            state["chat"] = user.make_group(x.dealer)
        elif "Now write" in told:
            state["message"] = user.say(state["chat"], word)
        elif "Edit" in told:
            user.edit(state["chat"], state["message"], "고침")
        else:
            state["post"] = user.post(f"@dealer {word}")
        return ""

    def read_out():
        return (x.replies_to(state["post"]) if "post" in state else user.hears(state["chat"]))[-1]

    answers = {"MPC's handle": "lucian", "account's handle": f"@{user.handle}"}
    operator = Operator(answers | {"Press Enter": act, "Type the number": read_out})
    return operator
