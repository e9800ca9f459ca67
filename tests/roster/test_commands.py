import pytest

LONG_NAME = "가" * 60


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "명단.csv"
    path.write_text(f'이름,아이디,칩\n아린,@arin,"1,200"\n{LONG_NAME},,3\n', encoding="cp949")
    return path


def listed(rpbot):
    return [line.split() for line in rpbot("roster", "list").splitlines()[1:]]


def test_import_makes_the_home_and_can_be_repeated(rpbot, sheet):
    assert "아린 (@arin): new, with 1,200 chips" in rpbot("roster", "import", sheet)
    assert rpbot("roster", "import", sheet) == "0 new, 0 changed, 2 unchanged.\n"
    assert listed(rpbot) == [["아린", "@arin", "1200"], [LONG_NAME, "-", "3"]]


def test_neither_a_preview_nor_a_bad_file_makes_a_home(rpbot, sheet, tmp_path):
    assert "2 new" in rpbot("roster", "import", sheet, "--dry-run")
    assert "없는.csv" in rpbot("roster", "import", tmp_path / "없는.csv", status=1)
    sheet.write_text("이름,칩\n아린,-3", encoding="utf-8")
    assert "Row 2" in rpbot("roster", "import", sheet, status=1)
    assert not (tmp_path / "home").exists()


def test_editing(rpbot, sheet):
    rpbot("roster", "import", sheet)
    rpbot("roster", "alias", "@arin", "린", "아리")
    rpbot("roster", "alias", "린", "--remove", "아리")
    rpbot("roster", "move", "린", "x.com/arin2")
    rpbot("roster", "edit", "린", "--name", "서아린", "--role", "스태프")
    rpbot("roster", "opt-out", "린")
    assert listed(rpbot)[0] == ["서아린", "@arin2", "1200", "린", "staff", "opted", "out"]
    assert "opted in" in rpbot("roster", "opt-out", "린", "--undo")
    assert "backups" in rpbot("roster", "erase", "린")
    assert "“도윤”" in rpbot("roster", "erase", "도윤", status=1)


def test_the_preview_in_korean(rpbot, sheet, monkeypatch):
    monkeypatch.setenv("RPBOT_LANG", "ko")
    assert "추가 2명" in rpbot("roster", "import", sheet)


def test_removing_is_all_or_none_and_the_export_still_verifies(rpbot, sheet, tmp_path):
    rpbot("roster", "import", sheet)
    assert "“도윤”" in rpbot("roster", "remove", "아린", "도윤", "--reason", "실수", status=1)
    assert "removed: 1. Chips taken back: 1,200." in rpbot("roster", "remove", "@arin", "--reason", "실수")
    assert listed(rpbot) == [[LONG_NAME, "-", "3"]]
    assert "Nobody on the roster" in rpbot("chips", "grant", "아린", "5", "--reason", "선물", status=1)
    assert "Messages of 아린" in rpbot("roster", "erase", "아린", "--removed")
    assert "was removed earlier" in rpbot("roster", "import", sheet)
    rpbot("export", tmp_path / "all.yaml")
    assert "Characters: 3. Hands: 0. Transfers: 4." in rpbot("verify", tmp_path / "all.yaml")
