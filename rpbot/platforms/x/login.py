"""Connecting the dealer account: OAuth 2.0 with PKCE, then one unlock of its existing Chat keys.

`Login` is the steps, for any front end. `log_in` takes a terminal through them.
"""

import base64
import hashlib
import queue
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode

import requests

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.platform import Trouble, Unavailable
from rpbot.platforms import Prompter
from rpbot.platforms.x import cipher, credentials
from rpbot.platforms.x.api import Api, Json, Refused, Unmetered
from rpbot.platforms.x.callback import listen
from rpbot.platforms.x.checks import explain
from rpbot.platforms.x.cipher import CipherError, WrongPin
from rpbot.platforms.x.credentials import REDIRECT_URI, SCOPES, App, Identity, Tokens
from rpbot.platforms.x.keys import KEY_FIELDS, public_key_rows
from rpbot.platforms.x.wire import Wire

__all__ = ["REDIRECT_URI", "App", "Login", "log_in"]

BROWSER_WAIT_SECONDS = 300
Recover = Callable[[Json, str], bytes]


class Login:
    """`begin`, then `finish`, then `unlock` if `needs_pin`. Whatever goes wrong is a `UserError`."""

    def __init__(
        self,
        secrets_folder: Path,
        *,
        session: requests.Session | None = None,
        recover: Recover = cipher.recover_with_pin,
    ) -> None:
        self._folder = secrets_folder
        self._wire = Wire(session)
        self._recover = recover
        self._app = App("")
        self._state = self._verifier = ""

    def saved_app(self) -> App | None:
        grant = credentials.load_grant(self._folder)
        return grant.app if grant else None

    def begin(self, app: App) -> str:
        """Return the address where the person, signed in as the dealer, authorizes the app."""
        self._app = App(app.client_id.strip(), app.client_secret.strip(), app.redirect_uri.strip())
        if not self._app.client_id:
            raise UserError(
                _("The app's Client ID is needed. It is in X's developer console, under Keys and tokens.")
            )
        if not (self._app.client_id + self._app.client_secret).isascii():
            raise UserError(_("The Client ID or secret holds a character that X never uses. Copy it again."))
        self._state, self._verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(self._verifier.encode()).digest())
        query = {
            "response_type": "code",
            "client_id": self._app.client_id,
            "redirect_uri": self._app.redirect_uri,
            "scope": " ".join(SCOPES),
            "state": self._state,
            "code_challenge": challenge.decode().rstrip("="),
            "code_challenge_method": "S256",
        }
        return f"{self._wire.site}/i/oauth2/authorize?{urlencode(query, quote_via=quote)}"

    def listen(self) -> AbstractContextManager["queue.Queue[str]"]:
        """After `begin`: a queue that gets the address for `finish`. OSError if the port is taken."""
        return listen(self._app.redirect_uri, self._answers_this_login)

    def _answers_this_login(self, address: str) -> bool:
        state = _query(address).get("state", "")
        return bool(self._state) and secrets.compare_digest(state.encode(), self._state.encode())

    def finish(self, address: str) -> str:
        """Save the tokens, given the address that X sent the browser to. Return the account's handle."""
        if not self._answers_this_login(address):
            raise UserError(
                _("That is not the address that X sent back for this login. Start the login again.")
            )
        self._state = ""
        code = _query(address).get("code")
        if not code:
            raise UserError(
                _("The app was not authorized on X. Start the login again and press Authorize app.")
            )
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": self._verifier}
        with _plainly():
            try:
                grant = credentials.request_grant(
                    self._wire, self._app, form | {"redirect_uri": self._app.redirect_uri}
                )
            except Unavailable as error:
                if error.trouble is not Trouble.LOGIN:
                    raise
                raise UserError(
                    _(
                        "X refused the login. Its code lasts only 30 seconds; "
                        "also check the Client ID and secret."
                    )
                ) from None
            me = Api(self._wire, Tokens(self._folder, self._wire, grant), Unmetered()).me()
            with credentials.grant_lock(self._folder):
                credentials.save_grant(self._folder, replace(grant, account=me["id"], handle=me["username"]))
        return str(me["username"])

    def needs_pin(self) -> bool:
        """False when the account's current keys were saved by an earlier login."""
        account, rows = self._registered_keys()
        saved = credentials.load_identities(self._folder, account)
        return not (saved and _version_of(saved[0].secret, account, rows[0]))

    def unlock(self, pin: str) -> None:
        """Spend one guess. X destroys the key backup after about twenty wrong ones."""
        pin = pin.strip()
        if not pin:
            raise UserError(_("No PIN was given, so none was tried."))
        account, rows = self._registered_keys()
        backup = next((row["juicebox_config"] for row in rows if row.get("juicebox_config")), None)
        if backup is None:
            raise _no_keys()
        try:
            secret = self._recover(backup, pin)
        except WrongPin as wrong:
            raise UserError(
                _(
                    "Wrong PIN. {count} guesses are left before X destroys the key backup. "
                    "Check the PIN in the X app before you run `rpbot login x` again."
                ).format(count=wrong.guesses_left)
            ) from None
        except CipherError:
            raise UserError(
                _("X's key backup could not be opened. Try `rpbot login x` again later.")
            ) from None
        version = _version_of(secret, account, rows[0])
        if version is None:
            raise UserError(
                _(
                    "The unlocked keys are not the account's newest. "
                    "Open Chat in the X app, then log in again."
                )
            )
        older = [
            each for each in credentials.load_identities(self._folder, account) if each.version != version
        ]
        credentials.save_identities(self._folder, account, [Identity(version, secret), *older])

    def _registered_keys(self) -> tuple[str, list[Json]]:
        grant = credentials.require_grant(self._folder)
        api = Api(self._wire, Tokens(self._folder, self._wire, grant), Unmetered())
        with _plainly():
            rows = public_key_rows(api, grant.account, f"{KEY_FIELDS},juicebox_config")
        if not rows:
            raise _no_keys()
        return grant.account, rows


