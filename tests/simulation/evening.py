"""One seed's run: the real link, dealer, reader and store, through rough weather and into a calm."""

import logging
import tempfile
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from rpbot.audit.export import export_yaml
from rpbot.audit.verify import verify
from rpbot.config import load_settings
from rpbot.dealer import Chance
from rpbot.model.errors import UserError
from rpbot.model.readings import Act, Doubt, Unclear
from rpbot.reading import Reader
from rpbot.runtime.link import Link
from rpbot.store import Store
from tests.simulation.community import Community, draw_settings
from tests.simulation.machine import Crash, Machine
from tests.simulation.network import NAME, Connection, Network, group_place
from tests.simulation.organisers import Organisers
from tests.simulation.players import Players
from tests.simulation.timeline import Timeline, Violation, require
from tests.simulation.witness import Witness
from tests.simulation.wording import MUMBLING

HANDS = 100  # Finished in one evening before the calm.
HOUR = 3600
_ASIDE_RATION_SECONDS = 300


class Evening:
    def __init__(self, seed):
        self.seed = seed
        time = self.time = Timeline(seed)
        self.store = Store.open()  # The organisers' and the witness's way in; the bot's is the machine.
        self.machine = Machine(time, self.store.db)
        self.network = Network(time, roughness=time.rng.choice([0.2, 1, 1, 3]))
        self.settings = draw_settings(time)
        people = self._community = Community(self.network, self.store)
        self.witness = Witness(self.network, self.store, people.characters)
        self._players = Players(self.network, people.people, people.groups, people.mpcs)
        self._organisers = Organisers(
            self.network, self.store, self.settings, self.witness, people.characters, people.staff
        )
        dealers_own = Random(time.rng.random())
        self._chance = Chance(dealers_own, partial(dealers_own.randbytes, 32))
        self._writes_per_crash = time.rng.choice([1000, 2500, 6000])
        self._link = None

    def play(self, hands=HANDS):
        """Raises `Violation`; returns how often each kind of event was met."""
        with self.store, _logging_to(self.witness.privacy), one_reader(), _naming(self.seed, hands):
            self._begin()
            self._play_until(hands // 5)
            self._export()
            self._play_until(hands)
            self._calm_down()
            self.witness.check_end(self._community.people)
            self._export(verified=True)
        return +self.time.met

    def _begin(self):
        time, network, group = self.time, self.network, self._community.groups[0]
        network.post(group.host.account, group_place(group.id), "바카디 2잔. 순서는 랜덤.")  # History.
        time.calm = True
        self._step()
        time.calm = False
        self._light_fuse()
        self._organisers.arrive()
        self._players.arrive()
        time.repeat(150 / network.roughness, network.cast_spell)
        time.repeat(2500 / network.roughness, self.machine.fill_disk)
        time.repeat(900, self.machine.jump_clock)
        time.repeat(1200, self._change_settings)

    def _play_until(self, hands):
        self._run_until(lambda: self.time.met["hand"] >= hands, 24 * HOUR, "too few hands were played")

    def _calm_down(self):
        self.time.calm = True
        self._tend_tables()
        self._run_until(self._is_quiet, 6 * HOUR, "a table or a message never finished")
        self.settings = load_settings()  # With no allowance, which would change a balance once told.
        self.time.wait(_ASIDE_RATION_SECONDS)
        self._players.ask_balances()
        self.time.wait(10)
        self._run_until(self._is_quiet, HOUR, "a question was never answered")

    def _tend_tables(self):
        if self.store.tables.open():
            self._organisers.resume_tables()
        self.time.after(120, self._tend_tables)

    def _is_quiet(self):
        store, coverage = self.store, self._link and self._link.coverage
        if store.tables.open() or store.outbox.unsent(NAME) or store.inbox.waiting(NAME) or not coverage:
            return False
        return (
            coverage.through
            > self.network.transcript[-1][0] + 2 * self.settings.running.polling.timeline_seconds
        )

    def _run_until(self, done, seconds, otherwise):
        limit = self.time.now + seconds
        while not done():
            require(self.time.now < limit, "unfinished", otherwise)
            self._step()

    def _step(self):
        time = self.time
        try:
            self._link = self._link or self._start_bot()
            if self._link.settings is not self.settings:
                self._link.configure(self.settings)
            self._link.step()
            # Like the service, which also sweeps every few seconds for what organisers have done.
            pause = min(max(self._link.next_work_at() - time.local(), 0.05), 30)
        except Crash:
            self._link, crashed_at = None, time.now
            self.machine.reboot()
            self._light_fuse()
            pause = time.pick({0.5: 10, 5: 10, 40: 3, 90: 2, 400: 1, 2000: 0.1})
            self.network.gaps[None].append((crashed_at, crashed_at + pause))
        self.witness.check_step()
        time.wait(pause)

    def _start_bot(self):
        connect = partial(Connection, self.network, self.machine, self.witness.catch_up)
        return Link(
            Store(self.machine), self.settings, NAME, connect, clock=self.time.local, chance=self._chance
        )

    def _light_fuse(self):
        """Some are so short that the bot dies again while it recovers; some outlast any backlog."""
        mean = self.time.pick({60: 3, self._writes_per_crash: 10, 10_000: 1})
        self.machine.fuse = self.time.rng.expovariate(1 / mean)

    def _change_settings(self):
        spent = self.time.chance(0.2)
        self.time.met["budget spent" if spent else "new settings"] += 1
        self.settings = draw_settings(self.time, spent=spent)
        if spent:
            self.time.after(60, self._change_settings)

    def _export(self, *, verified=False):
        self.witness.catch_up()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "export.yaml")
            export_yaml(self.store, path, self.settings.community.timezone)
            self.witness.privacy.check_export(path.read_text(encoding="utf-8"), self.witness.live.values())
            self.time.met["export of a live hand"] += len(self.witness.live)
            try:
                if verified:
                    ended = self.time.met["hand"] + self.time.met["void hand"]
                    require(verify(path).hands == ended, "export", "hands are missing")
            except UserError as error:
                raise Violation("export", error) from error


