import shutil

import pytest

from tests.desk.harness import Organiser


@pytest.fixture
def newcomer(tmp_path):
    """Signed in to an empty home."""
    return Organiser(tmp_path / "home").sign_in()


@pytest.fixture
def organiser(newcomer):
    newcomer.import_rows()
    return newcomer


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """The system's Chromium, or else the one from `playwright install chromium`."""
    return {**browser_type_launch_args, "executable_path": shutil.which("chromium")}
