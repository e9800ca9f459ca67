"""Run rpbot from this folder with nothing but Python, setting up `.venv` when it is needed.

python start.py demo            any rpbot command
python start.py test [ARGS]     the tests; ARGS go to pytest
"""

# No newer syntax here, so that an old Python gets as far as the sentence that says so.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "rpbot needs Python 3.11 or newer, and this is Python "
        + sys.version.split()[0]
        + ". Install it from https://www.python.org/downloads/ and try again."
    )

import hashlib
import os
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def mark(*parts):
    """A file whose presence says that a step was completed with just these inputs."""
    return VENV / ("rpbot-" + hashlib.sha256(repr(parts).encode()).hexdigest()[:16])


def step(command, failure):
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(failure)


def set_up(target):
    made = mark(str(ROOT), sys.version_info[:2])  # An environment survives neither a move nor a new Python.
    if not (made.exists() and PYTHON.exists()):
        step(
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Could not make the folder .venv. On Debian or Ubuntu, run: sudo apt install python3-venv",
        )
        made.touch()
    project = (ROOT / "pyproject.toml").read_bytes()
    record = VENV / "rpbot-installed"
    installed = record.read_text(encoding="ascii").split() if record.exists() else []
    if mark(project, target).name in installed:
        return
    sys.stderr.write("Setting up rpbot in .venv. This needs the internet and takes a minute or two.\n")
    sys.stderr.write("필요한 것을 내려받는 중입니다. 1~2분 걸리니 창을 닫지 마세요.\n")
    sys.stderr.flush()
    record.unlink(missing_ok=True)
    # A newer release with no wheel for this computer would need a compiler.
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    step(
        [PYTHON, "-m", "pip", "install", *options, "--editable", target],
        "Could not install what rpbot needs; the cause is above. Check the connection and try again.\n"
        "설치하지 못했습니다. 인터넷 연결과 Python 버전(3.11~3.14)을 확인하고 다시 켜 보세요.",
    )
    record.write_text(" ".join(mark(project, covered).name for covered in (".", target)), encoding="ascii")


def run(command):
    os.environ["PATH"] = str(PROGRAMS) + os.pathsep + os.environ.get("PATH", "")
    if os.name != "nt":
        os.execv(command[0], command)  # So that signals reach rpbot itself.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too; let it stop cleanly.
    sys.exit(child.wait())


def main(arguments):
    if arguments[:1] == ["test"]:
        set_up(".[test]")
        os.chdir(ROOT)
        run([PYTHON, "-m", "pytest"] + arguments[1:])  # noqa: RUF005
    else:
        set_up(".")
        run([PROGRAMS / "rpbot"] + arguments)  # noqa: RUF005


if __name__ == "__main__":
    main(sys.argv[1:])
