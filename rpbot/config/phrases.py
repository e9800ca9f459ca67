"""A community's own words and dealer lines, laid over the packaged ones."""

import re
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

from rpbot.config.schema import unknown_key
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError

Phrases = dict[str, tuple[str, ...]]

_PARTICLES = re.compile(r"[가-힣]+/[가-힣]+")


def flatten(prefix: str, document: Any, source: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    if isinstance(document, Mapping):
        for key, value in document.items():
            yield from flatten(f"{prefix}.{key}", value, source)
        return
    texts = document if isinstance(document, list | tuple) else [] if document is None else [document]
    if not all(isinstance(text, str) and len(text) <= limits.MESSAGE_CHARACTERS for text in texts):
        problem = _("{source}: {key}: must be a list of texts, each in quotation marks.")
        raise UserError(problem.format(source=source, key=prefix))
    yield prefix, tuple(texts)


def add_words(words: Phrases, key: str, added: tuple[str, ...], source: str) -> None:
    if key not in words:
        raise unknown_key(source, key, words)
    new = (word.strip() for word in added if word not in words[key])
    words[key] += tuple(dict.fromkeys(filter(None, new)))


def replace_line(lines: Phrases, key: str, variants: tuple[str, ...], source: str) -> None:
    """A line must keep its slots: without them, an echo would lose its amount or a deal its cards."""
    if key not in lines:
        raise unknown_key(source, key, lines)
    slots = slots_of(lines[key][0])
    for variant in variants or ("",):
        try:
            fits = slots_of(variant) == slots and bool(variant.strip() or not lines[key][0].strip())
        except ValueError:
            fits = False
        if not fits:
            problem = _(
                "{source}: {key}: each variant must be text with exactly these slots: {slots}. "
                "A slot can take a pair of particles, as in {{player:이/가}}."
            )
            allowed = ", ".join(f"{{{slot}}}" for slot in sorted(slots)) or _("none")
            raise UserError(problem.format(source=source, key=key, slots=allowed))
    lines[key] = variants or ("",)


def slots_of(template: str) -> set[str]:
    fields = [field for field in Formatter().parse(template) if field[1] is not None]
    if any(conversion or (spec and not _PARTICLES.fullmatch(spec)) for *_text, spec, conversion in fields):
        raise ValueError(template)
    return {str(field[1]) for field in fields}
