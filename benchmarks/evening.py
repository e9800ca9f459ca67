"""A day on the fake X with four hours of play: its bill, its requests and the players' wait.

`python -m benchmarks.evening TABLES SEED [receipts] [unlinked] [plain]` itemises one such day.
"""

import math
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from pprint import pprint
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks.evening_baseline import POLLING, plain_poller
from benchmarks.evening_players import Party, World
from rpbot.config import load_settings
from rpbot.dealer import Chance
from rpbot.dealer.cashier import Cashier
from rpbot.platforms.x.platform import connect
from rpbot.runtime.link import Link
from rpbot.runtime.service import TICK_SECONDS
from rpbot.store import Store
from rpbot.store.roster import Role
from tests.fake_x.gate import DAY, LIMITS

SEED = 4127  # Tune on others.
HOUR = 3600
MIDNIGHT = datetime(2027, 1, 15, tzinfo=UTC).timestamp()
OPENS, CLOSES = MIDNIGHT + 11 * HOUR, MIDNIGHT + 15 * HOUR  # 20:00 to 24:00 in Seoul.
CHIPS = 5_000  # So that nobody has to leave.

# The dealer stamps a line with the time of the message that caused it, and the fake's times never repeat.
WAITS = """SELECT min(delivered_at) - sent_at FROM inbox JOIN outbox ON queued_at = sent_at
           WHERE delivered_at GROUP BY inbox.id"""
ANSWERS = "SELECT count(*) FROM (SELECT DISTINCT queued_at, place FROM outbox WHERE channel <> 'timeline')"


@dataclass(frozen=True)
class Evening:
    tables: int
    seed: int = SEED
    receipts: bool = False  # Players' apps send read receipts, and X bills each one read.
    unlinked: bool = False  # Events do not name the one before, so the dealer has to read its own.
    plain: bool = False

    def __str__(self) -> str:
        return f"{self.tables} tables" + ", read receipts" * self.receipts + ", no links" * self.unlinked

    @property
    def baseline(self) -> "Evening":
        return replace(self, plain=True, unlinked=False)  # It reads its own messages anyway.


@dataclass(frozen=True)
class Outcome:
    hands: int
    messages: int
    dollars: float
    floor: float
    billed: dict[str, int]
    requests: Counter[str]
    over_limit: int
    median_wait: float
    slow_wait: float  # The 95th percentile.


def measure() -> list[dict]:
    evenings = [Evening(10), Evening(2), Evening(2, receipts=True), Evening(2, unlinked=True)]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        days = list(dict.fromkeys(day for each in evenings for day in (each.baseline, each)))
        outcomes = dict(zip(days, pool.map(play, days), strict=True))
    return [row for each in evenings for row in _rows(each, outcomes[each], outcomes[each.baseline])]


def _rows(evening: Evening, ours: Outcome, plain: Outcome) -> list[dict]:
    half = "at most half"
    figures = [
        ("hands played", lambda run: run.hands, "hands", ""),
        ("bill for the day", lambda run: run.dollars, "$", ""),
        ("bill a hand", lambda run: run.dollars / run.hands, "$", half),
        ("floor a hand", lambda run: run.floor / run.hands, "$", ""),
        ("Chat messages sent", lambda run: run.requests["send"], "messages", ""),
        ("requests in the day", lambda run: run.requests.total(), "requests", ""),
        ("requests a hand", lambda run: run.requests.total() / run.hands, "requests", half),
        ("median wait", lambda run: run.median_wait, "s", f"{half}; under 5 s"),
        ("95% wait", lambda run: run.slow_wait, "s", f"{half}; under 15 s"),
        ("requests over a limit", lambda run: run.over_limit, "requests", "none"),
    ]
    if evening.receipts or evening.unlinked:
        figures = [figure for figure in figures if figure[-1]]
    return [
        {"what": f"{evening}: {what}", "ours": of(ours), "baseline": of(plain), "unit": unit, "goal": goal}
        for what, of, unit, goal in figures
    ]


def play(evening: Evening) -> Outcome:
    world = World(MIDNIGHT, evening.seed)
    x, mpc = world.x, world.x.user("lucian")
    x.quirks.links = None if evening.unlinked else "sound"
    parties = [
        Party(world, number, evening.seed, mpc, receipts=evening.receipts) for number in range(evening.tables)
    ]
    with TemporaryDirectory() as secrets, Store.open() as store:
        with store.transaction():
            store.roster.add("루시안 베일", mpc.handle, Role.MPC, ["루시안"])
            everyone = [store.roster.add(n, u.handle) for party in parties for n, u in party.players.items()]
        Cashier(store).grant(everyone, CHIPS, "benchmark", "시작 칩", world.now)
        x.write_secrets(Path(secrets))
        link = _link(evening, world, store, Path(secrets))
        for party in parties:
            party.play(OPENS, CLOSES)
        while world.now < MIDNIGHT + DAY:
            link.step()
            # `rpbot run` looks for work only at its ticks.
            world.run_until(math.ceil(link.next_work_at() / TICK_SECONDS) * TICK_SECONDS)
        return _outcome(evening, world, store, parties)


def _link(evening: Evening, world: World, store: Store, secrets: Path) -> Link:
    running: dict = {"daily_budget": 10_000}
    if evening.plain:
        # X would cut it off part way through the evening. Here it plays on, and the excess is counted.
        world.x.limits.clear()
        limits = load_settings().running.limits
        unlimited = {route: {str(minutes): 10**6 for minutes in limits[route]} for route in limits}
        running |= {"polling": POLLING, "limits": unlimited}
    settings = load_settings(overrides={"running": running})
    world.x.prices = dict(settings.running.prices)
    rng = Random(f"dealer {evening.seed}")
    with plain_poller() if evening.plain else nullcontext():
        return Link(
            store,
            settings,
            "x",
            partial(connect, secrets, session=world, clock=world.x.now),
            clock=world.x.now,
            chance=Chance(rng, lambda: rng.randbytes(32)),
        )


def _outcome(evening: Evening, world: World, store: Store, parties: list[Party]) -> Outcome:
    x, query = world.x, store.db.execute
    hands = Counter(status for (status,) in query("SELECT status FROM hand"))
    last_deals = [at for (at,) in query("SELECT max(queued_at) FROM outbox WHERE hand GROUP BY card_table")]
    # Players who no longer understood the dealer would make a cheap evening.
    assert hands.keys() == {"finished"}, hands
    assert len(last_deals) == evening.tables and min(last_deals) > CLOSES - HOUR / 4, "a table stopped early"
    missed, messages = (sum(getattr(p, name) for p in parties) for name in ("missed_turns", "messages"))
    assert missed <= messages / 200, f"{missed} turns were missed"

    over_limit = sum(count for (_route, status), count in x.refusals.items() if status == 429)
    daily = {route: calls for route, each in LIMITS.items() for calls, seconds in each if seconds == DAY}
    if evening.plain:
        over_limit += sum(max(0, x.requests[route] - calls) for route, calls in daily.items())
    waits = quantiles([wait for (wait,) in query(WAITS)], n=20)
    floor = messages * x.prices["chat_read"] + query(ANSWERS).fetchone()[0] * x.prices["chat_send"]
    return Outcome(
        hands["finished"],
        messages,
        x.bill,
        floor,
        dict(x.billed),
        x.requests,
        over_limit,
        waits[9],
        waits[18],
    )


if __name__ == "__main__":
    tables, seed, *flags = sys.argv[1:]
    pprint(play(Evening(int(tables), int(seed), **dict.fromkeys(flags, True))), width=200)
