import pytest

from tests.x.rig import Rig


@pytest.fixture(autouse=True)
def no_origin_override(monkeypatch):
    monkeypatch.delenv("RPBOT_X_API", raising=False)


@pytest.fixture
def cold(tmp_path):
    """Logged in, and never polled."""
    return Rig(tmp_path / "secrets")


@pytest.fixture
def rig(cold):
    cold.start()
    return cold


@pytest.fixture
def x(cold):
    return cold.x
