"""Plays the inbox in the order it was sent, one transaction for each message and each clock."""

import logging
import math
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rpbot.config import Settings
from rpbot.dealer import clocks
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.house import Chance, House
from rpbot.dealer.messages import halt, hear, report_unreadable
from rpbot.dealer.table import Table
from rpbot.model import limits
from rpbot.model.alerts import AlertKind
from rpbot.model.messages import Channel, Coverage, Message, Place
from rpbot.model.platform import Batch, Venue
from rpbot.model.verdicts import Verdict
from rpbot.store import StorageFailure, Store
from rpbot.store.inbox import Handling, Received
from rpbot.store.outbox import Delivery, Kind, Line
from rpbot.store.tables import TableRow

log = logging.getLogger(__name__)


class Dealer:
    def __init__(self, store: Store, settings: Settings, venue: Venue, chance: Chance | None = None) -> None:
        self._house = House(store, settings, venue, chance or Chance())
        self._store = store
        self._platform = venue.name

    def receive(self, batch: Batch) -> None:
        """Inside the caller's transaction. Strangers' messages are not even stored."""
        store, platform = self._store, self._platform
        for group, accounts in batch.members.items():
            store.tables.set_members(platform, group, accounts)
            if table := store.tables.in_group(platform, group):
                store.tables.wake(table.id)
        for message in batch.messages:
            character = store.roster.identify(platform, message.sender, message.handle)
            if character is None:
                if message.unreadable and not message.sender:
                    self._halt_for_anonymous(message)
                continue
            if message.place.channel is Channel.GROUP and message.place.id not in batch.members:
                store.tables.add_member(platform, message.place.id, message.sender)
            # One character past the limit is enough to refuse it; half an emoji cannot be stored.
            text = message.text[: limits.MESSAGE_CHARACTERS + 1].encode(errors="replace").decode()
            store.inbox.add(platform, replace(message, text=text), character)

    def _halt_for_anonymous(self, message: Message) -> None:
        """Too garbled to say who sent it, so it may have been a bet."""
        row = self._store.tables.in_group(self._platform, message.place.id)
        table = Table(self._house, row, message.sent_at) if row else None
        report_unreadable(self._house, table, message.sent_at, str(message.unreadable))
        if table:
            table.save(due_at=None)

    def delivered(self, line: Line, at: float) -> None:
        """Inside the caller's transaction."""
        self._store.outbox.mark(line.id, Delivery.DELIVERED, at)
        if line.table:
            self._store.tables.wake(line.table)

    def failed(self, line: Line, at: float, why: str) -> None:
        """Inside the caller's transaction."""
        self._store.outbox.mark(line.id, Delivery.FAILED)
        if line.table:
            self._store.tables.wake(line.table)
            if line.kind is Kind.SAY:
                self._store.alerts.add(AlertKind.UNDELIVERABLE, at, why, line.table)

    def advance(self, coverage: Coverage, *, may_start: bool = True) -> None:
        """Play every waiting message and due clock, as far as the conversations have been read."""
        self._house.may_start, self._house.coverage = may_start, coverage
        held: set[Place | int] = set()  # Conversations and tables with an earlier message still waiting.
        for message in self._store.inbox.waiting(self._platform):
            table = self._table_of(message)
            scope: set[Place | int] = {message.place, table.id} if table else {message.place}
            if scope & held or not self._play(message, table, coverage):
                held |= scope
        latest = max([coverage.through, 0.0, *coverage.through_by_place.values()])
        for row in self._store.tables.due(self._platform, latest):
            if row.id not in held:
                self._run_clock(row.id, math.inf, coverage)

    def _table_of(self, message: Received) -> TableRow | None:
        if message.place.channel is Channel.GROUP:
            return self._store.tables.in_group(self._platform, message.place.id)
        private = message.place.channel is Channel.PRIVATE
        table = self._store.tables.listening_to(message.character) if private else None
        return table if table and table.platform == self._platform else None

    def _play(self, message: Received, row: TableRow | None, coverage: Coverage) -> bool:
        """False if the message has to wait."""
        if row and row.due_at is not None and row.due_at < message.sent_at:
            # A message sent at the very deadline is in time.
            self._run_clock(row.id, math.nextafter(message.sent_at, -math.inf), coverage)
        with self._contained(message, row.id if row else None), self._store.transaction():
            if not self._store.inbox.is_waiting(message.id):
                return True
            row = self._table_of(message)
            table = Table(self._house, row, message.sent_at) if row else None
            if not _ready(message, row, table, coverage):
                return False
            self._hear(Hearing(self._house, message, self._store.roster.get(message.character), table))
        return True

    def _hear(self, hearing: Hearing) -> None:
        hand = _live_hand(hearing.table)
        verdict = hear(hearing)
        if table := hearing.table:
            clocks.go_on(table)
            table.save(clocks.due_at(table))
        if hearing.confidential:
            self._store.inbox.keep_private(hearing.message.id)
        self._store.inbox.finish(
            hearing.message.id,
            Handling.HANDLED,
            table=table.id if table else None,
            hand=hand or _live_hand(table),
            reading=verdict,
        )

    def _run_clock(self, table_id: int, until: float, coverage: Coverage) -> None:
        with self._contained(None, table_id), self._store.transaction():
            row = self._store.tables.get(table_id)
            if row and row.is_open:
                table = Table(self._house, row, until)
                now = min(until, clocks.read_through(table, coverage))
                if now > 0:  # Otherwise one of its conversations has not been read since start-up.
                    clocks.run_until(table, now, coverage)
                    table.save(clocks.due_at(table))

    @contextmanager
    def _contained(self, message: Received | None, table_id: int | None) -> Iterator[None]:
        """A fault in the code stops one table, never the dealer."""
        try:
            yield
        except StorageFailure:
            raise
        except Exception as error:
            # Without the error's own text, which could hold a private card.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s at table %s\n%s", type(error).__name__, table_id, frames)
            with self._store.transaction():
                self._set_aside(message, table_id, type(error).__name__)

    def _set_aside(self, message: Received | None, table_id: int | None, fault: str) -> None:
        row = self._store.tables.get(table_id) if table_id else None
        table = Table(self._house, row, 0.0) if row and row.is_open else None
        at = message.sent_at if message else table.state.active_at if table else 0.0
        if message:
            hand = _live_hand(table)
            if table and table.listens_to:
                self._store.inbox.keep_private(message.id)
            self._store.inbox.finish(
                message.id, Handling.SET_ASIDE, table=table_id, hand=hand, reading=Verdict.SET_ASIDE
            )
            fault = f"{self._store.roster.get(message.character).name}: {fault}"
        self._store.alerts.add(AlertKind.SET_ASIDE, at, fault, table_id)
        if table:
            table.now = at
            halt(table, "fault")
            table.save(due_at=None)


def _ready(message: Received, row: TableRow | None, table: Table | None, coverage: Coverage) -> bool:
    if message.place.channel is Channel.TIMELINE:
        return True
    if row is None or table is None:
        return message.sent_at <= coverage.read_through(message.place)
    clock_first = row.due_at is not None and row.due_at < message.sent_at
    read = message.sent_at <= clocks.read_through(table, coverage)
    return read and not clock_first and not clocks.awaits_delivery(table)


def _live_hand(table: Table | None) -> int | None:
    return table.state.progress.hand if table and table.state.progress else None
