"""The settings of `rules/barcardi.yaml`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rpbot.games.settings import Amount, CheckedRules, Seconds
from rpbot.i18n import _


class BarcardiRules(CheckedRules):
    max_players: int = Field(ge=2, le=10)
    max_bet: Amount | None
    bet_seconds: Seconds
    pick_seconds: Seconds
    missed_pick: Literal["refund", "lose"]
    tie_returns_stakes: bool

    @model_validator(mode="after")
    def _offer_only_minimums_that_can_be_bet(self) -> Self:
        offered = tuple(each for each in self.minimums if self.max_bet is None or each <= self.max_bet)
        if not offered:
            raise ValueError(_("max_bet must not be less than the smallest of minimums"))
        return self if offered == self.minimums else self.model_copy(update={"minimums": offered})
