"""A plain poller with our own dealer: every open conversation's default page every 15 s, one send a line.

All else is ours: it finds new conversations in the inbox, reads the timeline as seldom, and decrypts alike.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from rpbot.platforms.x.inbox import Inbox
from rpbot.platforms.x.reader import Reader
from rpbot.runtime.courier import Courier

DEFAULT_PAGE = 10
POLLING = {"busy_seconds": 15, "table_seconds": 15, "idle_seconds": 15}


class _EveryOpenConversation(Inbox):
    def _visit(self, poll, conversation, row):
        if conversation.place in poll.watch.live:
            poll.owed.add(conversation.id)
        super()._visit(poll, conversation, row)


class _DefaultPages(Reader):
    def _first_page_size(self, mark):
        return DEFAULT_PAGE


class _LineByLine(Courier):
    def _attempt(self, place, waiting):
        return super()._attempt(place, waiting[:1])


@contextmanager
def plain_poller() -> Iterator[None]:
    """A `Link` made inside this is the plain poller, once its settings have `POLLING`."""
    with (
        patch("rpbot.platforms.x.platform.Inbox", _EveryOpenConversation),
        patch("rpbot.platforms.x.platform.Reader", _DefaultPages),
        patch("rpbot.runtime.link.Courier", _LineByLine),
    ):
        yield
