"""When `start.py` sets things up. Installing itself is left to CI, which runs through it."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

START = Path(__file__).parents[1] / "start.py"


@pytest.fixture
def start(tmp_path):
    """A copy in its own project, whose `steps` are recorded in place of being run."""
    copy = tmp_path / "start.py"
    copy.write_bytes(START.read_bytes())
    (tmp_path / "pyproject.toml").write_text("one", encoding="utf-8")
    spec = importlib.util.spec_from_file_location("start", copy)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.steps, module.online = [], True

    def step(command, failure):
        if "venv" in command:
            module.PROGRAMS.mkdir(parents=True)
            module.PYTHON.touch()
        elif not module.online:
            sys.exit(failure)
        else:
            assert "--prefer-binary" in command
        module.steps.append("venv" if "venv" in command else command[-1])

    module.step = step
    return module


def test_each_step_is_taken_once_until_the_project_changes(start):
    for target in (".", ".", ".[test]", ".", ".[test]"):
        start.set_up(target)
    assert start.steps == ["venv", ".", ".[test]"]
    (start.ROOT / "pyproject.toml").write_text("two", encoding="utf-8")
    start.set_up(".")
    start.set_up(".[test]")
    assert start.steps[3:] == [".", ".[test]"]


def test_a_failed_install_is_tried_again(start):
    start.online = False
    with pytest.raises(SystemExit, match="Check the connection"):
        start.set_up(".")
    start.online = True
    start.set_up(".")
    assert start.steps == ["venv", "."]


def test_an_older_python_gets_a_sentence():
    pretend = "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path(sys.argv[1])"
    ended = subprocess.run([sys.executable, "-c", pretend, START], capture_output=True, text=True)
    assert ended.returncode == 1
    assert ended.stderr.startswith("rpbot needs Python 3.11 or newer")


@pytest.mark.skipif(os.name == "nt", reason="A shell script.")
def test_the_double_click_script_prefers_a_known_python_and_keeps_inits_steps_to_itself(tmp_path):
    for name in ("python3", "python3.12"):
        (tmp_path / name).write_text(f'#!/bin/sh\n[ "$1" = -c ] || echo {name} "$2"\n', encoding="ascii")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    script = START.parent / "deploy" / "start-macos.command"
    ended = subprocess.run(["/bin/sh", script], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert ended.stdout == "python3.12 run\n"
