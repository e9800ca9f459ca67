"""A reading's working, set out for a person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rpbot.model.readings import Scene
from rpbot.reading.claims import Claim
from rpbot.reading.lexicon import DEALER, MPC, PLAYER
from rpbot.reading.passage import Passage


@dataclass(frozen=True, slots=True)
class Segment:
    voice: str
    text: str


@dataclass(frozen=True, slots=True)
class Weighed:
    """Words that could have been a move, and why they were or were not."""

    words: str
    commits: bool
    verdict: str


@dataclass(frozen=True, slots=True)
class ReadClause:
    voice: str
    text: str
    mentions: tuple[Weighed, ...]


@dataclass(frozen=True, slots=True)
class Account:
    segments: tuple[Segment, ...] = ()
    clauses: tuple[ReadClause, ...] = ()
    chances: Mapping[Any, float] = field(default_factory=dict)  # Of each reading, where the odds were asked.


def give_account(passage: Passage, claims: Sequence[Claim], scene: Scene) -> Account:
    names = str.maketrans({DEALER: (*scene.dealer, "")[0], MPC: (*scene.mpc, "")[0], PLAYER: "@"})

    def words(start: int, end: int) -> str:
        return passage.unmasked[start:end].translate(names).replace("\n", " ")

    return Account(
        tuple(
            Segment(voice.value, text.translate(names).strip())
            for voice, text in passage.segments
            if text.strip()
        ),
        tuple(
            ReadClause(
                clause.voice.value,
                words(clause.start, clause.end),
                tuple(
                    Weighed(words(claim.start, claim.end), claim.acts, claim.verdict.value)
                    for claim in claims
                    if clause.start <= claim.start <= clause.end
                ),
            )
            for clause in passage.clauses
        ),
    )
