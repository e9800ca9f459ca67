import os
import re
import signal
import subprocess
import sys

import pytest
import typer

from rpbot.cli import app
from rpbot.config import load_settings
from rpbot.runtime.networks import network
from rpbot.runtime.service import stop_signals


def command_lines(command=None, path=()):
    command = command or typer.main.get_command(app)
    yield path
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from command_lines(subcommand, (*path, name))


def test_every_command_takes_home_and_has_korean_help(rpbot, monkeypatch):
    monkeypatch.setenv("RPBOT_LANG", "ko")
    for path in command_lines():
        shown = rpbot(*path, "--help").out
        assert "--home" in shown
        assert re.search("[가-힣]", shown.split("\n\n")[1]), path


def test_help_imports_nothing_heavy():
    program = "import sys, rpbot.cli; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"pydantic", "yaml", "rich", "tweepy", "apscheduler", "babel"} & set(loaded.split())


def test_the_demo_runs_as_a_process_whatever_its_encoding(tmp_path):
    export = tmp_path / "demo.yaml"
    ran = subprocess.run(
        [sys.executable, "-m", "rpbot", "demo", "--export", export],
        capture_output=True,
        check=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "RPBOT_LANG": "en"},
    )
    shown = ran.stdout.decode()
    assert all(text in shown for text in ("바카디", "골프", "Verified", str(export)))
    # 바카디: +2, −6, +3. 바둑이: 미하일 wins 14 from 아린 and 도윤's ante of 2.
    assert re.findall(r"\d+ +(\d+) +[+-]\d+$", shown, re.MULTILINE) == ["28", "32", "33", "76"]


@pytest.mark.parametrize("position", [0, 1])
def test_home_is_taken_before_or_after_the_command(rpbot, home, tmp_path, position):
    arguments = ["init"]
    arguments[position:position] = ["--home", tmp_path / "other"]
    assert rpbot(*arguments).code == 0
    assert (tmp_path / "other" / "rpbot.db").exists()
    assert not home.exists()


def test_init_overrides_nothing_and_keeps_edits(rpbot, home):
    rpbot("init")
    assert load_settings(home) == load_settings()
    running = home / "rules" / "running.yaml"
    edited = running.read_text(encoding="utf-8").replace("#polling:", "polling:")
    running.write_text(edited.replace("#  idle_seconds: 25", "  idle_seconds: 20"), encoding="utf-8")
    assert "Nothing was missing" in rpbot("init").out
    assert load_settings(home).running.polling.idle_seconds == 20


@pytest.mark.parametrize("command", ["run", "doctor"])
@pytest.mark.parametrize("made", [False, True])
def test_with_no_login_the_way_to_log_in_is_named(rpbot, home, command, made):
    if made:
        rpbot("init")
    code, out, err = rpbot(command)
    assert code == 1
    assert "rpbot login" in out + err
    assert home.exists() == made


def test_a_home_deals_on_one_network(rpbot, home, monkeypatch):
    (home / "secrets").mkdir(parents=True)
    monkeypatch.setattr(network("mastodon"), "is_logged_in", lambda _folder: True)
    code, _out, err = rpbot("login", "x")
    assert code == 1
    assert "already deals on mastodon" in err
    assert "Allowed: mastodon, x" in rpbot("login", "local").err


def test_a_login_with_nobody_to_answer_says_so(rpbot):
    assert "Run it in a terminal" in rpbot("login", "mastodon").err


def test_errors_are_one_sentence(rpbot, home, tmp_path):
    assert "rpbot init" in rpbot("tables").err
    (tmp_path / "file").touch()
    code, _out, err = rpbot("init", "--home", tmp_path / "file")
    assert (code, err.count("\n")) == (1, 1)
    home.mkdir()
    (home / "rpbot.db").write_bytes(b"not a database" * 100)
    code, _out, err = rpbot("tables")
    assert (code, err.count("\n")) == (1, 1)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_asks_for_a_clean_stop(number):
    before = signal.getsignal(signal.SIGINT)
    with stop_signals() as should_stop:
        assert not should_stop()
        signal.raise_signal(number)
        assert should_stop()
    assert signal.getsignal(signal.SIGINT) is before
