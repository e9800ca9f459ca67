"""Faults that users of other game bots have reported, and that need the link and a dying process."""

from functools import partial
from itertools import count
from random import Random

import pytest

from rpbot.config import load_settings
from rpbot.dealer import Chance
from rpbot.dealer.cashier import Cashier
from rpbot.dealer.hand import replayed
from rpbot.dealer.overview import open_tables
from rpbot.model.game import Reason
from rpbot.runtime.link import Link
from rpbot.store import Store
from rpbot.store.roster import Role
from tests.dealer.room import TIE
from tests.simulation.evening import one_reader
from tests.simulation.machine import Crash, Machine
from tests.simulation.network import NAME, Connection, Network, group_place, private_place
from tests.simulation.timeline import Timeline

pytestmark = pytest.mark.simulation

SETTINGS = load_settings()
GROUP = group_place("A")


class Scene:
    """Two players on a faultless platform. A name is also its handle and its account."""

    def __init__(self, opening, top_cards=""):
        self.time, self.store = Timeline(0), Store.open()
        self.machine, self.network = Machine(self.time, self.store.db), Network(self.time, roughness=0)
        self.network.room, self.network.members["A"] = 10_000, frozenset({"아린", "도윤", "루시안"})
        self.network.accounts = {name: name for name in self.network.members["A"]}
        self._players = [self.store.roster.add(name, name) for name in ("아린", "도윤")]
        self.store.roster.add("루시안", "루시안", Role.MPC)
        Cashier(self.store).grant(self._players, 20, "총괄", "시작", self.time.now)
        self._chance = Chance(Random(0), decks=iter(lambda: tuple(top_cards.split()), None))
        self.crashes = 0
        self.restart()
        self.run(1)
        for name in ("아린", "도윤"):
            self.network.post(name, private_place(name), "안녕하세요")
        self.say("아린", f"{opening} 2잔. 순서는 아린, 도윤.")

    def restart(self):
        self.machine.reboot()
        self.machine.fuse = float("inf")
        connect = partial(Connection, self.network, self.machine, lambda: None)
        store = Store(self.machine)
        self._link = Link(store, SETTINGS, NAME, connect, clock=self.time.local, chance=self._chance)

    def run(self, seconds):
        until = self.time.now + seconds
        while self.time.now < until:
            try:
                self._link.step(read_now=True)
            except Crash:
                self.crashes += 1
                self.restart()
            self.time.wait(1)

    def say(self, name, text, place=GROUP):
        self.network.post(name, place, text)
        self.run(4)

    def said(self):
        return [text for _, who, _, text in self.network.transcript if who == "dealer"]

    def chips(self):
        return [self.store.ledger.chips(player.id) for player in self._players]

    def to_act(self):
        return [seat.character.name for seat in open_tables(self.store)[0].seats if seat.to_act]


@pytest.fixture(autouse=True)
def _quick_restarts():
    with one_reader():
        yield


def test_a_tie_is_paid_once_wherever_the_process_dies_while_settling():
    for fuse in count(1):
        scene = Scene("바카디", TIE)
        scene.say("아린", "타이에 2잔")
        scene.machine.fuse = fuse
        scene.say("도윤", "딜러에 2잔")
        scene.run(4)
        wins = [transfer.chips for transfer in scene.store.ledger.of_hand(1) if transfer.reason is Reason.WIN]
        assert (scene.chips(), wins) == ([38, 18], [18])
        assert sum("→ 38잔" in text for text in scene.said()) == 1
        if not scene.crashes:
            break
    assert fuse > 20


def test_an_hour_of_downtime_during_the_noon_exchange_changes_nothing():
    scene = Scene("에프터모닝 바둑이")
    for name in ("아린", "도윤"):
        scene.say(name, "1번", private_place(name))
    scene.say("아린", "삥")
    scene.say("도윤", "콜")
    scene.say("도윤", "2번", private_place("도윤"))
    assert any("점심" in text for text in scene.said())
    before = replayed(scene.store, scene.store.hands.get(1))[0].state
    scene.time.wait(3600)
    scene.restart()
    scene.run(290)
    assert replayed(scene.store, scene.store.hands.get(1))[0].state == before
    assert (scene.chips(), scene.to_act()) == ([16, 16], ["아린"])


def test_a_bet_sent_while_the_feed_is_down_for_six_minutes_counts():
    scene = Scene("바카디")
    scene.network.suffer("reads down", 360)
    scene.run(280)
    scene.say("아린", "세 잔")
    scene.run(60)
    assert scene.chips() == [20, 20]
    scene.run(70)
    assert (scene.chips(), scene.to_act()) == ([17, 20], ["도윤"])


def test_the_dealers_own_prompt_in_the_feed_is_ignored():
    scene = Scene("바카디")
    scene.say("아린", "2잔")
    scene.say("도윤", "2잔")
    said = scene.said()
    assert "2잔" in said[-1] and "타이" in said[-1]
    scene.say("the dealer's account", said[-1])
    assert (scene.said(), scene.chips(), scene.to_act()) == (said, [18, 18], ["아린"])
