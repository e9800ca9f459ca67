"""Noticing a table that waits on one conversation while the platform as a whole is being read."""

from rpbot.model.messages import Channel, Coverage, Place
from rpbot.store import Store

STALL_SECONDS = 300


class Stalls:
    def __init__(self, store: Store, network: str) -> None:
        self.tables: list[int] = []
        self._store = store
        self._network = network
        self._moved: dict[Place, tuple[float, float]] = {}  # How far each was read, and our time then.

    def note_read(self, coverage: Coverage, now: float) -> None:
        earlier, self._moved = self._moved, {}
        for place in self._store.tables.live_places(self._network):
            through = coverage.read_through(place)
            before, since = earlier.get(place, (None, now))
            self._moved[place] = through, since if through == before else now
        stalled = (place for place, (_through, since) in self._moved.items() if now - since >= STALL_SECONDS)
        self.tables = sorted({table for place in stalled if (table := self._table_at(place))})

    def _table_at(self, place: Place) -> int | None:
        if place.channel is Channel.GROUP:
            row = self._store.tables.in_group(self._network, place.id)
        else:
            row = self._store.tables.listening_to(self._store.roster.identify(self._network, place.id) or 0)
        return row.id if row else None
