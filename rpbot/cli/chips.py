"""`rpbot chips`: move chips outside any hand, and see where a character's went."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from rpbot.cli import shared
from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

if TYPE_CHECKING:
    from rpbot.store.history import Movement

app = typer.Typer(help=N_("Grant or take chips, reverse a mistake, or see a history."), no_args_is_help=True)

Characters = Annotated[
    list[str] | None, typer.Argument(metavar="CHARACTER", help=N_("Names, aliases or @handles."))
]
Amount = Annotated[str, typer.Argument(metavar="AMOUNT", help=N_("Chips for each of them."))]
Everyone = Annotated[bool, typer.Option("--all", help=N_("Every player on the roster."))]


@app.command(help=N_("Give chips to one or more characters."))
def grant(
    *,
    characters: Characters = None,
    amount: Amount,
    reason: shared.Reason,
    everyone: Everyone = False,
    by: shared.By = None,
) -> None:
    _move(characters or [], amount, reason, everyone, by, taking=False)


@app.command(help=N_("Take chips from one or more characters. If one has too few, nobody loses any."))
def take(
    *,
    characters: Characters = None,
    amount: Amount,
    reason: shared.Reason,
    everyone: Everyone = False,
    by: shared.By = None,
) -> None:
    _move(characters or [], amount, reason, everyone, by, taking=True)


def _move(
    names: list[str], amount: str, reason: str, everyone: bool, by: str | None, *, taking: bool
) -> None:
    from rpbot.dealer.cashier import Cashier
    from rpbot.roster.cells import parse_chips

    chips = parse_chips(amount)
    if everyone == bool(names):
        raise UserError(_("Before the amount, name the characters or give --all; one or the other."))
    with shared.open_store() as store, store.transaction():
        named = dict.fromkeys(shared.character(store, name) for name in names)
        chosen = list(named) or [who for who in store.roster.everyone() if who.plays]
        move = Cashier(store).take if taking else Cashier(store).grant
        move(chosen, chips, shared.organiser(by), reason, time.time())
        rows = [(who.name, f"{-chips if taking else chips:+}", store.ledger.chips(who.id)) for who in chosen]
    shared.show_table((_("Name"), _("Change"), _("Chips")), rows, numbers=[1, 2])


@app.command(help=N_("Undo a grant or a take with an opposite transfer."))
def reverse(
    transfer: Annotated[
        int, typer.Argument(metavar="TRANSFER", help=N_("Its number in `rpbot chips history`."))
    ],
    reason: shared.Reason,
    by: shared.By = None,
) -> None:
    from rpbot.dealer.cashier import Cashier

    with shared.open_store() as store:
        Cashier(store).reverse(transfer, shared.organiser(by), reason, time.time())
    shared.say(_("Transfer {transfer} is reversed.").format(transfer=transfer))


@app.command(help=N_("Print a character's transfers, newest first."))
def history(
    character: Annotated[
        str, typer.Argument(metavar="CHARACTER", help=N_("A name, an alias or an @handle."))
    ],
    page: Annotated[int, typer.Option(metavar="N", min=1, help=N_("Which page; 1 is the newest."))] = 1,
) -> None:
    from rpbot.audit.history import character_history
    from rpbot.audit.labels import reason_label

    zone = shared.settings().community.timezone
    with shared.open_store() as store:
        found = character_history(store, zone, shared.character(store, character).id, page=page)
    rows = [
        (
            moved.id,
            shared.local_time(moved.at, zone),
            f"{chips:+}",
            balance,
            reason_label(moved.reason),
            _cause(moved),
        )
        for chips, balance, moved in found.items
    ]
    shared.show_table(
        ("#", _("Time"), _("Change"), _("Chips"), _("Reason"), _("Cause")), rows, numbers=[0, 2, 3]
    )
    if found.more:
        shared.say(_("For older ones, add --page {page}.").format(page=found.number + 1))


def _cause(moved: "Movement") -> str:
    parts = [
        moved.hand and _("hand {hand}").format(hand=moved.hand),
        moved.organiser and f"{moved.organiser}: {moved.note}",
        moved.message and moved.message.text and f"“{moved.message.text[:60]}”",
        moved.reversed_by and _("reversed by #{transfer}").format(transfer=moved.reversed_by),
    ]
    return " · ".join(str(part) for part in parts if part)
