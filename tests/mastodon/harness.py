"""The Mastodon platform under the test driver, and an operator to log it in."""

from functools import partial

from rpbot.platforms.mastodon import connect
from tests.contract.driver import Driver


class Bot(Driver):
    def __init__(self, secrets_folder, roster, session=None):
        self.secrets_folder = secrets_folder
        super().__init__(partial(connect, secrets_folder, session=session), {user.id for user in roster})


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
