"""A hand's log: playing it through, and its plain form for the database and exports."""

from collections.abc import Mapping
from typing import Any

from rpbot.games.values import whole
from rpbot.model.cards import DECK, Shuffle
from rpbot.model.game import (
    AnyGame,
    Deal,
    Entry,
    Expire,
    Flow,
    GameRules,
    Move,
    Reason,
    Refusal,
    Setup,
    Step,
    Undo,
)


class Replay:
    """A hand's state after the entries accepted so far."""

    def __init__(self, game: AnyGame, setup: Setup, rules: GameRules) -> None:
        self._game = game
        self._last_flows: tuple[Flow, ...] = ()
        self.state: Any = game.start(setup, rules)
        self.before_last_move: Any = None  # `None` unless the last entry was a `Move`.

    def apply(self, entry: Entry) -> Step[Any] | Refusal:
        """Play one entry. A refusal or a `ValueError` leaves everything as it was."""
        step = self._undo() if isinstance(entry, Undo) else self._game.step(self.state, entry)
        if isinstance(step, Step):
            self.before_last_move = self.state if isinstance(entry, Move) else None
            self.state, self._last_flows = step.state, step.flows
        return step

    def _undo(self) -> Step[Any]:
        if self.before_last_move is None:
            raise ValueError("there is no move to undo")
        # Last first, so that no account is overdrawn on the way back.
        flows = (Flow(f.target, f.source, f.chips, Reason.CORRECTION) for f in reversed(self._last_flows))
        return Step(self.before_last_move, flows=tuple(flows))


def dump_entry(game: AnyGame, entry: Entry) -> dict[str, Any]:
    match entry:
        case Move(seat, action, balance):
            return {"seat": seat, "action": game.dump_action(action), "balance": balance}
        case Expire():
            return {"expire": True}
        case Undo():
            return {"undo": True}
        case Deal(shuffle, balances):
            deal: dict[str, Any] = {"secret": shuffle.secret.hex(), "salt": shuffle.salt}
            if shuffle.stacked:
                deal["stacked"] = list(shuffle.stacked)
            return {"deal": deal | {"balances": list(balances)}}


def load_entry(game: AnyGame, data: object) -> Entry:
    """Raises `ValueError` for anything that `dump_entry` could not have written."""
    match data:
        case {"seat": seat, "action": dict(action), "balance": balance, **rest} if not rest:
            return Move(whole(seat), game.load_action(action), whole(balance))
        case {"expire": True, **rest} if not rest:
            return Expire()
        case {"undo": True, **rest} if not rest:
            return Undo()
        case {"deal": {"balances": list(balances), **shuffle}, **rest} if not rest:
            return Deal(_load_shuffle(shuffle), tuple(map(whole, balances)))
    raise ValueError("expected a move, an expiry, an undo or a deal")


def _load_shuffle(data: Mapping[Any, Any]) -> Shuffle:
    match data:
        case {"secret": str(secret), "salt": str(salt), **rest} if bytes.fromhex(secret).hex() == secret:
            if not rest:
                return Shuffle(bytes.fromhex(secret), salt)
            if rest.keys() == {"stacked"} and _are_different_cards(rest["stacked"]):
                return Shuffle(bytes.fromhex(secret), salt, tuple(rest["stacked"]))
    raise ValueError("expected a deal's secret in lower-case hex, its salt and any stacked cards")


def _are_different_cards(cards: object) -> bool:
    return isinstance(cards, list) and 0 < len(cards) == sum(card in cards for card in DECK)
