"""The Flask application: its pages, and what it says when something goes wrong."""

import logging
import mimetypes
import time
from collections.abc import Callable, Collection
from contextlib import nullcontext
from pathlib import Path

from flask import Flask, g
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from rpbot.config.home import Home
from rpbot.desk import access, display
from rpbot.desk.context import Desk
from rpbot.desk.forms import answer
from rpbot.desk.pages import audit, chips, connect, paste, phrases, practice, roster, rules, setup, tables
from rpbot.i18n import N_, _, language
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.runtime.logs import log_fault

log = logging.getLogger(__name__)

_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_REFUSALS = {
    401: N_(
        "The desk opens only with its own link. Use the link that rpbot showed when it started, "
        "or close rpbot's window and start it again. In a terminal, `rpbot desk --link` prints it."
    ),
    404: N_("There is no such page."),
    413: N_("That is larger than {megabytes} MB, so it was not read."),
    421: N_("The desk is not served under this address. Use the link that rpbot showed when it started."),
}
_STALE = N_("That request was incomplete or out of date, so nothing was done. Reload the page and try again.")


def create_app(home: Home, hosts: Collection[str] = (), clock: Callable[[], float] = time.time) -> Flask:
    for ending, kind in _STATIC_TYPES.items():  # Windows takes these from a registry that is often wrong.
        mimetypes.add_type(kind, ending)
    app = Flask(__name__)
    app.extensions["desk"] = Desk(home, clock)
    access.guard(app, home, hosts)
    display.equip(app)
    for part in (access, tables, paste, practice, roster, chips, audit, setup, connect, rules, phrases):
        app.register_blueprint(part.pages)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(Exception, lambda error: _failed(error, home.database))
    app.teardown_request(_tidy_up)
    return app


def _refused(error: HTTPException) -> ResponseReturnValue:
    status = 400 if isinstance(error, CSRFError) else error.code or 400
    return answer(_(_REFUSALS.get(status, _STALE)).format(megabytes=limits.UPLOAD_BYTES // 2**20), status)


def _failed(error: Exception, database: Path) -> ResponseReturnValue:
    """A bug's own text could quote a private card, so it reaches neither the page nor the log."""
    try:
        with g.pop("store", nullcontext()):  # Leaving a store puts a storage fault into words.
            raise error
    except UserError as cause:
        return answer(str(cause), 400)
    except OSError as cause:
        problem = _("Cannot use {path}: {cause}.")
        return answer(problem.format(path=cause.filename or database.parent, cause=cause.strerror), 500)
    except Exception:
        log_fault(log, error)
        return answer(_("Something went wrong in rpbot. Check the page to see whether it was done."), 500)


def _tidy_up(_error: BaseException | None) -> None:
    language.set("en")
    if store := g.pop("store", None):
        store.close()
