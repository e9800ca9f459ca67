"""One message from reading to outbox, committed to disk; and whole steps of a crowded bot.

`python -m benchmarks.message [LARGE_DATABASE]`. Without a database from `large_ledger.py`, it builds one.
"""

import os
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.evening_players import DIRECTIONS, GAMES
from benchmarks.large_ledger import build
from rpbot.config import load_settings
from rpbot.dealer import Dealer
from rpbot.dealer.cashier import Cashier
from rpbot.model.messages import Channel, Coverage, Message, Place
from rpbot.model.platform import Batch, Venue
from rpbot.model.verdicts import Verdict
from rpbot.platforms.local import LocalPlatform
from rpbot.runtime.link import Link
from rpbot.store import Store
from rpbot.store.roster import Role

TRANSFERS, TABLES, ROSTER = 1_000_000, 200, 5_000
MESSAGES, STEPS = 1_000, 100
LONGEST_HAND = 29  # Messages.
UNITS = ("ms", "ms of CPU")
VENUE = Venue("local", adds_members=True)
NAMES = ("아린", "도윤", "시안", "하람")


class Room:
    """A dealer on a database, with tables that each know what to say next."""

    def __init__(self, path: Path, tables: int, roster: int = 0) -> None:
        self.now, self._ids, self._rng = 2e9, count(), Random()
        self.store, settings = Store.open(path), load_settings()
        self._platform = LocalPlatform(VENUE, lambda: self.now)
        self._dealer = Dealer(self.store, settings, VENUE)
        self.link = Link(self.store, settings, VENUE.name, lambda *_: self._platform, clock=lambda: self.now)
        with self.store.transaction():
            if not self.store.roster.with_role(Role.MPC):
                self.store.roster.add("루시안 베일", "lucian", Role.MPC)
            talk = [self._table(number, self._seat(number)) for number in range(tables)]
            for number in range(roster - len(self.store.roster.everyone())):
                self.store.roster.add(f"손님 {number}", f"guest{number}")
            for character in self.store.roster.unbound(VENUE.name):
                self.store.roster.bind(VENUE.name, character.handle, character.id)
        self._talk = cycle(talk)
        for _message in range(1 + len(NAMES)):  # The greetings and the opening.
            self.step(tables)
        assert self.store.tables.live_hands(VENUE.name) == tables
        # Out of step with each other, so that every part of a hand is met as often as at a single table.
        leads = [self._rng.randrange(LONGEST_HAND) for _table in talk]
        for played in range(LONGEST_HAND):
            self._answer([table for table, lead in zip(talk, leads, strict=True) if played < lead])

    def close(self) -> None:
        self.store.close()

    def step(self, messages: int) -> None:
        """What the bot does at each poll, on a platform that takes no time."""
        self._answer(islice(self._talk, messages))

    def _answer(self, tables: Iterable[Iterator[tuple[str, Message]]]) -> None:
        self.now += 0.1
        for table in tables:
            self._platform.hear(next(table)[1])
        self.link.step(read_now=True)

    def time_a_message(self) -> tuple[str, float, float]:
        """Its game, and the elapsed and CPU seconds taken to store it and to play it: a commit each."""
        self.now += 0.1
        game, message = next(next(self._talk))
        started = time.perf_counter(), time.process_time()
        with self.store.transaction():
            self._dealer.receive(Batch(self.now, (message,)))
        self._dealer.advance(Coverage(self.now, unbroken_since=0))
        seconds = time.perf_counter() - started[0], time.process_time() - started[1]
        (verdict,) = self.store.db.execute("SELECT reading FROM inbox ORDER BY id DESC LIMIT 1").fetchone()
        assert verdict in (Verdict.ACTION, Verdict.OPENING), (message.text, verdict)
        self.link.step(read_now=True)
        return game, *seconds

    def _seat(self, number: int) -> dict[str, str]:
        """Names by account."""
        surname = chr(ord("가") + 28 * number)
        players = {f"t{number}s{seat}": f"{surname}모{name}" for seat, name in enumerate(NAMES)}
        characters = [self.store.roster.add(name, account) for account, name in players.items()]
        Cashier(self.store).grant(characters, 5_000, "benchmark", "시작 칩", self.now)
        self._platform.groups[f"g{number}"] = frozenset(players)
        return players

    def _table(self, number: int, players: dict[str, str]) -> Iterator[tuple[str, Message]]:
        game = GAMES[number % len(GAMES)]
        for account, private, text in _script(game, players, self._rng):
            place = Place(Channel.PRIVATE, account) if private else Place(Channel.GROUP, f"g{number}")
            yield game, Message(str(next(self._ids)), place, account, text, self.now)


