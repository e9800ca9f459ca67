"""Mastodon has no groups, only posts and their mentions. Here they are sorted into places."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field

from rpbot.model.messages import Channel, Place
from rpbot.model.platform import Watch
from rpbot.platforms.mastodon.api import Api, Missing, status_path
from rpbot.platforms.mastodon.memory import Memory
from rpbot.platforms.mastodon.shapes import DIRECT, Context, Status, id_order


@dataclass(slots=True)
class Thread:
    """Whom the dealer addresses in one place, and under which post."""

    handles: dict[str, str] = field(default_factory=dict)  # By account id, without the dealer.
    invited: list[str] = field(default_factory=list)  # Those of them whom the dealer added.
    opener: str | None = None
    last_post: str | None = None
    visibility: str = DIRECT


class Threads:
    def __init__(self, api: Api, memory: Memory, dealer_id: str) -> None:
        self._api = api
        self._memory = memory
        self._dealer_id = dealer_id

    def get(self, place: Place) -> Thread | None:
        saved = self._memory.recall(f"{place.channel}/{place.id}")
        if saved is None:
            return None
        return Thread(**saved | {"handles": dict(saved["handles"]), "invited": list(saved["invited"])})

    def save(self, place: Place, thread: Thread) -> None:
        self._memory.remember(f"{place.channel}/{place.id}", asdict(thread), self._api.now)
        if place.channel is Channel.GROUP:
            for party in (thread.handles.keys(), thread.handles.keys() - thread.invited):
                self._memory.remember(_party_key(party), place.id, self._api.now)

    def keep(self, places: Collection[Place]) -> None:
        """A paused table may be silent for longer than posts are remembered."""
        for place in places:
            if thread := self.get(place):
                self.save(place, thread)

    def place_of(self, status_id: str | None) -> Place | None:
        saved = self._memory.recall(f"post/{status_id}")
        return Place(Channel(saved[0]), saved[1]) if saved else None

    def add_post(self, status_id: str, place: Place, thread: Thread) -> None:
        self._memory.remember(f"post/{status_id}", [place.channel.value, place.id], self._api.now)
        thread.last_post = max(status_id, thread.last_post or "", key=id_order)
        self.save(place, thread)

    def file(self, status: Status, watch: Watch) -> Place:
        """Decide where a character's post to the dealer belongs, and remember it."""
        if place := self.place_of(status.id):
            return place
        author = status.account
        party = {each.id: each.acct for each in (author, *status.mentions) if each.id != self._dealer_id}
        place = self._place_by_parent(status, party) or self._place_by_party(status, party)
        thread = self.get(place) or Thread(opener=author.id)
        if place.channel is Channel.GROUP and status.visibility == DIRECT:
            if status.in_reply_to_id is None and place not in watch.live:
                # The same people start afresh: last time's MPC is not called back.
                thread = Thread(opener=author.id)
            if not thread.handles:
                thread.handles = party
            for account, handle in party.items():
                if account in thread.handles or (author.id == thread.opener and account in watch.roster):
                    thread.handles[account] = handle
        elif place.channel is Channel.TIMELINE and status.visibility in ("public", "unlisted"):
            thread.visibility = "unlisted"
        thread.handles[author.id] = author.acct
        self.add_post(status.id, place, thread)
        return place

    def _place_by_parent(self, status: Status, party: Collection[str]) -> Place | None:
        if status.in_reply_to_id is None:
            return None
        place = self.place_of(status.in_reply_to_id) or self._place_of_ancestors(status)
        if place is None or place.channel is Channel.TIMELINE:
            return None
        if place.channel is Channel.PRIVATE and status.visibility == DIRECT and len(party) > 1:
            return None
        thread = self.get(place)
        return place if thread and status.account.id in thread.handles else None

    def _place_of_ancestors(self, status: Status) -> Place | None:
        """The parent left the dealer out, or its notification is late; something above it may be known."""
        try:
            ancestors = self._api.get(Context, f"{status_path(status.id)}/context").ancestors
        except Missing:
            return None
        return next(filter(None, (self.place_of(each.id) for each in reversed(ancestors))), None)

    def _place_by_party(self, status: Status, party: Collection[str]) -> Place:
        if status.visibility != DIRECT:
            return Place(Channel.TIMELINE, status.id)
        if len(party) == 1:
            return Place(Channel.PRIVATE, status.account.id)
        if known := self._memory.recall(_party_key(party)):
            place = Place(Channel.GROUP, known)
            thread = self.get(place)
            # The table may have grown since these were all of it.
            if thread and thread.handles.keys() - thread.invited <= set(party) <= thread.handles.keys():
                return place
        return Place(Channel.GROUP, f"thread-{status.id}")


def _party_key(accounts: Collection[str]) -> str:
    return f"party/{','.join(sorted(accounts))}"
