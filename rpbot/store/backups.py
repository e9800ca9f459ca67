"""Daily and manual backups, and bringing one back."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.units import DAY_SECONDS
from rpbot.store import Store
from rpbot.store.copies import DRAFTS, backups_beside, copy_pages, drafted, fresh_name, save_copy
from rpbot.store.database import empty_log, format_of, opening_lock
from rpbot.store.faults import BUSY, NOT_OURS, explained, fault, primary_code

DAILY_KEPT = 14


def daily_backup(store: Store, folder: Path, now: float) -> Path | None:
    """Make this UTC day's backup unless it is there; cheap to call often. Failure is a `UserError`."""
    target = folder / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    with explained(target):
        if target.exists():
            return None
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for leftover in folder.glob(f"{DRAFTS}*"):  # Of a copy that was killed.
            if leftover.stat().st_mtime < now - DAY_SECONDS:
                shutil.rmtree(leftover, ignore_errors=True)
        save_copy(store.db, target)
        # Only once the new one has passed its check. Later dates come of a wrong clock, and push none out.
        earlier = sorted(path for path in folder.glob("daily-????-??-??.db") if path <= target)
        for old in earlier[:-DAILY_KEPT]:
            old.unlink()
    return target


def back_up(store: Store, target: Path, now: float) -> Path:
    """Copy to a new file, or under a dated name if `target` is a folder."""
    if target.is_dir():
        target = fresh_name(target, "manual", now)
    elif target.exists():
        raise UserError(_("{path} already exists. Choose another name.").format(path=target))
    save_copy(store.db, target)
    return target


def restore(backup: Path, database: Path, now: float, end_play: Callable[[Store], None]) -> Path | None:
    """Put a checked copy of `backup` in the database's place; return where the old database is kept.

    `end_play` closes the copy's tables, which have played on since. The database is untouched until the
    copy is ready.
    """
    if not backup.is_file():
        raise UserError(_("There is no file {path}.").format(path=backup))
    if database.exists() and backup.samefile(database):
        raise UserError(_("{path} is the database itself, not a backup.").format(path=backup))
    with explained(database):
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with opening_lock(database), drafted(database) as draft:
            _refuse_if_open(database)
            _copy_backup(backup, draft)
            with closing(Store.open(draft)) as copy:
                end_play(copy)
                _start_from_now(copy)
                _keep_wishes(copy, database)
                _fold_log(copy, draft)
            return _set_aside(database, now)


def _refuse_if_open(database: Path) -> None:
    """Every open connection holds a shared lock, whichever program it belongs to."""
    if not database.exists():
        return
    with closing(sqlite3.connect(database, timeout=1, isolation_level=None)) as db:
        try:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # Any other is damage, which is what a restore is for.
            if primary_code(error) == sqlite3.SQLITE_BUSY:
                problem = _("The database is in use. Stop the bot and the desk, then restore again.")
                raise UserError(problem) from error


def _copy_backup(backup: Path, draft: Path) -> None:
    with explained(backup):
        source = sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)
    with closing(source):
        with explained(backup):
            if not format_of(source, backup):
                raise fault(NOT_OURS, backup)
        copy_pages(source, draft, backup)


def _start_from_now(copy: Store) -> None:
    """Whatever was waiting has since been played or sent. With no cursors, history is not read again."""
    with copy.transaction():
        copy.db.execute("UPDATE inbox SET state = 'handled', text = NULL WHERE state = 'waiting'")
        copy.db.execute("UPDATE outbox SET state = 'failed' WHERE state IN ('queued', 'packed')")
        copy.db.execute("DELETE FROM note WHERE scope GLOB 'platform:*'")
        copy.db.execute("DELETE FROM group_member")
        copy.db.execute("DELETE FROM recruitment")


def _keep_wishes(copy: Store, database: Path) -> None:
    """Players' opt-outs and erasures outlive a restore, as far as the old database can still be read."""
    if not database.exists():
        return
    with suppress(sqlite3.DatabaseError):
        copy.db.execute("ATTACH ? AS later", (str(database),))
        try:
            copy.db.execute(
                "UPDATE main.character SET opted_out = 1 WHERE handle IN"
                " (SELECT handle FROM later.character WHERE opted_out)"
            )
            copy.db.execute(
                "UPDATE main.inbox SET text = NULL WHERE text IS NOT NULL AND (platform, message_id) IN"
                " (SELECT platform, message_id FROM later.inbox WHERE text IS NULL)"
            )
        finally:
            copy.db.execute("DETACH later")


def _fold_log(copy: Store, draft: Path) -> None:
    """Closing would do it too, but says nothing if the disk is full, and only the main file is moved."""
    if not empty_log(copy.db):
        raise fault(BUSY, draft)


def _set_aside(database: Path, now: float) -> Path | None:
    """Byte for byte and with its log, since it may be too damaged to read."""
    kept = fresh_name(backups_beside(database), "replaced", now) if database.exists() else None
    log = Path(f"{database}-wal")
    if kept:
        for source, target in ((database, kept), (log, Path(f"{kept}-wal"))):
            if source.exists():
                with drafted(target) as draft:
                    shutil.copyfile(source, draft)
    for companion in ("-wal", "-shm", "-journal"):  # SQLite would apply these to the restored file.
        Path(f"{database}{companion}").unlink(missing_ok=True)
    return kept
