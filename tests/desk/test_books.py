"""The roster, the chips and the records."""

import io

import pytest
import yaml
from openpyxl import Workbook, load_workbook

from tests.desk.harness import ROSTER

START = {"아린": 20, "도윤": 20, "세라": 40}


def workbook():
    book, saved = Workbook(), io.BytesIO()
    for row in ROSTER.splitlines():
        book.active.append(row.split(","))
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "data", [ROSTER.encode("cp949"), ROSTER.replace(",", "\t").encode("utf-16"), workbook()], ids=range(3)
)
def test_a_file_is_previewed_then_imported_once(newcomer, data):
    preview = newcomer.submit("/roster/import", "main form", file=(io.BytesIO(data), "명단.xlsx"))
    assert preview.texts(".figures dd") == ["4", "0", "0"]
    assert newcomer.chips() == {}
    assert "4 new" in newcomer.submit(preview, "main form").text
    assert "imported already" in newcomer.submit(preview, "main form").text
    assert newcomer.chips() == START


@pytest.mark.parametrize("address", ["/", "/paste", "/roster", "/chips", "/audit/standings"])
def test_an_empty_page_leads_to_the_import(newcomer, address):
    assert newcomer.get(address).html.css_first(".empty .primary").attributes["href"] == "/roster/import"


def test_the_sample_sheet_imports(newcomer):
    sample = (io.BytesIO(newcomer.client.get("/roster/sample.csv").data), "sample.csv")
    newcomer.submit(newcomer.submit("/roster/import", "main form", file=sample), "main form")
    assert len(newcomer.chips()) >= 2


def test_a_bad_row_is_named_and_nothing_is_imported(newcomer):
    refused = newcomer.submit("/roster/import", "form:has(textarea)", rows="이름,칩\n아린,20\n도윤,스물쯤\n")
    assert "Row 3" in refused.text
    assert newcomer.chips() == {}


def test_importing_again_leaves_balances_alone(organiser):
    preview = organiser.submit("/roster/import", "form:has(textarea)", rows=ROSTER.replace("20", "99"))
    assert "the sheet's 99 is left alone" in preview.text
    assert "Nothing to import" in preview.text


def test_saving_a_page_that_was_open_leaves_a_later_opt_out_alone(organiser):
    def is_ticked():
        return "opted_out" in organiser.get("/roster/1").form("main form")[1]

    opened_earlier = organiser.get("/roster/1")
    organiser.submit("/roster/1", "main form", opted_out="on")
    organiser.submit(opened_earlier, "main form", aliases="린")
    assert is_ticked()
    organiser.submit("/roster/1", "main form", opted_out="")
    assert not is_ticked()


def test_editing_finding_and_erasing(organiser):
    organiser.open_table("barcardi")
    organiser.play("(비밀스럽게) 두 잔")
    assert "is in a hand" in organiser.submit("/roster/1", "main form", name="새 이름", opted_out="on").text
    assert organiser.submit("/roster/1", "main form", aliases="린, 아리", role="staff").texts("h1") == [
        "아린"
    ]
    assert organiser.get("/roster?q=아리").texts(".entry") == ["아린 staff @arin · 린, 아리 18잔"]
    assert "Messages erased: 1" in organiser.submit("/roster/1", "form[action$=erase]").text
    assert "비밀스럽게" not in organiser.get("/audit/hands/1").text


def test_the_picker_tells_namesakes_apart(organiser):
    organiser.import_rows('이름,아이디\n아린,@other\n아린,@arin\n"베일, 주니어",\n')
    buttons = organiser.get("/roster/suggestions?q=아린").html.css("button")
    assert [button.attributes["data-name"] for button in buttons] == ["@arin", "@other"]
    assert "could be" in grant(organiser, names="아린").text
    assert "Characters: 2" in grant(organiser, names="베일, 주니어\n@other").text


def grant(organiser, page="/chips", **entered):
    return organiser.submit(page, "#move", **{"chips": "5", "reason": "이벤트", **entered})


def test_a_grant_sent_twice_pays_once_but_an_altered_one_pays(organiser):
    form = organiser.get("/chips")
    grant(organiser, form, names="아린, @doyun, 아린")
    assert "sent already" in grant(organiser, form, names="아린, @doyun, 아린").text
    assert organiser.chips() == {"아린": 25, "도윤": 25, "세라": 40}
    grant(organiser, form, names="ARIN", chips="1,200잔")
    assert organiser.chips()["아린"] == 1225
    assert "이벤트 — 총괄 하루" in organiser.get("/audit/characters/1").text


def test_everyone_means_the_players(organiser):
    assert "Characters: 3" in grant(organiser, everyone="on").text


