"""Open the database and bring its format up to date.

Format N is the `.sql` files in `migrations/N`. A released format's files never change.
"""

import sqlite3
from importlib.resources import files
from pathlib import Path

from rpbot.i18n import _
from rpbot.model.errors import UserError

_BUSY_SECONDS = 60


def migrations() -> list[str]:
    folders = sorted((files("rpbot.store") / "migrations").iterdir(), key=lambda folder: folder.name)
    return [
        "\n".join(file.read_text(encoding="utf-8") for file in sorted(folder.iterdir(), key=lambda f: f.name))
        for folder in folders
    ]


def connect(path: Path | None) -> sqlite3.Connection:
    if path:
        path.touch(mode=0o600)  # It holds live hands' secrets.
    db = sqlite3.connect(path or ":memory:", _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        _migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def _migrate(db: sqlite3.Connection) -> None:
    scripts = migrations()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        raise UserError(_("This database was written by a newer rpbot. Update rpbot; nothing was changed."))
    for number, script in enumerate(scripts[version:], start=version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
