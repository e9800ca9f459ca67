"""Messages from the roster, each kept once, until the dealer has handled it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rpbot.model.messages import Channel, Message, Place
from rpbot.store.rows import Rows


class Handling(StrEnum):
    WAITING = "waiting"
    HANDLED = "handled"
    SET_ASIDE = "set_aside"


@dataclass(frozen=True, slots=True)
class Received:
    id: int
    message_id: str  # The platform's.
    place: Place
    character: int
    text: str | None = field(repr=False)
    sent_at: float
    mentions_dealer: bool
    unreadable: str | None
    table: int | None
    hand: int | None
    reading: str | None


class Inbox(Rows):
    def add(self, platform: str, message: Message, character: int) -> None:
        """A message seen before is ignored, so an edit or a repeat changes nothing."""
        self._db.execute(
            "INSERT INTO inbox (platform, message_id, channel, place, character, text, sent_at,"
            " mentions_dealer, unreadable, private)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?3 = 'private') ON CONFLICT DO NOTHING",
            (
                *(platform, message.id, message.place.channel, message.place.id, character),
                *(message.text, message.sent_at, message.mentions_dealer, message.unreadable),
            ),
        )

    def waiting(self, platform: str) -> list[Received]:
        return self._select("WHERE state = 'waiting' AND platform = ? ORDER BY sent_at, id", platform)

    def is_waiting(self, message: int) -> bool:
        return bool(self._value("SELECT state = 'waiting' FROM inbox WHERE id = ?", message))

    def get(self, message: int) -> Received:
        return self._select("WHERE id = ?", message)[0]

    def finish(
        self, message: int, handling: Handling, *, table: int | None, hand: int | None, reading: str | None
    ) -> None:
        """Only a message with a reading keeps its text: the rest is talk that no audit needs."""
        self._db.execute(
            "UPDATE inbox SET state = ?1, card_table = ?2, hand = ?3, reading = ?4,"
            " text = iif(?4 IS NULL, NULL, text) WHERE id = ?5",
            (handling, table, hand, reading, message),
        )

    def keep_private(self, message: int) -> None:
        self._db.execute("UPDATE inbox SET private = 1 WHERE id = ?", (message,))

    def last_sent_at(self, platform: str, character: int, place: Place, until: float) -> float | None:
        sent_at: float | None = self._value(
            "SELECT max(sent_at) FROM inbox"
            " WHERE character = ? AND platform = ? AND channel = ? AND place = ? AND sent_at <= ?",
            *(character, platform, place.channel, place.id, until),
        )
        return sent_at

    def erase(self, character: int) -> int:
        """Forget the text of a character's handled messages; return how many."""
        query = "UPDATE inbox SET text = NULL WHERE character = ? AND state <> 'waiting' AND text IS NOT NULL"
        return self._db.execute(query, (character,)).rowcount

    def _select(self, clause: str, *parameters: Any) -> list[Received]:
        query = (
            "SELECT id, message_id, channel, place, character, text, sent_at, mentions_dealer, unreadable,"
            f" card_table, hand, reading FROM inbox {clause}"
        )
        return [
            Received(number, message_id, Place(Channel(channel), place), *rest)
            for number, message_id, channel, place, *rest in self._db.execute(query, parameters)
        ]