@pytest.mark.parametrize(
    ("entered", "cause"),
    [
        ({"chips": "-3"}, "not a whole number"),
        ({"chips": "2.5"}, "not a whole number"),
        ({"chips": "0"}, "from 1 to"),
        ({"reason": ""}, "Give a reason"),
        ({"names": ""}, "at least one character"),
        ({"names": "세라\n없는이"}, "없는이"),
        ({"everyone": "on"}, "not both"),
        ({"action": "take", "names": "세라\n아린", "chips": "30"}, "아린 has only 20"),
    ],
)
def test_a_refused_transfer_moves_nothing(organiser, entered, cause):
    assert cause in grant(organiser, **{"names": "아린", **entered}).text
    assert organiser.chips() == START


def test_a_take_is_reversed_once(organiser):
    page = grant(organiser, action="take", names="세라")
    assert organiser.chips()["세라"] == 35
    assert "reversed by #5" in organiser.submit(page, "#reverse-4 form", reason="착오").text
    assert "already been reversed" in organiser.submit(page, "#reverse-4 form", reason="착오").text
    assert organiser.chips() == START


def test_the_allowance_is_paid_once_a_day_with_no_bot_running(organiser):
    organiser.submit("/chips", "#allowance", chips="3")
    organiser.wait(3600)
    assert organiser.chips()["아린"] == 23
    organiser.wait(3 * 3600)  # Past midnight in Seoul.
    organiser.wait(2)
    assert organiser.chips() == {"아린": 26, "도윤": 26, "세라": 46}


@pytest.fixture
def played(organiser):
    """On 1 January 도윤 takes 아린's ante; on the 2nd, 세라 is granted five."""
    organiser.open_table("badugi")
    organiser.play("다이")
    organiser.now += 86400
    grant(organiser, names="세라")
    return organiser


@pytest.mark.parametrize(
    ("search", "found"),
    [("", 1), ("who=@doyun", 1), ("who=세라", 0), ("since=2027-01-02", 0), ("until=2027년 1월 1일", 1)],
)
def test_searching_the_hands(played, search, found):
    assert played.get(f"/audit?{search}").texts(".nets") == ["아린 −2도윤 +2"] * found


def test_standings_and_a_history_by_date(played):
    assert played.get("/audit/standings").texts("tbody tr") == ["1세라450", "2도윤22+2", "3아린18−2"]
    assert played.get("/audit/characters/3?since=2027-01-02").texts(".entry .up") == ["+5"]
    assert "no such day" in played.get("/audit/characters/3?since=2027-02-30").text


def test_the_settlement_on_the_page_and_in_both_downloads(played):
    page = played.get("/audit/settlement?until=2027-01-01")
    assert "The books balance" in page.text
    assert page.texts("tbody tr:first-child td") == ["0", "20", "0", "−2", "18"]
    excel, plain = (
        played.client.get(link.attributes["href"]) for link in page.html.css("a[href*='settlement.']")
    )
    assert [row["closing"] for row in yaml.safe_load(plain.data)["characters"]] == [18, 22, 40]
    assert excel.headers["Content-Disposition"] == "attachment; filename=rpbot-settlement-2027-01-02.xlsx"
    rows = list(load_workbook(io.BytesIO(excel.data)).active.iter_rows(values_only=True))
    assert {-2, 18} <= set(next(row for row in rows if "아린" in row))


def test_a_long_roster_comes_a_page_at_a_time(newcomer):
    newcomer.import_rows("이름,칩\n" + "".join(f"손님{number},1\n" for number in range(70)))
    first = newcomer.get("/roster?q=손님")
    second = newcomer.get(first.html.css_first(".pager a").attributes["href"])
    assert (len(first.texts(".entry")), len(second.texts(".entry"))) == (50, 20)


def test_a_download_is_verified_and_an_edited_one_is_refused_under_its_own_name(organiser):
    organiser.open_table("badugi")
    organiser.play("다이")
    history = organiser.client.get("/audit/history.yaml").data

    def checked(data, name="기록.yaml"):
        return organiser.submit("/audit/verify", "#verify", file=(io.BytesIO(data), name))

    assert "Verified. Characters: 4. Hands: 1." in checked(history).text
    edited = checked(history.replace(b"closing: 22", b"closing: 23"))
    assert (edited.status, edited.texts(".said")[0].startswith("기록.yaml, line")) == (400, True)
    assert "Only a YAML export" in checked(workbook(), "기록.xlsx").text
    assert "not an rpbot export" in checked(b"").text
    assert checked(history + b"#" * 11 * 2**20).status == 413
