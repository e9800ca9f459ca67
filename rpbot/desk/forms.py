"""Reading what a form sent, and answering it."""

import unicodedata
from datetime import date
from hashlib import sha256
from typing import TypedDict

from flask import abort, flash, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from rpbot.audit.period import parse_date
from rpbot.desk import advice
from rpbot.desk.context import store
from rpbot.roster.finding import one_character
from rpbot.store.roster import Character


class Period(TypedDict):
    since: date | None
    until: date | None


def from_script() -> bool:
    """Whether desk.js sent this form. It shows the answer in place, and keeps what was typed."""
    return request.headers.get("X-Desk") == "form"


def typed(name: str) -> str:
    return tidy(request.values.get(name, ""))


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()


def number(name: str) -> int:
    """For a field that the page itself fills in."""
    value = request.values.get(name, type=int)
    if value is None or not 0 <= value < 2**63:
        abort(400)
    return value


def once() -> str:
    """The same for a form that is sent twice, and different once anything in it has been changed."""
    if not request.form.get("once"):
        abort(400)
    fields = sorted(field for field in request.form.items(multi=True) if field[0] != "csrf_token")
    return sha256(repr(fields).encode()).hexdigest()[:24]


def page_number() -> int:
    return request.args.get("page", 1, type=int)


def period() -> Period:
    since, until = (parse_date(typed(end)) if typed(end) else None for end in ("since", "until"))
    return Period(since=since, until=until)


def chosen_character() -> Character | None:
    """By number from a link, or by name from a search."""
    if typed("character"):
        return character_numbered(number("character"))
    return one_character(store().roster.everyone(), typed("who")) if typed("who") else None


def character_numbered(character: int) -> Character:
    try:
        return store().roster.get(character)
    except (IndexError, OverflowError):
        abort(404)


def go(location: str, notice: str = "") -> ResponseReturnValue:
    if notice:
        flash(notice)
    return jsonify(location=location) if from_script() else redirect(location, 303)


def answer(text: str, status: int = 200) -> ResponseReturnValue:
    """A preview or a refusal, shown beside the form."""
    if from_script():
        return jsonify(text=advice.plain(text)), status
    return render_template("answer.html", text=text, status=status), status
