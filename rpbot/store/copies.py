"""Copy a database that may be in use: consistent, checked, owner-only, and whole or absent."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from rpbot.store.faults import DAMAGED, explained, fault, path_of

DRAFTS = ".draft-"


def backups_beside(database: Path) -> Path:
    return database.parent / "backups"


def fresh_name(folder: Path, label: str, now: float) -> Path:
    """A name that no file in `folder` has. The folder is made if need be."""
    with explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = f"{label}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}"
    names = (folder / (f"{stem}-{number}.db" if number > 1 else f"{stem}.db") for number in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """An empty owner-only file that becomes `target`, in one step, if the block succeeds."""
    with explained(target), TemporaryDirectory(prefix=DRAFTS, dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def copy_pages(source: sqlite3.Connection, draft: Path, origin: Path) -> None:
    """Page for page, so that checking the copy checks `origin` too. No writer is held up."""
    if source.in_transaction:
        raise RuntimeError("a copy taken inside a transaction would wait for it for ever")
    with closing(sqlite3.connect(draft)) as copy:
        try:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
            sound = copy.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        except sqlite3.OperationalError:
            raise  # The disk's fault, not the source's.
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            sound = False
    if not sound:
        raise fault(DAMAGED, origin)


def save_copy(source: sqlite3.Connection, target: Path) -> None:
    with drafted(target) as draft:
        copy_pages(source, draft, path_of(source))
