from collections import Counter
from datetime import date, datetime

import pytest

from benchmarks.large_ledger import build
from rpbot.audit.history import balance_series, character_history, conversation, find_hands, hand_details
from rpbot.audit.labels import reason_label
from rpbot.audit.period import parse_date
from rpbot.audit.settlement import Figures, settlement, standings
from rpbot.dealer.cashier import Cashier
from rpbot.model.errors import UserError
from rpbot.model.game import Reason
from rpbot.model.verdicts import Verdict
from rpbot.store.ledger import HOUSE, Cause, purse_of
from tests.audit.evening import ARIN, BADUGI, BARCARDI, DOYUN, FIRST_DAY, ISOL, LIVE, SECOND_DAY, SEOUL, talk


@pytest.mark.parametrize(
    "text",
    [
        *("2027-01-02", "2027.1.2", "2027. 1. 2.", "2027/1/2", "20270102", "2027년 1월 2일", "2027년1월2일"),
        *(" ２０２７－０１－０２ ", "2027 1 2", "2027. 1. 2. (토)"),
    ],
)
def test_a_date_is_read_as_people_type_it(text):
    assert parse_date(text) == date(2027, 1, 2)


@pytest.mark.parametrize(
    "text", ["", "어제", "01/02/2027", "27.1.2", "270102", "2027112", "2027-1", "2027-02-30"]
)
def test_an_ambiguous_or_impossible_date_is_refused_by_name(text):
    with pytest.raises(UserError, match=f"`{text}`"):
        parse_date(text)


def test_a_history_comes_newest_first_in_pages(store):
    pages = [character_history(store, SEOUL, DOYUN, page=page, size=3) for page in (1, 2, 3, 10**30)]
    assert [page.more for page in pages] == [True, True, False, False]
    assert [change[:2] for page in pages for change in page.items] == [
        *((-2, 23), (-2, 25), (10, 27), (-3, 17), (4, 20), (-4, 16), (20, 20))
    ]
    (latest, *_earlier) = character_history(store, SEOUL, DOYUN, until=FIRST_DAY).items
    assert latest.transfer.message.text == "정정, 세 잔."


def test_a_balance_series_is_bounded_and_ends_on_the_closing_balance(store):
    def chips(**options):
        return [balance for _at, balance in balance_series(store, SEOUL, DOYUN, **options)]

    assert chips() == [20, 16, 20, 17, 27, 25, 23]
    assert chips(points=3) == [20, 17, 23]
    assert chips(since=SECOND_DAY) == [27, 25, 23]
    assert chips(since=date(2028, 1, 1)) == []


def test_hands_are_found_by_character_and_dates(store):
    def found(**filters):
        return [summary.hand.id for summary in find_hands(store, SEOUL, **filters).items]

    assert found() == [4, 3, 2, 1]
    assert found(page=2, size=3) == [1]
    assert found(character=ISOL) == [4, 2]
    assert found(character=ARIN, since=SECOND_DAY) == [3, 2]
    live, _void, badugi, _barcardi = find_hands(store, SEOUL).items
    assert live.hand.secret == b""
    assert [(seat.name, seat.net) for seat in badugi.seats] == [("아린", 4), ("이솔", -4)]


def test_a_finished_hand_is_shown_in_full(store):
    details = hand_details(store, BADUGI)
    assert details.check.ok
    assert details.check.deck[:2] == ("AS", "KS")
    assert details.story.result["seats"][0]["cards"] == "♠A ♥2 ♦3 ♣4"
    heard = [(remark.text, remark.reading, remark.private) for remark in details.talk if not remark.by_dealer]
    assert ("1번", Verdict.ACTION, True) in heard
    assert any(remark.by_dealer and "♠5" in remark.text for remark in details.talk)


def test_the_shuffle_check_fails_when_the_ledger_paid_something_else(store):
    store.ledger.post(HOUSE, purse_of(ARIN), 1, Reason.WIN, Cause(0, BARCARDI, 7))
    assert not hand_details(store, BARCARDI).check.ok


