"""Tokens and keys on disk: owner-only, and never half written."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from rpbot.i18n import _
from rpbot.model.errors import UserError


def read_secret(path: Path) -> dict[str, Any] | None:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        # Not chained: the parser's error holds the file's contents.
        raise UserError(
            _("{path} is damaged. Delete it and run `rpbot login` again.").format(path=path)
        ) from None


def write_secret(path: Path, data: dict[str, Any]) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)  # Readable by its owner alone.
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            json.dump(data, file)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
