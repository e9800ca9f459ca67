"""`rpbot desk`, and the desk that `rpbot run` serves beside the bot."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from rpbot.cli import shared
from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

if TYPE_CHECKING:
    from rpbot.config.home import Home
    from rpbot.desk.server import Address

HOST, PORT = "127.0.0.1", 8750

Host = Annotated[
    str,
    typer.Option(metavar="ADDRESS", help=N_("Where the desk listens. 0.0.0.0 lets other devices reach it.")),
]
Port = Annotated[
    int, typer.Option(metavar="N", min=0, max=65535, help=N_("The desk's port. 0 takes any free one."))
]

app = typer.Typer()


@app.command(help=N_("Serve the organiser's desk alone, until Ctrl-C."))
def desk(
    host: Host = HOST,
    port: Port = PORT,
    link: Annotated[
        bool, typer.Option("--link", help=N_("Only print the link that opens the desk."))
    ] = False,
) -> None:
    from rpbot.desk.server import Address, serving
    from rpbot.runtime.homemaking import make_home
    from rpbot.runtime.service import stop_signals

    home = shared.home()
    if link:
        shared.open_store().close()  # A mistyped `--home` would otherwise get a key of its own.
        shared.say(Address.of(home, host, port).link)
        return
    if not home.database.exists():
        make_home(home)
    with stop_signals() as should_stop, serving(home, host, port) as address:
        _invite(address, address.link)
        wait_until(should_stop)


@contextmanager
def beside_the_bot(home: "Home", host: str, port: int, *, newcomer: bool) -> Iterator[None]:
    """Whatever goes wrong with the desk, the bot deals."""
    from rpbot.desk.server import serving

    with ExitStack() as stack:
        for attempt in dict.fromkeys([port, 0]):
            try:
                address = stack.enter_context(serving(home, host, attempt))
            except (UserError, OSError) as error:
                shared.complain(str(error))
                continue
            if newcomer or sys.stdout.isatty():
                _invite(address, address.setup_link if newcomer else address.link)
            else:  # A service's output is a log, which is no place for the key.
                where = _("The desk is at {address}. `rpbot desk --link` prints the link that opens it.")
                shared.say(where.format(address=address.plain))
            break
        yield


def wait_until(done: Callable[[], bool]) -> None:
    while not done():
        time.sleep(0.25)


def _invite(address: "Address", link: str) -> None:
    from rpbot.cli.bot import TerminalPrompter

    shared.say(_("Open the desk with this link, and give it only to organisers:"), bold=True)
    shared.say(link)
    if address.is_shared:
        warning = _(
            "On another device, put this computer's address in place of {host}. "
            "The connection is not encrypted, so use only a network that you trust."
        )
        shared.say(warning.format(host=address.host))
    if sys.stdout.isatty():
        TerminalPrompter().open_browser(link)
