"""Which cards a 바둑이 player exchanges."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from rpbot.games.badugi.actions import Discard, DiscardCount
from rpbot.model.cards import Card
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.amounts import find_amounts
from rpbot.reading.badugi.cards import HAND, Pointer, find_pointers
from rpbot.reading.claims import Claim, Finding, conclude, gestures, nouns, settle, standing, verbs
from rpbot.reading.mood import Frame, Verdict, is_question, judge_noun, judge_verb
from rpbot.reading.passage import Passage
from rpbot.reading.segments import Voice

_THROWN = Frame(
    near_verbs="<badugi.draw.light_verbs>",
    far_verbs="<badugi.draw.throwing>",
    particles="<badugi.draw.particle>",
    telling_particles="(을|를)",
    orders_count=True,
    fillers="<grammar.filler>|<badugi.draw.fillers>",
)
_ASKED_FOR = replace(_THROWN, near_verbs="<badugi.draw.light_verbs>|<badugi.draw.asking_for>")
_PASSED = Frame(near_verbs="<badugi.light_verbs>", far_verbs="<grammar.declaring>")
_STAND = Discard(())
_VAGUE = Doubt(Unclear.CARDS)
_BARE_PLACES = re.compile(r"(?<![^\n])(?:[1-4][ ,.\n]{0,2}){1,4}")


@dataclass(frozen=True, slots=True)
class Kept:
    positions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Rest:
    """전부 or 나머지: every card that is not kept."""

    needs_kept: bool


def read_draw(passage: Passage, hand: tuple[Card, ...]) -> Finding:
    passage.mask("<badugi.draw.not_cards>")
    pointers = _bare_places(passage, hand) or find_pointers(passage, hand)
    pointed = _pointed(passage, pointers)
    others = [
        *_counts(passage),
        *nouns(passage, "<badugi.draw.all>", Rest(needs_kept=False), _ASKED_FOR),
        *nouns(passage, "<badugi.draw.rest>", Rest(needs_kept=True), _ASKED_FOR),
    ]
    others = [c for c in others if not (isinstance(c.value, Rest) and _means_those(passage, c, pointed))]
    others = [c for c in others if not any(c.start < p.end and p.start < c.end for p in pointers)]
    vague = [
        *verbs(passage, "<badugi.draw.exchanging>", _VAGUE, orders_count=True),
        *nouns(passage, "<badugi.draw.some>", _VAGUE, _ASKED_FOR),
    ]
    _carry_to_verb(passage, pointers, pointed, others, vague)
    _drop_tallies(pointed, others)
    claims = sorted([*pointed, *others, *_passes(passage, pointed), *vague], key=lambda claim: claim.start)
    left = standing(passage, claims)
    if any(claim.value == _VAGUE and claim.verdict.acts for claim in pointed):
        return conclude(passage, _VAGUE, claims)
    return conclude(passage, _outcome(passage, left, claims), claims)


def _drop_tallies(pointed: list[Claim], others: list[Claim]) -> None:
    """In "퀸 버릴게, 한 장 줘" the count only repeats how many cards were named."""
    named = {
        place
        for c in pointed
        if c.verdict.acts and isinstance(c.value, Discard)
        for place in c.value.positions
    }
    for claim in others:
        if claim.value == DiscardCount(len(named)):
            claim.verdict = Verdict.TALK


def _means_those(passage: Passage, everything: Claim, pointed: list[Claim]) -> bool:
    """In "킹 둘을 모두" and "퀸, 잭, 둘 다", 모두 means the cards just named."""
    if _is_kept(passage, everything.end):
        return True
    if everything.value.needs_kept:
        return False
    clause = passage.clause_at(everything.start)
    return bool(passage.precedes("<badugi.draw.those>", everything.start)) or any(
        clause.start <= card.start < everything.start and not isinstance(card.value, Kept) for card in pointed
    )


def _bare_places(passage: Passage, hand: tuple[Card, ...]) -> list[Pointer]:
    """ "1, 3" are positions, unless the hand also holds cards of those ranks in other places."""
    found = _BARE_PLACES.match(passage.text)
    if not found or not passage.follows("<badugi.draw.after_bare_places>", found.end()):
        return []
    digits = re.findall("[1-4]", found[0])
    end = len(found[0].rstrip(" ,.\n"))
    places = tuple(sorted({int(digit) for digit in digits}))
    ranked = tuple(place for place, card in enumerate(hand, 1) if card[0] in digits)
    if len(ranked) == len(digits) and ranked != places:
        if passage.follows(" $$", end):
            return [Pointer(0, end, doubt=Doubt(Unclear.WHICH, (Discard(places), Discard(ranked))))]
        return []
    return [Pointer(0, end, places)]


def _pointed(passage: Passage, pointers: list[Pointer]) -> list[Claim]:
    """Cards in a list share what is said of the last."""
    claims: list[Claim] = []
    for pointer in reversed(pointers):
        value: Any = pointer.doubt or Discard(pointer.positions)
        later = claims[-1] if claims else None
        if later and passage.is_only("<badugi.draw.or>", pointer.end, later.start):
            later.is_rival = True
            claims.append(Claim(value, pointer.start, pointer.end, later.verdict, is_rival=True))
            continue
        if later and _is_listed(passage, pointer, later):
            is_kept, verdict = isinstance(later.value, Kept), later.verdict
        else:
            is_kept = _is_kept(passage, pointer.end)
            verdict = Verdict.TALK if is_kept else _judge(passage, pointer.start, pointer.end)
        claims.append(
            Claim(Kept(pointer.positions) if is_kept else value, pointer.start, pointer.end, verdict)
        )
    return claims[::-1]


def _is_listed(passage: Passage, pointer: Pointer, later: Claim) -> bool:
    clause = passage.clause_at(pointer.end - 1)
    if clause.end < later.start and clause.stop.strip() not in ("", ",", "/"):
        return False
    return passage.is_only("<badugi.draw.and>", pointer.end, later.start)


def _is_kept(passage: Passage, end: int) -> bool:
    return bool(passage.follows("<badugi.draw.keeping>", end))


def _judge(passage: Passage, start: int, end: int) -> Verdict:
    # "두 장 주세요" exchanges two, but "에이스 주세요" only hopes.
    frame = _THROWN if passage.between("<badugi.cards.any_face>", start, end) else _ASKED_FOR
    verdict = judge_noun(passage, max(start, passage.clause_at(end - 1).start), end, frame)
    if verdict.acts and passage.follows("<badugi.draw.only_remarks>", end):
        return Verdict.TALK
    if verdict is Verdict.NAMED and _is_remarked_on(passage, start, end):
        return Verdict.TALK
    return verdict


def _is_remarked_on(passage: Passage, start: int, end: int) -> bool:
    """ "이 킹, 수염이 멋지군": a card that is only named, with talk after it, is the talk's subject."""
    clause = passage.clause_at(end - 1)
    after = passage.beside(clause, +1)
    return bool(
        after
        and clause.voice is Voice.SPEECH
        and not passage.between("번|째|장", start, end)
        and end == clause.end
        and (not clause.ends_sentence or "…" in clause.stop or is_question(passage, after))
        and not passage.between("<badugi.draw.sending_off>|<talk.correction>", after.start, after.end + 40)
    )


