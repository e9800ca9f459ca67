"""Which bet a 바둑이 player makes."""

from dataclasses import replace

from rpbot.games.badugi.actions import Chips, Wager
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.amounts import find_amounts, judge_chips
from rpbot.reading.claims import (
    Claim,
    Finding,
    conclude,
    figures,
    gestures,
    in_order,
    nouns,
    quantifiers,
    settle,
    standing,
)
from rpbot.reading.mood import Frame, Verdict
from rpbot.reading.passage import Passage

_BET = Frame(
    near_verbs="<badugi.light_verbs>",
    far_verbs="<amounts.staking>|<grammar.declaring>",
    fillers="<grammar.filler>|<badugi.fillers>",
)
_ONLY_STAKED = replace(_BET, near_verbs="<amounts.staking>", stands_alone=False, any_verb=False)
_UNSIZED = Doubt(Unclear.SIZE)
_RAISES = (Wager.DOUBLE, Wager.QUARTER, Wager.HALF, Wager.FULL, Wager.MAX, _UNSIZED)


def read_wager(passage: Passage) -> Finding:
    passage.mask("<badugi.not_moves>")
    named = in_order(passage, _named_bets(passage))
    unsized = [
        *nouns(passage, "<badugi.raise.nouns>", _UNSIZED, _BET),
        *figures(passage, "<badugi.raise.verbs>", _UNSIZED),
        *quantifiers(passage, "<amounts.vague>", _UNSIZED, _ONLY_STAKED),
    ]
    amounts = in_order(passage, _amounts(passage, named))
    claims = sorted([*named, *unsized, *amounts], key=lambda claim: claim.start)
    _fold_calls_into_raises(passage, claims)
    left = standing(passage, claims)
    if any(isinstance(claim.value, Wager) for claim in left):  # An amount beside a named bet is its price.
        left = [claim for claim in left if claim not in amounts]
    return conclude(passage, settle(left), claims)


def _named_bets(passage: Passage) -> list[Claim]:
    claims = [
        *nouns(passage, "<amounts.all_in>|<amounts.all_my_chips>", Wager.MAX, _BET),
        *quantifiers(passage, "<amounts.all>", Wager.MAX, _ONLY_STAKED),
    ]
    for wager in Wager:
        words = f"badugi.bets.{wager}"
        claims += nouns(passage, f"^<{words}.names>( <{words}.names>)*", wager, _BET)
        claims += nouns(passage, f"<{words}.measures>", wager, _BET)
        claims += figures(passage, f"<{words}.verbs>", wager)
        claims += gestures(passage, f"<{words}.gestures>", wager)
    return [claim for claim in claims if not _is_part_of_another(passage, claim, claims)]


def _is_part_of_another(passage: Passage, claim: Claim, claims: list[Claim]) -> bool:
    """ "팟만큼" inside "팟의 절반만큼", or the 받- of "하프 받고": a longer phrase says what is meant."""
    return any(
        other.value != claim.value
        and other.start <= claim.start
        and claim.end <= other.end
        and (other.start, other.end) != (claim.start, claim.end)
        for other in claims
    )


def _amounts(passage: Passage, named: list[Claim]) -> list[Claim]:
    claims = []
    for amount in find_amounts(passage, "<amounts.units>"):
        is_inside_a_bet = any(claim.start <= amount.start < claim.end for claim in named)
        if not is_inside_a_bet and (verdict := judge_chips(passage, amount, _BET)):
            value = amount.value
            if isinstance(value, int) and passage.follows("<amounts.arithmetic>", amount.end):
                value = _UNSIZED
            chips = (
                Chips(value)
                if isinstance(value, int)
                else Doubt(value.reason, tuple(map(Chips, value.options)))
            )
            claims.append(Claim(chips, amount.start, amount.end, verdict))
    return claims


def _fold_calls_into_raises(passage: Passage, claims: list[Claim]) -> None:
    """ "받고 하프" and "따당으로 받지" are raises; in "그 하프 받지" the 하프 is the other player's."""
    for call in claims:
        if call.value is not Wager.CALL or not call.verdict.acts:
            continue
        for other in claims:
            if other.value not in (*_RAISES, Wager.PING) or not other.verdict.acts:
                continue
            if other.start >= call.end and passage.follows("<badugi.and_then>", call.end):
                call.verdict = Verdict.TALK
            elif other.end <= call.start and _is_same_breath(passage, other, call):
                is_means = passage.follows("(으|)로", other.end)
                (call if is_means else other).verdict = Verdict.TALK if is_means else Verdict.SOMEONE_ELSE


def _is_same_breath(passage: Passage, bet: Claim, call: Claim) -> bool:
    clause = passage.clause_at(bet.start)
    is_echo = (
        call.is_figurative
        and bet.verdict is Verdict.NAMED
        and passage.clause_at(call.start) is passage.beside(clause, +1)
    )
    return call.start < clause.end or (is_echo and clause.stop.strip() in (",", "…"))
