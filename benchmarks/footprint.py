"""`rpbot --help`, and the idle bot with its desk as a real process against the fake X."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
import requests

from rpbot.config.home import Home
from rpbot.runtime.homemaking import make_home
from rpbot.store import Store
from tests.fake_x import FakeX

RPBOT = [sys.executable, "-m", "rpbot"]
RUNS = 7
CHARACTERS = 200
SETTLING_SECONDS, IDLE_SECONDS = 3, 50  # Two idle polls.


def measure() -> list[dict]:
    megabytes, percent = _idle()
    rows = [
        ("`rpbot --help`, beside an empty Python", _seconds([*RPBOT, "--help"]), "s", "under 0.3 s"),
        ("The idle bot with its desk: memory", megabytes, "MB", "under 120 MB"),
        ("The idle bot with its desk: CPU", percent, "% of a core", "under 1%"),
    ]
    baselines = [_seconds([sys.executable, "-c", ""]), None, None]
    return [
        {"what": what, "ours": ours, "baseline": baseline, "unit": unit, "goal": goal}
        for (what, ours, unit, goal), baseline in zip(rows, baselines, strict=True)
    ]


def _seconds(command: list[str]) -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started

    return median(once() for _run in range(RUNS))


def _idle() -> tuple[float, float]:
    x, port = FakeX(), _free_port()
    with TemporaryDirectory() as folder, x.serve() as origin:
        home = Home(Path(folder))
        make_home(home)
        x.write_secrets(home.secrets)
        with Store.open(home.database) as store, store.transaction():
            for number in range(CHARACTERS):
                character = store.roster.add(f"손님 {number}", f"guest{number}")
                store.roster.bind("x", x.user(character.handle, has_keys=False).id, character.id)
        environment = os.environ | {"RPBOT_HOME": folder, "RPBOT_X_API": origin}
        command = [*RPBOT, "run", "--desk-port", str(port)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as bot:
            try:
                x.wait_until_polled(timeout=120)
                requests.get(f"http://127.0.0.1:{port}/", timeout=60)  # So that the desk is loaded.
                return _watch(psutil.Process(bot.pid), x)
            finally:
                bot.terminate()


def _watch(bot: psutil.Process, x: FakeX) -> tuple[float, float]:
    time.sleep(SETTLING_SECONDS)
    polls = x.requests["inbox"]
    percent = bot.cpu_percent(IDLE_SECONDS)
    assert x.requests["inbox"] > polls and not x.refusals, "the bot was not polling"
    return bot.memory_info().rss / 2**20, percent


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
