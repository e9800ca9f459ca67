"""A second opinion where the word lists run out: logistic regression over `cues`.

It only says whether words commit. What they stand for (an amount, a side, a card) is always read by rule.
`python -m benchmarks.reading_odds` fits the weights.
"""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files

from rpbot.model.readings import Act, Doubt, Unclear
from rpbot.reading.claims import Claim
from rpbot.reading.cues import mention_cues
from rpbot.reading.mood import Verdict
from rpbot.reading.passage import Passage
from rpbot.reading.resolution import Finding

WEIGHTS = files("rpbot.reading") / "odds.json"
LIKELY = 0.85
UNLIKELY = 0.25
MOST_MENTIONS = 20  # Nothing that the weights were fitted on has more.


class Odds:
    """With no weights every chance is a half, and the rules decide alone."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights

    def chance(self, cues: Iterable[str]) -> float:
        return (1 + math.tanh(math.fsum(self._weights.get(cue, 0) for cue in cues) / 2)) / 2

    def review(self, passage: Passage, phase: str, find: Callable[[], Finding]) -> Finding:
        """Take up a move that the rules could not place, and ask about one that looks like talk."""
        finding = find()
        reading, claims = finding.reading, finding.claims
        if len(claims) > MOST_MENTIONS or (isinstance(reading, Act) and reading.bare):
            return finding

        def chance(claim: Claim) -> float:
            return self.chance(mention_cues(passage, phase, claim, claims))

        made = {claim.value for claim in claims if claim.acts}
        unplaced = [claim for claim in claims if claim.verdict is Verdict.TALK and claim.value not in made]
        if likely := {claim.end for claim in unplaced if chance(claim) >= LIKELY}:
            passage.start_over(likely)
            return find()
        if isinstance(reading, Act) and max((chance(c) for c in claims if c.acts), default=1) < UNLIKELY:
            return Finding(Doubt(Unclear.WHICH), claims)
        return finding


@cache
def packaged_odds() -> Odds:
    return Odds(json.loads(WEIGHTS.read_text(encoding="utf-8")))
