"""X as the runtime sees it."""

import json
import re
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import requests

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.messages import Channel, Invite, Place, Say
from rpbot.model.platform import (
    Batch,
    Check,
    Feed,
    Meter,
    Notebook,
    Trouble,
    Unavailable,
    Undeliverable,
    Venue,
    Watch,
)
from rpbot.platforms.x.api import Api, Json, Refused
from rpbot.platforms.x.checks import run_checks
from rpbot.platforms.x.cipher import CipherError
from rpbot.platforms.x.conversations import Conversation, conversation_at
from rpbot.platforms.x.credentials import Tokens, is_logged_in, require_grant
from rpbot.platforms.x.inbox import Inbox
from rpbot.platforms.x.invitations import Invitations
from rpbot.platforms.x.keys import Directory, Keyring
from rpbot.platforms.x.notes import Notes
from rpbot.platforms.x.reader import Links, Reader
from rpbot.platforms.x.sender import CHAT_CHARACTERS, Sender
from rpbot.platforms.x.timeline import POST_CHARACTERS, Timeline
from rpbot.platforms.x.wire import Clock, Wire

HANDLES_A_CALL = 100


def connect(
    secrets_folder: Path,
    notebook: Notebook,
    meter: Meter,
    *,
    session: requests.Session | None = None,
    clock: Clock = time.time,
) -> "XPlatform":
    """Make no call yet. `session` and `clock` let a simulation stand in for the network and for time."""
    grant = require_grant(secrets_folder)
    if not is_logged_in(secrets_folder):
        raise UserError(_("The X account's Chat keys are still locked. Run `rpbot login x`."))
    wire = Wire(session, clock)
    api = Api(wire, Tokens(secrets_folder, wire, grant), meter)
    return XPlatform(api, Notes(notebook, grant.account), secrets_folder)


class XPlatform:
    """One call at a time. `prepare` may use the network too, and raises as `send` does."""

    venue = Venue("x", adds_members=True)

    def __init__(self, api: Api, notes: Notes, secrets_folder: Path) -> None:
        self.api = api
        self.links = Links(notes)
        self.directory = Directory(api, notes, secrets_folder)
        self.keyring = Keyring(api, notes, self.directory)
        self.inbox = Inbox(api, notes, Reader(api, self.links, self.directory, self.keyring))
        self._timeline = Timeline(api, notes)
        self._sender = Sender(api, notes, self.links, self.directory, self.keyring)
        self._invitations = Invitations(api, self.directory, self.keyring, self._sender)
        # Only a payload made by this process and not tried yet is known not to be on X already.
        self._untried: set[str] = set()

    def poll(self, feed: Feed, watch: Watch) -> Batch:
        with _reading():
            if feed is Feed.TIMELINE:
                return self._timeline.poll(watch)
            self.directory.confirm_own()
            return self.inbox.poll(watch)

    def look_up(self, handles: Collection[str]) -> Mapping[str, str]:
        names = {handle: handle.removeprefix("@").lower() for handle in handles}
        # One impossible handle would have the whole call refused.
        possible = sorted({name for name in names.values() if re.fullmatch("[a-z0-9_]{1,15}", name)})
        accounts: dict[str, str] = {}
        with _reading():
            for start in range(0, len(possible), HANDLES_A_CALL):
                users = self._users(possible[start : start + HANDLES_A_CALL])
                accounts |= {user["username"].lower(): user["id"] for user in users}
        return {handle: accounts[name] for handle, name in names.items() if name in accounts}

    def _users(self, names: list[str]) -> list[Json]:
        try:
            users = self.api.get("users", "/2/users/by", {"usernames": ",".join(names)}).rows
        except Refused as refusal:
            if refusal.status != 404:
                raise
            return []
        self.api.meter.bill("user_read", [user["id"] for user in users])
        return users

    def room(self, place: Place) -> int:
        return POST_CHARACTERS if place.channel is Channel.TIMELINE else CHAT_CHARACTERS

    def prepare(self, outgoing: Say | Invite, key: str) -> str:
        place = outgoing.place
        with _writing():
            if isinstance(outgoing, Invite):
                if place.channel is not Channel.GROUP or not outgoing.account.isdecimal():
                    raise Undeliverable(_("X has no such conversation or account."))
                kind, draft = "invite", self._invitations.prepare(self._conversation(place), outgoing.account)
            elif place.channel is Channel.TIMELINE:
                kind, draft = "reply", {"text": outgoing.text}
            else:
                kind, draft = "chat", self._sender.prepare(self._conversation(place), outgoing.text)
        self._untried.add(key)
        return json.dumps({"key": key, "kind": kind, "place": [place.channel, place.id], "draft": draft})

    def send(self, payload: str) -> float:
        parcel = json.loads(payload)
        place, draft = Place(Channel(parcel["place"][0]), parcel["place"][1]), parcel["draft"]
        maybe_sent = parcel["key"] not in self._untried
        self._untried.discard(parcel["key"])
        with _writing():
            if parcel["kind"] == "reply":
                return self._timeline.reply(place.id, draft["text"], maybe_sent=maybe_sent)
            courier = self._invitations if parcel["kind"] == "invite" else self._sender
            return courier.send(self._conversation(place), draft, maybe_sent=maybe_sent)

    def checks(self, mpc_accounts: Mapping[str, str]) -> Iterable[Check]:
        return run_checks(self.api, self.directory, mpc_accounts)

    def _conversation(self, place: Place) -> Conversation:
        conversation = conversation_at(place, self.api.account)
        if conversation is None:
            raise Undeliverable(_("X has no such conversation or account."))
        return conversation


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Unavailable(Trouble.LOGIN if refusal.status == 403 else Trouble.NETWORK, str(refusal)) from None


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Undeliverable(_("X refused it ({reason}).").format(reason=refusal)) from None
    except CipherError:
        raise Undeliverable(_("It could not be encrypted.")) from None
