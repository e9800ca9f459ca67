import pytest

from tests.runtime.bench import Bench


@pytest.fixture
def bench():
    """A link that has made its first read."""
    started = Bench()
    started.run(1)
    yield started
    started.store.close()
