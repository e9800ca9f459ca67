"""The live page, and stepping in at the bot's tables."""

import re

import pytest

from rpbot.model.alerts import AlertKind
from tests.desk.harness import Network

STEP_IN = "form[id^=step-in]"


@pytest.fixture
def network(organiser):
    network = Network(organiser)
    network.say("arin", "바카디 두 잔. 순서는 저, 도윤.")
    network.say("arin", "(잔을 밀며) 네 잔.")
    return network


def test_whose_turn_the_time_left_the_pot_and_the_talk(organiser, network):
    organiser.now += 75
    page = organiser.get("/")
    assert (page.texts(".to-act > b"), page.texts(".clock"), page.texts(".pot b")) == (
        ["도윤"],
        ["3:45"],
        ["4"],
    )
    assert "(잔을 밀며) 네 잔. action accepted" in page.text


def test_pause_hold_and_resume(organiser, network):
    assert organiser.submit("/", STEP_IN, reason=" ").status == 400
    paused = organiser.submit("/", STEP_IN, reason="스크린샷 확인")
    assert paused.texts(".why") == ["스크린샷 확인 — 총괄 하루 · until 21:15"]
    assert organiser.submit("/", STEP_IN, to="/tables/1/hold", reason="회의").texts(".clock") == ["On hold"]
    organiser.submit("/tables/1", "#resume-1")
    network.say("doyun", "잔액")
    assert organiser.get("/").texts(".clock") == ["5:00"]


def test_a_void_returns_the_chips_and_only_for_the_hand_that_was_on_the_page(organiser, network):
    seen = organiser.get("/")
    organiser.submit(seen, STEP_IN, to="/tables/1/void", reason="오입력")
    assert organiser.chips()["아린"] == 20
    assert "Voided by 총괄 하루: 오입력" in organiser.get("/audit/hands/1").text
    network.say("arin", "한 판 더")
    network.say("arin", "두 잔")
    assert organiser.submit(seen, STEP_IN, to="/tables/1/void", reason="오입력").status == 400
    assert organiser.chips()["아린"] == 18


def test_closing_waits_for_the_hand(organiser, network):
    assert "Void it first" in organiser.submit("/", STEP_IN, to="/tables/1/close").text
    organiser.submit("/", STEP_IN, to="/tables/1/void", reason="마감")
    organiser.submit("/", STEP_IN, to="/tables/1/close")
    assert "No table is open" in organiser.get("/").text


def test_a_call_is_an_alert_until_the_table_is_resumed(organiser, network):
    network.say("doyun", "총괄 호출")
    page = organiser.get("/")
    assert page.texts("title") == ["(1) Tables · rpbot"]
    assert organiser.get("/roster").texts(".tabs .count") == ["1"]
    assert "Organisers called · 도윤" in page.text
    assert not organiser.submit(page, "#resume-1").texts(".alert")


def test_every_alert_has_its_advice_and_can_be_dismissed(organiser):
    with organiser.store() as store:
        for kind in AlertKind:
            store.alerts.add(kind, organiser.now)
    page = organiser.get("/")
    for kind in AlertKind:
        # A command in the advice is shown as a link to the desk's own page.
        advice = re.compile(".+".join(map(re.escape, kind.advice.split("`")[::2])))
        assert sum(bool(advice.fullmatch(shown)) for shown in page.texts(".alert p")) == 1
    assert len(organiser.submit(page, ".alert form").texts(".alert")) == len(AlertKind) - 1


def test_todays_spend(organiser):
    with organiser.store() as store:
        store.bills.add(int(organiser.now // 86400), [("chat_send", str(number)) for number in range(100)])
    assert "Today about $1.50 of $10.00" in organiser.get("/").text


def test_a_mistake_in_a_settings_file_does_not_stop_a_void(organiser, network):
    (organiser.home.rules / "table.yaml").write_text("idle_minutes: soon\n", encoding="utf-8")
    assert "idle_minutes: must be a whole number" in organiser.get("/").texts("#settings-problem")[0]
    organiser.submit("/", STEP_IN, to="/tables/1/void", reason="오입력")
    assert organiser.chips()["아린"] == 20
    assert organiser.get("/paste").status == 400  # Real chips are never dealt by the wrong rules.
