"""Naming a conversation, and fetching its events and particulars."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rpbot.model.messages import Channel, Place
from rpbot.model.platform import Trouble, Unavailable
from rpbot.platforms.x.api import Api, Json, Params, Reply
from rpbot.platforms.x.envelope import Event, Garbled, open_envelope
from rpbot.platforms.x.wire import parse_time

CONVERSATIONS = "/2/chat/conversations"
PEOPLE = {"expansions": "member_ids,admin_ids,participant_ids"}
GROUP_FIELDS = "id,type,group_name,group_avatar_url,message_ttl_ms,screen_capture_blocking_enabled"
# Unasked, X promises only an event's id and envelope, and a garbled envelope does not say who sent it.
EVENT_FORMS: tuple[Params, ...] = (
    {"chat_message_event.fields": "id,encoded_event,sender_id,created_at,previous_id"},
    {"chat_message_event.fields": "id,encoded_event,sender_id,created_at"},
    {},
)
# X bills each event served, so pages start tiny and grow only when there is more.
LATER_PAGE_SIZES = (1, 2, 4, 8, 20, 50, 100)


@dataclass(frozen=True, slots=True)
class Conversation:
    place: Place
    id: str  # As events carry it and signatures cover it: `g…` or `A:B`.

    @property
    def is_group(self) -> bool:
        return self.place.channel is Channel.GROUP

    @property
    def path_id(self) -> str:
        return self.id.replace(":", "-")

    @property
    def path(self) -> str:
        return f"{CONVERSATIONS}/{self.path_id}"


@dataclass(frozen=True, slots=True)
class Page:
    events: list[Event]  # Newest first.
    key_events: list[Event]  # Those that X thinks these events need.
    reply: Reply


def conversation_at(place: Place, dealer: str) -> Conversation | None:
    if place.channel is Channel.GROUP and re.fullmatch("g[0-9]+", place.id):
        return Conversation(place, place.id)
    if place.channel is Channel.PRIVATE and re.fullmatch("[0-9]+", place.id) and place.id != dealer:
        return Conversation(place, ":".join(sorted((dealer, place.id), key=int)))
    return None


def conversation_named(name: str, dealer: str) -> Conversation | None:
    """From any of X's spellings: `g…`, `A-B`, `A:B` or the peer's id."""
    if name.startswith("g"):
        return conversation_at(Place(Channel.GROUP, name), dealer)
    peers = set(re.split("[-:]", name)) - {dealer}
    return conversation_at(Place(Channel.PRIVATE, peers.pop()), dealer) if len(peers) == 1 else None


def event_pages(api: Api, conversation: Conversation, first_size: int = 1) -> Iterator[Page]:
    """Go back through a conversation from its newest event."""
    sizes = [first_size, *(size for size in LATER_PAGE_SIZES if size >= first_size)]
    for reply in api.pages("events", f"{conversation.path}/events", sizes, *EVENT_FORMS):
        try:
            events = [_event(row, conversation, reply.answered_at) for row in reply.rows]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Unavailable(Trouble.NETWORK, "events: a page of unknown shape") from None
        api.meter.bill("chat_read", [str(event.sequence) for event in events])
        key_events = map(open_envelope, reply.meta.get("conversation_key_events") or ())
        yield Page(sorted(events, key=lambda event: -event.sequence), list(filter(None, key_events)), reply)


def _event(row: Json, conversation: Conversation, now: float) -> Event:
    event = open_envelope(row.get("encoded_event") or "")
    if event is None or not event.sent_at:
        sent_at = parse_time(row["created_at"]) if "created_at" in row else now
        sender = row.get("sender_id") or ("" if conversation.is_group else conversation.place.id)
        event = replace(event, sent_at=sent_at) if event else Event(0, sender, sent_at, Garbled())
    previous = int(row["previous_id"]) if row.get("previous_id") else event.previous
    return replace(event, sequence=int(row["id"]), previous=previous)


def describe_group(api: Api, group: Conversation) -> Json:
    """A group's members and settings. X allows few of these calls."""
    reply = api.get(
        "conversation",
        group.path,
        PEOPLE | {"chat_conversation.fields": f"{GROUP_FIELDS},admin_settings,pending_member_ids"},
        PEOPLE | {"chat_conversation.fields": GROUP_FIELDS},
    )
    particulars: Json = reply.body.get("data") or {}
    if not particulars.get("member_ids"):
        raise Unavailable(Trouble.NETWORK, "conversation: no members given")
    return particulars | {"id": group.id}
