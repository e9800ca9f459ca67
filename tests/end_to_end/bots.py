"""The dealer at work: as a real process, or in this one on virtual time. `until` lets time pass."""

import subprocess
import time
from functools import partial

from rpbot.config import load_settings
from rpbot.runtime.link import Link
from rpbot.runtime.watcher import Watcher
from rpbot.store import Store
from tests.end_to_end.community import PATIENCE_SECONDS

EAGER = {"busy_seconds": 0.02, "table_seconds": 0.02, "idle_seconds": 0.05}
EAGER |= {"timeline_seconds": 0.5, "timeline_gap_seconds": 0}


class RealBot:
    """`rpbot run`. The scene's clock jumps only after a read, so a slow machine never looks like downtime."""

    def __init__(self, community, *options):
        self.community, self.scene = community, community.scene
        self.options = options or ["--no-desk"]
        self.process = None
        self._console = community.folder / "console.txt"
        self._polls = 0
        community.set("running", polling=EAGER, limits={"inbox": {1440: 10**7}})

    def __enter__(self):
        self.start()
        try:
            self._read_twice()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_error):
        self.kill()

    def start(self):
        with self._console.open("ab") as console:
            self.process = self.community.spawn(
                "run", *self.options, stdin=subprocess.DEVNULL, stdout=console
            )

    def stop(self, signal):
        self.process.send_signal(signal)
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def console(self):
        return self._console.read_text(encoding="utf-8")

    def until(self, condition, *, stride=None):
        """`stride` is how many seconds pass in the scene with each read."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            ended = self.process.poll() is not None
            if found := condition():
                return found
            assert not ended, f"rpbot run ended:\n{self.console()}"
            assert time.monotonic() < deadline, f"waited in vain:\n{self.console()}"
            if self._polls != (polls := self.scene.polls()):
                self._polls = polls
                self.scene.advance(self.scene.settling_seconds if stride is None else stride)
            time.sleep(0.01)

    def catch_up(self):
        """Until everything said so far has been read and answered."""
        self.scene.advance(self.scene.settling_seconds)
        self._read_twice()

    def _read_twice(self):
        """The second read begins only when the first has been played and answered."""
        enough = self.scene.polls() + 2
        self.until(lambda: self.scene.polls() >= enough, stride=0)


class VirtualBot:
    """The same `Link`, stepped whenever it asks to be, with the default polling."""

    def __init__(self, community, patience=4 * 3600):
        self.community, self.scene, self._patience = community, community.scene, patience

    def __enter__(self):
        home, scene = self.community.home, self.scene
        self.store, self._watcher = Store.open(home.database), Watcher(home)
        connect = partial(scene.connect, home.secrets)
        settings = load_settings(home.folder)
        self.link = Link(self.store, settings, scene.name, connect, clock=scene.now)
        self.link.step()
        return self

    def __exit__(self, *_error):
        self.store.close()

    def notice_files(self):
        self._watcher.update(self.link)

    def until(self, condition, *, within=None):
        deadline = self.scene.now() + (within or self._patience)
        while not (found := condition()):
            assert self.scene.now() < deadline, f"waited in vain; alerts: {self.store.alerts.standing()}"
            self.scene.advance(max(0.01, self.link.next_work_at() - self.scene.now()))
            self.link.step()
        return found

    def idle(self, seconds):
        end = self.scene.now() + seconds
        self.until(lambda: self.scene.now() >= end, within=seconds)
