"""What `rpbot doctor` can learn about the connection without writing to anyone."""

import secrets
import uuid
from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import version

from rpbot.i18n import N_, _
from rpbot.model.platform import Check, Trouble, Unavailable
from rpbot.platforms.x import cipher
from rpbot.platforms.x.api import Api, Refused
from rpbot.platforms.x.cipher import CipherError, ConversationKey
from rpbot.platforms.x.credentials import SCOPES
from rpbot.platforms.x.envelope import Content, as_delivered
from rpbot.platforms.x.keys import Directory

TOLERATED_SKEW_SECONDS = 30
GRANT_PERMISSIONS = N_(
    "In X's developer console, give the app Read, Write and Direct Message permissions, "
    "then run `rpbot login x`."
)


def explain(error: Refused | Unavailable) -> tuple[str, str]:
    """What happened, and what to do."""
    if isinstance(error, Refused):
        return _("X refused it ({reason}).").format(reason=error), _(GRANT_PERMISSIONS)
    return {
        Trouble.NETWORK: (
            _("X did not answer properly ({reason}).").format(reason=error.detail),
            _("Check this computer's internet connection and try again."),
        ),
        Trouble.RATE_LIMIT: (_("X's rate limit is used up."), _("Try again in 15 minutes.")),
        Trouble.NO_CREDIT: (_("The X app has no credit left."), _("Add credit in X's developer console.")),
        Trouble.LOGIN: (_("X no longer accepts the saved login."), _("Run `rpbot login x`.")),
        Trouble.KEYS: (
            _("The saved Chat keys are not the account's current ones. Its PIN may have been reset."),
            _("Run `rpbot login x` and give the current PIN."),
        ),
    }[error.trouble]


def attempt(subject: str, probe: Callable[[], str]) -> Check:
    """A check that passes, with the probe's finding, unless X says no."""
    try:
        return Check(subject, True, probe())
    except (Refused, Unavailable) as error:
        return Check(subject, False, *explain(error))


def run_checks(api: Api, directory: Directory, mpc_accounts: Mapping[str, str]) -> Iterator[Check]:
    def token() -> str:
        return _("Authorized as @{handle}.").format(handle=api.me()["username"])

    def keys() -> str:
        directory.confirm_own(again=True)
        return _("The saved Chat keys are the account's current ones.")

    login = attempt(_("X login"), token)
    yield login
    yield _scopes(api)
    yield _self_test(directory)
    if api.wire.skew is not None:
        yield _clock(api.wire.skew)
    if login.ok:
        yield attempt(_("X Chat keys"), keys)
        for name, account in mpc_accounts.items():
            yield _mpc(directory, name, account)


def _scopes(api: Api) -> Check:
    subject = _("X permissions")
    if missing := [scope for scope in SCOPES if scope not in api.tokens.grant.scope.split()]:
        finding = _("The login lacks {scopes}.").format(scopes=", ".join(missing))
        return Check(subject, False, finding, _(GRANT_PERMISSIONS))
    return Check(subject, True, _("The login has every permission that rpbot needs."))


def _clock(skew: float) -> Check:
    finding = _("This computer's clock is {seconds} seconds off X's.").format(seconds=round(abs(skew)))
    ok = abs(skew) <= TOLERATED_SKEW_SECONDS
    return Check(
        _("Clock against X"),
        ok,
        finding,
        "" if ok else _("Turn on automatic time in this computer's settings."),
    )


def _self_test(directory: Directory) -> Check:
    installed = version("chatxdk")
    subject = _("X Chat encryption")
    if installed == cipher.SDK_VERSION and _round_trips(directory):
        finding = _("chatxdk {version} encrypts, verifies and decrypts a test message.")
        return Check(subject, True, finding.format(version=installed))
    return Check(
        subject,
        False,
        _("The test message failed with chatxdk {version}.").format(version=installed),
        _("Install rpbot again, which brings chatxdk {version}, then run `rpbot login x`.").format(
            version=cipher.SDK_VERSION
        ),
    )


def _round_trips(directory: Directory) -> bool:
    key, text = ConversationKey("1", secrets.token_bytes(32)), f"두 잔 ♠A {uuid.uuid4()}"
    try:
        own = directory.cipher
        event = as_delivered(own.encrypt("g1", key, text), own.account, "g1")
        if event is None or not isinstance(event.detail, Content):
            return False
        signed = cipher.message_is_signed(event, event.detail, own.signing_key())
        return signed and cipher.decrypt(event, event.detail, key) == cipher.Words(text)
    except (CipherError, Unavailable):
        return False


def _mpc(directory: Directory, name: str, account: str) -> Check:
    subject = _("{name}'s X Chat").format(name=name)
    try:
        ready = directory.newest(account) is not None
    except (Refused, Unavailable) as error:
        return Check(subject, False, *explain(error))
    if ready:
        return Check(subject, True, _("The account can be added to groups."))
    return Check(
        subject,
        False,
        _("Account {account} has not set up X Chat.").format(account=account),
        _("Sign in to the X app with that account, open Chat and choose a PIN."),
    )
