import logging
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest

from rpbot.dealer.organiser import Organiser
from rpbot.model.alerts import AlertKind
from rpbot.model.errors import UserError
from rpbot.model.platform import Batch, Trouble, Unavailable
from rpbot.runtime.coverage import extended
from tests.runtime.bench import DOWN, NETWORK, A, B, Bench


def gaps(times):
    return {later - earlier for earlier, later in pairwise(times)}


def test_an_answer_leaves_in_the_same_breath_as_the_read(bench):
    bench.open_table()
    bench.say("아린", "네 잔")
    bench.run(3)
    at, answer = bench.platform.said[-1]
    assert at == bench.platform.times("chat")[-1]
    assert "4잔" in answer.text
    assert "도윤" in answer.text
    assert bench.chips() == [16, 20]


def test_polling_is_fast_only_while_a_hand_is_being_played(bench):
    def pace(seconds=100):
        bench.platform.calls.clear()
        bench.run(seconds)
        return gaps(bench.platform.times("chat"))

    assert pace() == {25}
    bench.open_table()
    assert pace(280) == {3}
    organiser = Organiser(bench.store, bench.settings)
    organiser.hold(1, "총괄", "확인", bench.now)
    bench.run(150)
    assert pace() == {25}
    organiser.void(1, "총괄", "확인", bench.now)
    bench.run(150)
    assert pace() == {10}


def test_an_idle_poll_writes_nothing(bench):
    written, polls = bench.store.db.total_changes, bench.platform.count("chat")
    bench.run(290)
    assert bench.platform.count("chat") - polls == 11
    assert bench.store.db.total_changes == written


def test_the_first_read_is_kept_at_once(bench):
    bench.restart()
    assert bench.platform.notebook.get("chat")["read"] == 0


def test_a_failed_poll_drops_its_notes_so_nothing_is_skipped(bench):
    bench.open_table()
    bench.say("아린", "네 잔")
    bench.platform.next_faults["chat"] = [DOWN, DOWN]
    bench.run(20)
    assert bench.chips() == [16, 20]


def test_nothing_is_played_before_the_first_good_read(bench):
    bench.open_table()
    bench.platform.lasting_faults["chat"] = DOWN
    bench.restart()
    said = len(bench.platform.said)
    bench.run(3600)
    assert bench.link.coverage is None
    assert len(bench.platform.said) == said


def in_play(bench):
    """Whether 아린 still has the turn."""
    bench.say("아린", "네 잔")
    bench.run(30)
    return bench.chips() == [16, 20]


def test_a_turn_expires_when_the_conversation_was_being_read(bench):
    bench.open_table()
    bench.run(310)
    assert not in_play(bench)


def test_a_short_blip_does_not_restart_the_clock(bench):
    bench.open_table()
    bench.platform.next_faults["chat"] = [DOWN] * 3
    bench.run(310)
    assert not in_play(bench)


@pytest.mark.parametrize("downtime", ["restart", "outage", "sleep", "one conversation"])
def test_downtime_never_costs_a_turn(bench, downtime):
    bench.open_table()
    if downtime == "restart":
        bench.restart(after=600)
    elif downtime == "sleep":
        bench.now += 600
    else:
        bench.platform.lasting_faults = {"chat": DOWN} if downtime == "outage" else {}
        bench.platform.behind = {A}
        bench.run(600)
        bench.platform.lasting_faults, bench.platform.behind = {}, set()
    bench.run(100)
    assert in_play(bench)


def test_a_gap_in_one_conversation_is_that_conversations_alone():
    coverage = extended(None, Batch(1000), 60)
    for through in (1030, 1060, 1090):
        coverage = extended(coverage, Batch(through, behind=frozenset({A})), 60)
    assert (coverage.read_through(A), coverage.read_through(B)) == (1000, 1090)
    coverage = extended(coverage, Batch(1100), 60)
    assert (coverage.read_through(A), coverage.read_since(A), coverage.read_since(B)) == (1100, 1100, 1000)


def test_a_conversation_that_fails_from_the_start_is_not_covered():
    coverage = extended(None, Batch(1000, ahead={B: 1005}, behind=frozenset({A})), 60)
    assert (coverage.read_through(A), coverage.read_through(B), coverage.read_since(B)) == (0, 1005, 1005)


def test_a_clock_set_back_does_not_stall_the_polling(bench):
    bench.now -= 7200
    assert bench.link.next_work_at() == bench.now


