"""Messages in and out. Every time is Unix seconds on the platform's clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Channel(StrEnum):
    TIMELINE = "timeline"
    GROUP = "group"
    PRIVATE = "private"


@dataclass(frozen=True, slots=True)
class Place:
    channel: Channel
    id: str  # The post's id, the group's id, or the other person's account id.


@dataclass(frozen=True, slots=True)
class Message:
    id: str  # Given by the platform, unique on it, and the same each time the message is seen.
    place: Place
    sender: str  # Account id.
    text: str
    sent_at: float
    handle: str | None = None  # The sender's, without `@`, if the platform gave it.
    mentions_dealer: bool = False  # For timeline posts: the dealer may reply.
    unreadable: str | None = None  # Why it could not be decrypted or verified; `text` is then empty.


@dataclass(frozen=True, slots=True)
class Say:
    place: Place
    text: str


@dataclass(frozen=True, slots=True)
class Invite:
    place: Place
    account: str


@dataclass(frozen=True, slots=True)
class Coverage:
    """How far the conversations have been read, and since when without a gap."""

    through: float
    unbroken_since: float = 0.0  # The last start-up, or the end of the last minute of failed reads.
    through_by_place: Mapping[Place, float] = field(default_factory=dict)  # Exceptions to the two above.
    unbroken_since_by_place: Mapping[Place, float] = field(default_factory=dict)

    def read_through(self, place: Place) -> float:
        return self.through_by_place.get(place, self.through)

    def read_since(self, place: Place) -> float:
        return max(self.unbroken_since, self.unbroken_since_by_place.get(place, 0.0))
