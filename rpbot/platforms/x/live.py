"""`rpbot doctor --live`: a guided round trip with a second account, to settle what X does not document.

The report holds no token, key, account id or message text, so it can be shared.
"""

import uuid
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path

import requests

from rpbot.i18n import _
from rpbot.model.messages import Channel, Invite, Message, Place, Say
from rpbot.model.platform import Check, Feed, Meter, Stale, Unavailable, Undeliverable, Watch
from rpbot.platforms import Prompter
from rpbot.platforms.trial import LOOKS, ScratchNotebook, code_word
from rpbot.platforms.x.api import Json, Refused
from rpbot.platforms.x.checks import explain
from rpbot.platforms.x.conversations import Conversation, conversation_at, event_pages
from rpbot.platforms.x.envelope import Content, Event, Failure, open_envelope
from rpbot.platforms.x.platform import XPlatform, connect


class Halt(Exception):
    """A step failed in a way that leaves nothing to go on with. Its arguments are the finding and remedy."""


def live_checks(
    secrets_folder: Path, meter: Meter, prompter: Prompter, *, session: requests.Session | None = None
) -> Iterator[Check]:
    trip = RoundTrip(connect(secrets_folder, ScratchNotebook(), meter, session=session), prompter)
    if not (yield from _stage(_("Second account"), trip.begin)):
        return
    yield from _stage(_("Private message"), trip.private)
    yield from _stage(_("Group"), trip.group)
    yield from _stage(_("Post"), trip.post)
    yield from trip.observations()


def _stage(subject: str, steps: Callable[[], Iterator[Check]]) -> Generator[Check, None, bool]:
    try:
        yield from steps()
    except (Refused, Unavailable) as error:
        yield Check(subject, False, *explain(error))
    except Undeliverable as error:
        yield Check(
            subject, False, str(error), _("Have the second account follow the dealer, and try again.")
        )
    except Halt as halt:
        yield Check(subject, False, *halt.args)
    else:
        return True
    return False


