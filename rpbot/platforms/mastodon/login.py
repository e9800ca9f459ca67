"""Connecting the dealer's account: `begin_login`, the operator's consent in a browser, `finish_login`."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.platform import Trouble, Unavailable
from rpbot.platforms import Prompter
from rpbot.platforms.mastodon.api import Api, Missing, Refused
from rpbot.platforms.mastodon.credentials import Credentials, load_credentials, origin_of
from rpbot.platforms.mastodon.shapes import Account, Shape

SCOPES = (
    "read:accounts read:blocks read:mutes read:notifications read:statuses"
    " write:follows write:notifications write:statuses"
)
SHOW_THE_CODE = "urn:ietf:wg:oauth:2.0:oob"
POLICY_PATH = "/api/v2/notifications/policy"
POLICY_KEYS = (
    "for_not_following",
    "for_not_followers",
    "for_new_accounts",
    "for_private_mentions",
    "for_limited_accounts",
)
CODE_ATTEMPTS = 3


class App(Shape):
    client_id: str
    client_secret: str


class Token(Shape):
    access_token: str


@dataclass(frozen=True, slots=True)
class PendingLogin:
    """Kept by the caller between the two steps."""

    origin: str
    client_id: str
    client_secret: str = field(repr=False)

    @property
    def authorize_url(self) -> str:
        query = {
            "response_type": "code",
            "client_id": self.client_id,
            "redirect_uri": SHOW_THE_CODE,
            "scope": SCOPES,
            "force_login": "true",  # The browser is probably signed in as the operator's own character.
        }
        return f"{self.origin}/oauth/authorize?{urlencode(query)}"


def begin_login(server: str) -> PendingLogin:
    """Register rpbot with the server that the operator typed."""
    origin = origin_of(server)
    request = {"client_name": "rpbot", "redirect_uris": SHOW_THE_CODE, "scopes": SCOPES}
    try:
        app = Api(origin).call(App, "POST", "/api/v1/apps", request)
    except Unavailable as trouble:
        raise _unreachable(origin, trouble) from None
    return PendingLogin(origin, app.client_id, app.client_secret)


def finish_login(secrets_folder: Path, pending: PendingLogin, code: str) -> str:
    """Trade the pasted code for a token and save it. Returns the dealer's handle."""
    request = {
        "grant_type": "authorization_code",
        "code": code.strip(),
        "client_id": pending.client_id,
        "client_secret": pending.client_secret,
        "redirect_uri": SHOW_THE_CODE,
    }
    try:
        token = Api(pending.origin).call(Token, "POST", "/oauth/token", request).access_token
        account = Api(pending.origin, token).get(Account, "/api/v1/accounts/verify_credentials")
    except Unavailable as trouble:
        if isinstance(trouble, Refused) or trouble.trouble is Trouble.LOGIN:
            raise UserError(
                _("The server did not accept that code. Open the link again and copy the whole new code.")
            ) from None
        raise _unreachable(pending.origin, trouble) from None
    Credentials(pending.origin, account.id, account.acct, token).save(secrets_folder)
    return account.acct


def accept_all_mentions(secrets_folder: Path) -> None:
    """Stop the server from hiding or dropping posts to the dealer."""
    dealer = load_credentials(secrets_folder)
    try:
        with suppress(Missing):  # Servers before 4.3 have no such policy.
            policy = dict.fromkeys(POLICY_KEYS, "accept")
            Api(dealer.origin, dealer.token).call(Shape, "PATCH", POLICY_PATH, policy)
    except Unavailable as trouble:
        raise UserError(
            _(
                "The account is connected, but its notification settings could not be changed ({detail})."
                " Run `rpbot doctor`."
            ).format(detail=trouble.detail)
        ) from None


def log_in(secrets_folder: Path, prompter: Prompter) -> None:
    pending = begin_login(prompter.ask(_("Your community's Mastodon server (like mastodon.example)")))
    prompter.tell(
        _("Open this link, sign in as the dealer's account, and authorise rpbot:\n{url}").format(
            url=pending.authorize_url
        )
    )
    prompter.open_browser(pending.authorize_url)
    handle = _ask_for_code(secrets_folder, pending, prompter)
    accept_all_mentions(secrets_folder)
    prompter.tell(
        _(
            "Connected as @{handle}. The account now accepts mentions from everyone, and will follow the"
            " roster to see recruitment posts. The server's admins can read direct posts, cards included."
        ).format(handle=handle)
    )


def _ask_for_code(secrets_folder: Path, pending: PendingLogin, prompter: Prompter) -> str:
    def attempt() -> str:
        code = prompter.ask(_("The code that the page shows"), secret=True)
        return finish_login(secrets_folder, pending, code)

    for _retry in range(CODE_ATTEMPTS - 1):
        try:
            return attempt()
        except UserError as error:
            prompter.tell(str(error))
    return attempt()


def _unreachable(origin: str, trouble: Unavailable) -> UserError:
    if trouble.trouble is Trouble.RATE_LIMIT:
        return UserError(_("The server has had too many attempts. Try again in ten minutes."))
    return UserError(
        _(
            "No Mastodon server answered at {origin} ({detail}). Check the address and your connection."
        ).format(origin=origin, detail=trouble.detail)
    )
