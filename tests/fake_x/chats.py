"""A conversation on X's side: it holds no key, and checks all that can be checked without one."""

from dataclasses import dataclass

from tests.fake_x import codec
from tests.fake_x.gate import Refusal

BAD_SIGNATURE, TOO_LARGE, OLD_KEY, RECIPIENT_KEY_CHANGED = 5, 3, 6, 8
LARGEST_BODY = 40_000


@dataclass
class Row:
    id: int
    sender: str
    message_id: str
    at: float
    kind: int
    encoded: str
    previous: int | None
    key_version: str | None = None
    notifies: bool = False


class Chat:
    def __init__(self, x, chat_id, members, admins=(), title=None):
        self.x = x
        self.id = chat_id
        self.members = list(members)
        self.admins = list(admins)
        self.title = title
        self.admins_add_only = False
        self.is_request = False
        self.rows = []
        self.newest = None  # The latest row that notifies.
        self.key_rows = {}
        self.key_version = None
        self.sealed_to = {}  # The identity version that each member's copy of the key was sealed to.
        self._by_message_id = {}

    def __repr__(self):
        return f"Chat({self.id})"

    @property
    def is_group(self):
        return self.id.startswith("g")

    @property
    def path_id(self):
        return self.id.replace(":", "-")

    def require_member(self, user):
        if user.id not in self.members:
            raise Refusal(403, "Not a member of this conversation.", "not-authorized-for-resource")

    def wrap(self, sender, message_id, detail, signature=None):
        number, milliseconds = self.x.stamp()
        linkable = self.rows[-2:-1] if self.x.quirks.links == "skipping" else self.rows[-1:]
        previous = linkable[0].id if linkable and self.x.quirks.links else None
        envelope = {1: str(number), 2: message_id, 3: sender.id, 4: self.id, 6: str(milliseconds), 7: detail}
        envelope |= {9: signature, 10: previous and str(previous), 11: True}
        (kind,) = codec.unpack(detail)
        return Row(
            number,
            sender.id,
            message_id,
            milliseconds / 1000,
            kind,
            codec.encode(codec.pack(envelope)),
            previous,
        )

    def append(self, sender, message_id, detail, signature=None):
        row = self.wrap(sender, message_id, detail, signature)
        if row.kind == codec.MESSAGE:
            message = codec.unpack(detail)[codec.MESSAGE]
            row.key_version = message.get(101, b"").decode() or None
            row.notifies = message.get(102, True)
        self.rows.append(row)
        self.newest = row if row.notifies else self.newest
        self.x.changed.notify_all()
        return row

    def failure(self, sender, message_id, code):
        return self.wrap(sender, message_id, codec.pack({codec.FAILURE: {1: code}}))

    def post_message(self, sender, body):
        """Return the row, which is a failure that nobody else sees if X would not take the message."""
        self.require_member(sender)
        if "encoded_message_create_event" not in body:
            raise Refusal(400, "Plain text is not allowed here.", "encryption-required")
        peers = [self.x.users[member] for member in self.members if member != sender.id]
        if not self.is_group and sender is self.x.dealer and not self._welcomes_dealer(peers[0]):
            raise Refusal(403, "Recipient Not Messageable", "recipient-not-messageable")
        message_id = body["message_id"]
        if self.x.quirks.drops_repeats and message_id in self._by_message_id:
            return self._by_message_id[message_id]
        packed = codec.Packed(codec.decode(body["encoded_message_create_event"]))
        signature = codec.Packed(codec.decode(body["encoded_message_event_signature"]))
        message = codec.unpack(packed)
        if 101 not in message:
            raise Refusal(400, "Plain text is not allowed here.", "encryption-required")
        if code := self._objection(sender, peers, message_id, message, codec.unpack(signature)):
            if code == OLD_KEY and self.x.quirks.stale_key_status:
                raise Refusal(self.x.quirks.stale_key_status, "The key is not the latest.")
            return self.failure(sender, message_id, code)
        row = self.append(sender, message_id, codec.pack({codec.MESSAGE: packed}), signature)
        self._by_message_id[message_id] = row
        return row

    def _welcomes_dealer(self, peer):
        return not peer.blocks_dealer and any(row.sender == peer.id for row in self.rows)

    def _objection(self, sender, peers, message_id, message, signature):
        key = sender.public_keys[-1]
        text = codec.signed_message(message_id, sender.id, self.id, message, int(signature[3]))
        if signature[2].decode() != key["public_key_version"] or not codec.verifies(
            key["signing_public_key"], codec.decode(signature[1].decode()), text
        ):
            return BAD_SIGNATURE
        if message[101].decode() != self.key_version:
            return OLD_KEY
        if not self.is_group and self.sealed_to[peers[0].id] != peers[0].key_version:
            return RECIPIENT_KEY_CHANGED
        return TOO_LARGE if len(message[100]) > LARGEST_BODY else None

    def change_key(self, sender, body, members, signatures):
        """Apply a key change, with the group change that comes with it if any, leaving `members`."""
        self.require_member(sender)
        actions = body.get("action_signatures") or ()
        if len(actions) != signatures:
            raise Refusal(400, "action_signatures is missing or malformed.")
        sealed_to = {
            key["user_id"]: key["public_key_version"] for key in body["conversation_participant_keys"]
        }
        if sealed_to != {member: self.x.users[member].key_version for member in members}:
            raise Refusal(400, "The key must be sealed to the newest key of every member.")
        version = body["conversation_key_version"]
        if int(version) <= int(self.key_version or 0):
            raise Refusal(400, "The key version is not the newest.")
        self.members, self.key_version, self.sealed_to = list(members), version, sealed_to
        for action in actions:
            signed = action["message_event_signature"]
            signature = {
                1: signed["signature"],
                2: signed["public_key_version"],
                3: signed["signature_version"],
            }
            detail = codec.Packed(codec.decode(action["encoded_message_event_detail"]))
            row = self.append(sender, action["message_id"], detail, signature)
            if row.kind == codec.KEY_CHANGE:
                row.key_version = version
                self.key_rows[version] = row
        return self.key_rows[version]

    def add_members(self, sender, body):
        if not self.is_group or (self.admins_add_only and sender.id not in self.admins):
            raise Refusal(403, "Only admins may add members.")
        if set(body["user_ids"]) & set(self.members):
            raise Refusal(400, "Already a member.")
        for action in body.get("action_signatures", ())[1:]:
            added = codec.unpack(codec.decode(action["encoded_message_event_detail"]))[codec.GROUP_CHANGE][1][
                5
            ]
            if added.get(4, b"").decode() != (self.title or ""):
                raise Refusal(400, "The signed title is not the group's.")
        return self.change_key(sender, body, [*self.members, *body["user_ids"]], signatures=2)
