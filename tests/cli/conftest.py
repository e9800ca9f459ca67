import io
import sys
from typing import NamedTuple

import pytest

from rpbot.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RPBOT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("RPBOT_LANG", "en")
    return tmp_path / "home"


@pytest.fixture
def rpbot(home, capsys, monkeypatch):
    """Runs a command in this process."""

    def run(*arguments, stdin=b""):
        typed = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        return Outcome(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def community(rpbot, home):
    """A home with the sample roster."""
    assert rpbot("init").code == 0
    assert rpbot("roster", "import", home / "sample-roster.csv").code == 0
    return home
