"""Players at one table. All that they know is what the dealer's messages tell them."""

import re
from random import Random

from tests.end_to_end.community import MPC

ASKED = re.compile(r"(\S+) 님\(보유 \d+잔\)")
BETS = {"(잔을 밀며) 두 잔.": 2, "세 잔 걸게요.": 3, "네 잔 걸지.": 4, "(턱을 괸다.) 5잔.": 5}
PICKS = {"딜러에게.": "dealer", "루시안.": "mpc", "타이로 하죠.": "tie"}
EXCHANGES = ("패스", "1번", "2번, 4번")
BANTER = ("(창밖을 바라본다.)", "오늘은 바람이 차네요.", "ㅋㅋㅋ 긴장되는데")


class Party:
    """Call `respond` as time passes, or `play` for a whole hand. The first handle is the host."""

    def __init__(self, community, game, handles, *, seed=0, thinking=(0, 0), chatty=0.0):
        self.scene, self.game, self.handles, self.host = community.scene, game, handles, handles[0]
        self.names = {handle: community.names[handle] for handle in handles}
        self.group = self.scene.group(*handles)
        self.rng, self.thinking, self.chatty = Random(seed), thinking, chatty
        self.wagers = ("체크", "삥", "콜")
        self.picks_with_bet = False
        self.moves = []  # (name, text) of all that was meant as an action.
        self.begun = self.finished = 0
        self._answered = 0
        self._plans = []

    def heard(self):
        return self.group.heard(self.host)

    def was_told(self, words):
        return any(words in message for message in self.heard())

    def open(self, text=None):
        order = ", ".join(["저", *(self.names[handle] for handle in self.handles[1:])])
        usual = "한 판 더" if self.begun else f"{self.game}, 두 잔. 순서는 {order}."
        self.group.say(self.host, text or usual)
        self.begun += 1

    def play(self, bot):
        self.open()
        self.finish(bot)

    def finish(self, bot):
        bot.until(lambda: self.respond() or self.is_resting)

    def play_until(self, bot, words):
        """Stop at a message with these words, and leave it unanswered."""
        bot.until(lambda: self.respond(stop_at=words))

    @property
    def is_resting(self):
        return self.finished == self.begun

    def move(self, handle, text, *, privately=False, **how):
        self.moves.append((self.names[handle], text))
        if privately:
            self.scene.whisper(handle, text)
        else:
            self.group.say(handle, text, **how)

    def take_over(self, bot, words):
        """Play up to a prompt with these words, which the test itself will answer or ignore."""
        self.play_until(bot, words)
        self._answered += 1

    def respond(self, stop_at=None):
        """True if it stopped at `stop_at`."""
        heard = self.heard()
        for message in heard[self._answered :]:
            if stop_at and re.search(stop_at, message):
                return True
            self._answered += 1
            self._read(message)
        due = [plan for plan in self._plans if plan[0] <= self.scene.now()]
        for plan in due:
            self._plans.remove(plan)
            plan[1]()
        return False

    def _read(self, message):
        self.finished += "한 판 더" in message
        if "이 그룹에 초대해" in message:
            self._plan(lambda: self.group.add(self.host, MPC))
        if asking := re.search(r".*아무 말이나", message):
            for handle in self._named(re.split(r"[, ]+", asking[0])):
                self._plan(lambda handle=handle: self.scene.whisper(handle, "왔어요."))
        for prompt in filter(ASKED.search, message.splitlines()):
            for handle in self._named(ASKED.findall(prompt)):
                self._plan(lambda handle=handle, prompt=prompt: self._act(handle, prompt, message))

    def _named(self, names):
        return [handle for handle, name in self.names.items() if name in names]

    def _plan(self, action):
        self._plans.append((self.scene.now() + self.rng.uniform(*self.thinking), action))

    def _act(self, handle, prompt, message):
        if self.rng.random() < self.chatty:
            self.group.say(self.rng.choice(self.handles), self.rng.choice(BANTER))
        if "1:1로" in prompt:
            self.move(handle, self.rng.choice(EXCHANGES), privately=True)
        elif "타이" in prompt:
            self.move(handle, self.rng.choice(list(PICKS)))
        elif "팟" not in prompt:
            pick = [self.rng.choice(list(PICKS))] if self.picks_with_bet else []
            self.move(handle, " ".join([self.rng.choice(list(BETS)), *pick]))
        else:
            offered = message.splitlines()[-1]
            self.move(handle, self.rng.choice([bet for bet in self.wagers if bet in offered]))


def all_done(parties):
    """Let every table respond, and say whether all their hands are over."""
    for party in parties:
        party.respond()
    return all(party.is_resting for party in parties)
