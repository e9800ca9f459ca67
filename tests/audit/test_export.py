import errno
import os
from datetime import date, timedelta
from io import BytesIO

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.large_ledger import build
from rpbot.audit.export import export_yaml
from rpbot.audit.parsing import Document
from rpbot.audit.verify import verify
from rpbot.audit.writing import block
from rpbot.dealer.cashier import Cashier
from rpbot.dealer.organiser import Organiser
from rpbot.model.errors import UserError
from rpbot.store import Store
from tests.audit.evening import ARIN, DOYUN, FIRST_DAY, ISOL, LIVE, SECOND_DAY, SEOUL, exported, scene, talk

AWKWARD = [
    *(
        "no",
        "Yes",
        "NULL",
        "~",
        "123",
        "010",
        "1:30",
        "1e3",
        ".inf",
        "2027-01-01",
        "<<",
        "=",
        "- a",
        "a: b #c",
    ),
    *("'", '"\\', "*x", "&x", "!x", "{[", " 앞뒤 ", "줄\n바꿈\r\n\t", "\0\x07\x1b\x7f\x85\xa0", "👩‍👩‍👧♥"),
    "\u2028\u2029\u202e\ufeff\ufffe\uffff\U0010ffff",
]


def balances(export, when):
    return {who["name"]: who[when] for who in export["characters"]}


def test_the_evening_reads_as_it_was_played(store, path):
    export = exported(store, path)
    assert balances(export, "opening") == {"아린": 0, "도윤": 0, "이솔": 0, "루시안 베일": 0}
    assert balances(export, "closing") == {"아린": 25, "도윤": 23, "이솔": 12, "루시안 베일": 0}
    barcardi, badugi, void, live = export["hands"]
    assert barcardi["result"]["mpc"] == {"cards": "♠9 ♥K", "score": 9}
    assert [seat["net"] for seat in barcardi["result"]["seats"]] == [2, -3]
    assert badugi["result"]["seats"][1]["morning"] == "♠K → ♠5"
    assert (void["void"]["organiser"], void["void"]["note"]) == ("총괄", "순서가 틀림")
    assert live["status"] == "live"
    stake = export["transfers"][3]
    assert stake["at"] == "2027-01-01 23:58:20+09:00"
    assert stake["from"] == {"character": ARIN, "name": "아린", "balance": 18}
    assert "(잔을 밀며) 두 잔." in path.read_text(encoding="utf-8")
    for transfer in export["transfers"]:
        assert "message" in transfer or "cause" in transfer or {"organiser", "note"} <= transfer.keys()


def test_the_players_were_told_the_exported_commitment_and_secret(evening, path):
    told = "\n".join(line.text for line in evening.said)
    hands = exported(evening.store, path)["hands"]
    assert all(hand["commitment"] in told for hand in hands)
    assert hands[0]["secret"] in told


def test_a_live_hand_shows_nothing_private_until_it_ends(evening, path):
    store = evening.store
    talk(evening, "이솔 C 4번 바꿀게요", "도윤 private (속삭이며) 삥")
    secret = store.hands.get(LIVE).secret.hex()
    live = exported(store, path)["hands"][-1]
    text = path.read_text(encoding="utf-8")
    assert not any(hidden in text for hidden in (secret, "아무도 모르게", "4번", "속삭이며"))
    assert not any(hidden in str(live) for hidden in (*"♠♥♦♣", "discard"))
    assert verify(path).live == (LIVE,)

    Organiser(store, evening.settings).void(live["table"], "총괄", "끝", evening.now)
    exported(store, path)
    assert all(shown in path.read_text(encoding="utf-8") for shown in (secret, "아무도 모르게", "4번"))
    assert verify(path).live == ()


def test_a_live_hand_keeps_its_scripted_deck_to_itself(path):
    with scene(decks=["AS KS 2H KH 3D QD 4C JC"]) as table:
        talk(table, "아린 private 네", "이솔 private 네", "아린 B 바둑이, 두 잔. 순서는 저, 이솔.")
        (hand,) = exported(table.store, path)["hands"]
    assert hand["log"][0]["deal"]
    assert "QD" not in str(hand)


def test_a_void_takes_back_what_the_house_had_already_won(path):
    with scene(rules={"barcardi": {"missed_pick": "lose"}}) as table:
        talk(table, "아린 A 바카디, 두 잔. 순서는 저, 도윤.", "아린 A 두 잔", "도윤 A 네 잔")
        table.run_until(340)
        assert exported(table.store, path)["about"]["purses"]["house"]["closing"] == 2
        assert verify(path).live == (1,)
        Organiser(table.store, table.settings).void(1, "총괄", "장애", table.now)
        assert exported(table.store, path)["about"]["purses"]["house"]["closing"] == 0
    assert verify(path).hands == 1


def test_erased_text_is_absent_and_the_file_still_verifies(store, path):
    store.inbox.erase(ARIN)
    exported(store, path)
    assert "잔을 밀며" not in path.read_text(encoding="utf-8")
    assert "네 잔 걸지" in path.read_text(encoding="utf-8")
    assert verify(path).hands == 4


def test_awkward_names_and_notes_come_back_exactly(path):
    with Store.open() as store:
        for text in AWKWARD:
            Cashier(store).grant([store.roster.add(text)], 1, "총괄", f"<{text}>", 0)
        export_yaml(store, path, SEOUL)
    export = yaml.safe_load(path.read_text(encoding="utf-8"))
    assert [who["name"] for who in export["characters"]] == AWKWARD
    assert [transfer["note"][1:-1] for transfer in export["transfers"]] == AWKWARD
    assert verify(path).transfers == len(AWKWARD)
    path.write_text(yaml.safe_dump(export), encoding="utf-8")
    assert verify(path).transfers == len(AWKWARD)


