"""Players, who know only what the dealer has shown them."""

from dataclasses import dataclass, field

from rpbot.model.messages import Channel, Place
from tests.simulation import wording
from tests.simulation.network import TALK, UNSURE, YES, group_place, private_place
from tests.simulation.phrasebook import CARD, lines_in

_ASKED_AGAIN = (
    *("table.doubt", "table.say_again", "table.confirm.withdrawn", "table.bet_in_group"),
    *("barcardi.refused", "badugi.refused"),
)
_HEEDED = (
    *wording.PHASE_OF_PROMPT,
    *_ASKED_AGAIN,
    *("table.confirm", "table.warning", "table.commitment", "table.hand_over", "table.voided"),
    *("table.write_first", "table.mpc.add", "table.balance"),
)


@dataclass(eq=False)
class Person:
    name: str
    account: str
    cards: list = field(default_factory=list)
    prompt: "Prompt | None" = None  # The last that was put to them.
    told: int | None = None  # The last answer to 잔액.


@dataclass(eq=False)
class Group:
    id: str
    people: list
    host: Person
    prompt: "Prompt | None" = None
    in_hand: bool = False
    heard_at: float = 0.0  # When the dealer last spoke.


@dataclass(eq=False)
class Prompt:
    group: Group
    phase: str
    slots: dict


