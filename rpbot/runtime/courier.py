"""Sending the outbox: each message once, in its conversation's order."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from uuid import uuid4

from rpbot.dealer import Dealer
from rpbot.i18n import _
from rpbot.model.messages import Invite, Place, Say
from rpbot.model.platform import Stale, Trouble, Unavailable, Undeliverable
from rpbot.runtime.account import Account
from rpbot.runtime.packing import pack
from rpbot.runtime.timing import Wait, retry_seconds
from rpbot.store.outbox import Delivery, Kind, Line
from rpbot.store.parcels import Parcel

log = logging.getLogger(__name__)

GIVE_UP_SECONDS = 15 * 60
MOST_PREPARATIONS = 5


@dataclass(slots=True)
class Setback:
    """Why a conversation's next message has not gone out."""

    error: Unavailable
    wait: Wait
    failures: int = 1
    others_sent: bool = False  # Since its first failure.
    others_worked: bool = False  # Any call, since its last.
    blamed_seconds: float = 0.0  # How long it has been failing while the platform worked.


class Courier:
    def __init__(self, account: Account, dealer: Dealer, platform_time: Callable[[], float]) -> None:
        self.dealer = dealer
        self.setbacks: dict[Place, Setback] = {}
        self._account = account
        self._store = account.store
        self._platform_time = platform_time
        self._stale: dict[Place, int] = {}

    def next_at(self) -> float | None:
        now = self._account.clock()
        return min((self._ready_at(place, now) for place in self._waiting()), default=None)

    def send_round(self) -> bool:
        """Give each conversation one message; asides only when nothing else can go. False if none moved."""
        waiting, now = self._waiting(), self._account.clock()
        self.setbacks = {place: setback for place, setback in self.setbacks.items() if place in waiting}
        fresh = [place for place in waiting if place not in self.setbacks]
        urgent = [place for place in fresh if any(line.kind is not Kind.ASIDE for line in waiting[place])]
        moved = [self._attempt(place, waiting[place]) for place in urgent]
        if any(moved):
            return True
        # A retry can take a whole timeout, so after one that fails the reading has its turn.
        overdue = (place for place in waiting if place not in fresh and self._ready_at(place, now) <= now)
        oldest = min(overdue, key=lambda place: self._ready_at(place, now), default=None)
        if oldest and self._attempt(oldest, waiting[oldest]):
            return True
        return any(self._attempt(place, waiting[place]) for place in fresh if place not in urgent)

    def note_good_read(self) -> None:
        for setback in self.setbacks.values():
            setback.others_worked = True

    def retry_now(self) -> None:
        """After an outage or a new login. A wait that the platform named stands."""
        for setback in self.setbacks.values():
            setback.wait = replace(setback.wait, seconds=setback.error.wait or 0.0)

    def _waiting(self) -> Mapping[Place, list[Line]]:
        waiting: dict[Place, list[Line]] = {}
        for line in self._store.outbox.unsent(self._account.network):
            waiting.setdefault(line.place, []).append(line)
        return waiting

    def _ready_at(self, place: Place, now: float) -> float:
        return self.setbacks[place].wait.ends_at(now) if place in self.setbacks else now

    def _attempt(self, place: Place, waiting: list[Line]) -> bool:
        """Try a conversation's next message; False if it is left as it was."""
        account = self._account
        parcel = self._store.parcels.get(account.network, place)
        lines = [line for line in waiting if line.state is Delivery.PACKED] or waiting[:1]
        try:
            with account.calling():
                if parcel is None:
                    lines, pieces = pack(waiting, account.platform.room(place))
                    parcel = Parcel(pieces)
                outgoing = (Invite if lines[0].kind is Kind.INVITE else Say)(place, parcel.pieces[0])
                payload = parcel.payload or account.platform.prepare(outgoing, str(uuid4()))
            if payload != parcel.payload and not self._commit_to(
                place, lines, replace(parcel, payload=payload)
            ):
                return True
            with account.calling():
                delivered_at = account.platform.send(payload)
        except Stale:
            self._prepare_again(place, lines, parcel)
        except Undeliverable as refusal:
            self._fail(place, lines, str(refusal))
        except Unavailable as error:
            if self._set_back(place, error) < GIVE_UP_SECONDS:
                account.save()
                return False
            self._fail(place, lines, _("It kept failing for 15 minutes ({reason}).").format(reason=error))
        else:
            self._record_delivery(place, lines, parcel, delivered_at)
        return True

    def _commit_to(self, place: Place, lines: list[Line], parcel: Parcel) -> bool:
        """Store the payload before its first attempt. False if an organiser overtook a line meanwhile."""
        with self._account.transaction():
            if not all(self._store.outbox.get(line.id) for line in lines):
                return False
            for line in lines:
                self._store.outbox.mark(line.id, Delivery.PACKED)
            self._store.parcels.save(self._account.network, place, parcel)
        return True

    def _record_delivery(self, place: Place, lines: list[Line], parcel: Parcel, at: float) -> None:
        with self._account.transaction():
            if parcel.pieces[1:]:
                self._store.parcels.save(self._account.network, place, Parcel(parcel.pieces[1:]))
            else:
                for line in lines:
                    self.dealer.delivered(line, at)
        self._forget(place)
        for setback in self.setbacks.values():
            setback.others_sent = setback.others_worked = True

    def _prepare_again(self, place: Place, lines: list[Line], parcel: Parcel | None) -> None:
        self._stale[place] = self._stale.get(place, 0) + 1
        if self._stale[place] >= MOST_PREPARATIONS:
            self._fail(place, lines, _("The conversation kept changing before the message could be sent."))
            return
        with self._account.transaction():
            if parcel and self._store.parcels.get(self._account.network, place):
                self._store.parcels.save(self._account.network, place, Parcel(parcel.pieces))

    def _fail(self, place: Place, lines: list[Line], why: str) -> None:
        with self._account.transaction():
            for line in lines:
                if self._store.outbox.get(line.id):  # One failure can make the dealer withdraw the next.
                    self.dealer.failed(line, max(self._platform_time(), line.queued_at), why)
        self._forget(place)

    def _forget(self, place: Place) -> None:
        self.setbacks.pop(place, None)
        self._stale.pop(place, None)

    def _set_back(self, place: Place, error: Unavailable) -> float:
        """Schedule a retry; return for how long the fault has been this message's own."""
        now, earlier = self._account.clock(), self.setbacks.get(place)
        failures = earlier.failures + 1 if earlier else 1
        pause = retry_seconds(failures, self._account.running.polling)
        setback = self.setbacks[place] = Setback(error, Wait(now, max(pause, error.wait or 0.0)), failures)
        if earlier is None:
            log.info(_("A message could not be sent yet, and will be retried: {reason}").format(reason=error))
            return 0.0
        setback.others_sent, setback.blamed_seconds = earlier.others_sent, earlier.blamed_seconds
        sending_is_down = len(self.setbacks) > 1 and not earlier.others_sent
        its_own = earlier.others_worked and not sending_is_down
        if its_own and error.trouble is earlier.error.trouble is Trouble.NETWORK:
            setback.blamed_seconds += earlier.wait.seconds
        return setback.blamed_seconds
