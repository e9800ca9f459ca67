"""From all that a message claims to the one thing that it finally stands by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from rpbot.model.readings import Act, Banter, Doubt, Reading, Unclear
from rpbot.reading.claims import Claim, words_beside
from rpbot.reading.mood import Verdict, is_question
from rpbot.reading.passage import REACH, Passage
from rpbot.reading.segments import Voice

_HORIZON = 160  # How far after a claim its writer can still take it back.


@dataclass(frozen=True, slots=True)
class Finding:
    """A game's reading of a message, with the claims that it weighed."""

    reading: Reading
    claims: Sequence[Claim]
    is_firm: bool = False  # It is a doubt that no odds may settle, such as a list only partly explained.
    chances: Mapping[Any, float] = field(default_factory=dict)  # Where the odds were asked; likeliest first.


def standing(passage: Passage, claims: Sequence[Claim]) -> list[Claim]:
    """The claims that commit and are not taken back. `claims` are in order."""
    for earlier, claim in pairwise(claims):
        if claim.verdict is Verdict.NAMED and _is_one_of_a_list(passage, earlier, claim):
            claim.verdict = Verdict.TALK
    for claim in claims:
        if claim.verdict is Verdict.TALK and (
            _belies_the_speech(passage, claim, claims) or _may_be_the_last_word(passage, claim, claims)
        ):
            claim.verdict = Verdict.COMMITS
    acting = [claim for claim in claims if claim.acts]
    exact = [claim for claim in acting if not isinstance(claim.value, Doubt)]
    for claim in acting:
        if (
            _is_corrected(passage, claim, acting)
            or _is_denied(passage, claim, claims)
            or _was_only_a_thought(passage, claim, exact)
        ):
            claim.verdict = Verdict.WITHDRAWN
        elif _is_a_story(passage, claim, exact):
            claim.verdict = Verdict.PAST
    named_in = {_voice(passage, claim) for claim in exact if claim.acts and not claim.is_figurative}
    for claim in acting:
        is_outranked = _voice(passage, claim) in named_in or named_in - {Voice.STAGE}
        if claim.is_figurative and not claim.is_rival and is_outranked:
            claim.verdict = Verdict.TALK
    return [claim for claim in acting if claim.acts]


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
    if doubts and any(claim.is_rival for claim in claims):
        return doubts[0]
    return next(iter((*values, *doubts)), None)


def conclude(passage: Passage, outcome: Any, claims: Sequence[Claim]) -> Finding:
    if outcome is None:
        return Finding(Banter(), claims)
    if isinstance(outcome, Doubt):
        return Finding(outcome, claims)
    return Finding(Act(outcome, bare=_is_bare(passage, claims)), claims)


def _voice(passage: Passage, claim: Claim) -> Voice:
    return passage.clause_at(claim.start).voice


def _is_one_of_a_list(passage: Passage, earlier: Claim, named: Claim) -> bool:
    """As in "1번 딜러 2번 루시안 3번 타이", and in "커피 한 잔, 아니 두 잔"."""
    if earlier.verdict is Verdict.OFF_THE_TABLE:
        return passage.is_only("~\n(<talk.correction>)(\n| )", earlier.end, named.start)
    is_unread = earlier.verdict is Verdict.TALK and earlier.value != named.value
    return (
        is_unread
        and passage.is_only("_(<digit>번_|)", earlier.end, named.start)
        and type(earlier.value) is type(named.value)
    )


def _belies_the_speech(passage: Passage, claim: Claim, claims: Sequence[Claim]) -> bool:
    """After a move, 지문 with 그러나 or with a place on the table does something else, whatever its verb."""
    clause = passage.clause_at(claim.start)
    if clause.voice is not Voice.STAGE or isinstance(claim.value, Doubt):
        return False
    opening = next(part for part in passage.clauses if part.segment == clause.segment)
    is_first = not any(
        opening.start <= other.start < claim.start or (other.acts and other.start >= opening.start)
        for other in claims
    )
    spoken = any(
        other.acts and other.start < opening.start and type(other.value) is type(claim.value)
        for other in claims
    )
    is_against = passage.between("<talk.contrast>", opening.start, claim.start) or passage.between(
        "<talk.on_the_table>", claim.start, clause.end
    )
    return spoken and is_first and bool(is_against)


def _may_be_the_last_word(passage: Passage, unread: Claim, claims: Sequence[Claim]) -> bool:
    """After 아니 or 정정, a move counts even in a form that would not commit by itself."""
    if isinstance(unread.value, Doubt) or passage.follows(
        "<grammar.any_particle>(!<요|<다|<야|<로)", unread.end
    ):
        return False
    is_last = not any(claim.acts and claim.start > unread.start for claim in claims)
    return (
        is_last
        and not unread.is_figurative
        and any(
            claim.acts
            and type(claim.value) is type(unread.value)
            and claim.value != unread.value
            and _voice(passage, claim) is _voice(passage, unread)
            and passage.between("<talk.correction>", claim.end, unread.start)
            for claim in claims
        )
    )