class RoundTrip:
    def __init__(self, platform: XPlatform, prompter: Prompter) -> None:
        self._platform = platform
        self._api = platform.api
        self._prompter = prompter
        self._watch = Watch(())

    def begin(self) -> Iterator[Check]:
        self._prompter.tell(
            _(
                "This sends a few real messages, which X bills. Stop `rpbot run` first. "
                "You need a second X account that has set up Chat."
            )
        )
        self._watch = Watch([self._account(self._prompter.ask(_("The second account's handle")))])
        for feed in Feed:
            self._platform.poll(feed, self._watch)
        yield Check(_("Second account"), True, _("The inbox, the home timeline and mentions can be read."))

    def private(self) -> Iterator[Check]:
        asked = _("From the second account, send {word} to @{dealer} in Chat")
        message = self._receive(Feed.CHAT, Channel.PRIVATE, asked)
        conversation = self._conversation(message)
        how = _("It came as a message request, which was accepted.") if "accept" in self._api.limits else ""
        yield Check(_("Private message"), True, f"{self._format(conversation, message)} {how}".strip())
        yield self._reply_shows(_("Private reply"), message.place)
        yield self._repeat(conversation)

    def group(self) -> Iterator[Check]:
        before = set(self._listing())
        self._pause(_("From the second account, make a group with @{dealer}, but write nothing yet"))
        early = any(each.is_group for each in set(self._listing()) - before)
        finding = (
            _("A new group is listed at once.")
            if early
            else _("A new group is not listed until someone writes.")
        )
        yield Check(_("New groups"), True, finding)
        message = self._receive(Feed.CHAT, Channel.GROUP, _("Now write {word} in that group"))
        group = self._conversation(message)
        yield Check(_("Group"), True, self._format(group, message))
        yield self._edit(group, message)
        yield self._reply_shows(_("Group reply"), group.place)
        if handle := self._prompter.ask(_("An MPC's handle, to try adding it (Enter to skip)")).strip():
            yield from self._invite(group, self._account(handle))

    def post(self) -> Iterator[Check]:
        message = self._receive(
            Feed.TIMELINE, Channel.TIMELINE, _("From the second account, post: @{dealer} {word}")
        )
        yield self._reply_shows(_("Post"), message.place)

    def observations(self) -> Iterator[Check]:
        yield Check(
            _("Reading only what moved"),
            True,
            _("Inbox filter: {filter}. Newest event id: {newest}. Links between events: {links}.").format(
                filter=_yes_or_no(self._api.fallbacks.get("inbox", 0) < 1),
                newest=_yes_or_no(self._api.fallbacks.get("inbox", 0) < 2),
                links=_yes_or_no(self._platform.links.hold),
            ),
        )
        limits = [
            f"{route} {limit.limit}/{limit.window / 60:.0f} min"
            for route, reported in sorted(self._api.limits.items())
            for limit in reported
        ]
        yield Check(_("Rate limits"), True, ", ".join(limits) or _("X reported none."))

    def _account(self, handle: str) -> str:
        account = self._platform.look_up([handle.strip()]).get(handle.strip())
        if account is None or account == self._api.account:
            raise Halt(_("That handle is not another account on X."), _("Check its spelling and try again."))
        return account

    def _pause(self, instruction: str, word: str = "") -> None:
        self._prompter.tell(instruction.format(word=word, dealer=self._api.tokens.grant.handle))
        self._prompter.ask(_("Press Enter when that is done"))

    def _receive(self, feed: Feed, channel: Channel, instruction: str) -> Message:
        word = code_word()
        for _look in range(LOOKS):
            self._pause(instruction, word)
            self._platform.inbox.requests.expect_one()
            for message in self._platform.poll(feed, self._watch).messages:
                if message.unreadable:
                    raise Halt(message.unreadable, _("Update rpbot, and report this if it goes on."))
                ours = message.sender in self._watch.roster and message.place.channel is channel
                if ours and word in message.text:
                    return message
        raise Halt(
            _("The message did not arrive."), _("Have the two accounts follow each other, and try again.")
        )

    def _conversation(self, message: Message) -> Conversation:
        conversation = conversation_at(message.place, self._api.account)
        assert conversation is not None  # The place came from a conversation.
        return conversation

    def _listing(self) -> dict[Conversation, Json]:
        return self._platform.inbox.listing(None)[1]

    def _latest(self, conversation: Conversation) -> list[Event]:
        return next(event_pages(self._api, conversation, 8)).events

    def _format(self, conversation: Conversation, message: Message) -> str:
        event = next((each for each in self._latest(conversation) if str(each.sequence) == message.id), None)
        age = round(self._api.wire.now() - message.sent_at)
        if event and event.signature and isinstance(event.detail, Content):
            return _(
                "Read in format v{format}, signature version {layout}, stamped {age} seconds ago."
            ).format(format=event.detail.format or 0, layout=event.signature.layout, age=age)
        return _("Read as plain text, stamped {age} seconds ago.").format(age=age)

    def _deliver(self, outgoing: Say | Invite) -> None:
        for _attempt in range(LOOKS):
            with suppress(Stale):
                self._platform.send(self._platform.prepare(outgoing, str(uuid.uuid4())))
                return
        raise Halt(
            _("X keeps calling the conversation's key out of date."),
            _("Update rpbot, and report this if it goes on."),
        )

    def _reply_shows(self, subject: str, place: Place) -> Check:
        word = code_word()
        self._deliver(Say(place, f"rpbot {word}"))
        if word in self._prompter.ask(_("Type the number in the dealer's new message (Enter if none shows)")):
            return Check(subject, True, _("The second account can read the dealer's message."))
        finding = _("X took the dealer's message, but the second account did not see it.")
        return Check(subject, False, finding, _("Update rpbot, and report this if it goes on."))

    def _body(self, conversation: Conversation) -> Json:
        key = self._platform.keyring.open(self._platform.keyring.latest(conversation))
        assert key is not None  # A reply has just gone out under it.
        return self._platform.directory.cipher.encrypt(conversation.id, key, "rpbot test")

    def _post(self, conversation: Conversation, body: Json) -> str:
        """Send around every safeguard, and say how X took it."""
        try:
            answer = self._api.post("send", f"{conversation.path}/messages", body)
        except Refused as refusal:
            return str(refusal)
        event = open_envelope((answer.body.get("data") or {}).get("encoded_message_event") or "")
        if event and isinstance(event.detail, Failure):
            return f"failure {event.detail.code}"
        self._api.meter.bill("chat_send", [str(uuid.uuid4())])
        return _("accepted")

    def _repeat(self, conversation: Conversation) -> Check:
        body = self._body(conversation)
        self._post(conversation, body)
        second = self._post(conversation, body)
        copies = sum(event.message_id == body["message_id"] for event in self._latest(conversation))
        finding = _("The same message sent again: {outcome}. Copies kept by X: {copies}.")
        return Check(_("Repeats"), True, finding.format(outcome=second, copies=copies))

    def _edit(self, group: Conversation, message: Message) -> Check:
        before = self._listing().get(group, {}).get("newest_event_id")
        self._pause(_("Edit the message that you just wrote"))
        moved = self._listing().get(group, {}).get("newest_event_id") != before
        kept = any(str(event.sequence) == message.id for event in self._latest(group))
        finding = _("An edit moves the inbox: {moved}. The original stays in the history: {kept}.")
        return Check(_("Edits"), True, finding.format(moved=_yes_or_no(moved), kept=_yes_or_no(kept)))

    def _invite(self, group: Conversation, account: str) -> Iterator[Check]:
        subject, under_old_key = _("Adding the MPC"), self._body(group)
        try:
            self._deliver(Invite(group.place, account))
        except Undeliverable as reason:
            yield Check(
                subject, True, _("Hosts will be asked to add the MPC: {reason}").format(reason=reason)
            )
            return
        yield self._reply_shows(subject, group.place)
        finding = _("A message under the old key: {outcome}.").format(
            outcome=self._post(group, under_old_key)
        )
        yield Check(_("Old keys"), True, finding)


def _yes_or_no(fact: bool) -> str:
    return _("yes") if fact else _("no")