def _counts(passage: Passage) -> list[Claim]:
    claims = []
    for amount in find_amounts(passage, "<badugi.draw.units>"):
        word = passage.text[amount.start : amount.end]
        is_counting = word in ("하나", "둘", "셋", "넷") and not passage.precedes(
            "(야|어찌|어떡|뭐) ", amount.start
        )
        if not (amount.unit or is_counting):
            continue
        if passage.precedes("<badugi.draw.other_sheets>~", amount.start):
            continue
        value: Any = _VAGUE
        if amount.value == len(HAND) or word.startswith("0"):
            value = Discard(HAND if amount.value == len(HAND) else ())
        elif isinstance(amount.value, int):
            value = DiscardCount(amount.value) if amount.value < len(HAND) else Doubt(Unclear.NOT_HELD)
        if _is_kept(passage, amount.end):
            claims.append(Claim(Kept(()), amount.start, amount.end, Verdict.TALK))
        else:
            claims.append(Claim(value, amount.start, amount.end, _judge(passage, amount.start, amount.end)))
    for earlier, later in pairwise(claims):
        if passage.is_only("<badugi.draw.or>", earlier.end, later.start):
            earlier.verdict = later.verdict
    return claims


def _passes(passage: Passage, pointed: list[Claim]) -> list[Claim]:
    """ "안 바꿔" is a pass, but "에이스는 안 바꿔" and "나머지는 그대로" speak of some cards only."""
    claims = [
        *nouns(passage, "<badugi.draw.pass.nouns>", _STAND, _PASSED),
        *verbs(passage, "<badugi.draw.pass.verbs>", _STAND, orders_count=True),
        *gestures(passage, "<badugi.draw.pass.gestures>", _STAND),
    ]
    for claim in claims:
        clause = passage.clause_at(claim.start)
        is_of_some = any(clause.start <= card.start < claim.start for card in pointed)
        if is_of_some or passage.between(
            "<badugi.draw.rest>|<badugi.draw.not_yet>", clause.start, claim.start
        ):
            claim.verdict = Verdict.TALK
    return claims


