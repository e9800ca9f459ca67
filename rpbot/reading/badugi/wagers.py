"""Which bet a 바둑이 player makes."""

from dataclasses import replace

from rpbot.games.badugi.actions import Chips, Wager
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.chips import chip_claims
from rpbot.reading.claims import (
    Claim,
    by_position,
    figures,
    gestures,
    link_rivals,
    nouns,
    quantifiers,
    take_up,
)
from rpbot.reading.mood import Verdict
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Frame
from rpbot.reading.resolution import Finding, conclude, settle, standing
from rpbot.reading.segments import Voice

_BET = Frame(
    near_verbs="<badugi.light_verbs>|<grammar.declaring>",
    far_verbs="<amounts.staking>",
    fillers="<grammar.filler>|<badugi.fillers>",
)
_ONLY_STAKED = replace(_BET, near_verbs="<amounts.staking>", stands_alone=False, any_verb=False)
_UNSIZED = Doubt(Unclear.SIZE)
_CALLABLE = (Wager.PING, Wager.DOUBLE, Wager.QUARTER, Wager.HALF, Wager.FULL, Wager.MAX, _UNSIZED)


def read_wager(passage: Passage) -> Finding:
    passage.mask("<badugi.not_moves>")
    named = link_rivals(passage, _named_bets(passage))
    take_up(passage, named)
    handfuls = quantifiers(passage, "<amounts.vague>", _UNSIZED, _ONLY_STAKED)
    unsized = [
        *nouns(passage, "<badugi.raise.nouns>", _UNSIZED, _BET),
        *figures(passage, "<badugi.raise.verbs>", _UNSIZED),
        *handfuls,
    ]
    bets = [*named, *unsized]
    for call in (claim for claim in named if claim.value is Wager.CALL):
        for bet in bets:
            if call.acts and bet.acts and bet.value in _CALLABLE:
                _call_or_raise(passage, call, bet)
    amounts = link_rivals(passage, _amounts(passage, named))
    claims = by_position([*bets, *amounts])
    # An amount beside a named bet is its price, unless it corrects that bet.
    if made := [claim for claim in named if claim.acts]:
        amounts = [
            claim for claim in amounts if passage.between("<talk.correction>", made[-1].end, claim.start)
        ]
    outcome = settle(standing(passage, by_position([*bets, *amounts])))
    if outcome is Wager.FOLD and passage.is_only("<badugi.sighs>", 0, len(passage.text)):
        return Finding(Doubt(Unclear.MEANT, (outcome,)), claims, is_firm=True)
    pushes_chips = any(c.acts and passage.clause_at(c.start).voice is Voice.STAGE for c in handfuls)
    return conclude(
        passage, _UNSIZED if pushes_chips and outcome in (Wager.CHECK, Wager.FOLD) else outcome, claims
    )


def _named_bets(passage: Passage) -> list[Claim]:
    claims = [
        *nouns(passage, "<amounts.all_in>|<amounts.all_my_chips>", Wager.MAX, _BET),
        *quantifiers(passage, "<amounts.all>", Wager.MAX, _ONLY_STAKED),
    ]
    for wager in Wager:
        words = f"badugi.bets.{wager}"
        claims += nouns(passage, f"^<{words}.names>( <{words}.names>)*|<{words}.measures>", wager, _BET)
        claims += figures(passage, f"<{words}.verbs>", wager)
        claims += gestures(passage, f"<{words}.gestures>", wager)
    return [claim for claim in claims if not any(_is_inside(claim, other) for other in claims)]


def _is_inside(claim: Claim, other: Claim) -> bool:
    """The longer phrase says what is meant: the 전부 of "팟 전부만큼" is no all-in."""
    is_shorter = claim.end - claim.start < other.end - other.start
    return other.value != claim.value and is_shorter and other.start <= claim.start and claim.end <= other.end


def _amounts(passage: Passage, named: list[Claim]) -> list[Claim]:
    claims = [
        claim
        for claim in chip_claims(passage, _BET)
        if not any(bet.start <= claim.start < bet.end or _prices(passage, claim, bet) for bet in named)
    ]
    for claim in claims:
        if isinstance(claim.value, Doubt):
            claim.value = Doubt(claim.value.reason, tuple(map(Chips, claim.value.options)))
        else:
            claim.value = (
                _UNSIZED if passage.follows("<amounts.arithmetic>", claim.end) else Chips(claim.value)
            )
    return claims


def _prices(passage: Passage, amount: Claim, bet: Claim) -> bool:
    is_beside = passage.is_only(" ", bet.end, amount.start) or passage.is_only(" ", amount.end, bet.start)
    return bet.acts and is_beside and not bet.is_figurative


def _call_or_raise(passage: Passage, call: Claim, bet: Claim) -> None:
    """In "받고 하프" and "따당으로 받지" the raise is meant; in "그 하프 받지" it is the other player's."""
    clause = passage.clause_at(bet.start)
    is_echo = (
        call.is_figurative
        and bet.verdict is Verdict.NAMED
        and clause.stop.strip() in (",", "…")
        and passage.clause_at(call.start) is passage.beside(clause, +1)
    )
    if bet.start >= call.end:
        if passage.follows("<badugi.and_then>", call.end):
            call.verdict = Verdict.TALK
    elif bet.end <= call.start and (call.start < clause.end or is_echo):
        if passage.follows("(으|)로", bet.end):
            call.verdict = Verdict.TALK
        else:
            bet.verdict = Verdict.SOMEONE_ELSE