texts = st.text(max_size=12) | st.sampled_from(AWKWARD)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(10**18), 10**18)
    | st.floats(allow_nan=False, allow_infinity=False)
    | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(texts, values, min_size=1, max_size=3))
def test_pyyaml_and_verify_read_back_whatever_is_written(mapping):
    ours = Document(BytesIO(block({"all": mapping}).encode()), 0, None)
    assert repr(ours.value("all")) == repr(mapping)
    for loader in (yaml.SafeLoader, yaml.CSafeLoader):
        assert repr(yaml.load(block(mapping), loader)) == repr(mapping)


def test_an_empty_ledger_verifies(path):
    with Store.open() as store:
        assert exported(store, path)["transfers"] == []
    assert verify(path).transfers == 0


def test_each_day_opens_where_the_last_one_closed(store, path):
    first = exported(store, path, until=FIRST_DAY)
    assert verify(path).by_dates
    second = exported(store, path, since=SECOND_DAY, until=SECOND_DAY)
    assert verify(path).by_dates
    midnight = {"아린": 18, "도윤": 17, "이솔": 16, "루시안 베일": 0}
    assert balances(first, "closing") == balances(second, "opening") == midnight
    assert first["about"]["purses"]["pots"]["closing"] == second["about"]["purses"]["pots"]["opening"] == 8
    assert [[hand["hand"] for hand in day["hands"]] for day in (first, second)] == [[1, 2], [2, 3, 4]]
    assert first["transfers"] + second["transfers"] == exported(store, path)["transfers"]


def test_one_character_is_told_from_another_of_the_same_name(store, path):
    namesake = store.roster.add("도윤")
    Cashier(store).grant([namesake], 7, "총괄", "신규", 0)
    export = exported(store, path, character=DOYUN)
    assert balances(export, "closing") == {"도윤": 23}
    assert [hand["hand"] for hand in export["hands"]] == [1, 3, 4]
    assert "one character" in str(verify(path))
    assert balances(exported(store, path, character=namesake.id), "closing") == {"도윤": 7}


DAYS = [None, date.min, FIRST_DAY, SECOND_DAY, date(2027, 1, 9), date.max]


@pytest.mark.parametrize("character", [None, ARIN, DOYUN, ISOL, 4])
def test_every_filter_verifies_though_the_clock_ran_backwards(evening, path, character):
    store, cashier = evening.store, Cashier(evening.store)
    for seconds in (-600, 5, -3 * 86400, -evening.now, 9 * 86400, 10):
        cashier.grant(store.roster.everyone()[:3], 1, "총괄", "시계", evening.now + seconds)
    for since in DAYS:
        for until in DAYS:
            if not (since and until and since > until):
                counts = export_yaml(store, path, SEOUL, character=character, since=since, until=until)
                assert verify(path).transfers == counts["transfers"]


def test_one_wild_stamp_hides_no_day(evening, path):
    before = exported(evening.store, path, since=FIRST_DAY, until=FIRST_DAY)["transfers"]
    Cashier(evening.store).grant([evening.store.roster.get(ARIN)], 1, "총괄", "시계", 0)
    assert exported(evening.store, path, since=FIRST_DAY, until=FIRST_DAY)["transfers"] == before


def test_days_of_interleaved_tables_share_the_ledger_out(path):
    with build(None, 1500, characters=40) as store:
        whole = exported(store, path)["transfers"]
        assert verify(path).transfers >= 1500
        by_day = []
        for day in (date(2026, 1, 1) + timedelta(days) for days in range(3)):
            by_day += exported(store, path, since=day, until=day)["transfers"]
            assert verify(path).scripted == ()
        assert by_day == whole


def test_the_export_is_one_snapshot_while_chips_keep_moving(tmp_path, path):
    with (
        build(tmp_path / "rpbot.db", 300, characters=20) as store,
        Store.open(tmp_path / "rpbot.db") as other,
    ):
        reports = []

        def meanwhile(done, total):
            reports.append((done, total))
            Cashier(other).grant([other.roster.get(2)], 1, "총괄", "도중에", 0)

        export_yaml(store, path, SEOUL, progress=meanwhile)
    assert len(reports) > 1
    assert reports[-1][0] == reports[-1][1]
    assert "도중에" not in path.read_text(encoding="utf-8")
    assert verify(path).transfers >= 300


def test_a_failed_export_leaves_the_earlier_file_alone(store, path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("earlier", encoding="utf-8")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        export_yaml(store, path, SEOUL)
    assert [file.read_text(encoding="utf-8") for file in path.parent.iterdir()] == ["earlier"]


def test_the_database_is_never_overwritten(tmp_path):
    with Store.open(tmp_path / "rpbot.db") as store, pytest.raises(UserError, match="the database itself"):
        export_yaml(store, tmp_path / ".." / tmp_path.name / "rpbot.db", SEOUL)


@pytest.mark.parametrize(
    ("filters", "cause"),
    [({"character": 99}, "no character number 99"), ({"since": SECOND_DAY, "until": FIRST_DAY}, "is after")],
)
def test_a_bad_filter_is_named_and_writes_nothing(store, path, filters, cause):
    with pytest.raises(UserError, match=cause):
        export_yaml(store, path, SEOUL, **filters)
    assert not any(path.parent.iterdir())
