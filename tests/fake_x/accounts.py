"""An account, and the X app that its owner uses."""

import uuid
from dataclasses import dataclass
from functools import partial, wraps

import chat_xdk
from nacl.secret import SecretBox

from tests.fake_x import codec
from tests.fake_x.chats import Chat


@dataclass(frozen=True)
class Seen:
    id: str
    sender: "User"
    text: str
    at: float


def locked(method):
    @wraps(method)
    def while_no_request_runs(self, *args, **kwargs):
        with self.x.changed:
            return method(self, *args, **kwargs)

    return while_no_request_runs


class User:
    def __init__(self, x, user_id, handle, format, followed, has_keys):
        self.x = x
        self.id = user_id
        self.handle = handle
        self.format = format
        self.followed = followed
        self.blocks_dealer = False
        self.public_keys = []  # Oldest first.
        self._sdks = []
        self._keys = {}
        self._seen = {}
        self._waited_through = {}
        if has_keys:
            self.reset_pin()

    def __repr__(self):
        return f"@{self.handle}"

    @property
    def sdk(self):
        return self._sdks[-1]

    @property
    def key_version(self):
        return self.public_keys[-1]["public_key_version"] if self.public_keys else None

    @property
    @locked
    def private(self):
        return self.x.private_chat(self.id, self.x.dealer.id)

    @locked
    def reset_pin(self):
        """Register a new identity, as setting up Chat or resetting its PIN does."""
        sdk = chat_xdk.Chat()
        made = sdk.generate_keypairs().public_key
        version = str(1_790_000_000_000 + len(self.public_keys))
        sdk.set_identity(self.id, version)
        self._sdks.append(sdk)
        halves = ("public_key", "signing_public_key", "identity_public_key_signature")
        self.public_keys.append(
            {half: getattr(made, half) for half in halves} | {"public_key_version": version}
        )

    @locked
    def post(self, text, reply_to=None):
        return self.x.posts.publish(self, text, reply_to)["id"]

    @locked
    def make_group(self, *others, title=None):
        ids = [self.id, *(user.id for user in others)]
        group = Chat(self.x, f"g{self.x.stamp()[0]}", ids, [self.id], title)
        self.x.chats[group.id] = group
        create = partial(
            self.sdk.prepare_group_create, self._holders(ids), group.id, ids, [self.id], title=title
        )
        group.change_key(self, self._change(group, create), ids, signatures=2)
        return group

    @locked
    def add(self, group, newcomer):
        holders = self._holders([*group.members, newcomer.id])
        arguments = holders, group.id, [newcomer.id], group.members, group.admins, []
        change = partial(self.sdk.prepare_group_members_change, *arguments, current_title=group.title)
        group.add_members(self, self._change(group, change) | {"user_ids": [newcomer.id]})

    @locked
    def remove(self, group, member):
        """Removing oneself is leaving, which keeps the key."""
        group.append(self, str(uuid.uuid4()), codec.pack({codec.GROUP_CHANGE: {1: {7: {1: [member.id]}}}}))
        group.members.remove(member.id)
        if member is not self:
            self.rotate_key(group)

    @locked
    def rotate_key(self, chat):
        change = partial(
            self.sdk.prepare_conversation_key_change, self._holders(chat.members), conversation_id=chat.id
        )
        chat.change_key(self, self._change(chat, change), chat.members, signatures=1)

    @locked
    def whisper(self, text, **how):
        """Write to the dealer. Until a 1:1 has a key, that is plain text, and at first a message request."""
        chat = self.private
        if chat.key_version:
            return self.say(chat, text, **how)
        chat.is_request = chat.is_request or not chat.rows
        return self.say(chat, text, spoil="plain")

    @locked
    def say(self, chat, text, *, format=None, spoil=None, notify=True, times=1):
        """Return the message's sequence id. `times` posts the same body again, as a retrying app does."""
        if spoil == "plain":
            return str(
                chat.append(self, str(uuid.uuid4()), codec.pack({1: {100: codec.text_entry(text)}})).id
            )
        if (format or self.format) == "v0" and not spoil:
            body = _body(
                self.sdk.encrypt_message(chat.id, text, should_notify=notify, **self._key_arguments(chat))
            )
        else:
            body = self._v1_body(chat, codec.text_entry(text), notify, spoil)
        if spoil:  # Past X's checks, as a faulty app or server might let it.
            message, signature = (codec.Packed(codec.decode(body[name])) for name in list(body)[1:])
            row = chat.append(self, body["message_id"], codec.pack({codec.MESSAGE: message}), signature)
            row.encoded = row.encoded[:40] if spoil == "envelope" else row.encoded
            return str(row.id)
        return min([self._post(chat, body) for _ in range(times)])

    @locked
    def edit(self, chat, message, text, *, replaces=False):
        """With `replaces`, X serves the edit alone from now on."""
        edit = self.sdk.encrypt_edit(
            updated_text=text,
            conversation_id=chat.id,
            target_message_sequence_id=message,
            **self._key_arguments(chat),
        )
        edited = self._post(chat, _body(edit))
        if replaces:
            chat.rows = [row for row in chat.rows if row.id != int(message)]
        return edited

    @locked
    def react(self, chat, message, emoji="👍"):
        target = {"conversation_id": chat.id, "target_message_sequence_id": message}
        self._post(
            chat, _body(self.sdk.encrypt_add_reaction(emoji=emoji, **target, **self._key_arguments(chat)))
        )

    @locked
    def delete(self, chat, message):
        chat.append(self, str(uuid.uuid4()), codec.pack({codec.DELETION: {1: [message], 2: 2}}))
        chat.rows = [row for row in chat.rows if row.id != int(message)]

    @locked
    def mark_read(self, chat):
        chat.append(self, str(uuid.uuid4()), codec.pack({codec.RECEIPT: {1: str(chat.rows[-1].id)}}))

    @locked
    def sees(self, chat):
        """Every text that this account can verify and decrypt there, oldest first."""
        for row in chat.rows:
            if row.kind == codec.MESSAGE and row.id not in self._seen:
                text = self._decrypt(chat, row)
                self._seen[row.id] = text and Seen(str(row.id), self.x.users[row.sender], text, row.at)
        return [seen for row in chat.rows if (seen := self._seen.get(row.id))]

    def hears(self, chat):
        return [seen.text for seen in self.sees(chat) if seen.sender is self.x.dealer]

    def wait_for(self, chat, containing="", timeout=20):
        """The first dealer message with this text after the one that the last call returned."""

        def arrived():
            later = (s for s in self.sees(chat) if int(s.id) > self._waited_through.get(chat, 0))
            return next((s for s in later if s.sender is self.x.dealer and containing in s.text), None)

        seen = self.x.wait(
            arrived, timeout, lambda: f"{containing!r} in {chat}; {self} heard {self.hears(chat)}"
        )
        self._waited_through[chat] = int(seen.id)
        return seen

    def _post(self, chat, body):
        row = chat.post_message(self, body)
        assert row.kind == codec.MESSAGE, f"X refused a message from {self}"
        return str(row.id)

    def _holders(self, ids):
        newest = {each: self.x.users[each].public_keys[-1] for each in ids}
        return [
            {"user_id": each, "public_key": key["public_key"], "key_version": key["public_key_version"]}
            for each, key in newest.items()
        ]

    def _change(self, chat, prepare):
        change = prepare()
        while int(change["conversation_key_version"]) <= int(
            chat.key_version or 0
        ):  # Versions are milliseconds.
            change = prepare()
        version, actions = change["conversation_key_version"], change["action_signatures"]
        if self.format == "v1":
            text = codec.signed_key(
                actions[0]["message_id"], self.id, chat.id, version, change["conversation_key"]
            )
            actions[0] |= {"signature": codec.bare(self.sdk.sign(text)), "signature_version": "10"}
        return {
            "conversation_key_version": version,
            "conversation_participant_keys": change["participant_keys"],
            "action_signatures": [action | {"message_event_signature": action} for action in actions],
        }

    def _key(self, chat, version):
        if (chat.id, version) not in self._keys:
            self._keys[chat.id, version] = self._unseal(chat, version)
        return self._keys[chat.id, version]

    def _unseal(self, chat, version):
        layouts = {each: int(_envelope(row)[9][3]) for each, row in chat.key_rows.items()}
        if version not in layouts or any(
            int(v) < int(version) and n > layouts[version] for v, n in layouts.items()
        ):
            return None  # Apps refuse a key change signed in an older layout than one before it.
        row = chat.key_rows[version]
        for sdk in self._sdks:
            if key := sdk.extract_conversation_keys([row.encoded])["keys"].get(version):
                if layouts[version] == 7:
                    assert sdk.decrypt_event(row.encoded, {version: key}, self._signers(row))["verified"]
                return bytes(key)
        return None

    def _key_arguments(self, chat):
        return {
            "conversation_key": self._key(chat, chat.key_version),
            "conversation_key_version": chat.key_version,
        }

    def _signers(self, row):
        return [
            key
            | {
                "user_id": row.sender,
                "public_key": key["signing_public_key"],
                "identity_public_key": key["public_key"],
            }
            for key in self.x.users[row.sender].public_keys
        ]

    def _v1_body(self, chat, entry, notify, spoil):
        message_id = str(uuid.uuid4())
        key = bytes(32) if spoil == "ciphertext" else self._key(chat, chat.key_version)
        sealed = bytes(SecretBox(codec.message_key(key, self.id, message_id)).encrypt(entry))
        version = str(int(chat.key_version) + 1) if spoil == "key" else chat.key_version
        message = {100: sealed, 101: version.encode(), 102: notify, 112: codec.Short(1)}
        text = codec.signed_message(message_id, self.id, chat.id, message, 10)
        signature = codec.bare(self.sdk.sign(b"something else" if spoil == "signature" else text))
        return {
            "message_id": message_id,
            "encoded_message_create_event": codec.encode(codec.pack(message)),
            "encoded_message_event_signature": codec.encode(
                codec.pack({1: signature, 2: self.key_version, 3: "10"})
            ),
        }

    def _decrypt(self, chat, row):
        key = row.key_version and self._key(chat, row.key_version)
        try:
            message = _envelope(row)[7][codec.MESSAGE]
            if row.key_version is None:
                entry = message[100]
            elif 112 in message:
                entry = SecretBox(codec.message_key(key, row.sender, row.message_id)).decrypt(message[100])
            else:  # The dealer's format, so the real SDK judges it.
                event = self.sdk.decrypt_event(row.encoded, {row.key_version: key}, self._signers(row))
                return event["content"].get("text")
            return codec.unpack(entry)[1][1][1].decode()
        except Exception:  # An app shows nothing for whatever it cannot open.
            return None


def _envelope(row):
    return codec.unpack(codec.decode(row.encoded))


def _body(payload):
    return {
        "message_id": payload.message_id,
        "encoded_message_create_event": payload.encrypted_content,
        "encoded_message_event_signature": payload.encoded_event_signature,
    }
