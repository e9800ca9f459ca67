"""Saying something in a conversation, exactly once and under its current key."""

from enum import IntEnum
from typing import NoReturn

from rpbot.i18n import _
from rpbot.model.platform import Stale, Trouble, Unavailable, Undeliverable
from rpbot.platforms.x.api import DEFAULT_WAIT_SECONDS, QUARTER_HOUR_SECONDS, Api, Json, Refused
from rpbot.platforms.x.conversations import Conversation, event_pages
from rpbot.platforms.x.envelope import Content, Event, Failure, open_envelope
from rpbot.platforms.x.keys import Directory, Keyring
from rpbot.platforms.x.notes import Notes
from rpbot.platforms.x.reader import Links

CHAT_CHARACTERS = 3_000  # X states no maximum; its web client stops at 10,000.
LOOK_BACK_SLACK_SECONDS = 30


class Code(IntEnum):
    """The `Failure` codes that have a remedy. Any other is final."""

    INTERNAL_ERROR = 2
    TOO_MANY_MESSAGES = 4
    BAD_SIGNATURE = 5
    OLD_KEY = 6
    RECIPIENT_KEY_CHANGED = 8
    RATE_LIMIT = 12
    WRONG_SIGNING_KEY = 13
    GENERIC_ERROR = 14


