"""What can go wrong with a database file, in words that the operator can act on."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeGuard

from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

StorageError = sqlite3.Error

DAMAGED = N_(
    "{path} is damaged, and was left as it is. Bring back a sound backup with `rpbot restore FILE`; "
    "they are in the home's `backups` folder."
)
NOT_OURS = N_("{path} is not an rpbot database, or is damaged beyond recognition. It was left as it is.")
NEWER = N_("{path} was written by a newer rpbot. Update rpbot; nothing was changed.")
_FULL = N_(
    "The disk is full, so {path} could not be written. Nothing is lost. Free some space and try again."
)
BUSY = N_("Another program is holding {path}. Close it and try again.")
_UNUSABLE = N_(
    "Cannot use {path}: {cause}. Check that its folder exists and is yours, and that the disk has room."
)
_BY_CODE = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: NOT_OURS,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: _UNUSABLE,
    sqlite3.SQLITE_IOERR: _UNUSABLE,
    sqlite3.SQLITE_PERM: _UNUSABLE,
    sqlite3.SQLITE_READONLY: _UNUSABLE,
}


def fault(problem: str, path: Path, cause: object = "") -> UserError:
    return UserError(_(problem).format(path=path, cause=cause))


def path_of(db: sqlite3.Connection) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchall()[0][2])


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> TypeGuard[StorageError]:
    return isinstance(error, StorageError) and _BY_CODE.get(primary_code(error)) in (DAMAGED, NOT_OURS)


def explain(error: sqlite3.Error, path: Path) -> None:
    """Raise a `UserError` if the file or its disk is to blame. Any other error is a bug."""
    if problem := _BY_CODE.get(primary_code(error)):
        # SQLite calls a full disk an I/O error when it is the log's index that cannot grow.
        raise fault(_FULL if problem is _UNUSABLE and _no_room(path) else problem, path, error) from error


def _no_room(path: Path) -> bool:
    return path.parent.is_dir() and shutil.disk_usage(path.parent).free < 2**20


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        explain(error, path)
        raise
    except OSError as error:
        raise fault(_FULL if error.errno == errno.ENOSPC else _UNUSABLE, path, error.strerror) from error
