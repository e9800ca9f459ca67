"""What is remembered between runs. Nothing here is secret, and nothing is cached in memory,
because the runtime drops the writes of a poll that fails."""

from dataclasses import dataclass, field
from typing import Any

from rpbot.model.platform import Notebook
from rpbot.model.units import DAY_SECONDS


@dataclass(slots=True)
class Bookmark:
    """How far one conversation has been read."""

    cursor: int = 0  # The newest sequence id dealt with.
    floor: float = 0.0  # Anything sent earlier is history.
    read_at: float = 0.0
    retry_at: float = 0.0
    refused_since: float | None = None  # X has said no to every read from then on.
    passed: int = 0  # An id that the inbox announced and that is not worth waiting for.
    awaited_since: float | None = None  # When the inbox first announced an event not yet served.
    updated_at: str | None = None
    clutter: int = 0  # Receipts and the like in the last read: a guess at the next one's.
    recent: list[str] = field(default_factory=list)  # Signed message ids, to drop a resend.
    members: list[str] | None = None
    admins: list[str] = field(default_factory=list)


class Notes:
    """One account's part of the notebook, so that another account's login starts afresh."""

    def __init__(self, notebook: Notebook, account: str) -> None:
        self._notebook = notebook
        self._account = account

    def get(self, name: str) -> Any:
        return self._notebook.get(f"{self._account}/{name}")

    def put(self, name: str, value: Any) -> None:
        if value != self.get(name):
            self._notebook.put(f"{self._account}/{name}", value)

    def bookmark(self, conversation: str) -> Bookmark | None:
        saved = self.get(f"bookmark/{conversation}")
        return Bookmark(**saved) if saved else None

    def save(self, conversation: str, bookmark: Bookmark) -> None:
        self.put(f"bookmark/{conversation}", {name: getattr(bookmark, name) for name in Bookmark.__slots__})

    def get_today(self, name: str, now: float) -> Any:
        """A note that is forgotten at 00:00 UTC."""
        day, value = self.get(f"today/{name}") or (None, None)
        return value if day == now // DAY_SECONDS else None

    def put_today(self, name: str, now: float, value: Any) -> None:
        self.put(f"today/{name}", [int(now // DAY_SECONDS), value] if value else None)
