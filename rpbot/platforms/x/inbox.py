"""A poll of X Chat: list the inbox, then read only the conversations that moved."""

import logging
from dataclasses import dataclass, field, replace

from rpbot.i18n import _
from rpbot.model.messages import Message, Place
from rpbot.model.platform import Batch, Trouble, Unavailable, Watch
from rpbot.platforms.x.api import Api, Json, Refused, Reply
from rpbot.platforms.x.conversations import (
    CONVERSATIONS,
    PEOPLE,
    Conversation,
    conversation_at,
    conversation_named,
    describe_group,
)
from rpbot.platforms.x.notes import Bookmark, Notes
from rpbot.platforms.x.rations import Rations
from rpbot.platforms.x.reader import Events, Reader
from rpbot.platforms.x.requests import REQUESTS, MessageRequests
from rpbot.platforms.x.wire import format_time, parse_time

log = logging.getLogger(__name__)

# Keeping lately active groups in the listing shows a new member at once, for no extra call.
LISTED_FOR_SECONDS = 600
LATE_LISTING_SECONDS = 120  # How far back a conversation is read when it is first seen.
# The inbox shows only messages that notify, so open tables are also read when it shows nothing.
GROUP_SWEEP_SECONDS = 240
PRIVATE_SWEEP_SECONDS = 900
AWAIT_SECONDS = 20  # For an event that the inbox announced: it may be late, or deleted.
REFUSED_REST_SECONDS = 60
# A 1:1 refused for this long counts as silent, or its player could freeze a losing hand by closing it.
CLOSED_AFTER_SECONDS = 600
PASSING_TROUBLES = (Trouble.NETWORK, Trouble.RATE_LIMIT)


@dataclass(slots=True)
class _Poll:
    watch: Watch
    rations: Rations
    now: float
    floor: float  # For conversations not seen before.
    owed: set[str]  # Conversations to read whether or not they are listed.
    messages: list[Message] = field(default_factory=list)
    ahead: dict[Place, float] = field(default_factory=dict)
    behind: set[Place] = field(default_factory=set)
    members: dict[str, frozenset[str]] = field(default_factory=dict)

    def fall_behind(self, conversation: Conversation, mark: Bookmark) -> None:
        refused_for = self.now - (mark.refused_since or self.now)
        if conversation.is_group or refused_for < CLOSED_AFTER_SECONDS:
            self.behind.add(conversation.place)


