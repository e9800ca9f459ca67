"""Scripts: a cast and a conversation, as an organiser types them. `practice` plays them."""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rpbot.config.documents import read_yaml
from rpbot.config.schema import Section, checked
from rpbot.config.sections import CharacterName
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.cards import DECK, Card, face, rank_name
from rpbot.model.units import DAY_SECONDS

TIMELINE, PRIVATE = "timeline", "private"
ORGANISERS = "총괄계"
LONGEST_SECONDS = 366 * DAY_SECONDS

Seconds = Annotated[float, Field(ge=0, le=LONGEST_SECONDS)]

_CARDS = {spelling: card for card in DECK for spelling in (card, rank_name(card) + card[1], face(card))}


def _deck(value: Any) -> tuple[Card, ...]:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")
    cards: list[Card] = []
    for word in re.findall(r"[^\s,]+", text.replace("\ufe0f", "").upper()):
        if word not in _CARDS:
            raise ValueError(_("{word} is not a card; write them like 9S TH AD KC").format(word=word[:20]))
        if _CARDS[word] in cards:
            raise ValueError(_("{word} is in the deck twice").format(word=word))
        cards.append(_CARDS[word])
    return tuple(cards)


def _start(value: Any) -> datetime:
    try:
        start = datetime.fromisoformat(str(value).strip())
    except ValueError:
        start = datetime.min
    if not 2000 <= start.year < 2200:
        raise ValueError(_("must be a date and time such as 2027-01-31 21:00"))
    return start


class Utterance(Section):
    at: Seconds
    sender: CharacterName = Field(alias="from")
    to: CharacterName
    text: str


class Script(Section):
    dealer: CharacterName | None = None
    mpcs: tuple[CharacterName, ...] = ()
    characters: dict[CharacterName, Annotated[int, Field(ge=0, le=limits.CHIPS)]]
    staff: tuple[CharacterName, ...] = ()
    organisers: tuple[CharacterName, ...] = ()
    groups: dict[CharacterName, tuple[CharacterName, ...]] = Field(default_factory=dict)
    rules: dict[str, Any] = Field(default_factory=dict)
    decks: tuple[Annotated[tuple[Card, ...], BeforeValidator(_deck)], ...] = ()
    seed: int | None = None
    start: Annotated[datetime, BeforeValidator(_start)] = datetime(2027, 1, 1, 21)
    messages: tuple[Utterance, ...] = ()
    until: Seconds | None = None

    @property
    def cast(self) -> list[str]:
        """Everyone on the roster."""
        return [*dict.fromkeys([*self.characters, *self.staff, *self.organisers]), *self.mpcs]

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, document: Any) -> Any:
        if not isinstance(document, dict):
            return document
        return {key: value for key, value in document.items() if value is not None}

    @model_validator(mode="after")
    def _with_the_organisers_account(self) -> Self:
        present = ORGANISERS in self.characters or any(ORGANISERS in group for group in self.groups.values())
        unnamed = present and not self.organisers
        return self.model_copy(update={"organisers": (ORGANISERS,)}) if unnamed else self

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if len(self.cast) > limits.ROSTER_ROWS:
            raise ValueError(_("more than {limit:,} characters").format(limit=limits.ROSTER_ROWS))
        names = [*self.cast, *filter(None, [self.dealer])]
        counts = Counter(name.lower() for name in names)
        if twice := next((name for name in names if counts[name.lower()] > 1), None):
            raise ValueError(_("{name} is the name of two characters").format(name=twice))
        if reserved := self.groups.keys() & {TIMELINE, PRIVATE}:
            raise ValueError(_("groups: a group cannot be called {name}").format(name=min(reserved)))
        for number, message in enumerate(self.messages, start=1):
            if message.to not in self.groups and message.to not in (TIMELINE, PRIVATE):
                raise ValueError(f"messages.{number}.to: {no_such_place(message.to, self.groups)}")
        return self


def no_such_place(to: str, groups: dict[str, Any]) -> str:
    places = ", ".join([TIMELINE, PRIVATE, *groups][:20])
    return _("there is no place called {name}. Allowed: {places}").format(name=to, places=places)


def parse_script(document: Any, source: str = "script") -> Script:
    return checked(Script, document, source)


def read_script(path: Path) -> Script:
    return parse_script(read_yaml(path), str(path))
