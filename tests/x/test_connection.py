"""Tokens, limits, the origin, and secrets staying secret."""

import base64
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import responses

from rpbot.model.errors import UserError
from rpbot.model.platform import Allowance, Feed, Trouble, Unavailable, Watch
from rpbot.platforms.x import connect, credentials, is_logged_in, wire
from tests.contract.driver import Meter, Notebook
from tests.fake_x import DROPPED, ERRORS, LOST


def trouble_of(call):
    with pytest.raises(Unavailable) as raised:
        call()
    return raised.value.trouble


@pytest.mark.parametrize("saved", [{"tokens": False, "keys": False}, {"tokens": False}, {"keys": False}])
def test_without_a_whole_login_the_error_names_the_command(tmp_path, x, saved):
    x.write_secrets(tmp_path / "other", **saved)
    assert not is_logged_in(tmp_path / "other")
    with pytest.raises(UserError, match="rpbot login x"):
        connect(tmp_path / "other", Notebook(), Meter())


def test_connecting_makes_no_call(cold, x):
    assert is_logged_in(cold.secrets)
    assert not x.requests


@pytest.mark.parametrize(
    "origin",
    [
        "https://example.com",
        "http://127.0.0.1.example.com",
        "http://127.0.0.1@example.com",
        "127.0.0.1:80",
        "http://[",
    ],
)
def test_the_origin_can_only_be_moved_to_loopback(cold, monkeypatch, origin):
    monkeypatch.setenv("RPBOT_X_API", origin)
    with pytest.raises(UserError, match="RPBOT_X_API"):
        cold.restart()


@responses.activate
def test_by_default_calls_go_to_api_x_com_with_a_timeout(cold):
    responses.get("https://api.x.com/2/users/by", body="<html>proxy</html>", status=502)
    assert trouble_of(lambda: connect(cold.secrets, Notebook(), Meter()).look_up(["arin"])) is Trouble.NETWORK
    assert responses.calls[0].request.req_kwargs["timeout"] == wire.TIMEOUT_SECONDS


def test_over_real_http_on_xs_clock(cold, x, monkeypatch):
    with x.serve() as origin:
        monkeypatch.setenv("RPBOT_X_API", origin)
        cold.platform = connect(cold.secrets, cold.notebook, cold.meter)
        cold.start()
        group = cold.table()
        payload = cold.draft(group, "결과")
        x.fail("send", LOST)
        assert trouble_of(lambda: cold.send(payload)) is Trouble.NETWORK
        cold.send(payload)
        assert cold.arin.wait_for(group, "결과").at == cold.send(payload)
        assert cold.arin.hears(group) == ["결과"]
        assert 0 < x.now() + 300 - cold.poll(after=300).read_through < 10
        assert requests.get(f"{origin}/2/dm_events", timeout=5).status_code == 404


@pytest.mark.parametrize(
    ("fault", "trouble"),
    [
        (401, Trouble.LOGIN),
        (402, Trouble.NO_CREDIT),
        (403, Trouble.LOGIN),
        (429, Trouble.RATE_LIMIT),
        (500, Trouble.NETWORK),
        (DROPPED, Trouble.NETWORK),
        (ERRORS, Trouble.NETWORK),
    ],
)
def test_what_each_answer_to_a_poll_means(rig, x, fault, trouble):
    rig.arin.whisper("안녕")
    x.fail("inbox", fault, times=None)
    assert trouble_of(rig.poll) is trouble
    x.mend()
    assert rig.texts(after=1000) == ["안녕"]


def test_credit_running_out_in_the_middle_of_a_poll_loses_nothing(rig, x):
    for group in (rig.table(), rig.table()):
        rig.arin.say(group, "콜")
    x.credit = 0.01
    assert trouble_of(rig.poll) is Trouble.NO_CREDIT
    x.credit = None
    assert rig.texts() == ["콜", "콜"]


def test_limits_reach_the_meter_and_a_429_says_how_long(cold, x):
    x.limits["inbox"] = [(2, 900), (50, 86_400)]
    cold.poll()
    cold.poll(after=100)
    assert cold.meter.allowances["inbox"] == [Allowance(2, 0, 800, 900), Allowance(50, 48, 86_300, 86_400)]
    with pytest.raises(Unavailable) as raised:
        cold.poll(after=200)
    assert (raised.value.trouble, raised.value.wait) == (Trouble.RATE_LIMIT, 600)