def _is_corrected(passage: Passage, claim: Claim, acting: Sequence[Claim]) -> bool:
    horizon = claim.end + _HORIZON
    if passage.between("<talk.retraction>", claim.end, horizon):
        return True
    clause = passage.clause_at(claim.start)
    turn = passage.between("<talk.correction>", claim.end, horizon)
    if not turn and clause.stop:
        turn = passage.between("<talk.second_thought>", clause.end, horizon)
        if turn and passage.clause_at(turn.start()).segment != clause.segment:
            return False
    if not turn:
        return False
    # The new move may come just before the word: "8잔으로 정정합니다".
    since = (
        max(claim.end, passage.clause_at(turn.start()).start) if clause.end < turn.start() else turn.start()
    )
    is_replaced = any(other.start >= since and not passage.follows("도", other.end) for other in acting)
    return is_replaced or bool(passage.between("<talk.undecided>", turn.start(), horizon))


def _is_denied(passage: Passage, claim: Claim, claims: Sequence[Claim]) -> bool:
    """As in "2번 버림. 2번 말고 3번"."""
    return any(
        other.start > claim.start
        and other.value == claim.value
        and passage.follows("<talk.not_that>", other.end)
        for other in claims
    )


def _was_only_a_thought(passage: Passage, claim: Claim, exact: Sequence[Claim]) -> bool:
    """A move that is only named may be an echo, a fact or a musing: "열 잔… 너무 많나?"."""
    clause = passage.clause_at(claim.start)
    if claim.verdict is not Verdict.NAMED or clause.voice is Voice.TAG:
        return False
    musing = passage.between("<talk.undecided>|<talk.about_the_word>", claim.end, claim.end + REACH)
    if musing and passage.clause_at(musing.start()).voice is clause.voice:
        return True
    if not claim.is_rival and (after := passage.beside(clause, +1)):
        word = passage.text[claim.start : claim.end]
        is_wondering = (
            "…" in clause.stop and is_question(passage, after) and not passage.has("<talk.taunt>", after)
        )
        if is_wondering or passage.text[after.start : after.end] in (f"{word}라", f"{word}이라"):
            return True
    return any(_overtakes(passage, other, claim) for other in exact if other.acts and not other.is_figurative)


def _overtakes(passage: Passage, other: Claim, named: Claim) -> bool:
    here, there = passage.clause_at(named.start), passage.clause_at(other.start)
    if other.value == named.value or there is here or there.voice is not here.voice:
        return False
    if named.is_rival:
        is_kin = type(other.value) is type(named.value) and not other.is_rival
        return is_kin and other.verdict is not Verdict.NAMED and other.start > named.start
    if other.start == named.end + 1 and not here.ends_sentence and other.verdict is Verdict.NAMED:  # A list.
        return False
    if _is_labelled(passage, named):
        return other.verdict is not Verdict.NAMED or not _is_labelled(passage, other)
    return other.start > named.start and (
        other.verdict is not Verdict.NAMED or here.stop.strip()[:1] in ("…", "→")
    )


def _is_a_story(passage: Passage, claim: Claim, exact: Sequence[Claim]) -> bool:
    """A spoken past tense is no move when another follows: "두 번 루시안 믿었다. 이제 하퍼 믿는다"."""
    clause = passage.clause_at(claim.start)
    later = (other for other in exact if other.start > clause.end and other.value != claim.value)
    return (
        clause.voice is Voice.SPEECH
        and bool(passage.precedes("(!겠|있)<syllable>ㅆ(다|어|어요|습니다|소)", clause.end))
        and any(_voice(passage, other) is Voice.SPEECH and not other.is_figurative for other in later)
    )


def _is_labelled(passage: Passage, claim: Claim) -> bool:
    """As in "손실 한도 20잔", which may be a fact."""
    return not passage.is_only("(<amounts.before_number> )*", passage.head(claim.start), claim.start)


def _is_bare(passage: Passage, claims: Sequence[Claim]) -> bool:
    if any(clause.voice not in (Voice.SPEECH, Voice.TAG) for clause in passage.clauses):
        return False
    if any(claim.acts and claim.is_figurative for claim in claims):
        return False
    words = words_beside(passage, (claim for claim in claims if claim.acts)).split()
    return all(map(passage.lexicon["(<talk.formality>|<grammar.copula>)*"].fullmatch, words))