class Players:
    def __init__(self, network, people, groups, mpcs):
        self._network, self._time, self._rng = network, network.time, network.time.rng
        self._people = {person.name: person for person in people}
        self._by_account = {person.account: person for person in people}
        self._groups = {group.id: group for group in groups}
        self._mpcs = mpcs
        network.audience.append(self._see)

    def arrive(self):
        for person in self._people.values():
            if self._time.chance(0.8):
                self._later(5, self._say, person, private_place(person.account), "안녕하세요", TALK)
        for group in self._groups.values():
            self._later(20, self._open, group)
            self._time.repeat(60, lambda group=group: self._grow_impatient(group))
            self._time.repeat(self._rng.choice([40, 150, 400]), lambda group=group: self._interrupt(group))

    def ask_balances(self):
        for person in self._people.values():
            person.told = None
            self._say(person, private_place(person.account), "수신 동의")
            self._time.after(1, self._say, person, private_place(person.account), "잔액")

    def _see(self, place, text):
        group = self._groups[place.id] if place.channel is Channel.GROUP else None
        if group:
            group.heard_at = self._time.now
        elif place.channel is Channel.PRIVATE and len(cards := CARD.findall(text)) >= 4:
            self._by_account[place.id].cards = cards[-4:]
        for key, slots in lines_in(text, *_HEEDED):
            words = slots.get("player") or slots.get("players", "")
            named = [person for name, person in self._people.items() if name in words]
            if group:
                self._follow_table(group, key, slots, named)
            for person in named:
                self._answer(person, place, key, slots)

    def _follow_table(self, group, key, slots, named):
        if key in wording.PHASE_OF_PROMPT:
            group.prompt = Prompt(group, wording.PHASE_OF_PROMPT[key], slots)
            for person in named:
                person.prompt = group.prompt
                self._later(8, self._take_turn, person, group.prompt)
        elif key == "table.commitment":
            group.in_hand = True
        elif key in ("table.hand_over", "table.voided"):
            group.in_hand, group.prompt = False, None
            self._later(8, self._play_on, group)
        elif key == "table.mpc.add" and self._time.chance(0.8):
            self._later(30, self._add_mpc, group)

    def _answer(self, person, place, key, slots):
        prompt = person.prompt
        if key == "table.balance":
            person.told = int(slots["chips"])
        elif key == "table.write_first" and not self._time.mishap("never writes first", 0.05):
            self._later(15, self._say, person, private_place(person.account), "왔어요", TALK)
        elif prompt is None:
            return
        elif key.startswith(_ASKED_AGAIN):
            self._later(8, self._take_turn, person, prompt, self._time.chance(0.3))
        elif key.startswith("table.confirm") and not self._time.mishap("silence", 0.03):
            answer = self._time.pick({("네", YES): 3, ("아니요", TALK): 1})
            self._later(12, self._say, person, place, *answer)
        elif key == "table.warning" and self._time.chance(0.5):
            # Often within a breath of the deadline, on either side.
            seconds = self._rng.choice([5, 58, 59.5, 59.5]) + self._rng.random()
            self._time.after(seconds, self._take_turn, person, prompt, True)

    def _take_turn(self, person, prompt, plainly=False):
        if prompt is not prompt.group.prompt and not self._time.mishap("stale answer", 0.1):
            return
        if self._time.mishap("silence", 0.02):
            return
        if plainly:
            self._act(person, prompt, *wording.plain(prompt.phase))
        elif self._time.mishap("unclear words", 0.04):
            self._act(person, prompt, *wording.unclear(self._time, prompt.phase))
        elif self._time.mishap("mumbling", 0.05):
            self._act(person, prompt, *wording.mumbled(self._time, prompt.phase, prompt.slots, person.cards))
        else:
            prose = self._time.chance(0.3)
            self._act(
                person, prompt, *wording.action(self._time, prompt.phase, prompt.slots, person.cards, prose)
            )
            if self._time.mishap("second thoughts", 0.12 if prose else 0.03):
                self._later(self._rng.choice([4, 25]), self._think_again, person, prompt)

    def _think_again(self, person, prompt):
        time = self._time
        # Whoever bets in 바카디 may already be thinking of their pick.
        phase = "pick" if prompt.phase == "bet" and time.chance(0.4) else prompt.phase
        corrects = time.chance(0.6)
        text, meaning = wording.action(time, phase, prompt.slots, person.cards, corrects or time.chance(0.3))
        if time.chance(0.2):
            text, meaning = wording.unclear(time, phase)
        elif time.mishap("mumbling", 0.1):
            text, meaning = wording.mumbled(time, phase, prompt.slots, person.cards)
        if corrects and time.chance(0.7):
            self._say(person, group_place(prompt.group.id), f"정정, {text}", meaning)
        else:
            self._act(person, prompt, f"정정, {text}" if corrects else text, meaning)

    def _act(self, person, prompt, text, meaning):
        private = (prompt.phase == "draw") != self._time.mishap("wrong conversation", 0.02)
        place = private_place(person.account) if private else group_place(prompt.group.id)
        self._say(person, place, text, meaning)

    def _interrupt(self, group):
        time, person = self._time, self._rng.choice(group.people)
        here, private = group_place(group.id), private_place(person.account)
        kind = time.pick(
            {"banter": 10, "question": 5, "out of turn": 8, "leaving": 2, "opting out": 0.5, "stranger": 1}
            | {"calling the organisers": 0.5, "another host": 1, "asking for another hand": 1}
        )
        time.met[kind] += 1
        place = here if time.chance(0.75) else private
        if kind == "banter":
            self._say(person, place, self._rng.choice(wording.BANTER), TALK)
        elif kind == "question":
            self._say(person, place, self._rng.choice(wording.QUESTIONS), TALK)
        elif kind == "out of turn" and group.prompt:
            self._think_again(person, group.prompt)
        elif kind == "leaving":
            for leaver in group.people if time.chance(0.2) else [person]:
                self._later(
                    3,
                    self._say,
                    leaver,
                    here if time.chance(0.8) else private_place(leaver.account),
                    "나갈게요",
                )
        elif kind == "opting out":
            self._say(person, place, "수신 거부", TALK)
            self._later(300, self._say, person, private, "수신 동의", TALK)
        elif kind == "stranger":
            self._network.post("stranger", here, "올인", TALK)
        elif kind == "calling the organisers":
            self._say(person, place, "총괄 호출", TALK)
        elif kind == "another host":
            group.host = person
            self._open(group)
        elif kind == "asking for another hand":
            self._say(person, here, "한 판 더")

    def _grow_impatient(self, group):
        if self._time.now - group.heard_at > (700 if group.in_hand else 45):
            self._open(group)

    def _play_on(self, group):
        if self._time.calm or self._time.chance(0.05):
            self._say(group.host, group_place(group.id), "오늘은 여기까지. 테이블 닫을게요.")
        elif self._time.chance(0.7):
            self._time.met["another hand"] += 1
            self._say(group.host, group_place(group.id), "한 판 더")
        else:
            self._open(group)

    def _open(self, group):
        if self._time.calm:
            return
        time, host, here = self._time, group.host, group_place(group.id)
        game = time.pick({"바카디": 5, "바둑이": 3, "에프터모닝 바둑이": 1})
        offer = f"{game} {time.pick({2: 12, 4: 4, 6: 3, 3: 1})}잔"
        seated = self._rng.sample(group.people, self._rng.randint(2, len(group.people)))
        order = "순서는 " + ("랜덤" if time.chance(0.15) else ", ".join(person.name for person in seated))
        if time.chance(0.2):
            post = Place(Channel.TIMELINE, f"post{len(self._network.sent)}")
            self._network.post(
                host.account, post, f"{offer}, 같이 하실 분?", mentions_dealer=time.chance(0.5)
            )
        if time.chance(0.15):
            self._say(host, here, f"{offer}으로 열어 주세요.")
            self._later(10, self._say, host, here, order)
        else:
            self._say(host, here, f"{offer}. {order}.")
        if time.chance(0.05):  # At once, while the dealer is still seating them.
            for person in seated:
                self._later(1, self._say, person, here, self._rng.choice(["나갈게요", "2잔"]))

    def _add_mpc(self, group):
        self._network.members[group.id] |= {self._rng.choice(self._mpcs)}

    def _say(self, person, place, text, meaning=UNSURE):
        self._time.met["player message"] += 1
        self._network.post(person.account, place, text, meaning)

    def _later(self, at_most, action, *arguments):
        self._time.after(self._rng.uniform(0.1, at_most), action, *arguments)
