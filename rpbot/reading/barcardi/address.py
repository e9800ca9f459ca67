"""Tells calling the dealer or the MPC by name from choosing them."""

from collections.abc import Sequence

from rpbot.games.barcardi.actions import Side
from rpbot.reading.claims import Claim
from rpbot.reading.mood import Verdict, is_question
from rpbot.reading.passage import REACH, Clause, Passage
from rpbot.reading.segments import Voice


def is_address(passage: Passage, claim: Claim, claims: Sequence[Claim]) -> bool:
    clause = passage.clause_at(claim.start)
    is_person = passage.is_only(
        "<barcardi.person>( <barcardi.person>)*( <grammar.honorific>|)", claim.start, claim.end
    )
    if not claim.acts or not is_person or clause.voice is Voice.TAG:
        return False
    if passage.follows("<grammar.or><barcardi.side_phrase>", claim.end) or passage.precedes(
        "(혹은|또는|아니면) ", claim.start
    ):
        return False
    after = passage.beside(clause, +1)
    if claim.start == clause.start and passage.follows("(야|아|여|이여)$", claim.end):  # 하퍼야, …
        if claim.end + 2 < clause.end:
            return _is_by_name(passage, claim)
        return after is not None and (not clause.ends_sentence or _is_by_name(passage, claim))
    if claim.start == clause.start and not clause.ends_sentence and passage.follows("요$$", claim.end):
        # 하퍼 양반요, 내는 루시안한테…
        return _is_dealer_by_name(passage, claim) and _names_another(claim, claims)
    if claim.verdict is not Verdict.NAMED:
        return False
    if claim.end < clause.end:
        return _runs_into_talk(passage, claim, clause)
    if claim.start > clause.start:
        return _is_called_after(passage, claim, claim.start)
    if before := passage.rest_of_sentence(clause, -1):
        return _is_called_after(passage, claim, before[0].end)
    if is_dealer_called(passage, claim) and passage.precedes("<grammar.honorific>", claim.end):
        return True
    return after is not None and _is_called_before(passage, claim, after, claims)


def is_called_before_stake(passage: Passage, claim: Claim, stakes: Sequence[Claim]) -> bool:
    """In "하퍼… 두 잔 걸게요" and "루시안~ 두 잔 걸게요", the verb is the stake's and backs nobody."""
    clause = passage.clause_at(claim.start)
    is_alone = (claim.start, claim.end) == (clause.start, clause.end) and clause.voice is Voice.SPEECH
    is_hailed = is_dealer_called(passage, claim) or ("~" in clause.stop and _is_by_name(passage, claim))
    return is_alone and is_hailed and any(stake.acts and stake.start > claim.end for stake in stakes)


def is_dealer_called(passage: Passage, claim: Claim) -> bool:
    """The dealer is spoken to in "딜러님 두 잔이요", but backed in "딜러 두 잔" and "딜러님께 두 잔"."""
    return _is_dealer_by_name(passage, claim) and bool(passage.follows("$", claim.end))


def _is_dealer_by_name(passage: Passage, claim: Claim) -> bool:
    return claim.value is Side.DEALER and _is_by_name(passage, claim)


def _names_another(claim: Claim, claims: Sequence[Claim]) -> bool:
    return any(isinstance(other.value, Side) and other.value is not claim.value for other in claims)


def _is_by_name(passage: Passage, claim: Claim) -> bool:
    return bool(passage.precedes("<dealer>|<mpc>|<grammar.honorific>", claim.end))


def _runs_into_talk(passage: Passage, claim: Claim, clause: Clause) -> bool:
    if passage.follows("( <grammar.trailer>)*$$", claim.end):
        return is_dealer_called(passage, claim)
    return (
        claim.start == clause.start and _is_by_name(passage, claim) and bool(passage.follows("_", claim.end))
    )


def _is_called_after(passage: Passage, claim: Claim, lead_in_end: int) -> bool:
    """As in "고마워요, 하퍼", against "좋아, 루시안"."""
    if passage.precedes("<barcardi.calling> ", lead_in_end):
        return True
    return _is_by_name(passage, claim) and not passage.precedes("<barcardi.leads_to_choice> ", lead_in_end)


def _is_called_before(passage: Passage, claim: Claim, after: Clause, claims: Sequence[Claim]) -> bool:
    """As in "루시안, 물 좀", against "루시안. 느낌이 좋거든"."""
    if not passage.clause_at(claim.start).ends_sentence:
        # In "루시안으로 정했소! 하퍼, 그쪽으로 적어 주시오", 그쪽 points further back.
        points_back = _is_dealer_by_name(passage, claim) and _names_another(claim, claims)
        return points_back or not passage.follows("<barcardi.confirms>", after.start)
    backs_another = any(c.acts and c.value != claim.value and c.start > claim.start for c in claims)
    if backs_another and _is_by_name(passage, claim):
        return True
    if passage.precedes("<dealer>", claim.end):
        return not passage.between("<barcardi.backing>", after.start, after.start + REACH)
    last = (passage.rest_of_sentence(after, +1) or [after])[-1]
    is_asked = _is_by_name(passage, claim) and is_question(passage, last)
    is_backed = passage.between("<barcardi.backing>", after.start, last.end)
    return not is_backed and (is_asked or bool(passage.has("<barcardi.errand>", last)))
