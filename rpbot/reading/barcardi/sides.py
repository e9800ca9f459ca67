"""Which side a 바카디 player chooses, as against whom they only speak to or about."""

from collections.abc import Sequence

from rpbot.games.barcardi.actions import Side
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.claims import Claim, in_order, verbs
from rpbot.reading.mood import Frame, Verdict, is_question, judge_noun, judge_verb
from rpbot.reading.passage import Passage
from rpbot.reading.segments import Voice

_CHOICE = Frame(
    near_verbs="<barcardi.choosing.near>",
    far_verbs="<barcardi.choosing.far>",
    particles="<barcardi.side_particle>",
    is_object=False,
    fillers="<grammar.filler>|<barcardi.side_fillers>",
)
_VAGUE = Doubt(Unclear.SIDE)


def side_claims(passage: Passage, stakes: Sequence[Claim]) -> list[Claim]:
    named: list[Claim] = []
    for side in Side:
        for found in passage.find(
            f"<barcardi.sides.{side}>( <barcardi.sides.{side}>)*( <grammar.honorific>|)"
        ):
            named.append(_judge(passage, Claim(side, *found.span(), Verdict.TALK), stakes))
    drawn = verbs(passage, "<barcardi.drawing>", Side.TIE, orders_count=True)
    foreseen = [_foresee(passage, claim, stakes) for claim in drawn]
    for claim in named:
        is_called = claim.verdict.acts and passage.follows("(야|아|여|이여)$$", claim.end)
        if (
            is_called
            and passage.precedes("^^(<dealer>|<mpc>|딜러)", claim.end)
            and _talk_follows(passage, claim)
        ):
            claim.verdict = Verdict.ADDRESS
        elif claim.verdict is Verdict.NAMED and _is_address(passage, claim, [*named, *foreseen]):
            claim.verdict = Verdict.ADDRESS
    claims = in_order(passage, [*named, *foreseen])
    referred = _referred_back(passage, claims, stakes) or _second_person(passage, claims, stakes)
    vague = [*verbs(passage, "<barcardi.picking>", _VAGUE), *_pointed(passage)]
    return sorted([*claims, *referred, *vague], key=lambda claim: claim.start)


def _judge(passage: Passage, claim: Claim, stakes: Sequence[Claim]) -> Claim:
    if outcome := passage.follows("<barcardi.wins>", claim.end):
        claim.end = outcome.end()
        claim.verdict = judge_verb(passage, claim.start, claim.end, orders_count=True)
        return _foresee(passage, claim, stakes)
    if place := passage.follows("( <barcardi.side_noun>)*", claim.end):
        claim.end = place.end()
    return _as_choice(passage, claim, stakes)


def _carries_stake(passage: Passage, side: Claim, stake: Claim) -> bool:
    """ "딜러 두 잔", "두 잔을 루시안에게", "두 잔, 루시안"."""
    if side.value is Side.DEALER and passage.follows("<barcardi.handing>", side.end):
        return False
    if passage.follows("<barcardi.towards>", side.end):
        return passage.clause_at(side.start) is passage.clause_at(stake.start)
    if side.end <= stake.start:
        return passage.is_only("<barcardi.before_stake>", side.end, stake.start) and not _has_title(
            passage, side
        )
    is_last_word = side.start == stake.end + 1 and side.end == len(passage.text)
    return is_last_word and stake.verdict is Verdict.NAMED and side.value is Side.MPC


def _as_choice(passage: Passage, claim: Claim, stakes: Sequence[Claim]) -> Claim:
    if any(stake.verdict.acts and _carries_stake(passage, claim, stake) for stake in stakes):
        claim.verdict = Verdict.COMMITS
        return claim
    claim.verdict = judge_noun(passage, claim.start, claim.end, _CHOICE)
    is_a_job = passage.follows("딜러(<grammar.copula>|)$$", claim.start) and passage.precedes(
        "<barcardi.describes_dealer>", claim.start
    )
    if claim.verdict.acts and (is_a_job or passage.follows("<barcardi.not_a_choice>", claim.end)):
        claim.verdict = Verdict.TALK
    elif (
        claim.verdict.acts and _has_title(passage, claim) and passage.follows("_~<amounts.units>", claim.end)
    ):
        claim.verdict = Verdict.ADDRESS
    return claim


def _has_title(passage: Passage, claim: Claim) -> bool:
    """ "딜러님 두 잔이요" speaks to the dealer; "딜러 두 잔" and "딜러님께 두 잔" back the dealer."""
    is_called = passage.precedes("<grammar.honorific>|<dealer>", claim.end)
    return bool(is_called and claim.value is Side.DEALER and passage.follows("$", claim.end))


