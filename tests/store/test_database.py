import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rpbot.model.errors import UserError
from rpbot.store import Store, database
from tests.store.helpers import chips_in, damage, digest, grant, make_database

FORMAT = len(database.migrations())


@pytest.fixture
def path(tmp_path):
    return make_database(tmp_path / "rpbot.db")


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def add_formats(monkeypatch, *scripts):
    known = database.migrations()
    monkeypatch.setattr(database, "migrations", lambda: (*known, *scripts))


def assert_refused_untouched(path, cause):
    before = digest(path)
    with pytest.raises(UserError, match=cause):
        Store.open(path)
    assert digest(path) == before


def test_a_migration_runs_once_after_a_backup(path, monkeypatch):
    add_formats(monkeypatch, "ALTER TABLE character ADD COLUMN motto TEXT DEFAULT '건배'; -- Made up.")
    assert (chips_in(path), chips_in(path)) == (20, 20)
    assert run_sql(path, "SELECT motto FROM character") == [("건배",)]
    assert run_sql(path, "PRAGMA user_version") == [(FORMAT + 1,)]
    (backup,) = (path.parent / "backups").iterdir()
    monkeypatch.undo()
    assert chips_in(backup) == 20


def test_a_failed_migration_leaves_the_old_format(path, monkeypatch):
    add_formats(monkeypatch, "CREATE TABLE motto (text TEXT)", "DROP TABLE no_such_table")
    with pytest.raises(sqlite3.OperationalError):
        Store.open(path)
    monkeypatch.undo()
    assert chips_in(path) == 20
    assert not run_sql(path, "SELECT 1 FROM sqlite_schema WHERE name = 'motto'")


def test_there_is_no_migration_without_its_backup(path, monkeypatch):
    add_formats(monkeypatch, "CREATE TABLE motto (text TEXT)")
    (path.parent / "backups").touch()
    assert_refused_untouched(path, "backups")


def test_a_newer_database_is_refused(path):
    run_sql(path, f"PRAGMA user_version = {FORMAT + 1}")
    assert_refused_untouched(path, "newer rpbot")


@pytest.mark.parametrize("version", [0, FORMAT, FORMAT + 1])
def test_another_programs_database_is_refused(tmp_path, version):
    run_sql(tmp_path / "rpbot.db", "CREATE TABLE recipe (name)")
    run_sql(tmp_path / "rpbot.db", f"PRAGMA user_version = {version}")
    assert_refused_untouched(tmp_path / "rpbot.db", "not an rpbot database")


@pytest.mark.parametrize("text", ["hello", "이름,아이디\n" * 100])
def test_a_file_that_is_no_database_is_refused(tmp_path, text):
    (tmp_path / "rpbot.db").write_text(text, encoding="utf-8")
    assert_refused_untouched(tmp_path / "rpbot.db", "not an rpbot database")


def test_a_database_cut_short_is_refused(path):
    os.truncate(path, 8192)
    assert_refused_untouched(path, "damaged.*rpbot restore")


def test_an_emptied_database_is_not_taken_for_a_new_one(path):
    (path.parent / "backups").mkdir()
    make_database(path.parent / "backups" / "daily-2027-01-01.db")
    os.truncate(path, 0)
    assert_refused_untouched(path, "damaged")


def test_damage_met_later_is_explained(path):
    damage(path, "purse")
    with pytest.raises(UserError, match=r"rpbot\.db is damaged"):
        chips_in(path)


def test_a_full_disk_is_explained_and_loses_nothing(path):
    with pytest.raises(UserError, match="disk is full"), Store.open(path) as store:
        store.db.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size.
        with store.transaction():
            grant(store, 1, 5)
            grant(store, 1, 5, note="가" * 100_000)
    assert chips_in(path) == 20


def test_a_folder_in_the_databases_place_is_explained(tmp_path):
    with pytest.raises(UserError, match="Cannot use"):
        Store.open(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_only_the_owner_can_read_the_database_and_its_log(path):
    with Store.open(path) as store:
        grant(store, 1, 1)
        assert {file.stat().st_mode & 0o077 for file in path.parent.glob("rpbot.db*")} == {0}


OPENER = """
import pathlib, sys
from rpbot.store import Store
print(flush=True)
for line in sys.stdin:
    with Store.open(pathlib.Path(line.strip())) as store, store.transaction():
        store.roster.add("아린")
    print(flush=True)
"""


def test_processes_that_open_a_new_home_at_once_all_succeed(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    openers = [subprocess.Popen([sys.executable, "-c", OPENER], **pipes) for _ in range(3)]
    paths = [tmp_path / f"{number}.db" for number in range(8)]
    for path in paths:
        for opener in openers:
            opener.stdout.readline()
        for opener in openers:
            print(path, file=opener.stdin, flush=True)
    for opener in openers:
        opener.communicate()
    assert [opener.returncode for opener in openers] == [0, 0, 0]
    assert {run_sql(path, "SELECT count(*) FROM character")[0] for path in paths} == {(3,)}
