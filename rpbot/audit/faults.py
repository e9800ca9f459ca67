"""How a check says what is wrong."""

import json
from typing import Any

from rpbot.i18n import _

_LONGEST_SHOWN = 80


class Fault(Exception):
    """Something wrong in the record being read or, if given, at another line and place."""

    def __init__(self, problem: str, where: tuple[int, str] | None = None) -> None:
        super().__init__(problem)
        self.where = where


def shown(value: Any) -> str:
    if value is None:
        return _("(absent)")
    text = json.dumps(value, ensure_ascii=False, default=lambda part: part.model_dump(exclude_defaults=True))
    text = "".join(character if character.isprintable() else "?" for character in text[: _LONGEST_SHOWN + 1])
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def mismatch(field: str, expected: Any, found: Any) -> str:
    problem = _("`{field}`: expected {expected}, found {found}.")
    return problem.format(field=field, expected=shown(expected), found=shown(found))


def expect(field: str, expected: Any, found: Any) -> None:
    """Name the innermost value that differs. Items of a list are counted from 1."""
    if expected == found:
        return
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            expect(f"{field}.{key}", expected.get(key), found.get(key))
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for number, pair in enumerate(zip(expected, found, strict=True), 1):
            expect(f"{field}.{number}", *pair)
    raise Fault(mismatch(field, expected, found))


def require(field: str, value: Any, *, wanted: bool) -> None:
    if wanted and value is None:
        raise Fault(_("`{field}` is missing.").format(field=field))
    if not wanted:
        expect(field, None, value)
