"""Reading one conversation from its bookmark on, for as few billed events as possible."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from rpbot.i18n import _
from rpbot.model.messages import Message
from rpbot.platforms.x import cipher
from rpbot.platforms.x.api import Api
from rpbot.platforms.x.cipher import CipherError, Words
from rpbot.platforms.x.conversations import Conversation, Page, event_pages
from rpbot.platforms.x.envelope import Content, Event, Garbled, GroupChange
from rpbot.platforms.x.keys import Directory, Keyring
from rpbot.platforms.x.notes import Bookmark, Notes

MOST_CLUTTER = 7
RECENT_IDS = 40


class Unreadable(Exception):
    """The text is for the operator."""


@dataclass(frozen=True, slots=True)
class Events:
    """A count of billed events, or a limit on them."""

    everyones: float
    strangers: float  # Those of them that nobody on the roster sent.


@dataclass(frozen=True, slots=True)
class News:
    messages: list[Message]
    through: float
    bookmark: Bookmark
    billed: Events
    gap: Event | None  # If the read gave up before its bookmark: the oldest event that it reached.


class Links:
    """Each event names the one before it, which can prove that nothing lies between it and a bookmark.

    That saves fetching the dealer's own messages. X does not document it, so it is relied on only
    once it has been seen to hold between two people, and never again if it is seen to skip a message.
    """

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    @property
    def hold(self) -> bool:
        return self._notes.get("links") is True

    def learn(self, newest_first: list[Event]) -> None:
        for newer, older in pairwise(newest_first):
            if newer.previous is None:
                continue
            if newer.previous < older.sequence and isinstance(older.detail, Content):
                self._notes.put("links", False)
            elif newer.previous == older.sequence and newer.sender != older.sender:
                self._notes.put("links", self._notes.get("links") is not False)

    def adjoins(self, event: Event, cursor: int) -> bool:
        return self.hold and event.previous is not None and 0 < event.previous <= cursor


class Reader:
    def __init__(self, api: Api, links: Links, directory: Directory, keyring: Keyring) -> None:
        self._api = api
        self._links = links
        self._directory = directory
        self._keyring = keyring

    def read(
        self, conversation: Conversation, mark: Bookmark, roster: Collection[str], patience: Events
    ) -> News:
        """`mark` is left as it was. Give up after the page on which `patience` runs out."""
        pages, gap = self._fetch(conversation, mark, roster, patience)
        events = list({event.sequence: event for page in pages for event in page.events}.values())[::-1]
        fresh = [event for event in events if _is_new(event, mark)]
        after = replace(mark)
        messages = list(self._messages(conversation, after, events, fresh, pages, roster))
        for event in fresh:
            if isinstance(event.detail, GroupChange) and after.members is not None:
                after.members = sorted({*after.members, *event.detail.added} - event.detail.removed)
        after.cursor = max([mark.cursor, *(event.sequence for event in events)])
        after.clutter = min(MOST_CLUTTER, sum(event.detail is None for event in fresh))
        after.read_at = pages[0].reply.answered_at
        # One conversation's events are served in order, so none can be missing below the newest.
        through = max([pages[0].reply.complete_through, *(message.sent_at for message in messages)])
        return News(messages, through, after, self._count(fresh, roster), gap)

    def _fetch(
        self, conversation: Conversation, mark: Bookmark, roster: Collection[str], patience: Events
    ) -> tuple[list[Page], Event | None]:
        pages: list[Page] = []
        events: list[Event] = []
        for page in event_pages(self._api, conversation, self._first_page_size(mark)):
            pages.append(page)
            self._links.learn(events[-1:] + page.events)
            events += page.events
            if events and (not _is_new(events[-1], mark) or self._links.adjoins(events[-1], mark.cursor)):
                break
            so_far = self._count(events, roster)
            if so_far.everyones >= patience.everyones or so_far.strangers >= patience.strangers:
                return pages, events[-1]
        return pages, None

    def _first_page_size(self, mark: Bookmark) -> int:
        """One message and the usual receipts. Without links, only an event already read shows the end."""
        return (1 if self._links.hold else 2) + mark.clutter

    def _count(self, events: list[Event], roster: Collection[str]) -> Events:
        strangers = sum(event.sender not in roster and event.sender != self._api.account for event in events)
        return Events(len(events), strangers)

    def _messages(
        self,
        conversation: Conversation,
        mark: Bookmark,
        events: list[Event],
        fresh: list[Event],
        pages: list[Page],
        roster: Collection[str],
    ) -> Iterator[Message]:
        dealer = self._api.account
        changes = self._keyring.keep_from(conversation, *pages)
        joined = max(
            (e.sequence for e in fresh if isinstance(e.detail, GroupChange) and dealer in e.detail.added),
            default=0,
        )
        known_through = max([mark.cursor, *(e.sequence for e in events if not _is_new(e, mark))])
        seen = {event.sequence for event in events}
        for event in fresh:
            if not isinstance(event.detail, Content | Garbled) or event.sender == dealer:
                continue
            signed_id = f"{event.sender}:{event.message_id}"
            if (event.sender and event.sender not in roster) or signed_id in mark.recent:
                continue
            name = str(event.sequence)
            try:
                words = self._words(conversation, event, changes, may_refresh=event.sequence > joined)
            except Unreadable as reason:
                if event.sequence > joined:
                    yield Message(
                        name, conversation.place, event.sender, "", event.sent_at, unreadable=str(reason)
                    )
                continue
            if event.message_id:
                mark.recent = [*mark.recent, signed_id][-RECENT_IDS:]
            if words is None or not words.text:
                continue
            if words.edits is not None:
                # An edit counts only when X served it in place of a message that we never saw.
                if words.edits in seen or not known_through < words.edits < event.sequence:
                    continue
                seen.add(words.edits)
            yield Message(name, conversation.place, event.sender, words.text, event.sent_at)

    def _words(
        self, conversation: Conversation, event: Event, changes: dict[str, Event], *, may_refresh: bool
    ) -> Words | None:
        content, key = event.detail, None
        if not isinstance(content, Content):
            raise Unreadable(_("X sent it in a form that rpbot does not know."))
        if content.key_version is None:
            if conversation.is_group or any(change.sequence < event.sequence for change in changes.values()):
                raise Unreadable(_("It came unencrypted in an encrypted conversation."))
        else:
            signer = self._directory.signer(event)
            if not (
                signer
                and event.conversation == conversation.id
                and cipher.message_is_signed(event, content, signer)
            ):
                raise Unreadable(_("Its signature does not match the sender's keys."))
            key = self._keyring.open(changes.get(content.key_version))
            if key is None and may_refresh:
                self._directory.confirm_own(again=True)
                changes |= self._keyring.fetch_all(conversation)
                key = self._keyring.open(changes.get(content.key_version))
            if key is None:
                raise Unreadable(_("The dealer was not given a valid key for it."))
        try:
            return cipher.decrypt(event, content, key)
        except CipherError:
            raise Unreadable(_("It could not be decrypted.")) from None


def _is_new(event: Event, mark: Bookmark) -> bool:
    return event.sequence > mark.cursor and event.sent_at >= mark.floor
