"""Every call into X's encryption SDK, chatxdk 0.5.2.

That release knows only the v0 message format. So signatures of both formats are checked here, over
the text that X specifies, and only then is the SDK asked to decrypt.
"""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from chat_xdk import Chat, guesses_remaining
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from rpbot.platforms.x.credentials import Identity
from rpbot.platforms.x.envelope import Content, Event, KeyChange

SDK_VERSION = "0.5.2"
OWN_LAYOUT = 7  # The signature version that this SDK writes.
KNOWN_LAYOUTS = range(2, 12)
FIRST_CHECKABLE_KEY_LAYOUT = 6


class CipherError(Exception):
    """The SDK refused. Its own wording is left out, as it may quote its input."""


class WrongPin(Exception):
    def __init__(self, guesses_left: int) -> None:
        super().__init__(guesses_left)
        self.guesses_left = guesses_left


@dataclass(frozen=True, slots=True)
class PublicKey:
    account: str
    version: str
    identity: str
    signing: str


@dataclass(frozen=True, slots=True)
class ConversationKey:
    version: str
    secret: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Words:
    text: str = field(repr=False)
    edits: int | None = None  # The sequence id of the message that this one rewrites.


def recover_with_pin(juicebox_config: dict[str, Any], pin: str) -> bytes:
    """Spend one guess at X's key backup. The only SDK call that uses the network."""
    try:
        chat = Chat(json.dumps(juicebox_config))
        chat.unlock(pin)
    except ValueError as error:
        left = guesses_remaining(error)
        raise (CipherError() if left is None else WrongPin(left)) from None
    return bytes(chat.export_keys() or b"")


def is_private_half(secret: bytes, key: PublicKey) -> bool:
    chat = Chat()
    try:
        chat.import_keys(secret)
        return bool(chat.matches_registered_key(key.identity))
    except ValueError:
        return False


def bound_key(account: str, row: dict[str, Any]) -> PublicKey | None:
    """A row of an account's public keys, if its two halves vouch for each other."""
    try:
        key = PublicKey(account, str(row["public_key_version"]), row["public_key"], row["signing_public_key"])
        bound = Chat().verify_key_binding(key.identity, key.signing, row["identity_public_key_signature"])
    except (KeyError, TypeError, ValueError):
        return None
    return key if bound else None


def message_is_signed(event: Event, content: Content, signing_key: str) -> bool:
    tail = [content.key_version or "", _unpadded(content.body)]
    if event.signature and event.signature.layout >= 10:
        tail.append("null" if content.format is None else str(content.format))
    return _is_signed(event, "MessageCreateEvent", tail, signing_key)


def key_is_signed(event: Event, key: ConversationKey, signing_key: str) -> bool:
    return _is_signed(event, "ConversationKeyChangeEvent", [key.version, _unpadded(key.secret)], signing_key)


def _is_signed(event: Event, kind: str, tail: list[str], signing_key: str) -> bool:
    signature = event.signature
    if signature is None or signature.layout not in KNOWN_LAYOUTS:
        return False
    parts = [kind, event.message_id, event.sender, event.conversation, *tail]
    if signature.layout >= 9:
        parts.append(f"signature_version={signature.layout}")
    if any("," in part for part in parts):
        return False  # One text could then be read as two different events.
    try:
        return bool(Chat().verify(signing_key, signature.value, ",".join(parts).encode()))
    except ValueError:
        return False


def _unpadded(raw: bytes) -> str:
    return base64.b64encode(raw).decode().rstrip("=")


def decrypt(event: Event, content: Content, key: ConversationKey | None) -> Words | None:
    """The words of an event whose signature the caller has checked; None for a reaction or the like."""
    keys = {}
    if key:
        own_key = HKDF(SHA256(), 32, b"xchat-message-key", f"{event.sender}:{event.message_id}".encode())
        keys[key.version] = own_key.derive(key.secret) if (content.format or 0) >= 1 else key.secret
    decoder = Chat()
    decoder.set_reject_unverified(False)
    try:
        body = decoder.decrypt_event(event.encoded, keys)["content"]
        match body["content_type"]:
            case "Text":
                return Words(body["text"])
            case "Edit":
                return Words(body["new_text"], int(body["target_message_id"]))
    except (KeyError, TypeError, ValueError):
        raise CipherError from None
    return None


