"""Reading a newest-first feed so that each entry is seen once, even one that turns up late."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rpbot.platforms.mastodon.api import Api
from rpbot.platforms.mastodon.memory import Memory
from rpbot.platforms.mastodon.shapes import Entry, Notification, Status, id_order

E = TypeVar("E", bound=Entry)

HEAD_ENTRIES = 20
PAGES_PER_POLL = 10
OVERLAP_SECONDS = 120  # For this long, an entry may still appear below one already seen.


@dataclass(frozen=True, slots=True)
class Source(Generic[E]):
    name: str
    path: str
    shape: type[list[E]]
    page_entries: int
    params: Mapping[str, Any]


MENTIONS = Source(
    "mentions",
    "/api/v1/notifications",
    list[Notification],
    80,
    # By default the server hides direct posts from people whom the dealer does not follow.
    {"types": ["mention"], "include_filtered": "true"},
)
HOME = Source("home", "/api/v1/timelines/home", list[Status], 40, {})


@dataclass(frozen=True, slots=True)
class News(Generic[E]):
    entries: list[E]
    listed_through: float  # Whatever the feed listed by this time has now been seen.
    began: float  # The first read; anything older is history.


def read_news(api: Api, memory: Memory, source: Source[E]) -> News[E]:
    """Everything above the floor that is not yet seen. The floor trails the newest entry by the overlap."""
    # The newest page needs no cursor, so it does not count against the paging limit.
    head = api.get(source.shape, source.path, limit=HEAD_ENTRIES, **source.params)
    through = api.asked_at
    cursor = memory.get(source.name)
    if cursor is None:
        floor = max((entry.id for entry in head), key=id_order, default="0")
        memory.put(source.name, {"floor": floor, "seen": [], "began": through})
        return News([], through, through)

    floor = cursor["floor"]
    entries = {entry.id: entry for entry in head if id_order(entry.id) > id_order(floor)}
    if head and len(entries) == len(head):
        backlog, complete = _read_backlog(api, source, floor, min(entries, key=id_order))
        if complete:
            entries |= backlog
        else:
            entries, through = backlog, min(through, max(entry.time for entry in backlog.values()))

    settled = (entry.id for entry in entries.values() if entry.time < api.now - OVERLAP_SECONDS)
    floor = max(settled, key=id_order, default=floor)
    seen = set(cursor["seen"])
    unsettled = sorted(each for each in seen | entries.keys() if id_order(each) > id_order(floor))
    memory.put(source.name, cursor | {"floor": floor, "seen": unsettled})
    return News([entry for entry in entries.values() if entry.id not in seen], through, cursor["began"])


def _read_backlog(api: Api, source: Source[E], above: str, up_to: str) -> tuple[dict[str, E], bool]:
    """Page upwards, and say whether `up_to` was reached. A long backlog takes several polls."""
    entries: dict[str, E] = {}
    for _page in range(PAGES_PER_POLL):
        page = api.get(source.shape, source.path, min_id=above, limit=source.page_entries, **source.params)
        entries |= {entry.id: entry for entry in page if id_order(entry.id) > id_order(above)}
        above = max((entry.id for entry in page), key=id_order, default=up_to)
        if id_order(above) >= id_order(up_to):
            return entries, True
    return entries, False
