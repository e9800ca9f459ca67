"""What every page uses: the home, this request's connection and settings, and the desk's short memory."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar
from zoneinfo import ZoneInfo

from flask import current_app, g, session

from rpbot.config import Settings, load_settings
from rpbot.config.changes import rules_stamp
from rpbot.config.home import Home
from rpbot.model.errors import UserError
from rpbot.store import Store

if TYPE_CHECKING:
    from rpbot.desk.pages.connect import Attempt
    from rpbot.model.platform import Check
    from rpbot.roster import Plan
    from rpbot.runtime.practice import Practice

T = TypeVar("T")

_SHELF_ROOM = 8


class Shelf(Generic[T]):
    """The last few things that have to outlive a request but not the process, each under a random key."""

    def __init__(self, discard: Callable[[T], object] = lambda _thing: None) -> None:
        self._things: OrderedDict[str, T] = OrderedDict()
        self._discard = discard

    def put(self, thing: T) -> str:
        key = secrets.token_urlsafe(12)
        self._things[key] = thing
        if len(self._things) > _SHELF_ROOM:
            self._discard(self._things.popitem(last=False)[1])
        return key

    def get(self, key: str | None) -> T | None:
        return self._things.get(key or "")

    def remove(self, key: str | None) -> None:
        if (thing := self._things.pop(key or "", None)) is not None:
            self._discard(thing)


@dataclass
class Desk:
    home: Home
    clock: Callable[[], float]
    previews: Shelf["Plan"] = field(default_factory=Shelf)
    examinations: Shelf[tuple[float, list["Check"]]] = field(default_factory=Shelf)  # With their time.
    practices: Shelf["Practice"] = field(default_factory=lambda: Shelf(lambda old: old.store.close()))
    practice_lock: Lock = field(default_factory=Lock)  # A practice's store is one connection.
    login: "Attempt | None" = None


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def now() -> float:
    return desk().clock()


def store() -> Store:
    """This request's own connection, so that a request only ever queues behind another writer."""
    if "store" not in g:
        g.store = Store.open(desk().home.database)
    opened: Store = g.store
    return opened


def settings_of(home: Home) -> Settings:
    """Read again only when a file has changed."""
    return _loaded(home, rules_stamp(home))


@lru_cache(maxsize=1)
def _loaded(home: Home, _stamp: Hashable) -> Settings:
    return load_settings(home.folder)


def settings() -> Settings:
    if "settings" not in g:
        g.settings = settings_of(desk().home)
    loaded: Settings = g.settings
    return loaded


def settings_or_defaults() -> Settings:
    """For pages that only show things: a mistyped settings file is a banner there, not a dead end."""
    try:
        return g.get("default_settings") or settings()
    except UserError as error:
        g.settings_problem, g.default_settings = str(error), load_settings()
        return settings_or_defaults()


def zone() -> ZoneInfo:
    return settings_or_defaults().community.timezone


def organiser() -> str:
    return str(session["organiser"])
