"""Advice is worded once, for the terminal. The desk puts its own pages in place of the commands."""

import re
from typing import NamedTuple

from flask import url_for

from rpbot.i18n import _
from rpbot.speech.particles import particle

_QUOTED = re.compile(r"`([^`]+)`(을|를|으로|로)?")
_PAIRS = {"을": "을/를", "를": "을/를", "으로": "으로/로", "로": "으로/로"}


class Piece(NamedTuple):
    text: str
    is_code: bool = False
    address: str | None = None


def pieces(advice: str) -> list[Piece]:
    first, *rest = _QUOTED.split(advice)
    found = [Piece(first)]
    for quoted, ending, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        page = _page_for(quoted)
        if page and ending:
            ending = particle(page.text, _PAIRS[ending])
        found += [page or Piece(quoted, is_code=True), Piece((ending or "") + prose)]
    return found


def plain(advice: str) -> str:
    """For where there can be no link."""
    return "".join(
        f"“{text}”" if address else f"`{text}`" if is_code else text
        for text, is_code, address in pieces(advice)
    )


def _page_for(quoted: str) -> Piece | None:
    match quoted.split():
        case ["rpbot", "doctor"]:
            label, address = _("Check everything"), url_for("setup.overview", _anchor="checks")
        case ["rpbot", "login"]:
            label, address = _("Login"), url_for("setup.overview", _anchor="account")
        case ["rpbot", "login", "x"]:
            label, address = _("Connect X"), url_for("connect.steps", network="x")
        case ["rpbot", "login", "mastodon"]:
            label, address = _("Connect Mastodon"), url_for("connect.steps", network="mastodon")
        case ["rpbot", "roster", "import", *_file]:
            label, address = _("Import the roster"), url_for("roster.import_page")
        case ["rpbot", "roster", "move"]:
            label = " → ".join((_("Roster"), _("Edit"), _("Move to a new account")))
            address = url_for("roster.everyone")
        case ["daily_budget"]:
            label, address = _("Daily budget"), url_for("rules.form", name="running")
        case _:
            return None
    return Piece(label, address=address)
