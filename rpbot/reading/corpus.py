"""Reads lines in the format of `tests/corpus/`: `phase`, `text` and, for an exchange, `hand`."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from importlib import import_module
from typing import Any

from rpbot.games import GAMES
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.cards import DECK, Card
from rpbot.model.errors import UserError
from rpbot.model.readings import Act, Banter, Doubt, Offer, Request, Scene
from rpbot.reading.account import Account
from rpbot.reading.odds.ballot import Outcome
from rpbot.reading.reader import Reader

RECRUIT, REQUEST, ANSWER, CORRECTION = "recruit", "request", "answer", "correction"
_DRAW, _HAND_SIZE = "draw", 4
_WORTH_SHOWING = 0.01
GAME_OF_PHASE = {
    phase.value: key for key in GAMES for phase in import_module(f"rpbot.games.{key}.actions").Phase
}


def read_line(reader: Reader, line: Mapping[str, Any], *, dealer: str, mpc: str) -> Any:
    """The reading in the form of the corpus's `expect`."""
    phase, text, scene = parse_line(line, dealer, mpc)
    if phase == RECRUIT:
        return as_label(phase, reader.recruitment(text))
    if phase == REQUEST:
        return as_label(phase, reader.request(text, scene, hosting=line.get("hosting") is True))
    if phase == ANSWER:
        return as_label(phase, reader.answer(text, scene))
    if phase == CORRECTION:
        return as_label(phase, reader.corrects(text, scene) or None)
    return as_label(phase, reader.move(GAME_OF_PHASE[phase], phase, text, scene))


def explain_line(reader: Reader, line: Mapping[str, Any], *, dealer: str, mpc: str) -> dict[str, Any]:
    """The reading, with the segments, clauses and chances that it came from."""
    phase, text, scene = parse_line(line, dealer, mpc)
    outcome: dict[str, Any] = {"reading": read_line(reader, line, dealer=dealer, mpc=mpc)}
    account = Account()
    if phase == RECRUIT:
        account = reader.explain_recruitment(text)
        if outcome["reading"] == "ask" and (offer := reader.recruitment(text)):
            outcome["doubt"] = {"games": offer.games, "minimums": offer.minimums}
    elif game := GAME_OF_PHASE.get(phase):
        account = reader.explain(game, phase, text, scene)
        match reader.move(game, phase, text, scene):
            case Act(bare=bare):
                outcome["bare"] = bare
            case Doubt(reason, options):
                outcome["doubt"] = {"reason": reason, "options": [as_label(phase, move) for move in options]}
    chances = [
        {"reading": as_label(phase, choice), "chance": round(chance, 2)}
        for choice, chance in account.chances.items()
        if chance >= _WORTH_SHOWING
    ]
    working = asdict(replace(account, chances={})) | {"chances": chances}
    plain: dict[str, Any] = json.loads(json.dumps(outcome | working))
    return plain


def as_label(phase: str, reading: Any) -> Any:
    """A reading, or a choice on a ballot, in the form of `expect`."""
    match reading:
        case None | Banter() | Outcome.NONE:
            return "none"
        case Offer(games=[game], minimums=[minimum]):
            return {"game": game, "min": minimum}
        case Offer() | Doubt() | Outcome.ASK:
            return "ask"
        case Request():
            return {"request": reading.value}
        case bool():
            return {"answer" if phase == ANSWER else "corrects": reading}
    return GAMES[GAME_OF_PHASE[phase]].dump_action(reading.action if isinstance(reading, Act) else reading)


def parse_line(line: object, dealer: str, mpc: str) -> tuple[str, str, Scene]:
    if not isinstance(line, Mapping):
        raise UserError(_("A line must be a JSON object with `phase` and `text`."))
    phase, text = line.get("phase"), line.get("text")
    phases = (RECRUIT, *GAME_OF_PHASE, REQUEST, ANSWER, CORRECTION)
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
