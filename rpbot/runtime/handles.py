"""Binding the roster's handles to accounts."""

from collections.abc import Mapping
from math import inf

from rpbot.model.units import HOUR_SECONDS
from rpbot.runtime.timing import Wait
from rpbot.store import Store

HANDLES_AT_ONCE = 50


def unbound(store: Store, network: str) -> dict[str, int]:
    """Characters by handle."""
    return {each.handle: each.id for each in store.roster.unbound(network) if each.handle}


def due(store: Store, network: str, now: float) -> dict[str, int]:
    """The next few, new ones first. A cast list often comes before its accounts, so the rest are hourly."""
    waiting, asked_at = unbound(store, network), _asked_at(store, network)
    ready = [each for each in waiting if Wait(asked_at.get(each, -inf), HOUR_SECONDS).ends_at(now) <= now]
    ready.sort(key=lambda handle: asked_at.get(handle, -inf))
    return {handle: waiting[handle] for handle in ready[:HANDLES_AT_ONCE]}


def missing(store: Store, network: str) -> list[str]:
    """Those that were looked up and still have no account."""
    asked_at = _asked_at(store, network)
    return sorted(asked_at.keys() & unbound(store, network).keys()) if asked_at else []


def bind(store: Store, network: str, asked: Mapping[str, int], found: Mapping[str, str], now: float) -> None:
    """Inside the caller's transaction."""
    waiting = unbound(store, network)  # The roster may have been edited during the lookup.
    for handle, account in found.items():
        if handle in waiting:
            store.roster.bind(network, account, waiting[handle])
    asked_at = _asked_at(store, network) | dict.fromkeys(asked, now)
    still = {handle: asked_at[handle] for handle in unbound(store, network) if handle in asked_at}
    store.notes.put("missing handles", network, still or None)


def _asked_at(store: Store, network: str) -> dict[str, float]:
    return store.notes.get("missing handles", network) or {}
