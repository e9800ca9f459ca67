"""What every table shares: the store, the settings, and the dealer's ears and voice."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom

from rpbot.config import Settings
from rpbot.model.cards import Card
from rpbot.model.messages import Channel, Coverage, Place
from rpbot.model.platform import Venue
from rpbot.reading import Reader
from rpbot.speech.voice import Voice
from rpbot.store import Store
from rpbot.store.outbox import Kind
from rpbot.store.roster import Character

_ASIDE_WINDOW_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Chance:
    """All of the dealer's randomness, so that a script or a simulation can fix it."""

    rng: Random = field(default_factory=SystemRandom)  # Wording, and a drawn order of play.
    secret: Callable[[], bytes] = lambda: secrets.token_bytes(32)
    decks: Iterator[tuple[Card, ...]] = field(default_factory=lambda: iter(()))  # Each deal's top cards.


@dataclass
class House:
    store: Store
    settings: Settings
    venue: Venue
    chance: Chance = field(default_factory=Chance)
    may_start: bool = True  # False while the budget is nearly spent.
    coverage: Coverage | None = None

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.settings.words)

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.settings.lines, self.chance.rng)

    @property
    def dealer_names(self) -> tuple[str, ...]:
        return (self.settings.community.dealer, *self.settings.community.dealer_aliases)

    def private_place(self, character: int) -> Place | None:
        account = self.store.roster.account(self.venue.name, character)
        return Place(Channel.PRIVATE, account) if account else None

    def is_stale(self, place: Place, sent_at: float) -> bool:
        """Read so long after it was sent that its writer may have left, or had it done by hand."""
        age = self.coverage.read_through(place) - sent_at if self.coverage else 0.0
        return age > self.settings.table.presence_minutes * 60

    def aside(self, to: Character, place: Place, text: str, at: float, table: int | None = None) -> None:
        """A reply that advances no hand. Each costs money, so a character gets only so many."""
        outbox = self.store.outbox
        recent = outbox.asides_since(to.id, at - _ASIDE_WINDOW_SECONDS)
        if recent < self.settings.table.side_replies and not to.opted_out:
            outbox.queue(self.venue.name, place, Kind.ASIDE, text, at, table=table, character=to.id)
