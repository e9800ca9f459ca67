"""Reads lines in the format of `tests/corpus/`: `phase`, `text` and, for an exchange, `hand`."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from importlib import import_module
from typing import Any

from rpbot.games import GAMES
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.cards import DECK, Card
from rpbot.model.errors import UserError
from rpbot.model.readings import Act, Doubt, Offer, Reading, Scene
from rpbot.reading.reader import Reader

RECRUIT = "recruit"
_DRAW, _HAND_SIZE = "draw", 4
GAME_OF_PHASE = {
    phase.value: key for key in GAMES for phase in import_module(f"rpbot.games.{key}.actions").Phase
}


def read_line(reader: Reader, line: Mapping[str, Any], *, dealer: str, mpc: str) -> Any:
    """The reading in the form of the corpus's `expect`."""
    phase, text, scene = parse_line(line, dealer, mpc)
    if phase == RECRUIT:
        return _dump_offer(reader.recruitment(text))
    game = GAME_OF_PHASE[phase]
    return dump_reading(game, reader.move(game, phase, text, scene))


def explain_line(reader: Reader, line: Mapping[str, Any], *, dealer: str, mpc: str) -> dict[str, Any]:
    """The reading, with the segments and clauses that it came from."""
    phase, text, scene = parse_line(line, dealer, mpc)
    outcome: dict[str, Any] = {"reading": read_line(reader, line, dealer=dealer, mpc=mpc)}
    if phase == RECRUIT:
        account = reader.explain_recruitment(text)
        if outcome["reading"] == "ask" and (offer := reader.recruitment(text)):
            outcome["doubt"] = {"games": offer.games, "minimums": offer.minimums}
    else:
        game = GAME_OF_PHASE[phase]
        account = reader.explain(game, phase, text, scene)
        match reader.move(game, phase, text, scene):
            case Act(bare=bare):
                outcome["bare"] = bare
            case Doubt(reason, options):
                outcome["doubt"] = {"reason": reason, "options": list(map(GAMES[game].dump_action, options))}
    plain: dict[str, Any] = json.loads(json.dumps(outcome | asdict(account)))
    return plain


def _dump_offer(offer: Offer | None) -> Any:
    match offer:
        case Offer(games=[game], minimums=[minimum]):
            return {"game": game, "min": minimum}
    return "ask" if offer else "none"


def dump_reading(game: str, reading: Reading) -> Any:
    if isinstance(reading, Act):
        return GAMES[game].dump_action(reading.action)
    return "ask" if isinstance(reading, Doubt) else "none"


def parse_line(line: object, dealer: str, mpc: str) -> tuple[str, str, Scene]:
    if not isinstance(line, Mapping):
        raise UserError(_("A line must be a JSON object with `phase` and `text`."))
    phase, text = line.get("phase"), line.get("text")
    phases = (RECRUIT, *GAME_OF_PHASE)
    if not isinstance(phase, str) or phase.strip().lower() not in phases:
        raise UserError(_("`phase` must be one of: {phases}.").format(phases=", ".join(phases)))
    if not isinstance(text, str):
        raise UserError(_("`text` must be the message, in quotation marks."))
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise UserError(
            _("`text` is longer than {limit:,} characters.").format(limit=limits.MESSAGE_CHARACTERS)
        )
    phase = phase.strip().lower()
    hand = _hand(line.get("hand")) if phase == _DRAW else ()
    return phase, text, Scene(dealer=_aliases(dealer), mpc=_aliases(mpc), hand=hand)


def _hand(codes: object) -> tuple[Card, ...]:
    listed = codes if isinstance(codes, list) else []
    hand = tuple(Card(str(code).strip().upper().replace("10", "T")) for code in listed)
    if len(hand) != _HAND_SIZE or len(set(hand) & set(DECK)) != _HAND_SIZE:
        raise UserError(_('`hand` must be four different cards, such as ["AS", "7H", "KH", "TD"].'))
    return hand


def _aliases(name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((name, *name.split())))
