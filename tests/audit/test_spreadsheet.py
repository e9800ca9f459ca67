from datetime import datetime

import pytest
import yaml
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from rpbot.audit import sheets
from rpbot.audit.export import export_settlement_yaml
from rpbot.audit.spreadsheet import export_settlement_xlsx, export_xlsx
from rpbot.dealer.cashier import Cashier
from tests.audit.evening import DOYUN, LIVE, SECOND_DAY, SEOUL


@pytest.fixture
def path(tmp_path):
    return tmp_path / "기록.xlsx"


def read(path):
    return {sheet.title: list(sheet.values)[1:] for sheet in load_workbook(path)}


def test_the_workbook_holds_the_settlement_the_transfers_and_the_hands(store, path):
    export_xlsx(store, path, SEOUL)
    book = read(path)
    assert list(book) == ["Settlement", "Transfers", "Hands"]
    assert book["Settlement"][0] == (1, "아린", "아린", 0, 0, 20, 1, 6, 25, 0)
    assert book["Transfers"][3][:10] == (
        *(
            4,
            datetime(2027, 1, 1, 23, 58, 20),
            "bet placed",
            2,
            "아린",
            18,
            "the pot",
            2,
            1,
            "(잔을 밀며) 두 잔.",
        ),
    )
    assert type(book["Transfers"][3][3]) is int
    assert "♠9 ♥K" in str(book["Hands"][0])
    assert not any(sign in str(book["Hands"][-1]) for sign in "♠♥♦♣")
    assert store.hands.get(LIVE).secret.hex() not in str(book)


def test_the_filters_are_the_exports(store, path):
    export_xlsx(store, path, SEOUL, character=DOYUN, since=SECOND_DAY)
    book = read(path)
    assert [row[1] for row in book["Settlement"]] == ["도윤", "First day"]
    assert [row[3] for row in book["Transfers"]] == [10, 2, 2]
    assert [row[0] for row in book["Hands"]] == [3, 4]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", "#N/A", "007", "가\0\x1b\r\n\uffff나", "_x0041_"]
)
def test_users_text_stays_text(store, path, text):
    Cashier(store).grant([store.roster.add(text)], 1, text, text, 0)
    export_xlsx(store, path, SEOUL)
    book = load_workbook(path)
    last = book["Transfers"][book["Transfers"].max_row]
    for cell in (book["Settlement"]["B5"], last[6], last[10], last[11]):
        assert (cell.data_type, unescape(cell.value)) == ("s", text)


@pytest.mark.parametrize(("limit", "lengths"), [(10, [10, 10, 5]), (25, [25])])
def test_rows_past_the_limit_go_on_further_sheets(store, path, monkeypatch, limit, lengths):
    monkeypatch.setattr(sheets, "ROWS_PER_SHEET", limit)
    export_xlsx(store, path, SEOUL)
    parts = [rows for title, rows in read(path).items() if title.startswith("Transfers")]
    assert list(map(len, parts)) == lengths
    assert [row[0] for rows in parts for row in rows] == list(range(1, 26))


def test_the_settlement_alone_in_either_form(store, path):
    export_settlement_xlsx(store, path, SEOUL, since=SECOND_DAY)
    (rows,) = read(path).values()
    assert (None, "Total", None, 52, 8, 15, 6, 0, 61, 8) in rows
    export_settlement_yaml(store, path, SEOUL, since=SECOND_DAY)
    report = yaml.safe_load(path.read_bytes())
    assert list(report["total"].values()) == [52, 8, 15, 6, 0, 61, 8]
    assert (report["since"], report["characters"][0]["name"], report["reconciles"]) == (
        "2027-01-02",
        "아린",
        True,
    )