def log_in(secrets_folder: Path, prompter: Prompter, login: Login | None = None) -> None:
    login = login or Login(secrets_folder)
    url = login.begin(_ask_for_app(prompter, login.saved_app()))
    handle = login.finish(_authorize(login, url, prompter))
    prompter.tell(_("Authorized as @{handle}.").format(handle=handle))
    if login.needs_pin():
        prompter.tell(
            _("rpbot needs this account's X Chat PIN once, to unlock its keys. The PIN is not saved.")
        )
        login.unlock(prompter.ask(_("X Chat PIN"), secret=True))
    prompter.tell(_("@{handle} is connected. Check it with `rpbot doctor`.").format(handle=handle))


def _ask_for_app(prompter: Prompter, saved: App | None) -> App:
    redirect_uri = saved.redirect_uri if saved else REDIRECT_URI
    prompter.tell(
        _("In X's developer console, the app's callback address must be {address}").format(
            address=redirect_uri
        )
    )
    client_id = prompter.ask(_("Client ID (Enter keeps the saved app)") if saved else _("Client ID"))
    if not client_id.strip():
        return saved or App("")
    return App(
        client_id, prompter.ask(_("Client secret (Enter if the app has none)"), secret=True), redirect_uri
    )


def _authorize(login: Login, url: str, prompter: Prompter) -> str:
    prompter.tell(_("Sign in to X as the dealer and authorize the app here:\n{url}").format(url=url))
    with ExitStack() as stack:
        try:
            addresses = stack.enter_context(login.listen())
            if prompter.open_browser(url):
                return addresses.get(timeout=BROWSER_WAIT_SECONDS)
        except (OSError, queue.Empty):
            pass
    return prompter.ask(
        _("The browser will end on a page that does not load. Within 30 seconds, paste that page's address")
    )


def _query(address: str) -> dict[str, str]:
    return dict(parse_qsl(address.strip().partition("?")[2].partition("#")[0]))


def _version_of(secret: bytes, account: str, row: Json) -> str | None:
    key = cipher.bound_key(account, row)
    return key.version if key and cipher.is_private_half(secret, key) else None


def _no_keys() -> UserError:
    return UserError(
        _("This account has not set up X Chat. Open Chat in the X app, choose a PIN, then log in again.")
    )


@contextmanager
def _plainly() -> Iterator[None]:
    try:
        yield
    except (Refused, Unavailable) as error:
        raise UserError(" ".join(explain(error))) from None
