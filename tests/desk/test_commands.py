"""`rpbot desk`, and the desk of `rpbot run`, as real processes."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
import requests

from rpbot.config.home import Home
from rpbot.desk.access import desk_key
from rpbot.runtime.homemaking import make_home
from tests.desk.harness import Page
from tests.fake_mastodon import FakeMastodon


@contextmanager
def started(folder, *arguments):
    command = [sys.executable, "-m", "rpbot", "--home", folder, *map(str, arguments)]
    environment = os.environ | {"RPBOT_LANG": "en"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", env=environment
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            process.rest = process.communicate(timeout=30)[0]


def output_until(process, pattern):
    seen = ""
    for line in process.stdout:
        seen += line
        if re.search(pattern, line):
            return seen
    raise AssertionError(f"it ended without {pattern}: {seen}")


def link_of(process):
    return output_until(process, "enter.key=").split()[-1]


def submit(browser, page, selector, **entered):
    action, values = page.form(selector)
    return Page(browser.post(urljoin(page.response.url, action), values | entered, timeout=10))


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_the_desk_alone_makes_its_home_and_stops_cleanly(tmp_path):
    with started(tmp_path / "new", "desk", "--port", 0) as desk, requests.Session() as browser:
        link = link_of(desk)
        assert link.startswith("http://127.0.0.1:")
        assert browser.get(urljoin(link, "/"), timeout=10).status_code == 401
        assert browser.get(link, timeout=10).url == urljoin(link, "/name")
    assert desk.rest == ""
    assert desk.returncode == 0 or os.name == "nt"  # Windows has no polite signal to send.


def test_the_desk_alone_names_a_taken_port(tmp_path, taken_port):
    with started(tmp_path, "desk", "--port", taken_port) as desk:
        assert f"port {taken_port}" in output_until(desk, "choose another port")
        assert desk.wait(30) == 1


def test_run_without_a_login_fails_and_serves_nothing(tmp_path):
    with started(tmp_path, "run", "--desk-port", 0) as bot:
        assert "http" not in output_until(bot, "No dealer account")
        assert bot.wait(30) == 1


def test_a_taken_port_does_not_stop_the_bot_and_its_log_never_holds_the_key(tmp_path, taken_port):
    home = Home(tmp_path)
    make_home(home)
    with FakeMastodon() as server:
        server.log_in(home.secrets)
        with started(tmp_path, "run", "--desk-port", taken_port) as bot:
            output = output_until(bot, "Dealing on mastodon")
            address = re.search(r"The desk is at (\S+/)", output)[1]
            assert requests.get(f"{address}enter?key={desk_key(home)}", timeout=10).ok
    assert desk_key(home) not in output + bot.rest + (home.logs / "rpbot.log").read_text(encoding="utf-8")
    with started(tmp_path, "desk", "--link") as asked:
        assert link_of(asked) == f"http://127.0.0.1:8750/enter?key={desk_key(home)}"


def test_a_newcomer_connects_at_the_desk_and_the_bot_begins(tmp_path):
    waiting = started(tmp_path, "run", "--wait-for-login", "--desk-port", 0)
    with FakeMastodon() as server, waiting as bot, requests.Session() as browser:
        link = link_of(bot)
        setup = submit(browser, Page(browser.get(link, timeout=10)), "main form", name="하루")
        assert "No account is connected" in setup.texts("#account")[0]
        form = Page(browser.get(urljoin(link, "/setup/connect/mastodon"), timeout=10))
        steps = submit(browser, form, "#server", server=server.origin)
        code = requests.get(steps.html.css_first("a[target]").attributes["href"], timeout=10).text
        submit(browser, steps, "#code", code=code)
        output_until(bot, "Dealing on mastodon")
        assert "Dealing on Mastodon" in browser.get(urljoin(link, "/"), timeout=10).text
