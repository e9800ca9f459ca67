"""The scheduler's shell, on real time, over a network that exists only here."""

import logging
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from rpbot.config.home import Home
from rpbot.dealer.cashier import Cashier
from rpbot.model.alerts import AlertKind
from rpbot.model.errors import UserError
from rpbot.model.messages import Message
from rpbot.model.platform import Check, Trouble, Unavailable
from rpbot.runtime import networks, service
from rpbot.runtime.doctor import examine
from rpbot.runtime.homemaking import make_home
from rpbot.store import Store
from rpbot.store.roster import Role
from tests.runtime.bench import DOWN, NETWORK, A, FaultyPlatform

FAST = "polling: {busy_seconds: 0.02, table_seconds: 0.02, idle_seconds: 0.02}"


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    make_home(home)
    (home.rules / "running.yaml").write_text(FAST, encoding="utf-8")
    home.secrets.mkdir()
    with Store.open(home.database) as store:
        Cashier(store).grant([store.roster.add("아린", "arin")], 20, "test", "start", time.time())
        store.roster.add("루시안", "lucian", Role.MPC)
    return home


@pytest.fixture
def platform(monkeypatch):
    faulty = FaultyPlatform(time.time)
    faulty.logins = 0

    def connect(_secrets, notebook, meter):
        faulty.logins += 1
        return faulty.connect(notebook, meter)

    package = SimpleNamespace(connect=connect, is_logged_in=lambda _secrets: True)
    monkeypatch.setitem(sys.modules, f"rpbot.platforms.{NETWORK}", package)
    monkeypatch.setattr(networks, "network_names", lambda: [NETWORK])
    monkeypatch.setattr(service, "SWEEP_SECONDS", 0.05)
    return faulty


@contextmanager
def running(home):
    shown, stop = [], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        bot = pool.submit(service.run, home, shown.append, stop.is_set)
        try:
            until(lambda: bot.done() or any("Dealing on" in line for line in shown))
            yield shown
        finally:
            stop.set()
            bot.result()


def until(condition):
    for _try in range(2000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def answer_to(platform, text):
    answers = len(platform.said)
    platform.history.append(Message(str(len(platform.history)), A, "arin", text, time.time()))
    until(lambda: len(platform.said) > answers)
    return platform.texts()[-1]


def test_the_bot_answers_backs_up_and_keeps_libraries_out_of_its_log(home, platform):
    with running(home) as shown:
        logging.getLogger("oauthlib").warning("token=hunter2")
        assert "20잔" in answer_to(platform, "잔액")
        until(lambda: list(home.backups.glob("daily-*.db")))
    log = (home.logs / "rpbot.log").read_text(encoding="utf-8")
    assert "Stopped" in shown[-1]
    assert "Stopped" in log
    assert "hunter2" not in log


def test_a_home_has_one_bot_at_a_time(home, platform):
    with running(home), pytest.raises(UserError, match="already running"):
        service.run(home, print, lambda: True)
    with running(home):
        assert "20잔" in answer_to(platform, "잔액")


def test_an_edit_is_picked_up_and_a_bad_one_changes_nothing(home, platform):
    lines = home.rules / "lines" / "table.yaml"
    with running(home) as shown:
        lines.write_text('balance: ["{player}={chips}"]', encoding="utf-8")
        until(lambda: any("now in force" in line for line in shown))
        lines.write_text('balance: ["no slots"]', encoding="utf-8")
        until(lambda: any("table.balance" in line for line in shown))
        assert answer_to(platform, "잔액") == "아린=20"


def test_a_new_login_is_picked_up(home, platform):
    with running(home):
        (home.secrets / "token.json").write_text("{}", encoding="utf-8")
        until(lambda: platform.logins > 1)
        assert "20잔" in answer_to(platform, "잔액")


def test_a_backup_that_cannot_be_written_is_an_alert_until_one_is(home, platform):
    def alerts():
        with Store.open(home.database) as store:
            return [alert.kind for alert in store.alerts.standing()]

    home.backups.write_text("a file in the folder's place", encoding="utf-8")
    with running(home) as shown:
        until(lambda: any(AlertKind.STORAGE.advice in line for line in shown))
        assert "20잔" in answer_to(platform, "잔액")
    assert alerts() == [AlertKind.STORAGE]
    home.backups.unlink()
    with running(home):
        until(lambda: not alerts())


def test_a_damaged_database_stops_the_bot_with_the_way_back(home, platform):
    damage = sqlite3.DatabaseError("database disk image is malformed")
    damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    platform.lasting_faults["chat"] = damage
    with pytest.raises(UserError, match="rpbot restore"):
        service.run(home, print, iter([False] * 80 + [True]).__next__)


def failures(home):
    return {check.subject: check.finding for check in examine(home) if not check.ok}


def test_the_doctor_passes_a_sound_home_and_adds_the_platforms_checks(home, platform):
    platform.checks = lambda mpcs: [Check("Theirs", True, str(mpcs))]
    checks = examine(home)
    assert all(check.ok for check in checks)
    assert checks[-1].finding == "{'루시안': 'lucian'}"


def test_the_doctor_names_each_thing_that_is_wrong(home, platform):
    (home.rules / "table.yaml").write_text("warnings: 9", encoding="utf-8")
    platform.no_such_handles = {"arin"}
    found = failures(home)
    assert "warnings" in found.pop("Settings")
    assert "@arin" in found.pop("Roster handles")
    assert found == {}
    platform.no_such_handles = set()
    assert "Roster handles" not in failures(home)


@pytest.mark.parametrize("error", [DOWN, Unavailable(Trouble.LOGIN), KeyError("secret")])
def test_the_doctor_survives_a_platform_that_fails(home, platform, error):
    platform.lasting_faults["all"] = error
    assert "secret" not in failures(home)["Roster handles"]


def test_the_doctor_finds_a_balance_that_no_transfer_explains(home, platform):
    with Store.open(home.database) as store:
        store.db.execute("INSERT INTO purse VALUES ('character:2', 5)")
    assert "rpbot restore" in failures(home)["Database"]
