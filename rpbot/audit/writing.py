"""Plain values as YAML text, and files that appear whole or not at all.

PyYAML's dumper builds a node and an event for every value, which is most of an export's time.
"""

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar

from yaml.representer import SafeRepresenter

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.store import Store

Progress: TypeAlias = Callable[[int, int], object]  # Done so far, and the total.
T = TypeVar("T")

_REPORT_EVERY = 256
_WORD = re.compile(r"[A-Za-z가-힣][A-Za-z가-힣_]*")
_NOT_TEXT = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
# What YAML forbids or would fold, and what would let a message reorder the line around it on screen.
_UNSAFE = re.compile(r'["\\\x00-\x1f\x7f-\xa0\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]')
_ESCAPES = {'"': r"\"", "\\": r"\\", "\n": r"\n", "\t": r"\t"}


@lru_cache(maxsize=512)
def _text(text: str) -> str:
    if _WORD.fullmatch(text) and text.lower() not in _NOT_TEXT:
        return text
    return f'"{_UNSAFE.sub(lambda found: _ESCAPES.get(found[0]) or _code(found[0]), text)}"'


def _code(character: str) -> str:
    return f"\\u{ord(character):04x}"


def _inline(value: Any) -> str:
    return _INLINE[type(value)](value)


def _inline_mapping(mapping: Mapping[str, Any]) -> str:
    pairs = [f"{_text(key)}: {_INLINE[type(value)](value)}" for key, value in mapping.items()]
    return f"{{{', '.join(pairs)}}}"


_INLINE: dict[type, Callable[[Any], str]] = {
    str: _text,
    int: str,
    float: lambda value: SafeRepresenter().represent_float(value).value,  # A game's rules may hold one.
    bool: lambda value: "true" if value else "false",
    type(None): lambda value: "null",
    list: lambda values: f"[{', '.join(map(_inline, values))}]",
    dict: _inline_mapping,
}


def _holds_mappings(value: Any) -> bool:
    if type(value) is list:
        return dict in map(type, value)
    return type(value) is dict and any(
        type(inner) is dict or (type(inner) is list and _holds_mappings(inner)) for inner in value.values()
    )


def block(mapping: Mapping[str, Any], indent: str = "") -> str:
    """A key a line, with no indent on the first. A value with no mapping in it stays on one line."""
    lines = []
    for key, value in mapping.items():
        if type(value) not in (dict, list) or not _holds_mappings(value):
            lines.append(f"{_text(key)}: {_INLINE[type(value)](value)}")
        elif type(value) is dict:
            lines.append(f"{_text(key)}:\n{indent}  {block(value, indent + '  ')}")
        else:
            lines.append(f"{_text(key)}:")
            lines += [item(inner, indent) for inner in value]
    return f"\n{indent}".join(lines)


def item(value: Any, indent: str = "") -> str:
    spread = type(value) is dict and _holds_mappings(value)
    return f"- {block(value, indent + '  ') if spread else _inline(value)}"


class Tally:
    def __init__(self, progress: Progress | None, total: int) -> None:
        self._progress, self._done, self._total = progress, 0, total

    def counting(self, records: Iterable[T]) -> Iterator[T]:
        for record in records:
            yield record
            self._done += 1
            if self._progress and (self._done % _REPORT_EVERY == 0 or self._done == self._total):
                self._progress(self._done, self._total)


@contextmanager
def replacing(path: Path, store: Store) -> Iterator[IO[bytes]]:
    """Write under a temporary name, and give it `path`'s only once all is on disk."""
    database = store.history.file()
    if database and path.exists() and path.samefile(database):
        raise UserError(_("{path} is the database itself. Choose another name.").format(path=path))
    try:
        handle, name = tempfile.mkstemp(".part", ".rpbot-", path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(_("Cannot write {path}: {cause}").format(path=path, cause=error.strerror)) from error
