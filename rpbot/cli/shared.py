"""What every command uses: the home, its store and settings, and printing that keeps text as text."""

import json
import os
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from contextvars import ContextVar
from datetime import datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

if TYPE_CHECKING:
    from rpbot.config import Settings
    from rpbot.config.home import Home
    from rpbot.store import Store
    from rpbot.store.roster import Character

SAMPLE_MPC = "루시안 베일"

chosen_home: ContextVar[Path | None] = ContextVar("chosen_home", default=None)

By = Annotated[
    str | None,
    typer.Option(
        "--by", metavar="NAME", help=N_("Who is doing this, for the record. Default: your user name.")
    ),
]
Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help=N_("Why, for the record."))]

# Control characters but tab and newline, and the marks that reorder text on screen.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def choose_home(folder: Path | None) -> None:
    if folder is not None:
        chosen_home.set(folder)


def home() -> "Home":
    from rpbot.config.home import Home

    named = os.environ.get("RPBOT_HOME")
    return Home.at(chosen_home.get() or (Path(named) if named else None))


def settings() -> "Settings":
    from rpbot.config import load_settings

    return load_settings(home().folder)


def open_store(*, create: bool = False) -> "Store":
    """Without `create`, a mistyped `--home` is an error rather than a new, empty ledger."""
    from rpbot.store import Store

    found = home()
    if create:
        found.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    elif not found.database.exists():
        problem = _(
            "There is no community in {folder} yet. Run `rpbot init`, or name its folder with --home."
        )
        raise UserError(problem.format(folder=found.folder))
    return Store.open(found.database)


def character(store: "Store", text: str) -> "Character":
    from rpbot.roster.finding import one_character

    return one_character(store.roster.everyone(), text)


def organiser(by: str | None) -> str:
    """The name that `--by` stands for."""
    return by or os.environ.get("USER") or os.environ.get("USERNAME") or "organiser"


def plain(text: str) -> str:
    """Players write names and messages, so none of it may steer the terminal."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def say(text: str = "", *, colour: str | None = None, bold: bool = False) -> None:
    typer.secho(plain(text), fg=colour, bold=bold or None)


def say_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False)
    say(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text))


def local_time(at: float, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(at, zone):%Y-%m-%d %H:%M:%S}"


def complain(text: str) -> None:
    print(plain(text), file=sys.stderr)


def show_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, numbers: Collection[int] = ()
) -> None:
    """Columns in line, however wide Hangul is, and nothing cut short. `numbers` are aligned right."""
    from rich.cells import cell_len

    cells = [
        [" ".join(plain("" if cell is None else str(cell)).split()) for cell in row]
        for row in (headings, *rows)
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return gap + cell if column in numbers else cell + gap

    lines = ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]
    say(lines[0], bold=True)
    if lines[1:]:
        say("\n".join(lines[1:]))
