"""Read the files that people type: settings and scripts."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from charset_normalizer import from_bytes

from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError

_NULLS = {"", "~", "null", "Null", "NULL"}


def decode(data: bytes, source: str) -> str:
    best = from_bytes(data, cp_isolation=["utf_8", "cp949", "utf_16"], threshold=1).best()
    if best is None:
        raise UserError(_("{source} is not text in UTF-8, CP949 or UTF-16.").format(source=source))
    return unicodedata.normalize("NFC", str(best))


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(limits.YAML_BYTES + 1)
    except OSError as error:
        raise UserError(_("Cannot read {path}: {cause}").format(path=path, cause=error.strerror)) from error
    if len(data) > limits.YAML_BYTES:
        raise UserError(
            _("{path} is larger than {limit:,} bytes.").format(path=path, limit=limits.YAML_BYTES)
        )
    # Lines copied from a web page have no-break spaces, which look like any other but are not YAML's.
    return parse_yaml(decode(data, str(path)).replace("\xa0", " "), str(path))


def parse_yaml(text: str, source: str) -> Any:
    """Every scalar but null stays a string, for a schema to type.

    YAML's own guesses would make the word `no` false, `010` eight and `20:00` 1,200.
    """
    try:
        return _Builder(yaml.parse(text, yaml.CBaseLoader)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        where = _("{source}, line {line}").format(source=source, line=line)
        problem = error.problem
        if type(error) is not yaml.MarkedYAMLError:  # The parser's own words, which mean little to most.
            advice = _(
                "this is not YAML ({problem}). Indent with spaces, put a space after each colon, "
                "and put text that holds punctuation in quotation marks"
            )
            problem = advice.format(problem=problem)
        raise UserError(f"{where}: {problem}") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise UserError(_("{source} holds a character that YAML forbids.").format(source=source)) from error


def _refuse(problem: str, event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


class _Builder:
    """Builds values from parser events, so that a limit stops the work as soon as it is passed."""

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # Each value, its size and its height.
        self._deepest = 0
        self._values = 0

    def document(self) -> Any:
        value, documents = None, 0
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                found = self._value(event, depth=0)
                if found is not None:
                    value, documents = found, documents + 1
                if documents > 1:
                    raise _refuse(_("a second document starts here; remove the `---` above"), event)
        return value

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _refuse(_("text that starts with * needs quotation marks"), event)
            value, size, height = self._anchors[event.anchor]
            self._count(size, depth + height, event)
            return value
        before, deepest_before = self._values, self._deepest
        self._deepest = 0
        self._count(1, depth, event)
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _count(self, values: int, depth: int, event: Any) -> None:
        if depth > limits.YAML_DEPTH:
            raise _refuse(_("nested more than {limit} deep").format(limit=limits.YAML_DEPTH), event)
        self._deepest = max(self._deepest, depth)
        self._values += values
        if self._values > limits.YAML_VALUES:
            problem = _("more than {limit:,} values, counting each alias in full")
            raise _refuse(problem.format(limit=limits.YAML_VALUES), event)

    def _children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._children():
            key = self._value(event, depth)
            if not isinstance(key, str):
                raise _refuse(
                    _("a key must be plain text; text that starts with { needs quotation marks"), event
                )
            if key in mapping:
                raise _refuse(_("`{key}` is given twice").format(key=key), event)
            mapping[key] = self._value(next(self._events), depth)
        return mapping