def test_a_call_that_the_meter_refuses_is_not_made(rig, x):
    def refuse(route):
        raise Unavailable(Trouble.RATE_LIMIT)

    rig.meter.admit, made = refuse, x.requests.copy()
    assert trouble_of(rig.poll) is Trouble.RATE_LIMIT
    assert x.requests == made


def test_tokens_are_renewed_before_they_expire_and_across_restarts(rig, x):
    for _ in range(48):
        rig.poll(after=300)
    assert (x.requests["token"], x.refusals) == (2, {})
    x.advance(86_400)
    rig.restart()
    rig.poll()
    assert x.requests["token"] == 3


def test_processes_that_share_a_login_spend_its_refresh_token_once(rig, x):
    platforms = [
        connect(rig.secrets, Notebook(), Meter(), session=x.session(), clock=x.now) for _ in range(4)
    ]
    x.expire_tokens()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda platform: platform.poll(Feed.CHAT, Watch(())), platforms))
    rig.poll()
    assert x.requests["token"] == 1


@pytest.mark.parametrize("fault", [503, DROPPED, 429])
def test_a_refresh_that_did_not_happen_is_tried_again(rig, x, fault):
    x.expire_tokens()
    x.fail("token", fault)
    assert trouble_of(rig.poll) is Trouble.NETWORK
    rig.restart()
    rig.poll()
    assert x.requests["token"] == 2


def test_a_refused_refresh_does_not_touch_the_saved_login(rig, x):
    saved = rig.secrets / credentials.GRANT_FILE
    before = saved.stat().st_ino, saved.stat().st_mtime_ns
    x.revoke()
    assert trouble_of(rig.poll) is Trouble.LOGIN
    assert (saved.stat().st_ino, saved.stat().st_mtime_ns) == before


def test_after_a_lost_refresh_the_old_token_is_used_up_and_a_new_login_is_picked_up(rig, x):
    x.fail("token", LOST)
    rig.poll(after=6700)
    rig.poll()
    for _ in range(3):
        assert trouble_of(lambda: rig.poll(after=600)) is Trouble.LOGIN
    assert x.requests["token"] == 2
    x.write_secrets(rig.secrets)
    rig.arin.whisper("안녕")
    assert rig.texts() == ["안녕"]


@pytest.mark.parametrize("disk_fills", ["before", "after"])
def test_a_full_disk_does_not_cost_the_login(rig, x, monkeypatch, disk_fills):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        if disk_fills == "before":
            patch.setattr(credentials, "write_secret", full)
        else:
            x.after("token", lambda: patch.setattr(credentials, "write_secret", full))
        x.expire_tokens()
        assert trouble_of(rig.poll) is Trouble.NETWORK
    rig.poll()
    rig.restart()
    x.expire_tokens()
    rig.poll()
    assert x.refusals["token", 400] == 0


def test_no_secret_or_message_reaches_a_log_an_error_or_the_notebook(rig, x, caplog):
    caplog.set_level(logging.DEBUG)
    group, seen = rig.table(), []
    rig.arin.say(group, "hidden words")
    x.expire_tokens()
    x.fail("events", 500)
    rig.poll()
    rig.poll()
    for fault in (DROPPED, 403, 401, 500):
        x.fail("send", fault, times=2)
        with pytest.raises(Exception, match=r"send|Timeout") as raised:
            rig.say(group, "hidden words")
        seen += [
            repr(raised.value),
            repr(raised.value.__cause__),
        ]
        x.mend()
    seen += [repr(credentials.load_grant(rig.secrets)), repr(credentials.load_identities(rig.secrets, "900"))]
    everything = "".join([caplog.text, *seen, *rig.notebook.pages.values()])
    private_keys = bytes(x.dealer.sdk.export_keys())
    secrets = [*x.oauth.issued, "hidden words", base64.b64encode(private_keys).decode(), repr(private_keys)]
    assert "Could not read" in everything
    assert [secret for secret in secrets if secret in everything] == []
