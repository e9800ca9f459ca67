"""Mentions and the home timeline, as batches of messages."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace

from rpbot.i18n import _
from rpbot.model.messages import Channel, Message, Place
from rpbot.model.platform import Batch, Unavailable, Watch
from rpbot.platforms.mastodon.api import FOLLOWS, Api, Missing, Refused, account_path, status_path
from rpbot.platforms.mastodon.credentials import Credentials
from rpbot.platforms.mastodon.feeds import HOME, MENTIONS, read_news
from rpbot.platforms.mastodon.memory import Memory
from rpbot.platforms.mastodon.shapes import DIRECT, Notification, Shape, Status, Version, id_order
from rpbot.platforms.mastodon.text import names, plain_text, without_address
from rpbot.platforms.mastodon.threads import Threads

# A background job makes each notification, some time after its post. This much is allowed for…
GRACE_SECONDS = 10.0
# …and on a server seen to be slower, twice its delay, up to a limit and for a while.
LONGEST_GRACE_SECONDS = 120.0
SLOW_SPELL_SECONDS = 10 * 60
FOLLOWS_PER_POLL = 20
ROOM_NOTICE = "conversation:"  # How servers with chat rooms mark their "members changed" posts.


class Reader:
    def __init__(self, api: Api, memory: Memory, threads: Threads, dealer: Credentials) -> None:
        self._api = api
        self._memory = memory
        self._threads = threads
        self._dealer = dealer

    def read_mentions(self, watch: Watch) -> Batch:
        news = read_news(self._api, self._memory, MENTIONS)
        self._threads.keep(watch.live)
        self._memory.forget_old(self._api.now)
        wanted = [
            (each, each.status)
            for each in news.entries
            if each.type == "mention" and each.status and self._is_wanted(each.status, watch)
        ]
        messages = []
        for status in _oldest_first(status for _notification, status in wanted):
            version = self._first_version(status)
            if (version or status).time >= news.began:
                messages.append(self._message(status, version, self._threads.file(status, watch)))
        groups = {*watch.live, *(message.place for message in messages)}
        return Batch(
            read_through=news.listed_through - self._grace(wanted),
            messages=tuple(sorted(messages, key=lambda message: message.sent_at)),
            members={
                place.id: frozenset(thread.handles)
                for place in groups
                if place.channel is Channel.GROUP and (thread := self._threads.get(place))
            },
        )

    def read_home(self, watch: Watch) -> Batch:
        news = read_news(self._api, self._memory, HOME)
        messages = tuple(
            self._message(status, _as_it_stands(status), Place(Channel.TIMELINE, status.id))
            for status in _oldest_first(news.entries)
            if self._is_wanted(status, watch)
            and status.time >= news.began
            and status.visibility != DIRECT
            # One that mentions the dealer comes as a notification, and may belong to a table.
            and self._dealer.account_id not in status.mentioned
        )
        with suppress(Unavailable):  # Following can wait for the next poll.
            self._follow(watch.roster)
        return Batch(read_through=news.listed_through - self._grace(()), messages=messages)

    def _is_wanted(self, status: Status, watch: Watch) -> bool:
        return (
            status.account.id in watch.roster
            and status.account.id != self._dealer.account_id
            and status.reblog is None
            and not (status.spoiler_text or "").startswith(ROOM_NOTICE)
        )

    def _first_version(self, status: Status) -> Version | None:
        """The post as it was first said to the dealer, so that an edit cannot change a bet."""
        if status.edited_at is None:
            return _as_it_stands(status)
        try:
            history = self._api.get(list[Version], f"{status_path(status.id)}/history")
        except Missing:
            return None
        said = (
            each for each in history if names(plain_text(each.content, status.mentions), self._dealer.handle)
        )
        return min(said, key=lambda version: version.time, default=None)

    def _message(self, status: Status, version: Version | None, place: Place) -> Message:
        message = Message(
            id=status.id,
            place=place,
            sender=status.account.id,
            text="",
            sent_at=status.time,
            handle=status.account.acct,
            mentions_dealer=place.channel is Channel.TIMELINE and self._dealer.account_id in status.mentioned,
        )
        if version is None:
            return replace(message, unreadable=_("It was edited, and its first version cannot be read."))
        text = without_address(plain_text(version.content, status.mentions), self._dealer.handle)
        return replace(message, text=text, sent_at=version.time)

    def _grace(self, arrivals: Iterable[tuple[Notification, Status]]) -> float:
        grace, until = self._memory.get("grace") or (GRACE_SECONDS, 0.0)
        if until < self._api.now:
            grace = GRACE_SECONDS
        delays = (notified.time - status.time for notified, status in arrivals if status.edited_at is None)
        needed = min(2 * max(delays, default=0.0), LONGEST_GRACE_SECONDS)
        if needed > GRACE_SECONDS and needed >= grace:
            grace = needed
            self._memory.put("grace", [grace, self._api.now + SLOW_SPELL_SECONDS])
        return float(grace)

    def _follow(self, roster: Collection[str]) -> None:
        """Home shows only followed accounts. Each is asked once, so a refusal or an unfollow stands."""
        characters = set(roster) - {self._dealer.account_id}
        asked = characters.intersection(self._memory.get("followed") or ())
        for account in sorted(characters - asked)[:FOLLOWS_PER_POLL]:
            with suppress(Refused):
                self._api.call(
                    Shape, "POST", f"{account_path(account)}/follow", {"reblogs": False}, limit=FOLLOWS
                )
            asked.add(account)
            self._memory.put("followed", sorted(asked))


def _as_it_stands(status: Status) -> Version:
    return Version(created_at=status.created_at, content=status.content)


def _oldest_first(statuses: Iterable[Status]) -> list[Status]:
    unique = {status.id: status for status in statuses}
    return sorted(unique.values(), key=lambda status: (status.time, id_order(status.id)))
