"""`rpbot tables`: see the open tables, and step in. The running dealer tells the players."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from rpbot.cli import shared
from rpbot.i18n import N_, _

if TYPE_CHECKING:
    from rpbot.dealer.organiser import Organiser
    from rpbot.dealer.overview import TableView

app = typer.Typer(help=N_("List the open tables and alerts; pause, resume, void or close a table."))

Table = Annotated[int, typer.Argument(metavar="TABLE", help=N_("Its number in `rpbot tables`."))]

_STAGES = {
    "asking": N_("opening"),
    "seating": N_("opening"),
    "inviting": N_("waiting for the MPC"),
    "awaiting_mpc": N_("waiting for the MPC"),
    "gathering": N_("waiting for players"),
    "playing": N_("playing"),
    "resting": N_("between hands"),
}


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_()


@app.command("list", help=N_("Print the open tables and the standing alerts."))
def list_() -> None:
    from rpbot.dealer.overview import open_tables
    from rpbot.runtime.alarms import describe

    with shared.open_store() as store, store.snapshot():
        tables, alerts = open_tables(store), store.alerts.standing()
    zone = shared.settings().community.timezone
    if tables:
        headings = (
            _("Table"),
            _("Game"),
            _("Minimum"),
            _("State"),
            _("Players"),
            _("To act"),
            _("Pot"),
            _("Until"),
        )
        shared.show_table(headings, [_row(table, zone) for table in tables], numbers=[0, 2, 6])
    else:
        shared.say(_("No table is open."))
    for alert in alerts:
        told = describe(alert.kind, alert.detail, alert.table)
        shared.say(f"! {shared.local_time(alert.at, zone)} {told}", colour="red")


def _row(table: "TableView", zone: ZoneInfo) -> tuple[object, ...]:
    state, until = _(_STAGES[table.stage]), table.deadline
    if pause := table.pause:
        state, until = _("paused by {by}: {reason}").format(by=pause.by, reason=pause.reason), pause.until
    players = ", ".join(seat.character.name for seat in table.seats)
    to_act = ", ".join(seat.character.name for seat in table.seats if seat.to_act)
    return (
        table.id,
        table.game,
        table.minimum,
        state,
        players,
        to_act,
        table.pot,
        until and shared.local_time(until, zone),
    )


@contextmanager
def _organising(table: int, done: str) -> Iterator["Organiser"]:
    from rpbot.dealer.organiser import Organiser

    with shared.open_store() as store:
        yield Organiser(store, shared.settings())
    shared.say(done.format(table=table))


@app.command(help=N_("Stop a table's clocks for a while, as 총괄 호출 does."))
def pause(table: Table, reason: shared.Reason = "총괄 확인", by: shared.By = None) -> None:
    with _organising(table, _("Table {table} is paused, and will resume by itself.")) as organiser:
        organiser.pause(table, shared.organiser(by), reason, time.time())


@app.command(help=N_("Stop a table's clocks until you resume or void it."))
def hold(table: Table, reason: shared.Reason = "총괄 확인", by: shared.By = None) -> None:
    with _organising(table, _("Table {table} is held until you resume or void it.")) as organiser:
        organiser.hold(table, shared.organiser(by), reason, time.time())


@app.command(help=N_("Let a stopped table go on, with a fresh clock."))
def resume(table: Table) -> None:
    with _organising(table, _("Table {table} goes on.")) as organiser:
        organiser.resume(table, time.time())


@app.command(help=N_("Cancel a table's hand and return every chip."))
def void(table: Table, reason: shared.Reason, by: shared.By = None) -> None:
    with _organising(table, _("The hand at table {table} is void, and every chip is back.")) as organiser:
        organiser.void(table, shared.organiser(by), reason, time.time())


@app.command(help=N_("Close a table that has no hand in progress."))
def close(table: Table) -> None:
    with _organising(table, _("Table {table} is closed.")) as organiser:
        organiser.close(table, time.time())
