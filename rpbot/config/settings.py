"""Every setting in force: the packaged files, then the home's, then a caller's."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from rpbot.config.documents import parse_yaml, read_yaml
from rpbot.config.home import Home
from rpbot.config.phrases import Phrases, add_words, flatten, replace_line
from rpbot.config.running import Running
from rpbot.config.schema import Model, checked, unknown_key
from rpbot.config.sections import Community, TableRules
from rpbot.games import GAMES
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.game import GameRules


@dataclass(frozen=True, slots=True)
class Settings:
    community: Community
    table: TableRules
    running: Running
    games: Mapping[str, GameRules]
    words: Mapping[str, tuple[str, ...]]
    lines: Mapping[str, tuple[str, ...]]


@cache
def packaged_texts() -> Mapping[str, str]:
    """Each packaged file's text by its name, such as `table` or `lines/badugi`."""
    root = files("rpbot_rules")
    return {
        prefix + file.name.removesuffix(".yaml"): file.read_text(encoding="utf-8")
        for prefix, folder in (("", root), ("words/", root / "words"), ("lines/", root / "lines"))
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".yaml")
    }


@cache
def _packaged(name: str) -> Any:
    return parse_yaml(packaged_texts()[name], f"{name}.yaml")


def load_settings(
    home: Path | None = None, overrides: Mapping[str, Any] | None = None, *, source: str = "rules"
) -> Settings:
    """`overrides` holds documents by file name; errors in them are blamed on `source`."""
    layers = [*(home_layers(Home(home)) if home else ())]
    for name, document in (overrides or {}).items():
        if name not in packaged_texts():
            raise unknown_key(source, name, packaged_texts())
        layers.append(_Layer(name, document, f"{source}: {name}"))
    layers = [layer for layer in layers if layer.document is not None]
    for layer in layers:
        if not isinstance(layer.document, Mapping):
            raise UserError(_("{source}: must be `key: value` lines.").format(source=layer.source))
    return Settings(
        community=_section(Community, "community", layers),
        table=_section(TableRules, "table", layers),
        running=_section(Running, "running", layers),
        games={key: _section(game.rules_type, key, layers) for key, game in GAMES.items()},
        words=_phrases("words/", layers, add_words),
        lines=_phrases("lines/", layers, replace_line),
    )


@dataclass(frozen=True, slots=True)
class _Layer:
    name: str
    document: Any
    source: str


def home_layers(home: Home) -> Iterator[_Layer]:
    paths: dict[str, Path] = {}
    for path in sorted(home.rules.rglob("[!.]*")):
        # A misnamed settings file must not be passed over as if it held nothing.
        stem, yaml_ending, _rest = path.relative_to(home.rules).as_posix().lower().partition(".y")
        if not yaml_ending or path.suffix.lower() not in (".yaml", ".yml", ".txt"):
            continue
        if stem not in packaged_texts():
            names = ", ".join(f"{name}.yaml" for name in packaged_texts())
            problem = _("{path} is not a settings file. Allowed: {names}")
            raise UserError(problem.format(path=path, names=names))
        if paths.setdefault(stem, path) != path:
            problem = _("{one} and {other} hold the same settings. Keep one of them.")
            raise UserError(problem.format(one=paths[stem], other=path))
        yield _Layer(stem, read_yaml(path), str(path))


def _section(model: type[Model], name: str, layers: list[_Layer]) -> Model:
    document = _packaged(name)
    section = checked(model, document, f"{name}.yaml")
    for layer in layers:
        if layer.name == name:
            document = _merged(document, layer.document, layer.source)
            section = checked(model, document, layer.source)
    return section


def _merged(base: Any, over: Any, source: str) -> Any:
    if not (isinstance(base, Mapping) and isinstance(over, Mapping)):
        return over
    changed: dict[str, Any] = {}
    for written, value in over.items():
        key = str(written).strip().lower()
        if key in changed:
            raise UserError(f"{source}: " + _("`{key}` is given twice").format(key=key))
        changed[key] = _merged(base.get(key), value, source)
    return {**base, **changed}


def _phrases(
    folder: str, layers: list[_Layer], apply: Callable[[Phrases, str, tuple[str, ...], str], None]
) -> Phrases:
    phrases: Phrases = {}
    for name in packaged_texts():
        if name.startswith(folder):
            phrases.update(flatten(name.removeprefix(folder), _packaged(name), name))
    for layer in layers:
        if layer.name.startswith(folder):
            for key, texts in flatten(layer.name.removeprefix(folder), layer.document, layer.source):
                apply(phrases, key, texts, layer.source)
    return phrases
