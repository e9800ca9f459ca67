"""What a platform is to the runtime. It makes calls; it never sleeps, retries later or keeps a queue."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from rpbot.model.messages import Invite, Message, Place, Say


@dataclass(frozen=True, slots=True)
class Venue:
    """All that the dealer knows of a platform."""

    name: str
    adds_members: bool  # It can try to add the MPC to a group.
    checks_presence: bool = True  # Private cards go only to players who wrote first, and lately.


class Feed(StrEnum):
    CHAT = "chat"  # Groups and 1:1s.
    TIMELINE = "timeline"  # Recruitment posts.


@dataclass(frozen=True, slots=True)
class Watch:
    """Whose words are wanted. Conversations with nobody from the roster are not read."""

    roster: Collection[str]  # Account ids.
    live: Collection[Place] = ()  # The conversations of open tables.
    saving: bool = False  # The budget is nearly spent, so no table can open in any other group.


@dataclass(frozen=True, slots=True)
class Unread:
    """Something that is no longer being read, to hold the bill down."""

    what: str  # For the operator.
    members: frozenset[str] = frozenset()  # If it is one group: account ids, to know it by.


@dataclass(frozen=True, slots=True)
class Batch:
    """One poll's news. The dealer's own messages, and history from before the first poll, are left out."""

    read_through: float  # Every message sent up to this time is in this batch or an earlier one…
    messages: tuple[Message, ...] = ()  # Oldest first. Repeats are harmless.
    ahead: Mapping[Place, float] = field(default_factory=dict)  # …or up to a later time, for these…
    behind: frozenset[Place] = frozenset()  # …except in these, whose read failed.
    members: Mapping[str, frozenset[str]] = field(default_factory=dict)  # Group id to account ids.
    unread: tuple[Unread, ...] = ()  # Each is given once a day.


class Trouble(StrEnum):
    NETWORK = "network"  # No answer, or the server's own fault. A send may have gone through.
    RATE_LIMIT = "rate_limit"
    NO_CREDIT = "no_credit"
    LOGIN = "login"  # Only a new login mends it.
    KEYS = "keys"  # The saved encryption keys are no longer the account's.


class Unavailable(Exception):
    """Try the same thing again later. The text is safe to log: no secret, no message."""

    def __init__(self, trouble: Trouble, detail: str = "", *, wait: float | None = None) -> None:
        super().__init__(f"{trouble}: {detail}" if detail else str(trouble))
        self.trouble = trouble
        self.detail = detail
        self.wait = wait  # Seconds, when the platform said how long.


class Stale(Exception):
    """The payload was certainly not delivered, and must be prepared again."""


class Undeliverable(Exception):
    """The platform will not take this message or invitation; retrying cannot help. Safe to log."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """One rate limit, as a response reported it."""

    limit: int
    remaining: int
    resets_in: float  # Seconds from that response, so that a wrong local clock does not matter.
    window: float  # Seconds.


class Meter(Protocol):
    """The runtime's pacing and spending, as a platform reports to it around every call."""

    def admit(self, route: str) -> None:
        """Count a call about to be made, or raise `Unavailable` if that route's allowance is used up."""

    def observe(self, route: str, allowances: Iterable[Allowance]) -> None: ...

    def bill(self, item: str, ids: Iterable[str]) -> None:
        """Add one `item` from the price list for each id not yet billed this UTC day."""


class Notebook(Protocol):
    """A platform's durable memory: cursors, key events, members. Values are JSON.

    What a call writes is committed together with its result. What a poll wrote is dropped if it raises.
    """

    def get(self, key: str) -> Any: ...

    def put(self, key: str, value: Any) -> None:
        """`None` deletes."""


@dataclass(frozen=True, slots=True)
class Check:
    """One line of `rpbot doctor`, in the operator's language and free of secrets."""

    subject: str
    ok: bool
    finding: str
    remedy: str = ""


class Platform(Protocol):
    venue: Venue

    def poll(self, feed: Feed, watch: Watch) -> Batch: ...

    def look_up(self, handles: Collection[str]) -> Mapping[str, str]:
        """Account ids by handle as given; handles that do not exist are left out."""

    def room(self, place: Place) -> int:
        """How many characters of any kind are sure to fit in one message there."""

    def prepare(self, outgoing: Say | Invite, key: str) -> str:
        """Build the payload that every attempt will send. `key` is a UUID, new for each payload."""

    def send(self, payload: str) -> float:
        """Deliver a payload at most once, however often it is called; return when it was delivered."""

    def checks(self, mpc_accounts: Mapping[str, str]) -> Iterable[Check]:
        """Look the connection over. `mpc_accounts` is account id by name."""
