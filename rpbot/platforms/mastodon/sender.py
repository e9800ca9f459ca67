"""Posting once, and to exactly the accounts that are meant."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from http import HTTPStatus
from itertools import chain
from typing import Any

from pydantic import BaseModel, TypeAdapter

from rpbot.i18n import _
from rpbot.model.messages import Channel, Invite, Place, Say
from rpbot.model.platform import Stale, Undeliverable
from rpbot.platforms.mastodon.api import DELETES, POSTS, Api, Missing, Refused, account_path, status_path
from rpbot.platforms.mastodon.memory import Memory
from rpbot.platforms.mastodon.shapes import (
    DIRECT,
    Account,
    Context,
    Instance,
    PostLimits,
    Shape,
    Status,
    id_order,
)
from rpbot.platforms.mastodon.text import address_length, address_line, defused, fingerprint, plain_text
from rpbot.platforms.mastodon.threads import Thread, Threads

# One more `@handle `: between splitting and posting, an MPC may join or a handle may change.
SPARE_CHARACTERS = 32
SMALLEST_ROOM = 40
OWN_POSTS_PER_PAGE = 40
CLOCK_SLACK_SECONDS = 60  # The proxy that dates an answer and the server that dates a post may disagree.


class Post(BaseModel):
    key: str
    place: Place
    text: str
    handles: dict[str, str]
    visibility: str
    parent: str | None
    prepared_at: float


class Invitation(BaseModel):
    place: Place
    account: str


PAYLOAD: TypeAdapter[Post | Invitation] = TypeAdapter(Post | Invitation)


class Sender:
    def __init__(self, api: Api, memory: Memory, threads: Threads, dealer_id: str) -> None:
        self._api = api
        self._memory = memory
        self._threads = threads
        self._dealer_id = dealer_id
        self._untried: set[str] = set()  # Any other key may have been posted, perhaps before a restart.

    def learn_length_limit(self) -> int:
        try:
            instance = self._api.get(Instance, "/api/v2/instance")
        except Missing:
            instance = self._api.get(Instance, "/api/v1/instance")
        self._memory.put("characters", instance.configuration.statuses.max_characters)
        return self._length_limit()

    def room(self, place: Place) -> int:
        thread = self._threads.get(place)
        return max(
            self._room_after(thread.handles.values() if thread else ()) - SPARE_CHARACTERS, SMALLEST_ROOM
        )

    def prepare(self, outgoing: Say | Invite, key: str) -> str:
        place = outgoing.place
        if isinstance(outgoing, Invite):
            return Invitation(place=place, account=outgoing.account).model_dump_json()
        thread = self._thread(place)
        if place.channel is Channel.PRIVATE:
            # Asked each time: a handle that has changed hands would deliver the cards to its new owner.
            thread.handles = {place.id: self._existing_handle(place.id)}
        elif not self._api.now:
            self.learn_length_limit()  # Any answer tells the time.
        handles = thread.handles.values()
        self._untried.add(key)
        return Post(
            key=key,
            place=place,
            text=address_line(handles) + defused(outgoing.text, self._room_after(handles)),
            handles=thread.handles,
            visibility=thread.visibility,
            parent=thread.last_post,
            prepared_at=self._api.now,
        ).model_dump_json()

    def send(self, payload: str) -> float:
        post = PAYLOAD.validate_json(payload)
        if isinstance(post, Invitation):
            return self._invite(post)
        if sent_at := self._memory.recall(f"sent/{post.key}"):
            return float(sent_at)
        earlier = None if post.key in self._untried else self._find_earlier_attempt(post)
        self._untried.discard(post.key)
        status = earlier or self._publish(post)
        self._check_audience(post, status)
        thread = self._threads.get(post.place) or Thread(post.handles, visibility=post.visibility)
        self._threads.add_post(status.id, post.place, thread)
        self._memory.remember(f"sent/{post.key}", status.time, self._api.now)
        return status.time

    def _length_limit(self) -> int:
        return int(self._memory.get("characters") or PostLimits().max_characters)

    def _room_after(self, handles: Iterable[str]) -> int:
        return self._length_limit() - address_length(handles)

    def _thread(self, place: Place) -> Thread:
        thread = self._threads.get(place)
        if thread is None and place.channel is not Channel.PRIVATE:
            raise Undeliverable(_("The thread is not known."))
        return thread or Thread()

    def _current_handle(self, account_id: str) -> str | None:
        try:
            return self._api.get(Account, account_path(account_id)).acct
        except Missing:
            return None

    def _existing_handle(self, account_id: str) -> str:
        handle = self._current_handle(account_id)
        if handle is None:
            raise Undeliverable(_("The account no longer exists."))
        return handle

    def _invite(self, invitation: Invitation) -> float:
        """There is nothing to accept: the account is mentioned in the dealer's posts from now on."""
        if invitation.place.channel is not Channel.GROUP:
            raise Undeliverable(_("Only a table takes members."))
        handle = self._existing_handle(invitation.account)
        thread = self._thread(invitation.place)
        if invitation.account not in thread.handles:
            thread.invited.append(invitation.account)
        thread.handles[invitation.account] = handle
        self._threads.save(invitation.place, thread)
        return self._api.now

    def _find_earlier_attempt(self, post: Post) -> Status | None:
        """The server honours an `Idempotency-Key` for an hour at most, so look for the post itself."""
        wanted = fingerprint(post.text)
        since = post.prepared_at - CLOCK_SLACK_SECONDS
        for status in chain(self._replies_to(post.parent), self._own_posts(since)):
            own = status.account.id == self._dealer_id
            unclaimed = own and status.time >= since and self._threads.place_of(status.id) is None
            if unclaimed and fingerprint(plain_text(status.content, status.mentions)) == wanted:
                return status
        return None

    def _replies_to(self, parent: str | None) -> Iterator[Status]:
        """Some servers leave direct posts off their author's profile, but not out of their thread."""
        if parent:
            with suppress(Missing):
                yield from self._api.get(Context, f"{status_path(parent)}/context").descendants

    def _own_posts(self, since: float) -> Iterator[Status]:
        path = f"{account_path(self._dealer_id)}/statuses"
        cursor: dict[str, str] = {}
        while page := self._api.get(list[Status], path, limit=OWN_POSTS_PER_PAGE, **cursor):
            yield from page
            oldest = min(page, key=lambda status: id_order(status.id))
            if oldest.time < since or len(page) < OWN_POSTS_PER_PAGE or oldest.id == cursor.get("max_id"):
                return
            cursor = {"max_id": oldest.id}

    def _publish(self, post: Post) -> Status:
        try:
            if post.parent:
                with suppress(Missing):  # The parent is deleted, so the post stands alone.
                    return self._create(post, in_reply_to_id=post.parent)
            return self._create(post)
        except Refused as refusal:
            if refusal.status == HTTPStatus.UNPROCESSABLE_ENTITY:
                if self._update_handles(post, post.handles):
                    raise Stale(_("A handle has changed.")) from None
            elif not isinstance(refusal, Missing):
                raise
            raise Undeliverable(
                _("The server refused the post (HTTP {status}).").format(status=refusal.status)
            ) from None

    def _create(self, post: Post, **reply: Any) -> Status:
        body = {
            "status": post.text,
            "visibility": post.visibility,
            "language": "ko",
            "allowed_mentions": list(post.handles),  # The server stores nothing that would reach others.
            **reply,
        }
        headers = {"Idempotency-Key": post.key}
        return self._api.call(Status, "POST", "/api/v1/statuses", body, limit=POSTS, headers=headers)

    def _check_audience(self, post: Post, status: Status) -> None:
        """Not every server honours `allowed_mentions`, and none reports a handle that reached nobody."""
        exposed = status.mentioned - post.handles.keys() or (
            post.visibility == DIRECT and status.visibility != DIRECT
        )
        missed = post.handles.keys() - status.mentioned
        if exposed or not status.mentioned:
            self._delete(status)
            if self._update_handles(post, post.handles):
                raise Stale(_("A handle has changed."))
            raise Undeliverable(_("The server gave the post another audience, so it was deleted."))
        # A table plays on without a member whose account is gone.
        if self._update_handles(post, missed):
            self._delete(status)
            raise Stale(_("A handle has changed."))

    def _delete(self, status: Status) -> None:
        try:
            self._api.call(Shape, "DELETE", status_path(status.id), {}, limit=DELETES)
        except Missing:
            raise Undeliverable(
                _("The server gave the post another audience, and did not delete it.")
            ) from None

    def _update_handles(self, post: Post, accounts: Iterable[str]) -> bool:
        """Say whether any of these accounts now goes by another handle than the post used."""
        changed = {
            account: handle
            for account in accounts
            if (handle := self._current_handle(account)) and handle != post.handles[account]
        }
        if changed and (thread := self._threads.get(post.place)):
            thread.handles |= changed
            self._threads.save(post.place, thread)
        return bool(changed)
