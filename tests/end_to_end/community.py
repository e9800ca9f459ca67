"""A home folder, made and looked into by rpbot's own commands."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from threading import Timer

import pytest
import yaml

from rpbot.cli import main
from rpbot.config.home import Home
from rpbot.store import Store

NAMES = {"arin": "아린", "doyun": "도윤", "sol": "이솔", "mikhail": "미하일"}
NAMES |= {"haneul": "하늘", "serin": "세린", "minjun": "민준"}
MPC, STRANGER = "lucian", "stranger"
HANDLES = [*NAMES, MPC, STRANGER]
PATIENCE_SECONDS = 120  # Real ones. Only a failing test waits this long.


class Community:
    def __init__(self, folder, scene, *, chips=100, names=NAMES, logged_in=True):
        self.home, self.scene, self.chips, self.names = Home(folder / "home"), scene, chips, names
        self.folder = folder
        rows = [f"{name},{handle},{chips}," for handle, name in names.items()]
        roster = folder / "roster.csv"
        roster.write_text("\n".join(["이름,아이디,칩,역할", *rows, f"루시안,{MPC},,MPC"]), encoding="utf-8")
        self.rpbot("init")
        self.rpbot("roster", "import", roster)
        if logged_in:
            scene.log_in(self.home.secrets)

    def rpbot(self, *arguments):
        """A command that needs no network, in this process. It must succeed."""
        output = io.StringIO()
        with redirect_stdout(output), redirect_stderr(output), pytest.raises(SystemExit) as ending:
            main(["--home", str(self.home.folder), *map(str, arguments)])
        assert ending.value.code == 0, output.getvalue()
        return output.getvalue()

    def spawn(self, *arguments, **streams):
        """A command as a process of its own, which can reach only the scene and has no browser."""
        unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
        environment = {name: value for name, value in os.environ.items() if name.upper() not in unwanted}
        return subprocess.Popen(
            [sys.executable, "-m", "rpbot", "--home", self.home.folder, *arguments],
            env=environment | self.scene.environment | {"BROWSER": "", "PYTHONUNBUFFERED": "1"},
            encoding="utf-8",
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | streams,
        )

    def converse(self, *arguments, operator=None):
        """Run a command to its end, and give its exit code and output. `operator` answers its questions."""
        output, answered = "", 0
        with self.spawn(*arguments) as process:
            watchdog = Timer(PATIENCE_SECONDS, process.kill)
            watchdog.start()
            try:
                while character := process.stdout.read(1):
                    output += character
                    if operator and output.endswith(": "):
                        *told, question = output[answered:].splitlines()
                        if operator.knows(question):
                            operator.tell("\n".join(told))
                            print(operator.ask(question), file=process.stdin, flush=True)
                            answered = len(output)
                return process.wait(), output
            finally:
                watchdog.cancel()
                process.kill()

    def set(self, file, **settings):
        path = self.home.rules / f"{file}.yaml"
        earlier = yaml.safe_load(path.read_bytes()) or {}
        draft = self.folder / "draft.yaml"  # A running bot must not see half a file.
        draft.write_text(yaml.safe_dump(earlier | settings), encoding="utf-8")
        draft.replace(path)

    def export_text(self):
        """The export, once it has been verified."""
        path = self.folder / "export.yaml"
        path.unlink(missing_ok=True)
        self.rpbot("export", path)
        self.rpbot("verify", path)
        return path.read_text(encoding="utf-8")

    def export(self):
        return yaml.load(self.export_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))

    def query(self, sql):
        with Store.open(self.home.database) as store:
            return store.db.execute(sql).fetchall()

    def alerts(self):
        with Store.open(self.home.database) as store:
            return [alert.kind for alert in store.alerts.standing()]

    def log(self):
        return "".join(path.read_text(encoding="utf-8") for path in sorted(self.home.logs.glob("*")))
