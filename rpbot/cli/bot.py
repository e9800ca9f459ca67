"""`rpbot init`, `login`, `doctor` and `run`: from an empty folder to a dealer at work."""

from contextlib import nullcontext
from typing import Annotated

import typer

from rpbot.cli import desk, shared
from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

app = typer.Typer()


class TerminalPrompter:
    def tell(self, text: str) -> None:
        shared.say(text)

    def ask(self, question: str, *, secret: bool = False) -> str:
        import getpass
        import sys

        prompt = f"{shared.plain(question)}: "
        try:
            # Without a terminal there is no echo to hide, and getpass would not read a pipe.
            return getpass.getpass(prompt) if secret and sys.stdin.isatty() else input(prompt)
        except EOFError:
            raise UserError(_("This needs your answers. Run it in a terminal.")) from None

    def open_browser(self, url: str) -> bool:
        import os
        import sys
        import webbrowser

        # On a server, `webbrowser` would fill the terminal with a text browser that cannot sign in.
        has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
        return (has_screen or sys.platform in ("win32", "darwin")) and webbrowser.open(url)


@app.command(help=N_("Make the community's folder, with settings to edit. It is safe to repeat."))
def init() -> None:
    from rpbot.runtime.homemaking import SAMPLE_ROSTER, make_home

    home = shared.home()
    made = make_home(home)
    done = _("The community's folder is ready: {folder}") if made else _("Nothing was missing in {folder}")
    shared.say(done.format(folder=home.folder), bold=True)
    steps = _(
        "1. Settings, such as the dealer's name, are in {rules}\n"
        "2. Fill in a sheet like {roster}, then `rpbot roster import FILE`\n"
        "3. `rpbot login x` or `rpbot login mastodon`\n"
        "4. `rpbot doctor`, then `rpbot run`"
    )
    shared.say(steps.format(rules=home.rules, roster=home.folder / SAMPLE_ROSTER))


@app.command(help=N_("Connect the dealer's account."))
def login(name: Annotated[str, typer.Argument(metavar="NETWORK", help=N_("x or mastodon."))]) -> None:
    from rpbot.runtime.homemaking import make_home
    from rpbot.runtime.networks import network, refuse_second_network

    home, chosen = shared.home(), network(name.lower())
    refuse_second_network(home, name.lower())
    if not home.database.exists():
        make_home(home)
    chosen.log_in(home.secrets, TerminalPrompter())


@app.command(help=N_("Check everything, and say how to mend what is wrong."))
def doctor(
    live: Annotated[
        bool, typer.Option("--live", help=N_("Also take you through a round trip with a second account."))
    ] = False,
) -> None:
    from rpbot.runtime.doctor import checks

    problems = 0
    for check in checks(shared.home(), TerminalPrompter() if live else None):
        mark, colour = ("✓", None) if check.ok else ("✗", "red")
        shared.say(f"{mark} {check.subject}: {check.finding}", colour=colour)
        if check.remedy:
            shared.say(f"  → {check.remedy}")
        problems += not check.ok
    if problems:
        shared.say(_("Things to mend: {count}.").format(count=problems), bold=True)
        raise typer.Exit(1)
    shared.say(_("All is well."), colour="green", bold=True)


@app.command(help=N_("Run the dealer until Ctrl-C."))
def run(
    no_desk: Annotated[
        bool, typer.Option("--no-desk", help=N_("Do not serve the organiser's desk."))
    ] = False,
    desk_host: desk.Host = desk.HOST,
    desk_port: desk.Port = desk.PORT,
    wait_for_login: Annotated[
        bool,
        typer.Option(
            "--wait-for-login", help=N_("With no account yet, wait until one is connected at the desk.")
        ),
    ] = False,
) -> None:
    from rpbot.runtime import service
    from rpbot.runtime.homemaking import make_home
    from rpbot.runtime.networks import home_network, logins

    home = shared.home()
    newcomer = wait_for_login and not logins(home)
    if not newcomer:
        home_network(home)  # Its refusal comes before any desk is announced.
    elif not home.database.exists():
        make_home(home)
    alone = no_desk or service.is_running(home)
    beside = nullcontext() if alone else desk.beside_the_bot(home, desk_host, desk_port, newcomer=newcomer)
    with service.stop_signals() as should_stop, beside:
        if newcomer:
            shared.say(
                _("Dealing begins as soon as the dealer's account is connected. Keep this window open.")
            )
            desk.wait_until(lambda: should_stop() or bool(logins(home)))
        if not should_stop():
            service.run(home, shared.say, should_stop)
