"""The Thrift envelope around every X Chat event, read without any key."""

import base64
import io
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import thriftpy2
from thriftpy2.utils import deserialize, serialize

_SCHEMA = (files(__package__) / "envelope.thrift").read_text(encoding="utf-8")
_thrift: Any = thriftpy2.load_fp(io.StringIO(_SCHEMA), "rpbot_envelope_thrift")


@dataclass(frozen=True, slots=True)
class Signature:
    value: bytes
    identity_version: str  # Which of the sender's keys signed.
    layout: int  # X's "signature version": which text was signed.


@dataclass(frozen=True, slots=True)
class Content:
    """A text, an edit or a reaction."""

    body: bytes = field(repr=False)
    key_version: str | None  # None for plain text.
    format: int | None  # From 1, each message has a key of its own.


@dataclass(frozen=True, slots=True)
class KeyChange:
    key_version: str
    sealed: dict[str, str]  # The new conversation key, by the account that can open it.


@dataclass(frozen=True, slots=True)
class GroupChange:
    added: frozenset[str]
    removed: frozenset[str]


@dataclass(frozen=True, slots=True)
class Failure:
    code: int


@dataclass(frozen=True, slots=True)
class Garbled:
    """An event whose envelope would not open. It may have been a message."""


Detail = Content | KeyChange | GroupChange | Failure | Garbled | None  # None: receipts and the like.


@dataclass(frozen=True, slots=True)
class Event:
    sequence: int
    sender: str
    sent_at: float
    detail: Detail
    message_id: str = ""
    conversation: str = ""
    previous: int | None = None
    signature: Signature | None = None
    encoded: str = field(default="", repr=False)


def from_base64(text: str) -> bytes:
    return base64.b64decode(text + "==")  # X pads some values and not others.


def open_envelope(encoded: str) -> Event | None:
    try:
        raw = deserialize(_thrift.Envelope(), from_base64(encoded))
        detail = _detail(raw.detail)
        if isinstance(detail, Content) and not (raw.sender and raw.sent_at_ms):
            return None
        signed = raw.signature
        return Event(
            sequence=int(raw.sequence or 0),
            sender=raw.sender or "",
            sent_at=int(raw.sent_at_ms or 0) / 1000,
            detail=detail,
            message_id=raw.message_id or "",
            conversation=raw.conversation or "",
            previous=int(raw.previous) if raw.previous else None,
            signature=Signature(from_base64(signed.value), signed.identity_version, int(signed.layout or 0))
            if signed and signed.value
            else None,
            encoded=encoded,
        )
    except Exception:  # thriftpy2 has no error of its own for bad bytes.
        return None


def _detail(raw: Any) -> Detail:
    if raw.content:
        return Content(raw.content.body or b"", raw.content.key_version or None, raw.content.format)
    if raw.key_change:
        sealed = {key.account: key.sealed for key in raw.key_change.wrapped or ()}
        return KeyChange(str(int(raw.key_change.key_version)), sealed)
    if raw.group_change:
        change = raw.group_change.members or _thrift.MemberChange()
        return GroupChange(_accounts(change.added), _accounts(change.removed))
    return Failure(raw.failure.code or 0) if raw.failure else None


def _accounts(raw: Any) -> frozenset[str]:
    return frozenset(raw.ids or ()) if raw else frozenset()


def as_delivered(body: dict[str, Any], sender: str, conversation: str) -> Event | None:
    """The event that X would make of a send's body, for testing the cipher without X."""
    envelope = _thrift.Envelope(
        sequence="1",
        message_id=body["message_id"],
        sender=sender,
        conversation=conversation,
        sent_at_ms="1",
        detail=_thrift.Detail(
            deserialize(_thrift.Content(), from_base64(body["encoded_message_create_event"]))
        ),
        signature=deserialize(_thrift.Signature(), from_base64(body["encoded_message_event_signature"])),
    )
    return open_envelope(base64.b64encode(serialize(envelope)).decode())
