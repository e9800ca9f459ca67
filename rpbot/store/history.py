"""Reading the past back: transfers, hands and talk, each with the message behind it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rpbot.model.game import Reason
from rpbot.model.verdicts import Verdict
from rpbot.store.ledger import GRANTS, purse_of
from rpbot.store.outbox import Delivery
from rpbot.store.rows import Rows
from rpbot.store.totals import Span


class Selection(NamedTuple):
    """Which part of the past is wanted."""

    span: Span
    start: float | None
    end: float | None
    character: int | None


class Quote(NamedTuple):
    id: str  # The platform's.
    character: int
    at: float
    private: bool
    text: str | None  # `None` once erased.


class Movement(NamedTuple):
    id: int
    at: float
    source: str
    target: str
    chips: int
    source_after: int
    target_after: int
    hand: int | None
    entry: int | None
    organiser: str | None
    note: str | None
    reverses: int | None
    reversed_by: int | None
    cause: str | None  # `deal` or `expire`, when one of those moved the chips rather than a message.
    reason: Reason
    message: Quote | None  # Never a private one of a live hand.


class Logged(NamedTuple):
    number: int
    at: float
    entry: dict[str, Any]
    message: Quote | None


class Remark(NamedTuple):
    """A player's kept message, or a line of the dealer's."""

    at: float
    by_dealer: bool
    id: int  # In the outbox or the inbox.
    character: int | None  # Who wrote it; for a dealer's line, whom it is meant for.
    private: bool
    text: str | None  # `None` once erased.
    reading: Verdict | None
    delivery: Delivery | None


_QUOTE = "inbox.message_id, inbox.character, inbox.sent_at, inbox.private, inbox.text"

_MOVEMENTS = f"""
    SELECT transfer.id, at, source, target, chips, source_after, target_after, transfer.hand, entry,
        organiser, note, reverses, (SELECT id FROM transfer AS later WHERE later.reverses = transfer.id),
        CASE WHEN transfer.message IS NULL THEN (
            SELECT key FROM hand_entry AS step, json_each(step.entry)
            WHERE step.hand = transfer.hand AND number = transfer.entry AND key IN ('deal', 'expire')) END,
        reason, {_QUOTE}
    FROM transfer LEFT JOIN inbox ON inbox.id = transfer.message AND NOT (
        inbox.private AND EXISTS (SELECT 1 FROM hand WHERE id = transfer.hand AND status = 'live'))
