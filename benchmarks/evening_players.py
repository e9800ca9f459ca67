"""The evening's people and its network, on a virtual clock. Players know only what their X app shows."""

import heapq
import math
import re
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

from tests.fake_x import Chat, FakeX, User

# Log-normal, as (median, sigma, longest) seconds. They are assumptions: nobody's real play was timed.
REQUEST = (0.25, 0.4, 3)
THINKING = (25, 0.7, 270)
BETWEEN_HANDS = (60, 0.7, 600)
GATHERING = (180, 0.4, 600)
READING = (4, 0.8, 60)
BANTER_SHARE = 0.2  # Of the dealer's prompts, those that draw a remark from someone.

GAMES = ("바둑이", "바카디")
SURNAMES, GIVEN_NAMES = "김이박최정강조윤장임한오서신권황", ("아린", "도윤", "시안", "하람", "유진")
DIRECTIONS = ["", "", "(잔을 밀며) ", "(턱을 괸 채 한참을 망설이다가) ", "(소매를 걷는다.) "]
BANTER = ["오늘은 비가 많이 오네요.", "(조용히 웃는다.)", "표정이 왜 그래요?", "여기 음악이 좋군."]
WAGER_WEIGHTS = {"체크": 10, "콜": 10, "삥": 4, "쿼터": 1, "하프": 1, "다이": 2}
PROMPTED = re.compile(r"(\w+) 님\(보유")


def draw(rng: Random, median: float, sigma: float, longest: float) -> float:
    return min(rng.lognormvariate(math.log(median), sigma), longest)


class World:
    """The clock, and the bot's HTTP session: people go on while a request is under way."""

    def __init__(self, start: float, seed: int) -> None:
        self.now = start
        self.x = FakeX(clock=lambda: self.now)
        self.watchers: dict[Chat, Callable[[], None]] = {}
        self._rng = Random(f"network {seed}")
        self._session = self.x.session()
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), action))

    def run_until(self, time: float) -> None:
        while self._agenda and self._agenda[0][0] <= time:
            self.now, _order, action = heapq.heappop(self._agenda)
            action()
        self.now = max(self.now, time)

    def request(self, method: str, url: str, **options):
        one_way = draw(self._rng, *REQUEST) / 2
        self.run_until(self.now + one_way)
        response = self._session.request(method, url, **options)
        if url.endswith("/messages"):
            self.watchers[self.x.find_chat(url.split("/")[-2])]()
        self.run_until(self.now + one_way)
        return response


class Party:
    """Three to five players who recruit, open a table, and play one game until closing time."""

    def __init__(self, world: World, number: int, seed: int, mpc: User, *, receipts: bool) -> None:
        self._world, self._mpc, self._receipts = world, mpc, receipts
        self._rng = Random(f"table {number} {seed}")
        self._game = GAMES[number % len(GAMES)]
        self.players = {
            SURNAMES[number] + name: world.x.user(f"table{number}seat{seat}")
            for seat, name in enumerate(GIVEN_NAMES[: self._rng.randint(3, 5)])
        }
        self._host = next(iter(self.players.values()))
        self._reading: set[tuple[User, Chat]] = set()
        self.messages = self.missed_turns = 0

    def play(self, opens_at: float, closes_at: float) -> None:
        self._closes_at = closes_at
        self._world.after(opens_at - self._world.now + self._rng.uniform(0, 300), self._recruit)

    def _later(self, pace: tuple[float, float, float], action: Callable[..., object], *arguments) -> None:
        self._world.after(draw(self._rng, *pace), partial(action, *arguments))

    def _recruit(self) -> None:
        self._host.post(f"@dealer {self._game} 두 잔, 같이 하실 분?")
        self._later(GATHERING, self._open)

    def _open(self) -> None:
        users = list(self.players.values())
        self._group = self._host.make_group(*users[1:], self._world.x.dealer)
        self._world.watchers[self._group] = self._look_at_table
        self._world.watchers |= {user.private: partial(self._shown, user.private) for user in users}
        self._later(THINKING, self._say, self._host, f"{self._game} 두 잔. 순서는 {', '.join(self.players)}.")

    def _say(self, user: User, text: str) -> None:
        self.messages += 1
        user.say(self._group, text)
        self._shown(self._group, user)

    def _whisper(self, user: User, text: str) -> None:
        self.messages += 1
        user.whisper(text)

    def _shown(self, chat: Chat, sender: User | None = None) -> None:
        """With receipts on, each app sends one when its owner next looks, for all that came meanwhile."""
        for user in self.players.values() if self._receipts else ():
            if user.id in chat.members and user is not sender and (user, chat) not in self._reading:
                self._reading.add((user, chat))
                self._later(READING, self._mark_read, user, chat)

    def _mark_read(self, user: User, chat: Chat) -> None:
        self._reading.remove((user, chat))
        user.mark_read(chat)

    def _look_at_table(self) -> None:
        self._shown(self._group)
        lines = self._host.hears(self._group)[-1].splitlines()
        for line, below in zip(lines, [*lines[1:], ""], strict=True):
            self.missed_turns += "시간이 다 되어" in line or "시간 초과" in line
            if prompted := [self.players[name] for name in PROMPTED.findall(line)]:
                self._take_turns(prompted, line, below)
            elif "한 판 더" in line:
                self._later(BETWEEN_HANDS, self._ask_for_another)
            elif "초대해 주십시오" in line:
                self._later(THINKING, self._host.add, self._group, self._mpc)
            elif "한마디 보내" in line:
                for user in self._named(line):
                    self._later(THINKING, self._whisper, user, "잘 부탁드려요.")
            elif "맞습니까" in line:
                self._later(THINKING, self._say, self._named(line)[0], "네.")

    def _named(self, line: str) -> list[User]:
        return [user for name, user in self.players.items() if name in line]

    def _ask_for_another(self) -> None:
        if self._world.now < self._closes_at:
            self._say(self._host, "한 판 더.")

    def _take_turns(self, users: list[User], prompt: str, below: str) -> None:
        rng = self._rng
        for user in users:
            if "1:1" in prompt:
                places = ", ".join(f"{place}번" for place in sorted(rng.sample("1234", rng.randint(0, 3))))
                self._later(THINKING, self._whisper, user, f"{places} 바꿀게요." if places else "패스.")
            else:
                self._later(THINKING, self._say, user, rng.choice(DIRECTIONS) + self._move(prompt, below))
        if rng.random() < BANTER_SHARE:
            self._later(THINKING, self._say, rng.choice(list(self.players.values())), rng.choice(BANTER))

    def _move(self, prompt: str, below: str) -> str:
        rng = self._rng
        if offered := [wager for wager in WAGER_WEIGHTS if wager in below]:
            return rng.choices(offered, [WAGER_WEIGHTS[wager] for wager in offered])[0] + "."
        if "어디" in prompt:
            return rng.choices(["딜러에게.", "루시안에게 걸겠어요.", "타이."], [9, 9, 1])[0]
        return f"{rng.randint(2, 8)}잔 걸게요."
