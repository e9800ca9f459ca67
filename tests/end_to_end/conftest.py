import time

import pytest

from tests.contract.scenes import XScene
from tests.end_to_end.community import HANDLES, Community

pytest.register_assert_rewrite("tests.end_to_end.audit")


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    monkeypatch.setenv("RPBOT_LANG", "en")
    monkeypatch.delenv("RPBOT_X_API", raising=False)


@pytest.fixture
def on_x(tmp_path):
    """A community for a real process. The fake's clock runs, and can also jump."""
    with XScene(HANDLES, time.time) as scene:
        yield Community(tmp_path, scene)


@pytest.fixture
def on_virtual_x(tmp_path):
    with XScene(HANDLES) as scene:
        yield Community(tmp_path, scene)
