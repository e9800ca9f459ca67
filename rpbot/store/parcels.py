"""Messages that may have gone out, kept so that a retry sends the same bytes."""

import json
from dataclasses import dataclass, field

from rpbot.model.messages import Place
from rpbot.store.rows import Rows, to_json


@dataclass(frozen=True, slots=True)
class Parcel:
    """A conversation's packed lines as messages. It goes when they are delivered or have failed."""

    pieces: tuple[str, ...] = field(repr=False)  # Still to send. Only a very long line needs several.
    payload: str | None = field(default=None, repr=False)  # The first piece's.


class Parcels(Rows):
    def get(self, platform: str, place: Place) -> Parcel | None:
        query = "SELECT pieces, payload FROM parcel WHERE platform = ? AND channel = ? AND place = ?"
        for pieces, payload in self._db.execute(query, (platform, place.channel, place.id)).fetchall():
            return Parcel(tuple(json.loads(pieces)), payload)
        return None

    def save(self, platform: str, place: Place, parcel: Parcel) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO parcel VALUES (?, ?, ?, ?, ?)",
            (platform, place.channel, place.id, to_json(parcel.pieces), parcel.payload),
        )