def test_a_live_hand_is_shown_without_anything_private(evening):
    store = evening.store
    talk(evening, "이솔 private 패스", "도윤 private (속삭이며) 삥")
    details = hand_details(store, LIVE)
    secret, table = store.hands.get(LIVE).secret, details.story.hand.table
    everything = repr([details, conversation(store, table), character_history(store, SEOUL, DOYUN)])
    assert details.talk
    assert details.check is None
    assert details.story.hand.secret == b""
    for hidden in (*"♠♥♦♣", "아무도 모르게", "속삭이며", "Discard", repr(secret), secret.hex()):
        assert hidden not in everything
    assert "아무도 모르게" in repr(conversation(store, table, private=True))


def test_a_conversation_pages_back_from_the_latest(store):
    whole = conversation(store, 1, size=100).items
    assert [remark.at for remark in whole] == sorted(remark.at for remark in whole)
    assert [remark.by_dealer for remark in whole[:2]] == [False, True]
    pages = [conversation(store, 1, page=page, size=4) for page in (1, 2)]
    assert pages[1].items + pages[0].items == whole[-8:]
    assert pages[1].more


@pytest.mark.parametrize("number", [0, 99, 10**30])
def test_an_unknown_hand_is_named(store, number):
    with pytest.raises(UserError, match=f"no hand number {number}"):
        hand_details(store, number)


def test_the_settlement_of_the_whole_evening(store):
    report = settlement(store, SEOUL)
    assert {who.name: figures for who, figures in report.accounts} == {
        "아린": Figures(0, 0, granted=20, taken=1, winnings=6, closing=25, closing_in_pots=0),
        "도윤": Figures(0, 0, granted=30, taken=0, winnings=-3, closing=23, closing_in_pots=4),
        "이솔": Figures(0, 0, granted=25, taken=5, winnings=-4, closing=12, closing_in_pots=4),
    }
    assert (report.house.winnings, report.issued, report.reconciles) == (1, 69, True)


def test_a_hand_across_midnight_is_won_on_the_day_that_it_ends(store):
    first, second = (settlement(store, SEOUL, since=day, until=day) for day in (FIRST_DAY, SECOND_DAY))
    assert first.accounts[0].figures == Figures(0, 0, 20, 0, winnings=2, closing=18, closing_in_pots=4)
    assert second.accounts[0].figures == Figures(18, 4, 0, 1, winnings=4, closing=25, closing_in_pots=0)
    assert first.reconciles
    assert second.reconciles


def test_chips_left_in_an_ended_hands_pot_do_not_reconcile(store):
    store.ledger.post(purse_of(ARIN), f"pot:{BARCARDI}", 1, Reason.STAKE, Cause(0, BARCARDI))
    assert not settlement(store, SEOUL).reconciles


def test_a_days_winnings_agree_with_adding_up_the_hands_that_ended_in_it():
    day = date(2026, 1, 1)
    with build(None, 2500, characters=40) as store:
        report, added = settlement(store, SEOUL, since=day, until=day), Counter()
        for hand, seats in find_hands(store, SEOUL, size=10_000).items:
            if datetime.fromtimestamp(hand.ended_at, SEOUL).date() == day:
                added.update({seat.character: seat.net for seat in seats})
    assert report.reconciles
    assert report.total.closing_in_pots > 0
    assert all(figures.winnings == added[who.id] for who, figures in report.accounts)


def test_standings_count_chips_in_pots_and_share_a_rank(store):
    Cashier(store).grant([store.roster.get(ARIN)], 2, "총괄", "동점", 0)
    rows = [(row.rank, row.character.name, row.chips) for row in standings(store, SEOUL).items]
    assert rows == [(1, "아린", 27), (1, "도윤", 27), (3, "이솔", 16)]
    assert standings(store, SEOUL, page=2, size=2).items[0].character.name == "이솔"


def test_every_reason_has_a_label_of_its_own():
    assert len(set(map(reason_label, Reason))) == len(Reason)