class Cipher:
    """What needs the dealer account's private keys. The newest identity signs."""

    def __init__(self, account: str, identities: Sequence[Identity]) -> None:
        self.account = account
        self.identities = identities
        self._chats = [Chat() for _identity in identities]
        try:
            for chat, identity in zip(self._chats, identities, strict=True):
                chat.import_keys(identity.secret, version=identity.version)
                chat.set_identity(account, identity.version)
        except ValueError:
            raise CipherError from None

    def unseal(self, change: KeyChange) -> ConversationKey | None:
        for chat in self._chats:
            try:
                secret = chat.decrypt_conversation_key(change.sealed[self.account])
            except (KeyError, TypeError, ValueError):
                continue
            return ConversationKey(change.key_version, bytes(secret))
        return None

    def encrypt(self, conversation: str, key: ConversationKey, text: str) -> dict[str, Any]:
        """The body of a send."""
        try:
            payload = self._chats[0].encrypt_message(
                conversation, text, conversation_key=key.secret, conversation_key_version=key.version
            )
        except ValueError:
            raise CipherError from None
        return {
            "message_id": payload.message_id,
            "encoded_message_create_event": payload.encrypted_content,
            "encoded_message_event_signature": payload.encoded_event_signature,
        }

    def new_key(self, conversation: str, holders: Sequence[PublicKey]) -> dict[str, Any]:
        """The body that gives a 1:1 a key."""
        try:
            change = self._chats[0].prepare_conversation_key_change(
                _recipients(holders), conversation_id=conversation
            )
        except ValueError:
            raise CipherError from None
        return self._change_body(change, holders)

    def add_member(
        self, group: dict[str, Any], newcomer: str, holders: Sequence[PublicKey]
    ) -> dict[str, Any]:
        """The body that adds an account to a group, given as X describes it, and rotates its key."""
        ttl = group.get("message_ttl_ms")
        try:
            change = self._chats[0].prepare_group_members_change(
                _recipients(holders),
                group["id"],
                [newcomer],
                group["member_ids"],
                group.get("admin_ids") or [],
                group.get("pending_member_ids") or [],
                current_title=group.get("group_name") or None,
                current_avatar_url=group.get("group_avatar_url") or None,
                current_ttl_msec=int(ttl) if ttl else None,
                current_screen_capture_blocking_enabled=group.get("screen_capture_blocking_enabled") or None,
            )
        except ValueError:
            raise CipherError from None
        return self._change_body(change, holders) | {"user_ids": [newcomer]}

    def _change_body(self, change: dict[str, Any], holders: Sequence[PublicKey]) -> dict[str, Any]:
        signer = next(key.signing for key in holders if key.account == self.account)
        return {
            "conversation_key_version": change["conversation_key_version"],
            "conversation_participant_keys": [
                {
                    "user_id": entry["user_id"],
                    "encrypted_conversation_key": entry["encrypted_key"],
                    "public_key_version": entry["public_key_version"],
                }
                for entry in change["participant_keys"]
            ],
            "action_signatures": [
                {
                    "message_id": action["message_id"],
                    "encoded_message_event_detail": action["encoded_message_event_detail"],
                    "message_event_signature": {
                        "signature": action["signature"],
                        "signature_version": action["signature_version"],
                        "public_key_version": action["public_key_version"],
                        "signing_public_key": signer,
                    },
                }
                for action in change["action_signatures"]
            ],
        }

    def signing_key(self) -> str:
        return str(self._chats[0].get_public_keys().signing)


def _recipients(holders: Sequence[PublicKey]) -> list[dict[str, str]]:
    return [
        {"user_id": key.account, "public_key": key.identity, "key_version": key.version} for key in holders
    ]
