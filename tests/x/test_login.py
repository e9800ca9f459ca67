import os
import socket

import pytest
import requests

from rpbot.model.errors import UserError
from rpbot.platforms.x import is_logged_in, log_in
from rpbot.platforms.x.login import App, Login
from tests.x.rig import Operator


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "new"


@pytest.fixture
def login(x, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        x.oauth.redirect_uri = f"http://127.0.0.1:{probe.getsockname()[1]}/callback"
    return Login(folder, session=x.session(), recover=x.recover)


@pytest.fixture
def app(x, login, monkeypatch):
    monkeypatch.setattr("rpbot.platforms.x.login.REDIRECT_URI", x.oauth.redirect_uri)
    return App(x.oauth.client_id, redirect_uri=x.oauth.redirect_uri)


def operator_for(x, browser=None, **answers):
    usual = {"Client ID": f" {x.oauth.client_id} ", "secret": x.oauth.client_secret, "PIN": x.pin}
    usual["paste"] = lambda: x.authorize(next(t for t in operator.told if "authorize?" in t).split()[-1])
    operator = Operator(usual | answers, browser)
    return operator


def visit(address):
    with requests.Session() as browser:
        browser.trust_env = False
        return browser.get(address, timeout=5)


@pytest.mark.parametrize("secret", ["", "a-secret"])
def test_through_the_browser(cold, x, folder, login, app, secret):
    def browser(url):
        assert url.startswith("https://x.com/i/oauth2/authorize?")
        assert visit(f"{app.redirect_uri}?state=forged&code=forged").status_code == 404
        return visit(x.authorize(url)).ok

    x.oauth.client_secret, x.pin = secret, "my-own-pin"
    operator = operator_for(x, browser)
    log_in(folder, operator, login)
    assert [hidden for _, hidden in operator.asked] == [False, True, True]
    assert all(x.pin not in path.read_text(encoding="utf-8") for path in folder.iterdir())
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}
    cold.secrets = folder
    cold.restart()
    x.expire_tokens()
    cold.start()
    cold.say(group := cold.table(), "안녕하세요")
    assert cold.arin.hears(group) == ["안녕하세요"]


def test_by_pasting_the_address_and_again_without_the_pin(x, folder, login, app):
    log_in(folder, operator_for(x), login)
    again = operator_for(x, **{"Client ID": ""})
    log_in(folder, again, login)
    assert is_logged_in(folder)
    assert not any("PIN" in question for question, _ in again.asked)


def test_a_taken_port_means_pasting(x, folder, login, app):
    with socket.create_server(("127.0.0.1", int(app.redirect_uri.split(":")[2].split("/")[0]))):
        log_in(folder, operator_for(x, browser=lambda url: True), login)
    assert is_logged_in(folder)


def test_a_wrong_pin_is_tried_once(x, folder, login, app):
    with pytest.raises(UserError, match="19 guesses"):
        log_in(folder, operator_for(x, PIN="0000"), login)
    with pytest.raises(UserError, match="No PIN"):
        login.unlock(" ")
    assert (x.guesses_left, is_logged_in(folder)) == (19, False)
    login.unlock(x.pin)
    assert is_logged_in(folder)


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        (lambda x, address: address.replace("state=", "state=x"), "not the address"),
        (lambda x, address: "두 잔", "not the address"),
        (lambda x, address: address.replace("code=", "error="), "not authorized"),
        (lambda x, address: x.advance(31) or address, "30 seconds"),
        (lambda x, address: x.fail("token", 503) or address, "internet connection"),
        (lambda x, address: x.fail("me", 402) or address, "credit"),
    ],
)
def test_a_login_that_goes_wrong_says_why_and_saves_nothing(x, login, app, mishap, said):
    address = x.authorize(login.begin(app))
    with pytest.raises(UserError, match=said):
        login.finish(mishap(x, address))
    assert login.saved_app() is None


def test_keys_are_never_made_for_an_account_without_them(x, login, app):
    login.finish(x.authorize(login.begin(app)))
    x.fail("public_keys", 503)
    with pytest.raises(UserError, match="did not answer"):
        login.needs_pin()
    x.dealer.public_keys.clear()
    with pytest.raises(UserError, match="choose a PIN"):
        login.needs_pin()


def test_after_a_pin_reset_old_groups_stay_readable(rig, x, app):
    group = rig.table()
    x.write_secrets(rig.secrets)
    x.dealer.reset_pin()
    log_in(rig.secrets, operator_for(x), Login(rig.secrets, session=x.session(), recover=x.recover))
    rig.restart()
    rig.arin.say(group, "콜")
    assert rig.texts() == ["콜"]
    rig.say(group, "네")
    assert rig.arin.hears(group) == ["네"]
