"""Noticing edited settings."""

import os

from rpbot.config.changes import rules_stamp
from rpbot.config.home import Home


def test_a_file_replaced_by_one_of_the_same_size_and_time_has_changed(tmp_path):
    home = Home(tmp_path)
    home.rules.mkdir()
    saved, draft = home.rules / "running.yaml", home.rules / ".draft"
    saved.write_text("daily_budget: 10", encoding="utf-8")
    before = rules_stamp(home)
    draft.write_text("daily_budget: 20", encoding="utf-8")
    os.utime(draft, ns=(0, saved.stat().st_mtime_ns))
    assert rules_stamp(home) == before
    draft.replace(saved)
    assert rules_stamp(home) != before
