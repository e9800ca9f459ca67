"""Check a document against its model, and say what is allowed where it does not fit."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

Model = TypeVar("Model", bound=BaseModel)

_WHOLE_NUMBER, _NUMBER, _SWITCH = (
    N_("must be a whole number"),
    N_("must be a number"),
    N_("must be true or false"),
)
_LIST, _KEYS = N_("must be a list, such as [a, b]"), N_("must be `key: value` lines")
_ALLOWED = {
    "int_parsing": _WHOLE_NUMBER,
    "int_parsing_size": _WHOLE_NUMBER,
    "int_type": _WHOLE_NUMBER,
    "float_parsing": _NUMBER,
    "float_type": _NUMBER,
    "finite_number": _NUMBER,
    "bool_parsing": _SWITCH,
    "bool_type": _SWITCH,
    "list_type": _LIST,
    "tuple_type": _LIST,
    "dict_type": _KEYS,
    "model_type": _KEYS,
    "string_type": N_("must be text"),
    "string_too_short": N_("must not be empty"),
    "string_too_long": N_("must be at most {max_length} characters"),
    "too_short": N_("must list at least {min_length}"),
    "greater_than": N_("must be more than {gt}"),
    "greater_than_equal": N_("must be at least {ge}"),
    "less_than_equal": N_("must be at most {le}"),
    "enum": N_("must be one of {expected}"),
    "literal_error": N_("must be one of {expected}"),
    "missing": N_("is missing"),
    "value_error": "{error}",
}


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def checked(model: type[Model], data: Any, source: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        # People count list items from one.
        key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        if first["type"] == "extra_forbidden":
            raise unknown_key(source, key, _keys_under(model, first["loc"][:-1])) from error
        template = _ALLOWED.get(first["type"])
        allowed = _(template).format(**first.get("ctx", {})) if template else first["msg"]
        found = f" ({first['input'][:60]!r})" if isinstance(first["input"], str) else ""
        raise UserError(": ".join(filter(None, [source, key, allowed + found]))) from error


def _keys_under(model: Any, path: Iterable[int | str]) -> Mapping[str, Any]:
    """None inside a list or a free mapping."""
    fields = model.model_fields
    for part in path:
        fields = getattr(fields[part].annotation, "model_fields", {}) if part in fields else {}
    return dict(fields)


def unknown_key(source: str, key: str, known: Mapping[str, Any]) -> UserError:
    problem = _("{source}: {key}: there is no such key.").format(source=source, key=key)
    choices = list(known) if len(known) <= 20 else get_close_matches(key, known, n=5, cutoff=0.3)
    return UserError(
        f"{problem} {_('Allowed: {keys}').format(keys=', '.join(choices))}" if choices else problem
    )