def _script(game: str, players: dict[str, str], rng: Random) -> Iterator[tuple[str, bool, str]]:
    """Whole hands without end, as (account, in private, text). Nobody folds, so hands are long."""
    order = list(players)
    yield from ((account, True, "잘 부탁드려요.") for account in order)
    while True:
        yield order[0], False, f"{game} 두 잔. 순서는 {', '.join(players.values())}."
        rounds = (
            [[f"{rng.randint(2, 9)}잔 걸게요." for _seat in order], rng.choices(["딜러에게.", "타이."], k=4)]
            if game == "바카디"
            else [["삥.", "콜.", "콜.", "콜."], None] * 3 + [["하프.", "콜.", "콜.", "콜."]]
        )
        for texts in rounds:
            for seat, account in enumerate(order):
                if texts:
                    yield account, False, rng.choice(DIRECTIONS) + texts[seat]
                else:
                    yield account, True, f"{rng.randint(1, 4)}번 바꿀게요."


def measure(large: Path | None = None) -> list[dict]:
    with TemporaryDirectory() as folder:
        copy = Path(folder, "large.db")
        if large:
            shutil.copy(large, copy)
        else:
            build(copy, TRANSFERS).close()
        with copy.open("rb+") as file:
            os.fsync(file.fileno())  # Or the first commits would wait for the whole copy.
        with (
            closing(Room(Path(folder, "empty.db"), len(GAMES))) as empty,
            closing(Room(copy, TABLES, ROSTER)) as crowded,
        ):
            return [*_message_rows(empty, crowded), _disk_row(empty.store), *_step_rows(empty, crowded)]


def _message_rows(empty: Room, crowded: Room) -> list[dict]:
    times = defaultdict(list)
    for _message in range(MESSAGES):
        for room in (empty, crowded):  # In turn, so that both meet the same disk and the same neighbours.
            game, *seconds = room.time_a_message()
            for unit, each in zip(UNITS, seconds, strict=True):
                times[room, game, unit].append(each * 1000)
    return [
        {
            "what": f"One {game} message at {TRANSFERS:,} transfers and {TABLES} tables, beside none",
            "ours": mean(times[crowded, game, unit]),
            "baseline": mean(times[empty, game, unit]),
            "unit": unit,
            "goal": "under 5 ms; within 1.5×" if unit == "ms" else "",
        }
        for game in GAMES
        for unit in UNITS
    ]


def _disk_row(store: Store) -> dict:
    started = time.perf_counter()
    for number in range(2 * STEPS):
        with store.transaction():
            store.notes.put("benchmark", "commit", number)
    ours = (time.perf_counter() - started) / STEPS * 1000
    return {"what": "Two bare commits on this disk", "ours": ours, "baseline": None, "unit": "ms", "goal": ""}


def _step_rows(empty: Room, crowded: Room) -> list[dict]:
    def milliseconds(room: Room, messages: int) -> float:
        started = time.process_time()
        for _step in range(STEPS):
            room.step(messages)
        return (time.process_time() - started) / STEPS * 1000

    return [
        {
            "what": f"One step {kind}, {TABLES} tables and {ROSTER:,} characters beside {len(GAMES)} tables",
            "ours": milliseconds(crowded, messages),
            "baseline": milliseconds(empty, messages),
            "unit": "ms of CPU",
            "goal": "",
        }
        for kind, messages in (("that answers 2 messages", 2), ("with no news", 0))
    ]


if __name__ == "__main__":
    for row in measure(*map(Path, sys.argv[1:2])):
        print(row)
