"""One hand as an organiser may see it: everything once it has ended, and nothing private while it lives."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rpbot.games import GAMES
from rpbot.games.replay import Replay, load_entry
from rpbot.games.shuffle import commitment
from rpbot.model.cards import Card, Shuffle
from rpbot.model.game import Deal, Entry, Flow, Move, Seat, Step, Turn, Undo
from rpbot.store import Store
from rpbot.store.hands import Hand, Status
from rpbot.store.history import Quote


class Happening(NamedTuple):
    number: int
    at: float
    entry: Entry  # While the hand lives, a deal's shuffle holds only its salt.
    message: Quote | None
    flows: tuple[Flow, ...]


@dataclass(frozen=True, slots=True)
class Story:
    hand: Hand  # Its secret is empty while it lives.
    commitment: str
    rules: dict[str, Any]
    log: tuple[Happening, ...]  # Without the answers to private turns while it lives.
    face_up: Mapping[Seat | str, tuple[Card, ...]]
    result: dict[str, Any] | None  # The game's record of every card; `None` while it lives.

    @property
    def shuffle(self) -> Shuffle | None:
        return next((step.entry.shuffle for step in self.log if isinstance(step.entry, Deal)), None)


def tell(store: Store, number: int) -> Story:
    hand = store.hands.get(number)
    game = GAMES[hand.game]
    rules = game.rules_type.model_validate_json(hand.rules)
    replay = Replay(game, hand.setup, rules)
    live, hidden = hand.status is Status.LIVE, False
    log = []
    for logged in store.history.log(number):
        entry = load_entry(game, logged.entry)
        if live and not isinstance(entry, Undo):  # A correction is as private as what it takes back.
            turn = game.awaits(replay.state)
            hidden = isinstance(entry, Move) and isinstance(turn, Turn) and turn.private
        step = replay.apply(entry)
        if not hidden:
            flows = step.flows if isinstance(step, Step) else ()
            happening = Happening(logged.number, logged.at, entry, logged.message, flows)
            log.append(_public(happening) if live else happening)
    return Story(
        without_live_secret(hand),
        commitment(hand.secret),
        rules.model_dump(mode="json"),
        tuple(log),
        game.table_cards(replay.state),
        None if live else game.record(replay.state),
    )


def without_live_secret(hand: Hand) -> Hand:
    return replace(hand, secret=b"") if hand.status is Status.LIVE else hand


def _public(happening: Happening) -> Happening:
    number, at, entry, message, flows = happening
    if isinstance(entry, Deal):
        entry = replace(entry, shuffle=replace(entry.shuffle, secret=b"", stacked=()))
    return Happening(number, at, entry, None if message and message.private else message, flows)
