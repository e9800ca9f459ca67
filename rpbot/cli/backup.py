"""`rpbot backup` and `rpbot restore`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rpbot.cli import shared
from rpbot.i18n import N_, _

if TYPE_CHECKING:
    from rpbot.store import Store


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help=N_("A new file, or a folder. Default: the home's backups folder.")
        ),
    ] = None,
) -> None:
    from rpbot.store.backups import back_up

    with shared.open_store() as store:
        if file is None:
            file = shared.home().backups
            file.mkdir(mode=0o700, exist_ok=True)
        saved = back_up(store, file, time.time())
    shared.say(_("Saved and checked: {path}").format(path=saved))


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("The backup to bring back."))],
    by: shared.By = None,
) -> None:
    from rpbot.config import load_settings
    from rpbot.dealer.organiser import Organiser
    from rpbot.dealer.overview import open_tables
    from rpbot.store import backups

    home, now, voided = shared.home(), time.time(), []
    places = (file.expanduser(), home.folder / file, home.backups / file)
    file = next(filter(Path.exists, places), file)

    def end_play(copy: "Store") -> None:
        # These hands went on after the backup, and their cards may be known by now.
        organiser = Organiser(copy, load_settings())  # Nothing is said, so no setting of the home's matters.
        for table in open_tables(copy):
            if table.hand is not None:
                organiser.void(table.id, shared.organiser(by), _("Restored from a backup"), now)
                voided.append(table.hand)
        for row in copy.tables.open():
            organiser.close(row.id, now)

    kept = backups.restore(file, home.database, now, end_play)
    done = _("Restored {path}. Whatever happened after that backup is undone, and will not be played again.")
    shared.say(done.format(path=file))
    if voided:
        undone = _("Hands then in progress were voided and their stakes returned: {hands}.")
        shared.say(undone.format(hands=", ".join(map(str, voided))))
    if kept:
        shared.say(_("The database that it replaced is kept as {path}.").format(path=kept))
