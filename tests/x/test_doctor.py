from dataclasses import replace

import pytest

from rpbot.platforms.x import cipher, connect, credentials, live_checks
from tests.x.rig import second_account


def failures(rig, **mpcs):
    checks = list(rig.platform.checks({name: user.id for name, user in mpcs.items()}))
    assert all(check.ok or check.remedy for check in checks)
    return {check.subject: check.remedy for check in checks if not check.ok}


def test_a_sound_connection_passes_every_check(cold):
    checks = list(cold.platform.checks({"루시안": cold.mpc.id}))
    assert [check.ok for check in checks] == [True] * 6


def test_a_revoked_login(cold, x):
    x.revoke()
    assert failures(cold) == {"X login": "Run `rpbot login x`."}


def test_a_pin_reset_and_an_mpc_without_keys(cold, x):
    x.dealer.reset_pin()
    assert set(failures(cold, Ray=x.user("ray", has_keys=False))) == {"X Chat keys", "Ray's X Chat"}


def test_a_missing_permission_and_a_wrong_clock(cold, x):
    grant = credentials.load_grant(cold.secrets)
    credentials.save_grant(cold.secrets, replace(grant, scope=grant.scope.replace("dm.write", "")))
    cold.platform = connect(
        cold.secrets, cold.notebook, cold.meter, session=x.session(), clock=lambda: x.now() - 90
    )
    assert set(failures(cold)) == {"X permissions", "Clock against X"}


def test_an_sdk_that_signs_something_else_fails_the_self_test(cold, monkeypatch):
    monkeypatch.setattr(cipher, "_unpadded", bytes.hex)
    assert set(failures(cold)) == {"X Chat encryption"}


def round_trip(rig, *, obeys=True):
    operator = second_account(rig.arin, obeys=obeys)
    return list(live_checks(rig.secrets, rig.meter, operator, session=rig.x.session()))


@pytest.mark.parametrize(
    ("format", "drops_repeats", "expected"),
    [
        ("v0", True, ["format v0, signature version 7", "kept by X: 1", "old key: failure 6"]),
        ("v1", False, ["format v1, signature version 10", "kept by X: 2", "Hosts will be asked"]),
    ],
)
def test_the_live_round_trip_reports_what_the_server_did(cold, x, format, drops_repeats, expected):
    cold.arin.format, x.quirks.drops_repeats = format, drops_repeats
    cold.stranger.whisper("광고")
    checks = round_trip(cold)
    assert [check for check in checks if not check.ok] == []
    report = "\n".join(check.finding for check in checks)
    for finding in [*expected, "message request", "not listed until", "events 10000/1440 min"]:
        assert finding in report
    assert not any(token in report for token in x.oauth.issued)
    assert cold.notebook.pages == {}


def test_the_live_round_trip_fails_when_nothing_arrives(cold):
    failed = [check.subject for check in round_trip(cold, obeys=False) if not check.ok]
    assert failed == ["Private message", "Group", "Post"]
