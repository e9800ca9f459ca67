"""What `rpbot doctor` looks at. Nothing here changes the account."""

from collections.abc import Iterator, Mapping
from typing import Any

from rpbot.i18n import _
from rpbot.model.platform import Check, Trouble, Unavailable
from rpbot.platforms.mastodon.api import Api, Missing, account_path
from rpbot.platforms.mastodon.credentials import Credentials
from rpbot.platforms.mastodon.feeds import HOME, MENTIONS
from rpbot.platforms.mastodon.login import POLICY_KEYS, POLICY_PATH
from rpbot.platforms.mastodon.shapes import Account


class OwnAccount(Account):
    following_count: int = 0


def connection_checks(api: Api, dealer: Credentials, mpc_accounts: Mapping[str, str]) -> Iterator[Check]:
    try:
        account = api.get(OwnAccount, "/api/v1/accounts/verify_credentials")
        api.get(MENTIONS.shape, MENTIONS.path, limit=1, **MENTIONS.params)
        found = _("Connected to {origin} as @{handle}.").format(origin=dealer.origin, handle=account.acct)
        yield Check(_("Mastodon connection"), True, found)
        yield _policy(api)
        yield _silenced(api)
        yield _home(api, account)
        for name, account_id in mpc_accounts.items():
            yield _mpc(api, name, account_id)
    except Unavailable as trouble:
        yield failed_connection(trouble)


def failed_connection(trouble: Unavailable) -> Check:
    if trouble.trouble is Trouble.LOGIN:
        finding, remedy = _("The server does not accept the saved login."), _("Run `rpbot login mastodon`.")
    elif trouble.trouble is Trouble.RATE_LIMIT:
        finding, remedy = _("The server's rate limit is used up."), _("Wait five minutes and check again.")
    else:
        finding = _("The server gave no usable answer ({detail}).").format(detail=trouble.detail)
        remedy = _("Check your connection, and that the server opens in a browser.")
    return Check(_("Mastodon connection"), False, finding, remedy)


def _policy(api: Api) -> Check:
    subject = _("Notification policy")
    try:
        policy = api.get(dict[str, Any], POLICY_PATH)
    except Missing:
        remedy = _("In the dealer's notification settings, leave every “block” option off.")
        return Check(subject, True, _("This server has no policy that rpbot can read."), remedy)
    # What is only filtered is still read.
    if any(policy.get(key) == "drop" for key in POLICY_KEYS):
        return Check(
            subject,
            False,
            _("The dealer's account throws some people's mentions away."),
            _("Run `rpbot login mastodon`, or set every notification filter of the account to “Accept”."),
        )
    return Check(subject, True, _("No mention is thrown away."))


def _silenced(api: Api) -> Check:
    subject = _("Blocks and mutes")
    accounts = [*api.get(list[Account], "/api/v1/blocks"), *api.get(list[Account], "/api/v1/mutes")]
    if not accounts:
        return Check(subject, True, _("The dealer blocks and mutes nobody."))
    return Check(
        subject,
        False,
        _("The dealer cannot hear posts that come from or mention {handles}.").format(
            handles=", ".join(sorted({f"@{account.acct}" for account in accounts}))
        ),
        _("If any of them plays or is an MPC, unblock and unmute them from the dealer's account."),
    )


def _home(api: Api, account: OwnAccount) -> Check:
    api.get(HOME.shape, HOME.path, limit=1)
    return Check(
        _("Recruitment posts"),
        True,
        _(
            "Accounts that the dealer follows: {count}. It follows the roster while it runs;"
            " a locked account must approve the request, or mention the dealer when recruiting."
        ).format(count=account.following_count),
    )


def _mpc(api: Api, name: str, account_id: str) -> Check:
    subject = _("MPC {name}").format(name=name)
    try:
        handle = api.get(Account, account_path(account_id)).acct
    except Missing:
        remedy = _("Correct this MPC's handle in the community's settings.")
        return Check(subject, False, _("The server does not know this account."), remedy)
    finding = _("@{handle} is invited by mention, and should follow the dealer to be notified.")
    return Check(subject, True, finding.format(handle=handle))
