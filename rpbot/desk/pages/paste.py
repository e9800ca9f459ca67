"""Dealing by hand. The only page that shows a live hand's private cards, and only of a paste-in table."""

from itertools import combinations

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rpbot.audit.history import conversation
from rpbot.desk.context import now, settings, store
from rpbot.desk.felt import felts
from rpbot.desk.forms import go, number, once, typed
from rpbot.desk.pages.roster import list_text, suggestions
from rpbot.games import GAMES
from rpbot.i18n import _
from rpbot.roster.cells import parse_chips
from rpbot.roster.finding import listed_characters
from rpbot.runtime.paste import Opening, Paste

_LATEST_REMARKS = 30

pages = Blueprint("paste", __name__, url_prefix="/paste")


def _paste() -> Paste:
    return Paste(store(), settings())


def variants() -> dict[str, tuple[str, frozenset[str]]]:
    """Every game with every set of its options, by the value that a form sends for it."""
    return {
        " ".join([key, *options]): (key, frozenset(options))
        for key, game in GAMES.items()
        for count in range(len(game.options) + 1)
        for options in combinations(sorted(game.options), count)
    }


@pages.get("")
def start() -> ResponseReturnValue:
    views = felts(store())
    again = _paste().players(number("like")) if typed("like") else []
    return render_template(
        "paste_start.html",
        tables={table: views.get(table) for table in _paste().tables()},
        variants=variants(),
        minimums=sorted({minimum for rules in settings().games.values() for minimum in rules.minimums}),
        picker=suggestions(),
        players=list_text(again),
    )


@pages.post("")
def open_table() -> ResponseReturnValue:
    game, options = variants().get(typed("game"), ("", frozenset[str]()))
    players = listed_characters(store().roster.everyone(), typed("names"))
    opened = _paste().open(Opening(game, parse_chips(typed("minimum")), players, options), once(), now())
    return go(url_for(".table", table=opened))


@pages.get("/<int:table>")
def table(table: int) -> ResponseReturnValue:
    paste = _paste()
    with store().snapshot():
        row = paste.row(table)
        if row.id != table:
            return redirect(url_for(".table", table=row.id))
        return render_template(
            "paste_table.html",
            row=row,
            table=felts(store()).get(table),
            replies=paste.replies(table),
            players=paste.players(table),
            talk=conversation(store(), table, private=True, size=_LATEST_REMARKS),
            names=store().history.names(),
        )


@pages.post("/<int:table>/say")
def say(table: int) -> ResponseReturnValue:
    private = typed("where") == "private"
    verdict = _paste().say(table, number("speaker"), typed("text"), once(), now(), private=private)
    told = (
        _("Entered: {reading}.").format(reading=verdict.label) if verdict else _("Entered. Nothing changed.")
    )
    return go(url_for(".table", table=table), told)


@pages.post("/<int:table>/sent")
def sent(table: int) -> ResponseReturnValue:
    _paste().mark_sent(table, request.form.getlist("line", type=int), now())
    return go(url_for(".table", table=table))


@pages.post("/<int:table>/read")
def read(table: int) -> ResponseReturnValue:
    _paste().read_up_to(table, now())
    return go(url_for(".table", table=table))
