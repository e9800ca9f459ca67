"""From the things that a message mentions to the few that it finally stands by."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rpbot.model.readings import Act, Banter, Doubt, Reading, Unclear
from rpbot.reading.mood import Frame, Verdict, has_other_object, is_question, judge_noun, judge_verb
from rpbot.reading.passage import Passage
from rpbot.reading.segments import Voice


@dataclass(slots=True)
class Claim:
    """Words that could mean `value`: an action, part of one, or a `Doubt` about one."""

    value: Any
    start: int
    end: int
    verdict: Verdict
    is_rival: bool = False  # One of "A나 B".
    is_figurative: bool = False  # An everyday verb, which gives way to a move said by its name.


@dataclass(frozen=True, slots=True)
class Finding:
    """A game's reading of a message, with the claims that it weighed."""

    reading: Reading
    claims: Sequence[Claim] = ()


def nouns(passage: Passage, phrase: str, value: Any, frame: Frame) -> list[Claim]:
    return [
        Claim(value, *found.span(), judge_noun(passage, *found.span(), frame))
        for found in passage.find(phrase)
    ]


def quantifiers(passage: Passage, phrase: str, value: Any, frame: Frame) -> list[Claim]:
    """Words such as 전부, which are a move only when it is chips that they speak of."""
    return [
        claim for claim in nouns(passage, phrase, value, frame) if not has_other_object(passage, claim.start)
    ]


def verbs(passage: Passage, phrase: str, value: Any, *, orders_count: bool = False) -> list[Claim]:
    return [
        Claim(value, *found.span(), judge_verb(passage, *found.span(), orders_count=orders_count))
        for found in passage.find(phrase)
    ]


def figures(passage: Passage, phrase: str, value: Any) -> list[Claim]:
    """Everyday verbs that can stand for a move: 받겠소, 쉴게요."""
    claims = verbs(passage, phrase, value)
    for claim in claims:
        claim.is_figurative = True
        clause = passage.clause_at(claim.start)
        is_movement = clause.voice is Voice.STAGE and not passage.has("<grammar.of_the_game>", clause)
        if claim.verdict.acts and (is_movement or has_other_object(passage, claim.start)):
            claim.verdict = Verdict.TALK
    return claims


def gestures(passage: Passage, phrase: str, value: Any) -> list[Claim]:
    """Verbs that are moves only in 지문."""
    found = verbs(passage, phrase, value)
    return [claim for claim in found if passage.clause_at(claim.start).voice is Voice.STAGE]


def in_order(passage: Passage, claims: Sequence[Claim]) -> list[Claim]:
    """Sort the claims. In "A나 B로 할게" and "A, B 중에", A shares the verdict on B."""
    ordered = sorted(claims, key=lambda claim: (claim.start, -claim.end))
    for earlier, later in reversed(list(pairwise(ordered))):
        if earlier.end > later.start or earlier.value == later.value:
            continue
        if passage.clause_at(earlier.start).ends_sentence and passage.follows(
            "(이|)나$$", earlier.end
        ):  # 죽나.
            continue
        if passage.is_only("<grammar.or>|<grammar.and>", earlier.end, later.start) or _is_listed(
            passage, earlier, later
        ):
            earlier.verdict = later.verdict
            earlier.is_rival = later.is_rival = True
    return ordered


def _is_listed(passage: Passage, earlier: Claim, later: Claim) -> bool:
    stop = passage.clause_at(earlier.start).stop.strip()
    return earlier.verdict is Verdict.NAMED and earlier.end + 1 == later.start and stop in (",", "/")


def standing(passage: Passage, claims: Sequence[Claim]) -> list[Claim]:
    """The claims that commit and are not taken back. `claims` are in order."""
    acting = [claim for claim in claims if claim.verdict.acts]
    for claim in acting:
        if _is_withdrawn(passage, claim, acting):
            claim.verdict = Verdict.WITHDRAWN
    left = [claim for claim in acting if claim.verdict.acts]
    voices = {
        passage.clause_at(c.start).voice for c in left if not (c.is_figurative or isinstance(c.value, Doubt))
    }
    for claim in left:
        own = passage.clause_at(claim.start).voice
        if claim.is_figurative and not claim.is_rival and (own in voices or voices - {Voice.STAGE}):
            claim.verdict = Verdict.TALK
    return [claim for claim in left if claim.verdict.acts]


