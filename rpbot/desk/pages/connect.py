"""Connecting the dealer's account, a step a page. Tokens and the PIN go no further than the login's code."""

import queue
from contextlib import ExitStack, suppress
from contextvars import copy_context
from dataclasses import dataclass
from threading import Lock, Thread

from flask import Blueprint, render_template, session, url_for
from flask.typing import ResponseReturnValue

from rpbot.desk.context import desk
from rpbot.desk.forms import go, typed
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.platforms.mastodon import login as mastodon
from rpbot.platforms.x import login as x
from rpbot.runtime.networks import refuse_second_network

pages = Blueprint("connect", __name__, url_prefix="/setup/connect")


@dataclass
class Attempt:
    """A login that waits for the operator's consent on the network's own site."""

    network: str
    url: str


@dataclass
class MastodonAttempt(Attempt):
    pending: mastodon.PendingLogin


class XAttempt(Attempt):
    """X's code lasts 30 seconds, so the browser's return is caught in the background where it can be."""

    def __init__(self, login: x.Login, app: x.App) -> None:
        super().__init__("x", login.begin(app))
        self.login = login
        self.handle: str | None = None
        self.needs_pin = False
        self.problem: str | None = None
        self._listening, self._lock = ExitStack(), Lock()
        with suppress(OSError):  # The operator can paste the address instead.
            addresses = self._listening.enter_context(login.listen())
            Thread(target=copy_context().run, args=(self._catch, addresses), daemon=True).start()

    def finish(self, address: str) -> None:
        handle = self.login.finish(address)
        self.needs_pin = self.login.needs_pin()
        self.handle = handle

    def stop_listening(self) -> None:
        with self._lock:
            self._listening.close()

    def _catch(self, addresses: "queue.Queue[str]") -> None:
        try:
            with suppress(queue.Empty):
                self.finish(addresses.get(timeout=x.BROWSER_WAIT_SECONDS))
        except UserError as error:
            self.problem = str(error)
        finally:
            self.stop_listening()


def _end_attempt() -> None:
    attempt, desk().login = desk().login, None
    if isinstance(attempt, XAttempt):
        attempt.stop_listening()


def _connected(handle: str | None) -> ResponseReturnValue:
    _end_attempt()
    session.pop("examination", None)  # It would still say that nobody is logged in.
    return go(url_for("setup.overview"), _("Connected as @{handle}.").format(handle=handle))


def _expired() -> UserError:
    return UserError(_("That login is no longer open. Start it again."))


@pages.get("/<any(x, mastodon):network>")
def steps(network: str) -> ResponseReturnValue:
    attempt = desk().login
    return render_template(
        f"connect_{network}.html",
        attempt=attempt if attempt and attempt.network == network else None,
        callback=x.REDIRECT_URI,
    )


@pages.post("/<any(x, mastodon):network>/cancel")
def cancel(network: str) -> ResponseReturnValue:
    _end_attempt()
    return go(url_for(".steps", network=network))


@pages.post("/mastodon")
def begin_mastodon() -> ResponseReturnValue:
    refuse_second_network(desk().home, "mastodon")
    pending = mastodon.begin_login(typed("server"))
    _end_attempt()
    desk().login = MastodonAttempt("mastodon", pending.authorize_url, pending)
    return go(url_for(".steps", network="mastodon"))


@pages.post("/mastodon/code")
def finish_mastodon() -> ResponseReturnValue:
    attempt, home = desk().login, desk().home
    if not isinstance(attempt, MastodonAttempt):
        raise _expired()
    refuse_second_network(home, "mastodon")
    handle = mastodon.finish_login(home.secrets, attempt.pending, typed("code"))
    mastodon.accept_all_mentions(home.secrets)
    return _connected(handle)


@pages.post("/x")
def begin_x() -> ResponseReturnValue:
    refuse_second_network(desk().home, "x")
    _end_attempt()
    login = x.Login(desk().home.secrets)
    app = x.App(typed("client_id"), typed("client_secret"), x.REDIRECT_URI)
    desk().login = XAttempt(login, app if app.client_id else login.saved_app() or app)
    return go(url_for(".steps", network="x"))


def _x_attempt() -> XAttempt:
    attempt = desk().login
    if not isinstance(attempt, XAttempt):
        raise _expired()
    refuse_second_network(desk().home, "x")
    return attempt


@pages.post("/x/address")
def finish_x() -> ResponseReturnValue:
    _x_attempt().finish(typed("address"))
    return go(url_for(".steps", network="x"))


@pages.post("/x/pin")
def unlock_x() -> ResponseReturnValue:
    attempt = _x_attempt()
    if attempt.handle is None:
        raise _expired()
    if attempt.needs_pin:
        attempt.login.unlock(typed("pin"))
    return _connected(attempt.handle)