def _foresee(passage: Passage, claim: Claim, stakes: Sequence[Claim]) -> Claim:
    """A forecast is a pick: "루시안이 이길 거야", "비긴다에 걸겠소"."""
    if outcome := passage.follows("<barcardi.as_outcome>", claim.end):
        claim.end = outcome.end()
        return _as_choice(passage, claim, stakes)
    if passage.follows("<barcardi.expecting>", claim.end):
        clause = passage.clause_at(claim.start)
        is_hearsay = clause.voice is Voice.QUOTATION or passage.has("<grammar.moods.reported>", clause)
        claim.verdict = Verdict.QUESTION if is_question(passage, clause) or is_hearsay else Verdict.NAMED
    elif passage.follows("<barcardi.cheering>", claim.end):
        claim.verdict = Verdict.WISH
    return claim


def _is_address(passage: Passage, claim: Claim, claims: Sequence[Claim]) -> bool:
    clause = passage.clause_at(claim.start)
    if claim.value is Side.TIE or clause.voice is Voice.TAG:
        return False
    if not passage.is_only(
        "<barcardi.person>( <barcardi.person>)*( <grammar.honorific>|)", claim.start, claim.end
    ):
        return False
    if claim.end < clause.end:
        if not passage.follows("_", claim.end):
            return False
        is_trailed = passage.follows("( <grammar.trailer>)* $$", claim.end)
        return (
            _has_title(passage, claim)
            if is_trailed
            else _is_by_name(passage, claim) and claim.start == clause.start
        )
    before, after = passage.rest_of_sentence(clause, -1), passage.beside(clause, +1)
    lead_in = passage.text[clause.start : claim.start] or (
        before and passage.text[before[0].start : before[0].end]
    )
    if lead_in and passage.lexicon["<barcardi.calling> $$"].search(lead_in):
        return True
    if lead_in:
        return not passage.lexicon["<barcardi.leads_to_choice> $$"].search(lead_in) and _is_by_name(
            passage, claim
        )
    if _has_title(passage, claim) and passage.precedes("<grammar.honorific>", claim.end):
        return True
    if after and not clause.ends_sentence:
        return not passage.follows("<barcardi.confirms>", after.start)
    rivals = [c for c in claims if c.verdict.acts and c.value != claim.value and c.start > claim.start]
    if after and _is_by_name(passage, claim) and rivals:
        return True
    if after and passage.precedes("<dealer>", claim.end):
        return not passage.between("<barcardi.backing>", after.start, after.start + 60)
    last = (passage.rest_of_sentence(after, +1) or [after])[-1] if after else None
    return bool(last and (is_question(passage, last) or passage.has("<barcardi.errand>", last)))


def _talk_follows(passage: Passage, claim: Claim) -> bool:
    clause = passage.clause_at(claim.start)
    return bool(passage.beside(clause, +1) and (not clause.ends_sentence or _is_by_name(passage, claim)))


def _is_by_name(passage: Passage, claim: Claim) -> bool:
    return bool(passage.precedes("<dealer>|<mpc>|<grammar.honorific>", claim.end))


def _referred_back(passage: Passage, claims: Sequence[Claim], stakes: Sequence[Claim]) -> list[Claim]:
    """ "루시안이 느낌이 좋네. 그쪽으로 할게": the one side spoken of, or else the one already favoured."""
    found = []
    for pointer in passage.find("<barcardi.that_side>"):
        before = [c for c in claims if c.start < pointer.start() and c.verdict is not Verdict.NEGATED]
        spoken_of = [c for c in before if c.verdict is not Verdict.ADDRESS or c.value is Side.MPC]
        sides = {c.value for c in spoken_of if c.verdict.acts} or {c.value for c in spoken_of}
        if len(sides) == 1 and not passage.precedes("반대(로|인|) ", pointer.start()):
            found.append(_judge(passage, Claim(sides.pop(), *pointer.span(), Verdict.TALK), stakes))
    return [claim for claim in found if claim.verdict.acts]


def _second_person(passage: Passage, claims: Sequence[Claim], stakes: Sequence[Claim]) -> list[Claim]:
    """ "당신" is whoever the message speaks to."""
    spoken_to = [
        claim
        for claim in claims
        if claim.verdict is Verdict.ADDRESS
        or (claim.value is not Side.TIE and passage.follows("<barcardi.looked_at>", claim.end))
        or (claim.value is not Side.TIE and passage.follows("_<barcardi.you>", claim.end))
    ]
    found = []
    for you in passage.find("<barcardi.you>"):
        nearest = min(spoken_to, key=lambda claim: abs(claim.start - you.start()), default=None)
        claim = _judge(
            passage, Claim(nearest.value if nearest else _VAGUE, *you.span(), Verdict.TALK), stakes
        )
        is_backed = not passage.follows(
            "( <grammar.trailer>)* $$|<grammar.copula>", you.end()
        ) or passage.precedes("<grammar.self> |<grammar.choice>~|<grammar.now>~", you.start())
        if claim.verdict.acts and is_backed:
            found.append(claim)
    return found


def _pointed(passage: Passage) -> list[Claim]:
    return [
        _as_choice(passage, Claim(_VAGUE, *found.span(), Verdict.TALK), ())
        for found in passage.find("<barcardi.some_side>")
    ]