def _is_withdrawn(passage: Passage, claim: Claim, acting: Sequence[Claim]) -> bool:
    horizon = min(len(passage.text), claim.end + 160)
    if passage.between("<talk.retraction>", claim.end, horizon):
        return True
    clause = passage.clause_at(claim.start)
    later = [other for other in acting if other.start >= claim.end]
    second_thought = passage.between("<talk.second_thought>", clause.end, horizon) if clause.stop else None
    if second_thought and passage.clause_at(second_thought.start()).segment != clause.segment:
        second_thought = None
    if correction := passage.between("<talk.correction>", claim.end, horizon) or second_thought:
        instead = [
            other
            for other in later
            if other.start >= correction.start() and not passage.follows("도", other.end)
        ]
        if any(not isinstance(other.value, Doubt) for other in instead):
            return True
        if passage.between("<talk.undecided>", correction.start(), horizon):
            return True
    if claim.verdict is not Verdict.NAMED or clause.voice is Voice.TAG:
        return False
    # A move that is only named may be an echo or a thought: "열 잔… 너무 많나?"
    if not later and passage.between("<talk.undecided>|<talk.about_the_word>", claim.end, horizon):
        return True
    if claim.is_rival:
        return False
    after = passage.beside(clause, +1)
    if (
        "…" in clause.stop
        and after
        and is_question(passage, after)
        and not passage.has("<talk.taunt>", after)
    ):
        return True
    rivals = [
        other
        for other in acting
        if other.verdict.acts
        and not other.is_figurative
        and other.value != claim.value
        and not isinstance(other.value, Doubt)
        and passage.clause_at(other.start).voice is clause.voice
        and passage.clause_at(other.start) is not clause
    ]
    if _is_labelled(passage, claim):
        return any(not _is_labelled(passage, other) or other.verdict is Verdict.COMMITS for other in rivals)
    return any(other.verdict is Verdict.COMMITS and other.start > claim.start for other in rivals)


def _is_labelled(passage: Passage, claim: Claim) -> bool:
    """ "손실 한도 20잔" may be a fact, so it gives way to a move that is said outright."""
    head = passage.clause_at(claim.start).start
    return not passage.is_only("(<amounts.before_number> )*", head, claim.start)


def settle(claims: Sequence[Claim]) -> Any:
    """The one value that the standing claims agree on, a `Doubt`, or `None`."""
    doubts = [claim.value for claim in claims if isinstance(claim.value, Doubt)]
    values = tuple(dict.fromkeys(claim.value for claim in claims if not isinstance(claim.value, Doubt)))
    for doubt in doubts:
        # Vagueness gives way to an exact word; a wrong number or card does not.
        if doubt.options or doubt.reason in (Unclear.NUMBER, Unclear.NOT_HELD):
            return doubt
    if len(values) > 1:
        return Doubt(Unclear.WHICH, values)
    if any(claim.is_rival for claim in claims) and doubts:
        return doubts[0]
    return next(iter((*values, *doubts)), None)


def conclude(passage: Passage, outcome: Any, claims: Sequence[Claim]) -> Finding:
    if outcome is None:
        return Finding(Banter(), claims)
    if isinstance(outcome, Doubt):
        return Finding(outcome, claims)
    return Finding(Act(outcome, bare=_is_bare(passage, claims)), claims)


def _is_bare(passage: Passage, claims: Sequence[Claim]) -> bool:
    if any(clause.voice not in (Voice.SPEECH, Voice.TAG) for clause in passage.clauses):
        return False
    rest, at = "", 0
    for claim in sorted(claims, key=lambda claim: claim.start):
        if claim.verdict.acts:
            rest += passage.text[at : claim.start] + " "
            at = max(at, claim.end)
    words = (rest + passage.text[at:]).split()
    return all(passage.lexicon["(<talk.formality>|<grammar.copula>)*"].fullmatch(word) for word in words)
