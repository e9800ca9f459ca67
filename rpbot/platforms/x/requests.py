"""Accepting the roster's message requests, and leaving strangers' alone."""

from collections.abc import Collection, Iterator
from itertools import islice

from rpbot.platforms.x.api import Api, Refused
from rpbot.platforms.x.conversations import Conversation, conversation_named

REQUESTS = "/2/chat/message_requests"
# A stranger's request stays pending for good, and must not add two calls to every poll.
REST_SECONDS = 30
AWAITED_REST_SECONDS = 8
MOST_PAGES = 10


class MessageRequests:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._listed_at = 0.0

    def expect_one(self) -> None:
        """Have the next poll look, however lately it did."""
        self._listed_at = 0.0

    def is_due(self, now: float, *, awaiting: bool) -> bool:
        """`awaiting`: a table is waiting for somebody's first 1:1."""
        return not 0 <= now - self._listed_at < (AWAITED_REST_SECONDS if awaiting else REST_SECONDS)

    def accept(self, roster: Collection[str], now: float) -> Iterator[Conversation]:
        """Each is given as soon as it is accepted, since the next may fail."""
        self._listed_at = now
        # Accepting while paging can skip rows.
        pending = [
            conversation_named(row["conversation_id"], self._api.account)
            for box in ("you_may_know", "low_quality")
            for page in islice(self._api.pages("requests", REQUESTS, [50], {"inbox_type": box}), MOST_PAGES)
            for row in page.rows
        ]
        wanted = [each for each in pending if each and each.place.id in roster]
        for conversation in wanted:
            try:
                self._api.post("accept", f"{REQUESTS}/{conversation.path_id}/accept")
            except Refused as refusal:
                if refusal.status != 404:  # Else it was accepted already, perhaps in the app.
                    raise
            yield conversation
        if pending and len(wanted) == len(pending):  # None is left, so the next one is news.
            self.expect_one()
