"""The dealer's lines, from queued to delivered."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rpbot.model.messages import Channel, Place
from rpbot.store.rows import Rows


class Kind(StrEnum):
    SAY = "say"
    ASIDE = "aside"  # Advances no hand, so it goes out last.
    INVITE = "invite"  # The text is the account id.


class Delivery(StrEnum):
    QUEUED = "queued"
    PACKED = "packed"  # Part of a message that may have gone out: no longer dropped or merged.
    DELIVERED = "delivered"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    place: Place
    kind: Kind
    state: Delivery
    text: str = field(repr=False)
    queued_at: float
    table: int | None
    hand: int | None
    character: int | None
    delivered_at: float | None


class Outbox(Rows):
    def queue(
        self,
        platform: str,
        place: Place,
        kind: Kind,
        text: str,
        at: float,
        *,
        table: int | None = None,
        hand: int | None = None,
        character: int | None = None,
    ) -> int:
        return self._insert(
            "outbox",
            platform=platform,
            channel=place.channel,
            place=place.id,
            kind=kind,
            text=text,
            queued_at=at,
            card_table=table,
            hand=hand,
            character=character,
        )

    def drop(self, lines: Iterable[int]) -> None:
        """Withdraw those of these lines that have never been attempted."""
        self._db.executemany(
            "DELETE FROM outbox WHERE id = ? AND state = 'queued'", [(line,) for line in lines]
        )

    def unsent(self, platform: str) -> list[Line]:
        return self._select("WHERE state IN ('queued', 'packed') AND platform = ? ORDER BY id", platform)

    def get(self, line: int) -> Line | None:
        return next(iter(self._select("WHERE id = ?", line)), None)

    def mark(self, line: int, state: Delivery, delivered_at: float | None = None) -> None:
        self._db.execute(
            "UPDATE outbox SET state = ?, delivered_at = ? WHERE id = ?", (state, delivered_at, line)
        )

    def asides_since(self, character: int, since: float) -> int:
        query = "SELECT count(*) FROM outbox WHERE kind = 'aside' AND character = ? AND queued_at > ?"
        return int(self._value(query, character, since))

    def _select(self, clause: str, *parameters: Any) -> list[Line]:
        query = (
            "SELECT id, channel, place, kind, state, text, queued_at, card_table, hand, character,"
            f" delivered_at FROM outbox {clause}"
        )
        return [
            Line(number, Place(Channel(channel), place), Kind(kind), Delivery(state), *rest)
            for number, channel, place, kind, state, *rest in self._db.execute(query, parameters)
        ]
