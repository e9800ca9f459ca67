"""The log and the console."""

import logging
from threading import Event

from rpbot.runtime.logs import logging_to


def test_a_blocked_console_holds_nothing_up_and_loses_no_line(tmp_path):
    released, shown = Event(), []

    def show(line):
        released.wait(5)
        shown.append(line.split()[-1])

    with logging_to(tmp_path, show):
        for word in ("first", "second"):
            logging.getLogger("rpbot.runtime").info(word)
        assert shown == []
        assert "second" in (tmp_path / "rpbot.log").read_text(encoding="utf-8")
        released.set()
    assert shown == ["first", "second"]
