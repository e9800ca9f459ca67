"""Reads 바카디: a stake, a side, or giving up the hand."""

from typing import Any

from rpbot.games.barcardi.actions import Bet, Leave, Phase, Pick, Side
from rpbot.model.readings import Doubt, Scene, Unclear
from rpbot.reading.barcardi.ballot import ballot
from rpbot.reading.barcardi.sides import side_claims
from rpbot.reading.barcardi.stakes import stake_claims
from rpbot.reading.barcardi.terse import read_terse
from rpbot.reading.passage import Passage
from rpbot.reading.resolution import Finding, conclude, settle, standing

__all__ = ["ballot", "read", "read_terse"]


def read(passage: Passage, phase: str, scene: Scene) -> Finding:
    passage.mask("<barcardi.not_moves>")
    return _read_pick(passage) if phase == Phase.PICK else _read_bet(passage)


def _read_pick(passage: Passage) -> Finding:
    claims = side_claims(passage, stakes=())
    side = settle(standing(passage, claims))
    if isinstance(side, Doubt):
        return conclude(passage, Doubt(side.reason, tuple(map(Pick, side.options))), claims)
    return conclude(passage, side and Pick(side), claims)


def _read_bet(passage: Passage) -> Finding:
    stakes = stake_claims(passage)
    sides = side_claims(passage, stakes)
    stake, side = settle(standing(passage, stakes)), settle(standing(passage, sides))
    bet = _bet(stake, side)
    is_on_somebody = any(
        claim.acts and passage.follows("<barcardi.on_somebody>", claim.start) for claim in sides
    )
    if isinstance(bet, Bet) and bet.pick is None and is_on_somebody:
        bet = Doubt(Unclear.MEANT, (bet,))
    return conclude(passage, bet, [*stakes, *sides])


def _bet(stake: Any, side: Side | Doubt | None) -> Any:
    pick = side if isinstance(side, Side) else None
    if stake is None:
        return Doubt(Unclear.AMOUNT, (Pick(pick),)) if pick else None
    if isinstance(stake, Doubt):  # The side is clear, so the answer need not say it again.
        rivals = tuple(_bet(option, pick) for option in stake.options)
        return Doubt(stake.reason, rivals or ((Pick(pick),) if pick else ()))
    if isinstance(stake, Leave):
        return stake
    if isinstance(side, Doubt) and side.options:
        return Doubt(side.reason, tuple(Bet(stake, option) for option in side.options))
    return Bet(stake, pick)
