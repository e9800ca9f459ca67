import sqlite3

import pytest

from rpbot.model.errors import UserError
from rpbot.model.game import Reason
from rpbot.model.messages import Channel, Message, Place
from rpbot.roster import Outcome, aliases_without, apply_plan, edit, erase, move, set_opted_out
from rpbot.store import Store
from rpbot.store.inbox import Handling
from rpbot.store.roster import Role
from tests.roster.sheets import preview, seat, standing, take_in
from tests.store.helpers import grant

SHEET = ("아린,arin,20", "도윤,doyun,30", "하늘,,40")
START = [("아린", "arin", 20), ("도윤", "doyun", 30), ("하늘", None, 40)]
ARIN, DOYUN, HANEUL = 1, 2, 3


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "rpbot.db") as opened:
        take_in(opened, *SHEET)
        yield opened


def test_starting_chips_are_one_signed_grant_each(store):
    assert standing(store) == START
    first = store.ledger.get(1)
    assert (first.reason, first.cause.organiser, store.ledger.get(4)) == (Reason.GRANT, "총괄", None)


def test_importing_again_leaves_balances_alone_and_says_so(store):
    grant(store, ARIN, 5)
    plan = take_in(store, *SHEET)
    assert standing(store) == [("아린", "arin", 25), *START[1:]]
    assert plan.count(Outcome.SAME) == 3
    told = [change.details() for change in plan.changes]
    assert told == [["keeps 25 chips; the sheet's 20 is left alone"], [], []]


def test_a_preview_changes_nothing(store):
    plan = preview(store, "이솔,sol,9", "아리,ARIN,")
    assert [change.details() for change in plan.changes] == [["new, with 9 chips"], ["renamed from 아린"]]
    assert plan.notes() == ["Not in the sheet, and kept as they are: 도윤 (@doyun), 하늘"]
    assert standing(store) == START


@pytest.mark.parametrize(
    ("rows", "after"),
    [
        pytest.param(["아리,ARIN,99"], [("아리", "arin", 20), *START[1:]], id="renamed"),
        pytest.param(["아린,,99"], START, id="handle left out"),
        pytest.param(["하늘,sky,99"], [*START[:2], ("하늘", "sky", 40)], id="first handle"),
        pytest.param(["아린,two,7", "아린,arin,7"], [*START, ("아린", "two", 7)], id="namesake"),
        pytest.param(["하늘☁,,7"], [*START, ("하늘☁", None, 7)], id="an emoji makes another name"),
    ],
)
def test_who_a_row_is(store, rows, after):
    store.roster.bind("x", "100", ARIN)
    for _again in range(2):
        take_in(store, *rows)
        assert standing(store) == after
    assert store.roster.account("x", ARIN) == "100"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        pytest.param(["아린,thief,20"], "roster move", id="changed handle"),
        pytest.param(["아린,doyun,20", "도윤,arin,30"], "another account", id="one column sorted"),
        pytest.param(["도윤,arin,20"], "another account", id="another's name"),
        pytest.param(["아리,arin,20", "아린,,20"], "another account", id="old and new name"),
        pytest.param(["가,same,1", "나,SAME,1"], "in row 3 too", id="one handle twice"),
        pytest.param(["가,,1", "가,,1"], "more than one row", id="one name twice"),
        pytest.param(["하늘,one,1", "하늘,two,1"], "unclear", id="rivals for a character"),
    ],
)
def test_a_doubtful_identity_imports_nothing(store, rows, cause):
    with pytest.raises(UserError, match=cause):
        take_in(store, "이솔,sol,9", *rows)
    assert standing(store) == START


def test_namesakes_are_pointed_out_and_need_their_handles(store):
    assert "아린 (@two)" in take_in(store, "아린,arin,", "아린,two,").notes()[-1]
    with pytest.raises(UserError, match="unclear"):
        take_in(store, "아린,,")


