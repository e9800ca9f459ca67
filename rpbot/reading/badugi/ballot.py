"""The moves that a 바둑이 message could be."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from rpbot.games.badugi.actions import Chips, Discard, DiscardCount, Phase, Wager
from rpbot.model.readings import Unclear
from rpbot.reading.badugi.cards import HAND
from rpbot.reading.badugi.mentions import STAND, Kept
from rpbot.reading.claims import Claim
from rpbot.reading.odds.ballot import Ballot, Outcome, Parts, alone
from rpbot.reading.passage import Passage

_WAGERS = alone(*Outcome, *Wager)
_EXCHANGES = alone(*Outcome, STAND, *map(DiscardCount, HAND[:-1])) | {
    Discard(places): places for count in HAND for places in combinations(HAND, count)
}
_STAKING = ("amounts.chips", "amounts.drinks", "amounts.staking")
_THROWING = ("badugi.draw.throwing", "badugi.draw.sending_off")


def ballot(passage: Passage, phase: str, claims: Sequence[Claim]) -> Ballot:
    mentions = {claim: _parts(claim.value) for claim in claims}
    if phase == Phase.DRAW:
        return Ballot(phase, passage, _EXCHANGES, mentions, _THROWING, Unclear.CARDS)
    amounts = alone(*(claim.value for claim in claims if isinstance(claim.value, Chips)))
    return Ballot(phase, passage, _WAGERS | amounts, mentions, _STAKING, Unclear.SIZE)


def _parts(value: Any) -> Parts:
    places = value.positions if isinstance(value, Discard | Kept) else ()
    return places or (value,)
