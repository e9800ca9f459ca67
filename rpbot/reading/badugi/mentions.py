"""What a message says of the cards in a hand: thrown, kept or only counted."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from rpbot.games.badugi.actions import Discard, DiscardCount
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.amounts import Amount, find_amounts, is_counted_aloud
from rpbot.reading.badugi.cards import HAND, Pointer
from rpbot.reading.claims import Claim, nouns, verbs
from rpbot.reading.mood import Verdict, follows_a_noun, has_other_object, is_question, judge_noun
from rpbot.reading.passage import REACH, Passage
from rpbot.reading.predicates import Frame
from rpbot.reading.segments import Voice

STAND = Discard(())
VAGUE = Doubt(Unclear.CARDS)

_THROWN = Frame(
    near_verbs="<badugi.draw.light_verbs>",
    far_verbs="<badugi.draw.throwing>",
    particles="<badugi.draw.particle>",
    fillers="<grammar.filler>|<badugi.draw.fillers>",
    telling_particles="(!<트|<아|<럽)(을|를|만)|번|째|카드|장|교환",
    orders_count=True,
)
_ASKED_FOR = replace(_THROWN, near_verbs="<badugi.draw.light_verbs>|<badugi.draw.asking_for>")
_PASSED = Frame(near_verbs="<badugi.light_verbs>", far_verbs="<grammar.declaring>")


@dataclass(frozen=True, slots=True)
class Kept:
    positions: tuple[int, ...]  # Empty when the words do not say which.


@dataclass(frozen=True, slots=True)
class Rest:
    """전부 or 나머지: every card that is not kept."""

    needs_kept: bool


def card_claims(passage: Passage, pointers: list[Pointer]) -> list[Claim]:
    """One claim for each pointer. Cards in a list share what is said of the last."""
    claims: list[Claim] = []
    for pointer in reversed(pointers):
        claim = Claim(pointer.doubt or Discard(pointer.positions), pointer.start, pointer.end)
        later = claims[-1] if claims else None
        if later and passage.is_only("<badugi.draw.or>", claim.end, later.start):
            claim.verdict, claim.is_rival, later.is_rival = later.verdict, True, True
        elif later and _is_listed(passage, claim, later):
            claim.verdict = later.verdict
            claim.value = Kept(pointer.positions) if isinstance(later.value, Kept) else claim.value
        elif _is_kept(passage, claim.end) or _is_under_kept(passage, claim):
            claim.value = Kept(pointer.positions)
        else:
            claim.verdict = _judge(passage, claim.start, claim.end)
        claims.append(claim)
    return claims[::-1]


def quantity_claims(passage: Passage, cards: list[Claim]) -> list[Claim]:
    """두 장, 전부 and 나머지."""
    everything = nouns(passage, "<badugi.draw.all>", Rest(needs_kept=False), _ASKED_FOR)
    rest = nouns(passage, "<badugi.draw.rest>", Rest(needs_kept=True), _ASKED_FOR)
    wholes = [*(claim for claim in everything if not _means_those(passage, claim, cards)), *rest]
    claims = [*_counts(passage, rest), *(claim for claim in wholes if not _is_kept(passage, claim.end))]
    return [claim for claim in claims if not any(_overlap(claim, card) for card in cards)]


def vague_claims(passage: Passage) -> list[Claim]:
    exchanging = verbs(passage, "<badugi.draw.exchanging>", VAGUE, orders_count=True)
    return [
        *(verb for verb in exchanging if not has_other_object(passage, verb.start)),
        *nouns(passage, "<badugi.draw.some>", VAGUE, _ASKED_FOR),
    ]


def pass_claims(passage: Passage, cards: list[Claim]) -> list[Claim]:
    """While "안 바꿔" is a pass, "에이스는 안 바꿔" and "나머지는 그대로" speak of some cards only."""
    claims = [
        *nouns(passage, "<badugi.draw.pass.nouns>", STAND, _PASSED),
        *verbs(passage, "<badugi.draw.pass.verbs>", STAND, orders_count=True),
    ]
    for claim in claims:
        head = passage.head(claim.start)
        clause = passage.clause_at(claim.start)
        before = [part for part in passage.rest_of_sentence(clause, -1)[:1] if not part.stop]
        since = before[0].start if before and passage.follows("<grammar.endings.link>", claim.end) else head
        is_of_some = any(since <= card.start < claim.start for card in cards)
        is_of_a_thing = passage.between("지 (않|아니)", claim.start, claim.end) and has_other_object(
            passage, claim.start
        )
        if (
            is_of_some
            or is_of_a_thing
            or passage.between("<badugi.draw.rest>|<badugi.draw.not_a_pass>", head, claim.start)
        ):
            claim.verdict = Verdict.OFF_THE_TABLE
    return claims


def _overlap(one: Claim | Amount, other: Claim) -> bool:
    return one.start < other.end and other.start < one.end


def _is_listed(passage: Passage, claim: Claim, later: Claim) -> bool:
    clause = passage.clause_at(claim.end - 1)
    if clause.end < later.start and clause.ends_sentence:
        return False
    return passage.is_only("<badugi.draw.and>", claim.end, later.start)


def _is_kept(passage: Passage, end: int) -> bool:
    return bool(passage.follows("<badugi.draw.keeping>", end))


def _is_under_kept(passage: Passage, claim: Claim) -> bool:
    """As in "남길 것: 2, 5"."""
    clause = passage.clause_at(claim.start)
    opening = (passage.rest_of_sentence(clause, -1) or [clause])[-1]
    heading = passage.between(
        "<badugi.draw.kept_heading>", max(opening.start, claim.start - REACH), claim.start
    )
    return bool(heading and not passage.between("<badugi.draw.sending_off>", heading.end(), clause.end))


def _judge(passage: Passage, start: int, end: int) -> Verdict:
    if passage.precedes("<badugi.draw.other_sheets>~", start) and passage.precedes("장|개|하나|둘", end):
        return Verdict.OFF_THE_TABLE
    # "두 장 주세요" exchanges two, but "에이스 주세요" only hopes.
    frame = _THROWN if passage.between("<badugi.cards.any_face>", start, end) else _ASKED_FOR
    verdict = judge_noun(passage, max(start, passage.clause_at(end - 1).start), end, frame)
    if verdict.acts and passage.follows("<badugi.draw.only_remarks>", end):
        return Verdict.TALK
    return Verdict.TALK if verdict is Verdict.NAMED and _is_remarked_on(passage, start, end) else verdict


def _is_remarked_on(passage: Passage, start: int, end: int) -> bool:
    """In "이 킹, 수염이 멋지군" the card is only the subject of the talk after it."""
    clause = passage.clause_at(end - 1)
    after = passage.beside(clause, +1)
    if (
        not after
        or clause.voice is not Voice.SPEECH
        or end < clause.end
        or passage.between("번|째|장", start, end)
    ):
        return False
    goes_on = not clause.ends_sentence or "…" in clause.stop or is_question(passage, after)
    return goes_on and not passage.between("<badugi.draw.sending_off>|<talk.correction>", end, end + REACH)


def _means_those(passage: Passage, everything: Claim, cards: list[Claim]) -> bool:
    """In "킹 둘을 모두" and "퀸, 잭, 둘 다", 모두 means the cards just named."""
    head = passage.head(everything.start)
    is_after_cards = any(
        head <= card.start < everything.start and not isinstance(card.value, Kept) for card in cards
    )
    return is_after_cards or bool(passage.precedes("<badugi.draw.those>", everything.start))


def _counts(passage: Passage, rest: list[Claim]) -> list[Claim]:
    claims = [
        Claim(Kept(()), amount.start, amount.end)
        if _is_kept(passage, amount.end)
        else Claim(
            _count(passage, amount), amount.start, amount.end, _judge(passage, amount.start, amount.end)
        )
        for amount in find_amounts(passage, "<badugi.draw.units>")
        if _counts_cards(passage, amount) and not any(_overlap(amount, claim) for claim in rest)
    ]
    for earlier, later in pairwise(claims):
        if passage.is_only("<badugi.draw.or>", earlier.end, later.start):
            earlier.verdict, earlier.is_rival, later.is_rival = later.verdict, True, True
    return claims


def _counts_cards(passage: Passage, amount: Amount) -> bool:
    if passage.precedes("<badugi.draw.of_those>", amount.start):
        return False
    if amount.unit not in ("", "개"):
        is_exchanged = passage.follows("~<badugi.draw.sending_off>|(<grammar.copula>|)$$", amount.end)
        is_of_cards = passage.precedes("<badugi.draw.card_words>_", amount.start)
        return bool(is_exchanged or is_of_cards) or not follows_a_noun(passage, amount.start)
    is_of_cards = passage.precedes("(카드|패|거|것)(를|을|) ", amount.start)
    if passage.precedes("<amounts.drinks> ", amount.start) or (
        follows_a_noun(passage, amount.start) and not is_of_cards
    ):
        return False
    if amount.unit:
        return amount.value in HAND
    is_counting = passage.is_only("하나|둘|셋|넷", amount.start, amount.end)
    return (
        is_counting
        and not passage.follows("둘(래|게|께|까)", amount.start)
        and not is_counted_aloud(passage, amount)
        and not passage.precedes("(야|어찌|어떡|뭐|중|중에|중의) ", amount.start)
    )


def _count(passage: Passage, amount: Amount) -> Any:
    if passage.follows("(0|영) 장", amount.start):
        return STAND
    if not isinstance(amount.value, int):
        return VAGUE
    if amount.value > len(HAND):
        return Doubt(Unclear.NOT_HELD)
    return Discard(HAND) if amount.value == len(HAND) else DiscardCount(amount.value)
