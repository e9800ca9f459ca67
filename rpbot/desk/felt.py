"""The open tables as the desk draws them."""

from dataclasses import dataclass, fields

from rpbot.audit.story import tell
from rpbot.dealer.overview import TableView, open_tables
from rpbot.dealer.state import Stage
from rpbot.store import Store


@dataclass(frozen=True, slots=True)
class Felt(TableView):
    last_hand: int | None = None  # Between hands, its face-up cards are still on the table.


def felts(store: Store) -> dict[int, Felt]:
    return {view.id: _felt(store, view) for view in open_tables(store)}


def _felt(store: Store, view: TableView) -> Felt:
    shown = {field.name: getattr(view, field.name) for field in fields(view)}
    last_hand = store.history.last_hand(view.id) if view.stage is Stage.RESTING else None
    if last_hand:
        story = tell(store, last_hand)
        seats = {
            seat.character.id: number for number, seat in enumerate(view.seats)
        }  # The order has moved on.
        shown["cards"] = {
            holder if isinstance(holder, str) else seats.get(story.hand.players[holder], -1): cards
            for holder, cards in story.face_up.items()
        }
    return Felt(**shown, last_hand=last_hand)
