"""Which side a 바카디 player chooses."""

from collections.abc import Iterator, Sequence

from rpbot.games.barcardi.actions import Side
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.barcardi.address import is_address, is_called_before_stake, is_dealer_called
from rpbot.reading.claims import Claim, by_position, link_rivals, verbs
from rpbot.reading.mood import Verdict, is_question, judge_noun, judge_verb
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Frame
from rpbot.reading.segments import Voice

_CHOICE = Frame(
    near_verbs="<barcardi.choosing.near>",
    far_verbs="<barcardi.choosing.far>",
    particles="<barcardi.side_particle>",
    fillers="<grammar.filler>|<barcardi.side_fillers>",
    is_object=False,
)
_VAGUE = Doubt(Unclear.SIDE)


def side_claims(passage: Passage, stakes: Sequence[Claim]) -> list[Claim]:
    """`stakes` are the amounts in the same message, which can carry a side with them."""
    claims = [
        _judge(passage, _or_opponent(passage, Claim(side, *found.span())), stakes)
        for side in Side
        for found in passage.find(
            f"<barcardi.sides.{side}>( <barcardi.sides.{side}>)*( <grammar.honorific>|)"
        )
    ]
    for drawn in verbs(passage, "<barcardi.drawing>", Side.TIE, orders_count=True):
        claims.append(_as_forecast(passage, drawn, stakes))
    for claim in claims:
        if is_address(passage, claim, claims) or is_called_before_stake(passage, claim, stakes):
            claim.verdict = Verdict.ADDRESS
    claims = link_rivals(passage, claims)
    referred = [claim for claim in _pointed_back(passage, claims, stakes) if claim.acts]
    referred = referred or [claim for claim in _second_person(passage, claims, stakes) if claim.acts]
    vague = [
        _as_choice(passage, Claim(_VAGUE, *found.span()), ())
        for found in passage.find("<barcardi.some_side>")
    ]
    if not stakes and not any(claim.verdict is Verdict.TALK for claim in claims):
        vague += verbs(passage, "<barcardi.backing_someone>", _VAGUE)
    return by_position([*claims, *referred, *vague, *verbs(passage, "<barcardi.picking>", _VAGUE)])


def _or_opponent(passage: Passage, claim: Claim) -> Claim:
    if claim.value is not Side.TIE and (opponent := passage.follows("<barcardi.opponent>", claim.end)):
        return Claim(Side.MPC if claim.value is Side.DEALER else Side.DEALER, claim.start, opponent.end())
    return claim


def _judge(passage: Passage, claim: Claim, stakes: Sequence[Claim]) -> Claim:
    if outcome := passage.follows("<barcardi.wins>", claim.end):
        claim.end = outcome.end()
        claim.verdict = judge_verb(passage, claim.start, claim.end, orders_count=True)
        return _as_forecast(passage, claim, stakes)
    claim.end = passage.skip("( <barcardi.side_noun>)*", claim.end)
    return _as_choice(passage, claim, stakes)


def _as_choice(passage: Passage, claim: Claim, stakes: Sequence[Claim]) -> Claim:
    if half := passage.follows("<barcardi.in_part>", claim.end):
        claim.value, claim.end = _VAGUE, half.end()
    if passage.follows("<barcardi.left_out>", claim.end):
        claim.verdict = Verdict.NEGATED
        return claim
    if any(stake.acts and _goes_with(passage, claim, stake) for stake in stakes):
        claim.verdict = Verdict.COMMITS
        return claim
    is_handed = stakes and claim.value is Side.DEALER and passage.follows("<barcardi.handing>", claim.end)
    claim.verdict = Verdict.ADDRESS if is_handed else judge_noun(passage, claim.start, claim.end, _CHOICE)
    if not claim.acts:
        return claim
    is_a_job = passage.follows("딜러(<grammar.copula>|)$$", claim.start) and passage.precedes(
        "<barcardi.describes_dealer>", claim.start
    )
    if is_a_job or passage.follows("<barcardi.not_a_choice>", claim.end):
        claim.verdict = Verdict.TALK
    elif is_dealer_called(passage, claim) and passage.follows(
        "_~(<amounts.units>|<amounts.staking>)", claim.end
    ):
        claim.verdict = Verdict.ADDRESS if stakes else claim.verdict
    return claim


