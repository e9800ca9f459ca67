"""Settings, lines and words; checks and backups; connecting an account."""

import socket
import time
from functools import partial

import pytest
import requests

from rpbot.config import editing, load_settings
from rpbot.desk.setting_titles import FILES, TITLES
from rpbot.games import GAMES
from rpbot.model.errors import UserError
from rpbot.platforms.x import login as x_login
from rpbot.runtime.networks import logins
from tests.fake_mastodon import FakeMastodon
from tests.x.rig import Rig

ECHO = "/setup/lines/barcardi.echo.bet"


def in_force(organiser):
    return load_settings(organiser.home.folder)


@pytest.mark.parametrize("name", [*FILES, *GAMES])
def test_a_form_saved_untouched_overrides_nothing(newcomer, name):
    page = newcomer.get(f"/setup/rules/{name}")
    assert set(page.form("#settings")[1]) - {"csrf_token"} <= TITLES.keys()
    assert "Saved" in newcomer.submit(page, "#settings").text
    assert editing.overrides_of(newcomer.home, name) == {}


def test_each_language_gets_its_own_half_of_a_comment(newcomer):
    english = newcomer.get("/setup/rules/barcardi").text
    korean = newcomer.get("/setup/rules/barcardi", headers={"Accept-Language": "ko"}).text
    assert ("from 36 chips up" in english, "36잔 이상" in english) == (True, False)
    assert ("from 36 chips up" in korean, "36잔 이상" in korean) == (False, True)


def test_saved_settings_are_in_force_and_in_the_rule_sheet(newcomer):
    newcomer.submit("/setup/rules/barcardi", "#settings", minimums="3, 5", max_bet="50", missed_pick="lose")
    newcomer.submit(
        "/setup/rules/table", "#settings", opening_hours="20:00-02:00", require_recruitment="true"
    )
    newcomer.submit("/setup/rules/community", "#settings", dealer="no: #1")
    newcomer.submit("/setup/rules/running", "#settings", **{"prices.chat_send": "0.02"})
    settings = in_force(newcomer)
    assert (settings.games["barcardi"].minimums, settings.community.dealer) == ((3, 5), "no: #1")
    assert (settings.running.prices.chat_send, settings.running.prices.chat_read) == (0.02, 0.01)
    sheet = newcomer.get("/setup/sheet").text
    assert all(words in sheet for words in ("3·5잔", "50잔까지", "20:00-02:00", "본 사람만", "골프"))
    newcomer.submit("/setup/rules/barcardi", "#settings", max_bet="")
    assert editing.overrides_of(newcomer.home, "barcardi") == {"minimums": ["3", "5"], "missed_pick": "lose"}


@pytest.mark.parametrize(
    ("entered", "cause"),
    [
        ({"bet_seconds": "5분"}, "Seconds to bet: must be a whole number"),
        ({"minimums": "2, 많이"}, "Minimums on offer: must be a whole number"),
        ({"min_players": "9", "max_players": "3"}, "must not be more than"),
    ],
)
def test_a_refused_setting_leaves_the_file_as_it_was(newcomer, entered, cause):
    file = newcomer.home.rules / "barcardi.yaml"
    before = file.read_bytes()
    assert cause in newcomer.submit("/setup/rules/barcardi", "#settings", max_bet="50", **entered).text
    assert file.read_bytes() == before


def test_saving_keeps_what_was_typed_into_the_files(newcomer):
    rules = newcomer.home.rules
    (rules / "running.yaml").unlink()
    (rules / "running.yml").write_bytes(
        "# 우리 메모\r\nDaily_Budget: 3\r\nlimits:\r\n  home: {15: 7}\r\n".encode("cp949")
    )
    editing.save(newcomer.home, "running", {"stop_at_percent": "50"})
    running = in_force(newcomer).running
    assert (running.limits["home"], running.daily_budget, running.stop_at_percent) == ({15: 7}, 3, 50)
    assert "# 우리 메모" in (rules / "running.yml").read_text(encoding="utf-8")
    editing.save(newcomer.home, "running", {"daily_budget": "10"})
    assert in_force(newcomer).running.daily_budget == 10
    with pytest.raises(UserError, match="no such key"):
        editing.save(newcomer.home, "running", {"budget": "1"})