"""


class History(Rows):
    def file(self) -> Path | None:
        name = self._value("SELECT file FROM pragma_database_list WHERE name = 'main'")
        return Path(name) if name else None

    def names(self) -> dict[int, str]:
        return dict(self._db.execute("SELECT id, name FROM character"))

    def count_transfers(self, selection: Selection) -> int:
        return self._count(_transfer_ids(selection), selection)

    def transfers(self, selection: Selection) -> Iterator[Movement]:
        """Oldest first, as a stream."""
        if selection.character is None:
            return self._movements("BETWEEN :first AND :last ORDER BY 1", selection)
        return self._movements(f"IN ({_transfer_ids(selection)}) ORDER BY 1", selection)

    def latest_transfers(self, selection: Selection, limit: int, offset: int) -> list[Movement]:
        ids = f"{_transfer_ids(selection)} ORDER BY 1 DESC LIMIT {limit:d} OFFSET {offset:d}"
        return list(self._movements(f"IN ({ids}) ORDER BY 1 DESC", selection))

    def latest_by_organisers(self, limit: int, offset: int) -> list[Movement]:
        """Grants, takes, allowances and reversals, newest first."""
        ids = (
            "SELECT id FROM transfer WHERE source = ?1 UNION ALL SELECT id FROM transfer WHERE target = ?1"
            " ORDER BY 1 DESC LIMIT ?2 OFFSET ?3"
        )
        query = f"{_MOVEMENTS} WHERE transfer.id IN ({ids}) ORDER BY 1 DESC"
        return list(map(_movement, self._db.execute(query, (GRANTS, limit, offset))))

    def transfers_of_hand(self, hand: int) -> list[Movement]:
        query = f"{_MOVEMENTS} WHERE transfer.hand = ? ORDER BY 1"
        return list(map(_movement, self._db.execute(query, (hand,))))

    def balance_samples(self, selection: Selection, most: int) -> list[tuple[float, int]]:
        """A character's time and balance after evenly spaced transfers, the last one among them."""
        ids = [row[0] for row in self._run(f"{_transfer_ids(selection)} ORDER BY 1 DESC", selection)]
        stride = max(1, -(-len(ids) // most))
        query = (
            "SELECT at, iif(source = :purse, source_after, target_after) FROM transfer"
            f" WHERE id IN ({', '.join(map(str, ids[::stride]))}) ORDER BY id"
        )
        return list(self._run(query, selection))

    def count_hands(self, selection: Selection) -> int:
        return self._count(_hand_ids(selection), selection)

    def hands(self, selection: Selection) -> Iterator[int]:
        """Those that began in the selection or had chips in play during it; oldest first, as a stream."""
        return (row[0] for row in self._run(f"{_hand_ids(selection)} ORDER BY 1", selection))

    def latest_hands(self, selection: Selection, limit: int, offset: int) -> list[int]:
        query = f"{_hand_ids(selection)} ORDER BY 1 DESC LIMIT {limit:d} OFFSET {offset:d}"
        return [row[0] for row in self._run(query, selection)]

    def log(self, hand: int) -> list[Logged]:
        query = (
            f"SELECT number, at, entry, {_QUOTE} FROM hand_entry LEFT JOIN inbox ON inbox.id = message"
            " WHERE hand_entry.hand = ? ORDER BY number"
        )
        return [
            Logged(number, at, json.loads(entry), _quote(*message))
            for number, at, entry, *message in self._db.execute(query, (hand,))
        ]

    def last_hand(self, table: int) -> int | None:
        """Found by the dealer's lines, which unlike hands are indexed by table."""
        query = "SELECT hand FROM outbox WHERE card_table = ? AND hand IS NOT NULL ORDER BY id DESC LIMIT 1"
        hand: int | None = self._value(query, table)
        return hand

    def talk_of_hand(self, hand: int, *, private: bool) -> list[Remark]:
        return self._talk("hand", hand, private, limit=-1)

    def talk_of_table(self, table: int, *, private: bool, limit: int) -> list[Remark]:
        """The last `limit` remarks, oldest first."""
        return self._talk("card_table", table, private, limit)[-limit:]

    def _talk(self, column: str, key: int, private: bool, limit: int) -> list[Remark]:
        latest = f"{column} = ?1 AND (?2 OR NOT private) ORDER BY id DESC LIMIT ?3"
        query = f"""
            SELECT * FROM (
                SELECT sent_at, 0, id, character, private, text, reading, NULL FROM inbox
                WHERE reading IS NOT NULL AND {latest})
            UNION ALL SELECT * FROM (
                SELECT coalesce(delivered_at, queued_at), 1, id, character, channel = 'private' AS private,
                    text, NULL, state
                FROM outbox WHERE kind <> 'invite' AND {latest})
            ORDER BY 1, 2, 3
        """
        return list(map(_remark, self._db.execute(query, (key, private, limit))))

    def _movements(self, clause: str, selection: Selection) -> Iterator[Movement]:
        return map(_movement, self._run(f"{_MOVEMENTS} WHERE transfer.id {clause}", selection))

    def _count(self, query: str, selection: Selection) -> int:
        [(count,)] = self._run(f"SELECT count(*) FROM ({query})", selection)
        return int(count)

    def _run(self, query: str, selection: Selection) -> Iterator[Any]:
        purse = None if selection.character is None else purse_of(selection.character)
        return self._db.execute(query, selection._asdict() | selection.span._asdict() | {"purse": purse})


def _transfer_ids(selection: Selection) -> str:
    within = "SELECT id FROM transfer WHERE id BETWEEN :first AND :last"
    if selection.character is None:
        return within
    return f"{within} AND source = :purse UNION ALL {within} AND target = :purse"


def _hand_ids(selection: Selection) -> str:
    hands = "SELECT id FROM hand"
    if selection.character is not None:
        hands = (
            "SELECT hand_player.hand FROM hand_player"
            " JOIN hand ON id = hand_player.hand AND character = :character"
        )
    if selection.start is None and selection.end is None:
        return hands
    return f"""
        {hands} LEFT JOIN hand_span ON hand_span.hand = id
        WHERE started_at >= coalesce(:start, -9e15) AND started_at < coalesce(:end, 9e15)
            OR first_transfer <= :last AND (last_transfer >= :first OR status = 'live')
    """


def _movement(row: tuple[Any, ...]) -> Movement:
    return Movement._make((*row[:14], Reason(row[14]), _quote(*row[15:])))


def _quote(message: str | None, character: int, at: float, private: int, text: str | None) -> Quote | None:
    return None if message is None else Quote(message, character, at, bool(private), text)


def _remark(row: tuple[Any, ...]) -> Remark:
    at, by_dealer, number, character, private, text, reading, state = row
    verdict, delivery = reading and Verdict(reading), state and Delivery(state)
    return Remark(at, bool(by_dealer), number, character, bool(private), text, verdict, delivery)