def one_reader():
    """Compiling the words again after each crash would take most of the time, and reading is pure."""
    return patch("rpbot.dealer.house.Reader", lambda _words: _remembering_reader())


class _GuessingReader(Reader):
    """The real reader is sure of everything that the players say."""

    def move(self, game_key, phase, text, scene):
        reading = super().move(game_key, phase, text.replace(MUMBLING, ""), scene)
        is_guess = MUMBLING in text and isinstance(reading, Act)
        return Doubt(Unclear.MEANT, (reading.action,)) if is_guess else reading

    def answer(self, text, scene):
        return None if MUMBLING in text else super().answer(text, scene)


@cache
def _remembering_reader():
    reader = _GuessingReader(load_settings().words)
    for method in ("move", "request", "answer", "corrects", "hints"):
        setattr(reader, method, lru_cache(10_000)(getattr(reader, method)))
    return reader


@contextmanager
def _naming(seed, hands):
    """Whatever goes wrong says how to see it again."""
    try:
        try:
            yield
        except Exception as error:
            raise Violation("exception", repr(error)) from error
    except Violation as violation:
        violation.add_note(f"Replay: python -m tests.simulation --replay {seed} --hands {hands}")
        raise


@contextmanager
def _logging_to(handler):
    ours = logging.getLogger("rpbot")
    level, propagates = ours.level, ours.propagate
    ours.addHandler(handler)
    ours.setLevel(logging.DEBUG)
    ours.propagate = False
    try:
        yield
    finally:
        ours.removeHandler(handler)
        ours.setLevel(level)
        ours.propagate = propagates


def play_evening(seed):
    """What was met, and the violation if there was one, in a form that can leave a process."""
    evening = Evening(seed)
    try:
        return evening.play(), None
    except Violation as violation:
        return evening.time.met, "\n".join([str(violation), *violation.__notes__])
