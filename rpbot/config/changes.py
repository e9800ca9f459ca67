"""Telling whether a home's files have changed, without reading them."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path

from rpbot.config.home import Home


def rules_stamp(home: Home) -> Hashable:
    return _stamp(home.rules.rglob("[!.]*"))


def login_stamp(home: Home) -> Hashable:
    return _stamp(home.secrets.glob("*.json"))


def _stamp(paths: Iterable[Path]) -> Hashable:
    """Saving replaces a file, so its inode changes even when its size and time do not."""
    stamps = set()
    for path in paths:
        with suppress(OSError):  # It may be in the middle of being replaced.
            if path.is_file():
                status = path.stat()
                stamps.add((path, status.st_mtime_ns, status.st_size, status.st_ino))
    return frozenset(stamps)
