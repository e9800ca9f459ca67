"""X Chat's wire format and signed texts, written apart from the product's so that each checks the other."""

import base64
import io
import struct

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import load_der_public_key

BOOL, I16, I32, I64, TEXT, STRUCT, LIST = 2, 6, 8, 10, 11, 12, 15
NUMBER_FORMATS = {BOOL: ">?", I16: ">h", I32: ">i", I64: ">q"}
MESSAGE, KEY_CHANGE, GROUP_CHANGE, FAILURE, DELETION, RECEIPT = 1, 3, 4, 5, 7, 12


class Short(int):
    """A 16-bit field; a plain int is 32-bit."""


class Packed(bytes):
    """A struct that is already encoded."""


def pack(fields):
    """Thrift's binary protocol, from {field number: value}."""
    encoded = b""
    for number, value in fields.items():
        if value is not None:
            kind, raw = _pack_value(value)
            encoded += struct.pack(">bh", kind, number) + raw
    return Packed(encoded + b"\0")


def _pack_value(value):
    match value:
        case Packed():
            return STRUCT, value
        case dict():
            return STRUCT, pack(value)
        case str():
            return _pack_value(value.encode())
        case bytes():
            return TEXT, struct.pack(">i", len(value)) + value
        case list():
            return LIST, struct.pack(">bi", TEXT, len(value)) + b"".join(_pack_value(v)[1] for v in value)
    kind = {bool: BOOL, Short: I16, int: I32}[type(value)]
    return kind, struct.pack(NUMBER_FORMATS[kind], value)


def unpack(raw):
    """The reverse of `pack`; every string comes back as bytes."""
    return _read(io.BytesIO(raw), STRUCT)


def _read(stream, kind):
    def take(layout):
        return struct.unpack(layout, stream.read(struct.calcsize(layout)))[0]

    if kind == STRUCT:
        fields = {}
        while inner := take(">b"):
            number = take(">h")
            fields[number] = _read(stream, inner)
        return fields
    if kind == LIST:
        inner = take(">b")
        return [_read(stream, inner) for _ in range(take(">i"))]
    return stream.read(take(">i")) if kind == TEXT else take(NUMBER_FORMATS[kind])


def encode(raw):
    return base64.b64encode(raw).decode()


def bare(raw):
    return encode(raw).rstrip("=")


def decode(text):
    return base64.b64decode(text + "==")


def text_entry(text):
    return bytes(pack({1: {1: {1: text}}}))


def message_key(conversation_key, sender, message_id):
    return HKDF(SHA256(), 32, b"xchat-message-key", f"{sender}:{message_id}".encode()).derive(
        conversation_key
    )


def signed_message(message_id, sender, chat_id, message, layout):
    text = f"MessageCreateEvent,{message_id},{sender},{chat_id},{message[101].decode()},{bare(message[100])}"
    return (text if layout == 7 else f"{text},{message.get(112, 'null')},signature_version={layout}").encode()


def signed_key(message_id, sender, chat_id, version, key):
    text = f"ConversationKeyChangeEvent,{message_id},{sender},{chat_id},{version},{bare(key)}"
    return f"{text},signature_version=10".encode()


def verifies(signing_key, signature, text):
    halves = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
    try:
        load_der_public_key(decode(signing_key)).verify(
            utils.encode_dss_signature(*halves), text, ec.ECDSA(SHA256())
        )
    except InvalidSignature:
        return False
    return True
