"""Weighs what the rules made of a move against the odds. A move that is not all but certain is asked back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rpbot.model.readings import Act, Banter, Doubt, Reading, Unclear
from rpbot.reading.claims import Claim
from rpbot.reading.mood import Verdict
from rpbot.reading.odds.ballot import Ballot, Outcome
from rpbot.reading.odds.chances import Odds
from rpbot.reading.passage import Passage
from rpbot.reading.resolution import Finding
from rpbot.reading.segments import Voice

_SURE = 0.9
_GROPING = 0.35  # With no mention, and nothing likelier than this, the odds know nothing.
_RIVAL = 0.15  # Of the chance that there is a move at all.
# What the rules' own reading is worth, in log odds.
_TRUST = {"commits": 3.5, "named": 2.5, "doubt": 3.0, "ruled out": 4.5, "talk": 2.0}
_RULED_OUT = (
    Verdict.QUESTION,
    Verdict.REPORTED,
    Verdict.SOMEONE_ELSE,
    Verdict.WITHDRAWN,
    Verdict.LATER,
    Verdict.ADVICE,
)
_PREDICATE = 10  # Characters: a particle, a verb and its ending.


def review(finding: Finding, ballot: Ballot, odds: Odds) -> Finding:
    ruled = _as_choice(finding.reading)
    if ruled not in ballot.choices or _is_plain(finding, ballot.passage):
        return finding
    if not (chances := odds.chances(ballot, ruled, _trust(finding))):
        return finding
    reading = _decide(finding, ballot, chances)
    if reading != finding.reading and not isinstance(reading, Doubt):
        _overrule(ballot, _as_choice(reading))
    return replace(finding, reading=reading, chances=chances)


def _as_choice(reading: Reading) -> Any:
    if isinstance(reading, Act):
        return reading.action
    return Outcome.ASK if isinstance(reading, Doubt) else Outcome.NONE


def _trust(finding: Finding) -> float:
    verdicts = {claim.verdict for claim in finding.claims if not claim.is_figurative}
    if isinstance(finding.reading, Act):
        return _TRUST["commits" if Verdict.COMMITS in verdicts else "named"]
    if isinstance(finding.reading, Doubt):
        return _TRUST["doubt"]
    return _TRUST["ruled out" if verdicts and Verdict.TALK not in verdicts else "talk"]


def _is_plain(finding: Finding, passage: Passage) -> bool:
    """A message that is only a move and its predicate is a matter of grammar, and leaves nothing to weigh."""
    if isinstance(finding.reading, Act) and finding.reading.bare:
        return True
    if not finding.claims or passage.clauses[-1].voice is not Voice.SPEECH:
        return False
    first = finding.claims[0]
    is_placed = first.verdict is not Verdict.TALK or _never_commits(passage, first)
    return (
        is_placed
        and not first.is_figurative
        and passage.clause_at(first.start) is passage.clauses[-1]
        and len(passage.text) - first.end <= _PREDICATE
        and passage.is_only("(<grammar.granted>(\n|_)|)(<grammar.self>_|)", 0, first.start)
    )


def _never_commits(passage: Passage, claim: Claim) -> bool:
    return bool(passage.between("<grammar.never_commits>", claim.end, passage.clause_at(claim.end).end))


def _decide(finding: Finding, ballot: Ballot, chances: Mapping[Any, float]) -> Reading:
    ruled = finding.reading
    moves = {move: chance for move, chance in chances.items() if not isinstance(move, Outcome)}
    best = next(iter(moves))
    is_sure = moves[best] >= _SURE
    is_ruled_out = best != _as_choice(ruled) and _is_ruled_out(ballot, best)
    is_talk = next(iter(chances)) is Outcome.NONE
    if isinstance(ruled, Act) or finding.is_firm:  # To pass over a real move would let the clock run out.
        is_talk = chances[Outcome.NONE] >= _SURE
    if is_talk or (isinstance(ruled, Banter) and is_ruled_out and not is_sure):
        return Banter()
    if isinstance(ruled, Doubt) and (not is_sure or _is_firm(finding, ruled)):
        return ruled
    if is_sure and not is_ruled_out:
        return Act(best, bare=False)
    rivals = tuple(move for move, chance in moves.items() if chance >= _RIVAL * sum(moves.values()))
    if not finding.claims and max(chances.values()) < _GROPING:
        return Banter()
    if not rivals or (isinstance(ruled, Banter) and chances[Outcome.ASK] > sum(moves.values())):
        return Doubt(ballot.missing)
    return Doubt(Unclear.WHICH if len(rivals) > 1 else Unclear.MEANT, rivals)


def _is_firm(finding: Finding, doubt: Doubt) -> bool:
    """No odds make a move of a bad number, a range, a card that is not held or a likely sigh."""
    made = [claim for claim in finding.claims if claim.acts]
    is_a_range = any(c.is_rival or (isinstance(c.value, Doubt) and c.value.options) for c in made)
    return finding.is_firm or is_a_range or doubt.reason in (Unclear.NUMBER, Unclear.NOT_HELD)


def _is_ruled_out(ballot: Ballot, move: Any) -> bool:
    """Whether some part of the move is only ever asked about, somebody else's, put off or taken back."""
    for part in ballot.choices[move]:
        claims = [claim for claim, parts in ballot.mentions.items() if part in parts]
        if claims and all(c.verdict in _RULED_OUT or _never_commits(ballot.passage, c) for c in claims):
            return True
    return False


def _overrule(ballot: Ballot, choice: Any) -> None:
    """So that an explanation shows which mentions the odds took up or set aside."""
    for claim, parts in ballot.mentions.items():
        is_chosen = set(parts) <= set(ballot.choices[choice])
        if is_chosen != claim.acts:
            claim.verdict = Verdict.LIKELY if is_chosen else Verdict.UNLIKELY
