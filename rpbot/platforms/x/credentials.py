"""What a login leaves in the secrets folder, and the refresh of its one-use token."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from filelock import FileLock, Timeout

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.platform import Trouble, Unavailable
from rpbot.platforms.secrets import read_secret, write_secret
from rpbot.platforms.x.wire import Wire

GRANT_FILE = "x-token.json"
KEYS_FILE = "x-keys.json"
SCOPES = ("tweet.read", "tweet.write", "users.read", "dm.read", "dm.write", "offline.access")
REDIRECT_URI = "http://127.0.0.1:8723/callback"
REFRESH_EARLY_SECONDS = 600
LOCK_WAIT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class App:
    """The operator's app in X's developer console."""

    client_id: str
    client_secret: str = field(default="", repr=False)  # A public client has none.
    redirect_uri: str = REDIRECT_URI


@dataclass(frozen=True, slots=True)
class Grant:
    app: App
    access_token: str = field(repr=False)
    refresh_token: str = field(repr=False)
    expires_at: float  # On X's clock.
    scope: str
    account: str = ""
    handle: str = ""


@dataclass(frozen=True, slots=True)
class Identity:
    """An account's private Chat keys, and the version that X lists their public halves under."""

    version: str
    secret: bytes = field(repr=False)


def load_grant(folder: Path) -> Grant | None:
    saved = read_secret(folder / GRANT_FILE)
    try:
        return Grant(**{**saved, "app": App(**saved["app"])}) if saved else None
    except (KeyError, TypeError):
        return None


def require_grant(folder: Path) -> Grant:
    grant = load_grant(folder)
    if grant is None:
        raise UserError(_("No X account is connected. Run `rpbot login x`."))
    return grant


def save_grant(folder: Path, grant: Grant) -> None:
    write_secret(folder / GRANT_FILE, asdict(grant))


def load_identities(folder: Path, account: str) -> list[Identity]:
    """Newest first. Those from before a PIN reset still open the conversation keys of their time."""
    saved = (read_secret(folder / KEYS_FILE) or {}).get(account, {})
    return [Identity(each, base64.b64decode(saved[each])) for each in sorted(saved, key=int, reverse=True)]


def save_identities(folder: Path, account: str, identities: Sequence[Identity]) -> None:
    keys = {identity.version: base64.b64encode(identity.secret).decode() for identity in identities}
    write_secret(folder / KEYS_FILE, {account: keys})


def is_logged_in(secrets_folder: Path) -> bool:
    grant = load_grant(secrets_folder)
    return grant is not None and bool(load_identities(secrets_folder, grant.account))


@contextmanager
def grant_lock(folder: Path) -> Iterator[None]:
    """The bot, the desk and the doctor may share a grant, and only one may spend its refresh token."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with FileLock(folder / "x-token.lock", timeout=LOCK_WAIT_SECONDS, mode=0o600):
            yield
    except Timeout:
        raise Unavailable(Trouble.NETWORK, "token: another process is refreshing it") from None


def request_grant(wire: Wire, app: App, form: dict[str, str]) -> Grant:
    """Trade an authorization code or a refresh token for new tokens."""
    if app.client_secret:
        response = wire.request("POST", "/2/oauth2/token", data=form, auth=(app.client_id, app.client_secret))
    else:
        response = wire.request("POST", "/2/oauth2/token", data=form | {"client_id": app.client_id})
    if response.status_code in (400, 401):
        raise Unavailable(Trouble.LOGIN, f"token: {response.status_code}")
    try:
        body = response.json()
        expires_at = wire.now() + float(body["expires_in"])
        return Grant(app, body["access_token"], body.get("refresh_token", ""), expires_at, body["scope"])
    except (KeyError, TypeError, ValueError):
        raise Unavailable(Trouble.NETWORK, f"token: {response.status_code}") from None


class Tokens:
    """Keeps one account's access token good."""

    def __init__(self, folder: Path, wire: Wire, grant: Grant) -> None:
        self.grant = grant
        self._folder = folder
        self._wire = wire
        self._spent: set[str] = set()
        self._unsaved = False

    def current(self) -> str:
        expiring = self._wire.skew is not None and (
            self._wire.now() > self.grant.expires_at - REFRESH_EARLY_SECONDS
        )
        # The token in hand may still work; if not, X says so and `renew` tells why.
        with suppress(Unavailable):
            if expiring:
                self.renew()
            elif self._unsaved:
                with grant_lock(self._folder):
                    self._reconcile()
        return self.grant.access_token

    def renew(self) -> None:
        outworn = self.grant.access_token
        with grant_lock(self._folder):
            self._reconcile()
            if self.grant.access_token != outworn:
                return
            old = self.grant
            if old.refresh_token in self._spent:
                raise Unavailable(Trouble.LOGIN, "token: no longer valid")
            self._probe_disk()
            form = {"grant_type": "refresh_token", "refresh_token": old.refresh_token}
            try:
                new = request_grant(self._wire, old.app, form)
            except Unavailable as error:
                if error.trouble is Trouble.LOGIN:
                    self._spent = {old.refresh_token}
                raise
            self.grant = replace(new, account=old.account, handle=old.handle)
            self._spent, self._unsaved = {old.refresh_token}, True
            self._save()

    def _reconcile(self) -> None:
        """Take up another process's refresh or a new login, or save what could not be saved before."""
        saved = load_grant(self._folder)
        if saved is None or saved.account != self.grant.account:
            raise Unavailable(Trouble.LOGIN, "token: the login was removed or is another account's")
        if self._unsaved and saved.refresh_token in self._spent:
            self._save()
        else:
            self.grant, self._unsaved = saved, False

    def _probe_disk(self) -> None:
        """Find out that the disk is full before the token is spent, not after."""
        probe = self._folder / "x-token.probe"  # Touching the real file would look like a new login.
        with _on_disk():
            write_secret(probe, {})
            probe.unlink()

    def _save(self) -> None:
        with _on_disk():
            save_grant(self._folder, self.grant)
        self._unsaved = False


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(Trouble.NETWORK, f"token: cannot be saved ({error.strerror})") from None
