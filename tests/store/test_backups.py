import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rpbot.model.errors import UserError
from rpbot.model.messages import Channel, Message, Place
from rpbot.roster import erase, set_opted_out
from rpbot.runtime.notebook import StoredNotebook
from rpbot.store import Store
from rpbot.store.backups import DAILY_KEPT, back_up, daily_backup, restore
from rpbot.store.inbox import Handling
from rpbot.store.outbox import Delivery, Kind
from tests.store.helpers import DAY, NOON, chips_in, damage, digest, grant, make_database

GROUP = Place(Channel.GROUP, "g1")


@pytest.fixture
def path(tmp_path):
    return make_database(tmp_path / "rpbot.db")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def backup(path, folder):
    """Of 20 chips, while the database has gone on to 25."""
    with Store.open(path) as store:
        made = daily_backup(store, folder, NOON)
        grant(store, 1, 5)
    return made


def bring_back(backup, path):
    return restore(backup, path, NOON, end_play=lambda copy: None)


def test_a_backup_holds_what_is_committed_and_waits_for_no_writer(path, folder):
    with Store.open(path) as store, Store.open(path) as writer:
        grant(writer, 1, 1)  # Still only in the log.
        with writer.transaction():
            grant(writer, 1, 100)
            made = daily_backup(store, folder, NOON)
    assert list(folder.iterdir()) == [folder / "daily-2027-01-15.db"]
    if os.name != "nt":
        assert (made.stat().st_mode & 0o777, folder.stat().st_mode & 0o777) == (0o600, 0o700)
    assert chips_in(made) == 21


def test_there_is_one_a_day_and_only_daily_ones_rotate(path, folder):
    with Store.open(path) as store:
        daily_backup(store, folder, NOON + 1000 * DAY)  # The clock was wrong once.
        manual = back_up(store, folder, NOON)
        for day in range(DAILY_KEPT + 2):
            assert daily_backup(store, folder, NOON + day * DAY)
            assert daily_backup(store, folder, NOON + day * DAY + 60) is None
    dailies = sorted(file.name for file in folder.glob("daily-*"))
    assert dailies[:-1] == [f"daily-2027-01-{day}.db" for day in range(17, 31)]
    assert manual.exists()


def test_a_damaged_database_pushes_no_sound_backup_out(path, folder):
    with Store.open(path) as store:
        sound = {daily_backup(store, folder, NOON + day * DAY) for day in range(DAILY_KEPT)}
    damage(path)
    with Store.open(path) as store, pytest.raises(UserError, match=r"rpbot\.db is damaged"):
        daily_backup(store, folder, NOON + DAILY_KEPT * DAY)
    assert set(folder.iterdir()) == sound


def test_a_backup_overwrites_nothing(path, folder):
    folder.mkdir()
    with Store.open(path) as store:
        assert back_up(store, folder, NOON) != back_up(store, folder, NOON)
        with pytest.raises(UserError, match="already exists"):
            back_up(store, path, NOON)


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(path, backup):
    untouched = digest(backup)
    kept = bring_back(backup, path)
    assert (chips_in(path), digest(backup)) == (20, untouched)
    bring_back(kept, path)
    assert chips_in(path) == 25


def test_a_restore_can_start_a_new_home(tmp_path, backup):
    assert bring_back(backup, tmp_path / "새 집 #1" / "rpbot.db") is None
    assert chips_in(tmp_path / "새 집 #1" / "rpbot.db") == 20


@pytest.mark.parametrize(
    "ruin", [damage, lambda path: path.write_bytes(b"\xff" * 5000), lambda path: os.truncate(path, 8192)]
)
def test_a_damaged_database_is_kept_byte_for_byte(path, backup, ruin):
    ruin(path)
    ruined = digest(path)
    assert digest(bring_back(backup, path)) == ruined
    assert chips_in(path) == 20


def test_a_crashed_bots_log_goes_with_the_old_database(path, backup):
    crash = (
        "import os, sys, pathlib; from tests.store.helpers import *; "
        "store = Store.open(pathlib.Path(sys.argv[1])); grant(store, 1, 7); os._exit(0)"
    )
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", crash, path], check=True, cwd=root)
    assert path.with_name("rpbot.db-wal").stat().st_size
    kept = bring_back(backup, path)
    assert (chips_in(path), chips_in(kept)) == (20, 32)


def _newer(backup):
    with Store.open(backup) as store:
        store.db.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("ruin", "cause"),
    [
        (damage, "daily.* is damaged"),
        (_newer, "newer rpbot"),
        (lambda file: file.write_bytes(b""), "not an rpbot database"),
        (lambda file: file.write_bytes(b"hands: []\n" * 100), "not an rpbot database"),
        (lambda file: file.unlink(), "no file"),
    ],
)
def test_a_bad_backup_changes_nothing(path, backup, ruin, cause):
    ruin(backup)
    before = digest(path)
    with pytest.raises(UserError, match=cause):
        bring_back(backup, path)
    assert digest(path) == before


def test_a_restore_is_refused_while_the_database_is_open(path, backup):
    with Store.open(path) as running:
        with pytest.raises(UserError, match="Stop the bot"):
            bring_back(backup, path)
        grant(running, 1, 1)
    assert chips_in(path) == 26


def test_a_disk_that_fills_during_a_restore_loses_nothing(path, backup, monkeypatch):
    def no_room(*_paths):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", no_room)
    with pytest.raises(UserError, match="disk is full"):
        bring_back(backup, path)
    assert chips_in(path) == 25
    assert list(backup.parent.iterdir()) == [backup]


def test_a_restored_bot_has_nothing_old_to_read_play_or_send(path, folder):
    with Store.open(path) as store:
        notebook = StoredNotebook(store, "x")
        notebook.put("cursor", 41)
        with notebook.transaction():
            store.inbox.add("x", Message("m1", GROUP, "7", "[소지금 추가/10/아린]", NOON), 1)
            store.outbox.queue("x", GROUP, Kind.SAY, "아린, 차례입니다.", NOON)
            store.outbox.mark(store.outbox.queue("x", GROUP, Kind.SAY, "두 잔.", NOON), Delivery.PACKED)
        made = daily_backup(store, folder, NOON)
    made = made.rename(folder.parent / "moved.db")
    path.unlink()
    bring_back(made, path)
    with Store.open(path) as store:
        assert StoredNotebook(store, "x").get("cursor") is None
        assert (store.inbox.waiting("x"), store.outbox.unsent("x")) == ([], [])


def test_opt_outs_and_erasures_outlive_a_restore(path, folder):
    with Store.open(path) as store:
        store.roster.add("도윤", "doyun")
        for character, text in ((1, "지워 주세요"), (2, "네 잔")):
            store.inbox.add("x", Message(f"m{character}", GROUP, "7", text, NOON), character)
            store.inbox.finish(character, Handling.HANDLED, table=None, hand=None, reading="accepted")
        made = daily_backup(store, folder, NOON)
        erase(store, 1)
        set_opted_out(store, 1, True)
    bring_back(made, path)
    assert "지워 주세요".encode() not in path.read_bytes()
    with Store.open(path) as store:
        assert [who.opted_out for who in store.roster.everyone()] == [True, False]
        assert [store.inbox.get(number).text for number in (1, 2)] == [None, "네 잔"]
