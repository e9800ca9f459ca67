"""The games, the reader and the dealer work alike everywhere. import-linter guards their imports."""

import re
from pathlib import Path

import pytest

import rpbot

# A bare lower-case x is also a times sign and a variable, so only the quoted name counts.
PLATFORM = re.compile(
    r"""\bX\b|["'](?:x|local|paste)["']|(?i:mastodon|twitter|tweet|\btoots?\b|마스토돈|트위터)"""
)


@pytest.mark.parametrize("package", ["games", "reading", "dealer"])
def test_no_platform_is_named_in(package):
    assert not mentions_in(package)


def test_the_search_finds_the_platforms_where_they_are():
    assert {name for _file, name in mentions_in("platforms")} >= {"X", '"x"', "Mastodon"}


def mentions_in(package):
    files = list((Path(rpbot.__file__).parent / package).rglob("*.py"))
    assert files
    return [
        (file.name, name) for file in files for name in PLATFORM.findall(file.read_text(encoding="utf-8"))
    ]