def test_an_old_sheet_cannot_start_a_renamed_or_moved_character_again(store):
    edit(store, HANEUL, name="하늬")
    edit(store, ARIN, name="아리")
    move(store, ARIN, "@ari")
    with pytest.raises(UserError, match=r"(?s)Row 2: “아린” is a former name.*Row 4: “하늘”"):
        take_in(store, *SHEET)


def test_a_sheet_takes_nothing_away(store):
    edit(store, ARIN, aliases=["린"], role=Role.STAFF, spoken="아린")
    set_opted_out(store, ARIN, True)
    take_in(store, "아린,아리,", headings="이름,별명,역할")
    arin = store.roster.get(ARIN)
    assert (arin.aliases, arin.role, arin.spoken, arin.opted_out) == (
        ("린", "아리"),
        Role.STAFF,
        "아린",
        True,
    )


def test_a_plan_is_outdated_by_the_roster_but_not_by_play(store):
    plan = preview(store, "이솔,,9")
    grant(store, ARIN, 5)
    apply_plan(store, plan, "총괄", 0)
    with pytest.raises(UserError, match="changed since"):
        apply_plan(store, plan, "총괄", 0)
    assert standing(store)[3:] == [("이솔", None, 9)]


def test_a_failure_half_way_imports_nothing(store):
    store.db.execute(
        "CREATE TEMP TRIGGER fail BEFORE INSERT ON character WHEN new.name = '나'"
        " BEGIN SELECT raise(ABORT, 'no'); END"
    )
    with pytest.raises(sqlite3.IntegrityError):
        take_in(store, "가,,1", "나,,1")
    assert (standing(store), store.ledger.get(4)) == (START, None)


def test_a_move_shuts_the_old_account_out(store):
    assert store.roster.identify("x", "100", "arin") == ARIN
    move(store, ARIN, "https://x.com/arin_new")
    assert store.roster.identify("x", "100", "arin") is None
    assert store.roster.identify("x", "200", "arin_new") == ARIN
    assert store.ledger.chips(ARIN) == 20


def test_a_seated_player_keeps_their_account_and_role(store):
    plan = preview(store, "아린,MPC", headings="이름,역할")
    seat(store, ARIN, DOYUN)
    for change in (
        lambda: move(store, ARIN, "@new"),
        lambda: edit(store, ARIN, role=Role.ORGANISER),
        lambda: set_opted_out(store, ARIN, True),
        lambda: apply_plan(store, plan, "총괄", 0),
    ):
        with pytest.raises(UserError, match="is in a hand"):
            change()
    assert edit(store, ARIN, aliases=["린, 아리"]).aliases == ("린", "아리")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda store: move(store, ARIN, "@DOYUN"), "already plays 도윤"),
        (lambda store: edit(store, ARIN, name="하 늘"), "Another character"),
        (lambda store: edit(store, ARIN, name=" "), "name is missing"),
        (lambda store: edit(store, ARIN, aliases=[f"린{n}" for n in range(21)]), "at most 20"),
        (lambda store: aliases_without(store.roster.get(ARIN), ["린"]), "not an alias"),
        (lambda store: erase(store, 10**30), "no character"),
    ],
)
def test_bad_edits(store, change, cause):
    with pytest.raises(UserError, match=cause):
        change(store)
    assert standing(store) == START


def test_erased_text_leaves_every_file_of_a_running_database(store, tmp_path):
    def files_hold(text):
        return any(text.encode() in file.read_bytes() for file in tmp_path.glob("rpbot.db*"))

    for character, text in ((ARIN, "비밀 이야기. " * 900), (DOYUN, "네 잔 걸지")):
        store.inbox.add("x", Message(f"m{character}", Place(Channel.GROUP, "g"), "7", text, 0), character)
        store.inbox.finish(character, Handling.HANDLED, table=None, hand=None, reading="accepted")
    assert files_hold("비밀 이야기")
    with Store.open(tmp_path / "rpbot.db") as desk:
        assert erase(desk, ARIN) == 1
    assert not files_hold("비밀 이야기")
    assert files_hold("네 잔 걸지")
    assert standing(store) == START
