"""English source strings in the operator's language.

Wrap a literal in `_()` and fill its named slots with `.format()`. `N_()` marks a string that is
translated later. The Korean catalogue is every `.po` file in `locale/ko`.
"""

from contextvars import ContextVar
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "ko")

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def korean_catalogue() -> dict[str, str]:
    from babel.messages.pofile import read_po  # Slow to import, and English needs none of it.

    catalogue: dict[str, str] = {}
    for path in (files("rpbot") / "locale" / "ko").iterdir():
        with path.open("rb") as source:
            catalogue |= {str(entry.id): str(entry.string) for entry in read_po(source) if entry.string}
    return catalogue


def _(english: str) -> str:
    return korean_catalogue().get(english, english) if language.get() == "ko" else english


def N_(english: str) -> str:
    return english
