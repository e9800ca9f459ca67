import pytest

from rpbot.model.alerts import AlertKind
from rpbot.model.platform import Allowance, Trouble, Unavailable
from rpbot.runtime.pacing import Pacer
from rpbot.store import Store
from tests.runtime.bench import NETWORK, Bench

HOUR, DAY = 3600, 86_400


class Poller:
    """Calls one route as fast as it wants to and the pacer lets it."""

    def __init__(self, limits):
        self.now = 0.0
        self.pacer = Pacer(Store.open(), {"route": limits}, lambda: self.now)

    def waits(self, seconds, wanted):
        end, waits = self.now + seconds, []
        while self.now < end:
            self.pacer.admit("route")
            waits.append(max(wanted, self.pacer.spacing({"route": 1})))
            self.now += waits[-1]
        return waits


@pytest.mark.parametrize("evening_starts", [0, 11, 20])
def test_a_four_hour_evening_is_polled_at_nearly_full_speed(evening_starts):
    poller = Poller({1440: 10_000})
    poller.waits(evening_starts * HOUR, wanted=25)
    assert max(poller.waits(4 * HOUR, wanted=3)) < 3.6
    assert max(poller.waits(20 * HOUR, wanted=25)) <= 30


def test_play_around_the_clock_neither_uses_up_the_day_nor_goes_deaf():
    waits = Poller({1440: 10_000}).waits(DAY - 60, wanted=3)
    assert 9_000 < len(waits) < 10_000
    assert max(waits) < 31


def test_a_short_window_is_spread_over_its_length():
    waits = Poller({15: 180}).waits(890, wanted=0.1)
    assert 150 < len(waits) < 180
    assert max(waits) < 15


def test_a_header_replaces_the_assumed_limit_and_the_tighter_of_two_holds():
    poller = Poller({15: 1})
    poller.pacer.observe("route", [Allowance(100, 2, 50, 900), Allowance(900, 800, 50, 900)])
    poller.pacer.admit("route")
    poller.pacer.admit("route")
    with pytest.raises(Unavailable) as refusal:
        poller.pacer.admit("route")
    assert (refusal.value.trouble, refusal.value.wait) == (Trouble.RATE_LIMIT, 50)
    poller.now += 50
    poller.pacer.admit("route")


def test_a_days_count_survives_restarts():
    bench = Bench(running={"limits": {"chat": {"1440": 1000}}})
    for _hour in range(23):
        bench.run(HOUR)
        bench.restart()
    assert 900 < bench.platform.count("chat") <= 1000


def test_each_thing_is_billed_once_a_day_across_restarts(bench):
    bench.platform.meter.bill("chat_read", ["1", "2"])
    bench.link.step()
    bench.restart()
    bench.platform.meter.bill("chat_read", ["2", "3"])
    bench.platform.meter.bill("chat_send", ["2"])
    assert bench.link.account.meter.spending.dollars() == pytest.approx(3 * 0.010 + 0.015)
    bench.now += DAY
    bench.platform.meter.bill("chat_read", ["2"])
    assert bench.link.account.meter.spending.dollars() == pytest.approx(0.010)


def test_near_the_budget_a_hand_finishes_and_no_other_starts(bench):
    bench.open_table()
    bench.platform.meter.bill("chat_read", map(str, range(1000, 1900)))
    timeline_reads = bench.platform.count("timeline")
    for sender, text in [
        ("아린", "두 잔"),
        ("도윤", "두 잔"),
        ("아린", "딜러"),
        ("도윤", "타이"),
        ("아린", "한 판 더"),
    ]:
        bench.say(sender, text)
        bench.run(40)
    assert bench.store.hands.get(1).status == "finished"
    assert bench.store.tables.live_hands(NETWORK) == 0
    assert bench.platform.count("timeline") == timeline_reads
    assert bench.alerts() == [AlertKind.BUDGET]

    bench.configure(running={"daily_budget": 20})
    bench.open_table()
    assert bench.alerts() == []
    assert bench.platform.count("timeline") > timeline_reads