def test_a_missing_handle_is_an_alert_and_is_asked_about_hourly_until_it_exists(bench):
    def alerts():
        return [(alert.kind, alert.detail) for alert in bench.store.alerts.standing()]

    bench.platform.no_such_handles = {"late", "typo"}
    added = {handle: bench.store.roster.add(handle, handle) for handle in ("late", "typo", "sol")}
    bench.run(600)
    bench.restart()
    bench.run(600)
    assert bench.platform.count("look_up") == 2  # The first was for the opening roster.
    assert alerts() == [(AlertKind.NO_ACCOUNT, "@late, @typo")]
    bench.platform.no_such_handles = {"typo"}
    bench.run(3600)
    assert bench.platform.count("look_up") == 3
    assert "late" in bench.store.roster.accounts(NETWORK)
    assert alerts() == [(AlertKind.NO_ACCOUNT, "@typo")]
    bench.store.roster.update(replace(added["typo"], handle="mended"))
    bench.run(60)
    assert (bench.store.roster.unbound(NETWORK), alerts()) == ([], [])


def test_a_long_roster_is_bound_in_parts_between_polls(bench):
    for number in range(500):
        bench.store.roster.add(f"c{number}", f"c{number}")
    bench.run(60)
    assert bench.store.roster.unbound(NETWORK) == []


def test_the_hosts_post_is_read_before_a_new_group_is_answered(bench):
    bench.post("아린", "바카디 네 잔, 같이 하실 분?")
    bench.now += 5
    bench.say("아린", "순서는 저, 도윤.")
    bench.run(25)
    assert "바카디, 미니멈 4잔" in bench.platform.texts()[0]


def test_a_chatty_group_has_the_timeline_read_at_most_every_15_seconds(bench):
    for _message in range(40):
        bench.say("도윤", "날씨 좋네")
        bench.run(3)
    assert min(gaps(bench.platform.times("timeline"))) == 15


def test_the_allowance_is_paid_once_a_day_from_when_it_is_set(bench):
    bench.configure(community={"daily_allowance": 5})
    bench.run(60)
    bench.restart()
    bench.run(60)
    assert bench.chips() == [25, 25]
    bench.restart(after=86_400)
    bench.run(60)
    assert bench.chips() == [30, 30]


@pytest.mark.parametrize(
    ("trouble", "kind"),
    [
        (Trouble.NETWORK, AlertKind.CONNECTION),
        (Trouble.LOGIN, AlertKind.LOGIN),
        (Trouble.KEYS, AlertKind.KEYS),
        (Trouble.NO_CREDIT, AlertKind.NO_CREDIT),
    ],
)
def test_an_alert_stands_and_is_logged_once_until_its_cause_is_mended(bench, caplog, trouble, kind):
    bench.platform.lasting_faults["all"] = Unavailable(trouble)
    bench.run(600)
    assert bench.alerts() == [kind]
    assert [each.message for each in caplog.records if each.levelno == logging.WARNING] == [kind.advice]
    bench.restart()
    bench.run(1)
    assert bench.alerts() == [kind]
    bench.platform.lasting_faults.clear()
    bench.run(60)
    assert bench.alerts() == []


def test_a_damaged_login_file_is_named_in_the_alert(bench):
    bench.platform.lasting_faults["chat"] = UserError("token.json is damaged")
    bench.run(30)
    [alert] = bench.store.alerts.standing()
    assert (alert.kind, alert.detail) == (AlertKind.LOGIN, "token.json is damaged")


def test_one_dropped_connection_raises_no_alert(bench):
    bench.platform.next_faults["chat"] = [DOWN]
    bench.run(25)
    assert (bench.platform.next_faults["chat"], bench.alerts()) == ([], [])


def test_the_dealers_own_alerts_reach_the_log(bench, caplog):
    bench.open_table()
    bench.say("도윤", "총괄 호출")
    bench.run(10)
    assert AlertKind.CALLED.advice in caplog.text


def test_a_new_login_is_tried_at_once(bench):
    bench.platform.lasting_faults["all"] = Unavailable(Trouble.LOGIN)
    bench.queue("하나")
    bench.run(600)
    bench.platform.lasting_faults.clear()
    bench.link.reconnect()
    bench.link.step()
    assert (bench.platform.texts(), bench.alerts()) == (["하나"], [])


def test_a_locked_database_is_retried_and_loses_no_message(tmp_path, caplog):
    bench = Bench(tmp_path / "rpbot.db")
    bench.open_table()
    bench.store.db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(tmp_path / "rpbot.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        bench.say("아린", "네 잔")
        bench.run(120)
        assert bench.chips() == [20, 20]
    assert caplog.text.count(AlertKind.STORAGE.advice) == 1
    bench.run(60)
    assert (bench.chips(), bench.alerts()) == ([16, 20], [])
    bench.store.close()


def test_a_full_disk_is_an_alert_and_loses_no_message(bench):
    bench.open_table()
    (pages,) = bench.store.db.execute("PRAGMA page_count").fetchone()
    bench.store.db.execute(f"PRAGMA max_page_count = {pages}")
    bench.say("아린", "(" + "음" * 9000 + ") 네 잔")
    bench.run(120)
    assert (bench.chips(), bench.alerts()) == ([20, 20], [AlertKind.STORAGE])
    bench.store.db.execute(f"PRAGMA max_page_count = {pages * 10}")
    bench.run(60)
    assert (bench.chips(), bench.alerts()) == ([16, 20], [])
