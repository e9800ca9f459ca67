"""`rpbot export` and `rpbot verify`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from rpbot.cli import shared
from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

app = typer.Typer()


@app.command(help=N_("Write the history to a .yaml or .xlsx file."))
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("Its ending chooses YAML or Excel."))],
    character: Annotated[
        str | None, typer.Option(metavar="NAME", help=N_("Only this character: a name or an @handle."))
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help=N_("The first day, such as 2027-01-01."))
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help=N_("The last day, which is included."))
    ] = None,
) -> None:
    from rpbot.audit.period import parse_date

    ending = file.suffix.lower()
    if ending == ".xlsx":
        from rpbot.audit.spreadsheet import export_xlsx as write
    elif ending in (".yaml", ".yml"):
        from rpbot.audit.export import export_yaml as write
    else:
        raise UserError(_("{path} must end in .yaml or .xlsx.").format(path=file))
    first, last = (None if day is None else parse_date(day) for day in (since, until))
    zone = shared.settings().community.timezone
    with shared.open_store() as store, _progress_bar(_("Exporting")) as progress:
        only = None if character is None else shared.character(store, character).id
        counts = write(
            store, file.expanduser(), zone, character=only, since=first, until=last, progress=progress
        )
    done = _("Wrote {path}. Characters: {characters:,}. Hands: {hands:,}. Transfers: {transfers:,}.")
    shared.say(done.format(path=file, **counts))


@app.command(help=N_("Check a YAML export with no database: every deal, payout and balance."))
def verify(file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("The export to check."))]) -> None:
    from rpbot.audit import verify as audit

    with _progress_bar(_("Verifying")) as progress:
        summary = audit.verify(file.expanduser(), progress)
    shared.say(str(summary))


@contextmanager
def _progress_bar(title: str) -> Iterator[Callable[[int, int], object]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
