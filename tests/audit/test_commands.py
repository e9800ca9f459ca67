import pytest
import yaml
from openpyxl import load_workbook

from rpbot.cli import main
from rpbot.store import Store


@pytest.fixture
def rpbot(store, tmp_path, monkeypatch, capsys):
    with Store.open(tmp_path / "rpbot.db") as home:
        store.db.backup(home.db)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RPBOT_HOME", str(tmp_path))
    monkeypatch.setenv("RPBOT_LANG", "en")

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_export_then_verify_with_no_database(rpbot, tmp_path):
    code, said = rpbot("export", "기록.YML", "--character", "도윤", "--since", "2027년 1월 2일")
    assert (code, said) == (0, "Wrote 기록.YML. Characters: 1. Hands: 2. Transfers: 3.\n")
    (tmp_path / "rpbot.db").unlink()
    code, said = rpbot("verify", "기록.YML")
    assert (code, said.splitlines()[0]) == (0, "Verified. Characters: 1. Hands: 2. Transfers: 3.")

    export = yaml.safe_load((tmp_path / "기록.YML").read_bytes())
    export["characters"][0]["closing"] = 99
    (tmp_path / "기록.YML").write_text(yaml.safe_dump(export), encoding="utf-8")
    code, said = rpbot("verify", "기록.YML")
    assert code == 1
    assert "character 2: `closing`: expected 23, found 99." in said


def test_a_korean_operator_gets_a_korean_workbook(rpbot, tmp_path, monkeypatch):
    monkeypatch.setenv("RPBOT_LANG", "ko")
    assert rpbot("export", "기록.xlsx")[0] == 0
    assert load_workbook(tmp_path / "기록.xlsx").sheetnames[0] == "정산"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("export", "rpbot.db"), "must end in .yaml or .xlsx"),
        (("export", "a.yaml", "--until", "1/2/27"), "`1/2/27`"),
        (("export", "a.yaml", "--character", "아무개"), "아무개"),
        (("export", "nowhere/a.yaml"), "Cannot write"),
        (("verify", "a.xlsx"), "Only a YAML export"),
        (("verify", "rpbot.db"), "not YAML text"),
    ],
)
def test_a_mistake_is_named(rpbot, arguments, cause):
    code, said = rpbot(*arguments)
    assert code == 1
    assert cause in said
