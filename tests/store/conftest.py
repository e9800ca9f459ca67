import pytest

from rpbot.cli import main


@pytest.fixture
def rpbot(tmp_path, capsys, monkeypatch):
    """Runs a command in the home `tmp_path / "home"`, and returns all that it printed."""
    monkeypatch.setenv("RPBOT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("RPBOT_LANG", "en")

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = "".join(capsys.readouterr())
        assert ended.value.code == status, printed
        return printed

    return run
