"""A platform in memory, for scripts and practice: everything is read and delivered at once."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping

from rpbot.model import limits
from rpbot.model.messages import Channel, Invite, Message, Place, Say
from rpbot.model.platform import Batch, Check, Feed, Venue, Watch


class LocalPlatform:
    """An account's id is also its handle."""

    def __init__(self, venue: Venue, clock: Callable[[], float]) -> None:
        self.venue = venue
        self.groups: dict[str, frozenset[str]] = {}
        self.said: list[tuple[float, Say]] = []
        self._clock = clock
        self._unread: dict[Feed, list[Message]] = {feed: [] for feed in Feed}
        self._sent_at: dict[str, float] = {}

    def hear(self, message: Message) -> None:
        on_timeline = message.place.channel is Channel.TIMELINE
        self._unread[Feed.TIMELINE if on_timeline else Feed.CHAT].append(message)

    def poll(self, feed: Feed, watch: Watch) -> Batch:
        messages = tuple(message for message in self._unread[feed] if message.sender in watch.roster)
        self._unread[feed] = []
        active = {message.place.id for message in messages if message.place.channel is Channel.GROUP}
        members = {group: self.groups[group] for group in active & self.groups.keys()}
        return Batch(self._clock(), messages, members=members)

    def look_up(self, handles: Collection[str]) -> Mapping[str, str]:
        return {handle: handle for handle in handles}

    def room(self, place: Place) -> int:
        return limits.MESSAGE_CHARACTERS

    def prepare(self, outgoing: Say | Invite, key: str) -> str:
        body = {"text": outgoing.text} if isinstance(outgoing, Say) else {"account": outgoing.account}
        return json.dumps({"key": key, "channel": outgoing.place.channel, "id": outgoing.place.id, **body})

    def send(self, payload: str) -> float:
        sent = json.loads(payload)
        if sent["key"] not in self._sent_at:
            self._sent_at[sent["key"]] = now = self._clock()
            if "text" in sent:
                self.said.append((now, Say(Place(Channel(sent["channel"]), sent["id"]), sent["text"])))
            elif sent["id"] in self.groups:
                self.groups[sent["id"]] |= {sent["account"]}
        return self._sent_at[sent["key"]]

    def checks(self, mpc_accounts: Mapping[str, str]) -> Iterable[Check]:
        return ()  # There is no connection to look over.