def _goes_with(passage: Passage, side: Claim, stake: Claim) -> bool:
    """As in "딜러 두 잔", "두 잔을 루시안에게" and "두 잔, 루시안"."""
    if side.value is Side.DEALER and passage.follows("<barcardi.handing>", side.end):
        return False
    if passage.follows("<barcardi.towards>", side.end):
        return passage.clause_at(side.start) is passage.clause_at(stake.start)
    if passage.is_only("<barcardi.before_stake>", side.end, stake.start):
        return not is_dealer_called(passage, side)
    clause = passage.clause_at(side.start)
    is_last_word = side.end == clause.end and not passage.beside(clause, +1)
    is_next = passage.is_only("(으로|로|만|)(\n| )", stake.end, side.start)
    return is_last_word and is_next and stake.verdict is Verdict.NAMED and side.value is Side.MPC


def _as_forecast(passage: Passage, claim: Claim, stakes: Sequence[Claim]) -> Claim:
    """A forecast is a pick: "루시안이 이길 것 같아", "비긴다에 걸겠소"."""
    if outcome := passage.follows("<barcardi.as_outcome>", claim.end):
        claim.end = outcome.end()
        return _as_choice(passage, claim, stakes)
    clause = passage.clause_at(claim.start)
    if passage.follows("<barcardi.expecting>", claim.end):
        if clause.voice is Voice.QUOTATION or passage.has("<grammar.moods.reported>", clause):
            claim.verdict = Verdict.REPORTED
        else:
            claim.verdict = Verdict.QUESTION if is_question(passage, clause) else Verdict.NAMED
    elif passage.follows("<barcardi.cheering>", claim.end):
        claim.verdict = Verdict.WISH
    return claim


def _pointed_back(passage: Passage, claims: Sequence[Claim], stakes: Sequence[Claim]) -> Iterator[Claim]:
    """그쪽 is the side already favoured, or else the only one spoken of."""
    is_shown = any(passage.clause_at(claim.start).voice is Voice.STAGE for claim in claims)
    for pointer in passage.find("<barcardi.that_side>" + ("|<barcardi.this_place>" if is_shown else "")):
        spoken_of = [
            claim
            for claim in claims
            if claim.start < pointer.start()
            and not _is_refused(passage, claim)
            and (claim.verdict is not Verdict.ADDRESS or claim.value is Side.MPC)
        ]
        clause = passage.clause_at(pointer.start())
        opening = (passage.rest_of_sentence(clause, -1) or [clause])[-1].start
        sides = (
            {claim.value for claim in spoken_of if claim.acts}
            or {
                claim.value for claim in spoken_of if claim.start >= opening and claim.verdict is Verdict.TALK
            }
            or {claim.value for claim in spoken_of}
        )
        if len(sides) == 1 and not passage.precedes("반대(로|인|) ", pointer.start()):
            yield _judge(passage, Claim(sides.pop(), *pointer.span()), stakes)


def _second_person(passage: Passage, claims: Sequence[Claim], stakes: Sequence[Claim]) -> Iterator[Claim]:
    """당신 is whoever the message speaks to or looks at."""
    spoken_to = [
        claim
        for claim in claims
        if claim.verdict is Verdict.ADDRESS
        or passage.precedes("_<barcardi.you>", claim.end)
        or _is_hailed(passage, claim)
        or (
            claim.value is not Side.TIE and passage.follows("<barcardi.looked_at>|_<barcardi.you>", claim.end)
        )
    ]
    people = [claim for claim in claims if claim.value is not Side.TIE and not _is_refused(passage, claim)]
    for you in passage.find("<barcardi.you>"):
        if any(claim.start <= you.start() < claim.end for claim in claims):  # The 오빠 of 루시안 오빠.
            continue
        is_alone = passage.follows(
            "( <grammar.trailer>)* $$|_(!믿)<grammar.fresh_start>"
            + ("" if spoken_to else "|<grammar.copula>"),
            you.end(),
        )
        if not is_alone or passage.precedes("<grammar.self> |<grammar.choice>~|<grammar.now>~", you.start()):
            called = [claim for claim in people if passage.text.endswith(you[0], 0, claim.end)]  # 루시안 오빠
            nearest = min(
                called or spoken_to,
                key=lambda claim: abs(claim.start - you.start()),
                default=None,
            )
            yield _judge(passage, Claim(nearest.value if nearest else _VAGUE, *you.span()), stakes)


def _is_hailed(passage: Passage, claim: Claim) -> bool:
    """As in "카드를 다스리는 자 하퍼여!" and "베일이라 했느냐"."""
    return claim.value is not Side.TIE and bool(passage.follows("(여|이여|야|아)$$|(이|)라 했", claim.end))


def _is_refused(passage: Passage, claim: Claim) -> bool:
    """As in "루시안은 안 되고", while "루시안의 기세가 심상치 않아" denies something else."""
    return claim.verdict is Verdict.NEGATED and not passage.follows("의_", claim.end)