def test_a_line_is_previewed_saved_spoken_and_reset(organiser):
    variant = "{player:이/가} {chips}잔을 거는군."
    assert "아린이 4잔을 거는군." in organiser.submit(ECHO, "#line", variant=variant, action="preview").text
    assert in_force(organiser).lines == load_settings().lines
    organiser.submit(ECHO, "#line", variant=[variant, ""], action="save")
    organiser.open_table("barcardi")
    assert "아린이 2잔을 거는군." in organiser.play("두 잔")[-1][1]
    assert organiser.get("/setup/lines?q=거는군").texts(".entry .tag") == ["edited"]
    organiser.submit(ECHO, "#line", action="reset")
    assert editing.overrides_of(organiser.home, "lines/barcardi") == {}


@pytest.mark.parametrize("action", ["preview", "save"])
@pytest.mark.parametrize(
    "variant",
    ["{player.__class__} {chips}", "{player[0]} {chips}", "{player!r} {chips}", "{player}", "{", ""],
)
def test_a_line_can_only_fill_its_own_slots(newcomer, variant, action):
    assert "exactly these slots" in newcomer.submit(ECHO, "#line", variant=variant, action=action).text
    assert in_force(newcomer).lines == load_settings().lines


def test_an_added_word_is_understood_and_can_be_removed(organiser):
    assert organiser.submit("/setup/words", "#add", key="badugi.bets.fold.names", word="(튀|").status == 400
    added = organiser.submit("/setup/words", "#add", key="badugi.bets.fold.names", word="줄행랑")
    organiser.open_table("badugi")
    organiser.play("줄행랑")
    assert organiser.chips()["도윤"] == 22
    organiser.submit(added, ".entry form")
    assert in_force(organiser).words == load_settings().words


def test_the_checks_and_a_backup(organiser):
    checks = organiser.submit("/setup", "#check").texts(".checks li")
    assert [check[0] for check in checks if "Login" in check or "Players: 3" in check] == ["✗", "✓"]
    page = organiser.submit("/setup", "#backup")
    [backup] = organiser.home.backups.iterdir()
    assert page.texts("#backup-list dd") == [backup.name]


def consent_link(page):
    return page.html.css_first("a.button[target]").attributes["href"]


def test_connecting_mastodon(newcomer):
    assert "No dealer account" in newcomer.submit("/setup", "#check").text
    with FakeMastodon() as server:
        steps = newcomer.submit("/setup/connect/mastodon", "#server", server=server.origin)
        assert "did not accept that code" in newcomer.submit(steps, "#code", code="mistyped").text
        done = newcomer.submit(steps, "#code", code=requests.get(consent_link(steps), timeout=5).text)
        assert "Connected as @harper" in done.text
        assert "No dealer account" not in done.text
        assert not any(token in done.response.text for token in server.tokens)
    assert logins(newcomer.home) == ["mastodon"]
    assert "one network" in newcomer.submit("/setup/connect/x", "#app", client_id="app").text


@pytest.fixture
def x(tmp_path, monkeypatch):
    monkeypatch.delenv("RPBOT_X_API", raising=False)
    fake = Rig(tmp_path / "elsewhere").x
    with socket.create_server(("127.0.0.1", 0)) as probe:
        fake.oauth.redirect_uri = f"http://127.0.0.1:{probe.getsockname()[1]}/callback"
    monkeypatch.setattr(x_login, "REDIRECT_URI", fake.oauth.redirect_uri)
    monkeypatch.setattr(
        x_login, "Login", partial(x_login.Login, session=fake.session(), recover=fake.recover)
    )
    return fake


@pytest.mark.parametrize("pasted", [False, True])
def test_connecting_x(newcomer, x, pasted):
    app = {"client_id": x.oauth.client_id, "client_secret": x.oauth.client_secret}
    steps = newcomer.submit("/setup/connect/x", "#app", **app)
    returned = x.authorize(consent_link(steps))
    if pasted:
        newcomer.submit(steps, "#address", address=returned)
    else:
        requests.get(returned, timeout=5)
    give_up = time.monotonic() + 10
    while not (steps := newcomer.get("/setup/connect/x")).texts("#pin") and time.monotonic() < give_up:
        time.sleep(0.05)
    assert "Wrong PIN" in newcomer.submit(steps, "#pin", pin="wrong").text
    assert logins(newcomer.home) == []
    assert "Connected as @" in newcomer.submit(steps, "#pin", pin=x.pin).text
    assert logins(newcomer.home) == ["x"]
    assert "no longer open" in newcomer.submit(steps, "#pin", pin=x.pin).text
