"""Open the database and bring its format up to date.

Format N is the `.sql` files in `migrations/N`. A released format's files never change.
"""

import sqlite3
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock

from rpbot.store.copies import backups_beside, fresh_name, save_copy
from rpbot.store.faults import DAMAGED, NEWER, NOT_OURS, explained, fault

_APPLICATION_ID = int.from_bytes(b"rpbt")
_BUSY_SECONDS = 60
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "secure_delete = ON",  # Erased text is overwritten, not just unlinked.
    "recursive_triggers = ON",  # Else `INSERT OR REPLACE` would get past the ledger's delete trigger.
)


@cache
def migrations() -> tuple[str, ...]:
    folders = sorted(Path(__file__).with_name("migrations").glob("[0-9]*"))
    return tuple(
        "\n".join(file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.sql")))
        for folder in folders
    )


def opening_lock(path: Path) -> BaseFileLock:
    """Held while the file is opened, made, migrated or replaced, so that no two of these overlap."""
    return FileLock(f"{path}-opening", mode=0o600)


def connect(path: Path | None) -> sqlite3.Connection:
    if path is None:
        return _open(None)
    with explained(path), opening_lock(path):
        if path.exists() and not path.stat().st_size and any(backups_beside(path).glob("*.db")):
            raise fault(DAMAGED, path)  # SQLite would take an emptied file for a new one.
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)  # It holds live hands' secrets.
        return _open(path)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Refuses, without writing, a file that this version must not touch."""
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if owner == _APPLICATION_ID and version > len(migrations()):
        raise fault(NEWER, path)
    (objects,) = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()
    if (owner != _APPLICATION_ID or version < 1) and (owner or version or objects):
        raise fault(NOT_OURS, path)
    return version


def empty_log(db: sqlite3.Connection) -> bool:
    """Wipe the write-ahead log, which holds old versions of rows. False if a long reader kept it."""
    (busy, *_pages) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def _open(path: Path | None) -> sqlite3.Connection:
    db = sqlite3.connect(path or ":memory:", _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        version = format_of(db, path) if path else 0
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        if version < len(migrations()):
            if path and version:
                label = f"before-format-{len(migrations())}"
                save_copy(db, fresh_name(backups_beside(path), label, time.time()))
            _migrate(db, version)
        db.execute("PRAGMA foreign_keys = ON")  # Only now: a migration may have to rebuild a table.
    except BaseException:
        db.close()
        raise
    return db


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """One transaction, so a failure leaves a file that the previous rpbot still opens."""
    marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {len(migrations())}"
    db.executescript("\n;".join(["BEGIN IMMEDIATE", *migrations()[version:], marks, "COMMIT"]))
