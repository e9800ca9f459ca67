"""Which cards a 바둑이 player exchanges."""

from dataclasses import replace
from typing import Any

from rpbot.games.badugi.actions import Discard, DiscardCount
from rpbot.model.cards import Card
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.badugi.cards import HAND, Pointer, find_pointers
from rpbot.reading.badugi.mentions import (
    VAGUE,
    Kept,
    Rest,
    card_claims,
    pass_claims,
    quantity_claims,
    vague_claims,
)
from rpbot.reading.claims import Claim, by_position, verbs
from rpbot.reading.mood import Verdict, judge_verb
from rpbot.reading.passage import Passage
from rpbot.reading.resolution import Finding, conclude, settle, standing
from rpbot.reading.segments import Voice


def read_draw(passage: Passage, hand: tuple[Card, ...]) -> Finding:
    passage.mask("<badugi.draw.not_cards>")
    pointers = find_pointers(passage, hand)
    cards, vague = card_claims(passage, pointers), vague_claims(passage)
    quantities = quantity_claims(passage, cards)
    throwing = [
        verb
        for verb in (*vague, *verbs(passage, "<badugi.draw.throwing>", VAGUE, orders_count=True))
        if verb.acts
    ]
    was_thrown = any(card.acts for card in cards)
    _carry_to_verb(passage, dict(zip(cards, pointers, strict=True)), quantities, throwing)
    is_carried = not was_thrown and any(card.acts for card in cards)
    tally = DiscardCount(len({place for card in cards if card.acts for place in _thrown(card)}))
    for claim in quantities:  # In "퀸 버릴게, 한 장 줘" the count only repeats how many cards were named.
        claim.verdict = Verdict.TALK if claim.value == tally else claim.verdict
    claims = by_position([*cards, *quantities, *pass_claims(passage, cards), *vague])
    left = standing(passage, claims)
    is_unsure = any(card.acts and card.value == VAGUE for card in cards)
    carriers = [verb for verb in throwing if is_carried and all(verb.end != c.end for c in claims)]
    return conclude(passage, VAGUE if is_unsure else _outcome(passage, left, claims), [*claims, *carriers])


def _thrown(claim: Claim) -> tuple[int, ...]:
    return claim.value.positions if isinstance(claim.value, Discard) else ()


def _carry_to_verb(
    passage: Passage, pointers: dict[Claim, Pointer], quantities: list[Claim], throwing: list[Claim]
) -> None:
    """In "킹이 거슬리네. 바꿔 줘", the verb with no object takes the cards just spoken of."""
    cards = [claim for claim in pointers if not isinstance(claim.value, Kept)]
    if not cards:
        for claim in quantities if pointers and throwing else ():
            if claim.value == Rest(needs_kept=True) and claim.verdict is Verdict.TALK:
                claim.verdict = Verdict.COMMITS
        return
    counts = [claim for claim in quantities if claim.acts]
    if counts:  # Cards named after the count are other cards.
        cards = [card for card in cards if card.start < counts[0].start] or cards
    end = cards[-1].end
    if any(card.acts or card.verdict is Verdict.REPORTED for card in cards):
        return
    if passage.follows("<badugi.draw.prized>", end) or passage.between(
        "<badugi.draw.any_cards>", end, len(passage.text)
    ):
        return
    fitting = {card: pointers[card].positions or pointers[card].among for card in cards}
    if counts:
        if all(claim.value == DiscardCount(len(set().union(*fitting.values()))) for claim in counts):
            for card in cards:
                card.value, card.verdict = Discard(fitting[card]), Verdict.COMMITS
    elif len({passage.clause_at(card.start).index for card in cards}) == 1 and any(
        v.start >= end for v in throwing
    ):
        for card in cards:
            card.verdict = Verdict.COMMITS


def _outcome(passage: Passage, left: list[Claim], claims: list[Claim]) -> Any:
    if rivals := [claim.value for claim in left if claim.is_rival]:
        options = tuple(value for value in rivals if isinstance(value, Discard))
        return Doubt(Unclear.WHICH, options) if len(options) > 1 else VAGUE
    if all(claim.value == VAGUE for claim in left) and any(_keeps_only(passage, claim) for claim in claims):
        return _rest(passage, Rest(needs_kept=True), claims)
    left = [
        replace(c, value=_rest(passage, c.value, claims)) if isinstance(c.value, Rest) else c for c in left
    ]
    left = [_with_cards_known(passage, claim, claims) for claim in left]
    exchanges = _joined(passage, [_less_kept(passage, claim, claims) for claim in left if _thrown(claim)])
    tallies = [DiscardCount(len(_thrown(exchange))) for exchange in exchanges]
    return settle(
        [*exchanges, *(claim for claim in left if not _thrown(claim) and claim.value not in tallies)]
    )


def _less_kept(passage: Passage, claim: Claim, claims: list[Claim]) -> Claim:
    """In "에이스 빼고 스페이드는 다 버려", the ace is no part of 스페이드."""
    earlier = (
        other.value
        for other in claims
        if passage.is_only(
            "(만|은|는|을|를|) (빼고|제외하고|말고|남기고|냉기고|두고)(\n| )~", other.end, claim.start
        )
    )
    kept = {place for value in earlier if isinstance(value, Kept) for place in value.positions}
    thrown = tuple(place for place in _thrown(claim) if place not in kept)
    return replace(claim, value=Discard(thrown)) if thrown else claim


def _with_cards_known(passage: Passage, claim: Claim, claims: list[Claim]) -> Claim:
    """A count that is all but the kept cards names the others."""
    rest = _rest(passage, Rest(needs_kept=True), claims)
    is_the_rest = isinstance(rest, Discard) and claim.value == DiscardCount(len(rest.positions))
    return replace(claim, value=rest) if is_the_rest else claim


def _rest(passage: Passage, rest: Rest, claims: list[Claim]) -> Discard | Doubt:
    kept = [claim.value.positions for claim in claims if isinstance(claim.value, Kept)] or [
        _thrown(claim)  # "에이스만 내 편이야. 딴 건 다 바꿔."
        for claim in claims
        if _thrown(claim) and not claim.acts and passage.follows("만|<badugi.draw.prized>", claim.end)
    ]
    # Cards that are spoken of, but not plainly thrown or kept, may be the exceptions to 다.
    is_unread = any(_thrown(claim) and claim.verdict is Verdict.TALK for claim in claims)
    if not all(kept) or (not kept and (rest.needs_kept or (is_unread and _says_others(passage)))):
        return VAGUE
    return Discard(tuple(place for place in HAND if not any(place in positions for positions in kept)))


def _says_others(passage: Passage) -> bool:
    return bool(passage.find("<badugi.draw.rest>|<badugi.draw.excepting>"))


def _keeps_only(passage: Passage, claim: Claim) -> bool:
    """As in "에이스만 남길게", which throws the other three."""
    verb = isinstance(claim.value, Kept) and passage.follows("<badugi.draw.keeps_only>", claim.end)
    return bool(verb and judge_verb(passage, verb.end() - 1, verb.end(), orders_count=True).acts)


def _joined(passage: Passage, claims: list[Claim]) -> list[Claim]:
    """All the cards named in speech make one exchange, and so do those in 지문 and those in tags."""
    by_voice: dict[Voice, Claim] = {}
    for claim in claims:
        first = by_voice.setdefault(passage.clause_at(claim.start).voice, replace(claim))
        first.value = Discard(tuple(sorted({*_thrown(first), *_thrown(claim)})))
    return list(by_voice.values())
