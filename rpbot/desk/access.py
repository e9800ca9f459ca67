"""Only the operator gets in: the host's name, the desk's key, a token in every form, and strict headers."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from filelock import FileLock
from flask import Blueprint, Flask, Response, abort, current_app, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from rpbot.config.home import Home
from rpbot.desk.forms import answer, go, typed
from rpbot.i18n import LANGUAGES, _, language
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.platforms.secrets import read_secret, write_secret

KEY_FILE = "desk.key"
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # Each with the way to it from this computer.
REQUEST_BYTES = limits.UPLOAD_BYTES + 2**16  # A file at the limit, and the form around it.

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

pages = Blueprint("access", __name__)


def desk_key(home: Home) -> str:
    """Made on first use. Deleting its file and restarting signs everyone out."""
    path = home.secrets / KEY_FILE
    with FileLock(home.folder / "desk.lock", mode=0o600):
        try:
            key = (read_secret(path) or {}).get("key")
        except UserError:  # A damaged key is only replaced: nothing else depends on it.
            key = None
        if not key:
            key = secrets.token_urlsafe(32)
            write_secret(path, {"key": key})
    return str(key)


def guard(app: Flask, home: Home, hosts: Collection[str]) -> None:
    """`hosts` are the addresses and names that the desk is served on, besides this computer's own."""
    key = desk_key(home)
    app.config.update(
        DESK_KEY=key,
        SECRET_KEY=sha256(f"session {key}".encode()).digest(),
        # Browsers share cookies between ports, and two communities may share a computer.
        SESSION_COOKIE_NAME=f"rpbot-{sha256(f'cookie {key}'.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,  # Or a page refreshing itself could undo a newer cookie.
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=REQUEST_BYTES,
    )
    csrf = CSRFProtect(app)

    @app.before_request
    def admit() -> ResponseReturnValue | None:
        spoken = session.get("language") or request.accept_languages.best_match(LANGUAGES, "en")
        language.set(spoken)
        if not _is_our_host(request.host, hosts):
            abort(421)
        if request.endpoint in ("static", "access.enter"):
            return None
        if not session.get("admitted"):
            abort(401)
        if request.method == "POST":
            csrf.protect()
        if "organiser" not in session and request.blueprint != pages.name:
            return go(url_for("access.name_page"))
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if request.endpoint != "static":
            response.headers["Cache-Control"] = "no-store"
        return response


def _is_our_host(host: str, hosts: Collection[str]) -> bool:
    """Another site can point its own name at this computer, but cannot make a browser send a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name == "localhost" or name in hosts:
            return True
        return ip_address(name).is_loopback or any(host in EVERY_ADDRESS for host in hosts)
    except ValueError:
        return False


@pages.get("/enter")
def enter() -> ResponseReturnValue:
    """Trades the link's key for a cookie, and leaves the key out of the address bar."""
    if secrets.compare_digest(typed("key").encode(), current_app.config["DESK_KEY"].encode()):
        session.permanent = session["admitted"] = True
        session["start"] = "setup.overview" if typed("to") == "setup" else "tables.live"
    return go(url_for(session.get("start", "tables.live")))


@pages.get("/name")
def name_page() -> ResponseReturnValue:
    return render_template("name.html")


@pages.post("/name")
def set_name() -> ResponseReturnValue:
    name = " ".join(typed("name").split())
    if not name or len(name) > limits.NAME_CHARACTERS:
        problem = _("Say who is doing this, in at most {limit} characters.")
        return answer(problem.format(limit=limits.NAME_CHARACTERS), 400)
    session["organiser"] = name
    return go(url_for(session.pop("start", "tables.live")))


@pages.post("/language")
def set_language() -> ResponseReturnValue:
    if typed("language") not in LANGUAGES:
        abort(400)
    session["language"] = typed("language")
    came_from = urlsplit(request.referrer or "")
    path = "/" + came_from.path.lstrip("/\\")  # Never `//elsewhere`.
    return go(f"{path}?{came_from.query}" if came_from.query else path)


@pages.post("/leave")
def leave() -> ResponseReturnValue:
    session.clear()
    return go(url_for("tables.live"))
