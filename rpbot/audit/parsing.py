"""Read an export one record at a time, however its YAML is spelled, within fixed limits."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, Any

import yaml

from rpbot.audit.faults import Fault, shown
from rpbot.audit.writing import Progress
from rpbot.i18n import _
from rpbot.model import limits

_ALIASED_PER_BYTE = 10
_LONGEST_NUMBER = 24
_TEXT_TAGS = (None, "tag:yaml.org,2002:str")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_FRACTION = re.compile(r"-?[0-9]+\.[0-9]+(e[-+][0-9]+)?")
_WORDS = {
    spelling: value
    for word, value in {"true": True, "false": False, "null": None, "~": None, "": None}.items()
    for spelling in (word, word.title(), word.upper())
}


@lru_cache(maxsize=4096)
def _unquoted(text: str) -> Any:
    """Only the spellings that dumpers write. Any other stays text, and so fails where a number belongs."""
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FRACTION.fullmatch(text) else _WORDS.get(text, text)


def _measure(value: Any) -> tuple[int, int]:
    """How large and how deep a value is with its aliases written out."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if not isinstance(value, list):
        return 1 + len(str(value)), 0
    inner = [_measure(part) for part in value]
    return 1 + sum(size for size, depth in inner), 1 + max((depth for size, depth in inner), default=0)


class Document:
    """The top-level sections in any order. Asking for one that was passed over reads the file again."""

    def __init__(self, file: IO[bytes], size: int, progress: Progress | None) -> None:
        self._file, self._size, self._progress = file, size, progress
        self._passed: set[str] = set()
        self.line = 1  # Where the latest record, or a fault in the YAML, begins.

    def value(self, section: str) -> Any:
        self._find(section)
        return self._record(self._next())

    def items(self, section: str) -> Iterator[Any]:
        self._find(section)
        if not isinstance(self._next(), yaml.SequenceStartEvent):
            raise Fault(_("`{section}` should be a list.").format(section=section))
        return self._items()

    def finish(self) -> set[str]:
        """Read to the end, and return the name of every section."""
        while self._next_section() is not None:
            self._skip()
        self._next()
        if not isinstance(event := self._next(), yaml.StreamEndEvent):
            raise self._refusal(_("A second document starts here."), event)
        return self._passed

    def read(self, size: int = -1, /) -> bytes:
        """For the parser."""
        data = self._file.read(size)
        self._bytes += len(data)
        if self._bytes - self._record_began > limits.EXPORT_RECORD_BYTES:
            problem = _("One record is larger than {limit:,} bytes.")
            raise Fault(problem.format(limit=limits.EXPORT_RECORD_BYTES))
        if self._progress:
            self._progress(self._bytes, self._size)
        return data

    def _rewind(self) -> None:
        self._file.seek(0)
        self._bytes = self._record_began = self._values = self._aliased = 0
        self._passed.clear()
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._next: Any = yaml.CBaseLoader(self).get_event
        *_starts, top = (self._next() for _event in range(3))
        if not isinstance(top, yaml.MappingStartEvent):
            raise Fault(_("This is not an rpbot export."))

    def _find(self, section: str) -> None:
        if section in self._passed or not self._passed:
            self._rewind()
        while (name := self._next_section()) != section:
            if name is None:
                problem = _(
                    "There is no `{section}` section: this is not an rpbot export, or it is cut short."
                )
                raise Fault(problem.format(section=section))
            self._skip()

    def _next_section(self) -> str | None:
        event = self._next()
        if isinstance(event, yaml.MappingEndEvent):
            return None
        name = self._record(event)
        if not isinstance(name, str) or name in self._passed:
            raise self._bad_key(name, event)
        self._passed.add(name)
        return name

    def _skip(self) -> None:
        event = self._next()
        if isinstance(event, yaml.SequenceStartEvent) and not event.anchor:
            for _record in self._items():
                pass
        else:
            self._record(event)

    def _items(self) -> Iterator[Any]:
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            yield self._record(event)

    def _record(self, event: Any) -> Any:
        self.line, self._record_began, self._values = event.start_mark.line + 1, self._bytes, 0
        return self._node(event, 0)

    def _node(self, event: Any, depth: int) -> Any:
        kind = type(event)
        self._values += 1
        if depth > limits.YAML_DEPTH or self._values > limits.YAML_VALUES:
            raise self._too_much(event)
        if kind is yaml.ScalarEvent:
            value = event.value
            if len(value) <= _LONGEST_NUMBER and (event.implicit[0] or event.tag not in _TEXT_TAGS):
                value = _unquoted(value)
        elif kind is yaml.MappingStartEvent:
            value = {}
            while type(inner := self._next()) is not yaml.MappingEndEvent:
                key = self._node(inner, depth + 1)
                if type(key) is not str or key in value:
                    raise self._bad_key(key, inner)
                value[key] = self._node(self._next(), depth + 1)
        elif kind is yaml.SequenceStartEvent:
            value = []
            while type(inner := self._next()) is not yaml.SequenceEndEvent:
                value.append(self._node(inner, depth + 1))
        else:
            return self._alias(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = (value, *_measure(value))
        return value

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._refusal(_("This alias refers to nothing above it."), event)
        value, size, height = self._anchors[event.anchor]
        self._values += size
        self._aliased += size
        if (
            depth + height > limits.YAML_DEPTH
            or self._values > limits.YAML_VALUES
            or self._aliased > limits.YAML_VALUES + _ALIASED_PER_BYTE * self._bytes
        ):
            raise self._too_much(event)
        return value

    def _too_much(self, event: Any) -> Fault:
        problem = _(
            "This is nested more than {depth} deep or holds more than {values:,} values, "
            "counting each alias in full. No export does."
        )
        return self._refusal(problem.format(depth=limits.YAML_DEPTH, values=limits.YAML_VALUES), event)

    def _bad_key(self, key: Any, event: Any) -> Fault:
        return self._refusal(_("The key {key} is given twice, or is not text.").format(key=shown(key)), event)

    def _refusal(self, problem: str, event: Any) -> Fault:
        self.line = event.start_mark.line + 1
        return Fault(problem)
