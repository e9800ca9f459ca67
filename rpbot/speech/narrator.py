"""How a game is put into words. Each game's narrator is the module `rpbot.speech.<key>`."""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Any, Protocol, cast

from rpbot.model.cards import Card
from rpbot.model.game import Event
from rpbot.speech.voice import Cast, Voice


class Narrator(Protocol):
    """`balances` are by seat, after the latest step's flows."""

    def title(self, voice: Voice, options: Collection[str]) -> str:
        """The game's name, with its variants."""

    def event(self, voice: Voice, cast: Cast, event: Event, balances: Sequence[int]) -> str: ...

    def prompt(self, voice: Voice, cast: Cast, state: Any, balances: Sequence[int]) -> str:
        """Asks for the open turn, or is empty if there is none. It may be repeated or dropped."""

    def action(self, voice: Voice, cast: Cast, action: Any) -> str:
        """A short label, for a question about what a player meant."""

    def hand(self, voice: Voice, cards: Sequence[Card]) -> str:
        """Cards, numbered and named."""

    def rules(self, voice: Voice, rules: Any) -> str:
        """A compact answer to 규칙."""

    def rule_sheet(self, voice: Voice, rules: Any) -> str:
        """The complete rules for players, as plain paragraphs with an empty line between them."""


def narrator_for(game_key: str) -> Narrator:
    return cast(Narrator, import_module(f"rpbot.speech.{game_key}"))
