"""The moves that a 바카디 message could be."""

from collections.abc import Sequence
from typing import Any

from rpbot.games.barcardi.actions import Bet, Leave, Phase, Pick, Side
from rpbot.model.readings import Unclear
from rpbot.reading.claims import Claim
from rpbot.reading.odds.ballot import Ballot, Outcome, Parts, alone
from rpbot.reading.passage import Passage

_CHOOSING = ("barcardi.choosing.far", "barcardi.you", "amounts.staking")
_STAKING = ("amounts.chips", "amounts.drinks", "amounts.staking", "barcardi.you")


def ballot(passage: Passage, phase: str, claims: Sequence[Claim]) -> Ballot:
    mentions: dict[Claim, Parts] = {claim: (claim.value,) for claim in claims}
    choices = alone(*Outcome)
    if phase == Phase.PICK:
        choices |= {Pick(side): (side,) for side in Side}
        return Ballot(phase, passage, choices, mentions, _CHOOSING, Unclear.SIDE)
    stakes: list[Any] = [*(claim.value for claim in claims if isinstance(claim.value, int)), "all", "min"]
    choices |= alone(Leave()) | {Bet(stake): (stake,) for stake in stakes}
    choices |= {Bet(stake, side): (stake, side) for stake in stakes for side in Side}
    return Ballot(phase, passage, choices, mentions, _STAKING, Unclear.AMOUNT)