class Inbox:
    def __init__(self, api: Api, notes: Notes, reader: Reader) -> None:
        self._api = api
        self._notes = notes
        self._reader = reader
        self.requests = MessageRequests(api)
        self._failing: set[str] = set()  # Conversations and listings whose last read failed.

    def poll(self, watch: Watch) -> Batch:
        if self._api.account in watch.roster:  # It is in every group, and would make them all wanted.
            watch = replace(watch, roster=set(watch.roster) - {self._api.account})
        state = self._notes.get("inbox")
        if state is None:
            return self._begin(watch)
        started, through = state["started"], state["through"]
        first, listed = self.listing(through - LISTED_FOR_SECONDS)
        floor = max(started, through - LATE_LISTING_SECONDS)
        rations = Rations(self._notes, watch, self._api.account, first.answered_at)
        poll = _Poll(watch, rations, first.answered_at, floor, set(state["owed"]))
        live = [each for place in watch.live if (each := conversation_at(place, self._api.account))]
        known = [each for each in live if self._notes.bookmark(each.id)]

        awaiting = len(known) < len(live)
        if not first.meta.get("has_message_requests") or self._take_requests(poll, started, awaiting):
            through = max(through, first.complete_through)
        else:
            # Somebody's first message may be waiting, which says nothing against the conversations we know.
            poll.ahead = {each.place: first.complete_through for each in known}

        owed = filter(None, (conversation_named(name, self._api.account) for name in sorted(poll.owed)))
        for conversation in dict.fromkeys([*known, *listed, *owed]):
            self._visit(poll, conversation, listed.get(conversation))

        self._notes.put("inbox", {"started": started, "through": through, "owed": sorted(poll.owed)})
        return Batch(
            through,
            tuple(sorted(poll.messages, key=lambda message: (message.sent_at, int(message.id)))),
            {place: time for place, time in poll.ahead.items() if place not in poll.behind},
            frozenset(poll.behind),
            poll.members,
            tuple(rations.unread),
        )

    def listing(self, since: float | None) -> tuple[Reply, dict[Conversation, Json]]:
        """The first page, and the conversations active since a time; with none, just that page's."""
        detailed = PEOPLE | {"chat_conversation.fields": "id,type,updated_at,newest_event_id"}
        plain = PEOPLE | {"chat_conversation.fields": "id,type,updated_at"}
        recent = {} if since is None else {"start_time": format_time(since)}
        pages = []
        for page in self._api.pages("inbox", CONVERSATIONS, [100], detailed | recent, detailed, plain, {}):
            pages.append(page)
            oldest = page.rows[-1].get("updated_at") if page.rows else None
            if since is None or (oldest and self._api.fallbacks["inbox"] and parse_time(oldest) < since):
                break
        rows = (
            (conversation_named(row["id"], self._api.account), row) for page in pages for row in page.rows
        )
        return pages[0], {conversation: row for conversation, row in rows if conversation}

    def _begin(self, watch: Watch) -> Batch:
        """Put a bookmark at the end of everything, reading nothing."""
        first, listed = self.listing(None)
        members = {}
        for conversation, row in listed.items():
            mark = _with_people(Bookmark(read_at=first.answered_at), row)
            if _is_wanted(conversation, mark, watch) and row.get("newest_event_id"):
                self._notes.save(conversation.id, replace(mark, cursor=int(row["newest_event_id"])))
                if mark.members:
                    members[conversation.id] = frozenset(mark.members)
        self._notes.put("inbox", {"started": first.asked_at, "through": first.complete_through, "owed": []})
        return Batch(first.complete_through, members=members)

    def _take_requests(self, poll: _Poll, started: float, awaiting: bool) -> bool:
        """Owe a read to each request that is accepted; say whether they were all seen."""
        if not self.requests.is_due(poll.now, awaiting=awaiting):
            return False
        try:
            for conversation in self.requests.accept(poll.watch.roster, poll.now):
                mark = self._notes.bookmark(conversation.id) or Bookmark(floor=started)
                self._notes.save(conversation.id, mark)
                poll.owed.add(conversation.id)
        except (Refused, Unavailable) as error:
            self._survive(error, REQUESTS)
            return False
        self._failing.discard(REQUESTS)
        return True

    def _visit(self, poll: _Poll, conversation: Conversation, row: Json | None) -> None:
        """Read one conversation if it needs it. Its failure is its own."""
        saved = self._notes.bookmark(conversation.id)
        mark = _with_people(saved or Bookmark(floor=poll.floor), row or {})
        live = conversation.place in poll.watch.live
        if poll.now < mark.retry_at:
            poll.fall_behind(conversation, mark)
            return
        try:
            if conversation.is_group and mark.members is None:
                mark = _with_people(mark, describe_group(self._api, conversation))
            wanted = _is_wanted(conversation, mark, poll.watch)
            due = saved is None or mark.members != saved.members or _is_due(poll, conversation, mark, row)
            patience = poll.rations.left(conversation, mark) if wanted and due else None
            if patience:
                mark = self._read(poll, conversation, mark, row, patience)
            elif live and due:  # A table loses nothing: it waits, with its clocks stopped.
                poll.behind.add(conversation.place)
                poll.owed.add(conversation.id)
            elif due or not wanted:
                poll.owed.discard(conversation.id)
                if saved or (conversation.is_group and "member_ids" not in (row or {})):
                    updated_at = (row or {}).get("updated_at", mark.updated_at)
                    mark = replace(mark, floor=poll.now, passed=_announced(row), updated_at=updated_at)
                    self._notes.save(conversation.id, mark)
                return
        except (Refused, Unavailable) as error:
            self._survive(error, conversation.id)
            rest = REFUSED_REST_SECONDS if isinstance(error, Refused) else error.wait or 0
            refused_since = (mark.refused_since or poll.now) if isinstance(error, Refused) else None
            mark = replace(mark, retry_at=poll.now + rest if rest else 0.0, refused_since=refused_since)
            poll.fall_behind(conversation, mark)
            poll.owed.add(conversation.id)
            if isinstance(error, Refused) and not live and row is None:  # The dealer was removed.
                poll.owed.remove(conversation.id)
        if mark.members and (
            saved is None or mark.members != saved.members or conversation.place in poll.ahead
        ):
            poll.members[conversation.id] = frozenset(mark.members)
        self._notes.save(conversation.id, mark)

    def _read(
        self, poll: _Poll, conversation: Conversation, mark: Bookmark, row: Json | None, patience: Events
    ) -> Bookmark:
        news = self._reader.read(conversation, mark, poll.watch.roster, patience)
        # An announced event that is never served, as when it was deleted, still takes a call each time.
        billed = replace(news.billed, everyones=max(news.billed.everyones, min(1, _announced(row))))
        poll.rations.spend(conversation, mark, billed)
        if news.gap and conversation.place in poll.watch.live:  # A bet may lie in it.
            reason = _("It was buried under strangers' messages.")
            name, sent_at = str(news.gap.sequence), news.gap.sent_at
            poll.messages.append(Message(name, conversation.place, "", "", sent_at, unreadable=reason))
        poll.messages += news.messages
        self._failing.discard(conversation.id)
        updated_at = (row or {}).get("updated_at", mark.updated_at)
        mark = replace(news.bookmark, updated_at=updated_at, refused_since=None)
        if _announced(row) > max(mark.cursor, mark.passed):
            mark.awaited_since = mark.awaited_since or poll.now
            if poll.now - mark.awaited_since < AWAIT_SECONDS:
                poll.behind.add(conversation.place)
                poll.owed.add(conversation.id)
                return mark
            mark.passed = _announced(row)
        poll.owed.discard(conversation.id)
        poll.ahead[conversation.place] = news.through
        return replace(mark, awaited_since=None)

    def _survive(self, error: Refused | Unavailable, what: str) -> None:
        """Carry on with the rest of the poll, unless the trouble is the whole account's."""
        if isinstance(error, Unavailable) and error.trouble not in PASSING_TROUBLES:
            raise error
        if what not in self._failing:
            self._failing.add(what)
            log.warning(_("Could not read {what}; trying again ({reason}).").format(what=what, reason=error))


def _announced(row: Json | None) -> int:
    return int((row or {}).get("newest_event_id") or 0)


def _with_people(mark: Bookmark, row: Json) -> Bookmark:
    if not (row.get("member_ids") and row["id"].startswith("g")):
        return mark
    return replace(mark, members=sorted(row["member_ids"]), admins=sorted(row.get("admin_ids") or ()))


def _is_wanted(conversation: Conversation, mark: Bookmark, watch: Watch) -> bool:
    people = (mark.members or ()) if conversation.is_group else (conversation.place.id,)
    return conversation.place in watch.live or any(person in watch.roster for person in people)


def _is_due(poll: _Poll, conversation: Conversation, mark: Bookmark, row: Json | None) -> bool:
    live = conversation.place in poll.watch.live
    sweep = GROUP_SWEEP_SECONDS if conversation.is_group else PRIVATE_SWEEP_SECONDS
    rested = poll.now - mark.read_at >= sweep
    if conversation.id in poll.owed or (live and rested):
        return True
    if row is None:
        return False
    if _announced(row):
        return _announced(row) > max(mark.cursor, mark.passed)
    # Without that field nothing proves that the conversation stood still.
    return live or (row["updated_at"] != mark.updated_at if "updated_at" in row else rested)
