"""People's public keys and conversations' keys: fetched once, checked, and fetched again on doubt."""

from collections.abc import Iterable
from pathlib import Path

from rpbot.i18n import _
from rpbot.model.platform import Trouble, Unavailable, Undeliverable
from rpbot.platforms.x import cipher
from rpbot.platforms.x.api import Api, Json, Refused
from rpbot.platforms.x.cipher import Cipher, CipherError, ConversationKey, PublicKey
from rpbot.platforms.x.conversations import Conversation, Page, event_pages
from rpbot.platforms.x.credentials import load_identities
from rpbot.platforms.x.envelope import Content, Event, KeyChange, open_envelope
from rpbot.platforms.x.notes import Notes

KEY_FIELDS = "public_key,signing_public_key,identity_public_key_signature,public_key_version"
KEPT_VERSIONS = 8  # X serves older ones again with the events that need them.


def public_key_rows(api: Api, account: str, fields: str = KEY_FIELDS) -> list[Json]:
    """Newest first."""
    reply = api.get("public_keys", f"/2/users/{account}/public_keys", {"public_key.fields": fields}, {})
    if reply.rows:
        api.meter.bill("user_read", [account])
    return sorted(reply.rows, key=lambda row: -int(row["public_key_version"]))


class Directory:
    """Accounts' public keys, the dealer's own among them."""

    def __init__(self, api: Api, notes: Notes, secrets_folder: Path) -> None:
        self._api = api
        self._notes = notes
        self._folder = secrets_folder
        self._cipher: Cipher | None = None
        self._confirmed = False

    @property
    def cipher(self) -> Cipher:
        if self._cipher is None:
            try:
                self._cipher = Cipher(self._api.account, load_identities(self._folder, self._api.account))
            except CipherError:
                raise Unavailable(Trouble.KEYS, "the saved keys are damaged") from None
        return self._cipher

    def newest(self, account: str) -> PublicKey | None:
        """Ask X. None if the account has not set up Chat."""
        try:
            rows = public_key_rows(self._api, account)
        except Refused as refusal:
            if refusal.status not in (403, 404):
                raise
            return None
        keys = [cipher.bound_key(account, row) for row in rows]
        known = self._notes.get(f"signers/{account}") or {}
        self._notes.put(f"signers/{account}", known | {key.version: key.signing for key in keys if key})
        return keys[0] if keys else None

    def holders(self, accounts: Iterable[str]) -> list[PublicKey]:
        """The keys to seal a new conversation key to. Leaving anyone out would lock them out."""
        keys = []
        for account in accounts:
            key = self.newest(account)
            if key is None:
                raise Undeliverable(_("Account {account} has not set up X Chat.").format(account=account))
            keys.append(key)
        return keys

    def signer(self, event: Event) -> str | None:
        """The public key that an event says it was signed with."""
        if event.signature is None or not event.sender.isdecimal():
            return None
        name, version = f"signers/{event.sender}", event.signature.identity_version
        if version not in (self._notes.get(name) or {}):
            self.newest(event.sender)
        key: str | None = (self._notes.get(name) or {}).get(version)
        return key

    def confirm_own(self, *, again: bool = False) -> None:
        """Raise unless the saved keys are the account's newest: a PIN reset replaces them."""
        if self._confirmed and not again:
            return
        self._confirmed, self._cipher = False, None  # A new login may have saved new ones.
        newest = self.newest(self._api.account)
        saved = self.cipher.identities
        if not (newest and saved and cipher.is_private_half(saved[0].secret, newest)):
            raise Unavailable(Trouble.KEYS, "the account's Chat keys are not the saved ones")
        self._confirmed = True


class Keyring:
    """Conversation keys, kept as the sealed events that brought them."""

    def __init__(self, api: Api, notes: Notes, directory: Directory) -> None:
        self._api = api
        self._notes = notes
        self._directory = directory
        self._opened: dict[str, ConversationKey] = {}  # By encoded event.

    def changes(self, conversation: Conversation, *more: Event) -> dict[str, Event]:
        """The known key changes and those among `more`, by key version, oldest first."""
        saved = map(open_envelope, self._notes.get(f"keys/{conversation.id}") or ())
        found = {
            event.detail.key_version: event
            for event in (*more, *saved)
            if event and isinstance(event.detail, KeyChange) and event.conversation == conversation.id
        }
        return {version: found[version] for version in sorted(found, key=int)}

    def keep(self, conversation: Conversation, events: Iterable[Event]) -> dict[str, Event]:
        changes = self.changes(conversation, *events)
        encoded = [event.encoded for event in changes.values()]
        self._notes.put(f"keys/{conversation.id}", encoded[-KEPT_VERSIONS:] or None)
        return changes

    def keep_from(self, conversation: Conversation, *pages: Page) -> dict[str, Event]:
        return self.keep(conversation, [event for page in pages for event in page.key_events + page.events])

    def latest(self, conversation: Conversation) -> Event | None:
        return next(reversed(self.changes(conversation).values()), None)

    def latest_version(self, conversation: Conversation) -> int:
        return max(map(int, self.changes(conversation)), default=0)

    def fetch_all(self, conversation: Conversation) -> dict[str, Event]:
        """Ask for the key events outright, for when a page came without the one it needs."""
        try:
            rows = self._api.get("key_history", f"{conversation.path}/keys").rows
        except Refused:
            rows = []
        events = (open_envelope(row.get("encoded_event", "")) for row in rows if isinstance(row, dict))
        return self.keep(conversation, filter(None, events))

    def refresh(self, conversation: Conversation) -> Event | None:
        """Learn the key in use, and return the newest message or key change, which shows it."""
        for page in event_pages(self._api, conversation):
            changes = self.keep_from(conversation, page)
            for event in page.events:
                match event.detail:
                    case Content(key_version=str(version)) if version not in changes:
                        self.fetch_all(conversation)
                        return event
                    case Content() | KeyChange():
                        return event
        return None

    def open(self, event: Event | None) -> ConversationKey | None:
        """The key that a key change brings, unless it is not for us or its signature is false."""
        if event is None or not isinstance(event.detail, KeyChange):
            return None
        if event.encoded in self._opened:
            return self._opened[event.encoded]
        key = self._directory.cipher.unseal(event.detail)
        if key is None or event.signature is None:
            return None
        # X stops serving a departed member's keys, and the key that they made stays in use.
        signer = self._directory.signer(event)
        checkable = event.signature.layout >= cipher.FIRST_CHECKABLE_KEY_LAYOUT
        if signer and checkable and not cipher.key_is_signed(event, key, signer):
            return None
        self._opened[event.encoded] = key
        return key

    def require_safe_rotation(self, conversation: Conversation) -> None:
        """X's apps reject a key change signed in an older layout than the last, and then cannot read."""
        latest = self.latest(conversation)
        if latest and latest.signature and latest.signature.layout > cipher.OWN_LAYOUT:
            raise Undeliverable(_("This conversation's key can only be changed safely from the X app."))
