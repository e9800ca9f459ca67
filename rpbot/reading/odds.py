"""A second opinion where the word lists run out: logistic regression over `cues`.

It only says whether words commit. What they stand for (an amount, a side, a card) is always read by rule.
`python -m benchmarks.reading_odds` fits the weights.
"""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files

from rpbot.model.readings import Act, Banter, Doubt, Unclear
from rpbot.reading.claims import Claim
from rpbot.reading.cues import mention_cues
from rpbot.reading.mood import Verdict, ends_with
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Ending
from rpbot.reading.resolution import Finding

WEIGHTS = files("rpbot.reading") / "odds.json"
# A mention that the rules could not place is taken up at one of these chances.
SURE = 0.97  # An everyday word, a topic, or a message that is already a doubt.
LIKELY = 0.85
PROBABLE = 0.7  # Its clause ends in a promise.
EVEN = 0.5  # The message makes a move in any case.
# Below these, a move that the rules found is asked back, and then passed over.
UNLIKELY = 0.35
HOPELESS = 0.03
_PREDICATE = 14  # Characters: a particle, a verb and its ending.
_MOST_MENTIONS = 20  # Nothing that the weights were fitted on has more.


class Odds:
    """With no weights, the rules decide alone."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights

    def chance(self, cues: Iterable[str]) -> float:
        return (1 + math.tanh(math.fsum(self._weights.get(cue, 0) for cue in cues) / 2)) / 2

    def review(self, passage: Passage, phase: str, find: Callable[[], Finding]) -> Finding:
        """Take up a move that the rules could not place, and ask about one that looks like talk."""
        finding = find()
        reading, claims = finding.reading, finding.claims
        if not self._weights or len(claims) > _MOST_MENTIONS or (isinstance(reading, Act) and reading.bare):
            return finding

        def chance(claim: Claim) -> float:
            return self.chance(mention_cues(passage, phase, claim, claims))

        made = [claim for claim in claims if claim.acts and not isinstance(claim.value, Doubt)]
        chances = {claim: chance(claim) for claim in claims if _is_unplaced(passage, claim, made)}
        if likely := _likely(passage, chances, made, SURE if isinstance(reading, Doubt) else LIKELY):
            passage.start_over(likely)
            finding = find()
            left_out = [claim for claim in chances if claim.end not in likely and chances[claim] >= UNLIKELY]
            is_unsure = isinstance(finding.reading, Act) and _is_contested(passage, finding.claims, left_out)
            return Finding(Doubt(Unclear.WHICH), finding.claims) if is_unsure else finding
        if not made or any(_is_plain_promise(passage, claim) for claim in made):
            return finding
        best = max(chance(claim) for claim in claims if claim.acts or claim.verdict is Verdict.TALK)
        if best < HOPELESS:
            for claim in made:
                claim.verdict = Verdict.UNLIKELY
            return Finding(Banter(), claims)
        is_unsure = best < (EVEN if all(claim.is_figurative for claim in made) else UNLIKELY)
        return Finding(Doubt(Unclear.WHICH), claims) if is_unsure and isinstance(reading, Act) else finding


def _is_plain_promise(passage: Passage, claim: Claim) -> bool:
    """A clause that is the move and a known promise or request leaves the odds nothing to weigh."""
    clause = passage.clause_at(claim.start)
    return (
        claim.verdict is Verdict.COMMITS
        and not claim.is_figurative
        and passage.is_only("((<grammar.self>|<grammar.filler>)_)*", clause.start, claim.start)
        and clause.end - claim.end <= _PREDICATE
        and any(ends_with(passage, clause, ending) for ending in (Ending.PROMISE, Ending.REQUEST))
    )


def _is_unplaced(passage: Passage, claim: Claim, made: list[Claim]) -> bool:
    if claim.verdict is not Verdict.TALK or claim.is_figurative or (made and isinstance(claim.value, Doubt)):
        return False
    if passage.between("<grammar.never_commits>", claim.end, passage.clause_at(claim.end).end):
        return False
    return not any(_explains(passage, move, claim) for move in made)


def _explains(passage: Passage, move: Claim, talk: Claim) -> bool:
    """Talk repeats a move, leads up to it, or sets something off against it."""
    is_set_off = passage.follows("(<syllable>|)( <syllable>(<syllable>|)|)(은|는|만)$", talk.end)
    is_aside = bool(is_set_off) or (_is_kin(move, talk) and move.start > talk.start)
    return bool(move.value == talk.value) or (is_aside and _is_one_voice(passage, move, talk))


def _likely(passage: Passage, chances: Mapping[Claim, float], made: list[Claim], bar: float) -> set[int]:
    """Beside a move, to miss its other half or a gesture that belies it is as bad as to take up talk."""
    taken = [claim for claim, chance in chances.items() if chance >= _bar_for(passage, claim, bar)]
    moves = [*taken, *made] if bar < SURE else taken
    beside = [
        claim
        for claim, chance in chances.items()
        if moves
        and chance >= _bar_for(passage, claim, EVEN)
        and not any(_is_kin(move, claim) and _is_one_voice(passage, move, claim) for move in moves)
    ]
    return {claim.end for claim in (*taken, *beside)}


def _is_kin(one: Claim, other: Claim) -> bool:
    return type(one.value) is type(other.value)


def _is_one_voice(passage: Passage, one: Claim, other: Claim) -> bool:
    return passage.clause_at(one.start).voice is passage.clause_at(other.start).voice


def _bar_for(passage: Passage, claim: Claim, bar: float) -> float:
    if passage.follows("<grammar.commonplace>", claim.start) or passage.follows("(은|는)$", claim.end):
        return SURE
    is_promised = ends_with(passage, passage.clause_at(claim.start), Ending.PROMISE)
    is_errand = passage.between("_<grammar.not_carrying_out>", claim.end, claim.end + 6)
    return PROBABLE if is_promised and not is_errand and bar == LIKELY else bar


def _is_contested(passage: Passage, claims: Sequence[Claim], left_out: Sequence[Claim]) -> bool:
    """Whether a mention taken up by the odds has a rival in another clause."""
    rivals = [*(claim for claim in claims if claim.acts), *left_out]
    return any(
        _is_kin(taken, rival)
        and taken.value != rival.value
        and passage.clause_at(taken.start) is not passage.clause_at(rival.start)
        for taken in claims
        if taken.verdict is Verdict.LIKELY
        for rival in rivals
    )


@cache
def packaged_odds() -> Odds:
    return Odds(json.loads(WEIGHTS.read_text(encoding="utf-8")))
