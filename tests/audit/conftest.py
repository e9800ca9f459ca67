import pytest

from tests.audit.evening import play_evening


@pytest.fixture
def evening():
    with play_evening() as table:
        yield table


@pytest.fixture
def store(evening):
    return evening.store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "기록.yaml"
