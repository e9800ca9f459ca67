"""Set-up's first page: the account, the doctor's checks and backups; and the players' rule sheet."""

from flask import Blueprint, render_template, session, url_for
from flask.typing import ResponseReturnValue

from rpbot.desk.context import desk, now, settings, store
from rpbot.desk.display import voice
from rpbot.desk.forms import go
from rpbot.desk.rule_sheet import rule_sheet
from rpbot.i18n import _
from rpbot.runtime.doctor import examine
from rpbot.runtime.networks import logins
from rpbot.runtime.service import is_running
from rpbot.store.backups import back_up

_BACKUPS_SHOWN = 5

pages = Blueprint("setup", __name__, url_prefix="/setup")


@pages.get("")
def overview() -> ResponseReturnValue:
    home = desk().home
    backups = sorted(((path.stat().st_mtime, path.name) for path in home.backups.glob("*.db")), reverse=True)
    checked_at, checks = desk().examinations.get(session.get("examination")) or (None, [])
    return render_template(
        "setup.html",
        home=home,
        networks=logins(home),
        dealing=is_running(home),
        checked_at=checked_at,
        checks=checks,
        backups=backups[:_BACKUPS_SHOWN],
    )


@pages.post("/check")
def check() -> ResponseReturnValue:
    """A POST, because its calls to the network are billed."""
    session["examination"] = desk().examinations.put((now(), examine(desk().home)))
    return go(url_for(".overview"))


@pages.post("/backup")
def backup() -> ResponseReturnValue:
    folder = desk().home.backups
    folder.mkdir(mode=0o700, exist_ok=True)
    return go(
        url_for(".overview"), _("Backed up as {name}.").format(name=back_up(store(), folder, now()).name)
    )


@pages.get("/sheet")
def sheet() -> ResponseReturnValue:
    return render_template("sheet.html", sheet=rule_sheet(settings(), voice()))
