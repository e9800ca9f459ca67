"""Every message costs the operator money, so only the roster's live play may cause one."""

import pytest

from rpbot.model.alerts import AlertKind
from tests.contract.scenes import XScene
from tests.end_to_end.audit import audit
from tests.end_to_end.bots import VirtualBot
from tests.end_to_end.community import HANDLES, NAMES, STRANGER, Community
from tests.end_to_end.party import Party
from tests.fake_x.gate import DAY, PRICES

pytestmark = pytest.mark.x

OPENING = "바카디, 두 잔. 순서는 아린, 도윤."


def writes(x):
    return sum(x.requests[route] for route in ("send", "reply", "key_change", "add_member"))


def test_near_the_budget_a_hand_finishes_and_the_next_waits_for_tomorrow(on_virtual_x):
    community, x = on_virtual_x, on_virtual_x.scene.server
    community.set("running", daily_budget=0.3, prices=PRICES)
    with VirtualBot(community) as bot:
        party = Party(community, "바카디", ["arin", "doyun", "sol", "mikhail"])
        party.open()
        bot.until(lambda: party.respond() or community.alerts())
        assert (community.alerts(), party.is_resting) == ([AlertKind.BUDGET], False)
        party.finish(bot)
        party.group.say("arin", "한 판 더")
        party.take_over(bot, "오늘은 새 판을 더 열 수 없습니다")
        assert bot.link.account.meter.spending.dollars() == pytest.approx(x.bill)
    x.advance(DAY)
    with VirtualBot(community) as bot:
        party.open(OPENING)
        party.play_until(bot, "덱 봉인")
        assert community.alerts() == []
        party.finish(bot)
    audit(community, party)


def test_the_operator_is_told_once_which_group_goes_unread(on_virtual_x):
    with VirtualBot(on_virtual_x) as bot:
        group = on_virtual_x.scene.group(STRANGER, "arin")
        for _ in range(3):
            for _ in range(30):
                group.say(STRANGER, "광고")
            bot.idle(60)
        [alert] = bot.link.store.alerts.standing()
        assert alert.kind is AlertKind.UNREAD
        assert alert.detail.endswith(f"{group.chat.id}: {NAMES['arin']}")


def test_near_the_budget_talk_with_no_table_costs_nothing_more(on_virtual_x):
    x = on_virtual_x.scene.server
    on_virtual_x.set("running", daily_budget=0.3, prices=PRICES)
    with VirtualBot(on_virtual_x) as bot:
        group = on_virtual_x.scene.group("arin", "doyun")
        for _ in range(50):
            group.say("arin", "날씨가 좋네요.")
            bot.idle(30)
        assert x.bill <= 0.3
        assert on_virtual_x.alerts() == [AlertKind.BUDGET, AlertKind.UNREAD]


def test_a_stranger_cannot_make_the_dealer_send(on_virtual_x):
    scene, x = on_virtual_x.scene, on_virtual_x.scene.server
    with VirtualBot(on_virtual_x) as bot:
        groups = [
            scene.group(STRANGER),
            scene.group(STRANGER, "arin"),
            scene.group("arin", "doyun", STRANGER),
        ]
        for text in (OPENING, "잔액", "규칙", "총괄 호출", "[소지금 추가/10/아린]"):
            scene.post(STRANGER, text, to_dealer=True)
            scene.whisper(STRANGER, text)
            for group in groups:
                group.say(STRANGER, text)
            groups[-1].say(STRANGER, text, spoil="signature")
            bot.idle(120)
        assert (writes(x), x.requests["accept"], on_virtual_x.alerts()) == (0, 0, [])
        assert on_virtual_x.query("SELECT * FROM inbox") == []
        groups[-1].say("arin", "잔액")
        bot.until(lambda: groups[-1].heard("arin"))


def test_a_first_start_plays_none_of_the_backlog(on_virtual_x):
    scene, x = on_virtual_x.scene, on_virtual_x.scene.server
    party = Party(on_virtual_x, "바카디", ["arin", "doyun"])
    for seconds in (30 * DAY, 5):
        scene.post("arin", "바카디 두 잔, 같이 하실 분?", to_dealer=True)
        scene.whisper("doyun", "잔액")
        party.group.say("arin", OPENING)
        x.advance(seconds)
    with VirtualBot(on_virtual_x) as bot:
        bot.idle(600)
        assert (writes(x), on_virtual_x.query("SELECT * FROM card_table")) == (0, [])
        party.play(bot)
    audit(on_virtual_x, party)


def test_what_a_person_types_on_the_dealers_account_is_not_play(tmp_path):
    with XScene(HANDLES) as scene:
        x, community = scene.server, Community(tmp_path, scene, names=NAMES | {"dealer": "하퍼"})
        with VirtualBot(community) as bot:
            group = scene.group("arin", "doyun")
            for text in (OPENING, "2잔, 타이", "잔액"):
                x.dealer.say(group.chat, text)
                x.dealer.post(f"@dealer {text}")
            bot.idle(600)
            assert (writes(x), community.query("SELECT * FROM inbox")) == (0, [])
            group.say("arin", OPENING)
            bot.until(lambda: writes(x))
