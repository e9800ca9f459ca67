"""Saving a community's overrides: checked first, written whole, and only what differs from the defaults."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from rpbot.config.documents import decode, parse_yaml
from rpbot.config.home import Home
from rpbot.config.schema import unknown_key
from rpbot.config.settings import home_layers, load_settings, packaged_texts

_KEY = re.compile(r"( *)(\w+):")


@dataclass(frozen=True, slots=True)
class Setting:
    key: str  # Nested keys are joined by dots.
    default: Any  # As YAML gives it here: text, a list of texts, or `None`.
    value: Any


def settings_of(home: Home, name: str) -> list[Setting]:
    """Each value of one file, such as `table`, in the packaged order."""
    own = overrides_of(home, name)
    return [Setting(key, default, own.get(key, default)) for key, default in _defaults(name).items()]


def overrides_of(home: Home, name: str) -> dict[str, Any]:
    layers = [layer for layer in home_layers(home) if layer.name == name and layer.document]
    return {key.lower(): value for layer in layers for key, value in _leaves(layer.document)}


def comments_of(name: str) -> dict[str, list[str]]:
    """The comment lines just above each key of a packaged file."""
    comments: dict[str, list[str]] = {}
    above: list[str] = []
    path: list[str] = []
    for line in packaged_texts()[name].splitlines():
        if line.lstrip().startswith("#"):
            above.append(line.lstrip("# "))
            continue
        if found := _KEY.match(line):
            path[len(found[1]) // 2 :] = [found[2]]
            comments[".".join(path)] = above
        above = []
    return comments


def save(home: Home, name: str, changes: Mapping[str, Any]) -> None:
    """Set some keys of one file. On a `UserError`, nothing has changed."""
    defaults = _defaults(name)
    if unknown := changes.keys() - defaults.keys():
        raise unknown_key(name, min(unknown), defaults)
    with FileLock(home.folder / "rules.lock", mode=0o600):
        # Words are added to the packaged ones, so theirs is the empty list.
        same: dict[str, Any] = {key: [] if name.startswith("words/") else defaults[key] for key in changes}
        values = {**overrides_of(home, name), **changes}
        document = _nested({key: value for key, value in values.items() if value != same.get(key, ...)})
        text = yaml.safe_dump(document, allow_unicode=True, sort_keys=False, width=1000) if document else ""
        load_settings(overrides={name: parse_yaml(text, name)})
        paths = (Path(layer.source) for layer in home_layers(home) if layer.name == name)
        path = next(paths, home.rules / f"{name}.yaml")
        _write(path, _comments_in(path) + text)


def _defaults(name: str) -> dict[str, Any]:
    if name not in packaged_texts():
        raise unknown_key("rules", name, packaged_texts())
    return dict(_leaves(parse_yaml(packaged_texts()[name], name)))


def _leaves(document: Any, path: Sequence[str] = ()) -> Iterator[tuple[str, Any]]:
    if isinstance(document, Mapping):
        for key, value in document.items():
            yield from _leaves(value, [*path, key.strip()])
    else:
        yield ".".join(path), document


def _nested(values: Mapping[str, Any]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in values.items():
        *parents, leaf = key.split(".")
        branch = document
        for parent in parents:
            branch = branch.setdefault(parent, {})
        branch[leaf] = value
    return document


def _comments_in(path: Path) -> str:
    lines = decode(path.read_bytes(), str(path)).splitlines() if path.exists() else []
    kept = "\n".join(line for line in lines if line.lstrip()[:1] in ("", "#")).strip()
    return f"{kept}\n\n" if kept else ""


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(prefix=".", dir=path.parent)  # Settings never start with a dot.
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
