"""The history, or the 정산 alone, as an Excel workbook in the operator's language."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TypeAlias
from zoneinfo import ZoneInfo

from openpyxl import Workbook

from rpbot.audit.labels import figure_labels, purse_label, reason_label, status_label
from rpbot.audit.period import select
from rpbot.audit.records import named_result
from rpbot.audit.settlement import Settlement, settlement
from rpbot.audit.sheets import add_sheets
from rpbot.audit.story import Story, tell
from rpbot.audit.writing import Progress, Tally, block, replacing
from rpbot.i18n import _
from rpbot.model.cards import face
from rpbot.store import Store
from rpbot.store.history import Movement

Row: TypeAlias = Sequence[object]


def export_xlsx(
    store: Store,
    path: Path,
    zone: ZoneInfo,
    *,
    character: int | None = None,
    since: date | None = None,
    until: date | None = None,
    progress: Progress | None = None,
) -> dict[str, int]:
    """Return how many `characters`, `hands` and `transfers` were written."""
    with store.snapshot(), replacing(path, store) as file:
        selection = select(store, zone, character, since, until)
        history, names = store.history, store.history.names()
        counts = {"hands": history.count_hands(selection), "transfers": history.count_transfers(selection)}
        tally, book = Tally(progress, sum(counts.values())), Workbook(write_only=True)
        characters = _add_settlement(book, settlement(store, zone, since=since, until=until), character)
        transfers = (_transfer_row(moved, names, zone) for moved in history.transfers(selection))
        add_sheets(book, _("Transfers"), _transfer_columns(), tally.counting(transfers))
        hands = (_hand_row(tell(store, hand), names, zone) for hand in history.hands(selection))
        add_sheets(book, _("Hands"), _hand_columns(), tally.counting(hands))
        book.save(file)
    return {"characters": characters, **counts}


def export_settlement_xlsx(
    store: Store, path: Path, zone: ZoneInfo, *, since: date | None = None, until: date | None = None
) -> None:
    with replacing(path, store) as file:
        book = Workbook(write_only=True)
        _add_settlement(book, settlement(store, zone, since=since, until=until), None)
        book.save(file)


def _add_settlement(book: Workbook, report: Settlement, only: int | None) -> int:
    rows: list[Row] = [
        (who.id, who.name, who.handle, *figures) for who, figures in report.accounts if only in (None, who.id)
    ]
    columns = [(_("No."), 8), (_("Character"), 22), (_("Handle"), 18)]
    columns += [(label, 18) for label in figure_labels()]
    add_sheets(book, _("Settlement"), columns, [*rows, *_settlement_footer(report, totals=only is None)])
    return len(rows)


def _settlement_footer(report: Settlement, *, totals: bool) -> Iterator[Row]:
    if totals:
        yield ()
        yield None, _("All characters"), None, *report.players
        yield None, _("the house"), None, *report.house
        yield None, _("Total"), None, *report.total
        yield None, _("The books balance.") if report.reconciles else _("The books do not balance.")
    for label, day in ((_("First day"), report.since), (_("Last day"), report.until)):
        if day:
            yield None, label, day


def _transfer_columns() -> list[tuple[str, int]]:
    return [
        *((_("No."), 9), (_("Time"), 20), (_("Kind of transfer"), 16), (_("Chips"), 10)),
        *((_("Paid by"), 16), (_("Payer's balance"), 16), (_("Paid to"), 16), (_("Payee's balance"), 16)),
        *((_("Hand"), 9), (_("Message"), 50), (_("Organiser"), 14), (_("Reason"), 30), (_("Reverses"), 12)),
    ]


def _transfer_row(moved: Movement, names: Mapping[int, str], zone: ZoneInfo) -> Row:
    return (
        *(moved.id, _local(moved.at, zone), reason_label(moved.reason), moved.chips),
        *(purse_label(moved.source, names), moved.source_after),
        *(purse_label(moved.target, names), moved.target_after),
        *(moved.hand, moved.message and moved.message.text, moved.organiser, moved.note, moved.reverses),
    )


def _hand_columns() -> list[tuple[str, int]]:
    return [
        *((_("No."), 9), (_("Game"), 12), (_("Status"), 10), (_("Began"), 20), (_("Ended"), 20)),
        *((_("Minimum"), 10), (_("Players"), 30), (_("Cards and result"), 70)),
        *((_("Voided by"), 14), (_("Reason"), 30), (_("Commitment"), 18), (_("Secret"), 18), (_("Salt"), 18)),
        (_("Scripted deck"), 18),
    ]


def _hand_row(story: Story, names: Mapping[int, str], zone: ZoneInfo) -> Row:
    hand, shuffle = story.hand, story.shuffle
    players = [names[player] for player in hand.players]
    return (
        *(hand.id, hand.game, status_label(hand.status), _local(hand.started_at, zone)),
        None if hand.ended_at is None else _local(hand.ended_at, zone),
        *(
            hand.setup.minimum,
            ", ".join(players),
            story.result and block(named_result(story.result, players)),
        ),
        *(hand.voided_by, hand.void_reason, story.commitment, hand.secret.hex() or None),
        *((shuffle.salt, " ".join(map(face, shuffle.stacked)) or None) if shuffle else ()),
    )


def _local(at: float, zone: ZoneInfo) -> datetime:
    """Excel has no zones."""
    return datetime.fromtimestamp(at, zone).replace(tzinfo=None, microsecond=0)
