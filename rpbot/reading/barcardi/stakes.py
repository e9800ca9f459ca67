"""How much a 바카디 player stakes."""

from dataclasses import replace

from rpbot.games.barcardi.actions import Leave
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.amounts import Amount, find_amounts, judge_chips
from rpbot.reading.claims import Claim, figures, gestures, in_order, nouns, quantifiers, verbs
from rpbot.reading.mood import Frame, Verdict
from rpbot.reading.passage import Passage

_STAKE = Frame(
    near_verbs="<barcardi.light_verbs>",
    far_verbs="<amounts.staking>",
    fillers="<grammar.filler>|<barcardi.side_phrase>|<barcardi.stake_fillers>",
)
_WITH_A_VERB = replace(_STAKE, stands_alone=False, any_verb=False)
_ONLY_STAKED = replace(_WITH_A_VERB, near_verbs="<amounts.staking>", any_verb=False)
_DECLARED = Frame(
    near_verbs="<barcardi.light_verbs>|<grammar.declaring>", far_verbs="<grammar.declaring>", any_verb=False
)
_VAGUE = Doubt(Unclear.AMOUNT)


def stake_claims(passage: Passage) -> list[Claim]:
    amounts = [
        Claim(amount.value, amount.start, amount.end, verdict)
        for amount in find_amounts(passage, "<amounts.units>")
        if (verdict := judge_chips(passage, amount, _STAKE)) and not _is_counting(passage, amount)
    ]
    everything = [
        *nouns(passage, "<amounts.all_in>", "all", _STAKE),
        *_unless_counted(passage, _everything(passage), amounts),
    ]
    least = _unless_counted(passage, nouns(passage, "<barcardi.minimum>", "min", _STAKE), amounts)
    leaving = [
        *nouns(passage, "<barcardi.leave.nouns>", Leave(), _DECLARED),
        *figures(passage, "<barcardi.leave.verbs>", Leave()),
        *verbs(passage, "<barcardi.leave.requests>", Leave(), orders_count=True),
        *gestures(passage, "<barcardi.leave.gestures>", Leave()),
    ]
    vague = [
        *quantifiers(passage, "<amounts.vague>", _VAGUE, _WITH_A_VERB),
        *figures(passage, "<barcardi.betting>", _VAGUE),
    ]
    claims = in_order(passage, [*_uncovered(amounts, [*everything, *least]), *everything, *least, *leaving])
    _carry_to_verb(passage, claims, vague)
    return sorted([*claims, *vague, *_parts(passage, claims)], key=lambda claim: claim.start)


def _is_counting(passage: Passage, amount: Amount) -> bool:
    """ "하나, 둘, 셋…" leads up to an amount."""
    return not amount.unit and bool(
        passage.between("<amounts.counting>", max(0, amount.start - 20), amount.end + 6)
    )


def _everything(passage: Passage) -> list[Claim]:
    return [
        *nouns(passage, "<amounts.all_my_chips>", "all", _STAKE),
        *quantifiers(passage, "<amounts.all>", "all", _ONLY_STAKED),
        *nouns(passage, "^^(<grammar.self> |)<amounts.all>(=<grammar.copula>$$|$$)", "all", _STAKE),
    ]


def _unless_counted(passage: Passage, claims: list[Claim], amounts: list[Claim]) -> list[Claim]:
    """In "열 잔 전부" and "미니멈 두 잔" the number says it more exactly."""
    return [
        claim
        for claim in claims
        if not any(
            passage.is_only("<amounts.apposition>", *gap)
            for amount in amounts
            for gap in ((amount.end, claim.start), (claim.end, amount.start))
            if gap[0] <= gap[1]
        )
    ]


def _uncovered(amounts: list[Claim], phrases: list[Claim]) -> list[Claim]:
    """The 하나 of "하나도 남김없이" is no amount."""
    return [a for a in amounts if not any(p.start <= a.start < p.end for p in phrases)]


def _carry_to_verb(passage: Passage, claims: list[Claim], vague: list[Claim]) -> None:
    """ "칩 다섯 개를 집어 들고, 판에 놓는다": chips taken in hand are what the next verb stakes."""
    if not (claims or vague) or any(claim.verdict.acts for claim in claims):
        return
    held = (claims or vague)[-1 if claims else 0]
    is_weighed = held.verdict in (Verdict.TALK, Verdict.WISH, Verdict.QUESTION) and passage.follows(
        "( <grammar.object_particle>)* <amounts.wagering>", held.end
    )
    if is_weighed or passage.follows("( <grammar.object_particle>)*~<amounts.handling>", held.end):
        placing = verbs(passage, "<amounts.placing>", _VAGUE)
        if any(verb.verdict.acts and verb.start > held.end for verb in [*placing, *vague]):
            held.verdict = Verdict.COMMITS


def _parts(passage: Passage, claims: list[Claim]) -> list[Claim]:
    """ "열 잔의 절반", "두 잔 더", "한 잔 빼고 전부": sums are the player's to do."""
    for claim in claims:
        is_part = passage.follows("<amounts.arithmetic>", claim.end) or passage.precedes(
            "<amounts.leaving_out>~", claim.start
        )
        if claim.verdict.acts and is_part and not isinstance(claim.value, Leave):
            claim.is_rival = True
            return [Claim(_VAGUE, claim.start, claim.end, Verdict.COMMITS)]
    return []
