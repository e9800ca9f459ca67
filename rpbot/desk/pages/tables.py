"""The open tables as they stand, the alerts, and stepping in."""

from contextlib import suppress

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from rpbot.audit.history import conversation
from rpbot.dealer.organiser import Organiser
from rpbot.desk.context import desk, now, organiser, settings, settings_or_defaults, store
from rpbot.desk.felt import felts
from rpbot.desk.forms import go, number, page_number, typed
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.runtime.networks import logins
from rpbot.runtime.paste import PASTE, Paste
from rpbot.runtime.service import is_running
from rpbot.runtime.spending import Spending

_LATEST_REMARKS = 4

pages = Blueprint("tables", __name__)


@pages.get("/")
def live() -> ResponseReturnValue:
    running, home = settings_or_defaults().running, desk().home
    with store().snapshot():
        tables = list(felts(store()).values())
        return render_template(
            "live.html",
            tables=tables,
            talk={table.id: conversation(store(), table.id, size=_LATEST_REMARKS).items for table in tables},
            names=store().history.names(),
            roster_is_empty=store().roster.is_empty(),
            to_pass_on={line.table for line in store().outbox.unsent(PASTE)},
            alerts=store().alerts.standing(),
            networks=logins(home),
            dealing=is_running(home),
            spent=Spending(store(), running, now).dollars(),
            budget=running.daily_budget,
        )


@pages.get("/tables/<int(max=9223372036854775807):table>")
def one(table: int) -> ResponseReturnValue:
    with store().snapshot():
        row = store().tables.get(table) or abort(404)
        return render_template(
            "table.html",
            row=row,
            table=felts(store()).get(table),
            talk=conversation(store(), table, page=page_number()),
            names=store().history.names(),
        )


@pages.post("/tables/<int:table>/<any(pause, hold, resume, void, close):action>")
def step_in(table: int, action: str) -> ResponseReturnValue:
    acting, reason = Organiser(store(), settings_or_defaults()), typed("reason")
    if action == "pause":
        acting.pause(table, organiser(), reason, now())
        done = _("Table {table} is paused, and will resume by itself.")
    elif action == "hold":
        acting.hold(table, organiser(), reason, now())
        done = _("Table {table} is held until you resume or void it.")
    elif action == "resume":
        acting.resume(table, now())
        done = _("Table {table} goes on.")
    elif action == "void":
        acting.void(table, organiser(), reason, now(), hand=number("hand"))
        done = _("The hand at table {table} is void, and every chip is back.")
    else:
        acting.close(table, now())
        done = _("Table {table} is closed.")
    row = store().tables.get(table)
    page = url_for(".one", table=table)
    if row and row.platform == PASTE:
        page = url_for("paste.table", table=table)
        with suppress(UserError):  # It is done; a mistake in the settings only puts off the next prompt.
            Paste(store(), settings()).tick(now())
    return go(url_for(".live") if typed("from") == "live" else page, done.format(table=table))


@pages.post("/alerts/clear")
def clear_alert() -> ResponseReturnValue:
    store().alerts.clear(number("alert"))
    return go(url_for(".live"))
