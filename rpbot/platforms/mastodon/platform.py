"""Mastodon as a `Platform`."""

import time
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

import requests

from rpbot.model.messages import Invite, Place, Say
from rpbot.model.platform import Batch, Check, Feed, Meter, Notebook, Platform, Venue, Watch
from rpbot.platforms.mastodon.api import Api, Missing
from rpbot.platforms.mastodon.checks import connection_checks
from rpbot.platforms.mastodon.credentials import Credentials, load_credentials
from rpbot.platforms.mastodon.memory import Memory
from rpbot.platforms.mastodon.reader import Reader
from rpbot.platforms.mastodon.sender import Sender
from rpbot.platforms.mastodon.shapes import Account
from rpbot.platforms.mastodon.threads import Threads


class MastodonPlatform:
    # The dealer could write first, but the player's own policy would hide that post from them.
    venue = Venue("mastodon", adds_members=True, checks_presence=True)

    def __init__(self, api: Api, notebook: Notebook, dealer: Credentials) -> None:
        memory = Memory(notebook, f"{dealer.account_id}@{dealer.origin.partition('://')[2]}")
        threads = Threads(api, memory, dealer.account_id)
        self._api = api
        self._dealer = dealer
        self._reader = Reader(api, memory, threads, dealer)
        self._sender = Sender(api, memory, threads, dealer.account_id)
        self._knows_length_limit = False
        self._looked_up: dict[str, str | None] = {}

    def poll(self, feed: Feed, watch: Watch) -> Batch:
        if feed is Feed.TIMELINE:
            return self._reader.read_home(watch)
        if not self._knows_length_limit:
            self._sender.learn_length_limit()
        batch = self._reader.read_mentions(watch)
        self._knows_length_limit = True  # Only now: a poll that fails loses what it wrote.
        return batch

    def look_up(self, handles: Collection[str]) -> Mapping[str, str]:
        # Each handle is a call, so a long roster meets the rate limit. The next try carries on from there.
        for handle in handles:
            if handle not in self._looked_up:
                self._looked_up[handle] = self._account_id(handle)
        return {handle: found for handle in set(handles) if (found := self._looked_up.pop(handle))}

    def room(self, place: Place) -> int:
        return self._sender.room(place)

    def prepare(self, outgoing: Say | Invite, key: str) -> str:
        return self._sender.prepare(outgoing, key)

    def send(self, payload: str) -> float:
        return self._sender.send(payload)

    def checks(self, mpc_accounts: Mapping[str, str]) -> Iterable[Check]:
        return connection_checks(self._api, self._dealer, mpc_accounts)

    def _account_id(self, handle: str) -> str | None:
        try:
            return self._api.get(Account, "/api/v1/accounts/lookup", acct=handle.removeprefix("@")).id
        except Missing:
            return None


def connect(
    secrets_folder: Path,
    notebook: Notebook,
    meter: Meter,
    *,
    session: requests.Session | None = None,
    clock: Callable[[], float] = time.time,
) -> Platform:
    """Makes no call. `clock` serves only where the server does not date its answers."""
    dealer = load_credentials(secrets_folder)
    return MastodonPlatform(Api(dealer.origin, dealer.token, meter, session, clock), notebook, dealer)
