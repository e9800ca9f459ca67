"""Adding the MPC to a group. Every add replaces the group's key, so any doubt is left to the host."""

from rpbot.i18n import _
from rpbot.model.platform import Stale, Undeliverable
from rpbot.platforms.x.api import Api, Json
from rpbot.platforms.x.conversations import Conversation, describe_group
from rpbot.platforms.x.keys import Directory, Keyring
from rpbot.platforms.x.sender import Sender

GOOD_FOR_SECONDS = 20  # After that the members may have changed, and the new key would miss someone.


class Invitations:
    def __init__(self, api: Api, directory: Directory, keyring: Keyring, sender: Sender) -> None:
        self._api = api
        self._directory = directory
        self._keyring = keyring
        self._sender = sender

    def prepare(self, group: Conversation, account: str) -> Json:
        self._directory.confirm_own()
        particulars = describe_group(self._api, group)
        if account in particulars["member_ids"]:
            return {"account": account, "body": None}
        admins_only = (particulars.get("admin_settings") or {}).get("add_member")
        if admins_only and self._api.account not in (particulars.get("admin_ids") or ()):
            raise Undeliverable(_("Only this group's admins may add members."))
        self._keyring.refresh(group)
        self._keyring.require_safe_rotation(group)
        if self._keyring.open(self._keyring.latest(group)) is None:
            raise Undeliverable(_("The dealer was not given a valid key for this conversation."))
        holders = self._directory.holders([*particulars["member_ids"], account])
        body = self._directory.cipher.add_member(particulars, account, holders)
        # A key's version is the time on the computer that made it.
        if int(body["conversation_key_version"]) <= self._keyring.latest_version(group):
            raise Undeliverable(_("This computer's clock is behind the group's last key change."))
        return {"account": account, "body": body, "prepared_at": self._api.wire.now()}

    def send(self, group: Conversation, draft: Json, *, maybe_sent: bool) -> float:
        now = self._api.wire.now()
        if draft["body"] is None:
            return now
        if maybe_sent or now - draft["prepared_at"] > GOOD_FOR_SECONDS:
            if draft["account"] not in describe_group(self._api, group)["member_ids"]:
                raise Stale
        else:
            self._api.post("add_member", f"{group.path}/members", draft["body"])
        self._api.meter.bill("chat_send", [draft["body"]["action_signatures"][0]["message_id"]])
        self._sender.outdate_key(group, int(draft["body"]["conversation_key_version"]) - 1)
        return self._api.wire.now()