def _carry_to_verb(
    passage: Passage, pointers: list[Pointer], pointed: list[Claim], others: list[Claim], vague: list[Claim]
) -> None:
    """ "킹이 거슬리네. 바꿔 줘": a verb with no object takes the one card just spoken of."""
    cards = [claim for claim in pointed if not isinstance(claim.value, Kept)]
    if (
        pointed
        and not cards
        and any(claim.verdict.acts for claim in verbs(passage, "<badugi.draw.throwing>", _VAGUE))
    ):
        for claim in others:
            if claim.value == Rest(needs_kept=True) and claim.verdict is Verdict.TALK:
                claim.verdict = Verdict.COMMITS
    if len({passage.clause_at(card.start).index for card in cards}) != 1:
        return
    if any(card.verdict.acts or card.verdict is Verdict.REPORTED for card in cards) or _is_prized(
        passage, cards
    ):
        return
    places = {place for card in cards for place in _fitting(card, pointers)}
    counted = [claim for claim in others if claim.verdict.acts]
    if any(claim.value != DiscardCount(len(places)) for claim in counted):
        return
    later = [*counted, *vague, *verbs(passage, "<badugi.draw.throwing>", _VAGUE)]
    if any(claim.verdict.acts and claim.start >= cards[-1].end for claim in later) and not passage.between(
        "<badugi.draw.any_cards>", cards[-1].end, len(passage.text)
    ):
        for card in cards:
            card.verdict = Verdict.COMMITS
            if counted:
                card.value = Discard(_fitting(card, pointers))


def _fitting(card: Claim, pointers: list[Pointer]) -> tuple[int, ...]:
    return next(pointer.positions or pointer.among for pointer in pointers if pointer.start == card.start)


def _is_prized(passage: Passage, cards: list[Claim]) -> bool:
    return bool(passage.follows("<badugi.draw.prized>", cards[-1].end))


def _outcome(passage: Passage, left: list[Claim], claims: list[Claim]) -> Any:
    kept = [claim.value.positions for claim in claims if isinstance(claim.value, Kept)]
    if not kept and any(isinstance(claim.value, Rest) for claim in left):
        kept = [  # "에이스만 내 편이야. 딴 건 다 바꿔."
            claim.value.positions
            for claim in claims
            if isinstance(claim.value, Discard)
            and claim.value.positions
            and not claim.verdict.acts
            and passage.follows("(만|<badugi.draw.prized>)", claim.end)
        ]
    left = [
        replace(claim, value=_rest(claim.value, kept)) if isinstance(claim.value, Rest) else claim
        for claim in left
    ]
    if not left and kept and (only := _keeps_only(passage, claims)):
        return _rest(only, kept)
    if any(claim.is_rival for claim in left):
        options = tuple(claim.value for claim in left if claim.is_rival and isinstance(claim.value, Discard))
        return Doubt(Unclear.WHICH, options) if len(options) > 1 else _VAGUE
    cards = _joined(
        passage, [claim for claim in left if isinstance(claim.value, Discard) and claim.value.positions]
    )
    rest = [
        claim
        for claim in left
        if not (isinstance(claim.value, Discard) and claim.value.positions)
        and claim.value not in [DiscardCount(len(card.value.positions)) for card in cards]
    ]
    return settle([*cards, *rest])


def _rest(rest: Rest, kept: list[tuple[int, ...]]) -> Discard | Doubt:
    if not all(kept) or (rest.needs_kept and not kept):
        return _VAGUE
    return Discard(tuple(place for place in HAND if not any(place in positions for positions in kept)))


def _keeps_only(passage: Passage, claims: list[Claim]) -> Rest | None:
    """ "에이스만 남길게" throws the other three."""
    for claim in claims:
        verb = (
            passage.follows("<badugi.draw.keeps_only>", claim.end) if isinstance(claim.value, Kept) else None
        )
        if verb and judge_verb(passage, claim.start, verb.end(), orders_count=True).acts:
            return Rest(needs_kept=True)
    return None


def _joined(passage: Passage, claims: list[Claim]) -> list[Claim]:
    """All the cards named in speech make one exchange, and so do those in 지문 and those in tags."""
    by_voice: dict[Voice, Claim] = {}
    for claim in claims:
        first = by_voice.setdefault(passage.clause_at(claim.start).voice, replace(claim))
        first.value = Discard(tuple(sorted({*first.value.positions, *claim.value.positions})))
    return list(by_voice.values())
