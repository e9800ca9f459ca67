"""How far each conversation has been read, and since when without a gap."""

from rpbot.model.messages import Coverage
from rpbot.model.platform import Batch

GAP_SECONDS = 60.0


def extended(before: Coverage | None, batch: Batch, gap_seconds: float) -> Coverage:
    """The coverage once `batch` is stored; `before` is `None` at start-up.

    A gap shows as a jump in the time read through. That is the platform's clock, so it also catches a
    computer that slept.
    """
    newest = max([batch.read_through, *batch.ahead.values()])
    if before is None:
        before = Coverage(through=0.0, unbroken_since=newest)
        since = newest
    else:
        since = newest if batch.read_through - before.through > gap_seconds else before.unbroken_since
    through_by_place = {**batch.ahead, **{place: before.read_through(place) for place in batch.behind}}
    since_by_place = dict(before.unbroken_since_by_place)
    for place in before.through_by_place.keys() | batch.ahead.keys():
        if through_by_place.get(place, batch.read_through) - before.read_through(place) > gap_seconds:
            since_by_place[place] = newest
    later = {place: time for place, time in since_by_place.items() if time > since}
    return Coverage(batch.read_through, since, through_by_place, later)
