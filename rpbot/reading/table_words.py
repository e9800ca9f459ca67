"""Weighs what the rules made of a request, an answer or 정정 against the odds."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from rpbot.model.readings import Request
from rpbot.reading import answers, requests
from rpbot.reading.odds.ballot import Ballot, Outcome, alone
from rpbot.reading.odds.chances import Odds
from rpbot.reading.odds.cues import WHOLE
from rpbot.reading.passage import Passage
from rpbot.reading.segments import Voice

# The chance that each needs. Those that take chips or end play need the most.
_REQUESTS = {
    Request.BALANCE: 0.5,
    Request.RULES: 0.5,
    Request.WHOSE_TURN: 0.5,
    Request.CALL_ORGANISER: 0.6,
    Request.AGAIN: 0.9,
    Request.CLOSE: 0.8,
    Request.LEAVE: 0.8,
}
_ANSWERS = {True: 0.9, False: 0.6}
_CORRECTION = {True: 0.8}
# What the rules' own reading is worth, in log odds. They miss much more than they mishear.
_TRUST_WHEN_HEARD, _TRUST_WHEN_NOT = 3.0, 0.5
_PLAIN = 12  # Characters. In a message this short, what the rules hear stands.


def is_one(passage: Passage) -> bool:
    """Such a message, if it mentions no move, is none: the odds would guess at 아니요 as a 체크."""
    if len(passage.text) > WHOLE:  # The odds would be shown none of it anyway.
        return False
    is_answer = answers.read_answer(passage) is not None
    return is_answer or requests.read_request(copy(passage), hosting=False) is not None


def weigh_request(passage: Passage, ruled: Request | None, odds: Odds, *, hosting: bool) -> Request | None:
    touched = [each for each in _REQUESTS if _touches_on(passage, each)]
    if ruled is None and not touched:
        return None
    words = ("requests.*.nouns", "requests.*.verbs", "requests.*.orders", "requests.*.questions")
    request: Request | None = _weigh("host" if hosting else "request", passage, words, _REQUESTS, ruled, odds)
    return request if request in (ruled, *touched) else None


def weigh_answer(passage: Passage, ruled: bool | None, odds: Odds) -> bool | None:
    if passage.is_only("<answers.no_answer>", 0, len(passage.text)):
        return None
    words = ("answers.yes", "answers.no", "answers.going_ahead", "answers.belying")
    answer: bool | None = _weigh("answer", passage, words, _ANSWERS, ruled, odds)
    is_qualified = passage.find("<answers.qualifying>") or any(
        clause.voice is Voice.STAGE and passage.has("<answers.belying>", clause) for clause in passage.clauses
    )
    return None if answer and not ruled and is_qualified else answer


def weigh_correction(passage: Passage, ruled: bool, odds: Odds) -> bool:
    if not (ruled or _says(passage, "<talk.amending.topics>")):
        return False
    words = ("talk.amending.nouns", "talk.amending.verbs", "talk.amending.confessions")
    return bool(_weigh("correction", passage, words, _CORRECTION, ruled or None, odds))


def _touches_on(passage: Passage, request: Request) -> bool:
    is_vetoed = request is Request.AGAIN and _says(passage, "<requests.to_repeat>")
    return not is_vetoed and _says(passage, f"<requests.{request.value}.topics>")


def _says(passage: Passage, phrase: str) -> bool:
    return bool(passage.between(phrase, 0, len(passage.text)))


def _weigh(
    topic: str, passage: Passage, words: tuple[str, ...], bars: Mapping[Any, float], ruled: Any, odds: Odds
) -> Any:
    if ruled is not None and (ruled not in bars or len(passage.text) <= _PLAIN):
        return ruled
    ballot = Ballot(topic, passage, alone(Outcome.NONE, *bars), words=words)
    if ruled is None:
        chances = odds.chances(ballot, Outcome.NONE, _TRUST_WHEN_NOT)
    else:
        chances = odds.chances(ballot, ruled, _TRUST_WHEN_HEARD)
    return next((word for word, bar in bars.items() if chances[word] >= bar), None) if chances else ruled
