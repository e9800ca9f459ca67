"""Binding the roster's handles to accounts."""

import logging
from collections.abc import Mapping

from rpbot.i18n import _
from rpbot.store import Store

log = logging.getLogger(__name__)

HANDLES_AT_ONCE = 50


def unbound(store: Store, network: str) -> dict[str, int]:
    """Characters by handle."""
    return {each.handle: each.id for each in store.roster.unbound(network) if each.handle}


def never_looked_up(store: Store, network: str) -> dict[str, int]:
    """The next few. One that does not exist is left to `rpbot doctor`, since each lookup is a call."""
    missing = _missing(store, network)
    fresh = [each for each in unbound(store, network).items() if each[0] not in missing]
    return dict(fresh[:HANDLES_AT_ONCE])


def bind(store: Store, network: str, asked: Mapping[str, int], found: Mapping[str, str]) -> None:
    """Inside the caller's transaction."""
    waiting = unbound(store, network)  # The roster may have been edited during the lookup.
    for handle, account in found.items():
        if handle in waiting:
            store.roster.bind(network, account, waiting[handle])
    missing = (_missing(store, network) | asked.keys()) & unbound(store, network).keys()
    store.notes.put("missing handles", network, sorted(missing) or None)
    for handle in sorted(missing & asked.keys()):
        log.info(_("No account was found for the roster's @{handle}.").format(handle=handle))


def _missing(store: Store, network: str) -> set[str]:
    return set(store.notes.get("missing handles", network) or ())
