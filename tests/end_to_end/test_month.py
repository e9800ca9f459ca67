"""Left alone for a month, on virtual time, with X's published limits and the default polling."""

from collections import Counter
from random import Random

import pytest

from rpbot.model.alerts import AlertKind
from tests.contract.scenes import MIDNIGHT, XScene
from tests.end_to_end.audit import audit
from tests.end_to_end.bots import VirtualBot
from tests.end_to_end.community import HANDLES, NAMES, STRANGER, Community
from tests.end_to_end.party import Party, all_done
from tests.fake_x.gate import DAY

pytestmark = pytest.mark.x

HOUR = 3600
DUSK = 11 * HOUR  # 20:00 in Seoul.
TOKEN_SECONDS = 2 * HOUR


class Evenings:
    def __init__(self, community, bot, hours):
        self.community, self.bot, self.hours = community, bot, hours
        self.scene, self.x = community.scene, community.scene.server
        self.rng = Random(1)
        self.parties = []

    def play(self, *, credit_runs_out):
        """Two tables at once, one of each game, with a rest after every hand."""
        handles = self.rng.sample(list(NAMES), len(NAMES))
        tables = [self._recruit("바카디", handles[:4]), self._recruit("바둑이", handles[4:])]
        closing = self.scene.now() + self.hours * HOUR
        next_hand_at = dict.fromkeys(tables, 0.0)

        def is_over():
            now = self.scene.now()
            for party in tables:
                party.respond()
                if not party.is_resting:
                    next_hand_at[party] = now + self.rng.uniform(60, 420)
                elif next_hand_at[party] <= now < closing:
                    party.open()
            return now >= closing and all(party.is_resting for party in tables)

        if credit_runs_out:
            self.x.credit = 0.5
            self.bot.until(lambda: is_over() or self.x.credit <= 0)
            self._go_without_credit(tables)
        self.bot.until(is_over, within=(self.hours + 1) * HOUR)

    def _recruit(self, game, handles):
        self.scene.post(handles[0], f"{game} 두 잔, 같이 하실 분?", to_dealer=True)
        self.scene.post(STRANGER, "지나가던 광고입니다", to_dealer=True)
        party = Party(self.community, game, handles, seed=self.rng.random(), thinking=(5, 60), chatty=0.3)
        self.parties.append(party)
        return party

    def _go_without_credit(self, tables):
        """Both tables are left in mid-hand, and the operator notices only after closing time."""
        end = self.scene.now() + self.hours * HOUR
        assert not any(party.is_resting for party in tables)
        self.bot.until(lambda: all_done(tables) or self.scene.now() >= end)
        assert self.community.alerts() == [AlertKind.NO_CREDIT]
        self.x.credit = None


@pytest.mark.parametrize(
    ("days", "hours"),
    [pytest.param(1, 1, id="a short evening"), pytest.param(30, 3, id="30 days", marks=pytest.mark.soak)],
)
def test_evening_play_stays_inside_every_limit(tmp_path, days, hours):
    start = MIDNIGHT + DUSK - HOUR
    with XScene(HANDLES, lambda: start) as scene:
        x, community = scene.server, Community(tmp_path, scene, chips=5000)
        community.set("running", daily_budget=25)
        busiest = Counter()
        with VirtualBot(community) as bot:
            evenings = Evenings(community, bot, hours)
            scene.whisper(STRANGER, "광고")  # A request that stays pending makes every day's polling dearer.
            for day in range(days):
                before = x.requests.copy()
                bot.idle(MIDNIGHT + day * DAY + DUSK - scene.now())
                evenings.play(credit_runs_out=day == days // 2)
                busiest |= x.requests - before
            bot.idle(HOUR)

        export = audit(community, *evenings.parties)
        elapsed = scene.now() - start
        assert {status for _route, status in x.refusals} == {402}
        assert x.requests["token"] >= elapsed // TOKEN_SECONDS
        assert busiest["inbox"] <= 10_000  # X publishes no limit for it; this is the one that rpbot assumes.
        assert not any("expire" in step for hand in export["hands"] for step in hand["log"])
        assert community.alerts() == []
        games = Counter(hand["game"] for hand in export["hands"])
        print(f"\n{elapsed / DAY:.1f} days, hands {dict(games)}, ${x.bill:.2f}, refused {dict(x.refusals)}")
        print(f"calls {dict(x.requests)}\nbusiest day {dict(busiest)}")
