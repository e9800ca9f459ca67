"""A guided round trip with a second account. It touches neither the bot's cursors nor any chips."""

from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

from rpbot.i18n import _
from rpbot.model.messages import Channel, Place, Say
from rpbot.model.platform import Check, Feed, Meter, Platform, Stale, Unavailable, Undeliverable, Watch
from rpbot.platforms import Prompter
from rpbot.platforms.mastodon.checks import failed_connection
from rpbot.platforms.mastodon.credentials import load_credentials
from rpbot.platforms.mastodon.platform import connect
from rpbot.platforms.trial import LOOKS, ScratchNotebook, code_word


def live_checks(secrets_folder: Path, meter: Meter, prompter: Prompter) -> Iterator[Check]:
    dealer = load_credentials(secrets_folder)
    platform = connect(secrets_folder, ScratchNotebook(), meter)
    handle = prompter.ask(_("The handle of a second Mastodon account that you can post from")).strip()
    try:
        account = platform.look_up([handle]).get(handle)
        if account is None or account == dealer.account_id:
            yield Check(
                _("Second account"),
                False,
                _("“{handle}” is not another account known to this server.").format(handle=handle),
                _("Check the spelling, and do not use the dealer's own account."),
            )
            return
        place = Place(Channel.PRIVATE, account)
        heard = _hear(platform, place, dealer.handle, prompter)
        yield heard
        if heard.ok:
            yield _answer(platform, place, prompter)
    except Unavailable as trouble:
        yield failed_connection(trouble)


def _hear(platform: Platform, place: Place, dealer: str, prompter: Prompter) -> Check:
    subject = _("Reading a direct post")
    watch = Watch(roster={place.id})
    platform.poll(Feed.CHAT, watch)
    question = _(
        "From that account, send @{dealer} a private mention that mentions nobody else. Then press Enter"
    ).format(dealer=dealer)
    for _look in range(LOOKS):
        prompter.ask(question)
        if any(message.place == place for message in platform.poll(Feed.CHAT, watch).messages):
            return Check(subject, True, _("The dealer received it."))
        question = _("No private mention has arrived yet. Wait a few seconds, then press Enter")
    return Check(
        subject,
        False,
        _("No private mention arrived."),
        _("Set the visibility to “Private mention”, and see that the dealer has not muted the account."),
    )


def _answer(platform: Platform, place: Place, prompter: Prompter) -> Check:
    subject = _("Sending a private hand")
    number = code_word()
    try:
        text = _("rpbot test: ♠A ♥2 ♦3 ♣4, number {number}").format(number=number)
        platform.send(platform.prepare(Say(place, text), str(uuid4())))
    except (Stale, Undeliverable) as refusal:
        return Check(
            subject,
            False,
            _("The answer could not be sent to that account alone ({detail}).").format(detail=refusal),
            _("Do not deal on this server until this check passes. Show this line to its admin."),
        )
    if prompter.ask(_("The dealer has answered. Type the four-digit number in its post")).strip() == number:
        return Check(subject, True, _("It reached that account and no other."))
    return Check(
        subject,
        False,
        _("The answer was posted, but that is not its number."),
        _("Look among that account's filtered notifications, and have it follow the dealer."),
    )
