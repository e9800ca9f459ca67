"""Taking characters off the roster."""

import io

import pytest

from rpbot.config import load_settings
from rpbot.dealer import Dealer
from rpbot.model import limits
from rpbot.model.game import Reason
from rpbot.model.messages import Channel, Coverage, Message, Place
from rpbot.model.platform import Batch, Venue
from rpbot.store.ledger import GRANTS, Cause, purse_of

ARIN, DOYUN, SERA, LUCIAN = 1, 2, 3, 4


def remove(organiser, *characters, reason="잘못 가져옴"):
    return organiser.submit("/roster/remove", "#remove", character=list(characters), reason=reason)


def test_a_player_with_a_past_is_removed_and_the_books_stay_whole(organiser):
    organiser.open_table("badugi")
    organiser.play("다이", "테이블 종료")
    done = organiser.submit(f"/roster/{DOYUN}", "#remove", reason="하차")
    assert "Chips taken back: 22." in done.text
    organiser.submit("/chips", "#allowance", chips="5")
    assert organiser.chips() == {"아린": 23, "세라": 45}
    assert not any("도윤" in organiser.get(page).text for page in ("/roster", "/paste", "/audit/standings"))
    assert "Nobody on the roster" in organiser.open_table("badugi").text
    settlement = organiser.get("/audit/settlement")
    assert "The books balance" in settlement.text
    assert settlement.texts("tbody tr:has(.tag) td") == ["0", "20", "22", "+2", "0"]
    assert "하차 — 총괄 하루" in organiser.get(f"/audit/characters/{DOYUN}").text
    assert "Messages erased" in organiser.submit(f"/roster/{DOYUN}", "main form").text
    history = (io.BytesIO(organiser.client.get("/audit/history.yaml").data), "history.yaml")
    assert "Verified" in organiser.submit("/audit/verify", "#verify", file=history).text


@pytest.mark.parametrize(("seated", "cause"), [(DOYUN, "is in a hand"), (LUCIAN, "is at table 1")])
def test_nobody_is_removed_if_one_of_them_is_at_a_table(organiser, seated, cause):
    organiser.open_table("barcardi")
    organiser.pass_on()
    assert cause in remove(organiser, SERA, seated).text
    assert organiser.chips()["세라"] == 40


def test_a_seat_is_kept_between_hands(organiser):
    organiser.open_table("badugi")
    organiser.play("다이")
    assert "is at table 1" in remove(organiser, DOYUN).text


def test_removal_needs_a_character_and_a_reason_and_acts_once(organiser):
    assert "at least one" in remove(organiser).text
    assert "Give a reason" in remove(organiser, LUCIAN, reason=" ").text
    assert "no character number" in remove(organiser, 2**70).text
    assert "removed: 4. Chips taken back: 80." in remove(organiser, ARIN, DOYUN, SERA, LUCIAN).text
    assert "has been removed" in remove(organiser, ARIN).text
    assert "Welcome" in organiser.get("/").text


def test_the_take_cannot_be_reversed_into_a_purse_that_nobody_sees(organiser):
    remove(organiser, ARIN)
    assert "has been removed" in organiser.submit("/chips", "#reverse-4 form", reason="취소").text


def test_winnings_past_the_limit_of_one_take_are_taken_too(organiser):
    with organiser.store() as store, store.transaction():
        cause = Cause(organiser.now, organiser="하루", note="상금")
        store.ledger.post(GRANTS, purse_of(ARIN), limits.CHIPS, Reason.GRANT, cause)
    assert f"taken back: {limits.CHIPS + 20:,}." in remove(organiser, ARIN).text


def test_the_handle_is_free_for_a_new_character_who_keeps_the_players_opt_out(organiser):
    organiser.submit(f"/roster/{ARIN}", "main form", opted_out="on")
    with organiser.store() as store, store.transaction():
        assert store.roster.identify("x", "77", "arin") == ARIN
    remove(organiser, ARIN)
    with organiser.store() as store, store.transaction():
        assert store.roster.identify("x", "77", "arin") is None
        assert ARIN not in [who.id for who in store.roster.unbound("x")]
    organiser.import_rows("이름,아이디,칩\n유리,@ARIN,7\n")
    with organiser.store() as store, store.transaction():
        successor = store.roster.get(store.roster.identify("x", "77", "arin"))
        assert (successor.name, successor.opted_out, store.ledger.chips(successor.id)) == ("유리", True, 7)


@pytest.mark.parametrize(("removed", "chips"), [(False, 30), (True, 20)])
def test_a_staff_order_that_was_waiting_dies_with_its_sender(organiser, removed, chips):
    organiser.submit(f"/roster/{SERA}", "main form", role="staff")
    order = Message(
        "1", Place(Channel.PRIVATE, "9"), "9", "[소지금 추가/10/아린]", organiser.now, handle="sera"
    )
    with organiser.store() as store:
        dealer = Dealer(store, load_settings(), Venue("x", adds_members=True))
        with store.transaction():
            dealer.receive(Batch(organiser.now, (order,)))
        if removed:
            remove(organiser, SERA)
        dealer.advance(Coverage(organiser.now))
    assert organiser.chips()["아린"] == chips
