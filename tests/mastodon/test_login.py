"""Connecting an account, and what the doctor says of it."""

import re

import pytest
import requests

from rpbot.model.errors import UserError
from rpbot.model.platform import Feed
from rpbot.platforms.mastodon import connect, is_logged_in, live_checks, log_in
from rpbot.platforms.mastodon.credentials import origin_of
from tests.contract.driver import Meter, Notebook
from tests.mastodon.harness import Bot, Operator


def consent(operator):
    return lambda: f" {requests.get(operator.opened, timeout=5).text}\n"


def failures(checks):
    return [check for check in checks if not check.ok]


def test_connecting_needs_a_login_and_makes_no_call(server, tmp_path):
    assert not is_logged_in(tmp_path)
    with pytest.raises(UserError, match="rpbot login mastodon"):
        connect(tmp_path, Notebook(), Meter())
    server.log_in(tmp_path)
    assert connect(tmp_path, Notebook(), Meter()).venue.name == "mastodon"
    assert server.calls == []


def test_the_terminal_login_survives_a_mistyped_code(server, tmp_path, arin, harper):
    operator = Operator(f"{server.origin}/@harper", "mistyped")
    operator.answers.append(consent(operator))
    log_in(tmp_path, operator)
    assert is_logged_in(tmp_path)
    assert "did not accept that code" in operator.told[1]
    assert "@harper" in operator.told[-1]
    assert not any(token in "".join(operator.told) for token in server.tokens)
    assert set(harper.policy.values()) == {"accept"}

    bot = Bot(tmp_path, [arin])
    bot.poll(Feed.TIMELINE)
    assert harper.following == {arin}
    assert failures(bot.platform.checks({})) == []


def test_a_server_without_a_policy_can_be_logged_in_to(server, tmp_path):
    server.fail(404, "PATCH")
    operator = Operator(server.origin)
    operator.answers.append(consent(operator))
    log_in(tmp_path, operator)
    assert "Connected as" in operator.told[-1]


def test_a_failed_login_saves_nothing(server, tmp_path):
    with pytest.raises(UserError, match="did not accept"):
        log_in(tmp_path, Operator(server.origin, "a", "b", "c"))
    server.fail(404)
    with pytest.raises(UserError, match="No Mastodon server answered"):
        log_in(tmp_path, Operator(server.origin))
    assert not is_logged_in(tmp_path)


@pytest.mark.parametrize("typed", [" RP.example ", "https://rp.example/@harper/1?x", "@harper@rp.example"])
def test_a_server_may_be_typed_in_any_usual_way(typed):
    assert origin_of(typed) == "https://rp.example"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "@harper",
        "우리 서버",
        "ftp://rp.example",
        "rp.example:x",
        "http://rp.example",
        "http://localhost.example",
    ],
)
def test_what_is_no_safe_server_address_is_refused(typed):
    with pytest.raises(UserError):
        origin_of(typed)


def test_the_doctor_names_each_fault_with_a_remedy(server, bot, harper, doyun):
    harper.policy["for_private_mentions"] = "drop"
    harper.blocks.add(doyun)
    found = failures(bot.platform.checks({"루시안": server.user("lucian").id, "베일": "404"}))
    assert [check.subject for check in found] == ["Notification policy", "Blocks and mutes", "MPC 베일"]
    assert "@doyun" in found[1].finding
    assert all(check.remedy for check in found)


def test_the_doctor_sends_a_revoked_login_back_to_login(server, bot):
    server.tokens.clear()
    (check,) = bot.platform.checks({})
    assert not check.ok
    assert "rpbot login mastodon" in check.remedy


def test_the_guided_round_trip(server, new_bot, tmp_path, arin, harper):
    def write_to_dealer():
        arin.direct([harper], "시험")
        return ""

    operator = Operator("@arin", "", write_to_dealer, lambda: re.findall(r"\d{4}", arin.sees()[0].text)[0])
    assert [check.ok for check in live_checks(tmp_path, Meter(), operator)] == [True, True]
    operator = Operator("arin", write_to_dealer, "no")
    assert [check.ok for check in live_checks(tmp_path, Meter(), operator)] == [True, False]


@pytest.mark.parametrize("answers", [["nobody"], ["harper"], ["arin", "", "", ""]])
def test_a_round_trip_that_cannot_start_posts_nothing(server, new_bot, tmp_path, answers):
    assert [check.ok for check in live_checks(tmp_path, Meter(), Operator(*answers))] == [False]
    assert server.dealer_posts() == []
