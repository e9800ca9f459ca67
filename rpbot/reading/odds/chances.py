"""The chance of each choice on a ballot. `python -m benchmarks.reading_odds` fits the weights."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

import numpy as np

from rpbot.reading.odds.ballot import Ballot, kind_of
from rpbot.reading.odds.cues import cues
from rpbot.reading.odds.network import Array, Network, Sheet

WEIGHTS = files("rpbot.reading.odds") / "weights.npz"
_AGREED = 0.995  # When one member is this sure of what the rules read, the others are not asked.


class Odds(Protocol):
    def chances(self, ballot: Ballot, ruled: Any, trust: float) -> dict[Any, float]:
        """Likeliest first; empty for no opinion. `trust` is added to the log odds of the choice `ruled`."""


class NoOdds:
    """Leaves every reading to the rules."""

    def chances(self, ballot: Ballot, ruled: Any, trust: float) -> dict[Any, float]:
        return {}


class FittedOdds:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._cues, self._heads = (numbered(arrays[key].tolist()) for key in ("cue names", "head names"))
        weights = {key: array.astype(np.float32) for key, array in arrays.items() if "names" not in key}
        self._all = Network(weights, np)
        self._first = Network({key: weight[:1] for key, weight in weights.items()}, np)

    def chances(self, ballot: Ballot, ruled: Any, trust: float) -> dict[Any, float]:
        if not (letters := cues(ballot)):
            return {}
        rows = cue_rows(letters.values(), self._cues)
        sheet = Sheet(*(array[None] for array in as_sheet(ballot, list(letters), self._heads)))
        is_ruled = np.array([choice == ruled for choice in ballot.choices])
        scores = _scores(self._first, rows, sheet)
        if _shares(scores) @ is_ruled < _AGREED:
            scores = _scores(self._all, rows, sheet)
        chances = zip(ballot.choices, _shares(scores + trust * is_ruled).tolist(), strict=True)
        return dict(sorted(chances, key=lambda item: -item[1]))


def _scores(network: Network, rows: Array, sheet: Sheet) -> Array:
    letters = network.weights["cues"][:, rows].sum(-2)
    return network.scores(letters[:, None], sheet).mean(0)[0]


def _shares(scores: Array) -> Array:
    shares = np.exp(scores - scores.max())
    return shares / shares.sum()


@cache
def packaged_odds() -> Odds:
    with WEIGHTS.open("rb") as file:
        return FittedOdds(dict(np.load(file)))


def numbered(names: Iterable[str]) -> dict[str, int]:
    """From 1, since 0 stands for anything that was not learnt."""
    return {name: number for number, name in enumerate(names, 1)}


def cue_rows(letters: Iterable[Sequence[str]], known: Mapping[str, int]) -> Array:
    rows = [[known.get(cue, 0) for cue in letter] for letter in letters]
    widest = max(map(len, rows))
    return np.array([row + [0] * (widest - len(row)) for row in rows])


def head_names(ballot: Ballot) -> Iterator[list[str]]:
    """For each choice."""
    said = {part for parts in ballot.mentions.values() for part in parts}
    for parts in ballot.choices.values():
        yield [f"{len(parts)} parts", *(f"{'said' if p in said else 'unsaid'} {kind_of(p)}" for p in parts)]


def as_sheet(ballot: Ballot, places: Sequence[int], known: Mapping[str, int]) -> Sheet:
    """`places` are those of the letters in view."""
    parts = {
        part: at for at, part in enumerate(dict.fromkeys(p for ps in ballot.choices.values() for p in ps))
    }
    says = np.zeros((len(parts), len(places)), np.float32)
    made_of = np.zeros((len(ballot.choices), len(parts)), np.float32)
    heads = np.zeros((len(ballot.choices), len(known) + 1), np.float32)
    for claim, named in ballot.mentions.items():
        for part in parts.keys() & set(named):
            says[parts[part], bisect_left(places, claim.end) - 1] = 1
    for row, (choice, names) in enumerate(zip(ballot.choices.values(), head_names(ballot), strict=True)):
        for part in choice:
            made_of[row, parts[part]] = 1
        for name in names:
            heads[row, known.get(name, 0)] += 1
    return Sheet(np.ones((len(places), 1), np.float32), says, made_of, heads)
