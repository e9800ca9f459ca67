"""Which server and account the dealer uses, and the token for it."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.platforms.hosts import is_this_computer
from rpbot.platforms.secrets import read_secret, write_secret

FILE_NAME = "mastodon.json"


@dataclass(frozen=True, slots=True)
class Credentials:
    origin: str
    account_id: str
    handle: str
    token: str = field(repr=False)

    def save(self, secrets_folder: Path) -> None:
        write_secret(secrets_folder / FILE_NAME, asdict(self))


def is_logged_in(secrets_folder: Path) -> bool:
    return (secrets_folder / FILE_NAME).is_file()


def load_credentials(secrets_folder: Path) -> Credentials:
    saved = read_secret(secrets_folder / FILE_NAME) or {}
    try:
        return Credentials(origin_of(saved["origin"]), saved["account_id"], saved["handle"], saved["token"])
    except KeyError:
        raise UserError(_("No Mastodon account is connected. Run `rpbot login mastodon`.")) from None


def origin_of(server: str) -> str:
    """The server in what an operator may type: `rp.example`, a page's address, or `@dealer@rp.example`."""
    typed = server.strip()
    unusable = UserError(
        _("“{server}” is not a server's address. Type it like this: mastodon.example").format(server=typed)
    )
    try:
        address = urlsplit(typed if "://" in typed else f"https://{typed}")
        host, port = (address.hostname or "").encode("idna").decode("ascii"), address.port
    except ValueError:
        raise unusable from None
    local = is_this_computer(host)
    if address.scheme not in ("http", "https") or " " in host or not (local or "." in host):
        raise unusable
    if address.scheme == "http" and not local:
        raise UserError(_("An http:// address would expose the login and the cards. Use https://."))
    return f"{address.scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"
