"""One platform joined to a store and its dealer: read, play, answer."""

import logging
import time
from contextlib import suppress

from rpbot.config import Settings
from rpbot.dealer import Chance, Dealer
from rpbot.dealer.cashier import Cashier
from rpbot.i18n import _
from rpbot.model.alerts import AlertKind
from rpbot.model.messages import Channel, Coverage
from rpbot.model.platform import Batch, Feed, Platform, Watch
from rpbot.runtime import handles
from rpbot.runtime.account import Account, Connect
from rpbot.runtime.alarms import (
    KIND_OF_TROUBLE,
    Alarms,
    alerts_for,
    describe,
    report_unread,
    set_storage_alert,
    some_of,
)
from rpbot.runtime.courier import Courier
from rpbot.runtime.coverage import GAP_SECONDS, extended
from rpbot.runtime.errand import Errand
from rpbot.runtime.stalls import Stalls
from rpbot.runtime.timing import Clock, Wait, retry_seconds
from rpbot.store import StorageFailure, Store

log = logging.getLogger(__name__)

ATTENTIVE_SECONDS = 120  # After anyone speaks, an answer is likely.


class Link:
    """Call `step` at `next_work_at`, or at any other time; from one thread at a time."""

    def __init__(
        self,
        store: Store,
        settings: Settings,
        network: str,
        connect: Connect,
        *,
        clock: Clock = time.time,
        chance: Chance | None = None,
        gap_seconds: float = GAP_SECONDS,
    ) -> None:
        """`network` is the venue's name. A platform that can miss nothing takes an infinite `gap_seconds`."""
        self.store = store
        self.settings = settings
        self.coverage: Coverage | None = None  # Until the first good read.
        self.account = Account(store, settings.running, network, connect, clock)
        self._network = network
        self._connect = connect
        self._clock = clock
        self._chance = chance
        self._gap_seconds = gap_seconds
        self._dealer = Dealer(store, settings, self.platform.venue, chance)
        self._courier = Courier(
            self.account, self._dealer, lambda: self.coverage.through if self.coverage else 0
        )
        self._chat, self._timeline, self._lookup = (Errand(self.account) for _errand in range(3))
        self._alarms = Alarms(store)
        self._stalls = Stalls(store, network)
        self._attentive = self._storage_rest = Wait(clock(), 0)
        self._storage_failures = 0

    @property
    def platform(self) -> Platform:
        return self.account.platform

    def configure(self, settings: Settings) -> None:
        self._dealer = self._courier.dealer = Dealer(self.store, settings, self.platform.venue, self._chance)
        self.settings = settings
        self.account.configure(settings.running)

    def reconnect(self) -> None:
        """Take up a new login, and try everything again at once."""
        self.account.platform = self._connect(self.account.notebook, self.account.meter)
        self._courier.retry_now()
        for errand in (self._chat, self._timeline, self._lookup):
            if errand.error:
                errand.start_afresh()

    def next_read_at(self) -> float:
        now = self._clock()
        times = [self._chat.due_at(self._chat_seconds())]
        if not self._is_saving_money():
            times.append(self._timeline.due_at(self.settings.running.polling.timeline_seconds))
        return max(min(times), self._storage_rest.ends_at(now))

    def next_send_at(self) -> float | None:
        ready_at = self._courier.next_at()
        return None if ready_at is None else max(ready_at, self._storage_rest.ends_at(self._clock()))

    def next_work_at(self) -> float:
        """On the local clock, and perhaps past. A deadline needs no time of its own: it waits for a read."""
        return min(at for at in (self.next_read_at(), self.next_send_at()) if at is not None)

    def step(self, *, read_now: bool = False) -> None:
        """Read what is due (or everything), then play and answer until nothing more can be done."""
        now = self._clock()
        if now < self._storage_rest.ends_at(now):
            return
        try:
            if self._storage_failures:
                self.account.save()  # Reads cost money, so first see whether they could be kept.
            self._read(read_now)
            Cashier(self.store).pay_allowance(self.settings.community, now)
            self._play()
            self.account.save_if_due()
            set_storage_alert(self.store, "database", now, standing=False)
            self._raise_alerts()
            self._storage_failures = 0
        except (StorageFailure, OSError) as error:
            self._rest_storage(error)
        finally:
            self.account.notebook.discard()  # Of a call whose result was never stored.

    def _chat_seconds(self) -> float:
        polling, tables, now = self.settings.running.polling, self.store.tables, self._clock()
        if now < self._attentive.ends_at(now):
            return polling.busy_seconds
        if tables.next_due(self._network) is None:  # No table, or only ones that an organiser is holding.
            return polling.idle_seconds
        return polling.busy_seconds if tables.live_hands(self._network) else polling.table_seconds

    def _is_saving_money(self) -> bool:
        return self.account.meter.spending.is_near_budget()

    def _read(self, read_now: bool) -> None:
        polling = self.settings.running.polling
        timeline_seconds = polling.timeline_seconds
        if read_now or self._chat.is_due(self._chat_seconds()):
            self._look_up_handles()
            was_failing = self._chat.error is not None
            if batch := self._poll(self._chat, Feed.CHAT):
                self.coverage = extended(self.coverage, batch, self._gap_seconds)
                self._stalls.note_read(self.coverage, self._clock())
                if was_failing:
                    self._courier.retry_now()
                if self._may_open_a_table(batch):
                    timeline_seconds = polling.timeline_gap_seconds
        if not self._is_saving_money() and (read_now or self._timeline.is_due(timeline_seconds)):
            self._poll(self._timeline, Feed.TIMELINE)

    def _may_open_a_table(self, batch: Batch) -> bool:
        groups = {each.place.id for each in batch.messages if each.place.channel is Channel.GROUP}
        return any(self.store.tables.in_group(self._network, group) is None for group in groups)

    def _look_up_handles(self) -> None:
        if self._is_saving_money() or not self._lookup.is_due(0):
            return
        now = self._clock()
        asked = handles.due(self.store, self._network, now)
        if not asked:
            self._lookup.error = None
        elif (found := self._lookup.run(lambda: self.platform.look_up(list(asked)))) is not None:
            with self.account.transaction():
                handles.bind(self.store, self._network, asked, found, now)
            if handles.due(self.store, self._network, now):
                self._attend()  # A long roster is bound at the fast pace.

    def _poll(self, errand: Errand, feed: Feed) -> Batch | None:
        roster, live = self.store.roster.accounts(self._network), self.store.tables.live_places(self._network)
        watch = Watch(roster, live, self._is_saving_money())
        batch = errand.run(lambda: self.platform.poll(feed, watch))
        if batch is None:
            return None
        self._courier.note_good_read()
        if (
            batch.messages
            or batch.unread
            or self._changes_members(batch)
            or not self.account.notebook.defer()
        ):
            with self.account.transaction():
                self._dealer.receive(batch)
                report_unread(self.store, self._network, batch.unread, self._clock())
        if feed is Feed.CHAT and batch.messages:
            self._attend()
        return batch

    def _changes_members(self, batch: Batch) -> bool:
        return any(
            self.store.tables.members(self._network, group) != members
            for group, members in batch.members.items()
        )

    def _attend(self) -> None:
        self._attentive = Wait(self._clock(), ATTENTIVE_SECONDS)

    def _play(self) -> None:
        """A delivery can unblock play, and play queues more lines."""
        while True:
            if self.coverage:
                self._dealer.advance(self.coverage, may_start=not self._is_saving_money())
            if not self._courier.send_round():
                return
            self._attend()

    def _raise_alerts(self) -> None:
        saving = self._is_saving_money()
        errands = [self._chat] if saving else [self._chat, self._timeline, self._lookup]
        troubles = [(each.error, each.failures) for each in errands if each.error]
        troubles += [(each.error, each.failures) for each in self._courier.setbacks.values()]
        wanted = alerts_for(troubles)
        if saving:
            spending = self.account.meter.spending
            wanted[AlertKind.BUDGET] = f"${spending.dollars():.2f} / ${spending.running.daily_budget:.2f}"
        if stalled := ", ".join(map(str, self._stalls.tables)):
            wanted[AlertKind.STALLED] = _("table {tables}").format(tables=stalled)
        if missing := handles.missing(self.store, self._network):
            wanted[AlertKind.NO_ACCOUNT] = some_of([f"@{handle}" for handle in missing])
        mended = {AlertKind.BUDGET, AlertKind.STALLED, AlertKind.NO_ACCOUNT}
        if self.coverage and not self._chat.error:
            mended |= set(KIND_OF_TROUBLE.values())
        self._alarms.update(wanted, mended, self._clock())

    def _rest_storage(self, error: Exception) -> None:
        """Nothing was half done: what was not committed is read or sent again."""
        now = self._clock()
        self._storage_failures += 1
        self._storage_rest = Wait(now, retry_seconds(self._storage_failures, self.settings.running.polling))
        if self._storage_failures == 1:
            log.warning(describe(AlertKind.STORAGE, str(error)))
        with suppress(StorageFailure):
            set_storage_alert(self.store, "database", now, standing=True)
