"""One short evening through the real dealer, across midnight, with a little of everything in it."""

from datetime import date
from zoneinfo import ZoneInfo

import yaml

from rpbot.audit.export import export_yaml
from rpbot.dealer.cashier import Cashier
from rpbot.dealer.organiser import Organiser
from rpbot.runtime.practice import Practice
from rpbot.runtime.script import parse_script

SEOUL = ZoneInfo("Asia/Seoul")
FIRST_DAY, SECOND_DAY = date(2027, 1, 1), date(2027, 1, 2)
ARIN, DOYUN, ISOL = 1, 2, 3
BARCARDI, BADUGI, VOID, LIVE = 1, 2, 3, 4


def scene(**changes):
    script = {
        "mpcs": ["루시안 베일"],
        "characters": {"아린": 20, "도윤": 20, "이솔": 20},
        "groups": {"A": ["아린", "도윤"], "B": ["아린", "이솔"], "C": ["도윤", "이솔"]},
        "decks": ["9S 2D KH 3C", "AS KS 2H KH 3D QD 4C JC 5S"],
        "start": "2027-01-01 23:58",
        "seed": 1,
    }
    return Practice(parse_script(script | changes))


def talk(table, *lines):
    """Each line is `who place text`, ten seconds after the last."""
    for line in lines:
        table.say(*line.split(" ", 2), at=table.elapsed + 10)


def play_evening():
    """Midnight falls between the bets and the end of the 바둑이 hand.

    바카디: the MPC's 9 beats 5, so 아린 wins 2, and 도윤 loses the 3 that he corrected his 4 to.
    바둑이: 아린 holds 골프; both ante 2 and put in 2 more, and 이솔 folds, so she wins 4.
    Then 도윤 is granted 10, 이솔 is granted 5 by mistake, and 1 is taken from 아린.
    아린's stake of 6 is voided. At the end 도윤 and 이솔 each have 4 in a live pot.
    """
    table = scene()
    talk(table, "아린 A 바카디, 두 잔. 순서는 저, 도윤.", "아린 A (잔을 밀며) 두 잔.", "도윤 A 네 잔 걸지.")
    talk(table, "도윤 A 정정, 세 잔.", "아린 A 루시안.", "도윤 A 딜러에게.")
    talk(
        table, "아린 private 안녕하세요", "이솔 private 안녕하세요", "아린 B 바둑이, 두 잔. 순서는 저, 이솔."
    )
    talk(table, "아린 B 삥", "이솔 B 콜", "아린 private 패스", "이솔 private 1번")
    talk(table, "아린 B 체크", "이솔 B 다이")

    store, cashier = table.store, Cashier(table.store)
    cashier.grant([store.roster.get(DOYUN)], 10, "총괄", "이벤트 보상", table.now)
    cashier.grant([store.roster.get(ISOL)], 5, "총괄", "착오", table.now)
    cashier.reverse(store.totals.span(None, None).last, "총괄", "잘못 지급", table.now)
    cashier.take([store.roster.get(ARIN)], 1, "총괄", "술값", table.now)

    talk(table, "아린 A 한 판 더", "아린 A 여섯 잔.")
    Organiser(store, table.settings).void(store.hands.get(VOID).table, "총괄", "순서가 틀림", table.now)
    talk(table, "도윤 private 안녕하세요", "도윤 C 바둑이, 두 잔. 순서는 저, 이솔.", "도윤 C 삥", "이솔 C 콜")
    talk(table, "도윤 private (아무도 모르게) 2번 3번")
    return table


def exported(store, path, **filters):
    export_yaml(store, path, SEOUL, **filters)
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