class Sender:
    def __init__(self, api: Api, notes: Notes, links: Links, directory: Directory, keyring: Keyring) -> None:
        self._api = api
        self._notes = notes
        self._links = links
        self._directory = directory
        self._keyring = keyring
        # By conversation, the key version found to be out of date, and when. In memory, because what
        # a failed send writes may not be kept.
        self._outdated: dict[str, tuple[int, float]] = {}

    def outdate_key(self, conversation: Conversation, version: int) -> None:
        self._outdated[conversation.id] = version, self._api.wire.now()

    def prepare(self, conversation: Conversation, text: str) -> Json:
        self._directory.confirm_own()
        if not self._has_current_key(conversation):
            self._find_key(conversation)
        key = self._keyring.open(self._keyring.latest(conversation))
        if key is None:
            self._directory.confirm_own(again=True)
            self._keyring.refresh(conversation)
            key = self._keyring.open(self._keyring.latest(conversation))
        if key is None:
            raise Undeliverable(_("The dealer was not given a valid key for this conversation."))
        mark = self._notes.bookmark(conversation.id)
        return {
            "body": self._directory.cipher.encrypt(conversation.id, key, text),
            "key_version": int(key.version),
            "identity": self._directory.cipher.identities[0].version,
            "after": mark.cursor if mark else 0,
            "prepared_at": self._api.wire.now(),
        }

    def _has_current_key(self, conversation: Conversation) -> bool:
        return self._keyring.latest_version(conversation) > self._outdated.get(conversation.id, (0, 0))[0]

    def _find_key(self, conversation: Conversation) -> None:
        newest = self._keyring.refresh(conversation)
        if self._api.wire.now() - self._outdated.get(conversation.id, (0, 0))[1] > DEFAULT_WAIT_SECONDS:
            self._outdated.pop(conversation.id, None)  # If no newer key has come by now, try the old again.
        if self._has_current_key(conversation):
            return
        if newest is None and not conversation.is_group:
            raise Undeliverable(_("X lets the dealer write only to someone who has written first."))
        in_plain = newest and isinstance(newest.detail, Content) and newest.detail.key_version is None
        if in_plain and not conversation.is_group and not self._keyring.latest(conversation):
            self._start_key(conversation)
            self._keyring.refresh(conversation)
        else:
            self._keyring.fetch_all(conversation)
        if not self._has_current_key(conversation):
            raise Unavailable(Trouble.NETWORK, "the conversation's key is not served yet")

    def _start_key(self, conversation: Conversation) -> None:
        holders = self._directory.holders([self._api.account, conversation.place.id])
        body = self._directory.cipher.new_key(conversation.id, holders)
        self._api.post("key_change", f"{conversation.path}/keys", body)
        self._api.meter.bill("chat_send", [body["action_signatures"][0]["message_id"]])

    def send(self, conversation: Conversation, draft: Json, *, maybe_sent: bool) -> float:
        message_id = draft["body"]["message_id"]
        if maybe_sent and (earlier := self._find(conversation, draft)):
            self._api.meter.bill("chat_send", [message_id])
            return earlier.sent_at
        self._directory.confirm_own()
        if (
            draft["key_version"] < self._keyring.latest_version(conversation)
            or draft["identity"] != self._directory.cipher.identities[0].version
        ):
            raise Stale
        try:
            answer = self._api.post("send", f"{conversation.path}/messages", draft["body"])
        except Refused as refusal:
            if refusal.status not in (400, 409):
                raise
            # X may word a repeat or an old key as a plain refusal.
            if maybe_sent and (earlier := self._find(conversation, draft)):
                return earlier.sent_at
            self._keyring.refresh(conversation)
            if draft["key_version"] < self._keyring.latest_version(conversation):
                self.outdate_key(conversation, draft["key_version"])
                raise Stale from None
            raise
        event = open_envelope((answer.body.get("data") or {}).get("encoded_message_event") or "")
        if event is None:
            raise Unavailable(Trouble.NETWORK, "send: no event in the answer")
        if isinstance(event.detail, Failure):
            self._fail(conversation, draft, event.detail.code)
        self._api.meter.bill("chat_send", [message_id])
        self._step_over(conversation, event)
        return event.sent_at or answer.answered_at

    def _find(self, conversation: Conversation, draft: Json) -> Event | None:
        """Look for an earlier attempt, since X does not promise to drop a repeat."""
        earliest = draft["prepared_at"] - LOOK_BACK_SLACK_SECONDS
        for page in event_pages(self._api, conversation):
            for event in page.events:
                if event.sequence <= draft["after"] or event.sent_at < earliest:
                    return None
                ours = event.sender == self._api.account and event.message_id == draft["body"]["message_id"]
                if ours and isinstance(event.detail, Content):
                    return event
        return None

    def _step_over(self, conversation: Conversation, sent: Event) -> None:
        """Our own message moves the conversation in the inbox; spare the next poll from reading it."""
        mark = self._notes.bookmark(conversation.id)
        if mark and sent.sequence > mark.cursor and self._links.adjoins(sent, mark.cursor):
            mark.cursor, mark.read_at = sent.sequence, sent.sent_at
            self._notes.save(conversation.id, mark)

    def _fail(self, conversation: Conversation, draft: Json, code: int) -> NoReturn:
        summary = f"send: failure {code}"
        match code:
            case Code.OLD_KEY:
                self.outdate_key(conversation, draft["key_version"])
                raise Stale
            case Code.RECIPIENT_KEY_CHANGED:
                self._keyring.refresh(conversation)
                if draft["key_version"] == self._keyring.latest_version(conversation):
                    if conversation.is_group:
                        raise Undeliverable(_("X refused it ({reason}).").format(reason=summary))
                    self._keyring.require_safe_rotation(conversation)
                    self._start_key(conversation)
                self.outdate_key(conversation, draft["key_version"])
                raise Stale
            case Code.INTERNAL_ERROR | Code.GENERIC_ERROR:
                raise Unavailable(Trouble.NETWORK, summary)
            case Code.TOO_MANY_MESSAGES:
                raise Unavailable(Trouble.RATE_LIMIT, summary, wait=DEFAULT_WAIT_SECONDS)
            case Code.RATE_LIMIT:
                raise Unavailable(Trouble.RATE_LIMIT, summary, wait=QUARTER_HOUR_SECONDS)
            case Code.BAD_SIGNATURE | Code.WRONG_SIGNING_KEY:
                self._directory.confirm_own(again=True)
                if draft["identity"] != self._directory.cipher.identities[0].version:
                    raise Stale
        raise Undeliverable(_("X refused it ({reason}).").format(reason=summary))
