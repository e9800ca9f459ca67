"""Alerts that stand for as long as their cause does, and the log line for every alert."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence

from rpbot.i18n import _
from rpbot.model.alerts import AlertKind
from rpbot.model.platform import Trouble, Unavailable, Unread
from rpbot.store import Store

log = logging.getLogger(__name__)

FAILURES_BEFORE_ALERT = 4  # A dropped connection or a short 429 is not worth the operator's time.
SHORT_WAIT_SECONDS = 120
NAMES_SHOWN = 10
KINDS_THAT_LIST = (AlertKind.NO_ACCOUNT, AlertKind.STALLED)  # Raised anew when their list changes.
KIND_OF_TROUBLE = {
    Trouble.NETWORK: AlertKind.CONNECTION,
    Trouble.RATE_LIMIT: AlertKind.CONNECTION,
    Trouble.NO_CREDIT: AlertKind.NO_CREDIT,
    Trouble.LOGIN: AlertKind.LOGIN,
    Trouble.KEYS: AlertKind.KEYS,
}


def alerts_for(troubles: Iterable[tuple[Unavailable, int]]) -> dict[AlertKind, str]:
    """The details, by kind, of the alerts that these errors and their counts of failures call for."""
    return {
        KIND_OF_TROUBLE[error.trouble]: error.detail
        for error, failures in troubles
        if KIND_OF_TROUBLE[error.trouble] is not AlertKind.CONNECTION
        or failures >= FAILURES_BEFORE_ALERT
        or (error.wait or 0) > SHORT_WAIT_SECONDS
    }


def describe(kind: AlertKind, detail: str = "", table: int | None = None) -> str:
    place = "" if table is None else _("Table {table}: ").format(table=table)
    return place + kind.advice + (f" ({detail})" if detail else "")


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + (", …" if names[NAMES_SHOWN:] else "")


def report_unread(store: Store, network: str, unread: Iterable[Unread], at: float) -> None:
    """Inside the caller's transaction. It stands until dismissed, since what was passed over stays so."""
    for each in unread:
        known = filter(None, (store.roster.identify(network, account) for account in each.members))
        names = some_of(sorted(store.roster.get(character).name for character in known))
        store.alerts.add(AlertKind.UNREAD, at, f"{each.what}: {names}" if names else each.what)


def set_storage_alert(store: Store, what: str, at: float, *, standing: bool) -> None:
    """`what` tells the database's alert from the backup's."""
    alerts = [
        each for each in store.alerts.standing() if (each.kind, each.detail) == (AlertKind.STORAGE, what)
    ]
    if standing != bool(alerts):
        with store.transaction():
            if standing:
                store.alerts.add(AlertKind.STORAGE, at, what)
            for alert in alerts:
                store.alerts.clear(alert.id)


class Alarms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._announced: set[int] = set()

    def update(self, wanted: Mapping[AlertKind, str], mended: Collection[AlertKind], at: float) -> None:
        """Writes only when something has changed."""
        standing = self._store.alerts.standing()
        kinds = {alert.kind for alert in standing}
        new, over = wanted.keys() - kinds, kinds.intersection(mended) - wanted.keys()
        outdated = {
            alert.kind
            for alert in standing
            if alert.kind in KINDS_THAT_LIST and alert.detail != wanted.get(alert.kind, alert.detail)
        }
        if new or over or outdated:
            with self._store.transaction():
                for kind in over | outdated:
                    self._store.alerts.clear_kind(kind)
                for kind in sorted(new | outdated):
                    self._store.alerts.add(kind, at, wanted[kind])
            standing = self._store.alerts.standing()
        for kind in sorted(over):
            log.info(_("No longer a problem: {advice}").format(advice=kind.advice))
        for alert in standing:
            if alert.id not in self._announced:
                log.warning(describe(alert.kind, alert.detail, alert.table))
        self._announced = {alert.id for alert in standing}
