"""Turns labelled lines into the ballots that the reader would put to its odds, each with the right choice."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from benchmarks.reading import DEALER, MPC, Line
from rpbot.config import load_settings
from rpbot.reading import Reader
from rpbot.reading.corpus import as_label, read_line
from rpbot.reading.odds.ballot import Ballot
from rpbot.reading.odds.cues import cues


class Example(NamedTuple):
    ballot: Ballot
    letters: dict[int, list[str]]
    right: int  # The place of the labelled choice.


class _Clerk:
    """Odds that only keep the last ballot."""

    ballot: Ballot | None = None

    def chances(self, ballot: Ballot, ruled: Any, trust: float) -> dict[Any, float]:
        self.ballot = ballot
        return {}


def examples(lines: Iterable[Line]) -> Iterator[Example]:
    """A line gives none if the rules settle it alone, or if its label is not on the ballot."""
    clerk = _Clerk()
    reader = Reader(load_settings().words, clerk)
    for line in lines:
        clerk.ballot = None
        read_line(reader, line, dealer=DEALER, mpc=MPC)
        if ballot := clerk.ballot:
            labels = [as_label(line["phase"], choice) for choice in ballot.choices]
            if line["expect"] in labels and (letters := cues(ballot)):
                yield Example(ballot, letters, labels.index(line["expect"]))
