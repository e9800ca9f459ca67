"""The terminal front end.

A command's module imports the rest of rpbot inside the command, so that `--help` stays quick. Help texts
are marked with `N_()`. Every command takes `--home`, and finds it with `shared.home()`.
"""

import io
import locale
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from rpbot.cli import audit, backup, bot, chips, desk, play, read, roster, scripts, shared, tables
from rpbot.i18n import LANGUAGES, N_, _, language
from rpbot.model.errors import UserError

app = typer.Typer(
    help=N_("A card dealer for Korean roleplay communities on X and Mastodon."),
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


@app.callback()
def _options(
    home: Annotated[
        Path | None,
        typer.Option(
            "--home",
            metavar="FOLDER",
            help=N_("The community's folder. Without it: RPBOT_HOME, or else your user data folder."),
            callback=shared.choose_home,
            expose_value=False,
        ),
    ] = None,
) -> None:
    pass


app.add_typer(scripts.app)
app.add_typer(play.app)
app.add_typer(bot.app)
app.add_typer(desk.app)
app.add_typer(roster.app, name="roster")
app.add_typer(chips.app, name="chips")
app.add_typer(tables.app, name="tables")
app.add_typer(audit.app)
app.add_typer(read.app)
backups = typer.Typer()  # Commands of `app` itself would be listed first.
backups.command(help=N_("Save a checked copy of the database. The bot can keep running."))(backup.backup)
backups.command(help=N_("Bring a backup back, keeping the database that it replaces."))(backup.restore)
app.add_typer(backups)


def main(arguments: Sequence[str] | None = None) -> None:
    """Always ends in `SystemExit`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to a code page.
    spoken, home = language.set(_operators_language()), shared.chosen_home.set(None)
    try:
        command = typer.main.get_command(app)
        _dress(command, home_option=command.params[0])
        command.main(arguments, prog_name="rpbot", windows_expand_args=False)
    except Exception as error:
        if (sentence := _sentence(error)) is None:
            raise
        shared.complain(sentence)
        sys.exit(1)
    finally:
        language.reset(spoken)
        shared.chosen_home.reset(home)


def _operators_language() -> str:
    named = (os.environ.get(name) for name in ("RPBOT_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    code = (next(filter(None, named), None) or locale.getlocale()[0] or "")[:2].lower()
    return code if code in LANGUAGES else "en"


def _dress(command: Any, home_option: Any) -> None:
    """Translate a command's help and give it `--home`, and so for every command under it."""
    for described in (command, *command.params):
        described.help = described.help and _(described.help)
    command.short_help = command.help  # In the list of commands, wrapped rather than cut short.
    if home_option not in command.params:
        command.params.append(home_option)
    for subcommand in getattr(command, "commands", {}).values():
        _dress(subcommand, home_option)


def _sentence(error: Exception) -> str | None:
    """`None` for a bug, whose traceback is wanted."""
    from rpbot.store.faults import StorageError

    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        if error.filename is None:
            return _("The system refused: {cause}.").format(cause=cause)
        return _("Cannot use {path}: {cause}.").format(path=error.filename, cause=cause)
    if isinstance(error, StorageError):
        problem = _(
            "The database cannot be used: {cause}. Check the disk's free space, and run `rpbot doctor`."
        )
        return problem.format(cause=error)
    return str(error) if isinstance(error, UserError) else None
