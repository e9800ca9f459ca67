"""The settings files as forms, explained by their own comments."""

from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rpbot.config import editing
from rpbot.desk.context import desk, settings
from rpbot.desk.display import game_title
from rpbot.desk.forms import go, typed
from rpbot.desk.setting_titles import CHOICES, FILES, TITLES
from rpbot.games import GAMES
from rpbot.i18n import _, language
from rpbot.model.errors import UserError

pages = Blueprint("rules", __name__, url_prefix="/setup/rules")


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    title: str
    help: str
    value: str
    default: str
    hint: str
    choices: dict[str, str]  # Labels by value; empty for a field that is typed in.


def _files() -> dict[str, str]:
    return {name: _(title) for name, title in FILES.items()} | {game: game_title(game) for game in GAMES}


def _settings(name: str) -> list[editing.Setting]:
    if name not in _files():
        abort(404)
    # Assumed rate limits are corrected by the platform itself, and are no organiser's concern.
    return [each for each in editing.settings_of(desk().home, name) if not each.key.startswith("limits.")]


def _title(key: str) -> str:
    return _(TITLES[key]) if key in TITLES else key


def _help(lines: list[str]) -> str:
    """A setting's comment is its English lines, then as many in Korean."""
    half = len(lines) // 2
    return " ".join(lines[half:] if language.get() == "ko" else lines[:half])


def _text(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else value or ""


def _field(name: str, setting: editing.Setting, comments: dict[str, list[str]]) -> Field:
    in_force = settings().games.get(name) or getattr(settings(), name)
    declared = type(in_force).model_fields.get(setting.key)
    kind = declared.annotation if declared else None
    value, allowed = _text(setting.value), get_args(kind) if get_origin(kind) is Literal else ()
    if kind is bool:  # A file may spell it `yes` or `on`.
        value, allowed = str(getattr(in_force, setting.key)).lower(), ("true", "false")
    choices = {each: f"{_(CHOICES[each])} ({each})" if each in CHOICES else each for each in allowed}
    explanation = _help(comments.get(setting.key, []))
    hint = _("with commas between") if isinstance(setting.default, list) else _("empty (null)")
    return Field(setting.key, _title(setting.key), explanation, value, _text(setting.default), hint, choices)


@pages.get("/<name>")
def form(name: str) -> ResponseReturnValue:
    found, comments = _settings(name), editing.comments_of(name)
    groups: dict[str, list[Field]] = {}
    for setting in found:
        groups.setdefault(setting.key.rpartition(".")[0], []).append(_field(name, setting, comments))
    headed = [(key and _title(key), _help(comments.get(key, [])), fields) for key, fields in groups.items()]
    return render_template("rules.html", name=name, files=_files(), groups=headed)


@pages.post("/<name>")
def save(name: str) -> ResponseReturnValue:
    changes = {each.key: _entered(each) for each in _settings(name) if each.key in request.form}
    try:
        editing.save(desk().home, name, changes)
    except UserError as error:
        problem = str(error).removeprefix(f"rules: {name}: ")
        key, _colon, cause = problem.partition(": ")
        field = next((each for each in changes if f"{key}.".startswith(f"{each}.")), None)
        raise UserError(f"{_title(field)}: {cause}" if field else problem) from error
    return go(url_for(".form", name=name), _("Saved. A hand in progress keeps the rules that it began with."))


def _entered(setting: editing.Setting) -> str | list[str] | None:
    text = typed(setting.key)
    if isinstance(setting.default, list):
        return [item.strip() for item in text.split(",") if item.strip()]
    return None if text.lower() in ("", "null") else text
