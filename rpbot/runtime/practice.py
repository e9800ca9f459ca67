"""The real dealer, on a virtual clock and a throw-away store: for scripts, practice tables and tests."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Self

from rpbot.config import Settings, load_settings
from rpbot.dealer import Chance
from rpbot.dealer.cashier import DEALER, Cashier
from rpbot.model.errors import UserError
from rpbot.model.messages import Channel, Message, Place
from rpbot.model.platform import Venue
from rpbot.platforms.local import LocalPlatform
from rpbot.runtime.link import Link
from rpbot.runtime.script import PRIVATE, TIMELINE, Script, no_such_place
from rpbot.store import Store
from rpbot.store.roster import Role

NETWORK = "local"


@dataclass(frozen=True, slots=True)
class Spoken:
    at: float  # Seconds from the start.
    to: str  # `timeline`, a group, or `private:<character>`.
    text: str
    sender: str | None = None  # `None` is the dealer.


class Practice:
    """Sets a script's scene. `play` then runs its messages; `say` and `run_until` go a step at a time."""

    def __init__(
        self,
        script: Script,
        *,
        source: str = "script",
        home: Path | None = None,
        checks_presence: bool = True,
    ) -> None:
        """With `home`, that community's settings lie under the script's."""
        self.script = script
        self.settings = _settings(script, source, home)
        zone = script.start.tzinfo or self.settings.community.timezone
        self.start = script.start.replace(tzinfo=zone).timestamp()
        self.now = self.start  # Unix seconds, as the store has them.
        self.transcript: list[Spoken] = []
        self.store = Store.open()
        self.characters = self._enrol()
        self.platform = LocalPlatform(Venue(NETWORK, True, checks_presence), lambda: self.now)
        self.platform.groups = {name: frozenset(members) for name, members in script.groups.items()}
        self.link = Link(
            self.store,
            self.settings,
            NETWORK,
            lambda _notebook, _meter: self.platform,
            clock=lambda: self.now,
            chance=_chance(script),
            gap_seconds=math.inf,
        )
        names = (self.settings.community.dealer, *self.settings.community.dealer_aliases, "딜러", "dealer")
        self._mention = re.compile(f"@(?:{'|'.join(map(re.escape, names))})(?![a-z0-9_])", re.IGNORECASE)
        self._heard = 0
        self.step()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.store.close()

    @property
    def elapsed(self) -> float:
        seconds = round(self.now - self.start, 3)
        return int(seconds) if seconds.is_integer() else seconds

    @property
    def said(self) -> list[Spoken]:
        """All that the dealer has said."""
        return [line for line in self.transcript if line.sender is None]

    @property
    def balances(self) -> dict[str, int]:
        """Chips still in a pot are left out."""
        return {name: self.store.ledger.chips(self.characters[name]) for name in self.script.characters}

    def play(self) -> Self:
        for message in sorted(self.script.messages, key=lambda message: message.at):
            self.say(message.sender, message.to, message.text, at=message.at)
        self.run_until(self.script.until or 0)
        return self

    def say(self, sender: str, to: str, text: str, *, at: float | None = None) -> list[Spoken]:
        """Send a message now, or `at` seconds from the start; return what the dealer said meanwhile."""
        place = self._place(sender, to)
        # A message sent at the very deadline is in time, so that instant's clocks wait for it.
        said = [] if at is None else self._run_clocks_before(self.start + at)
        if place.channel is Channel.GROUP:
            self.platform.groups[to] |= {sender}
        self._heard += 1
        mentions = place.channel is Channel.TIMELINE and bool(self._mention.search(text))
        self.platform.hear(Message(str(self._heard), place, sender, text, self.now, mentions_dealer=mentions))
        self.transcript.append(Spoken(self.elapsed, _address(place), text, sender))
        return said + self.step()

    def run_until(self, at: float) -> list[Spoken]:
        """Let the clock run on to `at` seconds from the start; return what the dealer said meanwhile."""
        return self._run_clocks_before(self.start + at) + self.step()

    def step(self) -> list[Spoken]:
        """Let the dealer do all that is due at this instant, as after an organiser has acted on `store`."""
        self.link.step(read_now=True)
        said = [Spoken(self.elapsed, _address(each.place), each.text) for _at, each in self.platform.said]
        self.platform.said.clear()
        self.transcript += said
        return said

    def _run_clocks_before(self, time: float) -> list[Spoken]:
        said: list[Spoken] = []
        last = None
        while (due := self.store.tables.next_due(NETWORK)) is not None and due < time and due != last:
            self.now, last = max(self.now, due), due
            said += self.step()
        self.now = max(self.now, time)
        return said

    def _place(self, sender: str, to: str) -> Place:
        if to == TIMELINE:
            return Place(Channel.TIMELINE, str(self._heard + 1))
        if to == PRIVATE:
            return Place(Channel.PRIVATE, sender)
        if to not in self.platform.groups:
            raise UserError(no_such_place(to, self.platform.groups))
        return Place(Channel.GROUP, to)

    def _enrol(self) -> dict[str, int]:
        """Character ids by name. A name is also its handle and its account."""
        script, roster = self.script, self.store.roster
        casts = {Role.STAFF: script.staff, Role.ORGANISER: script.organisers, Role.MPC: script.mpcs}
        roles = {name: role for role, names in casts.items() for name in names}
        owners = Counter(
            word for name in (*script.cast, self.settings.community.dealer) for word in {*name.split()}
        )
        ids = {}
        with self.store.transaction():
            for name in script.cast:
                aliases = [word for word in dict.fromkeys(name.split()) if word != name and owners[word] == 1]
                character = roster.add(name, name, roles.get(name, Role.PLAYER), aliases)
                roster.bind(NETWORK, name, character.id)
                if chips := script.characters.get(name):
                    Cashier(self.store).grant([character], chips, DEALER, "시작 칩", self.start)
                ids[name] = character.id
        return ids


def _address(place: Place) -> str:
    if place.channel is Channel.PRIVATE:
        return f"{PRIVATE}:{place.id}"
    return TIMELINE if place.channel is Channel.TIMELINE else place.id


def _settings(script: Script, source: str, home: Path | None) -> Settings:
    settings = load_settings(home, script.rules, source=f"{source}: rules")
    dealer = script.dealer or settings.community.dealer
    return replace(settings, community=settings.community.model_copy(update={"dealer": dealer}))


def _chance(script: Script) -> Chance:
    """The wording is always the same. So are the cards, if the script gives decks or a seed."""
    chance = Chance(rng=Random(script.seed or 0), decks=iter(script.decks))
    if script.seed is None and not script.decks:
        return chance
    secrets = Random(f"secrets {script.seed}")
    return replace(chance, secret=lambda: secrets.randbytes(32))
